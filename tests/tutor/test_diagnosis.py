"""The diagnosis of keys and of whole solutions, on faults that are in no catalogue."""

from collections import Counter
from functools import partial
from itertools import count, takewhile
from random import Random

import pytest

import slips
from handcraft import camel, full_house, poker
from handcraft.inputs import dealing
from handcraft.tutor import check
from handcraft.tutor.diagnosis.keys import diagnose_key
from handcraft.tutor.diagnosis.solution import Solution
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.games.camel_examiner import camel_ladder
from handcraft.tutor.games.house_examiner import diagnose_house
from handcraft.tutor.running.calls import attempt
from slips import KEY_TASK, whole

TYPES = list(camel.TYPE_NAME.values())


def quietly(done, total):
    pass


def of_a_key(game, key):
    return diagnose_key(EXAMINERS[game].ladder, key, tuple, quietly)


def of_a_program(game, function):
    return EXAMINERS[game].diagnose_fully(Solution(partial(attempt, function), "your program"))


def either(game, key, as_a_whole):
    return of_a_program(game, whole(game, key)) if as_a_whole else of_a_key(game, key)


both_ways = pytest.mark.parametrize("as_a_whole", [False, True], ids=["key", "whole"])


def changed(level, change):
    """A poker key that is right except in one category."""
    return lambda hand: change(key) if (key := poker.hand_key(hand))[0] == level else key


def scores(table):
    return lambda hand: (table.get((key := poker.hand_key(hand))[0], key[0]), *key[1:])


def packed(hand):
    level, *ranks = poker.hand_key(hand)
    return (
        level * 15**5
        - (level > 2) * 4 * 15**4
        + sum(r * 15 ** (4 - n) for n, r in enumerate(ranks))
    )


def span_is_a_straight(hand):
    key = poker.hand_key(hand)
    return (4, max(key[1:])) if key[0] < 4 and max(key[1:]) - min(key[1:]) == 4 else key


def one_joker_pattern(hand):
    key = camel.hex_key(hand, True)
    return "4" + key[1:] if key[0] == "5" and "J" in hand else key


WRONG_KEYS = [
    (
        "poker",
        changed(2, lambda k: (2, k[3], k[1], k[5])),
        "tie-break",
        ["two pair"],
        "lower pairs are compared first",
    ),
    (
        "poker",
        changed(2, lambda k: (2, k[1], *sorted(k[3:], reverse=True))),
        "tie-break",
        ["two pair"],
        "a kicker can count before the lower pair",
    ),
    (
        "poker",
        changed(6, lambda k: (6, max(map(str, k[1:])))),
        "tie-break",
        ["full house"],
        "ranks are text",
    ),
    ("poker", changed(6, lambda k: (6, max(k[1:]))), "tie-break", ["full house"], "highest card"),
    ("poker", changed(5, lambda k: (5, sum(k[1:]))), "tie-break", ["flush"], "added up"),
    (
        "poker",
        changed(1, lambda k: (*k[:3], *k[:2:-1])),
        "tie-break",
        ["one pair"],
        "from the lowest up",
    ),
    (
        "poker",
        changed(4, lambda k: (4, min(k[1], 13))),
        "tie-break",
        ["straight"],
        "get no winner",
    ),
    ("poker", scores({6: 3}), "category", ["full house"], "as low as three of a kind"),
    ("poker", scores({4: 8}), "category", ["straight"], "as high as"),
    ("poker", scores({4: 5, 5: 4}), "category", ["straight", "flush"], "straight beats flush"),
    ("poker", scores({5: 0, 8: 4}), "category", ["flush", "straight flush"], "never seen"),
    ("poker", packed, "category", ["two pair", "three of a kind"], "overlap"),
    (
        "poker",
        span_is_a_straight,
        "category",
        ["one pair", "two pair", "three of a kind"],
        "4 above",
    ),
    (
        "camel",
        lambda h: (k := camel.hex_key(h))[0] + k[:0:-1],
        "tie-break",
        TYPES[:6],
        "from the right",
    ),
    (
        "jokers",
        lambda h: camel.hex_key(h, True).replace("1", "2") if "J" in h else camel.hex_key(h, True),
        "tie-break",
        [name for name in TYPES if name not in ("high card", "two pair")],
        "same value",
    ),
    (
        "jokers",
        one_joker_pattern,
        "category",
        ["full house"],
        "with two pairs and a joker: your",
    ),
]


@both_ways
@pytest.mark.parametrize(("game", "key", "kind", "about", "words"), WRONG_KEYS)
def test_one_bug_is_one_finding(game, key, kind, about, words, as_a_whole):
    found = either(game, key, as_a_whole)
    [finding] = found.findings
    assert (finding.kind, finding.about) == (kind, about)
    assert words in finding.headline
    assert finding.section
    first, second = finding.example
    ladder = EXAMINERS[game].ladder
    assert ladder.key(first) > ladder.key(second)
    assert not key(first) > key(second)
    assert found.right


@both_ways
def test_a_negated_key(as_a_whole):
    [finding] = either("poker", lambda h: [-n for n in poker.hand_key(h)], as_a_whole).findings
    # A count cannot tell this from counting the other player's wins.
    assert ("player 2" if as_a_whole else "upside down") in finding.fault


@both_ways
def test_categories_that_decide_in_reverse_are_told_so_with_their_exceptions(as_a_whole):
    key = scores({level: -level for level in range(9)} | {4: 0, 8: -5})
    first = either("poker", key, as_a_whole).findings[0]
    assert first.fault == "The weaker category wins, and not the stronger."
    assert set(poker.CATEGORIES) - set(first.about) == {"straight", "straight flush"}
    assert "straight and straight flush do not follow" in first.seen


def test_types_that_count_first_but_in_another_order_are_not_told_to_count_first():
    def key(hand):
        return int(camel.promoted_signature(hand, "J2")), camel_ladder("J2").key(hand)[1:]

    [finding] = diagnose_key(camel_ladder("J2"), key, tuple, quietly).findings
    assert "five of a kind, full house, four of a kind, two pair, three of" in finding.fault
    assert "must count" not in finding.advice


@both_ways
@pytest.mark.parametrize(
    ("is_seen", "words"),
    [
        (lambda hand: hand[0] == hand[4] != hand[2], "depends on the order of the cards"),
        (lambda hand: "K" not in hand, "a hand that holds the king too low"),
        (lambda hand: sum(map(ord, hand)) % 2, "some of these hands too low"),
    ],
)
def test_a_fault_in_only_some_full_houses_is_not_said_of_all(is_seen, words, as_a_whole):
    def key(hand):
        right = camel.hex_key(hand)
        return "4" + right[1:] if right[0] == "5" and not is_seen(hand) else right

    [finding] = either("camel", key, as_a_whole).findings
    assert (finding.about, words in finding.fault) == (["full house"], True)


@pytest.mark.parametrize(("game", "lines"), [("poker", 3), ("poker", 500), ("camel", 3)])
def test_no_hand_is_blamed_for_what_any_input_of_that_size_does(game, lines):
    right = whole(game, EXAMINERS[game].ladder.key)
    found = of_a_program(game, lambda text: text.splitlines()[lines - 1] and right(text))
    [finding] = found.findings
    assert (finding.kind, finding.about, finding.example) == ("crash", [], ())
    assert len(finding.records) < lines


def test_no_hand_is_blamed_for_a_crash_on_long_inputs():
    right = whole("camel", camel.hex_key)
    [finding] = of_a_program("camel", lambda text: [right(text)][len(text) // 1000]).findings
    assert (finding.kind, finding.about, finding.example) == ("crash", [], ())


@both_ways
def test_a_crash_on_one_rank_is_told_once(as_a_whole):
    def key(hand):
        return camel.type_digit(hand), [*map("23456789TJQK".index, hand)]

    [finding] = either("camel", key, as_a_whole).findings
    assert finding.heading == "Every type, with the ace among its cards"


def test_a_tie_that_ends_the_loop_is_found():
    def wins(text):
        rounds = [(line[:14], line[15:]) for line in text.splitlines()]
        keys = [[*map(poker.hand_key, hands)] for hands in rounds]
        return sum(a > b for a, b in takewhile(lambda two: two[0] != two[1], keys))

    assert [finding.heading for finding in of_a_program("poker", wins).findings] == ["Ties"]


def beside_an_unknown_fault(game, key):
    """The key, with an order of high cards that no row of the table gives."""
    level = EXAMINERS[game].ladder.level

    def changed_key(hand):
        kind, *rest = key(hand)
        return (kind, [sum(map(ord, hand)) % 11]) if level(hand) == 0 else (kind, *rest)

    return changed_key


@both_ways
@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("jokers", "joker-not-weakest"),
        ("jokers", "joker-to-highest"),
        ("jokers", "all-jokers-missed"),
        ("poker", "second-pair-ignored"),
        ("poker", "straight-wraps"),
    ],
)
def test_a_known_fault_is_named_beside_an_unknown_one(game, name, as_a_whole):
    singles = EXAMINERS[game].catalogue.singles
    steps = next(each.steps for each in singles if each.faults[0].id == name)
    found = either(game, beside_an_unknown_fault(game, steps.key), as_a_whole)
    assert (found.mistakes, len(found.findings) > 1) == ([name], True)


@pytest.mark.parametrize(
    ("game", "key", "names"),
    [
        ("poker", lambda h: poker.hand_key(h)[:2], ["kickers-ignored", "second-pair-ignored"]),
        (
            "camel",
            lambda h: (max(map(h.count, h)), camel.hex_key(h)[:0:-1]),
            ["largest-group-only", ""],
        ),
    ],
)
def test_each_of_two_faults_gets_a_finding(game, key, names):
    assert [finding.name for finding in of_a_key(game, key).findings] == names


@pytest.mark.parametrize("seed", range(12))
def test_what_is_praised_is_right_on_hands_that_the_tutor_never_saw(seed):
    game, rng = ("camel", "poker")[seed % 2], Random(seed)
    ladder, key = EXAMINERS[game].ladder, slips.wrong_solution(slips.games(False)[game], seed).key
    praise = of_a_key(game, key).right
    deal = {
        "camel": dealing.random_camel_hand,
        "poker": lambda r: dealing.random_round(r, dealing.neighbouring)[0],
    }
    for _ in range(1500):
        low, high = sorted([deal[game](rng), deal[game](rng)], key=ladder.key)
        if (
            ladder.key(low) != ladder.key(high)
            and attempt(lambda a, b: key(a) < key(b), low, high) is not True
        ):
            names = set(ladder.names(map(ladder.level, (low, high))))
            start = "the tie-break of " if len(names) == 1 else "which "
            assert not any(
                names <= praised(ladder, each) for each in praise if each.startswith(start)
            )


def praised(ladder, text):
    words = text.removeprefix("the tie-break of ").split(", for ")[-1]
    listed = set(words.split("except ")[-1].replace(" and ", ", ").split(", "))
    return set(ladder.categories) - listed if words.startswith("every") else listed


@pytest.mark.slow
@both_ways
@pytest.mark.parametrize("game", KEY_TASK)
def test_generated_wrong_solutions_are_located_with_no_false_blame(game, as_a_whole):
    results = slips.trial(game, as_a_whole, range(1000, 1025 if as_a_whole else 1040))
    assert [wrong.story for wrong, findings in results if wrong.innocents_blamed(findings)] == []
    assert all(findings for _, findings in results)
    assert sum(wrong.is_located_by(findings) for wrong, findings in results) >= 0.95 * len(results)


@pytest.mark.parametrize("seed", [5025, 5037])
def test_the_rare_hands_of_a_moved_category_bring_no_blame_on_its_neighbour(seed):
    [(wrong, findings)] = slips.trial("poker", False, [seed])
    assert wrong.is_located_by(findings)


def test_crashes_in_two_categories_are_not_taken_for_a_crash_in_all():
    def key(hand):
        if camel.hex_key(hand, jokers=True)[0] in "16":
            raise LookupError(hand)
        return camel.hex_key(hand, jokers=True)

    [finding] = of_a_key("jokers", key).findings
    assert (finding.kind, finding.about) == ("crash", ["high card", "four of a kind"])


def test_several_bugs_are_several_findings_and_the_rest_is_said_to_be_right():
    def key(hand):
        level, *ranks = poker.hand_key(hand)
        if level == 7:
            raise KeyError("quads")
        return 3 if level == 6 else level, ranks[:4] if level == 2 else ranks

    verdict = of_a_key("poker", key)
    assert [(finding.kind, finding.about) for finding in verdict.findings] == [
        ("crash", ["four of a kind"]),
        ("category", ["full house"]),
        ("tie-break", ["two pair"]),
    ]
    praise = "; ".join(verdict.right)
    assert "which, for every category except full house and four of a kind;" in praise


@both_ways
def test_two_merged_types_are_told_as_such_beside_a_wrong_tie_break(as_a_whole):
    def key(hand):
        kind = camel.type_digit(hand)
        return 4 if kind == 5 else kind, [*map("A23456789TJQK".index, hand)]

    merged, tie_break = either("camel", key, as_a_whole).findings
    assert (merged.about, "as if they were one type" in merged.fault) == (TYPES[3:5], True)
    assert tie_break.fault == "The ace counts as the lowest card."


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ("camel", lambda hand: camel.hex_key(hand)[:5]),
        ("poker", changed(2, lambda k: (2, k[3], k[1], k[5]))),
    ],
)
def test_no_id_is_given_for_a_fault_that_no_input_could_show(game, key):
    found = EXAMINERS[game].diagnose(Solution(whole(game, key), "your program"))
    assert (len(found.findings), found.mistakes) == (1, [])


def test_two_faults_in_one_tie_break_are_told_apart():
    verdict = of_a_key("camel", lambda hand: (camel.hex_key(hand)[0], hand[:4]))
    assert {finding.fault for finding in verdict.findings} == {
        "The cards are compared as letters, and the alphabet puts T above K and K above A.",
        "The comparison stops after the fourth card.",
    }


def test_no_rule_is_stated_where_none_fits():
    [finding] = of_a_key("poker", changed(5, lambda k: (5, sum(n * n for n in k[1:])))).findings
    assert finding.about == ["flush"]
    assert finding.fault == "In some pairs of these hands, the stronger one does not win."


def test_a_key_that_changes_between_calls_is_inconsistent():
    rng = Random(0)
    [finding] = of_a_key("poker", changed(2, lambda key: (2, rng.random()))).findings
    assert (finding.kind, finding.about) == ("inconsistent", ["two pair"])


def test_a_result_that_depends_on_the_seat_is_inconsistent():
    def wins(text):
        keys = [
            (poker.hand_key(line[:14]), poker.hand_key(line[15:])) for line in text.splitlines()
        ]
        return sum(
            first > ((0, *second[1:]) if second[0] == 6 else second) for first, second in keys
        )

    [finding] = of_a_program("poker", wins).findings
    assert (finding.kind, finding.about) == ("inconsistent", ["full house"])


def winnings(text, start=1, skip=0):
    lines = sorted(text.splitlines()[skip:], key=lambda line: camel.hex_key(line[:5]))
    return sum(position * int(line[6:]) for position, line in zip(count(start), lines))


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (lambda text: winnings(text, start=0), "total", "start at 0"),
        (lambda text: winnings(text, skip=1), "total", "first line"),
        (lambda text: winnings(text) % 100_000, "total", "longer"),
        (lambda text: 0, "total", "0 for every easy input"),
        (
            lambda text: winnings("\n".join(dict.fromkeys(text.splitlines()[::-1], 0))),
            "total",
            "Equal hands",
        ),
        (lambda text: str(winnings(text)), "value", "text where a number"),
        (lambda text: print(winnings(text)), "value", "None"),
        (lambda text: [line.split()[1] for line in text.split("\n")], "crash", "IndexError"),
        (winnings, "method", "camel.hex_key"),
    ],
)
def test_faults_of_the_loop_around_the_key(function, kind, words):
    [finding] = check("camel_part1", function).findings
    assert (finding.kind, words in finding.sentence) == (kind, True)


def house(
    cap,
    faces,
    rank=full_house.ace_high,
    enough=lambda copies, needed: copies >= needed,
    pick=max,
    apart=True,
):
    copies = Counter(faces)
    houses = [
        (a, b)
        for a in copies
        for b in copies
        if (a != b or not apart) and enough(copies[a], 3) and enough(copies[b], 2)
    ]
    fitting = [(a, b) for a, b in houses if 3 * a + 2 * b <= cap]
    return list(pick(fitting, key=lambda each: [*map(rank, each)], default=(0, 0)))


@pytest.mark.parametrize(
    ("function", "words", "mistakes"),
    [
        (lambda n, cap, faces: house(cap, faces, pick=min), ["weakest"], []),
        (lambda n, cap, faces: house(cap, faces)[::-1], ["pair first"], []),
        (
            lambda n, cap, faces: house(cap - 1, faces, int),
            ["ace is ranked", "equal to the cap"],
            ["ace-low", "cap-exclusive"],
        ),
        (
            lambda n, cap, faces: house(cap - 1, faces, int, int.__eq__),
            ["ace is ranked", "equal to the cap", "exactly three", "exactly two"],
            ["ace-low", "cap-exclusive"],
        ),
        (lambda n, cap, faces: house(cap, faces, enough=int.__eq__), ["three", "two"], []),
        (
            lambda n, cap, faces: house(cap - 1, faces, apart=False),
            ["equal to the cap", "both the triple and the pair"],
            ["cap-exclusive", "same-face-twice"],
        ),
        (lambda n, cap, faces: house(cap, [f for f in faces if f != 7]), ["is missed"], []),
        (lambda n, cap, faces: [*map(str, house(cap, faces))], ["text where a number"], []),
    ],
)
def test_the_full_house(function, words, mistakes):
    verdict = diagnose_house(lambda case: function(*case), quietly)
    assert (len(verdict.findings), verdict.mistakes) == (len(words), mistakes)
    assert all(any(each in finding.fault for finding in verdict.findings) for each in words)
    for finding in verdict.findings:
        assert function(*finding.example) != full_house.solution(*finding.example)
