"""A user's own notebook joins the tests."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from support import ROOT

pytestmark = pytest.mark.slow

INTERACT = """from ipywidgets import interact

@interact(hand="KK677")
def count(hand):
    print(len(set(hand)), "ranks")"""


@pytest.fixture(autouse=True)
def _as_in_the_course(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)


def store(folder):
    command = [sys.executable, ROOT / "tools" / "store.py", "mine.ipynb"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    return done.returncode, done.stdout + done.stderr


def write(path, *sources):
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)]), path)


def test_it_fails_once_until_it_is_stored_and_may_use_interact(nbval, tmp_path):
    write(tmp_path / "mine.ipynb", "6 * 7", INTERACT, "")
    _, said = nbval(tmp_path, "--nbval")
    assert "nothing was compared. Store the notebook with: python3 start.py store mine" in said
    assert "1 failed, 2 passed" in said

    assert store(tmp_path)[0] == 0
    assert "3 ranks" in (tmp_path / "mine.ipynb").read_text()
    code, said = nbval(tmp_path, "--nbval")
    assert code == 0, said


def test_lesson_10_quotes_the_failure_that_its_steps_give(nbval, tmp_path):
    lesson = (ROOT / "notebooks" / "10_make_your_own.ipynb").read_text(encoding="utf-8")
    notebook = nbformat.reads(lesson, as_version=4)
    [rule] = [cell for cell in notebook.cells if "def type_of" in cell.source]
    rule.source = rule.source.replace('"JQK"', '"JQKA"')
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    [quoted] = re.findall(r"(?s)```text\n(.*?)```", "".join(c.source for c in notebook.cells))
    code, said = nbval(tmp_path, "--nbval", "-x")
    assert code == 1
    assert [line for line in quoted.splitlines() if line not in said] == []


def test_the_readme_shows_the_workflow_that_we_run():
    workflow = (ROOT / ".github" / "workflows" / "notebooks.yml").read_text(encoding="utf-8")
    assert f"```yaml\n{workflow}```" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_one_with_an_error_is_left_as_it_was(tmp_path):
    write(path := tmp_path / "mine.ipynb", "6 * 7", "1 / 0")
    before = path.read_bytes()
    code, said = store(tmp_path)
    assert (code, path.read_bytes()) == (1, before)
    assert "division by zero" in said
    assert said.endswith("mine.ipynb was not stored, and is unchanged.\n")
