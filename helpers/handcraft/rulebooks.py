"""One way to read a hand under any game's rules, and to say who wins and why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from handcraft import camel, poker
from handcraft.cards import HAND_SIZE, RANK, Hand, camel_hand, rank_name, suited_hand
from handcraft.errors import InputError, listed, one_of
from handcraft.signatures import by_groups

__all__: list[str] = []

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Reading:
    """A hand as its game sees it."""

    cards: tuple[str, ...]  # in the order in which they are compared
    key: tuple[int, ...]  # the type or score, then a value for each card
    kind: str
    key_text: str
    wild: str = ""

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


Rulebook = Callable[[Hand], Reading]

TIE_BREAKS: dict[str, Callable[[str, Callable[[str], int]], Sequence[str]]] = {
    "as dealt": lambda cards, value: cards,
    "highest first": lambda cards, value: sorted(cards, key=value, reverse=True),
    "by groups": by_groups,
}


def read_camel_hand(hand: Hand, wild: str = "", tie_break: str = "as dealt") -> Reading:
    """Camel Cards, or a house version of it with other wild cards or another tie-break."""
    dealt, value = camel_hand(hand), camel.card_values(wild).__getitem__
    cards = TIE_BREAKS[tie_break](dealt, value)
    key = (camel.type_digit(dealt, wild), *map(value, cards))
    return Reading(tuple(cards), key, camel.TYPE_NAME[key[0]], camel.hex_digits(key), wild)


def read_poker_hand(hand: Hand, wheel: bool = True) -> Reading:
    """Poker, with the cards put in the order of the key."""
    cards = suited_hand(hand)
    key = poker.hand_key(cards, wheel)
    ranks = [14 if rank == 1 else rank for rank in key[1:]]
    cards.sort(key=lambda card: ranks.index(RANK[card[0]]))
    return Reading(tuple(cards), key, poker.CATEGORIES[key[0]], str(key))


RULEBOOKS: dict[str, Rulebook] = {
    "poker": read_poker_hand,
    "camel": read_camel_hand,
    "jokers": partial(read_camel_hand, wild=camel.JOKER),
}


def rulebook_named(name: str) -> Rulebook:
    """One of the three standard rulebooks."""
    return one_of(RULEBOOKS, name, "rulebook")


@dataclass(frozen=True)
class Ruling:
    """The result of a showdown."""

    readings: Sequence[Reading]
    names: Sequence[str]
    winners: list[int]
    rivals: list[int]  # the best of the hands that lost
    place: int | None  # where the keys first differ: 0 is the type, None is nowhere

    def marked(self, player: int) -> tuple[int, ...]:
        """The places of this player's cards that decide the result."""
        if self.place is None or player not in self.winners + self.rivals:
            return ()
        if self.place == 0:
            return self.readings[player].makers if player in self.winners else ()
        cards, place = self.readings[player].cards, self.place - 1
        if len(cards[place]) == 1:  # Camel Cards compares single cards; poker, whole groups
            return (place,)
        return tuple(n for n, card in enumerate(cards) if card[0] == cards[place][0])

    @property
    def reason(self) -> str:
        """Why the winners win."""
        best = self.readings[self.winners[0]]
        if self.place is None:
            return f"each has {best.phrase}, and no card's rank differs"
        rival, place = self.readings[self.rivals[0]], self.place - 1
        if place < 0:
            return f"{best.phrase} beats {rival.phrase}"
        who = "both" if len(self.readings) == 2 else "the best hands"
        return (
            f"{who} have {best.phrase}, and at the {_ORDINALS[place]} card "
            f"the {best.name(place)} beats the {rival.name(place)}"
        )

    @property
    def outcome(self) -> str:
        """Who wins."""
        names = listed(self.names[player] for player in self.winners)
        return f"{names} {'wins' if len(self.winners) == 1 else 'tie'}"

    @property
    def sentence(self) -> str:
        """Who wins, and why."""
        return f"{self.outcome}: {self.reason}."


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
    winners, best = poker.best_indexes(keys), max(keys)
    second = max((key for key in keys if key != best), default=None)
    if second is None:
        return Ruling(readings, names, winners, [], None)
    rivals = [player for player, key in enumerate(keys) if key == second]
    place = next(place for place, value in enumerate(best) if value != second[place])
    return Ruling(readings, names, winners, rivals, place)
