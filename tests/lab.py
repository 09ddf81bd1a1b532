"""Real JupyterLab, started by `handcraft open` and driven in Chromium."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from nbformat import v4, write
from playwright.sync_api import expect

PATIENCE = 180  # seconds; only a broken run waits this long
POLLING = 100  # milliseconds; to look at every frame would keep the browser drawing
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
LAPTOP = {"width": 1366, "height": 680}
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
# A blinking cursor, or the spinner of a busy kernel, keeps the browser drawing while it waits.
KEEP_STILL = """const sheet = new CSSStyleSheet()
sheet.replaceSync(".cm-cursorLayer, .jp-KernelStatus-spinner { animation: none !important }")
document.adoptedStyleSheets.push(sheet)"""
FIREFOX = os.environ.get("HANDCRAFT_FIREFOX", "")  # 1 for Playwright's own build, or a path
taps_or_uploads_twice = pytest.mark.skipif(
    FIREFOX not in ("", "1"),
    reason="in a stock Firefox, Playwright cannot tap or open a second file chooser, on any page",
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    """Lab writes the file that describes it first, and takes connections only later."""
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def wait_until_listening(server, port, said=str):
    """`said` gives what the server has said, for the message if it never starts."""
    deadline = time.monotonic() + PATIENCE
    while not is_listening(port):
        assert server.poll() is None, said()
        assert time.monotonic() < deadline, said()
        time.sleep(0.1)


@contextmanager
def running_lab(home: Path):
    """Gives what the server says of itself: its address, its token and its folder."""
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",  # a new signing key, so the notebooks are untrusted
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    env = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    port = free_port()
    options = ["--no-browser", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly", "--ServerApp.port_retries=0"]
    options += ["--JupyterNotebookApp.expose_app_in_browser=True"]  # Notebook 7, on the same server
    command = [sys.executable, "-m", "handcraft", "open", str(home / "mine"), "--", *options]
    log = home / "lab.log"
    with log.open("w") as file, subprocess.Popen(command, env=env, stdout=file, stderr=file) as lab:
        try:
            wait_until_listening(lab, port, log.read_text)
            yield json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes())
        finally:
            lab.terminate()


def cells(page):
    """All that a key could change in the open notebook."""
    return page.evaluate(
        """() => window.jupyterapp.shell.currentWidget.content.model.toJSON().cells
            .map((cell) => [cell.id, cell.cell_type, cell.source, cell.execution_count])"""
    )


def retype(box, text):
    """Replace the text in a box, key by key."""
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.press("Backspace")
    box.page.keyboard.type(text)


def command(page, name, **arguments):
    page.evaluate("([n, a]) => { window.jupyterapp.commands.execute(n, a) }", [name, arguments])


def open_lesson(browser, server, name, **options):
    page = browser.new_page(viewport=LAPTOP, **options)
    page.set_default_timeout(PATIENCE * 1000)
    page.add_init_script(KEEP_STILL)
    page.goto(f"{server['url']}lab/workspaces/{name[:2]}/tree/{name}?reset&token={server['token']}")
    wait_for_python(page)
    return page


def wait_for_python(page):
    page.wait_for_function(f"{KERNEL}?.status == 'idle'", polling=POLLING)


def open_bench(browser, server):
    cells = [v4.new_markdown_cell("# Bench"), v4.new_code_cell("1"), v4.new_code_cell("2")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    write(v4.new_notebook(cells=cells, metadata=kernel), Path(server["root_dir"], "bench.ipynb"))
    page = open_lesson(browser, server, "bench.ipynb", has_touch=True)
    page.on("filechooser", lambda chooser: None)
    return page


def new_widget(bench, name):
    """Run a widget in the bench's last cell, in place of the one before."""
    bench.evaluate(
        """async (code) => {
            const { content, sessionContext } = window.jupyterapp.shell.currentWidget
            const cell = content.widgets.at(-1)
            cell.model.sharedModel.source = code
            cell.model.outputs.clear()
            await cell.constructor.execute(cell, sessionContext)
        }""",
        f"from handcraft import widgets; widgets.{name}()",
    )
    panel = bench.locator(".handcraft")
    expect(panel.locator(".hc-status")).to_contain_text(".")
    expect(panel.locator(".hc-hand button, textarea").first).to_be_visible()
    expect(panel.locator(".hc-columns")).to_have_css("flex-wrap", "wrap")  # the styles have come
    return panel


@contextmanager
def python_held(page):
    """Python answers nothing until the end of the block."""
    with tempfile.NamedTemporaryFile() as gate:
        code = f"import os, time\nwhile os.path.exists({gate.name!r}): time.sleep(0.02)"
        page.evaluate(f"(code) => void {KERNEL}.requestExecute({{ code, silent: true }})", code)
        yield


def run_all(page):
    """Stored outputs look like success, so wait for the run itself to end."""
    page.evaluate(
        "async () => { await window.jupyterapp.commands.execute('notebook:run-all-cells') }"
    )
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
