"""Judging a function by its results."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from handcraft.tutor.shrinking import smallest
from handcraft.tutor.tasks import (
    FULL,
    QUICK,
    Arguments,
    Failure,
    Function,
    Report,
    Task,
    crash_remarks,
    nothing_returned,
    pictures,
)
from handcraft.tutor.trial import Crash, attempt, short

if TYPE_CHECKING:
    from handcraft.drawing.picture import Picture


def _plain(value: Any) -> Any:
    """Arrays and tuples as lists, since any of them is a fair way to return several values."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def _kept(value: Any) -> Any:
    """A function may fill the same list again on its next call."""
    return value.copy() if isinstance(value, list) else value


def _result(function: Function, case: Arguments) -> Any:
    return attempt(lambda: _kept(function(*deepcopy(case))))


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, Crash) or isinstance(second, Crash):
        return isinstance(first, Crash) and isinstance(second, Crash)
    return attempt(lambda: bool(_plain(first) == _plain(second))) is True


@dataclass(frozen=True, kw_only=True)
class ValueTask(Task):
    """A function with one right result for each case."""

    right: Function
    cases: Callable[[], Sequence[Arguments]]  # small ones first; all are tried
    all_cases: Callable[[], Sequence[Arguments]] = tuple  # tried until one fails
    neighbours: Callable[[Any], Iterable[Arguments]] = lambda case: ()
    size: Callable[[Any], Any] = lambda case: 0
    why: Callable[[Arguments], str] = lambda case: ""
    draw: "Callable[[Any, Arguments], Picture] | None" = None

    def first_case(self) -> Arguments:
        return deepcopy(self.cases()[0])

    def function_of(self, steps: Any) -> Function:
        solution: Function = steps.solution
        return solution

    def _wrong_cases(self, fails: Callable[[Arguments], bool], report: Report) -> list[Arguments]:
        wrong: list[Arguments] = []
        for stage, make_cases in (QUICK, self.cases), (FULL, self.all_cases):
            cases = () if wrong else make_cases()
            for done, case in enumerate(cases, start=1):
                if fails(case):
                    wrong.append(case)
                    if stage == FULL:
                        break
                report(stage, done, len(cases))
        return wrong

    def examine(self, function: Function, report: Report) -> Failure | str:
        tried: list[tuple[Arguments, Any, bool]] = []

        def fails(case: Arguments) -> bool:
            result = _result(function, case)
            tried.append((case, result, not _same(result, self.right(*case))))
            return tried[-1][2]

        wrong = self._wrong_cases(fails, report)
        if not wrong:
            return f"Your function is right on all {len(self.all_cases() or tried):,} cases."
        case = smallest(wrong, self.neighbours, self.size, fails)
        tried.sort(key=lambda each: not each[2])  # the innocent are cleared soonest on failures
        result = next(result for each, result, _ in tried if each is case)
        remarks = (
            crash_remarks(result) if isinstance(result, Crash) else [("You said", short(result))]
        )
        right = f"{short(self.right(*case))}. {self.why(case)}"
        remarks += [("The answer is", right.strip()), *nothing_returned(result)]
        name, draw = getattr(function, "__name__", "function"), self.draw
        return Failure(
            tuple(case),
            f"{name}({', '.join(map(short, case))}) goes wrong.",
            remarks,
            (lambda: draw(pictures(), case)) if draw else None,
            lambda other: all(_same(_result(other, each), result) for each, result, _ in tried),
        )
