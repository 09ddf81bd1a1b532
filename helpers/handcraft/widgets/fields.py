"""Two ways to give the same cards: type them, or pick them from lists."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ipywidgets import Dropdown, HBox, Layout, Text

from handcraft.cards import DECK, FACE_LETTERS, HAND_SIZE, RANKS, face, suited_cards, suitless_cards
from handcraft.drawing.faces import SYMBOLS
from handcraft.errors import InputError
from handcraft.spelling import words
from handcraft.widgets.panel import LABELLED

_NO_CARD = {"–": ""}
_SUITLESS = _NO_CARD | {card: card for card in reversed(RANKS)}
_SUITED = _NO_CARD | {
    card[0].replace("T", "10") + SYMBOLS[card[1]]: card for card in reversed(DECK)
}


class Field(HBox):  # type: ignore[misc]
    """A text box and some lists, kept in step. The text is what counts."""

    def __init__(
        self,
        text: Any,
        pickers: Sequence[Any],
        to_picks: Callable[[str], Sequence[Any]],
        to_text: Callable[[Sequence[Any]], str],
    ) -> None:
        self.text, self.pickers, self._in_step = text, pickers, True
        self.to_picks, self.to_text = to_picks, to_text
        super().__init__([text, *pickers], layout=Layout(flex_flow="row wrap"))
        text.observe(self._typed, "value")
        for picker in pickers:
            picker.observe(self._picked, "value")

    def _typed(self, change: object) -> None:
        self._in_step = False
        with suppress(InputError):  # the panel says what is wrong
            for picker, value in zip(self.pickers, self.to_picks(self.text.value), strict=False):
                picker.value = value
        self._in_step = True

    def _picked(self, change: object) -> None:
        if self._in_step:
            self.text.value = self.to_text([picker.value for picker in self.pickers])

    def reveal(self, shown: bool) -> None:
        """Show or hide the whole field."""
        self.layout.display = None if shown else "none"


def _text(label: str, hint: str, width: int) -> Any:
    layout = Layout(width=f"{width}px", max_width="98%")
    return Text(description=label, placeholder=hint, style=LABELLED, layout=layout)


def _card_pickers(label: str, size: int, options: Mapping[str, str]) -> list[Any]:
    # The row's label serves the eye; each list has its own for screen readers and as a tooltip.
    return [
        Dropdown(
            description=f"{label}, card {place}",
            tooltip=f"{label}, card {place}",
            options=list(options.items()),
            style={"description_width": "0"},
            layout=Layout(width="76px"),
        )
        for place in range(1, size + 1)
    ]


def hand_field(label: str, suited: bool = False, size: int = HAND_SIZE) -> Field:
    """A hand of Camel cards, or of cards with suits."""
    read = suited_cards if suited else suitless_cards
    hint = " ".join(["AH", "KD", "7C", "7S", "2H"][:size]) if suited else "KK677"
    return Field(
        _text(label, f"such as {hint}", 274),
        _card_pickers(label, size, _SUITED if suited else _SUITLESS),
        lambda text: [*read(text), *[""] * size],
        lambda cards: (" " if suited else "").join(filter(None, cards)),
    )


def read_faces(text: str) -> list[int]:
    """The faces in a field of the full-house puzzle."""
    return [face(word) for word in words(text)]


def faces_field() -> Field:
    """Any number of faces, picked by saying how many there are of each."""
    most, numbers = 6, range(1, len(FACE_LETTERS) + 1)
    pickers = [
        Dropdown(
            description=f"{letter.replace('T', '10')} ×",
            tooltip=f"How many of face {number}",
            options=range(most + 1),
            style={"description_width": "34px"},
            layout=Layout(width="94px"),
        )
        for number, letter in zip(numbers, FACE_LETTERS, strict=True)
    ]
    return Field(
        _text("Faces", "such as 6 6 6 K K A", 682),
        pickers,
        lambda text: [min(count, most) for count in map(read_faces(text).count, numbers)],
        lambda counts: " ".join(str(n) for n in numbers for _ in range(counts[n - 1])),
    )
