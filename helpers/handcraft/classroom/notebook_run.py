"""Running one notebook and judging its functions, in the Python that `kernels` starts for it.

The work is done in steps: one statement, or one check. So an error costs only what needed that
statement. Each step is announced in a journal, and if it never ends, eats memory or kills this
process, `kernels` starts the notebook again with that step among the job's `losses`.
"""

import builtins
import json
import os
import pdb
import pickle
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import psutil
from IPython.core import debugger
from IPython.core.inputtransformer2 import leading_empty_lines
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from handcraft import tutor
from handcraft.classroom.assignments import Assignment, load_exercises, module_name
from handcraft.classroom.marks import FAILED, MISSING, NOT_ATTEMPTED, PASSED, TIMED_OUT, Mark
from handcraft.classroom.notebooks import Statement, statements
from handcraft.errors import visible
from handcraft.tutor import presenting
from handcraft.tutor.checker import check
from handcraft.tutor.checking import methods
from handcraft.tutor.checking.exercise import as_task
from handcraft.tutor.checking.judging import verdict_on
from handcraft.tutor.exercises import EXERCISES
from handcraft.tutor.findings import HANG, ShowCount
from handcraft.tutor.running.calls import Function
from handcraft.tutor.running.scratch import SHORTAGES

JOB, JOURNAL = "job", "journal"  # files in the scratch folder; the journal is lines of JSON
NO_ROOM = 74  # the exit code if the journal cannot be written
USUAL_TIMEOUT = 30  # seconds, for which a call has the same limit as in `check`
CHECK_FACTOR = 4  # times the timeout, for one call in a check. The tutor's own limit comes first
_SHORTAGE = re.compile(rf"\[Errno ({'|'.join(map(str, SHORTAGES))})\][\w ]*")
_own_exercises = cache(load_exercises)


class Error(NamedTuple):
    """Why a step did not finish."""

    message: str
    status: str = FAILED  # of an exercise that needed the step

    def as_mark(self, what: str) -> Mark:
        """The mark of an exercise that needed the step. `what` names the step."""
        sentence = f"{what} did not finish: {self.message}"
        return Mark(self.status, sentence, (sentence,))


class Job(NamedTuple):
    """A notebook to mark."""

    cells: list[tuple[str, str]]  # what to call each one, and its code
    assignments: list[Assignment]
    timeout: float
    losses: dict[str, Error]  # the steps that ended an earlier run, and are now left out


def _do_nothing(*arguments: Any, **keywords: Any) -> None:
    pass


def _printable(text: str) -> str:
    return "\n".join(map(visible, text.split("\n")))


def _error_from(error: BaseException) -> Error:
    text = str(error)
    if isinstance(error, SyntaxError) and error.lineno:  # without IPython's name for the cell
        text = f"{error.msg} (line {error.lineno})"
    return Error(visible(f"{type(error).__name__}: {text[:200]}".removesuffix(": ")))


def _exercise_in(variables: dict[str, Any], name: str) -> Any:
    """The exercise of this name among the variables of a teacher's file, if it is there."""
    tables = variables.get("EXERCISES", {}).values()
    return next((tasks[name] for tasks in tables if name in tasks), None)


def judge(
    assignment: Assignment,
    function: Function,
    show_count: ShowCount = _do_nothing,
    share: float = 1,
) -> Mark:
    """The mark for a function. Each call gets `share` times the limit that it has in `check`."""
    if assignment.file:
        task = as_task(_exercise_in(_own_exercises(assignment.file), assignment.name))
    else:
        task = methods.without_borrowing(assignment.name, EXERCISES[assignment.name], function)
    verdict = verdict_on(task, function, show_count, share=share)
    crashes = [finding.crash for finding in verdict.findings if finding.crash]
    unknown = [crash.error.name for crash in crashes if isinstance(crash.error, NameError)]
    return Mark(
        status=TIMED_OUT if any(crash.problem == HANG for crash in crashes) else verdict.status,
        advice=_printable("\n".join(map(presenting.as_text, verdict.findings))),
        html=_printable(presenting.as_html(verdict.findings, right=verdict.right)),
        headlines=tuple(visible(finding.headline) for finding in verdict.findings),
        lacks=visible(next(filter(None, unknown), "")),
    )


def _unattended_shell() -> Any:
    """An IPython that draws no pictures, keeps no history and waits at no breakpoint."""
    shell: Any = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    sys.breakpointhook = pdb.set_trace = debugger.set_trace = _do_nothing
    shell.showtraceback = shell.showsyntaxerror = shell.enable_gui = _do_nothing
    shell.display_formatter.format = lambda *arguments, **keywords: ({}, {})
    shell.ask_exit = sys.exit  # so that exit() ends only its statement
    # Empty lines above a statement give it the line numbers that it has in its cell.
    shell.input_transformer_manager.cleanup_transforms.remove(leading_empty_lines)
    # As in Jupyter, the student's modules come after the standard library and before the packages.
    sys.path.insert(next((n for n, p in enumerate(sys.path) if p.endswith("-packages")), 0), "")
    return shell


class _LazyVerdict:
    """A verdict that is worked out only if the notebook looks into it."""

    def __init__(self, verdict: Callable[[], object]) -> None:
        self._verdict = cache(verdict)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._verdict(), name)


@dataclass
class _Version:
    """A function that had an exercise's name, or was given to `check`, at some statement."""

    assignment: Assignment
    function: Function
    place: int
    mark: Mark | None = None


class _Run:
    """One run of a notebook, from the top."""

    def __init__(self, job: Job, write: Callable[..., None]) -> None:
        self._job, self._write, self._code = job, write, list(statements(job.cells))
        self._shell, self._place = _unattended_shell(), 0
        self._errors: dict[int, Error] = {}  # under the places of their statements
        self._versions: list[_Version] = []
        self._named: dict[str, object] = {}  # what each exercise's function name last stood for
        self._troubles: dict[str, str] = {}  # the exercises whose check itself broke down
        self._was_checked = False  # whether the present statement has called `check`
        setattr(tutor, "check", self._note_a_check)  # noqa: B010
        vars(builtins)["_course_check"] = self._note_a_check  # where %reset does not reach

    def _announce(self, step: str, limit: float) -> None:
        self._write(step=step, limit=limit, memory=psutil.Process().memory_info().rss)

    def _note(self, assignment: Assignment, function: Function) -> None:
        waiting = (each for each in self._versions if each.mark is None)
        if not any(each.assignment is assignment and each.function is function for each in waiting):
            self._versions.append(_Version(assignment, function, self._place))

    def _note_a_check(self, task: Any, function: Function, *, strict: object = None) -> object:
        """Stands in for `check`. A teacher's exercise comes from the student's copy of the file."""
        for each in self._job.assignments:
            theirs = getattr(sys.modules.get(module_name(each.file)), "__dict__", {})
            is_meant = task == each.name or task is _exercise_in(theirs, each.name)
            if is_meant and callable(function):
                self._note(each, function)
                self._was_checked = True
        return _LazyVerdict(partial(check, task, function, strict=False))

    def _run_statement(self, place: int) -> None:
        self._place, self._was_checked, step = place, False, f"statement {place}"
        self._errors.pop(place, None)
        if step in self._job.losses:
            self._errors[place] = self._job.losses[step]
            return
        # The check of an exercise is the course's, whatever the name `check` means by now.
        names = "|".join(each.name for each in self._job.assignments)
        start = rf"""\A(\s*)check(?=\(\s*["']({names})["'])"""
        source = re.sub(start, r"\1_course_check", self._code[place].source)
        self._announce(step, self._job.timeout)
        result = self._shell.run_cell(source)
        if not result.success:
            self._errors[place] = _error_from(result.error_before_exec or result.error_in_exec)
        for each in self._job.assignments:
            function = self._shell.user_ns.get(each.function)
            if callable(function) and function is not self._named.get(each.name):
                self._named[each.name] = function
                self._note(each, function)

    def _marks_of(self, assignment: Assignment) -> list[Mark]:
        return [v.mark for v in self._versions if v.assignment is assignment and v.mark]

    def _judge(self, version: _Version) -> Mark:
        assignment, timeout, due = version.assignment, self._job.timeout, 0.0
        step = f"check of {assignment.name} from statement {version.place}"
        if passes := [mark for mark in self._marks_of(assignment) if mark.status == PASSED]:
            return passes[0]
        if step in self._job.losses:
            return self._job.losses[step].as_mark("The check")

        def show_life(*count: object) -> None:
            nonlocal due
            if time.monotonic() >= due:
                self._announce(step, CHECK_FACTOR * timeout)
                due = time.monotonic() + 0.5

        show_life()
        try:
            return judge(assignment, version.function, show_life, max(1, timeout / USUAL_TIMEOUT))
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            if not isinstance(error, KeyboardInterrupt):  # only the student's code raises that
                self._troubles[assignment.name] = _error_from(error).message
            return _error_from(error).as_mark("The check")

    def _run(self, places: list[int]) -> None:
        """Run statements. Judge at each `check` and each cell's end, before a name is reused."""
        for _, in_cell in groupby(places, lambda place: self._code[place].cell):
            for place in (cell := list(in_cell)):
                self._run_statement(place)
                if self._was_checked or place == cell[-1]:
                    for version in self._versions:
                        version.mark = version.mark or self._judge(version)

    def _try_again(self) -> None:
        """Repeat what failed for lack of a name. A student may define a helper below its use."""
        tried: list[int] = []
        while True:
            early = sorted(n for n, e in self._errors.items() if e.message.startswith("NameError"))
            if early == tried:
                break
            self._run(tried := early)
        latest = {version.assignment.name: version for version in self._versions}
        for version in self._versions:
            if not (before := version.mark) or before.status != FAILED:
                continue
            if before.lacks or version is latest[version.assignment.name]:
                mark = self._judge(version)
                version.mark = mark if before.lacks or mark.status == PASSED else before

    def _final_mark(self, assignment: Assignment) -> Mark:
        """A pass counts wherever it stands. Otherwise the last version that has a body does."""
        marks = self._marks_of(assignment)
        if passes := [mark for mark in marks if mark.status == PASSED]:
            return passes[0]
        failed = [(self._code[place], error) for place, error in self._errors.items()]
        if written := [mark for mark in marks if mark.status != NOT_ATTEMPTED]:
            return _to_blame(written[-1].lacks, failed) or written[-1]
        if blame := _to_blame(assignment.function, failed):
            return blame
        for statement, error in failed:
            if not statement.is_valid and assignment.is_in(statement.source):
                return error.as_mark(f"The cell that checks {assignment.name}")
        if marks:
            return marks[-1]
        advice = f"The notebook has no function called {assignment.function}."
        return Mark(MISSING if assignment.has_stub else NOT_ATTEMPTED, advice)

    def _notes(self, marks: dict[str, Mark]) -> list[str]:
        """Each statement that was left out, and the first error if it may have cost a mark."""
        places = {place for place in self._errors if f"statement {place}" in self._job.losses}
        if self._errors and any(mark.status in (FAILED, MISSING) for mark in marks.values()):
            places.add(min(self._errors))
        return [
            f"{self._code[place].cell} did not finish: {self._errors[place].message}"
            for place in sorted(places)
        ]

    def _trouble(self, marks: dict[str, Mark]) -> str:
        """Why a lost mark may be the marker's fault, such as a full disk; nothing if it is not."""
        lost = [name for name, mark in marks.items() if mark.status != PASSED]
        said = [error.message for error in self._errors.values()] + [marks[n].advice for n in lost]
        if lost and (shortage := _SHORTAGE.search(" | ".join(said))):
            return shortage[0].strip()
        broken = (name for name in lost if name in self._troubles)
        return next((f"the check of {n} broke down with {self._troubles[n]}" for n in broken), "")

    def mark(self) -> None:
        """Do the job, and write its result in the journal."""
        self._run(list(range(len(self._code))))
        self._try_again()
        marks = {each.name: self._final_mark(each) for each in self._job.assignments}
        self._write(marks=marks, notes=self._notes(marks), trouble=self._trouble(marks))


def _to_blame(name: str, failed: list[tuple[Statement, Error]]) -> Mark | None:
    """The mark for an exercise that lacks a name, if a statement that failed should define it."""
    for statement, error in failed:
        if name and statement.defines(name):
            return error.as_mark(f"The code that defines {name}")
    return None


def _end_with(marker: psutil.Process) -> None:
    marker.wait()
    os._exit(1)


def main(scratch: str, marker: str) -> None:
    """Do the job in a scratch folder. Then wait to be stopped by the process numbered `marker`."""
    journal = os.open(Path(scratch, JOURNAL), os.O_WRONLY | os.O_APPEND)

    def write(**entry: object) -> None:
        line = f"{json.dumps(entry)}\n".encode()
        try:
            while line:
                line = line[os.write(journal, line) :]
        except OSError:
            os._exit(NO_ROOM)

    guard = Thread(target=_end_with, args=[psutil.Process(int(marker))], daemon=True)
    guard.start()
    _Run(pickle.loads(Path(scratch, JOB).read_bytes()), write).mark()
    guard.join()
