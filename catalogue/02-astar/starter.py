"""A* and its weights. Write `heuristic` and `search`; the rest is done."""

from __future__ import annotations

import json
import math
from typing import Tuple

Cell = Tuple[int, int]  # (column, row), with row 0 at the top


def steps_from(costs: dict[Cell, float], cell: Cell) -> list[tuple[Cell, float]]:
    """Each neighbour to which a step is allowed, with the cost of that step. `costs` has only the free cells."""
    column, row = cell
    return [
        ((column + i, row + j), math.hypot(i, j) * (costs[cell] + costs[column + i, row + j]) / 2)
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if (i or j) and (column + i, row + j) in costs and (column + i, row) in costs and (column, row + j) in costs
    ]


def way_to(cell: Cell, parents: dict[Cell, Cell]) -> list[Cell]:
    """Follows the parents back to the start, which has none. The result begins at the start."""
    way = [cell]
    while way[-1] in parents:
        way.append(parents[way[-1]])
    return way[::-1]


def heuristic(cell: Cell, goal: Cell) -> float:
    # YOUR CODE: the octile distance.
    return 0


def search(costs: dict[Cell, float], start: Cell, goal: Cell, weight: float) -> tuple[list[Cell], list[Cell]]:
    """Returns the way from the start to the goal, and the cells in the order in which they were expanded."""
    parents: dict[Cell, Cell] = {}
    expanded = [start]
    # YOUR CODE: weighted A*. For now, the way ends where it starts.
    return way_to(start, parents), expanded


def cell_of(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def main() -> None:
    problem = json.loads(input())
    world = problem["world"]
    costs = {
        (column, row): world["costs"][row][column]
        for row, line in enumerate(world["rows"])
        for column, symbol in enumerate(line)
        if symbol == "."
    }
    start, goal = cell_of(problem["start"]["cell"]), cell_of(problem["goal"]["cell"])
    way, expanded = search(costs, start, goal, problem["options"]["heuristic_weight"])
    print(json.dumps({"cells": way, "search": {"expanded": expanded}}))


if __name__ == "__main__":
    main()
