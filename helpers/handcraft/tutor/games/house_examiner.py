"""The cases that a solution to the full house is tried on, and the faults that give its answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, combinations, islice, permutations, product
from random import Random
from typing import Any

from handcraft import full_house, games
from handcraft.full_house import ACE, NO_HOUSE, Case
from handcraft.inputs import dealing
from handcraft.signatures import counts
from handcraft.tutor import sections, shrinking
from handcraft.tutor.advice import wrong_results
from handcraft.tutor.advice.errors import WAVERING, advice_on, describe
from handcraft.tutor.advice.traits import unlikely_trait
from handcraft.tutor.diagnosis.faults import Advice, Fault, Records, Suspect, Total
from handcraft.tutor.diagnosis.solution import (
    EXPLAINED,
    RIGHT,
    UNEXPLAINED,
    Examiner,
    OutOfRunsError,
    Sized,
    Solution,
)
from handcraft.tutor.findings import (
    CHOICE,
    CRASH,
    INCONSISTENT,
    VALUE,
    Crash,
    Diagnosis,
    Finding,
    ShowCount,
)
from handcraft.tutor.games.house_faults import CATALOGUE, HouseSteps
from handcraft.tutor.running.calls import short

Solve = Callable[[Case], Any]  # gives an answer or a Crash

_FEW = 20  # cases, for a slow program
_RULES = Advice(
    "A full house takes three of one face and two of another, and costs at most the cap. "
    "The higher triple wins, and then the higher pair.",
    sections.HOUSE_RULES,
)
_PRAISE = {  # for these steps
    "the rank of the ace": ("rank", "prefer"),
    "the cost of the ace": ("ace",),
    "the cap": ("cost", "fits"),
    "which faces can be used": ("is_triple", "is_pair", "may_pair"),
    "comparing the triples before the pairs": ("prefer", "search"),
}


def fewer_faces(case: Case) -> Iterator[Case]:
    """The case without one of its faces, or without one copy of it."""
    for face in dict.fromkeys(case.faces):
        place = case.faces.index(face)
        others = [card for card in case.faces if card != face]
        for faces in others, case.faces[:place] + case.faces[place + 1 :]:
            if faces:
                yield Case(len(faces), case.cap, faces)


def house_neighbours(case: Case) -> Iterator[Case]:
    """Cases with fewer faces, a lower face or a lower cap."""
    yield from fewer_faces(case)
    yield case._replace(faces=sorted(case.faces))
    yield from (case._replace(cap=cap) for cap in range(min(case.cap, 70)))
    for old in sorted(set(case.faces) - {1}):
        faces = [card - (card == old) for card in case.faces]
        yield from (Case(case.n, case.cap - cut, faces) for cut in (0, 2, 3) if cut <= case.cap)


def house_size(case: Case) -> tuple[Any, ...]:
    """Small means few faces, then low ones, then a low cap."""
    return case.n, sum(case.faces), case.cap, case.faces


def at_every_cap(rng: Random, copies: dict[int, int]) -> list[Case]:
    """One set of faces, with the cap at and just below each cost that could matter."""
    faces = [face for face, count in copies.items() for _ in range(count)]
    rng.shuffle(faces)
    costs = {full_house.cost(*house) for house in full_house.houses(faces)}
    caps = sorted({100, *costs, *(cost - 1 for cost in costs)})
    return [Case(len(faces), cap, faces) for cap in caps]


def _with_n_as_a_face() -> list[Case]:
    """One more card with the face n would change the answer, so the first line must be left out."""
    heaps = [[6, 6, 9, 9, 2, 3], [5, 5, 8, 8, 2], [7, 4, 4, 4, 2, 3, 9], [8, 8, 3, 3, 3, 2, 2, 5]]
    return [Case(len(faces), 50, faces) for faces in heaps]


def _crowded(rng: Random, count: int) -> list[list[Case]]:
    """Heaps with several triples and pairs at once, each at every cap. Every other has aces."""
    heaps = [{1: 3, 2: 3, 12: 2, 13: 2}, {5: 3, 3: 3, 1: 2, 9: 2}]
    for number in range(count):
        faces = [*[1] * (number % 2), *rng.sample(range(2, 14), 4)]
        heaps.append({face: rng.choice([2, 2, 3, 3, 4]) for face in faces})
    return [at_every_cap(rng, heap) for heap in heaps]


def most_of_a_deck() -> list[Case]:
    """Twelve faces or all thirteen, so that an answer may lie far down any list of them."""
    rng = Random("most of a deck")
    heaps = [dict.fromkeys(range(1, 14), 4), dict.fromkeys(range(2, 14), 3)]
    return [case for heap in heaps for case in at_every_cap(rng, heap)]


@cache
def probe() -> list[Case]:
    """Small cases around the ace, and a spread of larger ones."""
    rng, cases = Random("house probe"), []
    for copies in product([0, 2, 3, 5], [0, 1, 3], [0, 2, 3], [0, 2, 4]):
        if any(copies):
            cases += at_every_cap(rng, dict(zip([1, 2, 4, 13], copies, strict=True)))
    for low, high in (2, 13), (8, 1):  # a slightly better triple against a far better pair
        cases += at_every_cap(rng, {low: 3, low + 1: 3, high: 2})
    cases += _with_n_as_a_face() + [dealing.random_case(rng) for _ in range(300)]
    return [*cases, *chain(*_crowded(rng, 12))]


@cache
def everything() -> list[Case]:
    """Every two faces in one to five copies, and every three as triples or pairs, and some
    larger heaps, at every cap.
    """
    rng, faces = Random("house cases"), range(1, 14)
    two = product(permutations(faces, 2), [(1, 4), (2, 2), (2, 3), (3, 3), (2, 4), (1, 5), (2, 5)])
    three = product(combinations(faces, 3), product([2, 3], repeat=3))
    sets = [dict(zip(kinds, copies, strict=True)) for kinds, copies in chain(two, three)]
    cases = [case for copies in sets for case in at_every_cap(rng, copies)]
    return [*cases, *chain(*_crowded(rng, 100)), *most_of_a_deck()]


def _pool(with_five: bool) -> list[Case]:
    cases = sorted(probe(), key=house_size)
    return [case for case in cases if case.n >= 5 and (counts(case.faces)[0] > 4) == with_five]


def _first_wrong(suspect: Suspect, cases: Sequence[Case]) -> list[Case]:
    wrong = (case for case in cases if suspect.steps.solution(*case) != full_house.solution(*case))
    return [*islice(wrong, 1)]


@cache
def for_a_program() -> list[Case]:
    """A program takes one case in a run, so it gets those that tell the most."""
    kings_before_aces = Case(8, 57, [9, 9, 13, 13, 13, 1, 1, 1])  # in case the two are level
    usual, chosen = _pool(with_five=False), [*_with_n_as_a_face(), kings_before_aces]
    for suspect in CATALOGUE.singles:
        chosen += _first_wrong(suspect, usual) + _first_wrong(suspect, usual[::-1])
    rng = Random("house exam")
    first, second, *others = _crowded(rng, 16)
    by_answer = {repr((case.faces, full_house.solution(*case))): case for case in first + second}
    chosen += [*by_answer.values(), *map(rng.choice, others)]
    chosen += rng.sample(usual[len(usual) // 2 :], 35)
    return list({repr(case): case for case in chosen}.values())


@cache
def for_a_slow_program() -> list[Case]:
    """A few of the cases of `for_a_program`, among which every known fault shows."""
    cases, chosen = sorted(for_a_program(), key=house_size, reverse=True), list[Case]()
    for suspect in CATALOGUE.singles:
        if not _first_wrong(suspect, chosen):
            chosen += _first_wrong(suspect, cases)
    return [*chosen, *shrinking.mixed(case for case in cases if case not in chosen)][:_FEW]


def with_five_of_a_face() -> list[Case]:
    """The original puzzle has at most four of a face."""
    cases = _pool(with_five=True)
    return cases[:2] + Random("five").sample(cases, 8)


class _Tried:
    """A case, and what the solution gave for it."""

    def __init__(self, case: Case, got: Any) -> None:
        self.case, self.got, self.expected = case, got, full_house.solution(*case)
        self.is_right = wrong_results.same(got, self.expected)

    def is_given_by(self, steps: HouseSteps) -> bool:
        return wrong_results.same(self.got, steps.solution(*self.case))


def _finding(kind: str, sentence: str, advice: Advice, tried: _Tried, who: str) -> Finding:
    case, got = tried.case, tried.got
    seen = (
        f"With the faces {case.faces} and a cap of {case.cap}, the answer is "
        f"{tried.expected}. {full_house.reason(case.cap, case.faces)}"
    )
    return Finding(
        kind=kind,
        fault=sentence,
        seen=seen if isinstance(got, Crash) else f"{seen} But {who} gives {short(got)}.",
        advice=advice.text,
        section=advice.section,
        example=case,
        records=[case],
    )


def _example(fault: Fault, suspect: Suspect, wrong: Sequence[_Tried]) -> Case:
    """A small case that one of a suspect's faults spoils, and if possible no other does."""
    whole, alone = suspect.steps.solution, CATALOGUE.with_only(suspect, [fault]).solution
    others = CATALOGUE.with_only(suspect, set(suspect.faults) - {fault}).solution

    def matters(case: Case) -> bool:
        return bool(full_house.solution(*case) != whole(*case) != others(*case))

    def shows_it(case: Case) -> bool:
        return matters(case) and alone(*case) == whole(*case)

    cases = sorted((tried.case for tried in wrong), key=house_size)
    test = shows_it if any(map(shows_it, cases)) else matters
    starts = [*islice(filter(test, cases), shrinking.STARTS)] or cases
    return shrinking.smallest(starts, house_neighbours, house_size, test)


def _explained(answered: Sequence[_Tried], solve: Solve, who: str) -> Diagnosis:
    """A finding for each fault, if up to four of the table give every one of these answers."""
    wrong = shrinking.mixed(tried for tried in answered if not tried.is_right)
    right = shrinking.mixed(tried for tried in answered if tried.is_right)
    in_turn = [*chain(*zip(wrong, right, strict=False)), *wrong[len(right) :], *right[len(wrong) :]]
    tests = [tried.is_given_by for tried in in_turn]
    if not wrong or not (suspects := CATALOGUE.fit(tests, most=4)):
        return Diagnosis()
    suspect, findings = suspects[0], []
    for fault in sorted(suspect.faults, key=CATALOGUE.faults.index):
        # The example comes from the model, so it is a fresh case that puts the model to the test.
        case = _example(fault, suspect, wrong)
        if not (tried := _Tried(case, solve(case))).is_given_by(suspect.steps):
            return Diagnosis()
        kind = VALUE if fault.step == "report" else CHOICE
        finding = _finding(kind, fault.sentence, fault.advice or _RULES, tried, who)
        findings.append(replace(finding, heading=f"In {who}", name=fault.id))
    praise = [what for what, steps in _PRAISE.items() if _is_seen_right(steps, suspect, answered)]
    return Diagnosis(findings, praise, CATALOGUE.ids([each.name for each in findings]))


def _is_seen_right(steps: Sequence[str], suspect: Suspect, answered: Sequence[_Tried]) -> bool:
    """Whether every known fault in these steps would have shown. Another fault can hide one."""
    if any(fault.step in steps for fault in suspect.faults):
        return False
    for single in CATALOGUE.of_steps(steps).singles:
        with_it = suspect.with_fault_of(single).steps
        is_unseen = all(tried.is_given_by(with_it) for tried in answered)
        if is_unseen and _first_wrong(single, [tried.case for tried in answered]):
            return False
    return True


def _symptom(tried: _Tried) -> str:
    """What is wrong with an answer; nothing if it is right."""
    if isinstance(tried.got, Crash):
        return CRASH
    if tried.is_right:
        return ""
    got = wrong_results.plain(tried.got)
    if not (isinstance(got, list) and len(got) == 2 and all(isinstance(face, int) for face in got)):
        return "The answer is not a list of two faces."
    if tuple(got) != NO_HOUSE and tuple(got) not in full_house.houses(tried.case.faces):
        return "The answer is a full house that these cards cannot make."
    if tuple(got) != NO_HOUSE and not full_house.fits(full_house.cost(*got), tried.case.cap):
        return "The answer costs more than the cap."
    return "The strongest full house that fits under the cap is missed."


def _traits(tried: _Tried) -> set[str]:
    """Things that are true of a case."""
    case, best, present = tried.case, tuple(tried.expected), full_house.houses(tried.case.faces)
    facts = {
        "there is an ace": ACE in case.faces,
        "the right answer costs exactly the cap": full_house.cost(*best) == case.cap,
        "there is no full house at all": not present,
        "the right answer is [0, 0]": best == NO_HOUSE,
        "there is more than one full house": len(present) > 1,
        "n, the number of cards, is one of the faces too": case.n in case.faces,
        **{f"the right answer has the face {face}": True for face in best if face},
        "a face has four copies or more": max(map(case.faces.count, case.faces)) > 3,
    }
    return {fact for fact, is_true in facts.items() if is_true}


def _has_symptom(solve: Solve, symptom: str, case: Case) -> bool:
    return _symptom(_Tried(case, solve(case))) == symptom


def _of_symptoms(
    trials: Sequence[_Tried], solve: Solve, who: str, crashes_only: bool
) -> Iterator[Finding]:
    """Say what was seen, with a finding for each way of going wrong."""
    by_symptom: dict[str, list[_Tried]] = {}
    for tried in trials:
        by_symptom.setdefault(_symptom(tried), []).append(tried)
    right = by_symptom.pop("", [])
    for symptom, own in by_symptom.items():
        if crashes_only and symptom != CRASH:
            continue
        first = min(own, key=lambda each: house_size(each.case))
        has_it = partial(_has_symptom, solve, symptom)
        case = shrinking.shrink(first.case, fewer_faces, house_size, has_it)
        tried = first if case == first.case else _Tried(case, solve(case))
        trait = unlikely_trait([*map(_traits, own)], [*map(_traits, right)])
        often = f"It happens in {len(own):,} of {len(trials):,} cases"
        often += f", and in each of those {trait}." if trait else "."
        finding = _finding(CHOICE, symptom, _RULES, tried, who)
        finding = replace(finding, seen=f"{often} {finding.seen}")
        if isinstance(crash := tried.got, Crash):
            fault, advice = describe(crash, who), advice_on(crash)
            finding = replace(finding, kind=CRASH, fault=fault, advice=advice, crash=crash)
        yield finding


def _of_the_form(answered: Sequence[_Tried], who: str) -> list[Finding]:
    """A finding, if most answers are wrong in one simple way, such as being text."""
    trials = [wrong_results.Trial(each.case, each.got, each.expected) for each in answered]
    wrong = [trial for trial, tried in zip(trials, answered, strict=True) if not tried.is_right]
    if len(wrong) <= len(trials) / 2 or not (pattern := wrong_results.pattern(trials, wrong)):
        return []
    tried = min((each for each in answered if not each.is_right), key=lambda t: house_size(t.case))
    return [_finding(VALUE, pattern[0], _RULES._replace(text=pattern[1]), tried, who)]


def diagnose(cases: Sequence[Case], solve: Solve, who: str) -> Diagnosis:
    """Try every case, and explain the answers that are wrong."""
    trials = [_Tried(case, solve(case)) for case in cases]
    answered = [tried for tried in trials if not isinstance(tried.got, Crash)]
    found = _explained(answered, solve, who)
    findings = found.findings or _of_the_form(answered, who)
    findings += _of_symptoms(trials, solve, who, crashes_only=bool(findings))
    return replace(found, findings=findings)


def diagnose_house(solve: Solve, count: ShowCount) -> Diagnosis:
    """Diagnose a function on the probe. It passes only if it is right on every other case too."""
    who = "your function"
    if (found := diagnose(probe(), solve, who)).findings:
        return found
    cases = everything()
    for done, case in enumerate(cases):
        if not (tried := _Tried(case, solve(case))).is_right:
            found = diagnose([*probe(), *cases[done:][:300]], solve, who)
            sentence = "The same case does not get the same answer each time."
            wavering = _finding(INCONSISTENT, sentence, Advice(WAVERING), tried, who)
            return found if found.findings else Diagnosis([wavering])
        count(done + 1, len(cases))
    return found


class HouseExaminer(Examiner):
    """A whole program for the full house, in which a run answers one case."""

    numbers, has_full_size = 2, False

    def easy(self) -> Sequence[Records]:
        heaps = [[9, 9, 9, 4, 4], [6, 2, 2, 6, 6, 11], [12, 12, 7, 7, 3, 12, 5]]
        return [[Case(len(faces), 99, faces)] for faces in heaps]

    def grade(self, given: Total, sized: Sized) -> int:
        answers = [(given(records), self.game.answer(records)) for records in self.easy()]
        if all(got == expected for got, expected in answers):
            return RIGHT
        return EXPLAINED if all(got == expected[::-1] for got, expected in answers) else UNEXPLAINED

    def diagnose(self, solution: Solution) -> Diagnosis:
        cases = for_a_slow_program if solution.is_slow else for_a_program
        return self._on(cases, solution)

    def unusual(self) -> dict[str, Callable[[Solution], Diagnosis]]:
        return {"five or more of a face": partial(self._on, with_five_of_a_face)}

    def _on(self, cases: Callable[[], Sequence[Case]], solution: Solution) -> Diagnosis:
        try:
            return diagnose(cases(), lambda case: solution.answer([case]), solution.who)
        except OutOfRunsError:
            # Go by the runs so far. A case that was never run counts as right, so it is not shown.
            known = {repr(run.records[0]): run.answer for run in solution.runs.values()}

            def as_before(case: Case) -> Any:
                return known.get(repr(case), full_house.solution(*case))

            tried = [run.records[0] for run in solution.runs.values()]
            return diagnose(tried, as_before, solution.who)


HOUSE_EXAMINER = HouseExaminer(game=games.FULL_HOUSE, catalogue=CATALOGUE)
