"""A whole solution, be it a program or a function, and what it takes to examine one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from handcraft.games import Game
from handcraft.inputs.generator import file_text
from handcraft.tutor.diagnosis.faults import Catalogue, Records, Total
from handcraft.tutor.findings import FLOOD, HANG, MEMORY, Crash, Diagnosis

Sized = Callable[[Records], Records]  # makes an input as long as a solution needs

RIGHT, EXPLAINED, UNEXPLAINED = range(3)  # how well a solution does on the easy inputs
FULL_SIZE = 1000  # the lines of a real input, and so the most that a solution has to take
MAX_RUNS, MAX_STOPS = 700, 24
_REPEATS = 2


def full_size(records: Records) -> Records:
    """A few records, repeated to fill a real input."""
    return [*records] * (FULL_SIZE // len(records))


class OutOfRunsError(Exception):
    """The diagnosis has taken as long as anyone would wait."""


class ErraticError(Exception):
    """An input goes wrong, but no two of its hands do."""

    def __init__(self, records: Records) -> None:
        self.records = records


class Answered(NamedTuple):
    """One input, and the solution's answer or Crash."""

    records: Records
    answer: Any


@dataclass
class Solution:
    """A function from the text of an input to an answer or a Crash, which remembers every run."""

    solve: Callable[[str], Any]
    who: str  # such as "your program"
    fixed_size: bool = False  # it takes only full-size inputs
    is_slow: bool = False  # so it gets only the inputs that tell the most

    def __post_init__(self) -> None:
        self.runs: dict[str, Answered] = {}
        self._stops = 0

    def answer(self, records: Records) -> Any:
        """The answer to one input, or a Crash."""
        text = file_text(records)
        if text not in self.runs:
            if len(self.runs) >= MAX_RUNS or self._stops >= MAX_STOPS:
                raise OutOfRunsError
            self.runs[text] = Answered(records, answer := self.solve(text))
            self._stops += isinstance(answer, Crash) and answer.problem in (HANG, FLOOD, MEMORY)
        return self.runs[text].answer

    def sized(self, records: Records) -> Records:
        """A few records, repeated to fill the file if the solution needs that."""
        return full_size(records) if self.fixed_size else records

    def wavers(self, records: Records) -> bool:
        """Whether the same input gets another answer on another run."""
        first = self.answer(records)
        if isinstance(first, Crash):
            return False
        return any(self.solve(file_text(records)) != first for _ in range(_REPEATS))


@dataclass(frozen=True, eq=False, kw_only=True)
class Examiner(ABC):
    """A game, as the tutor knows it."""

    game: Game
    catalogue: Catalogue
    numbers = 1  # in an answer
    has_full_size = True  # whether a real input has a number of lines that a program may rely on

    @abstractmethod
    def easy(self) -> Sequence[Records]:
        """A few small inputs that nearly any attempt gets right. They have different answers."""

    @abstractmethod
    def grade(self, given: Total, sized: Sized) -> int:
        """RIGHT, EXPLAINED or UNEXPLAINED, for the answers that `given` has to easy inputs."""

    @abstractmethod
    def diagnose(self, solution: Solution) -> Diagnosis:
        """Examine a solution on all that the original puzzle could deal."""

    def padded(self, records: Records) -> Records:
        """Put some lines among others, to make an input of the real size."""
        return records

    @abstractmethod
    def unusual(self) -> dict[str, Callable[[Solution], Diagnosis]]:
        """What the original puzzle never deals, and how to examine a solution on it."""
