"""Every widget in JupyterLab, with real keys and clicks."""

import re
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

import lab
from support import CAMEL, PANELS, POKER

# A field, what to type in it, and what the widget then says.
PLAYS = {
    "three_rulebooks": ("Hand B", "AS AD AC 2C 3H", "Camel Cards: B wins"),
    "own_file": ("Paste", "23456 10\nAAAAA 100", "Read 2 hands"),
    "duel": ("Player 2", "aaaa10", "Player 2 wins: four of a kind"),
    "signature": ("Hand", "Q2Q2Q", "32: full house"),
    "keys": ("Player 2", "KK678", "two pair beats one pair"),
    "jokers": ("Hand", "JJJJJ", "key 711111"),
    "house_rules": ("Hand", "J2234", "three of a kind, as 66,000"),
    "poker_table": ("Player 1", "10♥ J♥ Q♥ K♥ A♥", "a straight flush beats one pair"),
    "hold_em": ("Board", "4H 7H 2C TS 9D", "Player 1 wins"),
    "odds": ("Player 2", "KD KC", "Of all 1,712,304 boards, player 1 wins on 18."),
    "full_house_grid": ("Faces", "K K K A A A", "Three aces and two kings cost 29"),
    "bug_hunt": ("Player 2", "2AAAA", "Player 1 wins: both have four of a kind"),
}
SHORTCUTS = [*"abmr1xvzdd", "Shift+M", "Shift+Enter", "Alt+Enter", "Control+Enter", "Escape", "a"]
CONTROLS = "input, select, textarea, button, [role=slider]"
LETTERING = """(panel) => [...panel.querySelectorAll("text")].map((text) =>
    parseFloat(text.getAttribute("font-size")) * Math.abs(text.getScreenCTM().d))"""
FITS = "(e) => e.scrollWidth <= e.clientWidth"


@contextmanager
def screen(page, width):
    """Another size of window, with the file list closed."""

    def change(size, least, most):
        page.set_viewport_size(size)
        lab.command(page, "application:toggle-left-area")
        wide = "document.querySelector('.jp-Notebook').offsetWidth"
        page.wait_for_function(f"{least} < {wide} && {wide} < {most}")

    change({"width": width, "height": 700}, width - 100, width)
    try:
        yield
    finally:
        change(lab.LAPTOP, 800, lab.LAPTOP["width"] - 200)


@pytest.fixture
def fresh(bench):
    return partial(lab.new_widget, bench)


def box(panel, label):
    return panel.get_by_role("textbox", name=label, exact=True)


def card(panel, label, number):
    return panel.get_by_role("button", name=f"{label}, card {number}:")


def in_deck(panel, name):
    return panel.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{name}(,|$)"))


def click(panel, name):
    panel.get_by_role("button", name=name).click()


def status(panel):
    return panel.locator(".hc-status")


def choose(panel, label, start):
    """Open a list, and pick an option by typing its start."""
    panel.get_by_role("combobox", name=label).click()
    panel.page.keyboard.type(start, delay=20)
    panel.page.keyboard.press("Enter")


def upload(panel, name, content):
    with panel.page.expect_file_chooser() as chooser:
        click(panel, "Upload a file")
    chooser.value.set_files(
        name if content is None else {"name": name, "mimeType": "", "buffer": content}
    )


@pytest.mark.parametrize("name", PLAYS)
def test_type_a_bad_hand_then_a_good_one_then_deal_and_choose(fresh, name):
    panel, (label, text, said) = fresh(name), PLAYS[name]
    opening = status(panel).inner_text()
    lab.retype(box(panel, label), "<b>K")
    expect(status(panel)).to_contain_text(re.compile("Not ready yet: .*'<b>K'"))
    expect(status(panel).locator("b")).to_have_count(0)
    lab.retype(box(panel, label), text)
    expect(status(panel)).to_contain_text(said)
    panel.get_by_role("button", name="Deal at random").press("Enter")
    expect(box(panel, label)).not_to_have_value(text)
    panel.get_by_role("combobox", name="Example").press("Home")
    if name == "own_file":
        expect(status(panel)).to_contain_text(
            "Read 5 hands from the text in the box. The answer is"
        )
        panel.get_by_role("checkbox", name="Show the answer").click()
    expect(status(panel)).to_contain_text(opening[:50])
    expect(panel.get_by_role("img", name=re.compile(r"\w+ \w+")).first).to_be_visible()


@pytest.mark.parametrize("name", PANELS)
def test_no_key_in_any_control_changes_the_notebook(fresh, name):
    panel = fresh(name)
    page, before = panel.page, lab.cells(panel.page)
    stops = panel.locator(CONTROLS).locator("visible=true").element_handles()
    assert len(stops) >= 4
    stops = [stop for stop in stops if stop.evaluate("(e) => e.tabIndex >= 0")]
    status(panel).click()
    for stop in [None, *stops]:
        if stop is None or stop.is_visible():
            if stop:
                stop.focus()
            for key in SHORTCUTS:
                page.keyboard.press(key)
            assert lab.cells(page) == before


def test_those_keys_do_change_the_notebook_outside_a_widget(bench, fresh):
    panel, before = fresh("signature"), lab.cells(bench)
    box(panel, "Hand").click()
    bench.locator(".jp-CodeCell .jp-InputPrompt").first.click()
    expect(bench.locator(".jp-CodeCell").first).to_be_focused()
    bench.keyboard.press("a")
    expect(bench.locator(".jp-Notebook .jp-Cell")).to_have_count(len(before) + 1)
    bench.keyboard.press("z")
    expect(bench.locator(".jp-Notebook .jp-Cell")).to_have_count(len(before))


@pytest.mark.parametrize("how", [{"modifiers": ["Shift"]}, {"button": "right"}, {}], ids=str)
def test_any_click_gives_the_keys_to_the_widget_even_after_select_all(fresh, how):
    panel = fresh("own_program")
    page, before = panel.page, lab.cells(panel.page)
    for control in box(panel, "Program"), panel.get_by_role("button", name="Test my program"):
        page.locator(".jp-Notebook h1").first.click()
        page.evaluate("getSelection().selectAllChildren(document.querySelector('.jp-Notebook'))")
        control.click(**how)
        expect(page.locator(".lm-Menu")).to_have_count(0)  # Lab's own, which pastes cells
        page.keyboard.type("ab1")
        assert lab.cells(page) == before
        assert panel.evaluate("(e) => e.contains(document.activeElement)")


@lab.taps_or_uploads_twice
def test_changing_one_card_never_moves_another(fresh):
    panel = fresh("keys")
    card(panel, "Player 1", 2).click()
    click(panel, "Take this card away")
    expect(status(panel)).to_contain_text("4 cards, and needs 5. A ? marks an empty place")
    expect(card(panel, "Player 1", 3)).to_have_text("6")
    card(panel, "Player 1", 2).tap()
    in_deck(panel, "ace").tap()
    expect(box(panel, "Player 1")).to_have_value("KA677")
    expect(panel.get_by_role("dialog")).to_have_count(0)


def test_the_deck_marks_the_dealt_cards_and_takes_arrow_keys(fresh):
    panel = fresh("poker_table")
    card(panel, "Player 1", 1).click()
    dealt = panel.get_by_role("dialog").get_by_role("button", name="dealt")
    expect(dealt).to_have_count(10)
    expect(in_deck(panel, "8 of diamonds, dealt")).to_be_visible()
    expect(in_deck(panel, "5 of hearts")).to_be_focused()
    before = lab.cells(panel.page)
    for key in "ArrowRight", "ArrowRight", "ArrowUp", "Enter":
        panel.page.keyboard.press(key)
    expect(box(panel, "Player 1")).to_have_value("7D 5C AS 7S KD")
    expect(card(panel, "Player 1", 1)).to_be_focused()
    for key in "Space", "ArrowLeft", "Escape", "ArrowRight", "ArrowUp":
        panel.page.keyboard.press(key)
    expect(box(panel, "Player 1")).to_have_value("7D 6C AS 7S KD")
    assert lab.cells(panel.page) == before


def test_cards_can_be_typed_over_at_full_speed(fresh):
    panel = fresh("poker_table")
    box(panel, "Player 2").click()
    panel.page.keyboard.press("Tab")
    panel.page.keyboard.type("10hjhQHkhah")
    expect(box(panel, "Player 1")).to_have_value("TH JH QH KH AH")
    expect(status(panel)).to_contain_text("a straight flush beats one pair")


def test_the_heap_grows_changes_and_shrinks(fresh):
    panel = fresh("full_house_grid")
    card(panel, "Faces", 10).click()
    in_deck(panel, "ace").click()
    expect(status(panel)).to_contain_text("Three 8s and two aces cost 26")
    card(panel, "Faces", 1).click()
    panel.page.keyboard.type("k")
    expect(box(panel, "Faces")).to_have_value("K 6 6 8 8 8 5 5 A A")
    before = lab.cells(panel.page)
    card(panel, "Faces", 11).focus()
    for key in "ArrowLeft", "Delete", "m", "b":
        panel.page.keyboard.press(key)
    expect(box(panel, "Faces")).to_have_value("K 6 6 8 8 8 5 5 A m b")
    assert lab.cells(panel.page) == before


def test_the_cap_is_never_changed_silently(fresh):
    panel = fresh("full_house_grid")
    lab.retype(box(panel, "Cap"), "34.5")
    expect(status(panel)).to_contain_text("the cap '34.5' is fractional")
    lab.retype(box(panel, "Cap"), "100")
    expect(status(panel)).to_contain_text("within the cap of 100")
    panel.get_by_role("slider", name="Slide the cap").press("ArrowLeft")
    expect(box(panel, "Cap")).to_have_value("69")


def test_lists_and_tick_boxes_work_from_the_keyboard(fresh):
    panel = fresh("jokers")
    panel.get_by_role("checkbox", name="Jokers on").press("Space")
    expect(status(panel)).to_contain_text("ordinary jack")
    panel = fresh("hold_em")
    panel.get_by_role("combobox", name="Players").press("ArrowDown")
    expect(box(panel, "Player 4")).to_be_visible()


def test_the_hunt_scores_on_its_button_only(fresh):
    panel = fresh("bug_hunt")
    lab.retype(box(panel, "Player 1"), "32T3K")
    lab.retype(box(panel, "Player 2"), "T55J5\n")
    expect(status(panel)).to_contain_text("These hands expose no bug")
    lab.retype(box(panel, "Player 1"), "T2345")
    lab.retype(box(panel, "Player 2"), "92345")
    expect(status(panel)).to_contain_text(re.compile("Player 1 wins: both.*Caught 0 of 4"))
    click(panel, "Try these hands")
    expect(status(panel)).to_contain_text("expose decimal-key. Caught 1 of 4")
    expect(panel).to_contain_text("T2345 against 92345, it said that player 2")


@lab.taps_or_uploads_twice
def test_upload_explain_and_page(fresh, tmp_path):
    panel = fresh("own_file")
    expect(panel.locator("input[type=file]")).to_be_hidden()
    upload(panel, "huge.txt", CAMEL.encode() * 250_000)
    expect(status(panel)).to_contain_text("huge.txt is over this widget's limit of 5 MB")
    choose(panel, "Puzzle", "P")
    (mine := tmp_path / "mine.txt").write_text(POKER * 2, encoding="utf-16")
    upload(panel, mine, None)
    expect(status(panel)).to_contain_text("Read 10 rounds from mine.txt. The answer is hidden")
    expect(panel.get_by_role("table")).to_have_count(0)
    expect(panel).to_contain_text("rounds that player 1 wins")
    lab.retype(box(panel, "Your answer"), "9\n")
    expect(panel).to_contain_text("9 is too high")
    panel.get_by_role("checkbox", name="Show the answer").click()
    expect(status(panel)).to_contain_text("Player 1 wins 8")
    click(panel, "Next")
    expect(panel.get_by_role("row").last).to_contain_text("high card")
    expect(panel).to_contain_text("9 is too high")

    panel.get_by_role("combobox", name="Example").press("Home")
    expect(status(panel)).to_contain_text("Read 5 hands from the text in the box. The answer is")
    choose(panel, "Puzzle", "P")
    upload(panel, mine, None)
    expect(status(panel)).to_contain_text("from mine.txt. The answer is hidden")
    lab.retype(box(panel, "Paste"), "x")
    expect(panel.get_by_role("radio", name="the text in the box")).to_be_checked()
    panel.get_by_role("radio", name="the file mine.txt").click()
    expect(status(panel)).to_contain_text("Read 10 rounds from mine.txt")


def test_each_new_answer_is_hidden_and_another_puzzle_is_offered(fresh):
    panel = fresh("own_file")
    for change in (
        lambda: panel.get_by_role("combobox", name="Puzzle").press("ArrowDown"),
        lambda: panel.get_by_role("combobox", name="Example").select_option(index=2),
        lambda: lab.retype(box(panel, "Paste"), POKER.splitlines()[0]),
        lambda: click(panel, "Deal at random"),
    ):
        expect(panel.get_by_role("table")).to_be_visible()
        change()
        expect(status(panel)).to_contain_text("The answer is hidden")
        expect(panel).to_have_attribute("aria-busy", "false")
        expect(panel.get_by_role("table")).to_have_count(0)
        panel.get_by_role("checkbox", name="Show the answer").click()
    lab.retype(box(panel, "Paste"), "AAAAA 7")
    click(panel, "Switch to Camel Cards, part 1")
    expect(status(panel)).to_contain_text("Read 1 hand from the text in the box. The answer is hid")


def test_a_pasted_program_is_diagnosed_when_the_button_is_pressed(fresh):
    panel = fresh("own_program")
    click(panel, "Test my program")
    expect(status(panel)).to_contain_text("The tutor found 2 things that go wrong")
    expect(panel).to_contain_text("compared as letters")
    lab.retype(box(panel, "Program"), "print('<b>', 6440)")
    expect(panel).not_to_contain_text("compared as letters")
    click(panel, "Test my program")
    expect(panel).to_contain_text("does not read the input")


@pytest.mark.parametrize("name", PANELS)
def test_every_control_has_a_name_and_the_panel_fits_any_screen(fresh, name):
    panel = fresh(name)
    if panel.get_by_role("combobox", name="Players").count():
        panel.get_by_role("combobox", name="Players").press("End")
        expect(box(panel, "Player 6")).to_be_visible()
    panel.get_by_role("combobox", name="Example").focus()
    unnamed = r"- (?:textbox|combobox|checkbox|slider|button)(?! \")"
    assert not re.findall(unnamed, panel.aria_snapshot())
    pane = panel.page.locator(".jp-Notebook").bounding_box()
    assert panel.bounding_box()["height"] <= pane["height"]
    assert panel.evaluate(FITS)
    with screen(panel.page, width=2400):
        assert max(panel.evaluate(LETTERING), default=0) <= 48  # that on the largest card
    with screen(panel.page, width=390):
        assert min(panel.evaluate(LETTERING), default=10) >= 9.5
        assert panel.evaluate(FITS)


@lab.taps_or_uploads_twice
def test_on_a_phone_the_deck_is_in_view_and_findings_need_no_scrolling(bench, fresh):
    with screen(bench, width=390):
        panel = fresh("poker_table")
        card(panel, "Player 2", 5).tap()
        expect(panel.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        in_deck(panel, "ace of spades").tap()
        expect(box(panel, "Player 2")).to_have_value("8S 8D 7C 4S AS")
        panel = fresh("own_program")
        click(panel, "Test my program")
        expect(panel).to_contain_text("compared as letters")
        assert panel.locator(".hc-view pre").evaluate_all(f"(all) => all.every({FITS})")
        assert min(panel.evaluate(LETTERING)) >= 9.5
