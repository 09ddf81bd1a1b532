"""From a task and a function to a verdict. `check` and `mark` both go by this."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from itertools import product
from types import CodeType

from handcraft.errors import plural
from handcraft.inputs.generator import file_text
from handcraft.tutor import presenting
from handcraft.tutor.advice.errors import advice_on, describe
from handcraft.tutor.advice.pitfalls import pitfalls_in
from handcraft.tutor.checking.task import Task
from handcraft.tutor.checking.verdict import Verdict
from handcraft.tutor.findings import CRASH, METHOD, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import (
    Arguments,
    Function,
    attempt,
    call_text,
    name_of,
    their_place,
)
from handcraft.tutor.running.runner import Runner, Stopped, running
from handcraft.tutor.running.syntax import clue_at

_EMPTY_BODIES = ["...", "pass", "return", "return ...", "...\n pass", "pass\n ...", "...\n return"]
_TO_DO = "Write the function's body, then run this again."
_HIDDEN = "What your function printed is hidden. Call it yourself to see that."


@cache
def _empty_bytecodes() -> set[bytes]:
    """Whatever this version of Python makes of a function with nothing in it."""
    sources = [f"def f():\n {doc}{body}" for doc, body in product(["", "'doc'\n "], _EMPTY_BODIES)]
    modules = [
        compile(source, "", "exec")
        for source in [*sources, "def f(): 'doc'", "lambda: ...", "lambda: None"]
    ]
    return {c.co_code for module in modules for c in module.co_consts if isinstance(c, CodeType)}


def is_empty(function: Function) -> bool:
    """Whether a function has no body yet. One that works and forgets to return is not empty.

    >>> is_empty(lambda hand: ...), is_empty(lambda hand: 0), is_empty(lambda hand: print(hand))
    (True, False, False)
    """
    code = getattr(function, "__code__", None)
    if not isinstance(code, CodeType) or code.co_code not in _empty_bytecodes():
        return False
    result = attempt(function, *[None] * code.co_argcount)
    return result is None or result is ...


def _wrong_parameters(function: Function, arguments: Arguments) -> Finding | None:
    signature = attempt(inspect.signature, function)
    if isinstance(signature, Crash) or not isinstance(attempt(signature.bind, *arguments), Crash):
        return None
    has, needs = plural(len(signature.parameters), "parameter"), plural(len(arguments), "argument")
    return Finding(
        kind=CRASH,
        fault=f"Your function has {has}, but it is called with {needs}.",
        seen=f"The first call is {call_text(name_of(function), arguments)}.",
        advice="Keep the def line as the exercise gave it.",
        example=arguments,
    )


def _of_a_stop(task: Task, function: Function, stop: Stopped) -> Finding:
    return Finding(
        kind=CRASH,
        about=task.about(stop.arguments),
        fault=describe(stop.crash, "your function"),
        seen=f"The call was {call_text(name_of(function), stop.arguments)}.",
        advice=advice_on(stop.crash),
        example=stop.arguments,
        crash=stop.crash,
    )


def whole_check(task: Task, function: Function, runner: Runner, show_count: ShowCount) -> Diagnosis:
    """Judge a function's results and, if those are right, its methods."""
    result = task.examine(runner.guarded(function), name_of(function), show_count)
    if not result.findings:
        for method in task.methods:
            if finding := method(function, deepcopy(task.first_call())):
                return Diagnosis([finding])
    return result


def _result(
    task: Task, function: Function, runner: Runner, show_count: ShowCount
) -> Diagnosis | None:
    """None if the function has not been written yet."""
    if is_empty(function):
        return None
    if finding := _wrong_parameters(function, task.first_call()):
        return Diagnosis([finding])
    with suppress(Stopped):
        first = attempt(runner.guarded(function), *task.first_call())
        if isinstance(first, Crash) and isinstance(first.error, NotImplementedError):
            return None
        result = whole_check(task, function, runner, show_count)
    if runner.stopped:
        return Diagnosis([_of_a_stop(task, function, runner.stopped)])
    return result


def _with_its_traceback(finding: Finding) -> Finding:
    if not (place := finding.crash and their_place(finding.crash.error)):
        return finding
    return replace(finding, clue=clue_at(place.code.co_filename, place.line))


def _failure(task: Task, function: Function, found: Diagnosis) -> Verdict:
    first, *others = map(_with_its_traceback, found.findings)
    if first.kind != METHOD:
        first = replace(first, seen=" ".join([first.seen, *pitfalls_in(function)]).strip())
    return Verdict(
        status="failed",
        summary=presenting.summary(found.findings),
        findings=[first, *others],
        mistakes=found.mistakes,
        counterexample=deepcopy(tuple(first.example)) or (file_text(first.records),),
        right=found.right,
        draw=partial(task.picture, first),
    )


def verdict_on(
    task: Task,
    function: Function,
    show_count: ShowCount,
    on_slow: Callable[[], None] = lambda: None,
    share: float = 1.0,  # of the usual limit on a call
) -> Verdict:
    """Judge a function. The verdict has no replays, and no line from an edit."""
    task.first_call()  # the exercise's own code runs here, and is not charged to the learner
    with running() as runner:
        runner.on_slow, runner.share = on_slow, share
        result = _result(task, function, runner, show_count)
    if not result:
        return Verdict(status="not attempted", summary=_TO_DO)
    notes = [_HIDDEN] if runner.out.size or runner.err.size else []
    if result.findings:
        verdict = _failure(task, function, result)
    else:
        verdict, notes = Verdict(status="passed", summary=result.tried), [result.note, *notes]
    return replace(verdict, remarks=[("Note", note) for note in notes if note])
