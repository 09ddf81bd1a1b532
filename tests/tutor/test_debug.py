import shutil
import sys
from dataclasses import replace

import pytest

from handcraft import InputError
from handcraft.inputs.readers import READERS
from handcraft.tutor import catalogue, debug
from handcraft.tutor.program import Program, Run
from handcraft.tutor.steps import RIGHT, answer_or_crash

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
UNUSUAL = {"duplicate-overwritten", "wheel-missed", "wheel-ace-high", "ties-to-player-one"}


@pytest.mark.parametrize("game", RIGHT)
def test_every_mistake_is_named_on_a_small_input(game, monkeypatch):
    puzzle, part = ("camel", 2) if game == "jokers" else (game, 1)
    for mistake in catalogue.CATALOGUE[game]:
        steps = replace(RIGHT[game], **{mistake.step: mistake.forms[0]})

        def run(program, text, steps=steps):
            answer = answer_or_crash(steps, list(READERS[puzzle](text.encode(), pytest.fail)))
            if answer is None:
                return Run([], "crash")
            return Run(answer if isinstance(answer, list) else [answer])

        monkeypatch.setattr(Program, "run", run)
        result = debug(puzzle, ["simulated"], part=part).as_json()
        assert result["status"] == ("passed" if mistake.id in UNUSUAL else "failed")
        [finding] = result["notes"] or [result]
        assert finding["mistakes"] == [mistake.id]
        assert len(finding["input"].splitlines()) <= 2
        assert finding["got"] != finding["expected"]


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
    assert "Run 1" in err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("part", [1, 2])
def test_a_program_that_prints_both_parts(part):
    program = CAMEL_PROGRAM + 'print("Part 2:", total("J23456789TQKA"), "in 0.25 s")'
    assert debug("camel", [*PYTHON, "-c", program], part=part, both_parts=True).status == "passed"


@pytest.mark.skipif(not shutil.which("awk"), reason="awk is not installed")
def test_a_program_in_a_second_language(cli):
    code, said, _ = cli("debug", "camel", "--json", "--", "awk", AWK_PROGRAM, "{}")
    assert (code, said["mistakes"]) == (1, ["ascii-order"])
    assert (len(said["input"].splitlines()), {said["expected"], said["got"]}) == (2, {4, 5})


def test_a_mistake_outside_the_catalogue_is_blamed_on_nothing():
    found = debug(
        "camel", [*PYTHON, "-c", CAMEL_PROGRAM.replace("card in hand", "card in hand[::-1]")]
    )
    assert (found.status, found.mistakes, len(found.failure.seen.records)) == ("failed", [], 2)
    assert "cause is unknown" in str(found)


@pytest.mark.parametrize(
    ("program", "problem", "shown"),
    [
        ("raise ValueError('\\x1b[31mred')", "crash", "ValueError: \\x1b[31mred"),
        ("import time; time.sleep(60)", "hang", "stopped after 1 s"),
        ("while True: print('1' * 9999)", "too much output", "more than 1 MiB"),
        ("print('done')", "no answer", "done"),
        ("print(42)", "wrong answer", "may not be reading"),
    ],
)
def test_trouble_is_a_finding(program, problem, shown):
    found = debug("poker", [*PYTHON, "-c", program], timeout=1 if problem == "hang" else 30)
    assert (found.status, found.mistakes, found.as_json()["problem"]) == ("failed", [], problem)
    assert shown in " ".join(str(found).split())


def test_printing_both_parts_without_saying_so_gets_a_hint():
    found = debug("camel", [*PYTHON, "-c", CAMEL_PROGRAM + 'print(total("J23456789TQKA"))'])
    assert "--both-parts" in str(found)
    assert "Part 1: " in str(found)


def test_ordering_equal_hands_by_their_bids_earns_a_note():
    program = CAMEL_PROGRAM.replace("key(line[0], order))", "(key(line[0], order), int(line[1])))")
    found = debug("camel", [*PYTHON, "-c", program])
    assert (found.status, list(found.notes)) == ("passed", ["equal hands"])


def test_a_pair_that_outweighs_a_better_triple_is_caught(monkeypatch):
    steps = replace(RIGHT["full-house"], prefer=lambda house: 10 * house.ranks[0] + house.ranks[1])
    read = READERS["full-house"]
    monkeypatch.setattr(Program, "run", lambda _, text: Run(steps.answer([*read(text.encode())])))
    found = debug("full-house", ["simulated"])
    assert (found.status, found.mistakes) == ("failed", [])


def test_there_is_no_shell():
    run = Program([*PYTHON, "-c", "import sys; print(sys.argv[1])", "$HOME; echo * 7"]).run("")
    assert run.detail == "$HOME; echo * 7"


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
