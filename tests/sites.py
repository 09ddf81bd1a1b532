"""Real builds of the site, a host for them, and what a learner does in the live edition."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

import lab
from serve_site import Handler, serving
from support import ROOT

PLACE = "school/course"
HERE = ("http://127.0.0.1:", "blob:", "data:")
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
_NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
# To fetch the whole course for use with no network takes nearly as long as to open a lesson.
NO_OFFLINE_COPY = """if (window.ServiceWorker) {
    const post = ServiceWorker.prototype.postMessage
    ServiceWorker.prototype.postMessage = function (job, ...rest) {
        if (job !== "keep all") post.call(this, job, ...rest)
    }
}"""
_USED_ADDRESSES = set()


def build(project, **environment):
    """Build a project's site in its build/site, and give what the build said."""
    done = subprocess.run(
        [sys.executable, "build_site.py"],
        cwd=project / "tools",
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


class Cached(Handler):
    """Like GitHub Pages, it lets a browser use a file for ten minutes without asking again."""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


def _link(source, target):
    try:
        os.link(source, target)
    except OSError:  # a site that was built beforehand may be on another disk
        shutil.copy2(source, target)


class Host(NamedTuple):
    folder: Path
    address: str

    def publish(self, site, place=PLACE):
        shutil.rmtree(self.folder / place, ignore_errors=True)
        shutil.copytree(site, self.folder / place, copy_function=_link)

    def page(self, path, place=PLACE):
        return f"{self.address}{place}/{path}"

    def lesson(self, name, place=PLACE):
        return self.page(f"live/lab/index.html?path={name}", place)


@contextmanager
def at_a_new_address(folder, handler):
    """A browser has kept nothing for it, so a visit is a first one, even in a used profile."""
    while True:
        with serving(folder, handler=handler) as address:
            if address not in _USED_ADDRESSES:
                _USED_ADDRESSES.add(address)
                yield address
                return


@contextmanager
def hosting(folder):
    with at_a_new_address(folder, handler=Cached) as address:
        yield Host(folder, address)


@contextmanager
def network(site):
    """Gives a host, the paths that it is asked for, and the patterns that it does not answer."""
    asked, broken = [], []

    class Unreliable(Handler):
        def end_headers(self):
            self.send_header("Cache-Control", "no-store")  # only what the site keeps is there later
            super().end_headers()

        def do_GET(self):
            if not any(re.search(pattern, self.path) for pattern in broken):
                asked.append(self.path)
                super().do_GET()

    with at_a_new_address(site.parent, handler=Unreliable) as address:
        yield f"{address}{site.name}/", asked, broken


@contextmanager
def no_outside():
    """A proxy that refuses everything.

    Playwright's own routing would miss service workers, and it turns off the browser's cache.
    """

    class Refusing(Handler):
        def parse_request(self):
            return False

    with serving(ROOT / "data", handler=Refusing) as address:
        yield {"server": address, "bypass": "127.0.0.1"}


@contextmanager
def new_profile(browser, **options):
    with (
        no_outside() as proxy,
        browser.new_context(viewport=lab.LAPTOP, proxy=proxy, **options) as profile,
    ):
        profile.set_default_timeout(lab.PATIENCE * 1000)
        profile.add_init_script(lab.KEEP_STILL)
        yield profile


@contextmanager
def visit(profile):
    """Closes the pages that are opened in it, and fails if one asks another host for anything."""
    asked, before = [], profile.pages

    def note(request):
        asked.append(request.url)

    profile.on("request", note)
    try:
        yield profile
    finally:
        for page in set(profile.pages) - set(before):
            page.close()
        profile.remove_listener("request", note)
    assert [url for url in asked if not url.startswith(HERE)] == []


@contextmanager
def new_visitor(browser, **options):
    """For a test that needs a profile of its own."""
    with new_profile(browser, **options) as profile, visit(profile):
        profile.add_init_script(NO_OFFLINE_COPY)
        yield profile


def wait_for_lesson(page, name):
    page.wait_for_function(
        f"""(name) => {_NOTEBOOK}?.context?.path == name
            && {_NOTEBOOK}.sessionContext.session?.kernel?.status == 'idle'""",
        arg=name,
        polling=lab.POLLING,
    )


def open_lesson(visitor, host, name, place=PLACE):
    page = visitor.new_page()
    page.goto(host.lesson(name, place))
    wait_for_lesson(page, name)
    return page


def open_from_the_list(page, name):
    page.bring_to_front()
    page.locator(".jp-DirListing-item", has_text=name).click()
    page.keyboard.press("Enter")  # Playwright's double click does not reach a stock Firefox
    wait_for_lesson(page, name)


def close_all(page):
    """End each notebook's Python, close the notebook with no questions, and clear the messages."""
    page.evaluate(
        """async () => {
            const { commands, serviceManager, shell } = window.jupyterapp
            await serviceManager.sessions.shutdownAll()
            for (const each of [...shell.widgets("main")]) if (each.context) each.dispose()
            await commands.execute("apputils:dismiss-notification")
        }"""
    )


def cells(page):
    return page.evaluate(f"{_NOTEBOOK}.content.model.toJSON().cells")


def text_of(page):
    return "\n".join(cell["source"] for cell in cells(page))


def scroll_to(page, text):
    """Show the first cell that has this text."""
    place = next(number for number, cell in enumerate(cells(page)) if text in cell["source"])
    page.evaluate(f"{_NOTEBOOK}.content.scrollToItem({place}, 'center')")


def wait_until_saved(page):
    """Until the tab loses its dot."""
    page.wait_for_function(f"!{_NOTEBOOK}.context.model.dirty", polling=lab.POLLING)


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item, exact=True).click()


def run_all(page):
    """Stored outputs look like success, so they are cleared first."""
    choose(page, "Edit", "Clear Outputs of All Cells")
    choose(page, "Run", "Run All Cells")
    page.wait_for_function(
        f"""() => {{
            const code = [...{_NOTEBOOK}.content.model.cells].filter((cell) => cell.type == 'code')
            return code.some((cell) => cell.executionCount)
                && code.every((cell) => cell.executionState == 'idle')
        }}""",
        polling=lab.POLLING,
    )


def type_in_new_cell(page, code):
    """Add a cell under the title, and put code in it. Give the cell."""
    notebook = page.locator(".jp-NotebookPanel:visible")
    page.evaluate(f"{_NOTEBOOK}.content.scrollToItem(0)")
    notebook.locator("h1").first.click()
    page.keyboard.press("b")
    expect(notebook.locator(".jp-Cell").nth(1).locator(".cm-content")).to_have_text("")
    page.keyboard.press("Enter")
    expect(notebook.locator(".jp-Cell").nth(1).locator(".cm-content")).to_be_focused()
    page.keyboard.insert_text(code)
    return notebook.locator(".jp-Cell").nth(1)


def start(page, code):
    """Type a line in a new cell and start it. Give its output."""
    cell = type_in_new_cell(page, code)
    page.keyboard.press("Shift+Enter")
    return cell.locator(".jp-OutputArea")


def run(page, code):
    """The same, but wait until Python says that the cell has ended."""
    output = start(page, code)
    ended = f"{_NOTEBOOK}.content.model.cells.get(1).executionCount"
    page.wait_for_function(ended, polling=lab.POLLING)
    return output


def download(visitor, host, lesson, folder):
    """Save a lesson's notebook from its page, and give the file."""
    with visitor.new_page() as page:
        page.goto(host.page(f"notebooks/{lesson}.html"))
        with page.expect_download() as started:
            page.get_by_role("button", name="Download this notebook").click()
        started.value.save_as(path := folder / started.value.suggested_filename)
    return path
