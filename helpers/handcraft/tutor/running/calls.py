"""Calling a learner's function, quoting its values, and telling their code from all other."""

import inspect
import io
import os
import re
import reprlib
import site
import sysconfig
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import handcraft
from handcraft.errors import visible
from handcraft.tutor.findings import Crash
from handcraft.tutor.running.syntax import globals_used, line_at, source_of

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

_NOT_THEIRS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.USER_SITE or "<no user site>",
    str(Path(inspect.__file__).parent),  # in a browser this is a zip, which sysconfig leaves out
    f"{Path(handcraft.__file__).parent}{os.sep}",
    "<frozen",
)
_CACHED = type(cache(len))
LONGEST = 240  # characters of a value that are shown
_SIMPLE = {int, float, bool, str, type(None)}
_MOST_BITS = 2000  # Python refuses to print a number of some thousand digits


class _Short(reprlib.Repr):
    """Like `repr`, but it reads only the start of a long value, and is the same in every run."""

    def __init__(self, *, items: int, characters: int, levels: int) -> None:
        super().__init__()
        self.maxlevel, self.maxlong = levels, 60
        self.maxstring = self.maxother = characters
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdeque = items

    def repr1(self, x: Any, level: int) -> str:
        if type(x) in (list, tuple) and len(x) <= self.maxlist and set(map(type, x)) <= _SIMPLE:
            return repr(x)  # the same text, but much sooner
        if type(x) is int and x.bit_length() > _MOST_BITS:
            return "<a huge number, which cannot be shown>"
        if inspect.isgenerator(x):
            return "<generator object>"  # its full name differs between versions of Python
        if inspect.isfunction(x) or inspect.isbuiltin(x):
            return f"<function {x.__name__}>"
        return super().repr1(x, level)

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In its own order, which a result may depend on."""
        pairs = islice(x.items(), self.maxlist if level > 0 else 0)
        items = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in pairs]
        return "{" + ", ".join(items if len(items) == len(x) else [*items, "..."]) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        with redirect_stdout(io.StringIO()):  # their own __repr__ may print
            text = super().repr_instance(x, level)
        return re.sub(r"\n\s*", " ", re.sub(r" at 0x[0-9a-fA-F]+", "", text))


_IN_A_REPLAY = _Short(items=40, characters=LONGEST, levels=3)
_IN_A_MESSAGE = _Short(items=16, characters=70, levels=6)


def value_text(value: object, style: _Short = _IN_A_REPLAY) -> str:
    """The value's `repr`, cut short if it is long. No iterator is used up.

    >>> value_text({"K": 2, "6": 1}), value_text(iter([])), value_text([0] * 99)[-10:]
    ("{'K': 2, '6': 1}", '<list_iterator object>', '0, 0, ...]')
    """
    try:
        text = style.repr(value)
    except Exception:  # their own __repr__ can fail
        text = f"<{type(value).__name__}, which cannot be shown>"
    text = text if len(text) <= LONGEST else f"{text[: LONGEST - 3]}..."
    return text if text.isprintable() else visible(text)


def short(value: object) -> str:
    """A value as it would be written in a call, cut to fit a message."""
    if inspect.isclass(value) or inspect.isroutine(value):
        return visible(value.__name__)
    if hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0:
        return f"array({short(value.tolist())})"
    return value_text(value, _IN_A_MESSAGE)


def name_of(function: Function) -> str:
    """What to call a function in a message."""
    return visible(getattr(function, "__name__", "")).replace("<lambda>", "") or "function"


def parameter_names(function: Function) -> list[str]:
    """What a function calls its arguments. Some built-in functions do not say."""
    signature = attempt(inspect.signature, function)
    return ["the argument"] if isinstance(signature, Crash) else list(signature.parameters)


def call_text(name: str, arguments: Arguments) -> str:
    """A call as it would be written."""
    return f"{name}({', '.join(map(short, arguments))})"


@cache
def is_theirs(file_name: str) -> bool:
    """Whether a file is the learner's own, and not Python's, a library's or the course's."""
    return not file_name.startswith(_NOT_THEIRS)


def is_their_code(code: CodeType) -> bool:
    """Whether code is the learner's own. What `dataclass` and `namedtuple` write is not."""
    is_written_by_python = code.co_filename == "<string>" and (
        code.co_qualname.startswith("__create_fn__") or code.co_varnames[:1] == ("_cls",)
    )
    return is_theirs(code.co_filename) and not is_written_by_python


def outside_values(function: FunctionType) -> dict[str, Any]:
    """The values that a function finds outside itself, apart from Python's built-in ones."""
    code, known = function.__code__, function.__globals__
    found = {name: known[name] for name in sorted(globals_used(code)) if name in known}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            found[name] = cell.cell_contents
    return found


def without_its_cache(value: Any) -> Any:
    """The function inside a `functools.cache`; any other value as it is."""
    return value.__wrapped__ if isinstance(value, _CACHED) else value


def own_function(value: object) -> FunctionType | None:
    """The learner's own function that a value is, or that it keeps a cache of."""
    value = without_its_cache(value)
    return value if isinstance(value, FunctionType) and is_their_code(value.__code__) else None


def own_functions(function: Function) -> list[FunctionType]:
    """A function and all those that it names, as far as they are the learner's own."""
    found, waiting = list[FunctionType](), [function]
    while waiting:
        if (own := own_function(waiting.pop(0))) and own not in found:
            found.append(own)
            waiting += outside_values(own).values()
    return found


class Place(NamedTuple):
    """A line of the learner's code."""

    code: CodeType
    line: int

    def __str__(self) -> str:
        return f"line {self.line}, in {self.code.co_name}"


def their_place(error: BaseException | None) -> Place | None:
    """The last place in the learner's own code before an error."""
    found, entry = None, error.__traceback__ if error else None
    while entry:
        if is_their_code(code := entry.tb_frame.f_code):
            found = Place(code, line_at(code, entry.tb_lasti))
        entry = entry.tb_next
    return found


def their_line(error: BaseException | None) -> str:
    """Where an error happened in the learner's own code, with the text of that line."""
    if not (place := their_place(error)):
        return ""
    text = visible(source_of(place.code).text(place.line).strip()[:200])
    return f"{place}: {text}" if text else str(place)


def attempt(function: Function, *arguments: Any) -> Any:
    """The function's result, or a Crash."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        message = f"{type(error).__name__}: {error}"[:200].removesuffix(": ")
        return Crash(visible(message), error=error)


def compare(first: Any, second: Any) -> int | None:
    """-1, 0 or 1, using only `<`, as sorting does; or None if each is below the other."""
    below, above = bool(first < second), bool(second < first)
    return None if below and above else above - below
