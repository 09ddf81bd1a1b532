"""The three puzzles from a blank cell, and the steps on the way."""

from functools import partial
from random import Random

from handcraft import camel, full_house, poker
from handcraft.camel import Entry
from handcraft.inputs.generator import file_text
from handcraft.signatures import counts
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.methods import own_work
from handcraft.tutor.checking.solvers import house_task, total_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.exercises import cases
from handcraft.tutor.exercises.cases import of_a_hand
from handcraft.tutor.games.camel_examiner import CAMEL_EXAMINER, JOKER_EXAMINER
from handcraft.tutor.games.poker_examiner import POKER, POKER_EXAMINER
from handcraft.tutor.running.calls import Function
from handcraft.tutor.shrinking import one_item_fewer


def parse_camel(text: str) -> list[Entry]:
    return [(line.split()[0], int(line.split()[1])) for line in text.splitlines()]


def bids_as_text(text: str) -> list[list[str]]:
    return [line.split() for line in text.splitlines()]


def total_from_zero(bids: list[int]) -> int:
    return camel.total(bids) - sum(bids)


def _bids(rng: Random) -> list[int]:
    return [bid for _, bid in cases.entries(rng)]


def joker_counts(hand: str) -> list[int]:
    return [int(digit) for digit in camel.promoted_signature(hand, camel.JOKER)]


def parse_round(line: str) -> tuple[str, str]:
    return " ".join(line.split()[:5]), " ".join(line.split()[5:])


def hands_as_lists(line: str) -> list[list[str]]:
    return [hand.split() for hand in parse_round(line)]


def poker_ranks(hand: str) -> list[int]:
    return sorted(poker.hand_key(hand)[1:], reverse=True)


def ranks_with_a_high_ace(hand: str) -> list[int]:
    return sorted(poker.hand_key(hand, wheel=False)[1:], reverse=True)


def poker_score(hand: str) -> int:
    return poker.hand_key(hand)[0]


def score_without_the_wheel(hand: str) -> int:
    return poker.hand_key(hand, wheel=False)[0]


def parse_case(text: str) -> tuple[int, list[int]]:
    _, cap, *faces = map(int, text.split())
    return cap, faces


def _case_text(rng: Random) -> str:
    case = cases.house_case(rng)
    return file_text([case._replace(cap=rng.choice([case.cap, 100, 12_345]))])


def with_exactly(count: int, faces: list[int]) -> list[int]:
    return [face for face in full_house.at_least(count, faces) if faces.count(face) == count]


def faces_with(
    count: int,
    faces: list[int],
    find: Function = full_house.at_least,
    rank: Function = full_house.ace_high,
) -> list[int]:
    return sorted(find(count, faces), key=rank, reverse=True)


_NO_WHEEL = "In A 2 3 4 5, the wheel, the ace counts as 1."

EXERCISES: dict[str, Task | Exercise] = {
    "camel_part1": total_task(examiner=CAMEL_EXAMINER, fresh=cases.camel_text, methods=[own_work]),
    "camel_part2": total_task(examiner=JOKER_EXAMINER, fresh=cases.camel_text, methods=[own_work]),
    "poker_wins": total_task(examiner=POKER_EXAMINER, fresh=cases.poker_text, methods=[own_work]),
    "best_full_house": house_task(fresh=cases.house_case, from_text=True, methods=[own_work]),
}
STEPS: dict[str, Task | Exercise] = {  # help on the way, which nobody has to take
    "parse_camel": Exercise(
        right=parse_camel,
        cases=["32T3K 765\nT55J5 684\n"],
        fresh=cases.camel_text,
        slips={bids_as_text: "The bids are still text. Turn each into a number with int()."},
    ),
    "add_winnings": Exercise(
        right=camel.total,
        cases=[[5, 2, 3]],
        fresh=_bids,
        slips={total_from_zero: "The positions start at 0. Give enumerate start=1."},
    ),
    "joker_counts": of_a_hand(
        joker_counts, {counts: "The jokers are counted as a group of their own."}
    ),
    "parse_round": Exercise(
        right=parse_round,
        cases=(),
        fresh=cases.poker_round,
        slips={hands_as_lists: 'The cards are right. Join each five with " ".join(...).'},
    ),
    "poker_ranks": Exercise(
        right=poker_ranks,
        cases=POKER.probe,
        fresh=cases.suited,
        slips={ranks_with_a_high_ace: _NO_WHEEL},
    ),
    "poker_score": Exercise(
        right=poker_score,
        cases=POKER.probe,
        fresh=cases.suited,
        slips={score_without_the_wheel: _NO_WHEEL},
    ),
    "parse_case": Exercise(right=parse_case, cases=(), fresh=_case_text),
    "faces_with": Exercise(
        right=full_house.at_least,
        cases=[(2, [5, 13, 1, 8, 5, 13, 1, 5])],
        fresh=lambda rng: (rng.randint(1, 4), cases.faces(rng)),
        simpler=one_item_fewer,
        slips={
            partial(faces_with, rank=int): (
                "The ace is last. It is the strongest face, so sort with a key."
            ),
            partial(faces_with, find=with_exactly): (
                "A face with more copies than that can be used too. Compare with >=."
            ),
        },
    ),
}
