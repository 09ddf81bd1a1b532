"""Poker showdown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations_with_replacement
from random import Random

from handcraft import poker
from handcraft.cards import HAND_SIZE, RANK, RANKS, SUITS, Hand
from handcraft.showdown import PokerReading, Reading, read_poker_hand
from handcraft.tutor import sections
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.keys import key_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.diagnosis.faults import Advice
from handcraft.tutor.diagnosis.ladder import Family, Hands, Rungs
from handcraft.tutor.exercises import cases
from handcraft.tutor.exercises.puzzles import every_poker_strength
from handcraft.tutor.games import poker_faults
from handcraft.tutor.games.poker_examiner import POKER


def card_from_nca(number: int, lowest: int = 2) -> str:
    return RANKS[number // 10 - lowest] + SUITS[number % 10]


def rank_as_a_number(number: int) -> str:
    return f"{number // 10}{SUITS[number % 10]}"


def straight_outs(
    ranks: Sequence[int], wheel: bool = True, different: bool = True, highest: int = RANK["A"]
) -> list[int]:
    def is_straight(five: list[int]) -> bool:
        if len(set(five)) == HAND_SIZE:
            return poker.pattern_key(tuple(sorted(five)[::-1]), False, wheel)[0] == poker.STRAIGHT
        return not different and max(five) - min(five) == HAND_SIZE - 1

    return [rank for rank in range(2, highest + 1) if is_straight([*ranks, rank])]


def _four_ranks() -> list[list[int]]:
    choices = combinations_with_replacement(RANK.values(), 4)
    return [Random(sum(r)).sample(r, 4) for r in choices if len(set(r)) == 4 or r[-1] - r[0] <= 4]


def _ranks_in_any_order(rng: Random) -> list[int]:
    return [RANK[card[0]] for card in cases.suited(rng, 4).split()]


_SHORT_CATEGORIES = [*poker.CATEGORIES[:5], "full house", "flush", *poker.CATEGORIES[7:]]
_LOW_STRAIGHT = Family(
    "with A 6 7 8 9",
    "wheel",
    Advice("That is the lowest straight: its ace counts as a 5.", sections.SHORT_DECK),
)


def _is_low_straight(hand: str) -> bool:
    return set(hand[::3]) == set("A6789")


def read_short_deck(hand: Hand) -> Reading:
    reading = read_poker_hand(hand)
    cards, kind, ranks = reading.cards, reading.kind, reading.key[1:]
    if _is_low_straight(" ".join(cards)):
        kind = poker.CATEGORIES[poker.straight_score(kind == "flush")]
        cards, ranks = (*cards[1:], cards[0]), (9, 8, 7, 6, 5)
    return PokerReading(cards, (_SHORT_CATEGORIES.index(kind), *ranks), kind)


def _short_deck_family(reading: Reading) -> Family:
    return _LOW_STRAIGHT if _is_low_straight(" ".join(reading.cards)) else POKER.family(reading)


def _in_short_deck(*hands: str) -> bool:
    return not set("".join(hands)) & set("2345")


def _short_deck_neighbours(hands: Hands) -> Iterator[Hands]:
    return (each for each in POKER.neighbours(hands) if _in_short_deck(*each))


@cache
def _short_deck_strengths() -> Rungs:
    rungs = [rung for rung in every_poker_strength() if _in_short_deck(*rung)]
    return sorted(rungs, key=lambda rung: read_short_deck(rung[0]).key)


def _short_deck_probe() -> list[str]:
    return [rung[0] for rung in _short_deck_strengths()]


_SHORT_VALUES = Advice(
    "The ranks rise through 6 7 8 9 T J Q K A; only in A 6 7 8 9 is the ace low.",
    sections.SHORT_DECK,
)
_SHORT_DECK = replace(
    POKER,
    categories=_SHORT_CATEGORIES,
    rulebook=read_short_deck,
    probe=_short_deck_probe,
    family=_short_deck_family,
    section=sections.SHORT_DECK,
    catalogue=poker_faults.variant(RANKS[4:], _SHORT_VALUES, {"6789A": {"A": 5}}),
    neighbours=_short_deck_neighbours,
)

EXERCISES: dict[str, Task | Exercise] = {
    "card_from_nca": Exercise(
        right=card_from_nca,
        cases=cases.NCAS,
        slips={
            partial(card_from_nca, lowest=0): (
                "Ranks start at 2 but a string's places start at 0, so subtract 2."
            ),
            rank_as_a_number: "Ranks from 10 up need their letters: T, J, Q, K and A.",
        },
    ),
    "straight_outs": Exercise(
        right=straight_outs,
        cases=_four_ranks,
        fresh=_ranks_in_any_order,
        slips={
            partial(straight_outs, wheel=False): (
                "The wheel is missing: an ace can also come before the 2."
            ),
            partial(straight_outs, different=False): (
                "A highest rank 4 above the lowest is not enough: all five must be different."
            ),
            partial(straight_outs, highest=13): (
                "The ace is never an out. A range must go up to 15 to reach 14."
            ),
        },
    ),
    "short_deck_key": key_task(
        ladder=_SHORT_DECK,
        everything=_short_deck_strengths,
        scope="every short-deck strength",
        fresh=partial(cases.suited, ranks=RANKS[4:]),
    ),
}
