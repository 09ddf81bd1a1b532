"""The tasks that are not tied to one lesson: the three keys, and the full house."""

from functools import cache, partial
from itertools import chain, product
from random import Random

from handcraft import camel, poker
from handcraft.cards import HAND_SIZE, RANKS
from handcraft.inputs import dealing
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.keys import key_task
from handcraft.tutor.checking.solvers import house_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.diagnosis.ladder import Rungs
from handcraft.tutor.exercises import cases
from handcraft.tutor.games.camel_examiner import camel_ladder
from handcraft.tutor.games.poker_examiner import POKER

DRESSINGS = 3  # how many choices of suits and card order each poker strength is tried in


@cache
def _every_camel_hand(wild: str) -> Rungs:
    cards = sorted(RANKS, key=camel.card_values(wild).__getitem__)
    by_type: dict[int, list[str]] = {digit: [] for digit in camel.TYPE_NAME}
    # A type does not depend on the order of the cards, so many starts have the same endings.
    endings = cache(
        lambda start: [(card, by_type[camel.type_digit(start + card, wild)]) for card in cards]
    )
    for four in product(cards, repeat=HAND_SIZE - 1):
        start = "".join(four)
        for card, own in endings("".join(sorted(four))):
            own.append(start + card)
    return list(zip(chain.from_iterable(by_type.values())))


@cache
def every_poker_strength() -> Rungs:
    """All 7,462, weakest first."""
    rng = Random("poker rungs")
    patterns = chain.from_iterable(dealing.patterns_by_score())
    return [[dealing.dress(rng, pattern) for _ in range(DRESSINGS)] for pattern in patterns]


@cache
def _equals_of_the_probe() -> list[str]:
    rng = Random("equal hands")
    hands = [dealing.dress(rng, poker.pattern(hand.split())) for hand in POKER.probe()[::3]]
    return [hand for hand in dict.fromkeys(hands) if hand not in POKER.probe()]


def camel_key(wild: str) -> Task:
    """A key for Camel Cards in which these cards are wild."""
    everything = partial(_every_camel_hand, wild)
    return key_task(
        ladder=camel_ladder(wild),
        everything=everything,
        scope="all 371,293 hands",
        fresh=cases.hand,
    )


TASKS: dict[str, Task | Exercise] = {
    "camel_key": camel_key(""),
    "joker_key": camel_key(camel.JOKER),
    "poker_key": key_task(
        ladder=POKER,
        everything=every_poker_strength,
        scope="all 7,462 strengths, in varied suits and orders,",
        fresh=cases.suited,
        more_hands=_equals_of_the_probe,
    ),
    "full_house": house_task(fresh=cases.house_case),
}
