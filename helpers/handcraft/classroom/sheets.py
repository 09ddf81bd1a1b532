"""CSV files: reading one as a spreadsheet saved it, and updating one that a teacher also edits."""

import csv
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from handcraft.classroom.files import holds_earlier_work, write_whole
from handcraft.errors import InputError, quote, visible
from handcraft.inputs.text import check_is_text, decode

Row = list[str]
_LARGEST = 20 * 2**20  # bytes
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[ .,]\d{3})+(?=[.,]))(?:[.,](\d+))?")


def tidy(cell: str) -> str:
    """A cell without its spare spaces and line breaks."""
    return " ".join(cell.split())


def number_in(cell: str) -> Decimal | None:
    """The number in a cell, if it is one. The last comma or point is the decimal mark.

    >>> number_in("1.000,50"), number_in("100.000"), number_in("EX")
    (Decimal('1000.50'), Decimal('100.000'), None)
    """
    if not (found := _NUMBER.fullmatch(tidy(cell))):
        return None
    return Decimal(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))


def same_cell(one: str, other: str) -> bool:
    """Whether two cells are equal, although a spreadsheet may have saved 10.00 as 10."""
    return tidy(one) == tidy(other) or number_in(one) == number_in(other) is not None


def place_in(row: Row, title: str) -> int | None:
    """The index of a title, in capitals or not."""
    titles = [tidy(cell).casefold() for cell in row]
    return titles.index(title.casefold()) if title.casefold() in titles else None


@dataclass
class Sheet:
    """A table. Any rows above its header, such as a title, are in `above`."""

    above: list[Row]
    header: Row
    rows: list[Row]
    separator: str = ","


def read_sheet(path: Path, is_header: Callable[[Row, list[Row]], bool]) -> Sheet | None:
    """The table under the first row that `is_header`, given that row and those below it."""
    if path.stat().st_size > _LARGEST:
        raise InputError("is too large for a sheet of grades; the limit is 20 MB")
    text = decode(content := path.read_bytes())
    csv.field_size_limit(_LARGEST)  # Moodle puts a student's whole online text in one cell
    for separator in ",;\t":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        for number, row in enumerate(rows[:10]):
            if is_header(row, rows[number + 1 :]):
                return Sheet(rows[:number], row, rows[number + 1 :], separator)
    try:
        check_is_text(content, text)
    except InputError as error:
        raise InputError(f"is not a grade sheet: {error}") from None
    return None


class SharedSheet:
    """A file that `mark` writes, and in which the teacher may type.

    A hidden file beside it records the cells that `mark` wrote. Only those are ever replaced.
    `subject` says what the sheet is about, so that one about anything else is refused.
    """

    def __init__(self, path: Path, subject: str, new: Sheet, about: str) -> None:
        is_earlier = holds_earlier_work(path)
        real = path.resolve()
        self._path, self._subject = path, subject
        self._record = real.with_name(f".{real.name}.handcraft")
        self._written: dict[str, str] = {}
        self.kept: list[str] = []  # what the teacher typed, where the marker has something else
        self.sheet = new
        if is_earlier:
            if not (earlier := self._earlier(new.header[0])):
                raise InputError(f"{visible(str(path))} exists and is not {about}; name another")
            self.sheet = earlier

    def _earlier(self, title: str) -> Sheet | None:
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            record = json.loads(self._record.read_bytes())
            if (record["format"], record["subject"]) == (1, self._subject):
                self._written = dict(record["cells"])
                return read_sheet(self._path, lambda row, _: place_in(row, tidy(title)) is not None)
        return None

    def place(self, title: str) -> int:
        """The index of a column. One that the teacher has deleted is added again."""
        table = [self.sheet.header, *self.sheet.rows]
        if (place := place_in(self.sheet.header, tidy(title))) is None:
            place = max(map(len, table))
        for row in table:
            row += [""] * (place + 1 - len(row))
        self.sheet.header[place] = title
        return place

    def row(self, title: str, key: str, new: Row) -> Row:
        """The row that has `key` in the column `title`. If there is none, `new` is added."""
        place = self.place(title)
        row = next((row for row in self.sheet.rows if row[place] == key), None)
        if row is None:
            self.sheet.rows.append(row := new + [""] * (len(self.sheet.header) - len(new)))
            row[place] = key
        return row

    def put(self, who: str, row: Row, title: str, value: str, original: str = "") -> None:
        """Set a student's cell, unless the teacher has typed in it since it held `original`."""
        place, key = self.place(title), f"{who}, {title}"
        held, written = row[place], self._written.get(key, original)
        if not held.strip() or same_cell(held, written) or same_cell(held, value):
            row[place] = self._written[key] = value
        else:
            self.kept.append(f"{key}: {quote(held)} stays, and the marker has {quote(value)}")

    def save(self, quote_all: bool = False) -> None:
        """Write it in UTF-8. Excel needs the byte-order mark, and both platforms accept it."""
        sheet, text = self.sheet, io.StringIO(newline="")
        writer = csv.writer(
            text,
            delimiter=sheet.separator,
            quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows([*sheet.above, sheet.header, *sheet.rows])
        write_whole(self._path, text.getvalue().encode("utf-8-sig"))
        record = {"format": 1, "subject": self._subject, "cells": self._written}
        write_whole(self._record, json.dumps(record).encode())
