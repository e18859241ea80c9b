"""A student's program on this machine, as a process or as a function."""

from __future__ import annotations

import ast
import contextlib
import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from typing import IO, Any, Callable, Iterator, Mapping, Sequence

from .answer import Answer
from .encoding import encode_json
from .program import GRADER_VARIABLE

_MAX_OUTPUT_BYTES = 64 << 20
_LOG_BYTES = 32 << 10

# The start of a list or an object, but not of a line such as "[INFO] started".
_STARTS_VALUE = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*([\[({]|$))""")


class ProgramFailure(Exception):
    """Its arguments are a status, such as "timeout", and a sentence for the student."""


def command_of(program: str | os.PathLike[str] | Sequence[str]) -> list[str]:
    """A file's name, or the words of a command. A Python file is run by the Python that runs this."""
    words = [os.fspath(program)] if isinstance(program, (str, os.PathLike)) else list(program)
    if words[0].lower().endswith(".py"):
        os.stat(words[0])  # otherwise a missing file would look like a crash
        return [sys.executable, *words]
    if words[0].lower().endswith((".c", ".cc", ".cpp", ".zip", ".ipynb")) or os.path.isdir(words[0]):
        raise ValueError(f"{words[0]} cannot be run. Give a .py file or a built program, or upload it as practice.")
    return [os.path.abspath(words[0]), *words[1:]] if os.path.isfile(words[0]) else words


def _parse_value(text: str) -> Any:
    """JSON, or a value as Python prints it. None if it is neither."""
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(re.sub(r"\bnp\.\w+(?=\()", "", text.strip()))  # as in np.float64(1.5)
    return None


class LocalProcess:
    """One run of a command. Threads serve its pipes, because Windows cannot wait for a pipe with a time limit."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self.seconds = seconds
        self._seconds_left = seconds
        self._log = b""
        self._log_lock = threading.Lock()
        self._written = 0
        self._input: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # The server gives a program no token, so it gets none here.
        environment = {name: value for name, value in os.environ.items() if name != "PADDOCK_TOKEN"}
        environment.update({GRADER_VARIABLE: "1", "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"})
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        self._start(self._write_input, self._process.stdin)
        self._start(self._read_output, self._process.stdout)
        self._log_reader = self._start(self._read_log, self._process.stderr)

    def send(self, fields: Mapping[str, Any]) -> None:
        self._input.put(encode_json(fields) + b"\n")

    def end_input(self) -> None:
        self._input.put(b"")

    def values(self) -> Iterator[Any]:
        """The lists and objects that it prints from now on. Raises ProgramFailure unless it then ends well."""
        lines: list[str] = []
        depth = 0
        for line in iter(self._next_line, ""):
            if line.startswith("{") or depth <= 0:
                lines, depth = [], 0
            if not lines and not _STARTS_VALUE.match(line):
                self._add_to_log(line.encode())
                continue
            lines.append(line)
            bare = re.sub(r'"(?:[^"\\]|\\.)*"', "", line)
            depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
            value = _parse_value("".join(lines)) if depth <= 0 else None
            if value is not None:
                yield value
            elif depth <= 0:
                self._add_to_log("".join(lines).encode())
        self._check_exit()

    def log_value(self, value: Any) -> None:
        self._add_to_log(f"{value}\n".encode())

    def finish(self) -> str:
        """Ends the process, and returns the end of its log."""
        self.end_input()
        self._process.kill()
        self._process.wait()
        self._log_reader.join(1)  # a process that it has started may keep the pipe open
        return self._log.decode(errors="replace").replace("\r\n", "\n")

    def _timeout(self) -> ProgramFailure:
        return ProgramFailure(
            "timeout",
            f"It took more than {self.seconds:g} s. It may be waiting for input, or may not flush its output.",
        )

    def _next_line(self) -> str:
        began = time.monotonic()
        try:
            line = self._lines.get(timeout=max(0, self._seconds_left))
        except queue.Empty:
            raise self._timeout() from None
        self._seconds_left -= time.monotonic() - began
        if self._written > _MAX_OUTPUT_BYTES:
            raise ProgramFailure("bad_answer", f"It printed more than {_MAX_OUTPUT_BYTES >> 20} MB.")
        return line.decode("utf-8-sig", errors="replace")

    def _check_exit(self) -> None:
        try:
            status = self._process.wait(max(0.1, self._seconds_left))
        except subprocess.TimeoutExpired:
            raise self._timeout() from None
        if status != 0:
            cause = f"It was ended by signal {-status}." if status < 0 else f"It ended with exit status {status}."
            raise ProgramFailure("crashed", cause)

    def _add_to_log(self, text: bytes) -> None:
        with self._log_lock:
            self._log = (self._log + text)[-_LOG_BYTES:]

    def _start(self, serve: Callable[[Any], None], pipe: IO[bytes] | None) -> threading.Thread:
        thread = threading.Thread(target=serve, args=(pipe,), daemon=True)
        thread.start()
        return thread

    def _write_input(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:  # the program need not read its input
            for line in iter(self._input.get, b""):
                pipe.write(line)
                pipe.flush()

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in iter(lambda: pipe.readline(_MAX_OUTPUT_BYTES + 1 - self._written), b""):
                self._written += len(line)
                self._lines.put(line)
        self._lines.put(b"")

    def _read_log(self, pipe: IO[bytes]) -> None:
        with pipe:
            for text in iter(lambda: os.read(pipe.fileno(), _LOG_BYTES), b""):
                self._add_to_log(text)


_PATH_MEMBERS = ("segments", "cells", "path")
ANSWER_MEMBERS = (*_PATH_MEMBERS, "frame", "path_frame", "search", "tree")
_MOTION_MEMBERS = ("segments", "path", "steps")
_ORDER_MEMBERS = {
    *_MOTION_MEMBERS,
    "turn",
    "frame",
    "action",
    "target",
    "wake_tick",
    "wake_on",
    "drawings",
    "expansions",
    "cpu_ms",
}


def _has_list(value: Any, names: Sequence[str]) -> bool:
    return isinstance(value, dict) and any(isinstance(value.get(name), (list, tuple)) for name in names)


def read_answer(process: LocalProcess, problem: Answer) -> Any:
    """The object or the bare list that is its answer, by the rules of docs/programs.md."""
    process.send(problem)
    process.end_input()
    last_object = last_list = None
    for value in process.values():
        if _has_list(value, _PATH_MEMBERS) and set(value) <= set(ANSWER_MEMBERS):
            return value
        process.log_value(value)
        if _has_list(value, _PATH_MEMBERS):
            last_object = value
        elif isinstance(value, list):
            last_list = value
    if not (last_object or last_list):
        advice = 'Print one JSON object with "cells", "path" or "segments", or call run_planner(plan).'
        raise ProgramFailure("bad_answer", f"It ended without an answer. {advice}")
    return last_object or last_list


def read_order(process: LocalProcess, turn: Answer) -> Any:
    process.send(turn)
    for value in process.values():
        if _has_list(value, _MOTION_MEMBERS) or (isinstance(value, dict) and set(value) <= _ORDER_MEMBERS):
            return value
        process.log_value(value)
    raise ProgramFailure("bad_answer", f"It ended while the match was waiting for its order for turn {turn.turn}.")
