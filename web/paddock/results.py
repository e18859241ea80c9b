"""The answers that can draw themselves: worlds, plans, verdicts and attempts."""

from __future__ import annotations

import math
import re
import warnings
import zlib
from typing import TYPE_CHECKING, Any, Mapping, cast

from .answer import Answer, PaddockError, public
from .encoding import File, decode_json, encode_json, route_of
from .picture import GREEN, INK, PURPLE, RED, Picture, Pose
from .plot import draw_plot
from .svg import draw_svg

if TYPE_CHECKING:
    from .client import Paddock


class _Result(Answer):
    """An answer that remembers its request. What a picture needs is fetched only when one is drawn."""

    def __init__(
        self, answer: Any = (), server: Paddock | None = None, body: bytes | None = None, file: File | None = None
    ) -> None:
        """Some code, such as dataclasses.asdict, copies a dict by calling its class with the items alone."""
        super().__init__(answer)
        self._source = server
        self._body = zlib.compress(body or b"{}", 1)  # a program may keep thousands, each with a whole world
        self._file = file

    def _server(self) -> Paddock:
        if self._source is None:
            raise ValueError("this is a copy of the fields, without the request that they answer")
        return self._source

    def __getstate__(self) -> dict[str, Any]:
        """Keeps the token out of a pickle, which may be given to someone else."""
        return {**self.__dict__, "_source": self._source and self._source._with_token("")}

    def svg(self) -> str:
        """The picture, as the text of an SVG file."""
        return draw_svg(self._picture())

    def plot(self, ax: Any = None) -> Any:
        """Draws on matplotlib's axes `ax`, or on a new figure. Returns the axes."""
        return draw_plot(self._picture(), ax)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except (OSError, PaddockError, ValueError) as error:
            warnings.warn(f"there is no picture: {error}", stacklevel=2)
            return None  # the notebook then shows the fields

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _length(self) -> str:
        is_arm = (self.get("vehicle") or {}).get("type") == "arm"
        return f"{self.length:.2f} {'rad' if is_arm else 'm'}"

    def _request(self) -> Any:
        return decode_json(zlib.decompress(self._body))


@public
class World(_Result):
    """A stored world. `world` is its geometry."""

    def _picture(self) -> Picture:
        width, height = self.size
        picture = Picture(f"{self.name or 'A world'}, {width:g} by {height:g} m.")
        has_geometry = "rows" in self.world or "bounds" in self.world
        picture.add_world(self.world if has_geometry else _fetch_world(self._server(), self.id).world)
        return picture

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """A notebook saves this text beside the picture, so the rows of a large grid are left out."""
        rows = self.world.get("rows", [""])
        is_large = len(rows) * len(rows[0]) > 10_000
        printer.pretty({**self, "world": {**self.world, "rows": ...}} if is_large else dict(self))


@public
class Plan(_Result):
    """A planner's answer."""

    def _picture(self) -> Picture:
        outcome = f"{self._length()}." if self.status == "solved" else self.reason
        request = self._request()
        scene = _Scene(self._server(), request, self.get("vehicle"), f"{self.planner}, {self.status}: {outcome}")
        scene.add_path(self.get("path", []))
        scene.add_ends(self if self.status == "solved" else Answer({**self, **_given_goals(request)}))
        return scene.picture


@public
class Verdict(_Result):
    """The referee's answer."""

    def with_fix(self) -> Verdict:
        """Checks the same path again with `fix` in the request, and returns the new verdict."""
        if "fix" not in self:
            raise ValueError("this verdict offers no fix")
        return self._check({**self._request(), **self.fix})

    def _check(self, request: Mapping[str, Any]) -> Verdict:
        return cast(Verdict, self._server()._post("/v1/checks", request, self._file))

    def _picture(self) -> Picture:
        request = self._request()
        caption = f"Valid: {self._length()}." if self.valid else f"Not valid. {self.fault.detail}"
        scene = _Scene(self._server(), request, self.get("vehicle"), f"{caption} {self.get('hint', '')}")
        traced = self._check({**request, "options": {**(request.get("options") or {}), "trace": True}})
        scene.add_path(traced.trace.path)
        scene.add_ends(request)
        if self.fault:
            scene.add_pose(self.fault.pose, request.get("frame"), RED, "fault")
        return scene.picture


@public
class Attempt(_Result):
    """A path that was handed in."""

    def _picture(self) -> Picture:
        if not self.get("verdict"):
            raise ValueError("this attempt has no marked path")
        return Verdict(self.verdict, self._server(), encode_json(self.check))._picture()


def _given_goals(request: Answer) -> dict[str, Any]:
    """Where any heading will do and there is no path, the answer's heading means nothing."""
    return {key: request[key] for key in ("goal", "waypoints") if request.get(key) and request.get("vehicle")}


def _fetch_world(server: Paddock, world: Any) -> Any:
    if isinstance(world, str):
        return server.request("GET", route_of("worlds", world))
    return server.request("POST", "/v1/worlds?keep=false", world)


class _Scene:
    """Fills a picture with the world of a request, and with poses in the request's frame."""

    def __init__(self, server: Paddock, request: Answer, vehicle: Answer | None, caption: str) -> None:
        self.server, self.request, self.vehicle = server, request, vehicle
        self.world = request.world
        if isinstance(self.world, dict) and self.world.get("generator") == "valet":
            # A lot is laid out for the request's vehicle and slot, unless it names its own.
            own = {key: value for key, value in self.world.items() if value is not None}
            self.world = {"vehicle": request.get("vehicle"), "slot": request.get("slot"), **own}
        self.stored = _fetch_world(server, self.world)
        self.picture = Picture(caption)
        self.picture.add_world(self.stored.world)

    def add_path(self, poses: list[Pose]) -> None:
        self.picture.add_path(self.in_metres(poses, self.request.get("frame")), self.vehicle)

    def add_pose(self, place: Any, frame: Answer | None, colour: str, label: str) -> None:
        margin = (self.request.get("options") or {}).get("margin") or 0
        has_heading = self.vehicle is not None and self.vehicle.type not in ("point", "arm")
        if has_heading and (len(place) == 2 or (label == "waypoint" and "cell" in place)):
            self.picture.add_pose(self.in_metres([place], frame, is_point=True)[0], None, colour, label)
        else:
            self.picture.add_pose(self.in_metres([place], frame)[0], self.vehicle, colour, label, margin)

    def add_ends(self, given: Answer) -> None:
        supplied = self.stored.problems[0] if len(self.stored.problems) == 1 else {}
        for end, colour in (("start", GREEN), ("goal", PURPLE)):
            if given.get(end):
                self.add_pose(given[end], self.request.get("frame"), colour, end)
            elif end in supplied:
                self.add_pose(supplied[end], None, colour, end)
        for waypoint in given.get("waypoints") or []:
            self.add_pose(waypoint, self.request.get("frame"), INK, "waypoint")

    def in_metres(self, places: list[Any], frame: Answer | None, is_point: bool = False) -> Any:
        """Only the server knows frames and cells. The trace of a check gives a path back without them."""
        if not places or (not frame and isinstance(places[0], list)):
            return places
        if self.vehicle and self.vehicle.type == "arm":
            unit = math.radians(1) if frame and frame.get("angles") == "degrees" else 1
            return [[angle * unit for angle in angles] for angles in places]
        vehicle = "point" if is_point else self.request.get("vehicle")
        check = {"world": self.world, "vehicle": vehicle, "path_frame": frame}
        return self.server.check(**check, path=places, options={"trace": True}).trace.path


_RESULT_ROUTES: list[tuple[str, type[_Result]]] = [
    (r"POST /v1/plans", Plan),
    (r"POST /v1/checks", Verdict),
    (r"POST /v1/worlds|GET /v1/worlds/[^/]+", World),
    (r"POST /v1/assignments/.+/attempts|GET /v1/attempts/[^/]+", Attempt),
]


def result_of(
    method: str, route: str, answer: Any, server: Paddock, body: bytes | None, file: File | None = None
) -> Any:
    """The answer as the class that its route has, if any."""
    for pattern, kind in _RESULT_ROUTES:
        if re.fullmatch(pattern, f"{method} {route.partition('?')[0]}") and isinstance(answer, Answer):
            return kind(answer, server, body, file) if kind in (Plan, Verdict) else kind(answer, server)
    return answer
