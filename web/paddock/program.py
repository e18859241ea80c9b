"""Programs that a grader starts: they read JSON lines on standard input, and write them on standard output."""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING, Any, Callable, Iterator, Mapping, NoReturn, cast

from .answer import Answer, PaddockError, to_json_type

if TYPE_CHECKING:
    from .seat import Seat

# Whoever starts a program to grade it sets this variable of the environment.
GRADER_VARIABLE = "PADDOCK_GRADER"


class _Pipes:
    """The lines to and from the grader. From now on, `print` writes to the log, and is never taken for an answer."""

    def __init__(self) -> None:
        if GRADER_VARIABLE not in os.environ:
            print(
                "This program waits for JSON on its standard input. To try it on an assignment, run:\n"
                f"  python3 -m paddock try ASSIGNMENT_URL {os.path.basename(sys.argv[0])}",
                file=sys.stderr,
            )
        self._output, sys.stdout = sys.stdout, sys.stderr

    def read(self) -> Answer | None:
        """None once the input has ended."""
        line = sys.stdin.buffer.readline()
        return json.loads(line, object_hook=Answer) if line else None

    def read_first(self) -> Answer:
        first = self.read()
        if first is None:
            raise SystemExit("There is no problem on the standard input.")
        return first

    def write(self, fields: Mapping[str, Any]) -> None:
        """NaN is written too, because the grader says where it is."""
        print(json.dumps(fields, default=to_json_type, separators=(",", ":")), file=self._output, flush=True)


def answer_of(problem: Answer, returned: Any) -> Mapping[str, Any]:
    """The object that stands for what a planner's function has returned."""
    if returned is None:
        raise ValueError("The planner returned None. Return a list of cells or poses, or a dict that holds one.")
    if isinstance(returned, Mapping):
        return dict(returned)
    items = to_json_type(returned)
    if items and isinstance(items[0], Mapping) and ("length" in items[0] or "turn" in items[0]):
        return {"segments": items}
    return {"cells" if "moves" in problem else "path": items}


def order_of(returned: Any) -> Mapping[str, Any]:
    if not isinstance(returned, Mapping):
        raise TypeError(f'An order is a dict, such as {{"wake_tick": 10}}, and not {type(returned).__name__}.')
    return dict(returned)


def with_briefing(turn: Answer, briefing: Answer) -> Answer:
    return Answer({key: briefing[key] for key in ("seat", "world", "rules", "vehicle") if key in briefing}, **turn)


def run_planner(plan: Callable[[Answer], Any]) -> None:
    """Makes a program of `plan(problem)`. It may return cells, poses or segments, as a list or an array, or a dict."""
    pipes = _Pipes()
    problem = pipes.read_first()
    if "seat" in problem:
        raise SystemExit("This is a match, not a problem. Use run_agent(decide) in place of run_planner.")
    pipes.write(answer_of(problem, plan(problem)))


def _read_briefing(pipes: _Pipes) -> Answer:
    briefing = pipes.read_first()
    if "seat" not in briefing:
        raise SystemExit("This is a problem, not a match. Use run_planner(plan).")
    return briefing


def run_agent(decide: Callable[[Answer], Mapping[str, Any]]) -> None:
    """Makes a program of `decide(turn)`, which returns an order.

    Each turn also has `seat`, `world`, `rules` and `vehicle`. After a bad order it comes again, with `refused`.
    """
    pipes = _Pipes()
    briefing = _read_briefing(pipes)
    for turn in iter(pipes.read, None):
        pipes.write(order_of(decide(with_briefing(turn, briefing))))


class _GradedSeat:
    """What take_seat gives under a grader. It is used as a Seat is."""

    def __init__(self, name: str) -> None:
        self._pipes = _Pipes()
        briefing = _read_briefing(self._pipes)
        if briefing.seat != name:
            raise SystemExit(f"This program plays the {name}, and the assignment's seat is the {briefing.seat}'s.")
        self.name, self.world, self.rules, self.vehicle = name, briefing.world, briefing.rules, briefing.get("vehicle")
        self.result: Answer | None = None
        self._open_turn: Answer | None = None
        self._next_turn: Answer | None = None
        self._has_sent = False

    def turns(self) -> Iterator[Answer]:
        self._next_turn = self._next_turn or self._pipes.read()
        while self._next_turn is not None:
            self._open_turn, self._has_sent = self._next_turn, False
            yield self._open_turn
            if not self._has_sent:
                raise RuntimeError("The match waits for an order. Call seat.send in every turn.")
        scores = self._open_turn and self._open_turn.scores
        self.result = Answer(status="finished", winner=None, scores=scores)  # a grader does not tell who won

    def plan(self, **request: Any) -> NoReturn:
        raise RuntimeError("An uploaded program cannot ask the server's planners. Replace seat.plan with your own.")

    def send(self, **order: Any) -> bool:
        if self._open_turn is None:
            raise RuntimeError("an order answers a turn: send it inside `for turn in seat.turns()`")
        if self._next_turn is None or self._next_turn.turn != self._open_turn.turn:
            print("The order was not taken: this turn is over.", file=sys.stderr)
            return False
        self._pipes.write(order)
        self._has_sent = True
        self._next_turn = self._pipes.read()  # only the next line tells whether the order was taken
        if self._next_turn and "refused" in self._next_turn:
            raise PaddockError(422, self._next_turn.refused)
        return True


def take_seat(name: str) -> Seat:
    """Joins the seat that the command line names, or starts a new match. Run your program with --help.

    If a grader has started your program, it plays that match.
    """
    if GRADER_VARIABLE in os.environ:
        return cast("Seat", _GradedSeat(name))
    from .command_line import take_seat_on_server

    return take_seat_on_server(name)
