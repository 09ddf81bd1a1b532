"""The strengths of many poker hands, and what follows from them: scores and hold'em odds.

The work is done on columns, one for each place in the hand, a chunk at a time. NumPy is quickest
along long rows of memory, and a chunk stays in the processor's cache. Look-ups use `take` with
`mode="wrap"`, its quickest form; the places are known to be in range.
"""

from functools import reduce
from math import comb
from operator import iadd, or_
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from handcraft.bulk import tables
from handcraft.bulk.tables import RANK_BITS, RANK_MASK, Array
from handcraft.cards import DECK, HAND_SIZE, Hand, suited_hand
from handcraft.errors import InputError
from handcraft.poker import HOLE_SIZE, hold_em_cards

CHUNK = 32_000
MAX_CHOICES = 200_000_000


def repeats(columns: Array) -> Array:
    """For each hand, whether it holds some card twice."""
    same = columns[1:] == columns[0]
    for place in range(1, len(columns) - 1):
        same[place:] |= columns[place + 1 :] == columns[place]
    return np.asarray(same.any(axis=0))


def of_five(sums: Array, wheel: bool = True) -> Array:
    """The strengths of five-card hands, from the sums of their cards' weights."""
    ranks, suits = sums & RANK_MASK, (sums >> RANK_BITS).astype(np.uint16)
    strength = tables.by_rank_sum(HAND_SIZE, False, wheel).take(ranks, mode="wrap")
    one_suit = [suits == HAND_SIZE * weight for weight in tables.SUIT_WEIGHTS.tolist()]
    flushes = np.flatnonzero(reduce(or_, one_suit))
    strength.put(flushes, tables.by_rank_sum(HAND_SIZE, True, wheel)[ranks.take(flushes)])
    return strength


def _of_columns(columns: Array) -> Array:
    weights = tables.card_weights(len(columns))
    sums = reduce(iadd, (weights.take(column, mode="wrap") for column in columns))
    if len(columns) == HAND_SIZE:
        return of_five(sums)
    strength: Array = tables.by_rank_sum(len(columns)).take(sums & RANK_MASK, mode="wrap")
    suits = tables.flush_suits(len(columns)).take(sums >> RANK_BITS, mode="wrap")
    # Seven cards with a flush have no room for a full house or four of a kind, so the flush wins.
    flushes = np.flatnonzero(suits != tables.NO_FLUSH)
    cards = columns.take(flushes, axis=1)
    bits = ((cards & 3) == suits[flushes]).astype(np.uint16) << (cards >> 2)
    strength[flushes] = tables.by_flush_ranks()[bits.sum(axis=0, dtype=np.uint16)]
    return strength


def _as_hands(cards: ArrayLike) -> Array:
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise InputError("the rows differ in length; every hand needs as many cards") from None
    if hands.ndim != 2 or not HAND_SIZE <= hands.shape[1] <= HAND_SIZE + HOLE_SIZE:
        raise InputError(f"the shape is {hands.shape}; it must be (n, 5), (n, 6) or (n, 7)")
    if hands.dtype.kind not in "iu":
        raise InputError(f"the cards are {hands.dtype}; they must be integers from 0 to 51")
    return hands


def _checked_columns(chunk: Array, first_row: int) -> Array:
    # Read without a sign, a negative number is a huge one, so one pass checks both ends.
    unsigned = chunk.view(chunk.dtype.str.replace("i", "u"))
    if unsigned.max() >= len(DECK):
        row, place = np.argwhere(unsigned >= len(DECK))[0]
        card = chunk[row, place]
        raise InputError(f"row {first_row + row}: {card} is not a card; use 0 to {len(DECK) - 1}")
    columns = np.ascontiguousarray(chunk.astype(np.uint8, copy=False).T)
    for row in np.flatnonzero(repeats(columns))[:1]:
        try:
            suited_hand([DECK[card] for card in chunk[row]], len(columns))
        except InputError as error:
            raise InputError(f"row {first_row + row}: {error}") from None
    return columns


def strengths(cards: ArrayLike) -> Array:
    """The strength of the best five in each row of 5, 6 or 7 cards: 1 to 7,462, and higher wins.

    >>> strengths([[0, 4, 8, 12, 21], [32, 36, 40, 44, 48]]).tolist()
    [1, 7462]
    """
    hands = _as_hands(cards)
    result = np.empty(len(hands), np.int16)
    for start in range(0, len(hands), CHUNK):
        rows = slice(start, start + CHUNK)
        result[rows] = _of_columns(_checked_columns(hands[rows], start))
    return result


def scores(strength: ArrayLike) -> Array:
    """The score, from 0 (high card) to 8 (straight flush), of each strength.

    >>> scores([1, 7462]).tolist()
    [0, 8]
    """
    given, in_order = np.asarray(strength), np.sort(tables.pattern_table().score)
    if given.dtype.kind not in "iu" or ((given < 1) | (given > len(in_order))).any():
        raise InputError(f"a strength is an integer from 1 to {len(in_order):,}")
    return np.asarray(in_order[given - 1])


def choices(n: int, k: int) -> Array:
    """Every way to choose `k` of the numbers below `n`, one to a row.

    >>> choices(3, 2).tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    if not 1 <= k <= n <= 256 or comb(n, k) > MAX_CHOICES:
        raise InputError(f"choices needs 1 <= k <= n <= 256, and at most {MAX_CHOICES:,} rows")
    columns = np.arange(n - k + 1, dtype=np.uint8)[None]
    for size in range(2, k + 1):
        # The choices that end in `last` are the shorter choices below it, and those come first.
        lasts = np.arange(size - 1, n - k + size, dtype=np.uint8)
        lengths = [comb(int(last), size - 1) for last in lasts]
        shorter = np.hstack([columns[:, :length] for length in lengths])
        columns = np.vstack([shorter, np.repeat(lasts, lengths)])
    return columns.T


class Odds(NamedTuple):
    """On how many boards the first player wins, the two tie, and the second wins."""

    wins: int
    ties: int
    losses: int


def odds(first: Hand, second: Hand) -> Odds:
    """Play two hold'em starting hands against each other on every possible board.

    >>> odds("AS AH", "KD KC")
    Odds(wins=1388072, ties=6538, losses=317694)
    """
    holes = [[DECK.index(card) for card in hole] for hole in hold_em_cards([first, second])]
    rest = np.setdiff1d(np.arange(len(DECK)), holes).astype(np.uint8)
    boards = choices(len(rest), HAND_SIZE).T
    columns = np.empty((HAND_SIZE + HOLE_SIZE, boards.shape[1]), np.uint8)
    columns[HOLE_SIZE:] = rest[boards]
    played = []
    for hole in holes:
        columns[:HOLE_SIZE] = np.array(hole)[:, None]
        played.append(strengths(columns.T))
    wins, losses = (int(np.count_nonzero(a > b)) for a, b in (played, played[::-1]))
    return Odds(wins, boards.shape[1] - wins - losses, losses)
