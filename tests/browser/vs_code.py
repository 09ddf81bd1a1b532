"""Stored outputs and keys in VS Code, as code-server shows it. `.ci/places` names this file.

code-server comes without the Jupyter extension, so there is no kernel. A widget is stood in for by
its own HTML, copied from JupyterLab, with the script that guards its keys.
"""

import json
import os
import shutil
import signal
import subprocess

import pytest
from nbformat import from_dict, v4, write
from playwright.sync_api import expect

import lab
import sites
from handcraft.course.lessons import cells_of
from handcraft.widgets.controls import static
from support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("code-server"), reason="needs code-server")

SETTINGS = {"workbench.startupEditor": "none", "chat.disableAIFeatures": True}
KNOWS_NOTEBOOKS = "performance.getEntriesByName('code/didLoadExtensions').length"
# The Jupyter extension gives letters such shortcuts. Here one adds code, and the other text.
KEYS = [
    {"key": key, "command": command, "when": "notebookEditorFocused && !inputFocus"}
    for key, command in [
        ("b", "notebook.cell.insertCodeCellBelow"),
        ("t", "notebook.cell.insertMarkdownCellBelow"),
    ]
]


@pytest.fixture(scope="module")
def open_notebook(browser, tmp_path_factory):
    """Gives a function that shows some outputs, for the page and the frame that has them."""
    home, port = tmp_path_factory.mktemp("code"), lab.free_port()
    (user := home / "code-server" / "User").mkdir(parents=True)
    (user / "settings.json").write_text(json.dumps(SETTINGS))
    (user / "keybindings.json").write_text(json.dumps(KEYS))
    (folder := home / "work").mkdir()
    own = {"XDG_DATA_HOME": str(home), "XDG_CONFIG_HOME": str(home), "EXTENSIONS_GALLERY": "{}"}
    command = ["code-server", "--auth=none", f"--bind-addr=127.0.0.1:{port}"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]

    def show(name, outputs):
        cell = v4.new_code_cell("1", outputs=[*map(from_dict, outputs)])
        write(v4.new_notebook(cells=[cell]), folder / name)
        page = profile.new_page()
        page.set_viewport_size({"width": 1600, "height": 1600})  # it draws only what is in view
        page.goto(f"http://127.0.0.1:{port}/?folder={folder}")
        page.wait_for_function(KNOWS_NOTEBOOKS, polling=lab.POLLING)  # or it shows the JSON
        page.get_by_role("treeitem", name=name).dblclick()
        return page, page.frame_locator("iframe.webview").frame_locator("#active-frame")

    with subprocess.Popen(command, env=os.environ | own, start_new_session=True) as server:
        try:
            lab.wait_until_listening(server, port)
            with sites.new_profile(browser) as profile:
                yield show
        finally:
            os.killpg(server.pid, signal.SIGTERM)  # the command is only a script that starts it


def stored_outputs(lesson, part):
    """Those of the lesson's cells whose code has this part."""
    cells = cells_of(ROOT / "notebooks" / lesson)
    return [each for cell in cells if part in cell["source"] for each in cell.get("outputs", [])]


def test_pictures_and_charts_have_their_alt_text(open_notebook):
    outputs = stored_outputs("10_make_your_own.ipynb", "show.")
    pictures = [each for each in outputs if "image/png" in each["data"]]
    assert len(pictures) == 3
    page, frame = open_notebook("pictures.ipynb", pictures)
    for number, picture in enumerate(pictures):
        alt = picture["metadata"]["image/png"]["alt"]
        expect(frame.locator("img").nth(number)).to_have_attribute("alt", alt)
    page.close()


def test_keys_reach_the_notebook_only_from_outside_our_controls(bench, open_notebook):
    widget = lab.new_widget(bench, "keys").evaluate("(panel) => panel.outerHTML")
    script = static("keys.js").replace("export default", "const exported =")
    script = f"<script>{{{script}; exported.initialize()}}</script>"
    html = f"<button>Outside</button><style>{static('panel.css')}</style>{widget}{script}"
    outputs = [v4.new_output("display_data", {"text/html": html})]
    for call in "ask(", "watch(":
        outputs += stored_outputs("01_count_signatures.ipynb", call)[:1]
    page, frame = open_notebook("keys.ipynb", outputs)

    for control in (
        frame.locator(".hc-status"),
        frame.get_by_role("button", name="Player 1, card 1:"),
        frame.get_by_role("button", name="Deal at random"),
        frame.get_by_role("textbox", name="Player 1"),
        frame.locator(".hc-question button").first,
        frame.locator(".hc-replay").get_by_role("button", name="Next"),
    ):
        control.click()
        page.keyboard.press("b")
    frame.get_by_role("combobox", name="Example").press("b")
    frame.get_by_role("button", name="Outside").click()
    page.keyboard.press("t")
    expect(page.locator(".markdown-cell-row")).to_have_count(1)  # VS Code takes keys in turn
    expect(page.locator(".code-cell-row")).to_have_count(1)
    page.close()
