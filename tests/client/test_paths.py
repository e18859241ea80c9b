"""Paths from files, and their fixes."""

import os
import pathlib
import unittest

import numpy

from paddock import Paddock, PaddockError

paddock = Paddock(os.environ["PADDOCK_URL"])
PROBLEM = {"world": {"generator": "valet", "seed": 7}, "vehicle": "car"}
PLAN = paddock.plan(**PROBLEM)
POSES = numpy.array(PLAN.path)


class Files(unittest.TestCase):
    def test_every_form_of_a_file_gives_the_same_verdict(self):
        numpy.save("path.npy", POSES)
        numpy.savetxt("sträße.csv", POSES, delimiter=",", header="x,y,theta", comments="")
        pathlib.Path("powershell.txt").write_text(f"{PLAN.path}\r\n", encoding="utf-16")
        for path in ("path.npy", pathlib.Path("sträße.csv"), "powershell.txt"):
            verdict = paddock.check(**PROBLEM, path=path)
            self.assertEqual((verdict.valid, verdict.read.poses), (True, len(POSES)))
            self.assertAlmostEqual(verdict.length, PLAN.length, delta=0.05)
            self.assertIn("Valid", verdict.svg())

    def test_a_bad_file_names_its_cause(self):
        pathlib.Path("bad.csv").write_text("1,2,0\n2,2,0\n3,two,0\n")
        self.assertRaisesRegex(PaddockError, "[Ll]ine 3", paddock.check, **PROBLEM, path="bad.csv")
        self.assertRaisesRegex(FileNotFoundError, "absent.csv", paddock.check, **PROBLEM, path="absent.csv")

    def test_a_fix_is_applied_to_an_array_and_to_a_file(self):
        in_degrees = POSES * [1, 1, 180 / numpy.pi]
        numpy.save("degrees.npy", in_degrees)
        for path in (in_degrees, iter(in_degrees), "degrees.npy"):
            verdict = paddock.check(**PROBLEM, path=path)
            fixed = verdict.with_fix()
            self.assertEqual((verdict.valid, fixed.valid), (False, True))
            self.assertRaisesRegex(ValueError, "no fix", fixed.with_fix)
