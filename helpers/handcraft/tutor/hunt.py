"""The bug hunt: wrong solutions that pass the sample, and whether two hands expose them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from handcraft.cards import camel_hand, suited_hand
from handcraft.inputs import DATA, read_camel, read_poker
from handcraft.tutor.catalogue import CATALOGUE, suspects
from handcraft.tutor.key_tasks import compare
from handcraft.tutor.mistake import Mistake
from handcraft.tutor.steps import RIGHT, answer_or_crash
from handcraft.tutor.trial import attempt


@cache
def bugs(game: str) -> dict[Mistake, Any]:
    """For each mistake in a key that can give the sample's answer, the steps of one that does."""
    read, name = (read_poker, "poker") if game == "poker" else (read_camel, "camel")
    sample = list(read(DATA / f"{name}_sample.txt"))
    right = answer_or_crash(RIGHT[game], sample)
    elsewhere = CATALOGUE["camel"] if game == "jokers" else ()  # those have a hunt of their own
    found: dict[Mistake, Any] = {}
    for [mistake], steps in suspects(game, 1, in_loop=False):
        if mistake not in elsewhere and answer_or_crash(steps, sample) == right:
            found.setdefault(mistake, steps)
    return found


def exposed(game: str, hands: Sequence[str]) -> list[Mistake]:
    """The bugs that crash on these two hands, or put them in the wrong order."""
    hands = [" ".join(suited_hand(h)) if game == "poker" else camel_hand(h) for h in hands]

    def order(steps: Any) -> Any:
        return attempt(lambda: compare(*map(steps.key, hands)))

    return [bug for bug, steps in bugs(game).items() if order(steps) != order(RIGHT[game])]
