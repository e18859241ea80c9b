"""The results of an experiment."""

from __future__ import annotations

import os
import pathlib

from .answer import Answer, public


@public
class Experiment(Answer):
    """`planners` has the statistics of each planner, `runs` a row for each run, and `files` the exports."""

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the CSV tables, the SVG plots and the OMPL log into a folder, which is made if it is missing."""
        path = pathlib.Path(folder)
        path.mkdir(parents=True, exist_ok=True)
        for name, text in self["files"].items():
            (path / pathlib.Path(name).name).write_bytes(text.encode())
