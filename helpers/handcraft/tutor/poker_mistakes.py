"""The mistakes people make in poker."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations
from typing import Any

from handcraft import poker
from handcraft.cards import HAND_SIZE, RANK, SUITS
from handcraft.inputs.dealing import WRAPS
from handcraft.poker import WHEEL, Key, Ranks, straight_score
from handcraft.signatures import by_groups
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.steps import remembered

_TOP_STRAIGHT = (14, 13, 12, 11, 10)
_STRAIGHTS = (poker.STRAIGHT, poker.STRAIGHT_FLUSH)


def _down(numbers: Iterable[int]) -> Ranks:
    return tuple(sorted(numbers, reverse=True))


def _kickers(change: Callable[[Ranks], Ranks], no_groups: Callable[[int, Ranks], Ranks]) -> Any:
    """A wrong treatment of kickers. People differ on what it does to a hand without groups."""
    return lambda score, singles: (
        no_groups(score, singles) if len(singles) == HAND_SIZE else change(singles)
    )


def _wrapping(wraps: Iterable[Ranks], ranked: Callable[[Ranks], Ranks]) -> Any:
    return lambda ranks, flush: (
        (straight_score(flush), *ranked(ranks))
        if ranks in wraps
        else poker.pattern_key(ranks, flush)
    )


def _round_the_corner(ranks: Ranks) -> Ranks:
    """Q K A 2 3 as a straight that ends at the 3."""
    return _down(rank - 13 if rank > 10 else rank for rank in ranks)


@remembered
def _ncas(hand: str, suits: str) -> Ranks:
    return tuple(RANK[card[0]] * 10 + suits.index(card[1]) for card in hand.split())


def _whole_ncas(suits: str, key: Key, hand: str) -> Any:
    """Each rank is followed at once by its suits, which so outvote every later rank."""
    ncas = _down(_ncas(hand, suits))
    ranks = [14 if rank == 1 else rank for rank in key[1:]]
    return key[0], *(
        (value, [nca for nca in ncas if nca // 10 == rank])
        for value, rank in zip(key[1:], ranks, strict=True)
    )


def _ncas_last(suits: str, pick: Callable[[Ranks], Any], key: Key, hand: str) -> Any:
    return key, pick(_ncas(hand, suits))


_SUIT_PICKS: list[Callable[[Ranks], Any]] = [
    _down,
    sorted,
    max,
    remembered(lambda ncas: by_groups(_down(ncas), lambda nca: nca // 10)),
    lambda ncas: [nca % 10 for nca in ncas],
    lambda ncas: sorted(nca % 10 for nca in ncas),
]
_SUIT_ORDERS = ["".join(suits) for suits in permutations(SUITS)]

POKER = (
    Mistake(
        "high-card-tiebreak",
        "04",
        "tie_break",
        [
            lambda grouped, ordered, ranks: _down(ordered),
            lambda grouped, ordered, ranks: ranks,
            lambda grouped, ordered, ranks: _down(set(ordered)),
            lambda grouped, ordered, ranks: _down(ordered)[:1],
            lambda grouped, ordered, ranks: ranks[:1],
        ],
        "Equal scores are settled by the highest cards, so a low pair with an ace beats a higher "
        "pair. Order the ranks by group size first, and only then by rank.",
    ),
    Mistake(
        "kickers-ignored",
        "04",
        "kickers",
        [
            _kickers(lambda singles: (), no_groups)
            for no_groups in (
                lambda score, singles: singles[:1],
                lambda score, singles: singles,
                lambda score, singles: singles[:1] if score in _STRAIGHTS else (),
                lambda score, singles: (),
            )
        ],
        "The comparison stops too soon. When the groups are equal, the other cards (the kickers) "
        "decide, from the highest down.",
    ),
    Mistake(
        "kickers-summed",
        "04",
        "kickers",
        [
            _kickers(lambda singles: (sum(singles),), no_groups)
            for no_groups in (
                lambda score, singles: (sum(singles),),
                lambda score, singles: (singles[0], sum(singles[1:])),
                lambda score, singles: singles,
            )
        ],
        "The kickers are added up, so several middling cards outvote one high card. "
        "Compare them one at a time, from the highest down.",
    ),
    Mistake(
        "second-pair-ignored",
        "04",
        "groups",
        [
            lambda score, groups: groups[:1] if poker.CATEGORIES[score] == "two pair" else groups,
            lambda score, groups: groups[:1],
        ],
        "With two pair, the lower pair is skipped. It counts after the higher pair and before "
        "the kicker.",
    ),
    Mistake(
        "suit-breaks-ties",
        "04",
        "suits",
        [partial(_whole_ncas, suits) for suits in _SUIT_ORDERS]
        + [partial(_ncas_last, suits, pick) for pick in _SUIT_PICKS for suits in _SUIT_ORDERS],
        "Suits decide between equal ranks, as happens when whole NCAs are compared. No suit is "
        "higher than another, so keep only the ranks in the key.",
    ),
    Mistake(
        "wheel-missed",
        "04",
        "wheel",
        [lambda flush: poker.pattern_key(WHEEL, flush, False)],
        "A 2 3 4 5 is not seen as a straight. In that one hand, the wheel, the ace counts as 1.",
    ),
    Mistake(
        "wheel-ace-high",
        "04",
        "wheel",
        [
            lambda flush: (straight_score(flush), *WHEEL),
            lambda flush: (straight_score(flush), *_TOP_STRAIGHT),
        ],
        "A 2 3 4 5 is seen as a straight but ranked by its ace. Its top card is the 5, which "
        "makes it the lowest straight.",
    ),
    Mistake(
        "straight-wraps",
        "04",
        "wrap",
        [
            _wrapping(wraps, ranked)
            for wraps in (WRAPS, WRAPS[1:2])
            for ranked in (_down, _round_the_corner, lambda ranks: _TOP_STRAIGHT)
        ],
        "Ranks that run round the corner, such as Q K A 2 3, are taken for a straight. "
        "The ace can be at either end of a straight, but never in the middle.",
    ),
    Mistake(
        "ties-to-player-one",
        "04",
        "is_win",
        [lambda mine, best_other: mine >= best_other],
        "A tie is counted as a win for player 1. It is nobody's win, so compare with > and not >=.",
        in_loop=True,
    ),
)
