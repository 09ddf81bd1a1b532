"""Two orders of hands: a `Ladder` has the right one, and a `Comparer` asks about a solution's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import cycle, groupby, islice, pairwise, product
from typing import Any, NamedTuple

from handcraft.errors import listed
from handcraft.showdown import Reading, Rulebook
from handcraft.tutor.diagnosis.faults import Advice, Catalogue, Records, remembered
from handcraft.tutor.findings import Crash
from handcraft.tutor.running.calls import compare
from handcraft.tutor.sections import Section
from handcraft.tutor.shrinking import mixed, spread

Rungs = Sequence[Sequence[str]]  # hands from weakest to strongest; one rung is not compared within
Hands = tuple[str, ...]
Pair = tuple[str, str]  # if one hand is the stronger, it comes first

_VARIANTS, _FEW_RUNGS = 10, 12


def cards_of(hand: str) -> list[str]:
    """A hand's cards as dealt, with or without suits."""
    return hand.split() if " " in hand else list(hand)


class Family(NamedTuple):
    """Hands that a solution is likely to get wrong together. Ordinary hands have no name."""

    name: str = ""  # such as "with four cards of one suit"
    step: str = ""  # the step of a solution that these hands put to the test
    advice: Advice | None = None
    wider_name: str = ""  # for several families, such as "with jokers"

    @property
    def kin(self) -> str:
        """What it shares with the families that one fault is likely to move together."""
        return self.wider_name or self.step


class HandClass(NamedTuple):
    """The hands of one family in one category."""

    level: int
    family: Family


@dataclass(frozen=True, eq=False, kw_only=True)
class Ladder:
    """The categories of a game, hands to try, and the ways in which people get them wrong."""

    word: str  # "category" or "type"
    words: str
    categories: Sequence[str]  # weakest first
    section: Section  # that teaches them
    rulebook: Rulebook
    catalogue: Catalogue
    probe: Callable[[], Sequence[str]]  # the hands on which a solution is diagnosed
    family: Callable[[Reading], Family]
    tie_break_advice: Callable[[Sequence[str]], Advice]  # for these categories
    neighbours: Callable[[Hands], Iterable[Hands]]  # hands that differ in one small way
    size: Callable[[Hands], Any]  # a smaller example is easier to read

    @cached_property
    def key(self) -> Callable[[str], tuple[int, ...]]:
        """From a hand to its right key."""
        return remembered(lambda hand: self.rulebook(hand).key)

    @cached_property
    def hand_class(self) -> Callable[[str], HandClass]:
        """From a hand to its level and its family."""

        def classify(hand: str) -> HandClass:
            reading = self.rulebook(hand)
            return HandClass(self.categories.index(reading.kind), self.family(reading))

        return remembered(classify)

    def level(self, hand: str) -> int:
        """The place of the hand's category on the ladder, from 0."""
        return self.hand_class(hand).level

    @cached_property
    def category_faults(self) -> Catalogue:
        """The faults that put some hands in a wrong category."""
        return self.catalogue.of_steps(self.catalogue.right.CATEGORY_STEPS)

    @cached_property
    def tie_break_faults(self) -> Catalogue:
        """The faults that put the hands of one category in a wrong order."""
        return self.catalogue.of_steps(self.catalogue.right.TIE_BREAK_STEPS)

    def rungs(self, hands: Iterable[str], key: Callable[[str], Any]) -> list[list[str]]:
        """The hands in groups by some key, with each group in its right order."""
        ordered = sorted(sorted(dict.fromkeys(hands), key=self.key), key=key)
        return [list(rung) for _, rung in groupby(ordered, key)]

    def by_level(self, hands: Iterable[str]) -> dict[int, list[str]]:
        """The hands of each category, in their right order."""
        return {self.level(rung[0]): rung for rung in self.rungs(hands, self.level)}

    @remembered
    def variants(self, hand: str) -> list[str]:
        """Some hands of the same class that differ from this one in a small way."""
        hand_class, near = self.hand_class(hand), mixed(dict.fromkeys(self.neighbours((hand,))))
        alike = (each for (each,) in near if self.hand_class(each) == hand_class)
        return [*islice((each for each in alike if self.key(each) != self.key(hand)), _VARIANTS)]

    def with_fresh(self, hands: Sequence[str]) -> list[str]:
        """These hands and some new ones like them, on which to test what is about to be said."""
        fresh = [each for hand in spread(hands, 3) for each in self.variants(hand)]
        # A rank that is missing here may have been set aside, because it makes a solution crash.
        ranks = {card[0] for hand in hands for card in cards_of(hand)}
        fresh = [hand for hand in fresh if all(card[0] in ranks for card in cards_of(hand))]
        return sorted(dict.fromkeys([*hands, *fresh]), key=self.key)

    def names(self, levels: Iterable[int]) -> list[str]:
        """The categories at these levels."""
        return [self.categories[level] for level in sorted(set(levels))]

    def in_words(self, levels: Iterable[int]) -> str:
        """The categories at these levels, or all but the others if that is shorter."""
        names = self.names(levels)
        others = [name for name in self.categories if name not in names]
        if len(others) + 2 >= len(names):
            return listed(names)
        return f"every {self.word} except {listed(others)}" if others else f"every {self.word}"


class Outcome(Enum):
    """What a solution makes of two hands, when it is given them in both orders."""

    FIRST = "the first hand wins"
    SECOND = "the second hand wins"
    TIE = "neither wins"
    BOTH = "whichever comes first wins"
    CRASH = "no result"


NO_WINNER = (Outcome.TIE, Outcome.BOTH)
OUTCOME_OF = {1: Outcome.FIRST, -1: Outcome.SECOND, 0: Outcome.TIE, None: Outcome.BOTH}


def predicted(key: Callable[[str], Any], pair: Pair) -> Outcome:
    """The outcome that a key gives."""
    return OUTCOME_OF[compare(key(pair[0]), key(pair[1]))]


def pairings(rungs: Rungs) -> Iterator[Pair]:
    """A hand and a lower one: every hand against the next rungs, and the ends of distant rungs."""
    for lower, upper in pairwise(rungs):
        if min(len(lower), len(upper)) <= 2:
            yield from product(upper, lower)
            continue
        for partners in lower, lower[::-1]:
            yield from islice(zip(cycle(upper), cycle(partners)), max(len(lower), len(upper)))
        yield from product((*upper[:2], upper[-1]), (*lower[-2:], lower[0]))
        if len(rungs) == 2:  # there is room for each hand to meet the nearest of the other rung
            yield from (*product(upper, lower[-1:]), *product(upper[:1], lower))
    strides = range(2, len(rungs)) if len(rungs) <= _FEW_RUNGS else (2, 7, len(rungs) // 2)
    for stride in strides:
        for lower, upper in zip(rungs, rungs[stride:], strict=False):
            yield from dict.fromkeys(product((upper[0], upper[-1]), (lower[-1], lower[0])))


class Comparer(ABC):
    """Answers for one solution. Asking costs a program a run, so questions come in bulk."""

    who: str  # such as "your key"
    on_a_tie = "calls it a tie"  # no more than can be seen of one
    sorts = False  # whether it compares all the hands that it is given with each other

    @abstractmethod
    def in_order(self, *ladders: Rungs) -> bool:
        """Whether, in each set of rungs, the hands on a rung beat those on the rungs before."""

    @abstractmethod
    def wrong_pair(self, rungs: Rungs) -> Pair:
        """For rungs that are not in order: a hand, and a lower one that it fails to beat."""

    @abstractmethod
    def outcomes(self, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
        """The outcome of each pair."""

    def outcome(self, pair: Pair) -> Outcome:
        """The outcome of one pair, with no other hands beside it."""
        return self.outcomes([pair])[pair]

    def with_a_winner(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Some of these pairs that do not tie, if any are found."""
        seen = self.outcomes(spread(pairs, 8))
        return [pair for pair in seen if seen[pair] not in NO_WINNER]

    @abstractmethod
    def crash(self, pairs: Sequence[Pair]) -> Crash | None:
        """What happens, if some pair gets no result."""

    @abstractmethod
    def wavers(self, hands: Sequence[str]) -> bool:
        """Whether asking again about the same hands gives another answer."""

    def can_meet(self, pair: Pair) -> bool:
        """Whether the solution has to be able to compare these two."""
        return True

    def example(self, pair: Pair, still: Callable[[Pair], bool]) -> Hands:
        """The hands to show a reader: these, or simpler ones of which `still` is true."""
        return pair

    def records(self, hands: Hands) -> Records:
        """An input on which a whole solution goes wrong over these hands."""
        return ()

    def aside(self, hands: Hands) -> str:
        """Anything more that helps to understand an example."""
        return ""
