"""Hands laid out on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.path import Path

from handcraft.drawing.faces import CARD_HEIGHT, CARD_WIDTH, draw_card
from handcraft.drawing.lettering import glyph
from handcraft.drawing.picture import Picture
from handcraft.drawing.sheet import (
    BLACK,
    CHALK,
    GOLD,
    LINE,
    MARGIN,
    PALE,
    SHADE,
    TITLE_HEIGHT,
    WIDTH,
    Sheet,
    box,
)
from handcraft.errors import listed

PITCH = CARD_WIDTH + 7
GROUP_GAP = 14
LABEL_WIDTH, NOTE_WIDTH, DIGIT_HEIGHT = 88, 150, 28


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
        label = self.label.replace("\n", " ")
        return f"{label}{': ' if label else ''}{', '.join(filter(None, parts))}."

    @property
    def width(self) -> float:
        """The room that the cards take at full size."""
        return PITCH * (len(self.cards) + bool(self.lead)) + GROUP_GAP * len(self.gaps)


def _digit(sheet: Sheet, text: str, x: float, y: float, scale: float, marked: bool) -> None:
    width = CARD_WIDTH * scale
    sheet.add(
        box(x, y, width, 23), GOLD if marked else SHADE, CHALK if marked else LINE, 1 + marked
    )
    sheet.add(glyph(text, x + width / 2, y + 11.5, 15, bold=True), BLACK if marked else CHALK)
    if marked:
        sheet.add(glyph("▶", x + 8, y + 11.5, 9), BLACK)


def _cards(sheet: Sheet, row: Row, x: float, y: float, scale: float) -> None:
    below = y + CARD_HEIGHT * scale + 5
    if row.lead:
        sheet.add(box(x, y, CARD_WIDTH * scale, CARD_HEIGHT * scale), edge=LINE, line=1)
        middle = x + CARD_WIDTH * scale / 2, y + CARD_HEIGHT * scale / 2
        sheet.text(*middle, row.lead_name, colour=PALE, align="center")
        _digit(sheet, row.lead, x, below, scale, row.deciding == -1)
        x += PITCH * scale
    for place, card in enumerate(row.cards):
        x += GROUP_GAP * scale * row.gaps.count(place)
        draw_card(sheet, card, x, y, scale, place in row.marked, card in row.wild)
        if row.digits:
            _digit(sheet, row.digits[place], x, below, scale, row.deciding == place)
        x += PITCH * scale


def hands(title: str, rows: Sequence[Row], largest: float = 1) -> Picture:
    """Hands one under another, each with its label on the left and its note on the right."""
    left = MARGIN + LABEL_WIDTH * any(row.label for row in rows)
    room = WIDTH - left - (NOTE_WIDTH if any(row.note for row in rows) else MARGIN)
    widest = max(row.width for row in rows)
    scale = min(largest if len(rows) <= 3 else 0.7, room / widest)
    steps = [(CARD_HEIGHT + 18) * scale + DIGIT_HEIGHT * bool(row.digits) for row in rows]
    sheet, y = Sheet(title, TITLE_HEIGHT + sum(steps) + 10), TITLE_HEIGHT + 9.0
    for row, step in zip(rows, steps, strict=True):
        middle = y + CARD_HEIGHT * scale / 2
        lines = len(row.label.splitlines()) + bool(row.badge)
        sheet.text(MARGIN, middle - 9 * (lines - 1), row.label, bold=True)
        if row.badge:
            sheet.text(MARGIN, middle + 9 * (lines - 1), f"★ {row.badge}", colour=GOLD, bold=True)
        _cards(sheet, row, left, y, scale)
        sheet.text(left + widest * scale + 8, middle - 9 * row.note.count("\n"), row.note, size=14)
        y += step
    return sheet.finish(" ".join(map(str, rows)))


def side_by_side(title: str, panels: Sequence[tuple[str, Sequence[Row], str]]) -> Picture:
    """Columns, each with a heading, some hands and a sentence under them."""
    width = (WIDTH - MARGIN) / len(panels)
    scale = (width - 22) / (5 * PITCH - 7)
    step = CARD_HEIGHT * scale + 50
    height = 38 + step * len(panels[0][1]) + 74
    sheet = Sheet(title, TITLE_HEIGHT + height + 12)
    for column, (heading, rows, sentence) in enumerate(panels):
        x, y = MARGIN + width * column, TITLE_HEIGHT + 42.0
        sheet.add(box(x - 7, TITLE_HEIGHT, width - 8, height, 8), SHADE)
        sheet.text(x, TITLE_HEIGHT + 18, heading, size=14, bold=True)
        for row in rows:
            colour, badge = (GOLD, f"  ★ {row.badge}") if row.badge else (PALE, "")
            kind, _, key = row.note.partition("\n")
            sheet.text(x, y, f"{row.label}: {kind}{badge}", size=12, colour=colour)
            _cards(sheet, row, x, y + 16, scale)
            sheet.text(x, y + 27 + CARD_HEIGHT * scale, key, size=12)
            y += step
        sheet.text(x, y + 2, sentence, size=12, wrap=30)
    return sheet.finish(
        " ".join(f"{head}. {' '.join(map(str, rows))} {text}" for head, rows, text in panels)
    )


def reordering(
    title: str, sides: Sequence[tuple[str, Sequence[Row]]], moves: Sequence[int]
) -> Picture:
    """The same hands in two orders. `moves` says where each row on the left goes on the right."""
    scale, step, top = 0.5, 51, TITLE_HEIGHT + 22
    sheet = Sheet(title, top + step * len(moves) + 8)
    for x, (heading, rows) in zip((MARGIN, 388), sides, strict=True):
        sheet.text(x, top - 15, heading, colour=PALE, bold=True)
        for place, row in enumerate(rows):
            y = top + step * place
            sheet.text(x, y + 22, row.label, bold=True)
            _cards(sheet, row, x + 18, y, scale)
            sheet.text(x + 201, y + 22, row.note, size=12)
    for before, after in enumerate(moves):
        ends = [(322, top + step * before + 22), (378, top + step * after + 22)]
        moved = before != after
        sheet.add(Path(ends), edge=GOLD if moved else LINE, line=2.5 if moved else 1)
    return sheet.finish(" ".join(f"{head}. {' '.join(map(str, rows))}" for head, rows in sides))
