"""A client for Paddock. It needs only Python 3.8 and its standard library.

    from paddock import Paddock

    paddock = Paddock("http://localhost:8080")
    lot = {"generator": "valet", "seed": 7}
    plan = paddock.plan(world=lot, vehicle="car")
    print(plan.status, plan.length)
    print(paddock.check(world=lot, vehicle="car", path=plan.path).valid)

Keywords are the fields of the request, as /openapi.yaml describes them. Wherever the API
takes an array you may pass a list, a tuple or a NumPy array. In a notebook, plans, verdicts and worlds
show as pictures. To play a seat of a match, see Seat.
"""

from .answer import Answer, PaddockError
from .client import Paddock
from .command_line import take_seat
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
    "take_seat",
]
__version__ = "0.1.0"

# A pickle names the module of each class. With this name, the package and the single file read each other's pickles.
for _class in (Answer, Attempt, Experiment, Paddock, PaddockError, Plan, Seat, Verdict, World):
    _class.__module__ = __name__
