from datetime import UTC, datetime

import ipywidgets
import pytest

from handcraft import widgets
from handcraft.widgets.panel import STILL, YOUR_OWN
from support import CAMEL, POKER


def controls(widget):
    if isinstance(widget, ipywidgets.Box):
        return [each for child in widget.children for each in controls(child)]
    return [] if isinstance(widget, ipywidgets.HTML) else [widget]


def control(panel, label):
    return next(each for each in controls(panel) if each.description == label)


def first_text(panel):
    return next(c for c in controls(panel) if isinstance(c, ipywidgets.Text | ipywidgets.Textarea))


def upload(panel, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    file["last_modified"] = datetime.now(UTC)
    control(panel, "Upload a file").value = [file]


@pytest.fixture(params=widgets.__all__)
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
        views.add(panel.view.value)
    assert len(views) == len(panel.example.options) - 1 >= 4


def test_dealing_changes_one_copy_only(make):
    panel, other = make(), make()
    opening, views = other.view.value, set()
    for _ in range(3):
        panel.deal.click()
        assert "Not ready" not in panel.status.value
        views.add(panel.view.value)
    assert views - {opening}
    assert panel.example.value == YOUR_OWN
    other.redraw()
    assert other.view.value == opening


@pytest.mark.parametrize("typed", ["", "K?", "<b>x</b>&"])
def test_bad_typing_gets_a_message_and_the_widget_recovers(make, typed):
    panel = make()
    text, opening = first_text(panel), (panel.status.value, panel.view.value)
    before, text.value = text.value, typed
    assert "Not ready yet" in panel.status.value
    assert "<b>" not in panel.status.value + panel.view.value
    assert text.value == typed
    text.value = before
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
        ("duel", {"Player 1, card 3": "2"}, "a full house beats two pair"),
        ("signature", {"Hand": "q2q2q"}, "that is 32: full house"),
        ("keys", {"Player 2": "KK678"}, "two pair beats one pair"),
        ("jokers", {"Hand": "JJJJJ"}, "five of a kind, with key 711111"),
        ("jokers", {"Jokers on": False}, "two pair, with key 3dabba"),
        ("poker_table", {"Players": 4}, "Player 4 wins"),
        ("poker_table", {"Player 2, card 5": "5H"}, "5H is in two hands"),
        ("poker_table", {"Player 1": "As As Kd 7c 2h"}, "AS appears twice"),
        ("full_house_grid", {"Cap": 33}, "Three 6s and two 5s cost 28"),
        ("full_house_grid", {"A ×": 2}, "Three 8s and two aces cost 26"),
        ("three_rulebooks", {"Hand B": "AS AD AC 2C 3H"}, "Camel Cards: B wins"),
        ("house_rules", {"Wild card": ""}, "two pair, as 25,740 hands are"),
        ("hold_em", {"Board, card 3": "2C"}, "Player 1 wins"),
        ("hold_em", {"Player 1": "AS 4H"}, "4H is dealt twice"),
        ("odds", {"Player 1": "AS AH", "Player 2": "KD KC"}, "player 1 wins on 81.06%"),
        ("own_file", {"Puzzle": "Camel Cards, part 2"}, "The winnings are 5905"),
        ("own_file", {"Puzzle": "Poker"}, "looks like Camel Cards"),
    ],
)
def test_what_a_change_shows(name, changes, said):
    panel = getattr(widgets, name)()
    for label, value in changes.items():
        control(panel, label).value = value
    assert said in panel.sentence


def test_typing_moves_the_lists_and_picking_rewrites_the_text():
    panel = widgets.poker_table()
    control(panel, "Player 1").value = "10h jh"
    assert [control(panel, f"Player 1, card {n}").value for n in (1, 2, 3)] == ["TH", "JH", ""]
    control(panel, "Player 1, card 3").value = "QH"
    assert control(panel, "Player 1").value == "TH JH QH"


def test_the_hunt_keeps_score_until_started_again():
    panel = widgets.bug_hunt()
    panel.show(["camel", "22233", "22234"])
    assert "expose largest-group-only. Caught 1 of 4" in panel.sentence
    panel.show(["camel", "33332", "2AAAA"])
    assert "Caught 3 of 4" in panel.sentence
    assert "Caught 0 of 4" in widgets.bug_hunt().sentence
    control(panel, "Start again").click()
    assert "Caught 0 of 4" in panel.sentence


def test_paging_through_a_file():
    panel = widgets.own_file()
    panel.example.value = "1,000 Camel hands, with jokers"
    control(panel, "Next").click()
    assert [row[0] for row in panel.scene.table[1:]] == list(range(990, 980, -1))
    control(panel, "Page").value = 100
    control(panel, "Next").click()
    assert panel.scene.table[-1][0] == 1
    control(panel, "Paste").value = CAMEL
    assert [row[0] for row in panel.scene.table[1:]] == [5, 4, 3, 2, 1]


def test_an_upload_is_read_as_any_file_is_and_leaves_the_pasted_text():
    panel = widgets.own_file()
    control(panel, "Puzzle").value = "Poker"
    upload(panel, "<i>mine.txt", f"<u>Title\n{POKER}".encode("utf-16"))
    assert "from &lt;i&gt;mine.txt. Player 1 wins 4" in panel.status.value
    assert "skipped &#x27;&lt;u&gt;Title" in panel.status.value
    assert control(panel, "Paste").value == CAMEL
    panel.example.value = "The Camel Cards sample"
    assert "6440" in panel.sentence


def test_an_upload_may_be_5_mb_and_no_more():
    panel = widgets.own_file()
    content = (CAMEL.encode() + (b"#" * 9999 + b"\n") * 600)[: 5 * 2**20]
    upload(panel, "full.txt", content)
    assert "6440" in panel.sentence
    upload(panel, "over.txt", content + b"#")
    assert "over.txt is over this widget's limit of 5 MB" in panel.sentence


def test_explaining_a_wrong_number_without_showing_the_right_one():
    panel = widgets.own_file()
    control(panel, "Show the answer").value = False
    control(panel, "Your answer").value = "4260"
    control(panel, "Explain my answer").click()
    shown = panel.status.value + panel.children[-1].value
    assert "rank-from-zero" in shown
    assert "6440" not in shown
