"""Telling a loop that is stuck from one that is only slow.

Only some variables decide which way a `while` loop goes. If a round starts with the values that
they had in an earlier round, the same rounds must follow for ever.
"""

import ast
import builtins
import inspect
import io
import pickle
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType, FunctionType
from typing import Any

from handcraft.errors import listed
from handcraft.tutor.running.calls import is_theirs, outside_values, short
from handcraft.tutor.running.syntax import (
    end_of_header,
    globals_used,
    growing_list,
    last_line,
    line_of,
    names_in,
    source_of,
)

_ROUNDS = 30  # that are compared with each other
# These modules give the same result each time. Others, such as time and random, may not.
_STEADY = {"builtins", "collections", "copy", "itertools", "math", "numpy", "operator", "string"}
_STEADY |= {"_operator", "handcraft"}
_UNSTEADY = {"eval", "exec", "globals", "id", "input", "locals", "open", "vars", "__import__"}
_FIXED = str, int, float, tuple, frozenset, range, bytes, type(None)
_ENDLESS_ITERATOR = re.compile(r"(?<![\w.])(itertools\.)?(count|cycle|repeat|iter)\(")
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp
_ASSIGNMENTS = ast.Assign, ast.AugAssign, ast.AnnAssign, ast.NamedExpr, ast.Delete
_WRITES = ast.Store, ast.Del


def _is_steady(value: Any) -> bool:
    """Whether a module, a class or a function is known to keep nothing that changes."""
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
    return str(home).partition(".")[0] in _STEADY and getattr(value, "__name__", 0) not in _UNSTEADY


def _is_data(value: Any) -> bool:
    return not (callable(value) or inspect.ismodule(value))


class _Pickler(pickle.Pickler):
    """Refuses any value whose whole state it cannot see."""

    def reducer_override(self, value: Any) -> Any:
        if callable(value) and not _is_steady(value):
            raise pickle.PicklingError
        return NotImplemented


def _data_in(values: Sequence[Any], seen: set[FunctionType]) -> Iterator[Any]:
    """The values, with each of the learner's functions replaced by those that it uses."""
    for value in values:
        if isinstance(value, FunctionType) and is_theirs(value.__code__.co_filename):
            if value not in seen:
                seen.add(value)
                source = source_of(value.__code__)
                is_open = not source.lines or "import " in ast.unparse(source.node)
                if is_open or _UNSTEADY & globals_used(value.__code__):
                    raise pickle.PicklingError
                used = [*outside_values(value).values(), value.__defaults__, vars(value)]
                yield from _data_in(used, seen)
        elif not (inspect.ismodule(value) and _is_steady(value) and value.__name__ != "numpy"):
            yield value


def _state(values: Sequence[Any]) -> bytes | None:
    """All that these values hold, or None if some of it cannot be seen."""
    try:
        _Pickler(file := io.BytesIO()).dump(list(_data_in(values, set())))
    except Exception:  # whatever cannot be pickled, such as a generator or a file
        return None
    return file.getvalue()


def _assigned(node: ast.AST) -> set[str]:
    """The names that a statement sets or deletes, in whole or in part."""
    targets = (each for each in ast.walk(node) if isinstance(getattr(each, "ctx", 0), _WRITES))
    return {re.split(r"[\[.]", ast.unparse(each))[0] for each in targets}


def _handed_over(call: ast.Call, known: Mapping[str, Any]) -> set[str]:
    """The names of the values that a call could change."""
    given = [call.func, *(each for each in call.args if isinstance(each, ast.Name))]
    names = set[str]().union(*map(names_in, given)) - vars(builtins).keys()
    return {name for name in names if not isinstance(known.get(name), _FIXED)}


def _effects(loop: ast.AST, known: Mapping[str, Any]) -> Iterator[tuple[set[str], set[str]]]:
    """For each thing that a loop does, the names that it may change and those that it uses."""
    for node in ast.walk(loop):
        if isinstance(node, _ASSIGNMENTS):
            yield _assigned(node), names_in(node)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) != "print":
            yield _handed_over(node, known), names_in(node)


def _deciding_names(loop: ast.While, known: Mapping[str, Any], in_a_try: bool) -> list[str]:
    """The names in a loop's tests, and all that their values can depend on."""
    nodes = list(ast.walk(loop))
    if in_a_try or any(isinstance(node, ast.Try | ast.Match | ast.With) for node in nodes):
        return sorted(names_in(loop))  # an error can end the loop, and any value can cause one
    tests = [getattr(node, part, None) for node in nodes for part in ("test", "iter")]
    names = set[str]().union(*(names_in(test) for test in tests if test))
    # One of their own functions may change anything.
    functions = [name for name in names_in(loop) if callable(known.get(name))]
    names.update(name for name in functions if not _is_steady(known[name]))
    effects = list(_effects(loop, known))
    while more := {n for changed, used in effects if changed & names for n in used} - names:
        names |= more
    return sorted(names)


def _whiles(frame: FrameType) -> list[ast.While]:
    around = source_of(frame.f_code).around(line_of(frame))
    return [each for each in around if isinstance(each, ast.While)]


def _in_a_try(frame: FrameType) -> bool:
    around = source_of(frame.f_code).around(line_of(frame))
    return any(isinstance(each, ast.Try | ast.With) for each in around)


def _known(frame: FrameType) -> dict[str, Any]:
    return {**frame.f_builtins, **frame.f_globals, **frame.f_locals}


@dataclass
class _Loop:
    """The starts of the rounds of one running loop."""

    node: ast.While
    names: list[str]
    was_in_body: bool = False
    states: list[bytes] = field(default_factory=list)
    tested: list[dict[str, str]] = field(default_factory=list)

    def starts_a_round(self, line: int) -> bool:
        if self.node.body[0].lineno == self.node.lineno:
            return not any(isinstance(each, _COMPREHENSIONS) for each in ast.walk(self.node))
        was_in_body, self.was_in_body = self.was_in_body, line > end_of_header(self.node)
        return was_in_body and not self.was_in_body

    def note(self, frame: FrameType) -> bool:
        """Whether the state of this round could be seen."""
        known = _known(frame)
        if (state := _state([known.get(name) for name in self.names])) is None:
            return False
        self.states.append(state)
        names = sorted(names_in(self.node.test)) or self.names
        self.tested.append({n: short(known[n]) for n in names if n in known and _is_data(known[n])})
        return True

    def in_words(self, function: str) -> str:
        """What did not change."""
        first = self.tested[0]
        where = f"It is stuck in the loop at line {self.node.lineno} of {function}"
        if not first:
            return f"{where}, and nothing in that loop ends it"
        if any(each != first for each in self.tested):
            return f"{where}, where {listed(first)} can only go through the same values again"
        return f"{where}. In every round {listed(f'{n} is {text}' for n, text in first.items())}"


class Inspection:
    """Listens to the `while` loops that are running, for a number of lines."""

    def __init__(self, frames: Sequence[FrameType], lines: int) -> None:
        self._left, self.stuck = lines, ""
        self._loops: dict[FrameType, list[_Loop]] = {}
        in_a_try = False
        for frame in frames:
            in_a_try = in_a_try or _in_a_try(frame)
            for node in _whiles(frame):
                names = _deciding_names(node, _known(frame), in_a_try)
                self._loops.setdefault(frame, []).append(_Loop(node, names))

    @property
    def is_over(self) -> bool:
        """Whether there is nothing more to learn."""
        return bool(self.stuck) or self._left <= 0 or not any(self._loops.values())

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        self._left -= 1
        if frame in self._loops and event != "exception":
            loops = self._loops[frame] if event == "line" else []
            self._loops[frame] = [loop for loop in loops if self._goes_on(loop, frame)]

    def _goes_on(self, loop: _Loop, frame: FrameType) -> bool:
        if not loop.node.lineno <= (line := line_of(frame)) <= last_line(loop.node):
            return False
        if loop.starts_a_round(line):
            if not loop.note(frame):
                return False
            if loop.states.count(loop.states[-1]) > 2:
                self.stuck = loop.in_words(frame.f_code.co_name)
        return len(loop.states) < _ROUNDS


def open_ended(frames: Sequence[FrameType]) -> FrameType | None:
    """The outermost frame that is doing something of a sort which need not end."""
    codes = [frame.f_code for frame in frames]
    for frame in frames:
        source = source_of(frame.f_code)
        if not source.lines or _whiles(frame) or codes.count(frame.f_code) > 1:
            return frame
        around = source.around(line_of(frame))
        if any(map(growing_list, around)) or _ENDLESS_ITERATOR.search(ast.unparse(source.node)):
            return frame
    return None
