"""What one playing card looks like."""

from collections.abc import Sequence
from functools import cache

from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from handcraft.drawing.lettering import glyph
from handcraft.drawing.sheet import BLACK, GOLD, PAPER, RED, Shape, Sheet, box

CARD_WIDTH, CARD_HEIGHT = 64, 90
LIFT = 7  # a marked card stands proud of the others, so that the mark is not colour alone
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

_SERIF, _SAND, _BROWN, _PURPLE = "DejaVu Serif", "#f6e7c4", "#6b3a12", "#6a2c91"
_FIGURES = {"J": "♞", "Q": "♛", "K": "♚"}
_HALF_TURN = Affine2D().rotate_deg_around(CARD_WIDTH / 2, CARD_HEIGHT / 2, 180)
_CORNERS = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[str, Sequence[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -0.67), (0, 0.67)],
}


def _index(rank: str, symbol: str) -> list[Path]:
    """The rank and suit in two opposite corners."""
    narrow = Affine2D().scale(0.66 if len(rank) > 1 else 0.95, 1).translate(9.5, 0)
    marks = [glyph(rank, 0, 12, 15, bold=True).transformed(narrow)]
    if symbol:
        marks.append(glyph(symbol, 9.5, 26, 12))
    return marks + [mark.transformed(_HALF_TURN) for mark in marks]


def _suited(rank: str, suit: str) -> list[Shape]:
    rank, symbol, ink = rank.replace("T", "10"), SYMBOLS[suit], RED if suit in "DH" else BLACK
    shapes, marks = [], _index(rank, symbol)
    if rank in _FIGURES:
        shapes.append(Shape(box(17.5, 14, 29, 62, 2), _SAND, ink, 0.7))
        marks += [glyph(_FIGURES[rank], 32, 35, 31), glyph(symbol, 32, 62, 19)]
    elif rank in _PIPS:
        for x, y in _PIPS[rank]:
            pip = glyph(symbol, 32 + 8.6 * x, 45 - 27 * abs(y), 15.5)
            marks.append(pip.transformed(_HALF_TURN) if y > 0 else pip)
    else:
        marks.append(glyph(symbol, 32, 45, 42))
    return [*shapes, *(Shape(mark, ink) for mark in marks)]


def _suitless(rank: str, wild: bool) -> list[Shape]:
    ink = _PURPLE if wild else _BROWN
    emblem = "★" if wild else _FIGURES.get(rank)
    marks = _index(rank, "★" if wild else "")
    size = 29 if len(rank) == 1 else 20
    marks.append(glyph(rank, 32, 56 if emblem else 45, size - 5 * bool(emblem), _SERIF, bold=True))
    if emblem:
        marks.append(glyph(emblem, 32, 32, 23))
    panel = Shape(box(16.5, 17, 31, 56, 9), "#ecdcf7" if wild else _SAND)
    return [panel, *(Shape(mark, ink) for mark in marks)]


@cache
def _face(card: str, wild: bool) -> list[Shape]:
    marks = _suited(card[:-1], card[-1]) if card[-1] in SYMBOLS else _suitless(card, wild)
    return [Shape(box(0, 0, CARD_WIDTH, CARD_HEIGHT), PAPER, "#9a958a", 0.6), *marks]


def draw_card(
    sheet: Sheet,
    card: str,
    x: float,
    y: float,
    scale: float,
    marked: bool = False,
    wild: bool = False,
) -> None:
    """Lay a card such as `KS`, or a suitless one such as `K`, with its top left at a point."""
    place = Affine2D().translate(0, -LIFT * marked).scale(scale).translate(x, y)
    if marked:
        halo = box(-3.5, -3.5, CARD_WIDTH + 7, CARD_HEIGHT + 7, 8)
        sheet.add(halo.transformed(place), GOLD, BLACK, 0.6)
    for path, fill, edge, line in _face(card, wild):
        sheet.add(path.transformed(place), fill, edge, line)
