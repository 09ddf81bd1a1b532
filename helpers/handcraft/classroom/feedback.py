"""Feedback for each student: a page or a text, in a folder or in a zip that a platform takes."""

import hashlib
import html
import io
import textwrap
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handcraft.classroom.assignments import Lesson
from handcraft.classroom.files import file_names, holds_earlier_work, write_whole
from handcraft.classroom.marks import (
    FAILED,
    MISSING,
    NOT_ATTEMPTED,
    PASSED,
    TIMED_OUT,
    Mark,
    Marked,
    Results,
)
from handcraft.classroom.notebooks import as_file, nbformat
from handcraft.classroom.platforms import MOODLE, HandedIn, read_name
from handcraft.classroom.submissions import Submission
from handcraft.drawing.markup import inert
from handcraft.errors import InputError, plural, visible
from handcraft.tutor.presenting import box, paragraph

_LOOKS_LIKE = {MISSING: NOT_ATTEMPTED, TIMED_OUT: FAILED}
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Feedback for {name}</title></head>
<body style="font:16px/1.5 system-ui,sans-serif;max-width:44em;margin:2em auto;padding:0 1em">
{body}
</body></html>
"""


def _zipped(files: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _wrapped(line: str) -> str:
    indent = " " * (6 + len(line) - len(line.lstrip()))
    return textwrap.indent(textwrap.fill(line.lstrip(), 88, break_on_hyphens=False), indent)


@dataclass(frozen=True)
class Feedback:
    """One student's verdicts and findings, in each kind of file. It tells of nobody else."""

    name: str
    marked: Marked
    lessons: Sequence[Lesson]

    @property
    def _headline(self) -> str:
        exercises = plural(len(self.marked.marks), "exercise")
        return f"{visible(self.name)}: {self.marked.passed} of {exercises} passed"

    def _has_advice(self, mark: Mark) -> bool:
        return mark.status != PASSED and mark.advice not in self.marked.notes

    def text(self) -> str:
        """The marks, the tutor's advice, and what to do next."""
        lines, width, to_do = [self._headline], max(map(len, self.marked.marks)), []
        for lesson in self.lessons:
            lines += ["", visible(lesson.stem)]
            for assignment in lesson.assignments:
                mark = self.marked.marks[assignment.name]
                lines.append(f"  {assignment.name:{width}}  {mark.status}")
                if self._has_advice(mark):
                    lines += map(_wrapped, mark.advice.splitlines())
                if mark.status != PASSED:
                    to_do.append(f"Next: {assignment.function}, in {visible(lesson.stem)}.")
        notes = ["", *self.marked.notes] if self.marked.notes else []
        return "\n".join([*lines, *notes, "", to_do[0] if to_do else "Everything has passed."])

    def _parts(self) -> Iterator[str]:
        is_weighted = any(a.weight != 1 for lesson in self.lessons for a in lesson.assignments)
        yield f"<h1>{inert(self._headline)}</h1>"
        for lesson in self.lessons:
            yield f"<h2>{inert(visible(lesson.stem))}</h2>"
            for assignment in lesson.assignments:
                mark = self.marked.marks[assignment.name]
                weight = f"Its weight is {assignment.weight:g}." if is_weighted else ""
                text = paragraph(f"{assignment.function}: {mark.status}.", weight)
                if self._has_advice(mark):
                    text += mark.html or paragraph("", mark.advice)
                verdict = box(_LOOKS_LIKE.get(mark.status, mark.status), text)
                yield f'<div style="margin:12px 0">{verdict}</div>'
        if self.marked.notes:
            yield "<h2>Notes</h2>"
            yield from (paragraph("", note) for note in self.marked.notes)

    def _body(self) -> str:
        """The page's HTML, on one line, since Markdown leaves the inside of such a block alone."""
        inside = "".join(self._parts()).replace("\n", "&#10;")
        return f'<div style="overflow-wrap:anywhere">{inside}</div>'

    def page(self) -> bytes:
        """A web page that needs no other file."""
        return _PAGE.format(name=html.escape(visible(self.name)), body=self._body()).encode()

    def notebook(self) -> bytes:
        """The page as a notebook's only cell."""
        return as_file([nbformat().v4.new_markdown_cell(self._body(), id="feedback")])

    def archive(self) -> bytes:
        """The page in a zip."""
        return _zipped({"feedback.html": self.page()})

    def comments(self) -> bytes:
        """The text as a script's comments."""
        return "".join(f"# {line}".rstrip() + "\n" for line in self.text().splitlines()).encode()


def write_folder(folder: Path, results: Results, lessons: Sequence[Lesson]) -> None:
    """Write a text file for each student."""
    folder.mkdir(parents=True, exist_ok=True)
    for file_name, name in zip(file_names(results, ".txt"), results, strict=True):
        with (folder / file_name).open("x", encoding="utf-8") as file:
            print(Feedback(name, results[name], lessons).text(), file=file)


# Canvas gives a returned file the name of the student's upload, so it must be of the same kind.
_KINDS: dict[str, Callable[[Feedback], bytes]] = {
    ".ipynb": Feedback.notebook,
    ".html": Feedback.page,
    ".htm": Feedback.page,
    ".zip": Feedback.archive,
    ".py": Feedback.comments,
    ".txt": Feedback.comments,
}


def _for_the_platform(uploads: Sequence[HandedIn], feedback: Feedback) -> tuple[str, bytes] | None:
    """A file, under a name by which the platform will find the student, if there is such a name."""
    if uploads and uploads[0].platform == MOODLE and uploads[0].id:
        upload = min(uploads, key=lambda each: "_assignsubmission_file" not in each.entry)
        if not upload.original:
            return f"{upload.entry}/feedback.html", feedback.page()
        start = upload.entry.removesuffix(upload.original).lstrip(".~")  # it skips hidden files
        return f"{start}feedback.html", feedback.page()
    for ending, kind in _KINDS.items():
        for upload in uploads:
            if upload.number and upload.entry.lower().endswith(ending):
                return upload.entry, kind(feedback)
    return None


def _signature(files: Mapping[str, bytes], lessons: Sequence[Lesson]) -> bytes:
    """A zip's comment, which no longer fits once a page is edited or other exercises are set."""
    exercises = [each.name for lesson in lessons for each in lesson.assignments]
    digest = hashlib.sha256(ascii([exercises, sorted(files.items())]).encode())
    return f"Handcraft feedback {digest.hexdigest()}".encode()


def earlier_pages(path: Path, lessons: Sequence[Lesson]) -> dict[str, bytes]:
    """The files in a zip that an earlier run wrote. Anything else at that path is refused."""
    if not holds_earlier_work(path):
        return {}
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if archive.comment.startswith(b"Handcraft"):
            files = {name: archive.read(name) for name in archive.namelist()}
            if archive.comment == _signature(files, lessons):
                return files
    raise InputError(
        f"{visible(str(path))} exists and is not earlier feedback on these exercises, "
        "or has been edited; name another"
    )


def write_zip(
    path: Path, students: Sequence[Submission], results: Results, lessons: Sequence[Lesson]
) -> list[str]:
    """Put these students' pages in a zip. List those whose page the platform will pass over."""
    marked = [student for student in students if student.name in results]
    ids = {upload.id for student in marked for upload in student.uploads}
    files, by_hand = earlier_pages(path, lessons), []
    for name in list(files):  # a new upload has a new name, and the old page must not stay
        if (upload := read_name(name.partition("/")[0])) and upload.id in ids:
            del files[name]
    # Canvas takes any two numbers between underscores for ids.
    own_names = file_names((student.name.replace("_", "-") for student in marked), ".html")
    for student, own_name in zip(marked, own_names, strict=True):
        feedback = Feedback(student.name, results[student.name], lessons)
        files.pop(own_name, None)
        returned = _for_the_platform(student.uploads, feedback)
        name, content = returned or (own_name, feedback.page())
        files[name] = content
        if student.uploads and not returned:
            by_hand.append(student.name)
    write_whole(path, _zipped(files, _signature(files, lessons)))
    return by_hand
