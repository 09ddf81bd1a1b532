"""The poker hands that a solution is tried on, and how to read its verdicts from its count."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby, pairwise, permutations, product
from random import Random
from typing import Any

from handcraft import games, poker
from handcraft.cards import DECK, HAND_SIZE, RANK, RANKS, SUITS
from handcraft.inputs import dealing
from handcraft.poker import Pattern, Round
from handcraft.showdown import Reading, read_poker_hand
from handcraft.signatures import signature
from handcraft.tutor import sections
from handcraft.tutor.diagnosis.faults import Advice, Records, remembered
from handcraft.tutor.diagnosis.ladder import Family, Hands, Ladder, Outcome, Pair, Rungs, pairings
from handcraft.tutor.diagnosis.solution import FULL_SIZE, ErraticError
from handcraft.tutor.diagnosis.totals import RankingExaminer
from handcraft.tutor.findings import Crash
from handcraft.tutor.games import poker_faults
from handcraft.tutor.games.common import TotalComparer, with_hand, with_other_ranks
from handcraft.tutor.games.poker_faults import IN_A_ROW, WRAPS, has_four_in_a_row, spans_four
from handcraft.tutor.shrinking import by_halving

_NEAR = "with ranks that are nearly a straight"
WHEEL = Family("with A 2 3 4 5", "wheel", poker_faults.THE_WHEEL)
SPAN = Family("with the highest rank 4 above the lowest", "straight", IN_A_ROW, _NEAR)
_FOUR_IN_A_ROW = Family("with four ranks in a row", "straight", IN_A_ROW, _NEAR)
_WRAP = Family("with ranks that go on past the ace", "wraps", poker_faults.NO_WRAPPING)
_FOUR_OF_A_SUIT = Family("with four cards of one suit", "flush", poker_faults.ONE_SUIT)
_ACE_HIGH = Family(
    "from the 10 to the ace",
    "royal",
    Advice(
        "That is the highest straight. It is a straight flush only if its cards have one suit.",
        sections.STRAIGHTS,
    ),
)
_GROUP_ON_TOP = Family(
    "with no card higher than its main group",
    "groups",
    Advice("A group counts wherever it stands, among high cards or low.", sections.SCORE),
)
_TIE_BREAKS = {
    "one pair": "Compare the pairs, and then the three kickers, from the highest down.",
    "two pair": "Compare the higher pairs, then the lower pairs, then the kickers.",
    "three of a kind": "Compare the triples, and then the kickers, from the highest down.",
    "full house": "Compare the triples, and then the pairs.",
    "four of a kind": "Compare the groups of four, and then the kickers.",
    "straight": "The straight with the higher top card wins.",
    "straight flush": "The straight with the higher top card wins.",
    "flush": "Compare all five cards, from the highest down.",
    "high card": "Compare all five cards, from the highest down.",
}


def _family(reading: Reading) -> Family:
    ranks = poker_faults.cards_in(" ".join(reading.cards)).ranks
    if "straight" in reading.kind:
        if ranks[-1] == "A":
            return _ACE_HIGH if ranks[0] == "T" else WHEEL
    elif ranks in WRAPS:
        return _WRAP
    elif spans_four(ranks):
        return SPAN
    elif has_four_in_a_row(ranks):
        return _FOUR_IN_A_ROW
    if signature([card[1] for card in reading.cards]) == "41":
        return _FOUR_OF_A_SUIT
    return _GROUP_ON_TOP if ranks[-1] == ranks[-2] == reading.cards[0][0] else Family()


def _tie_break_advice(categories: Sequence[str]) -> Advice:
    general = "Compare the groups, largest first, and then every kicker, from the highest down."
    texts = {_TIE_BREAKS[category] for category in categories}
    return Advice(texts.pop() if len(texts) == 1 else general, sections.GROUPS_FIRST)


@remembered
def _in_order(hand: str) -> str:
    return " ".join(sorted(hand.split(), key=DECK.index, reverse=True))


def poker_neighbours(hands: Hands) -> Iterator[Hands]:
    """Poker hands that differ from these in one small way."""
    changed = [*with_other_ranks(hands), tuple(map(_in_order, hands))]
    for which, hand in enumerate(hands):
        changed += [
            with_hand(hands, which, hand.replace(*swap)) for swap in product(hand.split(), DECK)
        ]
    return (each for each in changed if all(len(set(h.split())) == HAND_SIZE for h in each))


def poker_size(hands: Hands) -> tuple[Any, ...]:
    """Small means from one deck, then alike, then low, then in order."""
    cards, unmatched = " ".join(hands).split(), hands[0][::3]
    for rank in hands[-1][::3]:
        unmatched = unmatched.replace(rank, "", 1)
    height = sum([RANK[card[0]] for card in cards])
    jumbled = sum([hand != _in_order(hand) for hand in hands])
    return len(cards) - len(set(cards)), len(unmatched), height, jumbled


def _fields(pattern: Pattern) -> tuple[int, ...]:
    """The different ranks, in the order in which they are compared."""
    return tuple(dict.fromkeys(poker.pattern_key(*pattern)[1:]))


def _first_difference(first: Sequence[int], second: Sequence[int]) -> int:
    return next(place for place, rank in enumerate(first) if rank != second[place])


def _telling_patterns(rng: Random, patterns: Sequence[Pattern]) -> Iterator[Pattern]:
    """The ends of each first rank, neighbours that differ at each place, and near straights."""
    for _, same_start in groupby(patterns, lambda pattern: _fields(pattern)[0]):
        each = list(same_start)
        yield from (each[0], each[-1], rng.choice(each))
    known = {_fields(pattern): pattern for pattern in patterns}
    for place in range(len(_fields(patterns[0]))):
        close = [
            (pattern, known[higher])
            for fields, pattern in known.items()
            if (higher := (*fields[:place], fields[place] + 1, *fields[place + 1 :])) in known
        ]
        # Next to each other in strength, so that every later rank pulls the other way.
        steps = [
            (low, high) for low, high in pairwise(known) if _first_difference(low, high) == place
        ]
        yield from chain(*rng.sample(close, min(len(close), 5)))
        yield from (known[fields] for fields in chain(*rng.sample(steps, min(len(steps), 4))))
    letters = {each: "".join(RANKS[rank - 2] for rank in each[0][::-1]) for each in patterns}
    for test in WRAPS.__contains__, spans_four, has_four_in_a_row:
        near = [pattern for pattern in patterns if test(letters[pattern])]
        yield from rng.sample(near, min(len(near), 10))


def _nearly_flushes(rng: Random, patterns: Sequence[Pattern]) -> Iterator[str]:
    """Four cards of one suit, with the other card at each place, as dealt and by rank."""
    for ranks, flush in rng.choices(patterns, k=20):
        if flush or len(set(ranks)) < HAND_SIZE - 1:
            return
        odd = rng.choice([rank for rank in ranks if ranks.count(rank) > 1] or ranks)
        suit, other = rng.sample(SUITS, 2)
        cards = [RANKS[rank - 2] + suit for rank in ranks]
        cards[ranks.index(odd)] = RANKS[odd - 2] + other
        yield " ".join(rng.sample(cards, HAND_SIZE))


@cache
def probe() -> list[str]:
    """The telling patterns of each category, and hands that are nearly flushes."""
    rng, hands = Random("poker probe"), []
    for patterns in dealing.patterns_by_score():
        chosen = dict.fromkeys(_telling_patterns(rng, patterns))
        copies = 2 if len(chosen) < 20 else 1
        hands += [dealing.dress(rng, pattern) for pattern in [*chosen] * copies]
        hands += _nearly_flushes(rng, patterns)
    return list(dict.fromkeys(hands))


POKER = Ladder(
    word="category",
    words="categories",
    categories=poker.CATEGORIES,
    section=sections.NINE_CATEGORIES,
    rulebook=read_poker_hand,
    catalogue=poker_faults.CATALOGUE,
    probe=probe,
    family=_family,
    tie_break_advice=_tie_break_advice,
    neighbours=poker_neighbours,
    size=poker_size,
)

FILLER = ("2C 3D 5H 6S 8D", "AS AH KD 9C 7S")
_LONGEST = FULL_SIZE - 1  # so that no count needs a thousands separator
_IN_A_RUN = 9  # repeated 1, 2, 4, ... times, they fit in a full-size file
_SWAPS = [str.maketrans(SUITS, "".join(suits)) for suits in permutations(SUITS)]
_OUTCOMES = {
    (1, 0): Outcome.FIRST,
    (0, 1): Outcome.SECOND,
    (0, 0): Outcome.TIE,
    (1, 1): Outcome.BOTH,
}


@remembered
def _in_other_suits(hand: str) -> list[tuple[str, set[str]]]:
    """The hand under each swap of the suits, and its cards."""
    return [(other := hand.translate(swap), set(other.split())) for swap in _SWAPS]


@cache
def without_shared_cards(pair: Pair) -> Pair | None:
    """Change suits until two hands have no card in common; None if that cannot be done."""
    first, second = pair
    taken, cards = first.split(), list[str]()
    for other, its_cards in _in_other_suits(second):
        if its_cards.isdisjoint(taken):
            return first, other
    # No swap will do, so each card takes any suit that is free.
    for rank, suit in map(tuple, second.split()):
        cards += [rank + each for each in suit + SUITS if rank + each not in taken + cards][:1]
    other = " ".join(cards)
    is_alike = len(cards) == HAND_SIZE and POKER.hand_class(other) == POKER.hand_class(second)
    return (first, other) if is_alike else None


def _dealt(pairs: Iterable[Pair]) -> dict[Pair, Pair]:
    """From a round that can be dealt to the pair that it stands for."""
    return {dealt: pair for pair in pairs if (dealt := without_shared_cards(pair))}


class PokerComparer(TotalComparer):
    """A file in which player 1 should win every round, or none, counts a solution's errors."""

    on_a_tie = "does not count a win for player 1, whichever of the two hands player 1 has"

    def _filled(self, rounds: Sequence[Round]) -> list[Round]:
        missing = FULL_SIZE - len(rounds) if self.solution.fixed_size else 0
        return [*rounds, *[FILLER] * missing]

    def _wins(self, rounds: Sequence[Round]) -> Any:
        """The solution's count for these rounds, without any that it gives to the filler."""
        filled = self._filled(rounds)
        wins = self.total(filled)
        if len(filled) > len(rounds) and self.total(self._filled([])) == FULL_SIZE:
            return wins if isinstance(wins, Crash) else wins - (len(filled) - len(rounds))
        return wins

    def _files(self, rounds: Sequence[Pair]) -> Iterator[tuple[Sequence[Pair], bool]]:
        """Each file, and whether the stronger hand is player 1's."""
        for start in range(0, len(rounds), _LONGEST):
            yield from ((rounds[start : start + _LONGEST], first) for first in (True, False))

    def _is_right(self, rounds: Sequence[Pair], first: bool) -> bool:
        if first:
            return bool(self._wins(rounds) == len(rounds))
        return bool(self._wins([hands[::-1] for hands in rounds]) == 0)

    def in_order(self, *ladders: Rungs) -> bool:
        rounds = [*_dealt(chain.from_iterable(map(pairings, ladders)))]
        return all(self._is_right(*file) for file in self._files(rounds))

    def wrong_pair(self, rungs: Rungs) -> Pair:
        dealt = _dealt(pairings(rungs))
        rounds, first = next(file for file in self._files([*dealt]) if not self._is_right(*file))
        wrong = by_halving(rounds, lambda some: not self._is_right(some, first))
        if self._is_right([wrong], first):
            raise ErraticError(self._filled(rounds if first else [two[::-1] for two in rounds]))
        return dealt[wrong]

    def _verdicts(self, rounds: Sequence[Round]) -> list[int | None]:
        """1 for each round that player 1 is given, else 0; None where the solution fails."""
        repeated = [hands for place, hands in enumerate(rounds) for _ in range(2**place)]
        wins = self._wins(repeated)
        if not isinstance(wins, Crash):
            if not 0 <= wins <= len(repeated):
                raise ErraticError(self._filled(repeated))
            return [wins >> place & 1 for place in range(len(rounds))]
        half = len(rounds) // 2
        return self._verdicts(rounds[:half]) + self._verdicts(rounds[half:]) if half else [None]

    def _both_ways(self, pairs: Sequence[Pair]) -> list[Round]:
        dealt = [without_shared_cards(pair) or pair for pair in pairs]
        return [hands for pair in dealt for hands in (pair, pair[::-1])]

    def outcomes(self, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
        rounds = self._both_ways(pairs)
        batches = (rounds[start : start + _IN_A_RUN] for start in range(0, len(rounds), _IN_A_RUN))
        verdicts: list[Any] = [*chain.from_iterable(map(self._verdicts, batches))]
        seen = zip(pairs, verdicts[::2], verdicts[1::2], strict=True)
        return {pair: _OUTCOMES.get((forth, back), Outcome.CRASH) for pair, forth, back in seen}

    def with_a_winner(self, pairs: Sequence[Pair]) -> list[Pair]:
        """If all these pairs tie, player 1 wins none of them or, where the code has >=, all."""

        def has_one(some: Sequence[Pair]) -> bool:
            return self._wins(self._both_ways(some)) not in (0, 2 * len(some))

        pairs = pairs[: _LONGEST // 2]
        return [by_halving(pairs, has_one)] if pairs and has_one(pairs) else []

    def files_of(self, pairs: Sequence[Pair]) -> list[Records]:
        rounds = self._both_ways([*filter(self.can_meet, pairs)])
        return [self._filled(rounds[n : n + FULL_SIZE]) for n in range(0, len(rounds), FULL_SIZE)]

    def can_meet(self, pair: Pair) -> bool:
        return without_shared_cards(pair) is not None

    def example(self, pair: Pair, still: Callable[[Pair], bool]) -> Hands:
        return without_shared_cards(pair) or pair

    def records(self, hands: Hands) -> Records:
        wrong = (r for r in (hands, hands[::-1]) if self._wins([r]) != (poker.winners(r) == [0]))
        return self._filled([next(wrong, hands)])


def _easy_files(winner: str, loser: str) -> list[Records]:
    won, lost = (winner, loser), (loser, winner)
    return [
        [won, lost, lost, lost, won, won, won, won],
        [lost] * 124 + [won] * 376,
        [won] * 9 + [lost],
    ]


def _wins_in_any_order(rounds: Records) -> set[int]:
    wins = games.POKER.answer(rounds)
    return {0, wins, len(rounds) - wins, len(rounds)}


def _is_a_wheel(hand: str) -> bool:
    return poker_faults.cards_in(hand).ranks == "2345A"


@cache
def _realistic_file(number: int) -> Records:
    """Fair deals, in file 0; close calls, in file 2; and half of each, in file 1."""
    rng, rounds = Random(f"poker file {number}"), list[Round]()
    while len(rounds) < FULL_SIZE:
        if rng.random() < number / 2:
            hands = dealing.random_round(rng, dealing.close)
        else:
            hands = dealing.from_one_deck(rng, 5, 5)
        if POKER.key(hands[0]) != POKER.key(hands[1]) and not any(map(_is_a_wheel, hands)):
            rounds.append(hands)
    return rounds


def _fillers() -> Records:
    return [FILLER, FILLER[::-1]] * FULL_SIZE


@cache
def _ties() -> list[Records]:
    rng = Random("ties")
    rounds = [dealing.random_round(rng, dealing.tied) for _ in range(80)]
    rounds = [hands for hands in rounds if not any(map(_is_a_wheel, hands))][:50]
    won = FILLER[::-1]  # it comes last, in case a tie ends the loop
    return [[*rounds[1:], won], [*(hands[::-1] for hands in rounds[1:]), won]]


_NOBODY_WINS = Advice("A tie is nobody's win, and suits never break one.", sections.TIES)
POKER_EXAMINER = RankingExaminer(
    game=games.POKER,
    catalogue=POKER.catalogue,
    ladder=POKER,
    easy_sets=[
        _easy_files(FILLER[1], FILLER[0]),
        _easy_files("KD QC 9H 7S 6C", "8D 5H 4S 3C 2D"),
        _easy_files("QS QH QD KC 9S", "4C 4D 7H 3S 2C"),
    ],
    possible=_wins_in_any_order,
    advice=Advice("Count each line on which the first five cards are stronger.", sections.WINS),
    one_line="Print the two hands as they are read: the first five cards, and the last five.",
    comparer=PokerComparer,
    fillers=_fillers,
    realistic=_realistic_file,
    odd_hands={"wheels": _is_a_wheel},
    odd_files={"ties": (_ties, _NOBODY_WINS)},
)
