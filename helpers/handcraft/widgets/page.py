"""The HTML in and around a widget. Text stays text, whoever typed it."""

import html
import time
from collections.abc import Callable, Sequence
from typing import Any

from handcraft.drawing.picture import WIDTH, ZOOM, Picture

Table = Sequence[Sequence[object]]  # its first row is the headings

TALLEST = 470  # pixels of pictures that a laptop can show together with the controls
ASLEEP = (
    "This widget is not running. To start it, click the code above, and choose "
    "Kernel ▸ Restart Kernel and Run up to Selected Cell."
)
_PAUSE = 0.2  # seconds between two reports of progress
_CHILD, _LIVE = ".jp-OutputArea-child", ".handcraft:not(.jupyter-widgets-disconnected)"
_VIEW = ".jp-OutputArea-output.lm-Panel"  # where a widget is shown, or fails to be
# A saved notebook remembers a widget but not its kernel, and JupyterLab then shows "model not
# found". This second output is empty until that happens, and its style then puts our words in the
# error's place. So a viewer that drops styles, as GitHub's does, has nothing to show.
ASLEEP_NOTE = (
    f"<style>{_CHILD}:has({_VIEW}):not(:has({_LIVE})) + {_CHILD} .hc-asleep::before"
    f'{{content:"{ASLEEP}";display:block;border-left:5px solid #8a8a8a;padding:6px 12px}}'
    f"{_CHILD}:has({_VIEW}):not(:has(.handcraft)):has(+ {_CHILD} .hc-asleep)"
    '{display:none}</style><div class="hc-asleep"></div>'
)


def paragraph(text: str, look: str = "") -> str:
    """Text as a paragraph, with a class from `panel.css`."""
    return f'<p class="{look}">{html.escape(text)}</p>'


def announcement(text: str, look: str = "") -> str:
    """A paragraph that a screen reader treats as a result."""
    return f'<div role="status">{paragraph(text, look)}</div>'


def progress_in(place: Any) -> Callable[[str], None]:
    """A function that shows how far some work has come, but not too often for the page."""
    not_before = 0.0

    def report(message: str) -> None:
        nonlocal not_before
        if time.monotonic() >= not_before:
            place.value, not_before = paragraph(message), time.monotonic() + _PAUSE

    return report


def finding(text: str) -> str:
    """One of the tutor's paragraphs. Its first line is a heading to the others."""
    return f'<div class="hc-finding">{"".join(map(paragraph, text.splitlines()))}</div>'


def table(rows: Table) -> str:
    """Rows of cells, or nothing if there are none."""
    lines = [
        "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells)
        for tag, cells in zip(["th"] + ["td"] * len(rows), rows, strict=False)
    ]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div class="hc-scrolls"><table>{body}</table></div>' if rows else ""


def gallery(pictures: Sequence[Picture], rows: Table, stale: bool, above: str = "") -> str:
    """Some HTML, pictures and a table, one under another. Stale ones are dimmed."""
    height = sum(picture.height for picture in pictures) + 20 * len(rows)
    zoom = max(1, min(ZOOM, TALLEST / (height or 1)))
    content = "".join([above, *(picture.html for picture in pictures), table(rows)])
    look = "hc-pictures hc-stale" if stale else "hc-pictures"
    return f'<div class="{look}" style="max-width:{WIDTH * zoom:.0f}px">{content}</div>'
