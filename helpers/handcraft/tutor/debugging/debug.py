"""`debug`: learn a program's habits, and then have a game's examiner diagnose it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from handcraft.errors import InputError
from handcraft.games import FULL_HOUSE, Game, game_of, parts_of
from handcraft.inputs.generator import file_text
from handcraft.tutor.debugging import report, sources
from handcraft.tutor.debugging.answers import numbers_in
from handcraft.tutor.debugging.habits import (
    Delivery,
    Habits,
    Transcript,
    answer_in,
    learn,
    stops_every_run,
)
from handcraft.tutor.debugging.report import Exhibit, Note, Report
from handcraft.tutor.diagnosis.solution import UNEXPLAINED, Examiner, Solution
from handcraft.tutor.findings import ERROR, KINDS, NO_ANSWER, TOTAL, Crash, Diagnosis, Finding
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.running.command import prepared
from handcraft.tutor.running.pasted import Pasted
from handcraft.tutor.running.runs import Program, last_lines

ShowProgress = Callable[[str], None]

_ABOUT_INPUT = re.compile(
    r"no ?such ?file|filenotfound|enoent|argv|usage|eoferror|cannot open", re.IGNORECASE
)


def quietly(message: str) -> None:
    """Show no progress."""


@dataclass
class Part:
    """One part of a puzzle, as a program solves it.

    With `is_padded`, every input is filled up with other lines, whose share is then taken off.
    """

    examiner: Examiner
    habits: Habits
    is_padded: bool = False

    @cached_property
    def solution(self) -> Solution:
        """The program, as the examiner wants it."""
        fixed_size, is_slow = self.habits.delivery.fixed_size, self.habits.transcript.is_slow
        return Solution(self._solve, report.WHO, fixed_size, is_slow)

    def _answer(self, text: str) -> Any:
        run = self.habits.transcript.run(text, self.habits.delivery)
        return answer_in(run, self.habits.locators[self.examiner])

    def _solve(self, text: str) -> Any:
        if not self.is_padded:
            return self._answer(text)
        game = self.examiner.game
        records = [*game.reader(text.encode(), quietly)]
        got = self._answer(file_text(padded := self.examiner.padded(records)))
        return got if isinstance(got, Crash) else got - game.answer(padded) + game.answer(records)

    def exhibit(self, finding: Finding, delivery: Delivery | None = None) -> Exhibit:
        """A finding with a real run on its input, and with the line of that run's error."""
        delivery, transcript = delivery or self.habits.delivery, self.habits.transcript
        records = self.examiner.padded(finding.records) if self.is_padded else finding.records
        run = transcript.kept_run(records, delivery)
        got = answer_in(run, self.habits.locators[self.examiner])
        if isinstance(got, Crash) and got.problem == ERROR:
            finding = report.at_the_error(finding, transcript.program.source, run.error_line)
        text, expected = delivery.text(file_text(records)), self.examiner.game.answer(records)
        if self.is_padded and not finding.example:  # it quotes a total that was never printed
            finding = report.among_other_lines(finding, expected, got)
        return Exhibit(finding, text, expected, got, last_lines(run.printed))

    def _obstacle(self) -> Finding | None:
        """Why the examiner can learn nothing from the program, if it cannot."""
        habits, examiner, program = self.habits, self.examiner, self.habits.transcript.program
        first, locator = habits.easy[0], habits.locators[examiner]
        if size := habits.lines_counted(examiner):
            return report.counts_only(size, examiner.easy()[0])
        got, is_hopeless = habits.answer(locator, first), habits.grades[examiner] == UNEXPLAINED
        if isinstance(got, Crash) and stops_every_run(got):
            return report.always_fails(got, first)
        answers = [habits.answer(locator, records) for records in habits.easy]
        if all(isinstance(answer, Crash) for answer in answers):
            if not is_hopeless and habits.run(examiner.padded(first)).crash:
                return None  # it is some of the hands, and the examiner will find which
            misses_input = got.problem == NO_ANSWER or _ABOUT_INPUT.search(got.message + got.output)
            is_unread = misses_input and not program.reads(file_text(first))
            advice = report.how_to_give_input(program, examiner.game) if is_unread else ""
            return report.always_fails(got, first, advice)
        is_constant = is_hopeless and all(answer == got for answer in answers)
        if is_constant and not program.reads(file_text(first)):
            return report.does_not_read(report.how_to_give_input(program, examiner.game), first)
        return None

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """The program's faults in this part, or why it cannot be judged."""
        obstacle = None if self.is_padded else self._obstacle()
        return Diagnosis([obstacle]) if obstacle else self.examiner.diagnose(self.solution)

    def padded(self) -> "Part | None":
        """The part on full inputs, if its first fault shows only because an input is so short."""
        if not self.diagnosis.findings or stops_every_run(
            (first := self.diagnosis.findings[0]).crash
        ):
            return None
        is_an_error = first.crash and first.crash.problem == ERROR
        is_short = len(self.examiner.padded(first.records)) > len(first.records)
        if not is_short or not (is_an_error or first.kind == TOTAL):
            return None
        padded = replace(self, is_padded=True)
        if (shown := padded.exhibit(first)).got != shown.expected:
            return None
        # A finding with no example quotes a total, and the program never printed that one.
        return padded if all(finding.example for finding in padded.diagnosis.findings) else None

    def notes(self) -> Iterator[Note]:
        """On what the original puzzle never deals. Each case is judged without the others' runs."""
        passed = dict(self.solution.runs)
        for case, examine in self.examiner.unusual().items():
            self.solution.runs = dict(passed)
            if (found := examine(self.solution)).findings:
                yield Note(case, self.exhibit(found.findings[0]), found.mistakes)


def _absolute_paths(program: Program) -> Iterator[sources.Mention]:
    return sources.absolute_paths(program.sources if program.reaches_real_files else {})


def _reads_elsewhere(transcript: Transcript, examiner: Examiner) -> Exhibit | None:
    """Found out after one run, so that a program does not download its input again and again."""
    program, records = transcript.program, examiner.easy()[0]
    run, expected = transcript.kept_run(records, Delivery()), examiner.game.answer(records)
    download = sources.download_in(program.sources)
    sign = download or next(_absolute_paths(program), None)
    is_answered = expected in [number.value for number in numbers_in(run.printed)]
    if not sign or is_answered or program.reads(file_text(records)):
        return None
    finding = report.reads_elsewhere(program, sign, is_a_download=bool(download))
    return Exhibit(finding, file_text(records), expected, run.crash, last_lines(run.printed))


def _exhibits(parts: Sequence[Part]) -> list[Exhibit]:
    """Each finding with a real run, most important first. What all parts share is told once."""
    headlines = [{finding.headline for finding in part.diagnosis.findings} for part in parts]
    shared, exhibits = set.intersection(*headlines), []
    for part in parts:
        for finding in part.diagnosis.findings:
            if finding.headline not in shared:
                exhibits.append(part.exhibit(report.in_part(finding, part.examiner.game.part)))
            elif part is parts[0]:
                exhibits.append(
                    part.exhibit(report.in_part(finding, None) if parts[1:] else finding)
                )
    return sorted(exhibits, key=lambda exhibit: KINDS.index(exhibit.finding.kind))


def _examined(habits: Habits, function: str) -> Report:
    parts, notes = [], dict[str, Note]()
    for examiner in habits.locators:
        part = Part(examiner, habits)
        if padded := part.padded():
            note = report.note_on_short_inputs(part.exhibit(part.diagnosis.findings[0]))
            notes[note.case] = note
        parts.append(padded or part)
    exhibits = _exhibits(parts)
    if not exhibits and not parts[0].solution.is_slow:
        notes |= {note.case: note for part in reversed(parts) for note in part.notes()}
    if not habits.delivery.final_newline:
        with_one = habits.delivery._replace(final_newline=True)
        exhibit = parts[0].exhibit(report.fails_on_a_newline(habits.easy[0]), with_one)
        notes[report.NEWLINE] = Note(report.NEWLINE, exhibit, [])
    diagnoses = {part.examiner.game.part: part.diagnosis for part in parts}
    return Report(
        exhibits,
        mistakes=[*dict.fromkeys(name for each in diagnoses.values() for name in each.mistakes)],
        right=report.praise(diagnoses) if exhibits else [],
        notes=[*notes.values()],
        habits=[*report.learnt(habits, function, parts[0].solution.is_slow)],
        runs=len(habits.transcript.seconds),
    )


def _judge(program: Program, games: Sequence[Game], progress: ShowProgress) -> Report:
    if real := next(
        (path for path in _absolute_paths(program) if sources.is_real(path.text)), None
    ):
        return Report([Exhibit(report.names_a_real_path(program, real))])
    function = ""
    if (
        games[0] is FULL_HOUSE
        and program.is_python
        and (both := sources.with_a_driver(program.source))
    ):
        function, whole = both
        program.run_in_its_place(whole)
    examiners, transcript = [EXAMINERS[game.name] for game in games], Transcript(program, progress)
    if unread := _reads_elsewhere(transcript, examiners[0]):
        return Report([unread], runs=1)
    return _examined(learn(transcript, examiners), function)


def _games(puzzle: str, part: int, both_parts: bool) -> list[Game]:
    game, parts = game_of(puzzle, part), parts_of(puzzle)
    if both_parts and len(parts) < 2:
        raise InputError("--both-parts is for Camel Cards, the only puzzle with two parts")
    return parts if both_parts else [game]


def debug(
    puzzle: str,
    command: Sequence[str],
    *,
    part: int = 1,
    input_name: str | None = None,
    both_parts: bool = False,
    timeout: float = 5,
    progress: ShowProgress = quietly,
) -> Report:
    """Run a command, such as `["python", "solve.py", "{}"]`, on made-up inputs, and diagnose it.

    It runs in a scratch copy of the current folder. The input is the file `{}`, or the file
    `input_name`, or standard input. With `both_parts`, the program prints both answers of "camel",
    and both count.
    """
    games = _games(puzzle, part, both_parts)
    with prepared(command, input_name, timeout) as program:
        return _judge(program, games, progress)


def debug_source(
    puzzle: str,
    source: str,
    *,
    part: int = 1,
    both_parts: bool = False,
    progress: ShowProgress = quietly,
) -> Report:
    """Like `debug`, for the source of a Python program. It works in a browser too.

    It runs in a scratch folder. Any file that it expects is the input, and so is standard input.

    >>> debug_source("camel", "print(6440)").findings[0].kind
    'not judged'
    """
    return _judge(Pasted(source), _games(puzzle, part, both_parts), progress)
