"""Each puzzle's solution as a few named steps. The defaults are right; a mistake replaces one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from handcraft import camel, full_house, poker
from handcraft.camel import JOKER, Entry
from handcraft.cards import HAND_SIZE, RANK
from handcraft.errors import InputError
from handcraft.full_house import Case, House
from handcraft.inputs.dealing import WRAPS
from handcraft.poker import Key, Pattern, Ranks, Round
from handcraft.rulebooks import TIE_BREAKS

remembered = lru_cache(maxsize=1 << 16)  # many suspects are asked about the same hands
_hand_type, _promote = remembered(camel.type_digit), remembered(camel.promote)


class SimulatedCrashError(Exception):
    """A mistaken step would have stopped the program here."""


@cache
def _numbering(
    card_value: Callable[[str], int], joker_value: Callable[[int], int], tie_break: Any
) -> Callable[[str], tuple[Ranks, Ranks]]:
    """From cards to their values, and to their places from 0 to 12, in the order compared."""
    value = {card: card_value(card) for card in RANK} | {JOKER: joker_value(card_value(JOKER))}
    place = sorted(value.values()).index

    @remembered
    def numbers(cards: str) -> tuple[Ranks, Ranks]:
        values = tuple(value[card] for card in tie_break(cards, value.__getitem__))
        return values, tuple(map(place, values))

    return numbers


@dataclass(frozen=True)
class CamelSteps:
    """Camel Cards, with or without jokers."""

    jokers: bool = False
    hand_type: Callable[[str], int] = _hand_type
    card_value: Callable[[str], int] = RANK.__getitem__
    joker_value: Callable[[int], int] = lambda jack: camel.card_values(JOKER)[JOKER]
    promote: Callable[[str], str] = _promote
    all_jokers: Callable[[int | None], int] = lambda previous: camel.type_digit(JOKER * HAND_SIZE)
    tie_cards: Callable[[str, str], str] = lambda dealt, promoted: dealt
    tie_break: Callable[[str, Callable[[str], int]], Sequence[str]] = TIE_BREAKS["as dealt"]
    join: Callable[[int, Ranks, Ranks], Any] = lambda kind, values, places: (kind, values)
    keep: Callable[[Sequence[str]], Iterable[int]] = lambda hands: range(len(hands))
    sort: Callable[..., list[int]] = sorted
    first_position: int = 1

    @cached_property
    def _numbers(self) -> Callable[[str], tuple[Ranks, Ranks]]:
        return _numbering(self.card_value, self.joker_value if self.jokers else int, self.tie_break)

    def _type_and_key(self, hand: str, previous: int | None) -> tuple[int, Any]:
        promoted = self.promote(hand) if self.jokers else hand
        only_jokers = self.jokers and hand == JOKER * HAND_SIZE
        kind = self.all_jokers(previous) if only_jokers else self.hand_type(promoted)
        cards = self.tie_cards(hand, promoted) if self.jokers else hand
        return kind, self.join(kind, *self._numbers(cards))

    def key(self, hand: str) -> Any:
        """The sort key of one hand."""
        return self._type_and_key(hand, None)[1]

    def positions(self, hands: Sequence[str]) -> dict[int, int]:
        """The position of each line that is kept, by the line's index."""
        kind, keys = None, []
        for hand in hands:
            kind, key = self._type_and_key(hand, kind)
            keys.append(key)
        order = self.sort(self.keep(hands), key=keys.__getitem__)
        return {line: position for position, line in enumerate(order, self.first_position)}

    def answer(self, entries: Sequence[Entry]) -> int:
        """The winnings."""
        positions = self.positions([hand for hand, _ in entries])
        return sum(position * entries[line][1] for line, position in positions.items())


@remembered
def pattern_of(hand: str) -> Pattern:
    """The pattern of a hand that is already in its standard spelling."""
    return poker.pattern(hand.split())


@dataclass(frozen=True)
class PokerSteps:
    """Poker. The `suits` step may not overrule the score or the first rank of a key."""

    wheel: Callable[[bool], Key] = lambda flush: poker.pattern_key(poker.WHEEL, flush)
    wrap: Callable[[Ranks, bool], Key] = poker.pattern_key
    groups: Callable[[int, Ranks], Ranks] = lambda score, groups: groups
    kickers: Callable[[int, Ranks], Ranks] = lambda score, singles: singles
    tie_break: Callable[[Ranks, Ranks, Ranks], Ranks] = lambda grouped, ordered, ranks: grouped
    suits: Callable[[Key, str], Any] = lambda key, hand: key
    is_win: Callable[[Any, Any], bool] = lambda mine, best_other: mine > best_other

    def rank_key(self, hand: str) -> Key:
        """The key of a hand, before suits have had their say."""
        ranks, flush = pattern_of(hand)
        if ranks == poker.WHEEL:
            key = self.wheel(flush)
        else:
            key = (self.wrap if ranks in WRAPS else poker.pattern_key)(ranks, flush)
        score, ordered = key[0], key[1:]
        groups = tuple(rank for rank in dict.fromkeys(ordered) if ordered.count(rank) > 1)
        singles = tuple(rank for rank in ordered if rank not in groups)
        grouped = self.groups(score, groups) + self.kickers(score, singles)
        return score, *self.tie_break(grouped, ordered, ranks)

    def key(self, hand: str) -> Any:
        """The sort key of one hand."""
        return self.suits(self.rank_key(hand), hand)

    def first_wins(self, hands: Round) -> bool:
        """Whether player 1 is given this round."""
        mine, *others = map(self.key, hands)
        return self.is_win(mine, max(others))

    def answer(self, rounds: Sequence[Round]) -> int:
        """The wins of player 1."""
        return sum(map(self.first_wins, rounds))


class Candidate(NamedTuple):
    """All that a solution might choose a full house by. Each tuple is triple first."""

    faces: House
    ranks: Ranks
    cost: int
    seen: Ranks  # where each face first stands in the input


@dataclass(frozen=True)
class HouseSteps:
    """The largest full house under a cap."""

    rank: Callable[[int], int] = full_house.ace_high
    # The ace's price, and its number in an answer.
    ace: tuple[int, int] = (full_house.ACE, full_house.ACE)
    fits: Callable[[int, int], bool] = full_house.fits
    may_pair: Callable[[int, int, int], bool] = lambda triple, pair, copies: pair != triple
    prefer: Callable[[Candidate], Any] = lambda house: house.ranks
    search: Callable[[list[int], Callable[[int], bool]], list[int]] = lambda triples, fits: triples

    def solution(self, n: int, cap: int, faces: list[int]) -> list[int]:
        """The answer to one case."""

        def cost(house: House) -> int:
            return full_house.cost(
                *(self.ace[0] if face == full_house.ACE else face for face in house)
            )

        def merit(house: House) -> Any:
            ranks, seen = (tuple(map(each, house)) for each in (self.rank, faces.index))
            return self.prefer(Candidate(house, ranks, cost(house), seen))

        triples = sorted(full_house.at_least(3, faces), key=self.rank, reverse=True)
        houses = [
            (triple, pair)
            for triple in self.search(triples, lambda face: self.fits(cost((face, 0)), cap))
            for pair in full_house.at_least(2, faces)
            if self.may_pair(triple, pair, faces.count(pair))
            and self.fits(cost((triple, pair)), cap)
        ]
        best = max(houses, key=merit, default=full_house.NO_HOUSE)
        return [self.ace[1] if face == full_house.ACE else face for face in best]

    def answer(self, cases: Sequence[Case]) -> list[int]:
        """The answer to a file of one case."""
        [case] = cases
        return self.solution(*case)


Steps = CamelSteps | PokerSteps | HouseSteps

RIGHT: dict[str, Steps] = {
    "camel": CamelSteps(),
    "jokers": CamelSteps(jokers=True),
    "poker": PokerSteps(),
    "full-house": HouseSteps(),
}


def game_of(puzzle: str, part: int) -> str:
    """The name in RIGHT for a puzzle and a part."""
    if part != 1 and (puzzle, part) != ("camel", 2):
        raise InputError(f"there is no part {part} of that puzzle; only Camel Cards has a part 2")
    return "jokers" if part == 2 else puzzle


def answer_or_crash(steps: Steps, records: Sequence[Any]) -> Any:
    """What a program made of these steps would print, or None if it would crash."""
    try:
        return steps.answer(records)
    except SimulatedCrashError:
        return None
