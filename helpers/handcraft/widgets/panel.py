"""What every widget has: examples, a deal button, a picture and a sentence that says why."""

import html
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from ipywidgets import HTML, Button, Dropdown, HBox, Layout, VBox

from handcraft.drawing.picture import Picture, stack
from handcraft.drawing.sheet import caption
from handcraft.errors import InputError

Values = Sequence[Any]  # for the controls, in order; None, or too few, leaves a control as it is

STILL = "This is a still picture. Run the cell to make it live."
YOUR_OWN = "(your own)"
LABELLED = {"description_width": "84px"}


class Scene(NamedTuple):
    """What a widget shows for some values."""

    sentence: str
    pictures: Sequence[Picture]
    table: Sequence[Sequence[object]] = ()  # its first row is the headings


def row(*children: Any) -> Any:
    """Controls side by side, which wrap in a narrow window."""
    return HBox(children, layout=Layout(flex_flow="row wrap", align_items="center"))


def button(label: str, action: Callable[[], None]) -> Any:
    """A button as wide as its label."""
    made = Button(description=label, layout=Layout(width="auto", padding="0 14px"))
    made.on_click(lambda _: action())
    return made


def paragraph(text: str, style: str = "") -> str:
    """Text as a paragraph of the page. It stays text, whoever typed it."""
    style = f"margin:4px 0;line-height:1.45;white-space:pre-wrap;overflow-wrap:anywhere;{style}"
    return f'<p style="{style}">{html.escape(text)}</p>'


def _table(rows: Sequence[Sequence[object]]) -> str:
    style = "padding:2px 10px;text-align:left;line-height:1.6;border-bottom:1px solid #8886"
    lines = [
        "".join(f'<{tag} style="{style}">{html.escape(str(cell))}</{tag}>' for cell in cells)
        for tag, cells in zip(["th"] + ["td"] * len(rows), rows, strict=False)
    ]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table style="border-collapse:collapse;width:100%">{body}</table>' if rows else ""


class Panel(VBox):  # type: ignore[misc]
    """Controls above a scene. `stage` makes the scene from the controls' values.

    It uses `observe` and `HTML`, never `interact` or `Output`: those hang headless runs and
    swallow exceptions.
    """

    def __init__(
        self,
        controls: Sequence[Any],
        stage: Callable[..., Scene],
        examples: Mapping[str, Values],
        deal: Callable[[Random], Values],
        above: Sequence[Any] | None = None,
        below: Sequence[Any] = (),
    ) -> None:
        # A hand's field is a box of several controls, of which the text holds the value.
        self._inputs = [getattr(control, "text", control) for control in controls]
        self._stage, self._examples, self._holding, rng = stage, examples, False, Random()
        self.example = Dropdown(
            description="Example",
            options=[*examples, YOUR_OWN],
            style=LABELLED,
            layout=Layout(width="440px", max_width="98%"),
        )
        self.deal = button("Deal at random", lambda: self.show(deal(rng)))
        self.status, self.view = HTML(), HTML()
        self.scene = Scene("", ())
        self.sentence = ""
        children = [row(self.example, self.deal), *(above or controls), self.status, self.view]
        super().__init__([*children, *below], layout=Layout(max_width="710px"))
        self.example.observe(self._choose_example, "value")
        for each in self._inputs:
            each.observe(self._changed, "value")
        self._choose_example()

    def show(self, values: Values, example: str = YOUR_OWN) -> None:
        """Set several controls, and then redraw once."""
        self._holding = True
        try:
            self.example.value = example
            for control, value in zip(self._inputs, values, strict=False):
                if value is not None:
                    control.value = value
        finally:
            self._holding = False
        self.redraw()

    def _choose_example(self, change: object = None) -> None:
        if not self._holding and self.example.value != YOUR_OWN:
            self.show(self._examples[self.example.value], self.example.value)

    def _changed(self, change: object) -> None:
        if not self._holding:
            self.show(())

    def redraw(self) -> None:
        """Show the scene for the present values or, while they make no sense, dim the last one."""
        try:
            self.scene = self._stage(*(control.value for control in self._inputs))
            self.sentence, look, opacity = self.scene.sentence, "font-weight:600", 1.0
        except InputError as error:
            self.sentence, look, opacity = f"Not ready yet: {error}.", "font-style:italic", 0.3
        said = paragraph(self.sentence, f"font-size:14px;{look}")
        room = "min-height:50px;display:grid;align-items:center"  # so that the picture stays put
        self.status.value = f'<div role="status" style="{room}">{said}</div>'
        parts = [*(picture.html for picture in self.scene.pictures), _table(self.scene.table)]
        style = f"display:grid;gap:6px;opacity:{opacity}"
        self.view.value = f'<div style="{style}">{"".join(parts)}</div>'

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, with a picture for readers who have no kernel and words for nbval."""
        still = stack(*self.scene.pictures, caption(self.sentence, STILL))
        data, metadata = still._repr_mimebundle_()
        data["text/plain"] += "".join(
            f"\n{' '.join(map(str, cells))}" for cells in self.scene.table
        )
        return super()._repr_mimebundle_(**options) | data, metadata
