"""Calling a learner's function, and making sense of what comes back."""

import dis
import reprlib
import sysconfig
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from handcraft.errors import visible

_NOT_THEIRS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib")),
    str(Path(__file__).parents[1]),
)
_DOING_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 16
_SHORT.maxstring = _SHORT.maxother = 70


def short(value: object) -> str:
    """A value as Python would show it, cut to fit a message."""
    return visible(" ".join(_SHORT.repr(value).split()))[:200]


@dataclass(frozen=True)
class Crash:
    """An exception in place of a result."""

    error: BaseException

    def __str__(self) -> str:
        return visible(f"{type(self.error).__name__}: {self.error}"[:200].removesuffix(": "))

    @property
    def line(self) -> str:
        """The last of the learner's own lines that ran."""
        frames = traceback.extract_tb(self.error.__traceback__)
        for frame in reversed(frames):
            if not frame.filename.startswith((*_NOT_THEIRS, "<frozen")):
                code = f": {visible(frame.line[:200])}" if frame.line else ""
                return f"line {frame.lineno}, in {frame.name}{code}"
        return ""


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result, or a Crash."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        return Crash(error)


def is_stub(function: Callable[..., Any], result: Any) -> bool:
    """Whether a function has no body yet. One that works and forgets to return is no stub."""
    if isinstance(result, Crash):
        return isinstance(result.error, NotImplementedError)
    if result is not None and result is not ...:
        return False
    code = getattr(function, "__code__", None)
    return code is not None and {op.opname for op in dis.get_instructions(code)} <= _DOING_NOTHING
