"""`debug`: test a program in any language, shrink an input that it fails, and name the mistake."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from handcraft.errors import InputError, one_of, plural
from handcraft.inputs.generator import as_text
from handcraft.tutor import catalogue, shrinking
from handcraft.tutor.exams import EXAMS, Records
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.program import Program
from handcraft.tutor.steps import RIGHT, answer_or_crash, game_of

MAX_HANGS = 4  # each costs a whole time limit, so shrinking gives up after this many


class Observation(NamedTuple):
    """One input, and how the program did."""

    records: Records
    expected: Any
    got: Any
    trouble: str  # empty if the answer was right
    detail: str
    integers: list[int]


class Finding(NamedTuple):
    """A small input that the program gets wrong, and the mistakes to blame."""

    seen: Observation
    mistakes: tuple[Mistake, ...]
    hint: str = ""

    def as_json(self) -> dict[str, Any]:
        """The finding as plain data."""
        return {
            "mistakes": catalogue.ids(self.mistakes),
            "input": as_text(self.seen.records),
            "expected": self.seen.expected,
            "got": self.seen.got,
            "problem": self.seen.trouble,
            "detail": self.seen.detail,
        }

    def __str__(self) -> str:
        seen = self.seen
        lines = [textwrap.indent(as_text(seen.records).rstrip(), "  ")]
        if seen.got is None:
            lines += [
                f"The answer is {seen.expected}, but your program gave none ({seen.trouble})."
            ]
            lines += [textwrap.indent(seen.detail, "  ")] if seen.detail else []
        else:
            lines += [f"The answer is {seen.expected}, but your program gave {seen.got}."]
        if self.mistakes:
            lines += ["On every input tried, it behaves like this:"]
            return "\n".join(lines + [mistake.paragraph() for mistake in self.mistakes])
        unknown = "The cause is unknown: no known mistake behaves exactly like this."
        if seen.got is not None and seen.detail != str(seen.got):
            lines += ["Its output ended:", textwrap.indent(seen.detail, "  ")]
        return "\n".join([*lines, unknown, *textwrap.wrap(self.hint, 80)])


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What `debug` found. `notes` are on cases that the original puzzle never deals."""

    failure: Finding | None
    notes: dict[str, Finding]
    inputs: int

    @property
    def status(self) -> str:
        """Either "passed" or "failed"."""
        return "failed" if self.failure else "passed"

    @property
    def mistakes(self) -> list[str]:
        """The ids of the mistakes behind a failure."""
        return catalogue.ids(self.failure.mistakes) if self.failure else []

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        nothing: dict[str, Any] = {"mistakes": [], "input": None, "expected": None, "got": None}
        notes = [{"case": case, **finding.as_json()} for case, finding in self.notes.items()]
        found = self.failure.as_json() if self.failure else nothing
        return {"status": self.status, **found, "notes": notes}

    def __repr__(self) -> str:
        if self.failure:
            return f"Failed, on this input:\n{self.failure}"
        notes = [
            f"A note on {case}, which the original puzzle never deals:\n{finding}"
            for case, finding in self.notes.items()
        ]
        return "\n\n".join([f"Passed: right on all {plural(self.inputs, 'input')}.", *notes])


class _Inquiry:
    """Runs one program, and remembers what it did."""

    def __init__(self, game: str, program: Program, progress: Callable[[str], None]) -> None:
        self.game, self.program, self.progress = game, program, progress
        self.seen: dict[str, Observation] = {}

    def observe(self, records: Records, doing: str) -> Observation:
        text = as_text(records)
        if text not in self.seen:
            self.progress(f"Run {len(self.seen) + 1}: {doing}")
            run, expected = self.program.run(text), RIGHT[self.game].answer(records)
            got = self._answer(run.integers)
            trouble = "no answer" if got is None else "" if got == expected else "wrong answer"
            self.seen[text] = Observation(
                records, expected, got, run.trouble or trouble, run.detail, run.integers
            )
        return self.seen[text]

    def _answer(self, integers: list[int]) -> Any:
        if self.game == "full-house":
            return integers[-2:] if len(integers) >= 2 else None
        back = 2 if self.program.both_parts and self.game == "camel" else 1
        return integers[-back] if len(integers) >= back else None

    def _shrunk(self, first: Observation) -> Observation:
        def fails(records: Records) -> bool:
            if sum(seen.trouble == "hang" for seen in self.seen.values()) > MAX_HANGS:
                return False
            return (
                self.observe(records, "making the failing input smaller").trouble == first.trouble
            )

        if self.game == "full-house":
            fewer, size = shrinking.fewer_faces, shrinking.house_size
            records = [shrinking.shrink(first.records[0], fewer, size, lambda case: fails([case]))]
        else:
            records = shrinking.fewest_lines(first.records, fails)
        if self.game in ("camel", "jokers"):
            easy = [(hand, bid) for bid, (hand, _) in enumerate(records, start=1)]
            records = easy if fails(easy) else records
        return self.seen[as_text(records)]

    def _blame(self) -> tuple[Mistake, ...]:
        evidence = sorted(
            self.seen.values(), key=lambda seen: (not seen.trouble, len(seen.records))
        )
        if any(seen.got is None and seen.trouble != "crash" for seen in evidence):
            return ()
        return catalogue.blame(
            self.game,
            lambda steps: all(answer_or_crash(steps, s.records) == s.got for s in evidence),
        )

    def _hint(self) -> str:
        runs = self.seen.values()
        if self.game == "camel" and all(seen.expected in seen.integers[:-1] for seen in runs):
            return "The right answer is there, but not last. If part 2 follows, use --both-parts."
        if len(runs) < 3 or len({(seen.trouble == "crash", seen.detail) for seen in runs}) > 1:
            return ""
        fix = (
            "It must open the name in the current folder, not beside its own source file."
            if self.program.input_name
            else "Put {} where it takes a path, or use --input-name if it opens a fixed name."
        )
        return (
            f"It did the same on every input, so it may not be reading the one it is given. {fix}"
        )

    def sit(self, inputs: Sequence[Records]) -> Finding | None:
        """Try every input: those after a failure are evidence for naming the mistake."""
        failed = []
        for number, records in enumerate(inputs, start=1):
            seen = self.observe(records, f"input {number} of {len(inputs)}")
            failed += [seen] if seen.trouble else []
            if seen.trouble in ("hang", "too much output"):
                break
        return Finding(self._shrunk(failed[0]), self._blame(), self._hint()) if failed else None


def debug(
    puzzle: str,
    command: Sequence[str],
    *,
    part: int = 1,
    input_name: str | None = None,
    both_parts: bool = False,
    timeout: float = 5,
    progress: Callable[[str], None] = lambda message: None,
) -> Diagnosis:
    """Run a command, such as `["python", "solve.py", "{}"]`, on generated inputs.

    The input is the file `{}`, or the file `input_name` in a scratch folder, or standard input.
    The answer is the last integer printed, or the last two for "full-house". With `both_parts`,
    the last two integers are the answers to parts 1 and 2 of "camel".
    """
    make_exam, game = one_of(EXAMS, puzzle, "puzzle"), game_of(puzzle, part)
    if both_parts and puzzle != "camel":
        raise InputError("--both-parts is for Camel Cards, the only puzzle with two parts")
    inquiry = _Inquiry(game, Program(command, input_name, timeout, both_parts), progress)
    exam = make_exam(Random(puzzle))
    if failure := inquiry.sit(exam.ordinary):
        return Diagnosis(failure, {}, len(inquiry.seen))
    passed, notes = inquiry.seen, {}
    for case, inputs in exam.unusual.items():
        inquiry.seen = dict(passed)  # each note has its own cause
        if finding := inquiry.sit(inputs):
            notes[case] = finding
    return Diagnosis(None, notes, len(passed))
