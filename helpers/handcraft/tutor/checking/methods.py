"""Rules on how a function does its work: not by the course's own solvers, and not row by row."""

import re
import sys
from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from types import FrameType
from typing import Any

from handcraft.course import progress
from handcraft.course.lessons import cells_of, worked_solution
from handcraft.inputs import LESSONS
from handcraft.tutor.checking.exercise import Exercise, as_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.findings import METHOD, Finding
from handcraft.tutor.running.calls import Arguments, Function, name_of, without_its_cache
from handcraft.tutor.running.runner import running

_SOLVER = re.compile(r"handcraft\.(camel|poker|full_house|bulk|games|showdown|tutor)")
_CALLS_FOR_THEM = re.compile(r"handcraft\.tutor\.(running|advice\.search)")


def _borrowings(function: Function, arguments: Arguments) -> tuple[Any, list[tuple[str, Any]]]:
    """A function's result, and the name and result of each call that it makes to a solver."""
    calls = []

    def notice(frame: FrameType, event: str, result: Any) -> None:
        frame.f_trace_lines = False
        module = frame.f_globals.get("__name__", "")
        caller = frame.f_back.f_globals.get("__name__", "") if frame.f_back else ""
        # The function may be the solver itself, under another name or inside a partial.
        is_theirs = not caller.startswith("handcraft.") or _CALLS_FOR_THEM.match(caller)
        if (
            event == "return"
            and is_theirs
            and _SOLVER.match(module)
            and not _CALLS_FOR_THEM.match(module)
        ):
            calls.append((f"{module.removeprefix('handcraft.')}.{frame.f_code.co_name}", result))

    function = without_its_cache(function)  # a remembered answer would hide where it came from
    with running() as runner:
        return runner.run(function, arguments, notice, everywhere=True).value, calls


def own_work(
    function: Function, arguments: Arguments, allowed: Collection[str] = (), may_build: bool = False
) -> Finding | None:
    """A finding, if the function asks the tutor, or uses any of the solvers but those allowed.

    With `may_build`, it can use them all, as long as it does more than pass on one result.
    """
    answer, calls = _borrowings(function, arguments)
    builds = may_build and not (len(calls) == 1 and calls[0][1] is answer)
    for name, _ in calls:
        if name.startswith("tutor.") or not (builds or name.rpartition(".")[2] in allowed):
            fault = f"The answers are right, but the work is done by the course's own {name}."
            advice = "Write that part yourself."
            return Finding(kind=METHOD, fault=fault, advice=advice, example=arguments)
    return None


def no_loop_over_rows(function: Function, arguments: Arguments) -> Finding | None:
    """A finding, if more rows in an array make the function take more steps of Python."""

    def steps(rows: int) -> int:
        events = list[str]()
        with running() as runner:
            array = arguments[0].repeat(rows, axis=0)
            runner.run(
                function, (array,), lambda _, event, __: events.append(event), everywhere=True
            )
        return len(events)

    if steps(600) - steps(100) < 500:
        return None
    fault = "The answers are right, but the function loops over the rows."
    advice = (
        "Work on whole columns, such as ranks[:, 0] == ranks[:, 1], and let NumPy do the looping."
    )
    return Finding(kind=METHOD, fault=fault, advice=advice, example=arguments)


def _allowed(entry: progress.Entry) -> set[str]:
    """The course's functions that an answer may call, by name.

    Those are what the lesson has defined above the exercise, and what its solution calls.
    """
    cells = cells_of(LESSONS / entry.lesson)
    place = next(n for n, cell in enumerate(cells) if f'check("{entry.name}"' in cell["source"])
    above = "\n".join(cell["source"] for cell in cells[:place] if cell["cell_type"] == "code")
    called = re.findall(r"(?<!def )\b(\w+)\(", worked_solution(cells[place:]))
    return {*re.findall(r"(?m)^def (\w+)", above), *called}


@cache
def _with_the_rule(entry: progress.Entry, task: Task | Exercise) -> Task:
    # A small exercise may build on the solvers. A whole key would be nothing without them.
    rule = partial(own_work, allowed=_allowed(entry), may_build=isinstance(task, Exercise))
    return replace(as_task(task), methods=[*task.methods, rule])


def _is_being_answered(entry: progress.Entry, function: Function) -> bool:
    """`"joker_key"` is an exercise in one lesson. Anywhere else, it takes any function."""
    if entry.function in (entry.name, name_of(function)):
        return True
    of_the_lesson = (each.function for each in progress.entries() if each.lesson == entry.lesson)
    return any(hasattr(sys.modules["__main__"], name) for name in of_the_lesson)


def without_borrowing(name: str, task: Task | Exercise, function: Function) -> Task:
    """The task, with an exercise's rule that the course's solvers may not do its work."""
    entry = next((each for each in progress.entries() if each.name == name), None)
    if entry is None or own_work in task.methods or not _is_being_answered(entry, function):
        return as_task(task)
    return _with_the_rule(entry, task)


def is_from_the_tutor(function: Function) -> bool:
    """Whether it is one of the solutions by which the tutor judges."""
    return str(getattr(function, "__module__", "")).startswith("handcraft.tutor.")
