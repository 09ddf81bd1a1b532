"""Camel Cards as a few named steps, and the table of ways to get one of them wrong."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from itertools import groupby, repeat
from typing import Any, ClassVar

from handcraft import camel
from handcraft.camel import JOKER, Entry
from handcraft.cards import HAND_SIZE, RANK, RANKS, rank_name
from handcraft.showdown import ORDINALS
from handcraft.signatures import by_groups, counts
from handcraft.tutor import sections
from handcraft.tutor.diagnosis.faults import (
    Advice,
    Catalogue,
    Fault,
    SimulatedCrashError,
    Total,
    remembered,
    unchanged,
)
from handcraft.tutor.diagnosis.totals import plus
from handcraft.tutor.games.common import (
    AS_LETTERS,
    LETTERS,
    LOST_LINES,
    Values,
    every_line,
    wrong_values,
)

Numbers = Sequence[int]
Ranked = Sequence[tuple[int, Entry]]  # each line, with its position

FIVE_JOKERS = JOKER * HAND_SIZE
_PLACES = range(HAND_SIZE)
_type_digit = remembered(camel.type_digit)


def as_dealt(hand: str, value: Values) -> Numbers:
    return [value[card] for card in hand]


def as_a_tuple(kind: int, values: Numbers, value: Values) -> Any:
    return kind, values


def position_times_bid(ranked: Ranked) -> int:
    return sum(position * bid for position, (_, bid) in ranked)


@dataclass(frozen=True)
class CamelSteps:
    """Camel Cards. The defaults are right for part 1; `catalogue` sets those for wild cards."""

    # Which question finds a fault in each step: on the categories, on the tie-breaks, or on adding
    # up. Any other step is found only by `Inquiry.conclude`, from all the results together.
    CATEGORY_STEPS: ClassVar = ("promote", "all_jokers")
    TIE_BREAK_STEPS: ClassVar = ("values", "wild_values", "tie_cards", "tie_break", "join")
    LOOP_STEPS: ClassVar = ("keep", "carry_over", "first_position", "sort", "add_up", "offset")

    promote: Callable[[str], str] = unchanged  # to a hand with no wild cards
    hand_type: Callable[[str], int] = _type_digit
    all_jokers: Callable[[int], int] = unchanged  # the type of JJJJJ
    wild_values: Values = field(default_factory=dict)
    values: Values = field(default_factory=dict)  # of the cards that have a wrong one
    tie_cards: Callable[[str], str] = unchanged
    tie_break: Callable[[str, Values], Numbers] = as_dealt
    join: Callable[[int, Numbers, Values], Any] = as_a_tuple
    keep: Callable[[Sequence[Entry]], Iterable[int]] = every_line
    carry_over: Callable[[int, int | None], int] = unchanged  # JJJJJ's type, and the line before's
    first_position: int = 1
    sort: Callable[..., list[int]] = sorted
    add_up: Callable[[Ranked], int] = position_times_bid
    offset: int = 0

    @cached_property
    def _value(self) -> Values:
        return {**RANK, **self.wild_values, **self.values}

    def level(self, hand: str) -> int:
        """The place of a hand's type, from 0."""
        kind = self.hand_type(self.promote(hand))
        return (self.all_jokers(kind) if hand == FIVE_JOKERS else kind) - 1

    def key(self, hand: str) -> Any:
        """The sort key of one hand."""
        values = self.tie_break(self.tie_cards(hand), self._value)
        return self.join(self.level(hand) + 1, values, self._value)

    def tie_key(self, hand: str) -> Any:
        """What decides between two hands of one type."""
        return self.join(1, self.tie_break(self.tie_cards(hand), self._value), self._value)

    def ranked(self, entries: Sequence[Entry]) -> list[int]:
        """The indexes of the lines that are kept, from the first position to the last."""
        hands, value = tuple(hand for hand, _ in entries), self._value
        kinds = list(_types(hands, self.promote, self.hand_type))
        for line in [line for line, hand in enumerate(hands) if hand == FIVE_JOKERS]:
            previous = kinds[line - 1] if line else None
            kinds[line] = self.carry_over(self.all_jokers(kinds[line]), previous)
        values = _tie_values(hands, self.tie_cards, self.tie_break, tuple(value.items()))
        keys = [*map(self.join, kinds, values, repeat(value))]
        return self.sort(self.keep(entries), key=keys.__getitem__)

    def answer(self, entries: Sequence[Entry]) -> int:
        """The winnings."""
        ranked = enumerate(self.ranked(entries), self.first_position)
        return self.add_up([(position, entries[line]) for position, line in ranked]) + self.offset

    def lines_at_fault(self, right: "CamelSteps", entries: Sequence[Entry]) -> list[int]:
        """The hands that are out of order, rather than the many that those push along by one."""
        expected = {line: n for n, line in enumerate(right.ranked(entries), start=1)}
        given = {line: n for n, line in enumerate(self.ranked(entries), self.first_position)}
        moved = [line for line in range(len(entries)) if given.get(line) != expected[line]]
        in_order = _longest_rise([given[line] for line in expected if line in given])
        return [line for line in moved if given.get(line) not in in_order] or moved


# Hundreds of suspects play the same file, and most of them share these steps with some others.
@lru_cache(maxsize=32)
def _types(hands: tuple[str, ...], promote: Any, hand_type: Any) -> Numbers:
    return [hand_type(promote(hand)) for hand in hands]


@lru_cache(maxsize=32)
def _tie_values(hands: tuple[str, ...], cards: Any, tie_break: Any, values: Any) -> list[Numbers]:
    value = dict(values)
    return [tie_break(cards(hand), value) for hand in hands]


def _longest_rise(values: Numbers) -> set[int]:
    """The most values that are in rising order as they stand."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for value in values:
        length = bisect_left(ends, value)
        before[value] = ends[length - 1] if length else None
        ends[length : length + 1] = [value]
    rise, last = set(), ends[-1] if ends else None
    while last is not None:
        rise.add(last)
        last = before[last]
    return rise


# Wrong ways to find the type.


def digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))


@remembered
def type_by_largest_count(hand: str) -> int:
    return {1: 1, 2: 2, 3: 4, 4: 6, 5: 7}[counts(hand)[0]]


def type_by_different_cards(hand: str) -> int:
    return {5: 1, 4: 2, 3: 4, 2: 6, 1: 7}[len(set(hand))]


@remembered
def counts_as_met(hand: str) -> int:
    return int(digits(Counter(hand).values()).ljust(HAND_SIZE, "0"))


@remembered
def counts_smallest_first(hand: str) -> int:
    return int(digits(sorted(counts(hand))).ljust(HAND_SIZE, "0"))


def with_wild(wild: str, hand: str) -> str:
    """A hand in which these cards have joined the largest group of the others."""
    best = by_groups([card for card in hand if card not in wild] or "A", RANK.__getitem__)[0]
    return "".join(best if card in wild else card for card in hand)


def jacks_uncounted(hand: str) -> str:
    return "".join("vwxyz"[place] if card == JOKER else card for place, card in enumerate(hand))


def one_joker_promoted(hand: str) -> str:
    return hand.replace(JOKER, camel.card_to_copy(hand), 1) if hand != FIVE_JOKERS else hand


def jokers_to_first(hand: str) -> str:
    return hand.replace(JOKER, (hand.replace(JOKER, "") or JOKER)[0])


def jokers_to_rarest(hand: str) -> str:
    return hand.replace(JOKER, min(hand.replace(JOKER, "") or JOKER, key=hand.count))


@remembered
def jokers_to_highest_other(hand: str) -> str:
    return hand.replace(JOKER, max(hand.replace(JOKER, "") or JOKER, key=RANK.__getitem__))


@remembered
def jokers_to_highest(hand: str) -> str:
    return hand.replace(JOKER, max(hand, key=RANK.__getitem__))


# How people choose among cards that are equally common.
PREFERENCES: dict[str, Callable[[str, str], Any]] = {
    "highest": lambda card, hand: RANK[card],
    "first met": lambda card, hand: -hand.index(card),
    "lowest": lambda card, hand: -RANK[card],
    "last met": lambda card, hand: hand.index(card),
    "last letter": lambda card, hand: ord(card),
    "first letter": lambda card, hand: -ord(card),
    "a joker": lambda card, hand: card == JOKER,
    "not a joker": lambda card, hand: card != JOKER,
}


def _commonest(cards: str, prefer: str) -> str:
    return max(cards, key=lambda card: (cards.count(card), PREFERENCES[prefer](card, cards)))


@remembered
def jokers_to_commonest(prefer: str, hand: str) -> str:
    return hand.replace(JOKER, _commonest(hand, prefer))


@remembered
def jokers_replaced(prefer: str, all_five_become: str, hand: str) -> str:
    return hand.replace(JOKER, _commonest(hand.replace(JOKER, "") or all_five_become, prefer))


def crash(five_of_a_kind: int) -> int:
    raise SimulatedCrashError


def high_card(five_of_a_kind: int) -> int:
    return 1


def no_type(five_of_a_kind: int) -> int:
    return 0


def previous_type(five_of_a_kind: int, previous: int | None) -> int:
    return previous or crash(five_of_a_kind)


def previous_type_from_zero(five_of_a_kind: int, previous: int | None) -> int:
    return previous or 0


# Wrong ways to break a tie.


def at_places(places: Numbers, hand: str, value: Values) -> Numbers:
    return [value[hand[place]] for place in places]


def highest_first(hand: str, value: Values) -> Numbers:
    return sorted(as_dealt(hand, value), reverse=True)


def lowest_first(hand: str, value: Values) -> Numbers:
    return sorted(as_dealt(hand, value))


def highest_only(hand: str, value: Values) -> Numbers:
    return [max(as_dealt(hand, value))]


def added_up(hand: str, value: Values) -> Numbers:
    return [sum(as_dealt(hand, value))]


def commonest_first(hand: str, value: Values) -> Numbers:
    return [value[card] for card, _ in Counter(hand).most_common()]


def groups_first(hand: str, value: Values) -> Numbers:
    return by_groups(as_dealt(hand, value), int)


def five_jokers_on_top(hand: str, value: Values) -> Numbers:
    return [int(hand == FIVE_JOKERS), *as_dealt(hand, value)]


def fewer_jokers_first(hand: str, value: Values) -> Numbers:
    return [HAND_SIZE - hand.count(JOKER), *as_dealt(hand, value)]


def without_jokers(hand: str, value: Values) -> Numbers:
    return as_dealt(hand.replace(JOKER, ""), value)


def five_jokers_as_aces(hand: str) -> str:
    return "A" * HAND_SIZE if hand == FIVE_JOKERS else hand


def times_ten(numbers: Iterable[int]) -> int:
    total = 0
    for number in numbers:
        total = total * 10 + number
    return total


def type_and_number(kind: int, values: Numbers, value: Values) -> Any:
    return kind, int(digits(map(abs, values)) or 0)


def type_and_text(kind: int, values: Numbers, value: Values) -> Any:
    return kind, digits(values)


def one_number(kind: int, values: Numbers, value: Values) -> Any:
    return int(digits([kind, *map(abs, values)]))


def one_sum_of_tens(kind: int, values: Numbers, value: Values) -> Any:
    return times_ten([kind, *values])


def type_and_sum_of_tens(kind: int, values: Numbers, value: Values) -> Any:
    return kind, times_ten(values)


def numbered_from(first: int, join: Any, kind: int, values: Numbers, value: Values) -> Any:
    """People also number the cards from 0 or from 1, in place of giving each its own value."""
    in_order = sorted(value.values())
    return join(kind, [first + bisect_left(in_order, each) for each in values], value)


# Wrong ways to add up, and how to undo them.


def kept_in_a_dictionary(entries: Sequence[Entry]) -> Iterable[int]:
    return {hand: line for line, (hand, _) in enumerate(entries)}.values()


def sorted_downwards(lines: Iterable[int], key: Any) -> list[int]:
    return sorted(lines, key=key, reverse=True)


def sorted_then_reversed(lines: Iterable[int], key: Any) -> list[int]:
    return sorted(lines, key=key)[::-1]


def never_sorted(lines: Iterable[int], key: Any) -> list[int]:
    return list(lines)


def bids_alone(ranked: Ranked) -> int:
    return sum(bid for _, (_, bid) in ranked)


def position_plus_bid(ranked: Ranked) -> int:
    return sum(position + bid for position, (_, bid) in ranked)


def part_of(part: slice, ranked: Ranked) -> int:
    return position_times_bid(ranked[part])


def each_type_apart(ranked: Ranked) -> int:
    by_type = groupby((entry for _, entry in ranked), lambda entry: camel.type_digit(entry[0]))
    return sum(camel.total(bid for _, bid in own) for _, own in by_type)


def _positions_raised(by: int, total: Total, entries: Sequence[Entry]) -> Any:
    return plus(total(entries), by * sum(bid for _, bid in entries))


def _from_the_other_end(total: Total, entries: Sequence[Entry]) -> Any:
    got, bids = total(entries), sum(bid for _, bid in entries)
    return (len(entries) + 1) * bids - got if isinstance(got, int) else got


# The table. Where two rows fit equally well, the earlier one is reported.

PROMOTE = Advice(
    "Take the jokers out, count the rest, and add the jokers to the largest count.",
    sections.PROMOTION,
)
NOT_WILD = Advice(
    "In part 1, J is an ordinary jack, and matches only another J.", sections.COUNTING
)
ALL_JOKERS = Advice(
    "With no other card to join, the jokers match each other: five of a kind.", sections.ALL_JOKERS
)
_COUNT = Advice("Count each card, and keep all the counts.", sections.COUNTING)
_SORT_COUNTS = Advice("Sort the counts, largest first, with reverse=True.", sections.ONE_NAME)
_JOIN_THE_COMMONEST = Advice(
    "The type depends only on repeats, so the jokers should join the commonest other card.",
    sections.PROMOTION,
)
_HEXADECIMAL = Advice("Use one hexadecimal digit for each card, or a tuple.", sections.BASE_16)

_IN_BOTH_PARTS = [
    Fault(
        "join",
        [type_and_text, *(partial(numbered_from, first, type_and_text) for first in (0, 1))],
        "The card values are joined as decimal digits and compared as text, so a value with two "
        "digits, such as '10', loses to '9'.",
        _HEXADECIMAL,
        id="decimal-key",
    ),
    Fault(
        "join",
        [
            *(one_number, type_and_number, one_sum_of_tens, type_and_sum_of_tens),
            *(
                partial(numbered_from, n, join)
                for n in (0, 1)
                for join in (one_number, type_and_number)
            ),
        ],
        "The card values are joined as a decimal number, but a high card needs two digits and "
        "takes its neighbour's place.",
        _HEXADECIMAL,
        id="decimal-key",
    ),
    Fault(
        "tie_break",
        [highest_first],
        "The cards are sorted, highest first, before a tie is broken.",
        Advice(
            "Compare the cards in the order dealt, and sort only the counts.", sections.CARD_VALUES
        ),
        id="sorted-tiebreak",
    ),
    Fault(
        "tie_break",
        [groups_first],
        "Ties are broken by the largest group, as in poker.",
        Advice(
            "Start from the first card dealt, whether it is in a group or not.",
            sections.CARD_VALUES,
        ),
        id="poker-tiebreak",
    ),
    Fault(
        "tie_break",
        [partial(at_places, [])],
        "There is no tie-break between two hands of one type.",
        Advice("After the type, compare the cards in the order dealt.", sections.CARD_VALUES),
        id="no-tiebreak",
    ),
    Fault(
        "hand_type",
        [type_by_largest_count],
        "The type comes from the largest count alone, so a full house is taken for three of a "
        "kind, and two pair for one pair.",
        _COUNT,
        id="largest-group-only",
    ),
    Fault(
        "hand_type",
        [type_by_different_cards],
        "The type comes from the number of different cards, which cannot tell four of a kind from "
        "a full house, or three of a kind from two pair.",
        _COUNT,
        id="distinct-count-only",
    ),
    Fault(
        "hand_type",
        [counts_as_met],
        "The counts are in the order in which the cards were met.",
        _SORT_COUNTS,
        id="counts-unsorted",
    ),
    Fault(
        "hand_type",
        [counts_smallest_first],
        "The counts are sorted smallest first.",
        _SORT_COUNTS,
        id="counts-ascending",
    ),
    *LOST_LINES,
    Fault(
        "keep",
        [kept_in_a_dictionary],
        "The later of two equal hands replaces the earlier, so a bid is lost.",
        Advice("A dictionary does that. Keep a list of (hand, bid) pairs.", sections.LOST_BID),
        id="duplicate-overwritten",
    ),
    Fault(
        "first_position",
        [0],
        "The positions start at 0, so each hand wins one bid too few.",
        Advice("The weakest hand is number 1.", sections.WINNINGS),
        id="rank-from-zero",
        undo=partial(_positions_raised, 1),
    ),
    Fault("first_position", [2], "The positions start at 2.", undo=partial(_positions_raised, -1)),
    Fault(
        "sort",
        [sorted_downwards, sorted_then_reversed],
        "The first position goes to the strongest hand.",
        Advice(
            "Position 1 belongs to the weakest, so sort from weak to strong.", sections.WINNINGS
        ),
        id="strongest-first",
        undo=_from_the_other_end,
    ),
    Fault(
        "sort",
        [never_sorted],
        "The hands are never sorted, or they all tie, so they stay in the order of the file.",
    ),
    Fault("add_up", [bids_alone], "The bids are added up without their positions."),
    Fault(
        "add_up", [position_plus_bid], "Each position is added to its bid, not multiplied by it."
    ),
    Fault("add_up", [partial(part_of, slice(-1))], "The strongest hand is left out."),
    Fault("add_up", [partial(part_of, slice(1, None))], "The weakest hand is left out."),
    Fault(
        "add_up",
        [partial(part_of, slice(-1, None))],
        "Only the strongest hand is counted.",
        Advice("Is there a = where += is meant?", sections.WINNINGS),
    ),
    Fault("add_up", [each_type_apart], "The positions start again at 1 for each type."),
    *(
        Fault(
            "tie_break",
            [partial(at_places, _PLACES[: last + 1])],
            f"The comparison stops after the {ORDINALS[last]} card.",
        )
        for last in _PLACES[:-1]
    ),
    Fault(
        "tie_break", [partial(at_places, _PLACES[::-1])], "The cards are compared from the right."
    ),
    *(
        Fault(
            "tie_break",
            [partial(at_places, [place for place in _PLACES if place != skipped])],
            f"The {ORDINALS[skipped]} card is skipped.",
        )
        for skipped in _PLACES[:-1]
    ),
    Fault("tie_break", [partial(at_places, [-1])], "Only the last card is compared."),
    Fault("tie_break", [lowest_first], "The cards are sorted, lowest first, and then compared."),
    Fault("tie_break", [highest_only], "Only the highest card is compared."),
    Fault("tie_break", [commonest_first], "The commonest card is compared first, wherever it is."),
    Fault("tie_break", [added_up], "The values of the cards are added up."),
]

_IN_PART_ONE = [
    Fault("promote", [camel.promote], "J is wild, as it is in part 2.", NOT_WILD),
    Fault("promote", [jacks_uncounted], "Jacks are not counted, so they make no group.", NOT_WILD),
]

_WITH_JOKERS = [
    Fault(
        "wild_values",
        [{}],
        "In a tie-break J still has a jack's value.",
        Advice("A joker is the weakest card, below the 2.", sections.WEAKEST_CARD),
        id="joker-not-weakest",
    ),
    Fault(
        "promote",
        [unchanged],
        "The jokers are never wild: the type comes from the cards as dealt.",
        PROMOTE,
        id="jokers-never-wild",
    ),
    Fault(
        "all_jokers",
        [crash, high_card, no_type],
        "JJJJJ has no other card for the jokers to join, and that case is not handled.",
        Advice("JJJJJ is five of a kind.", sections.ALL_JOKERS),
        id="all-jokers-missed",
    ),
    Fault(
        "carry_over",
        [previous_type, previous_type_from_zero],
        "JJJJJ gets the type of the line before it.",
        Advice(
            "Does any branch set its type? Find the type in a function, which starts again for "
            "each hand.",
            sections.ALL_JOKERS,
        ),
        id="all-jokers-stale-type",
    ),
    Fault(
        "promote",
        [partial(jokers_to_commonest, prefer) for prefer in PREFERENCES],
        "The jokers become the commonest card, but that can be J itself, and then nothing changes.",
        Advice("Take the jokers out before you count.", sections.PROMOTION),
        id="joker-most-common",
    ),
    Fault(
        "promote",
        [jokers_to_highest_other],
        "The jokers become the highest of the other cards.",
        _JOIN_THE_COMMONEST,
        id="joker-to-highest",
    ),
    Fault(
        "promote",
        [jokers_to_highest],
        "The jokers become the highest card, and stay as they are when that is the J itself.",
        _JOIN_THE_COMMONEST,
        id="joker-to-highest",
    ),
    Fault(
        "tie_cards",
        [
            partial(jokers_replaced, prefer, all_five_become)
            for prefer in ("highest", "first met", "lowest")
            for all_five_become in "AJ2"
        ],
        "Ties are broken on the hand after the jokers were replaced.",
        Advice(
            "Use the replaced hand for the type only, and the hand as dealt for the tie-break.",
            sections.WEAKEST_CARD,
        ),
        id="tiebreak-after-promotion",
    ),
    Fault("promote", [jacks_uncounted], "The jokers are taken out, and join no group.", PROMOTE),
    Fault("promote", [one_joker_promoted], "Only one joker of a hand is promoted.", PROMOTE),
    Fault("promote", [jokers_to_first], "The jokers become the first other card.", PROMOTE),
    Fault("promote", [jokers_to_rarest], "The jokers become the rarest other card.", PROMOTE),
    Fault(
        "tie_break", [five_jokers_on_top], "JJJJJ is the strongest five of a kind, not the weakest."
    ),
    Fault("tie_break", [without_jokers], "The jokers are left out of the tie-break."),
    Fault("tie_break", [fewer_jokers_first], "The hand with fewer jokers wins."),
    Fault("tie_cards", [five_jokers_as_aces], "JJJJJ is compared as if it were AAAAA."),
]


def _with_several_wild(wild: str) -> list[Fault]:
    advice = PROMOTE._replace(text=f"Treat each of {' and '.join(wild)} as a joker. {PROMOTE.text}")
    return [
        Fault("promote", [unchanged], "No card is wild.", advice),
        *(
            Fault("promote", [partial(with_wild, c)], f"Only the {c} is wild.", advice)
            for c in wild
        ),
        Fault("wild_values", [{}], "In a tie-break the wild cards still have their usual values."),
    ]


@cache
def catalogue(wild: str = "") -> Catalogue:
    """The right steps and the faults of Camel Cards in which these cards are wild."""
    value = camel.card_values(wild)
    cards = " ".join(sorted(RANKS, key=value.__getitem__))
    order = f"From weakest to strongest, the cards are {cards}."
    advice = Advice(order, sections.WEAKEST_CARD if wild else sections.CARD_VALUES)
    letters = {card: AS_LETTERS[card] for card in RANKS if card not in wild}
    give_values = Advice(f"Give each card a value first. {order}", sections.CARD_VALUES)

    def name(card: str) -> str:
        return "joker" if card == JOKER and wild else rank_name(card)

    faults = [
        Fault("values", [letters], LETTERS, give_values, id="ascii-order"),
        *_IN_BOTH_PARTS,
        *({"": _IN_PART_ONE, JOKER: _WITH_JOKERS}.get(wild) or _with_several_wild(wild)),
        *wrong_values(value, advice, name),
    ]
    promote = remembered(partial(with_wild, wild)) if wild else unchanged
    return Catalogue(CamelSteps(promote, wild_values={card: value[card] for card in wild}), faults)
