"""Turning the lines that run into steps. A step is one statement, once it has finished.

A comprehension is part of its statement, so that every version of Python gives the same steps.
"""

import ast
import dis
import inspect
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from handcraft.tutor.running.calls import value_text
from handcraft.tutor.running.runs import CapturedOutput
from handcraft.tutor.running.syntax import (
    ParsedCode,
    Statement,
    end_of_header,
    globals_used,
    last_line,
    line_of,
    source_of,
)
from handcraft.tutor.running.values import failing_expression, thrown_away

_TIMES = 8  # that a line is shown, once a replay has become long
_MOST_EVENTS = 30_000  # after which the rest of a run is left out
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
# An error at one of these instructions is only how Python ends a loop over a generator.
_ENDS_A_LOOP = "FOR_ITER", "END_FOR", "SEND", "END_SEND"
_YIELDS = "YIELD_VALUE", "RESUME"


@dataclass(frozen=True, kw_only=True)
class Step:
    """One line that ran.

    `line` is its number in the cell or file, and `source` its text. `variables` has the `repr` of
    each local name, cut short if it is long, just after the line ran.
    """

    line: int
    source: str
    variables: dict[str, str]
    changed: list[str]  # the names among those that the line gave a new value
    outside: dict[str, str]  # the global values that the line mentions
    remark: str  # which way a test went, what was raised, or what was thrown away
    error: str  # the name of what was raised
    is_wasted: bool  # whether the line made a value that nothing keeps
    result: str  # what the line returned or yielded
    code: CodeType
    last_line: int  # a statement may go on over several
    calls: list[tuple[str, CodeType, int]]  # each open call, and the line that it has reached
    printed: int  # the size of the output so far
    left_out: int  # how many steps before this one are not shown


@dataclass
class _Call:
    """A frame that is being followed."""

    source: ParsedCode
    title: str
    variables: dict[str, str]
    line: int = 0  # of the statement that is running
    statement: Statement | None = None
    error: str = ""  # that the statement raised
    last_error: str = ""  # that any statement raised
    result: str = ""


def _variables(frame: FrameType, before: dict[str, str]) -> dict[str, str]:
    """In the order in which they got their values."""
    now = frame.f_locals
    names = [*before, *frame.f_code.co_varnames[: frame.f_code.co_argcount], *sorted(now)]
    shown = [name for name in dict.fromkeys(names) if name in now and name.isidentifier()]
    return {name: value_text(now[name]) for name in shown if not name.startswith("__")}


def _names_from_outside(node: ast.AST) -> set[str]:
    """The names that a statement's header reads, without a comprehension's or a lambda's own."""
    if isinstance(node, ast.Name):
        return {node.id}
    parts = [each for each in ast.iter_child_nodes(node) if not isinstance(each, Statement)]
    names = set[str]().union(*map(_names_from_outside, parts))
    if isinstance(node, ast.Lambda):
        names -= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    for loop in getattr(node, "generators", []):
        names -= _names_from_outside(loop.target)
    return names


def _outside(frame: FrameType, call: _Call) -> dict[str, str]:
    names = _names_from_outside(call.statement or call.source.node) & globals_used(frame.f_code)
    names = (names & frame.f_globals.keys()) - call.variables.keys()
    values = {name: frame.f_globals[name] for name in sorted(names)}
    return {n: value_text(v) for n, v in values.items() if not (callable(v) or inspect.ismodule(v))}


def _instruction(frame: FrameType) -> str:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def _only_ends_a_loop(frame: FrameType, error: type) -> bool:
    return error is StopIteration and _instruction(frame) in _ENDS_A_LOOP


def _which_way(statement: Statement | None, next_line: int) -> str:
    if not isinstance(statement, ast.If | ast.While | ast.For) or _is_one_line(statement):
        return ""
    goes_in = statement.body[0].lineno <= next_line <= last_line(statement.body[-1])
    if isinstance(statement, ast.For):
        return "The loop takes the next item." if goes_in else "No item is left, so the loop ends."
    return f"The test is {'true' if goes_in else 'false'}."


def _is_one_line(statement: Statement | None) -> bool:
    if not isinstance(statement, ast.If | ast.While | ast.For):
        return False
    return statement.body[0].lineno <= end_of_header(statement)


@lru_cache(maxsize=2048)
def _place(source: ParsedCode, line: int) -> tuple[Statement | None, int, bool]:
    """A line's statement, where that starts, and whether it is a whole loop in one line."""
    statement = source.statement(line)
    if isinstance(source.node, ast.Lambda):
        line = source.node.lineno
    is_a_round = _is_one_line(statement) and not isinstance(statement, ast.If)
    return statement, statement.lineno if statement else line, is_a_round


class Recorder:
    """A listener. It keeps the first `in_full` steps, and then only a few more of each line."""

    def __init__(
        self, output: CapturedOutput, in_full: int = 500, skip: Collection[CodeType] = ()
    ) -> None:
        self._skip, self._skipping = skip, list[FrameType]()
        self.steps, self.start = list[Step](), dict[str, str]()
        self._output, self._in_full = output, in_full
        self._events = self._left_out = 0
        self.error: BaseException | None = None  # the latest that was raised
        self.where = ""  # the expression that raised it
        self._calls: dict[FrameType, _Call] = {}
        self._times: dict[tuple[ParsedCode, int], int] = {}
        self._ended = set[ParsedCode]()  # an outermost function's first ending is always shown

    @property
    def is_cut(self) -> bool:
        """Whether the end of the run is missing."""
        return self._events > _MOST_EVENTS

    def __call__(self, frame: FrameType, event: str, argument: Any) -> bool:
        self._events += 1
        if event == "exception" and argument[1] is not self.error:
            self.error, self.where = argument[1], failing_expression(frame)
        if not self._skipping and frame.f_code in self._skip:
            self._skipping = [frame]
        if self._skipping:
            self._skipping = [] if event == "return" and frame in self._skipping else self._skipping
            return self.is_cut
        if call := self._calls.get(frame) or self._enter(frame):
            if event == "line":
                self._reach(frame, call)
            elif event == "exception" and not _only_ends_a_loop(frame, argument[0]):
                call.error = call.last_error = argument[0].__name__
            elif event == "return":
                self._leave(frame, call, argument)
        return self.is_cut

    def _leave(self, frame: FrameType, call: _Call, value: Any) -> None:
        """Python reports a return of None when an error leaves a function, too."""
        instruction = _instruction(frame)
        if instruction.startswith("RETURN") or (instruction in _YIELDS and not call.error):
            call.result = value_text(value)
        else:
            call.error = call.last_error
        if call.error != GeneratorExit.__name__:
            self._finish(frame, call, 0)
        del self._calls[frame]

    def _has_room(self, source: ParsedCode, line: int) -> bool:
        times = self._times[source, line] = self._times.get((source, line), 0) + 1
        return len(self.steps) < (3 if times <= _TIMES else 1) * self._in_full

    def _enter(self, frame: FrameType) -> _Call | None:
        code = frame.f_code
        if code.co_name in _COMPREHENSIONS:
            return None
        source = source_of(code)
        variables = _variables(frame, {}) if self._has_room(source, 0) else {}
        given = [variables.get(name, "...") for name in code.co_varnames[: code.co_argcount]]
        self.start = self.start if self._calls or self.steps else variables
        title = f"{code.co_name.strip('<>')}({', '.join(given)})"
        self._calls[frame] = _Call(source, title, variables)
        return self._calls[frame]

    def _reach(self, frame: FrameType, call: _Call) -> None:
        statement, line, is_a_round = _place(call.source, line_of(frame))
        if line != call.line or is_a_round or not call.source.lines:
            self._finish(frame, call, line)
            call.line, call.statement, call.error = line, statement, ""

    def _finish(self, frame: FrameType, call: _Call, next_line: int) -> None:
        if not call.line:
            return
        has_room = self._has_room(call.source, call.line)
        if not next_line and len(self._calls) == 1 and call.source not in self._ended:
            self._ended.add(call.source)
        elif not has_room:
            self._left_out += 1
            return
        before, call.variables = call.variables, _variables(frame, call.variables)
        if call.error:
            wasted, remark = "", f"It raises {call.error}."
        else:
            wasted = thrown_away(call.statement, frame)
            remark = wasted or _which_way(call.statement, next_line)
        step = Step(
            line=call.line,
            source=call.source.text(call.line).strip(),
            variables=call.variables,
            changed=[name for name, text in call.variables.items() if before.get(name) != text],
            outside=_outside(frame, call),
            remark=remark,
            error=call.error,
            is_wasted=bool(wasted),
            result=call.result,
            code=frame.f_code,
            last_line=end_of_header(call.statement) if call.statement else call.line,
            calls=[(each.title, at.f_code, each.line) for at, each in self._calls.items()],
            printed=self._output.size,
            left_out=self._left_out,
        )
        self.steps.append(step)
        self._left_out = 0
