"""What `check` adds to a failure: the line of an edit that works, and a replay of the example."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from handcraft.tutor.advice.search import find_an_edit
from handcraft.tutor.advice.wrong_results import Expectation
from handcraft.tutor.checking.judging import whole_check
from handcraft.tutor.checking.task import Task
from handcraft.tutor.checking.verdict import Verdict
from handcraft.tutor.findings import METHOD, Crash, ShowCount
from handcraft.tutor.running.calls import Arguments, Function, attempt, value_text
from handcraft.tutor.running.replay import Replay, of_a_stop, record
from handcraft.tutor.running.runner import Stopped, running

_IN_FULL = 120  # steps of a replay; more would make the learner wait for the verdict


def with_an_edit(task: Task, function: Function, verdict: Verdict, count: ShowCount) -> Verdict:
    """Search for one edit that cures a failure, and give its line to every finding."""
    findings = verdict.findings
    if findings[0].kind == METHOD:
        return verdict

    def passes(copy: Function) -> bool:
        with running() as runner:
            return not whole_check(task, copy, runner, count).findings

    def cases() -> list[Expectation]:
        return [*map(task.expectation, findings), *task.fresh_cases()]

    # The advice for a known slip says what to change, and an edit must not go another way.
    only_direct = any(each.is_a_known_slip or each.name for each in findings)
    if not (clue := find_an_edit(function, cases, passes, only_direct)):
        return verdict
    return replace(verdict, findings=[replace(each, clue=clue) for each in findings])


def first_difference(first: Any, second: Any, place: str = "") -> str:
    """Where a comparison of two keys is decided.

    >>> first_difference((2, [9, 5]), (2, [9, 7]))
    'They first differ at [1][1], where 5 is less than 7.'
    """
    has_items = type(first) is type(second) and isinstance(first, tuple | list | str | bytes)
    if has_items and not (isinstance(first, str) and len(first) == len(second) == 1):
        for n, (mine, other) in enumerate(zip(first, second, strict=False)):
            if mine != other:
                return first_difference(mine, other, f"{place}[{n}]")
        if len(first) != len(second):
            inside = f" in {place}" if place else ""
            return f"They are the same until one runs out of items{inside}, and that one is less."
    if not (first < second or second < first):
        return "They are equal." if first == second else "Neither is less than the other."
    way = "less" if first < second else "more"
    contrast = f"{value_text(first)} is {way} than {value_text(second)}."
    return f"They first differ at {place}, where {contrast}" if place else contrast


def _comparison(replays: list[Replay]) -> str:
    if len(replays) != 2 or any(replay.run.crash for replay in replays):
        return ""
    first, second = (f"{replay.call} gives {value_text(replay.run.value)}" for replay in replays)
    difference = attempt(first_difference, *(replay.run.value for replay in replays))
    if isinstance(difference, Crash):
        difference = f"Comparing them stops with {difference}."
    return f"{first}, and {second}. {difference}"


def with_replays(task: Task, function: Function, verdict: Verdict) -> Verdict:
    """Make the calls of a failure's first finding again, and add their replays to it."""
    finding = verdict.findings[0]
    calls: Sequence[Arguments] = [finding.example]
    expected = ""
    if finding.kind != METHOD:
        calls, _, expected = task.expectation(finding)
    if finding.crash and isinstance(finding.crash.error, Stopped):
        replays = [of_a_stop(function, finding.crash.error)]
    else:
        replays = [record(function, deepcopy(each), {}, _IN_FULL) for each in calls]
    marked = (finding.clue.file, finding.clue.line) if finding.clue else None
    replays = [
        replace(each, marked=marked, is_a_failure=True, ending=f"{each.ending} {expected}".strip())
        for each in replays
    ]
    return replace(verdict, replays=replays, comparison=_comparison(replays))
