"""Wildfire. Write the class `Driver`; the rest is done."""

from __future__ import annotations

import cmath
import json
import math
import random
import sys
from typing import Any, NamedTuple, Tuple

Pose = Tuple[float, float, float]  # x, y and heading of the middle of the rear axle
Segment = Tuple[float, float]  # length (negative in reverse) and curvature (positive with the wheels turned left)

LEAST_GAP = 0.02  # a smaller gap counts as a collision, so that the test of a segment always ends
MOST_GAP = 2.0  # obstacles that are farther away are not looked at
BOX_RADIUS = 3.0  # no corner of the vehicle's box is farther from its centre


def drive(pose: Pose, length: float, curvature: float) -> Pose:
    """The pose at the end of a segment."""
    x, y, heading = pose
    turn = length * curvature
    chord = 2 * math.sin(turn / 2) / curvature if curvature else length
    return x + chord * math.cos(heading + turn / 2), y + chord * math.sin(heading + turn / 2), heading + turn


def wrap(angle: float) -> float:
    """The same angle, from -pi to pi."""
    return math.remainder(angle, math.tau)


def length_of(path: list[Segment]) -> float:
    return sum(abs(length) for length, _ in path)


def curves(a: Pose, b: Pose, radius: float) -> list[list[Segment]]:
    """The Reeds-Shepp curves of three segments from a to b, the shortest first. They ignore obstacles."""

    def centre(pose: Pose, side: int) -> complex:  # of the turning circle: side 1 is left, and -1 is right
        return complex(pose[0], pose[1]) + cmath.rect(side * radius, pose[2] + math.pi / 2)

    def arc(side: int, heading: float, next_heading: float) -> Segment:
        return side * radius * wrap(next_heading - heading), side / radius

    found = []
    for first, last in (1, 1), (1, -1), (-1, 1), (-1, -1):
        apart, direction = cmath.polar(centre(b, last) - centre(a, first))
        offset = (last - first) * radius
        for sign in 1, -1:
            if apart >= abs(offset):  # a straight line touches both circles
                straight = sign * math.sqrt(apart**2 - offset**2)
                heading = direction - math.atan2(offset, straight)
                found.append([arc(first, a[2], heading), (straight, 0.0), arc(last, heading, b[2])])
            if first == last and apart <= 4 * radius:  # a third circle touches both
                angle = first * math.pi / 2 + sign * math.acos(apart / (4 * radius))
                enter, leave = direction + angle, direction - angle
                found.append([arc(first, a[2], enter), arc(-first, enter, leave), arc(last, leave, b[2])])
    return sorted(found, key=length_of)


class World:
    def __init__(self, world: dict[str, Any]) -> None:
        rows = world["rows"]
        self.size: float = world["cell_size"]
        self.width, self.height = len(rows[0]) * self.size, len(rows) * self.size
        self.obstacles = [  # the centres of the blocked cells
            ((column + 0.5) * self.size, self.height - (row + 0.5) * self.size)
            for row, line in enumerate(rows)
            for column, symbol in enumerate(line)
            if symbol != "."
        ]
        self.near: dict[tuple[int, int], list[tuple[float, float]]] = {}

    def centre(self, cell: list[int]) -> tuple[float, float]:
        return (cell[0] + 0.5) * self.size, self.height - (cell[1] + 0.5) * self.size

    def gap(self, pose: Pose, behind: float, ahead: float, width: float) -> float:
        """Each point of a box around this pose can move this far. It is negative if the box overlaps an obstacle."""
        cos, sin = math.cos(pose[2]), math.sin(pose[2])
        x, y = pose[0] + cos * (ahead - behind) / 2, pose[1] + sin * (ahead - behind) / 2
        half, along, across = self.size / 2, (ahead + behind) / 2, width / 2
        wide, high = along * abs(cos) + across * abs(sin), along * abs(sin) + across * abs(cos)
        least = min(MOST_GAP, x - wide, y - high, self.width - x - wide, self.height - y - high)
        square = round(x), round(y)
        if square not in self.near:
            reach = half + BOX_RADIUS + MOST_GAP + 0.5
            self.near[square] = [
                (a, b) for a, b in self.obstacles if abs(a - square[0]) < reach and abs(b - square[1]) < reach
            ]
        slanted = half * (abs(cos) + abs(sin))
        for a, b in self.near[square]:
            dx, dy = a - x, b - y
            # Two boxes are apart if they are apart along the direction of one of their sides.
            apart = max(abs(dx) - wide, abs(dy) - high) - half
            if apart < least:
                lengthwise, sideways = abs(dx * cos + dy * sin) - along, abs(dy * cos - dx * sin) - across
                least = min(least, max(apart, lengthwise - slanted, sideways - slanted))
        return least


class Truck:
    def __init__(self, vehicle: dict[str, Any], world: World) -> None:
        self.world = world
        self.radius: float = vehicle["turning_radius"]
        self.behind: float = vehicle["rear_overhang"]
        self.ahead: float = vehicle["length"] - self.behind
        self.width: float = vehicle["width"]

    def follow(self, pose: Pose, path: list[Segment]) -> Pose | None:
        """The pose at the end of the path, or None if the truck hits something on the way."""
        for length, curvature in path:
            # The outer front corner is the fastest point. Steps in which it moves by the gap cannot miss an obstacle.
            speed = math.hypot(1 + abs(curvature) * self.width / 2, curvature * self.ahead)
            done = 0.0
            while done < abs(length):
                here = drive(pose, math.copysign(done, length), curvature)
                gap = self.world.gap(here, self.behind, self.ahead, self.width)
                if gap < LEAST_GAP:
                    return None
                done += gap / speed
            pose = drive(pose, length, curvature)
        return pose


class Fire(NamedTuple):
    cell: list[int]  # [column, row]
    centre: tuple[float, float]
    age: float  # in seconds
    is_lit_by_wumpus: bool  # such a fire spreads much farther


class Driver:
    def __init__(self, truck: Truck, rules: dict[str, Any]) -> None:
        self.truck = truck
        self.reach: float = rules["douse_radius"]
        # YOUR CODE: build a roadmap here, once for the whole match.

    def decide(self, pose: Pose, fires: list[Fire]) -> tuple[list[Segment], Fire | None]:
        """Returns a free path from the pose, and a fire to put out at its end. With neither, the truck waits."""
        # YOUR CODE: choose where to park, and find a path. For now, the truck never moves.
        return [], next((fire for fire in fires if math.dist(fire.centre, pose[:2]) <= self.reach), None)


def main() -> None:
    random.seed(1)  # so that you can repeat a match that went wrong
    briefing = json.loads(input())
    world, rules = World(briefing["world"]), briefing["rules"]
    driver = Driver(Truck(briefing["vehicle"], world), rules)
    for line in sys.stdin:
        turn = json.loads(line)
        if "refused" in turn:
            print(turn["refused"]["detail"], file=sys.stderr)
        fires = [
            Fire(
                each["cell"],
                world.centre(each["cell"]),
                (turn["tick"] - each["lit_tick"]) * rules["tick"],
                each["lit_by"] == "wumpus",
            )
            for each in turn["cell_states"]
            if each["state"] == "burning"
        ]
        x, y, heading = turn["pose"]
        path, fire = driver.decide((x, y, heading), fires)
        order: dict[str, Any] = {"wake_on": ["burning"]}
        if path:
            order["segments"] = [{"length": length, "curvature": curvature} for length, curvature in path]
        if fire:
            order["target"] = fire.cell
        print(json.dumps(order), flush=True)


if __name__ == "__main__":
    main()
