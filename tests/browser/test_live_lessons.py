"""The course in the live edition, under a sub-path and with no other host in reach."""

import json
import re

import pytest
from nbformat import v4
from playwright.sync_api import expect

import lab
import sites
from handcraft.course.lessons import cells_of, has_tag
from handcraft.course.workspace import copy_lessons
from live.lessons import DESKTOP, NOTE, for_the_browser
from support import CAMEL, LESSONS, ROOT

KEYS, BLANK = "02_hex_key_encoding.ipynb", "blank.ipynb"
OWN = "10_make_your_own.ipynb"
WIDGET = "application/vnd.jupyter.widget-view+json"
SAVE = "([path, file]) => jupyterapp.serviceManager.contents.save(path, file)"
COUNT_OFFERS = """() => {
    window.offers = 0
    jupyterapp.commands.commandExecuted.connect((_, { id, args }) => {
        if (id == "apputils:notify" && args.message.includes("only a restart")) window.offers++
    })
}"""


@pytest.fixture
def page(desk):
    """An open notebook that has only a title."""
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell("# Blank")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    desk.evaluate(SAVE, [BLANK, {"type": "notebook", "format": "json", "content": notebook}])
    sites.open_from_the_list(desk, BLANK)
    return desk


def code_in(cells):
    return [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]


def stored_code(path):
    """The cells that a browser can run."""
    cells = code_in(json.loads(path.read_bytes())["cells"])
    return [cell for cell in cells if not has_tag(cell, DESKTOP)]


def words(cell):
    """What nbval compares: all that a cell printed, and the plain text of what it showed."""
    outputs = cell["outputs"]
    texts = [each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs]
    # The browser is a 32-bit machine, and NumPy says so when it shows an array of integers.
    return re.sub(r",\s+dtype=int32", "", "".join("".join(text) for text in texts))


def drop(path, target):
    """Drag a file in from the desktop. Playwright has no call for this, but Chromium has."""
    if target.page.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be told to drop a file")
    box, chromium = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] - 10}
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        chromium.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


def test_the_files_are_those_of_a_working_copy(site, tmp_path):
    def files(folder):
        paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
        return {path.relative_to(folder): path.read_bytes() for path in paths}

    copy_lessons(tmp_path)
    for lesson in tmp_path.glob("*.ipynb"):
        lesson.write_bytes(for_the_browser(lesson.read_bytes()))
    assert files(site / "live" / "files") == files(tmp_path)


def assert_it_gives_the_desktops_results(page, path):
    sites.run_all(page)
    ran = code_in(sites.cells(page))
    outputs = [output for cell in ran for output in cell["outputs"]]
    assert [each for each in outputs if "evalue" in each or each.get("name") == "stderr"] == []
    assert [words(cell) for cell in ran] == [words(cell) for cell in stored_code(path)]
    widgets = sum(WIDGET in output.get("data", {}) for output in outputs)
    expect(page.locator(".jp-OutputArea-output > .widget-vbox")).to_have_count(widgets)


@pytest.mark.parametrize(
    "path",
    [path for path in LESSONS if stored_code(path) and path.name not in (KEYS, OWN)],
    ids=lambda path: path.stem,
)
def test_a_notebook_runs_from_top_to_bottom(desk, path):
    """The other two are run by the next tests."""
    sites.open_from_the_list(desk, path.name)
    assert_it_gives_the_desktops_results(desk, path)


def test_lesson_10_shows_the_steps_that_need_matplotlib_and_runs_its_widget(desk):
    sites.open_from_the_list(page := desk, OWN)
    steps = [cell for cell in cells_of(ROOT / "notebooks" / OWN) if has_tag(cell, DESKTOP)]
    shown = page.locator(".jp-RenderedMarkdown", has_text=NOTE)
    expect(shown.locator("pre")).to_have_text([step["source"] for step in steps])
    charts = [each["metadata"]["image/png"]["alt"] for step in steps for each in step["outputs"]]
    assert len(charts) >= 2
    for alt in charts:
        assert shown.get_by_alt_text(alt).evaluate("(e) => e.decode().then(() => e.naturalWidth)")
    assert_it_gives_the_desktops_results(page, ROOT / "notebooks" / OWN)
    lab.retype(page.get_by_role("textbox", name="Hand"), "77772")
    expect(page.locator(".widget-label", has_text="77772 is four of a kind")).to_be_visible()


def test_a_reader_goes_from_the_site_to_a_widget_and_on_to_the_next_lesson(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("notebooks/02_hex_key_encoding.html"))
    page.get_by_role("link", name="Run this lesson").first.click()
    sites.wait_for_lesson(page, KEYS)
    assert_it_gives_the_desktops_results(page, ROOT / "notebooks" / KEYS)
    lab.retype(page.get_by_role("textbox", name="Player 2"), "22223")
    expect(page.locator(".hc-status")).to_contain_text("Player 2 wins: four of a kind")

    page.locator(".jp-RenderedMarkdown a[href*='03_joker']").last.click()
    sites.wait_for_lesson(page, "03_joker_promotion.ipynb")
    expect(page).to_have_url(host.lesson("03_joker_promotion.ipynb"))
    with visitor.expect_page() as opened:
        page.get_by_role("button", name="Where is my work?").click()
    expect(opened.value.get_by_role("heading", name="Where your work is kept")).to_be_visible()


def test_a_wrong_key_an_endless_exercise_and_a_pasted_program_are_diagnosed(page):
    code = "import handcraft as h; h.tutor.check('joker_key', h.camel.hex_key).status"
    expect(sites.run(page, code)).to_contain_text("'failed'")
    sites.run(page, "def f(hand):\n    while True: pass")
    code = "h.tutor.check('highest_card', f)"
    expect(sites.run(page, code)).to_contain_text("stuck in the loop at line 2")
    widget = sites.run(page, "h.widgets.own_program()")
    widget.get_by_role("button", name="Test my program").click()
    expect(widget).to_contain_text("The tutor found 2 things that go wrong")


def test_a_traceback_completion_and_a_pasted_program_get_their_packages(page):
    expect(sites.run(page, "1 / 0")).to_contain_text("----> 1 1 / 0")
    program = "import numpy; print(numpy.loadtxt('input.txt', usecols=1).sum().astype(int))"
    report = sites.run(page, f"import handcraft as h; h.tutor.debug_source('camel', {program!r})")
    expect(report).to_contain_text("without their positions")
    expect(report).to_contain_text("the answer is 11, but your program gives 8")
    expect(report).not_to_contain_text("Error")
    sites.type_in_new_cell(page, "'a'.upper().isnu")
    page.keyboard.press("Tab")
    expect(page.get_by_text("isnumeric").first).to_be_visible()


def test_an_input_can_be_dropped_on_the_file_list(page, tmp_path):
    (tmp_path / "input.txt").write_text(CAMEL)
    drop(tmp_path / "input.txt", page.locator(".jp-DirListing-content"))
    expect(page.locator(".jp-DirListing-item", has_text="input.txt")).to_be_visible()
    code = "import handcraft as h; sum(bid for _, bid in h.inputs.read_camel('input.txt'))"
    expect(sites.run(page, code)).to_contain_text("2180")


def test_an_input_can_be_uploaded_to_the_widget(page):
    widget = sites.run(page, "import handcraft as h; h.widgets.own_file()")
    with page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"AAAAA 71\n"})
    expect(widget.locator(".hc-status")).to_contain_text("Read 1 hand from a.txt")
    widget.get_by_role("checkbox", name="Show the answer").click()
    expect(widget.locator(".hc-status")).to_contain_text("71")
    for hidden_before in "Next", "the file a.txt":
        expect(widget.get_by_text(hidden_before, exact=True)).to_be_visible()
    expect(sites.run(page, "h.widgets.hold_em()").get_by_label("Player 3").first).to_be_visible()


def test_the_stop_button_gets_a_learner_out_of_an_endless_loop(page):
    expect(sites.start(page, "while print(6 * 7) or any(iter(int, 1)): pass")).to_have_text("42")
    page.get_by_role("button", name="Interrupt the kernel").click()
    page.get_by_role("button", name="Restart Python").click()
    sites.wait_for_lesson(page, BLANK)
    expect(sites.run(page, "print(7 * 8)")).to_have_text("56")
    assert "any(iter(int, 1))" in sites.text_of(page)


def test_a_loop_that_prints_leaves_the_page_and_the_stop_button_working(page):
    expect(sites.start(page, "while True: print('again')")).to_contain_text("The rest is hidden")
    restart = page.get_by_role("button", name="Restart Python")
    page.evaluate(COUNT_OFFERS)
    for _ in range(2):
        page.get_by_role("button", name="Interrupt the kernel").click()
    page.wait_for_function("offers == 2", polling=lab.POLLING)
    expect(restart).to_have_count(1)
    restart.click()
    sites.wait_for_lesson(page, BLANK)
    expect(sites.run(page, "for n in range(5000): print(n)")).to_contain_text("The rest is hidden")
    expect(sites.run(page, "print(n)")).to_have_text("4999")


def test_the_offer_to_restart_goes_when_the_cell_ends_by_itself(page):
    code = "import os; print(6 * 7)\nwhile not os.path.exists('go.txt'): pass"
    expect(sites.start(page, code)).to_have_text("42")
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(page.get_by_role("button", name="Restart Python")).to_be_visible()
    page.evaluate(SAVE, ["go.txt", {"type": "file", "format": "text", "content": "go"}])
    expect(page.get_by_role("button", name="Restart Python")).to_have_count(0)
