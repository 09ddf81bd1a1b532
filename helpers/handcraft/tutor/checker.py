"""`check`: judge a learner's function, tell what is wrong with it, and note a pass."""

import os
import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from handcraft.course import progress
from handcraft.errors import InputError, one_of
from handcraft.tutor.checking import helping, methods
from handcraft.tutor.checking.exercise import Exercise, as_task
from handcraft.tutor.checking.judging import verdict_on
from handcraft.tutor.checking.task import Task
from handcraft.tutor.checking.verdict import ExerciseError, Verdict
from handcraft.tutor.exercises import TASKS
from handcraft.tutor.running.calls import Function, name_of, short
from handcraft.tutor.running.runner import SLOW

PAUSE = 0.5  # seconds before the status line appears, and between its changes
_WAITING = "One call is taking a long time. It may only be slow, so the tutor waits for it."
_ONLY_SLOW = f"It is slow, though: one call took more than {SLOW} seconds."


def _in_a_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class StatusLine:
    """Says how far a long check has got. Call it with a stage, and how many cases are done.

    It is gone when the check ends. So a notebook stores only the verdict, for nbval to compare.
    """

    def __init__(self) -> None:
        self.was_slow = False
        self._text, self._changed = "", time.monotonic()
        self._terminal = sys.stderr  # the runner will soon take its place
        self._output: Any = None  # in a notebook

    def __call__(self, stage: str, done: int, total: int) -> None:
        if total and time.monotonic() - self._changed >= PAUSE:
            self._show(f"{stage}: {done:,} of {total:,}")

    def tell_of_a_slow_call(self) -> None:
        """Say why nothing seems to happen."""
        self.was_slow = True
        if self._text != _WAITING:
            self._show(_WAITING)

    def close(self) -> None:
        """Take the line away."""
        if self._text:
            self._show("")

    def _show(self, text: str) -> None:
        if _in_a_notebook():
            from IPython.display import display

            # nbval ignores updates. So the output starts empty, and all its text is an update.
            self._output = self._output or display(display_id=True)  # type: ignore[no-untyped-call]
            self._output.update({"text/plain": text} if text else {}, raw=True)
        else:
            print(f"\r{text:{len(self._text)}}\r", end="", file=self._terminal, flush=True)
        self._text, self._changed = text, time.monotonic()


def _judged(task: Task, function: Function) -> Verdict:
    with closing(StatusLine()) as line:
        verdict = verdict_on(task, function, partial(line, "Checking"), line.tell_of_a_slow_call)
        if verdict.status == "failed":
            count = partial(line, "Trying a small change on a copy")
            verdict = helping.with_an_edit(task, function, verdict, count)
            return helping.with_replays(task, function, verdict)
    if line.was_slow and verdict.status == "passed":
        return replace(verdict, remarks=[*verdict.remarks, ("Note", _ONLY_SLOW)])
    return verdict


def _recorded_as_progress(task: object, function: Function, verdict: Verdict) -> Verdict:
    """Tell the course's record of a verdict on an exercise. A pass then says what comes next."""
    name, entry = name_of(function), next((e for e in progress.entries() if e.name == task), None)
    # Lessons and steps try other functions on the task that `my_joker_key` is judged by.
    if not entry or entry.function not in (entry.name, name):
        return verdict
    cells = getattr(sys.modules["__main__"], "In", None)  # where IPython keeps those that ran
    if isinstance(cells, list) and verdict.status != "not attempted":
        progress.note(entry, verdict.status == "passed", map(str, cells))
    if verdict.status != "passed":
        return verdict
    return replace(verdict, remarks=[*verdict.remarks, ("Next", progress.after(entry))])


def check(
    task: str | Exercise | Task, function: Function, *, strict: bool | None = None
) -> Verdict:
    """Judge a function. `task` is the name of an exercise or a whole puzzle, or an `Exercise`.

    For `"camel_key"`, `"joker_key"` and `"poker_key"` the function takes a hand as a string and
    returns anything sortable, higher for stronger. For `"full_house"` it is like `solution`. For
    `"camel_part1"`, `"camel_part2"`, `"poker_wins"` and `"best_full_house"` it takes the whole text
    of an input and returns the answer.

    With `strict`, which is the default when `HANDCRAFT_STRICT=1`, anything but a pass raises
    `ExerciseError`.

    >>> check("camel_key", lambda hand: ...).status
    'not attempted'
    """
    chosen = task if isinstance(task, Task | Exercise) else one_of(TASKS, task, "task")
    if not callable(function):
        raise InputError(
            f"check needs the function itself, with no brackets, not {short(function)}"
        )
    if isinstance(task, str) and not methods.is_from_the_tutor(function):
        chosen = methods.without_borrowing(task, chosen, function)
    verdict = _recorded_as_progress(task, function, _judged(as_task(chosen), function))
    if strict is None:
        strict = os.environ.get("HANDCRAFT_STRICT") == "1"
    if strict and verdict.status != "passed":
        label = task if isinstance(task, str) else getattr(function, "__name__", "exercise")
        raise ExerciseError(f"{label}: {verdict!r}")
    return verdict
