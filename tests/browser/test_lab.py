"""A whole lesson in JupyterLab. nbval runs the others on the desktop."""

import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lab
from handcraft.course.lessons import for_a_learner
from handcraft.widgets.page import ASLEEP
from support import ROOT

KEYS_LESSON = "02_hex_key_encoding.ipynb"
SESSION = "window.jupyterapp.shell.currentWidget.sessionContext"
WORDS_BEFORE = "(e) => getComputedStyle(e, '::before').content"


def test_lab_is_on_loopback_and_asks_for_its_token(server):
    assert server["hostname"] == "127.0.0.1"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server['url']}api/contents")
    assert direct.open(f"{server['url']}?token={server['token']}").url.count("00_start_here") == 1


def run_and_play(page):
    """An untrusted lesson shows still pictures, and once it is run it takes two hands."""
    stored = for_a_learner((ROOT / "notebooks" / KEYS_LESSON).read_bytes()).decode()
    expect(page.locator(".jp-RenderedImage img")).to_have_count(stored.count('"image/png": "'))
    expect(page.locator("details[open]")).to_have_count(0)
    lab.run_all(page)
    expect(page.locator(".handcraft")).to_have_count(1)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator(".hc-asleep")).to_be_hidden()

    before = lab.cells(page)
    lab.retype(page.get_by_role("textbox", name="Player 1"), "T55J5")
    page.keyboard.press("Tab")
    page.keyboard.type("KK677")
    expect(page.get_by_role("textbox", name="Player 2")).to_have_value("KK677")
    expect(page.locator(".hc-status")).to_have_text(
        "Player 1 wins: three of a kind beats two pair."
    )
    assert lab.cells(page) == before


def save_and_end_python(page):
    with page.expect_response(
        lambda response: response.request.method == "PUT" and KEYS_LESSON in response.url,
        timeout=100_000,  # autosave would come after two minutes
    ):
        page.keyboard.press("ControlOrMeta+s")
    page.evaluate(f"{SESSION}.shutdown()")


def run_up_to_the_widget(page):
    """Do as the note says."""
    page.locator(".cm-line", has_text="widgets.keys(").click()
    menu, item = ASLEEP.partition("choose ")[2].removesuffix(".").split(" ▸ ")
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item).click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()


def test_a_lesson_is_played_and_saved_and_next_time_says_how_to_start_its_widget(browser, server):
    with lab.open_lesson(browser, server, KEYS_LESSON) as page:
        run_and_play(page)
        save_and_end_python(page)
    assert "widget-view" in Path(server["root_dir"], KEYS_LESSON).read_text(encoding="utf-8")

    with lab.open_lesson(browser, server, KEYS_LESSON) as page:
        error = page.get_by_text("model not found")
        expect(error).to_be_attached()
        expect(error).to_be_hidden()
        expect(page.locator(".hc-asleep")).to_be_visible()
        assert ASLEEP in page.locator(".hc-asleep").evaluate(WORDS_BEFORE)
        run_up_to_the_widget(page)
        lab.retype(page.get_by_role("textbox", name="Player 2"), "22223")
        expect(page.locator(".hc-status")).to_contain_text("Player 2 wins: four of a kind")
        expect(page.locator(".hc-asleep")).to_be_hidden()

        page.evaluate(f"{SESSION}.restartKernel()")
        expect(page.locator(".hc-asleep")).to_be_visible()
