"""The bug hunt: faults that the sample does not show, and whether two hands expose them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from handcraft.cards import camel_hand, suited_hand
from handcraft.games import GAMES, parts_of
from handcraft.tutor.diagnosis.faults import Fault, Steps, answer_or_crash
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.running.calls import attempt, compare

_ANSWERS = {1: "that player 1 wins", -1: "that player 2 wins", 0: "that they tie"}


class Catch(NamedTuple):
    """Two hands that expose a fault, and how."""

    fault: Fault
    sentence: str


@cache
def bugs(game: str) -> dict[Fault, Steps]:
    """The named faults in a key that give the sample's answer, each as one wrong solution.

    That solution is the first form that does, so it has just the fault that its row describes.
    """
    examiner = EXAMINERS[game]
    sample = list(examiner.game.reader(examiner.game.sample))
    right = examiner.game.answer(sample)
    # The faults of an earlier part have a hunt of their own.
    earlier = parts_of(examiner.game.puzzle)[: examiner.game.part - 1]
    taken = {fault.id for part in earlier for fault in EXAMINERS[part.name].catalogue.faults}
    found = {}
    for suspect in examiner.catalogue.named.in_a_key.singles:
        [fault] = suspect.faults
        if fault.id not in taken and answer_or_crash(suspect.steps, sample) == right:
            found[fault] = suspect.steps
            taken.add(fault.id)
    return found


def exposed(game: str, hands: Sequence[str]) -> list[Catch]:
    """The bugs that crash on these two hands or put them in the wrong order."""
    hands = [" ".join(suited_hand(h)) if GAMES[game].suited else camel_hand(h) for h in hands]

    def order(steps: Steps) -> Any:
        return attempt(lambda: compare(*map(steps.key, hands)))

    right, catches = order(EXAMINERS[game].catalogue.right), []
    for fault, steps in bugs(game).items():
        if (said := order(steps)) != right:
            did = f"said {_ANSWERS[said]}" if isinstance(said, int) else "crashed"
            rules = f"The rules say {_ANSWERS[right]}."
            catches.append(Catch(fault, f"On {' against '.join(hands)}, it {did}. {rules}"))
    return catches
