"""A starter Wumpus: it lights the nearest cell that it can, and finds its own way there.

Put it beside paddock.py, and run `python3 wumpus.py --help`.
"""

from collections import deque

from paddock import take_seat

seat = take_seat("wumpus")
marks = {(column, row): mark for row, line in enumerate(seat.world.rows) for column, mark in enumerate(line)}
free = {cell for cell, mark in marks.items() if mark == "." or (mark == "?" and seat.world.get("unknown") == "free")}


def neighbours(cell):
    return [(cell[0] + i, cell[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def can_step(a, b):
    """A diagonal step may cut no corner."""
    return b in free and (a[0], b[1]) in free and (b[0], a[1]) in free


def decide(turn):
    """A breadth-first search for a cell beside one that is intact."""
    intact = marks.keys() - free - {tuple(each.cell) for each in turn.cell_states}
    start = tuple(turn.wumpus.cell)
    ways, frontier = {start: []}, deque([start])
    while frontier:
        cell = frontier.popleft()
        for other in neighbours(cell):
            if other in intact:
                return {"steps": ways[cell], "target": other}
            if other not in ways and can_step(cell, other):
                ways[other] = ways[cell] + [other]
                frontier.append(other)
    return {}


for turn in seat.turns():
    seat.send(**decide(turn))
print("Winner:", seat.result.winner, seat.result.scores)
