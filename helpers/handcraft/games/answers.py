"""Each puzzle's answer to a whole file, by the plain path or, for a large file, the fast one."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from handcraft import camel, full_house, poker
from handcraft.errors import plural
from handcraft.inputs.readers import CamelReader, FullHouseReader, PokerReader

__all__: list[str] = []

Answer = dict[str, Any]  # as `--json` prints it
Blocks = Iterable[bytes]

# Plain Python solves this many bytes in about the time that it takes to import NumPy.
LARGE = 100_000


def _peek(blocks: Blocks) -> tuple[bool, Blocks]:
    """Whether the file is large, and all of its blocks."""
    rest = iter(blocks)
    first = next(rest, b"")
    return len(first) >= LARGE, chain([first], rest)


def solve_camel(reader: CamelReader, blocks: Blocks) -> Answer:
    """The winnings in both parts."""
    large, blocks = _peek(blocks)
    if large:
        from handcraft.bulk.camel_files import winnings

        hands, part1, part2 = winnings(reader, blocks)
    else:
        entries = list(reader.read(blocks))
        hands, part1, part2 = len(entries), camel.winnings(entries), camel.winnings(entries, True)
    return {"hands": hands, "part1": part1, "part2": part2}


def solve_poker(reader: PokerReader, blocks: Blocks, wheel: bool = True) -> Answer:
    """The wins of each player."""
    large, blocks = _peek(blocks)
    if large:
        from handcraft.bulk.poker_files import play

        tally = play(reader, blocks, wheel)
    else:
        tally = poker.Tally(wheel)
        for hands in reader.read(blocks):
            tally.add(hands)
    wins = [tally.wins[player] for player in range(reader.players)]
    return {"rounds": sum(wins) + tally.ties, "wins": wins, "ties": tally.ties}


def solve_full_house(reader: FullHouseReader, blocks: Blocks) -> Answer:
    """The best full house of each case."""
    return {"answers": [full_house.solution(*case) for case in reader.read(blocks)]}


def camel_in_words(answer: Answer) -> str:
    """The number of hands, and the winnings in each part.

    >>> print(camel_in_words({"hands": 5, "part1": 6440, "part2": 5905}))
    5 hands
    Part 1: 6440
    Part 2: 5905
    """
    hands = plural(answer["hands"], "hand")
    return f"{hands}\nPart 1: {answer['part1']}\nPart 2: {answer['part2']}"


def poker_in_words(answer: Answer) -> str:
    """A line for each player."""
    wins = [f"Player {player} wins: {n}" for player, n in enumerate(answer["wins"], start=1)]
    return "\n".join([plural(answer["rounds"], "round"), *wins, f"Ties: {answer['ties']}"])


def full_house_in_words(answer: Answer) -> str:
    """A line for each case."""
    return "\n".join(str(house) for house in answer["answers"])
