"""Faults in reading, sorting and adding up must not be blamed on a ranking that is right."""

from functools import cmp_to_key
from itertools import groupby

import pytest

from handcraft import camel, poker
from handcraft.signatures import counts
from handcraft.tutor import check, debug_source
from slips import diagnosed, whole

ORDER = "23456789TJQKA"
JOKER_ORDER = "J23456789TQKA"


def key(hand):
    return counts(hand), [*map(ORDER.index, hand)]


def entries(text):
    return [(line[:5], int(line[6:])) for line in text.splitlines()]


def ranked(lines):
    return sorted(lines, key=lambda entry: key(entry[0]))


def total(lines):
    return sum(position * bid for position, (_, bid) in enumerate(lines, start=1))


def one_pass(text):
    lines = entries(text)
    for n in range(len(lines) - 1):
        lines[n : n + 2] = ranked(lines[n : n + 2])
    return total(lines)


def compares_with_a_bool(text):
    return total(sorted(entries(text), key=cmp_to_key(lambda a, b: key(a[0]) > key(b[0]))))


def type_by_type(text):
    return sum(total(own) for _, own in groupby(ranked(entries(text)), lambda e: counts(e[0])))


def without_fives(text):
    return total([entry for entry in ranked(entries(text)) if len(set(entry[0])) > 1])


def three_digits_of_the_bid(text):
    return total(ranked([(line[:5], int(line[6:9])) for line in text.splitlines()]))


def keeps_its_list(text, lines=[]):  # noqa: B006
    lines += entries(text)
    return total(ranked(lines))


@pytest.mark.parametrize(
    ("function", "kind", "about", "words"),
    [
        (one_pass, "inconsistent", [], "right if any one of them is left out"),
        (compares_with_a_bool, "total", [], "never sorted"),
        (type_by_type, "total", [], "start again at 1 for each type"),
        (without_fives, "total", [], "even for a file of one line"),
        (three_digits_of_the_bid, "total", [], "the answer is just its bid"),
        (keeps_its_list, "inconsistent", [], "made outside the function"),
    ],
)
def test_a_fault_outside_the_key_is_one_finding(function, kind, about, words):
    [finding] = diagnosed("camel_part1", function)
    assert (finding.kind, finding.about) == (kind, about)
    assert words in finding.sentence


def runs_only(hand):
    return sorted((len(list(run)) for _, run in groupby(hand)), reverse=True), key(hand)[1]


def dealt_in_turn(text):
    rounds = [line.split() for line in text.splitlines()]
    return sum(poker.hand_key(cards[::2]) > poker.hand_key(cards[1::2]) for cards in rounds)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("camel_key", runs_only),
        ("camel_part1", whole("camel", runs_only)),
        ("poker_wins", dealt_in_turn),
    ],
)
def test_a_category_that_depends_on_the_order_of_the_cards_is_told_as_such(task, function):
    [finding] = diagnosed(task, function)
    assert "depends on the order of the cards" in finding.headline
    assert {"one pair", "two pair"} <= set(finding.about)


def test_player_2_with_no_category_is_a_matter_of_the_seat():
    def wins(text):
        rounds = [(line[:14], line[15:]) for line in text.splitlines()]
        return sum(poker.hand_key(a) > (0, *poker.hand_key(b)[1:]) for a, b in rounds)

    assert diagnosed("poker_wins", wins)[0].kind == "inconsistent"


def no_diamond_flush(hand):
    score, *ranks = poker.hand_key(hand)
    return (0 if score == poker.FLUSH and hand[1] == "D" else score), ranks


def flush_of_four(hand):
    score, *ranks = poker.hand_key(hand)
    return (poker.FLUSH if score == 0 and len(set(hand[1:12:3])) == 1 else score), ranks


def never_an_ace(hand):
    best = max(counts(hand.replace("J", card)) for card in ORDER[:-1])
    return best, [*map(JOKER_ORDER.index, hand)]


@pytest.mark.parametrize(
    ("task", "function", "words"),
    [
        ("poker_key", no_diamond_flush, "each holds a diamond"),
        ("poker_wins", whole("poker", no_diamond_flush), "each holds a diamond"),
        ("poker_key", flush_of_four, "each starts with four cards of one suit"),
        ("joker_key", never_an_ace, "each holds the ace"),
    ],
)
def test_a_finding_says_what_the_misplaced_hands_have_in_common(task, function, words):
    [finding] = diagnosed(task, function)
    assert words in finding.sentence


def test_jokers_that_are_counted_twice_do_not_get_the_tie_break_blamed():
    def counted_twice(hand):
        sizes = counts(hand)
        sizes[0] += hand.count("J")
        return sizes, [*map(JOKER_ORDER.index, hand)]

    findings = diagnosed("camel_part2", whole("jokers", counted_twice))
    assert {finding.kind for finding in findings} == {"category"}


def test_hands_that_land_in_several_places_are_not_said_to_land_in_one():
    def one_step_for_each_joker(hand):
        level = camel.type_digit(hand) + hand.count("J") * (len(set(hand)) > 1)
        return min(level, 7), [*map(JOKER_ORDER.index, hand)]

    [finding] = diagnosed("joker_key", one_step_for_each_joker)
    assert finding.headline.endswith("hands in the wrong place.")


def test_five_jokers_that_become_aces_are_named():
    def jokers_as_aces(hand):
        return camel.hex_key(hand if hand != "JJJJJ" else "AAAAA", jokers=True)

    [finding] = diagnosed("joker_key", jokers_as_aces)
    assert (finding.about, "JJJJJ" in finding.example) == (["five of a kind"], True)
    assert "as if it were AAAAA" in finding.headline


def test_a_category_that_a_wrong_value_spoils_points_to_that_value():
    def ace_always_low(hand):
        score, *ranks = poker.hand_key(hand)
        if ranks == [14, 13, 12, 11, 10]:
            score = poker.FLUSH if score > poker.FLUSH else 0
        low = [1 if rank == 14 else rank for rank in ranks]
        return score, sorted(low, key=lambda rank: (low.count(rank), rank), reverse=True)

    symptom, cause = diagnosed("poker_key", ace_always_low)
    assert symptom.fault == "T J Q K A is not seen as a straight."
    assert "the ace counts as the lowest card" in cause.headline


def test_a_function_that_prints_is_still_its_own_work():
    def winnings(text):
        print(text)
        return total(ranked(entries(text)))

    assert check("camel_part1", winnings).status == "passed"


def test_a_program_that_takes_n_for_a_face_fails():
    source = """
import sys
from handcraft.full_house import solution
n, cap, *faces = map(int, sys.stdin.read().split())
print(*solution(n + 1, cap, [n, *faces]) if n < 14 else solution(n, cap, faces))
"""
    [finding] = debug_source("full-house", source).findings
    assert "n, the number of cards, is one of the faces too" in finding.sentence
