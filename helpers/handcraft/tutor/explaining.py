"""`explain`: from a file and a wrong number to the mistakes that give that number."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from handcraft.errors import InputError, one_of, plural
from handcraft.games import PUZZLES, Game, game_of, parts_of
from handcraft.inputs.generator import file_text
from handcraft.inputs.readers import Warn, print_warning
from handcraft.inputs.text import Source
from handcraft.spelling import whole_number
from handcraft.tutor.debugging.debug import ShowProgress, quietly
from handcraft.tutor.diagnosis.faults import Catalogue, Fault, Suspect, answer_or_crash
from handcraft.tutor.games import EXAMINERS

LINES_SHOWN = 3
MAX_RECORDS = 20_000  # every suspect plays the whole file, and there are hundreds of them
NEARBY = 20  # the numbers around an answer that show how easily a match comes by chance
EXPLAINABLE = {
    puzzle: game for puzzle, game in PUZZLES.items() if EXAMINERS[game.name].numbers == 1
}
_TRY_DEBUG = (
    "To be sure, let `handcraft debug` test the program itself, or paste it into the playground."
)

SuspectsByAnswer = dict[tuple[str, ...], dict[int, Suspect]]  # for each set of ids


class Cause(NamedTuple):
    """Mistakes that give the number, and the first lines that they get wrong."""

    mistakes: tuple[Fault, ...]
    lines: list[tuple[int, str]]


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` found. `right` is None unless the answer was asked for.

    `chance` is the share of the numbers near the answer that would have found a match as well.
    """

    answer: int
    direction: str | None  # "too high" or "too low"
    causes: list[Cause]
    right: int | None
    remark: str = ""
    chance: float = 0

    @property
    def correct(self) -> bool:
        """Whether the number is the right answer."""
        return self.direction is None

    @property
    def explanations(self) -> list[list[str]]:
        """The ids of each smallest set of mistakes that gives the number."""
        return [[fault.id for fault in cause.mistakes] for cause in self.causes]

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "correct": self.correct,
            "explanations": self.explanations,
            "lines": [[number for number, _ in cause.lines] for cause in self.causes],
            "direction": self.direction,
            "chance": self.chance,
        } | ({} if self.right is None else {"answer": self.right})

    def _weight(self) -> str:
        hits = f"{round(self.chance * NEARBY)} of the {NEARBY} numbers around it"
        if not self.causes:
            pairs = (
                f" Two together give {hits}, so a match would be by chance." if self.chance else ""
            )
            return f"No known mistake gives that number.{pairs}"
        if self.chance:
            return f"What follows may be a match by chance: known mistakes also give {hits}."
        return f"Known mistakes give none of the {NEARBY} numbers around it, so chance is unlikely."

    def paragraphs(self, advice: str) -> list[str]:
        """The lead, which ends with some advice on how to be sure, and then each cause."""
        if self.correct:
            return [f"{self.answer} is the right answer."]
        lead = [f"{self.answer} is {self.direction}.", self.remark, self._weight(), advice]
        parts = [" ".join(filter(None, lead))]
        for mistakes, lines in self.causes:
            gives = "This mistake gives" if len(mistakes) == 1 else "These two together give"
            told = [f"{gives} {self.answer}:", *(f"  {each}" for each in mistakes)]
            affected = [f"    line {number}: {text}" for number, text in lines]
            parts.append("\n".join([*told, "The first lines affected:", *affected]))
        return parts if self.right is None else [*parts, f"The right answer is {self.right}."]

    def __repr__(self) -> str:
        lines = "\n\n".join(self.paragraphs(_TRY_DEBUG)).splitlines()
        return "\n".join(map(_wrapped, lines))


def _wrapped(line: str) -> str:
    return textwrap.fill(line, 80, subsequent_indent="  " if line.startswith(" ") else "")


def _numbers(
    suspects: Sequence[Suspect], records: Sequence[Any], progress: ShowProgress
) -> SuspectsByAnswer:
    found = SuspectsByAnswer()
    for done, suspect in enumerate(suspects, start=1):
        ids = tuple(fault.id for fault in suspect.faults)
        found.setdefault(ids, {}).setdefault(answer_or_crash(suspect.steps, records), suspect)
        what = "pairs of mistakes" if len(ids) > 1 else "mistakes"
        progress(f"Trying {what}: {done:,} of {len(suspects):,}")
    return found


def _chance(numbers: SuspectsByAnswer, answer: int, right: int) -> float:
    start = max(0, answer - NEARBY // 2)
    nearby = [n for n in range(start, start + NEARBY + 2) if n not in (answer, right)][:NEARBY]
    given = {number for each in numbers.values() for number in each}
    return len(given.intersection(nearby)) / NEARBY


def _matches(
    known: Catalogue, records: Sequence[Any], answer: int, right: int, progress: ShowProgress
) -> tuple[list[Suspect], float]:
    """The single mistakes that give the answer or, failing those, the pairs; and their chance."""
    # Only faults with ids are tried, or some fault would match any number by chance.
    known = replace(known, faults=[fault for fault in known.named.faults if not fault.is_rare])
    for suspects in known.singles, known.pairs:
        numbers = _numbers(suspects, records, progress)
        # A mistake that gives few different numbers says more when it gives this one.
        if matching := sorted((each for each in numbers.values() if answer in each), key=len):
            chance = _chance(numbers, answer, right)
            is_noise = suspects is known.pairs and chance > 1 / 3
            return ([] if is_noise else [each[answer] for each in matching]), chance
    return [], 0


def _other_part(game: Game, records: Sequence[Any], answer: int) -> str:
    for other in parts_of(game.puzzle):
        if other is not game and other.answer(records) == answer:
            return (
                f"It is the right answer to part {other.part}, though. Which part are you solving?"
            )
    return ""


def explain(
    puzzle: str,
    source: Source,
    answer: int | str,
    part: int = 1,
    reveal: bool = False,
    warn: Warn = print_warning,
    progress: ShowProgress = quietly,
) -> Explanation:
    r"""Find the one or two mistakes that give `answer` for a "camel" or "poker" file.

    >>> explain("camel", b"23456 10\nAAAAA 1", 1).explanations
    [['rank-from-zero']]
    """
    reader = one_of(EXPLAINABLE, puzzle, "puzzle with a single number for an answer").reader(
        source, warn
    )
    game = game_of(puzzle, part)
    answer = whole_number(str(answer), "answer", max_digits=40)
    numbered = [(reader.line, record) for record in islice(reader, MAX_RECORDS + 1)]
    if len(numbered) > MAX_RECORDS:
        limit = plural(MAX_RECORDS, "line")
        raise InputError(
            f"{reader.name} is too long to explain; try your program on the first {limit}"
        )
    records = [record for _, record in numbered]
    right, known = game.answer(records), EXAMINERS[game.name].catalogue
    if answer == right:
        return Explanation(answer, None, [], right if reveal else None)
    suspects, chance = _matches(known, records, answer, right, progress)
    causes = []
    for suspect in suspects:
        indexes = suspect.steps.lines_at_fault(known.right, records)[:LINES_SHOWN]
        lines = [(numbered[index][0], file_text([records[index]]).strip()) for index in indexes]
        causes.append(Cause(suspect.faults, lines))
    direction = "too high" if answer > right else "too low"
    remark = _other_part(game, records, answer)
    return Explanation(answer, direction, causes, right if reveal else None, remark, chance)
