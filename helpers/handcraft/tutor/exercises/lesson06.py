"""Bug hunt. Both exercises are whole keys. A property of the reader's own carries no mark."""

from handcraft import camel
from handcraft.camel import JOKER
from handcraft.signatures import counts
from handcraft.tutor.advice.errors import NO_RETURN
from handcraft.tutor.advice.wrong_results import Expectation, expecting
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.results import of_a_crash
from handcraft.tutor.checking.task import Task
from handcraft.tutor.exercises.cases import camel_hands
from handcraft.tutor.exercises.puzzles import TASKS
from handcraft.tutor.findings import VALUE, Crash, Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import Function, attempt, short


def right_promotion(hand: str) -> str:
    return camel.promoted_signature(hand, JOKER)


def third_promotion(hand: str) -> str:
    largest, *others = counts(hand)
    return "".join(map(str, [largest + hand.count(JOKER), *others]))


def _on_a_right_rule(function: Function, name: str, hand: str) -> Finding | None:
    example = right_promotion, hand
    got, call = attempt(function, *example), f"{name}(right_promotion, {hand!r})"
    if isinstance(got, Crash):
        return of_a_crash(got, example, call)
    if got is True:
        return None
    fault, advice = "It must return True or False.", NO_RETURN if got is None else ""
    if got is False:
        fault = "It is false even for a right rule, so it is not a property."
        advice = f"The right signature of {hand} is {right_promotion(hand)!r}."
    seen = f"{call} gives {short(got)}."
    return Finding(kind=VALUE, fault=fault, seen=seen, advice=advice, example=example)


def _examine_a_property(function: Function, name: str, show_count: ShowCount) -> Diagnosis:
    """A right rule must always pass it, and the lesson's wrong rule must not."""
    for hand in camel_hands():
        if finding := _on_a_right_rule(function, name, hand):
            return Diagnosis([finding])
    for hand in camel_hands():
        if attempt(function, third_promotion, hand) is False:
            tried = f"It holds for a right rule on all {len(camel_hands()):,} hands tried"
            return Diagnosis(tried=f"{tried}, and it catches third_promotion on {hand}.")
    finding = Finding(
        kind=VALUE,
        fault="It holds for a right rule, but it was never false for third_promotion.",
        advice=f"That gives {third_promotion('KTJJT')!r} for KTJJT. What is strange about it?",
        example=(third_promotion, "KTJJT"),
    )
    return Diagnosis([finding])


def _expectation(finding: Finding) -> Expectation:
    if finding.example[0] is right_promotion:
        return expecting(finding.example, True)
    return expecting(finding.example, False)._replace(
        in_words="It should give False for some hand."
    )


EXERCISES: dict[str, Task | Exercise] = {
    "mended_key": TASKS["camel_key"],
    "joker_key": TASKS["joker_key"],
}
STEPS: dict[str, Task | Exercise] = {
    "my_property": Task(
        first_call=lambda: (right_promotion, "KTJJT"),
        examine=_examine_a_property,
        expectation=_expectation,
        fresh_cases=list,
    )
}
