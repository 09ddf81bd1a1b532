from dataclasses import replace

import pytest

from handcraft import InputError
from handcraft.inputs import DATA, read_camel, read_poker
from handcraft.tutor import explain
from handcraft.tutor.diagnosis.faults import answer_or_crash
from handcraft.tutor.games import EXAMINERS
from support import CAMEL

CAMEL_FILE, POKER_FILE = DATA / "camel.txt", DATA / "poker.txt"
GAMES = {
    "camel": ("camel", 1, CAMEL_FILE, read_camel),
    "jokers": ("camel", 2, CAMEL_FILE, read_camel),
    "poker": ("poker", 1, POKER_FILE, read_poker),
}


@pytest.fixture
def each_suspect_plays_once(monkeypatch):
    """For tests that ask about one file again and again."""
    answers = {}

    def remembered(steps, records):
        if (play := (repr(steps), records[0])) not in answers:
            answers[play] = answer_or_crash(steps, records)
        return answers[play]

    monkeypatch.setattr("handcraft.tutor.explaining.answer_or_crash", remembered)


@pytest.mark.usefixtures("each_suspect_plays_once")
@pytest.mark.parametrize("game", GAMES)
def test_every_mistake_is_found_from_its_number(game):
    puzzle, part, path, read = GAMES[game]
    records = list(read(path))
    for mistake in EXAMINERS[game].catalogue.named.faults:
        if mistake.is_rare:
            continue
        steps = replace(EXAMINERS[game].catalogue.right, **{mistake.step: mistake.forms[-1]})
        found = explain(puzzle, path, answer_or_crash(steps, records), part)
        assert [mistake.id] in found.explanations
        assert all(cause.lines for cause in found.causes)


def test_two_mistakes_together():
    entries = list(read_camel(CAMEL_FILE))
    entries.sort(key=lambda entry: (EXAMINERS["camel"].catalogue.right.key(entry[0])[0], entry[0]))
    number = sum(position * bid for position, (_, bid) in enumerate(entries))
    assert explain("camel", CAMEL_FILE, number).explanations == [["ascii-order", "rank-from-zero"]]


def test_the_lines_shown_are_the_ones_at_fault_not_those_pushed_along():
    content = b"My input\n23456 1\n22345 7\n\nJJJJJ 100\n22334 30\n"
    found = explain("camel", content, 100 + 2 * 1 + 3 * 7 + 4 * 30, part=2, warn=lambda _: None)
    assert found.explanations == [["all-jokers-missed"]]
    assert found.causes[0].lines == [(5, "JJJJJ 100")]


@pytest.mark.slow
@pytest.mark.usefixtures("each_suspect_plays_once")
def test_a_match_is_weighed_by_how_easily_it_comes_by_chance():
    right = EXAMINERS["poker"].game.answer(list(read_poker(POKER_FILE)))
    found = [explain("poker", POKER_FILE, right + off) for off in (-9, -3, 2, 5, 8)]
    assert sum(["suit-breaks-ties"] in each.explanations for each in found) <= 2
    for each in found:
        lead = " ".join(str(each).split("\n\n")[0].split())
        assert each.chance > 0
        assert "by chance" in lead
        assert "handcraft debug" in lead
    assert explain("camel", CAMEL_FILE, 242882715).chance == 0


def test_a_long_search_shows_its_progress():
    said = []
    explain("camel", CAMEL.encode(), 1, progress=said.append)
    assert said[0].startswith("Trying mistakes: 1 of")
    assert said[-1].startswith("Trying pairs of mistakes")


@pytest.mark.parametrize(("number", "direction"), [(1, "too low"), (10**12, "too high")])
def test_no_match_gives_a_direction_and_keeps_the_answer_secret(cli, number, direction):
    sample = DATA / "camel_sample.txt"
    code, said, _ = cli("explain", "camel", sample, number)
    assert (code, direction in said, "No known mistake" in said) == (1, True, True)
    assert "6440" not in said + str(cli("explain", "camel", sample, number, "--json"))
    assert "The right answer is 6440" in cli("explain", "camel", sample, number, "--reveal")[1]


def test_the_right_answer_exits_0(cli):
    code, said, _ = cli("explain", "camel", DATA / "camel_sample.txt", 5905, "--part", 2, "--json")
    assert (code, said["correct"], said["explanations"]) == (0, True, [])


def test_the_other_parts_answer_is_pointed_out():
    assert "right answer to part 2" in " ".join(str(explain("camel", CAMEL.encode(), 5905)).split())


def test_a_poker_match_comes_with_a_caution():
    assert "handcraft debug" in str(explain("poker", b"2H 3D 5S 9C KD 2D 3H 5C 9S KH", 1))


def test_a_very_long_file_is_refused():
    with pytest.raises(InputError, match="too long to explain"):
        explain("camel", CAMEL.encode() * 5000, 1)
