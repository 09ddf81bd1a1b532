"""Joker promotion."""

from functools import partial
from typing import Any

from handcraft import camel
from handcraft.camel import JOKER
from handcraft.cards import RANK
from handcraft.signatures import signature
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.task import Task
from handcraft.tutor.exercises.cases import of_a_hand
from handcraft.tutor.exercises.puzzles import camel_key
from handcraft.tutor.running.calls import Function


def by_count_and_value(hand: str, card: str) -> Any:
    return hand.count(card), 1 if card == JOKER else RANK[card]


def by_count_alone(hand: str, card: str) -> Any:
    return hand.count(card)


def by_count_and_lateness(hand: str, card: str) -> Any:
    return hand.count(card), hand.rindex(card)


def by_count_and_letter(hand: str, card: str) -> Any:
    return hand.count(card), card


def by_value_alone(hand: str, card: str) -> Any:
    return RANK[card]


def card_to_copy(
    hand: str, key: Function = by_count_and_value, dropped: str = JOKER, for_five_jokers: str = "A"
) -> str:
    others = hand.replace(dropped, "") if hand.strip(JOKER) else for_five_jokers
    return max(others, key=partial(key, others))


def counting_jokers_as_jacks(hand: str) -> str:
    return max(hand, key=lambda card: (hand.count(card), RANK[card]))


def worst_signature(hand: str) -> str:
    return without_the_jokers(hand) + "1" * hand.count(JOKER)


def without_the_jokers(hand: str) -> str:
    return signature(hand.replace(JOKER, ""))


def one_single_for_all_jokers(hand: str) -> str:
    return without_the_jokers(hand) + ("1" if JOKER in hand else "")


def singles_in_front(hand: str) -> str:
    return "1" * hand.count(JOKER) + without_the_jokers(hand)


_COUNTED = "The jokers are counted too, so the answer can be J. Take them out first."

EXERCISES: dict[str, Task | Exercise] = {
    "card_to_copy": of_a_hand(
        camel.card_to_copy,
        {
            partial(card_to_copy, dropped=""): _COUNTED,
            partial(card_to_copy, dropped="", for_five_jokers=JOKER): _COUNTED,
            counting_jokers_as_jacks: _COUNTED,
            partial(card_to_copy, key=by_count_alone): (
                "Among equally common cards you take the first, not the highest."
            ),
            partial(card_to_copy, key=by_count_and_lateness): (
                "Among equally common cards you take the last, not the highest."
            ),
            partial(card_to_copy, key=by_count_and_letter): (
                "Equally common cards are compared as letters, which puts T above A. Use values."
            ),
            partial(card_to_copy, key=by_value_alone): (
                "That is the highest card. How often a card occurs must come first in the key."
            ),
            partial(card_to_copy, for_five_jokers=""): (
                "JJJJJ leaves no card to choose from, so it needs an answer of its own."
            ),
        },
    ),
    "worst_signature": of_a_hand(
        worst_signature,
        {
            signature: "The jokers still match each other. Each can be a different card.",
            without_the_jokers: "The jokers are missing. Each is still a group of one.",
            one_single_for_all_jokers: (
                "One 1 is added however many jokers there are. Add one for each."
            ),
            singles_in_front: "A signature has its largest count first, so the 1s go at the end.",
        },
    ),
    "two_wild_key": camel_key("J2"),
}
