"""Words as outlines. Each letter is traced once, which is far quicker than typesetting."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

FONT = "DejaVu Sans"  # it comes with matplotlib, and has the suits


@cache
def _letter(char: str, family: str, bold: bool) -> tuple[Path, float]:
    """A letter's outline at size 1, and how far it moves the pen."""
    font = FontProperties(family=family, size=1, weight="bold" if bold else "normal")
    with_it, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{char}|", "||")
    )
    outline = Path(np.empty((0, 2))) if char.isspace() else TextPath((0, 0), char, prop=font)
    return outline, with_it - without


@lru_cache(maxsize=4096)
def outline(text: str, bold: bool = False, family: str = FONT) -> tuple[Path, float]:
    """A line of text at size 1, standing on y = 0 with y running down, and its width."""
    letters, pen = [], 0.0
    for char in text:
        letter, advance = _letter(char, family, bold)
        letters.append(Path((letter.vertices + np.array([pen, 0])) * (1, -1), letter.codes))
        pen += advance
    return Path.make_compound_path(*letters), pen


def glyph(
    text: str, x: float, y: float, size: float, family: str = FONT, bold: bool = False
) -> Path:
    """A few characters with their ink centred on a point."""
    path, _ = outline(text, bold, family)
    ink = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    middle = (ink.min(axis=0) + ink.max(axis=0)) / 2
    return path.transformed(Affine2D().translate(*-middle).scale(size).translate(x, y))
