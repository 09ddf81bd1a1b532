"""How a solution orders the hands within each category, and the faults that describe it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import islice, pairwise
from random import Random

from handcraft.cards import RANKS
from handcraft.tutor.diagnosis.faults import Advice, Fault, Steps, Suspect, Test, passing
from handcraft.tutor.diagnosis.inquiry import BY_SEAT, SEATS_ADVICE, Inquiry
from handcraft.tutor.diagnosis.ladder import NO_WINNER, Outcome, Pair, predicted
from handcraft.tutor.findings import INCONSISTENT, TIE_BREAK
from handcraft.tutor.shrinking import spread

_BATCH = 4  # pairs, which one run of a program can settle
_ROUNDS = 10  # of questions, before the search for a rule is given up
_POOL, _RIVALS = 120, 40  # distant pairs to choose questions from; suspects to tell apart at once


def _agrees(pair: Pair, outcome: Outcome, steps: Steps) -> bool:
    return predicted(steps.tie_key, pair) == (Outcome.TIE if outcome in NO_WINNER else outcome)


def _spoils(steps: Steps, pair: Pair) -> bool:
    return not _agrees(pair, Outcome.FIRST, steps)


class _Category:
    """The evidence on the hands of one category, which are given weakest first."""

    def __init__(self, inquiry: Inquiry, hands: Sequence[str]) -> None:
        self.ladder, self.comparer = inquiry.ladder, inquiry.comparer
        self.hands, self.level = hands, self.ladder.level(hands[0])
        self.seen: dict[Pair, Outcome] = {}
        self.rules: list[Suspect] = []  # all that describe its order

    @cached_property
    def pool(self) -> list[Pair]:
        """Pairs that could be asked about: some next to each other in strength, and some not."""
        key, rng = self.ladder.key, Random(0)
        pairs = spread([*pairwise(self.hands)], 2 * _POOL)
        pairs += [(rng.choice(self.hands), rng.choice(self.hands)) for _ in range(_POOL)]
        rng.shuffle(pairs)
        unequal = [(a, b) if key(a) > key(b) else (b, a) for a, b in pairs if key(a) != key(b)]
        return [*filter(self.comparer.can_meet, dict.fromkeys(unequal))]

    def ask(self, pairs: Sequence[Pair]) -> None:
        key = self.ladder.key
        stronger_first = dict.fromkeys((a, b) if key(a) >= key(b) else (b, a) for a, b in pairs)
        self.seen |= self.comparer.outcomes([p for p in stronger_first if p not in self.seen])

    @property
    def wrong(self) -> dict[Pair, Outcome]:
        """The pairs in which the stronger hand did not win."""
        key, seen = self.ladder.key, self.seen.items()
        return {(a, b): did for (a, b), did in seen if did != Outcome.FIRST and key(a) != key(b)}

    def goes_wrong(self, known: Sequence[Suspect]) -> bool:
        """Try all its hands, and find a wrong pair if there is one. `known` rules hint where."""
        if self.comparer.in_order(rungs := self.ladder.rungs(self.hands, self.ladder.key)):
            return False
        likely = (pair for rule in known for pair in self.pool if _spoils(rule.steps, pair))
        self.ask([*islice(likely, _BATCH)] or self.pool[:_BATCH])
        if not self.wrong:
            self.ask([self.comparer.wrong_pair(rungs)])
        return bool(self.wrong)

    def _tests(self) -> list[Test]:
        """A test for each pair that was seen. Most suspects fail on one that went wrong."""
        return [partial(_agrees, *each) for each in (self.wrong | self.seen).items()]

    def _telling_pairs(self, suspects: Sequence[Suspect]) -> list[Pair]:
        """The pairs about which these suspects disagree most."""
        keys = [cache(each.steps.tie_key) for each in suspects[:_RIVALS]]
        votes = {pair: Counter(predicted(key, pair) for key in keys) for pair in self.pool}
        disputed = [pair for pair in votes if len(votes[pair]) > 1]
        return sorted(disputed, key=lambda pair: max(votes[pair].values()))[:_BATCH]

    def _counterexamples(self, steps: Steps) -> list[Pair]:
        """Pairs that speak against a rule, when it is tried on all the hands and on its ties."""
        key = cache(steps.tie_key)
        if not self.comparer.in_order(rungs := self.ladder.rungs(self.hands, key)):
            return [self.comparer.wrong_pair(rungs)]
        ties = [pair for pair in self.pool if predicted(key, pair) == Outcome.TIE]
        return self.comparer.with_a_winner(ties)[:_BATCH]

    def find_rules(self, known: Sequence[Suspect], most: int) -> None:
        """Ask until one order is left, and test that. Rules `known` from elsewhere go first.

        A new rule may have `most` faults. All the simplest rules that give the order are kept.
        """
        catalogue, left = self.ladder.tie_break_faults, list[Suspect]()
        for _ in range(_ROUNDS):
            tests = self._tests()
            left = passing(known, tests)[:1] or passing(left, tests) or catalogue.fit(tests, most)
            if not left:
                return
            if not (pairs := self._telling_pairs(left) or self._counterexamples(left[0].steps)):
                key = cache(left[0].steps.tie_key)
                tests += [partial(_agrees, pair, predicted(key, pair)) for pair in self.pool]
                self.rules = passing(catalogue.singles, tests) or left[:_RIVALS]
                return
            self.ask(pairs)


def report(
    inquiry: Inquiry, hands: Mapping[int, Sequence[str]], doubtful: Collection[str]
) -> tuple[set[int], list[Suspect]]:
    """Add the findings. Return the categories that were right, and the rules that others follow.

    `doubtful` hands may be misplaced, which would look like a wrong tie-break. So a fault that
    needs them to show is reported only if a rule describes it.
    """
    ladder, known = inquiry.ladder, list[Suspect]()
    right, faulty = [], []

    def most_faults(own: Sequence[str]) -> int:
        """Among a few strengths, or hands that may be misplaced, some rule would fit by chance."""
        if all(hand in doubtful for hand in own):
            return 0
        return 2 if len({*map(ladder.key, own)}) > len(RANKS) else 1

    for own in sorted(hands.values(), key=most_faults, reverse=True):
        category = _Category(inquiry, ladder.with_fresh(own))
        if not category.goes_wrong(known):
            right.append(category)
            continue
        category.find_rules(known, most_faults(own))
        known += category.rules
        sure = [hand for hand in own if hand not in doubtful]
        if not category.rules and len(sure) < len(own):
            if len(sure) < 2 or not (category := _Category(inquiry, sure)).goes_wrong(known):
                continue
            category.find_rules(known, 1)
        faulty.append(category)
    rules = _commonest_rules([each for each in faulty if each.rules])
    for fault in dict.fromkeys(fault for rule in rules.values() for fault in rule.faults):
        _report_fault(inquiry, fault, rules, [*right, *faulty])
    _report_without_a_rule(inquiry, [each for each in faulty if not each.rules])
    return {each.level for each in right}, [*dict.fromkeys(rules.values())]


def _commonest_rules(faulty: Sequence[_Category]) -> dict[_Category, Suspect]:
    """For each category, the one of its rules whose faults fit the most categories."""
    fitting = Counter(f for each in faulty for f in {f for r in each.rules for f in r.faults})
    return {c: max(c.rules, key=lambda rule: sum(fitting[f] for f in rule.faults)) for c in faulty}


def _report_fault(
    inquiry: Inquiry, fault: Fault, rules: dict[_Category, Suspect], examined: Sequence[_Category]
) -> None:
    """One finding for all the categories whose rule has this fault."""
    ladder, affected = inquiry.ladder, [each for each in rules if fault in rules[each].faults]
    first, levels = affected[0], [each.level for each in affected]
    alone = ladder.catalogue.with_only(rules[first], [fault])

    def shows_it(pair: Pair) -> bool:
        return _spoils(alone, pair) and _agrees(pair, inquiry.comparer.outcome(pair), alone)

    spoilt = [p for p in first.pool if _spoils(alone, p) and _spoils(rules[first].steps, p)]
    simplest = sorted(spoilt, key=ladder.size)[:_BATCH]
    pair = next(filter(shows_it, simplest), None) or next(iter(first.wrong))
    # An id stands for the fault wherever it can do harm, and not in just some categories.
    elsewhere = (pair for each in examined if each not in affected for pair in each.pool)
    name = "" if not fault.id or any(_spoils(alone, pair) for pair in elsewhere) else fault.id
    advice = fault.advice or ladder.tie_break_advice(ladder.names(levels))
    inquiry.report(TIE_BREAK, levels, fault.sentence, pair, advice, name=name, still=shows_it)
    inquiry.fitted.append(Suspect((fault,), alone))


def _report_without_a_rule(inquiry: Inquiry, faulty: Sequence[_Category]) -> None:
    """Say what was seen, with a finding for each way of going wrong."""
    ladder = inquiry.ladder
    for category in faulty:
        category.ask(category.pool[: 3 * _BATCH])
    wrong = {pair: outcome for each in faulty for pair, outcome in each.wrong.items()}
    # If some pairs go to the first hand and others to neither, the seat decides.
    is_by_seat = set(wrong.values()) - {Outcome.CRASH} == set(NO_WINNER)
    ways = [NO_WINNER] if is_by_seat else [(Outcome.BOTH,), (Outcome.SECOND, Outcome.TIE)]
    for way in ways:
        pairs = sorted((pair for pair in wrong if wrong[pair] in way), key=ladder.size)
        # A program that has no consistent order can treat a pair differently among other hands.
        telling = sorted(pairs, key=lambda pair: wrong[pair] != Outcome.BOTH)[: 4 * _BATCH]
        if not (pair := next((p for p in telling if inquiry.comparer.outcome(p) in way), None)):
            continue
        levels, outcomes = [ladder.level(hand) for hand, _ in pairs], {wrong[p] for p in pairs}
        kind, advice = TIE_BREAK, ladder.tie_break_advice(ladder.names(levels))
        if is_by_seat:
            kind, sentence, advice = INCONSISTENT, BY_SEAT, SEATS_ADVICE
        elif outcomes == {Outcome.BOTH}:
            sentence = "In some pairs of these hands, whichever comes first wins."
            stop = "Stop at the first difference, whichever hand it favours."
            advice = Advice(f"{advice.text} {stop}", advice.section)
        elif outcomes == {Outcome.TIE}:
            sentence = "Some pairs of these hands get no winner."
        else:
            sentence = "In some pairs of these hands, the stronger one does not win."
        tried = sum(len(each.seen) for each in faulty)
        more = f"Of {tried} pairs that were tried, {len(pairs)} went wrong in this way."
        inquiry.report(kind, levels, sentence, pair, advice, more=more)
