"""Tables with a header: which columns hold a record and, in poker, whose hand each one is."""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from handcraft.cards import DECK
from handcraft.errors import InputError, plural, quote
from handcraft.inputs.text import MAX_LINE
from handcraft.spelling import bare_number, capitals, words

Names = Sequence[set[str]]  # for each value of a record, what its column may be called
Chooser = Callable[[list[str], list[str]], list[int]]  # from the headings and a row, the columns

_SEPARATORS = "\t;|,"
_LIST = re.compile(r"\[[^][]*\]")  # one cell, even without quotes
_ROW_NUMBERS = {"", "index", "id", "no", "nr", "number", "row", "round", "game", "unnamed: 0"}
_PLAYER = "player|p|hand|spieler|joueur|jugador|jogador|giocatore|speler|gracz|игрок|玩家"
_SPELT = {"one": 1, "two": 2, "three": 3, "four": 4, "a": 1, "b": 2, "c": 3, "d": 4}
_SEAT = re.compile(rf"(?<![^\W_])(?:{_PLAYER})(?:[ _#.-]*(\d\d?)(?!\d)|[ _]({'|'.join(_SPELT)})\b)")
_OF_CARDS = re.compile(r"(?:['’]s|hands?|cards?|c|of|[\W\d_])*+")  # as in "Player 1's hand"
_BETWEEN = re.compile(r"[\t;|,]|\b(?:vs?|versus)\b")
_NOT_HANDS = re.compile(
    r"round|game|id|index|date|time|winner|winning.*|result|outcome|pot|(?:note|comment|remark)s?"
)

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))  # a cell of faces can fill a line


def _cells(line: str, separator: str) -> list[str]:
    if not separator:
        return words(line)
    if separator == "|":
        line = line.removeprefix("|")  # the edge of a Markdown table
    line = _LIST.sub(lambda found: found[0].replace(separator, " "), line)
    [row] = csv.reader([line], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip().strip("\"'") for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _separator_of(header: str) -> str:
    return next((mark for mark in _SEPARATORS if mark in header), "")


def _nothing_under(heading: str, line: str) -> str:
    return f"{quote(line)} has nothing under {quote(heading)}"


class Layout(NamedTuple):
    """Which cells of a row hold the record."""

    separator: str  # empty for spaces
    headings: list[str]
    wanted: list[int]

    def wanted_cells(self, line: str) -> list[str]:
        """The wanted cells that a row has, without any check of them."""
        cells = _cells(line, self.separator)
        return [cells[place] for place in self.wanted if place < len(cells)]

    def pick(self, line: str) -> str:
        """The wanted cells of a row, as a line of an ordinary file."""
        cells = dict(enumerate(_cells(line, self.separator)))
        if len(cells) > len(self.headings):
            raise InputError(f"{quote(line)} has more cells than the header has columns")
        for place in self.wanted:
            if not words(cells.get(place, "")):
                raise InputError(_nothing_under(self.headings[place], line))
        return "\t".join(cells[place] for place in self.wanted)


def named(headings: list[str], names: Names) -> list[int]:
    """The column of each value, if the header names each of them exactly once."""
    places = [[n for n, heading in enumerate(headings) if heading in name] for name in names]
    return [found[0] for found in places] if all(len(found) == 1 for found in places) else []


def layout(header: str, row: str, choose: Chooser) -> Layout | None:
    """How to read the rows under a header. None if it gives no reason to move or drop a cell.

    >>> layout(",bid,hand", "0,765,32T3K", lambda headings, cells: []).wanted
    [1, 2]
    """
    separator = _separator_of(header)
    headings, cells = _cells(header.lower(), separator), _cells(row, separator)
    if not (separator or choose(headings, cells) or are_numbered(header)):
        return None  # an ordinary title
    first = bare_number(cells[0]) if cells else ""
    if len(cells) == len(headings) + 1 and first in ("0", "1"):
        headings.insert(0, "")  # R, and a printed data frame, give the row numbers no heading
    wanted = choose(headings, cells)
    if len(headings) > 1 and headings[0] in _ROW_NUMBERS and first.isdigit():
        wanted = [place for place in wanted or range(len(headings)) if place]
    if not wanted or wanted == list(range(len(headings))):
        return None
    return Layout(separator, headings, wanted)


def gap(header: str, row: str, choose: Chooser) -> str:
    """Why a row cannot be read, if an empty cell has moved the values that follow it."""
    separator = _separator_of(header)
    headings, cells = _cells(header.lower(), separator), _cells(row, separator)
    empty = [place for place in choose(headings, cells) if cells[place : place + 1] == [""]]
    return _nothing_under(headings[empty[0]], row) if empty else ""


def are_numbered(line: str) -> bool:
    """Whether a line is the header of a data frame whose columns have no names.

    >>> are_numbered(",0,1"), are_numbered("9,34")
    (True, False)
    """
    cells = words(line)
    return len(cells) > 1 and all(cell == str(place) for place, cell in enumerate(cells))


def _seats_in(heading: str) -> list[int]:
    """The players that a heading names, if it is about their cards and nothing else.

    >>> _seats_in("player 2's hand"), _seats_in("p2 p1"), _seats_in("player 2 wins")
    ([2], [2, 1], [])
    """
    if not _OF_CARDS.fullmatch(_SEAT.sub(" ", heading)):
        return []
    return [int(digits) if digits else _SPELT[word] for digits, word in _SEAT.findall(heading)]


def _is_like_a_hand(cell: str) -> bool:
    return sum(capitals(word) in DECK for word in words(cell)) >= 3


def hand_columns(headings: list[str], cells: list[str]) -> list[int]:
    """The columns to read, from the header and the first row. Empty if the header does not say.

    >>> hand_columns(["round", "p1", "p2", "p1 wins"], []), hand_columns(["ada", "bo", "note"], [])
    ([1, 2], [0, 1])
    """
    others = [place for place, heading in enumerate(headings) if not _NOT_HANDS.fullmatch(heading)]
    players: dict[object, list[int]] = {}
    for place in others:
        if seats := _seats_in(headings[place]):
            players.setdefault(seats[0], []).append(place)  # each card may have a column
        elif place < len(cells) and _is_like_a_hand(cells[place]):
            players[headings[place], place] = [place]
    if sum(isinstance(player, int) for player in players) > 1:
        return [place for places in players.values() for place in places]
    return others if len(others) < len(headings) else []


def seat_order(header: str, players: int) -> list[int]:
    """Where each player's hand stands in a row. Empty if the header gives no reason to move one.

    >>> seat_order("Player 2,Player 3,Player 1", 3), seat_order("Player 1,Player 2", 2)
    ([2, 0, 1], [])
    """
    headings = _BETWEEN.split(header.lower())
    seats = list(dict.fromkeys(seat for heading in headings for seat in _seats_in(heading)))
    first = 0 if 0 in seats else 1
    if len(seats) < 2 or seats == list(range(first, first + len(seats))):
        return []
    if sorted(seats) != list(range(first, first + players)):
        raise InputError(
            f"the header {quote(header)} does not fit the {plural(players, 'hand')} of this "
            f"round; number the players from 1 to {players}"
        )
    return [seats.index(seat) for seat in sorted(seats)]
