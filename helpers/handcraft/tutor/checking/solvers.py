"""Judging a function that solves a whole puzzle."""

import numbers
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from handcraft import full_house, show
from handcraft.drawing.picture import Picture
from handcraft.errors import plural
from handcraft.full_house import Case
from handcraft.inputs.generator import file_text
from handcraft.tutor.advice import wrong_results
from handcraft.tutor.advice.wrong_results import Expectation, Trial, expecting
from handcraft.tutor.checking.keys import of_hands
from handcraft.tutor.checking.results import of_a_crash, result_of
from handcraft.tutor.checking.task import Maker, Method, Task, made
from handcraft.tutor.diagnosis.solution import Solution
from handcraft.tutor.diagnosis.totals import RankingExaminer
from handcraft.tutor.findings import NO_ANSWER, VALUE, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.games.house_examiner import diagnose_house, everything, probe
from handcraft.tutor.running.calls import Arguments, Function, attempt, call_text, short

_HUGE = 10**100


def _case_in(arguments: Arguments) -> Case:
    if len(arguments) > 1:
        return Case(*arguments)
    n, cap, *faces = map(int, arguments[0].split())
    return Case(n, cap, faces)


def _of_faces(finding: Finding) -> Picture | None:
    if not finding.records:
        return None
    [case] = finding.records
    answer = full_house.solution(*case)
    return show.faces(f"With a cap of {case.cap}, the answer is {answer}", case.faces, answer)


def house_task(*, fresh: Maker, from_text: bool = False, methods: Sequence[Method] = ()) -> Task:
    """The full house, from its three arguments or, with `from_text`, from the text of a case."""

    def arguments_for(case: Case) -> Arguments:
        return (file_text([case]),) if from_text else tuple(case)

    def of_a_case(case: Case) -> Expectation:
        return expecting(arguments_for(case), full_house.solution(*case))

    def examine(function: Function, name: str, show_count: ShowCount) -> Diagnosis:
        found = diagnose_house(lambda case: result_of(function, arguments_for(case)), show_count)
        tried = plural(len(everything()), "case")
        return replace(found, tried=f"Your function is right on all {tried}.")

    def expectation(finding: Finding) -> Expectation:
        return of_a_case(finding.records[0] if finding.records else _case_in(finding.example))

    return Task(
        first_call=lambda: arguments_for(probe()[-1]),
        examine=examine,
        expectation=expectation,
        fresh_cases=lambda: [*map(of_a_case, [*made(fresh, "search", 200), *probe()])],
        methods=methods,
        picture=_of_faces,
    )


def _whole_number(got: Any) -> int | Crash:
    if isinstance(got, Crash):
        return got
    if isinstance(got, int | float) and abs(got) > _HUGE:
        return Crash(f"gives {short(got)}, which is far too large", NO_ANSWER)
    if isinstance(got, numbers.Real) and float(got).is_integer():
        return int(got)  # type: ignore[call-overload, no-any-return]
    return Crash(f"gives {short(got)}, which is not a whole number", NO_ANSWER)


def _not_a_number(name: str, trials: list[Trial]) -> Finding | None:
    """What is wrong, if the results for easy inputs are not numbers at all."""
    arguments, got, expected = min(trials, key=lambda trial: len(trial.arguments[0]))
    call = call_text(name, arguments)
    if all(isinstance(trial.got, Crash) for trial in trials):
        return of_a_crash(got, arguments, f"{call}, which should give {expected}")
    if any(isinstance(trial.got, Crash | numbers.Real) for trial in trials):
        return None
    fault, advice = wrong_results.pattern(trials, trials) or ("Its result is not a number.", "")
    seen = f"{call} gives {short(got)}, but the answer is {expected}."
    return Finding(kind=VALUE, fault=fault, seen=seen, advice=advice, example=arguments)


def total_task(*, examiner: RankingExaminer, fresh: Maker, methods: Sequence[Method]) -> Task:
    """From the whole text of an input to its answer. The course's rules hold in every case."""

    def answer(text: str) -> Any:
        return examiner.game.answer([*examiner.game.reader(text.encode())])

    def of_a_text(text: str) -> Expectation:
        return expecting((text,), answer(text))

    def examine(function: Function, name: str, show_count: ShowCount) -> Diagnosis:
        def solve(text: str) -> int | Crash:
            show_count(0, 0)  # nobody knows yet how many inputs it will take
            return _whole_number(attempt(function, text))

        easy = map(file_text, examiner.easy())
        trials = [Trial((text,), attempt(function, text), answer(text)) for text in easy]
        if finding := _not_a_number(name, trials):
            return Diagnosis([finding])
        found = examiner.diagnose_fully(solution := Solution(solve, "your function"))
        tried = plural(len(solution.runs), "input")
        return replace(found, tried=f"Your function is right on all {tried}, which try every rule.")

    def expectation(finding: Finding) -> Expectation:
        return of_a_text(file_text(finding.records) if finding.records else finding.example[0])

    def picture(finding: Finding) -> Picture | None:
        return of_hands(finding, examiner.ladder) if len(finding.example) == 2 else None

    return Task(
        first_call=lambda: (file_text(examiner.easy()[0]),),
        examine=examine,
        expectation=expectation,
        fresh_cases=lambda: [*map(of_a_text, made(fresh, "search", 100))],
        methods=methods,
        picture=picture,
    )
