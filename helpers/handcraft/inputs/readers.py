"""Whole files as checked records. Every error and warning names the file and the line."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from handcraft.camel import Entry
from handcraft.cards import first_repeat
from handcraft.errors import InputError, plural, quote
from handcraft.full_house import Case
from handcraft.inputs import clutter, columns, formats, text
from handcraft.inputs.text import Source
from handcraft.poker import Round
from handcraft.spelling import words

Record = TypeVar("Record")
Warn = Callable[[str], None]

MAX_TITLE_LINES = 50
_WEB_PAGE = re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)
_LOG_IN = re.compile(r"\b(?:log|sign)[ -]?in\b", re.IGNORECASE)
_SAVE_AGAIN = "log in to the puzzle's site, open your input, and save it as plain text"


def print_warning(message: str) -> None:
    """Report on standard error."""
    print(f"warning: {message}", file=sys.stderr)


class Reader(ABC, Generic[Record]):
    """Reads one file, a stretch of lines at a time, and keeps count of where it is."""

    puzzle: ClassVar[str]  # as the command line spells it
    title: ClassVar[str]
    example: ClassVar[str]
    column_names: ClassVar[columns.Names] = ()

    def __init__(self, source: Source, warn: Warn = print_warning, name: str = "") -> None:
        self.source, self.warn, self.name = source, warn, name or text.source_name(source)
        self.line = 0  # the number of the last line read
        self.started = False  # whether any line has been taken as data
        self.count = 0  # how many records the lines so far hold
        self._layout: columns.Layout | None = None
        self._titles: list[tuple[int, str]] = []
        self._headers: set[int] = set()  # the lines of those titles that say how to read a row

    @abstractmethod
    def parse(self, line: str) -> Iterable[Record]:
        """The records that a line completes, or an InputError."""

    @staticmethod
    @abstractmethod
    def resembles(line: str) -> bool:
        """Whether a line that cannot be read was meant as data."""

    @classmethod
    def choose_columns(cls, headings: list[str], cells: list[str]) -> list[int]:
        """Which columns of a table hold a record, if its header says."""
        return columns.named(headings, cls.column_names)

    def __iter__(self) -> Iterator[Record]:
        return self.read(self.blocks())

    def read(self, blocks: Iterable[bytes]) -> Iterator[Record]:
        """The records in all the blocks of the file."""
        for block in blocks:
            yield from self.records(block)
        self.finish()

    def blocks(self) -> Iterator[bytes]:
        """The file in pieces. Each must be read, or counted in `line`, before the next is taken."""
        try:
            yield from text.blocks(self.source)
        except text.LongLineError as error:
            raise InputError(self.at(self.line + 1, error)) from None
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    def records(self, stretch: bytes) -> Iterator[Record]:
        """The records in the next stretch of whole lines."""
        for raw in text.lines(stretch):
            self.line += 1
            try:
                line = clutter.content(raw)
            except InputError as error:
                raise InputError(self.at(self.line, error)) from None
            if self.is_blank(line):
                continue
            if not self.started:
                self._layout = self._layout_for(line)
                self._headers = {self._titles[-1][0]} if self._layout else set()
            try:
                found = list(self.parse(self._layout.pick(line) if self._layout else line))
            except InputError as error:
                self._skip_title_or_refuse(line, error)
                continue
            if not self.started:
                self._start()
            self.count += len(found)
            yield from found

    @property
    def is_plain(self) -> bool:
        """Whether the data has begun, and a tidy line means just what it says."""
        return self.started and not self._layout

    def pass_over(self, lines: int) -> None:
        """Count tidy lines, of one record each, that the fast path has read."""
        self.line += lines
        self.count += lines

    def is_blank(self, line: str) -> bool:
        """Whether a line says nothing, like a spreadsheet's empty row."""
        return not words(line)

    def finish(self) -> None:
        """Refuse a file that has ended without any data."""
        if self.started:
            return
        if not self._titles:
            raise InputError(f"{self.name}: the file is empty of data; {self._expected()}")
        for number, title in self._titles:
            if _LOG_IN.search(title):
                cause = f"{quote(title)} is a saved log-in page, not an input; {_SAVE_AGAIN}"
                raise InputError(self.at(number, cause))
        number, title = self._titles[0]
        cause = f"{quote(title)} is not {self.title} data, and none follows; {self._expected()}"
        raise InputError(self.at(number, cause))

    def at(self, line: int, message: object) -> str:
        """A message with its place."""
        return f"{self.name}, line {line}: {message}"

    def _layout_for(self, row: str) -> columns.Layout | None:
        """The columns that the title above a first row chooses, unless the row reads only whole."""
        if not self._titles:
            return None
        layout = columns.layout(self._titles[-1][1], row, self.choose_columns)
        disproved = layout and self._accepts(row) and not self._accepts(row, layout)
        return None if disproved else layout

    def _start(self) -> None:
        self.started = True
        for number, title in self._titles:
            if number in self._headers:
                self.warn(self.at(number, f"chose the columns by the header {quote(title)}"))
            else:
                self._report_title(number, title)

    def _keep_title(self, line: str) -> None:
        self._titles.append((self.line, line[:1000]))
        if len(self._titles) > MAX_TITLE_LINES:
            self.finish()

    def _report_title(self, line: int, title: str) -> None:
        self.warn(self.at(line, f"skipped {quote(title)} as a title"))

    def _expected(self) -> str:
        return f"expected lines such as '{self.example}'"

    def _skip_title_or_refuse(self, line: str, error: InputError) -> None:
        """Keep a line that cannot be read as a title, or refuse it with the likeliest cause."""
        if not self.started and columns.are_numbered(line):
            self._keep_title(line)
            return
        cause = str(error)
        if damage := clutter.spreadsheet_damage(line) or self._gap_in(line):
            cause = damage
        elif not (self.count or self._layout) and (other := self._other_puzzle(line)):
            cause = (
                f"{quote(line)} looks like {other.title} data, which goes with '{other.puzzle}'; "
                f"for {self.title}, {self._expected()}"
            )
        elif not self.started and _WEB_PAGE.search(line):
            cause = f"{quote(line)} starts a saved web page, perhaps a log-in page; {_SAVE_AGAIN}"
        elif words(line) and not self._is_meant_as_data(line):
            if not self.started:
                self._keep_title(line)
                return
            cause += "; if this line is a note, put # in front of it"
        raise InputError(self.at(self.line, cause)) from None

    def _gap_in(self, line: str) -> str:
        if not self._titles or not self._is_meant_as_data(line):
            return ""
        return columns.gap(self._titles[-1][1], line, self.choose_columns)

    def _is_meant_as_data(self, line: str) -> bool:
        """Whether a line resembles data, as a whole or in the columns that its header chose."""
        cells = self._layout.wanted_cells(line) if self._layout else []
        return self.resembles(line) or (any(cells) and self.resembles(" ".join(cells)))

    def _other_puzzle(self, line: str) -> "type[Reader[Any]] | None":
        for other in READERS.values():
            if other.puzzle != self.puzzle and other.recognises(line):
                return other
        return None

    @classmethod
    def _accepts(cls, line: str, layout: columns.Layout | None = None) -> bool:
        try:
            list(cls(b"", lambda message: None).parse(layout.pick(line) if layout else line))
        except InputError:
            return False
        return True

    @classmethod
    def recognises(cls, line: str) -> bool:
        """Whether a line shows that its file is for this puzzle."""
        return cls._accepts(line)


class CamelReader(Reader[Entry]):
    """Hands and bids."""

    puzzle, title, example = "camel", "Camel Cards", "32T3K 765"
    column_names = ({"hand", "hands", "cards"}, {"bid", "bids"})
    resembles = staticmethod(clutter.resembles_camel)

    def parse(self, line: str) -> Iterable[Entry]:
        return [formats.camel_entry(line)]

    @classmethod
    def recognises(cls, line: str) -> bool:
        # With a card in each cell it could as well be six faces of a full-house case.
        return super().recognises(line) and len(words(line)) == 2


class PokerReader(Reader[Round]):
    """Rounds, all with the same number of players."""

    puzzle, title, example = "poker", "poker", "9H 9S 5C 7D KS 8D 3S 5D 5H AH"
    resembles = staticmethod(clutter.resembles_poker)
    players = 0
    several_decks = False
    _joined: tuple[int, str] | None = None  # a first line that may be many rounds, and its warning
    _order: Sequence[int] = ()  # where each player's hand stands, if a header has them out of order

    @classmethod
    def choose_columns(cls, headings: list[str], cells: list[str]) -> list[int]:
        return columns.hand_columns(headings, cells)

    @property
    def is_plain(self) -> bool:
        return super().is_plain and not self._order

    def _find_the_order(self) -> None:
        for number, title in self._titles:  # a row of card numbers may stand under the players
            if order := columns.seat_order(title, self.players):
                self._order = order
                self._headers.add(number)

    def parse(self, line: str) -> Iterable[Round]:
        hands = formats.poker_round(line)
        self.players = self.players or len(hands)
        if len(hands) != self.players:
            raise InputError(
                f"{quote(line)} has {len(hands)} players, but the rounds before have "
                f"{self.players}; every round needs the same number"
            )
        if not self.started:
            self._find_the_order()
        if not self.several_decks and (card := first_repeat(" ".join(hands).split())):
            self.several_decks = True
            note = f"{card} is in two hands, so this file is scored as dealt from several decks"
            if not self.count and formats.seems_several_rounds(line):
                self._joined = self.line, note  # it is refused if no other round follows
            else:
                self.warn(self.at(self.line, note))
        return [tuple(hands[place] for place in self._order) if self._order else hands]

    def finish(self) -> None:
        super().finish()
        if self._joined and self.count == 1:
            cause = (
                f"all {plural(self.players, 'hand')} are on one line, so the line breaks seem to "
                "be lost; give each round its own line, or, if this is one round, put | between "
                "the hands"
            )
            raise InputError(self.at(self._joined[0], cause))
        if self._joined:
            self.warn(self.at(*self._joined))


class FullHouseReader(Reader[Case]):
    """Cases, in any of their forms."""

    puzzle, title, example = "full-house", "full-house", "n = 5, max = 34, array = [6, 6, 6, 5, 5]"
    column_names = ({"n"}, {"max", "cap"}, {"array", "faces", "cards", "hand", "values"})
    resembles = staticmethod(clutter.resembles_full_house)

    def __init__(self, source: Source, warn: Warn = print_warning, name: str = "") -> None:
        super().__init__(source, warn, name)
        self._parser = formats.CaseParser()
        self._last = (0, "")

    def is_blank(self, line: str) -> bool:
        return super().is_blank(line) and not self._parser.wants_bracket(line)

    def _header_of_rows(self) -> int:
        """The line of a header that puts n and the cap first, and something after them; or 0."""
        for number, title in reversed(self._titles):  # a row of units may stand under it
            headings = words(title.lower())
            if self._layout:
                headings = [self._layout.headings[place] for place in self._layout.wanted]
            if len(headings) > 2 and columns.named(headings, self.column_names[:2]) == [0, 1]:
                return number
        return 0

    def parse(self, line: str) -> Iterable[Case]:
        if not self.started:  # a title may have left half a case behind
            header = self._header_of_rows()
            self._parser = formats.CaseParser(in_rows=bool(header))
            if header and len(words(line)) > 2:
                self._headers.add(header)
        elif formats.CASE_HEADING.fullmatch(line) and not self._parser.missing():
            self._report_title(self.line, line)
            return []
        if line:
            self._last = (self.line, line)
        return self._parser.feed(line)

    def finish(self) -> None:
        super().finish()
        if missing := self._parser.missing():
            number, line = self._last
            cause = f"the file ends after {quote(line)}, but that case has no {missing}"
            raise InputError(self.at(number, f"{cause}; {self._expected()}"))

    @classmethod
    def recognises(cls, line: str) -> bool:
        # Two numbers could as well be a mistyped Camel line, unless the first is small.
        return super().recognises(line) and not re.match(r"\W*\d{3}", line)


READERS: dict[str, type[Reader[Any]]] = {
    reader.puzzle: reader for reader in (CamelReader, PokerReader, FullHouseReader)
}


def read_camel(source: Source, warn: Warn = print_warning) -> Iterator[Entry]:
    r"""The (hand, bid) entries of a file. `source` is its path, or its content as bytes.

    >>> list(read_camel(b"32103k, 765\r\n"))
    [('32T3K', 765)]
    """
    return iter(CamelReader(source, warn))


def read_poker(source: Source, warn: Warn = print_warning) -> Iterator[Round]:
    """The rounds of a file, one at a time, each a tuple of hands.

    >>> next(read_poker(b"2h 3d 5s 9c 10d | 2c 3h 4s 8c ah"))
    ('2H 3D 5S 9C TD', '2C 3H 4S 8C AH')
    """
    return iter(PokerReader(source, warn))


def read_full_house(source: Source, warn: Warn = print_warning) -> Iterator[Case]:
    r"""The (n, cap, faces) cases of a file.

    >>> next(read_full_house(b"2 34\nA K"))
    Case(n=2, cap=34, faces=[1, 13])
    """
    return iter(FullHouseReader(source, warn))
