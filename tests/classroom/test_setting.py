"""All that marking and handouts do without a kernel."""

import csv
import errno
import json
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

from handcraft import InputError, camel, poker
from handcraft.classroom import assignments as courses
from handcraft.classroom import feedback, marks
from handcraft.classroom.assignments import Assignment, course, originals
from handcraft.classroom.marking import Marker
from handcraft.classroom.marks import Mark, Marked
from handcraft.classroom.notebook_run import judge
from handcraft.classroom.notebooks import code_cells, read_cells, statements
from handcraft.classroom.submissions import collect
from handcraft.inputs import DATA
from handcraft.tutor import check
from handcraft.tutor.checking import keys, methods
from handcraft.tutor.exercises import BY_LESSON, EXERCISES
from handcraft.tutor.findings import Diagnosis
from homework import cell, untouched, write

LESSONS = course()[0]
QUESTIONS = {each.name: each for lesson in LESSONS.values() for each in lesson.assignments}


def test_every_exercise_of_a_notebook_is_set_under_its_function_s_name():
    for key in BY_LESSON.keys() & originals().keys():
        steps = [each for each in untouched(key) if "step" in each["metadata"].get("tags", [])]
        optional = re.findall(r'check\("(\w+)"', "".join("".join(s["source"]) for s in steps))
        assert {each.name for each in LESSONS[key].assignments} == set(BY_LESSON[key]) - {*optional}
    assert QUESTIONS["joker_key"].function == "my_joker_key"


@pytest.mark.slow
def test_an_exercise_in_a_blank_cell_is_not_attempted_until_it_is_written(
    cli, tmp_path, monkeypatch
):
    cells = [
        cell('check("camel_part1", part1)') | {"metadata": {"tags": ["exercise"]}},
        cell('check("camel_part2", part2)') | {"metadata": {"tags": ["step"]}},
    ]
    monkeypatch.setattr(courses, "LESSONS", write(tmp_path / "practice.ipynb", *cells).parent)
    _, result, _ = cli("mark", tmp_path, "--json")
    assert result["students"][0]["exercises"] == {"camel_part1": "not attempted"}


def test_the_tutor_s_own_solution_does_not_pass():
    right = EXERCISES["card_from_nca"].right
    for function in right, cache(right), lambda number: right(number).upper():
        mark = judge(QUESTIONS["card_from_nca"], function)
        assert (mark.status, "the course's own" in mark.advice) == ("failed", True)
    assert check("card_from_nca", right).status == "passed"


@pytest.mark.parametrize("name", ["mended_key", "joker_key"])
def test_check_and_mark_agree_on_a_key_that_calls_the_course_s_own(name, monkeypatch):
    def my_joker_key(hand):
        return camel.hex_key(hand, jokers=name == "joker_key")

    monkeypatch.setattr(keys, "diagnose_key", lambda *_: Diagnosis([]))  # it takes seconds
    verdict, mark = check(name, my_joker_key), judge(QUESTIONS[name], my_joker_key)
    assert (verdict.status, mark.status) == ("failed", "failed")
    assert mark.advice in repr(verdict)
    assert mark.html in verdict._repr_html_()
    assert "camel.hex_key" in mark.html
    assert check("joker_key", lambda hand: camel.hex_key(hand, jokers=True)).status == "passed"


def test_a_small_exercise_may_build_on_a_solver_but_not_just_pass_on_its_result():
    hand = ("AS KS QS JS TS",)
    assert methods.own_work(lambda cards: poker.hand_key(cards)[0], hand, may_build=True) is None
    passed_on = methods.own_work(lambda cards: poker.hand_key(cards), hand, may_build=True)
    assert "poker.hand_key" in passed_on.fault
    assert methods.own_work(lambda cards: poker.hand_key(cards), hand, ["hand_key"]) is None
    assert "camel.hex_key" in methods.own_work(camel.hex_key, ("KK677",), ["hand_key"]).fault


def test_students_get_different_names(tmp_path):
    given = ["a/kim", "b/kim", "a/kim/", "lee/x.ipynb", "flat/ann.ipynb", "flat/bo.ipynb"]
    found = collect([str(tmp_path), *(f"{tmp_path}/{name}" for name in given)], [], tmp_path, print)
    assert [each.name for each in found[1:]] == ["a/kim", "b/kim", "lee", "ann.ipynb", "bo.ipynb"]


def test_a_class_given_as_one_student_gets_no_marks(cli, tmp_path):
    for student in "abcde":
        write(tmp_path / student / originals()["05"].name)
    code, out, _ = cli("mark", tmp_path, "--lessons", "05")
    assert (code, "name each student's folder" in out) == (1, True)


def test_the_copies_that_the_course_keeps_are_one_learner_s(cli, tmp_path, monkeypatch):
    def passes_in_one(self, file, lesson):
        return Marked({"highest_card": Mark("passed" if "_mine_29" in file.label else "failed")})

    for ending in "", *(f"_mine_{number}" for number in range(1, 31)):
        write(tmp_path / f"00_start_here{ending}.ipynb")
    monkeypatch.setattr(Marker, "_mark_file", passes_in_one)
    code, out, _ = cli("mark", tmp_path, "--lessons", "00")
    assert (code, "The best one counts: 00_start_here_mine_29.ipynb." in out) == (0, True)


def test_no_lesson_defines_an_exercise_s_function_twice():
    """Any right version earns the mark, so the lesson's own text must not hold one."""
    for key, lesson in courses.course()[0].items():
        code = list(statements(code_cells(read_cells(originals()[key]))))
        for assignment in lesson.assignments:
            assert sum(each.defines(assignment.function) for each in code) == assignment.has_stub


def test_a_damaged_zip_file_is_named_in_the_notes(cli, tmp_path):
    (tmp_path / "homework.zip").write_bytes(b"PK")
    code, out, _ = cli("mark", tmp_path, "--lessons", "05")
    assert (code, "homework.zip cannot be unzipped" in out) == (1, True)


def test_with_no_path_the_working_copy_around_us_is_marked(cli, tmp_path, monkeypatch):
    (inner := tmp_path / "course" / "data").mkdir(parents=True)
    (inner.parent / ".handcraft.json").write_text("{}")
    monkeypatch.chdir(inner)
    assert cli("mark", "--lessons", "05")[1].startswith("course: 0 of")


QUIZ = [courses.Lesson("quiz", "quiz", [Assignment("f", "f"), Assignment("g", "g")])]


def write_marks(path, **statuses):
    results = {
        name: Marked({"f": Mark(status), "g": Mark("passed")}, [f"It {status}."])
        for name, status in statuses.items()
    }
    return marks.write_csv(path, results, QUIZ)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252")])
def test_marking_again_keeps_the_other_students_and_all_that_was_typed(
    tmp_path, separator, encoding
):
    write_marks(path := tmp_path / "marks.csv", ada="failed", bo="failed", cy="failed", di="failed")
    edited = """\
Week 3
student,late,passed,f,g,findings,notes
cy,,1,failed,passed,,It failed.
bo,,1,failed,passed,,Très malade
ada,yes,1,passed,passed,,It failed.
di,,1,failed,passed,,It failed.
mean,,=AVERAGE(C3:C6),,,,
"""
    path.write_bytes(edited.replace(",", separator).encode(encoding))
    expected = edited.replace("ada,yes,1", "ada,yes,2") + "ed,,1,failed,passed,,It failed.\n"
    expected = expected.replace("cy,,1,failed,passed,,It failed", "cy,,2,passed,passed,,It passed")
    for _ in range(2):
        kept = write_marks(path, ada="failed", bo="failed", cy="passed", ed="failed")
        assert path.read_text("utf-8-sig").replace('"', "").replace(separator, ",") == expected
        assert kept == [
            "ada, f: 'passed' stays, and the marker has 'failed'",
            "bo, notes: 'Très malade' stays, and the marker has 'It failed.'",
        ]


def test_a_table_on_other_exercises_or_with_no_record_is_not_replaced(cli, tmp_path):
    write_marks(path := tmp_path / "marks.csv", ada="failed")
    (copy := tmp_path / "copy.csv").write_bytes(before := path.read_bytes())
    code, _, err = cli("mark", tmp_path, "--lessons", "05", "--csv", path)
    assert (code, "not an earlier table of marks on these exercises" in err) == (2, True)
    with pytest.raises(InputError, match="name another"):
        write_marks(copy, ada="passed")
    assert path.read_bytes() == copy.read_bytes() == before


def test_a_handout_that_fails_can_be_tried_again(cli, tmp_path, monkeypatch):
    def open_until_the_data(path, mode="r", *more, real=Path.open, **options):
        if mode == "xb" and path.suffix == ".txt":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *more, **options)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", open_until_the_data)
        assert cli("handout", tmp_path)[0] == 2
    assert cli("handout", tmp_path)[0] == 0


def test_names_and_messages_stay_text(tmp_path):
    names = ["=1+1", " @x", "-2", "+3", "\t=4", "red\x1b[31m\r\n", "\udcff", "../../up", "CON"]
    names += ["1.1", "1.10"]  # which are not one student
    results = {name: Marked({"f": Mark("failed")}, ["=note"]) for name in names}
    lessons = [courses.Lesson("quiz", "quiz", [Assignment("f", "f")])]
    for _ in range(2):
        assert marks.write_csv(tmp_path / "marks.csv", results, lessons) == []
    with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
        cells = [text for row in csv.reader(file) for text in row]
    assert len(cells) == 5 * (len(names) + 1)
    assert all(text.isprintable() and not re.match(" *[-=+@]", text) for text in cells)
    assert marks.for_class(results, lessons).replace("\n", "").isprintable()
    feedback.write_folder(tmp_path / "feedback", results, lessons)
    written = [path.name for path in (tmp_path / "feedback").iterdir()]
    assert len(written) == len(names)
    assert all(re.fullmatch(r"\w[\w .-]*\.txt", name) for name in written)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mark", "no folder or notebook at my-lessons"),
        ("mark . --lessons 04,99", "'99' is not a lesson"),
        ("mark . --timeout nan", "positive number of seconds"),
        ("mark . --csv work.ipynb", "not an earlier table of marks"),
        ("mark . --csv nowhere/marks.csv", "a folder that exists"),
        ("mark . --feedback .", "not empty"),
        ("mark . --exercises nothing.py", "no file of exercises"),
        ("mark work.ipynb", "work.ipynb is damaged"),
        ("handout .", "not empty"),
        ("handout work.ipynb/inside", "work.ipynb is not a folder"),
        ("handout new --lessons 4,x", "'x' is not a lesson"),
    ],
)
def test_bad_usage_is_refused_and_changes_nothing(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work.ipynb").write_text("my work")
    code, out, err = cli(*arguments.split())
    assert (code, out, cause in err) == (2, "", True), err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero (line 2"),
        ("{'f': Exercise(right=abs, cases=[1])}", "must have a table"),
        ("{'quiz': {'f': Exercise(right=len, cases=[1])}}", "f: InputError: the exercise's own"),
        ("{'quiz': {'joker_key': Exercise(right=abs, cases=[1])}}", "already an exercise"),
    ],
)
def test_a_faulty_file_of_exercises_is_refused(cli, tmp_path, table, cause):
    (tmp_path / "own.py").write_text(f"from handcraft.tutor import Exercise\nEXERCISES = {table}")
    code, _, err = cli("mark", tmp_path, "--exercises", tmp_path / "own.py")
    assert (code, cause in err) == (2, True), err


def tagged(cells, tag):
    return [each for each in cells if tag in each["metadata"].get("tags", [])]


def test_a_handout_has_hints_but_no_solutions_or_predictions(cli, tmp_path):
    assert cli("handout", tmp_path)[0] == 0
    for key, path in originals().items():
        text = (tmp_path / path.name).read_text(encoding="utf-8")
        nbformat.validate(nbformat.reads(text, as_version=4))
        cells, whole = json.loads(text)["cells"], untouched(key)
        left_out = tagged(whole, "solution") + tagged(whole, "remove-cell")
        assert len(cells) == len(whole) - len(left_out)
        assert "<summary>Solution" not in text
        assert len(tagged(cells, "hint")) == len(tagged(whole, "hint"))
        assert [each["outputs"] for each in tagged(cells, "predict") if each["outputs"]] == []
    assert (tmp_path / "data/camel.txt").read_bytes() == (DATA / "camel.txt").read_bytes()


def test_a_handout_links_only_to_its_own_lessons(cli, tmp_path):
    cli("handout", tmp_path / "a/b", "--lessons", "04,05")
    paths = sorted((tmp_path / "a/b").glob("*.ipynb"))
    assert [path.name[:2] for path in paths] == ["04", "05"]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    links = set(re.findall(r"\]\((\w+\.ipynb)", text))
    assert paths[1].name in links
    assert links <= {path.name for path in paths}
