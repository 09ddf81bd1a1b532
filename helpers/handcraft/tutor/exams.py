"""The inputs that `debug` gives to a program.

`ordinary` holds only what the original puzzle could deal. What it never deals is kept apart,
since a program that ignores those cases has still solved the puzzle.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

from handcraft import full_house, poker
from handcraft.camel import Entry
from handcraft.full_house import Case
from handcraft.inputs import DATA, dealing, read_camel, read_full_house
from handcraft.poker import Round
from handcraft.signatures import counts
from handcraft.tutor import cases, catalogue
from handcraft.tutor.shrinking import house_size
from handcraft.tutor.steps import pattern_of

Records = list[Any]


class Exam(NamedTuple):
    """Inputs, small ones first."""

    ordinary: list[Records]
    unusual: dict[str, list[Records]]


def _with_bids(rng: Random, hands: Iterable[str]) -> list[Entry]:
    # Bids rise down the file, so a program that sorts (key, bid) pairs acts like a stable sort.
    hands = list(hands)
    return list(zip(hands, sorted(rng.sample(range(1, 1001), len(hands))), strict=True))


def _camel(rng: Random) -> Exam:
    hands = [hand for hand in cases.camel_probe() if hand != "JJJJJ"]
    files = [rng.sample(hands, size) for size in (30, 1000, 11, 999, 999, 999)]
    for file in files[2:]:
        file.insert(len(file) // 2, "JJJJJ")
    sample = list(read_camel(DATA / "camel_sample.txt"))
    repeated = [_with_bids(rng, rng.choices(files[0][:size], k=3 * size)) for size in (2, 20)]
    repeated[1].reverse()  # here falling bids are the point: equal hands keep their order
    return Exam(
        [sample[:1], sample, *(_with_bids(rng, file) for file in files)], {"equal hands": repeated}
    )


def _has_wheel(hands: Round) -> bool:
    return any(pattern_of(hand)[0] == poker.WHEEL for hand in hands)


def _one_way_and_back(rounds: list[Round]) -> list[Records]:
    """Player 1 wins every round, then none, so that two errors cannot cancel in the count."""
    won = [*map(dealing.stronger_first, rounds)]
    return [won, [hands[::-1] for hands in won]]


def _poker(rng: Random) -> Exam:
    matchups = [dealing.close] * 14 + [dealing.neighbouring] * 3 + [dealing.wrap]
    dealt = [dealing.poker_round(rng, rng.choice(matchups)) for _ in range(1500)]
    dealt += [dealing.from_one_deck(rng, 5, 5) for _ in range(800)]
    rng.shuffle(dealt)
    fair = [hands for hands in dealt if len(poker.winners(hands)) == 1 and not _has_wheel(hands)]
    wheels = [dealing.poker_round(rng, dealing.wheel) for _ in range(60)]
    ties = [
        hands for _ in range(90) if not _has_wheel(hands := dealing.poker_round(rng, dealing.tied))
    ]
    ordinary = [fair[:1], fair[:20], *_one_way_and_back(fair[:1000])]
    ordinary += [*_one_way_and_back(fair[1000:2000]), fair[500:1500]]
    return Exam(ordinary, {"wheels": _one_way_and_back(wheels), "ties": [ties[:30], ties[30:]]})


def _has_five(case: Case) -> bool:
    return counts(case.faces)[0] > 4


def _full_house(rng: Random) -> Exam:
    pool = [case for case in sorted(cases.house_probe(), key=house_size) if case.n >= 5]
    usual = [case for case in pool if not _has_five(case)]
    chosen = list(read_full_house(DATA / "full_house_sample.txt"))
    right = [full_house.solution(*case) for case in usual]
    for _, steps in catalogue.suspects("full-house", 1):
        exposing = [c for c, due in zip(usual, right, strict=True) if steps.solution(*c) != due]
        chosen += exposing[:1] + exposing[-1:]
    chosen += rng.sample(usual[len(usual) // 2 :], 40)
    for low, high in (2, 13), (8, 1):  # a slightly better triple against a far better pair
        chosen += cases.at_every_cap(rng, {low: 3, low + 1: 3, high: 2})
    five = [case for case in pool if _has_five(case)]
    return Exam(
        [[case] for case in chosen],
        {"five or more of a face": [[case] for case in five[:2] + rng.sample(five, 6)]},
    )


EXAMS: dict[str, Callable[[Random], Exam]] = {
    "camel": _camel,
    "poker": _poker,
    "full-house": _full_house,
}
