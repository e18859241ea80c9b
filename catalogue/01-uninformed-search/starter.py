"""Uninformed search. Write `search`; the rest is done."""

from __future__ import annotations

import json
from typing import Tuple

Cell = Tuple[int, int]  # (column, row), with row 0 at the top


def neighbours(free: set[Cell], cell: Cell) -> list[Cell]:
    """The free cells that are one step away."""
    column, row = cell
    around = [(column + 1, row), (column, row + 1), (column - 1, row), (column, row - 1)]
    return [each for each in around if each in free]


def way_to(cell: Cell, parents: dict[Cell, Cell]) -> list[Cell]:
    """Follows the parents back to the start, which has none. The result begins at the start."""
    way = [cell]
    while way[-1] in parents:
        way.append(parents[way[-1]])
    return way[::-1]


def search(free: set[Cell], start: Cell, goal: Cell) -> tuple[list[Cell], list[Cell]]:
    """Returns the way from the start to the goal, and the cells in the order in which they were expanded."""
    parents: dict[Cell, Cell] = {}
    expanded = [start]
    # YOUR CODE: breadth-first search. For now, the way ends where it starts.
    return way_to(start, parents), expanded


def cell_of(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def main() -> None:
    problem = json.loads(input())
    rows = problem["world"]["rows"]
    free = {(column, row) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == "."}
    way, expanded = search(free, cell_of(problem["start"]["cell"]), cell_of(problem["goal"]["cell"]))
    print(json.dumps({"cells": way, "search": {"expanded": expanded}}))


if __name__ == "__main__":
    main()
