"""The catalogue of mistakes, and the wrong solutions that one or two of them make."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any, NamedTuple

from handcraft.tutor.camel_mistakes import CAMEL, JOKERS
from handcraft.tutor.house_mistakes import FULL_HOUSE
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.poker_mistakes import POKER
from handcraft.tutor.steps import RIGHT

CATALOGUE = {"camel": CAMEL, "jokers": CAMEL + JOKERS, "poker": POKER, "full-house": FULL_HOUSE}


class Suspect(NamedTuple):
    """A solution that is right but for these mistakes."""

    mistakes: tuple[Mistake, ...]
    steps: Any


def suspects(game: str, size: int, in_loop: bool = True) -> Iterator[Suspect]:
    """Every way to make `size` mistakes, each in a different step and in each of its forms."""
    possible = [mistake for mistake in CATALOGUE[game] if in_loop or not mistake.in_loop]
    for mistakes in combinations(possible, size):
        steps = [mistake.step for mistake in mistakes]
        if len(set(steps)) == size:
            for forms in product(*(mistake.forms for mistake in mistakes)):
                changes = dict(zip(steps, forms, strict=True))
                yield Suspect(mistakes, replace(RIGHT[game], **changes))


def culprits(
    game: str, reproduces: Callable[[Any], bool], in_loop: bool = True
) -> Iterator[Suspect]:
    """The single mistakes whose steps reproduce some behaviour or, if none does, the pairs."""
    found = set()
    for size in 1, 2:
        for suspect in suspects(game, size, in_loop):
            if suspect.mistakes not in found and reproduces(suspect.steps):
                found.add(suspect.mistakes)
                yield suspect
        if found:
            return


def blame(
    game: str, reproduces: Callable[[Any], bool], in_loop: bool = True
) -> tuple[Mistake, ...]:
    """The mistakes of the first culprit, or none."""
    return next((found.mistakes for found in culprits(game, reproduces, in_loop)), ())


def ids(mistakes: Iterable[Mistake]) -> list[str]:
    """The mistakes' names."""
    return [mistake.id for mistake in mistakes]
