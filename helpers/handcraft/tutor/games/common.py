"""What Camel Cards and poker share: some faults, simpler hands, and a part of the comparer."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from handcraft.cards import RANKS, rank_name
from handcraft.tutor.diagnosis.faults import Advice, Fault, Records, Total
from handcraft.tutor.diagnosis.ladder import Comparer, Hands, Pair
from handcraft.tutor.diagnosis.solution import Solution
from handcraft.tutor.findings import Crash

Values = Mapping[str, int]  # of some cards

AS_LETTERS = {card: place for place, card in enumerate(sorted(RANKS), start=2)}
LETTERS = "The cards are compared as letters, and the alphabet puts T above K and K above A."


def wrong_values(
    right: Values, advice: Advice, name: Callable[[str], str] = rank_name
) -> list[Fault]:
    """The slips that any table of card values invites. Each form has the values that it changes."""
    order = sorted(right, key=right.__getitem__)
    as_text = sorted(order, key=lambda card: str(right[card]))
    rows = {
        "Lower cards beat higher ones.": {card: 20 - right[card] for card in order},
        "The values are compared as text, so '9' beats '10'.": {c: as_text.index(c) for c in order},
    }
    for low, high in pairwise(order):
        both = f"The {name(low)} and the {name(high)}"
        rows[f"The {name(high)} counts as the lowest card."] = {high: right[order[0]] - 1}
        rows[f"The {name(low)} counts as the highest card."] = {low: right[order[-1]] + 1}
        rows[f"{both} have the same value."] = {low: right[high]}
        rows[f"{both} have each other's values."] = {low: right[high], high: right[low]}
    return [Fault("values", [change], sentence, advice) for sentence, change in rows.items()]


# Each of these gives the indexes of the lines that are read.
def every_line(lines: Records) -> Iterable[int]:
    return range(len(lines))


def from_the_second_line(lines: Records) -> Iterable[int]:
    return range(1, len(lines))


def up_to_the_last_line(lines: Records) -> Iterable[int]:
    return range(len(lines) - 1)


def first_line_only(lines: Records) -> Iterable[int]:
    return [0]


def last_line_only(lines: Records) -> Iterable[int]:
    return [len(lines) - 1]


def _first_line_twice(total: Total, lines: Records) -> Any:
    return total([lines[0], *lines])


def _last_line_twice(total: Total, lines: Records) -> Any:
    return total([*lines, lines[-1]])


LOST_LINES = [
    Fault("keep", [from_the_second_line], "The first line is left out.", undo=_first_line_twice),
    Fault("keep", [up_to_the_last_line], "The last line is left out.", undo=_last_line_twice),
    Fault("keep", [first_line_only], "Only the first line of the file counts.", is_rare=True),
    Fault("keep", [last_line_only], "Only the last line of the file counts.", is_rare=True),
]


def with_hand(hands: Hands, which: int, hand: str) -> Hands:
    """Some hands, with one replaced."""
    return (*hands[:which], hand, *hands[which + 1 :])


def with_other_ranks(hands: Hands) -> Iterator[Hands]:
    """Some hands with two ranks swapped, or with every rank one lower."""
    present = [rank for rank in RANKS if rank in "".join(hands)]
    swaps = [str.maketrans(old + new, new + old) for old, new in product(present, RANKS)]
    for table in [*swaps, str.maketrans(RANKS[1:], RANKS[:-1])]:
        yield tuple(hand.translate(table) for hand in hands)


class TotalComparer(Comparer):
    """A whole solution. `total` gives its answers, with any fault in adding up undone."""

    def __init__(self, solution: Solution, total: Total) -> None:
        self.solution, self.total, self.who = solution, total, solution.who

    @abstractmethod
    def files_of(self, pairs: Sequence[Pair]) -> list[Records]:
        """Inputs in which the two hands of each pair have to be compared."""

    def crash(self, pairs: Sequence[Pair]) -> Crash | None:
        answers = map(self.solution.answer, self.files_of(pairs))
        return next((answer for answer in answers if isinstance(answer, Crash)), None)

    def wavers(self, hands: Sequence[str]) -> bool:
        return any(map(self.solution.wavers, self.files_of([*pairwise(hands[::-1])])))
