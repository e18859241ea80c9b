"""What a picture shows, in metres with y up. svg.py and plot.py draw it."""

from __future__ import annotations

import itertools
import math
from typing import Any, NamedTuple, Sequence, Tuple

from .answer import Answer

Point = Tuple[float, float]
Pose = Sequence[float]

# The colours of the command line's pictures. People with colour blindness can tell them apart.
BLUE, GREEN, ORANGE, PURPLE, RED, INK, GREY = (
    "#0072b2",
    "#009e73",
    "#e69f00",
    "#cc79a7",
    "#d55e00",
    "#222222",
    "#767d86",
)

# A pixel is an index into these: free, unknown, unused, blocked. So `|` of two pixels gives the less free one.
PIXEL_COLOURS = ("#ffffff", "#dde0e4", GREY, GREY)
_PIXEL_OF_SYMBOL = bytes.maketrans(b".?#", b"\0\1\3")

_MAX_PIXELS_A_SIDE = 800
_MAX_BODIES = 40


class Raster(NamedTuple):
    """A grid as an image. `corner` is the pose of its top left corner."""

    rows: list[bytes]
    pixel_size: float
    corner: Pose


class Shape(NamedTuple):
    """Lines of one colour. With an opacity, each is closed and filled."""

    lines: list[list[Point]]
    colour: str
    width: float
    opacity: float = 0
    label: str = ""


class Mark(NamedTuple):
    at: Point
    colour: str
    label: str


class Picture:
    def __init__(self, caption: str) -> None:
        self.caption = "".join(c if c.isprintable() else " " for c in caption)  # XML cannot hold control characters
        self.raster: Raster | None = None
        self.shapes: list[Shape] = []
        self.marks: list[Mark] = []
        self.must_show: list[Point] = []

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        xs, ys = zip(*self.must_show)
        return min(xs), min(ys), max(xs), max(ys)

    def add_world(self, world: Answer) -> None:
        if "rows" in world:
            origin = world.get("origin", (0, 0, 0))
            width, height = len(world.rows[0]) * world.cell_size, len(world.rows) * world.cell_size
            wall = _rectangle(origin, 0, 0, width, height)
            block = math.ceil(max(len(world.rows), len(world.rows[0])) / _MAX_PIXELS_A_SIDE)
            corner = (*_point_from(origin, 0, height), origin[2])
            self.raster = Raster(_shrink(world.rows, block), block * world.cell_size, corner)
        else:
            wall = _rectangle((0, 0, 0), *world.bounds)
            polygons = [[(x, y) for x, y in polygon] for polygon in world.get("polygons", [])]
            self.shapes.append(Shape(polygons, GREY, width=0, opacity=1))
        self.shapes.append(Shape([wall], INK, width=1))
        self.must_show += wall

    def add_path(self, poses: Sequence[Pose], vehicle: Answer | None) -> None:
        if vehicle and vehicle.type == "arm":
            arms = [_arm(vehicle, angles) for angles in poses]
            self.shapes.append(Shape(arms[:: len(arms) // _MAX_BODIES + 1], BLUE, width=0.4))
            self.add_path([arm[-1] for arm in arms], None)
            return
        points = [(pose[0], pose[1]) for pose in poses]
        self.must_show += points
        can_reverse = vehicle is not None and vehicle.type != "point"
        if vehicle and can_reverse:
            length = sum(map(math.dist, points, points[1:]))
            xs = [x for x, _ in _outline(vehicle, (0, 0, 0))]
            spaced = _spaced(poses, max(max(xs) - min(xs), length / _MAX_BODIES))
            self.shapes.append(Shape([line for pose in spaced for line in _body(vehicle, pose)], BLUE, width=0.4))

        forward: list[list[Point]] = []
        reverse: list[list[Point]] = []
        last = None
        for pose, a, b in zip(poses, points, points[1:]):
            ahead = (b[0] - a[0]) * math.cos(pose[2]) + (b[1] - a[1]) * math.sin(pose[2]) if can_reverse else 0
            lines = reverse if ahead < 0 else forward
            if lines is not last:
                lines.append([a])
            lines[-1].append(b)
            last = lines
        if forward:
            self.shapes.append(Shape(forward, BLUE, width=2, label="forward" if reverse else "path"))
        if reverse:
            self.shapes.append(Shape(reverse, ORANGE, width=2, label="reverse"))

    def add_pose(self, pose: Pose, vehicle: Answer | None, colour: str, label: str, margin: float = 0) -> None:
        """Without a vehicle it is only a dot. For an arm, `pose` is its joint angles."""
        lines = []
        if vehicle and vehicle.type == "arm":
            joints = _arm(vehicle, pose)
            lines, pose = _widened([joints], vehicle.width / 2), joints[-1]
        elif vehicle:
            lines = _body(vehicle, pose)
        if margin:
            self.shapes.append(Shape(_widened(lines, margin), colour, width=0, opacity=0.08))
        self.shapes.append(Shape(lines, colour, width=1.5, opacity=0.3))
        is_new = all(mark.label != label for mark in self.marks)  # the legend lists a label once
        self.marks.append(Mark((pose[0], pose[1]), colour, label if is_new else ""))
        self.must_show += [(pose[0], pose[1]), *(point for line in lines for point in line)]


def _shrink(rows: list[str], block: int) -> list[bytes]:
    """One pixel for each square of cells. It is blocked if any of them is, so that thin walls stay."""
    width = math.ceil(len(rows[0]) / block)

    def combine(lines: list[bytes], length: int) -> bytes:
        bits = 0
        for line in lines:
            bits |= int.from_bytes(line, "little")  # one operation for the whole line
        return bits.to_bytes(length, "little")

    pixels = []
    for top in range(0, len(rows), block):
        band = combine([row.encode().translate(_PIXEL_OF_SYMBOL) for row in rows[top : top + block]], len(rows[0]))
        pixels.append(combine([band[first::block] for first in range(block)], width))
    return pixels


def _spaced(poses: Sequence[Pose], spacing: float) -> list[Pose]:
    chosen, driven = [], 0.0
    for before, pose in zip(poses, poses[1:]):
        driven += math.dist(before[:2], pose[:2])
        if driven >= spacing:
            chosen.append(pose)
            driven = 0
    return chosen


def _point_from(pose: Pose, ahead: float, left: float) -> Point:
    cos, sin = math.cos(pose[2]), math.sin(pose[2])
    return pose[0] + ahead * cos - left * sin, pose[1] + ahead * sin + left * cos


def _rectangle(pose: Pose, x0: float, y0: float, x1: float, y1: float) -> list[Point]:
    return [_point_from(pose, x, y) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0))]


def _box(body: Any, axle: Pose) -> list[Point]:
    rear = body.get("rear_overhang", body.length / 2)
    return _rectangle(axle, -rear, -body.width / 2, body.length - rear, body.width / 2)


def _outline(vehicle: Answer, axle: Pose) -> list[Point]:
    if "footprint" in vehicle:
        return [_point_from(axle, x, y) for x, y in [*vehicle.footprint, vehicle.footprint[0]]]
    if "radius" in vehicle:
        centre = _point_from(axle, vehicle.radius - vehicle.get("rear_overhang", vehicle.radius), 0)
        return [_point_from((*centre, i * math.tau / 24), vehicle.radius, 0) for i in range(25)]
    return _box(vehicle, axle)


def _arm(arm: Answer, angles: Pose) -> list[Point]:
    """Its base, each joint and its tip."""
    joints = [(arm.base[0], arm.base[1])]
    for length, heading in zip(arm.links, itertools.accumulate(angles)):
        joints.append(_point_from((*joints[-1], heading), length, 0))
    return joints


def _widened(lines: list[list[Point]], radius: float) -> list[list[Point]]:
    """For each side of the lines, the outline of all points within `radius` of it."""
    outlines = []
    for line in lines:
        for a, b in zip(line, line[1:]):
            right = math.atan2(b[1] - a[1], b[0] - a[0]) - math.pi / 2
            ends = [(*b, right + i * math.pi / 8) for i in range(9)]
            ends += [(*a, right + i * math.pi / 8) for i in range(8, 17)]
            outlines.append([_point_from(end, radius, 0) for end in [*ends, ends[0]]])
    return outlines


def _body(vehicle: Answer, pose: Pose) -> list[list[Point]]:
    heading = pose[2] if len(pose) > 2 else 0
    axle = (pose[0], pose[1], heading)
    lines = [_outline(vehicle, axle)]
    if "trailer" in vehicle:
        trailer, trailer_heading = vehicle.trailer, pose[3] if len(pose) > 3 else heading
        hitch = _point_from(axle, -trailer.hitch_offset, 0)
        trailer_axle = _point_from((*hitch, trailer_heading), -trailer.hitch_to_axle, 0)
        lines += [[hitch, trailer_axle], _box(trailer, (*trailer_axle, trailer_heading))]
    return lines
