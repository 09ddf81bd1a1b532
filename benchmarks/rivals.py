"""The solutions that the fast path is measured against.

`python benchmarks/rivals.py FILE` plays a poker file with pkrbot, as a command of its own.
"""

import sys
from collections.abc import Callable
from typing import Any

Evaluator = tuple[Callable[[str], Any], Callable[[list[list[Any]]], list[int]]]


def pkrbot_wins(path: str) -> list[int]:
    """A line-by-line loop, with the 52 cards made once. It checks nothing but their spelling."""
    from pkrbot import Card, evaluate

    deck = {rank + suit: Card(rank + suit.lower()) for rank in "23456789TJQKA" for suit in "CDHS"}
    first = second = 0
    with open(path) as lines:
        for line in lines:
            cards = [deck[card] for card in line.split()]
            one, two = evaluate(cards[:5]), evaluate(cards[5:])
            first += one > two
            second += two > one
    return [first, second]


def evaluators() -> dict[str, Evaluator]:
    """For each package: how it makes a card, and a loop that ranks hands, best highest."""
    import phevaluator
    import pkrbot
    import treys

    rank, evaluate, evaluate_cards = (
        treys.Evaluator().evaluate,
        pkrbot.evaluate,
        phevaluator.evaluate_cards,
    )
    return {
        "pkrbot": (pkrbot.Card, lambda hands: [evaluate(hand) for hand in hands]),
        "phevaluator": (phevaluator.Card.to_id, lambda hands: [-evaluate_cards(*h) for h in hands]),
        "treys": (treys.Card.new, lambda hands: [-rank(hand, []) for hand in hands]),
    }


if __name__ == "__main__":
    print(pkrbot_wins(sys.argv[1]))
