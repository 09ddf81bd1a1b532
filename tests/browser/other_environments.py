"""Downloaded lessons in an empty environment, and in one with Colab's packages.

These install packages and take minutes, so pytest runs this file only when it is named, as
`.ci/places` does. The front end is the classic notebook with ipywidgets 7, and not Colab's own.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from nbformat import v4, write
from playwright.sync_api import expect

import lab
import sites
from browser import test_playing as playing
from browser.test_live_lessons import code_in, words
from support import LESSONS, PANELS, ROOT

PINS = ROOT / "tests" / "colab.txt"
WITH_CODE = [path for path in LESSONS if code_in(json.loads(path.read_bytes())["cells"])]
CELLS = "Jupyter.notebook.get_cells().map((cell) => [cell.cell_type, cell.get_text()])"
# The front end begins by asking Python for the widgets of an earlier visit. A widget that is made
# before then, even a plain one of ipywidgets, is taken for one of those and stays blank.
LOOKS_FOR_OLD_WIDGETS = "fallback to fetching individual model state"


class Environment(NamedTuple):
    folder: Path

    @property
    def python(self):
        return self.folder / "venv" / "bin" / "python"

    @property
    def variables(self):
        """With nothing of this checkout, or of the user's own Jupyter."""
        kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        own = {f"JUPYTER_{kind}_DIR": str(self.folder / kind) for kind in ("CONFIG", "DATA")}
        return kept | own | {"PATH": f"{self.python.parent}{os.pathsep}{kept['PATH']}"}

    def run(self, *arguments):
        command = [self.python, "-m", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, env=self.variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def packages(self):
        return set(self.run("pip", "list", "--format=freeze").split())

    def run_notebook(self, path):
        """The code cells, with their new outputs."""
        self.run("jupyter", "execute", "--inplace", path)
        return code_in(json.loads(path.read_bytes())["cells"])


def new_environment(folder, *packages):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    (made := Environment(folder)).run("pip", "install", "--no-compile", *packages)
    return made


def result_of(cell):
    """IPython 7 shows a Counter's items as they came, and not the commonest first."""
    text = words(cell)
    return re.sub(r"(?<=Counter\(\{)[^}]*", lambda items: sort_items(items[0]), text)


def sort_items(items):
    return ", ".join(sorted(item.strip() for item in items.split(",")))


def assert_as_stored(ran, lesson):
    install, *cells = ran
    assert "ERROR" not in words(install)
    assert [out for cell in cells for out in cell["outputs"] if out.get("name") == "stderr"] == []
    stored = code_in(json.loads(lesson.read_bytes())["cells"])
    assert [result_of(cell) for cell in cells] == [result_of(cell) for cell in stored]


def test_in_an_empty_environment_a_lesson_installs_all_that_it_needs(visitor, host, tmp_path):
    empty = new_environment(tmp_path, "ipykernel", "nbclient")
    lesson = ROOT / "notebooks" / "02_hex_key_encoding.ipynb"
    assert_as_stored(
        empty.run_notebook(sites.download(visitor, host, lesson.stem, tmp_path)), lesson
    )


@pytest.fixture(scope="module")
def colab(browser, published, tmp_path_factory):
    """Colab's packages, after a first cell that must leave each of them as it is."""
    made = new_environment(tmp_path_factory.mktemp("colab"), "--requirement", PINS)
    before = made.packages()
    with sites.new_visitor(browser) as visitor:
        made.run_notebook(sites.download(visitor, published, "00_start_here", made.folder))
    after = made.packages()
    assert before <= after
    added = {pin.partition("==")[0].replace("_", "-") for pin in after - before}
    assert added == {"executing", "handcraft", "pure-eval"}
    return made


@pytest.mark.parametrize("lesson", WITH_CODE, ids=lambda path: path.stem)
def test_with_colabs_packages_a_lesson_gives_its_results(colab, visitor, host, tmp_path, lesson):
    assert_as_stored(
        colab.run_notebook(sites.download(visitor, host, lesson.stem, tmp_path)), lesson
    )


@pytest.fixture(scope="module")
def classic(browser, colab):
    """A short notebook in the classic front end, which has widgetsnbextension 3."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    write(v4.new_notebook(cells=[v4.new_code_cell()], metadata=kernel), colab.folder / "a.ipynb")
    port = lab.free_port()
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command = [colab.python, "-m", "nbclassic", *options]
    with subprocess.Popen(command, cwd=colab.folder, env=colab.variables) as server:
        try:
            lab.wait_until_listening(server, port)
            [said] = map(Path.read_text, colab.folder.glob("DATA/*/jpserver-*.json"))
            page = browser.new_page(viewport=lab.LAPTOP, has_touch=True)
            page.set_default_timeout(lab.PATIENCE * 1000)
            with page.expect_console_message(lambda message: LOOKS_FOR_OLD_WIDGETS in message.text):
                page.goto("{url}notebooks/a.ipynb?token={token}".format(**json.loads(said)))
            yield page
        finally:
            server.terminate()


@pytest.fixture
def fresh(classic):
    def new_widget(name):
        classic.evaluate(
            "(code) => { const cell = Jupyter.notebook.get_cell(0); cell.clear_output(); "
            "cell.set_text(code); cell.execute() }",
            f"from handcraft import widgets; widgets.{name}()",
        )
        panel = classic.locator(".handcraft")
        expect(panel.locator(".hc-hand button, textarea").first).to_be_visible()
        expect(panel.locator(".hc-columns")).to_have_css("flex-wrap", "wrap")
        return panel

    return new_widget


class TestOnIpywidgets7:
    """Those of JupyterLab's tests that ask nothing of JupyterLab itself."""

    test_typing = staticmethod(playing.test_type_a_bad_hand_then_a_good_one_then_deal_and_choose)
    test_picking = staticmethod(playing.test_changing_one_card_never_moves_another)
    test_typing_on_cards = staticmethod(playing.test_cards_can_be_typed_over_at_full_speed)
    test_slider = staticmethod(playing.test_the_cap_is_never_changed_silently)
    test_lists = staticmethod(playing.test_lists_and_tick_boxes_work_from_the_keyboard)
    test_hunt = staticmethod(playing.test_the_hunt_scores_on_its_button_only)
    test_upload = staticmethod(playing.test_upload_explain_and_page)
    test_inputs = staticmethod(playing.test_each_new_answer_is_hidden_and_another_puzzle_is_offered)
    test_program = staticmethod(
        playing.test_a_pasted_program_is_diagnosed_when_the_button_is_pressed
    )

    @pytest.mark.parametrize("name", PANELS)
    def test_no_key_changes_the_notebook(self, classic, fresh, name):
        panel, before = fresh(name), classic.evaluate(CELLS)
        for control in panel.get_by_role("button").first, panel.get_by_label("Example"):
            control.focus()
            classic.keyboard.type("abmxdd")
        assert classic.evaluate(CELLS) == before
