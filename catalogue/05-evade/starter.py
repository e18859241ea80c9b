"""Evade the chasers. Write `move_chasers` and `plan`; the rest is done."""

from __future__ import annotations

import json
import math
import sys
from typing import NamedTuple, Tuple

Cell = Tuple[int, int]  # (column, row), with row 0 at the top


class State(NamedTuple):
    """All that changes in a match. It can be a key of a dict."""

    robot: Cell
    chasers: frozenset[Cell]  # those that still move
    wrecks: frozenset[Cell]


def moves_from(free: set[Cell], wrecks: frozenset[Cell], cell: Cell) -> list[Cell]:
    """The cells on which the robot can be one tick later. Its own is one of them, because it may wait."""
    column, row = cell
    around = {(column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
    usable = (around & free) - wrecks
    return [each for each in usable if (each[0], row) in usable and (column, each[1]) in usable]


def move_chasers(free: set[Cell], state: State, robot: Cell) -> State | None:
    """The state after the robot has moved to `robot` and the chasers have followed. None if it is caught."""
    # YOUR CODE: the chasers' rules. For now, they stand still.
    return State(robot, state.chasers, state.wrecks)


def plan(free: set[Cell], state: State, goal: Cell) -> list[Cell]:
    """Returns the robot's cell now and at each later tick. A way of only the robot's cell gives up."""
    # YOUR CODE: a search over states. For now, one step that gets nearer to the goal, if there is one.
    nearest = min(moves_from(free, state.wrecks, state.robot), key=lambda cell: math.dist(cell, goal))
    return [state.robot] if nearest == state.robot else [state.robot, nearest]


def cell_of(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def main() -> None:
    briefing = json.loads(input())
    rows = briefing["world"]["rows"]
    free = {(column, row) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == "."}
    for line in sys.stdin:
        turn = json.loads(line)
        if "refused" in turn:
            print(turn["refused"]["detail"], file=sys.stderr)
        chasers, wrecks = (frozenset(map(cell_of, turn[name])) for name in ("chasers", "wrecks"))
        way = plan(free, State(cell_of(turn["robot"]["cell"]), chasers, wrecks), cell_of(briefing["rules"]["goal"]))
        print(json.dumps({"steps": way[1:]}), flush=True)


if __name__ == "__main__":
    main()
