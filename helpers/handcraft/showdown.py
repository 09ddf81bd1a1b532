"""Who wins a showdown and why: a hand as each game reads it, and the ruling on several."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from handcraft import camel, poker
from handcraft.cards import HAND_SIZE, RANK, Hand, camel_hand, rank_name, suited_hand
from handcraft.errors import InputError, listed
from handcraft.poker import best_indexes
from handcraft.signatures import by_groups

__all__: list[str] = []

ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Reading:
    """A hand as its game sees it. This class has the words of Camel Cards."""

    LEAD: ClassVar[str] = "type"  # what the first item of a key is called

    cards: tuple[str, ...]  # in the order in which they are compared
    key: tuple[int, ...]  # the type or score, then a value for each card
    kind: str
    wild: str = ""

    @property
    def key_items(self) -> Sequence[str]:
        """The items of the key, as the lessons write them."""
        return camel.hex_digits(self.key)

    @property
    def key_text(self) -> str:
        """The whole key, as the lessons write it."""
        return camel.hex_digits(self.key)

    @property
    def makers(self) -> tuple[int, ...]:
        """The places of the cards that make the hand the kind that it is."""
        if self.kind == "high card":
            return ()
        tame = [card[0] for card in self.cards if card[0] not in self.wild]
        grouped = {card for card in tame if tame.count(card) > 1}
        if len(tame) < HAND_SIZE:
            grouped |= {*self.wild, *by_groups(tame, RANK.__getitem__)[:1]}
        places = tuple(place for place, card in enumerate(self.cards) if card[0] in grouped)
        return places or tuple(range(HAND_SIZE))

    @property
    def phrase(self) -> str:
        """The kind as it stands in a sentence: two pair, but a flush."""
        return f"a {self.kind}" if self.kind.endswith(("house", "straight", "flush")) else self.kind

    def name(self, place: int) -> str:
        """What to call one of the cards."""
        card = self.cards[place]
        if card in self.wild:
            return "joker" if card == camel.JOKER else f"wild {rank_name(card)}"
        return rank_name(card)

    def compared_at(self, place: int) -> tuple[int, ...]:
        """The places of the cards that are compared together with this one."""
        return (place,)

    def why_it_ties(self) -> str:
        """Why this hand and an equal one cannot be told apart."""
        return f"each has {self.phrase}, with the same cards in the same order"

    def why_it_beats(self, rival: "Reading", place: int, both: str) -> str:
        """Why the card at this place beats a hand of the same kind. `both` names the holders."""
        return (
            f"{both} have {self.phrase}, and at the {ORDINALS[place]} card "
            f"the {self.name(place)} beats the {rival.name(place)}"
        )


class PokerReading(Reading):
    """A poker hand. Its groups and then its kickers are compared, whatever the order dealt."""

    LEAD = "score"

    @property
    def key_items(self) -> Sequence[str]:
        return [str(item) for item in self.key]

    @property
    def key_text(self) -> str:
        return str(self.key)

    def compared_at(self, place: int) -> tuple[int, ...]:
        return tuple(n for n, card in enumerate(self.cards) if card[0] == self.cards[place][0])

    def _group(self, place: int) -> str:
        how_many = {2: "a pair of", 3: "three", 4: "four"}[len(self.compared_at(place))]
        return f"{how_many} {self.name(place)}s"

    @property
    def _run(self) -> str:
        article = "an" if self.name(0) in ("8", "ace") else "a"
        low_ace = " (the ace plays low)" if self.name(-1) == "ace" else ""
        return f"{article} {self.name(0)}-high {self.kind}{low_ace}"

    def why_it_ties(self) -> str:
        held = self._run if "straight" in self.kind else f"{self.phrase}, with the same ranks"
        return f"each has {held}, and suits never break a tie"

    def why_it_beats(self, rival: Reading, place: int, both: str) -> str:
        assert isinstance(rival, PokerReading)
        if "straight" in self.kind:
            return f"{self._run} beats {rival._run}"
        if len(self.compared_at(place)) == 1:
            return self._why_a_single_card_decides(rival, place, both)
        verb = "beats" if len(self.compared_at(place)) == 2 else "beat"
        contest = f"{self._group(place)} {verb} {rival._group(place)}"
        if place:
            return f"{both} have {self._group(0)}, and then {contest}"
        has_one_group = len(self.compared_at(3)) == 1 or len(self.compared_at(0)) == 4
        return contest if has_one_group else f"{both} have {self.phrase}, and {contest}"

    def _why_a_single_card_decides(self, rival: Reading, place: int, both: str) -> str:
        singles = [n for n in range(HAND_SIZE) if len(self.compared_at(n)) == 1]
        groups = dict.fromkeys(self._group(n) for n in range(HAND_SIZE) if n not in singles)
        which = f"{ORDINALS[singles.index(place)]} " if place != singles[0] else ""
        card = f"{which}kicker" if groups else f"{which}highest card"
        return (
            f"{both} have {' and '.join(groups) or self.phrase}, so the {card} decides, "
            f"and the {self.name(place)} beats the {rival.name(place)}"
        )


Rulebook = Callable[[Hand], Reading]


def as_dealt(cards: str, value: Callable[[str], int]) -> Sequence[str]:
    """The order in which Camel Cards compares."""
    return cards


def highest_first(cards: str, value: Callable[[str], int]) -> Sequence[str]:
    """The cards by their value alone."""
    return sorted(cards, key=value, reverse=True)


TIE_BREAKS: dict[str, Callable[[str, Callable[[str], int]], Sequence[str]]] = {
    "as dealt": as_dealt,
    "highest first": highest_first,
    "by groups": by_groups,
}


def read_camel_hand(hand: Hand, wild: str = "", tie_break: str = "as dealt") -> Reading:
    """Camel Cards, or a house version of it with other wild cards or another tie-break."""
    dealt, value = camel_hand(hand), camel.card_values(wild).__getitem__
    cards = TIE_BREAKS[tie_break](dealt, value)
    key = (camel.type_digit(dealt, wild), *map(value, cards))
    return Reading(tuple(cards), key, camel.TYPE_NAME[key[0]], wild)


def read_joker_hand(hand: Hand) -> Reading:
    """Camel Cards, part 2."""
    return read_camel_hand(hand, camel.JOKER)


def read_poker_hand(hand: Hand, wheel: bool = True) -> Reading:
    """Poker, with the cards put in the order of the key."""
    cards = suited_hand(hand)
    key = poker.hand_key(cards, wheel)
    ranks = [14 if rank == 1 else rank for rank in key[1:]]
    cards.sort(key=lambda card: ranks.index(RANK[card[0]]))
    return PokerReading(tuple(cards), key, poker.CATEGORIES[key[0]])


@dataclass(frozen=True)
class Ruling:
    """The result of a showdown."""

    readings: Sequence[Reading]
    names: Sequence[str]
    winners: list[int]
    rivals: list[int]  # the best of the hands that lost
    place: int | None  # where their keys first differ: 0 is the type, None is nowhere

    def marked(self, player: int) -> tuple[int, ...]:
        """The places of this player's cards that decide the result."""
        if self.place is None or player not in self.winners + self.rivals:
            return ()
        if self.place == 0:
            return self.readings[player].makers if player in self.winners else ()
        return self.readings[player].compared_at(self.place - 1)

    def _named(self, players: Iterable[int]) -> str:
        return listed(self.names[player] for player in players)

    def _why_the_rivals_lose(self) -> str:
        best, rival = self.readings[self.winners[0]], self.readings[self.rivals[0]]
        if not self.place:
            return f"{best.phrase} beats {rival.phrase}"
        both = "both" if len(self.readings) == 2 else "the best hands"
        return best.why_it_beats(rival, self.place - 1, both)

    @property
    def reason(self) -> str:
        """Why the winner wins, or why the winners tie."""
        if len(self.winners) == 1:
            return self._why_the_rivals_lose()
        return self.readings[self.winners[0]].why_it_ties()

    @property
    def outcome(self) -> str:
        """Who wins."""
        return f"{self._named(self.winners)} {'wins' if len(self.winners) == 1 else 'tie'}"

    @property
    def sentence(self) -> str:
        """Who wins, and why."""
        said = f"{self.outcome}: {self.reason}."
        if len(self.winners) > 1 and self.rivals:
            said += f" They beat {self._named(self.rivals)}: {self._why_the_rivals_lose()}."
        return said


def judge(rulebook: Rulebook, hands: Sequence[Hand], names: Sequence[str] = ()) -> Ruling:
    """Compare two or more hands.

    >>> print(judge(read_camel_hand, ["KK677", "KTJJT"]).sentence)
    Player 1 wins: both have two pair, and at the second card the king beats the 10.
    """
    if len(hands) < 2:
        raise InputError("a showdown needs at least two hands")
    readings = [rulebook(hand) for hand in hands]
    names = names or [f"Player {number}" for number in range(1, len(hands) + 1)]
    keys = [reading.key for reading in readings]
    winners, best = best_indexes(keys), max(keys)
    second = max((key for key in keys if key != best), default=None)
    if second is None:
        return Ruling(readings, names, winners, [], None)
    rivals = [player for player, key in enumerate(keys) if key == second]
    place = next(place for place, value in enumerate(best) if value != second[place])
    return Ruling(readings, names, winners, rivals, place)
