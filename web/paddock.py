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

# Errors that may go away: a busy server, a proxy that cannot reach the server, and a full disk.
_TEMPORARY_ERRORS = (429, 502, 503, 504, 507)

# A POST to one of these creates something. The server does that only once for each Idempotency-Key.
_CREATING_ROUTE = re.compile(r"/v1/(matches|series|replays|assignments|.*/forks|.*/attempts)(\?.*)?")

# For take_seat: the game of each seat, and the opponent's seat if there is one.
_SEATS = {"truck": ("wildfire", "wumpus"), "wumpus": ("wildfire", "truck"), "driver": ("valet", None)}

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
        """Lets pickle copy the error, which multiprocessing needs to return it from another process."""
        return type(self), (self.status, self.problem), self.__dict__


def _to_json_type(value: Any) -> Any:
    """Converts what json cannot write itself: NumPy's arrays and numbers, and other iterables."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def _encode(fields: Any) -> bytes:
    try:
        return json.dumps(fields, default=_to_json_type, allow_nan=False, separators=(",", ":")).encode()
    except ValueError as error:
        raise ValueError(f"a request cannot hold NaN or infinity ({error})") from None


def _decode(text: bytes) -> Any:
    return json.loads(text, object_hook=Answer)


def _read_error(error: urllib.error.HTTPError) -> PaddockError:
    with error:
        is_from_paddock = error.headers.get_content_type() == "application/problem+json"
        return PaddockError(error.code, _decode(error.read()) if is_from_paddock else Answer(detail=str(error)))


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
    """A connection to one server. If the server is busy, a request is sent again up to `retries` times.
    A request that starts a match or submits an attempt is also sent again if the connection is lost.
    It never counts twice.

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
        """Plans a path. If `status` is not "solved", `reason` says why there is none."""
        return self.request("POST", "/v1/plans", request)

    def check(self, **request: Any) -> Answer:
        """Has the referee check `path` (a list of poses) or `segments`. If `valid` is false, `fault` says why."""
        return self.request("POST", "/v1/checks", request)

    def steer(self, start: Any, goal: Any, turning_radius: float, **request: Any) -> Answer:
        """The shortest Reeds-Shepp curve."""
        return self.request("POST", "/v1/steer", dict(request, start=start, goal=goal, turning_radius=turning_radius))

    def world(self, world: str | dict) -> Answer:
        """The world in full, with its `id` and `problems`. Takes an id, a generator, a grid or polygons."""
        if isinstance(world, str):
            return self.request("GET", _route("worlds", world))
        return self.request("POST", "/v1/worlds", world)

    def upload(self, *files: str | os.PathLike, **fields: Any) -> Answer:
        """Stores a world from the files of a map, such as "depot.yaml" and "depot.pgm"."""
        body, content_type = _form(files, fields)
        return self._send_and_read("POST", "/v1/worlds", body, {"Content-Type": content_type})

    def start_match(self, game: str, **request: Any) -> Answer:
        """Starts a match. Open its `watch_url` to see it."""
        return self.request("POST", "/v1/matches", dict(request, game=game))

    def start_series(self, game: str, **request: Any) -> Answer:
        return self.request("POST", "/v1/series", dict(request, game=game))

    def seat(self, match: Answer | str, name: str, token: str | None = None) -> Seat:
        """Joins a remote seat. Its token is by default the one that came with the new match, or else your own."""
        if token is None and not isinstance(match, str):
            token = match.get("seats", {}).get(name, {}).get("token")
        return Seat(self, match, name, token)

    def replay(self, match: Answer | str) -> Answer:
        """The replay of the match so far. Save it with json.dump."""
        return self.request("GET", _route("matches", match) + "/replay")

    def import_replay(self, replay: dict) -> Answer:
        return self.request("POST", "/v1/replays", replay)

    def fork(self, match: Answer | str, tick: int, **request: Any) -> Answer:
        """Starts a new match from this tick, with other `agents` if you like."""
        return self.request("POST", _route("matches", match) + "/forks", dict(request, tick=tick))

    def wait(self, contest: Answer) -> Answer:
        """Waits until a match or a series is over, and returns it."""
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
        """Sends a request to any route. Returns None if the answer is empty."""
        body = None if fields is None else _encode(fields)
        headers = {"Content-Type": "application/json"}
        if method == "POST" and _CREATING_ROUTE.fullmatch(route):
            return self._create(route, body, {**headers, "Idempotency-Key": str(uuid.uuid4())})
        return self._send_and_read(method, route, body, headers)

    def _create(self, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
        """Sends the request again while it is unknown whether the server got it."""
        may_have_arrived = False
        for tries in range(self.retries):
            try:
                return self._send_and_read("POST", route, body, headers)
            except (ConnectionResetError, http.client.IncompleteRead):
                pass
            except PaddockError as error:
                if error.status not in (502, 504):  # a proxy reports a lost connection with these
                    raise
            except ConnectionError:
                if not may_have_arrived:  # on the first try the address is wrong; later, the server may be restarting
                    raise
            may_have_arrived = True
            time.sleep(min(0.1 * 2**tries, 5))
        return self._send_and_read("POST", route, body, headers)

    def _send_and_read(self, method: str, route: str, body: bytes | None, headers: dict[str, str]) -> Any:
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
                paddock_error = _read_error(error)
                if error.code not in (429, 503) or not tries_left:
                    raise paddock_error from None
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

    Each of its requests is safe to repeat, so it waits up to `patience` seconds for a server that does not answer.
    """

    def __init__(
        self, paddock: Paddock, match: Answer | str, name: str, token: str | None = None, *, patience: float = 300
    ) -> None:
        self.paddock = paddock
        self.name = name
        self.patience = patience
        self.result: Answer | None = None
        self._client = Paddock(paddock.url, token=token or paddock.token, timeout=paddock.timeout, retries=paddock.retries)
        self._route = f"{_route('matches', match)}/seats/{urllib.parse.quote(name, safe='')}"
        self._turn: int | None = None
        briefing = self._client.request("GET", self._route)
        self.match_id, self.world, self.rules = briefing.id, briefing.world, briefing.rules
        self.vehicle: Answer | None = briefing.get("vehicle")
        self._cpu_since = time.process_time()

    def turns(self) -> Iterator[Answer]:
        """Yields what you can see, each time that you must decide. Afterwards `result` tells how the match ended."""
        while True:
            turn = self._retry(self._client, "GET", f"{self._route}/turn?wait={min(25, self._client.timeout / 2)}")
            if turn.status in ("finished", "failed"):
                self.result = turn
                return
            if turn.status == "your_turn":
                self._turn = turn.turn
                yield turn

    def plan(self, **request: Any) -> Answer:
        """Paddock.plan in this world and for this vehicle. The server's time for it counts as yours."""
        plan = self._retry(self.paddock, "POST", "/v1/plans", {"world": self.world, "vehicle": self.vehicle, **request})
        self._cpu_since -= plan.stats.cpu_ms / 1000
        return plan

    def send(self, **order: Any) -> bool:
        """Sends the order for this turn; False if it came too late. After a PaddockError you may send another order."""
        if self._turn is None:
            raise RuntimeError("an order answers a turn: send it inside `for turn in seat.turns()`")
        now = time.process_time()
        order = {"turn": self._turn, "cpu_ms": round(1000 * (now - self._cpu_since), 3), **order}
        try:
            receipt = self._retry(self._client, "POST", f"{self._route}/orders", order)
        except PaddockError as error:
            if error.status != 409:
                raise
            warnings.warn(f"the order was not taken: {error.detail}", stacklevel=2)
            return False
        self._cpu_since = now
        for warning in receipt.warnings:
            warnings.warn(warning, stacklevel=2)
        return True

    def _retry(self, server: Paddock, method: str, route: str, fields: Any = None) -> Any:
        fields = _decode(_encode(fields))  # an iterator can be read only once, so copy it before any retry
        give_up_at, pause = None, 0.05
        while True:
            try:
                return server.request(method, route, fields)
            except (OSError, http.client.HTTPException, PaddockError) as error:
                give_up_at = give_up_at or time.monotonic() + self.patience
                is_final = isinstance(error, PaddockError) and error.status not in _TEMPORARY_ERRORS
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


def _join_or_start(name: str, args: argparse.Namespace) -> Seat:
    joining = re.fullmatch(r"(.*)/v1/matches/([^/]+)/seats/([^/]+)/?", args.url)
    if joining and joining[3] != name:
        raise SystemExit(f"This program plays the {name}, and that seat is the {joining[3]}'s.")
    if joining:
        return Paddock(joining[1]).seat(joining[2], name, args.token)

    agents = {name: {"agent": "remote", "untimed": args.untimed}}
    game, opponent = _SEATS.get(name, _SEATS["driver"])
    if opponent:
        agents[opponent] = {"agent": args.against}
    paddock = Paddock(args.url, token=args.token)
    match = paddock.start_match(game, seed=args.seed, speed=args.speed, rules=args.rules, agents=agents)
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
    """Joins the seat that the command line names, or starts a new match. Run your program with --help."""
    args = _read_command_line(name)
    try:
        return _join_or_start(name, args)
    except (PaddockError, ConnectionError) as error:
        _omit_traceback(error)
        raise
