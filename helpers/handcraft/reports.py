"""A whole file at a glance: its answer, its kinds of hand, and its hands in order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from handcraft import answers, camel, full_house, poker
from handcraft.errors import listed, plural
from handcraft.inputs.readers import Reader

__all__: list[str] = []

Numbered = Sequence[tuple[int, Any]]  # records with their line numbers
_OUTCOMES = ("no full house", "all too dear", "a weaker one fits", "the best one fits")


@dataclass(frozen=True)
class Report:
    """`rows` are under `columns`, strongest first."""

    size: str
    answer: str
    kinds: dict[str, int]
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def _tally(names: Iterable[str], found: Iterable[str]) -> dict[str, int]:
    counts = Counter(found)
    return {name: counts[name] for name in names}


def _camel(numbered: Numbered, jokers: bool) -> Report:
    keyed = sorted((camel.hex_key(hand, jokers), line, hand, bid) for line, (hand, bid) in numbered)
    rows = [
        (position, line, hand, camel.TYPE_NAME[int(key[0])], key, bid)
        for position, (key, line, hand, bid) in enumerate(keyed, start=1)
    ]
    return Report(
        plural(len(rows), "hand"),
        f"The winnings are {camel.total(row[-1] for row in rows)}.",
        _tally(camel.TYPE_NAME.values(), (row[3] for row in rows)),
        ("Position", "Line", "Hand", "Type", "Key", "Bid"),
        rows[::-1],
    )


def _poker(numbered: Numbered) -> Report:
    tally, keyed = poker.Tally(), []
    for line, hands in numbered:
        best = tally.add(hands)
        for player, hand in enumerate(hands):
            result = "lost" if player not in best else "won" if len(best) == 1 else "tied"
            key = poker.hand_key(hand)
            keyed.append((key, (line, player + 1, hand, poker.CATEGORIES[key[0]], result)))
    keyed.sort(key=lambda each: each[0], reverse=True)
    answer = answers.poker_answer(tally, len(numbered[0][1]))
    wins = listed(f"player {player} wins {n}" for player, n in enumerate(answer["wins"], start=1))
    return Report(
        plural(len(numbered), "round"),
        f"{wins.capitalize()}, with {plural(tally.ties, 'tie')}.",
        _tally(poker.CATEGORIES, (row[3] for _, row in keyed)),
        ("Line", "Player", "Hand", "Category", "Result"),
        [row for _, row in keyed],
    )


def _full_house(numbered: Numbered) -> Report:
    rows = []
    for line, case in numbered:
        answer, present = full_house.solution(*case), full_house.houses(case.faces)
        outcome = bool(present) + any(answer) + (present[:1] == [tuple(answer)])
        faces = " ".join(map(str, case.faces[:16])) + " ..." * (case.n > 16)
        rows.append((line, case.cap, faces, answer, _OUTCOMES[outcome]))
    first = listed(row[3] for row in rows[:4])
    return Report(
        plural(len(rows), "case"),
        f"The answer is {first}." if len(rows) == 1 else f"The answers start {first}.",
        _tally(_OUTCOMES, (row[4] for row in rows)),
        ("Line", "Cap", "Faces", "Answer", "Outcome"),
        sorted(rows, key=lambda row: [*map(full_house.ace_high, row[3])], reverse=True),
    )


def report(reader: Reader[Any], part: int = 1) -> Report:
    """Read a file and sum it up."""
    makers: dict[str, Callable[[Numbered], Report]] = {
        "camel": lambda numbered: _camel(numbered, jokers=part == 2),
        "poker": _poker,
        "full-house": _full_house,
    }
    return makers[reader.puzzle]([(reader.line, record) for record in reader])
