"""The diagnosis of an order of hands: crashes, then categories, then tie-breaks, then ties."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from handcraft.cards import rank_name
from handcraft.tutor import sections
from handcraft.tutor.advice.errors import WAVERING
from handcraft.tutor.diagnosis import categories, tie_breaks
from handcraft.tutor.diagnosis.faults import Advice
from handcraft.tutor.diagnosis.inquiry import Inquiry
from handcraft.tutor.diagnosis.ladder import Family, Outcome, Pair, cards_of
from handcraft.tutor.findings import CATEGORY, CRASH, INCONSISTENT, TIE_BREAK, Crash, Finding
from handcraft.tutor.running.calls import attempt
from handcraft.tutor.shrinking import by_halving, spread

_SOME = Family("in some cases")


def examine(inquiry: Inquiry, hands: Sequence[str], with_ties: bool = False) -> None:
    """Add a finding for each fault. `with_ties` asks that hands of equal strength tie."""
    ladder, comparer, before = inquiry.ladder, inquiry.comparer, len(inquiry.findings)
    by_level = ladder.by_level(hands)
    if comparer.sorts:  # one file does it, and has no two bids the same, like a real one
        ladders = [ladder.rungs(hands, ladder.key)]
    else:
        ladders = [[*by_level.values()], *(ladder.rungs(h, ladder.key) for h in by_level.values())]
    if comparer.in_order(*ladders):
        unequal = _report_equals(inquiry, hands if with_ties else [])
        _praise(inquiry, set(by_level), set(by_level) - unequal)
        return
    _find_faults(inquiry, hands, with_ties)
    if len(inquiry.findings) > before:
        return
    inquiry.right.clear()  # no question found a cause, so just show what went wrong
    if wrong := next((rungs for rungs in ladders if not comparer.in_order(rungs)), None):
        pair = comparer.wrong_pair(wrong)
        levels = {*map(ladder.level, pair)}
        kind = TIE_BREAK if len(levels) == 1 else CATEGORY
        inquiry.report(kind, levels, "The stronger hand does not always win.", pair, Advice())


def _find_faults(inquiry: Inquiry, hands: Sequence[str], with_ties: bool) -> None:
    """Each question sets aside the hands that it finds fault with, for the sake of the next."""
    ladder, comparer = inquiry.ladder, inquiry.comparer
    usable, cannot_meet = _report_crashes(inquiry, hands)
    if (cannot_meet and comparer.sorts) or len(ladder.by_level(usable)) < 2:
        return
    if _report_wavering(inquiry, usable) or not (found := categories.report(inquiry, usable)):
        return
    by_level = ladder.by_level(found.hands(found.classes.keys() - set(found.strays)))
    to_order = {level: own for level, own in by_level.items() if level not in cannot_meet}
    ordered, rules = tie_breaks.report(inquiry, to_order, found.doubtful)
    categories.report_clashes(found, rules)
    if with_ties:
        ordered -= _report_equals(inquiry, [hand for level in ordered for hand in by_level[level]])
    troubled = {*map(ladder.level, set(hands) - set(found.hands(found.trusted)))}
    sound = {level: ladder.with_fresh(by_level[level]) for level in by_level.keys() - troubled}
    are_in_order = comparer.in_order(ladder.rungs(chain(*sound.values()), ladder.level))
    _praise(inquiry, set(sound) if are_in_order else set(), ordered - troubled)


def _report_wavering(inquiry: Inquiry, hands: Sequence[str]) -> bool:
    """Report it if the result changes from run to run. Nothing more can be measured then."""
    ladder, comparer = inquiry.ladder, inquiry.comparer
    if not comparer.wavers(sorted(hands, key=ladder.key)):
        return False
    unsteady = {level: own for level, own in ladder.by_level(hands).items() if comparer.wavers(own)}
    own = next(iter(unsteady.values()), hands)
    pair = next((each for each in pairwise(own[:12]) if comparer.wavers(each)), None)
    example = comparer.example(pair[::-1] if pair else (own[-1], own[0]), lambda _: False)
    finding = Finding(
        kind=INCONSISTENT,
        about=ladder.names(unsteady),
        heading=ladder.in_words(unsteady).capitalize() if unsteady else "",
        fault=f"The same hands do not get the same result each time that {comparer.who} is run.",
        seen=f"Try {' against '.join(example)} a few times." if pair else "",
        advice=WAVERING,
        example=example,
        records=comparer.records(example),
    )
    inquiry.findings.append(finding)
    return True


def _report_equals(inquiry: Inquiry, hands: Iterable[str]) -> set[int]:
    """Report the categories in which hands of equal strength fail to tie, and return them."""
    ladder = inquiry.ladder
    pairs = [pair for rung in ladder.rungs(hands, ladder.key) for pair in pairwise(rung)]
    seen = inquiry.comparer.outcomes(pairs)
    wrong = [pair for pair in seen if seen[pair] != Outcome.TIE]
    levels = {ladder.level(hand) for hand, _ in wrong}
    if wrong:
        kind = INCONSISTENT if seen[wrong[0]] == Outcome.BOTH else TIE_BREAK
        rule = "Only the ranks decide: not the suits, and not the order in which they were dealt."
        sentence = "Hands of equal strength do not always tie."
        inquiry.report(kind, levels, sentence, wrong[0], Advice(rule, sections.TIES))
    return levels


def _praise(inquiry: Inquiry, placed: set[int], ordered: set[int]) -> None:
    """Note the categories that were in order with each other, and those in order within."""
    ladder = inquiry.ladder
    if len(placed) > 1:
        inquiry.right.append(f"which {ladder.word} beats which, for {ladder.in_words(placed)}")
    if ordered:
        inquiry.right.append(f"the tie-break of {ladder.in_words(ordered)}")


class _Crashing(NamedTuple):
    """A pair that gets no result, and the hands that are to blame."""

    pair: Pair
    which: Family  # what those hands have in common
    hands: Sequence[str]


def _report_crashes(inquiry: Inquiry, hands: Sequence[str]) -> tuple[list[str], set[int]]:
    """Report each sort of error once, however many categories it affects.

    Return the hands that can still be judged, and the categories whose hands cannot meet.
    """
    ladder, comparer = inquiry.ladder, inquiry.comparer
    left, cannot_meet, by_error = list(hands), set[int](), dict[str, list[_Crashing]]()
    while pair := _crashing_pair(inquiry, [h for h in left if ladder.level(h) not in cannot_meet]):
        if culprit := next((hand for hand in pair if _fails_alone(inquiry, hand, hands)), ""):
            cause = _Crashing(pair, *_like_it(inquiry, culprit, left))
            left = sorted(set(left) - set(cause.hands))
        else:
            cause = _Crashing(pair, Family(f"for some pairs of hands of one {ladder.word}"), pair)
            cannot_meet.add(ladder.level(pair[0]))
        by_error.setdefault(str(comparer.crash([pair])).partition(":")[0], []).append(cause)
    for causes in by_error.values():
        failing = [hand for cause in causes for hand in cause.hands]
        which = causes[0].which if len({cause.which for cause in causes}) == 1 else _SOME
        advice, name = which.advice or Advice(), ""
        for suspect in ladder.category_faults.named.singles:
            if all(isinstance(attempt(suspect.steps.key, hand), Crash) for hand in failing):
                [known] = suspect.faults
                advice, name = advice._replace(text=known.explanation), known.id
        levels = map(ladder.level, failing)
        inquiry.report(CRASH, levels, "", causes[0].pair, advice, which=which.name, name=name)
    return left, cannot_meet


def _crashing_pair(inquiry: Inquiry, hands: Sequence[str]) -> Pair | None:
    """Two hands of one category that get no result. Each hand meets a few others."""
    ladder, comparer = inquiry.ladder, inquiry.comparer

    def is_a_contest(pair: Pair) -> bool:
        return ladder.key(pair[0]) != ladder.key(pair[1]) and comparer.can_meet(pair)

    def close_pairs(own: list[str]) -> list[Pair]:
        pairs = [(high, low) for low, high in pairwise(own)] + [(own[-1], h) for h in own[:-1:3]]
        paired = set(chain(*filter(is_a_contest, pairs)))
        return [*filter(is_a_contest, pairs + [(h, own[0]) for h in own if h not in paired])]

    by_category = [*filter(None, map(close_pairs, ladder.by_level(hands).values()))]
    if not by_category or not comparer.crash([*chain(*by_category)]):
        return None
    for pairs in filter(comparer.crash, by_category):
        pair = pairs[0] if comparer.crash(pairs[:1]) else by_halving(pairs, comparer.crash)
        if comparer.crash([pair]):
            return pair
    return None


def _fails_alone(inquiry: Inquiry, hand: str, hands: Sequence[str]) -> bool:
    """Whether a hand fails against hands of other categories too."""
    level = inquiry.ladder.level
    pairs = [(hand, other) for other in spread(hands, 9) if level(other) != level(hand)]
    others = spread([*filter(inquiry.comparer.can_meet, pairs)], 3)
    return all(inquiry.comparer.crash([pair]) for pair in others)


def _like_it(inquiry: Inquiry, hand: str, hands: Sequence[str]) -> tuple[Family, list[str]]:
    """The largest set of hands like this one of which a sample all fail, and words for it."""
    ladder, own = inquiry.ladder, inquiry.ladder.hand_class(hand)
    choices = [(Family(), list(hands))]
    for rank in dict.fromkeys(card[0] for card in cards_of(hand)):
        with_it = [each for each in hands if rank in each]
        choices.append((Family(f"with the {rank_name(rank)} among its cards"), with_it))
    choices.append((Family(), [each for each in hands if ladder.level(each) == own.level]))
    its_class = [each for each in hands if ladder.hand_class(each) == own]
    for which, alike in [*choices, (own.family if own.family.name else _SOME, its_class)]:
        sample = [*spread(alike, 5), *(each[0] for each in ladder.by_level(alike).values())]
        if all(_fails_alone(inquiry, each, hands) for each in sample):
            return which, alike
    return _SOME, its_class
