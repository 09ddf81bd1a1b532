"""The lessons as a learner, a marker and a careless maintainer would run them."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from handcraft.tutor.exercises import EXERCISES
from support import LESSONS, ROOT

WITH_EXERCISES = LESSONS[1:-1]


def exercises(notebook):
    """Each exercise's cell, and the cell after it with the hint and the solution."""
    pairs = zip(notebook.cells, notebook.cells[1:], strict=False)
    return [(cell, after) for cell, after in pairs if "exercise" in cell.metadata.get("tags", [])]


def run_pytest(option, path, **environment):
    command = [sys.executable, "-m", "pytest", "-q", option, path.name]
    env = os.environ | environment
    return subprocess.run(command, cwd=path.parent, env=env, capture_output=True, text=True).stdout


@pytest.mark.parametrize("path", WITH_EXERCISES, ids=lambda path: path.stem)
def test_stubs_are_not_attempted_and_worked_solutions_pass_strict_marking(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert len(exercises(notebook)) >= 2
    for cell, after in exercises(notebook):
        assert cell.outputs[0].data["text/plain"].startswith("○ Not attempted")
        assert re.findall("<details>\n<summary>(.*)</summary>", after.source) == [
            "Hint",
            "Solution",
        ]
        [solution] = re.findall("```python\n(.*?)```", after.source, re.DOTALL)
        cell.source = solution + cell.source.splitlines()[-1]
    nbformat.write(notebook, tmp_path / path.name)
    report = run_pytest("--nbval-lax", tmp_path / path.name, HANDCRAFT_STRICT="1")
    assert re.match(r"\d+ passed", report.splitlines()[-1]), report


def test_strict_marking_fails_once_for_each_untouched_exercise(tmp_path):
    shutil.copy(LESSONS[5], tmp_path)
    report = run_pytest("--nbval-lax", tmp_path / LESSONS[5].name, HANDCRAFT_STRICT="1")
    assert report.splitlines()[-1].startswith("3 failed, ")


def test_every_exercise_of_the_tutor_is_in_a_lesson():
    notebooks = [nbformat.read(path, as_version=4) for path in WITH_EXERCISES]
    sources = "".join(cell.source for notebook in notebooks for cell, _ in exercises(notebook))
    assert set(EXERCISES) <= set(re.findall(r'check\("(\w+)"', sources))


@pytest.mark.parametrize(
    ("module", "right", "broken", "lesson"),
    [
        ("camel.py", '"0123456789abcdef"', '"0123456789ABCDEF"', 0),
        ("full_house.py", "price <= cap", "price < cap", 5),
        ("poker.py", "ranks = LOW_WHEEL", "pass", 4),
        ("show.py", "ruling.marked(player)", "()", 0),  # shows only in pictures
        ("widgets/camel_widgets.py", "hands).sentence", "hands).outcome", 0),  # only in a widget
    ],
)
def test_breaking_a_helper_fails_the_notebooks_alone(tmp_path, module, right, broken, lesson):
    for name in "helpers", "data":
        shutil.copytree(ROOT / name, tmp_path / name)
    source = tmp_path / "helpers" / "handcraft" / module
    text = source.read_text(encoding="utf-8")
    assert right in text
    source.write_text(text.replace(right, broken), encoding="utf-8")
    shutil.copy(LESSONS[lesson], tmp_path)
    report = run_pytest(
        "--nbval", tmp_path / LESSONS[lesson].name, PYTHONPATH=str(tmp_path / "helpers")
    )
    assert "Cell outputs differ" in report
    assert "ImportError" not in report
