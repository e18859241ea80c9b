"""PRM and its samplers. Write `plan`; the rest is done."""

from __future__ import annotations

import json
import math
import random
from typing import Any, Tuple

Point = Tuple[float, float]  # the centre of the disc: x to the right and y up, in metres

LEAST_GAP = 0.002  # a smaller gap counts as a collision, so that `line_is_free` always ends


class World:
    """The collision tests for a disc that is no wider than a cell."""

    def __init__(self, world: dict[str, Any], radius: float) -> None:
        rows = world["rows"][::-1]  # so that the index grows with y
        self.size: float = world["cell_size"]
        self.width, self.height = len(rows[0]) * self.size, len(rows) * self.size
        self.radius = radius
        free = {(i, j) for j, line in enumerate(rows) for i, symbol in enumerate(line) if symbol == "."}
        # For each free cell, the centres of the blocked cells around it. The wall is made of blocked cells too.
        self.obstacles_near = {
            (i, j): [
                ((a + 0.5) * self.size, (b + 0.5) * self.size)
                for a in (i - 1, i, i + 1)
                for b in (j - 1, j, j + 1)
                if (a, b) not in free
            ]
            for i, j in free
        }

    def random_point(self) -> Point:
        """It may be free or blocked."""
        return random.uniform(0, self.width), random.uniform(0, self.height)

    def gap(self, x: float, y: float) -> float:
        """The disc can move this far in any direction. It is negative if the disc overlaps an obstacle."""
        obstacles = self.obstacles_near.get((int(x // self.size), int(y // self.size)))
        if obstacles is None:
            return -self.radius
        half, distance = self.size / 2, self.size
        for a, b in obstacles:
            distance = min(distance, math.hypot(max(abs(x - a) - half, 0), max(abs(y - b) - half, 0)))
        return distance - self.radius

    def is_free(self, point: Point) -> bool:
        return self.gap(*point) >= LEAST_GAP

    def line_is_free(self, a: Point, b: Point) -> bool:
        """Each step is as long as the gap, so it cannot jump over a corner."""
        length, done = max(math.dist(a, b), LEAST_GAP), 0.0
        while done <= length:
            gap = self.gap(a[0] + (b[0] - a[0]) * done / length, a[1] + (b[1] - a[1]) * done / length)
            if gap < LEAST_GAP:
                return False
            done += gap
        return True


def plan(world: World, start: Point, goal: Point) -> list[Point]:
    """Returns the corners of a free path, from the start to the goal."""
    # YOUR CODE: build a roadmap and search it. For now, the straight line, which hits obstacles.
    return [start, goal]


def main() -> None:
    random.seed(1)  # so that you can repeat a run that went wrong
    problem = json.loads(input())
    start, goal = problem["start"], problem["goal"]
    world = World(problem["world"], problem["vehicle"]["radius"])
    print(json.dumps({"path": plan(world, (start[0], start[1]), (goal[0], goal[1]))}))


if __name__ == "__main__":
    main()
