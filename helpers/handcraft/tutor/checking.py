"""`check`: judge a learner's function, and name its mistake."""

import io
import os
import sys
from contextlib import redirect_stdout
from dataclasses import replace

from handcraft.errors import InputError, one_of
from handcraft.tutor import catalogue
from handcraft.tutor.exercises import EXERCISES
from handcraft.tutor.puzzle_tasks import PUZZLE_TASKS
from handcraft.tutor.tasks import Failure, Function, Task
from handcraft.tutor.trial import attempt, is_stub, short
from handcraft.tutor.verdict import ExerciseError, Verdict

TASKS = PUZZLE_TASKS | EXERCISES
LONG = 1000  # fewer cases than this are over too soon to need a count
_UNKNOWN = "unknown. No mistake that the tutor knows behaves exactly like this."


class _Muffler(io.TextIOBase):
    """Swallows what the function prints, which could be a line for every hand there is."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


class _Count:
    """Progress on one line. It goes by the count and not the clock, so nbval sees the same."""

    def __init__(self) -> None:
        self._out, self._line = sys.stdout, ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        if total >= LONG and (done == total or done % (total // 20) == 0):
            self._line = f"{stage}: {done:,} of {total:,}".ljust(len(self._line))
            print(f"\r{self._line}", end="", file=self._out, flush=True)

    def close(self) -> None:
        if self._line:
            print(file=self._out, flush=True)


def _failed(task: Task, failure: Failure) -> Verdict:
    mistakes = (
        catalogue.blame(task.game, lambda s: failure.reproduced_by(task.function_of(s)), False)
        if task.game
        else ()
    )
    causes = [str(mistake) for mistake in mistakes]
    causes += [advice for advice, slip in task.slips.items() if failure.reproduced_by(slip)][:1]
    remarks = failure.remarks + [("Mistake", cause) for cause in causes]
    if not {"Mistake", "Hint"} & dict(remarks).keys():
        remarks.append(("Cause", _UNKNOWN))
    names = catalogue.ids(mistakes)
    return Verdict("failed", failure.summary, remarks, names, failure.counterexample, failure.draw)


def _judge(task: Task, function: Function) -> Verdict:
    count, muffler = _Count(), _Muffler()
    try:
        with redirect_stdout(muffler):
            if is_stub(function, attempt(function, *task.first_case())):
                return Verdict("not attempted", "Write the function's body, then run this again.")
            found = task.examine(function, count)
    finally:
        count.close()
    verdict = Verdict("passed", found) if isinstance(found, str) else _failed(task, found)
    if muffler.used:
        note = ("Note", "What your function printed is hidden. Call it yourself to see that.")
        return replace(verdict, remarks=[*verdict.remarks, note])
    return verdict


def check(task: str, function: Function, *, strict: bool | None = None) -> Verdict:
    """Judge a function. `task` is an exercise's name, or one of the four whole puzzles.

    For `"camel_key"`, `"joker_key"` and `"poker_key"` the function takes a hand as a string and
    returns anything sortable, higher for stronger. For `"full_house"` it is like `solution`.

    With `strict`, which is the default when `HANDCRAFT_STRICT=1`, anything but a pass raises
    `ExerciseError`.

    >>> check("camel_key", lambda hand: ...).status
    'not attempted'
    """
    chosen = one_of(TASKS, task, "task")
    if not callable(function):
        raise InputError(
            f"check needs the function itself, with no brackets, not {short(function)}"
        )
    verdict = _judge(chosen, function)
    if strict is None:
        strict = os.environ.get("HANDCRAFT_STRICT") == "1"
    if strict and verdict.status != "passed":
        raise ExerciseError(f"{task}: {verdict!r}")
    return verdict
