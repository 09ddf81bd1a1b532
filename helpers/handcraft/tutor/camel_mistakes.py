"""The mistakes people make in Camel Cards, and those that only jokers allow."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Any

from handcraft.camel import JOKER
from handcraft.cards import RANK, RANKS
from handcraft.rulebooks import TIE_BREAKS
from handcraft.signatures import counts
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.steps import SimulatedCrashError, remembered

Merit = Callable[[str, str], Any]  # of a card, in a hand


def _digits(values: Iterable[int]) -> str:
    return "".join(map(str, values))


def _tens(values: Iterable[int]) -> int:
    return reduce(lambda number, value: number * 10 + value, values)


_JOINS: list[Callable[[int, Sequence[int]], Any]] = [
    lambda kind, numbers: int(_digits([kind, *numbers])),
    lambda kind, numbers: (kind, int(_digits(numbers))),
    lambda kind, numbers: (kind, _digits(numbers)),
    lambda kind, numbers: _tens([kind, *numbers]),
    lambda kind, numbers: (kind, _tens(numbers)),
]


def _decimal(join: Callable[[int, Sequence[int]], Any], first: int | None = None) -> Any:
    """Join the cards' usual values, or their places counted from `first`."""
    return remembered(
        lambda kind, values, places: join(
            kind, values if first is None else [first + place for place in places]
        )
    )


def _crash(previous: int | None) -> int:
    raise SimulatedCrashError


def _jokers_become(merit: Merit, among: str = RANKS, alone: str = JOKER) -> Callable[[str], str]:
    """Replace the jokers by the first card of the hand with the highest merit."""

    def promote(hand: str) -> str:
        candidates = [card for card in hand if card in among]
        return hand.replace(JOKER, max(candidates, key=partial(merit, hand), default=alone))

    return remembered(promote)


def _commonest(then: Callable[[str], Any]) -> Merit:
    return lambda hand, card: (hand.count(card), then(card))


def _after(promote: Callable[[str], str]) -> Callable[[str, str], str]:
    return lambda dealt, promoted: promote(dealt)


_NOT_JOKERS = RANKS.replace(JOKER, "")
_FIRST, _LOWEST = (lambda card: 0), (lambda card: -RANK[card])
_AMONG_EQUALLY_COMMON: list[Callable[[str], Any]] = [
    _FIRST,
    _LOWEST,
    RANK.get,
    ord,
    lambda card: -ord(card),
    JOKER.__eq__,
    JOKER.__ne__,
]

CAMEL = (
    Mistake(
        "ascii-order",
        "02",
        "card_value",
        [{card: value for value, card in enumerate(sorted(RANKS), start=2)}.__getitem__],
        "The cards are compared as letters, and the alphabet puts T above K and K above A. "
        "Give each card a value first, rising through T, J, Q, K, A.",
    ),
    Mistake(
        "decimal-key",
        "02",
        "join",
        [*map(_decimal, _JOINS), *(_decimal(join, n) for join in _JOINS[:3] for n in (0, 1))],
        "The card values are joined as decimal digits, but high cards need two digits and spill "
        "into their neighbour's place. Use one hexadecimal digit for each card, or a tuple.",
    ),
    Mistake(
        "sorted-tiebreak",
        "02",
        "tie_break",
        [TIE_BREAKS["highest first"]],
        "The cards are sorted before a tie is broken. Camel Cards compares them in the order "
        "dealt, so sort only the counts.",
    ),
    Mistake(
        "poker-tiebreak",
        "02",
        "tie_break",
        [TIE_BREAKS["by groups"]],
        "Ties are broken by the largest group, as in poker. Camel Cards starts from the first "
        "card dealt, whether it is in a group or not.",
    ),
    Mistake(
        "largest-group-only",
        "01",
        "hand_type",
        [remembered(lambda hand: {1: 1, 2: 2, 3: 4, 4: 6, 5: 7}[counts(hand)[0]])],
        "The type comes from the largest count alone, so a full house passes for three of a kind "
        "and two pair for one pair. Keep all the counts.",
    ),
    Mistake(
        "distinct-count-only",
        "01",
        "hand_type",
        [lambda hand: {5: 1, 4: 2, 3: 4, 2: 6, 1: 7}[len(set(hand))]],
        "The type comes from the number of different cards, which cannot tell four of a kind from "
        "a full house, or three of a kind from two pair. Count each card.",
    ),
    Mistake(
        "duplicate-overwritten",
        "02",
        "keep",
        [lambda hands: {hand: line for line, hand in enumerate(hands)}.values()],
        "The hands are the keys of a dictionary, so the later of two equal hands replaces the "
        "earlier and a bid is lost. Keep a list of (hand, bid) pairs.",
        in_loop=True,
    ),
    Mistake(
        "rank-from-zero",
        "02",
        "first_position",
        [0],
        "The positions start at 0, so each hand wins one bid too few. The weakest is number 1.",
        in_loop=True,
    ),
    Mistake(
        "strongest-first",
        "02",
        "sort",
        [partial(sorted, reverse=True), lambda lines, key: sorted(lines, key=key)[::-1]],
        "Position 1 goes to the strongest hand. It belongs to the weakest, so sort upwards.",
        in_loop=True,
    ),
)

JOKERS = (
    Mistake(
        "joker-not-weakest",
        "03",
        "joker_value",
        [lambda jack: jack],
        "In a tie-break J still has a jack's place. A joker is the weakest card, below the 2.",
    ),
    Mistake(
        "all-jokers-missed",
        "03",
        "all_jokers",
        [_crash, lambda previous: 1, lambda previous: 0],
        "JJJJJ has no other card for the jokers to join, and that case is not handled. "
        "It is five of a kind.",
    ),
    Mistake(
        "all-jokers-stale-type",
        "03",
        "all_jokers",
        [lambda previous: previous or _crash(previous), lambda previous: previous or 0],
        "No branch sets the type of JJJJJ, so the variable still holds the type of the line "
        "before. Work the type out in a function, which starts afresh for each hand.",
        in_loop=True,
    ),
    Mistake(
        "joker-most-common",
        "03",
        "promote",
        [_jokers_become(lambda hand, card: (hand.count(card), hand.index(card)))]
        + [_jokers_become(_commonest(then)) for then in _AMONG_EQUALLY_COMMON],
        "The jokers become the commonest card, but that can be J itself, and then nothing "
        "changes. Take the jokers out before you count.",
    ),
    Mistake(
        "joker-to-highest",
        "03",
        "promote",
        [_jokers_become(lambda hand, card: RANK[card], among) for among in (_NOT_JOKERS, RANKS)],
        "The jokers become the highest card. The type depends only on repeats, so they should "
        "join the commonest card, however low it is.",
    ),
    Mistake(
        "tiebreak-after-promotion",
        "03",
        "tie_cards",
        [
            lambda dealt, promoted: promoted,
            lambda dealt, promoted: promoted if dealt.strip(JOKER) else dealt,
            *(
                _after(_jokers_become(_commonest(then), _NOT_JOKERS, alone))
                for then in (_FIRST, _LOWEST)
                for alone in "AJ2"
            ),
        ],
        "Ties are broken on the hand after the jokers were replaced. Use the replaced hand for "
        "the type only, and the hand as dealt for the tie-break.",
    ),
)
