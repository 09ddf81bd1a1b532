"""A learner's function beside the rules: on given hands, and in a search for a disagreement.

A sort key is judged only by its order and its ties. Any other result must equal the rules'.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple, TypeVar

from handcraft import camel, full_house, poker, signatures
from handcraft.errors import InputError, listed, plural, quote
from handcraft.full_house import Case
from handcraft.tutor.advice.wrong_results import same
from handcraft.tutor.checking.judging import is_empty
from handcraft.tutor.diagnosis.ladder import Ladder
from handcraft.tutor.findings import Crash
from handcraft.tutor.games.camel_examiner import camel_ladder
from handcraft.tutor.games.house_examiner import house_neighbours, house_size, probe
from handcraft.tutor.games.poker_examiner import POKER
from handcraft.tutor.running.calls import (
    Arguments,
    Function,
    attempt,
    call_text,
    compare,
    name_of,
    their_line,
    value_text,
)
from handcraft.tutor.running.replay import Replay, of_a_stop, watch
from handcraft.tutor.running.runner import Stopped, running
from handcraft.tutor.shrinking import mixed, shrink

Hands = tuple[Any, ...]  # one hand or several; a case of the full house counts as one hand
Returned = TypeVar("Returned")

SEARCH_SECONDS = 3
_SHARE = 0.02  # of the usual limit on a call, since the reader is waiting at a key press
_PLACES = {-1: "below", 0: "level with", 1: "above"}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What a function should return, and the hands on which to try it."""

    answer: Function
    is_a_key: bool
    noun: str  # for what one try takes, in the plural
    probe: Callable[[], Sequence[Any]]
    neighbours: Callable[[Hands], Iterable[Hands]]
    size: Callable[[Hands], Any]


def _of_a_key(ladder: Ladder, key: Function) -> Rules:
    return Rules(
        answer=key,
        is_a_key=True,
        noun="pairs of hands",
        probe=ladder.probe,
        neighbours=ladder.neighbours,
        size=ladder.size,
    )


def _of_a_signature(wild: str) -> Rules:
    right = partial(camel.promoted_signature, wild=wild) if wild else signatures.signature
    return replace(_of_a_key(camel_ladder(wild), right), is_a_key=False, noun="hands")


RULES = {
    "signature": _of_a_signature(""),
    "joker_signature": _of_a_signature(camel.JOKER),
    "camel_key": _of_a_key(camel_ladder(""), camel.hex_key),
    "joker_key": _of_a_key(camel_ladder(camel.JOKER), partial(camel.hex_key, jokers=True)),
    "poker_key": _of_a_key(POKER, poker.hand_key),
    "full_house": Rules(
        answer=full_house.solution,
        is_a_key=False,
        noun="cases",
        probe=probe,
        neighbours=lambda cases: zip(house_neighbours(*cases)),
        size=lambda cases: house_size(*cases),
    ),
}


class Comparison(NamedTuple):
    """What came of some hands. `agrees` is None if the function was not run."""

    agrees: bool | None
    sentence: str
    rows: Sequence[Sequence[str]] = ()  # the first has the headings


def _arguments(hand: Any) -> Arguments:
    return tuple(hand) if isinstance(hand, Case) else (hand,)


def _winners(keys: Sequence[Any], names: Sequence[str]) -> str:
    beaten = [any(key < other for other in keys) for key in keys]
    best = [name for name, is_beaten in zip(names, beaten, strict=True) if not is_beaten]
    return f"{listed(best)} tie" if len(best) > 1 else "".join(best) or "nobody"


class SideBySide:
    """One function and its rules. Once a call has been stopped, the function is left alone."""

    def __init__(self, function: Function, rules: str) -> None:
        if not callable(function):
            raise InputError(
                "a widget needs the function itself, with no brackets, as in "
                f"widgets.keys(hex_key), not {value_text(function)}"
            )
        self.function, self.name, self.rules = function, name_of(function), RULES[rules]
        self._stop: Stopped | None = None
        self._latest: Hands = ()  # the hands on which it was last called
        self._found: set[str] = set()  # by the searches so far
        self._printed = ""

    def _within_limits(self, work: Callable[[Function], Returned]) -> Returned | None:
        """Do some work with the guarded function; None if it is stopped, or may not be run."""
        if self._stop or is_empty(self.function):
            return None
        with running() as runner, suppress(Stopped):
            runner.share = _SHARE
            outcome = work(runner.guarded(self.function))
        self._stop, self._printed = runner.stopped, runner.out.text() + runner.err.text()
        return None if self._stop else outcome

    def _why_it_is_not_run(self) -> Comparison:
        if not self._stop:
            return Comparison(
                None, "Your function has no body yet. Write it, and run its cell and this one."
            )
        call = call_text(self.name, self._stop.arguments)
        again = "It is not called any more. Change it, and run its cell and this one."
        return Comparison(False, f"{call} {self._stop.crash.message.rstrip('.')}. {again}")

    def _results(self, function: Function, hands: Hands) -> tuple[list[Any], list[Any]]:
        """What the function gives for each hand, and what the rules give."""
        self._latest, calls = hands, [*map(_arguments, hands)]
        got = [attempt(function, *call) for call in calls]
        return got, [self.rules.answer(*call) for call in calls]

    def _faults(self, hands: Hands, got: list[Any], expected: list[Any]) -> Iterator[str]:
        """The ways in which some results go against the rules, in words."""
        for hand, result, answer in zip(hands, got, expected, strict=True):
            if isinstance(result, Crash):
                line = their_line(result.error)
                call = call_text(self.name, _arguments(hand))
                yield f"{call} stops with {result}{f' ({line})' if line else ''}."
            elif not self.rules.is_a_key and not same(result, answer):
                yield f"It returns {value_text(result)}, but the rules give {value_text(answer)}."
        for a, b in combinations(range(len(hands)), 2):
            order, right = attempt(compare, got[a], got[b]), compare(expected[a], expected[b])
            if isinstance(order, Crash) or order is None:
                why = order or "each is less than the other"
                yield f"The keys of {hands[a]} and {hands[b]} cannot be put in order: {why}."
            elif order != right:
                yield (
                    f"It puts {hands[a]} {_PLACES[order]} {hands[b]}, "
                    f"but by the rules it is {_PLACES[right or 0]} that hand."
                )

    def _comparison(self, hands: Hands, names: Sequence[str], function: Function) -> Comparison:
        got, expected = self._results(function, hands)
        shown = ["an error" if isinstance(each, Crash) else value_text(each) for each in got]
        rows = [("", self.name, "The rules")]
        labels = names if self.rules.is_a_key else ["Result"]
        rows += zip(labels, shown, map(value_text, expected), strict=True)
        if self.rules.is_a_key:
            theirs = attempt(_winners, got, names)
            winner = "nobody" if isinstance(theirs, Crash) else theirs
            rows.append(("Winner", winner, _winners(expected, names)))
        if fault := next(self._faults(hands, got, expected), ""):
            return Comparison(False, f"Your function disagrees with the rules. {fault}", rows)
        what = "on the order of these hands" if self.rules.is_a_key else "here"
        return Comparison(True, f"Your function agrees with the rules {what}.", rows)

    def compare(self, hands: Hands, names: Sequence[str] = ()) -> Comparison:
        """Run the function on some hands. For a key, `names` are those of the players."""
        found = self._within_limits(partial(self._comparison, hands, names))
        if found and self._printed:
            printed = quote(self._printed.strip(), 60)
            return found._replace(sentence=f"{found.sentence} It also printed {printed}.")
        return found or self._why_it_is_not_run()

    def _search(self, present: Hands, function: Function) -> tuple[Hands, str]:
        rules = self.rules
        pool = [*present, *(hand for hand in rules.probe() if hand not in present)]
        # If each hand stands rightly against the next stronger one, all of them are in order.
        tries = pairwise(sorted(pool, key=rules.answer)) if rules.is_a_key else zip(pool)
        deadline = time.monotonic() + SEARCH_SECONDS

        def fails(hands: Hands) -> bool:
            return any(self._faults(hands, *self._results(function, hands)))

        def fails_anew(hands: Hands) -> bool:
            return time.monotonic() < deadline and repr(hands) not in self._found and fails(hands)

        first = combinations(present, 2 if rules.is_a_key else 1)
        wrong, count = list[Hands](), 0
        for hands in {repr(each): each for each in [*first, *mixed(tries)]}.values():
            count += 1
            if fails(hands):
                wrong.append(hands)
            if time.monotonic() > deadline:
                break
        tried = f"Tried {count:,} {rules.noun}"
        if not wrong:
            return (), f"{tried}, and found no disagreement. Others were not tried."
        deadline = time.monotonic() + SEARCH_SECONDS
        start = min(wrong, key=lambda hands: (repr(hands) in self._found, rules.size(hands)))
        simplest = shrink(start, rules.neighbours, rules.size, fails_anew)
        self._found.add(repr(simplest))
        which = "A simple one is shown. Press again for another" if wrong[1:] else "It is shown"
        return simplest, f"{tried}, and found {plural(len(wrong), 'disagreement')}. {which}."

    def search(self, present: Hands) -> tuple[Hands, str]:
        """The simplest hands found that disagree and were not given before, and what was tried."""
        found = self._within_limits(partial(self._search, present))
        return found or (self._latest, "")

    def replays(self, hands: Hands) -> list[Replay]:
        """A replay of the call on each hand or, after a stop, of the call that was stopped."""

        def record(guarded: Function) -> list[Replay]:
            self._latest = hands
            return [watch(self.function, *deepcopy(_arguments(hand))) for hand in hands]

        recorded = self._within_limits(record)
        return [of_a_stop(self.function, self._stop)] if self._stop else recorded or []
