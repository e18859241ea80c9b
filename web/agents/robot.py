"""A starter robot for Pursuit. It does not plan: it steps towards the goal or the target, and avoids old cells.

Install the client or put paddock.py beside this file. Then run `python3 robot.py --help` (on Windows, `py`).
Choose the game with --rules '{"preset": "explore"}', or "intercept" or "evade".
"""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Tuple

from paddock import Answer, take_seat

Cell = Tuple[int, int]

seat = take_seat("robot")
rules = seat.rules
visits: Counter[Cell] = Counter()


def is_free(turn: Answer, cell: Cell) -> bool:
    """In fog, `turn.known` has "?" for a cell that the robot has not seen. It may be free."""
    rows = turn.get("known", seat.world).rows
    column, row = cell
    is_inside = 0 <= row < len(rows) and 0 <= column < len(rows[0])
    return is_inside and rows[row][column] in (".?" if rules.sight else ".") and [column, row] not in turn.wrecks


def neighbours(turn: Answer, cell: Cell) -> list[Cell]:
    """A diagonal step needs both cells beside it to be free."""
    column, row = cell
    return [
        (column + i, row + j)
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if 0 < abs(i) + abs(j) <= (1 if rules.neighbours == 4 else 2)
        and all(is_free(turn, each) for each in [(column + i, row + j), (column + i, row), (column, row + j)])
    ]


def decide(turn: Answer) -> dict[str, Any]:
    """`steps` are the robot's cells at the next ticks, and may be many. The same cell again means to wait."""
    here = (turn.robot.cell[0], turn.robot.cell[1])
    aim = turn.target.cell if "target" in turn else rules.goal  # the target's whole route is in rules.route
    visits[here] += 1
    step = min(neighbours(turn, here), key=lambda cell: math.dist(cell, aim) + visits[cell], default=here)
    return {"steps": [step]}


for turn in seat.turns():
    seat.send(**decide(turn))
if seat.result:
    print("Winner:", seat.result.winner, seat.result.scores)
