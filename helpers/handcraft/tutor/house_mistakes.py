"""The mistakes people make in the full-house puzzle."""

from handcraft.full_house import ace_high
from handcraft.tutor.mistake import Mistake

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
        "price",
        [ace_high],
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
        [
            lambda house, ranks, cost: (cost, ranks),
            lambda house, ranks, cost: (cost, house),
            lambda house, ranks, cost: (cost, -ranks[0]),
            lambda house, ranks, cost: (cost, -house[0]),
        ],
        "The dearest full house is chosen. The sum only says whether a hand is allowed; "
        "the triple, and then the pair, say which is strongest.",
    ),
    Mistake(
        "pair-first",
        "05",
        "prefer",
        [lambda house, ranks, cost: ranks[::-1]],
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
