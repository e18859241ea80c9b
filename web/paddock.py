"""A client for Paddock. It needs only Python 3.8 and its standard library.

    from paddock import Paddock

    paddock = Paddock("http://localhost:8080")
    lot = {"generator": "valet", "seed": 7}
    plan = paddock.plan(world=lot, vehicle="car")
    print(plan.status, plan.length)
    print(paddock.check(world=lot, vehicle="car", path=plan.path).valid)

Keywords are the fields of the request, as /openapi.yaml describes them. Wherever the API
takes an array you may pass a list, a tuple or a NumPy array. To play a seat of a match, see Seat.
"""

from __future__ import annotations

import argparse
import calendar
import contextlib
import email.utils
import http.client
import ipaddress
import json
import os
import re
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
import warnings
from typing import Any, Iterator

__all__ = ["Answer", "Paddock", "PaddockError", "Seat", "take_seat"]

# A busy server, a proxy whose server is away, and a full disk.
_PASSING_TROUBLES = (429, 502, 503, 504, 507)

# A POST to one of these creates something, and only once for each Idempotency-Key.
_CREATING_ROUTE = re.compile(r"/v1/(matches|series|replays|assignments|.*/forks|.*/attempts)(\?.*)?")

_WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Answer(dict):
    """A JSON object whose fields are also attributes: plan.length is plan["length"]."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        why = f": {self['reason']}" if "reason" in self else ""
        raise AttributeError(f"this answer has no {name!r}{why}")


class PaddockError(Exception):
    """The server refused a request. `pointer` names the field at fault, and `fault` is the referee's, if any."""

    def __init__(self, status: int, problem: Answer) -> None:
        self.status = status
        self.problem = problem
        self.pointer: str | None = problem.get("pointer")
        self.fault: Answer | None = problem.get("fault")
        self.detail: str = problem["detail"]
        message = f"{self.pointer}: {self.detail}" if self.pointer else self.detail
        if status == 401:
            message += " This client sends the token that is in the environment variable PADDOCK_TOKEN."
        super().__init__(message)

    def __reduce__(self) -> tuple:
        """For pickle, with which multiprocessing brings an error back from another process."""
        return type(self), (self.status, self.problem), self.__dict__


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


def _seconds_to_wait(retry_after: str) -> float:
    """Retry-After is a number of seconds or a date (RFC 9110, 10.2.3)."""
    if retry_after.strip().isdecimal():
        return int(retry_after)
    date = email.utils.parsedate(retry_after)
    return max(0, calendar.timegm(date) - time.time()) if date else 1


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _urlopen(request: urllib.request.Request, timeout: float) -> Any:
    """Uses http_proxy only for other machines. A proxy cannot reach this one, and would see the token."""
    is_local = _is_loopback(urllib.parse.urlsplit(request.full_url).hostname or "")
    return (_WITHOUT_PROXY.open if is_local else urllib.request.urlopen)(request, timeout=timeout)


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
    """One server. When it is busy, a request is tried again up to `retries` times. So is one that starts
    a match or hands in an attempt when the connection is lost: it never counts twice.

    A class's server needs your `token`, which is by default the environment's PADDOCK_TOKEN.
    """

    def __init__(
        self, url: str = "http://localhost:8080", *, token: str | None = None, timeout: float = 180, retries: int = 8
    ) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.token = (os.environ.get("PADDOCK_TOKEN", "") if token is None else token).strip()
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
        body, content_type = _form(files, fields)
        return self._exchange("POST", "/v1/worlds", body, {"Content-Type": content_type})

    def start_match(self, game: str, **request: Any) -> Answer:
        """A new match. Open its `watch_url` to see it."""
        return self.request("POST", "/v1/matches", dict(request, game=game))

    def start_series(self, game: str, **request: Any) -> Answer:
        return self.request("POST", "/v1/series", dict(request, game=game))

    def seat(self, match: Answer | str, name: str, token: str | None = None) -> Seat:
        """Joins a remote seat. Its token is by default the one that came with the new match, or else your own."""
        if token is None and not isinstance(match, str):
            token = match.get("seats", {}).get(name, {}).get("token")
        return Seat(self, match, name, token)

    def replay(self, match: Answer | str) -> Answer:
        """The match so far, to keep with json.dump."""
        return self.request("GET", _route("matches", match) + "/replay")

    def import_replay(self, replay: dict) -> Answer:
        return self.request("POST", "/v1/replays", replay)

    def fork(self, match: Answer | str, tick: int, **request: Any) -> Answer:
        """A new match that goes on from this tick, with other `agents` if you like."""
        return self.request("POST", _route("matches", match) + "/forks", dict(request, tick=tick))

    def wait(self, contest: Answer) -> Answer:
        """The match or series once it is over."""
        route = _route("series" if "round_count" in contest else "matches", contest)
        while contest["status"] not in ("finished", "failed"):
            contest = self.request("GET", f"{route}?wait={min(60, self.timeout / 2)}")
        return contest

    def events(self, match: Answer | str, first_tick: int = 0) -> Iterator[tuple[str, Answer]]:
        """Each event of a match as (name, data), up to "end". Raises ConnectionError if the stream is cut."""
        name, tick = "", first_tick
        stream = self._open("GET", f"{_route('matches', match)}/events?from={first_tick}", None, {})
        with stream, contextlib.suppress(ConnectionError, http.client.IncompleteRead):
            for line in stream:
                field, _, value = line.partition(b":")
                if field == b"event":
                    name = value.strip().decode()
                elif field == b"data" and line.endswith(b"\n"):
                    data = _decode(value)
                    tick = data.tick if name == "tick" else tick
                    yield name, data
                    if name == "end":
                        return
        raise ConnectionError(f"the events stopped before the match ended; go on with first_tick={tick}")

    def request(self, method: str, route: str, fields: Any = None) -> Any:
        """Any other route. None if the answer is empty."""
        body = None if fields is None else _encode(fields)
        headers = {"Content-Type": "application/json"}
        if method == "POST" and _CREATING_ROUTE.fullmatch(route):
            return self._create(route, body, {**headers, "Idempotency-Key": str(uuid.uuid4())})
        return self._exchange(method, route, body, headers)

    def _create(self, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        """Sends the request again while it is unknown whether the server got it."""
        may_have_arrived = False
        for tries in range(self.retries):
            try:
                return self._exchange("POST", route, body, headers)
            except (ConnectionResetError, http.client.IncompleteRead):
                pass
            except PaddockError as error:
                if error.status not in (502, 504):  # a proxy's word for a lost connection
                    raise
            except ConnectionError:
                if not may_have_arrived:  # the address is wrong; otherwise the server may be restarting
                    raise
            may_have_arrived = True
            time.sleep(min(0.1 * 2**tries, 5))
        return self._exchange("POST", route, body, headers)

    def _exchange(self, method: str, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        with self._open(method, route, body, headers) as response:
            text = response.read()
        return _decode(text) if text else None

    def _open(self, method: str, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        request = urllib.request.Request(self.url + route, body, headers, method=method)
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        for tries_left in range(self.retries, -1, -1):
            try:
                return _urlopen(request, self.timeout)
            except urllib.error.HTTPError as error:
                refusal = _refusal(error)
                if error.code not in (429, 503) or not tries_left:
                    raise refusal from None
                time.sleep(_seconds_to_wait(error.headers.get("Retry-After", "")))
            except urllib.error.URLError as error:
                was_cut = isinstance(error.reason, (BrokenPipeError, ConnectionResetError))
                kind = ConnectionResetError if was_cut else ConnectionError
                raise kind(f"no Paddock answers at {self.url}: {error.reason}") from None


class Seat:
    """Your program's place in a match. `world`, `rules` and `vehicle` never change.

        for turn in seat.turns():
            seat.send(segments=seat.plan(start=turn.pose, goal=seat.rules.goal).segments)
        print(seat.result.winner)

    Each of its requests is safe to repeat, so it waits up to `patience` seconds for a server that is away.
    """

    def __init__(
        self, paddock: Paddock, match: Answer | str, name: str, token: str | None = None, *, patience: float = 300
    ) -> None:
        self.paddock = paddock
        self.name = name
        self.patience = patience
        self.result: Answer | None = None
        self._own = Paddock(paddock.url, token=token or paddock.token, timeout=paddock.timeout, retries=paddock.retries)
        self._route = f"{_route('matches', match)}/seats/{urllib.parse.quote(name, safe='')}"
        self._turn: int | None = None
        briefing = self._own.request("GET", self._route)
        self.match_id, self.world, self.rules = briefing.id, briefing.world, briefing.rules
        self.vehicle: Answer | None = briefing.get("vehicle")
        self._cpu_since = time.process_time()

    def turns(self) -> Iterator[Answer]:
        """What you can see, each time that you must decide. Afterwards `result` tells how the match ended."""
        while True:
            turn = self._insist(self._own, "GET", f"{self._route}/turn?wait={min(25, self._own.timeout / 2)}")
            if turn.status in ("finished", "failed"):
                self.result = turn
                return
            if turn.status == "your_turn":
                self._turn = turn.turn
                yield turn

    def plan(self, **request: Any) -> Answer:
        """Paddock.plan in this world and for this vehicle. The server's time for it counts as yours."""
        plan = self._insist(self.paddock, "POST", "/v1/plans", {"world": self.world, "vehicle": self.vehicle, **request})
        self._cpu_since -= plan.stats.cpu_ms / 1000
        return plan

    def send(self, **order: Any) -> bool:
        """Answers the turn; False if it is no longer open. After a PaddockError you may send another order."""
        if self._turn is None:
            raise RuntimeError("an order answers a turn: send it inside `for turn in seat.turns()`")
        now = time.process_time()
        order = {"turn": self._turn, "cpu_ms": round(1000 * (now - self._cpu_since), 3), **order}
        try:
            receipt = self._insist(self._own, "POST", f"{self._route}/orders", order)
        except PaddockError as error:
            if error.status != 409:
                raise
            warnings.warn(f"the order was not taken: {error.detail}", stacklevel=2)
            return False
        self._cpu_since = now
        for warning in receipt.warnings:
            warnings.warn(warning, stacklevel=2)
        return True

    def _insist(self, server: Paddock, method: str, route: str, fields: Any = None) -> Any:
        fields = _decode(_encode(fields))  # so that an iterator among them gives the same bytes each time
        give_up_at, pause = None, 0.05
        while True:
            try:
                return server.request(method, route, fields)
            except (OSError, http.client.HTTPException, PaddockError) as error:
                give_up_at = give_up_at or time.monotonic() + self.patience
                is_final = isinstance(error, PaddockError) and error.status not in _PASSING_TROUBLES
                if is_final or time.monotonic() >= give_up_at:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, 1)


def _read_command_line(name: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=f"Plays the {name} in a match on a Paddock server.")
    parser.add_argument("url", nargs="?", default="http://localhost:8080", help="a server's, or a seat's to join")
    parser.add_argument("token", nargs="?", help="the seat's")
    new = parser.add_argument_group("for a new match")
    new.add_argument("--seed", type=int)
    new.add_argument("--speed", type=lambda text: text if text == "max" else float(text), help='a number, or "max"')
    new.add_argument("--against", metavar="AGENT", help="in Wildfire: classic, expert or remote")
    new.add_argument("--rules", type=json.loads, metavar="JSON", help="those to change")
    new.add_argument("--untimed", action="store_true", help="have the match wait for ever, as for a debugger")
    return parser.parse_args()


def _join_or_start(name: str, wishes: argparse.Namespace) -> Seat:
    joining = re.fullmatch(r"(.*)/v1/matches/([^/]+)/seats/([^/]+)/?", wishes.url)
    if joining and joining[3] != name:
        raise SystemExit(f"This program plays the {name}, and that seat is the {joining[3]}'s.")
    if joining:
        return Paddock(joining[1]).seat(joining[2], name, wishes.token)

    agents = {name: {"agent": "remote", "untimed": wishes.untimed}}
    opponent = {"truck": "wumpus", "wumpus": "truck"}.get(name)
    if opponent:
        agents[opponent] = {"agent": wishes.against}
    paddock = Paddock(wishes.url, token=wishes.token)
    game = "wildfire" if opponent else "valet"
    match = paddock.start_match(game, seed=wishes.seed, speed=wishes.speed, rules=wishes.rules, agents=agents)
    print("Watch at", match.watch_url, flush=True)
    if opponent in match.seats:
        print(f"The {opponent} joins with:", match.seats[opponent].url, match.seats[opponent].token, flush=True)
    return paddock.seat(match, name)


def _omit_traceback(expected: Exception) -> None:
    """If nobody catches this error, only its message is printed: the cause is not in the program."""
    print_traceback = sys.excepthook

    def report(kind: type, error: BaseException, traceback: Any) -> None:
        if error is expected:
            print(error, file=sys.stderr)
        else:
            print_traceback(kind, error, traceback)

    sys.excepthook = report


def take_seat(name: str) -> Seat:
    """The seat that the command line names, or that of a new match. Run your program with --help."""
    wishes = _read_command_line(name)
    try:
        return _join_or_start(name, wishes)
    except (PaddockError, ConnectionError) as error:
        _omit_traceback(error)
        raise
