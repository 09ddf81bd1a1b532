"""The learner's progress, with a link to each exercise."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from handcraft.course.progress import CHANGED, FAILED, PASSED, TO_DO, UNSAVED, Entry, State, states
from handcraft.drawing.markup import inert
from handcraft.errors import visible

_SIGNS = {PASSED: "✓", UNSAVED: "✎", CHANGED: "✎", FAILED: "✗", TO_DO: "○"}
_HOW = (
    "✓ passed, ○ to do. An exercise counts when its check passes in this folder and its "
    "code is saved; if one is missing, run its cell again. Run this cell again to see the latest."
)


def _link(entry: Entry, notebook: str = "") -> str:
    address = f"{quote(notebook or entry.lesson)}#{entry.heading.replace(' ', '-')}"
    return f'<a href="{html.escape(address)}">{entry.function}</a>'


@dataclass(frozen=True, repr=False)
class ProgressList:
    """Plain HTML, so that its links work as those in a lesson's text do."""

    states: dict[Entry, State]

    @property
    def _left(self) -> list[Entry]:
        return [entry for entry, state in self.states.items() if state.status != PASSED]

    @property
    def _count(self) -> str:
        return f"{len(self.states) - len(self._left)} of {len(self.states)} exercises passed."

    def _rows(self, with_links: bool) -> Iterator[tuple[str, list[str]]]:
        for lesson, own in groupby(self.states, lambda entry: entry.lesson):
            items = []
            for entry in own:
                status, notebook = self.states[entry]
                name = _link(entry, notebook) if with_links else entry.function
                remark = f"in {visible(notebook)}" if notebook else status
                remark = "" if remark in (PASSED, TO_DO) else f" ({remark})"
                items.append(f"{_SIGNS[status]} {name}{inert(remark) if with_links else remark}")
            yield Path(lesson).stem.replace("_", " "), items

    def __repr__(self) -> str:
        following = [f"Next: {entry.function}, in {entry.lesson}." for entry in self._left[:1]]
        rows = [f"{lesson}: {', '.join(items)}" for lesson, items in self._rows(False)]
        return "\n".join([self._count, *following, *rows])

    def _repr_html_(self) -> str:
        following = "".join(f" Next: {_link(entry)}." for entry in self._left[:1])
        cell = '<td style="text-align:left;padding-right:1em">'
        rows = "".join(
            f"<tr>{cell}{lesson}</td>{cell}{' &emsp;'.join(items)}</td></tr>"
            for lesson, items in self._rows(True)
        )
        return f"<p><b>{self._count}{following}</b></p><table>{rows}</table><p>{_HOW}</p>"


def progress() -> ProgressList:
    """Each lesson's exercises, which of them have passed, and a link to the next."""
    return ProgressList(states(Path.cwd()))
