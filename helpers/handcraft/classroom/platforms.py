"""Whose work a file is, by the name that Canvas or Moodle gives it in a download."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

CANVAS, MOODLE = "Canvas", "Moodle"

# A folder, or in a flat download the start of a file's name. The id is a participant's or a
# group's, and the group of those who are in no other has none.
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")
# Online text and links have no file's id. Anonymous grading has no name, and a code for the id.
_CANVAS = re.compile(
    r"(?:(?=(?:LATE_|late_)?anon_)|(?P<name>.*?)_)(?P<late>LATE_|late_)?"
    r"(?P<id>[1-9]\d*|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_WORK = ".ipynb", ".zip", ".py", ".html", ".pdf"


class HandedIn(NamedTuple):
    """A file or folder at the top of a download."""

    platform: str
    id: str  # the student's, or on Moodle perhaps their group's
    student: str  # or their group
    entry: str  # its name in the download
    original: str  # the student's own name for it; none for a Moodle folder
    number: int = 0  # Canvas's id for the file, which is higher for a later one
    is_late: bool = False

    @property
    def owner(self) -> str:
        """What tells one student or group from another."""
        return self.id or self.student

    @property
    def name(self) -> str:
        """What the marks call the student or group."""
        return f"{self.student} ({self.id})" if self.student and self.id else self.owner


def read_name(entry: str) -> HandedIn | None:
    """What a name says, if it is a platform's.

    >>> read_name("leeann_LATE_41_907_04_05_poker-1.ipynb")[1:]
    ('41', 'leeann', 'leeann_LATE_41_907_04_05_poker-1.ipynb', '04_05_poker-1.ipynb', 907, True)
    >>> read_name("Ann Lee_41_assignsubmission_file_")[:3]
    ('Moodle', '41', 'Ann Lee')
    """
    if found := _MOODLE.fullmatch(entry):
        platform, more = MOODLE, (0, False)
        original = found["file"] or ""
    elif found := _CANVAS.fullmatch(entry):
        platform, more = CANVAS, (int(found["upload"] or 0), bool(found["late"]))
        original = found["file"] or found["entry"]
    else:
        return None
    student = unicodedata.normalize("NFKC", found["name"] or "")  # it undoes `safe_name` too
    return HandedIn(platform, found["id"] or "", student, entry, original, *more)


def _students(uploads: Iterable[HandedIn]) -> int:
    return len({upload.owner for upload in uploads})


class Download(NamedTuple):
    """The files of a download, each under the upload that it is or belongs to."""

    top: Path  # the folder that has the uploads in it
    files: dict[HandedIn, list[Path]]
    strays: list[Path]  # the names of files that are nobody's

    @property
    def is_sure(self) -> bool:
        """Whether one student's own names for their files could hardly look like this."""
        return _students(self.files) > 1 or next(iter(self.files)).platform == MOODLE


def recognise(folder: Path, files: Sequence[Path]) -> Download | None:
    """The download among a folder's files: the inner folder that has the most students in it."""
    tops = defaultdict[Path, dict[HandedIn, list[Path]]](dict)
    for file in files:
        for depth, part in enumerate(file.parts):
            if upload := read_name(part):
                tops[Path(folder, *file.parts[:depth])].setdefault(upload, []).append(folder / file)
    if not tops:
        return None
    moodle = [top for top in tops if any(each.platform == MOODLE for each in tops[top])]
    top = max(moodle or tops, key=lambda each: _students(tops[each]))
    platform = MOODLE if moodle else CANVAS
    uploads = {each: paths for each, paths in tops[top].items() if each.platform == platform}
    theirs = {file for paths in uploads.values() for file in paths}
    strays = [file for file in files if folder / file not in theirs]
    if platform == CANVAS:  # 05_2025_10_final.ipynb and week_3_2025_poker.ipynb fit its pattern too
        numbers = {(each.number, each.id) for each in uploads if each.number}
        share_one_number = len(dict(numbers)) == 1 < len(numbers)  # as no two uploads do
        work = sum(file.suffix.lower() in _WORK for file in theirs)
        others = sum(file.suffix == ".ipynb" for file in strays)
        is_a_date = _students(uploads) == 1 and all(each.student.isdigit() for each in uploads)
        if work < max(others, 1) or share_one_number or is_a_date:
            return None
    return Download(top, uploads, strays)
