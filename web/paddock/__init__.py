"""A client for Paddock. It needs only Python 3.8 and its standard library.

    from paddock import Paddock

    paddock = Paddock("http://localhost:8080")
    lot = {"generator": "valet", "seed": 7}
    plan = paddock.plan(world=lot, vehicle="car")
    print(plan.status, plan.length)
    print(paddock.check(world=lot, vehicle="car", path=plan.path).valid)

Keywords are the fields of the request, as /openapi.yaml describes them. Wherever the API
takes an array you may pass a list, a tuple or a NumPy array. In a notebook, plans, verdicts and worlds
show as pictures. To play a seat of a match, see Seat. To hand in a program, see run_planner and run_agent.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .answer import Answer, PaddockError
from .program import run_agent, run_planner, take_seat

if TYPE_CHECKING:
    from .client import Paddock
    from .experiment import Experiment
    from .results import Attempt, Plan, Verdict, World
    from .seat import Seat

__all__ = [
    "Answer",
    "Attempt",
    "Experiment",
    "Paddock",
    "PaddockError",
    "Plan",
    "Seat",
    "Verdict",
    "World",
    "run_agent",
    "run_planner",
    "take_seat",
]
__version__ = "0.1.0"


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    """Loads the HTTP client when it is first used. A graded program needs none of it, and pays for each import."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .client import Paddock
    from .experiment import Experiment
    from .results import Attempt, Plan, Verdict, World
    from .seat import Seat

    return {each.__name__: each for each in (Attempt, Experiment, Paddock, Plan, Seat, Verdict, World)}[name]
