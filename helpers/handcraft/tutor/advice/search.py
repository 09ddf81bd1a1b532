"""The search for one small edit that makes a wrong function right.

Only copies are edited, each in a closed world. The work is counted and never timed, so the search
ends in the same way on any computer.
"""

import difflib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from handcraft.errors import visible
from handcraft.tutor.advice import edits
from handcraft.tutor.advice.wrong_results import Expectation
from handcraft.tutor.findings import Clue, Crash
from handcraft.tutor.running.calls import Function, attempt
from handcraft.tutor.running.closed_world import Definition, World, is_plain
from handcraft.tutor.running.meter import Meter, TooMuch
from handcraft.tutor.running.runner import Runner, Stopped, running
from handcraft.tutor.running.syntax import clue_at

_BUDGET = 3_000_000  # steps, for the whole search
_TO_COMPILE = 6  # steps, for each character of a copy
_IN_A_QUICK_CALL, _IN_A_FULL_CALL = 20_000, 2_000_000  # steps


def _edited_texts(world: World, sorts: Sequence[Any]) -> Iterator[tuple[Definition, str, int]]:
    """Each definition with each edit, and that edit's line."""
    tables = sorted(name for name, value in world.values.items() if isinstance(value, dict))
    # A change in an earlier cell, which the lesson may have written, would blame a right line.
    own = [each for each in world.definitions if each.file == world.definitions[0].file]
    codes = {each: edits.Code(each.text, world.functions, tables) for each in own}
    seen = {each.text for each in own}
    for sort in sorts:
        for definition, code in codes.items():
            for edit in (edit for node in code.nodes for edit in sort(code, node)):
                if (text := code.after(edit)) not in seen:
                    seen.add(text)
                    yield definition, text, definition.first_line + edit.line - 1


def _difference(old: str, new: str) -> str:
    rows = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""))[2:]
    return "\n".join(f"{n[0]} {visible(n[1:].expandtabs(4))}" for n in rows if n[0] != "@")


class _Bench:
    """Tries copies, for as long as the budget lasts."""

    def __init__(self, world: World, runner: Runner, cases: list[Expectation]) -> None:
        self._world, self._runner, self._cases = world, runner, cases
        self._meter, self.steps_left = Meter(), float(_BUDGET)

    def _metered(self, steps: int, work: Function, *arguments: Any) -> Any:
        self._meter.start(steps)
        try:
            return work(*arguments)
        finally:
            self.steps_left -= steps - self._meter.left
            if self._meter.left < 0:  # whatever the copy has made of that
                raise TooMuch

    def _copy(self, definition: Definition, text: str, is_quick: bool) -> Function:
        """A function to call. Weighing every value is too slow for a whole check.

        So only the quick cases do that. After them, the runner's limit on memory is enough.
        """
        self.steps_left -= _TO_COMPILE * len(text) + self._world.weight
        steps = _IN_A_QUICK_CALL if is_quick else _IN_A_FULL_CALL
        function = self._metered(steps, self._world.copy, self._meter, definition, text, is_quick)
        return self._runner.guarded(partial(self._metered, steps, function))

    def is_right_in_every_case(self, definition: Definition, text: str) -> bool:
        """Whether a copy meets all the cases, within its bounds."""
        with suppress(TooMuch):
            if isinstance(copy := attempt(self._copy, definition, text, True), Crash):
                return False
            for place, case in enumerate(self._cases):
                if not case.is_met_by(copy):
                    self._cases.insert(0, self._cases.pop(place))  # it may catch the next copy too
                    return False
            return True
        return False

    def passes(self, check: Callable[[Function], bool], definition: Definition, text: str) -> bool:
        """Whether a copy passes a whole check, within its bounds."""
        with suppress(TooMuch):
            return check(self._copy(definition, text, is_quick=False))
        return False


def find_an_edit(
    function: Function,
    make_cases: Callable[[], list[Expectation]],
    check: Callable[[Function], bool],
    only_direct: bool,
) -> Clue | None:
    """The line of an edit with which a copy meets all the cases, and passes the whole check."""
    if isinstance(world := attempt(World, function), Crash):
        return None
    cases = make_cases()
    if not all(is_plain(case.calls) for case in cases):
        return None
    sorts = edits.DIRECT if only_direct else [*edits.DIRECT, *edits.ROUNDABOUT]
    with running() as runner, suppress(Stopped):
        bench, own = _Bench(world, runner, cases), world.definitions[0]
        if bench.is_right_in_every_case(own, own.text):  # a copy does not behave like the original
            return None
        for definition, text, line in _edited_texts(world, sorts):
            if bench.steps_left < 0:
                break
            if bench.is_right_in_every_case(definition, text):
                if not bench.passes(check, definition, text):
                    break  # a whole check can take seconds, so there is only one
                return clue_at(definition.file, line, _difference(definition.text, text))
    return None
