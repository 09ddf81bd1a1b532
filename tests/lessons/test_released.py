"""What was released keeps working, and what users stored opens whole.

| In `released/` | Written by | Holds |
|---|---|---|
| `lessons.json` | 128246d | The code cells of its lessons |
| `names.json` | 128246d | The names in its docs, and their parameters; a star marks a keyword |
| `working_copy.zip` | bfa1655 | Two tiny lessons, of which the second was then edited |
| `work.zip` | 128246d | Download all, after `highest_card` had passed |
| `handout.zip` | 128246d | A teacher's two sealed exercises |
| `browser_storage.json` | 343487c | A browser's storage, for tests/browser/test_live_work.py |
"""

import inspect
import json
import runpy
import shutil
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

from handcraft import widgets
from handcraft.tutor import check

RELEASED = Path(__file__).with_name("released")


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_bytes())


LESSONS = released("lessons")


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One kernel for all the lessons, which is emptied before each."""
    manager = KernelManager()
    manager.start_kernel(cwd=tmp_path_factory.mktemp("released"))
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_released_lesson_runs_on_these_helpers(name, kernel):
    sources = ["%reset -f", *LESSONS[name]]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    client = NotebookClient(notebook, km=kernel)
    client.execute()
    client.kc.stop_channels()
    for cell in notebook.cells:
        if "\n    ...\n" in cell.source:
            assert cell.outputs[-1].data["text/plain"].startswith("○ Not attempted")
    assert notebook.cells[-1].execution_count == len(sources)


@pytest.mark.parametrize(("name", "parameters"), released("names").items())
def test_a_released_name_takes_the_same_arguments(name, parameters):
    value, old = resolve_name(name), parameters.split()
    now = list(inspect.signature(value).parameters) if old else []
    in_order = [each for each in old if not each.startswith("*")]
    assert now[: len(in_order)] == in_order
    assert {each.removeprefix("*") for each in old} <= set(now)


def test_a_working_copy_is_renewed_but_for_the_learners_changes(cli, tmp_path):
    shutil.unpack_archive(RELEASED / "working_copy.zip", tmp_path)
    unedited, edited = sorted(tmp_path.glob("*.ipynb"))
    work = edited.read_bytes()
    code, out, err = cli("open", tmp_path, "--copy-only")
    assert (code, edited.read_bytes()) == (0, work)
    assert f"A newer {edited.name} exists" in out + err
    assert b"highest_card" in unedited.read_bytes()


def test_a_pass_still_counts(tmp_path, monkeypatch):
    shutil.unpack_archive(RELEASED / "work.zip", tmp_path)
    monkeypatch.chdir(tmp_path)
    shown = repr(widgets.progress())
    assert shown.startswith("1 of ")
    assert "✓ highest_card" in shown
    assert "highest_card (" not in shown  # such as "passed, but not saved yet"


@pytest.mark.slow
def test_a_zip_of_work_is_marked(cli):
    code, out, _ = cli("mark", RELEASED / "work.zip", "--json")
    assert (code, out["students"][0]["exercises"]) == (0, {"highest_card": "passed"})


def test_a_sealed_handout_judges_and_names_its_slips(tmp_path):
    shutil.unpack_archive(RELEASED / "handout.zip", tmp_path)
    exercises = runpy.run_path(str(tmp_path / "quiz.py"))["EXERCISES"]["week3"]
    add, version_key = exercises["add"], exercises["version_key"]
    assert check(add, lambda a, b: a + b).status == "passed"
    assert check(version_key, lambda text: [*map(int, text.split("."))]).status == "passed"
    assert "Nothing is added." in repr(check(add, lambda a, b: max(a, b)))
    assert "Text sorts by letters." in repr(check(version_key, lambda text: text))
