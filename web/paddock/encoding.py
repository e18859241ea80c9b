"""Python's values as the bodies and routes of requests, and back."""

from __future__ import annotations

import json
import os
import urllib.parse
import uuid
from typing import Any, Iterable, Mapping, NamedTuple

from .answer import Answer


class File(NamedTuple):
    name: str
    data: bytes


def read_file(path: str | os.PathLike[str]) -> File:
    """Reads bytes, not text: the server knows the encodings, and this machine's default may be wrong."""
    with open(path, "rb") as file:
        return File(os.path.basename(os.fsdecode(path)), file.read())


def _to_json_type(value: Any) -> Any:
    """Converts what json cannot write itself: NumPy's arrays and numbers, and other iterables."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def encode_json(fields: Any) -> bytes:
    try:
        return json.dumps(fields, default=_to_json_type, allow_nan=False, separators=(",", ":")).encode()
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
