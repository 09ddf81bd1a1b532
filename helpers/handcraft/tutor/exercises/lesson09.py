"""The same idea elsewhere."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from random import Random
from typing import Any

from handcraft.cards import HAND_SIZE, RANK, Hand, camel_hand
from handcraft.showdown import PokerReading, Reading
from handcraft.signatures import NAMES, by_groups, signature
from handcraft.tutor import sections
from handcraft.tutor.checking.exercise import Exercise
from handcraft.tutor.checking.keys import key_task
from handcraft.tutor.checking.task import Task
from handcraft.tutor.diagnosis.faults import Advice
from handcraft.tutor.diagnosis.ladder import Family, Hands, Rungs
from handcraft.tutor.exercises import cases
from handcraft.tutor.findings import VALUE, Finding
from handcraft.tutor.games import poker_faults
from handcraft.tutor.games.camel_examiner import camel_ladder, camel_neighbours
from handcraft.tutor.games.poker_examiner import POKER, SPAN
from handcraft.tutor.running.calls import Arguments, Function, short
from handcraft.tutor.shrinking import one_item_fewer

Country = tuple[str, int, int, int]  # its name, and its gold, silver and bronze medals


def medal_table(countries: Sequence[Country]) -> list[str]:
    return [c[0] for c in sorted(countries, key=lambda c: (-c[1], -c[2], -c[3], c[0]))]


def names_reversed_too(countries: Sequence[Country]) -> list[str]:
    return [c[0] for c in sorted(countries, key=lambda c: (*c[1:], c[0]), reverse=True)]


def without_the_name(countries: Sequence[Country]) -> list[str]:
    return [c[0] for c in sorted(countries, key=lambda c: c[1:], reverse=True)]


def by_all_medals(countries: Sequence[Country]) -> list[str]:
    return [c[0] for c in sorted(countries, key=lambda c: (-sum(c[1:]), c[0]))]


def whole_tuples(countries: Sequence[Country]) -> list[Country]:
    return sorted(countries, key=lambda c: (-c[1], -c[2], -c[3], c[0]))


_COUNTRIES = ["Chile", "China", "India", "Indonesia", "Iran", "Iraq", "Niger", "Nigeria"]
_COUNTRIES += ["Fiji", "Kenya", "Peru", "Portugal"]


def _countries(rng: Random) -> list[Country]:
    """Their names may start alike, and their medals are often equal, or very many."""
    counts = rng.choice([[1], [0, 1], [0, 1, 2, 12], [0, 1, 9, 10], [0, 1, 100], [0, 1, 10_000]])
    names = rng.sample(_COUNTRIES, rng.choice([0, 1, 2, 3, 5, 12, 12]))
    return [(name, rng.choice(counts), rng.choice(counts), rng.choice(counts)) for name in names]


def is_rising(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return all(key(low) < key(high) for low, high in pairwise(items))


def never_falls(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return all(key(low) <= key(high) for low, high in pairwise(items))


def first_two_rise(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return is_rising(items[:2], key)


def rises_without_the_key(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return is_rising(items, str)


def lengths_rise(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return is_rising(items, len)


def sorted_with_no_repeat(items: Sequence[Any], key: Callable[[Any], Any]) -> bool:
    return never_falls(items, key) and len(set(items)) == len(items)


def _lists_and_keys() -> list[Arguments]:
    """Each key orders the words in its own way, and all but `str` tie two unlike words."""
    words = ["9", "10", "8", "09", "111"]
    lists = [list(each) for size in (2, 3, 1) for each in product(words, repeat=size)]
    long = ["1" * size for size in range(1, 13)]
    lists += [long, *([*long[: place + 1], *long[place:]] for place in range(len(long))), []]
    return [(items, key) for items in lists for key in (len, int, str)]


def _nearly_rising(rng: Random) -> Arguments:
    """A key may be 0, below 0, empty or a list, and an item may be a list too."""
    numbers = [0, 0, -1, -20, *(rng.randrange(10 ** rng.randint(1, 12)) for _ in range(12))]
    words = [str(number) for number in numbers]
    kinds: list[tuple[list[Any], Function]] = [(words, int), (numbers, str), (["", *words], len)]
    kinds += [(["", *words], list), ([list(word) for word in words], len)]
    pool, key = rng.choice(kinds)
    chosen = rng.sample(pool, rng.choice([2, 3, 4, 14]))
    items = sorted({repr(key(item)): item for item in chosen}.values(), key=key)
    if rng.random() < 0.6:
        place = rng.choice([0, rng.randrange(len(items))])
        items.insert(place + rng.randint(0, 1), rng.choice([items[place], items[0]]))
    return items, key


FACES = "9TJQKA"
CATEGORIES = [*NAMES.values()]
CATEGORIES.insert(CATEGORIES.index("full house"), "straight")


class _Roll(PokerReading):
    def why_it_ties(self) -> str:
        return "they show the same faces, and the order of the dice does not count"


def read_roll(hand: Hand) -> Reading:
    dice = by_groups(camel_hand(hand), RANK.__getitem__)
    kind = "straight" if "".join(dice) in ("KQJT9", "AKQJT") else NAMES[signature(dice)]
    return _Roll(tuple(dice), (CATEGORIES.index(kind), *(RANK[die] for die in dice)), kind)


@cache
def _every_roll() -> Rungs:
    rolls = map("".join, product(FACES, repeat=HAND_SIZE))
    return _DICE.rungs(rolls, _DICE.key)


def _some_rolls() -> list[str]:
    rng = Random("dice")
    return [roll for rung in _every_roll() for roll in rng.sample(rung, min(len(rung), 3))]


def _family(reading: Reading) -> Family:
    spans_four = max(reading.key[1:]) - min(reading.key[1:]) == HAND_SIZE - 1
    is_near = spans_four and reading.kind != "straight"
    return (
        SPAN._replace(advice=poker_faults.IN_A_ROW._replace(section=sections.DICE))
        if is_near
        else Family()
    )


def _starts_with_the_score(function: Function, arguments: Arguments) -> Finding | None:
    """The next exercise counts on it."""
    for roll, *_ in _every_roll():
        key, score = function(roll), _DICE.level(roll)
        if not (isinstance(key, tuple | list) and key[0] == score):
            fault = "The order is right, but the key does not start with the score."
            seen = f"For {roll} it is {short(key)}, and the score is {score}."
            return Finding(
                kind=VALUE, fault=fault, seen=seen, section=sections.DICE, example=(roll,)
            )
    return None


def _dice_neighbours(rolls: Hands) -> Iterator[Hands]:
    return (each for each in camel_neighbours(rolls) if set("".join(each)) <= set(FACES))


_VALUES = Advice(f"From weakest to strongest, the faces are {' '.join(FACES)}.", sections.DICE)
_TIE_BREAK = Advice(
    "Compare the largest groups first, and higher faces before lower.", sections.DICE
)
_DICE = replace(
    POKER,
    categories=CATEGORIES,
    rulebook=read_roll,
    probe=_some_rolls,
    family=_family,
    section=sections.DICE,
    catalogue=poker_faults.variant(FACES, _VALUES, {}),
    tie_break_advice=lambda _: _TIE_BREAK,
    neighbours=_dice_neighbours,
    size=camel_ladder().size,
)


def count_rolls(score: int, each: Callable[[Sequence[str]], int] = len) -> int:
    rolls = Counter[int]()
    for rung in _every_roll():
        rolls[_DICE.level(rung[0])] += each(rung)
    return rolls[score]


def _once(rung: Sequence[str]) -> int:
    return 1


EXERCISES: dict[str, Task | Exercise] = {
    "medal_table": Exercise(
        right=medal_table,
        cases=[[("Peru", 0, 2, 1), ("Kenya", 1, 0, 0), ("Fiji", 0, 2, 1)]],
        fresh=_countries,
        simpler=one_item_fewer,
        slips={
            names_reversed_too: (
                "Countries with equal medals go from Z to A. reverse=True turns the names round, "
                "but a minus sign turns round one number."
            ),
            without_the_name: "When all the medals are equal, the name must decide.",
            by_all_medals: "The medals are added up, but one gold beats any number of silvers.",
            whole_tuples: "The order is right. Now keep only the names.",
        },
    ),
    "is_rising": Exercise(
        right=is_rising,
        cases=_lists_and_keys,
        fresh=_nearly_rising,
        slips={
            never_falls: "Two equal keys are let through. Each must be higher than the last.",
            first_two_rise: "Only the first two items are compared. Return True after the loop.",
            rises_without_the_key: "The items are compared, and not their keys. Call key on each.",
            lengths_rise: "The lengths are compared, whatever the key is. Call key on each item.",
            sorted_with_no_repeat: (
                "Two different items can have equal keys. Compare the keys, and not the items."
            ),
        },
    ),
    "dice_key": key_task(
        ladder=_DICE,
        everything=_every_roll,
        scope="all 7,776 rolls",
        fresh=partial(cases.hand, ranks=FACES),
        methods=[_starts_with_the_score],
    ),
    "count_rolls": Exercise(
        right=count_rolls,
        cases=range(len(CATEGORIES)),
        slips={
            partial(count_rolls, each=_once): (
                "The same faces in another order are another roll. Use product to list them."
            ),
        },
    ),
}
