"""A starter Wumpus: it lights the nearest cell that it can, and plans its own path there.

Install the client or put paddock.py beside this file. Then run `python3 wumpus.py --help` (on Windows, `py`).
"""

from __future__ import annotations

from collections import deque
from typing import Any, Tuple

from paddock import Answer, take_seat

Cell = Tuple[int, int]

seat = take_seat("wumpus")
symbols = {(column, row): symbol for row, line in enumerate(seat.world.rows) for column, symbol in enumerate(line)}
free_symbols = ".?" if seat.world.get("unknown") == "free" else "."
free = {cell for cell, symbol in symbols.items() if symbol in free_symbols}


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + i, cell[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def can_step(a: Cell, b: Cell) -> bool:
    """A diagonal step needs both cells beside it to be free."""
    return b in free and (a[0], b[1]) in free and (b[0], a[1]) in free


def decide(turn: Answer) -> dict[str, Any]:
    """A breadth-first search for the nearest free cell that has an intact neighbour."""
    intact = symbols.keys() - free - {(each.cell[0], each.cell[1]) for each in turn.cell_states}
    start = (turn.wumpus.cell[0], turn.wumpus.cell[1])
    paths: dict[Cell, list[Cell]] = {start: []}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft()
        for other in neighbours(cell):
            if other in intact:
                return {"steps": paths[cell], "target": other}
            if other not in paths and can_step(cell, other):
                paths[other] = paths[cell] + [other]
                frontier.append(other)
    return {}


for turn in seat.turns():
    seat.send(**decide(turn))
if seat.result:
    print("Winner:", seat.result.winner, seat.result.scores)
