from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handcraft import InputError
from handcraft.full_house import reason, solution
from handcraft.tutor.games import house_examiner


@cache
def houses_among(faces):
    """Try every five cards. The cases have the same faces under many caps."""
    fives = set(combinations(faces, 5))
    return [(a, b, c, d, e) for a, b, c, d, e in fives if a == b != d == e and c in (b, d)]


def brute_force(cap, faces):
    strength = [0, 14, *range(2, 14)]
    houses = [[0, 0]]
    for a, b, c, d, e in houses_among(tuple(sorted(faces))):
        if a + b + c + d + e <= cap:
            houses.append([c, a + e - c])
    return max(houses, key=lambda house: [strength[face] for face in house])


@pytest.mark.slow
def test_systematic_cases_against_brute_force():
    for n, cap, faces in house_examiner.everything():
        assert solution(n, cap, faces) == brute_force(cap, faces)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([1, 2, 6, 12, 13]), max_size=12), st.integers(0, 70))
def test_random_cases_against_brute_force(faces, cap):
    assert solution(len(faces), cap, faces) == brute_force(cap, faces)


def test_letters_are_faces():
    assert solution(6, 50, ["K", "k", 13, "A", "a", 1]) == [1, 13]


def test_the_reason_for_no_answer():
    assert "costs 12, over the cap of 11" in reason(11, [2, 2, 2, 3, 3])
    assert "no full house" in reason(99, [7] * 5)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ((9, 34, [6, 6]), "n is 9, but the case has 2 faces"),
        ((1, -1, [6]), "cap '-1' is negative"),
        ((1, 3.5, [6]), "fractional"),
        ((1, 34, [14]), "'14' is not a face"),
        ((3, 34, "666"), "must be a list"),
    ],
)
def test_refusals(case, cause):
    with pytest.raises(InputError, match=cause):
        solution(*case)
