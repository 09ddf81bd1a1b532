"""Which hands land in a wrong place among the categories, and what can be said of them.

The ordinary hands of each category are tried against those of the next, to learn which categories
have moved. The others are then the yardstick for the special families, such as hands with jokers.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cmp_to_key
from itertools import chain, islice, pairwise, product

from handcraft.cards import HAND_SIZE, RANKS, rank_name
from handcraft.drawing.faces import SUIT_LOOKS
from handcraft.errors import listed
from handcraft.tutor.advice.traits import unlikely_trait
from handcraft.tutor.diagnosis.faults import Advice, Steps, Suspect
from handcraft.tutor.diagnosis.inquiry import BY_SEAT, SEATS_ADVICE, Inquiry
from handcraft.tutor.diagnosis.ladder import (
    NO_WINNER,
    HandClass,
    Ladder,
    Outcome,
    Pair,
    Rungs,
    cards_of,
)
from handcraft.tutor.findings import CATEGORY, INCONSISTENT
from handcraft.tutor.running.calls import attempt
from handcraft.tutor.shrinking import spread

_OWN_SCORE = "Does every hand get the score of its own {}? Can high cards outweigh that?"
_IS_A_HAND = "is a hand "
_SAMPLE = 18  # misplaced hands that are tried one by one


class Placement:
    """Where a solution puts each class of hands. Nothing is blamed until `measure` is called."""

    def __init__(self, inquiry: Inquiry, hands: Sequence[str]) -> None:
        self.inquiry, self.ladder, self.comparer = inquiry, inquiry.ladder, inquiry.comparer
        self.classes: dict[HandClass, list[str]] = {}
        for hand in sorted(hands, key=self.ladder.key):
            self.classes.setdefault(self.ladder.hand_class(hand), []).append(hand)
        # The ordinary hands by level, without the categories that have moved.
        self.ordinary = {c.level: own for c, own in self.classes.items() if not c.family.name}
        self.is_too_low: dict[HandClass, bool] = {}  # for every class that is misplaced
        self.strays: list[HandClass] = []  # those that have left a category which stayed
        self.clashes: list[tuple[int, int]] = []  # neighbours, of which either may have moved
        self.is_reversed = False  # whether the weaker category is expected to win

    def hands(self, classes: Iterable[HandClass]) -> list[str]:
        """All the hands of some classes."""
        wanted = set(classes)
        return [hand for each, own in self.classes.items() if each in wanted for hand in own]

    @property
    def yardstick(self) -> dict[int, list[str]]:
        """The ordinary hands of the categories that are in no trouble."""
        return {n: own for n, own in self.ordinary.items() if n not in chain(*self.clashes)}

    @property
    def trusted(self) -> list[HandClass]:
        """The classes that are in no trouble."""
        return [c for c in self.classes if c.level in self.yardstick and c not in self.strays]

    @property
    def doubtful(self) -> set[str]:
        """The hands that are not trusted, and those of families that are like a stray one."""
        astray = {each.family.kin for each in self.strays}
        sure = {each for each in self.trusted if each.family.kin not in astray}
        return set(self.hands(self.classes.keys() - sure))

    def in_order(self, *rungs: Sequence[str]) -> bool:
        """Whether the hands on each rung beat those before it, or lose to them if reversed."""
        return self.comparer.in_order([*filter(None, rungs[::-1] if self.is_reversed else rungs)])

    def measure(self) -> None:
        """Find the categories that have moved or that clash, and then the strays."""
        while not self.in_order(*self.ordinary.values()) and (levels := self._next_conflict()):
            if (level := self._to_blame(*levels)) is None:
                self.clashes.append(levels)
                continue
            self.is_too_low |= {c: level == max(levels) for c in self.classes if c.level == level}
            self.clashes = [each for each in self.clashes if level not in each]
            del self.ordinary[level]
        if self.in_order(*self.yardstick.values()):
            special = [c for c in self.classes if c.family.name and c not in self.is_too_low]
            self.strays = [*self._strays(special)]
        for each in self.strays:
            self.is_too_low[each] = not self.in_order(*self.with_rivals(each, below=True))

    def _next_conflict(self) -> tuple[int, int] | None:
        for (low, weak), (high, strong) in pairwise(self.ordinary.items()):
            if (low, high) not in self.clashes and not self.in_order(weak, strong):
                return low, high
        return None

    def _to_blame(self, low: int, high: int) -> int | None:
        """Of two neighbouring categories that are out of order, the one that has moved.

        It is the one that is out of order with more of the other categories. Failing that, it is
        the one whose own order is broken, since some of its hands must have left. Otherwise
        nothing can tell: one rising looks just like the other falling.
        """
        ordinary, ladder = self.ordinary, self.ladder
        weak, strong = ordinary[low], ordinary[high]
        fallen_past = sum(not self.in_order(ordinary[n], strong) for n in ordinary if n < low)
        risen_past = sum(not self.in_order(weak, ordinary[n]) for n in ordinary if n > high)
        if fallen_past != risen_past:
            return high if fallen_past > risen_past else low
        within = {level: ladder.rungs(ordinary[level], ladder.key) for level in (low, high)}
        broken = [level for level in within if not self.comparer.in_order(within[level])]
        return broken[0] if len(broken) == 1 else None

    def _strays(self, classes: list[HandClass]) -> Iterator[HandClass]:
        """Those of the classes that are out of order with the yardstick, found by halving."""
        hands = [*chain(*self.yardstick.values()), *self.hands(classes)]
        if not classes or self.in_order(*self.ladder.rungs(hands, self.ladder.level)):
            return
        if half := len(classes) // 2:
            yield from self._strays(classes[:half])
            yield from self._strays(classes[half:])
        else:
            yield classes[0]

    def with_rivals(self, each: HandClass, below: bool) -> Rungs:
        """Two rungs: a class, and the nearest category below or above it that has not moved."""
        lower = [own for level, own in self.ordinary.items() if level < each.level]
        higher = [own for level, own in self.ordinary.items() if level > each.level]
        own = self.classes[each]
        return [[*chain(*lower[-1:])], own] if below else [own, [*chain(*higher[:1])]]

    def contest(self, hand: str, below: bool) -> Pair | None:
        """A hand and the first one that it would pass, if it fell or rose out of its category."""
        weak, strong = self.with_rivals(self.ladder.hand_class(hand), below)
        pairs = product([hand], weak[::-1]) if below else product(strong, [hand])
        return next(filter(self.comparer.can_meet, pairs), None)

    def wrong_pair(self, weak: Sequence[str], strong: Sequence[str]) -> Pair:
        """For two rungs that are out of order. Their nearest hands are tried first."""
        nearest = strong[0], weak[-1]
        if self.comparer.can_meet(nearest) and self.comparer.outcome(nearest) != Outcome.FIRST:
            return nearest
        return self.comparer.wrong_pair([weak, strong])


def report(inquiry: Inquiry, hands: Sequence[str]) -> Placement | None:
    """Add all findings except those on clashes. Return None if the tie-breaks must wait."""
    found, comparer = Placement(inquiry, hands), inquiry.comparer
    if found.in_order(*inquiry.ladder.by_level(hands).values()):
        return found
    typical: list[Pair] = []  # a middle hand of each category, and one of the category below
    for weak, strong in pairwise(found.ordinary.values()):
        choices = product(spread(strong, 1) + strong, spread(weak, 1) + weak)
        typical += islice(filter(comparer.can_meet, choices), 1)
    seen = comparer.outcomes(typical)
    if list(seen.values()).count(Outcome.FIRST) <= len(seen) / 2:
        return None if _report_order_of_cards(found, []) else _report_jumble(found, seen)
    found.measure()
    if _report_order_of_cards(found, found.trusted):
        return None
    left = _report_known_faults(found)
    # Each category that moved gets a finding. The strays share one, since one fault tends to move
    # many families, unless there are just two and each lands in one place.
    moved = [each for each in left if each not in found.strays]
    strays = [[each] for each in left if each in found.strays]
    if len(strays) != 2 or not all(_landing(found, each) for each in strays):
        strays = [[*chain(*strays)]]
    for level in sorted({each.level for each in moved}):
        _report_misplaced(found, [each for each in moved if each.level == level])
    for classes in strays:
        _report_misplaced(found, classes)
    return found


def _report_order_of_cards(found: Placement, trusted: list[HandClass]) -> bool:
    """Report it if a hand beats a lower category only with its cards in some orders."""
    inquiry, ladder, examples = found.inquiry, found.ladder, {}
    for below, each in pairwise(each for each in found.classes if not each.family.name):
        # With its low cards, this hand can beat the best one below by its category alone.
        hand = min(found.classes[each], key=lambda hand: ladder.size((hand,)))
        rivals = [rival for rival in found.classes[below] if found.comparer.can_meet((hand, rival))]
        if rivals and each not in trusted:
            cards, space = sorted(cards_of(hand)), " " if " " in hand else ""
            turned = [space.join(cards[n:] + cards[:n]) for n in range(HAND_SIZE)]
            seen = found.comparer.outcomes([*product(turned, rivals[-1:])])
            right = [pair for pair in seen if seen[pair] == Outcome.FIRST]
            wrong = [pair for pair in seen if seen[pair] in (Outcome.SECOND, Outcome.TIE)]
            if right and wrong:
                examples[each.level] = wrong[0], right[0][0]
    if examples:
        pair, other = examples[min(examples)]
        sentence = f"Whether it beats a weaker {ladder.word} depends on the order of the cards."
        advice = Advice(
            f"The order makes no difference to the {ladder.word}. Print each hand as it is read, "
            "to see that it has its own five cards, and look at all of them.",
            ladder.section,
        )
        more = f"With the same cards in the order {other}, it is right."
        inquiry.report(CATEGORY, examples, sentence, pair, advice, more=more, still=pair.__eq__)
    return bool(examples)


def _report_jumble(found: Placement, seen: dict[Pair, Outcome]) -> Placement | None:
    """Half of the categories or more fail to beat the one below. `seen` has those pairs."""
    inquiry, ladder, hands = found.inquiry, found.ladder, found.hands(found.classes)
    by_level = ladder.by_level(hands)
    backwards = [pair for pair in seen if seen[pair] == Outcome.SECOND]
    order = f"From weakest to strongest, the {ladder.words} are {listed(ladder.categories)}."
    if seated := [pair for pair in seen if seen[pair] == Outcome.BOTH]:
        inquiry.report(INCONSISTENT, by_level, BY_SEAT, seated[0], SEATS_ADVICE)
        return None
    if found.comparer.in_order(ladder.rungs(hands, ladder.key)[::-1]):
        sentence = "The whole order is upside down."
        advice = "A stronger hand must come out higher."
    elif (theirs := _their_order(found, by_level)) and theirs != [*by_level][::-1]:
        names = listed(ladder.categories[level] for level in theirs)
        sentence, advice = f"From weakest to strongest, {found.comparer.who} has {names}.", order
    elif len(backwards) > len(seen) / 2 and _report_reversal(found, Advice(order, ladder.section)):
        return found
    else:
        sentence = f"A stronger {ladder.word} does not always win."
        advice = f"{_OWN_SCORE.format(ladder.word)} {order}"
    pair = backwards[0] if backwards else found.comparer.wrong_pair([*by_level.values()])
    inquiry.report(CATEGORY, by_level, sentence, pair, Advice(advice, ladder.section))
    return None


def _their_order(found: Placement, by_level: dict[int, list[str]]) -> list[int]:
    """The categories in the solution's own order; none unless it keeps each of them together."""

    def compared(first: int, second: int) -> int:
        return -1 if found.in_order(spread(by_level[first], 2), spread(by_level[second], 2)) else 1

    theirs = sorted(by_level, key=cmp_to_key(compared))
    return theirs if found.in_order(*(by_level[level] for level in theirs)) else []


def _report_reversal(found: Placement, advice: Advice) -> bool:
    """Report it if most categories decide in reverse. Their tie-breaks can still be tried."""
    found.is_reversed = True
    found.measure()
    ladder, rungs = found.ladder, [*found.yardstick.values()]
    if len(rungs) <= len(ladder.categories) / 2 or not found.in_order(*rungs):
        return False
    sentence, more = f"The weaker {ladder.word} wins, and not the stronger.", ""
    if others := ladder.names(c.level for c in found.classes if c not in found.trusted):
        more = f"Some hands with {listed(others)} do not follow even that rule."
    pair = found.wrong_pair(rungs[0], rungs[1])
    found.inquiry.report(CATEGORY, found.yardstick, sentence, pair, advice, more=more)
    return True


def _report_known_faults(found: Placement) -> list[HandClass]:
    """Report the faults of the table that fit, and return the misplaced classes that are left."""
    ladder, catalogue, left = found.ladder, found.ladder.category_faults, [*found.is_too_low]

    def victims(steps: Steps, classes: Iterable[HandClass] = found.classes) -> Iterator[str]:
        return (h for h in found.hands(classes) if attempt(steps.level, h) != ladder.level(h))

    def moves_only_those_left(steps: Steps) -> bool:
        others = found.classes.keys() - set(left)
        return any(victims(steps, left)) and not any(victims(steps, others))

    def holds(steps: Steps) -> bool:
        """It places the hands that it moves, and all that test its steps, as the solution does."""
        moved, right = {*map(ladder.hand_class, victims(steps))}, catalogue.right
        changed = {s for s in steps.CATEGORY_STEPS if getattr(steps, s) != getattr(right, s)}
        about = found.hands(each for each in left if each in moved or each.family.step in changed)
        hands = [*found.hands(found.trusted), *ladder.with_fresh(about)]
        rungs = attempt(ladder.rungs, hands, steps.level)  # a faulty step may crash
        return isinstance(rungs, list) and found.in_order(*rungs)

    while left and (suspects := catalogue.fit([moves_only_those_left, holds])):
        suspect = max(suspects, key=lambda each: len([*victims(each.steps)]))
        found.inquiry.fitted.append(suspect)
        all_moved = [*victims(suspect.steps)]
        for fault in suspect.faults:
            moved = [*victims(catalogue.with_only(suspect, [fault]))] or all_moved
            sample = [*spread(moved, 1), *moved]
            pairs = (found.contest(h, suspect.steps.level(h) < ladder.level(h)) for h in sample)
            wrong = (p for p in pairs if p and found.comparer.outcome(p) != Outcome.FIRST)
            if pair := next(wrong, None):
                advice, levels = fault.advice or Advice(), map(ladder.level, moved)
                found.inquiry.report(CATEGORY, levels, fault.sentence, pair, advice, name=fault.id)
        left = [each for each in left if each not in map(ladder.hand_class, all_moved)]
    return left


def _report_misplaced(found: Placement, classes: list[HandClass]) -> None:
    """Say what was seen of some misplaced classes that no known fault explains."""
    largest_first = sorted(classes, key=lambda each: -len(found.classes[each]))
    ladders = {each: found.with_rivals(each, found.is_too_low[each]) for each in largest_first}
    if not (first := next((each for each in ladders if not found.in_order(*ladders[each])), None)):
        return  # they have passed only categories that have moved as well
    fell, (weak, strong) = found.is_too_low[first], ladders[first]
    pair, families = found.wrong_pair(weak, strong), {each.family for each in classes}
    hand, rival = pair if fell else pair[::-1]
    levels, which, advice = [c.level for c in classes], "", _place_of(found.ladder, first.level)
    if first in found.strays and {family.kin for family in families} == {first.family.kin}:
        which = first.family.name if len(families) == 1 else first.family.wider_name
        advice = first.family.advice or advice
    if _depends_on_the_seat(found, hand, [rival, *spread(weak if fell else strong, 4)]):
        found.inquiry.report(INCONSISTENT, levels, BY_SEAT, pair, SEATS_ADVICE, which=which)
        return
    # "These hands" means all that the heading takes in, which may be more than these classes.
    is_all = len(families) == 1 if which else first not in found.strays
    words, more, where = "these hands", "", _landing(found, classes) if is_all else ""
    if not where:
        is_one_way = all(found.is_too_low[each] == fell for each in classes)
        where = f"too {'low' if fell else 'high'}" if is_one_way else "in the wrong place"
        named = classes if which else [each for each in found.classes if each.level in levels]
        sample = {each: found.is_too_low.get(each, fell) for each in named}
        words, more = _which_go_wrong(found, sample, hand, "such hands")
        words = words or ("these hands" if is_all else "some of these hands")
    sentence = f"{found.comparer.who.capitalize()} ranks {words} {where}."
    found.inquiry.report(CATEGORY, levels, sentence, pair, advice, which=which, more=more)


def _place_of(ladder: Ladder, level: int) -> Advice:
    below, above = ladder.categories[:level][-1:], ladder.categories[level + 1 :][:1]
    sides = [f"above {name}" for name in below] + [f"below {name}" for name in above]
    text = f"{ladder.categories[level].capitalize()} belongs {listed(sides)}, whatever the cards."
    return Advice(text, ladder.section)


def _depends_on_the_seat(found: Placement, hand: str, rivals: list[str]) -> bool:
    """A hand cannot really tie with two rivals that do not tie with each other."""
    comparer, (rival, *others) = found.comparer, rivals
    if (outcome := comparer.outcome((hand, rival))) != Outcome.TIE:
        return outcome == Outcome.BOTH
    return any(
        comparer.outcome((hand, other)) in NO_WINNER
        and comparer.outcome((rival, other)) not in NO_WINNER
        for other in others
        if comparer.can_meet((hand, other)) and comparer.can_meet((rival, other))
    )


def _landing(found: Placement, classes: list[HandClass]) -> str:
    """Words for the category in which all the hands of some classes of one level land, if any.

    They land in a category if they all stay on the right side of the one beyond it, and are all on
    the wrong side of the one before it.
    """
    yardstick, first = found.yardstick, classes[0]
    hands, fell = sorted(found.hands(classes), key=found.ladder.key), found.is_too_low[first]

    def are_all(above: bool, level: int) -> bool:
        rungs = [yardstick[level], hands] if above else [hands, yardstick[level]]
        return found.in_order(*rungs)

    if any((c.level, found.is_too_low[c]) != (first.level, fell) for c in classes):
        return ""
    step = -1 if fell else 1
    farthest_first = [n for n in yardstick if (n - first.level) * step > 0][::-step]
    reached = next((level for level in farthest_first if not are_all(fell, level)), None)
    if reached is None or reached - step not in yardstick or not are_all(not fell, reached - step):
        return ""
    return f"as {'low' if fell else 'high'} as {found.ladder.categories[reached]}"


def _which_go_wrong(
    found: Placement, is_too_low: dict[HandClass, bool], culprit: str, noun: str
) -> tuple[str, str]:
    """Words for the hands of some classes that go wrong, and the evidence; nothing if all do.

    A sample is tried one by one, with some hands like the `culprit`, which is known to go wrong.
    """
    ladder, some = found.ladder, "some of these hands"
    sample = {*ladder.variants(culprit), *spread(found.hands(is_too_low), _SAMPLE)} - {culprit}
    contests = {h: found.contest(h, is_too_low[ladder.hand_class(h)]) for h in sorted(sample)}
    seen = found.comparer.outcomes([*filter(None, contests.values())])
    right = [hand for hand, pair in contests.items() if pair and seen[pair] == Outcome.FIRST]
    wrong = [culprit, *(hand for hand, pair in contests.items() if pair and hand not in right)]
    if not right:
        return "", ""
    count = f"Of {len(wrong) + len(right)} {noun} that were tried, {len(wrong)} went wrong"
    shared = [rank for rank in RANKS[::-1] if all(rank in hand for hand in wrong)]
    bad, good = ([_traits(ladder, hand, shared) for hand in own] for own in (wrong, right))
    if not (trait := unlikely_trait(bad, good)):
        examples = f"such as {listed(spread(wrong, 3))}, while {listed(spread(right, 2))}"
        return some, f"{count}, {examples} came out right."
    words = some if any(trait in each for each in good) else f"a hand that {trait}"
    if trait.startswith(_IS_A_HAND):
        words = f"some hands {trait.removeprefix(_IS_A_HAND)}"
    return words, f"{count}, and each {trait}."


def _traits(ladder: Ladder, hand: str, shared_ranks: Sequence[str]) -> set[str]:
    """Things that are true of a hand, such as "holds the ace"."""
    cards = cards_of(hand)
    ranks, suits = [card[0] for card in cards], [card[1] for card in cards if card[1:]]
    traits = {f"holds the {rank_name(rank)}" for rank in ranks}
    traits |= {f"holds the {rank_name(n)} more than once" for n in ranks if ranks.count(n) > 1}
    traits |= {f"holds a {SUIT_LOOKS[suit][0]}" for suit in suits}
    for verb, four in ("starts", suits[:-1]), ("ends", suits[1:]):
        if len(set(four)) == 1:
            traits.add(f"{verb} with four cards of one suit")
    if len(shared_ranks) > 1 and set(shared_ranks) <= set(ranks):
        traits.add(f"holds {listed(f'the {rank_name(rank)}' for rank in shared_ranks)}")
    if name := ladder.hand_class(hand).family.name:
        traits.add(_IS_A_HAND + name)
    return traits


def report_clashes(found: Placement, tie_breaks: Sequence[Suspect]) -> None:
    """Report the neighbours that are out of order, where either may have moved.

    They are mixed if one tie-break orders all their hands: the right one, or one of `tie_breaks`.
    """
    if found.is_reversed:  # that finding has named them already
        return
    inquiry, ladder, overlaps = found.inquiry, found.ladder, []
    keys = [lambda hand: ladder.key(hand)[1:], *(rule.steps.tie_key for rule in tie_breaks[:2])]
    for low, high in found.clashes:
        weak, strong = found.ordinary[low], found.ordinary[high]
        weaker, stronger = ladder.names([low, high])
        as_one = (ladder.rungs(weak + strong, key) for key in keys)
        if found.in_order(strong, weak):
            sentence = f"They have each other's places, so {weaker} beats {stronger}."
        elif any(len(rungs) > 1 and found.in_order(*rungs) for rungs in as_one):
            who = found.comparer.who.capitalize()
            sentence = f"{who} mixes them, as if they were one {ladder.word}."
        else:
            overlaps.append((low, high))
            continue
        advice = f"{stronger.capitalize()} always beats {weaker}, whatever the cards."
        pair = found.wrong_pair(weak, strong)
        inquiry.report(CATEGORY, [low, high], sentence, pair, Advice(advice, ladder.section))
    if overlaps:  # they share one finding
        pair = found.wrong_pair(*(found.ordinary[level] for level in overlaps[0]))
        risen = ladder.hand_class(pair[1])
        noun = f"hands with {ladder.categories[risen.level]}"
        _, more = _which_go_wrong(found, {risen: False}, pair[1], noun)
        sentence = f"They overlap, so the stronger {ladder.word} does not always win."
        question = Advice(_OWN_SCORE.format(ladder.word), ladder.section)
        inquiry.report(CATEGORY, chain(*overlaps), sentence, pair, question, more=more)
