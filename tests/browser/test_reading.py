"""The pages for reading, as a reader meets them."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import lab
import sites
from handcraft.course.lessons import cells_of
from handcraft.drawing.picture import WIDTH
from handcraft.widgets.page import ASLEEP
from support import LESSONS, ROOT

PHONE = {"width": 390, "height": 800}
CUT = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"


@pytest.fixture
def visitor(visitor):
    """One who only reads, so that no Python starts behind each page."""
    with visitor.add_init_script(sites.SAVE_DATA):
        yield visitor


@pytest.fixture
def host(published):
    """These tests store nothing, so they can share an address, and the browser's cache."""
    return published


def text_in(page, selector):
    return [each.text for each in BeautifulSoup(page.read_bytes(), "html.parser").select(selector)]


def test_the_note_for_a_sleeping_widget_is_left_out(site):
    assert "hc-asleep" in (ROOT / "notebooks" / "playground.ipynb").read_text("utf-8")
    [article] = text_in(site / "notebooks" / "playground.html", "article")
    assert ASLEEP not in article


def test_the_signatures_are_readable(site):
    signatures = text_in(site / "docs" / "api.html", "dt.sig")
    assert any("Callable" in text for text in signatures)
    assert [text for text in signatures if "~" in text or "<" in text] == []


def search(visitor, host, query):
    page = visitor.new_page()
    page.goto(host.page("docs/index.html"))
    page.get_by_role("textbox", name="Search").click()
    page.keyboard.type(query)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).not_to_be_empty()
    return page


@pytest.mark.parametrize("query", ["kicker", "Omaha", "6440", "full house"])
def test_the_first_result_is_a_lesson_and_opens_at_the_passage(visitor, host, query):
    page = search(visitor, host, query)
    page.locator("ul.search a").first.click()
    page.wait_for_url("**/notebooks/0*")
    page.wait_for_function(
        """(word) => [...document.querySelectorAll('article .highlighted')].some((mark) => {
            const { left, top, width, height } = mark.getBoundingClientRect()
            const seen = document.elementFromPoint(left + width / 2, top + height / 2) == mark
            return seen && mark.textContent.toLowerCase() == word
        })""",
        arg=query.lower().split()[0],
    )


@pytest.mark.parametrize("query", ["A 2 3 4 5", "a-2-3-4-5"])
def test_a_row_of_cards_finds_its_passage(visitor, host, query):
    page = search(visitor, host, query)
    page.locator("ul.search a").first.click()
    expect(page.locator("p", has_text="which is known as the wheel")).to_be_in_viewport()


def test_a_search_for_a_function_still_finds_its_reference(visitor, host):
    page = search(visitor, host, "camel_hand")
    page.get_by_role("link", name="handcraft.cards.camel_hand").first.click()
    expect(page.locator("[id='handcraft.cards.camel_hand']")).to_be_in_viewport()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_on_a_phone_code_fits_and_pictures_are_legible(visitor, host, path):
    page = visitor.new_page()
    page.set_viewport_size(PHONE)
    page.goto(host.page(f"notebooks/{path.stem}.html"))
    for fold in page.get_by_text("Show the result", exact=True).all():
        fold.click()
    page.locator("article details").evaluate_all("(all) => all.forEach((fold) => fold.open = true)")
    assert page.locator("article .highlight pre").evaluate_all(CUT) == []
    for picture in page.locator(".cell_output img").all():
        box = picture.bounding_box()
        assert 13 * box["width"] / WIDTH >= 12  # the smallest lettering, in pixels
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_prediction_is_hidden_until_the_reader_clicks(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("notebooks/03_joker_promotion.html"))
    cell = page.locator(".cell.tag_predict", has=page.locator("img")).first
    expect(cell.locator("img").first).to_be_hidden()
    cell.get_by_text("Show the result").click()
    expect(cell.locator("img").first).to_be_visible()


def test_a_wrapped_line_of_code_stays_indented_and_is_copied_whole(visitor, host):
    page = visitor.new_page()
    page.set_viewport_size(PHONE)
    page.goto(host.page("notebooks/02_hex_key_encoding.html"))
    block = page.locator(".cell_input", has_text="def hex_key").first
    words = block.locator(".line", has_text="return").locator("span").all()
    first, *others = (word.bounding_box() for word in words)
    assert others[-1]["y"] > first["y"]
    assert min(box["x"] for box in others) > first["x"]

    if not lab.FIREFOX:  # Chromium's headless shell lacks what a browser grants by itself
        visitor.grant_permissions(["clipboard-write"], origin=host.address)
    block.get_by_role("button", name="Copy").click()
    expect(block.get_by_role("button")).to_have_text("Copied")
    page.evaluate("document.querySelector('article').prepend(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    cells = cells_of(ROOT / "notebooks" / "02_hex_key_encoding.ipynb")
    typed = next(cell["source"] for cell in cells if "def hex_key" in cell["source"])
    expect(page.locator("textarea")).to_have_value(typed)


def test_the_front_page_has_the_lessons_and_their_questions_and_not_the_sidebar(site):
    front = site / "docs" / "index.html"
    assert [p.stem for p in LESSONS if not text_in(front, f"article a[href*='{p.stem}']")] == []
    assert "How does a hand become a key?" in text_in(front, "article tbody tr")[1]
    assert text_in(front, "article .toctree-wrapper a") == []
