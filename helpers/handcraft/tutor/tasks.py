"""What every task has in common: how it is examined, and what a failure holds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from handcraft.tutor.trial import Crash
from handcraft.tutor.verdict import Remark

if TYPE_CHECKING:
    from handcraft.drawing.picture import Picture

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Report = Callable[[str, int, int], None]  # a stage, and how many are done of how many
QUICK, FULL = "Quick test", "Full check"


class Failure(NamedTuple):
    """A smallest counterexample, and a test of whether another function behaves the same."""

    counterexample: Arguments
    summary: str
    remarks: list[Remark]
    draw: "Callable[[], Picture] | None"
    reproduced_by: Callable[[Function], bool]


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """Something that a learner is asked to write."""

    game: str = ""  # whose catalogue of mistakes applies
    slips: Mapping[str, Function] = field(default_factory=dict)  # advice, and the code it is for

    @abstractmethod
    def first_case(self) -> Arguments:
        """Arguments to try a function on, to see whether it is a stub."""

    @abstractmethod
    def examine(self, function: Function, report: Report) -> Failure | str:
        """A failure, or else a sentence on what was tried."""

    @abstractmethod
    def function_of(self, steps: Any) -> Function:
        """The part of a whole solution that this task asks for."""


def pictures() -> Any:
    from handcraft import show  # matplotlib loads only when a picture is wanted

    return show


def crash_remarks(crash: Crash) -> list[Remark]:
    return [("It raised", str(crash)), *([("Your line", crash.line)] if crash.line else [])]


def nothing_returned(*results: Any) -> list[Remark]:
    advice = (
        "A function that never reaches a return gives None. Printing a value does not return it."
    )
    return [("Hint", advice)] if any(result is None for result in results) else []
