"""Examining a whole solution whose answer is a total that depends on the order of hands.

Inputs that are easy to rank show how it reads and adds up. After that, the game's `Comparer` can
read an order of hands out of its totals. Whole files come last.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from handcraft.errors import plural
from handcraft.inputs.generator import file_text
from handcraft.tutor.advice.errors import advice_on, describe
from handcraft.tutor.diagnosis import ordering
from handcraft.tutor.diagnosis.faults import (
    Advice,
    Catalogue,
    Fault,
    Records,
    Steps,
    Suspect,
    Total,
    answer_or_crash,
)
from handcraft.tutor.diagnosis.inquiry import Inquiry
from handcraft.tutor.diagnosis.ladder import Comparer, Ladder
from handcraft.tutor.diagnosis.solution import (
    EXPLAINED,
    FULL_SIZE,
    RIGHT,
    UNEXPLAINED,
    ErraticError,
    Examiner,
    OutOfRunsError,
    Sized,
    Solution,
)
from handcraft.tutor.findings import CRASH, INCONSISTENT, TOTAL, Crash, Diagnosis, Finding
from handcraft.tutor.shrinking import fewest_lines, spread

_FEW_LINES, _FILES = 4, 3
_ONE_LINE = "It is wrong even for a file of one line."
_LATER = "The order of the hands can be examined once this is fixed."


def plus(answer: Any, amount: int) -> Any:
    """An answer with something added. A Crash stays as it is."""
    return answer if isinstance(answer, Crash) else answer + amount


def _gives(records: Records, answer: Any, steps: Steps) -> bool:
    """Whether a solution made of some steps has this answer to an input, or crashes as well."""
    return bool(answer_or_crash(steps, records) == (None if isinstance(answer, Crash) else answer))


def _undone(counting: Suspect, total: Total) -> Total | None:
    """A solution's answers as they would be without its faults in adding up, if that is known."""
    for fault in counting.faults:
        if not fault.undo:
            return None
        total = partial(fault.undo, total)
    return total


def _offset(amount: int) -> Fault:
    """The fault of an answer that is always out by this amount."""

    def undo(total: Total, records: Records) -> Any:
        return plus(total(records), -amount)

    way = f"{abs(amount):,} too {'high' if amount > 0 else 'low'}"
    sentence = f"The answer is {way}, even for hands that are easy to rank."
    return Fault("offset", [amount], sentence, is_rare=True, undo=undo)


@dataclass(frozen=True, eq=False, kw_only=True)
class RankingExaminer(Examiner):
    """Camel Cards or poker."""

    ladder: Ladder
    comparer: Callable[[Solution, Total], Comparer]
    easy_sets: Sequence[Sequence[Records]]  # a solution may misjudge one set, but hardly all
    possible: Callable[[Records], set[int]]  # the totals that a wrong order alone could give
    advice: Advice  # on how to add up
    one_line: str  # advice for when even a single line goes wrong
    fillers: Callable[[], Records]  # more lines than a real input has
    realistic: Callable[[int], Records]  # a full-size input, for each number below `_FILES`
    # What the original puzzle never deals: hands that are left out of the probe, and whole inputs
    # with the course's rule for them.
    odd_hands: dict[str, Callable[[str], bool]]
    odd_files: dict[str, tuple[Callable[[], list[Records]], Advice]]

    def easy(self) -> Sequence[Records]:
        return self.easy_sets[0]

    def padded(self, records: Records) -> Records:
        taken = {record[0] for record in records}
        others = [each for each in self.fillers() if each[0] not in taken]
        return [*records[:1], *others[: max(FULL_SIZE - len(records), 0)], *records[1:]]

    def grade(self, given: Total, sized: Sized) -> int:
        for files in self.easy_sets:
            if all(given(records) == self.game.answer(records) for records in map(sized, files)):
                return RIGHT
        return EXPLAINED if self._counting(given, sized) else UNEXPLAINED

    def diagnose(self, solution: Solution) -> Diagnosis:
        files = map(self.realistic, range(1 if solution.is_slow else _FILES))
        found = self._diagnose(solution, self._usual_hands, files)
        left_out = [f"{case} were left out" for case in self.odd_hands if found.right]
        return replace(found, right=[*found.right, *left_out])

    def diagnose_fully(self, solution: Solution) -> Diagnosis:
        """Examine a solution that must be right even on what the original puzzle never deals."""
        found = self._diagnose(solution, self.ladder.probe(), map(self.realistic, range(_FILES)))
        for case in self.odd_files:
            if not found.findings and (odd := self._on_odd_files(case, solution)).findings:
                return replace(odd, right=found.right)
        return found

    def unusual(self) -> dict[str, Callable[[Solution], Diagnosis]]:
        on_hands = {case: partial(self._on_odd_hands, case) for case in self.odd_hands}
        return {**on_hands, **{case: partial(self._on_odd_files, case) for case in self.odd_files}}

    @cached_property
    def _usual_hands(self) -> list[str]:
        tests = self.odd_hands.values()
        return [hand for hand in self.ladder.probe() if not any(odd(hand) for odd in tests)]

    def _on_odd_hands(self, case: str, solution: Solution) -> Diagnosis:
        """Try the unusual hands among a few of each category. The others have passed already."""
        by_level = self.ladder.by_level(self._usual_hands).values()
        company = [hand for own in by_level for hand in (own[0], *spread(own, 4), own[-1])]
        hands = [*filter(self.odd_hands[case], self.ladder.probe()), *dict.fromkeys(company)]
        return replace(self._diagnose(solution, hands, []), right=())

    def _on_odd_files(self, case: str, solution: Solution) -> Diagnosis:
        files, (rule, section) = self.odd_files[case]
        inquiry = Inquiry(self.ladder, self.comparer(solution, solution.answer))
        if finding := self._first_failure(solution, map(solution.sized, files())):
            if not finding.crash:
                finding = replace(finding, kind=TOTAL, fault="They are counted wrongly.")
            heading = case.capitalize()
            inquiry.findings = [replace(finding, heading=heading, advice=rule, section=section)]
        return self._concluded(inquiry, solution)

    def _diagnose(
        self, solution: Solution, hands: Sequence[str], files: Iterable[Records]
    ) -> Diagnosis:
        """Examine a solution on some hands and then, if no fault is found, on whole files."""
        inquiry = Inquiry(self.ladder, self.comparer(solution, solution.answer))
        try:
            if self._examine_counting(solution, inquiry):
                ordering.examine(inquiry, hands)
        except ErraticError as error:
            files = [error.records]
        except OutOfRunsError:
            files = sorted((run.records for run in solution.runs.values()), key=len)
        if not inquiry.findings and (failure := self._first_failure(solution, files)):
            new = {each for line in failure.records for each in line if isinstance(each, str)}
            if not new <= set(hands) and len(failure.records) <= _FEW_LINES:
                # The probe may just have missed these hands.
                again = self._diagnose(solution, [*hands, *sorted(new - set(hands))], [])
                if again.findings:
                    return again
            inquiry.findings, inquiry.right = [failure], []
        return self._concluded(inquiry, solution)

    def _concluded(self, inquiry: Inquiry, solution: Solution) -> Diagnosis:
        if not inquiry.findings:
            return Diagnosis([], inquiry.right)
        # Most suspects are cleared by a finding's example or another small input, so those lead.
        examples = [finding.records for finding in inquiry.findings]
        runs = sorted(solution.runs.values(), key=lambda run: len(set(run.records)))
        runs.sort(key=lambda run: run.records not in examples)
        return inquiry.conclude(self.catalogue, [partial(_gives, *run) for run in runs])

    @cached_property
    def _loop_faults(self) -> Catalogue:
        return self.catalogue.of_steps(self.catalogue.right.LOOP_STEPS)

    def _counting(self, given: Total, sized: Sized) -> Suspect | None:
        """How a solution adds up: a suspect with no faults if rightly, and None if nothing fits.

        One set of easy inputs may be in a wrong order, so a fault need not fit that set exactly.
        """
        sets = [[*map(sized, files)] for files in self.easy_sets]
        inputs, right = [each for files in sets for each in files], self.catalogue.right

        def fits(files: Sequence[Records], steps: Steps) -> bool:
            return all(_gives(records, given(records), steps) for records in files)

        def fits_most(steps: Steps) -> bool:
            return sum(fits(files, steps) for files in sets) >= len(sets) - 1

        def is_some_order(total: Total) -> bool:
            answers = [(records, total(records)) for records in inputs]
            return all(isinstance(n, Crash) or n in self.possible(each) for each, n in answers)

        if fits(sets[0], right):
            return Suspect((), right)
        catalogue, excess = self._loop_faults, plus(given(inputs[0]), -right.answer(inputs[0]))
        if isinstance(excess, int) and excess:
            catalogue = replace(catalogue, faults=[*catalogue.faults, _offset(excess)])
        if exact := catalogue.fit([partial(fits, inputs)]):
            return exact[0]
        if any(fits(files, right) for files in sets):
            return Suspect((), right)
        for suspect in catalogue.fit([fits_most]):
            if (total := _undone(suspect, given)) and is_some_order(total):
                return suspect
        numbers = {answer for answer in map(given, inputs) if not isinstance(answer, Crash)}
        return Suspect((), right) if len(numbers) > 1 and is_some_order(given) else None

    def _examine_counting(self, solution: Solution, inquiry: Inquiry) -> bool:
        """Report what goes wrong whatever the hands are. Return whether an order can be read."""
        counting = self._counting(solution.answer, solution.sized)
        if counting and counting.faults:
            inquiry.fitted.append(counting)
            records = self._smallest(solution, self._wrong_easy_input(solution))
            for fault in counting.faults:
                advice = (fault.advice or self.advice).text + ("" if fault.undo else f" {_LATER}")
                finding = self._finding(solution, records, fault.sentence, advice)
                inquiry.findings.append(replace(finding, name=fault.id))
            if solution.fixed_size or not (corrected := _undone(counting, solution.answer)):
                return False
            inquiry.comparer = self.comparer(solution, corrected)
            return True
        two_lines = [solution.sized(files[0][:2]) for files in self.easy_sets]
        if not counting and not _all_crash(solution, map(solution.sized, self.easy())):
            inquiry.findings.append(self._of_unknown_counting(solution))
        elif _all_crash(solution, two_lines):  # so no hand is to blame
            finding = self._finding(solution, two_lines[0], "", "")
            seen = f"It happens on all {len(two_lines)} easy inputs of that size that were tried."
            inquiry.findings.append(replace(finding, seen=f"{finding.seen} {seen}"))
        return not inquiry.findings

    def _wrong_easy_input(self, solution: Solution) -> Records:
        easy = (solution.sized(records) for files in self.easy_sets for records in files)
        return min((each for each in easy if not self._is_right(solution, each)), key=len)

    def _of_unknown_counting(self, solution: Solution) -> Finding:
        """The total is wrong even where the order is easy, and no known fault fits."""
        if solution.wavers(records := self._wrong_easy_input(solution)):
            fault = "The same input does not get the same answer each time."
            advice = (
                "A list or a total that is made outside the function keeps what the last call put "
                "in it. Make it inside the function."
            )
            finding = self._finding(solution, records, fault, advice)
            return replace(finding, kind=INCONSISTENT, heading="", seen="", section=None)
        records, advice = self._smallest(solution, records), self.advice.text
        answers = {solution.answer(solution.sized(each)) for s in self.easy_sets for each in s}
        if len(answers) == 1:
            fault = f"The answer is {answers.pop()} for every easy input that was tried."
            advice = f"Does it work on the input that it is given? {advice}"
        elif len(records) == 1:
            fault, advice = _ONE_LINE, self.one_line
        else:
            fault = "It is wrong even for hands that are easy to rank."
        return self._finding(solution, records, fault, f"{advice} {_LATER}")

    def _first_failure(self, solution: Solution, files: Iterable[Records]) -> Finding | None:
        """A finding on the first input that goes wrong, for when no two hands are the cause."""
        with suppress(OutOfRunsError):
            for records in files:
                if not self._is_right(solution, records):
                    return self._of_file(solution, self._smallest(solution, records))
        return None

    def _of_file(self, solution: Solution, records: Records) -> Finding:
        """A finding on an input that goes wrong, and that has been made as short as it can be."""
        if len(records) == 1:
            return self._finding(solution, records, _ONE_LINE, self.one_line)
        shorter = ([*records[:n], *records[n + 1 :]] for n in range(len(records)))
        if len(records) > _FEW_LINES or not all(self._is_right(solution, each) for each in shorter):
            fault = "It is wrong for this longer input, and no two hands were found to blame."
            advice = f"Is every line read, and is there room for the total? {self.advice.text}"
            return self._finding(solution, records, fault, advice)
        fault = "It is wrong for these lines together, and right if any one of them is left out."
        advice = f"Does a variable keep its value from the line before? {self.advice.text}"
        finding = self._finding(solution, records, fault, advice)
        return finding if finding.crash else replace(finding, kind=INCONSISTENT, heading="")

    def _is_right(self, solution: Solution, records: Records) -> bool:
        return bool(solution.answer(records) == self.game.answer(records))

    def _smallest(self, solution: Solution, records: Records) -> Records:
        """The fewest lines that go wrong in the same way."""
        best, crashes = [records], isinstance(solution.answer(records), Crash)

        def fails(lines: Records) -> bool:
            is_alike = isinstance(solution.answer(lines), Crash) == crashes
            if is_wrong := is_alike and not self._is_right(solution, lines):
                best.append(lines)
            return is_wrong

        if not solution.fixed_size:
            with suppress(OutOfRunsError):
                fewest_lines(list(records), fails, most_tries=60)
        return best[-1]

    def _finding(self, solution: Solution, records: Records, fault: str, advice: str) -> Finding:
        """A finding about a whole input. If the solution crashes on it, it is about that."""
        got, lines = solution.answer(records), file_text(records).splitlines()
        shown = f"an input of {plural(len(lines), 'line')}"
        if len(lines) <= _FEW_LINES:
            shown = f"the input {' / '.join(lines)}"
        seen = f"For {shown}, the answer is {self.game.answer(records)}"
        if isinstance(got, Crash):
            fault, advice, seen = describe(got, solution.who), advice_on(got), f"{seen}."
            return Finding(
                kind=CRASH, fault=fault, seen=seen, advice=advice, records=records, crash=got
            )
        return Finding(
            kind=TOTAL,
            heading="The total",
            fault=fault,
            seen=f"{seen}, but {solution.who} gives {got}.",
            advice=advice,
            section=self.advice.section,
            records=records,
        )


def _all_crash(solution: Solution, inputs: Iterable[Records]) -> bool:
    return all(isinstance(solution.answer(records), Crash) for records in inputs)
