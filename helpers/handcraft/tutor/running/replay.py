"""A call that has been recorded, and how it shows itself."""

import inspect
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import CodeType
from typing import Any

from handcraft.drawing import stepper
from handcraft.errors import InputError, plural, visible
from handcraft.tutor.findings import Crash
from handcraft.tutor.running.calls import (
    Arguments,
    Function,
    name_of,
    short,
    their_place,
    value_text,
)
from handcraft.tutor.running.recording import Recorder, Step
from handcraft.tutor.running.runner import Stopped, running
from handcraft.tutor.running.runs import MAX_OUTPUT, Run
from handcraft.tutor.running.syntax import ParsedCode, last_line, source_of
from handcraft.tutor.running.values import drawing_of

MANY = -1  # steps left out, when they were not counted
_BEFORE_A_STOP = 60  # steps that are kept from the start of a call that never ends
_MOST_PRINTED = 4000  # bytes that are shown
_CUT = "\n... The rest is left out."


@dataclass(frozen=True, repr=False, kw_only=True)
class Replay:
    """What one call did. `steps` has its lines in the order in which they finished, and `printed`
    the text that it printed.
    """

    call: str
    steps: list[Step]
    printed: str
    ending: str
    start: Mapping[str, str] = field(default_factory=dict)  # the values of the parameters
    run: Run = field(default_factory=Run)
    marked: tuple[str, int] | None = None  # the file and the line that a finding points to
    is_a_failure: bool = False  # then the viewer opens at the step that matters

    def _is_marked(self, step: Step) -> bool:
        file, line = self.marked or ("", 0)
        return step.code.co_filename == file and step.line <= line <= step.last_line

    def _step_that_matters(self) -> int:
        """Where the error starts; or else the marked line, a wasted value, or the end."""
        last = len(self.steps)
        if self.run.crash:
            raising = [n for n, step in enumerate(self.steps, 1) if step.error]
            # Each open call raises in its turn, so go back to the innermost.
            while last in raising and last - 1 in raising:
                last -= 1
            return last
        marked = [n for n, step in enumerate(self.steps, 1) if self._is_marked(step)]
        wasted = [n for n, step in enumerate(self.steps, 1) if step.is_wasted]
        return [*marked, *wasted, last][0]

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        shown, calls = 0, self.steps[0].calls[:1] if self.steps else []
        for step in self.steps:
            if step.left_out:
                yield "", "...", _gap(step)
            if step.calls[-1][:2] not in [each[:2] for each in calls]:
                yield "", step.calls[-1][0], "is called"
            news = [f"{name} = {step.variables[name]}" for name in step.changed]
            if (size := min(step.printed, _MOST_PRINTED)) > shown:
                news.append(f"prints {value_text(self._printed_by(size, shown).rstrip())}")
            news += [f"{_verb(step)} {step.result}"] if step.result else []
            mark = "▶ " if self._is_marked(step) else ""
            yield f"{mark}{step.line}", step.source, "; ".join(news) or step.remark
            shown, calls = size, step.calls[: -1 if step.result else None]

    def _printed_by(self, size: int, start: int = 0) -> str:
        text = self.printed[:_MOST_PRINTED].encode()[start : min(size, _MOST_PRINTED)]
        return "\n".join(map(visible, text.decode(errors="ignore").split("\n")))

    def __repr__(self) -> str:
        rows = list(self._rows())
        width = min(44, max((len(source) for _, source, _ in rows), default=0))
        lines = [
            f"{line:>4}  {visible(code):{width}}  {news}".rstrip() for line, code, news in rows
        ]
        return "\n".join([self.call, *lines, self.ending])

    def _scene(self, step: Step) -> stepper.Scene:
        name = step.code.co_name
        values = [
            stepper.Value(each, drawing_of(each, text), each in step.changed)
            for each, text in step.variables.items()
        ]
        values += [stepper.Value(n, [text]) for n, text in step.outside.items()]
        if step.result:
            values.append(stepper.Value(_verb(step), drawing_of(name, step.result), True, True))
        gap = f"{_gap(step)}. " if step.left_out else ""
        return stepper.Scene(
            said=f"{gap}Line {step.line} has just run. {step.remark}".strip(),
            calls=[title for title, _, _ in step.calls],
            listing=_listing(step.code),
            lines=(step.line, step.last_line),
            waiting=[(_listing(code), line) for _, code, line in step.calls[:-1]],
            values=values,
            printed=len(self._printed_by(step.printed)),
        )

    def _scenes(self) -> list[stepper.Scene]:
        if not self.steps:
            return []
        first = _listing(self.steps[0].calls[0][1])
        values = [stepper.Value(n, drawing_of(n, text), True) for n, text in self.start.items()]
        start = stepper.Scene(
            said="No line has run yet.", calls=[self.call], listing=first, values=values
        )
        return [start, *map(self._scene, self.steps)]

    def _repr_html_(self) -> str:
        is_cut = len(self.printed.encode()) > _MOST_PRINTED
        return stepper.write(
            call=self.call,
            scenes=self._scenes(),
            rows=list(self._rows()),
            printed=self._printed_by(MAX_OUTPUT) + (_CUT if is_cut else ""),
            ending=self.ending,
            marked=self.marked,
            opens_at=self._step_that_matters() if self.is_a_failure else 0,
        )


def _verb(step: Step) -> str:
    is_yield = step.code.co_flags & inspect.CO_GENERATOR and "yield" in step.source
    return "yields" if is_yield else "returns"


def _gap(step: Step) -> str:
    return f"{'Many steps' if step.left_out == MANY else plural(step.left_out, 'step')} left out"


def _listing(code: CodeType) -> stepper.Listing:
    return _listing_in(source_of(code), code)


@lru_cache(maxsize=128)
def _listing_in(source: ParsedCode, code: CodeType) -> stepper.Listing:
    numbers = [line for _, _, line in code.co_lines() if line] if not source.lines else []
    first, last = code.co_firstlineno, max([last_line(source.node), *numbers, code.co_firstlineno])
    text = textwrap.dedent("\n".join(map(source.text, range(first, last + 1))).expandtabs(4))
    return stepper.Listing(code.co_filename, first, tuple(map(visible, text.split("\n"))))


def _ending(crash: Crash, recorder: Recorder | None = None) -> str:
    if isinstance(crash.error, Stopped):
        return f"The call {crash.message}."
    said = f"The call stops with {crash.message.rstrip('.')}."
    if not (place := their_place(crash.error)):
        return said
    where = recorder.where if recorder and recorder.error is crash.error else ""
    return f"{said} It happens on line {place.line}{where}."


def _with_the_last(steps: Sequence[Step], stop: Stopped) -> list[Step]:
    last = stop.last_steps
    return [*steps, *(replace(step, left_out=MANY) for step in last[:1]), *last[1:]]


def _title(function: Function, arguments: Arguments, keywords: Mapping[str, Any]) -> str:
    given = [*map(short, arguments), *(f"{name}={short(each)}" for name, each in keywords.items())]
    return f"{name_of(function)}({', '.join(given)})"


def of_a_stop(function: Function, stop: Stopped) -> Replay:
    """The last lines of a call that was stopped. To run it again would take as long again."""
    steps = [replace(step, printed=0) for step in _with_the_last([], stop)]
    call, ending = _title(function, stop.arguments, {}), _ending(stop.crash)
    return Replay(call=call, steps=steps, printed="", ending=ending, run=Run(crash=stop.crash))


def record(
    function: Function,
    arguments: Arguments,
    keywords: Mapping[str, Any],
    in_full: int,
    skip: Sequence[CodeType] = (),
) -> Replay:
    """Run one call, and keep its steps."""
    with running() as runner:
        call = _title(function, arguments, keywords)
        recorder, before = Recorder(runner.out, in_full, skip), runner.out.size
        run = runner.run(partial(function, **keywords), arguments, recorder)
        ending = (
            _ending(run.crash, recorder)
            if run.crash
            else f"The call returns {value_text(run.value)}."
        )
    steps = recorder.steps
    if run.crash and isinstance(run.crash.error, Stopped):
        steps = _with_the_last(steps[:_BEFORE_A_STOP], run.crash.error)
    elif recorder.is_cut:
        ending = f"The replay stops here, because the run is long. {ending}"
    elif not steps:
        ending += " No line of your own ran, so there is nothing to step through."
    if before:
        steps = [replace(step, printed=step.printed - before) for step in steps]
    return Replay(
        call=call, steps=steps, printed=run.printed, ending=ending, start=recorder.start, run=run
    )


def watch(
    function: Function, /, *arguments: Any, skip: Sequence[Function] = (), **keywords: Any
) -> Replay:
    """Call a function, and replay it line by line. The replay shows itself in a notebook.

    It steps into your own functions and lambdas, and not into Python's or the course's. Those
    that are listed in `skip` run without being shown.

    >>> def double(n):
    ...     result = 2 * n
    ...     return result
    >>> [(step.line, step.variables) for step in watch(double, 4).steps]
    [(2, {'n': '4', 'result': '8'}), (3, {'n': '4', 'result': '8'})]
    """
    if not callable(function):
        raise InputError(
            "watch needs the function itself, with no brackets, and then its arguments, "
            f'as in watch(worth, "K"), not {short(function)}'
        )
    skipped = map(inspect.unwrap, [skip] if callable(skip) else skip)
    codes = [each.__code__ for each in skipped if hasattr(each, "__code__")]
    return record(function, arguments, keywords, in_full=500, skip=codes)
