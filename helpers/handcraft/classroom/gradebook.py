"""The grade sheet that Canvas or Moodle exports: reading it, and filling it in."""

import copy
import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from handcraft.classroom.assignments import Lesson
from handcraft.classroom.marks import MISSING, PASSED, Marked, Results
from handcraft.classroom.matching import DOUBTS, StudentRow, match_rows
from handcraft.classroom.platforms import CANVAS, MOODLE
from handcraft.classroom.sheets import (
    Row,
    SharedSheet,
    Sheet,
    number_in,
    place_in,
    read_sheet,
    same_cell,
    tidy,
)
from handcraft.classroom.submissions import Submission
from handcraft.errors import InputError, plural, quote, visible

REMARKS = {
    "no_row": "No grade, since no row of the sheet matches them",
    **DOUBTS,
    "nothing_found": "No grade, since no exercise was found in their work; see the notes",
    "not_marked": "No grade, since they were not marked",
    "locked": "No grade, since the sheet has them as excused, not assigned or locked",
    "replaced": "An earlier grade was replaced",
    "kept": "A grade that you typed was kept. To take the marker's, empty the cell and mark again",
}
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")  # a column of Canvas: the title and the id
_PARTICIPANT = re.compile(r"[^\W\d][^\d,;]*(\d+)")  # "Participant 41", in the teacher's language
_IDENTITY = (  # the columns of Canvas that say who a student is, in their order
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_WHAT = (
    "is not a grade sheet. It must be the CSV file from Export in Canvas's gradebook, "
    "or a Moodle assignment's grading worksheet"
)
_A_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
_ORDER_ON_MOODLE = (
    "Upload the grades to Moodle before the feedback. Moodle skips a row if the student's grade or "
    'feedback has changed since you downloaded the sheet. To import such rows too, tick "Allow '
    'updating records that have been modified more recently in Moodle than in the spreadsheet".'
)


@dataclass
class Export:
    """A grade sheet, with only the columns that should go back to its platform."""

    path: Path
    platform: str
    sheet: Sheet
    id_column: int
    grade_column: int
    maximum: str  # as the sheet has it
    entries: list[StudentRow]

    @property
    def title(self) -> str:
        """The title of the column for the grades."""
        return tidy(self.sheet.header[self.grade_column])

    @property
    def points(self) -> Decimal:
        """The maximum grade."""
        return number_in(self.maximum) or Decimal()

    @property
    def decimal_mark(self) -> str:
        """A comma or a point, as in the maximum grade."""
        return "," if re.search(r",\d+$", self.maximum) else "."


def _check_the_maximum(export: Export) -> None:
    # Canvas writes two decimals, so in its sheet 1.000 may be a spreadsheet's thousand.
    is_unclear = export.platform == CANVAS and re.search(r"[.,]\d{3}$", export.maximum)
    if is_unclear or number_in(export.maximum) is None:
        shown = quote(export.maximum)
        raise InputError(f"has {shown} as the maximum grade; it needs points, such as 10.00")
    if not export.points:
        raise InputError("has 0 as the maximum grade; give the assignment some points first")


def _chosen(header: Row, places: Sequence[int], wanted: str | None) -> int:
    """The column for the grades, among `places`. `wanted` is its title, its id, or both."""

    def names(place: int) -> list[str]:
        parts = _ASSIGNMENT.fullmatch(title := tidy(header[place]).casefold())
        return [title, *(parts.groups() if parts else ())]

    fitting = [p for p in places if wanted is None or tidy(wanted).casefold() in names(p)]
    if len(fitting) == 1:
        return fitting[0]
    if not places:
        raise InputError("has no column for points. Give the assignment points, and export again")
    titles = ", ".join(quote(header[place], 80) for place in fitting or places)
    fault = "several columns that may be meant" if fitting else f"no column {quote(wanted or '')}"
    raise InputError(f"has {fault}. Name the one for the grades with --column: {titles}")


def _check_cells(sheet: Sheet, rows: list[Row], last_needed: int) -> None:
    """Refuse a row with too few or too many cells. Its grade would go in another column."""
    width = max(len(sheet.header), mode(map(len, [sheet.header, *rows])))
    for row in rows:
        if not last_needed < len(row) <= width:
            cells = f"{plural(len(row), 'cell')} in the row of {quote(row[0])}"
            raise InputError(f"has {cells}, but {len(sheet.header)} in its header. Export it again")


def _is_from_canvas(header: Row) -> bool:
    return bool(place_in(header, "ID")) and tidy(header[0]).casefold() in ("student", "lastname")


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row is Canvas's header, or has a title for each cell of a Moodle participant."""
    if _is_from_canvas(row):
        return True
    for cells in below:
        if cells[2:] and any(cells[1:]) and _PARTICIPANT.fullmatch(tidy(cells[0])):
            return sum(map(bool, row)) >= max(3, sum(map(bool, cells)))
    return False


def _canvas(path: Path, sheet: Sheet, wanted: str | None) -> Export:
    """Canvas's sheet without the other assignments, since it imports every column that it gets."""
    header, ids = sheet.header, place_in(sheet.header, "ID") or 0
    points = next((row for row in sheet.rows if place_in(row, "Points Possible") is not None), None)
    if points is None:
        raise InputError("has no row of Points Possible. Export it again")
    assignments = [
        place
        for place, (title, most) in enumerate(zip(header, points, strict=False))
        if _ASSIGNMENT.fullmatch(tidy(title)) and not most.startswith("(")  # "(read only)"
    ]
    column = _chosen(header, assignments, wanted)
    kept = [*sorted({place_in(header, title) or 0 for title in _IDENTITY}), column]
    students = [row for row in sheet.rows if row is not points and any(row[ids : ids + 1])]
    _check_cells(sheet, [points, *students], max(kept))
    header, points, *students = ([row[p] for p in kept] for row in [header, points, *students])
    entries = [
        StudentRow(
            id=tidy(row[ids]),
            name=", ".join(filter(None, map(tidy, row[:ids]))),
            row=row,
            is_locked=tidy(row[-1]).upper() in ("EX", "N/A"),  # excused, and not assigned
        )
        for row in students
    ]
    sheet = Sheet([], header, [points, *students], sheet.separator)
    return Export(path, CANVAS, sheet, ids, len(kept) - 1, tidy(points[-1]), entries)


def _moodle(path: Path, sheet: Sheet, wanted: str | None) -> Export:
    """Moodle's sheet. Its titles may be in any language, but the maximum follows the grade."""
    header = sheet.header
    ids = [(row, _PARTICIPANT.fullmatch(tidy(row[0]))) for row in sheet.rows]
    rows = [row for row, found in ids if found]
    if place_in(header, "Scale") is not None:
        raise InputError("is graded on a scale. Set the assignment's grade type to Point")
    if column := place_in(header, "Grade"):
        places = [column]
    else:
        columns = [set(map(number_in, cells)) for cells in zip(*rows, strict=False)]
        maxima = [p for p, numbers in enumerate(columns) if len(numbers) == 1 and all(numbers)]
        places = [place - 1 for place in maxima if place > 1]
    column = _chosen(header, places, wanted)
    maximum = place_in(header, "Maximum grade") or column + 1
    changeable = place_in(header, "Grade can be changed") or 0
    _check_cells(sheet, rows, max(column, maximum, changeable))
    if len({number_in(row[maximum]) for row in rows}) > 1:
        raise InputError("has different maximum grades in its rows. Export it again")
    entries = [
        StudentRow(
            id=found[1],
            name=tidy(row[0]),
            row=row,
            is_locked=tidy(row[changeable]).casefold() == "no",
            details={tidy(header[p]).casefold(): tidy(row[p]) for p in range(1, column)},
        )
        for row, found in ids
        if found
    ]
    sheet = Sheet([], header, rows, sheet.separator)
    return Export(path, MOODLE, sheet, 0, column, tidy(rows[0][maximum]), entries)


def read_export(path: Path, column: str | None) -> Export:
    """Read a grade sheet. `column` names the one for the grades, if several could be meant."""
    try:
        if not os.path.exists(path):
            raise InputError("does not exist")
        if not (os.path.isfile(path) and (sheet := read_sheet(path, _is_header))):
            raise InputError(_WHAT)
        sheet.rows = [row for row in sheet.rows if any(row) and row != sheet.header]
        export = (_canvas if _is_from_canvas(sheet.header) else _moodle)(path, sheet, column)
        _check_the_maximum(export)
    except InputError as error:
        raise InputError(f"{visible(str(path))} {error}") from None
    return export


class Filling(NamedTuple):
    """The grades under their students' ids, and the students under each of the REMARKS."""

    grades: dict[str, str]
    remarks: dict[str, list[str]]


def share_passed(marked: Marked, lessons: Sequence[Lesson]) -> Decimal:
    """The part of the whole weight that a student has earned."""
    weights = {a.name: Decimal(str(a.weight)) for lesson in lessons for a in lesson.assignments}
    earned = sum(weights[name] for name, mark in marked.marks.items() if mark.status == PASSED)
    return Decimal(earned) / sum(weights.values())


def _why_no_grade(entry: StudentRow, results: Results) -> str:
    """Which of the REMARKS keeps a row from getting a grade; nothing if it gets one."""
    if entry.work is None:
        return entry.doubt
    if entry.is_locked:
        return "locked"
    if entry.work.name not in results:
        return "not_marked"
    statuses = {mark.status for mark in results[entry.work.name].marks.values()}
    return "nothing_found" if statuses == {MISSING} else ""


def _check_the_download(export: Export, students: Sequence[Submission]) -> None:
    if not all(student.uploads for student in students):
        raise InputError("--gradebook needs a Canvas or Moodle download, for the students' ids")
    if (platform := students[0].sender.platform) != export.platform:
        shown = visible(str(export.path))
        raise InputError(f"the download is from {platform}, but {shown} is from {export.platform}")
    if all(student.sender.id.startswith("anon_") for student in students):
        raise InputError("the download is anonymous, so its students cannot be given rows")


class Gradebook:
    """An export, its students' work, and the file for their grades. Faults are refused at once."""

    def __init__(self, export: Export, students: Sequence[Submission], target: Path) -> None:
        _check_the_download(export, students)
        self._export, self._students, self._target = export, students, target
        match_rows(export.entries, students, export.title.casefold() == "grade")
        if not any(entry.work or entry.doubt == "like_groups" for entry in export.entries):
            shown = visible(str(export.path))
            raise InputError(f"nobody in the download is in {shown}; is it another assignment's?")
        if os.path.exists(target) and target.samefile(export.path):
            shown = visible(str(target))
            raise InputError(f"{shown} is the export itself; name another file for --csv")
        self._open()

    def _open(self) -> SharedSheet:
        """The file to fill in. One from another export is refused: it could undo new grades."""
        sheet = self._export.sheet
        subject = hashlib.sha256(ascii([self._export.title, sheet]).encode()).hexdigest()
        return SharedSheet(self._target, subject, copy.deepcopy(sheet), "this sheet with grades")

    def notes_on(self, student: Submission) -> list[str]:
        """What the sheet says about some work, such as that it is late or is a draft."""
        return sorted(
            {entry.note for entry in self._export.entries if entry.work is student} - {""}
        )

    @property
    def warning(self) -> str:
        """What could make the platform pass over these grades; nothing if all is well."""
        if self._export.platform == MOODLE:
            return _ORDER_ON_MOODLE
        if found := _A_TOTAL.search(self._export.title):
            return (
                f"Canvas will not import these grades: it ignores a column with {quote(found[0])} "
                "in its title. Rename the assignment, and export again."
            )
        return ""

    def _grade(self, marked: Marked, lessons: Sequence[Lesson]) -> str:
        most = self._export.points
        points = (share_passed(marked, lessons) * most).quantize(Decimal("0.01"), ROUND_HALF_UP)
        return str(min(points, most)).replace(".", self._export.decimal_mark)

    def fill(self, results: Results, lessons: Sequence[Lesson]) -> Filling:
        """Write the sheet, with a grade in each row whose work was marked."""
        export, file, grades = self._export, self._open(), {}
        remarks: dict[str, list[str]] = {kind: [] for kind in REMARKS}
        matched = {entry.work for entry in export.entries}
        remarks["no_row"] = [student.name for student in self._students if student not in matched]
        remarks["kept"] = file.kept
        for entry in export.entries:
            who = f"{entry.name} ({entry.id})"
            id_title, key = (row[export.id_column] for row in (export.sheet.header, entry.row))
            row, place = file.row(id_title, key, entry.row), file.place(export.title)
            before = tidy(row[place])
            if kind := _why_no_grade(entry, results):
                remarks[kind].append(f"{who}, who keeps {before}" if before else who)
            elif entry.work:
                grade = self._grade(results[entry.work.name], lessons)
                file.put(who, row, export.title, grade, original=entry.row[export.grade_column])
                grades[entry.id] = row[place]
                if before and not same_cell(before, row[place]):
                    remarks["replaced"].append(f"{who}, from {before} to {grade}")
        file.save()
        return Filling(grades, remarks)
