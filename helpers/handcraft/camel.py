"""Camel Cards (Advent of Code 2023, day 7): types, hex keys, jokers and winnings."""

from collections.abc import Iterable
from functools import cache

from handcraft.cards import RANK, Hand, camel_hand
from handcraft.signatures import NAMES, by_groups, counts

__all__ = ["TYPE_DIGIT", "TYPE_NAME", "hex_key", "ranked", "winnings"]

JOKER = "J"
TYPE_DIGIT = {signature: digit for digit, signature in enumerate(NAMES, start=1)}
TYPE_NAME = dict(enumerate(NAMES.values(), start=1))

Entry = tuple[str, int]  # a hand and its bid


@cache
def card_values(wild: str = "") -> dict[str, int]:
    """What each card is worth in a tie-break. Wild cards go below the 2, in the order given.

    >>> card_values()["J"], card_values("J")["J"]
    (11, 1)
    """
    return RANK | {card: value for value, card in enumerate(wild, start=2 - len(wild))}


def promoted_signature(cards: str, wild: str = "") -> str:
    """The signature once the wild cards have joined the largest group of the others.

    >>> promoted_signature("KTJJT", "J"), promoted_signature("JJJJJ", "J")
    ('41', '5')
    """
    others = [card for card in cards if card not in wild]
    largest, *rest = counts(others) or [0]
    return "".join(map(str, [largest + len(cards) - len(others), *rest]))


def type_digit(cards: str, wild: str = "") -> int:
    """The type of five cards, from 1 (high card) to 7 (five of a kind)."""
    return _type_of_sorted("".join(sorted(cards)), wild)


@cache
def _type_of_sorted(cards: str, wild: str) -> int:
    return TYPE_DIGIT[promoted_signature(cards, wild)]


def card_to_copy(cards: str) -> str:
    """The commonest card other than a joker, and the highest such; an ace if there is none."""
    return by_groups(cards.replace(JOKER, "") or "A", RANK.__getitem__)[0]


def promote(cards: str) -> str:
    """A hand that the jokers can imitate to reach their best type.

    >>> promote("KTJJT")
    'KTTTT'
    """
    return cards.replace(JOKER, card_to_copy(cards))


def hex_digits(values: Iterable[int]) -> str:
    """One hexadecimal digit for each value."""
    return "".join(["0123456789abcdef"[value] for value in values])


def hex_key(hand: Hand, jokers: bool = False) -> str:
    """The type digit, then one hexadecimal digit a card. A stronger hand has a higher key.

    >>> hex_key("32T3K"), hex_key("JJJJJ", jokers=True)
    ('232a3d', '711111')
    """
    cards, wild = camel_hand(hand), JOKER if jokers else ""
    return hex_digits([type_digit(cards, wild), *map(card_values(wild).__getitem__, cards)])


def ranked(entries: Iterable[Entry], jokers: bool = False) -> list[Entry]:
    """The (hand, bid) entries from weakest to strongest. Equal hands keep their order.

    >>> ranked([("KK677", 28), ("32T3K", 765)])
    [('32T3K', 765), ('KK677', 28)]
    """
    return sorted(entries, key=lambda entry: hex_key(entry[0], jokers))


def total(bids: Iterable[int]) -> int:
    """The sum of position times bid, for bids that come weakest hand first."""
    return sum(position * bid for position, bid in enumerate(bids, start=1))


def winnings(entries: Iterable[Entry], jokers: bool = False) -> int:
    """The sum of position times bid, with the weakest hand in position 1.

    >>> winnings([("KK677", 28), ("32T3K", 765)])
    821
    """
    return total(bid for _, bid in ranked(entries, jokers))
