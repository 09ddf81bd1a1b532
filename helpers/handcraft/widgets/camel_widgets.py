"""The widgets for Camel Cards."""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from random import Random

from ipywidgets import Checkbox, Dropdown

from handcraft import camel, show, signatures
from handcraft.cards import RANKS, camel_hand
from handcraft.census import camel_census
from handcraft.drawing.picture import Picture
from handcraft.errors import listed
from handcraft.inputs import DATA, dealing, read_camel
from handcraft.rulebooks import RULEBOOKS, TIE_BREAKS, Rulebook, judge, read_camel_hand
from handcraft.widgets.fields import hand_field
from handcraft.widgets.panel import LABELLED, Panel, Scene, row

_SAMPLE = DATA / "camel_sample.txt"


def _two_hands(draw: Callable[[str, str], Picture], examples: dict[str, tuple[str, str]]) -> Panel:
    def stage(*hands: str) -> Scene:
        return Scene(judge(RULEBOOKS["camel"], hands).sentence, [draw(*hands)])

    def deal(rng: Random) -> list[str]:
        return [dealing.camel_hand(rng), dealing.camel_hand(rng)]

    return Panel([hand_field("Player 1"), hand_field("Player 2")], stage, examples, deal)


def duel() -> Panel:
    """Two Camel hands: who wins, and why."""
    examples = {
        "Three of a kind against two pair": ("77327", "KKQQA"),
        "Low cards that match beat high cards": ("22345", "AKQJ9"),
        "The same type, so the first card decides": ("33332", "2AAAA"),
        "Down to the last card": ("KK677", "KK676"),
        "A tie": ("T55J5", "T55J5"),
    }
    return _two_hands(partial(show.showdown, rules="camel"), examples)


def keys() -> Panel:
    """Two hex keys, digit by digit."""
    examples = {
        "The second card decides": ("KK677", "KTJJT"),
        "The type digit decides": ("22345", "AKQJ9"),
        "Four 3s beat four aces": ("33332", "2AAAA"),
        "The alphabet would get this wrong": ("T2345", "A2345"),
        "The same cards in another order": ("23456", "23465"),
    }
    return _two_hands(show.keys, examples)


def signature() -> Panel:
    """One hand's groups and count signature."""

    def stage(hand: str) -> Scene:
        cards = camel_hand(hand)
        pattern, found = signatures.signature(cards), [*map(cards.count, dict.fromkeys(cards))]
        sentence = (
            f"Counting from the left gives {listed(found)}. "
            f"Largest first, that is {pattern}: {signatures.NAMES[pattern]}."
        )
        return Scene(sentence, [show.groups("Equal cards, pushed together", cards)])

    examples = {
        "A pair in the middle": ["A3342"],
        "The same signature, further along": ["A4332"],
        "Three different cards: two pair": ["KTJJT"],
        "Three different cards: three of a kind": ["T55J5"],
        "A full house": ["Q2Q2Q"],
        "A run counts for nothing": ["23456"],
    }
    return Panel([hand_field("Hand")], stage, examples, lambda rng: [dealing.camel_hand(rng)])


@cache
def _sample_order(on: bool) -> Picture:
    title = "Jokers reorder the sample" if on else "With jokers off, nothing moves"
    return show.reordering(title, read_camel(_SAMPLE), on)


def _with_a_joker(rng: Random) -> list[str]:
    hand = dealing.camel_hand(rng)
    return [hand.replace(rng.choice(hand), camel.JOKER)]


def jokers() -> Panel:
    """A hand's promotion and the sample's order, with jokers on or off."""

    def stage(hand: str, on: bool) -> Scene:
        cards = camel_hand(hand)
        reading, count = RULEBOOKS["jokers" if on else "camel"](cards), cards.count(camel.JOKER)
        if not on:
            why = "J is an ordinary jack"
        elif rest := signatures.signature(cards.replace(camel.JOKER, "")):
            why = f"The other cards make {rest}, and the jokers add {count} to its first count"
        else:
            why = "No other card is left, and the jokers match each other"
        why = "There is no joker to promote" if on and not count else why
        sentence = f"{why}, so this is {reading.phrase}, with key {reading.key_text}."
        return Scene(sentence, [show.promotion(cards, on), _sample_order(on)])

    examples = {
        "Two pair becomes four of a kind": ("KTJJT", True),
        "The commonest card, not the highest": ("A22J3", True),
        "The only way to a full house": ("99J44", True),
        "Jokers are the commonest card": ("JJJ23", True),
        "Nothing but jokers": ("JJJJJ", True),
    }
    controls = [hand_field("Hand"), Checkbox(description="Jokers on", style=LABELLED)]
    return Panel(controls, stage, examples, _with_a_joker)


def _upsets(census: dict[str, int]) -> str:
    upsets = [
        f"{weak} is rarer than {strong}"
        for weak, strong in combinations(census, 2)
        if census[weak] < census[strong]
    ]
    return f"Out of step: {listed(upsets)}." if upsets else "Every stronger type is rarer."


def house_rules() -> Panel:
    """The census and the sample's order, with any card wild and any tie-break."""

    def stage(wild: str, tie_break: str, hand: str) -> Scene:
        rulebook = partial(read_camel_hand, wild=wild, tie_break=tie_break)
        reading, census = rulebook(hand), camel_census(wild)
        books: dict[str, Rulebook] = {"Part 1": RULEBOOKS["camel"], "Your rules": rulebook}
        notes = {"".join(reading.cards): f"{reading.kind}\nkey {reading.key_text}"}
        pictures = [
            show.hands("Your hand, in the order compared", notes=notes, wild=wild),
            show.bars("Hands of each type", {"your rules": census, "no wild card": camel_census()}),
            show.of_orders("The sample's order", read_camel(_SAMPLE), books),
        ]
        sentence = f"Your hand is {reading.phrase}, as {census[reading.kind]:,} hands are."
        return Scene(f"{sentence} {_upsets(census)}", pictures)

    wild = Dropdown(
        description="Wild card",
        options=[("none", ""), *zip(RANKS, RANKS, strict=True)],
        style=LABELLED,
    )
    tie_break = Dropdown(description="Tie-break", options=list(TIE_BREAKS), style=LABELLED)
    hand = hand_field("Hand")
    examples = {
        "Jokers, as in part 2": ("J", "as dealt", "KTJJT"),
        "Kings wild": ("K", "as dealt", "KK677"),
        "No wild card, and poker's tie-break": ("", "by groups", "2AAAA"),
        "Threes wild, highest card first": ("3", "highest first", "32T3K"),
    }
    return Panel(
        [wild, tie_break, hand],
        stage,
        examples,
        lambda rng: [None, None, dealing.camel_hand(rng)],
        above=[row(wild, tie_break), hand],
    )
