"""Cases for the exercises. Most functions here make one more case at random, from the wording.

They favour what is rare in a fair deal, such as repeats, since that is where answers go wrong.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Any

from handcraft.camel import Entry
from handcraft.cards import HAND_SIZE, RANK, RANKS, SUITS
from handcraft.full_house import Case
from handcraft.inputs import dealing
from handcraft.inputs.generator import file_text
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.running.calls import Function

NCAS = [rank * 10 + suit for rank in RANK.values() for suit in range(len(SUITS))]


@cache
def camel_hands() -> list[str]:
    """Every hand of a low card, a joker and a high card, every two cards side by side, and more."""
    rng = Random("camel hands")
    hands = ["32T3K", "KTJJT", *map("".join, product("2JA", repeat=HAND_SIZE))]
    hands += [f"{first}{first}{second}{second}J" for first, second in product(RANKS, repeat=2)]
    hands += [
        pattern.replace("x", card) for pattern in ("2222x", "x2345", "xxxxx") for card in RANKS
    ]
    hands += [dealing.random_camel_hand(rng) for _ in range(350)]
    return list(dict.fromkeys(hands))


def of_a_hand(right: Function, slips: dict[Function, str]) -> Exercise:
    """An exercise whose argument is one Camel hand."""
    return Exercise(right=right, cases=camel_hands, fresh=hand, slips=slips)


def with_repeats(rng: Random, items: Sequence[Any], size: int = HAND_SIZE) -> list[Any]:
    """Some items, all drawn from a few of them."""
    few = rng.sample(items, rng.randint(1, min(len(items), 9)))
    return rng.choices(few, k=size)


def hand(rng: Random, ranks: str = RANKS) -> str:
    """A Camel hand."""
    return "".join(with_repeats(rng, ranks))


def entries(rng: Random) -> list[Entry]:
    """Hands and bids. Both may come more than once."""
    hands, highest = [hand(rng) for _ in range(12)], rng.choice([3, 1000, 1500])
    return [(each, rng.randint(1, highest)) for each in rng.choices(hands, k=rng.randint(1, 15))]


def camel_text(rng: Random) -> str:
    """A short input for Camel Cards."""
    return file_text(entries(rng))


def suited(rng: Random, size: int = HAND_SIZE, ranks: str = RANKS) -> str:
    """Cards from part of a deck, so that straights, flushes and groups are common."""
    while True:
        start = rng.randrange(len(ranks) - 3)
        run = (ranks[-1] + ranks)[start : start + rng.choice([2, 3, 5, 5, 6, 9])]
        suits = rng.sample(SUITS, rng.choice([1, 2, 4]))
        deck = [rank + suit for rank in dict.fromkeys(run) for suit in suits]
        if len(deck) >= size:
            return " ".join(rng.sample(deck, size))


def poker_round(rng: Random) -> str:
    """The ten cards of two players."""
    return suited(rng, 2 * HAND_SIZE)


def poker_text(rng: Random) -> str:
    """A short input for poker."""
    return "".join(f"{poker_round(rng)}\n" for _ in range(rng.randint(1, 6)))


def faces(rng: Random) -> list[int]:
    """Some of the cards of a deck, from 1 for the ace to 13."""
    few = rng.sample(range(1, 14), rng.randint(1, 13))
    return rng.sample(few * 4, rng.randint(1, 4 * len(few)))


def cap_and_faces(rng: Random) -> tuple[int, list[int]]:
    """A cap, which may be too low for any full house, and some cards."""
    return rng.randint(1, 70), faces(rng)


def house_case(rng: Random) -> Case:
    """A case of the full house puzzle."""
    cap, cards = cap_and_faces(rng)
    return Case(len(cards), cap, cards)
