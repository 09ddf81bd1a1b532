"""Bars, curves, grids and tiles."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from matplotlib.ticker import FuncFormatter, NullLocator

from handcraft.drawing.lettering import glyph
from handcraft.drawing.picture import Picture
from handcraft.drawing.sheet import (
    BLACK,
    CHALK,
    FELT,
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

Values = Mapping[str, float]
Look = tuple[str, str, str]  # a symbol, its colour and the colour behind it

LOOKS: dict[str, Look] = {
    "missing": ("·", LINE, SHADE),
    "too dear": ("×", CHALK, "#8c3b32"),
    "valid": ("✓", BLACK, PALE),
    "winner": ("★", BLACK, GOLD),
}


def _in_words(series: Mapping[str, Values], write: Callable[[float], str]) -> str:
    return " ".join(
        f"{name}{': ' if name else ''}{'; '.join(f'{k} {write(v)}' for k, v in values.items())}."
        for name, values in series.items()
    )


def _draw_bars(title: str, series: Mapping[str, Values], write: Callable[[float], str]) -> Sheet:
    labels = list(next(iter(series.values())))
    thick = 18 if len(series) == 1 else 14
    step, top = (thick + 2) * len(series) + 8, TITLE_HEIGHT + 26 * (len(series) > 1)
    left = MARGIN + 14 + 7.2 * max(map(len, labels))
    values = [value for each in series.values() for value in each.values()]
    room = WIDTH - left - MARGIN - 7.6 * max(len(write(value)) for value in values)
    sheet = Sheet(title, top + step * len(labels) + 10)
    # Solid against hollow, so that two series can be told apart without colour.
    paints = [(GOLD, GOLD), (FELT, CHALK)]
    for number, ((name, each), paint) in enumerate(zip(series.items(), paints, strict=False)):
        if len(series) > 1:
            sheet.add(box(left + 200 * number, TITLE_HEIGHT + 2, 24, 12, 2), *paint, 1)
            sheet.text(left + 200 * number + 32, TITLE_HEIGHT + 8, name)
        for row, label in enumerate(labels):
            y = top + step * row + (thick + 2) * number
            length = room * each[label] / (max(values) or 1)
            if length:
                sheet.add(box(left, y, max(length, 0.5), thick - 1, 2), *paint, 1)
            sheet.text(left + length + 7, y + thick / 2, write(each[label]), size=12)
    for row, label in enumerate(labels):
        sheet.text(left - 10, top + step * row + (step - 10) / 2, label, align="right")
    return sheet


def bars(
    title: str, series: Mapping[str, Values], write: Callable[[float], str] = "{:,}".format
) -> Picture:
    """One or two named series of horizontal bars, each bar with its value."""
    return _draw_bars(title, series, write).finish(_in_words(series, write))


def _seconds(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def time_bars(title: str, seconds: Values) -> Picture:
    """Bars of measured times."""
    sheet = _draw_bars(title, {"": seconds}, _seconds)
    return sheet.finish(f"Times of: {'; '.join(seconds)}.", _in_words({"": seconds}, _seconds))


def time_curves(
    title: str, sizes: Sequence[int], seconds: Mapping[str, Sequence[float]]
) -> Picture:
    """Measured time against size, on logarithmic axes, with a marker of its own for each curve."""
    sheet = Sheet(title, 360)
    axes = sheet.figure.add_axes(
        (0.12, 0.15, 0.68, 0.7), facecolor=SHADE, xscale="log", yscale="log"
    )
    for number, (name, times) in enumerate(seconds.items()):
        colour, marker = (CHALK, GOLD)[number % 2], "os^Dv"[number % 5]
        axes.plot(sizes[: len(times)], times, color=colour, marker=marker, label=name)
    axes.legend(
        loc="upper left", bbox_to_anchor=(1, 1), frameon=False, labelcolor=CHALK, fontsize=13
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, place: _seconds(value)))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_minor_locator(NullLocator())
    axes.tick_params(colors=PALE, labelsize=12)
    axes.set_xlabel("hands", color=PALE, fontsize=13)
    axes.grid(color=LINE, linewidth=0.5)
    axes.spines[:].set_visible(False)
    labels = [f"{size:,}" for size in sizes]
    series = {name: dict(zip(labels, times, strict=False)) for name, times in seconds.items()}
    details = " ".join(f"{name} on {'; '.join(times)} hands." for name, times in series.items())
    return sheet.finish(details, _in_words(series, _seconds))


class Square(NamedTuple):
    """One square of a grid."""

    state: str  # one of LOOKS
    number: str = ""


def grid(
    title: str, axes: tuple[str, str], names: Sequence[str], squares: Sequence[Sequence[Square]]
) -> Picture:
    """A square table with the same names down the side and along the top."""
    wide, tall, left, top = 38, 25, 84, TITLE_HEIGHT + 38
    sheet = Sheet(title, top + tall * len(names) + 14)
    sheet.text(MARGIN - 6, top + tall * len(names) / 2, axes[0], colour=PALE)
    sheet.text(left + wide * len(names) / 2, TITLE_HEIGHT + 5, axes[1], colour=PALE, align="center")
    found: dict[str, list[str]] = {state: [] for state in LOOKS}
    for row, name in enumerate(names):
        y = top + tall * row
        sheet.add(glyph(name, left - 14, y + 11, 13, bold=True), CHALK)
        sheet.add(glyph(name, left + wide * row + 18, top - 12, 13, bold=True), CHALK)
        for column, (state, number) in enumerate(squares[row]):
            x, (symbol, ink, fill) = left + wide * column, LOOKS[state]
            sheet.add(box(x, y, wide - 2, tall - 2, 3), fill)
            sheet.add(glyph(symbol + number, x + 18, y + 11.5, 12, bold=state == "winner"), ink)
            found[state].append(f"{name} with {names[column]} ({number})")
    for row, (state, (symbol, ink, fill)) in enumerate(LOOKS.items()):
        sheet.add(box(592, top + 30 * row, 24, 23, 3), fill)
        sheet.add(glyph(symbol, 604, top + 30 * row + 11.5, 13), ink)
        sheet.text(623, top + 30 * row + 11.5, state)
    missing = len(found.pop("missing"))
    told = [f"{state.capitalize()}: {', '.join(cells)}." for state, cells in found.items() if cells]
    return sheet.finish(" ".join([*told, f"Missing: {missing} squares."]))


def tiles(title: str, texts: Sequence[tuple[str, str, bool]]) -> Picture:
    """A scoreboard: each tile has a heading and a line of text, and may be lit."""
    columns, tall = 3, 54
    wide = (WIDTH - 2 * MARGIN + 8) / columns
    sheet = Sheet(title, TITLE_HEIGHT + tall * -(-len(texts) // columns) + 10)
    for place, (heading, text, lit) in enumerate(texts):
        x, y = MARGIN + wide * (place % columns), TITLE_HEIGHT + tall * (place // columns)
        sheet.add(box(x, y, wide - 8, tall - 8), GOLD if lit else SHADE)
        sheet.text(x + 10, y + 14, heading, colour=BLACK if lit else CHALK, bold=True)
        sheet.text(x + 10, y + 32, text, size=12, colour=BLACK if lit else PALE)
    return sheet.finish(" ".join(f"{heading}: {text}." for heading, text, _ in texts))
