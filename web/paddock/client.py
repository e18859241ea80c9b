"""A method for each thing that a program asks of the server."""

from __future__ import annotations

import contextlib
import http.client
import os
import urllib.parse
import warnings
from typing import Any, Callable, Generator, Iterator, Mapping, cast

from .answer import Answer, public
from .connection import Connection
from .encoding import File, decode_json, encode_form, encode_json, read_file, read_program_files, route_of
from .experiment import Experiment
from .practice import LocalProgram, try_on_practice
from .results import Attempt, Plan, Verdict, World, result_of
from .seat import Seat


@public
class Paddock(Connection):
    """A connection to one server. If the server is busy, a request is sent again up to `retries` times.
    A request that starts a match or submits an attempt is also sent again if the connection is lost.
    It never counts twice.

    A class's server needs your `token`, which is by default the environment's PADDOCK_TOKEN.
    """

    def plan(self, **request: Any) -> Plan:
        """Plans a path. If `status` is not "solved", `reason` says why there is none."""
        return cast(Plan, self.request("POST", "/v1/plans", request))

    def check(self, **request: Any) -> Verdict:
        """Has the referee check `path` or `segments`. If `valid` is false, `fault` says why.

        `path` is a list of poses, an array, or the name of a file.
        """
        return cast(Verdict, self._send_path("/v1/checks", request))

    def hand_in(self, assignment: Answer | str, problem: str, **request: Any) -> Attempt:
        """Submits `path` or `segments`, as `check` takes them, for a problem such as "graded-1"."""
        route = f"{route_of('assignments', assignment)}/problems/{urllib.parse.quote(problem, safe='')}/attempts"
        return cast(Attempt, self._send_path(route, request))

    def try_program(
        self,
        assignment: Answer | str,
        program: LocalProgram,
        *,
        problems: int | None = None,
        seconds: float | None = None,
    ) -> list[Answer]:
        """Runs a program here on the first practice `problems`, and prints its marks. It uses no graded attempt.

        `program` is a function `plan(problem)` or `decide(turn)`, the name of a file, or the words of a command.
        A process gets `seconds` for each problem. Each result has `name`, `status`, `score`, `detail`, `log`
        and the `attempt`.
        """
        return try_on_practice(self, assignment, program, problems, seconds)

    def upload_program(
        self, assignment: Answer | str, *files: str | os.PathLike[str], practice: bool = False, wait: bool = True
    ) -> Answer:
        """Hands in files, a folder or a zip, and waits for the marks. It uses an attempt, unless it is `practice`."""
        route = f"{route_of('assignments', assignment)}/programs{'?practice=true' if practice else ''}"
        upload: Answer = self._send("POST", route, *encode_form({}, read_program_files(files)))
        return self.wait_for_program(upload) if wait else upload

    def wait_for_program(self, upload: Answer) -> Answer:
        """Waits until its `status` is "graded", or "failed" if it could not be built."""
        while upload["status"] in ("queued", "running"):
            upload = self._ask("GET", f"{route_of('programs', upload)}?wait={min(60, self.timeout / 2)}")
        return upload

    def steer(self, start: Any, goal: Any, turning_radius: float, **request: Any) -> Answer:
        """The shortest Reeds-Shepp curve."""
        return self._ask("POST", "/v1/steer", dict(request, start=start, goal=goal, turning_radius=turning_radius))

    def bench(self, progress: Callable[[int, int], Any] | None = None, **request: Any) -> Experiment:
        """Compares `planners` over many `seeds` or `problems`. The other arguments are those of `plan`.

        `progress` is called now and then with the number of runs that are done, and their total.
        """
        headers = {"Content-Type": "application/json", "Accept": "text/event-stream"}
        with contextlib.closing(self._events("POST", "/v1/experiments", encode_json(request), headers)) as events:
            for name, data in events:
                if name == "result":
                    return Experiment(data)
                if progress:
                    progress(data.done, data.total)
        raise ConnectionError("the server stopped before the experiment ended")

    def world(self, world: str | Mapping[str, Any]) -> World:
        """The world in full, with its `id` and `problems`. Takes an id, a generator, a grid or polygons."""
        if isinstance(world, str):
            return cast(World, self.request("GET", route_of("worlds", world)))
        return cast(World, self.request("POST", "/v1/worlds", world))

    def upload(self, *files: str | os.PathLike[str], **fields: Any) -> World:
        """Stores a world from the files of a map, such as "depot.yaml" and "depot.pgm"."""
        return World(self._send("POST", "/v1/worlds", *encode_form(fields, map(read_file, files))), self)

    def start_match(self, game: str, **request: Any) -> Answer:
        """Starts a match. Open its `watch_url` to see it."""
        return self._ask("POST", "/v1/matches", dict(request, game=game))

    def start_series(self, game: str, **request: Any) -> Answer:
        return self._ask("POST", "/v1/series", dict(request, game=game))

    def seat(self, match: Answer | str, name: str, token: str | None = None) -> Seat:
        """Joins a remote seat. Its token is by default the one that came with the new match, or else your own."""
        if token is None and not isinstance(match, str):
            token = match.get("seats", {}).get(name, {}).get("token")
        return Seat(self, match, name, token)

    def replay(self, match: Answer | str) -> Answer:
        """The replay of the match so far. Save it with json.dump."""
        return self._ask("GET", route_of("matches", match) + "/replay")

    def import_replay(self, replay: Mapping[str, Any]) -> Answer:
        return self._ask("POST", "/v1/replays", replay)

    def fork(self, match: Answer | str, tick: int, **request: Any) -> Answer:
        """Starts a new match from this tick, with other `agents` if you like."""
        return self._ask("POST", route_of("matches", match) + "/forks", dict(request, tick=tick))

    def wait(self, contest: Answer) -> Answer:
        """Waits until a match or a series is over, and returns it."""
        route = route_of("series" if "round_count" in contest else "matches", contest)
        while contest["status"] not in ("finished", "failed"):
            contest = self.request("GET", f"{route}?wait={min(60, self.timeout / 2)}")
        return contest

    def events(self, match: Answer | str, first_tick: int = 0) -> Iterator[tuple[str, Answer]]:
        """Each event of a match as (name, data), up to "end". Raises ConnectionError if the stream is cut."""
        tick = first_tick
        route = f"{route_of('matches', match)}/events?from={first_tick}"
        with contextlib.closing(self._events("GET", route, None, {})) as events:
            for name, data in events:
                tick = data.tick if name == "tick" else tick
                yield name, data
                if name == "end":
                    return
        raise ConnectionError(f"the events stopped before the match ended; go on with first_tick={tick}")

    def request(self, method: str, route: str, fields: Any = None) -> Any:
        """Sends a request to any route. Returns None if the answer is empty."""
        body = None if fields is None else encode_json(fields)
        return result_of(method, route, self._send(method, route, body), self, body)

    def _events(
        self, method: str, route: str, body: bytes | None, headers: dict[str, str]
    ) -> Generator[tuple[str, Answer], None, None]:
        """Each event of a stream as (name, data), until the stream ends or is cut."""
        name = ""
        stream = self._open(method, route, body, headers)
        with stream, contextlib.suppress(ConnectionError, http.client.IncompleteRead):
            for line in stream:
                field, _, value = line.partition(b":")
                if field == b"event":
                    name = value.strip().decode()
                elif field == b"data" and line.endswith(b"\n"):
                    yield name, decode_json(value)

    def _ask(self, method: str, route: str, fields: Any = None) -> Answer:
        return cast(Answer, self.request(method, route, fields))

    def _send_path(self, route: str, request: dict[str, Any]) -> Answer:
        names_file = isinstance(request.get("path"), (str, os.PathLike))
        file = read_file(request.pop("path")) if names_file else None
        answer = self._post(route, request, file)
        for warning in answer.get("read", {}).get("warnings", []):
            warnings.warn(warning, stacklevel=3)
        return cast(Answer, answer)

    def _post(self, route: str, request: Mapping[str, Any], file: File | None) -> Any:
        if file is None:
            return self.request("POST", route, request)
        body = encode_json(request)
        answer = self._send("POST", route, *encode_form({"request": body.decode()}, [file]))
        return result_of("POST", route, answer, self, body, file)

    def _with_token(self, token: str | None) -> Paddock:
        return Paddock(self.url, token=token, timeout=self.timeout, retries=self.retries)
