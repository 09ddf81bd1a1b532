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

# Each weight is the smallest for which no two choices of five ranks, or of seven, have the same
# sum, so the sum is a perfect hash. Lesson 08 shows the search, which is too slow to repeat here.
# The seven-card weights would serve for five as well, but the smaller table is quicker.
_FOR_FIVE = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
_FOR_SEVEN = np.array([0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181])
SUIT_WEIGHTS = np.array([0, 1, 8, 57])
RANK_BITS = 23
RANK_MASK = (1 << RANK_BITS) - 1
NO_FLUSH = -1


def rank_weights(size: int) -> Array:
    """The weights for hands of `size` cards. One is added to each, so that 0 can mean no card."""
    return np.asarray((_FOR_FIVE if size == HAND_SIZE else _FOR_SEVEN) + 1)


@cache
def card_weights(size: int) -> Array:
    """The weight of each of the 52 cards."""
    return np.asarray(rank_weights(size)[:, None] + (SUIT_WEIGHTS << RANK_BITS), np.uint32).ravel()


class PatternTable(NamedTuple):
    """The 7,462 patterns, one to a row."""

    ranks: Array  # five ranks, counted from 0
    flush: Array
    score: Array
    strength: Array


@cache
def pattern_table(wheel: bool = True) -> PatternTable:
    """Number the patterns from 1, in the order of their keys."""
    patterns = list(poker.patterns())
    keys = _rows([poker.pattern_key(ranks, flush, wheel) for ranks, flush in patterns])
    strength = np.empty(len(keys), np.uint16)
    strength[np.lexsort(keys.T[::-1])] = np.arange(1, len(keys) + 1)
    ranks, flush = zip(*patterns, strict=True)
    return PatternTable(_rows(ranks) - 2, np.array(flush), keys[:, 0], strength)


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


def _of_five(weights: Array, flush: bool, wheel: bool) -> Array:
    patterns, table = pattern_table(wheel), np.zeros(HAND_SIZE * weights[-1] + 1, np.uint16)
    rows = patterns.flush == flush
    table[weights[patterns.ranks[rows]].sum(axis=1)] = patterns.strength[rows]
    return table


@cache
def by_rank_sum(size: int, flush: bool = False, wheel: bool = True) -> Array:
    """From the low bits of a sum to the strength of the best five among `size` cards."""
    weights = rank_weights(size)
    table = _of_five(weights, flush, wheel)
    for held in range(HAND_SIZE + 1, size + 1):
        ranks = _rows(list(combinations_with_replacement(range(len(RANKS)), held)))
        possible = (ranks[:, len(SUITS) :] != ranks[:, : -len(SUITS)]).all(axis=1)  # four at most
        parts = weights[ranks[possible]]
        sums = parts.sum(axis=1)
        # The best five of these cards are also the best five of all but one of them.
        best = table[sums[:, None] - parts].max(axis=1)
        table = np.zeros(held * weights[-1] + 1, np.uint16)
        table[sums] = best
    return table


@cache
def by_flush_ranks() -> Array:
    """From a set of ranks in one suit, as 13 bits, to the strength of its best five."""
    patterns, masks = pattern_table(), np.arange(1 << len(RANKS))
    table = np.zeros(len(masks), np.uint16)
    rows = patterns.flush
    table[(1 << patterns.ranks[rows].astype(int)).sum(axis=1)] = patterns.strength[rows]
    for rank in range(len(RANKS)):
        table = np.maximum(table, table[masks & ~(1 << rank)])
    return table
