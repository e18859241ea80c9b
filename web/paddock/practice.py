"""Tries a program on an assignment's practice problems. It runs on this machine, and the server marks it."""

from __future__ import annotations

import os
import sys
import textwrap
import time
from typing import TYPE_CHECKING, Any, Callable, Sequence, Union

from .answer import Answer, PaddockError
from .encoding import File, encode_json, route_of
from .local_program import ANSWER_MEMBERS, LocalProcess, ProgramFailure, command_of, read_answer, read_order
from .program import answer_of, order_of, with_briefing
from .seat import Seat

if TYPE_CHECKING:
    from .client import Paddock

LocalProgram = Union[Callable[[Answer], Any], str, "os.PathLike[str]", Sequence[str]]

_MAX_REFUSALS = 3
_LOG_LINES_SHOWN = 15


def print_run(run: Answer) -> None:
    """One line, and below it what went wrong."""
    lines = [f"{run.name:<12} {run.status:<10} {run.score:5.1f}"]
    reasons = run.get("explanation") or []
    if "points" in run or not reasons:  # the explanation of a path has its fault, but that of a match does not
        reasons = [run.get("detail") or "", *reasons]
    for reason in reasons:
        lines += textwrap.wrap(reason, 110, initial_indent="  ", subsequent_indent="  ")
    if run.status != "answered":
        lines += [f"  | {line[:200]}" for line in run.get("log", "").splitlines()[-_LOG_LINES_SHOWN:]]
    if run.get("watch_url") and run.score < 100:
        lines.append(f"  See {run.watch_url}")
    print_text("\n".join(lines))


def print_text(text: str) -> None:
    """On Windows, output that goes to a file cannot hold every character."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


class _Practice:
    """One program on one problem. `run` collects the result."""

    def __init__(self, server: Paddock, route: str, name: str, program: LocalProgram, seconds: float) -> None:
        self.server, self.route = server, f"{route}/problems/{name}"
        self.program, self.seconds = program, seconds
        self.process: LocalProcess | None = None
        self.orders_taken = 0
        self.run = Answer(name=name, status="answered", score=0, detail=None, log="", attempt=None)

    def try_it(self) -> Answer:
        problem = self.server.request("GET", self.route).problem
        if not callable(self.program):
            self.process = LocalProcess(command_of(self.program), self.seconds)
        try:
            if "game" in problem:
                self._play()
            else:
                self._solve(problem)
        except ProgramFailure as failure:
            self.run["status"], self.run["detail"] = failure.args
        finally:
            if self.process:
                self.run["log"] = self.process.finish()
        return self.run

    def _call(self, argument: Answer) -> Any:
        assert callable(self.program)
        return self.program(argument)

    def _take_marks(self, attempt: Answer) -> None:
        while attempt.status in ("queued", "playing"):
            time.sleep(0.1)
            attempt = self.server.request("GET", route_of("attempts", attempt))
        self.run.update(attempt=attempt, score=attempt.score or 0, watch_url=attempt.watch_url)

    def _solve(self, problem: Answer) -> None:
        answer = read_answer(self.process, problem) if self.process else answer_of(problem, self._call(problem))
        try:
            if isinstance(answer, list):  # the server reads it as a path file
                attempt = self.server._post(f"{self.route}/attempts", {}, File("answer.txt", encode_json(answer)))
            else:
                known = {name: answer[name] for name in ANSWER_MEMBERS if name in answer}
                attempt = self.server.request("POST", f"{self.route}/attempts", known)
        except (PaddockError, ValueError, TypeError) as error:
            if isinstance(error, PaddockError) and error.status not in (400, 413, 422):
                raise
            raise ProgramFailure("bad_answer", str(error)) from None
        self._take_marks(attempt)
        self.run.update(detail=attempt.get("fault"), explanation=attempt.get("explanation"))

    def _play(self) -> None:
        match = self.server.request("POST", f"{self.route}/attempts", {})
        seat = self.server.seat(match, next(iter(match.seats)))
        try:
            self._give_orders(seat)
        finally:
            for _ in seat.turns():  # a seat whose program has failed stands still, so that the match ends
                seat.send()
            self._take_marks(self.server.request("GET", route_of("attempts", match.attempt)))
            if self.orders_taken:
                self.run.update(points=self.run.attempt.points, explanation=self.run.attempt.get("explanation"))
            else:
                self.run["score"] = 0
        if self.run.detail and not self.orders_taken:
            self.run["status"] = "bad_answer"

    def _give_orders(self, seat: Seat) -> None:
        briefing = Answer({key: value for key, value in seat._briefing.items() if key not in ("id", "seed")})
        if self.process:
            self.process.send(briefing)
        for turn in seat.turns():
            for _ in range(_MAX_REFUSALS):
                if self.process:
                    order = read_order(self.process, turn)
                else:
                    order = order_of(self._call(with_briefing(turn, briefing)))
                refusal = self._send_order(seat, order)
                if not refusal:
                    break
                self.run["detail"] = self.run.detail or f"The order for turn {turn.turn} was refused: {refusal.detail}"
                turn["refused"] = refusal
            else:
                seat.send(wake_tick=turn.tick + 10)

    def _send_order(self, seat: Seat, order: Any) -> Answer | None:
        """Returns why it was refused, if it was."""
        try:
            self.orders_taken += seat.send(**order)
        except PaddockError as error:
            if error.status != 422:
                raise
            return Answer({key: error.problem[key] for key in ("detail", "pointer", "fault") if key in error.problem})
        except (ValueError, TypeError) as error:
            return Answer(detail=str(error), pointer="")
        return None


def try_on_practice(
    server: Paddock, assignment: Answer | str, program: LocalProgram, count: int | None, seconds: float | None
) -> list[Answer]:
    route = route_of("assignments", assignment)
    if seconds is None:
        seconds = 2 * server.request("GET", route).settings.get("cpu_seconds", 10) + 2
    names = [each.name for each in server.request("GET", f"{route}/problems").problems if not each.graded][:count]
    if not names:
        raise ValueError("There is no practice problem to try.")
    runs = []
    for name in names:
        runs.append(_Practice(server, route, name, program, seconds).try_it())
        print_run(runs[-1])
    print_text(f"Score: {sum(run.score for run in runs) / len(runs):.1f} of 100. No graded attempt was used.")
    return runs
