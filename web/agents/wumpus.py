"""A starter Wumpus: it lights the nearest cell that it can, and plans its own path there.

Put it beside paddock.py, and run `python3 wumpus.py --help`.
"""

from collections import deque

from paddock import take_seat

seat = take_seat("wumpus")
symbols = {(column, row): symbol for row, line in enumerate(seat.world.rows) for column, symbol in enumerate(line)}
free = {cell for cell, symbol in symbols.items() if symbol == "." or (symbol == "?" and seat.world.get("unknown") == "free")}


def neighbours(cell):
    return [(cell[0] + i, cell[1] + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def can_step(a, b):
    """A diagonal step needs both cells beside it to be free."""
    return b in free and (a[0], b[1]) in free and (b[0], a[1]) in free


def decide(turn):
    """A breadth-first search for the nearest free cell that has an intact neighbour."""
    intact = symbols.keys() - free - {tuple(each.cell) for each in turn.cell_states}
    start = tuple(turn.wumpus.cell)
    paths, frontier = {start: []}, deque([start])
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
print("Winner:", seat.result.winner, seat.result.scores)
