"""A learner's work in the live edition: it is kept, handed in, and never in a release's way."""

import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import lab
import sites
from homework import unzipped, zipped
from live import runtime
from live.downloads import digest
from live.edition import fingerprint
from live.offline import list_release
from support import ROOT

FIRST, COUNTS = "00_start_here.ipynb", "01_count_signatures.ipynb"
KEYS = "02_hex_key_encoding.ipynb"  # the tests that share a desk have a lesson each
STORED = ROOT / "tests" / "lessons" / "released" / "browser_storage.json"
MINE, NEWS = "print('my own work')", "This sentence is in the newer release."
MISS_THE_RETURN = """addEventListener(
    "focus", (event) => event.target === window && event.stopImmediatePropagation(), true)"""
HOLD_THE_NEXT_SAVE = """() => {
    const { contents } = window.jupyterapp.serviceManager
    const get = contents.get.bind(contents)
    contents.get = async (path, options) => {
        const beforeSave = options?.hash && !options.content
        if (beforeSave && !window.goOn) await new Promise((resolve) => (window.goOn = resolve))
        return get(path, options)
    }
}"""


def with_newer_helpers(live):
    """Change the helpers in a built edition. Their address must follow their content."""
    [folder] = live.glob("static/python-*")
    archive = folder / "start.zip"

    def address():
        parts = archive, folder / runtime.STARTER.name, folder / runtime.PLAYER.name
        return f"python-{digest(b''.join(map(Path.read_bytes, parts)))[:12]}"

    assert folder.name == address()
    files = unzipped(archive.read_bytes())
    files["handcraft/camel.py"] += b"\nRELEASE = 'the newer helpers'\n"
    archive.write_bytes(zipped({n: each for n, each in files.items() if "/camel.cpy" not in n}))
    newer = folder.rename(folder.with_name(address()))
    for name in "jupyter-lite.json", "lab/index.html", "play/index.html":
        text = (live / name).read_text("utf-8")
        (live / name).write_text(text.replace(folder.name, newer.name), "utf-8")


@pytest.fixture(scope="module")
def newer_site(site, tmp_path_factory):
    """A release in which two lessons and the helpers have changed, made with no second build."""
    live = shutil.copytree(site / "live", tmp_path_factory.mktemp("newer") / "live")
    settings = json.loads((live / "jupyter-lite.json").read_bytes())
    for name in FIRST, COUNTS:
        lesson = nbformat.read(path := live / "files" / name, as_version=4)
        lesson.cells.append(nbformat.v4.new_markdown_cell(NEWS))
        nbformat.write(lesson, path)
        settings["jupyter-config-data"]["handcraft"]["lessons"][name] = fingerprint(path)
    (live / "jupyter-lite.json").write_text(json.dumps(settings), "utf-8")
    with_newer_helpers(live)
    list_release(live)
    return live.parent


@pytest.fixture
def empty_host(tmp_path):
    with sites.hosting(tmp_path / "host") as running:
        yield running


def test_work_survives_a_reload_without_saving_and_can_be_handed_in(visitor, host, tmp_path):
    page = visitor.new_page()
    page.goto(host.page("live/"))
    sites.wait_for_lesson(page, FIRST)
    sites.run_all(page)
    page.get_by_role("button", name="Deal at random").first.click()
    sites.wait_until_saved(page)
    page.reload()
    sites.wait_for_lesson(page, FIRST)
    expect(page.locator(".hc-asleep").first).to_be_visible()

    sites.open_from_the_list(page, COUNTS)
    sites.type_in_new_cell(page, MINE)
    sites.wait_until_saved(page)
    page.reload()
    sites.wait_for_lesson(page, COUNTS)
    assert MINE in sites.text_of(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.suggested_filename == COUNTS
    handed_in = nbformat.read(download.value.path(), as_version=4)
    del handed_in.cells[2:]
    NotebookClient(handed_in).execute(cwd=tmp_path)
    assert handed_in.cells[1].outputs[0].text == "my own work\n"


def test_leaving_before_the_save_asks_first(browser, host):
    with sites.new_visitor(browser) as visitor:  # a clock is stopped for a whole profile
        page = sites.open_lesson(visitor, host, FIRST)
        page.clock.install()
        page.clock.pause_at("2100-01-01")  # so that the save cannot win the race
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.type("x")
        with page.expect_event("dialog") as dialog:
            page.close(run_before_unload=True)
        assert dialog.value.type == "beforeunload"
        dialog.value.accept()


def test_closing_a_lesson_during_a_slow_save_shows_no_error(desk):
    sites.open_from_the_list(page := desk, FIRST)
    page.evaluate(HOLD_THE_NEXT_SAVE)
    sites.type_in_new_cell(page, MINE)
    page.wait_for_function("!!window.goOn", polling=lab.POLLING)
    page.locator(".lm-TabBar-tab", has_text=FIRST).locator(".lm-TabBar-tabCloseIcon").click()
    page.get_by_role("button", name="Discard").click()
    expect(page.locator(".jp-NotebookPanel")).to_have_count(0)
    with page.expect_console_message(lambda message: message.type == "warning"):
        page.evaluate("window.goOn()")  # the save gives up, and says so in the console
    sites.open_from_the_list(page, FIRST)  # by now a dialog would have opened
    assert page.locator(".jp-Dialog").all_inner_texts() == []
    assert MINE not in sites.text_of(page)


def stored(page, name):
    get = "(name) => window.jupyterapp.serviceManager.contents.get(name, { content: true })"
    return str(page.evaluate(get, name)["content"]["cells"])


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(path)


def test_two_tabs_lose_neither_version_and_no_keys(visitor, host):
    first, second = (sites.open_lesson(visitor, host, FIRST) for _ in range(2))
    sites.type_in_new_cell(second, "# from the second tab")
    sites.wait_until_saved(second)
    first.evaluate(MISS_THE_RETURN)  # as when keys come before the other's change is loaded
    first.bring_to_front()
    sites.type_in_new_cell(first, "#")
    first.keyboard.type(" from the first tab", delay=80)  # saves fall between the keys
    sites.wait_until_saved(first)
    expect(first.get_by_text("That version is now 00_start_here_mine_1.ipynb")).to_be_visible()
    assert "# from the first tab" in stored(first, FIRST)
    assert "# from the second tab" in stored(first, "00_start_here_mine_1.ipynb")
    second.evaluate("dispatchEvent(new Event('focus'))")  # a headless tab never loses the focus
    expect(second.get_by_text("# from the first tab")).to_be_visible()


def test_an_upload_over_the_open_lesson_is_shown_and_kept(desk, site, tmp_path):
    lesson = nbformat.read(site / "live" / "files" / COUNTS, as_version=4)
    lesson.cells.insert(1, nbformat.v4.new_code_cell(MINE))
    nbformat.write(lesson, tmp_path / COUNTS)
    sites.open_from_the_list(page := desk, COUNTS)
    upload(page, tmp_path / COUNTS)
    page.locator(".cm-line", has_text=MINE).click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-OutputArea", has_text="my own work")).to_be_visible()
    page.keyboard.press("ControlOrMeta+s")
    sites.wait_until_saved(page)
    assert "my own work" in stored(page, COUNTS)
    expect(
        page.locator(".jp-Dialog, .jp-DirListing-item:has-text('signatures_mine')")
    ).to_have_count(0)


def test_a_double_click_makes_one_fresh_copy(desk):
    sites.open_from_the_list(page := desk, KEYS)
    page.get_by_role("button", name="Fresh copy").dblclick()
    sites.wait_for_lesson(page, KEYS)
    expect(page.get_by_text("This is a fresh copy")).to_have_count(1)
    expect(page.get_by_role("tab", name="_mine_")).to_have_count(1)


def test_work_that_storage_1_holds_opens_whole(browser, host):
    """Its first lesson was only run. Its second has new cells, one of which wrote a file."""
    storage = json.loads(STORED.read_bytes())
    storage["origins"][0]["origin"] = host.address.rstrip("/")
    with sites.new_visitor(browser, storage_state=storage) as profile:
        page = profile.new_page()
        page.goto(host.lesson(COUNTS))
        expect(page.get_by_text(f"A newer {COUNTS} exists")).to_be_visible()
        sites.wait_for_lesson(page, COUNTS)
        code = [cell["source"] for cell in sites.cells(page)[1:]]
        assert code == [MINE, "print(open('note.txt', 'w').write('é, mine'))", "1 + 1"]
        assert "highest_card" in stored(page, FIRST)
        expect(sites.run(page, "print(open('note.txt').read())")).to_have_text("é, mine")


def test_a_newer_release_renews_all_but_the_learners_changes(regular, empty_host, site, newer_site):
    visitor, host = regular, empty_host
    host.publish(site)
    page = sites.open_lesson(visitor, host, FIRST)
    sites.run_all(page)
    sites.wait_until_saved(page)
    sites.open_from_the_list(page, COUNTS)
    expect(sites.run(page, "print(open('note.txt', 'w').write('é, mine'))")).to_have_text("7")
    sites.type_in_new_cell(page, MINE)
    sites.wait_until_saved(page)
    work = sites.text_of(page)
    page.close()

    host.publish(newer_site)
    page = visitor.new_page()
    page.goto(host.lesson(FIRST))
    expect(page.get_by_text(f"A newer {COUNTS} exists")).to_be_visible()
    sites.wait_for_lesson(page, FIRST)
    assert NEWS in sites.text_of(page)
    helpers = sites.run(page, "from handcraft import camel; print(camel.RELEASE)")
    expect(helpers).to_have_text("the newer helpers")

    sites.open_from_the_list(page, COUNTS)
    assert sites.text_of(page) == work
    page.get_by_role("button", name="Fresh copy").click()
    expect(page.get_by_text("Your work is in 01_count_signatures_mine_1.ipynb")).to_be_visible()
    sites.wait_for_lesson(page, COUNTS)
    assert (MINE in sites.text_of(page), NEWS in sites.text_of(page)) == (False, True)
    kept = sites.run(
        page, "print('own wor' + 'k' in open('01_count_signatures_mine_1.ipynb').read())"
    )
    expect(kept).to_have_text("True")
    expect(sites.run(page, "print(open('note.txt').read())")).to_have_text("é, mine")


def test_two_sites_on_one_host_keep_their_work_apart(visitor, empty_host, site, newer_site):
    host = empty_host
    host.publish(site)
    host.publish(newer_site, "other")
    ours = sites.open_lesson(visitor, host, FIRST)
    expect(sites.run(ours, "print(open('note.txt', 'w').write('ours'))")).to_have_text("4")
    sites.wait_until_saved(ours)

    theirs = sites.open_lesson(visitor, host, FIRST, "other")
    theirs.reload()  # on a second visit, JupyterLite tidies up the host's service workers
    sites.wait_for_lesson(theirs, FIRST)
    assert ("note.txt" in sites.text_of(theirs), NEWS in sites.text_of(theirs)) == (False, True)
    look = "import os, handcraft as h; print(os.path.exists('note.txt'), 'RELEASE' in dir(h.camel))"
    expect(sites.run(theirs, look)).to_have_text("False True")

    sites.open_from_the_list(ours, COUNTS)
    expect(sites.run(ours, look)).to_have_text("True False")


@lab.taps_or_uploads_twice
def test_all_work_goes_in_one_zip_to_another_browser_and_to_the_teacher(
    visitor, host, site, tmp_path, cli
):
    page = sites.open_lesson(visitor, host, FIRST)
    page.evaluate("navigator.storage.persist = async () => !(window.wasAsked = true)")
    answer = "highest_card = lambda hand: max(hand, key='23456789TJQKA'.index)"
    sites.type_in_new_cell(page, answer)
    expect(page.get_by_text("Safari does so after seven days")).to_be_visible()
    assert page.evaluate("window.wasAsked")

    passing = f"{answer}; import handcraft as h; h.tutor.check('highest_card', highest_card).status"
    expect(sites.run(page, passing)).to_contain_text("'passed'")
    lab.retype(sites.run(page, "h.widgets.own_program()").get_by_role("textbox"), "1 + 1")

    upload(page, site / "live" / "files" / FIRST)  # as a handout with the lesson's name
    expect(page.get_by_text("Your work is kept in 00_start_here_mine_1.ipynb")).to_be_visible()
    expect(page.locator(".cm-line", has_text=answer)).to_have_count(0)
    others = {"notes/é.txt": "é\r\n".encode(), "data/camel.txt": b"\xff\x00", "empty.txt": b""}
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        for name, content in (others | {"../outside.txt": b"x"}).items():
            archive.writestr(name, content)
    upload(page, tmp_path / "more.zip")
    expect(page.get_by_text("more.zip is unpacked")).to_be_visible()

    def download_all(page, name):
        with page.expect_download() as download:
            page.locator(".jp-Toolbar").get_by_role("button", name="Download all").click()
        download.value.save_as(tmp_path / name)
        with zipfile.ZipFile(tmp_path / name) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    work = download_all(page, "work.zip")
    records = {"handcraft-progress.json": b"highest_card", "handcraft-pasted.json": b"1 + 1"}
    assert work.keys() == {"00_start_here_mine_1.ipynb", *records, *others}
    assert [name for name, content in others.items() if work[name] != content] == []
    assert [name for name, part in records.items() if part not in work[name]] == []
    assert answer.encode() in work["00_start_here_mine_1.ipynb"]
    with sites.hosting(host.folder) as elsewhere:  # for which the browser has nothing yet
        page = sites.open_lesson(visitor, elsewhere, FIRST)
        upload(page, tmp_path / "work.zip")
        expect(page.get_by_text("work.zip is unpacked")).to_be_visible()
        assert download_all(page, "again.zip") == work
        (tmp_path / "bad.zip").write_bytes(b"PK")
        upload(page, tmp_path / "bad.zip")
        expect(page.get_by_text("bad.zip could not be added")).to_be_visible()
    code, out, _ = cli("mark", tmp_path / "work.zip", "--json")
    assert (code, out["students"][0]["exercises"]) == (0, {"highest_card": "passed"})
