"""What the tutor tries: a quick probe that every known mistake fails, and then everything."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, combinations, permutations, product
from random import Random

from handcraft import camel, full_house, poker
from handcraft.cards import HAND_SIZE, RANKS
from handcraft.full_house import Case
from handcraft.inputs import dealing

Rungs = list[Sequence[str]]  # hands from weakest to strongest; those on one rung tie
DRESSINGS = 3  # how many choices of suits and card order each poker strength is tried in


@cache
def camel_probe() -> list[str]:
    """Every hand of a low card, a joker and a high card, and a spread of others."""
    rng = Random("camel probe")
    hands = [*map("".join, product("2JA", repeat=HAND_SIZE))]
    hands += [
        pattern.replace("x", card) for pattern in ("2222x", "x2345", "xxxxx") for card in RANKS
    ]
    hands += [dealing.camel_hand(rng) for _ in range(1200)]
    return list(dict.fromkeys(hands))


@cache
def camel_rungs(wild: str = "") -> Rungs:
    """All 371,293 hands."""
    cards = sorted(RANKS, key=camel.card_values(wild).__getitem__)
    hands = map("".join, product(cards, repeat=HAND_SIZE))
    return list(zip(sorted(hands, key=partial(camel.type_digit, wild=wild))))


@cache
def poker_probe() -> list[str]:
    """Close calls in every category, ties in different suits, wheels and would-be straights."""
    rng = Random("poker probe")
    matchups = [dealing.close] * 400 + [dealing.tied] * 100
    patterns = list(chain.from_iterable(matchup(rng) for matchup in matchups))
    patterns += [category[end] for category in dealing.ladder() for end in (0, 1, -1)]
    patterns += product([poker.WHEEL, *dealing.WRAPS], [False, True] * 2)
    return list(dict.fromkeys(dealing.dress(rng, pattern) for pattern in patterns))


@cache
def poker_rungs() -> Rungs:
    """All 7,462 strengths."""
    rng = Random("poker rungs")
    patterns = chain.from_iterable(dealing.ladder())
    return [[dealing.dress(rng, pattern) for _ in range(DRESSINGS)] for pattern in patterns]


def at_every_cap(rng: Random, copies: dict[int, int]) -> list[Case]:
    """One set of faces, with the cap at and just below each cost that could matter."""
    faces = [face for face, count in copies.items() for _ in range(count)]
    rng.shuffle(faces)
    costs = {full_house.cost(*house) for house in full_house.houses(faces)}
    caps = sorted({100, *costs, *(cost - 1 for cost in costs)})
    return [Case(len(faces), cap, faces) for cap in caps]


@cache
def house_probe() -> list[Case]:
    """Small cases around the ace, and a spread of larger ones."""
    rng, cases = Random("house probe"), []
    for counts in product([0, 2, 3, 5], [0, 1, 3], [0, 2, 3], [0, 2, 4]):
        if any(counts):
            cases += at_every_cap(rng, dict(zip([1, 2, 4, 13], counts, strict=True)))
    return cases + [dealing.full_house_case(rng) for _ in range(300)]


@cache
def house_cases() -> list[Case]:
    """Every two faces in one to five copies, and every three as triples or pairs, at every cap."""
    rng, faces = Random("house cases"), range(1, 14)
    two = product(permutations(faces, 2), [(1, 4), (2, 2), (2, 3), (3, 3), (2, 4), (1, 5), (2, 5)])
    three = product(combinations(faces, 3), product([2, 3], repeat=3))
    sets = [dict(zip(kinds, counts, strict=True)) for kinds, counts in chain(two, three)]
    return [case for copies in sets for case in at_every_cap(rng, copies)]
