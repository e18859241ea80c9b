"""Python's values as the bodies and routes of requests, and back."""

from __future__ import annotations

import json
import os
import urllib.parse
import uuid
from typing import Any, Iterable, Mapping, NamedTuple, Sequence

from .answer import Answer, to_json_type

_MAX_PROGRAM_FILES = 1000
_MAX_PROGRAM_MB = 32


class File(NamedTuple):
    name: str
    data: bytes


def read_file(path: str | os.PathLike[str]) -> File:
    """Reads bytes, not text: the server knows the encodings, and this machine's default may be wrong."""
    with open(path, "rb") as file:
        return File(os.path.basename(os.fsdecode(path)), file.read())


def read_program_files(paths: Sequence[str | os.PathLike[str]]) -> list[File]:
    """Files, and all that lies in folders. Their names start at the folder that they have in common."""
    found = []
    for path in (os.path.abspath(each) for each in paths):
        if not os.path.isdir(path):
            found.append(path)
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not _is_left_out(os.path.join(folder, name)))
            found += [os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")]
            if len(found) > _MAX_PROGRAM_FILES:
                raise ValueError(f"A program may have at most {_MAX_PROGRAM_FILES} files. Name only those it needs.")
    if not found:
        raise ValueError("There is no file to upload.")
    if sum(map(os.path.getsize, found)) > _MAX_PROGRAM_MB << 20:
        raise ValueError(f"A program's files may have at most {_MAX_PROGRAM_MB} MB. Name only those it needs.")
    common = os.path.commonpath([os.path.dirname(path) for path in found])
    return [
        File(os.path.relpath(path, common).replace(os.sep, "/"), read_file(path).data) for path in dict.fromkeys(found)
    ]


def _is_left_out(folder: str) -> bool:
    """Hidden folders, Python's caches and virtual environments."""
    is_environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return is_environment or os.path.basename(folder).startswith((".", "__pycache__"))


def encode_json(fields: Any) -> bytes:
    try:
        return json.dumps(fields, default=to_json_type, allow_nan=False, separators=(",", ":")).encode()
    except ValueError as error:
        raise ValueError(f"a request cannot hold NaN or infinity ({error})") from None


def decode_json(text: bytes) -> Any:
    return json.loads(text, object_hook=Answer)


def encode_form(fields: Mapping[str, Any], files: Iterable[File]) -> tuple[bytes, str]:
    """Returns the body and its content type."""
    parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    for file in files:
        name = file.name.translate({ord(c): f"%{ord(c):02X}" for c in '"\r\n'})
        parts.append((f'name="file"; filename="{name}"', file.data))
    boundary = uuid.uuid4().hex
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode(errors="replace") + data + b"\r\n"
        for names, data in parts
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


def route_of(collection: str, item: Answer | str) -> str:
    return f"/v1/{collection}/" + urllib.parse.quote(item if isinstance(item, str) else item["id"], safe="")
