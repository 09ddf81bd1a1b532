"""`Exercise`: a right solution and some cases, from which a task is made."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import combinations
from typing import Any

from handcraft.errors import InputError
from handcraft.tutor.checking import keys, results
from handcraft.tutor.checking.results import AnswerKey, Slip, result_of, right_result
from handcraft.tutor.checking.task import Maker, Method, Task, made
from handcraft.tutor.findings import Crash
from handcraft.tutor.running.calls import Arguments, Function, attempt, short
from handcraft.tutor.shrinking import single_rows

_FRESH = 200  # cases in a check, and as many others for an edited copy


def _combined(first: Function, second: Function) -> Function | None:
    """Two slips at once, if each is a `partial` that changes another step of the same function."""
    if not (isinstance(first, partial) and isinstance(second, partial)):
        return None
    if first.func is not second.func or first.keywords.keys() & second.keywords.keys():
        return None
    return partial(first, **second.keywords)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """A function to write, with one right result for each case. `check` takes one as its task.

    `right` is a right solution. `cases` lists the calls to try, each a tuple of arguments; a single
    argument needs no tuple. It may also be a function that makes that list.

    `slips` maps a wrong solution to a piece of advice. A learner gets that advice when their
    function gives the same results. Advice on Python's usual slips comes without asking.

    `fresh` may be a function that is given a `random.Random`, and makes one more case. Then 200 of
    its cases are tried too.

    With `by_order`, `right` is a sort key. Any key passes that gives the cases the same order and
    the same ties, whatever its type.

    >>> from handcraft.tutor import check
    >>> double = Exercise(right=lambda n: 2 * n, cases=range(10))
    >>> check(double, lambda n: str(2 * n)).findings[0].headline
    "It gives text where a number is needed: '5' is not 5."
    >>> check(Exercise(right=abs, cases=range(-3, 4), by_order=True), lambda n: n * n).status
    'passed'
    """

    right: Function
    cases: Iterable[Any] | Callable[[], Iterable[Any]]
    slips: Mapping[Function, str] = field(default_factory=dict)
    by_order: bool = False
    fresh: Maker | None = None
    simpler: Callable[[Arguments], Iterable[Arguments]] = single_rows  # to shrink a failing call
    methods: Sequence[Method] = ()

    def __post_init__(self) -> None:
        if not callable(self.right):
            raise InputError(f"right must be a function, with no brackets, not {short(self.right)}")
        if isinstance(self.cases, str) or not (
            callable(self.cases) or isinstance(self.cases, Iterable)
        ):
            raise InputError(f"cases must be a list of calls to try, not {short(self.cases)}")

    def _takes(self, *arguments: Any) -> bool:
        return not isinstance(
            attempt(lambda: inspect.signature(self.right).bind(*arguments)), Crash
        )

    def _arguments(self, case: Any) -> Arguments:
        if isinstance(case, tuple) and self._takes(*case):
            return case
        is_several = isinstance(case, tuple | list) and not self._takes(case)
        return tuple(case) if is_several else (case,)

    def _fresh_calls(self, seed: str) -> list[Arguments]:
        return [*map(self._arguments, made(self.fresh, seed, _FRESH))] if self.fresh else []

    def _slipped(self, slip: Function, calls: list[Arguments]) -> list[Any]:
        """A slip's results or, for a key, their places; nothing if it gives no order."""
        slipped = [result_of(slip, deepcopy(arguments)) for arguments in calls]
        found = attempt(keys.places, slipped) if self.by_order else slipped
        return [] if isinstance(found, Crash) else found

    def _slips(self, calls: list[Arguments]) -> Iterator[Slip]:
        """Each slip alone, and then each two that can be made together."""
        slips = list(self.slips.items())
        for (first, advice), (second, more) in combinations(self.slips.items(), 2):
            if both := _combined(first, second):
                slips.append((both, f"{advice} There is a second mistake too. {more}"))
        for slip, advice in slips:
            yield Slip(advice, cache(partial(self._slipped, slip, calls)))

    @cached_property
    def answer_key(self) -> AnswerKey:
        """The calls, and their right results or their places in the order.

        :meta private:
        """
        listed = [*map(self._arguments, self.cases() if callable(self.cases) else self.cases)]
        known = set(map(repr, listed)) if self.fresh else set()
        fresh = self._fresh_calls("check")
        if not (calls := [*listed, *(each for each in fresh if repr(each) not in known)]):
            raise InputError("the exercise has no cases, so anything would pass")
        if self.by_order and len(calls) < 2:
            raise InputError("an order needs two cases or more")
        expected = [right_result(self.right, arguments) for arguments in calls]
        return AnswerKey(
            calls=calls,
            expected=keys.places(expected) if self.by_order else expected,
            slips=[*self._slips(calls)],
            right=self.right,
            simpler=self.simpler,
            more_calls=partial(self._fresh_calls, "search"),
        )

    @cached_property
    def task(self) -> Task:
        """The exercise, as `check` judges it.

        :meta private:
        """
        make_task = keys.order_task if self.by_order else results.result_task
        return make_task(lambda: self.answer_key, self.methods)


def as_task(given: Task | Exercise) -> Task:
    """A task, or the task of an exercise."""
    return given.task if isinstance(given, Exercise) else given
