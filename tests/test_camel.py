from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handcraft import camel
from handcraft.census import camel_census

CARDS = "23456789TJQKA"
hands = st.text(CARDS, min_size=5, max_size=5)


def slow_type(hand):
    """By matching ordered pairs, which owes nothing to signatures."""
    return [5, 7, 9, 11, 13, 17, 25].index(sum(a == b for a in hand for b in hand)) + 1


@cache
def best_type(others):
    swaps = combinations_with_replacement(CARDS, 5 - len(others))
    return max(slow_type(others + swap) for swap in swaps)


@pytest.mark.parametrize(
    ("jokers", "census"),
    [
        (False, [154440, 171600, 25740, 17160, 1560, 780, 13]),
        (True, [95040, 178200, 19800, 66000, 3300, 8580, 373]),
    ],
)
def test_every_hand_against_brute_force(jokers, census):
    digits = str.maketrans("TJQKA", "a1cde" if jokers else "abcde")
    found = Counter()
    for hand in map("".join, product(CARDS, repeat=5)):
        kind = best_type(tuple(sorted(hand.replace("J", "") if jokers else hand)))
        assert camel.hex_key(hand, jokers) == f"{kind}{hand.translate(digits)}"
        found[kind] += 1
    assert [found[kind] for kind in range(1, 8)] == census
    assert list(camel_census("J" * jokers).values()) == census


def test_equal_hands_both_count_in_their_order():
    assert camel.winnings([("23456", 10), ("23456", 1), ("AAAAA", 100)]) == 312


@given(hands)
def test_the_promoted_hand_has_the_joker_type(hand):
    assert camel.hex_key(camel.promote(hand))[0] == camel.hex_key(hand, jokers=True)[0]


@given(st.lists(st.tuples(hands, st.integers(0, 10**18)), unique_by=lambda e: e[0]), st.randoms())
def test_the_order_of_distinct_hands_does_not_change_the_winnings(entries, rng):
    assert camel.winnings(rng.sample(entries, len(entries))) == camel.winnings(entries)
