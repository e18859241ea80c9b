"""Plans, verdicts and worlds as pictures. What is drawn is compared with the world and with the referee."""

import base64
import copy
import dataclasses
import io
import json
import os
import pathlib
import pickle
import sys
import unittest
from unittest import mock
from xml.etree import ElementTree

import matplotlib.figure
import matplotlib.image
import numpy

from paddock import Answer, Paddock

paddock = Paddock(os.environ["PADDOCK_URL"])
LOT = {"generator": "valet", "seed": 7}
WALL = {"bounds": [0, 0, 30, 12], "polygons": [[[14, 0], [16, 0], [16, 5], [14, 5]]]}
PROBLEM = {"world": WALL, "vehicle": "car", "start": [4, 3, 0], "goal": [25, 3, 0]}


def elements(answer, tag):
    return list(ElementTree.fromstring(answer._repr_svg_()).iter("{http://www.w3.org/2000/svg}" + tag))


def words(answer):
    return " ".join(element.text for element in elements(answer, "text"))


def blocked_pixels(answer):
    (image,) = elements(answer, "image")
    return matplotlib.image.imread(io.BytesIO(base64.b64decode(image.get("href").split(",")[1])))[:, :, 0] < 0.6


def plot(answer):
    return answer.plot(matplotlib.figure.Figure().subplots())


def marks(answer):
    return {line.get_label(): line.get_xydata()[0] for line in plot(answer).lines}


def path_points(answer):
    lines = [each for each in plot(answer).collections if each.get_label() in ("path", "forward", "reverse")]
    return numpy.concatenate([segment for each in lines for segment in each.get_segments()])


class Pictures(unittest.TestCase):
    def test_answers_stay_dicts(self):
        plan = paddock.plan(**PROBLEM)
        for answer in (plan, paddock.check(**PROBLEM, path=plan.path), paddock.world(WALL)):
            self.assertIsInstance(answer, Answer)
            self.assertEqual(repr(answer), repr(json.loads(json.dumps(answer))))
            self.assertFalse([key for key in answer if key.startswith("_")])
            holder = dataclasses.make_dataclass("Holder", ["answer"])(answer)
            self.assertEqual(dataclasses.asdict(holder), {"answer": answer})
            for twin in (copy.deepcopy(answer), pickle.loads(pickle.dumps(answer))):
                self.assertEqual((twin, twin.svg()), (answer, answer.svg()))

    def test_a_pickle_holds_no_token(self):
        self.assertNotIn(b"secret", pickle.dumps(Paddock(paddock.url, token="secret").plan(**PROBLEM)))

    def test_a_lot_is_drawn_as_it_was_laid_out_for_the_vehicle(self):
        for vehicle, slot in (("trailer", None), ("diff_drive", None), ("car", "tight"), ("point", None)):
            request = {"world": LOT, "vehicle": vehicle, "slot": slot}
            plan = paddock.plan(**request)
            verdict = paddock.check(**request, segments=plan.segments)
            rows = paddock.world({**LOT, "vehicle": vehicle, "slot": slot}).world.rows
            for answer in (plan, verdict):
                self.assertEqual(blocked_pixels(answer).tolist(), [[cell == "#" for cell in row] for row in rows])
                numpy.testing.assert_allclose(marks(answer)["start"], plan.start[:2], atol=1e-3)
                numpy.testing.assert_allclose(marks(answer)["goal"], plan.goal[:2], atol=1e-3)

    def test_a_frame_does_not_change_the_picture(self):
        plain = path_points(paddock.plan(world=LOT, vehicle="car"))
        for frame in ({"y": "down", "angles": "degrees"}, {"scale": "1/30", "reference": "centre", "order": "yx"}):
            plan = paddock.plan(world=LOT, vehicle="car", frame=frame)
            for answer in (plan, paddock.check(world=LOT, vehicle="car", path=plan.path, path_frame=frame)):
                numpy.testing.assert_allclose(path_points(answer), plain, atol=1e-2)

    def test_waypoints_and_goals_of_any_heading_are_marked_in_any_frame(self):
        frame = {"scale": 0.1, "reference": "centre"}
        request = {**PROBLEM, "frame": frame, "start": (40, 30, 0), "waypoints": numpy.array([[90, 80], [180, 85]])}
        request.update(goal=(250, 40), options={"margin": 0.2})
        segments = paddock.plan(**request).segments
        blocked = paddock.plan(**{**request, "options": {"margin": 1.9}})
        for answer in (paddock.check(**request, segments=segments), blocked):
            dots = [line.get_xydata()[0] for line in plot(answer).lines]
            numpy.testing.assert_allclose(dots[1:], [(25, 4), (9, 8), (18, 8.5)], atol=1e-3)
            self.assertEqual(words(answer).count("waypoint"), 1)

    def test_every_shape_of_robot_is_drawn(self):
        for shape in ({"radius": 0.5}, {"footprint": [[-1, -0.5], [1, 0], [-1, 0.5]]}):
            plan = paddock.plan(**{**PROBLEM, "vehicle": {"type": "diff_drive", **shape}})
            numpy.testing.assert_allclose(path_points(plan)[-1], (25, 3), atol=1e-3)
        arm = {"type": "arm", "base": [6, 6], "links": [2, 1], "width": 0.1}
        request = {"world": WALL, "vehicle": arm, "frame": {"angles": "degrees"}, "waypoints": [[90, 90]]}
        plan = paddock.plan(**request, start=[0, 0], goal=[180, 0])
        for answer in (plan, paddock.check(**request, path=plan.path)):
            numpy.testing.assert_allclose(marks(answer)["waypoint"], (5, 8), atol=1e-3)
            numpy.testing.assert_allclose(path_points(answer)[-1], (3, 6), atol=1e-3)

    def test_the_body_at_a_fault_touches_the_obstacle(self):
        verdict = paddock.check(**PROBLEM, path=[[4 + i, 3, 0] for i in range(22)])
        self.assertIn(verdict.fault.detail, words(verdict))
        (body,) = plot(verdict).collections[-1].get_paths()
        numpy.testing.assert_allclose(body.get_extents().extents, [14 - 5.2, 2.1, 14, 3.9], atol=0.02)

    def test_a_plan_without_a_path_says_why(self):
        plan = paddock.plan(**{**PROBLEM, "goal": [15, 3, 0]})
        self.assertIn(plan.reason, words(plan))

    def test_a_turned_grid_lies_under_its_cells(self):
        world = {"cell_size": 2, "rows": ["...#", "....", "#..."], "origin": [5, -3, 0.7]}
        ends = {"start": {"cell": [0, 0]}, "goal": {"cell": [3, 2]}}
        plan = paddock.plan(world=world, **ends)
        for answer in (plan, paddock.check(world=world, **ends, path=plan.path)):
            ax = plot(answer)
            (image,) = ax.images
            left, right, bottom, top = image.get_extent()
            centre = left + (right - left) * 3.5 / 4, top + (bottom - top) * 2.5 / 3
            at = (image.get_transform() - ax.transData).transform(centre)
            numpy.testing.assert_allclose(marks(answer)["goal"], at, atol=1e-3)

    def test_a_large_grid_stays_small_and_keeps_every_obstacle(self):
        cells = numpy.random.default_rng(1).random((1601, 2000)) < 0.07
        world = paddock.world({"cell_size": 0.05, "rows": [bytes(row).decode() for row in numpy.uint8(cells + 48)]})
        blocks = numpy.pad(cells, ((0, 1), (0, 1))).reshape(534, 3, 667, 3).any(axis=(1, 3))
        numpy.testing.assert_array_equal(blocked_pixels(world), blocks)
        self.assertLess(len(world.svg()), 100_000)

    def test_a_name_stays_text(self):
        path = pathlib.Path("<script>$\\x{$&.txt")
        path.write_text("0 1 1 0\n0 0 0 1\n")
        world = paddock.upload(path, cell_size=7)
        world["name"] = path.name + "\x01"
        self.assertIn(path.name, words(world))
        plot(world).figure.savefig(io.BytesIO())

    def test_later_changes_to_the_arguments_do_not_show(self):
        world = {"cell_size": 1, "rows": numpy.zeros((2, 2))}
        plan = paddock.plan(world=world, start=iter([0.5, 0.5]), goal=[1.5, 1.5])
        world["rows"][0, 0] = 1
        self.assertFalse(blocked_pixels(plan).any())

    def test_without_matplotlib_plot_says_what_to_install(self):
        plan = paddock.plan(**PROBLEM)
        with mock.patch.dict(sys.modules, matplotlib=None):
            self.assertIn("solved", words(plan))
            self.assertRaisesRegex(ImportError, "pip install matplotlib", plan.plot)

    def test_without_the_world_a_notebook_gets_a_warning(self):
        world = paddock.world({"bounds": [0, 0, 31, 13]})
        plan = paddock.plan(**{**PROBLEM, "world": world.id})
        paddock.request("DELETE", f"/v1/worlds/{world.id}")
        with self.assertWarnsRegex(UserWarning, "no picture"):
            self.assertIsNone(plan._repr_svg_())
