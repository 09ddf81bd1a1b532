"""Judging a function by its results, against an answer key."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from operator import is_
from typing import Any, NamedTuple

from handcraft.errors import InputError
from handcraft.tutor.advice import wrong_results
from handcraft.tutor.advice.errors import WHOLE_DIVISION, advice_on, describe, inner_call
from handcraft.tutor.advice.wrong_results import Expectation, Trial, expecting
from handcraft.tutor.checking.task import Method, Task
from handcraft.tutor.findings import CRASH, VALUE, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import (
    Arguments,
    Function,
    attempt,
    call_text,
    parameter_names,
    short,
)
from handcraft.tutor.shrinking import single_rows, smallest

_BY_HAND = "Work this case out by hand, and compare each step with your function."
_AGAIN = 20  # wrong calls that are made a second time
_REMEMBERS = (
    "Look for random numbers, and for a value that lasts from one call to the next, such as a "
    "global variable or a list that is a parameter's default."
)
_SAME_LIST = (
    "It also changes the length of the list that it is given. "
    "items + [x] makes a new list, and leaves the old one as it is."
)


class Slip(NamedTuple):
    """Some advice, and what a function that needs it gives for each call."""

    advice: str
    results: Callable[[], list[Any]]  # not worked out until a function fails


def result_of(function: Function, arguments: Arguments) -> Any:
    """What a call gives, or a Crash."""
    return attempt(lambda: wrong_results.settled(function(*arguments)))


@dataclass(frozen=True, kw_only=True)
class AnswerKey:
    """An exercise's calls, and what they should give. A handout's has no `right` solution."""

    calls: list[Arguments]
    expected: list[Any]
    slips: Sequence[Slip]
    right: Function | None = None
    simpler: Callable[[Arguments], Iterable[Arguments]] = lambda arguments: ()
    more_calls: Callable[[], list[Arguments]] = list  # for an edited copy; a check makes none

    def expected_of(self, arguments: Arguments) -> Any:
        """The right result of any call or, in a handout, of one of its own."""
        if self.right:
            return right_result(self.right, arguments)
        pairs = zip(self.calls, self.expected, strict=True)
        return next(result for call, result in pairs if all(map(is_, call, arguments)))


def right_result(right: Function, arguments: Arguments) -> Any:
    """What an exercise's own solution gives."""
    if isinstance(result := result_of(right, deepcopy(arguments)), Crash):
        raise InputError(f"the exercise's own solution fails on {short(arguments)}: {result}")
    return result


def alike(first: Any, second: Any) -> bool:
    """Whether two results count as the same. Any two crashes do."""
    if isinstance(first, Crash) or isinstance(second, Crash):
        return isinstance(first, Crash) and isinstance(second, Crash)
    return wrong_results.same(first, second)


def length(arguments: Arguments) -> int:
    """Short inputs are easy to read. Among those of about one length, the first case is taken."""
    return len(repr(wrong_results.plain(arguments))) // 8


def of_a_crash(crash: Crash, arguments: Arguments, where: str, advice: str = "") -> Finding:
    """The finding for a call that raised an error."""
    return Finding(
        kind=CRASH,
        fault=describe(crash, "your function"),
        seen=f"It happens on {where}. {inner_call(crash.error)}".strip(),
        advice=advice or advice_on(crash),
        example=arguments,
        crash=crash,
    )


def trials_of(function: Function, key: AnswerKey, show_count: ShowCount) -> list[Trial]:
    """Make every call."""
    trials = []
    for arguments, expected in zip(key.calls, key.expected, strict=True):
        trials.append(Trial(arguments, result_of(function, arguments), expected))
        show_count(len(trials), len(key.calls))
    return trials


def _wrong(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if not alike(trial.got, trial.expected)]


def _smallest(function: Function, key: AnswerKey, wrong: Sequence[Trial]) -> Trial:
    crashes = isinstance(wrong[0].got, Crash)

    def trial_of(arguments: Arguments) -> Trial:
        return Trial(arguments, result_of(function, arguments), key.expected_of(arguments))

    def fails(arguments: Arguments) -> bool:
        _, got, expected = trial_of(arguments)
        return isinstance(got, Crash) == crashes and not alike(got, expected)

    arguments = smallest([trial.arguments for trial in wrong], key.simpler, length, fails)
    if known := next((trial for trial in wrong if trial.arguments is arguments), None):
        return known
    return [*_wrong([trial_of(arguments)]), wrong[0]][0]  # a second call may give something else


def _known_slip(key: AnswerKey, trials: Sequence[Trial]) -> tuple[str, bool]:
    """The advice for a slip that gives the same results, and whether it explains all of them.

    It still counts if the function also crashes in some cases, or its results have a wrong form.
    """
    among_others = ""
    for advice, results in key.slips:
        both = zip(trials, results(), strict=True)
        if not (unlike := _wrong(trial._replace(expected=result) for trial, result in both)):
            return advice, True
        if not among_others and _shows_the_slip(trials, results()):
            if all(isinstance(trial.got, Crash) for trial in unlike):
                among_others = advice
            elif len(unlike) > len(trials) / 2 and (form := wrong_results.wrong_form(unlike)):
                among_others = f"{advice} The result's form is wrong too. {form[1]}".strip()
    return among_others, False


def _shows_the_slip(trials: Sequence[Trial], results: Sequence[Any]) -> bool:
    """Whether the function answered in some case that the slip gets wrong."""
    both = zip(trials, results, strict=True)
    return any(not isinstance(t.got, Crash) and not alike(result, t.expected) for t, result in both)


def _resizes_a_list(function: Function, arguments: Arguments) -> bool:
    """Whether an argument is longer or shorter afterwards. Sorting one is seldom the fault."""
    after = deepcopy(arguments)
    attempt(function, *after)
    lists = (pair for pair in zip(arguments, after, strict=True) if isinstance(pair[0], list))
    return any(len(old) != len(new) for old, new in lists)


def _in_general(function: Function, key: AnswerKey, trials: list[Trial]) -> tuple[str, str]:
    """A fault and its cure, from the results alone."""
    wrong, own = _wrong(trials), inspect.unwrap(function)
    again = ((each.got, result_of(function, each.arguments)) for each in wrong[:_AGAIN])
    if any(short(first) != short(second) for first, second in again):  # some values have no ==
        return "The same call does not always give the same result.", _REMEMBERS
    if found := wrong_results.pattern(trials, wrong):
        return found
    if key.right and (rows := [row for each in trials for row in single_rows(each.arguments)]):
        trials = [Trial(row, result_of(function, row), key.expected_of(row)) for row in rows]
        if not (wrong := _wrong(trials)):
            return "Each row alone is right, but rows affect each other.", "Check every axis=."
    fault, first = wrong_results.tendency(trials, wrong, parameter_names(own)), wrong[0].arguments
    if key.right and _resizes_a_list(own, first) and not _resizes_a_list(key.right, first):
        return fault, _SAME_LIST
    return fault, _BY_HAND


def _findings(
    function: Function, name: str, key: AnswerKey, trials: list[Trial]
) -> Iterator[Finding]:
    if not (wrong := _wrong(trials)):
        return
    crashed = [trial for trial in wrong if isinstance(trial.got, Crash)]
    mistaken = [trial for trial in wrong if not isinstance(trial.got, Crash)]
    slip, explains_all = _known_slip(key, trials)
    if crashed and not (mistaken and explains_all):
        arguments, crash, expected = _smallest(function, key, crashed)
        where = f"{call_text(name, arguments)}, which should give {short(expected)}"
        finding = of_a_crash(crash, arguments, where, "" if mistaken else slip)
        yield replace(finding, is_a_known_slip=bool(slip) and not mistaken)
    if mistaken and (slip or not crashed):  # little is true of all the results while some crash
        arguments, got, expected = _smallest(function, key, mistaken)
        fault, advice = (slip, "") if slip else _in_general(function, key, trials)
        call = call_text(name, arguments)
        yield Finding(
            kind=VALUE,
            fault=fault,
            seen=f"{call} gives {short(got)}, but the answer is {short(expected)}.",
            advice=advice,
            example=arguments,
            is_a_known_slip=bool(slip),
        )


def result_task(answer_key: Callable[[], AnswerKey], methods: Sequence[Method] = ()) -> Task:
    """The task of giving one right result for each call. The key is not made until it is needed."""

    def examine(function: Function, name: str, show_count: ShowCount) -> Diagnosis:
        trials = trials_of(function, answer_key(), show_count)
        floats = any(type(trial.got) is float and type(trial.expected) is int for trial in trials)
        return Diagnosis(
            findings=list(_findings(function, name, answer_key(), trials)),
            tried=f"Your function is right on all {len(trials):,} cases.",
            note=WHOLE_DIVISION if floats else "",
        )

    def of_a_call(arguments: Arguments) -> Expectation:
        return expecting(arguments, answer_key().expected_of(arguments))

    def fresh_cases() -> list[Expectation]:
        key = answer_key()
        return [*map(of_a_call, key.more_calls())] or [*map(expecting, key.calls, key.expected)]

    return Task(
        first_call=lambda: answer_key().calls[0],
        examine=examine,
        expectation=lambda finding: of_a_call(finding.example),
        fresh_cases=fresh_cases,
        methods=methods,
    )
