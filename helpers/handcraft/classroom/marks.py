"""Marks, and those of a whole class as a table in the terminal, a spreadsheet and JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from handcraft.classroom.assignments import Lesson
from handcraft.classroom.sheets import SharedSheet, Sheet
from handcraft.errors import plural, visible

PASSED, FAILED, NOT_ATTEMPTED = "passed", "failed", "not attempted"
MISSING, TIMED_OUT = "missing", "timed out"
COMMONEST = 10
_SIGNS = {PASSED: "+", FAILED: "F", NOT_ATTEMPTED: ".", MISSING: "M", TIMED_OUT: "T"}


class Mark(NamedTuple):
    """How one student did on one exercise."""

    status: str
    advice: str = ""  # all that the student is told
    headlines: Sequence[str] = ()  # one for each finding
    lacks: str = ""  # a name that was needed and had no value
    html: str = ""  # the advice as the tutor shows it, if it is the tutor's


@dataclass
class Marked:
    """Marks under the names of their exercises, and notes on what went wrong on the way."""

    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> int:
        """How many exercises were passed."""
        return sum(mark.status == PASSED for mark in self.marks.values())


Results = Mapping[str, Marked]  # under the students' names


def commonest(results: Results) -> list[tuple[tuple[str, str], int]]:
    """Each exercise and finding, with the number of students who have it."""
    counts = Counter(
        (exercise, headline)
        for marked in results.values()
        for exercise, mark in marked.marks.items()
        for headline in dict.fromkeys(mark.headlines)
    )
    return counts.most_common(COMMONEST)


def as_json(results: Results) -> dict[str, Any]:
    """The marks, the advice and the commonest findings, as `--json` prints them."""
    students = [
        {
            "name": name,
            "exercises": {exercise: mark.status for exercise, mark in marked.marks.items()},
            "feedback": {exercise: m.advice for exercise, m in marked.marks.items() if m.advice},
            "notes": marked.notes,
        }
        for name, marked in results.items()
    ]
    findings = [
        {"exercise": exercise, "finding": headline, "students": count}
        for (exercise, headline), count in commonest(results)
    ]
    return {"students": students, "findings": findings}


def _grid(results: Results, exercises: Sequence[str]) -> Iterator[str]:
    width = max(len(visible(name)) for name in [*results, "Student"])
    numbers = "".join(f"{number:3}" for number in range(1, len(exercises) + 1))
    yield f"{'Student':{width}} {numbers}  Passed"
    for name, marked in results.items():
        signs = "".join(f"{_SIGNS[marked.marks[each].status]:>3}" for each in exercises)
        yield f"{visible(name):{width}} {signs}  {marked.passed} of {len(exercises)}"
    yield ""
    yield "   ".join(f"{sign} {status}" for status, sign in _SIGNS.items())


def for_class(results: Results, lessons: Sequence[Lesson]) -> str:
    """Students against exercises, then what went wrong."""
    where = {each.name: visible(lesson.key) for lesson in lessons for each in lesson.assignments}
    lines, width = [*_grid(results, list(where)), ""], max(map(len, where))
    for number, (exercise, key) in enumerate(where.items(), start=1):
        passed = sum(marked.marks[exercise].status == PASSED for marked in results.values())
        lines.append(f"{number:3}  {exercise:{width}}  lesson {key}, passed by {passed}")
    notes = [f"  {visible(name)}: {note}" for name in results for note in results[name].notes]
    findings = [
        f"  {plural(count, 'student')}, {exercise}: {headline}"
        for (exercise, headline), count in commonest(results)
    ]
    for heading, items in ("Notes", notes), ("Commonest findings", findings):
        lines += ["", heading, *items] if items else []
    return "\n".join(lines)


def as_cell(value: str) -> str:
    """A cell that a spreadsheet will not take for a formula.

    >>> as_cell("=1+1"), as_cell("Ada")
    ("'=1+1", 'Ada')
    """
    shown = visible(value)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown


def open_csv(path: Path, lessons: Sequence[Lesson]) -> SharedSheet:
    """A new table of marks, or an earlier one on the same exercises. Anything else is refused."""
    exercises = [each.name for lesson in lessons for each in lesson.assignments]
    new = Sheet([], ["student", "passed", *exercises, "findings", "notes"], [])
    return SharedSheet(
        path, " ".join(exercises), new, "an earlier table of marks on these exercises"
    )


def write_csv(path: Path, results: Results, lessons: Sequence[Lesson]) -> list[str]:
    """Add or renew these students' rows. List the cells in which the teacher's own entry stays."""
    file = open_csv(path, lessons)
    for name, marked in results.items():
        who, marks = as_cell(name), marked.marks
        row = file.row("student", who, [])
        for exercise, mark in marks.items():
            file.put(who, row, exercise, mark.status)
        passed = sum(row[file.place(exercise)].strip().casefold() == PASSED for exercise in marks)
        findings = [f"{each}: {line}" for each in marks for line in marks[each].headlines]
        file.put(who, row, "passed", str(passed))
        file.put(who, row, "findings", as_cell(" ".join(findings)))
        file.put(who, row, "notes", as_cell(" ".join(marked.notes)))
    file.save(quote_all=True)  # or, where cells end at a semicolon, a;=1+1 would be a formula
    return file.kept
