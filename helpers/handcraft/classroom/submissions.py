"""Who handed in what: a name for each student, and their files for each lesson."""

import glob
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from zipfile import ZipInfo

from handcraft.classroom import platforms
from handcraft.classroom.assignments import Lesson
from handcraft.classroom.files import Limit, is_hidden, is_zip, members_of, safe_name, unpack
from handcraft.classroom.notebooks import Cell, is_notebook, may_hold_code, read_cells
from handcraft.classroom.platforms import Download, HandedIn
from handcraft.errors import InputError, listed, visible
from handcraft.tutor.running.scratch import copy_file, is_a_shortage

ZIP_ALONE = Limit(20_000, 2**30)
ZIP_IN_A_DOWNLOAD = Limit(5000, 200 * 2**20)
ALL_ZIPS = Limit(200_000, 2**31)
_ALIKE = 5  # cells in common with a lesson, which show that a notebook is a copy of it
_REPEATED = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to a name that was uploaded before


class File(NamedTuple):
    """A file that a student handed in."""

    path: Path
    label: str  # its name in a message
    top: Path  # the folder of the work that it is part of
    above: Path  # what its code finds if it looks above that folder
    cells: Sequence[Cell] = ()
    fault: str = ""  # a sentence, if it cannot be read


@dataclass(eq=False)
class Submission:
    """One student's work."""

    name: str
    path: Path
    uploads: list[HandedIn] = field(default_factory=list)  # if it came from a platform
    notebooks: dict[str, list[File]] = field(default_factory=dict)  # under their lessons' keys
    others: list[File] = field(default_factory=list)  # files that are no lesson
    notes: list[str] = field(default_factory=list)

    @property
    def sender(self) -> HandedIn:
        """One of its uploads, for the platform, the name and the id that they all have."""
        return self.uploads[0]

    @property
    def limit(self) -> Limit:
        """How much each of its zips may hold."""
        return ZIP_IN_A_DOWNLOAD if self.uploads else ZIP_ALONE

    def why_there_is_no(self, lesson: Lesson) -> str:
        """Say that a lesson is missing, and what came in its place."""
        others = [file for file in self.others if file.path.parent.name != "data"]
        if self.notebooks and not self.uploads:  # any folder of work has other files
            others = [file for file in others if file.path.name.startswith(lesson.key)]
        causes: dict[str, list[str]] = {}
        for file in others:
            causes.setdefault(_why_it_is_no_lesson(file.path), []).append(file.label)
        if self.uploads and self.notebooks:
            causes["What was handed in is for lesson"] = list(self.notebooks)
        sentences = [f"{words} {some(names)}." for words, names in causes.items()]
        return " ".join([f"There is no notebook for lesson {visible(lesson.key)}.", *sentences])


def _why_it_is_no_lesson(path: Path) -> str:
    if path.suffix.lower() == ".pdf":
        return "The code in a PDF cannot be run; hand in the .ipynb file in place of"
    if may_hold_code(path):
        return "None of its exercises was found in"
    return "This kind of file cannot be marked:"


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names, for a message.

    >>> some("abcd", most=2)
    'a, b and 2 more'
    """
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return listed([*map(visible, names[:most]), *more])


def _stop_for_a_shortage(error: OSError) -> None:
    if is_a_shortage(error):
        raise error


def _paths_in(path: Path) -> Iterator[Path]:
    """A file itself, or the files in a folder, except hidden ones and those of a Python."""
    if os.path.isfile(path):
        yield path
    for folder, folders, files in os.walk(path, onerror=_stop_for_a_shortage):
        if "pyvenv.cfg" in files:
            folders.clear()
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        paths = (Path(folder, name) for name in sorted(files) if not is_hidden(name))
        yield from filter(os.path.isfile, paths)


def _files_of(student: Submission, scratch: Path) -> Iterator[File]:
    """A student's files, with the contents of each zip in place of the zip."""
    top = student.path if os.path.isdir(student.path) else student.path.parent
    for path in _paths_in(student.path):
        label = visible(path.relative_to(top).as_posix())
        if not is_zip(path):  # an upload has lost its folder, so what was above it is beside it
            yield File(path, label, top, above=top if student.uploads else top.parent)
            continue
        try:
            unpack(path, folder := Path(mkdtemp(dir=scratch)), student.limit)
        except InputError as error:
            student.notes.append(f"{label} {error}.")
            continue
        for inner in _paths_in(folder):
            name = f"{label}/{visible(inner.relative_to(folder).as_posix())}"
            if is_zip(inner):
                student.notes.append(f"{name} is not marked until it is unzipped.")
            else:
                yield File(inner, name, top=folder, above=path.parent)


def cells_in_common(cells: Sequence[Cell], lesson: Lesson) -> int:
    """How many of a lesson's cells these have; 0 if too few to show that they are a copy of it."""
    shared = len(lesson.sources.intersection(cell.source for cell in cells))
    return shared if shared >= _ALIKE else 0


class _Likeness(NamedTuple):
    """The signs that a file is a lesson, the surest first."""

    has_its_name: bool
    cells: int
    starts_with_its_key: bool
    answers: int


def _lessons_of(file: File, lessons: Sequence[Lesson]) -> list[str]:
    """The keys of the lessons that a file answers. A copy of a lesson answers only that one."""
    name, code = file.path.name.lower(), "\n".join(c.source for c in file.cells if c.may_be_run)
    signs = {
        lesson.key: _Likeness(
            has_its_name=bool(lesson.sources) and lesson.stem.lower() in name,
            cells=cells_in_common(file.cells, lesson),
            starts_with_its_key=bool(re.match(rf"{re.escape(lesson.key.lower())}(?!\d)", name)),
            answers=sum(assignment.is_in(code) for assignment in lesson.assignments),
        )
        for lesson in lessons
    }
    best = max(signs, key=signs.__getitem__, default="")
    answered = [key for key in signs if signs[key].answers]
    if not is_notebook(file.path):  # it may be the teacher's file, or one of the course's
        has_solutions = "Exercise(" in code or "helpers/handcraft/" in file.path.as_posix()
        return [] if has_solutions else answered
    if not best or not any(signs[best]):
        return []
    return [best] if signs[best].cells else list(dict.fromkeys([best, *answered]))


def _sort_out(student: Submission, lessons: Sequence[Lesson], scratch: Path) -> None:
    """Read a student's files, and put each one under the lessons that it answers."""
    for file in _files_of(student, scratch):
        try:
            file = file._replace(cells=read_cells(file.path) if may_hold_code(file.path) else ())
        except InputError as error:
            file = file._replace(fault=f"{file.label} {error}.")
        keys = _lessons_of(file, lessons)
        for key in keys:
            student.notebooks.setdefault(key, []).append(file)
        if file.fault and not keys:
            student.notes.append(file.fault)
        elif not keys:
            student.others.append(file)
    # A notebook imports `helpers`, although Canvas called the second upload helpers-1.py.
    answers = {file.path for files in student.notebooks.values() for file in files}
    for upload in sorted(student.uploads, key=lambda each: each.number):
        path = student.path / upload.original
        plain = student.path / _REPEATED.sub("", upload.original)
        if upload.number and path != plain and path.is_file() and plain not in answers:
            copy_file(path, plain)


def _names(paths: Sequence[Path]) -> list[str]:
    """Name each student by their folder, with as much of its path as tells it from the others."""
    is_file = {path: path.suffix == ".ipynb" or os.path.isfile(path) for path in paths}
    in_folder = Counter(path.parent for path in paths if is_file[path])
    places = [p.parent if is_file[p] and in_folder[p.parent] == 1 else p for p in paths]
    if len(set(places)) < len(places):
        places = list(paths)
    depths = [1] * len(places)
    while True:
        names = ["/".join(place.parts[-n:]) for place, n in zip(places, depths, strict=True)]
        counts = Counter(names)
        if len(counts) == len(names):
            return names
        depths = [n + (counts[name] > 1) for name, n in zip(names, depths, strict=True)]


def _download_in(path: Path, is_alone: bool, scratch: Path) -> Download | None:
    """The download that a folder or a zip holds, if it is one. A zip is then unpacked."""
    download = None
    try:
        if not is_zip(path):
            names = [file.relative_to(path) for file in _paths_in(path)]
        else:
            names = [Path(member.filename) for member in members_of(path, ZIP_ALONE)]
        download = platforms.recognise(path, names)
        if not (download and (is_alone or download.is_sure)):
            return None
        if not is_zip(path):
            return download
        # The platforms write their names in UTF-8. So does a Mac, whose zips do not say so.
        unpack(path, folder := Path(mkdtemp(dir=scratch)), ZIP_ALONE, "utf-8")
        if unpacked := _download_in(folder, is_alone=True, scratch=scratch):
            return unpacked
        raise InputError("is not laid out as a download; unzip it first")
    except InputError as error:
        if is_alone or download:
            raise InputError(f"{visible(path.name)} {error}") from None
        return None  # it is one student's zip, and they get a note


def _downloads(paths: Sequence[Path], scratch: Path) -> tuple[list[Download], list[Path]]:
    """The downloads among some paths, and the paths that are left."""
    folder = paths[0].parent
    if all(path.parent == folder for path in paths):  # they may have come from `download/*`
        names = [file.relative_to(folder) for path in paths for file in _paths_in(path)]
        download = platforms.recognise(folder, names)
        if download and download.is_sure and download.top == folder:
            return [download], []
    found = {path: _download_in(path, len(paths) == 1, scratch) for path in paths}
    left = [path for path in paths if not (found[path] or found.get(path.parent))]
    return [*filter(None, found.values())], left


def _students_in(downloads: list[Download], scratch: Path) -> list[Submission]:
    """Give each student a folder, in which the files have the student's own names for them."""
    if len({upload.platform for each in downloads for upload in each.files}) > 1:
        raise InputError("mark the downloads of Canvas and of Moodle apart")
    students: dict[str, Submission] = {}
    for download in downloads:
        for upload in sorted(download.files, key=lambda u: (u.student.casefold(), -u.number)):
            if upload.owner not in students:
                students[upload.owner] = Submission(upload.name, Path(mkdtemp(dir=scratch)))
            student = students[upload.owner]
            student.uploads.append(upload)
            student.notes = ["It was handed in late."] if upload.is_late else student.notes
            for file in download.files[upload]:
                inside = safe_name(upload.original) / file.relative_to(download.top / upload.entry)
                copy = student.path / (inside if inside.name else upload.entry)
                while copy.exists():
                    copy = copy.with_stem(f"{copy.stem} (again)")
                copy_file(file, copy)
    return list(students.values())


def _check_the_total(students: Sequence[Submission]) -> None:
    """Refuse zips that could fill the disk together, although each is within its own limit."""
    members: list[ZipInfo] = []
    for student in students:
        for path in filter(is_zip, _paths_in(student.path)):
            with suppress(InputError):  # such a zip gets a note, and is not unpacked
                members += members_of(path, student.limit)
            if ALL_ZIPS.is_passed_by(members):
                raise InputError(f"the students' zips hold over {ALL_ZIPS}; mark fewer at once")


def _expanded(word: str) -> list[str]:
    """The paths that a word stands for. The shells of Windows leave a * to the program."""
    is_a_pattern = "*" in word and not os.path.lexists(word)
    return (is_a_pattern and sorted(glob.glob(word))) or [word]


def collect(
    given: Sequence[str], lessons: Sequence[Lesson], scratch: Path, warn: Callable[[str], None]
) -> list[Submission]:
    """A submission for each student in a download, and for each other path."""
    words = (each for word in given for each in _expanded(word))
    paths = list(dict.fromkeys(Path(os.path.abspath(word)) for word in words))
    if not any(map(os.path.exists, paths)):
        raise InputError(f"there is no folder or notebook at {visible(given[0])}")
    downloads, paths = _downloads(paths, scratch)
    students = [Submission(name, path) for name, path in zip(_names(paths), paths, strict=True)]
    students += _students_in(downloads, scratch)
    if strays := [name.as_posix() for download in downloads for name in download.strays]:
        warn(f"Left out, since no student's id is in the name: {some(strays)}.")
    _check_the_total(students)
    for student in students:
        if not os.path.exists(student.path):
            student.notes.append("The folder or notebook does not exist.")
        _sort_out(student, lessons, scratch)
    return students
