"""What a diagnosis has to say."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handcraft.tutor.sections import Section

ShowCount = Callable[[int, int], object]  # is told how many cases are done, and of how many

# The kinds of finding, most important first.
NOT_JUDGED, CRASH, INCONSISTENT, TOTAL = "not judged", "crash", "inconsistent", "total"
CATEGORY, TIE_BREAK, CHOICE, VALUE, METHOD = "category", "tie-break", "choice", "value", "method"
KINDS = (NOT_JUDGED, CRASH, INCONSISTENT, TOTAL, CATEGORY, TIE_BREAK, CHOICE, VALUE, METHOD)
# The ways in which a run can give no answer.
ERROR, HANG, FLOOD, NO_ANSWER = "crash", "hang", "too much output", "no answer"
MEMORY = "too much memory"


@dataclass(frozen=True)
class Crash:
    """What a function or a program did in place of giving an answer."""

    message: str
    problem: str = ERROR
    error: BaseException | None = None  # from a function
    output: str = ""  # from a program

    def __str__(self) -> str:
        return self.message


class Clue(NamedTuple):
    """A line to look at: that of an error, or of an edit that passed the check."""

    file: str
    line: int
    listing: Mapping[int, str]  # it and its neighbours
    change: str = ""  # the edit
    function: str = ""  # that holds the line

    @property
    def evidence(self) -> str:
        """Why to look there."""
        if self.change:
            return "With one small change here, a copy of your code passed the whole check."
        return "The error happens here. Its cause may be earlier."

    @property
    def place(self) -> str:
        """In words. Each cell counts its lines from 1, so the function's name matters."""
        return f"line {self.line}, in {self.function}" if self.function else f"line {self.line}"


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault of a solution.

    `kind` says what sort of fault it is, `about` lists the categories or types of hand that it
    affects, and `sentence` tells all of it in words. `lines` says where to look.
    """

    kind: str
    about: list[str] = field(default_factory=list)
    heading: str = ""  # which hands
    fault: str  # what the solution does with them
    seen: str = ""  # one small example
    advice: str = ""  # what the rules say
    section: Section | None = None
    example: tuple[Any, ...] = ()  # the hands, or the arguments of a call
    records: Sequence[Any] = ()  # a small input for a whole solution
    crash: Crash | None = None
    name: str = ""  # its id, if it is in the catalogue
    is_a_known_slip: bool = False  # one that its exercise lists
    clue: Clue | None = None

    @property
    def lines(self) -> list[int]:
        """The number of the line to look at, in a list that is empty if no line is proved."""
        return [self.clue.line] if self.clue else []

    @property
    def headline(self) -> str:
        """Which hands, and what the solution does with them."""
        if not self.heading:
            return self.fault
        # A word loses its capital after the colon, but a card such as J keeps it.
        fault = re.sub(r"^[A-Z](?=[a-z])|^A(?= [a-z])", lambda first: first[0].lower(), self.fault)
        return f"{self.heading}: {fault}"

    @property
    def hint(self) -> str:
        """The rule, and where to read about it."""
        known = f"This mistake is called {self.name}." if self.name else ""
        return " ".join(filter(None, [self.advice, known, str(self.section or "")]))

    @property
    def details(self) -> str:
        """The example, and then the hint."""
        return f"{self.seen} {self.hint}".strip()

    @property
    def sentence(self) -> str:
        """The whole finding."""
        return f"{self.headline} {self.details}".strip()


@dataclass(frozen=True)
class Diagnosis:
    """All the faults that were found, and what was found to be right."""

    findings: list[Finding] = field(default_factory=list)
    right: Sequence[str] = ()
    mistakes: list[str] = field(default_factory=list)
    tried: str = ""  # for a pass, a sentence on what was tried
    note: str = ""  # for a pass, anything that could be better

    def __post_init__(self) -> None:
        self.findings.sort(key=lambda finding: KINDS.index(finding.kind))
