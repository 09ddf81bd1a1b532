import os
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright

import lab
from handcraft import widgets
from support import CAMEL, LESSONS, POKER

expect.set_options(timeout=30_000)

# In the playground's order: a field, what to type in it, and what the widget then says.
PLAYS = {
    "three_rulebooks": ("Hand B", "AS AD AC 2C 3H", "Camel Cards: B wins"),
    "own_file": ("Paste", "23456 10\nAAAAA 100", "The winnings are 210"),
    "duel": ("Player 2", "aaaa10", "Player 2 wins: four of a kind"),
    "signature": ("Hand", "Q2Q2Q", "32: full house"),
    "keys": ("Player 2", "KK678", "two pair beats one pair"),
    "jokers": ("Hand", "JJJJJ", "key 711111"),
    "house_rules": ("Hand", "J2234", "three of a kind, as 66,000"),
    "poker_table": ("Player 1", "10♥ J♥ Q♥ K♥ A♥", "a straight flush beats one pair"),
    "hold_em": ("Board", "4H 7H 2C TS 9D", "Player 1 wins"),
    "odds": ("Player 2", "KD KC", "Of all 1,712,304 boards, player 1 wins on 18."),
    "full_house_grid": ("Faces", "K K K A A A", "Three aces and two kings cost 29"),
    "bug_hunt": ("Player 2", "2AAAA", "Caught 2 of 4"),
}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (chromium := lab.find_chromium(playwright)):
            give_up = pytest.fail if os.environ.get("HANDCRAFT_REQUIRE_BROWSER") else pytest.skip
            give_up("Chromium was not found; install it, or set HANDCRAFT_CHROMIUM to its path")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with lab.running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def panels(browser, server):
    page = lab.open_lesson(browser, server, "playground.ipynb")
    lab.run_all(page)
    found = page.locator(".jp-OutputArea-output > .widget-vbox")
    expect(found).to_have_count(len(widgets.__all__))
    return {name: found.nth(place) for place, name in enumerate(PLAYS)}


def field(panel, label):
    return panel.get_by_label(label, exact=True).first


def status(panel):
    return panel.get_by_role("status").first


def test_lab_is_on_loopback_and_asks_for_its_token(server):
    assert server["hostname"] == "127.0.0.1"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server['url']}api/contents")
    assert direct.open(f"{server['url']}?token={server['token']}").url.count("00_start_here") == 1


@pytest.mark.parametrize("path", LESSONS[:-1], ids=lambda path: path.stem)
def test_a_lesson_shows_stills_untrusted_and_live_widgets_once_run(browser, server, path):
    page, stored = lab.open_lesson(browser, server, path.name), path.read_text(encoding="utf-8")
    expect(page.locator(".jp-RenderedImage img")).to_have_count(stored.count('"image/png": "'))
    expect(page.locator("details[open]")).to_have_count(0)
    lab.run_all(page)
    live = page.get_by_role("button", name="Deal at random")
    expect(live).to_have_count(len(re.findall(r'"widgets\.\w+\(\)"', stored)))
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    page.close()


@pytest.mark.parametrize("name", widgets.__all__)
def test_type_a_bad_hand_then_a_good_one_then_deal_and_choose(panels, name):
    panel, (label, text, said) = panels[name], PLAYS[name]
    opening = status(panel).inner_text()
    field(panel, label).fill("<b>K")
    expect(status(panel)).to_contain_text(re.compile("Not ready yet: .*'<b>K'"))
    expect(status(panel).locator("b")).to_have_count(0)
    field(panel, label).fill(text)
    expect(status(panel)).to_contain_text(said)
    expect(panel.locator("img").first).to_have_attribute("alt", re.compile(r"\w+ \w+"))
    panel.get_by_role("button", name="Deal at random").press("Enter")
    expect(field(panel, label)).not_to_have_value(text)
    field(panel, "Example").select_option(index=0)
    expect(status(panel)).to_contain_text(opening[:50])


def test_lists_sliders_and_boxes_work_from_the_keyboard(panels):
    picker = field(panels["signature"], "Hand, card 1")
    picker.focus()
    for key in "Space", "ArrowDown", "Enter":  # on a closed list, arrows move between Lab's cells
        picker.page.keyboard.press(key, delay=300)
    expect(field(panels["signature"], "Hand")).to_have_value("K3342")
    panels["full_house_grid"].get_by_role("slider").press("ArrowLeft")
    expect(status(panels["full_house_grid"])).to_contain_text("within the cap of 33")
    panels["jokers"].get_by_label("Jokers on").first.press("Space")
    expect(status(panels["jokers"])).to_contain_text("ordinary jack")
    field(panels["poker_table"], "Players").press("ArrowUp")
    expect(field(panels["poker_table"], "Player 3")).to_be_visible()


def test_every_control_has_a_name_for_screen_readers(panels):
    """Except the one slider, which ipywidgets cannot name, and which has a named twin."""
    expect(field(panels["full_house_grid"], "Cap")).to_have_value(
        panels["full_house_grid"].get_by_role("slider").get_attribute("aria-valuetext")
    )
    for panel in panels.values():
        unnamed = r"- (?:textbox|combobox|checkbox|spinbutton|button)(?! \")"
        assert not re.findall(unnamed, panel.aria_snapshot())


def test_upload_page_and_explain(panels):
    panel = panels["own_file"]

    def upload(name, content):
        with panel.page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload a file").press("Enter")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    upload("huge.txt", CAMEL.encode() * 250_000)
    expect(status(panel)).to_contain_text("huge.txt is over this widget's limit of 5 MB")
    field(panel, "Puzzle").select_option("Poker")
    upload("mine.txt", (POKER * 2).encode("utf-16"))
    expect(status(panel)).to_contain_text("Read 10 rounds from mine.txt. Player 1 wins 8")
    expect(panel.locator("tr").nth(1)).to_contain_text("full house")
    panel.get_by_role("button", name="Next").click()
    expect(panel.locator("tr").last).to_contain_text("high card")
    field(panel, "Your answer").fill("9")
    panel.get_by_role("button", name="Explain my answer").click()
    expect(panel).to_contain_text("9 is too high")
