import base64
import io

import pytest
from PIL import Image, ImageChops

from handcraft import InputError, show
from handcraft.cards import DECK, RANKS
from handcraft.rulebooks import RULEBOOKS, judge


@pytest.mark.parametrize(
    ("rules", "hands", "sentence", "marked"),
    [
        ("camel", ["33332", "2AAAA"], "first card the 3 beats the 2", [(0,), (0,)]),
        ("camel", ["23456", "2A3A4"], "Player 2 wins: one pair beats high card", [(), (1, 3)]),
        ("jokers", ["JAAAA", "22222"], "the 2 beats the joker", [(0,), (0,)]),
        ("jokers", ["2J9K4", "23456"], "one pair beats high card", [(1, 3), ()]),
        ("poker", ["AH 2C 3D 4S 5H", "2D 3C 4C 5C 6C"], "the 6 beats the 5", [(0,), (0,)]),
        ("poker", ["5H 5C AS 7S KD", "2C 8S 8D 7C 4S"], "the 8 beats the 5", [(0, 1), (0, 1)]),
        ("poker", ["AS KS 8S 7S 5S", "AD KD 8D 7D 5D"], "tie: each has a flush", [(), ()]),
        (
            "poker",
            ["2H 2D 9C 5S 4S", "3C 5C 7D 9D JH", "2C 2S 9H 6S 3S"],
            "Player 3 wins: the best hands have one pair, and at the fourth card the 6 beats the 5",
            [(3,), (), (3,)],
        ),
    ],
)
def test_a_ruling_says_why_and_marks_the_deciding_cards(rules, hands, sentence, marked):
    ruling = judge(RULEBOOKS[rules], hands)
    assert sentence in ruling.sentence
    assert [ruling.marked(player) for player in range(len(hands))] == marked


def test_every_card_looks_different():
    images = {show.hands("Card", card).image.tobytes() for card in [*DECK, *RANKS]}
    assert len(images) == 52 + 13


def test_a_picture_carries_its_description_as_text_and_as_alt():
    data, metadata = show.keys("KK677", "KTJJT")._repr_mimebundle_()
    assert "Digit 3 decides" in data["text/plain"]
    assert "numbered 3 d a b b a, raised T" in data["text/plain"]
    assert metadata["image/png"]["alt"] == data["text/plain"]
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width == 1050


def test_times_reach_the_alt_text_but_not_what_nbval_compares():
    slow, quick = (show.time_bars("Race", {"plain": seconds}) for seconds in (2, 0.5))
    assert repr(slow) == repr(quick)
    assert "plain 1,234 s" in show.time_bars("Race", {"plain": 1234}).alt
    assert "plain 2 s" in slow.alt
    assert "plain 500 ms" in quick.alt


def test_the_grid_has_all_four_states():
    assert repr(show.house_grid([6, 6, 6, 8, 8, 8, 5, 5, 1], 34)).endswith(
        "Too dear: 8 with 6 (36). Valid: 6 with 8 (34), 6 with 5 (28). "
        "Winner: 8 with 5 (34). Missing: 165 squares."
    )


@pytest.mark.parametrize(
    "draw",
    [
        lambda: show.hands("A title that goes on and on " * 5, RANKS * 2),
        lambda: show.faces("Many", [*range(1, 14)] * 50),
        lambda: show.bars("Large", {"three of a kind": 10**15, "none": 0}),
        lambda: show.keys("AH KH QH JH TH", "AS AD AC AH KD", rules="poker"),
        lambda: show.groups("Apart", "23456"),
    ],
)
def test_nothing_runs_off_the_right_edge(draw):
    image = draw().image
    ink = ImageChops.difference(image, Image.new("RGB", image.size, image.getpixel((0, 0))))
    assert ink.getbbox()[2] < image.width - 4


@pytest.mark.parametrize(
    "draw",
    [
        lambda: show.hands("None"),
        lambda: show.hands("Empty", ""),
        lambda: show.showdown("KK677", rules="camel"),
        lambda: show.showdown("KK677", "KK678", rules="bridge"),
        lambda: show.bars("None", {}),
    ],
)
def test_refusals(draw):
    with pytest.raises(InputError):
        draw()
