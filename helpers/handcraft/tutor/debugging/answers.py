"""Finding the answer among the numbers that a program prints."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from handcraft.tutor.running.runs import Run

_SEPARATORS = (",", "", "'", "_", ".", " \u00a0\u202f")  # between thousands, likeliest first
# "Part 2" or "Player 1" says whose number follows. After "answer", a lone 1 or 2 is the answer.
_TAG = re.compile(
    r"(?:(?:part|player|\bp)[ _#-]*(1|2|one|two)"
    r"|(?:task|star|answer|puzzle|solution)[ _#]*([12])(?=\W+\d))(?![0-9a-z])",
    re.IGNORECASE,
)
_CARDS = re.compile(r"\b(?:[2-9TJQKA][CDHS]|(?!\d{5})[2-9TJQKA]{5})\b")
_TIME = re.compile(
    r"\d?\d:\d\d:\d\d(?:[.,]\d+)?"
    r"|(?<![\d.])\d[\d.]*(?:e[-+]?\d+)? ?(?:[mnuµμ]?s|secs?|(?:milli|micro|nano)?seconds?)\b"
)
_ENDS, _WIDTH = 60, 200  # lines at each end of an output that are read, and characters of a line
_FEW = 4  # a line in the middle is read if no more than this many look like it
ALONE = "(alone)"  # the label of a number that has a line to itself


class Number(NamedTuple):
    """A number in the output. Each counts, so that 0.0 and 6.1e-05 leave the others in place."""

    value: int | None  # None if it is not a whole number
    label: str  # the words before it on its line
    tag: int  # 1 or 2, if it is said to belong to that part or player; otherwise 0
    line: str
    place: tuple[int, int]  # its row, and where it starts there
    text: str


@lru_cache(maxsize=64)
def _lines(text: str) -> list[str]:
    """Both ends of an output, and the lines between that do not look like many others."""
    lines = [
        line if len(line) <= 2 * _WIDTH else f"{line[:_WIDTH]} ... {line[-_WIDTH:]}"
        for line in text.splitlines()
    ]
    if len(lines) <= 2 * _ENDS:
        return lines
    shapes = [re.sub(r"\w*\d\w*|\b[TJQKACDHS]+\b", "", line) for line in lines]
    often, middle = Counter(shapes), range(_ENDS, len(lines) - _ENDS)
    rare = [lines[row] for row in middle if often[shapes[row]] <= _FEW]
    return lines[:_ENDS] + rare[:_ENDS] + lines[-_ENDS:]


def _blanked(line: str) -> str:
    """A line with spaces in place of its cards, its times and labels such as `Part 2`."""
    for pattern in _TAG, _CARDS, _TIME:
        line = pattern.sub(lambda match: " " * len(match[0]), line)
    return line


def _tag_of(match: re.Match[str]) -> int:
    return 1 if (match[1] or match[2]).lower() in ("1", "one") else 2


@lru_cache(maxsize=64)
def _tags_in(text: str) -> set[int]:
    return {_tag_of(match) for line in _lines(text) for match in _TAG.finditer(line)}


@lru_cache(maxsize=64)
def numbers_in(text: str, separator: str = "") -> list[Number]:
    """The numbers of a text, which may have a separator between their thousands.

    >>> [(n.value, n.tag) for n in numbers_in("Player 1 wins 2,133 (0.03 s)\\n5H 6.1e-05", ",")]
    [(2133, 1), (None, 0)]
    """
    grouped = rf"[1-9]\d{{0,2}}(?:[{separator}]\d{{3}})+(?!\d)|" if separator else ""
    pattern = re.compile(rf"((?:(?<!\w)-)?(?:{grouped}\d+))((?:\.\d+)?(?:[eE][-+]?\d+)?)", re.ASCII)
    found, tag_above = [], 0
    for row, line in enumerate(_lines(text)):
        tags, matches = list(_TAG.finditer(line)), list(pattern.finditer(_blanked(line)))
        for match in matches:
            is_whole = not match[2].strip(".0")
            value = int(re.sub(r"[^\d-]", "", match[1])) if is_whole else None
            words = re.sub(r"[\W\d_]+", " ", line[: match.start()]).strip().lower()
            label = ALONE if line.strip() == match[0] else words
            nearest = [tag for tag in tags if tag.start() < match.start()][-1:] or tags[:1]
            tag = _tag_of(nearest[0]) if nearest else tag_above
            found.append(Number(value, label, tag, line, (row, match.start()), match[0]))
        is_a_heading = tags and not matches and line.rstrip().endswith(":")
        tag_above = _tag_of(tags[-1]) if is_a_heading else 0
    return found


class Locator(NamedTuple):
    """A way to pick the answer out of any output of one program."""

    tag: int  # the part or player whose answer it is
    width: int  # how many numbers make an answer
    position: int | None = None  # among its choices, and negative from the end; None finds nothing
    label: str | None = None  # None for any
    separator: str = ""
    on_stderr: bool = False
    position_before_a_crash: int | None = None  # for an answer that is printed before another part

    def choices(self, run: Run) -> list[Number]:
        """The numbers that can be the answer. One that is labelled as another's cannot."""
        text = run.complaint if self.on_stderr else run.printed
        numbers = [n for n in numbers_in(text, self.separator) if self.label in (None, n.label)]
        return (
            [n for n in numbers if n.tag in (0, self.tag)]
            if self.tag in _tags_in(text)
            else numbers
        )

    def find(self, run: Run) -> list[Number]:
        """The numbers of the answer; none if it is not there."""
        choices, index = (
            self.choices(run),
            self.position_before_a_crash if run.crash else self.position,
        )
        if index is None or index < -len(choices):
            return []
        found = [number for number in choices[index:][: self.width] if number.value is not None]
        return found if len(found) == self.width else []

    def place(self, run: Run) -> tuple[bool, int, int]:
        """Where the answer starts: whether on standard error, its row, and its column."""
        return self.on_stderr, *self.find(run)[0].place

    def which_end(self, run: Run) -> str:
        """Whether the answer is on the "first" or the "last" printed line; nothing if neither."""
        on_stderr, row, _ = self.place(run)
        if on_stderr:
            return ""
        rows = [n for n, line in enumerate(_lines(run.printed)) if line.strip()]
        return {rows[0]: "first", rows[-1]: "last"}.get(row, "")

    def marked_line(self, run: Run) -> str:
        """The line of the answer, with `<answer>` in its place."""
        found = self.find(run)
        first, last = found[0], found[-1]
        rest = last.line[last.place[1] + len(last.text) :]
        return f"{first.line[: first.place[1]][-50:]}<answer>{rest[:30]}".strip()


def _ways_to(number: Number, base: Locator, run: Run, is_followed: bool) -> Iterator[Locator]:
    """By its label or among all the numbers, and counted from the end or from the start."""
    labels = [number.label, None] if base.width == 1 else [None]
    for label in labels:
        choices = base._replace(label=label).choices(run)
        index = choices.index(number)
        early = index if is_followed else None
        for each in index - len(choices), index:
            yield base._replace(label=label, position=each, position_before_a_crash=early)


def locators(run: Run, tag: int, width: int, is_followed: bool) -> Iterator[Locator]:
    """The ways to pick an answer out of one output, the later numbers first.

    They lead to the numbers at both ends, and to the last two with each label. With `is_followed`,
    the program works on another part after this answer, and a crash there does not spoil it.
    """
    for on_stderr in False, True:
        plain = Locator(tag, width, on_stderr=on_stderr)
        for separator in _SEPARATORS:
            base = plain._replace(separator=separator)
            numbers = base.choices(run)
            if separator not in (",", "") and numbers == plain.choices(run):
                continue
            later = Counter[str]()
            for index, number in reversed([*enumerate(numbers)]):
                later[number.label] += 1
                if index < 6 or index >= len(numbers) - 12 or later[number.label] <= 2:
                    ways = _ways_to(number, base, run, is_followed)
                    yield from (way for way in ways if way.find(run))
