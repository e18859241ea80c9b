"""Explore an unknown map. Write `plan`; the rest is done."""

from __future__ import annotations

import json
import math
import sys
from typing import Tuple

Cell = Tuple[int, int]  # (column, row), with row 0 at the top


def may_be_free(rows: list[str], column: int, row: int) -> bool:
    """True also for a cell that the robot has not seen."""
    return 0 <= row < len(rows) and 0 <= column < len(rows[0]) and rows[row][column] != "#"


def steps_from(rows: list[str], cell: Cell) -> list[tuple[Cell, float]]:
    """Each neighbour to which a step may be possible, with the cost of that step."""
    column, row = cell
    return [
        ((column + i, row + j), math.hypot(i, j))
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if (i or j)
        and may_be_free(rows, column + i, row + j)
        and may_be_free(rows, column + i, row)
        and may_be_free(rows, column, row + j)
    ]


def plan(rows: list[str], robot: Cell, goal: Cell) -> list[Cell]:
    """Returns a way from the robot to the goal, with both. A way of only the robot's cell gives up."""
    # YOUR CODE: a cheapest way on the map as it is known now. For now, one step that gets nearer, if there is one.
    nearest = min([robot] + [cell for cell, _ in steps_from(rows, robot)], key=lambda cell: math.dist(cell, goal))
    return [robot] if nearest == robot else [robot, nearest]


def cell_of(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def main() -> None:
    goal = cell_of(json.loads(input())["rules"]["goal"])
    for line in sys.stdin:
        turn = json.loads(line)
        if "refused" in turn:
            print(turn["refused"]["detail"], file=sys.stderr)
        way = plan(turn["known"]["rows"], cell_of(turn["robot"]["cell"]), goal)
        print(json.dumps({"steps": way[1:]}), flush=True)


if __name__ == "__main__":
    main()
