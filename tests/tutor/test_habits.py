"""`debug` takes a program as its author wrote it."""

import logging
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from handcraft.games import JOKERS, game_of
from handcraft.inputs.generator import generate
from handcraft.tutor import debug, debug_source
from handcraft.tutor.debugging.habits import Transcript, learn
from handcraft.tutor.debugging.report import learnt
from handcraft.tutor.games import EXAMINERS
from handcraft.tutor.running.pasted import Pasted

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("elsewhere")]

PYTHON = [sys.executable, "-S"]
POKER = """
import sys
from handcraft.poker import hand_key
keys = [(hand_key(line[:14]), hand_key(line[15:])) for line in sys.stdin]
wins, losses = sum(a > b for a, b in keys), sum(a < b for a, b in keys)
"""
CAMEL = """
import functools, sys
@functools.cache
def key(hand, order):
    swaps = [hand.replace("J", card) for card in (hand if order[0] == "J" else "J")]
    return max(sorted(map(h.count, h), reverse=True) for h in swaps), [*map(order.index, hand)]
def total(order):
    ranked = sorted(lines, key=lambda line: key(line[0], order))
    return sum(n * int(bid) for n, (_, bid) in enumerate(ranked, 1))
lines = [line.split() for line in sys.stdin]
one, two = total("23456789TJQKA"), total("J23456789TQKA")
"""


def misread(puzzle, source):
    """What is read, once a program's habits are learnt, where that is not the right answer."""
    game = game_of(puzzle)
    habits = learn(Transcript(Pasted(source), lambda message: None), [EXAMINERS[game.name]])
    [locator] = habits.locators.values()
    inputs = [[*game.reader(generate(puzzle, size=size).encode())] for size in (1, 2, 200)]
    answers = [(habits.answer(locator, records), game.answer(records)) for records in inputs]
    return [got for got, expected in answers if got != expected]


@pytest.mark.parametrize(
    "printing",
    [
        'print(f"Player 1 wins {wins} of {len(keys)}")',
        'print(f"Player 1: {wins}\\nPlayer 2: {losses}\\nTies: {len(keys) - wins - losses}")',
        'print(f"{wins},{losses}")',
        'print(f"{wins} hands won by player one (took 3ms)")',
        'print("Problem 54"); [print("round", n) for n in range(len(keys))]; print(wins)',
        "print(wins); [print(*key) for key in keys]",
        "print(wins, file=sys.stderr)",
        "print(float(wins))",
        "print(wins); print(len(keys) * 6.1e-05)",
        "print(wins); print(len(keys) / 2)",
        "print(wins, 'in', f'0:00:{len(keys) % 60:02}')",
        "print(wins); print(*['5H'] * (len(keys) < 3))",
    ],
)
def test_the_answer_is_found_among_other_numbers(printing):
    assert misread("poker", POKER + printing) == []


@pytest.mark.parametrize(
    ("printing", "places"),
    [
        ("print(); print(one); print(two); print()", [" its first line", " its last line"]),
        ("print('Day seven'); print(one); print(two)", ["", " its last line"]),
        ("print(one); print(two); print('Done')", [" its first line", ""]),
        ("print(one, file=sys.stderr); print(two); print(0)", ["", " its first line"]),
        ("print(one); print(0); print(two, file=sys.stderr)", [" its first line", ""]),
    ],
)
def test_the_line_of_each_answer_is_named_although_both_are_the_same_number(printing, places):
    examiners = [EXAMINERS[game_of("camel", part).name] for part in (1, 2)]
    habits = learn(Transcript(Pasted(CAMEL + printing), lambda message: None), examiners)
    said = [
        f"The answer to part {n} is read from{at}: '<answer>'" for n, at in enumerate(places, 1)
    ]
    assert [*learnt(habits, "", is_slow=False)] == said


def test_a_wrong_answer_is_read_from_the_output_and_not_from_a_log_beside_it():
    source = CAMEL + "print(one, file=sys.stderr); print(total('23456789TQKAJ'))"
    habits = learn(Transcript(Pasted(source), lambda message: None), [EXAMINERS[JOKERS.name]])
    assert [locator.on_stderr for locator in habits.locators.values()] == [False]


@pytest.mark.parametrize(
    ("printing", "options", "faults"),
    [
        ('print(f"{one:,} (took 3ms)")', {}, []),
        ('print(f"{one:,}".replace(",", "."))', {}, []),
        ('print(f"Part 1 answer: {one}\\nPart 2 answer: {two}")', {"part": 2}, []),
        ('print(f"Part 2:\\n{two}\\nPart 1:\\n{one}")', {"both_parts": True}, []),
        ("print(one, two)", {}, []),
        ("print(one, two)", {"part": 2}, []),
        ("print(one, two)", {"both_parts": True}, []),
        ('print(f"Part1: {one}\\nPart2: NaN")', {"part": 2}, ["could not find an answer"]),
        (
            'print(f"Part 1: {one}\\nPart 2: 0")',
            {"both_parts": True},
            ["Part 2, the total: the answer is 0"],
        ),
        ("print(one, 0)", {"both_parts": True}, ["Part 2, the total"]),
        (
            "print(one)",
            {"both_parts": True},
            ["Part 2: your program ended, but the tutor could not"],
        ),
        ("print(one + 1, two + 1)", {"both_parts": True}, ["Both parts, the total"]),
    ],
)
def test_parts_and_separators(printing, options, faults):
    findings = debug_source("camel", CAMEL + printing, **options).findings
    assert len(findings) == len(faults)
    assert all(words in each.headline for words, each in zip(faults, findings, strict=True))


def test_player_twos_count_is_not_taken_for_player_ones():
    found = debug_source("poker", POKER + 'print(f"Player 1: {losses}, Player 2: {wins}")')
    assert found.mistakes == ["player-two-wins"]


@pytest.mark.parametrize(
    ("puzzle", "source"), [("poker", POKER + "print(wins)"), ("camel", CAMEL + "print(one)")]
)
def test_a_loop_over_exactly_1000_lines(puzzle, source):
    source = source.replace("in sys.stdin", "in [input() for _ in range(1000)]")
    found = debug_source(puzzle, source)
    assert (found.status, "exactly 1,000 lines" in str(found)) == ("passed", True)
    broken = source.replace("a > b", "a[:5] > b[:5]").replace(
        "order.index, hand", "order.index, hand[:4]"
    )
    assert [finding.kind for finding in debug_source(puzzle, broken).findings] == ["tie-break"]


def test_failing_on_a_final_newline_is_a_note():
    found = debug_source(
        "poker", POKER.replace("in sys.stdin", "in sys.stdin.read().split('\\n')") + "print(wins)"
    )
    assert (found.status, [note.case for note in found.notes]) == ("passed", ["a final newline"])


@pytest.mark.parametrize(
    "lines",
    [
        "open('day7/input.txt')",
        "open(sys.argv[1], 'rb').read().decode().splitlines()",
        "__import__('pathlib').Path(__file__).with_name('in').read_text().splitlines()",
        "open(input('File name: '))",
        "__import__('fileinput').input()",
        "map(bytes.decode, sys.stdin.buffer)",
    ],
)
def test_pasted_source_reads_its_input_in_any_way_and_writes_nothing(lines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = (
        CAMEL.replace("in sys.stdin", f"in {lines}")
        + "open('out', 'w').write('x'); print(one); exit()"
    )
    before = sys.stdin, sys.argv, open
    assert misread("camel", source) == []
    assert ((sys.stdin, sys.argv, open), list(tmp_path.iterdir())) == (before, [])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print(", "SyntaxError"),
        ("while True: pass", "did not end"),
        ("while True: print('x' * 999)", "1 MiB"),
        ("a = []\nfor _ in range(10**6): a.append('x' * 10**7)", "500 MB"),
    ],
)
def test_pasted_source_that_never_answers(source, words):
    [finding] = debug_source("camel", source).findings
    assert (finding.kind, words in finding.sentence) == ("crash", True)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files in the current folder, and checks in the end that they are as they were."""
    monkeypatch.chdir(tmp_path)
    kept = {}

    def write(**files):
        for name, content in files.items():
            path = tmp_path / name.replace("__", "/").replace("_", ".")
            path.parent.mkdir(exist_ok=True)
            path.write_text(content)
            kept[path] = content

    yield write
    assert {path: path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == kept


@pytest.mark.parametrize("script", ["src/solve.py", "{}/src/solve.py"])
def test_a_program_that_looks_beside_its_own_source(project, script, tmp_path):
    beside = "open(os.path.join(os.path.dirname(os.path.realpath(__file__)), 'input.txt'))"
    source = (
        "import os, shared\n" + CAMEL.replace("sys.stdin", beside) + "open('log', 'w'); print(one)"
    )
    project(src__solve_py=source, src__shared_py="", src__input_txt="my own input")
    assert (
        debug("camel", [*PYTHON, script.format(tmp_path)], input_name="input.txt").status
        == "passed"
    )


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_an_input_behind_a_link_is_not_written_through(project, tmp_path):
    project(
        solve_py=CAMEL.replace("sys.stdin", "open('data/in.txt')") + "print(one)",
        real__in_txt="mine",
    )
    (tmp_path / "data").symlink_to(tmp_path / "real")
    assert debug("camel", [*PYTHON, "solve.py"], input_name="data/in.txt").status == "passed"


@pytest.mark.skipif(not shutil.which("cargo"), reason="cargo is not installed")
def test_cargo_run(project):
    main = """fn main() {
        let text = std::fs::read_to_string("input.txt").unwrap();
        println!("{}", text.lines().map(|line| line[6..].parse::<u64>().unwrap()).sum::<u64>());
    }"""
    project(Cargo_toml='[package]\nname = "day7"\nversion = "0.1.0"\n', src__main_rs=main)
    [finding] = debug("camel", ["cargo", "run", "--offline"], input_name="input.txt").findings
    assert "without their positions" in finding.fault


@pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
def test_java_main(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Main.java").write_text(
        """class Main { public static void main(String[] none) throws Exception {
            System.out.println(java.nio.file.Files.readAllLines(java.nio.file.Paths.get("poker.txt")).size());
        } }"""
    )
    subprocess.run(["javac", "Main.java"], check=True)
    [finding] = debug("poker", ["java", "Main"], input_name="poker.txt").findings
    assert "Every easy round is counted" in finding.fault


def test_a_prompt_is_not_answered_from_the_input(project):
    asks = "if any(len(set(hand)) == 1 for hand, _ in lines): one = input('Who wins? ')\n"
    project(solve_py=CAMEL.replace("sys.stdin", "open('input.txt')") + asks + "print(one)")
    [finding] = debug("camel", [*PYTHON, "solve.py"], input_name="input.txt").findings
    assert (finding.kind, finding.about, "prompt" in finding.advice) == (
        "crash",
        ["five of a kind"],
        True,
    )


def test_a_last_press_of_enter_is_a_habit(project):
    project(
        solve_py=CAMEL.replace("sys.stdin", "open(sys.argv[1])")
        + "print(one); input('Press Enter')"
    )
    found = debug("camel", [*PYTHON, "solve.py", "{}"])
    assert (found.status, "Enter" in str(found)) == ("passed", True)


def test_a_program_may_read_until_an_empty_line():
    source = CAMEL.replace("sys.stdin", "iter(input, '')") + "print(one)"
    assert debug("camel", [*PYTHON, "-c", source]).status == "passed"
    assert debug_source("camel", source).status == "passed"


@pytest.mark.parametrize(
    "ending",
    [
        "import logging; logging.basicConfig(level='INFO'); logging.info('Total %d', one)",
        "import logging; log = logging.getLogger('day7'); log.setLevel('INFO')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout)); log.info(one)",
        "import unittest\nclass Test(unittest.TestCase):\n"
        "    def test(self): assert one > 0\nprint(one); unittest.main()",
        "import os; os.chdir(os.path.dirname(__file__)); os.chdir('..'); print(one)",
    ],
)
def test_each_run_of_pasted_source_starts_as_a_new_program_would(ending):
    def state():
        return os.getcwd(), sys.modules["__main__"], logging.root.level, [*logging.root.handlers]

    before = state()
    assert misread("camel", CAMEL + ending) == []
    assert state() == before


def test_pasted_source_may_read_with_numpy():
    rows = "np.loadtxt('input.txt', dtype=str, ndmin=2).tolist()"
    source = CAMEL.replace("[line.split() for line in sys.stdin]", rows)
    assert debug_source("camel", f"import numpy as np\n{source}print(one)").status == "passed"


def test_a_module_that_keeps_open_reads_each_input_and_then_real_files(tmp_path, monkeypatch):
    (tmp_path / "keeps_open.py").write_text("opener = open")
    monkeypatch.syspath_prepend(tmp_path)
    source = CAMEL.replace("sys.stdin", "__import__('keeps_open').opener('in.txt')")
    assert misread("camel", source + "print(one)") == []
    with sys.modules.pop("keeps_open").opener("keeps_open.py") as file:
        assert file.read() == "opener = open"


def test_a_slow_first_run_is_given_time():
    builds = (
        "import os, time\nif not os.path.exists('built'): time.sleep(1.5); open('built', 'w')\n"
    )
    assert (
        debug("camel", [*PYTHON, "-c", builds + CAMEL + "print(one)"], timeout=0.5).status
        == "passed"
    )


@pytest.mark.parametrize("way", [[], ["{}"]])
def test_only_a_program_that_does_not_read_is_told_so(way):
    assert debug("poker", [*PYTHON, "-c", "print(376)", *way]).findings[0].kind == "not judged"
    reads = "import sys; (open(sys.argv[1]) if sys.argv[1:] else sys.stdin).read(); print(0)"
    assert debug("poker", [*PYTHON, "-c", reads, *way]).findings[0].kind == "total"


def test_a_missing_file_gets_advice_on_how_to_give_the_input(project):
    [finding] = debug("poker", [*PYTHON, "-c", "open('p054.txt')"]).findings
    assert "p054.txt" in finding.fault
    assert "--input-name" in finding.advice


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_nodes_real_error_is_shown(project):
    project(solve_js="const hands = [];\nconsole.log(hand.length);")
    said = str(debug("poker", ["node", "solve.js"]))
    assert "ReferenceError: hand is not defined" in said
    assert "solve.js:2" in said
    assert "cannot be judged" in " ".join(said.split())


@pytest.mark.skipif(os.name != "nt", reason="only Windows has PATHEXT")
def test_a_command_is_found_without_its_extension(tmp_path, monkeypatch):
    (tmp_path / "solve.py").write_text(CAMEL + "print(one)")
    (tmp_path / "mytool.cmd").write_text(f'@"{sys.executable}" "{tmp_path / "solve.py"}"')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert debug("camel", ["mytool"]).status == "passed"


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize(("braces", "said"), [('"{}"', "Passed"), ("{}", "put it in quotes")])
def test_the_documented_command_in_powershell(project, braces, said):
    project(solve_py=CAMEL.replace("sys.stdin", "open(sys.argv[1])") + "print(one)")
    line = f"& '{sys.executable}' -m handcraft debug camel -- '{sys.executable}' solve.py {braces}"
    done = subprocess.run(["pwsh", "-NoProfile", "-Command", line], capture_output=True, text=True)
    assert said in done.stdout + done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_nothing_outlives_a_signal(name, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    record = tmp_path / "pid"
    hangs = "import os, time; open(os.environ['PID'], 'w').write(str(os.getpid())); time.sleep(600)"
    command = [sys.executable, "-m", "handcraft", "debug", "poker", "--", *PYTHON, "-c", hangs]
    with subprocess.Popen(
        command, env=os.environ | {"TMPDIR": str(scratch), "PID": str(record)}
    ) as tutor:
        while not (record.exists() and record.read_text()):
            assert tutor.poll() is None
            time.sleep(0.05)
        tutor.send_signal(getattr(signal, name))
    with pytest.raises(ProcessLookupError):
        os.kill(int(record.read_text()), 0)
    assert list(scratch.iterdir()) == []
