"""One run of a learner's code: its streams, its result, and what a program must be able to do."""

import io
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from handcraft.errors import visible
from handcraft.tutor.findings import Crash

MAX_OUTPUT = 2**20
FLOODED = "printed more than 1 MiB, and was stopped"
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_ERROR = re.compile(r"^\W*[\w.]*(?:Error|Exception)\b|\berror(?:\[\w+\])?:|^Exception in|panic")
_CLUTTER = re.compile(r"[\s~^]*$|\s+at \S|Node\.js v|\s*\.\.\. \d+ more")
_LINES_SHOWN = 8


class _Bytes(io.BytesIO):
    """Stays open, so that it can be read after a program has closed its output."""

    def __init__(self, on_flood: Callable[[], None]) -> None:
        self._on_flood = on_flood

    def write(self, content: Any) -> int:
        if self.tell() <= MAX_OUTPUT:
            return super().write(content)
        self._on_flood()
        return len(content)

    def close(self) -> None:
        pass


class CapturedOutput:
    """Keeps the first MiB that is written to `stream`, and calls `on_flood` for the rest."""

    def __init__(self, on_flood: Callable[[], None]) -> None:
        self._bytes = _Bytes(on_flood)
        self.stream = io.TextIOWrapper(self._bytes, "utf-8", "backslashreplace", "\n", False, True)

    @property
    def size(self) -> int:
        """How many bytes it holds."""
        return self._bytes.tell()

    def text(self, start: int = 0, stop: int | None = None) -> str:
        """What was written, between two sizes."""
        return self._bytes.getvalue()[start:stop].decode(errors="replace")


def typed(prompt: object = "") -> str:
    """Stands in for a notebook's `input`, which would ask the learner once for every case."""
    if not (line := sys.stdin.readline()):
        raise EOFError("input() gets no answer")
    return line.removesuffix("\n")


class Run(NamedTuple):
    """What came of one run, of a function or a program: both streams, and how it ended."""

    printed: str = ""
    complaint: str = ""
    crash: Crash | None = None
    value: Any = None  # what a function returned
    error_line: int = 0  # in a program's `source`, if its traceback names one


class Program(ABC):
    """A whole program, which can be run on an input."""

    source: str  # the text of its main file, if that is known
    sources: dict[str, str]  # all its text that is known, by file; "" is for text with no file
    is_python: bool
    seconds: float = 0.0  # that its last run took, without the time that other programs took
    reaches_real_files: bool = True  # whether an absolute path leads out of its scratch folder

    @abstractmethod
    def run(self, text: str, presses_enter: bool = False) -> Run:
        """Run once, with the text as the input."""

    @abstractmethod
    def run_in_its_place(self, source: str) -> None:
        """Run this Python source from now on, with the input on standard input."""

    @abstractmethod
    def reads(self, text: str) -> bool:
        """Whether it reads this input at all."""


def without_colour(text: str) -> str:
    """Text as a terminal would show it."""
    return _COLOUR.sub("", text)


def _shown(line: str) -> str:
    return visible(line.expandtabs(4)[:200])


def last_lines(text: str) -> str:
    """The end of some output."""
    return "\n".join(map(_shown, text.strip().splitlines()[-5:]))


def crash_of(exit_code: int, said: str) -> Crash:
    """A crash, by its real error. Python prints that last; Node and compilers print it first."""
    lines = [line for line in said.splitlines() if not _CLUTTER.match(line)]
    errors = [n for n, line in enumerate(lines) if _ERROR.search(line)]
    code = f"exit code {exit_code}" if exit_code > 0 else f"signal {-exit_code}"
    if not errors:
        return Crash(code, output="\n".join(map(_shown, lines[-_LINES_SHOWN:])))
    place = errors[-1] if "Traceback (most recent" in said else errors[0]
    start = max(0, min(place - 4, len(lines) - _LINES_SHOWN))
    excerpt = "\n".join(map(_shown, lines[start : start + _LINES_SHOWN]))
    return Crash(_shown(lines[place].strip()), output=excerpt)
