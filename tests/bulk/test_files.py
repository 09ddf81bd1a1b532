"""The fast path gives the plain path's answers, warnings and messages."""

from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handcraft.games import answers
from handcraft.inputs import dealing, generate, readers, text
from handcraft.inputs.generator import file_text
from support import solved

ODD_LINES = {
    "camel": [
        *["32t3k,765", " 32T3K 765", "32103K 5", "32T3K 007", "JJJJJ 0", f"23456 {10**18 - 1}"],
        *[f"23456 {10**18}", "32X3K 765", "32T3K 7:5", "32T3K -1", "32T3K ", "32T3KK765", "2"],
    ],
    "poker": [
        "2h 3d 5s 9c kd 2c 3h 4s 8c ah",
        "2H,3D,5S,9C,KD,2C,3H,4S,8C,AH",
        "2H 3D 5S 9C KD|2C 3H 4S 8C AH",
        "AH 2C 3D 4S 5H KH KD KS 7C 8C",
        "8S 8H 2C 3D 4H 8S 9H 2D 3C 5H",
        "8S 8H 2C 3D 4H 9H 9S 2D 3C 9H",
        "2H 3D 5S 9C,KD 2C 3H 4S 8C AH",
        "2H 3D 5S 9C KDx2C 3H 4S 8C AH",
        "2H 3D 5X 9C KD 2C 3H 4S 8C AH",
        "2H 3D 5S 9C KD\f2C 3H 4S 8C AH",
        "2H 3D 5S 9C KD 2C 3H 4S 8C AH 7H 7D 4C 6S JD",
    ],
}
CLUTTER = ["", "# a comment of thirty bytes..", "Title", "caf\xe9", "\r", ",,", "#NV;5", "bid,hand"]


def both_ways(puzzle, content, block=2**18, wheel=True):
    results = []
    for large in 0, inf:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(answers, "LARGE", large)
            patch.setattr(text, "BLOCK", block)
            results.append(solved(puzzle, content, wheel))
    assert results[0] == results[1]
    return results[0][0]


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", ODD_LINES)
@settings(max_examples=150)
@given(data=st.data(), block=st.integers(30, 400), ending=st.sampled_from(["\n", "\r\n", "\r"]))
def test_odd_lines_anywhere(puzzle, data, block, ending):
    lines = generate(puzzle, block, size=30).splitlines()
    odd = st.tuples(st.integers(0, 30), st.sampled_from(ODD_LINES[puzzle] + CLUTTER))
    for place, line in data.draw(st.lists(odd, max_size=4)):
        lines.insert(place, line)
    content = ending.join(lines) + data.draw(st.sampled_from(["", ending]))
    both_ways(puzzle, content, block, wheel=block % 2 == 0)


@pytest.mark.parametrize("puzzle", ODD_LINES)
def test_each_odd_line_on_each_side_of_a_block_boundary(puzzle):
    lines = generate(puzzle, size=12).splitlines(keepends=True)
    block = len("".join(lines[:6]))
    for odd in ODD_LINES[puzzle] + CLUTTER:
        for place in 5, 6:
            both_ways(puzzle, "".join([*lines[:place], odd + "\n", *lines[place:]]), block)


@pytest.mark.slow
def test_equal_hands_and_huge_bids_across_blocks():
    rng = Random(0)
    hands = [dealing.random_camel_hand(rng) for _ in range(40)] + ["JJJJJ"]
    entries = [(rng.choice(hands), rng.randrange(10 ** rng.randint(1, 18))) for _ in range(40_000)]
    assert both_ways("camel", file_text(entries))["part1"] > 2**64


@pytest.mark.parametrize("players", [3, 6, 10])
def test_more_players(players):
    rng = Random(players)
    rounds = [dealing.from_one_deck(rng, *[5] * players) for _ in range(500)]
    assert both_ways("poker", file_text(rounds), 4096)["rounds"] == 500


@pytest.mark.parametrize("puzzle", ODD_LINES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_only_the_untidy_stretch_of_a_large_file_falls_back(puzzle, encoding, monkeypatch):
    half, parsed = generate(puzzle) * 20, []
    reader = readers.READERS[puzzle]
    parse = reader.parse
    monkeypatch.setattr(
        reader, "parse", lambda self, line: parsed.append(line) or parse(self, line)
    )
    first = half.partition("\n")[0]
    content = f"Title\n{half}  {first}\n{half}".replace("\n", "\r\n").encode(encoding)
    assert 40_001 in solved(puzzle, content)[0].values()
    assert parsed == ["Title", first, first]


@pytest.mark.parametrize("puzzle", ODD_LINES)
@pytest.mark.parametrize(("above", "below"), [("\n", "\r"), ("\r\n", "\r"), ("\r", "\n")])
@pytest.mark.parametrize("copies", [20, 80])
def test_a_title_with_another_line_ending_keeps_the_fast_path(
    puzzle, above, below, copies, monkeypatch
):
    content = "Title" + above + (generate(puzzle) * copies).replace("\n", below)
    parsed, reader = [], readers.READERS[puzzle]
    parse = reader.parse
    monkeypatch.setattr(
        reader, "parse", lambda self, line: parsed.append(line) or parse(self, line)
    )
    assert copies * 1000 in solved(puzzle, content)[0].values()
    assert len(parsed) <= 3


def test_a_header_also_rules_lines_that_look_tidy():
    assert both_ways("camel", "bid,hand\n5,AAAAA\n23456,34567\n")["part1"] == 23456 + 2 * 5
    hands = "2H,3D,5S,9C,KD,2C,3H,4S,8C,AH\n"
    assert "line 3" in both_ways("poker", f",0,1,2,3,4,5,6,7,8,9\n0,{hands}{hands}")


def test_rounds_on_the_fast_path_show_that_the_line_breaks_are_there():
    line = " ".join(generate("poker", size=8).split()) + "\n"
    assert "line breaks" in both_ways("poker", line)
    assert both_ways("poker", line * 3)["rounds"] == 3


def test_a_line_past_the_limit_has_the_right_number():
    content = generate("camel") * 40 + "A" * 2**21
    assert "line 40001: the line that starts" in both_ways("camel", content)
