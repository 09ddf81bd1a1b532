"""The lessons' exercises, and the lessons as a learner and a marker would run them."""

import re
import shutil
from itertools import pairwise

import nbformat
import pytest
from nbclient import NotebookClient

from handcraft.course.lessons import CHECK, cells_of, has_tag
from handcraft.tutor import check
from handcraft.tutor.exercises import BY_LESSON
from solutions import with_its_lesson
from support import LESSONS

WITH_EXERCISES = {
    lesson: path for lesson in BY_LESSON for path in LESSONS if path.name.startswith(lesson)
}
STEPS = [
    name
    for path in LESSONS
    for cell in cells_of(path)
    if has_tag(cell, "step")
    for name, _ in CHECK.findall(cell["source"])
]


def tags(cell):
    return cell.metadata.get("tags", [])


def exercises(notebook):
    """Each stub that has hints, and the tagged cells that follow it, up to its solution."""
    tagged = [cell for cell in notebook.cells if tags(cell)]
    kinds = [tags(cell)[0] for cell in tagged]
    for place, pair in enumerate(pairwise(kinds)):
        if pair[0] == "exercise" or pair == ("step", "hint"):
            yield tagged[place], tagged[place + 1 : kinds.index("solution", place) + 1]


@pytest.mark.parametrize("path", WITH_EXERCISES.values(), ids=lambda path: path.stem)
def test_a_stub_is_not_attempted_and_has_hints_and_a_solution(path):
    for cell, helps in exercises(nbformat.read(path, as_version=4)):
        assert cell.outputs[0].data["text/plain"].startswith("○ Not attempted")
        assert re.fullmatch("(hint ){2,3}(step )*solution", " ".join(tags(h)[0] for h in helps))
        assert all(h.source.count("<details>") == 1 for h in helps if h.cell_type == "markdown")


@pytest.mark.slow
@pytest.mark.parametrize("name", STEPS)
def test_the_printed_solution_of_a_step_passes(name):
    """tests/classroom/test_marking.py hands in those of the exercises, in their whole lessons."""
    function, source = with_its_lesson(name)
    exec(source, names := {})
    assert check(name, names[function], strict=True).status == "passed"


@pytest.mark.slow
def test_strict_marking_fails_once_for_each_untouched_exercise(nbval, tmp_path, monkeypatch):
    shutil.copy(LESSONS[9], tmp_path)
    monkeypatch.setenv("HANDCRAFT_STRICT", "1")
    _, report = nbval(tmp_path, "--nbval-lax", LESSONS[9].name)
    assert report.splitlines()[-1].startswith("4 failed, ")


@pytest.mark.parametrize("lesson", BY_LESSON)
def test_the_tutor_and_the_lesson_have_the_same_exercises(lesson):
    cells = [
        c
        for c in nbformat.read(WITH_EXERCISES[lesson], as_version=4).cells
        if "exercise" in tags(c)
    ]
    assert [re.search(r'check\("(\w+)"', cell.source)[1] for cell in cells] == list(
        BY_LESSON[lesson]
    )


@pytest.mark.slow
def test_a_mistyped_file_name_shows_its_message_alone(tmp_path):
    source = "from handcraft.inputs import read_camel\nlist(read_camel('inptu.txt'))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook, allow_errors=True).execute(cwd=tmp_path)
    [line] = notebook.cells[0].outputs[0].traceback
    assert line.startswith("InputError: inptu.txt: no such file")
