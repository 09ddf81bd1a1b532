"""Judging a sort key, only by the order and the ties that it gives.

`key_task` is for a game's hands, whose faults can be diagnosed. `order_task` is for an `Exercise`
with `by_order`, of which only the right order of the cases is known.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from typing import Any, NamedTuple

from handcraft import show
from handcraft.drawing.picture import Picture
from handcraft.errors import InputError
from handcraft.showdown import judge
from handcraft.tutor.advice.wrong_results import Expectation, Trial
from handcraft.tutor.checking import results
from handcraft.tutor.checking.results import AnswerKey, length
from handcraft.tutor.checking.task import Maker, Method, Task, made
from handcraft.tutor.diagnosis.keys import diagnose_key
from handcraft.tutor.diagnosis.ladder import Ladder, Rungs
from handcraft.tutor.findings import VALUE, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import Arguments, Function, attempt, call_text, compare, short
from handcraft.tutor.shrinking import mixed

_RULES = {
    -1: "the first key should be lower",
    0: "the two keys should be equal",
    1: "the first key should be higher",
}


def _in_order(first: Arguments, second: Arguments, order: Any) -> Expectation:
    """The expectation that the keys of two calls compare as `order` says: -1, 0 or 1."""

    def holds(*keys: Any) -> bool:
        return bool(compare(*keys) == order)

    return Expectation([first, second], holds, f"By the rules, {_RULES[order]}.")


def _any_key(arguments: Arguments) -> Expectation:
    """The expectation that a call gives a key which can be compared."""
    return Expectation([arguments], lambda key: compare(key, key) == 0, "It should give a key.")


def of_hands(finding: Finding, ladder: Ladder) -> Picture | None:
    """A finding's hand, or its two hands and the one that wins."""
    if len(finding.example) == 1:
        return show.hands("The hand in the example", *finding.example)
    ruling = judge(ladder.rulebook, finding.example)
    return show.of_ruling(ruling, f"By the rules, {ruling.outcome}", with_keys=False)


def key_task(
    *,
    ladder: Ladder,
    everything: Callable[[], Rungs],  # all the hands in order; those on one rung must tie
    scope: str,  # the same, in words
    fresh: Maker,
    more_hands: Callable[[], Sequence[str]] = tuple,
    methods: Sequence[Method] = (),
) -> Task:
    """The task of writing a sort key for a game's hands."""

    def examine(key: Function, name: str, show_count: ShowCount) -> Diagnosis:
        found = diagnose_key(ladder, key, everything, show_count, more_hands())
        return replace(found, tried=f"Your key orders {scope} as the rules do.")

    def between(first: str, second: str) -> Expectation:
        return _in_order((first,), (second,), compare(ladder.key(first), ladder.key(second)))

    def expectation(finding: Finding) -> Expectation:
        hands = finding.example
        return between(*hands) if len(hands) == 2 else _any_key(hands[:1])

    def fresh_cases() -> list[Expectation]:
        hands = sorted([*ladder.probe(), *made(fresh, "search", 300)], key=ladder.key)
        return [between(*pair) for pair in mixed(pairwise(hands))]

    return Task(
        first_call=lambda: (ladder.probe()[0],),
        examine=examine,
        expectation=expectation,
        fresh_cases=fresh_cases,
        methods=methods,
        picture=lambda finding: of_hands(finding, ladder),
        about=lambda hands: ladder.names(map(ladder.level, hands)),
    )


def places(keys: Sequence[Any]) -> list[int]:
    """Where each key stands among them all. That is all that is needed of a right key.

    >>> places(["b", "a", "b", "c"])
    [1, 0, 1, 2]
    """
    try:
        order = sorted(range(len(keys)), key=keys.__getitem__)
    except (TypeError, ValueError) as error:
        raise InputError(f"the exercise's own keys cannot be sorted: {error}") from None
    found = [0] * len(keys)
    for low, high in pairwise(order):
        found[high] = found[low] + bool(keys[low] < keys[high])
    return found


class _Neighbours(NamedTuple):
    """Two calls that are next to each other in the right order."""

    low: Trial
    high: Trial

    @property
    def order(self) -> int:
        return 0 if self.low.expected == self.high.expected else -1

    @property
    def fault(self) -> str:
        """What is wrong with their keys, if anything is."""
        if isinstance(got := attempt(compare, self.low.got, self.high.got), Crash):
            return f"Its keys cannot be compared: {got}."
        if got == self.order:
            return ""
        if got == 0:
            return "It makes a tie where there is none."
        return "It breaks a tie." if self.order == 0 else "It puts some cases in the wrong order."

    def expectation(self) -> Expectation:
        return _in_order(self.low.arguments, self.high.arguments, self.order)


def _neighbours(trials: Iterable[Trial]) -> list[_Neighbours]:
    """If all of these are in order, everything is."""
    return [*starmap(_Neighbours, pairwise(sorted(trials, key=lambda trial: trial.expected)))]


def _wrong_order(name: str, answers: AnswerKey, trials: list[Trial]) -> Iterator[Finding]:
    if crashed := [trial for trial in trials if isinstance(trial.got, Crash)]:
        arguments, crash, _ = min(crashed, key=lambda trial: length(trial.arguments))
        yield results.of_a_crash(crash, arguments, call_text(name, arguments))
    elif wrong := [pair for pair in _neighbours(trials) if pair.fault]:
        pair = min(wrong, key=lambda two: sum(length(each.arguments) for each in two))
        low, high = (f"{call_text(name, each.arguments)} gives {short(each.got)}" for each in pair)
        theirs = attempt(places, [trial.got for trial in trials])
        slip = next((each.advice for each in answers.slips if each.results() == theirs), "")
        yield Finding(
            kind=VALUE,
            fault=slip or pair.fault,
            seen=f"{low} and {high}, but {_RULES[pair.order]}.",
            example=tuple(call[0] if len(call) == 1 else call for call, _, _ in pair),
            records=[pair],
            is_a_known_slip=bool(slip),
        )


def order_task(answer_key: Callable[[], AnswerKey], methods: Sequence[Method] = ()) -> Task:
    """The task of writing a key for any cases. The answer key has their `places`."""

    def examine(function: Function, name: str, show_count: ShowCount) -> Diagnosis:
        trials = results.trials_of(function, answer_key(), show_count)
        tried = f"Your key puts all {len(trials):,} cases in the right order."
        return Diagnosis([*_wrong_order(name, answer_key(), trials)], tried=tried)

    def expectation(finding: Finding) -> Expectation:
        pairs: Sequence[_Neighbours] = finding.records
        return pairs[0].expectation() if pairs else _any_key(finding.example)

    def fresh_cases() -> list[Expectation]:
        key = answer_key()
        trials = map(Trial, key.calls, key.expected, key.expected)
        return [pair.expectation() for pair in _neighbours(trials)]

    return Task(
        first_call=lambda: answer_key().calls[0],
        examine=examine,
        expectation=expectation,
        fresh_cases=fresh_cases,
        methods=methods,
    )
