"""Widgets that come alive on the pages for reading, and links from there into a running lesson."""

import pytest
from playwright.sync_api import expect

import lab
import sites
from handcraft.course.lessons import PREDICT, has_tag

KEYS = "02_hex_key_encoding"
PHONE = {"width": 390, "height": 800}


def frame_of(page, widget):
    return page.locator(f".live-widget[data-code*='widgets.{widget}(']")


def make_live(page, widget):
    frame = frame_of(page, widget)
    frame.locator("img").click()
    expect(frame.locator(".handcraft")).to_be_visible()
    return frame


def play(frame):
    lab.retype(frame.get_by_role("textbox", name="Player 2"), "22223")
    expect(frame.locator(".hc-status")).to_contain_text("Player 2 wins: four of a kind")


def test_a_tap_starts_a_lessons_widget_where_it_stands(browser, host):
    with sites.new_visitor(browser, has_touch=True) as visitor:
        page = visitor.new_page()
        page.set_viewport_size(PHONE)
        page.goto(host.page(f"notebooks/{KEYS}.html"))
        frame = frame_of(page, "keys")
        frame.evaluate("(frame) => frame.scrollIntoView({ block: 'center', behavior: 'instant' })")
        before = frame.bounding_box()
        frame.locator("img").tap()
        expect(frame.locator(".handcraft")).to_be_visible()
        expect(frame.locator(".still")).to_be_hidden()
        assert frame.bounding_box()["y"] == before["y"]
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        play(frame)
        expect(frame).to_contain_text("hex_key")  # the lesson's own


def test_the_plain_widget_of_lesson_10_comes_alive_on_its_page(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("notebooks/10_make_your_own.html"))
    frame = page.locator(".live-widget")
    frame.get_by_role("button", name="Make it live").click()
    lab.retype(frame.get_by_role("textbox", name="Hand"), "77772")
    expect(frame).to_contain_text("77772 is four of a kind")
    expect(frame.locator(".still")).to_be_hidden()


def test_the_playgrounds_widgets_share_one_python_which_can_start_again(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("notebooks/playground.html"))
    frame_of(page, "duel").get_by_role("button", name="Make it live").press("Enter")
    expect(frame_of(page, "duel").get_by_role("combobox", name="Example")).to_be_focused()
    own_file = make_live(page, "own_file")
    with page.expect_file_chooser() as choosing:
        own_file.get_by_role("button", name="Upload").click()
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"AAAAA 7\n23456 3\n"}
    choosing.value.set_files(file)
    own_file.get_by_role("checkbox", name="Show the answer").check()
    expect(own_file.locator(".hc-status")).to_contain_text("17")
    play(frame_of(page, "duel"))

    [python] = page.workers
    python.evaluate("() => setTimeout(() => { throw new Error('as Pyodide does when it dies') })")
    frame_of(page, "duel").get_by_role("button", name="Python has crashed").click()
    play(frame_of(page, "duel"))


def test_to_save_data_nothing_is_fetched_before_a_click_and_a_failure_is_told(visitor, site):
    with sites.network(site) as (address, asked, broken):
        page = visitor.new_page()
        page.add_init_script(sites.SAVE_DATA)
        page.goto(f"{address}docs/index.html")
        frame_of(page, "duel").get_by_role("button").hover()
        fetched = {path.rpartition("/")[2] for path in asked if "/live/" in path}
        assert fetched == {"in_place.js", "kernel.js", "widgets.css"}
        for lost in [r"\.wasm", r"ipywidgets\.js"], [r"\.wasm"]:
            broken[:] = lost
            frame_of(page, "duel").get_by_role("button").click()
            expect(page.get_by_role("button", name="It could not start")).to_be_visible()
        broken.clear()
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("button", name="Starting Python")).to_be_visible()
        play(frame_of(page, "duel"))
        assert [path for path in asked if "/live/build/" in path] == []


def test_a_reader_sees_nothing_of_a_python_that_fails_to_load(visitor, site):
    with sites.network(site) as (address, asked, broken):
        page = visitor.new_page()
        broken.append(r"start\.zip")
        with page.expect_console_message(lambda said: said.type == "warning"):
            page.goto(f"{address}docs/index.html")
        expect(frame_of(page, "duel").get_by_role("button")).to_have_text("Make it live")
        assert [path for path in asked if "/live/build/" in path] == []


def answer(page, body):
    """Replace the `...` of the exercise that is on show, and run it. Give its cell."""
    cell = page.locator(".jp-NotebookPanel:visible .jp-CodeCell", has_text="def hand_from_key")
    expect(cell).to_be_in_viewport()
    cell.locator(".cm-line", has_text=body[0]).click()
    page.keyboard.press("End")
    page.keyboard.press("Shift+Home")
    page.keyboard.insert_text(body[1])
    page.keyboard.press("Shift+Enter")
    return cell


def test_an_exercises_link_opens_it_ready_to_run_and_changes_nothing_else(visitor, host):
    page = visitor.new_page()
    page.goto(reading := host.page(f"notebooks/{KEYS}.html"))
    link = page.locator(".tag_exercise:has-text('hand_from_key') + .run-note a")
    link.click()
    sites.wait_for_lesson(page, f"{KEYS}.ipynb")
    before = sites.cells(page)
    body = "return ''.join(c for d in key[1:] for c in VALUE if VALUE[c] == int(d, 16))"
    expect(answer(page, ("...", body))).to_contain_text("Passed")
    changed = [old for old, new in zip(before, sites.cells(page), strict=True) if old != new]
    assert ["def hand_from_key" in cell["source"] for cell in changed] == [True]
    assert {len(cell["outputs"]) for cell in before if has_tag(cell, PREDICT)} == {0}

    sites.run(page, "MY_OWN = 'kept'")
    sites.wait_until_saved(page)
    page.goto(reading)
    link.click()
    cell = answer(page, (body, "return MY_OWN"))
    expect(cell).to_contain_text("'kept'")


@pytest.mark.parametrize(
    ("source", "cell", "heading"),
    [
        ("glossary.ipynb", "#The-hex-key", "The hex key"),
        ("00_start_here.ipynb", "widgets.progress()", "Exercise: there and back"),
    ],
)
def test_a_link_opens_another_notebook_at_its_heading_the_first_time(desk, source, cell, heading):
    sites.open_from_the_list(desk, source)
    sites.scroll_to(desk, cell)
    desk.locator(f".jp-Cell a[href$='#{heading.replace(' ', '-')}']:visible").first.click()
    sites.wait_for_lesson(desk, f"{KEYS}.ipynb")
    expect(desk.locator(".jp-Cell").get_by_role("heading", name=heading)).to_be_in_viewport()
    expect(sites.run(desk, "numbers('KK677'), check.__name__")).to_contain_text("7], 'check')")
