"""Seeded runs of clicks, keys, Tab and paste, while Python answers late.

The widget must hold what was entered, and the notebook must not change.
"""

import re
from contextlib import nullcontext
from random import Random

import pytest
from playwright.sync_api import expect

import lab
from entering import box, card, enter_a_hand, paste_over, settle
from handcraft.cards import RANKS

# Each widget's hands: their labels, whether they have suits, and their size.
HANDS = {
    "duel": [("Player 1", False, 5), ("Player 2", False, 5)],
    "signature": [("Hand", False, 5)],
    "keys": [("Player 1", False, 5), ("Player 2", False, 5)],
    "jokers": [("Hand", False, 5)],
    "house_rules": [("Hand", False, 5)],
    "poker_table": [("Player 1", True, 5), ("Player 2", True, 5)],
    "three_rulebooks": [("Hand A", True, 5), ("Hand B", True, 5)],
    "hold_em": [("Board", True, 5), ("Player 1", True, 2), ("Player 3", True, 2)],
    "odds": [("Player 1", True, 2), ("Player 2", True, 2)],
    "bug_hunt": [("Player 1", False, 5), ("Player 2", False, 5)],
}
TEXTS = {"full_house_grid": "Faces", "own_file": "Paste", "own_program": "Program"}
SHORTCUTS = ["jaaaa", "kx677", "ddbm"]


def tab_to_the_edge_and_type(panel, rng):
    key = rng.choice(["Tab", "Shift+Tab"])
    for _ in range(30):
        panel.page.keyboard.press(key)
        if panel.locator(".hc-edge:focus").count():
            return panel.page.keyboard.type(rng.choice(SHORTCUTS))
    pytest.fail("Tab never came to the edge of the widget")


@pytest.mark.parametrize("name", HANDS)
def test_the_hands_are_those_that_were_entered(bench, name):
    panel, rng, before, entered = lab.new_widget(bench, name), Random(name), lab.cells(bench), {}
    for late in rng.sample([True, False], 2):
        with lab.python_held(bench) if late else nullcontext():
            for _ in range(2):
                hand = rng.choice(HANDS[name])
                entered[hand[0]] = enter_a_hand(panel, rng, *hand)
                if rng.random() < 0.4:
                    tab_to_the_edge_and_type(panel, rng)
        settle(panel)
        for label, text in entered.items():
            assert box(panel, label).input_value() == text
            faces = panel.get_by_role("group", name=f"{label}: cards").inner_text()
            assert "".join(faces.split()).replace("10", "T") == "".join(filter(RANKS.count, text))
    assert lab.cells(bench) == before


@pytest.mark.parametrize("name", TEXTS)
def test_the_text_is_what_was_entered_after_an_example_that_came_late(bench, name):
    panel, rng, before = lab.new_widget(bench, name), Random(name), lab.cells(bench)
    place = box(panel, TEXTS[name])
    for key, enter in ("ArrowDown", paste_over), ("Home", lab.retype):
        text = " ".join(rng.choices("23456789", k=6))
        with lab.python_held(bench):
            panel.get_by_role("combobox", name="Example").press(key)
            enter(place, text[:3])
        bench.keyboard.type(text[3:], delay=25)  # the example arrives among these keys
        tab_to_the_edge_and_type(panel, rng)
        settle(panel)
        assert place.input_value() == text
    assert lab.cells(bench) == before


def test_an_example_that_is_chosen_before_python_has_the_text_replaces_it(bench):
    panel = lab.new_widget(bench, "own_program")
    examples = panel.get_by_role("combobox", name="Example")
    with lab.python_held(bench):
        lab.retype(box(panel, "Program"), "print(2)")
        examples.press("ArrowDown")
    settle(panel)
    assert examples.input_value() == "The same program, fixed"
    assert box(panel, "Program").input_value().startswith("from collections")


@pytest.mark.parametrize("place", [0, 3])
def test_a_hand_typed_on_a_card_is_whole_and_a_second_needs_a_click(bench, place):
    panel = lab.new_widget(bench, "signature")
    for hand in "JAAAA", "KT677":
        card(panel, "Hand", place).click()
        bench.keyboard.type(hand + "23456")
        expect(box(panel, "Hand")).to_have_value(hand)


def test_a_late_answer_leaves_a_box_selected(bench):
    panel = lab.new_widget(bench, "signature")
    with lab.python_held(bench):
        card(panel, "Hand", 0).click()
        bench.keyboard.type("23456")
        box(panel, "Hand").click()
        bench.keyboard.press("ControlOrMeta+a")
    expect(box(panel, "Hand")).to_have_value("23456")
    bench.keyboard.type("KK677")
    expect(box(panel, "Hand")).to_have_value("KK677")


def test_a_heap_takes_cards_faster_than_python_answers(bench):
    panel = lab.new_widget(bench, "full_house_grid")
    lab.retype(box(panel, "Faces"), "2 2")
    settle(panel)
    with lab.python_held(bench):
        card(panel, "Faces", 2).click()
        bench.keyboard.type("kkk10")
    expect(box(panel, "Faces")).to_have_value("2 2 K K K 10")
    expect(card(panel, "Faces", 6)).to_be_focused()


def test_tab_goes_round_and_escape_then_tab_leaves(bench):
    panel = lab.new_widget(bench, "signature")
    box(panel, "Hand").click()
    for key in "Tab", "Tab":
        bench.keyboard.press(key)
    expect(panel.get_by_text("press Esc and then Tab").last).to_be_visible()
    bench.keyboard.press("Tab")
    expect(panel.get_by_role("combobox", name="Example")).to_be_focused()
    for key in "Escape", "Tab":
        bench.keyboard.press(key)
    assert not panel.evaluate("(e) => e.contains(document.activeElement)")


@pytest.mark.parametrize("with_enter", [True, False])
def test_the_whole_number_is_judged_although_python_was_busy(bench, with_enter):
    panel, number = lab.new_widget(bench, "own_file"), str(249408971 + with_enter)
    paste_over(box(panel, "Paste"), "AAAAA 1")
    settle(panel)
    with lab.python_held(bench):
        lab.retype(box(panel, "Your answer"), number + "\n" * with_enter)
        if not with_enter:
            panel.get_by_role("button", name="Explain my answer").click()
        expect(panel).to_have_attribute("aria-busy", "true")
    expect(panel).to_contain_text(f"{number} is too high")


def test_a_program_can_be_had_back_after_examples_edits_and_a_restart(bench):
    bench.evaluate("localStorage.clear()")
    panel, program = lab.new_widget(bench, "own_program"), "print('mine')\nprint(2)"
    paste_over(box(panel, "Program"), program)
    bench.keyboard.type("  # and more")
    examples = panel.get_by_role("combobox", name="Example")
    expect(examples).to_have_value("(your own)")  # until then, Home would change nothing
    examples.press("Home")
    expect(box(panel, "Program")).to_have_value(re.compile("^from collections"))
    box(panel, "Program").press("x")
    earlier = panel.get_by_role("combobox", name="Your earlier programs")
    expect(earlier.get_by_role("option", name="print('mine')")).to_have_count(1)

    bench.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_python(bench)
    bench.locator(".cm-line", has_text="widgets.own_program()").click()
    bench.keyboard.press("Control+Enter")
    expect(panel).not_to_contain_class("jupyter-widgets-disconnected")
    for key in "ArrowDown", "ArrowDown":
        earlier.press(key)
    expect(box(panel, "Program")).to_have_value(f"{program}  # and more")
    panel.get_by_role("button", name="Test my program").click()
    expect(panel).to_contain_text("does not read the input")
