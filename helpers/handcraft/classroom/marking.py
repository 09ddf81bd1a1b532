"""Marking a class: which lessons are set, each student's best copy, and a notebook on each core."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from handcraft.classroom import kernels
from handcraft.classroom.assignments import Lesson, chosen_keys, course, originals
from handcraft.classroom.marks import MISSING, PASSED, Mark, Marked
from handcraft.classroom.notebook_run import Job
from handcraft.classroom.notebooks import answers_in_text, code_cells, is_notebook, read_cells
from handcraft.classroom.submissions import File, Submission, cells_in_common, collect
from handcraft.errors import InputError, listed, plural, visible

MOST_COPIES = 4  # with more than this of one lesson, a folder is probably a whole class
MOST_TRIED = 20  # files, for one lesson
_KEPT_COPY = re.compile(r"_mine_(\d+)")  # what the live edition adds to a version that it keeps

Say = Callable[[str], None]
Piece = tuple[Submission, Lesson]  # one student's work for one lesson


def _set_for_the_class(students: Sequence[Submission], keys: Sequence[str], warn: Say) -> list[str]:
    """The lessons that half the class handed in, or failing that the commonest.

    One student's wrong or extra notebook must not add a lesson to everybody's grade.
    """
    counts = Counter(key for student in students for key in student.notebooks)
    half = sum(bool(student.notebooks) for student in students) / 2
    enough = min(half, max(counts.values(), default=0))
    chosen = [key for key in keys if counts[key] and counts[key] >= enough]
    if chosen:
        others = [f"{key} (from {counts[key]})" for key in keys if 0 < counts[key] < enough]
        left_out = f", and not {listed(others)}" if others else ""
        warn(f"Marking lesson {listed(chosen)}{left_out}. To choose, use --lessons.")
    return chosen


def plan(
    paths: Sequence[str], keys: str | None, own_file: Path | None, scratch: Path, warn: Say
) -> tuple[list[Submission], list[Lesson]]:
    """Who is to be marked, and on which lessons. Zips are unpacked in the folder `scratch`."""
    lessons, usual = course(own_file)
    named = None if keys is None else chosen_keys(keys, lessons)
    students = collect(paths, list(lessons.values()), scratch, warn)
    if named is None and any(student.uploads for student in students):
        named = usual if own_file else _set_for_the_class(students, usual, warn)
    elif named is None and not any(os.path.isdir(student.path) for student in students):
        named = [key for key in lessons if any(key in student.notebooks for student in students)]
    if named == []:
        why = " ".join(students[0].notes) or "It is no copy of a lesson with exercises."
        raise InputError(f"cannot tell which lesson {visible(paths[0])} is. {why}")
    return students, [lessons[key] for key in named or usual]


def _missing(lesson: Lesson, why: str) -> Marked:
    return Marked({assignment.name: Mark(MISSING, why) for assignment in lesson.assignments}, [why])


def _likeliest_first(file: File) -> tuple[bool, bool, int]:
    """Notebooks come before exports, and the lesson before its kept copies, newest first."""
    kept = _KEPT_COPY.search(file.path.name)
    return not is_notebook(file.path), bool(kept), -int(kept[1]) if kept else 0


def _merit(marked: Marked) -> tuple[int, int, int]:
    """How many exercises have passed, have a finding, and are there at all."""
    marks = marked.marks.values()
    there = sum(mark.status != MISSING for mark in marks)
    return marked.passed, sum(bool(mark.headlines) for mark in marks), there


def _best_of(tries: dict[str, Marked], files: int, key: str) -> Marked:
    """The best of the copies that were tried, with any pass that only another one has."""
    best = max(tries, key=lambda label: _merit(tries[label]))
    marks, notes = tries[best].marks, tries[best].notes
    if files > 1:
        notes.append(f"There are {files} files for lesson {key}. The best one counts: {best}.")
    for label, marked in tries.items():
        for name, mark in marked.marks.items():
            if mark.status == PASSED and marks[name].status != PASSED:
                marks[name] = mark
                notes.append(f"{name} passes in {label}, and that counts too.")
    if len(tries) == MOST_TRIED < files:
        notes.append(f"Only the first {MOST_TRIED} of them were tried.")
    return Marked(marks, notes)


@dataclass(frozen=True)
class Marker:
    """Marks one lesson at a time, with the settings that are the same for the whole class."""

    timeout: float
    handed_out: Mapping[str, bytes]  # files that a student need not hand in
    stopping: Event = field(default_factory=Event)

    def _mark_file(self, file: File, lesson: Lesson) -> Marked:
        if file.fault:
            return _missing(lesson, file.fault)
        in_text = answers_in_text(file.cells, lesson)
        cells = code_cells(file.cells) + in_text
        if lesson.sources and not (is_notebook(file.path) or cells_in_common(file.cells, lesson)):
            # Answers that were copied out of a lesson still need what the lesson defines.
            cells = code_cells(read_cells(originals()[lesson.key])) + cells
        job = Job(cells=cells, assignments=lesson.assignments, timeout=self.timeout, losses={})
        marked, label = kernels.run(job, file, self.handed_out, self.stopping), file.label
        notes = [f"In {label}, {note}" for note in marked.notes]
        if not is_notebook(file.path):
            notes.append(f"{label} is not a notebook, so the code in it was taken out and run.")
        if in_text:
            notes.append(f"In {label}, an answer is in a Markdown or raw cell. It was run as code.")
        return Marked(marked.marks, notes)

    def mark(self, student: Submission, lesson: Lesson) -> Marked:
        """A student's marks for a lesson. An exception is the marker's trouble, not theirs."""
        files, key = student.notebooks.get(lesson.key, []), visible(lesson.key)
        if not files:
            return _missing(lesson, student.why_there_is_no(lesson))
        copies = sum(is_notebook(f.path) and not _KEPT_COPY.search(f.path.name) for f in files)
        if copies > MOST_COPIES and not student.uploads:
            why = (
                f"There are {copies} notebooks for lesson {key}. "
                "If this is a class, name each student's folder; if not, remove the older copies."
            )
            return _missing(lesson, why)
        tries: dict[str, Marked] = {}
        for file in sorted(files, key=_likeliest_first)[:MOST_TRIED]:
            tries[file.label] = marked = self._mark_file(file, lesson)
            if marked.passed == len(marked.marks):
                break
        return _best_of(tries, len(files), key)


@dataclass
class ClassMarks:
    """The marks of those who were marked in full, and what kept the others from that."""

    results: dict[str, Marked] = field(default_factory=dict)
    unmarked: dict[str, str] = field(default_factory=dict)  # with the trouble, if they were tried
    interruption: BaseException | None = None


def _in_words(error: BaseException) -> str:
    is_plain = isinstance(error, kernels.Trouble | OSError)
    return visible((str(error) if is_plain else repr(error))[:200])


def mark(
    students: Sequence[Submission], lessons: Sequence[Lesson], marker: Marker, progress: Say
) -> ClassMarks:
    """Mark everybody. Work that meets trouble is tried again at the end, one piece at a time."""
    if not 0 < marker.timeout < math.inf:
        raise InputError(f"the timeout must be a positive number of seconds, not {marker.timeout}")
    pieces = [(student, lesson) for student in students for lesson in lessons]
    done, troubles, outcome = dict[Piece, Marked](), dict[Piece, str](), ClassMarks()
    pools = ThreadPoolExecutor(kernels.most_at_once()), ThreadPoolExecutor(1)
    try:
        for pool in pools:
            begun = {pool.submit(marker.mark, *each): each for each in pieces if each not in done}
            while begun:
                progress(f"Marked {len(done):,} of {plural(len(pieces), 'notebook')}")
                # On Windows, Ctrl-C is seen only between two waits.
                for future in wait(begun, 0.5, FIRST_COMPLETED).done:
                    if error := future.exception():
                        troubles[begun.pop(future)] = _in_words(error)
                    else:
                        done[begun.pop(future)] = future.result()
    except (KeyboardInterrupt, SystemExit) as stop:
        outcome.interruption = stop
    finally:
        marker.stopping.set()
        for pool in pools:
            pool.shutdown(cancel_futures=True)
    for student in students:
        # Part of a student's marks would look like a low grade, so they get all or none.
        if left := [(student, lesson) for lesson in lessons if (student, lesson) not in done]:
            outcome.unmarked[student.name] = max(troubles.get(piece, "") for piece in left)
            continue
        whole = outcome.results[student.name] = Marked(notes=list(student.notes))
        for lesson in lessons:
            whole.marks |= done[student, lesson].marks
            whole.notes += done[student, lesson].notes
    return outcome
