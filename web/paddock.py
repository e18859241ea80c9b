"""A client for Paddock. It needs only Python 3.8 and its standard library.

    from paddock import Paddock

    paddock = Paddock("http://localhost:8080")
    lot = {"generator": "valet", "seed": 7}
    plan = paddock.plan(world=lot, vehicle="car")
    print(plan.status, plan.length)
    print(paddock.check(world=lot, vehicle="car", path=plan.path).valid)

Keywords are the fields of the request, as /openapi.yaml describes them. Wherever the API
takes an array you may pass a list, a tuple or a NumPy array.
"""

from __future__ import annotations

import json
import os
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from typing import Any, Iterator

__all__ = ["Answer", "Paddock", "PaddockError"]


class Answer(dict):
    """A JSON object whose fields are also attributes: plan.length is plan["length"]."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        why = f": {self['reason']}" if "reason" in self else ""
        raise AttributeError(f"this answer has no {name!r}{why}")


class PaddockError(Exception):
    """The server refused a request. `pointer` names the field at fault, if one is."""

    def __init__(self, status: int, problem: Answer) -> None:
        self.status = status
        self.problem = problem
        self.pointer: str | None = problem.get("pointer")
        self.detail: str = problem["detail"]
        super().__init__(f"{self.pointer}: {self.detail}" if self.pointer else self.detail)


def _plain(value: Any) -> Any:
    """What json cannot write itself: NumPy's arrays and numbers, and other iterables."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def _encode(fields: Any) -> bytes:
    try:
        return json.dumps(fields, default=_plain, allow_nan=False, separators=(",", ":")).encode()
    except ValueError as error:
        raise ValueError(f"a request cannot hold NaN or infinity ({error})") from None


def _decode(text: bytes) -> Any:
    return json.loads(text, object_hook=Answer)


def _refusal(error: urllib.error.HTTPError) -> PaddockError:
    with error:
        is_ours = error.headers.get_content_type() == "application/problem+json"
        return PaddockError(error.code, _decode(error.read()) if is_ours else Answer(detail=str(error)))


def _form(files: tuple[str | os.PathLike, ...], fields: dict[str, Any]) -> tuple[bytes, str]:
    parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    for path in files:
        name = os.path.basename(path).translate({ord(c): f"%{ord(c):02X}" for c in '"\r\n'})
        with open(path, "rb") as file:
            parts.append((f'name="file"; filename="{name}"', file.read()))
    boundary = uuid.uuid4().hex
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + data + b"\r\n"
        for names, data in parts
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


def _route(collection: str, item: Answer | str) -> str:
    return f"/v1/{collection}/" + urllib.parse.quote(item if isinstance(item, str) else item["id"], safe="")


class Paddock:
    """One server. When it is busy, a request is tried again up to `retries` times."""

    def __init__(self, url: str = "http://localhost:8080", *, timeout: float = 180, retries: int = 8) -> None:
        self.url = url.rstrip("/")
        self.timeout = timeout
        self.retries = retries

    def plan(self, **request: Any) -> Answer:
        """A path, or a `reason` why there is none. Look at `status`."""
        return self.request("POST", "/v1/plans", request)

    def check(self, **request: Any) -> Answer:
        """The referee's verdict on `path`, a list of poses, or on `segments`. Look at `valid` and `fault`."""
        return self.request("POST", "/v1/checks", request)

    def steer(self, start: Any, goal: Any, turning_radius: float, **request: Any) -> Answer:
        """The shortest Reeds-Shepp curve."""
        return self.request("POST", "/v1/steer", dict(request, start=start, goal=goal, turning_radius=turning_radius))

    def world(self, world: str | dict) -> Answer:
        """A world written out, with its `id` and `problems`. Takes an id, a generator, a grid or polygons."""
        if isinstance(world, str):
            return self.request("GET", _route("worlds", world))
        return self.request("POST", "/v1/worlds", world)

    def upload(self, *files: str | os.PathLike, **fields: Any) -> Answer:
        """The same for the files of a map, such as "depot.yaml" and "depot.pgm"."""
        with self._open("POST", "/v1/worlds", *_form(files, fields)) as response:
            return _decode(response.read())

    def start_match(self, game: str, **request: Any) -> Answer:
        """A new match. Open its `watch_url` to see it."""
        return self.request("POST", "/v1/matches", dict(request, game=game))

    def start_series(self, game: str, **request: Any) -> Answer:
        return self.request("POST", "/v1/series", dict(request, game=game))

    def wait(self, contest: Answer) -> Answer:
        """The match or series once it is over."""
        route = _route("series" if "round_count" in contest else "matches", contest)
        while contest["status"] not in ("finished", "failed"):
            contest = self.request("GET", f"{route}?wait={min(60, self.timeout / 2)}")
        return contest

    def events(self, match: Answer | str, first_tick: int = 0) -> Iterator[tuple[str, Answer]]:
        """Each event of a match as (name, data), with no tick left out."""
        with self._open("GET", f"{_route('matches', match)}/events?from={first_tick}") as stream:
            name = ""
            for line in stream:
                if line.startswith(b"event:"):
                    name = line[len("event:") :].strip().decode()
                elif line.startswith(b"data:"):
                    yield name, _decode(line[len("data:") :])

    def request(self, method: str, route: str, fields: Any = None) -> Any:
        """Any other route. None if the answer is empty."""
        with self._open(method, route, None if fields is None else _encode(fields)) as response:
            text = response.read()
        return _decode(text) if text else None

    def _open(self, method: str, route: str, body: bytes | None = None, content_type: str = "application/json") -> Any:
        request = urllib.request.Request(self.url + route, body, {"Content-Type": content_type}, method=method)
        for tries_left in range(self.retries, -1, -1):
            try:
                return urllib.request.urlopen(request, timeout=self.timeout)
            except urllib.error.HTTPError as error:
                refusal = _refusal(error)
                if error.code not in (429, 503) or not tries_left:
                    raise refusal from None
                time.sleep(float(error.headers.get("Retry-After", 1)))
            except urllib.error.URLError as error:
                raise ConnectionError(f"no Paddock answers at {self.url}: {error.reason}") from None
