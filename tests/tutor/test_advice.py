"""Advice on beginners' slips, for any exercise."""

from collections import Counter
from functools import partial
from itertools import combinations, pairwise
from math import factorial

import numpy as np
import pytest

from handcraft import InputError, camel, poker
from handcraft.inputs import read_camel
from handcraft.tutor import Exercise, check
from handcraft.tutor.advice.wrong_results import plain
from handcraft.tutor.checking.exercise import as_task
from handcraft.tutor.checking.judging import verdict_on
from handcraft.tutor.exercises import (
    EXERCISES,
    TASKS,
    lesson02,
    lesson04,
    lesson05,
    lesson07,
    lesson08,
    lesson09,
)

VOWELS = Exercise(
    right=lambda word: sum(c in "aeiou" for c in word), cases=["cat", "queue", "sky", "banana"]
)
LETTERS = Exercise(right=lambda word: sorted(set(word)), cases=["cat", "queue", "sky", "banana"])
HALF = Exercise(right=lambda a, b: (a + b) // 2, cases=[(2, 4), (3, 4), (10, 1)])
WITH_SLIPS = [name for name, task in TASKS.items() if getattr(task, "slips", None)]


def returns_early(word):
    count = 0
    for letter in word:
        count += letter in "aeiou"
        return count


def misspelt(word):
    vowels = "aeiou"
    return eval("sum(map(word.count, vowles))", {"word": word, "vowels": vowels})


VALUE = {card: value for value, card in enumerate("23456789TJQKA", start=2)}


def worth(card):
    return "23456789TJQKA".index(card)


def hides_a_function(word):
    worth = worth("A")  # noqa: F823
    return worth


def calls_its_key(hand):
    return max(hand, key=worth(hand))


def looks_up_backwards(key):
    return "".join(VALUE[int(digit, 16)] for digit in key[1:])


def appends_each_rank(ranks):
    outs = []
    for rank in range(2, 15):
        ranks.append(rank)
        outs += [rank] * (len(set(ranks)) == 5 and max(ranks) - min(ranks) == 4)
    return outs


def short_deck_with_a_high_ace(hand):
    level, *ranks = lesson04.read_short_deck(hand).key
    return level, [14, 9, 8, 7, 6] if ranks[-1] == 5 else ranks


@pytest.mark.parametrize(
    ("exercise", "function", "advice"),
    [
        (VOWELS, hides_a_function, "worth is the name of a function"),
        (VOWELS, lambda word: word.read_text(), "That is text already"),
        (VOWELS, lambda word: int(" "), "There is no digit"),
        (VOWELS, lambda word: int("1 2"), "reads one number"),
        (VOWELS, lambda word: int(input("How many? ")), "Take out any prompt"),
        ("highest_card", calls_its_key, "Inside worth, card is '"),
        ("highest_card", calls_its_key, "with no quotes and no brackets"),
        ("hand_from_key", looks_up_backwards, "one of its values"),
        ("hand_from_key", lambda key: [int(digit) for digit in key], "name the base"),
        ("straight_outs", appends_each_rank, "changes the length of the list"),
        (
            "short_deck_key",
            short_deck_with_a_high_ace,
            "the ace of the lowest straight counts as high",
        ),
        ("camel_key", lambda hand: Counter(hand).values(), "Put the items in a list first"),
        ("camel_part1", lambda text: list(read_camel(text)), "not the name of a file"),
        ("count_aces", lambda cards: sum(cards // 10 == 14, axis=1), "cards.sum(axis=1)"),
        ("has_repeat", lambda c: c[:, 0] == c[:, 1] | c[:, 1] == c[:, 2], "round brackets"),
        ("has_repeat", lambda cards: len(set(cards)) < 5, "That is a whole array"),
        ("camel_types", lambda ranks: [1, 2][ranks.sum(axis=1)], "make the table an np.array"),
        (HALF, lambda a, b: (str(a), str(b)), "It gives a tuple of strings"),
        (VOWELS, lambda word: str(VOWELS.right(word)), "'5' is not 5"),
        (VOWELS, lambda word: VOWELS.right(word) + 1, "always 1 too high"),
        (VOWELS, lambda word: VOWELS.right(word) * 2, "always 2 times"),
        (VOWELS, lambda word: [c for c in word if c in "aeiou"], "Use len()"),
        (VOWELS, lambda word: word.lower, "brackets"),
        (VOWELS, lambda word: max(Counter(word).values), "brackets"),
        (VOWELS, lambda word: word.cuont("a"), "Did you mean count?"),
        (VOWELS, lambda word, letters: 0, "has 2 parameters, but it is called with 1"),
        (VOWELS, lambda word: print(word), "Printing a value does not return it"),
        (VOWELS, lambda word: sum(c in "aeio" for c in word), "too low in 1 of the 4 cases"),
        ("highest_card", lambda hand: max(hand, lambda card: 0), "key="),
        ("is_rising", lambda items, key: key(items[0]) < key(items[-1]), "cases that were tried"),
        ("dice_key", lambda roll: (0, *lesson09.read_roll(roll).key), "start with the score"),
        (VOWELS, misspelt, "Did you mean vowels?"),
        (VOWELS, lambda word: eval("signature(word)"), "run that cell"),
        (VOWELS, returns_early, "A return ends the function at once"),
        (LETTERS, lambda word: list(dict.fromkeys(word)), "in the wrong order"),
        (LETTERS, lambda word: sorted(set(word), reverse=True), "reverse order"),
        (LETTERS, lambda word: sorted(word), "more than once"),
        (LETTERS, lambda word: "".join(sorted(set(word))), "not in a list"),
        (LETTERS, lambda word: (c for c in sorted(set(word))), "not in a list"),
        (HALF, lambda a, b: (a + b) / 2, "Use //"),
        ("hand_from_key", lambda key: list(lesson02.hand_from_key(key)), "not one string"),
        ("card_from_nca", lambda number: "23456789TJQKA"[number / 10 - 2], "Use //"),
        (
            "mended_key",
            lambda h: (list(Counter(h).values()), camel.hex_key(h)[1:]),
            "Sort the counts",
        ),
        (
            "camel_key",
            lambda h: (list(Counter(h).values()), camel.hex_key(h)[1:]),
            "Sort the counts",
        ),
        (
            "two_wild_key",
            lambda h: camel.hex_key(h.replace("2", "J"), True),
            "joker and the 2 have the same",
        ),
        ("short_deck_key", poker.hand_key, "full house beats flush"),
        ("short_deck_key", poker.hand_key, "with A 6 7 8 9"),
    ],
)
def test_a_slip_gets_its_advice(exercise, function, advice):
    verdict = check(exercise, function)
    assert (verdict.status, bool(verdict.findings)) == ("failed", True)
    assert advice in repr(verdict)


@pytest.mark.parametrize(
    ("task", "body", "named", "untrue"),
    [
        (
            "hand_from_key",
            "x.replace('a', 'T')\n    x.replace('b', 'J')\n    return x",
            ["x.replace('a', 'T') changes nothing", "The first digit is the type"],
            "Look at",
        ),
        (
            "hand_number",
            "return sum(int(c, 36) * 13 ^ (4 - i) for i, c in enumerate(x))",
            ["^ is not a power"],
            "Look at",
        ),
        (
            "count_houses",
            "return sum(3*t + 2*p < x for t in at_least(3, y) for p in at_least(2, y))",
            ["equal to the cap is allowed", "as the triple and as the pair"],
            "Look at",
        ),
        (
            "faces_with",
            "return [str(f) for f in sorted(at_least(x, y), reverse=True)]",
            ["The ace is last", "Use int()"],
            "Look at",
        ),
        (
            "all_signatures",
            "result = ['1' * x]\n    return result.sort()",
            ["result.sort() changes the list itself, and gives None"],
            "never reaches",
        ),
        (
            "hand_number",
            "n = 0\n    for c in x: n = (n + '23456789TJQKA'.index(c)) * 13\n    return n",
            ["always 13 times"],
            "more than once",
        ),
        (
            "matching_pairs",
            "return sum(n * (n - 1) for n in Counter(x))",
            ["Find out which value is text"],
            "int()",
        ),
        ("add_winnings", "for n in x: x.append(n + '1')", ["A loop over x adds to x"], "small"),
        ("worst_signature", "return '1' * x.count('J')", ["Every character that"], "item"),
        ("highest_card", "return max(x, key=...)", ["The ... in key=..."], "small change"),
        ("largest_group", "return x[0] == 'A' or 'K'", ["'K' is not compared with x[0]"], "Look"),
        ("largest_group", "return x[0] != x[1] != x[2]", ["compares only neighbours"], "Look"),
        (
            "add_winnings",
            "x.sort(key=x.count)\n    x == 1\n    return 0",
            ["the list looks empty", "x == 1 only compares"],
            "Look at",
        ),
    ],
)
def test_each_slip_is_named_beside_another_and_nothing_untrue(cell, task, body, named, untrue):
    parameters = "x, y" if task in ("count_houses", "faces_with") else "x"
    cell("from collections import Counter\nfrom handcraft.full_house import at_least")
    said = repr(check(task, cell(f"def f({parameters}):\n    {body}")["f"]))
    assert [words for words in named if words not in said] == []
    assert untrue not in said


@pytest.mark.parametrize("name", WITH_SLIPS)
def test_every_listed_slip_gets_its_own_advice(name):
    assert check(TASKS[name], TASKS[name].right).status == (
        "failed" if TASKS[name].methods else "passed"
    )
    for slip, advice in TASKS[name].slips.items():
        verdict = check(name, slip)
        assert advice in verdict.findings[0].sentence
        assert verdict.draw() is None


def cut_short(entries, length):
    keys = sorted(camel.hex_key(hand)[:length] for hand, _ in entries)
    return sum((keys.index(camel.hex_key(hand)[:length]) + 1) * bid for hand, bid in entries)


def omaha_without(category, own, board):
    keys = [
        poker.hand_key(a + b)
        for a in combinations(own.split(), 2)
        for b in combinations(board.split(), 3)
    ]
    return max((key for key in keys if key[0] != category), default=None)


def medals_by(key):
    return lambda countries: [each[0] for each in sorted(countries, key=lambda c: key(*c))]


def rises_after_a_true_key(items, key):
    return not any(key(low) and key(high) <= key(low) for low, high in pairwise(items))


def rises_from(lowest):
    def is_rising(items, key):
        keys = [*map(key, items)]
        keys = [lowest, *keys] if keys and type(keys[0]) is int else keys
        return all(low < high for low, high in pairwise(keys))

    return is_rising


def count_by_factorials(signature, ranks):
    factorial(ranks - len(signature))
    return lesson07.count_camel_hands(signature, ranks)


NEAR_MISSES = [
    *(("medal_table", medals_by(lambda n, g, s, b, k=k: (-g, -s, -b, n[:k]))) for k in (1, 3, 5)),
    *(
        ("medal_table", medals_by(lambda n, g, s, b, k=k: (-(g * k * k + s * k + b), n)))
        for k in (10, 100, 1000)
    ),
    ("is_rising", rises_after_a_true_key),
    ("is_rising", rises_from(0)),
    ("is_rising", rises_from(-1)),
    ("is_rising", lambda items, key: [*map(key, items)] == sorted(set(map(key, items)))),
    *(("lowest_cap", lambda faces, n=n: lesson05.lowest_cap(faces) % n) for n in (62, 63)),
    ("count_camel_hands", count_by_factorials),
    ("parse_case", lambda text: (int(text.split()[1][-2:]), [*map(int, text.split()[2:])])),
    ("best_two_pair", lambda cap, faces: lesson05.best_two_pair(cap * (cap > 9), faces)),
    ("parse_camel", lambda text: [(n[:5], int(n[6:9])) for n in text.splitlines()]),
    *(("shared_winnings", partial(cut_short, length=length)) for length in range(1, 6)),
    *(("omaha_key", partial(omaha_without, category)) for category in range(9)),
    ("omaha_key", partial(lesson07.omaha_key, wheel=False)),
    ("largest_group", lambda hand: min(4, max(map(hand.count, hand)))),
    (
        "matching_pairs",
        lambda hand: 7 if len(set(hand)) == 1 else EXERCISES["matching_pairs"].right(hand),
    ),
    *(
        ("card_to_copy", lambda h, c=c: camel.card_to_copy(h.replace(c, "J")))
        for c in "23456789TQKA"
    ),
    (
        "straight_outs",
        lambda ranks: [
            r for r in range(2, 15) if max(*ranks, r) - min(*ranks, r) == 4 and r not in ranks
        ],
    ),
    (
        "best_two_pair",
        lambda cap, faces: lesson05.best_two_pair(cap, [f for f in faces if f != 12]),
    ),
    ("count_houses", lambda cap, faces: min(2, lesson05.count_houses(cap, faces))),
    ("count_aces", lambda cards: np.minimum(3, lesson08.count_aces(cards))),
    ("has_repeat", lambda cards: (np.diff(np.sort(cards, axis=1)[:, :4]) == 0).any(axis=1)),
    ("camel_types", lambda ranks: np.minimum(6, lesson08.camel_types(ranks))),
]


@pytest.mark.parametrize(("name", "function"), NEAR_MISSES)
def test_near_misses_fail(name, function):
    verdict = verdict_on(as_task(TASKS[name]), function, lambda *_: None)
    assert verdict.findings[0].kind in ("value", "crash")


@pytest.mark.parametrize(
    "loop",
    [
        lesson08.camel_types,
        lambda r: np.apply_along_axis(lambda row: lesson08.camel_types([row])[0], 1, r),
    ],
)
def test_a_loop_over_rows_is_refused_where_the_exercise_forbids_it(loop):
    assert [finding.kind for finding in check("camel_types", loop).findings] == ["method"]


def test_an_array_shrinks_to_the_row_that_fails():
    verdict = check(
        "count_aces", lambda cards: np.where(cards[:, 0] == 143, 0, lesson08.count_aces(cards))
    )
    [row] = verdict.counterexample[0].tolist()
    assert row[0] == 143
    assert str(row) in repr(verdict)


def test_a_function_that_remembers_is_told_so_and_no_other_is():
    def counts_on(word, seen=[]):  # noqa: B006
        seen += [letter for letter in word if letter in "aeiou"]
        return len(seen)

    assert "does not always give the same result" in check(VOWELS, counts_on).findings[0].fault
    for value in lambda: float("nan"), object, lambda: {}.values(), lambda: (n for n in "ab"):
        assert "same result" not in repr(check(VOWELS, lambda word, value=value: value()))


def test_a_dictionary_is_quoted_whole_and_in_its_own_order():
    census = {"e": 1, "d": 2, "c": 3, "b": 4, "a": 5}
    assert f"list({census})" in repr(check(Exercise(right=sorted, cases=[census]), list))


def test_a_map_that_is_unpacked_at_once_is_not_called_suspicious():
    def vowels(word):
        first, *rest = map(str.lower, word)
        return len(first + "".join(rest))

    assert "only once" not in repr(check(VOWELS, vowels))


def test_a_list_that_holds_itself_is_cut_short():
    """Endless recursion through compiled code would kill a browser's Python."""
    endless = []
    endless.append(endless)
    assert repr(plain(endless)) == "[" * 8 + "Ellipsis" + "]" * 8
    assert "gives [[[[[[[...]]]]]]], but" in repr(check(VOWELS, lambda word: endless))


@pytest.mark.parametrize("task", ["hand_number", "camel_key", "camel_part1", "full_house"])
def test_a_number_that_python_will_not_print_gets_a_verdict(task):
    verdict = check(task, lambda *arguments: 13**5000 + len(arguments[-1]))
    assert (verdict.status, bool(verdict._repr_html_())) == ("failed", True)


def test_a_float_that_is_right_passes_with_a_note():
    verdict = check(VOWELS, lambda word: VOWELS.right(word) / 1)
    assert (verdict.status, "Use //" in repr(verdict)) == ("passed", True)


def test_an_exercise_takes_its_cases_in_any_natural_form():
    for cases in [(1, 2), (3, 4)], [[1, 2], [3, 4]], zip([1, 3], [2, 4], strict=True):
        exercise = Exercise(right=lambda a, b: a + b, cases=cases)
        assert check(exercise, lambda a, b: a * b).counterexample == (1, 2)
        assert check(exercise, lambda a, b: b + a).status == "passed"
    for cases in [[3, 1], [2]], [([3, 1],), ([2],)]:
        assert check(
            Exercise(right=lambda items: sorted(items), cases=cases), list
        ).counterexample == ([3, 1],)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"right": 5, "cases": [1]}, "must be a function"),
        ({"right": abs, "cases": "abc"}, "must be a list"),
        ({"right": abs, "cases": []}, "no cases"),
        ({"right": abs, "cases": ["a"]}, "own solution fails"),
    ],
)
def test_a_faulty_exercise_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        check(Exercise(**options), abs)


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        (lambda promotion, hand: sum(map(int, promotion(hand))) == 5, "Passed"),
        (lambda promotion, hand: len(promotion(hand)) <= 5, "never false"),
        (lambda promotion, hand: promotion(hand) != "5", "false even for a right rule"),
        (lambda promotion, hand: promotion(hand), "True or False"),
        (lambda promotion, hand: sum(promotion(hand)) == 5, "TypeError"),
    ],
)
def test_a_property_must_hold_for_a_right_rule_and_catch_the_wrong_one(holds, words):
    assert words in repr(check("my_property", holds))
