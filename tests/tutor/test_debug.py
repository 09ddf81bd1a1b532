import shutil
import sys
from itertools import combinations

import pytest

from handcraft import InputError
from handcraft.tutor import debug
from handcraft.tutor.diagnosis.solution import Solution
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.running.command import prepared

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("elsewhere")]

PYTHON = [sys.executable, "-S"]
CAMEL_PROGRAM = """
import sys
def key(hand, order):
    swaps = order if order[0] == "J" else "J"
    hands = [hand.replace("J", card) for card in swaps]
    counts = max(sorted(map(h.count, h), reverse=True) for h in hands)
    return counts, [order.index(card) for card in hand]
def total(order):
    ranked = sorted(lines, key=lambda line: key(line[0], order))
    return sum(n * int(bid) for n, (_, bid) in enumerate(ranked, 1))
lines = [line.split() for line in sys.stdin]
print("Part 1:", total("23456789TJQKA"))
"""
# It compares the cards as text.
AWK_PROGRAM = """
{ m = 0; for (i = 1; i <= 5; i++) for (j = 1; j <= 5; j++) m += substr($1, i, 1) == substr($1, j, 1)
  key[NR] = "k" (m + 10) $1; bid[NR] = $2 }
END { for (a = 1; a <= NR; a++) { r = 1; for (b = 1; b <= NR; b++) r += key[b] < key[a]
  t += r * bid[a] }
  printf "%d\\n", t }
"""


@pytest.mark.parametrize(
    ("source", "options", "arguments"),
    [
        ("sys.stdin", [], []),
        ("open(sys.argv[1])", [], ["{}"]),
        ("open('input.txt')", ["--input-name", "input.txt"], []),
        ("open(sys.argv[1])", ["--input-name", "input.txt"], ["input.txt"]),
    ],
)
def test_each_way_of_taking_input(cli, tmp_path, monkeypatch, source, options, arguments):
    monkeypatch.chdir(tmp_path)
    files = {"solve.py": CAMEL_PROGRAM.replace("sys.stdin", source), "input.txt": "my own input"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    code, said, err = cli(
        "debug", "camel", "--json", *options, "--", *PYTHON, "solve.py", *arguments
    )
    assert (code, said["status"], said["notes"]) == (0, "passed", [])
    assert err == "Run 1: testing your program on many inputs\n"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("part", [1, 2])
def test_a_program_that_prints_both_parts(part):
    source = CAMEL_PROGRAM + 'print("Part 2:", total("J23456789TQKA"), "in 0.25 s")'
    assert debug("camel", [*PYTHON, "-c", source], part=part, both_parts=True).status == "passed"


@pytest.mark.skipif(not shutil.which("awk"), reason="awk is not installed")
def test_a_program_in_a_second_language(cli):
    code, said, _ = cli("debug", "camel", "--json", "--", "awk", AWK_PROGRAM, "{}")
    assert (code, said["mistakes"]) == (1, ["ascii-order"])
    assert (len(said["input"].splitlines()), {said["expected"], said["got"]}) == (2, {4, 5})


def test_a_mistake_outside_the_catalogue_is_described():
    found = debug(
        "camel", [*PYTHON, "-c", CAMEL_PROGRAM.replace("card in hand", "card in hand[::-1]")]
    )
    [finding] = found.as_json()["findings"]
    assert (found.status, found.mistakes, finding["kind"]) == ("failed", [], "tie-break")
    assert (len(finding["input"].splitlines()), finding["about"][0]) == (2, "high card")
    assert "compared from the right" in finding["sentence"]
    assert finding["got"] != finding["expected"]


@pytest.mark.parametrize(
    ("source", "problem", "shown"),
    [
        ("raise ValueError('\\x1b]0;red')", "crash", "ValueError: \\x1b]0;red"),
        ("import time; time.sleep(60)", "hang", "see --timeout"),
        ("while True: print('1' * 9999)", "too much output", "more than 1 MiB"),
        ("a = []\nwhile True: a.append('x' * 10**7)", "too much memory", "more than 500 MB"),
        ("print('done')", "no answer", "done"),
        ("print(42)", "wrong answer", "does not read the input"),
    ],
)
def test_trouble_is_a_finding(source, problem, shown, monkeypatch):
    monkeypatch.setattr("handcraft.tutor.running.command.LEAST_FIRST_RUN", 0)
    found = debug("poker", [*PYTHON, "-c", source], timeout=0.1 if problem == "hang" else 30)
    assert (found.status, found.mistakes, found.as_json()["problem"]) == ("failed", [], problem)
    assert shown in " ".join(str(found).split())


def test_ordering_equal_hands_by_their_bids_earns_a_note():
    source = CAMEL_PROGRAM.replace("key(line[0], order))", "(key(line[0], order), int(line[1])))")
    found = debug("camel", [*PYTHON, "-c", source])
    assert (found.status, [note.case for note in found.notes]) == ("passed", ["equal hands"])


def test_every_pairing_of_categories_is_tried_at_its_ends():
    ladder, rounds = EXAMINERS["poker"].ladder, set()
    by_level = ladder.by_level(hand for hand in ladder.probe() if set(hand[::3]) != set("A2345"))

    def wins(text):
        keys = [(ladder.key(line[:14]), ladder.key(line[15:])) for line in text.splitlines()]
        rounds.update(keys)
        return sum(a > b for a, b in keys)

    assert EXAMINERS["poker"].diagnose(Solution(wins, "it")).findings == []
    for low, high in combinations(range(9), 2):
        tops, bottoms = by_level[low][-3:], by_level[high][:3]
        ends = {(ladder.key(top), ladder.key(bottom)) for top in tops for bottom in bottoms}
        assert rounds & (ends | {pair[::-1] for pair in ends}), (low, high)


def test_there_is_no_shell():
    command = [*PYTHON, "-c", "import sys; print(sys.argv[1])", "$HOME; echo * 7"]
    with prepared(command, None, 30) as program:
        assert program.run("").printed.strip() == "$HOME; echo * 7"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": ["no-such-program"]}, "cannot run 'no-such-program'"),
        ({"command": "python solve.py"}, "word by word"),
        ({"input_name": "../input.txt"}, "not inside the scratch folder"),
        ({"timeout": float("nan")}, "positive number"),
        ({"both_parts": True}, "two parts"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        debug("poker", **{"command": PYTHON, **options})
