import re
from collections import Counter
from functools import cache, cmp_to_key

import pytest

from handcraft import InputError, camel, full_house, poker
from handcraft.tutor import ExerciseError, check, checker
from handcraft.tutor.exercises import TASKS

pytestmark = pytest.mark.usefixtures("no_search")

RANKS = "23456789TJQKA"


def counts(cards):
    return sorted(map(cards.count, set(cards)), reverse=True)


def values(cards, order=RANKS):
    return [order.index(card) for card in cards]


class OnlyLessThan:
    def __init__(self, hand):
        self.key = poker.hand_key(hand)

    def __lt__(self, other):
        return self.key < other.key


@cache
def best_counts(cards):
    return max(counts(cards.replace("J", card)) for card in set(cards))


def jokers_by_search(hand):
    return best_counts("".join(sorted(hand))), values(hand, "J23456789TQKA")


def destructive_solution(n, cap, faces):
    answer = full_house.solution(n, cap, faces)
    faces.clear()
    return tuple(answer)


def by_comparing(a, b):
    return (poker.hand_key(a) > poker.hand_key(b)) - (poker.hand_key(a) < poker.hand_key(b))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("camel_key", lambda hand: (counts(hand), values(hand))),
        ("camel_key", lambda hand: -1 / int(camel.hex_key(hand), 16)),
        ("joker_key", jokers_by_search),
        ("poker_key", OnlyLessThan),
        ("poker_key", cmp_to_key(by_comparing)),
        ("poker_key", lambda hand: bytes(poker.hand_key(hand))),
        ("full_house", destructive_solution),
    ],
)
def test_right_solutions_in_any_style_pass(task, function):
    verdict = check(task, function)
    assert (verdict.status, verdict.mistakes, verdict.counterexample) == ("passed", [], None)
    assert verdict.findings == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "function", "mistakes"),
    [
        ("camel_key", lambda hand: (counts(hand), hand), ["ascii-order"]),
        ("camel_key", lambda hand: (-len(set(hand)), values(hand)), ["distinct-count-only"]),
        ("camel_key", lambda hand: (counts(hand)[0], hand), ["ascii-order", "largest-group-only"]),
        (
            "joker_key",
            lambda hand: (jokers_by_search(hand)[0], values(hand)),
            ["joker-not-weakest"],
        ),
        (
            "camel_key",
            lambda hand: (counts(hand), int("".join(map(str, values(hand))))),
            ["decimal-key"],
        ),
        (
            "joker_key",
            lambda hand: jokers_by_search(hand) if hand.strip("J") else None,
            ["all-jokers-missed"],
        ),
        (
            "poker_key",
            lambda hand: (poker.hand_key(hand)[0], max(values(hand[::3]))),
            ["high-card-tiebreak"],
        ),
        (
            "poker_key",
            lambda hand: poker.hand_key(hand)[:2],
            ["kickers-ignored", "second-pair-ignored"],
        ),
        ("poker_key", lambda hand: poker.hand_key(hand, wheel=False), ["wheel-missed"]),
        (
            "poker_key",
            lambda hand: (poker.hand_key(hand, False)[0], sorted(values(hand[::3]), reverse=True)),
            ["high-card-tiebreak", "wheel-missed"],
        ),
        ("joker_key", camel.hex_key, ["joker-not-weakest", "jokers-never-wild"]),
        ("full_house", lambda n, cap, faces: full_house.solution(n, 99, faces), ["cap-ignored"]),
    ],
)
def test_mistakes_written_without_the_catalogue_are_named(task, function, mistakes):
    assert check(task, function).mistakes == mistakes


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("camel_key", lambda hand: 0),
        ("camel_key", lambda hand: (counts(hand), values(hand)[::-1])),
        ("camel_key", lambda hand: (counts(hand), values(hand)[:4])),
        ("camel_key", lambda hand: -int(camel.hex_key(hand), 16)),
        ("camel_key", lambda hand: "9" if hand == "8T4Q6" else camel.hex_key(hand)),
        ("camel_key", lambda hand: camel.hex_key(hand) * (1 // (hand != "8T4Q6"))),
        ("camel_key", lambda hand: (counts(hand), hand.replace("9", "0"))),
        ("camel_key", set),
        ("poker_key", cmp_to_key(lambda a, b: by_comparing(a, b) or -1)),
        ("camel_key", lambda hand: float("nan")),
        ("camel_key", lambda hand: object()),
        ("joker_key", lambda hand: 1 // 0),
        ("poker_key", lambda hand: poker.hand_key(hand)[:5]),
        ("full_house", lambda *case: full_house.solution(*case)[::-1]),
        ("full_house", lambda *case: "8 5"),
    ],
)
def test_other_wrong_solutions_get_a_finding_but_no_name(task, function):
    verdict = check(task, function)
    assert (verdict.status, verdict.mistakes) == ("failed", [])
    assert verdict.counterexample
    assert verdict.findings
    assert "unknown" not in repr(verdict)
    assert verdict.draw().alt


def test_a_failure_stops_early_with_a_small_counterexample():
    calls = []
    verdict = check("camel_key", lambda hand: calls.append(hand) or (counts(hand), hand))
    assert verdict.counterexample == ("234Q5", "234T5")
    assert len(calls) < 5000
    assert "puts them the other way round" in repr(verdict)
    assert "the queen beats the 10" in repr(verdict)


def test_a_pass_has_tried_every_hand_and_shown_progress(capsys, monkeypatch):
    monkeypatch.setattr(checker, "PAUSE", 0)
    calls = set()
    check("camel_key", lambda hand: calls.add(hand) or camel.hex_key(hand))
    assert len(calls) == 13**5
    out, err = capsys.readouterr()
    assert (out, err.count("\rChecking: ") >= 20) == ("", True)


def test_an_exception_is_shown_with_its_input_and_the_learners_line():
    def my_key(hand):
        best = Counter(hand.replace("J", "")).most_common(1)[0][0]
        return counts(hand.replace("J", best)), values(hand, "J23456789TQKA")

    verdict = check("joker_key", my_key)
    assert (verdict.counterexample, verdict.mistakes) == (("JJJJJ",), ["all-jokers-missed"])
    assert "IndexError" in repr(verdict)
    assert verdict.findings[0].lines == [my_key.__code__.co_firstlineno + 1]
    assert "in my_key" in verdict.findings[0].headline
    assert "| best = Counter(" in repr(verdict)


def docstring_only(*arguments):
    """To do."""


def not_implemented(*arguments):
    raise NotImplementedError


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("stub", [docstring_only, not_implemented, lambda *arguments: ...])
def test_a_stub_is_not_attempted(task, stub):
    assert check(task, stub).status == "not attempted"


def test_printing_in_place_of_returning_is_an_attempt(capsys):
    verdict = check("camel_key", lambda hand: print("key", hand))
    assert verdict.status == "failed"
    assert "Printing a value does not return it" in repr(verdict)
    assert "key" not in capsys.readouterr().out


def test_what_a_learner_returns_stays_text():
    html = check("largest_group", lambda hand: "<img src=x> $x$")._repr_html_()
    assert "<img" not in html
    assert "$" not in re.sub("<code>.*?</code>", "", html)
    assert "&lt;img src=x&gt; $x$" in html


def test_strict_mode_raises_unless_passed(monkeypatch):
    monkeypatch.setenv("HANDCRAFT_STRICT", "1")
    for function, status in (docstring_only, "Not attempted"), (len, "Failed"):
        with pytest.raises(ExerciseError, match=status):
            check("largest_group", function)
    assert check("largest_group", len, strict=False).status == "failed"
    assert check("largest_group", lambda hand: counts(hand)[0]).status == "passed"


def test_refusals():
    with pytest.raises(InputError, match="choose from camel_key"):
        check("camel", len)
    with pytest.raises(InputError, match="the function itself"):
        check("camel_key", "232a3d")
