"""The four whole-puzzle tasks."""

from functools import partial
from typing import Any

from handcraft import camel, full_house
from handcraft.rulebooks import read_camel_hand, read_poker_hand
from handcraft.tutor import cases, shrinking
from handcraft.tutor.key_tasks import KeyTask
from handcraft.tutor.tasks import Arguments, Task
from handcraft.tutor.value_tasks import ValueTask


def camel_task(wild: str, **more: Any) -> KeyTask:
    """A key for Camel Cards in which these cards are wild."""
    return KeyTask(
        rulebook=partial(read_camel_hand, wild=wild),
        probe=cases.camel_probe,
        rungs=partial(cases.camel_rungs, wild),
        neighbours=shrinking.camel_neighbours,
        size=shrinking.camel_size,
        scope="all 371,293 hands",
        **more,
    )


POKER_TASK = KeyTask(
    game="poker",
    rulebook=read_poker_hand,
    probe=cases.poker_probe,
    rungs=cases.poker_rungs,
    neighbours=shrinking.poker_neighbours,
    size=shrinking.poker_size,
    scope="all 7,462 strengths, in varied suits and orders,",
)


def _draw_case(show: Any, case: Arguments) -> Any:
    answer = full_house.solution(*case)
    return show.faces(f"With a cap of {case[1]}, the answer is {answer}", case[2], answer)


PUZZLE_TASKS: dict[str, Task] = {
    "camel_key": camel_task("", game="camel"),
    "joker_key": camel_task(camel.JOKER, game="jokers"),
    "poker_key": POKER_TASK,
    "full_house": ValueTask(
        game="full-house",
        right=full_house.solution,
        cases=cases.house_probe,
        all_cases=cases.house_cases,
        neighbours=shrinking.house_neighbours,
        size=shrinking.house_size,
        why=lambda case: full_house.reason(*case[1:]),
        draw=_draw_case,
    ),
}
