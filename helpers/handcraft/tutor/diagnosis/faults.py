"""The record of a known fault, a game's table of them, and the search for those that fit.

A game's right solution is a dataclass of named steps. A fault is one of those steps done in
another way, so a wrong solution is `dataclasses.replace(right, step=form)`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from handcraft.tutor.sections import Section

Steps = Any  # such as `CamelSteps`
Test = Callable[[Steps], bool]  # whether some steps agree with one thing that was seen
Records = Sequence[Any]  # the lines of an input
Total = Callable[[Records], Any]  # from an input to its answer

_CLOSEST = 3  # how many suspects are given one more fault, when none fits
remembered = lru_cache(maxsize=1 << 16)  # many suspects are asked about the same hands


class SimulatedCrashError(Exception):
    """A faulty step would have stopped the program here."""


def unchanged(value: Any, *context: Any) -> Any:
    """A step at which a right solution does nothing."""
    return value


def answer_or_crash(steps: Steps, records: Records) -> Any:
    """What a program made of these steps would print, or None if it would crash."""
    try:
        return steps.answer(records)
    except SimulatedCrashError:
        return None


class Advice(NamedTuple):
    """What the rules say, and the part of a lesson that teaches it."""

    text: str = ""
    section: Section | None = None


@dataclass(frozen=True, eq=False)
class Fault:
    """One row of a game's table: a step done in a wrong way."""

    step: str  # a field of the game's steps
    forms: Sequence[Any]  # values for that field, with the plainest first
    sentence: str  # what a solution does if it has any of these forms
    advice: Advice | None = None  # without it, the game's usual advice for that step is given
    id: str = ""  # a public name; rows of one step may share it
    is_rare: bool = False  # so never tried together with a second fault, or by `explain`
    # For a fault in adding up: the right answer, worked out from the solution's wrong ones.
    undo: Callable[[Total, Records], Any] | None = None

    @property
    def explanation(self) -> str:
        """The fault and its cure."""
        return f"{self.sentence} {self.advice.text}" if self.advice else self.sentence

    def __str__(self) -> str:
        section = self.advice.section if self.advice else ""
        return f"{self.id}. {self.explanation} {section}"


@dataclass(frozen=True, eq=False)
class Suspect:
    """A solution that is right except for these faults, each in one of its forms."""

    faults: tuple[Fault, ...]
    steps: Steps

    def with_fault_of(self, other: "Suspect") -> "Suspect":
        """This suspect, with the one fault of another as well."""
        [fault] = other.faults
        change = {fault.step: getattr(other.steps, fault.step)}
        return Suspect((*self.faults, fault), replace(self.steps, **change))


def passing(suspects: Iterable[Suspect], tests: Sequence[Test]) -> list[Suspect]:
    """The suspects that pass every test."""
    return [each for each in suspects if all(test(each.steps) for test in tests)]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The right steps of a game, and its table of faults."""

    right: Steps
    faults: Sequence[Fault]

    @cached_property
    def named(self) -> "Catalogue":
        """Only the faults that have an id."""
        return replace(self, faults=[fault for fault in self.faults if fault.id])

    def of_steps(self, steps: Collection[str]) -> "Catalogue":
        """Only the faults in these steps."""
        return replace(self, faults=[fault for fault in self.faults if fault.step in steps])

    @cached_property
    def in_a_key(self) -> "Catalogue":
        """Only the faults that a key can have. It has no loop over the lines of a file."""
        return self.of_steps({fault.step for fault in self.faults} - set(self.right.LOOP_STEPS))

    def with_only(self, suspect: Suspect, faults: Iterable[Fault]) -> Steps:
        """The steps that a suspect would have with only some of its faults."""
        forms = {fault.step: getattr(suspect.steps, fault.step) for fault in faults}
        return replace(self.right, **forms)

    def ids(self, wanted: Collection[str]) -> list[str]:
        """The wanted ids, once each and in the order of the table."""
        return list(dict.fromkeys(fault.id for fault in self.named.faults if fault.id in wanted))

    @cached_property
    def singles(self) -> list[Suspect]:
        """A suspect for each form of each fault."""
        return [
            Suspect((fault,), replace(self.right, **{fault.step: form}))
            for fault in self.faults
            for form in fault.forms
        ]

    @cached_property
    def pairs(self) -> list[Suspect]:
        """A suspect for every two faults that are in different steps and are not rare."""
        common = [suspect for suspect in self.singles if not suspect.faults[0].is_rare]
        return [
            first.with_fault_of(second)
            for first, second in combinations(common, 2)
            if first.faults[0].step != second.faults[0].step
        ]

    def fit(self, tests: Sequence[Test], most: int = 2) -> list[Suspect]:
        """The suspects with the fewest faults, and at most `most`, that pass every test.

        Put first the tests that most suspects fail. Every single fault and every pair is tried.
        There are too many sets of three or four, so those are built on the closest smaller ones.
        """
        suspects = self.singles
        for size in range(1, most + 1):
            if size > 1:
                suspects = self.pairs if size == 2 else [*self._larger(suspects, tests)]
            if found := passing(suspects, tests):
                return found
        return []

    def _larger(self, suspects: Sequence[Suspect], tests: Sequence[Test]) -> Iterator[Suspect]:
        """The suspects that pass the most tests, each with one more fault."""
        # Each round halves the field with twice as many tests, so that few suspects take them all.
        count = 2
        while len(suspects) > _CLOSEST:
            passed = {each: sum(test(each.steps) for test in tests[:count]) for each in suspects}
            best_first = sorted(suspects, key=passed.__getitem__, reverse=True)
            suspects, count = best_first[: max(len(suspects) // 2, _CLOSEST)], 2 * count
        for suspect in suspects:
            taken = {fault.step for fault in suspect.faults}
            for single in self.singles:
                if single.faults[0].step not in taken:
                    yield suspect.with_fault_of(single)
