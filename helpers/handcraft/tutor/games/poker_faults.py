"""Poker as a few named steps, and the table of ways to get one of them wrong."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import permutations
from typing import Any, ClassVar, NamedTuple

from handcraft import poker
from handcraft.cards import HAND_SIZE, RANK, RANKS, SUITS
from handcraft.errors import plural
from handcraft.poker import Ranks, Round
from handcraft.signatures import NAMES, by_groups, signature
from handcraft.tutor import sections
from handcraft.tutor.diagnosis.faults import Advice, Catalogue, Fault, Total, remembered, unchanged
from handcraft.tutor.games.common import (
    AS_LETTERS,
    LETTERS,
    LOST_LINES,
    Values,
    every_line,
    wrong_values,
)


class ReadCards(NamedTuple):
    """What is read from a hand before any step is taken."""

    dealt: str  # the ranks
    ranks: str  # the same, lowest first
    is_one_suit: bool
    score_of_groups: int


class Parts(NamedTuple):
    """All that a solution might break a tie by. The numbers are the values of the cards."""

    groups: Any  # one for each group, largest and then highest first
    kickers: Any  # highest first
    dealt: Ranks
    ranks: str  # as dealt


@remembered
def cards_in(hand: str) -> ReadCards:
    """A hand that is already in its standard spelling, or a roll of poker dice."""
    dealt = hand[::3] if " " in hand else hand
    name = NAMES[signature(dealt)]
    score = poker.CATEGORIES.index(name) if name in poker.CATEGORIES else len(poker.CATEGORIES)
    is_a_flush = len(set(hand[1::3])) == 1
    return ReadCards(dealt, "".join(sorted(dealt, key=RANKS.index)), is_a_flush, score)


@remembered
def _parts(ranks: str, dealt: Ranks) -> Parts:
    different = {(ranks.count(r), value, r) for r, value in zip(ranks, dealt, strict=True)}
    sized = sorted(different, reverse=True)
    groups = tuple(value for size, value, _ in sized if size > 1)
    return Parts(groups, tuple(value for size, value, _ in sized if size == 1), dealt, ranks)


def five_in_a_row(ranks: str) -> bool:
    return ranks in RANKS


def groups_then_kickers(parts: Parts) -> Any:
    return parts.groups, parts.kickers


@dataclass(frozen=True)
class PokerSteps:
    """Poker. The defaults are right."""

    # Which question finds a fault in each step: on categories, on tie-breaks, or on counting.
    CATEGORY_STEPS: ClassVar = ("straight", "flush", "wheel", "wraps")
    TIE_BREAK_STEPS: ClassVar = ("values", "wheel", "groups", "kickers", "tie_break", "suits")
    LOOP_STEPS: ClassVar = ("keep", "is_win", "offset")

    straight: Callable[[str], bool] = five_in_a_row  # from the ranks, lowest first
    flush: Callable[[bool], bool] = unchanged
    # These two hold the other ranks that make a straight, and the values that change in each.
    wheel: Mapping[str, Values] = field(default_factory=lambda: {"2345A": {"A": 1}})
    wraps: Mapping[str, Values] = field(default_factory=dict)
    values: Values = field(default_factory=dict)  # of the cards that have a wrong one
    groups: Callable[[Ranks, Parts], Any] = unchanged
    kickers: Callable[[Ranks, Parts], Any] = unchanged
    tie_break: Callable[[Parts], Any] = groups_then_kickers
    suits: Callable[[Any, str], Any] = unchanged  # from the tie-break so far, and the hand
    keep: Callable[[Sequence[Round]], Iterable[int]] = every_line
    is_win: Callable[[Any, Any], bool] = operator.gt  # from player 1's key, and the best other
    offset: int = 0

    @cached_property
    def _value(self) -> Values:
        return {**RANK, **self.values}

    @cached_property
    def _odd_straights(self) -> Mapping[str, Values]:
        return {**self.wheel, **self.wraps}

    def level(self, hand: str) -> int:
        """The score of a hand's category."""
        _, ranks, is_one_suit, score = cards_in(hand)
        is_flush = self.flush(is_one_suit)
        as_if = "23456" if ranks in self._odd_straights else ranks
        if score <= poker.FLUSH and self.straight(as_if):
            return poker.straight_score(is_flush)
        return poker.FLUSH if is_flush else score

    def tie_key(self, hand: str) -> Any:
        """What decides between two hands of one category."""
        cards, value = cards_in(hand), self._value
        if cards.ranks in self._odd_straights and self.straight("23456"):
            value = {**value, **self._odd_straights[cards.ranks]}
        parts = _parts(cards.dealt, tuple(map(value.__getitem__, cards.dealt)))
        groups, kickers = self.groups(parts.groups, parts), self.kickers(parts.kickers, parts)
        return self.suits(self.tie_break(Parts(groups, kickers, parts.dealt, parts.ranks)), hand)

    def key(self, hand: str) -> Any:
        """The sort key of one hand."""
        return self.level(hand), self.tie_key(hand)

    def first_wins(self, hands: Round) -> bool:
        """Whether player 1 is given this round."""
        mine, *others = levels = [*map(self.level, hands)]
        if mine != max(others):
            return self.is_win(mine, max(others))
        my_key, *other_keys = zip(levels, map(self.tie_key, hands), strict=True)
        return self.is_win(my_key, max(other_keys))

    def answer(self, rounds: Sequence[Round]) -> int:
        """The wins of player 1."""
        kept = Counter(map(rounds.__getitem__, self.keep(rounds)))
        return self.offset + sum(times for hands, times in kept.items() if self.first_wins(hands))

    def lines_at_fault(self, right: "PokerSteps", rounds: Sequence[Round]) -> list[int]:
        """The rounds that are misjudged."""
        return [
            n for n, each in enumerate(rounds) if self.first_wins(each) != right.first_wins(each)
        ]


# Wrong ways to find the category.

WRAPS = ("2JQKA", "23QKA", "234KA")


def never(anything: Any) -> bool:
    return False


def except_the_highest(ranks: str) -> bool:
    return five_in_a_row(ranks) and ranks != "TJQKA"


def has_four_in_a_row(ranks: str) -> bool:
    different = "".join(dict.fromkeys(ranks))
    return any(RANKS[low : low + 4] in different for low in range(len(RANKS) - 3))


def spans_four(ranks: str) -> bool:
    return RANK[ranks[-1]] - RANK[ranks[0]] == HAND_SIZE - 1


def as_highest_straight(ranks: str) -> Values:
    return dict(zip(ranks, range(10, 15), strict=True))


def _as_straights(runs: Sequence[str]) -> list[Mapping[str, Values]]:
    """Some runs past the ace, ranked by the ace, by where they end, or as the highest straight."""
    return [
        {run: {} for run in runs},
        {run: {"J": -2, "Q": -1, "K": 0, "A": 1} for run in runs},
        {run: as_highest_straight(run) for run in runs},
    ]


# Wrong ways to compare the groups, or the kickers.


def backwards(values: Ranks, parts: Parts) -> Any:
    return values[::-1]


def negated(values: Ranks, parts: Parts) -> Any:
    return tuple(-each for each in values)


def summed(values: Ranks, parts: Parts) -> Any:
    return (sum(values),)


def first_few(count: int, values: Ranks, parts: Parts) -> Any:
    return values[:count]


def last_only(values: Ranks, parts: Parts) -> Any:
    return values[-1:]


def in_the_order_dealt(values: Ranks, parts: Parts) -> Any:
    return tuple(sorted(values, key=parts.dealt.index))


def in_the_order_of_their_letters(values: Ranks, parts: Parts) -> Any:
    return tuple(sorted(values, key=lambda value: parts.ranks[parts.dealt.index(value)]))


def only_in(wanted: str, change: Any, groups: Ranks, parts: Parts) -> Any:
    """A change to the groups of the hands with one signature."""
    return change(groups, parts) if signature(parts.ranks) == wanted else groups


# People differ on what a rule for kickers does to a hand with no groups: five single cards.
def few_kickers(count: int, without_groups: int, kickers: Ranks, parts: Parts) -> Any:
    return kickers[: count if parts.groups else without_groups]


def top_of_a_straight_only(kickers: Ranks, parts: Parts) -> Any:
    return kickers[:1] if not parts.groups and kickers[0] - kickers[-1] == HAND_SIZE - 1 else ()


def top_card_then_sum(kickers: Ranks, parts: Parts) -> Any:
    return (sum(kickers),) if parts.groups else (kickers[0], sum(kickers[1:]))


def sum_only_after_groups(kickers: Ranks, parts: Parts) -> Any:
    return (sum(kickers),) if parts.groups else kickers


# Wrong ways to put the two together.


def highest_cards(depth: int, parts: Parts) -> Any:
    return sorted(parts.dealt, reverse=True)[:depth]


def highest_cards_ace_high(depth: int, parts: Parts) -> Any:
    """The ace of a wheel counts as high, too."""
    return sorted(map(RANK.__getitem__, parts.ranks), reverse=True)[:depth]


def highest_different_ranks(parts: Parts) -> Any:
    return sorted(set(parts.dealt), reverse=True)


def lowest_cards(depth: int, parts: Parts) -> Any:
    return sorted(parts.dealt)[:depth]


def cards_as_dealt(depth: int, parts: Parts) -> Any:
    return parts.dealt[:depth]


def first_ranks(depth: int, parts: Parts) -> Any:
    return [*parts.groups, *parts.kickers][:depth]


def first_cards(depth: int, parts: Parts) -> Any:
    """As when the key is cut short, so that a pair takes two of its places."""
    return by_groups(parts.dealt, int)[:depth]


def all_but_one(skipped: int, parts: Parts) -> Any:
    compared = [*parts.groups, *parts.kickers]
    return [each for place, each in enumerate(compared) if place != skipped % len(compared)]


def main_rank_then_highest(depth: int, parts: Parts) -> Any:
    main = [*parts.groups, *parts.kickers][:1]
    return main, sorted((each for each in parts.dealt if each not in main), reverse=True)[:depth]


def highest_as_text(ace: str, parts: Parts) -> Any:
    return max(ace if rank == "A" else str(RANK[rank]) for rank in parts.ranks)


def groups_then_highest(parts: Parts) -> Any:
    return parts.groups, max(parts.dealt)


def kickers_first(parts: Parts) -> Any:
    return parts.kickers, parts.groups


def kicker_before_second_group(parts: Parts) -> Any:
    return parts.groups[:1], parts.kickers, parts.groups[1:]


def all_added_up(parts: Parts) -> Any:
    return sum(parts.dealt)


def by_size_alone(parts: Parts) -> Any:
    return sorted(parts.dealt, key=parts.dealt.count, reverse=True)


def as_decimal(read: Callable[[str], Any], parts: Parts) -> Any:
    return read("".join(str(abs(value)) for value in first_cards(HAND_SIZE, parts)))


# Ways in which the suits get into a key. An NCA is rank * 10 + suit.


@remembered
def _ncas(suits: str, hand: str) -> Ranks:
    return tuple(RANK[card[0]] * 10 + suits.index(card[1]) for card in hand.split())


@remembered
def grouped_ncas(ncas: Ranks) -> Any:
    return by_groups(sorted(ncas, reverse=True), lambda nca: nca // 10)


def whole_ncas(suits: str, key: Any, hand: str) -> Any:
    """Each rank comes with its suit, which so counts before every later rank."""
    ncas = _ncas(suits, hand)
    is_wheel = cards_in(hand).ranks == "2345A"
    return grouped_ncas(tuple(nca % 130 for nca in ncas) if is_wheel else ncas)


def then_ncas(pick: Callable[[Ranks], Any], suits: str, key: Any, hand: str) -> Any:
    return key, pick(_ncas(suits, hand))


def suits_as_dealt(ncas: Ranks) -> Any:
    return [nca % 10 for nca in ncas]


def suits_sorted(ncas: Ranks) -> Any:
    return sorted(suits_as_dealt(ncas))


def _suit_fault(orders: Sequence[str], is_rare: bool) -> Fault:
    picks: list[Any] = [partial(sorted, reverse=True), sorted, max, grouped_ncas]
    picks += [suits_as_dealt, suits_sorted]
    forms: list[Any] = [whole_ncas, *(partial(then_ncas, pick) for pick in picks)]
    return Fault(
        "suits",
        [partial(form, suits) for form in forms for suits in orders],
        "Suits decide between equal ranks, as happens when whole NCAs are compared.",
        Advice("No suit is higher than another, so keep only the ranks in the key.", sections.TIES),
        id="suit-breaks-ties",
        is_rare=is_rare,
    )


# Wrong ways to count the wins.


def always(mine: Any, theirs: Any) -> bool:
    return True


def _seats_swapped(total: Total, rounds: Sequence[Round]) -> Any:
    return total([hands[::-1] for hands in rounds])


# The table. Where two rows fit equally well, the earlier one is reported.

IN_A_ROW = Advice("A straight is five different ranks in a row.", sections.STRAIGHTS)
ONE_SUIT = Advice("A flush is five cards of one suit.", sections.STRAIGHTS)
THE_WHEEL = Advice("That is the wheel, the lowest straight: its ace counts as 1.", sections.WHEEL)
NO_WRAPPING = Advice(
    "The ace can be at either end of a straight, but never in the middle.", sections.WHEEL
)
_BY_GROUPS = Advice("Order the ranks by group size, and only then by rank.", sections.GROUPS_FIRST)
_KICKERS = Advice(
    "When the groups are equal, the other cards (the kickers) decide, one at a time and from the "
    "highest down.",
    sections.GROUPS_FIRST,
)
_LOWER_PAIR = Advice(
    "The second group counts after the first, before any kicker.", sections.GROUPS_FIRST
)
_VALUES = Advice(
    f"The ranks rise through {' '.join(RANKS)}; only in A 2 3 4 5 is the ace low.",
    sections.RANK_VALUES,
)


def _of_two_groups(change: Any, in_two_pair: str, in_a_full_house: str) -> list[Fault]:
    return [
        Fault("groups", [partial(only_in, "221", change)], in_two_pair),
        Fault("groups", [partial(only_in, "32", change)], in_a_full_house),
    ]


TIE_BREAKS = [
    Fault(
        "tie_break",
        [partial(highest_cards, 5), partial(highest_cards_ace_high, 5), highest_different_ranks],
        "The highest cards are compared first, whether they are in a group or not.",
        _BY_GROUPS,
        id="high-card-tiebreak",
    ),
    Fault(
        "tie_break",
        [partial(highest_cards, 1), partial(highest_cards_ace_high, 1)],
        "Only the highest card is compared.",
        id="high-card-tiebreak",
    ),
    Fault(
        "tie_break",
        [partial(highest_cards, 0)],
        "There is no tie-break between two hands of one category.",
        id="no-tiebreak",
    ),
    Fault(
        "kickers",
        [partial(few_kickers, 0, 5), top_of_a_straight_only, partial(first_few, 0)],
        "The kickers are ignored.",
        _KICKERS,
        id="kickers-ignored",
    ),
    Fault(
        "kickers",
        [partial(few_kickers, 0, 1)],
        "The kickers are ignored, and a hand with no group goes by its highest card alone.",
        _KICKERS,
        id="kickers-ignored",
    ),
    Fault(
        "kickers",
        [sum_only_after_groups, summed, top_card_then_sum],
        "The kickers are added up, so several middle cards can beat one high card.",
        _KICKERS,
        id="kickers-summed",
    ),
    Fault(
        "groups",
        [partial(only_in, "221", partial(first_few, 1))],
        "The lower of two pairs is skipped.",
        _LOWER_PAIR,
        id="second-pair-ignored",
    ),
    Fault(
        "groups",
        [partial(first_few, 1)],
        "The second group is skipped: the lower of two pairs, or the pair of a full house.",
        _LOWER_PAIR,
        id="second-pair-ignored",
    ),
    *(
        Fault("tie_break", [partial(highest_cards, n)], f"Only the {n} highest cards are compared.")
        for n in (2, 3, 4)
    ),
    *(
        Fault(
            "kickers",
            [partial(first_few, n)],
            f"Only the groups and the {highest} are compared.",
        )
        for n, highest in [(1, "highest single card"), (2, "two highest single cards")]
    ),
    *(
        Fault(
            "kickers",
            [partial(few_kickers, n, n + 1)],
            f"After the groups or the highest card, it compares only {plural(n, 'kicker')}.",
        )
        for n in (1, 2)
    ),
    Fault(
        "tie_break",
        [partial(main_rank_then_highest, 4)],
        "After the higher pair the highest cards decide, so a kicker can count before the "
        "lower pair.",
    ),
    Fault(
        "tie_break",
        [partial(main_rank_then_highest, 1)],
        "After the first rank, only the highest other card is compared, in a pair or not.",
    ),
    *(
        Fault(
            "tie_break",
            [partial(first_ranks, n)],
            f"The comparison stops after {plural(n, 'rank')}.",
        )
        for n in (1, 2, 3, 4)
    ),
    *(
        Fault(
            "tie_break",
            [partial(first_cards, n)],
            f"The comparison stops after {n} of the 5 cards.",
        )
        for n in (2, 3, 4)
    ),
    Fault("tie_break", [partial(all_but_one, -1)], "The last rank is never compared."),
    *_of_two_groups(
        backwards, "The lower pairs are compared first.", "The pairs count before the triples."
    ),
    *_of_two_groups(last_only, "The higher pair is skipped.", "Only the pairs are compared."),
    *_of_two_groups(summed, "The two pairs are added up.", "The triple and the pair are added up."),
    Fault("groups", [partial(only_in, "32", partial(first_few, 1))], "The pair is never compared."),
    Fault(
        "groups",
        [partial(only_in, "221", in_the_order_of_their_letters)],
        "The two pairs are sorted as text, so the lower one is often compared first.",
    ),
    Fault(
        "tie_break",
        [partial(highest_as_text, "14"), partial(highest_as_text, "A")],
        "Only the highest card is compared, and the ranks are text, so '9' beats '10'.",
    ),
    Fault("groups", [negated], "The lower group wins."),
    Fault("groups", [in_the_order_dealt], "The groups are compared in the order dealt."),
    Fault("tie_break", [kicker_before_second_group], "The kicker counts before the lower pair."),
    Fault("tie_break", [kickers_first], "The kickers are compared before the groups."),
    Fault("tie_break", [groups_then_highest], "After the groups, only the highest card counts."),
    Fault("tie_break", [all_added_up], "All five ranks are added up."),
    Fault("tie_break", [partial(lowest_cards, 5)], "The cards are compared from the lowest up."),
    Fault("kickers", [backwards], "The kickers are compared from the lowest up."),
    Fault("tie_break", [partial(lowest_cards, 1)], "Only the lowest card is compared."),
    Fault("kickers", [last_only], "Only the lowest kicker is compared."),
    Fault("kickers", [negated], "The lower kicker wins."),
    Fault("tie_break", [partial(cards_as_dealt, 5)], "The cards are compared in the order dealt."),
    Fault("tie_break", [partial(cards_as_dealt, 1)], "Only the first card dealt is compared."),
    Fault("kickers", [in_the_order_dealt], "The kickers are compared in the order dealt."),
    Fault("tie_break", [by_size_alone], "Groups of one size are left in the order dealt."),
    Fault(
        "tie_break",
        [partial(as_decimal, int), partial(as_decimal, str)],
        "The ranks are joined as decimal digits, but 10 to 14 take two.",
    ),
    Fault("tie_break", [partial(all_but_one, 0)], "The first rank is skipped."),
    Fault("tie_break", [partial(all_but_one, 1)], "The second rank is skipped."),
]

FAULTS = [
    *TIE_BREAKS,
    _suit_fault([SUITS], is_rare=False),
    _suit_fault(["".join(suits) for suits in permutations(SUITS)][1:], is_rare=True),
    Fault("straight", [never], "A straight is never seen.", IN_A_ROW),
    Fault("flush", [never], "A flush is never seen.", ONE_SUIT),
    Fault("wheel", [{}], "A 2 3 4 5 is not seen as a straight.", THE_WHEEL, id="wheel-missed"),
    Fault(
        "wheel",
        [{"2345A": {}}, {"2345A": as_highest_straight("2345A")}],
        "A 2 3 4 5 is seen as a straight but ranked by its ace.",
        THE_WHEEL,
        id="wheel-ace-high",
    ),
    Fault(
        "wraps",
        [*_as_straights(WRAPS), *_as_straights(["23QKA"])],
        "Ranks that go on past the ace, such as Q K A 2 3, are taken for a straight.",
        NO_WRAPPING,
        id="straight-wraps",
    ),
    Fault("straight", [except_the_highest], "T J Q K A is not seen as a straight.", IN_A_ROW),
    Fault(
        "straight", [has_four_in_a_row], "Four ranks in a row are taken for a straight.", IN_A_ROW
    ),
    Fault(
        "straight",
        [spans_four],
        "A hand is taken for a straight if its highest rank is 4 above its lowest.",
        IN_A_ROW,
    ),
    Fault("values", [AS_LETTERS], LETTERS, _VALUES),
    *wrong_values(RANK, _VALUES),
    *LOST_LINES,
    Fault(
        "is_win",
        [operator.ge],
        "A tie is counted as a win for player 1.",
        Advice("A tie is nobody's win, so compare with > and not >=.", sections.TIES),
        id="ties-to-player-one",
    ),
    Fault(
        "is_win",
        [operator.lt, operator.le],
        "The number is the wins of player 2.",
        Advice("Count the rounds in which the first five cards are the stronger.", sections.WINS),
        id="player-two-wins",
        undo=_seats_swapped,
    ),
    Fault("is_win", [always], "Every easy round is counted as a win, whoever has won it."),
]
CATALOGUE = Catalogue(PokerSteps(), FAULTS)


def variant(ranks: str, advice: Advice, low_straight: Mapping[str, Values]) -> Catalogue:
    """The faults in the tie-break of a game like poker that has these ranks. None has an id."""
    faults = [replace(fault, id="", advice=None) for fault in TIE_BREAKS]
    faults.append(Fault("values", [AS_LETTERS], LETTERS, advice))
    if low_straight:
        sentence = "The ace of the lowest straight counts as high."
        faults.insert(0, Fault("wheel", [{run: {} for run in low_straight}], sentence, advice))
    faults += wrong_values({rank: RANK[rank] for rank in ranks}, advice)
    return Catalogue(PokerSteps(wheel=low_straight), faults)
