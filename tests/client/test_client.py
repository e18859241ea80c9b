"""The client as a student has it: downloaded from the daemon at $PADDOCK_URL into the working folder."""

import os
import pathlib
import time
import unittest
from unittest import mock

import numpy

from paddock import Paddock, PaddockError

paddock = Paddock(os.environ["PADDOCK_URL"])
LOT = {"generator": "valet", "seed": 7}


class Client(unittest.TestCase):
    def test_lists_tuples_and_arrays_are_alike(self):
        plan = paddock.plan(world=LOT, vehicle="car")
        for path in (plan.path, tuple(map(tuple, plan.path)), numpy.array(plan.path), list(numpy.float32(plan.path))):
            verdict = paddock.check(world=LOT, vehicle="car", path=path)
            self.assertTrue(verdict.valid)
            self.assertAlmostEqual(verdict.length, plan.length, delta=0.05)

    def test_an_experiment_reports_its_progress_and_saves_its_files(self):
        seen = []
        results = paddock.bench(
            world=LOT, vehicle="car", planners=["hybrid_astar"], seeds=2, progress=lambda *counts: seen.append(counts)
        )
        self.assertEqual(results.runs[0].cost, paddock.plan(world=LOT, vehicle="car").cost)
        self.assertEqual(seen[-1], (2, 2))
        results.save("results")
        self.assertEqual(len(pathlib.Path("results/runs.csv").read_text().splitlines()), 3)
        self.assertRaises(PaddockError, paddock.bench, world=LOT, seeds=0)

    def test_a_grid_may_be_an_array_of_any_type(self):
        for kind in (bool, numpy.uint8, float):
            rows = numpy.zeros((3, 3), kind)
            rows[0:2, 1] = 1
            cell = numpy.array([2, 0])
            plan = paddock.plan(
                world={"cell_size": numpy.int64(2), "rows": rows}, start={"cell": (0, 0)}, goal={"cell": cell}
            )
            self.assertEqual(plan.length, 12)

    def test_steering(self):
        self.assertAlmostEqual(paddock.steer((0, 0, 0), numpy.array([0, 10, numpy.pi]), 5).length, 5 * numpy.pi)

    def test_errors_name_their_cause(self):
        with self.assertRaisesRegex(PaddockError, "^/vehicle: .*Did you mean") as raised:
            paddock.plan(world=LOT, vehicle="trailor")
        self.assertEqual(raised.exception.status, 422)
        with self.assertRaisesRegex(ValueError, "NaN"):
            paddock.plan(world=LOT, vehicle="car", goal=numpy.array([1, numpy.nan, 0]))
        with self.assertRaisesRegex(AttributeError, "no 'path': at the goal, the body overlaps the wall"):
            _ = paddock.plan(world=LOT, vehicle="car", goal=[0, 0, 0]).path

    def test_worlds_and_uploads(self):
        path = pathlib.Path('a "map".txt')
        path.write_text("0 0 1\n0 0 0\n")
        uploaded = paddock.upload(path, cell_size=2)
        self.assertEqual(uploaded.id, paddock.world({"cell_size": 2, "rows": ["..#", "..."]}).id)
        self.assertEqual(paddock.world(uploaded.id).world.rows, ["..#", "..."])

    def test_a_match_and_its_events(self):
        match = paddock.wait(paddock.start_match("valet", vehicle="point", seed=7, speed="max"))
        ticks = [data.tick for name, data in paddock.events(match) if name == "tick"]
        self.assertEqual(ticks, list(range(1, match.tick + 1)))
        self.assertEqual(paddock.wait(paddock.start_series("valet", rounds=2, seed=1)).rounds_finished, 2)
        self.assertIsNone(paddock.request("DELETE", f"/v1/matches/{match.id}"))

    def test_a_seat_reports_faults_and_counts_its_time(self):
        match = paddock.start_match(
            "valet", seed=7, speed="max", agents={"driver": {"agent": "remote", "untimed": True}}
        )
        with self.assertRaisesRegex(PaddockError, "token"):
            paddock.seat(match.id, "driver")
        with mock.patch.dict(os.environ, PADDOCK_TOKEN=match.seats.driver.token + "\n"):
            seat = Paddock(paddock.url).seat(match.id, "driver")
        for turn in seat.turns():
            with self.assertRaises(PaddockError) as raised:
                seat.send(segments=[{"length": 500}])
            self.assertEqual(raised.exception.fault.kind, "collision")
            time.sleep(0.3)
            busy_until = time.process_time() + 0.05
            while time.process_time() < busy_until:
                pass
            plan = seat.plan(start=turn.pose, goal=seat.rules.goal)
            self.assertTrue(seat.send(path=numpy.array(plan.path)))
            with self.assertWarnsRegex(UserWarning, "another order"):
                self.assertFalse(seat.send())
        self.assertEqual(seat.result.winner, "driver")
        match = paddock.wait(match)
        self.assertTrue(50 <= match.planning.driver.cpu_ms - plan.stats.cpu_ms < 300)
        self.assertEqual(paddock.import_replay(paddock.replay(match)).digest, match.digest)
        self.assertEqual(paddock.wait(paddock.fork(match, 1)).digest, match.digest)
