"""Ace-high sorting."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, permutations, product
from random import Random
from typing import Any

from handcraft.full_house import ace_high, at_least, cost, fits, houses
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.task import Task
from handcraft.tutor.exercises import cases
from handcraft.tutor.games.house_examiner import most_of_a_deck, probe
from handcraft.tutor.running.calls import Arguments, Function
from handcraft.tutor.shrinking import one_item_fewer


def with_one_face_twice(faces: list[int]) -> list[tuple[int, int]]:
    return list(product(at_least(3, faces), at_least(2, faces)))


def below(price: int, cap: int) -> bool:
    return price < cap


def whatever_it_costs(price: int, cap: int) -> bool:
    return True


def lowest_cap(
    faces: list[int],
    price: Callable[[int], int] = int,
    choices: Function = houses,
    choose: Function = min,
    has_a_default: bool = True,
) -> Any:
    costs = [cost(price(triple), price(pair)) for triple, pair in choices(faces)]
    return choose(costs, default=0) if has_a_default else choose(costs)


def count_houses(
    cap: int, faces: list[int], choices: Function = houses, fits: Function = fits
) -> int:
    return sum(fits(cost(*house), cap) for house in choices(faces))


def best_two_pair(
    cap: int, faces: list[int], rank: Function = ace_high, apart: bool = True, fits: Function = fits
) -> list[int]:
    pairs, singles = (sorted(at_least(n, faces), key=rank, reverse=True) for n in (2, 1))
    for (high, low), single in product(combinations(pairs, 2), singles):
        if not (apart and single in (high, low)) and fits(2 * high + 2 * low + single, cap):
            return [high, low, single]
    return [0, 0, 0]


def _heaps() -> list[Arguments]:
    heaps = dict.fromkeys(tuple(faces) for _, faces in _capped_heaps())
    in_order = [[*range(1, 14)] * 3, [*range(13, 0, -1)] * 3]
    one_house = [[triple] * 3 + [pair] * 2 for triple, pair in permutations(range(1, 14), 2)]
    return [(list(faces),) for faces in [*heaps, *in_order, *one_house]]


def _capped_heaps() -> list[Arguments]:
    return [(case.cap, case.faces) for case in probe() + most_of_a_deck()]


def _heaps_with_pairs() -> list[Arguments]:
    """The cap is at, or just below, the cost of some two pair. Last come the extremes."""
    rng, found = Random("two pair"), _capped_heaps()[::3]
    for _ in range(250):
        kinds = rng.sample([1, 1, *range(1, 14)], 5)
        faces = [
            face
            for face, count in zip(kinds, [2, 2, *rng.choices([1, 2, 3], k=3)], strict=True)
            for _ in range(count)
        ]
        rng.shuffle(faces)
        price = 2 * kinds[0] + 2 * kinds[1] + kinds[2]
        found += [(price, faces), (price - 1, faces)]
    for high, low, single in [*permutations([1, 2, 3]), *permutations([11, 12, 13])]:
        found.append((2 * high + 2 * low + single, [high, low, single, high, low]))
    return found


_EXACT = "A cost equal to the cap is allowed."
_ONE_FACE = "One face is used as the triple and as the pair."

EXERCISES: dict[str, Task | Exercise] = {
    "lowest_cap": Exercise(
        right=lowest_cap,
        cases=_heaps,
        fresh=cases.faces,
        simpler=one_item_fewer,
        slips={
            partial(lowest_cap, price=ace_high): "The ace costs 1, not 14.",
            partial(lowest_cap, choices=with_one_face_twice): _ONE_FACE,
            partial(lowest_cap, has_a_default=False): "With no full house, return 0.",
            partial(lowest_cap, choose=max): (
                "That is the most expensive full house, and not the cheapest."
            ),
        },
    ),
    "count_houses": Exercise(
        right=count_houses,
        cases=_capped_heaps,
        fresh=cases.cap_and_faces,
        simpler=one_item_fewer,
        slips={
            partial(count_houses, fits=below): _EXACT,
            partial(count_houses, choices=with_one_face_twice): _ONE_FACE,
            partial(count_houses, fits=whatever_it_costs): "The cap makes no difference.",
        },
    ),
    "best_two_pair": Exercise(
        right=best_two_pair,
        cases=_heaps_with_pairs,
        fresh=cases.cap_and_faces,
        simpler=one_item_fewer,
        slips={
            partial(best_two_pair, rank=int): "The ace is ranked lowest. It is the highest.",
            partial(best_two_pair, fits=below): _EXACT,
            partial(best_two_pair, apart=False): "The single card must differ from both pairs.",
        },
    ),
}
