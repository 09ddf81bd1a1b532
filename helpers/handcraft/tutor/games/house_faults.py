"""The full house as a few named steps, and the table of ways to get one of them wrong."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from handcraft import full_house
from handcraft.full_house import ACE, NO_HOUSE, Case, House, ace_high
from handcraft.poker import Ranks
from handcraft.tutor import sections
from handcraft.tutor.diagnosis.faults import Advice, Catalogue, Fault, unchanged


class Candidate(NamedTuple):
    """All that a solution might choose a full house by. Each tuple is triple first."""

    faces: House
    ranks: Ranks
    cost: int
    seen: Ranks  # where each face first stands in the input


def three_or_more(copies: int) -> bool:
    return copies >= 3


def two_or_more(copies: int) -> bool:
    return copies >= 2


def different_faces(triple: int, pair: int, copies: int) -> bool:
    return pair != triple


def triple_then_pair(house: Candidate) -> Any:
    return house.ranks


@dataclass(frozen=True)
class HouseSteps:
    """The largest full house under a cap. The defaults are right."""

    rank: Callable[[int], int] = ace_high
    ace: tuple[int, int] = (ACE, ACE)  # the ace's price, and its number in an answer
    cost: Callable[[int, int], int] = full_house.cost
    fits: Callable[[int, int], bool] = full_house.fits
    is_triple: Callable[[int], bool] = three_or_more
    is_pair: Callable[[int], bool] = two_or_more
    may_pair: Callable[[int, int, int], bool] = different_faces
    prefer: Callable[[Candidate], Any] = triple_then_pair
    search: Callable[[list[House], Callable[[House], bool]], list[House]] = unchanged
    report: Callable[[list[int]], Any] = unchanged

    def solution(self, n: int, cap: int, faces: list[int]) -> Any:
        """The answer to one case."""

        def cost(house: House) -> int:
            return self.cost(*(self.ace[0] if face == ACE else face for face in house))

        def fits(house: House) -> bool:
            return self.fits(cost(house), cap)

        def merit(house: House) -> Any:
            ranks, seen = (tuple(map(each, house)) for each in (self.rank, faces.index))
            return self.prefer(Candidate(house, ranks, cost(house), seen))

        present = sorted(set(faces), key=self.rank, reverse=True)
        pairs = [face for face in present if self.is_pair(faces.count(face))]
        houses = [
            (triple, pair)
            for triple in present
            if self.is_triple(faces.count(triple))
            for pair in pairs
            if self.may_pair(triple, pair, faces.count(pair))
        ]
        best = max(filter(fits, self.search(houses, fits)), key=merit, default=NO_HOUSE)
        return self.report([self.ace[1] if face == ACE else face for face in best])

    def answer(self, cases: Sequence[Case]) -> Any:
        """The answer to a file of one case."""
        [case] = cases
        return self.solution(*case)


# What people write in place of a step.

Merit = Callable[[Candidate], Any]
Fits = Callable[[House], bool]


def always(*anything: int) -> bool:
    return True


def same_face_if_five(triple: int, pair: int, copies: int) -> bool:
    return pair != triple or copies >= 5


def sum_of_faces(house: Candidate) -> int:
    return house.cost


def sum_of_ranks(house: Candidate) -> int:
    return full_house.cost(*house.ranks)


def higher_faces(house: Candidate) -> Any:
    return house.faces


def lower_rank(house: Candidate) -> Any:
    return -house.ranks[0]


def lower_face(house: Candidate) -> Any:
    return -house.faces[0]


def last_found(house: Candidate) -> Any:
    return house.seen


def first_found(house: Candidate) -> Any:
    return [-place for place in house.seen]


def largest_sum(total: Merit, among_equals: Merit, house: Candidate) -> Any:
    return total(house), among_equals(house)


def pair_then_triple(house: Candidate) -> Any:
    return house.ranks[::-1]


def best_triple(houses: list[House], fits: Fits) -> list[House]:
    return [house for house in houses if house[0] == houses[0][0]]


def best_triple_that_fits_alone(houses: list[House], fits: Fits) -> list[House]:
    return best_triple([house for house in houses if fits((house[0], 0))], fits)


def weighted(weights: House, triple: int, pair: int) -> int:
    return weights[0] * triple + weights[1] * pair


def ace_level_with_king(face: int) -> int:
    return 13 if face == ACE else face


def weakest(house: Candidate) -> Any:
    return [-rank for rank in house.ranks]


def lowest_pair(house: Candidate) -> Any:
    return house.ranks[0], -house.ranks[1]


def lowest_triple(house: Candidate) -> Any:
    return -house.ranks[0], house.ranks[1]


def ace_low_in_pair(house: Candidate) -> Any:
    return house.ranks[0], house.faces[1]


def ace_low_in_triple(house: Candidate) -> Any:
    return house.faces[0], house.ranks[1]


def ranks_as_decimal(house: Candidate) -> Any:
    return 10 * house.ranks[0] + house.ranks[1]


def strongest_only(houses: list[House], fits: Fits) -> list[House]:
    return houses[:1]


def best_pair_of_each(houses: list[House], fits: Fits) -> list[House]:
    return list({house[0]: house for house in reversed(houses)}.values())


def lower_pair(triple: int, pair: int, copies: int) -> bool:
    return ace_high(pair) < ace_high(triple)


def pair_first(answer: list[int]) -> Any:
    return answer[::-1]


def ace_as_14(answer: list[int]) -> Any:
    return [ace_high(face) for face in answer]


def nothing_as(other: Any, answer: list[int]) -> Any:
    return other if tuple(answer) == NO_HOUSE else answer


# The table. Where two rows fit equally well, the earlier one is reported.

_COST = Advice("The cost is 3 * triple + 2 * pair.", sections.HOUSE_RULES)
_CAP = Advice("A full house counts if its cost is at most the cap.", sections.HOUSE_RULES)
_ENOUGH = Advice(
    "Any face with three copies or more can be the triple, and any with two or more the pair.",
    sections.TRIPLES,
)
_ORDER = Advice(
    "The higher triple wins, and then the higher pair, with the ace highest.", sections.HOUSE_RULES
)
_ACE = Advice(
    "The ace ranks above the king, both as the triple and as the pair.", sections.ACE_HIGH
)
_EVERY = Advice("Try every triple with every other pair, until one fits.", sections.PITFALLS)
_FORM = Advice(
    "The answer is [triple, pair], with the ace as 1, or [0, 0] if nothing fits.",
    sections.HOUSE_RULES,
)
_AMONG_EQUALS = [triple_then_pair, higher_faces, last_found, lower_rank, lower_face, first_found]

FAULTS = [
    Fault(
        "rank",
        [unchanged],
        "The ace is ranked by its number, 1, and so below the 2.",
        Advice("The ace ranks above the king, so sort it as 14.", sections.ACE_HIGH),
        id="ace-low",
    ),
    Fault(
        "ace",
        [(14, 1), (14, 14)],
        "The ace counts as 14 in the sum.",
        Advice("The ace is 14 only for sorting; it costs 1.", sections.ACE_HIGH),
        id="ace-costs-14",
    ),
    Fault("fits", [always], "The sum is never checked against the cap.", _CAP, id="cap-ignored"),
    Fault(
        "fits",
        [operator.lt],
        "A sum equal to the cap is refused.",
        Advice("Such a sum is allowed, so compare with <= and not <.", sections.PITFALLS),
        id="cap-exclusive",
    ),
    Fault(
        "may_pair",
        [always, same_face_if_five],
        "One face is used as both the triple and the pair.",
        Advice("The triple and the pair must be different faces.", sections.PITFALLS),
        id="same-face-twice",
    ),
    Fault(
        "prefer",
        [
            partial(largest_sum, total, among_equals)
            for total in (sum_of_faces, sum_of_ranks)
            for among_equals in _AMONG_EQUALS
        ],
        "The full house with the largest sum is chosen.",
        Advice(f"The sum only says whether a hand is allowed. {_ORDER.text}", sections.PITFALLS),
        id="largest-sum",
    ),
    Fault(
        "prefer",
        [pair_then_triple],
        "The pair is compared before the triple.",
        Advice("The triple comes first, so it belongs in the outer loop.", sections.PITFALLS),
        id="pair-first",
    ),
    Fault(
        "search",
        [best_triple, best_triple_that_fits_alone],
        "The search stops when the best triple has no pair that fits.",
        Advice("A weaker triple may have a pair that fits, so try them all.", sections.PITFALLS),
        id="best-triple-only",
    ),
    Fault("cost", [partial(weighted, (1, 1))], "Each face is counted once in the cost.", _COST),
    Fault(
        "cost", [partial(weighted, (2, 3))], "The cost is taken as 2 * triple + 3 * pair.", _COST
    ),
    Fault("cost", [partial(weighted, (3, 0))], "The pair is left out of the cost.", _COST),
    Fault("cost", [partial(weighted, (3, 1))], "The cost has only one card of the pair.", _COST),
    Fault("fits", [operator.ge, operator.gt], "The test of the cap is the wrong way round.", _CAP),
    Fault("fits", [operator.eq], "The cost has to be exactly the cap.", _CAP),
    Fault(
        "is_triple",
        [partial(operator.eq, 3)],
        "Only a face with exactly three copies is used as the triple.",
        _ENOUGH,
    ),
    Fault(
        "is_triple",
        [partial(operator.lt, 3)],
        "Only a face with four copies or more is used as the triple.",
        _ENOUGH,
    ),
    Fault("is_triple", [two_or_more], "Two copies are used as a triple.", _ENOUGH),
    Fault(
        "is_pair",
        [partial(operator.eq, 2)],
        "Only a face with exactly two copies is used as the pair.",
        _ENOUGH,
    ),
    Fault("is_pair", [three_or_more], "A face with two copies is never the pair.", _ENOUGH),
    Fault("is_pair", [always], "A single card is used as a pair.", _ENOUGH),
    Fault("may_pair", [lower_pair], "The pair has to be lower than the triple.", _EVERY),
    Fault("rank", [ace_level_with_king], "The ace has the same rank as the king.", _ACE),
    Fault("prefer", [weakest], "The weakest full house is chosen.", _ORDER),
    Fault("prefer", [lowest_pair], "With equal triples, the lower pair wins.", _ORDER),
    Fault("prefer", [lowest_triple], "The lowest triple is chosen.", _ORDER),
    Fault("prefer", [ace_low_in_pair], "The ace is the highest triple but the lowest pair.", _ACE),
    Fault(
        "prefer", [ace_low_in_triple], "The ace is the highest pair but the lowest triple.", _ACE
    ),
    Fault("prefer", [ranks_as_decimal], "A high pair can outweigh a higher triple.", _ORDER),
    Fault("prefer", [first_found], "The first full house in the input is chosen.", _ORDER),
    Fault("prefer", [last_found], "The last full house in the input is chosen.", _ORDER),
    Fault("search", [strongest_only], "Only the strongest full house is tried.", _EVERY),
    Fault("search", [best_pair_of_each], "Only the best pair is tried with each triple.", _EVERY),
    Fault("report", [pair_first], "The answer has the pair first.", _FORM),
    Fault("report", [ace_as_14], "The answer has the ace as 14.", _FORM),
    Fault(
        "report",
        [partial(nothing_as, other) for other in (None, 0, [], [-1, -1])],
        "When nothing fits, the answer is not [0, 0].",
        _FORM,
    ),
]
CATALOGUE = Catalogue(HouseSteps(), FAULTS)
