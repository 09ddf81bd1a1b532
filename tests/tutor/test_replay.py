"""`watch`, and the replays that a failed check offers."""

import json
from collections import Counter, defaultdict
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

import endless
from handcraft import InputError, camel, poker
from handcraft.drawing.stepper import Cards, Grid
from handcraft.tutor import Exercise, check, watch
from handcraft.tutor.checking.helping import first_difference
from handcraft.tutor.running.calls import LONGEST
from handcraft.tutor.running.values import drawing_of

ORDER = "23456789TJQKA"


def worth(card):
    return ORDER.index(card)


def tally(hand):
    counts = {}
    for card in hand:
        counts[card] = counts.get(card, 0) + 1
        print(card)
    return counts


def sources(replay):
    return [step.source for step in replay.steps]


def viewer_data(replay):
    page = BeautifulSoup(replay._repr_html_(), "html.parser")
    return json.loads(page.select_one("[data-json]")["data-json"])


def test_each_step_has_its_line_and_the_values_just_after_it():
    replay, top = watch(tally, "KK"), tally.__code__.co_firstlineno
    assert [step.line - top for step in replay.steps] == [1, 2, 3, 4, 2, 3, 4, 2, 5]
    assert [step.variables["counts"] for step in replay.steps[:6]] == [
        *["{}"] * 2,
        *["{'K': 1}"] * 3,
        "{'K': 2}",
    ]
    assert [step.changed for step in replay.steps[:5]] == [["counts"], ["card"], ["counts"], [], []]
    assert (replay.steps[0].source, replay.printed) == ("counts = {}", "K\nK\n")
    assert [step["printed"] for step in viewer_data(replay)["steps"]][3:8] == [0, 2, 2, 2, 4]
    assert replay.ending == "The call returns {'K': 2}."
    assert "No item is left" in replay.steps[-2].remark


def test_it_steps_into_helpers_and_lambdas_but_not_libraries():
    def best(hand):
        counts = Counter(camel.promote(hand))
        return max(counts, key=lambda card: worth(card))

    replay = watch(best, "KKQQJ")
    names = [step.code.co_name for step in replay.steps]
    assert names == ["best", "worth", "<lambda>", "worth", "<lambda>", "best"]
    assert [title for title, _, _ in replay.steps[1].calls] == [
        "best('KKQQJ')",
        "lambda('K')",
        "worth('K')",
    ]
    assert (replay.steps[1].result, replay.steps[1].outside) == ("11", {"ORDER": repr(ORDER)})
    assert len(viewer_data(replay)["listings"]) == 2  # the lambda is inside `best`
    assert [step.result for step in watch(sorted, "KT", key=worth).steps] == ["11", "8"]


def test_a_comprehension_or_a_long_statement_is_one_step():
    def values(hand):
        found = [
            ORDER.index(card)  # over
            for card in hand  # several lines
        ]
        return sum(value for value in found)

    assert sources(watch(values, "KT9")) == ["found = [", "return sum(value for value in found)"]


card = value = "A"  # a lesson leaves such names behind


def test_a_comprehension_s_own_variable_is_not_shown_as_a_global():
    def values(hand):
        found = [ORDER.index(card) for card in hand]
        found = sorted(found, key=lambda value: -value)
        return sum(value for value in found), card

    steps = watch(values, "23647").steps
    assert [step.outside for step in steps if step.code.co_name == "values"] == [
        {"ORDER": repr(ORDER)},
        {},
        {"card": "'A'"},
    ]
    assert {name for step in steps for name in step.outside} == {"ORDER", "card"}


def cleans_up(hand):
    try:
        return hand[9]
    finally:
        hand = None


def takes_the_next(hand):
    return next(iter(""))


def in_a_with(hand):
    with suppress(KeyError):
        return hand[9]


def raises_again(hand):
    try:
        return hand[9]
    except IndexError:
        raise


def loops_over_a_failure(hand):
    for _ in map(int, hand):
        pass


@pytest.mark.parametrize(
    "function", [cleans_up, takes_the_next, in_a_with, raises_again, loops_over_a_failure]
)
def test_a_step_that_raises_returns_nothing(function):
    replay = watch(function, "KT")
    assert [step.result for step in replay.steps if step.result] == []
    assert replay.steps[-1].remark.startswith("It raises")


def test_a_generator_that_ends_or_is_dropped_raises_nothing():
    def cards(hand):
        yield from hand
        yield None

    def work(hand):
        for _ in cards(hand):
            pass
        for _ in cards(hand):
            break

    steps = watch(work, "K").steps
    assert [step.error for step in steps if step.error] == []
    assert [step.result for step in steps if step.result][:2] == ["'K'", "None"]
    assert steps[-1].result == "None"


def test_a_value_that_is_thrown_away_is_shown():
    def digits(hand):
        hand.replace("T", "a")
        sorted(hand, key=worth)
        return hand

    assert [step.remark for step in watch(digits, "KT", skip=[worth]).steps] == [
        "It makes 'Ka', but nothing keeps that.",
        "Nothing keeps its result.",
        "",
    ]


def test_watching_does_not_alter_the_run():
    class Touchy:
        def __repr__(self):
            print("looked at")
            raise ValueError

    def work(items):
        numbers, table, touchy = (n for n in items), defaultdict(list), Touchy()
        first = next(numbers)
        return first, list(numbers), len(table), bool(touchy)

    replay = watch(work, iter([1, 2, 3]))
    assert (replay.ending, replay.printed) == ("The call returns (1, [2, 3], 0, True).", "")
    assert " at 0x" not in repr(replay)


def test_a_long_run_is_cut_visibly_and_keeps_its_end():
    def add_up(n):
        numbers, text = list(range(n)), "x" * n
        for number in numbers:
            text += str(number)
        return len(numbers)

    replay = watch(add_up, 2000)
    assert (len(replay.steps) < 600, replay.steps[-1].result) == (True, "2000")
    assert f"{4003 - len(replay.steps):,} steps left out" in repr(replay)
    for text in replay.steps[-1].variables["numbers"], replay.steps[-1].variables["text"]:
        assert ("..." in text, len(text) <= LONGEST) == (True, True)
    assert watch(add_up, 10**5).ending.endswith("the run is long. The call returns 100000.")


def test_an_endless_call_shows_its_last_rounds():
    replay = watch(endless.forgets_to_move_on, "32T3K")
    assert replay.steps[0].source == "place, jokers = 0, 0"
    assert int(replay.steps[-1].variables["jokers"]) > 1000
    assert "Many steps left out" in repr(replay)
    assert "place is 0" in replay.ending


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (
            lambda hand: hand[0] + hand[len(hand)],
            "in hand[len(hand)], where hand is 'KT' and len(hand) is 2.",
        ),
        (
            lambda hand: worth(hand + "7"),
            "in ORDER.index(card), where ORDER is '23456789TJQKA' and card is 'KT7'.",
        ),
        (lambda hand: [int(card) for card in hand], "in int(card), where card is 'K'."),
        (lambda hand: 1 + hand.lower(), "in 1 + hand.lower(), where hand is 'KT'."),
    ],
)
def test_a_crash_shows_the_failing_expression_and_its_operands(function, words):
    replay = watch(function, "KT")
    assert replay.ending.endswith(words)
    assert replay.steps[-1].remark.startswith("It raises")


def test_what_the_code_prints_or_holds_stays_text():
    def shout(words):
        print(words, "\x1b[2J")
        return words

    words = "</script><img src=x>' $x$ &amp;"
    replay = watch(shout, words)
    page = BeautifulSoup(replay._repr_html_(), "html.parser")
    assert (page.find("img"), len(page.find_all("script"))) == (None, 1)
    assert viewer_data(replay)["printed"] == f"{words} \\x1b[2J\n"
    assert all(text.parent.name in ("code", "script") for text in page.strings if "$" in text)
    assert "\x1b" not in repr(replay)


def test_with_no_script_the_steps_are_a_table():
    rows = BeautifulSoup(watch(tally, "K")._repr_html_(), "html.parser").select("tr")
    assert [cell.text for cell in rows[3].select("td")][1:] == [
        "counts[card] = counts.get(card, 0) + 1",
        "counts = {'K': 1}",
    ]


@pytest.mark.parametrize(
    ("name", "value", "cards"),
    [
        ("x", "77327", ["77327"]),
        ("x", [("KK677", 28)], ["KK677"]),
        ("x", "8C TS\n2H", ["8C", "TS", "2H"]),
        ("card", "7", ["7"]),
        ("x", {"7": 2}, ["7"]),
        ("x", ["K", "7"], ["K", "7"]),
        ("x", "221", []),
        ("rest", "22", []),
        ("hand_shape", "32", []),
        ("type_of_hand", "5", []),
        ("hands", ["22"], []),
        ("signature", "5", []),
        ("groups_of_size", {"2": 2, "1": 1}, []),
        ("key", "232333", []),
        ("digits", "23456", []),
        ("x", "Ada has a K", []),
    ],
)
def test_only_cards_are_drawn_as_cards(name, value, cards):
    drawn = [each for each in drawing_of(name, repr(value)) if isinstance(each, Cards)]
    assert ["".join(each.cards) for each in drawn] == cards


def test_a_dictionary_of_pairs_is_drawn_as_a_grid():
    assert drawing_of("costs", repr({(8, 5): 34, (6, 8): "over"})) == [
        Grid([["", "5", "8"], ["8", "34", ""], ["6", "", "over"]])
    ]


def test_watch_says_what_it_needs():
    with pytest.raises(InputError, match="the function itself"):
        watch(worth("K"))
    assert "missing 1 required" in watch(worth).ending
    assert "No line of your own ran" in watch(len, "K").ending


def test_two_hands_in_the_wrong_order_get_both_calls_and_their_keys():
    def key(hand):
        return sorted(Counter(hand).values(), reverse=True), hand

    verdict = check("camel_key", key)
    assert [replay.call for replay in verdict.replays] == ["key('234Q5')", "key('234T5')"]
    page = BeautifulSoup(verdict._repr_html_(), "html.parser")
    fold = page.select_one(".hc-replay").find_parent("details")
    assert not fold.has_attr("open")
    assert "They first differ at [1][3], where 'Q' is less than 'T'." in fold.text


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (3, 3, "They are equal."),
        (30, 4, "30 is more than 4."),
        ([1], [1, 0], "until one runs out of items"),
        ({1}, {2}, "Neither is less"),
    ],
)
def test_the_first_difference_of_any_keys(first, second, words):
    assert words in first_difference(first, second)


def scores_only(text):
    lines = text.splitlines()
    return sum(poker.hand_key(line[:14])[0] > poker.hand_key(line[15:])[0] for line in lines)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("poker_wins", scores_only),
        ("camel_part1", lambda text: text.split()),
        ("best_full_house", lambda text: [0, 0]),
        ("full_house", lambda n, cap, faces: faces.pop(99)),
        ("joker_key", lambda hand: hand.strip("J")[0]),
        ("largest_group", lambda hand: len(set(hand))),
        ("count_aces", lambda cards: cards.sum(axis=1)),
        ("mended_key", lambda: 0),
    ],
)
def test_every_failed_check_offers_the_call_that_fails(task, function):
    verdict = check(task, function)
    assert verdict.replays
    for replay in verdict.replays:
        assert bool(replay.steps) == bool(function.__code__.co_argcount)
        assert len(replay.call) < 100


def opening_step(verdict):
    replay = verdict.replays[0]
    return replay.steps[viewer_data(replay)["opensAt"] - 1].source


def test_a_failing_replay_opens_at_the_step_that_matters_and_ends_with_the_answer():
    def too_high(hand):
        count = max(map(hand.count, hand)) + 1
        return count

    def crashes_inside(hand):
        total = worth(hand.lower())
        return total

    def wasteful(hand):
        hand.upper()
        return 7

    def gives_up(hand):
        count = 7
        return count * 9

    steps = {too_high: "count = max", crashes_inside: "return ORDER", wasteful: "hand.upper()"}
    for function, step in (steps | {gives_up: "return count"}).items():
        verdict = check("largest_group", function)
        assert opening_step(verdict).startswith(step)
        assert verdict.replays[0].ending.endswith("It should give 2.")
    assert viewer_data(watch(too_high, "KK"))["opensAt"] == 0


def test_a_replay_gets_the_arguments_as_they_were_and_a_pass_has_none():
    def last(items):
        return items.pop(0)

    exercise = Exercise(right=lambda items: items[-1], cases=[[1, 2]])
    verdict = check(exercise, last)
    assert (verdict.replays[0].call, verdict.counterexample) == ("last([1, 2])", ([1, 2],))
    assert check(exercise, lambda items: items.pop()).replays == []
