"""What `handcraft mark` does, from its options to its files and its report."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from handcraft.classroom import feedback, files, marking, marks
from handcraft.classroom.assignments import Lesson, weighted
from handcraft.classroom.gradebook import REMARKS, Filling, Gradebook, read_export
from handcraft.classroom.handout import handed_out
from handcraft.classroom.marking import ClassMarks, Marker
from handcraft.classroom.marks import Results
from handcraft.classroom.submissions import Submission, some
from handcraft.cli.streams import Progress
from handcraft.errors import InputError, plural, visible
from handcraft.tutor.running.processes import tidying_up_on_signals
from handcraft.tutor.running.scratch import scratch_folder

__all__: list[str] = []


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


def _wants_a_zip(options: argparse.Namespace) -> bool:
    return bool(options.feedback and options.feedback.suffix.lower() == ".zip")


def _check_options(options: argparse.Namespace) -> None:
    if options.csv and options.feedback and options.csv.resolve() == options.feedback.resolve():
        raise InputError("--csv and --feedback need different names")
    if (options.column or options.weights) and not options.gradebook:
        raise InputError("--column and --weights are for use with --gradebook")
    if options.gradebook and not options.csv:
        raise InputError("--gradebook needs --csv, to name the sheet with the grades filled in")


def _checked_files(
    options: argparse.Namespace, students: list[Submission], lessons: list[Lesson]
) -> Gradebook | None:
    """Refuse a file that cannot be used, before minutes of marking. Return the grade sheet."""
    if _wants_a_zip(options):
        feedback.earlier_pages(options.feedback, lessons)
    elif options.feedback:
        files.check_new_folder(options.feedback)
    if not options.gradebook:
        if options.csv:
            marks.open_csv(options.csv, lessons)
        return None
    gradebook = Gradebook(read_export(options.gradebook, options.column), students, options.csv)
    for student in students:
        student.notes += gradebook.notes_on(student)
    return gradebook


def _write_table(options: argparse.Namespace, results: Results, lessons: list[Lesson]) -> None:
    if kept := marks.write_csv(options.csv, results, lessons):
        advice = "To take the marker's, empty the cell and mark again"
        _warn(f"What you typed in {visible(str(options.csv))} was kept. {advice}")
        _warn("\n".join(f"  {line}" for line in kept))


def _write_feedback(
    options: argparse.Namespace, students: list[Submission], results: Results, lessons: list[Lesson]
) -> None:
    if not _wants_a_zip(options):
        feedback.write_folder(options.feedback, results, lessons)
    elif by_hand := feedback.write_zip(options.feedback, students, results, lessons):
        _warn(
            f"{students[-1].sender.platform} cannot take back feedback on what these students "
            f"handed in. Send them their pages from the zip: {some(by_hand, len(by_hand))}."
        )


def _report(
    options: argparse.Namespace, outcome: ClassMarks, lessons: list[Lesson], filling: Filling | None
) -> None:
    if options.json:
        data: dict[str, Any] = marks.as_json(outcome.results)
        data |= {"unmarked": outcome.unmarked} if outcome.unmarked else {}
        data |= {"gradebook": {"grades": filling.grades, **filling.remarks}} if filling else {}
        print(json.dumps(data))
        return
    if len(outcome.results) > 1:
        print(marks.for_class(outcome.results, lessons))
    else:
        [(name, marked)] = outcome.results.items()
        print(feedback.Feedback(name, marked, lessons).text())
    if filling:
        students = plural(len(filling.grades), "student")
        print(f"\nGraded {students} in {visible(str(options.csv))}.")
        for kind, names in filling.remarks.items():
            if names:
                print(f"\n{REMARKS[kind]}", *(f"  {visible(name)}" for name in names), sep="\n")


def _tell_of_the_unmarked(outcome: ClassMarks) -> None:
    students = plural(len(outcome.results) + len(outcome.unmarked), "student")
    left = some(list(outcome.unmarked), 10)
    _warn(f"Marked {len(outcome.results):,} of {students}. These have no marks: {left}.")
    for trouble in filter(None, dict.fromkeys(outcome.unmarked.values())):
        names = some([name for name, why in outcome.unmarked.items() if why == trouble])
        _warn(f"handcraft: could not mark {names}: {trouble}")


def mark(options: argparse.Namespace, paths: Sequence[str]) -> int:
    """Mark, write the files and report. An interrupt keeps the marks that were made before it."""
    _check_options(options)
    # Students' files make the parsers warn of much that is no concern of the teacher's.
    with tidying_up_on_signals(), scratch_folder() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        students, lessons = marking.plan(paths, options.lessons, options.exercises, scratch, _warn)
        lessons = weighted(lessons, options.weights) if options.weights else lessons
        gradebook = _checked_files(options, students, lessons)
        marker = Marker(options.timeout, handed_out(options.exercises))
        with Progress(in_logs=True) as progress:
            outcome = marking.mark(students, lessons, marker, progress)
    results, filling = outcome.results, None
    try:
        if results and gradebook:
            filling = gradebook.fill(results, lessons)
        elif results and options.csv:
            _write_table(options, results, lessons)
        if results and options.feedback:
            _write_feedback(options, students, results, lessons)
    finally:  # the marks took a long time, so they are shown even if a file cannot be written
        if results:
            _report(options, outcome, lessons, filling)
        if filling and gradebook and gradebook.warning:
            _warn(f"\n{gradebook.warning}")
        if outcome.unmarked:
            _tell_of_the_unmarked(outcome)
    if outcome.interruption:
        raise outcome.interruption
    if outcome.unmarked:
        return 2
    return 0 if all(each.passed == len(each.marks) for each in results.values()) else 1
