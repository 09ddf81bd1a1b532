"""`explain`: from a file and a wrong number to the mistakes that give that number."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from handcraft.camel import Entry
from handcraft.errors import InputError, one_of, plural
from handcraft.inputs.generator import as_text
from handcraft.inputs.readers import CamelReader, PokerReader, Reader, Warn, print_warning
from handcraft.inputs.text import Source
from handcraft.poker import Key, Round
from handcraft.spelling import whole_number
from handcraft.tutor import catalogue
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.steps import RIGHT, CamelSteps, PokerSteps, answer_or_crash, game_of

LINES_SHOWN = 3
MAX_RECORDS = 20_000  # every suspect plays the whole file, and there are thousands of them
_BY_CHANCE = (
    "A count of wins can also match by chance. Try your program on those lines,\n"
    "or let `handcraft debug` test it."
)
_READERS: dict[str, type[Reader[Any]]] = {"camel": CamelReader, "poker": PokerReader}


class Cause(NamedTuple):
    """Mistakes that give the number, and the first lines that they get wrong."""

    mistakes: tuple[Mistake, ...]
    lines: list[tuple[int, str]]


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` found. `right` is None unless the answer was asked for."""

    answer: int
    direction: str | None  # "too high" or "too low"
    causes: list[Cause]
    right: int | None
    remark: str = ""

    @property
    def correct(self) -> bool:
        """Whether the number is the right answer."""
        return self.direction is None

    @property
    def explanations(self) -> list[list[str]]:
        """The ids of each smallest set of mistakes that gives the number."""
        return [catalogue.ids(cause.mistakes) for cause in self.causes]

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "correct": self.correct,
            "explanations": self.explanations,
            "lines": [[number for number, _ in cause.lines] for cause in self.causes],
            "direction": self.direction,
        } | ({} if self.right is None else {"answer": self.right})

    def __repr__(self) -> str:
        if self.correct:
            return f"{self.answer} is the right answer."
        parts = [f"{self.answer} is {self.direction}."]
        if not self.causes:
            parts[0] += " No known mistake, alone or with one other, gives that number."
        elif len(self.causes) > 1:
            parts[0] += f" Each of these {len(self.causes)} explanations gives exactly that number."
        for mistakes, lines in self.causes:
            lead = "This mistake gives" if len(mistakes) == 1 else "These two together give"
            affected = [f"  line {number}: {text}" for number, text in lines]
            told = [f"{lead} exactly {self.answer}:", *(each.paragraph() for each in mistakes)]
            parts.append("\n".join([*told, "The first lines affected:", *affected]))
        parts += [self.remark] if self.remark else []
        if self.right is not None:
            parts.append(f"The right answer is {self.right}.")
        return "\n\n".join(parts)


def _poker_test(rounds: Sequence[Round], answer: int) -> Callable[[PokerSteps], bool]:
    """A test of `steps.answer(rounds) == answer` that shares work among thousands of suspects.

    Most suspects differ only in what they do with suits, and most rounds are settled before that.
    """

    close_calls: dict[tuple[Round, tuple[Key, ...]], int] = {}  # numbered as they are met
    outcomes: dict[Any, dict[int, bool]] = defaultdict(dict)  # for each way to finish a round

    @cache
    def before_suits(steps: PokerSteps) -> tuple[int, list[tuple[int, Round, tuple[Key, ...]]]]:
        wins, close = 0, []
        for hands in rounds:
            keys = tuple(map(steps.rank_key, hands))
            if keys[0][:2] == max(keys[1:])[:2]:
                close.append((close_calls.setdefault((hands, keys), len(close_calls)), hands, keys))
            else:
                wins += keys[0] > max(keys[1:])
        return wins, close

    def gives_answer(steps: PokerSteps) -> bool:
        wins, close = before_suits(replace(steps, suits=PokerSteps.suits, is_win=PokerSteps.is_win))
        known, losses = outcomes[steps.suits, steps.is_win], len(rounds) - len(close) - wins
        for number, hands, keys in close:
            if wins > answer or losses > len(rounds) - answer:
                return False
            if number not in known:
                mine, *others = map(steps.suits, keys, hands)
                known[number] = steps.is_win(mine, max(others))
            wins, losses = wins + known[number], losses + (not known[number])
        return wins == answer

    return gives_answer


def _camel_test(entries: Sequence[Entry], answer: int) -> Callable[[CamelSteps], bool]:
    return lambda steps: bool(answer_or_crash(steps, entries) == answer)


def _longest_rise(values: Sequence[int]) -> set[int]:
    """The most values that are in rising order as they stand."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for value in values:
        length = bisect_left(ends, value)
        before[value] = ends[length - 1] if length else None
        ends[length : length + 1] = [value]
    rise, last = set(), ends[-1] if ends else None
    while last is not None:
        rise.add(last)
        last = before[last]
    return rise


def _misplaced(right: CamelSteps, wrong: CamelSteps, entries: Sequence[Entry]) -> list[int]:
    """The hands that are out of order, rather than the many that those push along by one."""
    due, given = (steps.positions([hand for hand, _ in entries]) for steps in (right, wrong))
    moved = [line for line in range(len(entries)) if given.get(line) != due[line]]
    in_order = _longest_rise([given[line] for line in due if line in given])
    return [line for line in moved if given.get(line) not in in_order] or moved


def _affected(right: Any, wrong: Any, records: Sequence[Any]) -> list[int]:
    if isinstance(right, CamelSteps):
        return _misplaced(right, wrong, records)
    return [
        n for n, hands in enumerate(records) if right.first_wins(hands) != wrong.first_wins(hands)
    ]


def explain(
    puzzle: str,
    source: Source,
    answer: int | str,
    part: int = 1,
    reveal: bool = False,
    warn: Warn = print_warning,
) -> Explanation:
    r"""Find the one or two mistakes that give `answer` for a "camel" or "poker" file.

    >>> explain("camel", b"23456 10\nAAAAA 1", 1).explanations
    [['rank-from-zero']]
    """
    reader = one_of(_READERS, puzzle, "puzzle with a single number for an answer")(source, warn)
    game = game_of(puzzle, part)
    answer = whole_number(str(answer), "answer", max_digits=40)
    numbered = [(reader.line, record) for record in islice(reader, MAX_RECORDS + 1)]
    if len(numbered) > MAX_RECORDS:
        limit = plural(MAX_RECORDS, "line")
        raise InputError(
            f"{reader.name} is too long to explain; try your program on the first {limit}"
        )
    records = [record for _, record in numbered]
    right = RIGHT[game].answer(records)
    assert isinstance(right, int)
    if answer == right:
        return Explanation(answer, None, [], right if reveal else None)
    gives = (_poker_test if game == "poker" else _camel_test)(records, answer)
    causes = []
    for mistakes, steps in catalogue.culprits(game, gives):
        first = [numbered[index] for index in _affected(RIGHT[game], steps, records)[:LINES_SHOWN]]
        causes.append(Cause(mistakes, [(line, as_text([each]).strip()) for line, each in first]))
    direction = "too high" if answer > right else "too low"
    remark = _BY_CHANCE if puzzle == "poker" and causes else ""
    if puzzle == "camel" and answer == answer_or_crash(RIGHT[game_of(puzzle, 3 - part)], records):
        remark = f"It is the right answer to part {3 - part}, though. Which part are you solving?"
    return Explanation(answer, direction, causes, right if reveal else None, remark)
