"""The live edition when Python dies, the network goes, or something older comes back."""

import json
import re

from playwright.sync_api import expect

import lab
import sites

FIRST, COUNTS = "00_start_here.ipynb", "01_count_signatures.ipynb"
CRASHED, NO_NETWORK = "Python has crashed", "That page needs the network"
THROUGH_COMPILED_CODE = "key = lambda hand: sorted(hand, key=key); key('KK677')"


def test_a_lesson_says_that_python_has_died_and_restarts_that_one(desk):
    sites.open_from_the_list(page := desk, FIRST)
    sites.run(page, "kept = 'the other lesson lives'")
    sites.open_from_the_list(page, COUNTS)
    sites.start(page, THROUGH_COMPILED_CODE)
    expect(page.get_by_text(CRASHED)).to_be_visible()

    sites.open_from_the_list(page, FIRST)
    page.get_by_role("button", name="Restart Python").click()
    expect(sites.run(page, "print(kept)")).to_have_text("the other lesson lives")
    sites.open_from_the_list(page, COUNTS)
    expect(sites.run(page, "print(7 * 8)")).to_have_text("56")
    assert THROUGH_COMPILED_CODE in sites.text_of(page)
    expect(page.get_by_text(CRASHED)).to_have_count(0)
    sites.start(page, "import os; os._exit(1)")
    expect(page.get_by_text(CRASHED)).to_be_visible()


def test_play_a_hand_says_that_python_has_died_and_restarts_it(visitor, host):
    page = visitor.new_page()
    page.goto(host.page("live/play/index.html"))
    page.locator(".handcraft").wait_for()
    expect(page.get_by_text(CRASHED)).to_be_hidden()
    page.workers[0].evaluate(
        "async (code) => (await (await import('./python.mjs')).loadPyodide()).runPython(code)",
        "import handcraft.camel as c; c.type_digit = key = lambda hand, *_: sorted(hand, key=key)",
    )
    page.get_by_role("button", name="Deal at random").click()
    expect(page.get_by_text(CRASHED)).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Restart Python").click()
    lab.retype(page.get_by_role("textbox", name="Player 2"), "22223")
    expect(page.locator(".hc-status")).to_contain_text("Player 2 wins: four of a kind")


def test_with_no_network_home_stays_on_the_page_and_says_why(regular, published):
    before = regular.pages
    with sites.hosting(published.folder) as host:
        lesson, play = sites.open_lesson(regular, host, FIRST), regular.new_page()
        play.goto(host.page("live/play/index.html"))
        play.get_by_text("The lessons now work with no network").wait_for()
    play.get_by_role("link", name="Home").click()
    expect(play.get_by_text(NO_NETWORK)).to_be_visible()
    lesson.bring_to_front()
    lesson.get_by_role("button", name="Home").click()
    expect(lesson.get_by_text(NO_NETWORK)).to_be_visible()
    sites.choose(lesson, "File", "Where is my work?")
    expect(lesson.get_by_text(NO_NETWORK)).to_have_count(2)
    assert regular.pages == [*before, lesson, play]


def test_the_page_of_an_older_release_runs_the_newer_extension(visitor, site, tmp_path):
    """A browser may hold that page for a while after an update. It has none of our scripts."""
    with sites.hosting(tmp_path) as host:
        host.publish(site)
        path = tmp_path / sites.PLACE / "live" / "lab" / "index.html"
        older = re.sub("(?s)(?<=</title>)<script>.*?</script>", "", path.read_text("utf-8"))
        assert "courseStore" not in older
        path.unlink()  # it is a link to the built site's own
        path.write_text(older, "utf-8")
        page, errors = visitor.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(host.lesson(FIRST))
        sites.wait_for_lesson(page, FIRST)
        expect(sites.run(page, "print(7 * 8)")).to_have_text("56")
        assert errors == []


@lab.taps_or_uploads_twice
def test_an_older_upload_undoes_no_pass(desk):
    def check(passed, needs):
        return {"passed": passed, "needs": [needs], "notebook": needs}

    newer = {"a": check(True, "a2"), "b": check(False, "b2"), "c": check(True, "c2")}
    older = {"a": check(False, "a1"), "b": check(True, "b1"), "c": check(True, "c1")}
    older["d"] = check(False, "d1")
    page, name = desk, "handcraft-progress.json"
    for checks in newer, older, older | {"final": check(True, "x")}:
        content = json.dumps({"format": 1, "checks": checks}).encode()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload Files").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
    read = "(name) => jupyterapp.serviceManager.contents.get(name, {content: true, format: 'text'})"
    for _ in range(lab.PATIENCE * 10):
        if "final" in str(page.evaluate(f"(name) => ({read})(name).catch(String)", name)):
            break
        page.wait_for_timeout(100)
    assert json.loads(page.evaluate(read, name)["content"])["checks"] == {
        "a": newer["a"],
        "b": older["b"],
        "c": newer["c"] | {"also": [["c1"]]},
        "d": older["d"],
        "final": check(True, "x"),
    }
