"""The mistakes people make in the full-house puzzle."""

from collections.abc import Callable
from typing import Any

from handcraft.full_house import cost
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.steps import Candidate

Merit = Callable[[Candidate], Any]

_SUMS: list[Merit] = [lambda house: house.cost, lambda house: cost(*house.ranks)]
_AMONG_EQUAL_SUMS: list[Merit] = [
    lambda house: house.ranks,
    lambda house: house.faces,
    lambda house: house.seen,
    lambda house: -house.ranks[0],
    lambda house: -house.faces[0],
    lambda house: [-place for place in house.seen],
]


def _by(first: Merit, then: Merit) -> Merit:
    return lambda house: (first(house), then(house))


FULL_HOUSE = (
    Mistake(
        "ace-low",
        "05",
        "rank",
        [lambda face: face],
        "The ace is ranked by its number, 1, and so below the 2. It ranks above the king: "
        "sort with a key that lifts it to 14.",
    ),
    Mistake(
        "ace-costs-14",
        "05",
        "ace",
        [(14, 1), (14, 14)],
        "The ace counts as 14 in the sum. It is 14 only for sorting; it costs 1.",
    ),
    Mistake(
        "cap-ignored",
        "05",
        "fits",
        [lambda cost, cap: True],
        "The sum is never checked against the cap. A full house counts only if "
        "3 * triple + 2 * pair is at most the cap.",
    ),
    Mistake(
        "cap-exclusive",
        "05",
        "fits",
        [lambda cost, cap: cost < cap],
        "A sum equal to the cap is refused. It is allowed, so compare with <= and not <.",
    ),
    Mistake(
        "same-face-twice",
        "05",
        "may_pair",
        [
            lambda triple, pair, copies: True,
            lambda triple, pair, copies: pair != triple or copies > 4,
        ],
        "One face is used as both the triple and the pair. They must be different faces.",
    ),
    Mistake(
        "largest-sum",
        "05",
        "prefer",
        [_by(total, then) for total in _SUMS for then in _AMONG_EQUAL_SUMS],
        "The dearest full house is chosen. The sum only says whether a hand is allowed; "
        "the triple, and then the pair, say which is strongest.",
    ),
    Mistake(
        "pair-first",
        "05",
        "prefer",
        [lambda house: house.ranks[::-1]],
        "The pair is compared before the triple. The triple comes first, so it belongs in the "
        "outer loop.",
    ),
    Mistake(
        "best-triple-only",
        "05",
        "search",
        [lambda triples, fits: triples[:1], lambda triples, fits: [*filter(fits, triples)][:1]],
        "The search gives up when the best triple has no pair that fits. A weaker triple may "
        "have one, so try them all.",
    ),
)
