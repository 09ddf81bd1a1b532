"""The answer to a whole file, by the plain path or, for a large file, the fast one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from handcraft import camel, full_house, poker
from handcraft.errors import plural
from handcraft.inputs.readers import CamelReader, PokerReader, Reader

__all__: list[str] = []

Answer = dict[str, Any]

# Plain Python solves this many bytes in about the time that it takes to import NumPy.
LARGE = 100_000


def camel_answer(hands: int, part1: int, part2: int) -> Answer:
    """The answer to both parts, as `--json` prints it."""
    return {"hands": hands, "part1": part1, "part2": part2}


def poker_answer(tally: poker.Tally, players: int) -> Answer:
    """The wins of each player, as `--json` prints them."""
    wins = [tally.wins[player] for player in range(players)]
    return {"rounds": sum(wins) + tally.ties, "wins": wins, "ties": tally.ties}


def of_records(reader: Reader[Any], records: Iterable[Any], wheel: bool = True) -> Answer:
    """The plain path: the lessons' rules applied to one record after another."""
    if isinstance(reader, CamelReader):
        entries = list(records)
        return camel_answer(len(entries), camel.winnings(entries), camel.winnings(entries, True))
    if isinstance(reader, PokerReader):
        tally = poker.Tally(wheel)
        for hands in records:
            tally.add(hands)
        return poker_answer(tally, reader.players)
    return {"answers": [full_house.solution(*case) for case in records]}


def solve(
    reader: Reader[Any], wheel: bool = True, progress: Callable[[str], None] = lambda text: None
) -> Answer:
    """Read a file to its end and answer its puzzle.

    >>> solve(CamelReader(b"KK677 28\\n32T3K 765"))
    {'hands': 2, 'part1': 821, 'part2': 821}
    """

    def watched(blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            yield block
            progress(f"{reader.line:,} lines read")

    blocks = watched(reader.blocks())
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if len(first) >= LARGE and isinstance(reader, CamelReader):
        from handcraft.bulk.camel_files import winnings

        return camel_answer(*winnings(reader, blocks))
    if len(first) >= LARGE and isinstance(reader, PokerReader):
        from handcraft.bulk.poker_files import play

        return poker_answer(play(reader, blocks, wheel), reader.players)
    return of_records(reader, reader.read(blocks), wheel)


def in_words(answer: Answer) -> str:
    """An answer for people to read.

    >>> print(in_words(camel_answer(5, 6440, 5905)))
    5 hands
    Part 1: 6440
    Part 2: 5905
    """
    if "answers" in answer:
        return "\n".join(str(house) for house in answer["answers"])
    if "wins" in answer:
        wins = [f"Player {player} wins: {n}" for player, n in enumerate(answer["wins"], start=1)]
        return "\n".join([plural(answer["rounds"], "round"), *wins, f"Ties: {answer['ties']}"])
    return (
        f"{plural(answer['hands'], 'hand')}\nPart 1: {answer['part1']}\nPart 2: {answer['part2']}"
    )
