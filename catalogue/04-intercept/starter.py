"""Intercept a moving target. Write `plan`; the rest is done."""

from __future__ import annotations

import json
import math
import sys
from typing import Dict, List, Tuple

Cell = Tuple[int, int]  # (column, row), with row 0 at the top
Moves = Dict[Cell, List[Tuple[Cell, float]]]  # for each free cell: where the robot can be one tick later, and the cost


def moves_from(costs: dict[Cell, float], cell: Cell) -> list[tuple[Cell, float]]:
    """Waiting is one of the moves. `costs` has only the free cells."""
    column, row = cell
    return [(cell, costs[cell])] + [
        ((column + i, row + j), math.hypot(i, j) * (costs[cell] + costs[column + i, row + j]) / 2)
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if (i or j) and (column + i, row + j) in costs and (column + i, row) in costs and (column, row + j) in costs
    ]


def plan(moves: Moves, start: Cell, route: list[Cell]) -> list[Cell]:
    """Returns the robot's cell at each tick from 0 until the catch. The target is on route[t] at tick t."""
    # YOUR CODE: the cheapest catch. For now, the robot waits until the match ends.
    return [start] * len(route)


def cell_of(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def main() -> None:
    briefing = json.loads(input())
    world, rules = briefing["world"], briefing["rules"]
    costs = {
        (column, row): world["costs"][row][column]
        for row, line in enumerate(world["rows"])
        for column, symbol in enumerate(line)
        if symbol == "."
    }
    moves = {cell: moves_from(costs, cell) for cell in costs}
    way = plan(moves, cell_of(rules["start"]), [cell_of(pair) for pair in rules["route"]])
    for line in sys.stdin:
        turn = json.loads(line)
        if "refused" in turn:
            print(turn["refused"]["detail"], file=sys.stderr)
        print(json.dumps({"steps": way[turn["tick"] + 1 :]}), flush=True)


if __name__ == "__main__":
    main()
