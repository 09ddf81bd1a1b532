"""The diagnosis of a sort key."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any

from handcraft.tutor.diagnosis import ordering
from handcraft.tutor.diagnosis.faults import Steps, Test
from handcraft.tutor.diagnosis.inquiry import Inquiry
from handcraft.tutor.diagnosis.ladder import (
    OUTCOME_OF,
    Comparer,
    Hands,
    Ladder,
    Outcome,
    Pair,
    Rungs,
    pairings,
    predicted,
)
from handcraft.tutor.findings import INCONSISTENT, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import Function, attempt, compare, short
from handcraft.tutor.shrinking import shrink

_AT_A_TIME = 5000  # hands


class KeyComparer(Comparer):
    """A function from a hand to anything that can be sorted."""

    who = "your key"

    def __init__(self, ladder: Ladder, function: Function) -> None:
        self.ladder, self.function = ladder, function
        self.keys: dict[str, Any] = {}

    def key(self, hand: str) -> Any:
        """The function's key, or a Crash."""
        if hand not in self.keys:
            self.keys[hand] = attempt(self.function, hand)
        return self.keys[hand]

    def _compared(self, pair: Pair) -> Any:
        """What `compare` gives for the two keys, or a Crash."""
        first, second = self.key(pair[0]), self.key(pair[1])
        if isinstance(first, Crash) or isinstance(second, Crash):
            return first if isinstance(first, Crash) else second
        return attempt(compare, first, second)

    def _sorted(self, hands: Sequence[str]) -> Sequence[str]:
        """The hands in the function's own order, or as they are if it has none."""
        ordered = attempt(lambda: sorted(hands, key=self.key)) if len(hands) > 1 else hands
        return hands if isinstance(ordered, Crash) else ordered

    def _wrong_pairs(self, rungs: Rungs) -> Iterator[Pair]:
        # Keys are cheap, so the hands that the function itself puts at the ends are tried too.
        pairs = pairings([*map(self._sorted, rungs)])
        return (pair for pair in pairs if self._compared(pair) != 1)

    def in_order(self, *ladders: Rungs) -> bool:
        return not any(any(self._wrong_pairs(rungs)) for rungs in ladders)

    def wrong_pair(self, rungs: Rungs) -> Pair:
        return next(self._wrong_pairs(rungs))

    def outcome(self, pair: Pair) -> Outcome:
        result = self._compared(pair)
        return Outcome.CRASH if isinstance(result, Crash) else OUTCOME_OF[result]

    def outcomes(self, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
        return {pair: self.outcome(pair) for pair in pairs}

    def with_a_winner(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [pair for pair in pairs if self.outcome(pair) != Outcome.TIE]

    def crash(self, pairs: Sequence[Pair]) -> Crash | None:
        return next((each for each in map(self._compared, pairs) if isinstance(each, Crash)), None)

    def wavers(self, hands: Sequence[str]) -> bool:
        def is_the_same_again(hand: str) -> bool:
            first, again = self.key(hand), attempt(self.function, hand)
            if isinstance(first, Crash) or isinstance(again, Crash):
                return type(first) is type(again)
            return attempt(compare, first, again) not in (1, -1)

        return not all(map(is_the_same_again, hands))

    def example(self, pair: Pair, still: Callable[[Pair], bool]) -> Hands:
        crashing = [(hand,) for hand in pair if isinstance(self.key(hand), Crash)]
        start: Hands = crashing[0] if crashing else pair
        classes, outcome = [*map(self.ladder.hand_class, start)], self.outcome(pair)

        def fails(hands: Hands) -> bool:
            if [*map(self.ladder.hand_class, hands)] != classes:
                return False
            if crashing:
                return str(self.key(hands[0])) == str(self.key(start[0]))
            simpler = hands[0], hands[1]
            same_rule = predicted(self.ladder.key, simpler) == predicted(self.ladder.key, pair)
            return same_rule and self.outcome(simpler) == outcome and still(simpler)

        return shrink(start, self.ladder.neighbours, self.ladder.size, fails)

    def aside(self, hands: Hands) -> str:
        keys = [self.key(hand) for hand in hands]
        if any(isinstance(key, Crash) or " object>" in short(key) for key in keys):
            return ""  # an object's type tells a reader nothing
        return f"Your keys are {short(keys[0])} and {short(keys[1])}."

    def tests(self) -> list[Test]:
        """Whether some steps fail on the same hands, and put all the others in the same order."""
        anchor = self.ladder.probe()[0]
        failed = [hand for hand in list(self.keys) if self.crash([(hand, anchor)])]
        pairs = [*pairwise(self._sorted([hand for hand in self.keys if hand not in failed]))]
        seen = self.outcomes(pairs)
        # Most suspects are cleared by a pair that went wrong, so those come first.
        pairs.sort(key=lambda pair: seen[pair] == predicted(self.ladder.key, pair))

        def fails_too(steps: Steps) -> bool:
            return all(isinstance(attempt(steps.key, hand), Crash) for hand in failed)

        def orders_alike(steps: Steps) -> bool:
            agreements = (predicted(steps.key, pair) == seen[pair] for pair in pairs)
            return bool(pairs) and attempt(all, agreements) is True

        return [fails_too, orders_alike]


@cache
def _in_a_row(everything: Callable[[], Rungs]) -> tuple[list[str], list[int]]:
    """All the hands, and what `compare` should give for each and the next."""
    hands = list(chain.from_iterable(rungs := everything()))
    return hands, [0 if place else -1 for rung in rungs for place in range(len(rung))][1:]


def _orders(keys: list[Any]) -> list[int | None]:
    return list(map(compare, keys, keys[1:]))


def _first_wrong_neighbours(
    comparer: KeyComparer, everything: Callable[[], Rungs], count: ShowCount
) -> Pair | None:
    """Two hands that are next to each other in `everything`, and whose keys compare wrongly."""
    hands, orders = _in_a_row(everything)
    keys: list[Any] = []
    for start in range(0, len(hands), _AT_A_TIME):
        first, stop = max(start - 1, 0), min(start + _AT_A_TIME, len(hands))
        keys = keys[-1:] + [attempt(comparer.function, hand) for hand in hands[start:stop]]
        if attempt(_orders, keys) != orders[first : stop - 1]:
            for place, (low, high) in enumerate(pairwise(keys), start=first):
                if attempt(compare, low, high) != orders[place]:
                    comparer.keys |= {hands[place]: low, hands[place + 1]: high}
                    return hands[place + 1], hands[place]
        count(stop, len(hands))
    return None


def diagnose_key(
    ladder: Ladder,
    key: Function,
    everything: Callable[[], Rungs],
    count: ShowCount,
    more_hands: Sequence[str] = (),
) -> Diagnosis:
    """Diagnose a key on the ladder's probe. It passes only if it orders `everything` too."""
    comparer, hands = KeyComparer(ladder, key), [*ladder.probe(), *more_hands]
    ordering.examine(inquiry := Inquiry(ladder, comparer), hands, with_ties=True)
    if not inquiry.findings:
        if not (pair := _first_wrong_neighbours(comparer, everything, count)):
            return Diagnosis([], inquiry.right)
        ordering.examine(inquiry := Inquiry(ladder, comparer), [*hands, *pair], with_ties=True)
        if not inquiry.findings:
            return Diagnosis([_not_an_order(ladder, pair)])
    return inquiry.conclude(ladder.catalogue.in_a_key, comparer.tests())


def _not_an_order(ladder: Ladder, pair: Pair) -> Finding:
    """For two hands that went wrong in the complete check, and that no question explains."""
    return Finding(
        kind=INCONSISTENT,
        about=ladder.names(map(ladder.level, pair)),
        fault="The keys do not make one order, from weakest to strongest.",
        seen=f"The keys of {pair[0]} and {pair[1]} did not compare as the rules say.",
        advice="Return a number, a string or a tuple that depends on the hand alone.",
        example=pair,
    )
