"""What every widget has: examples, a deal button, a picture and a sentence that says why."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from IPython.display import publish_display_data
from ipywidgets import HTML, Box, VBox

from handcraft.drawing.picture import Picture, stack
from handcraft.drawing.sheet import caption
from handcraft.errors import InputError
from handcraft.widgets import page
from handcraft.widgets.controls import InOrder, KeyGuard, button, choice, row, styled
from handcraft.widgets.fields import Field, together

Values = Sequence[Any]  # for the controls, in order; None, or too few, leaves a control as it is

STILL = "This is a still picture. Run the cell to make it live."
YOUR_OWN = "(your own)"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Result(NamedTuple):
    """What a widget shows for some values."""

    sentence: str
    pictures: Sequence[Picture]
    table: page.Table = ()
    aside: Sequence[Picture] = ()  # these go under the sentence, to keep the panel low
    html: str = ""  # above the pictures


class Panel(VBox):  # type: ignore[misc]
    """Controls beside a result. `stage` makes the result from the controls' values.

    `above` and `below` are what stands over and under the sentence. By default the controls are
    over it, with the fields last.

    It uses `observe` and `HTML`, never `interact` or `Output`: those hang headless runs and
    swallow exceptions.
    """

    def __init__(
        self,
        controls: Sequence[Any],
        stage: Callable[..., Result],
        examples: Mapping[str, Values],
        deal: Callable[[Random], Values] | None,
        above: Sequence[Any] | None = None,
        below: Sequence[Any] = (),
    ) -> None:
        self.fields = [control for control in controls if isinstance(control, Field)]
        self._inputs = [each.text if isinstance(each, Field) else each for each in controls]
        self._stage, self._examples, self._holding, rng = stage, examples, False, Random()
        self.example = choice("Example", [*examples, YOUR_OWN], 416)
        self.deal = button("Deal at random", lambda: self.show(deal(rng))) if deal else None
        self.status, self.aside = styled(HTML(), "hc-status"), HTML()
        self.view = styled(HTML(), "hc-view")
        self.result, self.sentence = Result("", ()), ""
        self._own: Values = ()  # what the reader entered last
        self._after_redraw: Callable[[bool], str] | None = None
        self._more_words = ""
        if above is None:
            others = [control for control in controls if not isinstance(control, Field)]
            above = [row(*others), together(self.fields)]
        self._left = styled(VBox([*above, self.status, self.aside, *below]), "hc-controls")
        columns = styled(Box([self._left, self.view]), "hc-columns")
        parts = [row(*filter(None, [self.example, self.deal])), columns]
        super().__init__([KeyGuard(), InOrder(parts), *parts])
        self.add_class("handcraft")
        self.example.observe(self._choose_example, "value")
        for each in self._inputs:
            each.observe(self._changed, "value")
        self._choose_example()

    def add(self, beside: Sequence[Any], under: Any, after_redraw: Callable[[bool], str]) -> None:
        """Put more parts below the sentence, and one under the whole panel.

        `after_redraw` is told whether the values make sense, and says in words what the parts show.
        """
        parts = self._left.children
        place = parts.index(self.status) + 1
        self._left.children = (*parts[:place], *beside, *parts[place:])
        self.children += (under,)
        self._after_redraw = after_redraw
        self.redraw()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Change controls without a redraw for each."""
        before, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = before

    def show(self, values: Values, example: str = YOUR_OWN) -> None:
        """Set several controls, and then redraw once."""
        with self.holding():
            self.example.value = example
            for control, value in zip(self._inputs, values, strict=False):
                if value is not None:
                    control.value = value
        self.redraw()

    def _choose_example(self, change: object = None) -> None:
        if not self._holding:
            self.show(self._examples.get(self.example.value, self._own), self.example.value)

    def _changed(self, change: object) -> None:
        if not self._holding:
            self._own = [control.value for control in self._inputs]
            self.show(())

    def redraw(self) -> None:
        """Show the result for the present values or, while they make no sense, dim the last one."""
        fields = [field for field in self.fields if field.shown]
        dealt = sorted({card for field in fields for card in field.picker.cards})
        for field in fields:
            field.picker.dealt = dealt
        try:
            for field in fields:
                field.check()
            self.result = self._stage(*(control.value for control in self._inputs))
            self.sentence, waiting = self.result.sentence, False
        except InputError as error:
            self.sentence, waiting = f"Not ready yet: {error}.", True
        self.status.value = page.announcement(self.sentence, "hc-waiting" if waiting else "")
        self.aside.value = page.gallery(self.result.aside, (), waiting)
        self.view.value = page.gallery(
            self.result.pictures, self.result.table, waiting, self.result.html
        )
        if self._after_redraw:
            self._more_words = self._after_redraw(not waiting)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, with a picture for readers who have no kernel and words for nbval."""
        words = "\n".join(filter(None, [self.sentence, self._more_words]))
        still = stack(*self.result.aside, *self.result.pictures, caption(words, STILL))
        data, metadata = still._repr_mimebundle_()
        data["text/plain"] += "".join(
            f"\n{' '.join(map(str, cells))}" for cells in self.result.table
        )
        # ipywidgets 8 would make this entry itself, but 7 has no such method.
        data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data, metadata

    def _ipython_display_(self) -> None:
        publish: Any = publish_display_data
        publish(*self._repr_mimebundle_())
        publish({"text/html": page.ASLEEP_NOTE})
