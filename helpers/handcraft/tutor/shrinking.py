"""Making a failing example smaller for as long as it still fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from random import Random
from typing import Any, TypeVar

Example = TypeVar("Example")
STARTS = 3


def shrink(
    example: Example,
    neighbours: Callable[[Example], Iterable[Example]],
    size: Callable[[Example], Any],
    fails: Callable[[Example], bool],
) -> Example:
    """Keep moving to the smallest neighbour that fails, until no smaller one does.

    >>> shrink(100, lambda n: [n // 2, n - 1], abs, lambda n: n >= 7)
    7
    """
    while True:
        limit = size(example)
        sized = sorted(((size(each), each) for each in neighbours(example)), key=itemgetter(0))
        smaller = next((each for n, each in sized if n < limit and fails(each)), None)
        if smaller is None:
            return example
        example = smaller


def smallest(
    failing: Iterable[Example],
    neighbours: Callable[[Example], Iterable[Example]],
    size: Callable[[Example], Any],
    fails: Callable[[Example], bool],
) -> Example:
    """Shrinking can get stuck, so shrink several of the smallest examples and keep the best."""
    starts = sorted(failing, key=size)[:STARTS]
    return min((shrink(start, neighbours, size, fails) for start in starts), key=size)


def fewest_lines(
    lines: list[Example], fails: Callable[[list[Example]], bool], most_tries: int = 1000
) -> list[Example]:
    """Drop half of the lines, then a quarter, and so on down to single lines.

    >>> fewest_lines(list(range(100)), lambda some: 3 in some and 70 in some)
    [3, 70]
    """
    chunk, tries = len(lines) // 2, 0
    while chunk:
        before = len(lines)
        for start in reversed(range(0, len(lines), chunk)):
            if (tries := tries + 1) > most_tries:
                return lines
            if (rest := lines[:start] + lines[start + chunk :]) and fails(rest):
                lines = rest
        if chunk > 1 or len(lines) == before:
            chunk //= 2
    return lines


def by_halving(items: Sequence[Example], fails: Callable[[Sequence[Example]], Any]) -> Example:
    """The item that makes a list fail. If no single item does, it is just one of them.

    >>> by_halving(range(100), lambda some: 70 in some)
    70
    """
    while half := len(items) // 2:
        items = items[:half] if fails(items[:half]) else items[half:]
    return items[0]


def mixed(cases: Iterable[Example]) -> list[Example]:
    """Shuffle cases, always in one way, so that the first few are a fair sample."""
    found = list(cases)
    Random(0).shuffle(found)
    return found


def single_rows(arguments: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Simpler calls, in each of which a two-dimensional array is cut down to one row."""
    for place, value in enumerate(arguments):
        if getattr(value, "ndim", 0) == 2:
            for row in range(len(value)):
                yield (*arguments[:place], value[row : row + 1], *arguments[place + 1 :])


def one_item_fewer(arguments: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Simpler calls, in each of which the last argument, a list, has lost one item."""
    *others, items = arguments
    if len(items) > 1:
        for place in range(len(items)):
            yield (*others, items[:place] + items[place + 1 :])


def spread(items: Sequence[Example], count: int) -> list[Example]:
    """Up to `count` items, from all parts of a list.

    >>> spread(range(10), 2)
    [2, 7]
    """
    places = sorted({(2 * n + 1) * len(items) // (2 * count) for n in range(count)})
    return [items[place] for place in places] if items else []
