"""A starter truck: it drives to the nearest fire, on a path from the server's planner.

Install the client or put paddock.py beside this file. Then run `python3 truck.py --help` (on Windows, `py`).

It cannot be uploaded to an assignment as it is, because an uploaded program has no server to ask.
First replace `seat.plan` with a planner of your own.
"""

from __future__ import annotations

import math
from typing import Any, Sequence

from paddock import Answer, take_seat

seat = take_seat("truck")
reach = seat.rules.douse_radius


def centre(cell: Sequence[int]) -> tuple[float, float]:
    column, row = cell
    size = seat.world.cell_size
    return (column + 0.5) * size, (len(seat.world.rows) - row - 0.5) * size


def stopping_poses(fire: Sequence[int], pose: Sequence[float]) -> list[tuple[float, float, float]]:
    """Poses on a circle around the fire, from which the truck can reach it. The nearest comes first."""
    x, y = centre(fire)
    around = [k * math.pi / 4 for k in range(8)]
    poses = [(x + 0.8 * reach * math.cos(a), y + 0.8 * reach * math.sin(a), a + math.pi / 2) for a in around]
    return sorted(poses, key=lambda stop: math.dist(stop[:2], pose[:2]))


def decide(turn: Answer) -> dict[str, Any]:
    def distance(cell: Sequence[int]) -> float:
        return math.dist(centre(cell), turn.pose[:2])

    fires = sorted((each.cell for each in turn.cell_states if each.state == "burning"), key=distance)
    for fire in fires[:3]:
        if distance(fire) <= reach:
            return {"target": fire}
        for stop in stopping_poses(fire, turn.pose):
            plan = seat.plan(start=turn.pose, goal=stop, options={"max_expansions": 2000})
            if plan.status == "solved":
                return {"segments": plan.segments, "target": fire, "drawings": [{"label": "stop", "at": stop}]}
    return {"wake_on": ["burning"]}


for turn in seat.turns():
    seat.send(**decide(turn))
if seat.result:
    print("Winner:", seat.result.winner, seat.result.scores)
