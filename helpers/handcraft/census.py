"""How many of the 371,293 Camel hands each type has."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from handcraft import camel
from handcraft.cards import HAND_SIZE, RANKS, suitless_cards
from handcraft.signatures import counts

__all__ = ["camel_census"]


@cache
def _orders() -> dict[str, int]:
    """Each choice of five cards, and the number of orders in which it can be dealt."""
    return {
        "".join(cards): factorial(HAND_SIZE) // prod(map(factorial, counts(cards)))
        for cards in combinations_with_replacement(RANKS, HAND_SIZE)
    }


def camel_census(wild: str = "") -> dict[str, int]:
    """The number of hands of each type, weakest first, when the cards in `wild` are wild.

    >>> camel_census()["two pair"], camel_census("J")["two pair"]
    (25740, 19800)
    """
    wild, hands = suitless_cards(wild), Counter[int]()
    for cards, orders in _orders().items():
        hands[camel.type_digit(cards, wild)] += orders
    return {name: hands[digit] for digit, name in camel.TYPE_NAME.items()}
