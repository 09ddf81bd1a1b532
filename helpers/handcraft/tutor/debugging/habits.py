"""Learning how a program wants its input and gives its answer, from a few easy inputs."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from handcraft.games import parts_of
from handcraft.inputs.generator import file_text
from handcraft.tutor.debugging.answers import Locator, locators, numbers_in
from handcraft.tutor.diagnosis.faults import Records
from handcraft.tutor.diagnosis.solution import FULL_SIZE, RIGHT, UNEXPLAINED, Examiner, full_size
from handcraft.tutor.findings import ERROR, NO_ANSWER, Crash
from handcraft.tutor.running.runs import Program, Run, last_lines

_CANNOT_START = re.compile(
    r"\b(Syntax|Indentation|Tab|Import|ModuleNotFound)Error\b|Cannot find module|syntax error"
    r"|compilation failed|could not compile|error\[E\d+\]|\.(java|c|cc|cpp):\d+(:\d+)?: error"
)
_NOT_FOUND = "ended, but the tutor could not find an answer in its output"
SLOW_RUN = 0.7  # seconds on a stopwatch, which misses the start and the end of a run


def never_starts(crash: Crash | None) -> bool:
    """Whether the program failed before its first line."""
    return bool(crash and _CANNOT_START.search(f"{crash.message}\n{crash.output}"))


def stops_every_run(crash: Crash | None) -> bool:
    """Whether another input would only show the same again, or take too long."""
    return never_starts(crash) or bool(crash and crash.problem not in (ERROR, NO_ANSWER))


def answer_in(run: Run, locator: Locator) -> Any:
    """The answer, or a Crash."""
    values = [] if stops_every_run(run.crash) else [n.value for n in locator.find(run)]
    if not values:
        return run.crash or Crash(_NOT_FOUND, NO_ANSWER, output=last_lines(run.printed))
    return values if locator.width > 1 else values[0]


def _preferring_stdout(choices: list[Locator]) -> list[Locator]:
    return [each for each in choices if not each.on_stderr] or choices


class Delivery(NamedTuple):
    """How the input is given."""

    fixed_size: bool = False
    presses_enter: bool = False
    final_newline: bool = True

    def text(self, text: str) -> str:
        """The text of an input, as this program gets it."""
        return text if self.final_newline else text.removesuffix("\n")

    def sized(self, records: Records) -> Records:
        """A few records, in a file of the size that this program takes."""
        return full_size(records) if self.fixed_size else records


class Transcript:
    """Runs a program and counts the runs. It keeps those that are read more than once."""

    def __init__(self, program: Program, progress: Callable[[str], None]) -> None:
        self.program, self._progress = program, progress
        self.seconds: list[float] = []  # of each run
        self._kept: dict[tuple[str, bool], Run] = {}

    @property
    def is_slow(self) -> bool:
        """Whether even the quickest run so far was slow. The first may have had to compile."""
        return min(self.seconds[1:], default=0) > SLOW_RUN

    def run(self, text: str, delivery: Delivery) -> Run:
        """A new run."""
        self._progress(f"Run {len(self.seconds) + 1}: testing your program on many inputs")
        run = self.program.run(delivery.text(text), delivery.presses_enter)
        self.seconds.append(self.program.seconds)
        return run

    def kept_run(self, records: Records, delivery: Delivery) -> Run:
        """The run on an input, which is made only the first time that it is asked for."""
        text = file_text(records)
        key = delivery.text(text), delivery.presses_enter
        if key not in self._kept:
            self._kept[key] = self.run(text, delivery)
        return self._kept[key]


@dataclass
class Habits:
    """What was learnt about a program. There is a locator for each part that is judged."""

    transcript: Transcript
    delivery: Delivery
    easy: list[Records]  # at the size that the program takes
    locators: dict[Examiner, Locator] = field(default_factory=dict)
    grades: dict[Examiner, int] = field(default_factory=dict)  # on the easy inputs

    def run(self, records: Records) -> Run:
        """The program's run on an input."""
        return self.transcript.kept_run(records, self.delivery)

    def answer(self, locator: Locator, records: Records) -> Any:
        """The program's answer to an input, or a Crash."""
        return answer_in(self.run(records), locator)

    def typical_run(self) -> Run:
        """The first run on an easy input that ends well; the very first, if none does."""
        first = self.run(self.easy[0])
        if stops_every_run(first.crash):
            return first
        return next((run for run in map(self.run, self.easy) if not run.crash), first)

    def _of_its_part(self, examiner: Examiner, fitting: list[Locator]) -> Locator:
        """Two parts have the same answers to the easy inputs, but not to its sample."""
        game, run = examiner.game, self.typical_run()
        places = {locator: locator.place(run) for locator in fitting}
        if len(parts_of(game.puzzle)) < 2 or len(set(places.values())) < 2:
            return fitting[0]
        sample = self.delivery.sized([*game.reader(game.sample)])
        right = [each for each in fitting if self.answer(each, sample) == game.answer(sample)]
        earliest_or_latest = min if game.part == 1 else max
        return earliest_or_latest(_preferring_stdout(right or fitting), key=places.__getitem__)

    def _repeats_a_hand(self, line: str) -> bool:
        """Whether a line is the author's own debugging. Its bids and counts are no answers."""
        hands = [hand for records in self.easy for record in records[:4] for hand in record]
        words = {word for hand in hands if isinstance(hand, str) for word in hand.split()}
        return not words.isdisjoint(re.findall(r"\w+", line))

    def _guess(self, choices: list[Locator], is_followed: bool) -> Locator:
        """With no number that follows the input: a tagged one, or else the last that is printed."""
        run = self.typical_run()
        numbers = {each: each.find(run)[0] for each in choices}
        if tagged := [each for each in choices if numbers[each].tag == each.tag]:
            line = numbers[tagged[0]].line
            tagged = [each for each in tagged if numbers[each].line == line]
            return min(tagged, key=lambda each: numbers[each].place)
        choices = [each for each in choices if "." not in numbers[each].text] or choices
        earlier = (each for each in choices if numbers[each].place < numbers[choices[0]].place)
        return next(earlier, choices[0]) if is_followed and not run.crash else choices[0]

    def locate(self, examiner: Examiner, is_followed: bool) -> tuple[int, Locator]:
        """The best way to find one part's answer, and the grade of the answers that it finds."""
        run, game = self.typical_run(), examiner.game
        taken = [each.place(run) for each in self.locators.values() if each.find(run)]
        last = Locator(game.part, examiner.numbers, None if taken else -examiner.numbers)
        if stops_every_run(run.crash):
            return UNEXPLAINED, last
        choices = locators(run, game.part, examiner.numbers, is_followed)
        free = [each for each in choices if each.place(run) not in taken]
        if not free:  # it may still answer other easy inputs
            return self._grades(examiner, [last])[last], last
        exact = free
        for records in self.easy:
            expected = game.answer(records)
            exact = [each for each in exact if self.answer(each, records) == expected]
        if exact:
            return RIGHT, self._of_its_part(examiner, exact)
        free = [each for each in free if not self._repeats_a_hand(each.find(run)[0].line)]
        grades = self._grades(examiner, free)
        if (best := min(grades.values(), default=UNEXPLAINED)) != UNEXPLAINED:
            return best, self._of_its_part(examiner, [e for e in free if grades[e] == best])
        if not free:
            return best, Locator(game.part, examiner.numbers)
        return best, self._guess(_preferring_stdout(free), is_followed)

    def _grades(self, examiner: Examiner, choices: list[Locator]) -> dict[Locator, int]:
        """Grading is slow, so it is done once for all locators that find the same answers."""
        answers = {each: repr([self.answer(each, r) for r in self.easy]) for each in choices}
        grades: dict[str, int] = {}
        for each in choices:
            if answers[each] not in grades:
                grades[answers[each]] = examiner.grade(
                    partial(self.answer, each), self.delivery.sized
                )
        return {each: grades[answers[each]] for each in choices}

    def lines_counted(self, examiner: Examiner) -> int | None:
        """The number of lines, if the program stops on fewer and ignores any more."""
        if self.grades[examiner] == RIGHT or not examiner.has_full_size:
            return None
        short, locator = examiner.easy()[0], self.locators[examiner]
        crash = self.run(short).crash
        if not crash or stops_every_run(crash) or self.run(full_size(short)).crash:
            return None
        files = [full_size(records) for records in examiner.easy()]
        size = bisect_left(range(FULL_SIZE), True, key=lambda n: not self.run(files[0][:n]).crash)
        answers = [self.answer(locator, file) for file in files]
        if size == FULL_SIZE or all(answer == answers[0] for answer in answers):
            return None
        return size if answers == [self.answer(locator, file[:size]) for file in files] else None


def _deliveries(transcript: Transcript, examiner: Examiner) -> Iterator[Delivery]:
    """The usual way of giving the input, and then each other way that makes a difference."""
    easy, outcomes = examiner.easy()[0], []
    crash = transcript.kept_run(easy, Delivery()).crash
    enters = [False, True] if crash and not stops_every_run(crash) else [False]
    sizes = [False, True] if examiner.has_full_size else [False]
    for presses_enter, fixed_size, final_newline in product(enters, sizes, [True, False]):
        delivery = Delivery(fixed_size, presses_enter, final_newline)
        run = transcript.kept_run(delivery.sized(easy), delivery)
        outcome = str(
            run.crash or [number.value for number in numbers_in(run.printed + run.complaint)]
        )
        if outcome not in outcomes:
            outcomes.append(outcome)
            yield delivery
        if never_starts(crash) or (fixed_size and stops_every_run(run.crash)):
            return


def learn(transcript: Transcript, examiners: Sequence[Examiner]) -> Habits:
    """The first way of giving the input under which the program does best."""
    tried = []
    for delivery in _deliveries(transcript, examiners[0]):
        habits = Habits(transcript, delivery, [*map(delivery.sized, examiners[0].easy())])
        for examiner in examiners:
            grade, locator = habits.locate(examiner, is_followed=examiner is not examiners[-1])
            habits.grades[examiner], habits.locators[examiner] = grade, locator
        if RIGHT in habits.grades.values():
            return habits
        tried.append(habits)
    return min(tried, key=lambda each: (min(each.grades.values()), bool(each.typical_run().crash)))
