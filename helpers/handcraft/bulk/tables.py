"""Poker's lookup tables, built on first use by asking the plain rules about every pattern.

Each card has a weight. Add up a hand's weights, and the low bits of the sum say which ranks it
holds, while the high bits say whether five of its cards share a suit.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcraft import poker
from handcraft.cards import HAND_SIZE, RANKS, SUITS

Array = NDArray[Any]

# Each weight is the smallest for which no two choices of seven ranks have the same sum, so the
# sum is a perfect hash. Lesson 08 shows the search; for seven cards it is too slow to repeat here.
RANK_WEIGHTS = np.array([1, 2, 6, 23, 99, 454, 2032, 8699, 22855, 83662, 262350, 636346, 1479182])
SUIT_WEIGHTS = np.array([0, 1, 8, 57])
RANK_BITS = 23
RANK_MASK = (1 << RANK_BITS) - 1
CARD_WEIGHTS = (RANK_WEIGHTS[:, None] + (SUIT_WEIGHTS << RANK_BITS)).astype(np.uint32).ravel()
NO_FLUSH = -1


class Ladder(NamedTuple):
    """The 7,462 patterns, one to a row."""

    ranks: Array  # five ranks, counted from 0
    flush: Array
    score: Array
    strength: Array


@cache
def ladder(wheel: bool = True) -> Ladder:
    """Number the patterns from 1, in the order of their keys."""
    patterns = list(poker.patterns())
    keys = _rows([poker.pattern_key(ranks, flush, wheel) for ranks, flush in patterns])
    strength = np.empty(len(keys), np.uint16)
    strength[np.lexsort(keys.T[::-1])] = np.arange(1, len(keys) + 1)
    ranks, flush = zip(*patterns, strict=True)
    return Ladder(_rows(ranks) - 2, np.array(flush), keys[:, 0], strength)


def _rows(rows: Any) -> Array:
    return np.frombuffer(b"".join(map(bytes, rows)), np.uint8).reshape(len(rows), -1)


@cache
def flush_suits(size: int) -> Array:
    """From the high bits of a sum to the suit that has five cards or more."""
    table = np.full(1 << (32 - RANK_BITS), NO_FLUSH, np.int8)
    for suits in combinations_with_replacement(range(len(SUITS)), size):
        commonest = max(suits, key=suits.count)
        if suits.count(commonest) >= HAND_SIZE:
            table[SUIT_WEIGHTS[list(suits)].sum()] = commonest
    return table


@cache
def by_rank_sum(size: int, flush: bool = False, wheel: bool = True) -> Array:
    """From the low bits of a sum to the strength of the best five among `size` cards."""
    table = np.zeros(size * RANK_WEIGHTS[-1] + 1, np.uint16)
    if size == HAND_SIZE:
        steps = ladder(wheel)
        rows = steps.flush == flush
        table[RANK_WEIGHTS[steps.ranks[rows]].sum(axis=1)] = steps.strength[rows]
        return table
    # The best five of these cards are also the best five of all but one of them.
    smaller = by_rank_sum(size - 1, flush, wheel)
    ranks = _rows(list(combinations_with_replacement(range(len(RANKS)), size)))
    ranks = ranks[(ranks[:, len(SUITS) :] != ranks[:, : -len(SUITS)]).all(axis=1)]  # four at most
    weights = RANK_WEIGHTS[ranks]
    sums = weights.sum(axis=1)
    table[sums] = smaller[sums[:, None] - weights].max(axis=1)
    return table


@cache
def by_flush_ranks() -> Array:
    """From a set of ranks in one suit, as 13 bits, to the strength of its best five."""
    steps, masks = ladder(), np.arange(1 << len(RANKS))
    table = np.zeros(len(masks), np.uint16)
    table[(1 << steps.ranks[steps.flush].astype(int)).sum(axis=1)] = steps.strength[steps.flush]
    for rank in range(len(RANKS)):
        table = np.maximum(table, table[masks & ~(1 << rank)])
    return table
