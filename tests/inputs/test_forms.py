"""Files as people save them give the same answer as the clean file."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handcraft.inputs import generate, text
from support import CAMEL, POKER, SAMPLES, solved


def each_line(pattern):
    return lambda clean: "".join(pattern.format(line) + "\n" for line in clean.splitlines())


def between_cells(separator):
    return lambda clean: clean.replace(" ", separator)


ENDINGS = ["\n", "\r\n", "\r", "\r\r\n", "\u2028", "\x85"]
CERTAIN, UNMARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"], ["utf-16-le", "utf-16-be"]
ENCODINGS = CERTAIN + UNMARKED
SEPARATORS = ["\t", ",", ", ", ";", "\u00a0", "\u202f", "   ", "\uff0c", " | "]
LAYOUTS = {
    "no final newline": str.rstrip,
    "Ctrl-Z at the end": lambda clean: clean + "\x1a",
    "blank lines": each_line("\n{}\n  "),
    "empty rows": each_line('{},,\n,,,\n"";""'),
    "indented": each_line(" \t{}\u00a0 "),
    "quoted in an e-mail": each_line("> {}"),
    "invisible marks": each_line("\ufeff{}\u200b"),
    "quoted lines": each_line('"{}"'),
    "quoted cells": lambda clean: re.sub(r"\w+", r'"\g<0>"', clean).replace(" ", ","),
    "curly quotes": lambda clean: re.sub(r"\w+", r"“\g<0>”", clean),
    "lower case": str.lower,
    "10 for T": lambda clean: clean.replace("T", "10"),
    "comments": each_line("# 23456 1\n{} # mine\n// AH"),
    "a fence": lambda clean: f"```text\n{clean}```\n",
    "a tilde fence": lambda clean: f"~~~\n{clean}~~~",
    "a Markdown table": lambda clean: (
        "|---|:-:|\n" + each_line("| {} |")(clean.replace(" ", " | "))
    ),
}
TITLES = [
    "My puzzle input",
    "Day 7",
    "Advent of Code 2023, day 7",
    "Project Euler 54",
    "Example 1",
    "Saved as text on 2026-12-25",
    "2026-12-25",
    "hand,bid",
    "n,max",
    "Player 1;Player 2",
    "c1,c2,c3,c4,c5,c6,c7,c8,c9,c10",
    "sep=;",
    "Données",
    "Data 2023",
    "As dealt",
    "Attack",
    "A1,A2,A3,A4,A5,B1,B2,B3,B4,B5",
    "Hands and cards as data",
    "Each hand and its bid",
    "bid,hand",
    "1e+06 hands in all",
    "25-Dec-2026",
    "round,player 1,player 2",
]


@pytest.mark.parametrize("puzzle", SAMPLES)
class TestEveryPuzzle:
    @pytest.mark.parametrize("encoding", ENCODINGS)
    def test_encodings_and_line_endings(self, puzzle, encoding):
        clean, answer = SAMPLES[puzzle]
        for ending in ENDINGS:
            assert solved(puzzle, clean.replace("\n", ending).encode(encoding)) == (answer, [])

    def test_windows_1252(self, puzzle):
        clean, answer = SAMPLES[puzzle]
        content = "# café\n" + LAYOUTS["curly quotes"](clean).replace(" ", "\u00a0")
        assert solved(puzzle, content.encode("cp1252")) == (answer, [])

    @pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1251", "gbk", "shift_jis", "mac_cyrillic"])
    def test_a_title_in_another_script(self, puzzle, encoding):
        clean, answer = SAMPLES[puzzle]
        for title in "Задача", "第一题":
            assert solved(puzzle, f"{title}\n{clean}".encode(encoding, "replace"))[0] == answer

    @pytest.mark.parametrize(
        "rewrite", [*LAYOUTS.values(), *map(between_cells, SEPARATORS)], ids=[*LAYOUTS, *SEPARATORS]
    )
    def test_layouts(self, puzzle, rewrite):
        clean, answer = SAMPLES[puzzle]
        assert solved(puzzle, rewrite(clean)) == (answer, [])

    def test_a_title_is_skipped_and_reported(self, puzzle):
        clean, answer = SAMPLES[puzzle]
        for title in TITLES:
            note = f"the input, line 2: skipped '{title}' as a title"
            assert solved(puzzle, f"\n{title}\n{clean}") == (answer, [note])

    @given(
        seed=st.integers(0, 999),
        layout=st.sampled_from(list(LAYOUTS)),
        separator=st.sampled_from(SEPARATORS[:-1]),
        title=st.sampled_from(["", *TITLES]),
        ending=st.sampled_from(ENDINGS),
        encoding=st.sampled_from(ENCODINGS),
        block=st.sampled_from([64, 65, 2**18]),
    )
    def test_any_input_keeps_its_answer(
        self, puzzle, seed, layout, separator, title, ending, encoding, block
    ):
        clean = generate(puzzle, seed, size=6)
        untidy = (
            title + "\n" + LAYOUTS[layout](clean).replace(" ", separator, 3 * (layout != "a fence"))
        )
        untidy = untidy.replace(f">{separator}", "> ")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text, "BLOCK", block)
            got, _ = solved(puzzle, untidy.replace("\n", ending).encode(encoding))
        assert got == solved(puzzle, clean)[0]

    @given(st.binary(max_size=200), st.integers(0, 60), st.integers(0, 5))
    def test_arbitrary_bytes_give_an_answer_or_a_short_clean_refusal(self, puzzle, noise, at, cut):
        clean = SAMPLES[puzzle][0].encode()
        for content in noise, clean[:at] + noise[:cut] + clean[at + cut // 2 :]:
            result, warnings = solved(puzzle, content)
            assert all(text.isprintable() and len(text) < 400 for text in [str(result), *warnings])


@pytest.mark.parametrize("border", ["|", " | ", " vs ", " VS. ", " v ", " - ", " / ", ", ", "\t"])
def test_a_mark_between_poker_hands(border):
    marked = re.sub(r"(?m)^(.{14}) ", rf"\1{border}", POKER)
    assert solved("poker", marked) == (SAMPLES["poker"][1], [])


@pytest.mark.parametrize("symbols", ["♣♦♥♠", "♧♢♡♤", [suit + "\ufe0f" for suit in "♣♦♥♠"]])
def test_suit_symbols(symbols):
    table = {ord(letter): symbol for letter, symbol in zip("CDHS", symbols, strict=True)}
    assert solved("poker", POKER.translate(table)) == (SAMPLES["poker"][1], [])


@pytest.mark.parametrize(
    "respell",
    [
        str,
        str.lower,
        lambda text: text.replace("T", "10"),
        lambda text: text.replace(" ", ""),
        lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    ],
)
def test_suits_first(respell):
    turned = re.sub(r"(\w)(\w)", r"\2\1", POKER)
    assert solved("poker", respell(turned)) == (SAMPLES["poker"][1], [])


@pytest.mark.parametrize("form", [r"\g<0>.0", r"\g<0>.00", r"0\g<0>", r"+\g<0>"])
@pytest.mark.parametrize(
    ("puzzle", "clean", "answer"),
    [
        ("full-house", *SAMPLES["full-house"]),
        ("full-house", "5 34\n10 10 10 1 1", {"answers": [[10, 1]]}),
        ("camel", "22222 1\n1010234 10", {"hands": 2, "part1": 12, "part2": 12}),
        ("camel", "2,2,2,2,2,1\n10,T,2,3,4,10", {"hands": 2, "part1": 12, "part2": 12}),
    ],
)
def test_every_number_may_be_dressed_by_a_spreadsheet(puzzle, clean, answer, form):
    assert solved(puzzle, re.sub(r"\d+", form, clean)) == (answer, [])


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("card", [r"\1\2", r"\2\1"])
@pytest.mark.parametrize("gap", [" ", "\u00a0", "\u3000"])
def test_suit_symbols_in_any_encoding(encoding, card, gap):
    cards = re.sub(r"(\w)(\w)", card, POKER).translate(str.maketrans("CDHS ", "♣♦♥♠" + gap))
    result, warnings = solved("poker", cards.encode(encoding))
    is_refused = encoding in UNMARKED and "UTF-16 that needs a byte-order mark" in result
    assert is_refused or result == SAMPLES["poker"][1]
    assert warnings == []


def test_two_files_joined_in_different_encodings_are_refused_and_not_half_read():
    symbols = POKER.translate(str.maketrans("CDHS", "♣♦♥♠")).encode()
    windows = POKER.replace(" ", "\u00a0").encode("cp1252")
    assert re.match("the input, line 1: .* is not a card", solved("poker", symbols + windows)[0])


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
@pytest.mark.parametrize("words", ["Zoë Müller", "9\u00a034\n", "“é” = 1\n", "Name,ID\nJosé,12\n"])
def test_a_short_text_is_decoded_exactly(words, encoding):
    assert text.decode(words.encode(encoding)) == words


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_text_in_utf_8_or_with_a_mark_is_decoded_exactly(words):
    assert {text.decode(words.encode(encoding)) for encoding in CERTAIN} == {words}


@pytest.mark.parametrize("encoding", CERTAIN)
@pytest.mark.parametrize("indent", range(4))
def test_a_suit_may_be_cut_in_two_where_the_first_block_ends(indent, encoding):
    suits = " " * indent + "♣♦♥♠\n" * (text.BLOCK // 8)
    assert b"".join(text.blocks(suits.encode(encoding))).decode().lstrip("\ufeff") == suits


def test_three_players_and_a_shared_win():
    rounds = "2H 3D 5S 9C KD 2C 3H 4S 8C AH 7H 7D 4C 6S JD\n"
    rounds += "2H 3D 5S 9C KD 7C 7S 4D 6H JH 7H 7D 4C 6S JD\n"
    assert solved("poker", rounds) == ({"rounds": 2, "wins": [0, 0, 1], "ties": 1}, [])


def test_a_card_in_two_hands_is_scored_with_one_warning():
    answer, [warning] = solved("poker", POKER + "8S 8H 2C 3D 4H 8S 9H 2D 3C 5H\n" * 2)
    assert answer["wins"] == [6, 1]
    assert "line 6: 8S is in two hands" in warning


def test_camel_cells_from_a_spreadsheet():
    for content in (
        CAMEL.replace("\n", ".00\n"),
        re.sub(r"(?m)^\w+", lambda m: ",".join(m[0]), CAMEL),
    ):
        assert solved("camel", content) == (SAMPLES["camel"][1], [])


@pytest.mark.parametrize(
    "case",
    [
        "n = 6, max = 50, array = [13, 13, 13, 1, 1, 1]",
        "N=6;MAX=50;ARRAY=[K,K,K,A,A,a]",
        "n = 6, cap = 50, face\u017f = [K, K, K, A, A, A]",  # ignoring case, a long s is an s
        "Input: n = 6, max = 50, array = [13, 13, 13, 1, 1, 1]",
        "n = 6\nmax = 50\narray = [\n  13, 13, 13,\n  1, 1, 1,\n]",
        '{"max": 50, "array": [13, 13, 13, 1, 1, 1], "n": 6}',
        "n = 6, max = 50\nK K K A A A",
        "6 50\n[13, 13, 13, 1, 1, 1]",
        "6 50\n[\n13, 13, 13,\n1, 1, 1\n]",
        "6, 50, [13, 13, 13, 1, 1, 1]",
    ],
)
def test_full_house_cases(case):
    assert solved("full-house", f"{case}\n0 9\n{case}") == (
        {"answers": [[1, 13], [0, 0], [1, 13]]},
        [],
    )


def test_cases_copied_with_their_headings_and_outputs():
    case = "Input: n = 5, max = 9, array = [1, 1, 1, 2, 2]\nOutput: [1, 2]\n"
    answer, warnings = solved("full-house", f"Example 1:\n{case}Example 2:\n{case}")
    assert (answer, len(warnings)) == ({"answers": [[1, 2], [1, 2]]}, 4)
