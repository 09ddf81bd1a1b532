"""The Camel Cards hands that a solution is tried on, and how to read its order from its total."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import (
    chain,
    combinations,
    combinations_with_replacement,
    islice,
    pairwise,
    permutations,
    product,
)
from random import Random
from typing import Any

from handcraft import camel, games
from handcraft.camel import JOKER, Entry
from handcraft.cards import HAND_SIZE, RANK, RANKS
from handcraft.inputs import dealing
from handcraft.showdown import Reading, read_camel_hand
from handcraft.signatures import signature
from handcraft.tutor import sections
from handcraft.tutor.diagnosis.faults import Advice, Records
from handcraft.tutor.diagnosis.ladder import Family, Hands, Ladder, Outcome, Pair, Rungs
from handcraft.tutor.diagnosis.solution import FULL_SIZE, ErraticError
from handcraft.tutor.diagnosis.totals import RankingExaminer
from handcraft.tutor.findings import Crash
from handcraft.tutor.games import camel_faults
from handcraft.tutor.games.camel_faults import FIVE_JOKERS
from handcraft.tutor.games.common import TotalComparer, with_hand, with_other_ranks

_WITH_JOKERS = {  # by the signature of the other cards
    "1111": "with one joker and no pair",
    "211": "with a pair and one joker",
    "22": "with two pairs and a joker",
    "31": "with three equal cards and one joker",
    "4": "with four equal cards and a joker",
    "111": "with two jokers and no other pair",
    "21": "with a pair and two jokers",
    "3": "with three equal cards and two jokers",
    "11": "with three jokers and no other pair",
    "2": "with a pair and three jokers",
    "1": "with four jokers",
}
_TIE_BREAK = Advice(
    "Compare the cards in the order dealt, from the left, until two differ.", sections.CARD_VALUES
)


def _family(reading: Reading) -> Family:
    if not reading.wild:
        has_a_jack = JOKER in reading.cards
        return Family("with a J", "promote", camel_faults.NOT_WILD) if has_a_jack else Family()
    others = [card for card in reading.cards if card not in reading.wild]
    if not others:
        return Family(
            "with nothing but jokers", "all_jokers", camel_faults.ALL_JOKERS, "with jokers"
        )
    if len(others) == HAND_SIZE:
        return Family()
    return Family(_WITH_JOKERS[signature(others)], "promote", camel_faults.PROMOTE, "with jokers")


def camel_neighbours(hands: Hands) -> Iterator[Hands]:
    """Camel hands that differ from these in one small way."""
    yield from with_other_ranks(hands)
    for place in range(HAND_SIZE):
        yield tuple(hand[place] + hand[:place] + hand[place + 1 :] for hand in hands)
        for card in RANKS:
            changed = tuple(hand[:place] + card + hand[place + 1 :] for hand in hands)
            yield changed
            yield from (with_hand(hands, which, hand) for which, hand in enumerate(changed))
            yield tuple(card + hand[:place] + hand[place + 1 :] for hand in hands)


def camel_size(hands: Hands) -> tuple[Any, ...]:
    """Small means alike, and then low."""
    differences = sum(len(set(cards)) > 1 for cards in zip(*hands, strict=True))
    return differences, sum(RANK[card] for card in "".join(hands)), hands


def _close_call(rng: Random, hand: str, place: int, wild: str) -> list[str]:
    """Two hands of this one's type that differ first at a place, while the next pulls back."""
    kind, value = camel.type_digit(hand, wild), camel.card_values(wild)
    changes = product(RANKS, RANKS if place + 1 < HAND_SIZE else [""])
    changed = [hand[:place] + card + after + hand[place + 2 :] for card, after in changes]
    alike = [each for each in changed if camel.type_digit(each, wild) == kind]
    alike.sort(key=lambda each: [value[card] for card in each])
    steps = [pair for pair in pairwise(alike) if pair[0][place] != pair[1][place]]
    return list(rng.choice(steps)) if steps else []


@cache
def probe(wild: str) -> list[str]:
    """For each type: the ends for every first card, close calls at every place, and each family."""
    rng, value = Random("camel probe"), camel.card_values(wild)
    classes: dict[tuple[int, str], list[str]] = {}
    firsts: dict[tuple[int, str], list[str]] = {}
    for cards in combinations_with_replacement(RANKS, HAND_SIZE):
        kind = camel.type_digit("".join(cards), wild)
        rest = signature([card for card in cards if card not in (wild or JOKER)])
        for _ in range(1 if len(set(cards)) > 2 else 4):
            hand = "".join(rng.sample(cards, HAND_SIZE))
            classes.setdefault((kind, rest), []).append(hand)
            firsts.setdefault((kind, hand[0]), []).append(hand)

    def values(hand: str) -> list[int]:
        return [value[card] for card in hand]

    hands = [end(each, key=values) for each in firsts.values() for end in (min, max)]
    for (_, rest), each in classes.items():
        is_ordinary = sum(map(int, rest)) == HAND_SIZE
        hands += rng.sample(each, min(len(each), 16 if is_ordinary else 14))
        for place in [*range(HAND_SIZE)] * (6 if is_ordinary else 1):
            hands += _close_call(rng, rng.choice(each), place, wild)
    return list(dict.fromkeys(hands))


@cache
def camel_ladder(wild: str = "") -> Ladder:
    """Camel Cards in which these cards are wild."""
    return Ladder(
        word="type",
        words="types",
        categories=list(camel.TYPE_NAME.values()),
        section=sections.SEVEN_TYPES,
        rulebook=partial(read_camel_hand, wild=wild),
        catalogue=camel_faults.catalogue(wild),
        probe=partial(probe, wild),
        family=_family,
        tie_break_advice=lambda types: _TIE_BREAK,
        neighbours=camel_neighbours,
        size=camel_size,
    )


_WIDE_PACK, _NARROW_PACK = 9, 5  # their totals stay below 2**31, and their bids within 1,000


def _parts(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Smaller lists, one of which holds any two of the entries. Neighbours are likelier."""
    half, third = len(entries) // 2, len(entries) // 3
    yield from (entries[: half + 1], entries[half:], entries[half // 2 : half + half // 2 + 1])
    yield from (entries[:-third], entries[third:], entries[:third] + entries[-third:])


class CamelComparer(TotalComparer):
    """The bids of a file are chosen so that its total gives the order of its hands away."""

    sorts = True

    def _filled(self, entries: list[Entry]) -> list[Entry]:
        missing = FULL_SIZE - len(entries) if self.solution.fixed_size else 0
        return entries + entries[-1:] * missing

    def _entries(self, rungs: Rungs) -> list[Entry]:
        """Strongest first, with one bid for each rung. Any other order gives a larger total."""
        return [(hand, bid) for bid, rung in enumerate(rungs[::-1], start=1) for hand in rung]

    def _is_right(self, entries: list[Entry]) -> bool:
        filled = self._filled(entries)
        return bool(self.total(filled) == camel.total(sorted((b for _, b in filled), reverse=True)))

    def in_order(self, *ladders: Rungs) -> bool:
        # Each file is tried backwards too, or a tie could leave its hands in the right order.
        files = [self._entries(rungs) for rungs in ladders if len(rungs) > 1]
        return all(self._is_right(each) and self._is_right(each[::-1]) for each in files)

    def _goes_wrong(self, entries: list[Entry]) -> bool:
        return entries[0][1] != entries[-1][1] and not self._is_right(entries)

    def wrong_pair(self, rungs: Rungs) -> Pair:
        entries = self._entries(rungs)
        if self._is_right(entries):
            entries.reverse()
        while len(entries) > max(self._pack_size, 3):
            if not (part := next(filter(self._goes_wrong, _parts(entries)), None)):
                raise ErraticError(self._filled(entries))
            entries = part
        by_bid = sorted(entries, key=lambda entry: entry[1])
        pairs = [(a, b) for (a, low), (b, high) in combinations(by_bid, 2) if low != high]
        for pair, outcome in self.outcomes(pairs).items():
            if outcome != Outcome.FIRST:
                return pair
        raise ErraticError(self._filled(entries))

    @cached_property
    def _pack_size(self) -> int:
        """How many hands one run can put in order. A solution may keep its bids in 16 bits."""
        if self.solution.fixed_size:
            return 2
        bid = _WIDE_PACK ** (_WIDE_PACK - 1)
        return _WIDE_PACK if self.total([("23456", bid)]) == bid else _NARROW_PACK

    def _pack_entries(self, hands: Sequence[str]) -> list[Entry]:
        copies = FULL_SIZE // len(hands) if self.solution.fixed_size else 1
        return [(hand, len(hands) ** n) for n, hand in enumerate(hands) for _ in range(copies)]

    def _positions(self, hands: Sequence[str]) -> dict[str, int] | None:
        """With bids of 1, n, n², ... the total holds each hand's position as a digit in base n."""
        entries, base = self._pack_entries(hands), len(hands)
        total, copies = self.total(entries), len(entries) // base
        if isinstance(total, Crash):
            return None
        number = (total - (copies + 1) * sum(bid for _, bid in entries) // 2) // copies**2
        digits = [number // base**place % base for place in range(base)]
        is_an_order = sorted(digits) == list(range(base)) and 0 <= number < base**base
        return dict(zip(hands, digits, strict=True)) if is_an_order else None

    def _pack_outcomes(self, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
        hands = list(dict.fromkeys(chain(*pairs)))
        if (forth := self._positions(hands)) and (back := self._positions(hands[::-1])):
            return {pair: _outcome(pair, hands, forth, back) for pair in pairs}
        if half := len(pairs) // 2:
            return self._pack_outcomes(pairs[:half]) | self._pack_outcomes(pairs[half:])
        if self.crash(pairs) or self.crash([pairs[0][::-1]]):
            return {pairs[0]: Outcome.CRASH}
        raise ErraticError(self._pack_entries(hands))

    def outcomes(self, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
        packs: list[list[Pair]] = []
        for pair in pairs:
            if not packs or len({*pair, *chain(*packs[-1])}) > self._pack_size:
                packs.append([])
            packs[-1].append(pair)
        return {pair: did for pack in packs for pair, did in self._pack_outcomes(pack).items()}

    def files_of(self, pairs: Sequence[Hands]) -> list[Records]:
        hands = dict.fromkeys(chain(*pairs))
        return [self._filled([(hand, bid) for bid, hand in enumerate(hands, start=1)])]

    def records(self, hands: Hands) -> Records:
        [forth], [back] = self.files_of([hands]), self.files_of([hands[::-1]])
        return back if self._is_right([*forth]) else forth


def _outcome(pair: Pair, hands: list[str], forth: dict[str, int], back: dict[str, int]) -> Outcome:
    """From the positions that the hands got in their order, and in the reverse of it."""
    first, second = pair
    wins = {order[first] > order[second] for order in (forth, back)}
    if len(wins) == 1:
        return Outcome.FIRST if wins.pop() else Outcome.SECOND
    earlier, later = sorted(pair, key=hands.index)
    return Outcome.BOTH if forth[earlier] > forth[later] else Outcome.TIE


_EASY_HANDS = ["23457 44567 66678 88889", "23457 34568 45679 56789", "22345 33456 44567 55678"]


def _easy_files(hands: str) -> list[Records]:
    """Four hands, which are given weakest first, in three other orders."""
    orders = {(2, 0, 3, 1): (431, 17, 902, 58), (1, 3, 0, 2): (7, 95, 23, 41), (3, 0): (3, 5)}
    return [
        [(hands.split()[place], bid) for place, bid in zip(places, bids, strict=True)]
        for places, bids in orders.items()
    ]


def _totals_in_any_order(entries: Records) -> set[int]:
    orders = [sorted(entries, key=order.index) for order in permutations(set(entries))]
    return {camel.total(bid for _, bid in order) for order in [entries, *orders]}


@cache
def _realistic_file(number: int) -> Records:
    """Different hands in no order, with JJJJJ in the middle, and rising bids."""
    rng = Random(f"camel file {number}")
    hands = list(dict.fromkeys(dealing.random_camel_hand(rng) for _ in range(2 * FULL_SIZE)))
    hands = [hand for hand in hands if hand != FIVE_JOKERS][: FULL_SIZE - 1]
    hands.insert(FULL_SIZE // 2, FIVE_JOKERS)
    return [(hand, bid) for bid, hand in enumerate(hands, start=1)]


@cache
def _fillers() -> Records:
    """A few hands of every type, and many weak ones. Their bids are 0, so they add nothing."""
    every_type = ["3345A", "33445", "33345", "33344", "33334", "33333", "A4567", "44567", "44556"]
    every_type += ["44456", "44455", "44445", "44444"]
    weakest = ("".join(cards) for cards in permutations(RANKS.replace(JOKER, ""), HAND_SIZE))
    return [(hand, 0) for hand in [*every_type, *islice(weakest, 2 * FULL_SIZE)]]


def _equal_hands() -> list[Records]:
    # Falling bids are the point of the second: equal hands keep the order of the file.
    return [[("23456", 1), ("23456", 2)], [("KK677", 9), ("KK677", 4)], [("T55A5", 3)] * 2]


def _equal_bids() -> list[Records]:
    return [[("KK677", 5), ("23456", 5)]]


def _examiner(game: games.Game, wild: str) -> RankingExaminer:
    adding_up = "Sort all the hands, weakest first. Add up each position, from 1, times its bid."
    same_hand = Advice("Equal hands keep their order, and both count.", sections.LOST_BID)
    same_bid = Advice("Two hands may have the same bid, and both count.", sections.LOST_BID)
    return RankingExaminer(
        game=game,
        catalogue=camel_faults.catalogue(wild),
        ladder=camel_ladder(wild),
        comparer=CamelComparer,
        easy_sets=[*map(_easy_files, _EASY_HANDS)],
        possible=_totals_in_any_order,
        advice=Advice(adding_up, sections.WINNINGS),
        one_line="With one line, the answer is just its bid. Print the hand and the bid as read.",
        fillers=_fillers,
        realistic=_realistic_file,
        odd_hands={},
        odd_files={"equal hands": (_equal_hands, same_hand), "equal bids": (_equal_bids, same_bid)},
    )


CAMEL_EXAMINER, JOKER_EXAMINER = _examiner(games.CAMEL, ""), _examiner(games.JOKERS, JOKER)
