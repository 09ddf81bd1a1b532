"""Poker (Project Euler 54): scores, tie-breaks, winners and the best five of several cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from typing import Any

from handcraft.cards import HAND_SIZE, RANK, SUITS, Hand, first_repeat, suited_cards, suited_hand
from handcraft.errors import InputError, plural
from handcraft.signatures import NAMES

__all__ = ["CATEGORIES", "best_five", "hand_key", "winners"]

CATEGORIES = (  # a category's index is its score
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
STRAIGHT, FLUSH, STRAIGHT_FLUSH = map(CATEGORIES.index, ["straight", "flush", "straight flush"])
WHEEL = (14, 5, 4, 3, 2)
LOW_WHEEL = (5, 4, 3, 2, 1)
HOLE_SIZE = 2  # the cards that a hold'em player has to themselves

# The largest group and the number of groups are enough to tell five cards' signature.
_SCORE_OF_GROUPS = {
    (int(signature[0]), len(signature)): CATEGORIES.index(name)
    for signature, name in NAMES.items()
    if name in CATEGORIES
}

Ranks = tuple[int, ...]
Key = tuple[int, ...]  # the score, then five ranks in the order in which they are compared
Pattern = tuple[Ranks, bool]  # all that matters of a hand: its ranks, and whether it is a flush
Round = tuple[str, ...]  # one hand for each player


def pattern(cards: Sequence[str]) -> Pattern:
    """The ranks of some cards, highest first, and whether they share one suit."""
    ranks = sorted([RANK[card[0]] for card in cards], reverse=True)
    return tuple(ranks), len({card[1] for card in cards}) == 1


def patterns() -> Iterator[Pattern]:
    """Every pattern that one deck can deal: one for each distinct strength."""
    for ranks in combinations_with_replacement(reversed(RANK.values()), HAND_SIZE):
        if ranks.count(ranks[0]) <= len(SUITS):
            yield ranks, False
        if len(set(ranks)) == HAND_SIZE:
            yield ranks, True


def straight_score(flush: bool) -> int:
    """The score of five ranks in a row."""
    return STRAIGHT_FLUSH if flush else STRAIGHT


@cache
def pattern_key(ranks: Ranks, flush: bool, wheel: bool = True) -> Key:
    """The key of any hand with these ranks, which come highest first."""
    if wheel and ranks == WHEEL:
        ranks = LOW_WHEEL
    # The sort is stable, so the higher rank stays first among groups of one size.
    ordered = sorted(ranks, key=ranks.count, reverse=True)
    repeats = _SCORE_OF_GROUPS[ranks.count(ordered[0]), len(set(ranks))]
    if repeats:
        return repeats, *ordered
    if ranks[0] - ranks[-1] == HAND_SIZE - 1:
        return straight_score(flush), *ordered
    return FLUSH if flush else 0, *ordered


def hand_key(hand: Hand, wheel: bool = True) -> Key:
    """A sortable key: the higher wins, and equal keys tie.

    With `wheel`, A 2 3 4 5 is the lowest straight; without it, the ace is only ever high.

    >>> hand_key("5H 5C 6S 7S KD")
    (1, 5, 5, 13, 7, 6)
    >>> hand_key("AH 2C 3D 4S 5H"), hand_key("AH 2C 3D 4S 5H", wheel=False)
    ((4, 5, 4, 3, 2, 1), (0, 14, 5, 4, 3, 2))
    """
    return pattern_key(*pattern(suited_hand(hand)), wheel)


def best_indexes(keys: Sequence[Any]) -> list[int]:
    """Where the highest key stands; more than one place if it is shared."""
    best = max(keys)
    return [index for index, key in enumerate(keys) if key == best]


def winners(hands: Iterable[Hand], wheel: bool = True) -> list[int]:
    """The indexes of the best hands, ascending, for any number of players.

    >>> winners(["2H 3D 5S 9C KD", "7H 7D 4C 6S JD", "7C 7S 4D 6H JH"])
    [1, 2]
    """
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise InputError("winners needs a list of hands, one for each player")
    keys = [hand_key(hand, wheel) for hand in hands]
    if not keys:
        raise InputError("there are no hands to compare; winners needs at least one")
    return best_indexes(keys)


def best_five(cards: Hand, wheel: bool = True) -> str:
    """The strongest hand among five, six or seven cards.

    >>> best_five("AH KH 2C 7H 9H 9S 3H")
    'AH KH 7H 9H 3H'
    """
    held = suited_cards(cards)
    if not HAND_SIZE <= len(held) <= HAND_SIZE + HOLE_SIZE:
        raise InputError(f"best_five needs 5, 6 or 7 cards, and got {plural(len(held), 'card')}")
    choices = combinations(suited_hand(held, len(held)), HAND_SIZE)
    return " ".join(max(choices, key=lambda five: pattern_key(*pattern(five), wheel)))


def hold_em_cards(holes: Iterable[Hand], board: Hand | None = None) -> list[list[str]]:
    """Each player's cards in Texas hold'em: two of their own, then the board, from one deck.

    >>> hold_em_cards(["AS AH", "KD KC"], "2C 7D 9H JS 3S")[1]
    ['KD', 'KC', '2C', '7D', '9H', 'JS', '3S']
    """
    shared = [] if board is None else suited_hand(board)
    own = [suited_hand(hole, HOLE_SIZE) for hole in holes]
    if repeat := first_repeat(chain(shared, *own)):
        raise InputError(f"{repeat} is dealt twice; hold'em is played with one deck")
    return [cards + shared for cards in own]


@dataclass
class Tally:
    """The running result of many rounds. A shared win is a tie, and nobody's win."""

    wheel: bool = True
    wins: Counter[int] = field(default_factory=Counter)
    ties: int = 0

    def add(self, hands: Round) -> list[int]:
        """Play one round, and return its winners."""
        best = winners(hands, self.wheel)
        if len(best) > 1:
            self.ties += 1
        else:
            self.wins[best[0]] += 1
        return best
