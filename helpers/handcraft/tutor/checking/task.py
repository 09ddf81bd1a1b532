"""The one record for everything that `check` can judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from handcraft.drawing.picture import Picture
from handcraft.tutor.advice.wrong_results import Expectation
from handcraft.tutor.findings import Diagnosis, Finding, ShowCount
from handcraft.tutor.running.calls import Arguments, Function

Method = Callable[[Function, Arguments], Finding | None]  # judges how a function does its work
Maker = Callable[[Random], Any]  # makes one more case, at random


def _no_picture(finding: Finding) -> None:
    return None


def _no_categories(arguments: Arguments) -> list[str]:
    return []


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    """Something that a learner is asked to write."""

    # Arguments that show whether the function can be called at all.
    first_call: Callable[[], Arguments]
    # Judges a function, given the name that the learner has for it.
    examine: Callable[[Function, str, ShowCount], Diagnosis]
    # The calls that a finding's example stands for, and what they should give.
    expectation: Callable[[Finding], Expectation]
    # Small cases that an edited copy must get right before it takes the whole check.
    fresh_cases: Callable[[], list[Expectation]]
    # Tests of a function whose results are right.
    methods: Sequence[Method] = ()
    # Draws a finding's example.
    picture: Callable[[Finding], Picture | None] = _no_picture
    # Names the categories of the hands in a call.
    about: Callable[[Arguments], list[str]] = _no_categories


def made(maker: Maker, seed: str, count: int) -> list[Any]:
    """Some different cases from a maker. The same seed gives the same ones."""
    rng = Random(seed)
    cases = (maker(rng) for _ in range(count))
    return list({repr(case): case for case in cases}.values())
