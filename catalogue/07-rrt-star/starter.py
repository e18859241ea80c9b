"""From RRT to RRT*. Write `plan`; the rest is done."""

from __future__ import annotations

import cmath
import json
import math
import random
from typing import Any, Tuple

Angles = Tuple[float, ...]  # a configuration: one angle for each joint, in radians
Line = Tuple[complex, complex]  # its two ends; the point (x, y) is the complex number x + yj

LEAST_GAP = 0.005  # a smaller gap counts as a collision, so that `motion_is_free` always ends


def turns(a: Angles, b: Angles) -> list[float]:
    """How far each joint turns from a to b, the short way round."""
    return [math.remainder(q - p, math.tau) for p, q in zip(a, b)]


def distance(a: Angles, b: Angles) -> float:
    return math.hypot(math.remainder(b[0] - a[0], math.tau), math.remainder(b[1] - a[1], math.tau))


def between(a: Angles, b: Angles, fraction: float) -> Angles:
    """The configuration after this fraction of the motion from a to b."""
    return tuple(math.remainder(angle + fraction * turn, math.tau) for angle, turn in zip(a, turns(a, b)))


def random_angles() -> Angles:
    """They may be free or blocked."""
    return random.uniform(-math.pi, math.pi), random.uniform(-math.pi, math.pi)


def point_to_line(point: complex, line: Line) -> float:
    a, b = line
    fraction = min(max(((point - a) / (b - a)).real, 0), 1)
    return abs(a + fraction * (b - a) - point)


def line_to_line(one: Line, other: Line) -> float:
    (a, b), (c, d) = one, other
    if ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < 0 and ((a - c) / (d - c)).imag * (
        (b - c) / (d - c)
    ).imag < 0:
        return 0  # they cross
    return min(point_to_line(a, other), point_to_line(b, other), point_to_line(c, one), point_to_line(d, one))


class Arm:
    """The collision tests for an arm of two links. It cannot hit itself, and cannot reach the wall."""

    def __init__(self, arm: dict[str, Any], polygons: list[list[list[float]]]) -> None:
        self.base = complex(*arm["base"])
        self.links: list[float] = arm["links"]
        self.width: float = arm["width"]
        self.obstacles: list[tuple[complex, float, list[Line]]] = []  # a circle around each, and its sides
        for polygon in polygons:
            corners = [complex(x, y) for x, y in polygon]
            centre = sum(corners) / len(corners)
            radius = max(abs(corner - centre) for corner in corners)
            self.obstacles.append((centre, radius, list(zip(corners, corners[1:] + corners[:1]))))

    def gap(self, angles: Angles) -> float:
        """Each point of the arm can move this far. It is negative if the arm overlaps an obstacle."""
        elbow = self.base + cmath.rect(self.links[0], angles[0])
        tip = elbow + cmath.rect(self.links[1], angles[0] + angles[1])
        least = math.inf
        for link in (self.base, elbow), (elbow, tip):
            for centre, radius, sides in self.obstacles:
                apart = point_to_line(centre, link) - radius
                if apart < 2 * self.width:  # farther away, the circle is exact enough
                    apart = min(line_to_line(link, side) for side in sides)
                least = min(least, apart)
        return least - self.width / 2

    def is_free(self, angles: Angles) -> bool:
        return self.gap(angles) >= LEAST_GAP

    def motion_is_free(self, a: Angles, b: Angles) -> bool:
        """In each step, no point of the arm moves farther than the gap. So it cannot jump over a corner."""
        first, second = turns(a, b)
        travel = max(abs(first) * self.links[0] + abs(first + second) * self.links[1], LEAST_GAP)
        done = 0.0
        while done <= 1:
            gap = self.gap(between(a, b, done))
            if gap < LEAST_GAP:
                return False
            done += gap / travel
        return True


def plan(arm: Arm, start: Angles, goal: Angles) -> tuple[list[Angles], list[int]]:
    """Returns a tree: its states, and the index of each state's parent. The start has the parent -1."""
    states, parents = [start], [-1]
    # YOUR CODE: grow the tree until the goal is one of its states. For now, it has only the start.
    return states, parents


def main() -> None:
    random.seed(1)  # so that you can repeat a run that went wrong
    problem = json.loads(input())
    goal = tuple(problem["goal"])
    states, parents = plan(Arm(problem["vehicle"], problem["world"]["polygons"]), tuple(problem["start"]), goal)
    branch = [min(range(len(states)), key=lambda node: distance(states[node], goal))]
    while parents[branch[-1]] >= 0:
        branch.append(parents[branch[-1]])
    path = [states[node] for node in reversed(branch)]
    print(json.dumps({"path": path, "tree": {"states": states, "parents": parents}}))


if __name__ == "__main__":
    main()
