"""A matplotlib figure to draw on in page pixels, from the top left.

Every picture is on opaque green felt, so it looks the same in light and dark themes. All shapes
go into one collection, which matplotlib draws many times faster than separate patches.
"""

import textwrap
from functools import cache
from typing import Any, Literal, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image

from handcraft.drawing.picture import SHARPNESS, Picture

WIDTH, MARGIN, TITLE_HEIGHT = 700, 20, 46
FELT, SHADE, LINE = "#17513c", "#0f3d2c", "#5f9480"
CHALK, PALE, GOLD = "#ffffff", "#c8e2d6", "#ffd15c"
PAPER, BLACK, RED = "#fffdf7", "#1c1c24", "#c8102e"
FONT = "DejaVu Sans"  # it comes with matplotlib, and has the suits


class Shape(NamedTuple):
    """An outline and how to paint it."""

    path: Path
    fill: str = "none"
    edge: str = "none"
    line: float = 0


def box(x: float, y: float, width: float, height: float, radius: float = 5) -> Path:
    """A rectangle with rounded corners."""
    corner = min(radius, width / 2, height / 2)
    return BoxStyle.Round(pad=0, rounding_size=corner)(x, y, width, height, 1)


@cache
def _font(size: float, bold: bool, family: str = FONT) -> FontProperties:
    return FontProperties(family=family, size=size, weight="bold" if bold else "normal")


@cache
def _outline(text: str, family: str, bold: bool) -> Path:
    path = TextPath((0, 0), text, prop=_font(1, bold, family))
    ink = path.vertices[path.codes != Path.CLOSEPOLY]
    middle = (ink.min(axis=0) + ink.max(axis=0)) / 2
    return path.transformed(Affine2D().translate(*-middle).scale(1, -1))


def glyph(
    text: str, x: float, y: float, size: float, family: str = FONT, bold: bool = False
) -> Path:
    """A few characters as a shape, centred on a point."""
    return _outline(text, family, bold).transformed(Affine2D().scale(size).translate(x, y))


class Sheet:
    """A titled picture in the making."""

    def __init__(self, title: str, height: float, colour: str = FELT) -> None:
        self.title, self.height = title, 2 * round(height / 2)
        # At 72 dots an inch, one point of text or line is one pixel of the page.
        size = ((WIDTH + 0.1) / 72, (self.height + 0.1) / 72)
        self.figure = Figure(size, dpi=72 * SHARPNESS, facecolor=colour)
        self._page = Affine2D().scale(SHARPNESS, -SHARPNESS).translate(0, self.height * SHARPNESS)
        self.shapes: list[Shape] = []
        self._lines: list[tuple[float, float, str, FontProperties, str, str]] = []
        if title:
            self.text(MARGIN, 25, title, size=min(16, 1130 / len(title)), bold=True)

    def add(self, path: Path, fill: str = "none", edge: str = "none", line: float = 0) -> None:
        """Draw a shape over those already there."""
        self.shapes.append(Shape(path, fill, edge, line))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 13,
        colour: str = CHALK,
        align: Literal["left", "center", "right"] = "left",
        bold: bool = False,
        wrap: int = 0,
    ) -> None:
        """Write with the first line centred on `y`. `wrap` is the most characters in a line."""
        for row, line in enumerate(textwrap.wrap(words, wrap) if wrap else words.splitlines()):
            font = _font(size, bold)
            self._lines.append((x, y + size * (0.36 + 1.3 * row), line, font, colour, align))

    def _write(self, renderer: Any) -> None:
        """Text goes straight to the renderer, since a Text artist is several times slower."""
        pen = renderer.new_gc()
        for x, y, line, font, colour, align in self._lines:
            start = x * SHARPNESS
            if align != "left":
                width = renderer.get_text_width_height_descent(line, font, ismath=False)[0]
                start -= width / 2 if align == "center" else width
            pen.set_foreground(colour)
            renderer.draw_text(pen, round(start), round(y * SHARPNESS), line, font, 0)

    def finish(self, details: str, measurements: str = "") -> Picture:
        """The picture, described by its title and these details."""
        if self.shapes:
            paths, fills, edges, lines = zip(*self.shapes, strict=True)
            shapes = PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=lines)
            shapes.set_transform(self._page)
            self.figure.add_artist(shapes)
        canvas: Any = FigureCanvasAgg(self.figure)
        canvas.draw()
        self._write(canvas.get_renderer())
        image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        image = image.convert("RGB")
        stop = "" if self.title[-1:] in ".?" else "."
        return Picture(image, f"{self.title}{stop} {details}".strip(), measurements)


def caption(sentence: str, footnote: str = "") -> Picture:
    """A strip of text to stack under a picture."""
    lines = len(textwrap.wrap(sentence, 90))
    sheet = Sheet("", 20 + 17 * lines + 20 * bool(footnote), SHADE)
    sheet.text(MARGIN, 18, sentence, wrap=90)
    sheet.text(MARGIN, 20 + 17 * lines, footnote, size=12, colour=GOLD)
    return sheet.finish(f"{sentence} {footnote}")
