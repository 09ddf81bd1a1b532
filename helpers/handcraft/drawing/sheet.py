"""A matplotlib figure to draw on in page pixels, from the top left.

Every picture is on opaque green felt, so it looks the same in light and dark themes. All shapes
go into one collection, which matplotlib draws many times faster than separate patches.
"""

import textwrap
from typing import Any, Literal, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from handcraft.drawing.lettering import outline
from handcraft.drawing.picture import SHARPNESS, Picture

WIDTH, MARGIN, TITLE_HEIGHT = 700, 20, 46
FELT, SHADE, LINE = "#17513c", "#0f3d2c", "#5f9480"
CHALK, PALE, GOLD = "#ffffff", "#c8e2d6", "#ffd15c"
PAPER, BLACK, RED = "#fffdf7", "#1c1c24", "#c8102e"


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


class Sheet:
    """A titled picture in the making."""

    def __init__(self, title: str, height: float, colour: str = FELT) -> None:
        self.title, self.height = title, 2 * round(height / 2)
        # At 72 dots an inch, one point of text or line is one pixel of the page.
        size = ((WIDTH + 0.1) / 72, (self.height + 0.1) / 72)
        self.figure = Figure(size, dpi=72 * SHARPNESS, facecolor=colour)
        self._page = Affine2D().scale(SHARPNESS, -SHARPNESS).translate(0, self.height * SHARPNESS)
        self.shapes: list[Shape] = []
        if title:
            self.text(
                MARGIN,
                25,
                title,
                size=min(16, (WIDTH - 2 * MARGIN) / outline(title, True)[1]),
                bold=True,
            )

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
            path, width = outline(line, bold)
            left = x - size * width * {"left": 0, "center": 0.5, "right": 1}[align]
            baseline = round((y + size * (0.36 + 1.3 * row)) * SHARPNESS) / SHARPNESS
            self.add(path.transformed(Affine2D().scale(size).translate(left, baseline)), colour)

    def finish(self, details: str, measurements: str = "") -> Picture:
        """The picture, described by its title and these details."""
        if self.shapes:
            paths, fills, edges, lines = zip(*self.shapes, strict=True)
            shapes = PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=lines)
            shapes.set_snap(False)
            shapes.set_transform(self._page)
            self.figure.add_artist(shapes)
        canvas: Any = FigureCanvasAgg(self.figure)
        canvas.draw()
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
