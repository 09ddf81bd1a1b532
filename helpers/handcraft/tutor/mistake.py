"""What an entry in the catalogue is."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Mistake:
    """One wrong step, in each of the forms that people write it."""

    id: str
    lesson: str
    step: str  # a field of the puzzle's steps
    forms: Sequence[Any]
    explanation: str
    in_loop: bool = False  # it is in the loop over the file, so no key function shows it

    def __str__(self) -> str:
        return f"{self.id}. {self.explanation} See lesson {self.lesson}."

    def paragraph(self) -> str:
        """The same, indented and wrapped for a terminal."""
        return textwrap.fill(str(self), 80, initial_indent="  ", subsequent_indent="  ")
