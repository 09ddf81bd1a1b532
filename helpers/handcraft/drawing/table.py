"""Hands laid out on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from handcraft.drawing.faces import CARD_HEIGHT, CARD_WIDTH, LIFT, card_at
from handcraft.drawing.marks import BLACK, CHALK, GOLD, LINE, PALE, SHADE, Box, Line, Symbol, Text
from handcraft.drawing.picture import WIDTH, Picture
from handcraft.drawing.sheet import LEADING, MARGIN, ROOM, Sheet, width_of, wrapped
from handcraft.errors import listed

PITCH = CARD_WIDTH + 8
GROUP_GAP = 20
NOTE_WIDTH, DIGIT_HEIGHT = 156, 26


@dataclass(frozen=True)
class Row:
    """One hand, and what to say about it."""

    cards: Sequence[str]
    label: str = ""
    note: str = ""
    badge: str = ""  # such as "wins"
    marked: Sequence[int] = ()
    wild: str = ""
    gaps: Sequence[int] = ()  # the places where a new group starts
    digits: Sequence[str] = ()  # one under each card
    lead: str = ""  # a digit that stands before those, for the hand as a whole
    lead_name: str = "type"
    deciding: int | None = None  # the digit to mark; the lead is -1

    def __str__(self) -> str:
        parts = [" ".join(self.cards), self.note.replace("\n", ", "), self.badge]
        if self.digits:
            parts.append(f"numbered {' '.join([self.lead, *self.digits]).strip()}")
        if self.marked:
            parts.append(f"raised {listed(self.cards[place] for place in self.marked)}")
        return f"{self.label}{': ' if self.label else ''}{', '.join(filter(None, parts))}."

    @property
    def width(self) -> float:
        """The room that the cards take at full size."""
        return PITCH * (len(self.cards) + bool(self.lead)) + GROUP_GAP * len(self.gaps)


def _digit(sheet: Sheet, text: str, x: float, y: float, scale: float, marked: bool) -> None:
    width = CARD_WIDTH * scale
    fill, edge, ink = (GOLD, CHALK, BLACK) if marked else (SHADE, LINE, CHALK)
    sheet.add(Box(x, y, width, 22, fill, edge, 2 if marked else 1))
    sheet.add(Text(x + width / 2, y + 11, text, 15, ink, "center", bold=True))


def _cards(sheet: Sheet, row: Row, x: float, y: float, scale: float) -> None:
    width, height = CARD_WIDTH * scale, CARD_HEIGHT * scale
    below = y + height + 4
    if row.lead:
        sheet.add(Text(x + width / 2, below - 12, row.lead_name, colour=PALE, align="center"))
        _digit(sheet, row.lead, x, below, scale, row.deciding == -1)
        x += PITCH * scale
    for place, card in enumerate(row.cards):
        x += GROUP_GAP * scale * row.gaps.count(place)
        sheet.add(card_at(card, x, y, scale, place in row.marked, card in row.wild))
        if row.digits:
            _digit(sheet, row.digits[place], x, below, scale, row.deciding == place)
        x += PITCH * scale


def _label(sheet: Sheet, row: Row, x: float, y: float) -> float:
    """Write a row's label and its badge, and return where they end."""
    sheet.add(Text(x, y, row.label, bold=True))
    x += width_of(row.label, bold=True) + 6
    if row.badge:
        sheet.add(Symbol("star", x + 7, y, 14, GOLD), Text(x + 17, y, row.badge, colour=GOLD))
        x += 23 + width_of(row.badge)
    return x


def hands(title: str, rows: Sequence[Row], largest: float = 1) -> Picture:
    """Hands one under another, each with its label and its note on the right."""
    room = ROOM - (NOTE_WIDTH if any(row.label or row.note for row in rows) else 0)
    widest = max(row.width for row in rows)
    scale = min(largest, room / widest)
    sheet, beside = Sheet(title), MARGIN + widest * scale + 2
    for row in rows:
        notes = wrapped(row.note, WIDTH - beside - 2)
        label = LEADING if row.label else 0
        words = label + LEADING * len(notes)
        cards = CARD_HEIGHT * scale + (DIGIT_HEIGHT if row.digits else 0)
        top, height = sheet.y + LIFT * scale, max(cards, words)
        _cards(sheet, row, MARGIN, top + (height - cards) / 2, scale)
        if row.label:
            _label(sheet, row, beside, top + (height - words + LEADING) / 2)
        sheet.block(beside, top + (height + label) / 2, notes)
        sheet.y = top + height + 4
    return sheet.finish(" ".join(map(str, rows)))


def panels(title: str, contests: Sequence[tuple[str, Sequence[Row]]]) -> Picture:
    """Several contests, each a heading over two hands side by side."""
    sheet, scale, height = Sheet(title), 0.5, 122
    for heading, rows in contests:
        top = sheet.y
        sheet.add(Box(5, top, WIDTH - 10, height, SHADE, radius=8))
        sheet.add(Text(MARGIN, top + 13, heading, colour=PALE, bold=True))
        for x, row in zip((MARGIN, WIDTH / 2 + 4), rows, strict=True):
            kind, _, key = row.note.partition("\n")
            sheet.add(Text(_label(sheet, row, x, top + 33), top + 33, kind))
            _cards(sheet, row, x, top + 51, scale)
            sheet.add(Text(x, top + 108, key))
        sheet.y += height + 5
    return sheet.finish(" ".join(f"{head}. {' '.join(map(str, rows))}" for head, rows in contests))


def reordering(
    title: str, sides: Sequence[tuple[str, Sequence[Row]]], moves: Sequence[int]
) -> Picture:
    """One set of hands in two orders. `moves` says where each row on the left goes on the right."""
    sheet, scale, step, side_width = Sheet(title), 0.31, 40, 188
    lefts, top = (8, WIDTH - side_width - 2), sheet.y + 2 * LEADING + 4
    for x, (heading, rows) in zip(lefts, sides, strict=True):
        sheet.block(x, sheet.y + LEADING, heading.replace(": ", ":\n").splitlines(), PALE)
        for place, row in enumerate(rows):
            middle = top + step * (place + 0.5)
            sheet.add(Text(x + 4, middle, row.label, align="center", bold=True))
            _cards(sheet, row, x + 13, middle - CARD_HEIGHT * scale / 2, scale)
            sheet.block(x + 126, middle, wrapped(row.note, 62))
    for before, after in enumerate(moves):
        start = lefts[0] + side_width + 2, top + step * (before + 0.5)
        end = lefts[1] - 5, top + step * (after + 0.5)
        sheet.add(Line((start, end), LINE) if before == after else Line((start, end), GOLD, 2.5))
    sheet.y = top + step * len(moves)
    return sheet.finish(" ".join(f"{head}. {' '.join(map(str, rows))}" for head, rows in sides))
