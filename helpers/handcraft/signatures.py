"""Count signatures: the pattern of repeats in a hand, which all three games care about."""

from collections.abc import Callable, Sequence
from typing import TypeVar

__all__ = ["NAMES", "signature"]

Card = TypeVar("Card")

NAMES = {  # weakest first
    "11111": "high card",
    "2111": "one pair",
    "221": "two pair",
    "311": "three of a kind",
    "32": "full house",
    "41": "four of a kind",
    "5": "five of a kind",
}


def counts(cards: Sequence[object]) -> list[int]:
    """How often each different card occurs, largest count first."""
    return sorted(map(cards.count, set(cards)), reverse=True)


def signature(cards: Sequence[object]) -> str:
    """The counts of a hand's cards, largest first, as digits.

    >>> signature("KK677")
    '221'
    """
    return "".join(map(str, counts(cards)))


def by_groups(cards: Sequence[Card], rank: Callable[[Card], int]) -> list[Card]:
    """The cards with the largest group first, and the higher rank first among equal groups.

    >>> by_groups([14, 5, 9, 5, 2], int)
    [5, 5, 14, 9, 2]
    """
    ranks = [rank(card) for card in cards]
    return sorted(cards, key=lambda card: (ranks.count(rank(card)), rank(card)), reverse=True)
