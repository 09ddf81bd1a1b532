import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import lab
import sites
from chromium import find_chromium
from support import ROOT

expect.set_options(timeout=lab.PATIENCE * 1000)

FIREFOX_SETTINGS = {
    "ui.useOverlayScrollbars": 1,  # as on a phone
    "dom.storageManager.prompt.testing": True,  # nobody is there to answer "Keep this site's data?"
}
FIRST = "test_live_lessons", "test_playing", "test_live_work", "test_watching", "test_live_visit"
KEEP_COMPILED = "async (file) => { window.kept = await WebAssembly.compileStreaming(fetch(file)) }"


def give_up(reason):
    (pytest.fail if os.environ.get("HANDCRAFT_REQUIRE_BROWSER") else pytest.skip)(reason)


def pytest_collection_modifyitems(items):
    """The longest files go first, so that the workers end together.

    The second needs no site, so it runs while the first builds one.
    """
    places = {name: place for place, name in enumerate(FIRST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(FIRST)))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if lab.FIREFOX == "1":
            yield playwright.firefox.launch()  # its own build
        elif lab.FIREFOX:
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=lab.FIREFOX,
                firefox_user_prefs=FIREFOX_SETTINGS,
            )
        elif chromium := find_chromium(playwright, "chromium-headless-shell"):  # it draws no window
            yield playwright.chromium.launch(executable_path=chromium, args=["--process-per-site"])
        else:
            give_up("Chromium was not found; install it, or set HANDCRAFT_CHROMIUM to its path")


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with lab.running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole site, as `start.py site` builds it. The first worker to ask builds it for all."""
    if built := os.environ.get("HANDCRAFT_SITE"):
        return Path(built).resolve()
    if not shutil.which("npm"):
        give_up("npm was not found, and the live edition needs it")
    base = tmp_path_factory.getbasetemp()
    notes = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "building"
    try:
        notes.mkdir()
    except FileExistsError:
        while not (notes / "over").exists():
            time.sleep(0.5)
    else:
        try:
            sites.build(ROOT)
            (notes / "built").touch()
        finally:
            (notes / "over").touch()
    assert (notes / "built").exists(), "another worker could not build the site"
    return ROOT / "build" / "site"


@pytest.fixture(scope="session")
def published(site, tmp_path_factory):
    """A web server that has the site under a sub-path."""
    with sites.hosting(tmp_path_factory.mktemp("host")) as running:
        running.publish(site)
        yield running


@pytest.fixture
def host(published):
    """The same site at an address of this test's own, under which the browser keeps its work."""
    with sites.hosting(published.folder) as running:
        yield running


@pytest.fixture(scope="session")
def profile(browser, site, published):
    """One profile for most visits, with a page that keeps Pyodide's compiled code.

    With `--process-per-site`, every port of a host shares that, which saves a third of each start.
    """
    [pyodide] = site.glob("live/static/pyodide-*/*.wasm")
    with sites.new_profile(browser) as shared:
        keeper = shared.new_page()
        keeper.goto(published.page("download/index.html"))
        keeper.evaluate(KEEP_COMPILED, published.page(pyodide.relative_to(site).as_posix()))
        yield shared


@pytest.fixture
def regular(profile):
    """A visitor whose browser goes on to keep the whole course, as a real one does."""
    with sites.visit(profile):
        yield profile


@pytest.fixture
def visitor(regular):
    """One whose browser keeps only what it needs."""
    with regular.add_init_script(sites.NO_OFFLINE_COPY):
        yield regular


@pytest.fixture(scope="module")
def edition(profile, published):
    """One visit for many tests, since loading JupyterLab is most of a short test's time."""
    with sites.hosting(published.folder) as host, sites.visit(profile):
        page = profile.new_page()
        page.add_init_script(sites.NO_OFFLINE_COPY)
        page.goto(host.lesson("00_start_here.ipynb"))
        sites.wait_for_lesson(page, "00_start_here.ipynb")
        sites.close_all(page)
        yield page


@pytest.fixture
def desk(edition):
    """The live edition with no notebook open, so that each test starts its own Python."""
    yield edition
    sites.close_all(edition)


@pytest.fixture(scope="module")
def bench(browser, server):
    """A short notebook in JupyterLab, for one widget at a time. A long page slows each step."""
    with lab.open_bench(browser, server) as page:
        yield page
