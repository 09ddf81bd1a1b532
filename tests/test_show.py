import base64
import io

import pytest
from matplotlib import pyplot
from PIL import Image, ImageChops

from handcraft import InputError, show
from handcraft.cards import DECK, RANKS


def test_every_card_looks_different():
    images = {show.hands("Card", card).image.tobytes() for card in [*DECK, *RANKS]}
    assert len(images) == 52 + 13


def test_a_picture_carries_its_description_as_text_and_as_alt():
    data, metadata = show.keys("KK677", "KTJJT")._repr_mimebundle_()
    assert "The second card decides" in data["text/plain"]
    assert "numbered 3 d a b b a, raised T" in data["text/plain"]
    assert metadata["image/png"]["alt"] == data["text/plain"]
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width == 840


def test_a_described_figure_is_shown_once_with_its_words_as_text_and_as_alt():
    pyplot.switch_backend("agg")  # no window
    figure, _ = pyplot.subplots()
    data, metadata = show.described(figure, "No bars")._repr_mimebundle_()
    assert data["text/plain"] == metadata["image/png"]["alt"] == "No bars"
    assert metadata["vscode_altText"] == "No bars"
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).format == "PNG"
    assert figure.number not in pyplot.get_fignums()


def test_only_a_figure_is_described():
    with pytest.raises(InputError, match="needs a matplotlib figure, and not str"):
        show.described("KK677", "A hand")


def test_times_reach_the_alt_text_but_not_what_nbval_compares():
    slow, quick = (show.time_bars("Race", {"plain": seconds}) for seconds in (2, 0.5))
    assert repr(slow) == repr(quick)
    assert "plain 1,234 s" in show.time_bars("Race", {"plain": 1234}).alt
    assert "plain 2 s" in slow.alt
    assert "plain 500 ms" in quick.alt


def test_the_grid_has_all_four_states():
    assert repr(show.house_grid([6, 6, 6, 8, 8, 8, 5, 5, 1], 34)).endswith(
        "Over the cap: 8 with 6 (36). Valid: 6 with 8 (34), 6 with 5 (28). "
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
