import base64

import ipywidgets
import pytest
from anywidget import AnyWidget
from bs4 import BeautifulSoup

from handcraft import widgets
from handcraft.inputs import DATA
from handcraft.widgets import page
from handcraft.widgets.controls import Upload
from handcraft.widgets.fields import HandField, HeapField
from handcraft.widgets.own_file import HIDDEN
from handcraft.widgets.panel import STILL, YOUR_OWN
from support import CAMEL, PANELS, POKER


def controls(widget):
    if isinstance(widget, ipywidgets.Box):
        return [each for child in widget.children for each in controls(child)]
    is_for_show = isinstance(widget, ipywidgets.HTML | AnyWidget) and not isinstance(widget, Upload)
    return [] if is_for_show else [widget]


def control(panel, label):
    return next(each for each in controls(panel) if each.description == label)


def drawn(panel):
    return panel.aside.value + panel.view.value


def first_text(panel):
    return next(c for c in controls(panel) if isinstance(c, ipywidgets.Text | ipywidgets.Textarea))


def upload(panel, name, content):
    file = {"name": name, "base64": base64.b64encode(content).decode()}
    control(panel, "Upload a file")._handle_custom_msg(file, [])


@pytest.fixture(params=sorted(set(PANELS) - {"own_program"}))
def make(request):
    return getattr(widgets, request.param)


def test_every_control_has_a_label(make):
    assert all(each.description for each in controls(make()))


def test_every_example_shows_a_scene_of_its_own(make):
    panel, views = make(), set()
    for name in panel.example.options[:-1]:
        panel.example.value = name
        assert "Not ready" not in panel.status.value
        assert panel.example.value == name
        if make is widgets.own_file:
            control(panel, "Show the answer").value = True
        views.add(drawn(panel))
    assert len(views) == len(panel.example.options) - 1 >= 4


def test_dealing_changes_one_copy_only(make):
    panel, other = make(), make()
    opening, views = drawn(other), set()
    for _ in range(3):
        panel.deal.click()
        assert "Not ready" not in panel.status.value
        views.add(drawn(panel))
    assert views - {opening}
    assert panel.example.value == YOUR_OWN
    other.redraw()
    assert drawn(other) == opening


@pytest.mark.parametrize("typed", ["", "K?", "<b>x</b>&"])
def test_bad_typing_gets_a_message_and_the_widget_recovers(make, typed):
    panel = make()
    text, opening = first_text(panel), (panel.status.value, panel.view.value)
    before, text.value = text.value, typed
    assert "Not ready yet" in panel.status.value
    assert "<b>" not in panel.status.value + panel.view.value
    assert text.value == typed
    text.value = before
    if make is widgets.own_file:  # typing made the input the reader's own, which hides the answer
        control(panel, "Show the answer").value = True
    assert (panel.status.value, panel.view.value) == opening


def test_with_no_kernel_there_is_a_still_with_the_result(make):
    panel = make()
    data, metadata = panel._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} <= set(data)
    assert f"{panel.sentence} {STILL}" in data["text/plain"]
    assert panel.sentence in metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("duel", {"Player 2": "10 10 10 10 2"}, "Player 2 wins: four of a kind beats three"),
        ("duel", {"Player 1": "77?27"}, "has 4 cards, and needs 5. A ? marks an empty place"),
        ("signature", {"Hand": "q2q2q"}, "groups of 3 and 2, so the signature is 32: full house"),
        ("keys", {"Player 2": "KK678"}, "two pair beats one pair"),
        ("jokers", {"Hand": "JJJJJ"}, "five of a kind, with key 711111"),
        ("jokers", {"Hand": "A22J3"}, "joker joins the largest group of other cards (two 2s)"),
        ("jokers", {"Jokers on": False}, "two pair, with key 3dabba"),
        ("poker_table", {"Players": 4}, "Player 4 wins"),
        ("poker_table", {"Player 2": "8S 8D 7C 4S 5H"}, "5H is in two hands"),
        ("poker_table", {"Player 1": "As As Kd 7c 2h"}, "Player 1: AS appears twice"),
        ("poker_table", {"Players": 6, "Player 4": ""}, "Player 4 has no cards, and needs 5"),
        ("full_house_grid", {"Cap": "33"}, "Three 6s and two 5s cost 28"),
        ("full_house_grid", {"Cap": "34.5"}, "the cap '34.5' is fractional"),
        ("full_house_grid", {"Cap": ""}, "the cap is empty"),
        ("full_house_grid", {"Faces": "6 14"}, "Faces: '14' is not a face"),
        ("three_rulebooks", {"Hand B": "AS AD AC 2C 3H"}, "Camel Cards: B wins"),
        ("house_rules", {"Wild card": ""}, "two pair, as 25,740 hands are"),
        ("hold_em", {"Board": "4H 7H 2C TS 9D"}, "Player 1 wins"),
        ("hold_em", {"Player 1": "AS 4H"}, "4H is dealt twice"),
        ("odds", {"Player 1": "AS AH", "Player 2": "KD KC"}, "player 1 wins on 81.06%"),
        ("own_file", {"Puzzle": "Camel Cards, part 2", "Show the answer": True}, "are 5905"),
        ("own_file", {"Puzzle": "Poker"}, "looks like Camel Cards"),
    ],
)
def test_what_a_change_shows(name, changes, said):
    panel = getattr(widgets, name)()
    for label, value in changes.items():
        control(panel, label).value = value
    assert said in panel.sentence


@pytest.mark.parametrize(
    ("field", "typed", "shown", "place", "card", "then"),
    [
        (HandField("Hand", True), "10h jh", "TH JH - - -", 3, "QH", "TH JH ? QH ?"),
        (HandField("Hand", True), "2c xx 4c5c6c", "2C - 4C 5C 6C", 0, "AS", "AS xx 4C 5C 6C"),
        (HandField("Hand"), "k 10 677", "K T 6 7 7", 1, "", "K?677"),
        (HandField("Hand"), "KK6778", "K K 6 7 7", 0, "2", "2K6778"),
        (HeapField(), "1, 13, x", "A K - -", 2, "T", "1 13 10"),
        (HeapField(), "2 " * 40, "2 " * 32 + "-", 32, "K", "2 " * 40 + "K"),
    ],
)
def test_typing_sets_the_cards_and_a_card_rewrites_its_place(
    field, typed, shown, place, card, then
):
    field.text.value = typed
    assert [each or "-" for each in field.picker.cards] == shown.split()
    field.replace(place, card)
    assert field.text.value == then


@pytest.mark.parametrize("name", ["hold_em", "poker_table"])
def test_players_who_join_never_bring_a_card_that_is_in_use(name):
    panel = getattr(widgets, name)()
    for example in panel.example.options[:-1] * 5:
        panel.deal.click()
        panel.example.value = example
        control(panel, "Players").value = 6
        texts = [each.value for each in controls(panel) if isinstance(each, ipywidgets.Text)]
        cards = " ".join(texts).split()
        assert len(cards) == len(set(cards)) >= 17


def test_the_hunt_scores_on_its_button_until_started_again():
    panel = widgets.bug_hunt()
    panel.show(["camel", "T2345", "A2345"])
    assert "Caught 0 of 4" in panel.sentence
    panel.show(["camel", "22233", "22234"])
    control(panel, "Try these hands").click()
    assert "expose largest-group-only. Caught 1 of 4" in panel.sentence
    panel.show(["camel", "32222", "23333"])
    control(panel, "Try these hands").click()
    assert "Caught 3 of 4" in panel.sentence
    assert "On 22233 against 22234, it said that player 2 wins" in panel.children[-1].value
    assert "Caught 0 of 4" in widgets.bug_hunt().sentence
    control(panel, "Start again").click()
    assert "Caught 0 of 4" in panel.sentence
    assert not panel.children[-1].value


def test_paging_through_a_file():
    panel = widgets.own_file()
    panel.example.value = "1,000 Camel hands, with jokers"
    control(panel, "Show the answer").value = True
    control(panel, "Next").click()
    assert [row[0] for row in panel.result.table[1:]] == list(range(990, 980, -1))
    control(panel, "Page").value = "100"
    control(panel, "Next").click()
    assert panel.result.table[-1][0] == 1
    control(panel, "Paste").value = CAMEL
    control(panel, "Show the answer").value = True
    assert [row[0] for row in panel.result.table[1:]] == [5, 4, 3, 2, 1]


def test_an_upload_is_read_as_any_file_is_and_leaves_the_pasted_text():
    panel = widgets.own_file()
    control(panel, "Puzzle").value = "Poker"
    control(panel, "Paste").value = "my own text"
    upload(panel, "<i>mine.txt", f"<u>Title\n{POKER}".encode("utf-16"))
    control(panel, "Show the answer").value = True
    assert "from &lt;i&gt;mine.txt. Player 1 wins 4" in panel.status.value
    assert "skipped &#x27;&lt;u&gt;Title" in panel.status.value
    assert control(panel, "Paste").value == "my own text"
    panel.example.value = "The Camel Cards sample"
    control(panel, "Show the answer").value = True
    assert "6440" in panel.sentence


def test_an_upload_may_be_5_mb_and_no_more():
    panel = widgets.own_file()
    content = (CAMEL.encode() + (b"#" * 9999 + b"\n") * 600)[: 5 * 2**20]
    upload(panel, "full.txt", content)
    assert "Read 5 hands" in panel.sentence
    upload(panel, "over.txt", content + b"#")
    assert "over.txt is over this widget's limit of 5 MB" in panel.sentence


def test_a_refused_upload_leaves_nothing_of_the_last_input_on_show():
    panel = widgets.own_file()
    assert "<table" in panel.view.value
    upload(panel, "picture.png", b"\x89PNG")
    assert "this is a picture" in panel.sentence
    assert ("<table" in panel.view.value, "<svg" in panel.view.value) == (False, False)


def test_explaining_a_wrong_number_without_showing_the_right_one():
    panel = widgets.own_file()
    upload(panel, "mine.txt", CAMEL.encode())
    control(panel, "Your answer").value = "4260"
    control(panel, "Explain my answer").click()
    shown = panel.status.value + panel.view.value + panel.children[-1].value
    assert "rank-from-zero" in shown
    assert "6440" not in shown
    assert "“Your own program”" in shown
    assert ("playground" in shown, "`" in shown) == (False, False)
    assert "<table" not in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "verdict", "said"),
    [
        ("A program with two faults", "2 things", "positions start at 0"),
        ("The same program, fixed", "Passed", ""),
        ("Part 1's program, tried on part 2", "2 things", "never wild"),
        ("A poker program that stops too soon", "Failed", "the kickers are ignored"),
    ],
)
def test_a_program_is_run_only_when_the_button_is_pressed(example, verdict, said):
    panel = widgets.own_program()
    panel.example.value = example
    assert panel.sentence.startswith("Press")
    control(panel, "Test my program").click()
    assert verdict in panel.sentence
    assert said in panel.view.value
    control(panel, "Program").value = "raise ValueError('<b>')"
    assert panel.sentence.startswith("Press")
    control(panel, "Test my program").click()
    assert "ValueError: &lt;b&gt;" in panel.view.value


@pytest.mark.parametrize(
    "change",
    [
        lambda panel: setattr(panel.example, "value", "1,000 rounds of poker"),
        lambda panel: setattr(control(panel, "Puzzle"), "value", "Camel Cards, part 2"),
        lambda panel: setattr(control(panel, "Paste"), "value", "AAAAA 7"),
        lambda panel: upload(panel, "other.txt", b"AAAAA 7"),
        lambda panel: panel.deal.click(),
    ],
    ids=["example", "part", "paste", "upload", "deal"],
)
def test_an_answer_is_shown_for_one_input_and_one_puzzle_only(change):
    panel = widgets.own_file()
    control(panel, "Paste").value = "23456 10\nKKKKK 1"
    control(panel, "Show the answer").value = True
    assert "The winnings are 12" in panel.sentence
    change(panel)
    assert HIDDEN in panel.sentence
    assert "<table" not in panel.view.value
    assert not control(panel, "Show the answer").value


@pytest.mark.parametrize(
    ("start", "file", "puzzle"),
    [
        ("Camel Cards, part 2", "poker.txt", "Poker"),
        ("Poker", "full_house.txt", "Full house"),
        ("Full house", "camel.txt", "Camel Cards, part 1"),
    ],
)
def test_an_input_of_another_puzzle_offers_that_puzzle(start, file, puzzle):
    panel = widgets.own_file()
    control(panel, "Puzzle").value = start
    control(panel, "Paste").value = (DATA / file).read_text()
    offer = control(panel, f"Switch to {puzzle}")
    assert offer.layout.display == ""
    offer.click()
    assert (control(panel, "Puzzle").value, offer.layout.display) == (puzzle, "none")
    assert HIDDEN in panel.sentence


def test_long_work_shows_its_progress_and_then_removes_it():
    panel, said = widgets.own_file(), []
    place = panel.children[-2].children[0].children[-1]
    place.observe(lambda change: said.append(change["new"]), "value")
    control(panel, "Your answer").value = "4260"
    control(panel, "Explain my answer").click()
    assert "Trying mistakes: 1 of" in said[0]
    assert said[-1] == ""


def test_what_the_reader_entered_comes_back_after_an_example(make):
    panel = make()
    first_text(panel).value = "my own"
    panel.example.value = panel.example.options[0]
    assert first_text(panel).value != "my own"
    panel.example.value = YOUR_OWN
    assert first_text(panel).value == "my own"


def test_a_finding_shows_each_line_as_text():
    shown = BeautifulSoup(page.finding("It gives 7:\n    line 1: <i>"), "html.parser")
    assert [line.text for line in shown.select("p")] == ["It gives 7:", "    line 1: <i>"]
