"""Replays, questions, progress and links: in JupyterLab, in the live edition and on the site."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

import lab
import sites
from handcraft.course.lessons import for_a_learner
from handcraft.tutor import watch
from homework import write
from solutions import solutions, with_its_lesson
from support import ROOT

FIRST, COUNTS, PRACTICE = "00_start_here.ipynb", "01_count_signatures.ipynb", "practice.ipynb"
LONG_WINDED = ROOT / "tests" / "long_winded"
RIGHT = """def numbers(hand):
    found = sorted("23456789TJQKA".index(card[0]) + 2 for card in hand)
    return [1, 2, 3, 4, 5] if found == [2, 3, 4, 5, 14] else found


def by_size(hand, size):
    found = numbers(hand)
    return sorted({number for number in found if found.count(number) == size}, reverse=True)


"""
# The rest is a long-winded answer's. Its own two helpers would take a minute more to judge.
RIGHT += re.search("(?s)def strength.*", (LONG_WINDED / "poker_wins.txt").read_text())[0]
FAULT, FIX = "by_size(hand, 2) + by_size(hand, 1)", "by_size(hand, 1) + by_size(hand, 2)"
WRONG = RIGHT.replace(FAULT, FIX)
# Lessons 02 and 03 run these long checks in a browser already, in test_live_lessons.py.
CAMEL_KEYS = "camel_key", "joker_key", "mended_key"
BATCHES = 7  # cells, each of which must end within lab.PATIENCE on a busy computer
# To draw every count of progress and every verdict would take as long as the checks.
QUIET_CHECK = """from IPython.utils.capture import capture_output
from handcraft.tutor import check
def status_of(task, function):
    with capture_output():
        return check(task, function).status"""


@contextmanager
def busy():
    """Every core has other work."""
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            work = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(work.kill)
        yield


def step_through(page):
    """Lesson 01's replay, by clicks and then by keys."""
    replay = page.locator(".hc-replay").first
    expect(replay.locator("table")).to_be_hidden()
    for _ in range(3):
        replay.get_by_role("button", name="Next").click()
    expect(replay.locator(".now")).to_contain_text("tally[card] = tally.get(card, 0) + 1")
    expect(replay.locator("dl .new")).to_have_text("tally{'K': 1}")
    expect(replay.locator("dl .card")).to_have_text([*"KK677", "K", "K"])
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", *"addx":
        page.keyboard.press(key)
    expect(replay.locator("dl .new")).to_have_text("tally{'K': 2}")
    replay.locator(".now").click()
    page.keyboard.press("End")
    expect(replay.locator(".ending")).to_have_text("The call returns {'K': 2, '6': 1, '7': 2}.")
    replay.get_by_role("slider").click(position={"x": 1, "y": 5})
    page.keyboard.press("ArrowRight")
    expect(replay.locator(".count")).to_have_text("Step 1 of 13")


def answer(page):
    """Lesson 01's first question, by a click and then by keys."""
    question = page.locator(".hc-question").first
    expect(question.locator("[role=status]")).to_have_text(["", "", ""])
    question.get_by_role("button", name="2 and 3").click()
    expect(question.locator(".wrong")).to_contain_text("But a set also keeps the 6")
    for key in "a", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(question.locator(".right")).to_contain_text("3 and 3✓ Right.")


def test_on_the_site_they_need_no_python(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("notebooks/01_count_signatures.html"))
    step_through(page)
    answer(page)
    page.get_by_role("link", name="count signature", exact=True).click()
    expect(page.get_by_role("heading", name="Count signature")).to_be_in_viewport()


def test_a_reader_skips_a_helper_or_goes_straight_to_a_line(visitor):
    def double(number):
        twice = number + number
        return twice

    def total(numbers):
        first = double(numbers[0])
        return first + double(numbers[1])

    page = visitor.new_page()
    page.set_content(watch(total, [3, 4])._repr_html_())
    skip, now = page.get_by_role("button", name="Skip this call"), page.locator(".now code")
    expect(skip).to_be_disabled()
    for twice in "6", "8", "6":
        page.locator(".listing").get_by_text("twice = number + number").click()
        expect(page.locator("dl .new", has_text="twice")).to_have_text(f"twice{twice}")
    skip.click()
    expect(now).to_have_text("first = double(numbers[0])")
    expect(skip).to_be_disabled()


def test_in_lab_they_are_plain_until_run_and_then_leave_the_lesson_alone(browser, server):
    page = lab.open_lesson(browser, server, COUNTS)
    expect(page.locator(".hc-replay table")).to_contain_text("tally = {'K': 2}")
    question = page.locator(".hc-question").first
    expect(question.get_by_text("A set tells us")).to_be_hidden()
    question.get_by_text("open the answer").click()
    expect(question.get_by_text("A set tells us")).to_be_visible()
    lab.run_all(page)
    before = lab.cells(page)
    step_through(page)
    answer(page)
    assert lab.cells(page) == before

    page.get_by_role("link", name="count signature", exact=True).click()
    word = page.locator(".jp-NotebookPanel:visible h3", has_text="Count signature")
    expect(word).to_be_in_viewport()
    page.locator("h3:has-text('Count signature') + p a").click()
    expect(page.get_by_role("heading", name="One name for each type")).to_be_in_viewport()
    page.close()


def replace_code(cell, code):
    """As a paste does, since the editor would indent typed lines again."""
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)
    cell.page.keyboard.press("Shift+Enter")


def test_a_learner_sees_a_fault_in_the_replay_and_fixes_it(desk, cli, tmp_path):
    ending = '\n\nfrom handcraft.tutor import check\ncheck("poker_wins", poker_wins)'
    sites.open_from_the_list(page := desk, PRACTICE)
    cells = json.loads(for_a_learner((ROOT / "notebooks" / PRACTICE).read_bytes()))["cells"]
    place = next(n for n, c in enumerate(cells) if "def poker_wins" in str(c))
    page.evaluate("(n) => jupyterapp.shell.currentWidget.content.scrollToItem(n)", place)
    cell = page.locator(f".jp-Cell[data-windowed-list-index='{place}']")
    replace_code(cell, WRONG + ending)
    expect(cell).to_contain_text("✗ Failed")
    cell.get_by_text("Watch this call").first.click()
    replay = cell.locator(".hc-replay").first
    replay.locator(".listing").get_by_text(FIX).click()
    expect(replay.locator(".now")).to_contain_text(FIX)
    expect(replay.locator(".result")).to_contain_text("returns(")

    with busy():
        replace_code(cell, RIGHT + ending)
        expect(cell).to_contain_text("✓ Passed")
    sites.wait_until_saved(page)
    page.reload()
    sites.wait_for_lesson(page, PRACTICE)
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(0)")
    shown = sites.run(page, "from handcraft import widgets; widgets.progress()")
    expect(shown).to_contain_text("✓ poker_wins")

    for name, code in ("wrong", WRONG), ("right", RIGHT):
        write(tmp_path / name / PRACTICE, code + ending)
    paths = tmp_path / "wrong", tmp_path / "right"
    students = cli("mark", *paths, "--lessons", "practice", "--json")[1]["students"]
    assert [each["exercises"]["poker_wins"] for each in students] == ["failed", "passed"]


def right_answers():
    """The long-winded ones, and then the printed solutions."""
    for path in sorted(LONG_WINDED.glob("*.txt")):
        task = path.stem.partition("-")[0]
        yield task, task, path.read_text()
    yield from ((task, *with_its_lesson(task)) for task in solutions() if task not in CAMEL_KEYS)


def test_right_answers_pass_in_a_browser(desk):
    sites.open_from_the_list(page := desk, FIRST)
    cell, answers = sites.type_in_new_cell(page, "#"), list(right_answers())
    for number in range(BATCHES):
        batch = answers[number::BATCHES]
        code = [QUIET_CHECK, "statuses = []"]
        for task, function, source in batch:
            code += [source, f"statuses += [{task!r}, status_of({task!r}, {function})]"]
        replace_code(cell, "\n".join([*code, f"print(*statuses, 'end', {number})"]))
        output = cell.locator(".jp-OutputArea")
        expect(output).to_contain_text(re.compile(f"end {number}|Error"))
        assert " ".join(f"{task} passed" for task, *_ in batch) in output.inner_text()
