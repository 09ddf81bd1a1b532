"""A seeded generator of wrong solutions. It combines slips category by category.

The slips share no code with the tutor's own models, and some are ones that they lack.
"""

from collections import Counter
from functools import cache, partial
from itertools import chain, combinations, pairwise, product
from random import Random
from typing import NamedTuple

from handcraft import camel, poker
from handcraft.inputs import dealing
from handcraft.tutor.checking.judging import verdict_on
from handcraft.tutor.diagnosis.solution import Solution
from handcraft.tutor.exercises import TASKS
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.running.calls import attempt

KEY_TASK = {"camel": "camel_key", "jokers": "joker_key", "poker": "poker_key"}
RANKS = "23456789TJQKA"


class Wrong(NamedTuple):
    """A key, and for each kind of finding the categories that it must name, and those it may."""

    story: list[str]
    key: object
    must: dict[str, set]
    may: dict[str, set]

    def is_located_by(self, findings):
        named = self._named(findings)
        return all(
            self.must[kind] <= named[kind] for kind in self.must
        ) and not self.falsely_blamed(findings)

    def falsely_blamed(self, findings):
        """Those of a wrong kind count too."""
        named = self._named(findings)
        return {(kind, name) for kind in named for name in named[kind] - self.may.get(kind, set())}

    def innocents_blamed(self, findings):
        """The categories that are named although nothing is wrong with them."""
        return {name for finding in findings for name in finding.about} - set().union(
            *self.may.values()
        )

    def _named(self, findings):
        named = {kind: set() for kind in self.must}
        for finding in findings:
            named.setdefault(finding.kind, set()).update(finding.about)
        return named


# Each takes the values in their right order, and as dealt.
TIE_BREAKS = {
    "none": lambda right, dealt: (),
    "first only": lambda right, dealt: right[:1],
    "first three": lambda right, dealt: right[:3],
    "all but the last": lambda right, dealt: right[:4],
    "backwards": lambda right, dealt: right[::-1],
    "highest first": lambda right, dealt: sorted(right, reverse=True),
    "lowest first": lambda right, dealt: sorted(right),
    "highest only": lambda right, dealt: [max(right)],
    "sum": lambda right, dealt: [sum(right)],
    "as dealt": lambda right, dealt: dealt,
    "negated": lambda right, dealt: [-value for value in right],
    "ace low": lambda right, dealt: [1 if value == 14 else value for value in right],
    "king is an ace": lambda right, dealt: [14 if value == 13 else value for value in right],
    "sum of squares": lambda right, dealt: [sum(value * value for value in right)],
    "base ten": lambda right, dealt: [sum(v * 10 ** (4 - n) for n, v in enumerate(right))],
    "last two swapped": lambda right, dealt: [*right[:3], right[4], right[3]],
    "modulo ten": lambda right, dealt: [value % 10 for value in right],
}
# Which hands of a category a slip affects.
PARTS = {
    "all": lambda ranks: True,
    "with an ace": lambda ranks: 14 in ranks,
    "with a 10": lambda ranks: 10 in ranks,
    "all low": lambda ranks: max(ranks) <= 9,
}


class Game(NamedTuple):
    names: list[str]
    read: object  # from a hand to its level, its values in their right order, and as dealt
    hands: list[str]
    can_meet: object


@cache
def _read_poker(hand):
    level, *right = poker.hand_key(hand)
    return level, right, [RANKS.index(card[0]) + 2 for card in hand.split()]


@cache
def _read_camel(hand, jokers):
    level, *values = (int(digit, 16) for digit in camel.hex_key(hand, jokers))
    return level - 1, values, values


def _in_one_deck(first, second):
    return max(Counter(first[::3] + second[::3]).values()) <= 4


@cache
def games(one_deck):
    """With `one_deck`, poker is as the original puzzle deals it: no wheels, and no card twice."""
    rng = Random("truth")
    patterns = [
        p for each in dealing.patterns_by_score() for p in rng.sample(each, min(len(each), 300))
    ]
    suited = [dealing.dress(rng, p) for p in patterns if not (one_deck and p[0] == poker.WHEEL)]
    plain = {dealing.random_camel_hand(rng) for _ in range(3000)} | {card * 5 for card in RANKS}
    plain |= {
        hand[:n] + card + hand[n + 1 :]
        for hand in sorted(plain)[::40]
        for n, card in product(range(5), RANKS)
    }
    types = list(camel.TYPE_NAME.values())
    return {
        "poker": Game(
            list(poker.CATEGORIES),
            _read_poker,
            suited,
            _in_one_deck if one_deck else lambda *_: True,
        ),
        "camel": Game(types, lambda hand: _read_camel(hand, False), sorted(plain), lambda *_: True),
        "jokers": Game(types, lambda hand: _read_camel(hand, True), sorted(plain), lambda *_: True),
    }


def _misorders(game, key, hands, readings):
    ordered = sorted(hands, key=lambda hand: readings[hand][1])
    pairs = chain(pairwise(ordered), combinations(ordered[:: max(1, len(ordered) // 40)], 2))
    return any(
        readings[low][1] != readings[high][1]
        and game.can_meet(low, high)
        and not key(low) < key(high)
        for low, high in pairs
    )


def wrong_solution(game, seed):
    """One to three slips, in different categories. The truth is measured, and not assumed."""
    rng, size = Random(seed), len(game.names)
    free, story = rng.sample(range(size), size), []
    moves, tie_breaks, crashes = {}, {}, {}
    must = {"category": set(), "tie-break": set(), "crash": set()}
    may = {kind: set() for kind in must}
    for _ in range(rng.choice([1, 1, 2, 2, 3])):
        sort, level = (
            rng.choices(["tie-break", "move", "swap", "crash"], [5, 3, 1, 1])[0],
            free.pop(),
        )
        part = rng.choice(["all", "all", *PARTS])
        if sort == "swap" and level + 1 in free:
            free.remove(level + 1)
            moves |= {level: (level + 1, "all"), level + 1: (level, "all")}
            story.append(f"{game.names[level]} and the next are swapped")
        elif sort == "move":
            # The category that it lands in has no slip of its own.
            target = free.pop() if free else level
            moves[level] = (target, part)
            story.append(f"{game.names[level]} ({part}) is read as {game.names[target]}")
        elif sort == "crash":
            crashes[level] = part
            story.append(f"{game.names[level]} ({part}) crashes")
        else:
            name, levels = (
                rng.choice(list(TIE_BREAKS)),
                [level, *(free.pop() for _ in range(min(len(free) - 2, rng.choice([0, 0, 1]))))],
            )
            tie_breaks |= dict.fromkeys(levels, TIE_BREAKS[name])
            story.append(f"{[game.names[each] for each in levels]} by {name}")
        if len(free) < 2:
            break

    def key(hand):
        level, right, dealt = game.read(hand)
        if level in crashes and PARTS[crashes[level]](right):
            raise LookupError(f"no rule for {game.names[level]}")
        target, part = moves.get(level, (level, "all"))
        values = tie_breaks[level](right, dealt) if level in tie_breaks else right
        return target if PARTS[part](right) else level, list(values)

    readings = {hand: game.read(hand) for hand in game.hands}
    for level, name in enumerate(game.names):
        own = [hand for hand in game.hands if readings[hand][0] == level]
        part = crashes.get(level) or moves.get(level, (0, None))[1]
        is_hit = part and any(PARTS[part](readings[hand][1]) for hand in own)
        if level in tie_breaks:
            may["tie-break"].add(name)
            must["tie-break"] |= {name} if _misorders(game, key, own, readings) else set()
        elif level in crashes:
            may["crash"].add(name)
            must["crash"] |= {name} if is_hit else set()
        elif level in moves:
            must["category"] |= {name} if is_hit else set()
            # Nothing can tell which of two neighbours has moved, if they are mixed or swapped.
            target = moves[level][0]
            between = (
                set(range(min(level, target) + 1, max(level, target))) - set(moves) - set(crashes)
            )
            may["category"] |= {name} if between else {name, game.names[target]}
    return Wrong(story, key, must, may)


def whole(game, key):
    """A function from the text of an input to its answer, around a key."""
    key = cache(key)

    def wins(text):
        return sum(key(line[:14]) > key(line[15:]) for line in text.splitlines())

    def winnings(text):
        lines = sorted(text.splitlines(), key=lambda line: key(line[:5]))
        return sum(position * int(line[6:]) for position, line in enumerate(lines, 1))

    return wins if game == "poker" else winnings


def judged(task, key):
    """The verdict of a check, without the wait for its lines and replays."""
    return verdict_on(TASKS[task], key, lambda *_: None)


def diagnosed(task, key):
    return judged(task, key).findings


def trial(game, as_a_program, seeds):
    """Each wrong solution whose slips do some harm, with the tutor's findings."""
    rules, results = games(one_deck=as_a_program)[game], []
    for seed in seeds:
        wrong = wrong_solution(rules, seed)
        if any(wrong.must.values()) and as_a_program:
            solution = Solution(partial(attempt, whole(game, wrong.key)), "it")
            results.append((wrong, EXAMINERS[game].diagnose(solution).findings))
        elif any(wrong.must.values()):
            results.append((wrong, diagnosed(KEY_TASK[game], wrong.key)))
    return results
