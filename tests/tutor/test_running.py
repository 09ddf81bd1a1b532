"""A verdict depends on the code, and on nothing else."""

import bdb
import cProfile
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

import endless
from handcraft import camel
from handcraft.tutor import Exercise, check, debug, debug_source
from handcraft.tutor.findings import MEMORY
from handcraft.tutor.running import limits, runner
from handcraft.tutor.running.processes import Stopwatch
from handcraft.tutor.running.syntax import line_at

pytestmark = pytest.mark.usefixtures("elsewhere")
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows cannot pause a process this way")

NOTHING = Exercise(right=lambda: None, cases=[()])
PROGRAM = """
def key(line):
    return sorted(map(line[:5].count, line[:5]))[::-1], [*map("23456789TJQKA".index, line[:5])]
def total(text):
    return sum(n * int(line[6:]) for n, line in enumerate(sorted(text.splitlines(), key=key), 1))
import os, sys
from pathlib import Path
"""


@pytest.fixture(params=["with a timer", "with none"])
def checked(request, monkeypatch, no_search):
    """`check`, soon counting and with a small budget. Only the main thread has signals."""
    monkeypatch.setattr(limits, "MOST_STEPS", 300_000)
    monkeypatch.setattr(runner, "_LEAST_FREE", 1)

    def in_a_thread(*arguments):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(check, *arguments).result()

    return check if request.param == "with a timer" else in_a_thread


@pytest.mark.parametrize("function", endless.STUCK)
def test_a_loop_that_is_stuck_is_called_so(function, checked):
    before = sys.gettrace()
    verdict = checked("largest_group", function)
    [finding] = verdict.findings
    assert (verdict.status, finding.kind, verdict.counterexample) == ("failed", "crash", ("32T3K",))
    assert "It is stuck in the loop at line" in finding.sentence
    assert f" of {function.__name__}" in finding.sentence
    assert sys.gettrace() is before


def test_the_forgotten_step_of_a_stuck_loop_is_found_with_no_timer_too(cell):
    function = cell("def f(n):\n    i = 0\n    while i < n:\n        pass\n    return i")["f"]
    with ThreadPoolExecutor(1) as pool:
        verdict = pool.submit(check, Exercise(right=abs, cases=[1, 3]), function).result()
    assert "i += 1" in verdict.findings[0].clue.change


@pytest.mark.slow
@pytest.mark.parametrize("function", endless.RUNNING_AWAY)
def test_other_endless_code_is_stopped_and_not_called_stuck(function, checked):
    [finding] = checked("largest_group", function).findings
    assert "was still running after" in finding.sentence
    assert "may only be very slow" in finding.sentence


@pytest.mark.parametrize("function", endless.GREEDY)
def test_code_that_eats_memory_is_stopped_and_the_memory_is_given_back(
    function, checked, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_STEPS", 20_000_000)
    monkeypatch.setattr(limits, "MOST_MEMORY", 100 * limits.MB)
    tracemalloc.start()  # the system's own count includes what the allocator keeps for later
    try:
        verdict = checked("largest_group", function)
        held, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    [finding] = verdict.findings
    assert (finding.crash.problem, verdict.counterexample) == (MEMORY, ("32T3K",))
    assert "MB of memory, and was stopped" in finding.headline
    assert (held < 10 * limits.MB, most > 50 * limits.MB) == (True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can refuse a request for memory")
def test_one_huge_request_is_refused_and_the_limit_is_lifted_afterwards():
    [finding] = check("largest_group", lambda hand: len(bytearray(10**11))).findings
    assert finding.crash.problem == MEMORY
    assert "Max data size             unlimited" in Path("/proc/self/limits").read_text()


def test_a_stopped_call_is_quoted_with_its_arguments_as_they_were(checked):
    def spoils_its_list(countries):
        i = 0
        while i < len(countries):
            countries[i] = countries[i][0]

    verdict = checked("medal_table", spoils_its_list)
    [countries] = verdict.counterexample
    assert [len(country) for country in countries] == [4] * len(countries)
    assert f"spoils_its_list([{countries[0]}" in verdict.findings[0].sentence


def test_a_breakpoint_that_was_left_in_does_no_harm():
    assert check(NOTHING, lambda: breakpoint()).status == "passed"


@pytest.mark.parametrize("function", endless.ENDING)
def test_a_loop_that_only_looks_stuck_is_left_to_end(function, checked, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 20_000_000)
    assert checked(NOTHING, function).status == "passed"


def test_loops_that_are_sure_to_end_get_more_steps(checked):
    def long_winded():
        for _ in range(5 * limits.MOST_STEPS):
            pass

    assert checked(NOTHING, long_winded).status == "passed"


def test_an_endless_comparison_of_keys_is_stopped(checked):
    assert "stuck" in repr(checked("camel_key", endless.compares_for_ever))


def test_a_hand_that_never_ends_is_named_with_what_did_not_change(checked):
    def key(hand):
        place = rounds = 0
        while hand == "JJJJJ" and place < 5:
            rounds += 1
        return camel.hex_key(hand)

    verdict = checked("camel_key", key)
    [finding], [replay] = verdict.findings, verdict.replays
    assert (finding.about, verdict.counterexample) == (["five of a kind"], ("JJJJJ",))
    assert "key('JJJJJ')" in finding.sentence
    assert "In every round hand is 'JJJJJ' and place is 0" in replay.ending
    assert len({step.variables["rounds"] for step in replay.steps}) > 5


def test_a_slow_answer_passes_and_is_told_that_it_is_slow(monkeypatch, capsys):
    monkeypatch.setattr(runner, "SLOW", 0.05)

    def slow():
        end = time.process_time() + 0.5
        while time.process_time() < end:
            pass

    verdict = check(NOTHING, slow)
    assert (verdict.status, "It is slow" in repr(verdict)) == ("passed", True)
    assert capsys.readouterr().err.count("taking a long time") == 1


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    "judging",
    [
        "check(Exercise(right=abs, cases=[1]), lambda n: pause() or n)",
        f"debug('camel', [sys.executable, '-c', {PROGRAM!r} + PAUSE + 'print(total(input_))'],"
        "timeout=0.5)",
    ],
    ids=["check", "debug"],
)
def test_a_computer_that_sleeps_fails_nobody(judging, tmp_path, monkeypatch):
    """The code pauses itself and the tutor, after the first run, which gets more time."""
    monkeypatch.setenv("LOG", str(log := tmp_path / "calls"))
    pause = (
        "import os, signal\n"
        "def pause():\n"
        "    open(os.environ['LOG'], 'a').write(f'{os.getpid()} ')\n"
        "    if len(open(os.environ['LOG']).read().split()) == 2:\n"
        "        os.kill(os.getpid(), signal.SIGSTOP)\n"
    )
    script = "import sys; from handcraft.tutor import *\n"
    script += f"{pause}PAUSE = {pause + 'pause(); input_ = sys.stdin.read();'!r}\n"
    script += "from handcraft.tutor.running import limits\n"
    script += "limits.MOST_STEPS, limits._A_LOT = 100_000, 0.5  # the sleep is longer than both\n"
    script += f"print({judging}.status)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as tutor:
        while len(pids := log.read_text().split() if log.exists() else []) < 2:
            assert tutor.poll() is None
            time.sleep(0.05)
        tutor.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        for pid in tutor.pid, int(pids[1]):
            os.kill(pid, signal.SIGCONT)
        assert tutor.communicate()[0].split() == [b"passed"]


@posix_only
def test_a_stopwatch_stands_still_while_its_process_is_paused():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        stopwatch = Stopwatch(process.pid)
        assert [time.sleep(0.3) or stopwatch.read() for _ in range(3)] == [0, 0, 0]
        process.send_signal(signal.SIGCONT)
        assert [time.sleep(0.3) or stopwatch.read() for _ in range(4)][-1] > 0
        process.kill()


def test_a_debugger_still_stops_at_its_breakpoints():
    stops, line = [], endless.right.__code__.co_firstlineno + 1

    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            stops.append(frame.f_lineno)
            self.set_continue()

    def work():
        (debugger := Debugger()).set_break(endless.__file__, line)
        debugger.runcall(check, Exercise(right=len, cases=["2", "33"]), endless.right)
        debugger.clear_all_breaks()

    (thread := threading.Thread(target=work)).start()
    thread.join()
    assert stops.count(line) == 3  # a first call, and then the two cases


def test_a_check_can_be_profiled():
    def wins(text):
        return camel.winnings((line[:5], int(line[6:])) for line in text.splitlines())

    [finding] = cProfile.Profile().runcall(check, "camel_part1", wins).findings
    assert "the course's own camel.winnings" in finding.sentence


def test_every_instruction_has_a_line():
    code = endless.catches_and_goes_on.__code__
    assert None in [line for _, _, line in code.co_lines()]
    assert all(line_at(code, offset) for offset in range(0, len(code.co_code), 2))


@dataclass(order=True)
class Strength:
    value: object


def test_an_error_is_blamed_on_the_learners_line_and_not_a_librarys():
    for function in lambda: Counter([[1]]), lambda: Strength(1) < Strength("1"):
        [finding] = check(NOTHING, function).findings
        assert finding.lines == [function.__code__.co_firstlineno]
        assert "in <lambda>)" in finding.headline


def test_what_a_function_writes_to_standard_error_is_hidden(capsys):
    verdict = check(NOTHING, lambda: print("oh", file=sys.stderr))
    assert (capsys.readouterr().err, "printed is hidden" in repr(verdict)) == ("", True)


@pytest.mark.parametrize(
    "ending",
    [
        "assert Path('day7.txt').exists(); print(total(Path('day7.txt').read_text()))",
        "print(total(open('in/a.txt').read(os.path.getsize('in/a.txt'))))",
        "assert (p := Path(__file__).parent / 'data/input').is_file(); print(total(p.read_text()))",
        "sys.stdout.reconfigure(encoding='utf-8'); print(total(sys.stdin.read()))",
        "sys.stdout.buffer.write(b'%d' % total(sys.stdin.buffer.read().decode()))",
        "print(total(open(0).read())); sys.stdout.close()",
        "print(total(os.read(0, os.fstat(0).st_size).decode()), file=open(1, 'w'))",
        "print(total(open('/home/ada/day7/input.txt').read()))",
        "os.makedirs('out'); Path('out/r').write_text(str(total(open('i').read())))\n"
        "print(open('out/r').read())",
        "import tempfile\nwith tempfile.TemporaryDirectory() as d: open(d + '/x', 'w').close()\n"
        "print(total(sys.stdin.read()))",
    ],
)
def test_a_pasted_program_has_real_files_and_streams(ending):
    found = debug_source("camel", PROGRAM + ending)
    assert found.status == "passed", found


@pytest.mark.parametrize(
    "accident",
    [
        "os.remove('mine.txt')",
        "note = 'no system call here'  # and no subprocess",
        "os.remove(HERE + '/mine.txt')",
        "Path(HERE, 'mine.txt').write_text('gone')",
        "os.chdir(HERE); os.rename('mine.txt', 'theirs.txt'); os.mkdir('new')",
        "import shutil; shutil.rmtree(HERE, ignore_errors=True)",
        "sys.path.insert(0, 'lib'); os.environ['LEAK'] = '1'; sys.setrecursionlimit(10**5)",
        "print('oh dear', file=sys.stderr); import warnings; warnings.warn('oh')",
    ],
)
@pytest.mark.filterwarnings("ignore:oh")
def test_a_pasted_program_leaves_nothing_behind(accident, tmp_path, capsys):
    def state():
        files = {path: path.read_text() for path in tmp_path.iterdir()}
        return files, os.getcwd(), [*sys.path], dict(os.environ), sys.getrecursionlimit(), os.stat

    (tmp_path / "mine.txt").write_text("my work")
    before = state()
    source = f"{PROGRAM}HERE = {str(tmp_path)!r}\n{accident}\nprint(total(sys.stdin.read()))"
    assert debug_source("camel", source).status == "passed"
    assert (state(), capsys.readouterr().err) == (before, "")


@pytest.mark.slow
@pytest.mark.parametrize("loop", ["while True: pass", "while True: print('x' * 999)"])
def test_a_pasted_program_cannot_catch_its_stop(loop):
    source = f"{PROGRAM}try:\n    {loop}\nexcept: pass\nprint(total(sys.stdin.read()))"
    assert [finding.kind for finding in debug_source("camel", source).findings] == ["crash"]


@pytest.mark.parametrize(("reads", "more"), [("sys.stdin", []), ("open(sys.argv[1])", ["{}"])])
def test_a_command_cannot_overwrite_the_files_of_its_folder(reads, more, tmp_path):
    source = f"{PROGRAM}print(n := total({reads}.read())); Path('answer.txt').write_text(str(n))"
    (tmp_path / "solve.py").write_text(source)
    (tmp_path / "answer.txt").write_text("my real answer")
    assert debug("camel", [sys.executable, "-S", "solve.py", *more]).status == "passed"
    assert (tmp_path / "answer.txt").read_text() == "my real answer"
