"""Playing one seat of a match."""

from __future__ import annotations

import http.client
import time
import urllib.parse
import warnings
from typing import TYPE_CHECKING, Any, Iterator

from .answer import Answer, PaddockError, public
from .encoding import decode_json, encode_json, route_of
from .results import Plan

if TYPE_CHECKING:
    from .client import Paddock

# Errors that may go away: a busy server, a proxy that cannot reach the server, and a full disk.
_TEMPORARY_ERRORS = (429, 502, 503, 504, 507)


@public
class Seat:
    """Your program's place in a match. `world`, `rules` and `vehicle` never change.

        for turn in seat.turns():
            seat.send(segments=seat.plan(start=turn.pose, goal=seat.rules.goal).segments)
        print(seat.result.winner)

    Each of its requests is safe to repeat, so it waits up to `patience` seconds for a server that does not answer.
    """

    def __init__(
        self, paddock: Paddock, match: Answer | str, name: str, token: str | None = None, *, patience: float = 300
    ) -> None:
        self.paddock = paddock
        self.name = name
        self.patience = patience
        self.result: Answer | None = None
        self._client = paddock._with_token(token or paddock.token)
        self._route = f"{route_of('matches', match)}/seats/{urllib.parse.quote(name, safe='')}"
        self._turn: int | None = None
        briefing = self._briefing = self._client.request("GET", self._route)
        self.match_id, self.world, self.rules = briefing.id, briefing.world, briefing.rules
        self.vehicle: Answer | None = briefing.get("vehicle")
        self._cpu_since = time.process_time()

    def turns(self) -> Iterator[Answer]:
        """Yields what you can see, each time that you must decide. Afterwards `result` tells how the match ended."""
        while True:
            turn = self._retry(self._client, "GET", f"{self._route}/turn?wait={min(25, self._client.timeout / 2)}")
            if turn.status in ("finished", "failed"):
                self.result = turn
                return
            if turn.status == "your_turn":
                self._turn = turn.turn
                yield turn

    def plan(self, **request: Any) -> Plan:
        """Paddock.plan in this world and for this vehicle. The server's time for it counts as yours."""
        request = {"world": self.world, "vehicle": self.vehicle, **request}
        plan: Plan = self._retry(self.paddock, "POST", "/v1/plans", request)
        self._cpu_since -= plan.stats.cpu_ms / 1000
        return plan

    def send(self, **order: Any) -> bool:
        """Sends the order for this turn; False if it came too late. After a PaddockError you may send another order."""
        if self._turn is None:
            raise RuntimeError("an order answers a turn: send it inside `for turn in seat.turns()`")
        now = time.process_time()
        order = {"turn": self._turn, "cpu_ms": round(1000 * (now - self._cpu_since), 3), **order}
        try:
            receipt = self._retry(self._client, "POST", f"{self._route}/orders", order)
        except PaddockError as error:
            if error.status != 409:
                raise
            warnings.warn(f"the order was not taken: {error.detail}", stacklevel=2)
            return False
        self._cpu_since = now
        for warning in receipt.warnings:
            warnings.warn(warning, stacklevel=2)
        return True

    def _retry(self, server: Paddock, method: str, route: str, fields: Any = None) -> Any:
        fields = decode_json(encode_json(fields))  # an iterator can be read only once, so copy it before any retry
        give_up_at, pause = None, 0.05
        while True:
            try:
                return server.request(method, route, fields)
            except (OSError, http.client.HTTPException, PaddockError) as error:
                give_up_at = give_up_at or time.monotonic() + self.patience
                is_final = isinstance(error, PaddockError) and error.status not in _TEMPORARY_ERRORS
                if is_final or time.monotonic() >= give_up_at:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, 1)
