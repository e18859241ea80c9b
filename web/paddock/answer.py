"""What the server sends back: an answer or a refusal."""

from __future__ import annotations

from typing import Any, Dict, TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """A pickle names the module of each class. With one name, the package and the single file read the same pickles."""
    cls.__module__ = __name__.partition(".")[0]
    return cls


def to_json_type(value: Any) -> Any:
    """Converts what json cannot write itself: NumPy's arrays and numbers, and other iterables."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


@public
class Answer(Dict[str, Any]):
    """A JSON object whose fields are also attributes: plan.length is plan["length"]."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        why = f": {self['reason']}" if "reason" in self else ""
        raise AttributeError(f"this answer has no {name!r}{why}")


@public
class PaddockError(Exception):
    """The server refused a request. `pointer` names the field at fault, and `fault` is the referee's, if any."""

    def __init__(self, status: int, problem: Answer) -> None:
        self.status = status
        self.problem = problem
        self.pointer: str | None = problem.get("pointer")
        self.fault: Answer | None = problem.get("fault")
        self.detail: str = problem["detail"]
        message = f"{self.pointer}: {self.detail}" if self.pointer else self.detail
        if status == 401:
            message += " This client sends the token that is in the environment variable PADDOCK_TOKEN."
        super().__init__(message)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets pickle copy the error, which multiprocessing needs to return it from another process."""
        return type(self), (self.status, self.problem), self.__dict__
