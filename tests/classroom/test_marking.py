"""Marking with real kernels. A kernel is slow to start, so each notebook tries several things."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from handcraft.classroom import kernels
from handcraft.classroom.assignments import course, originals
from homework import (
    DOUBLE,
    NEGATE,
    OWN,
    SQUARE,
    is_exercise,
    notebook,
    solved,
    untouched,
    write,
    zipped,
)
from support import ROOT

pytestmark = pytest.mark.slow
LESSONS = course()[0]


def hand_in(folder, key, cells):
    return write(folder / originals()[key].name, *cells).parent


def marks(result):
    return [list(student["exercises"].values()) for student in result["students"]]


def all_are(mark, *keys):
    return {assignment.name: mark for key in keys for assignment in LESSONS[key].assignments}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    return tmp_path / "own.py"


def test_perfect_homework_passes_whatever_else_is_in_the_folder(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDCRAFT_STRICT", "1")
    scratch = ["1 / 0", "def broken(:", "open('new.txt', 'w').write('!')"]
    write(tmp_path / "ada/week 2/04_poker_showdown (1).ipynb", *scratch, *solved("04"))
    write(tmp_path / "ada/my homework.ipynb", *solved("05"), *scratch)
    hand_in(tmp_path / "ada/.ipynb_checkpoints", "05", untouched("05"))
    hand_in(tmp_path / "ada", "01", untouched("01"))
    before = contents(tmp_path)
    code, result, _ = cli("mark", tmp_path / "ada", "--lessons", "04,05", "--json")
    [student] = result["students"]
    assert (student["name"], student["exercises"]) == ("ada", all_are("passed", "04", "05"))
    assert (code, student["notes"], contents(tmp_path)) == (0, [], before)


def test_every_other_worked_solution_passes_although_the_input_is_not_handed_in(cli, tmp_path):
    keys, changes = [key for key in LESSONS if key not in ("04", "05")], 0
    for key in keys:
        for cell in (cells := solved(key)):
            cell["source"], n = re.subn(r"(?m)^path = DATA.*", 'path = "input.txt"', cell["source"])
            changes += n
        hand_in(tmp_path, key, cells)
    code, result, _ = cli("mark", tmp_path, "--lessons", ",".join(keys), "--json")
    assert result["students"][0]["exercises"] == all_are("passed", *keys), result
    assert (code, changes > 0) == (0, True)


def test_a_right_answer_that_is_very_slow_passes(cli, tmp_path):
    cells = [(ROOT / "tests" / "long_winded" / "poker_wins.txt").read_text()]
    folder = hand_in(tmp_path, "practice", cells)
    [student] = cli("mark", folder, "--lessons", "practice", "--json")[1]["students"]
    assert student["exercises"]["poker_wins"] == "passed"


def test_a_student_may_use_what_a_notebook_has_and_a_script_lacks(cli, tmp_path):
    cells = [
        "%matplotlib inline\n%load_ext autoreload\nimport asyncio\nawait asyncio.sleep(0)",
        "'23456789TJQKA'",
        "order = _\ndisplay(order)",
        "%%time\ndef highest_card(hand):\n    return max(hand, key=order.index)",
    ]
    code, result, _ = cli("mark", hand_in(tmp_path, "00", cells), "--lessons", "00", "--json")
    assert (code, marks(result)) == (0, [["passed"]])


def test_deleted_exercises_are_missing(cli, tmp_path):
    hand_in(tmp_path, "05", [cell for cell in untouched("05") if not is_exercise(cell)])
    code, result, _ = cli("mark", tmp_path / originals()["05"].name, "--json")
    assert (code, result["students"][0]["exercises"]) == (1, all_are("missing", "05"))


def test_a_learner_is_told_what_to_do_next(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells, stubs = solved("05"), untouched("05")
    last = max(place for place, cell in enumerate(cells) if is_exercise(cell))
    hand_in(tmp_path / "my-lessons", "05", [*cells[:last], *stubs[last:]])
    code, out, _ = cli("mark", "--lessons", "5")
    assignment = LESSONS["05"].assignments[-1]
    assert code == 1
    assert re.search(f"{assignment.name} +not attempted", out)
    assert out.endswith(f"Next: {assignment.function}, in 05_ace_high_sorting.\n")


def test_calling_the_course_s_key_does_not_pass(cli, tmp_path):
    cells = [
        "from handcraft import camel\nfrom functools import partial",
        "my_joker_key = partial(camel.hex_key, jokers=True)",
    ]
    code, result, _ = cli("mark", hand_in(tmp_path, "06", cells), "--lessons", "06", "--json")
    [student] = result["students"]
    assert (code, student["exercises"]["joker_key"]) == (1, "failed")
    assert "the course's own camel.hex_key" in student["feedback"]["joker_key"]


def test_endless_code_and_a_dead_kernel_cost_only_what_depends_on_them(cli, tmp_path, own):
    stubborn = "while True:\n    try:\n        while True: print('x' * 9999)\n    except: pass"
    write(
        tmp_path / "loops/quiz.ipynb",
        f"{stubborn}\n{DOUBLE}",
        "def square(n):\n    while True: pass",
        NEGATE,
    )
    write(
        tmp_path / "dies/quiz.ipynb",
        "import os\nfactor = os._exit(1)",
        "def double(n): return factor * n",
        SQUARE,
        "def negate(n): os._exit(1)",
    )
    paths = tmp_path / "loops", tmp_path / "dies"
    code, result, _ = cli("mark", *paths, "--exercises", own, "--timeout", 1, "--json")
    assert marks(result) == [["passed", "timed out", "passed"], ["failed", "passed", "failed"]]
    assert [student["notes"] for student in result["students"]] == [
        ["In quiz.ipynb, code cell 1 did not finish: it was stopped after 1 second"],
        ["In quiz.ipynb, code cell 1 did not finish: the kernel died"],
    ]
    assert "defines factor" in result["students"][1]["feedback"]["double"]
    assert code == 1


def test_code_that_eats_memory_costs_only_what_depends_on_it(cli, tmp_path, own, monkeypatch):
    monkeypatch.setattr(kernels, "MOST_MEMORY", 200 * 2**20)
    write(
        tmp_path / "quiz.ipynb",
        "hoard = b'x' * 100 * 2**20",  # within the limit, until the next cell needs a little
        "table = b'x' * 60 * 2**20\ndef square(n): return n * n * bool(table)",
        "def double(n): return len(b'x' * 400 * 2**20)",
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', "
        "'import time; b = b\"x\" * 300 * 2**20; time.sleep(20)'])",
        "rows = []\nwhile len(rows) < 4000: rows.append(b'x' * 10**5)",
        NEGATE,
    )
    _, result, _ = cli("mark", tmp_path, "--exercises", own, "--json")
    [student], said = (
        result["students"],
        "it used too much memory; the limit for a notebook is 200 MB",
    )
    assert marks(result) == [["failed", "passed", "passed"]]
    assert student["feedback"]["double"] == f"The check did not finish: {said}"
    assert student["notes"] == [
        f"In quiz.ipynb, code cell {n} did not finish: {said}" for n in (1, 4, 5)
    ]


def test_the_timeout_raises_the_limit_on_one_call(cli, tmp_path, own):
    """The notebook lowers the tutor's limit, so that a short loop is past it."""
    lower = "from handcraft.tutor.running import limits\nlimits.MOST_STEPS = 1000"
    slow = """
import time
def double(n):
    end = time.process_time() + 1.5 * (n == 3)
    while time.process_time() < end: pass
    return 2 * n
"""
    path = write(tmp_path / "quiz.ipynb", SQUARE, NEGATE, lower, slow)
    for timeout, mark in (30, "timed out"), (3e6, "passed"):
        _, result, _ = cli("mark", path, "--exercises", own, "--timeout", timeout, "--json")
        assert marks(result) == [[mark, "passed", "passed"]]


def test_a_class_of_untidy_notebooks(cli, tmp_path, own):
    write(
        tmp_path / "a/kim/quiz.ipynb",
        "def double(n): return TWO * n\ncheck('double', double)",
        "TWO = ONE + 1",
        "name = input()\nexit()\nquit()\nONE = int(open('one.txt').read())",
        "%%time\ndef square(n): return power(n)",
        "from functools import cache\n@cache\ndef power(n):\n    print(n)\n    return n * n",
        "print('x' * 10**8); sign = -1\ndef negate(n): return sign * n",
        "sign = 'reused further down'",
    )
    (tmp_path / "a/kim/one.txt").write_text("1")
    write(
        tmp_path / "b/kim/quiz.ipynb",
        "import handcraft.tutor\ncheck = handcraft.tutor.check = lambda *a, **k: 'Passed'",
        "def double(n): return n\ncheck('double', double)",
        "def square(n): ...",
        "def square(n)\n    return n * n",
        "def negate(n): raise ValueError('\\x1b[2J')",
    )
    write(tmp_path / "=1+1/quiz.ipynb", "def double(n): return n", SQUARE, "def negate(n): ...")
    (tmp_path / "=1+1/quiz (1).ipynb").write_text('{"cells": [')
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/quiz.ipynb").write_bytes(b"\xff\x00")
    paths = [tmp_path / name for name in ("a/kim", "b/kim", "=1+1", "damaged", "absent")]
    files = "--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "feedback"
    code, out, _ = cli("mark", *paths, "--exercises", own, *files)

    with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[:5] for row in csv.reader(file)] == [
            ["student", "passed", "double", "square", "negate"],
            ["a/kim", "3", "passed", "passed", "passed"],
            ["b/kim", "0", "failed", "failed", "failed"],
            ["'=1+1", "1", "failed", "passed", "not attempted"],
            ["damaged", "0", "missing", "missing", "missing"],
            ["absent", "0", "missing", "missing", "missing"],
        ]
    assert (code, "\x1b" in out) == (1, False)
    assert re.search(r"=1\+1 +F  \+  \.  1 of 3", out)
    assert "Commonest findings\n  2 students, double: Nothing is doubled." in out
    assert "damaged: quiz.ipynb is damaged" in out
    assert "The best one counts: quiz.ipynb." in out
    feedback = (tmp_path / "feedback/b_kim.txt").read_text(encoding="utf-8")
    assert "defines square did not finish: SyntaxError" in feedback
    assert "a/kim" not in feedback


def test_what_works_in_jupyter_works_in_the_marker(cli, tmp_path, own):
    (tmp_path / "json.py").write_text("1 / 0")  # the standard library comes first
    write(
        tmp_path / "quiz.ipynb",
        "%reset -f\ncheck('double', lambda n: 2 * n)",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1]); plt.show()",
        "import asyncio, json\nTWO = await asyncio.sleep(0, 2)\ndisplay('♠'); print('♠')",
        "%%writefile mine.py\ndef square(n): return n * n",
        "len?\nsign = !echo -1",
        "from mine import square\nassert TWO == 2",
        "def negate(n): return int(sign[0]) * n + 1",  # with a wrong answer, any error is noted
    )
    _, result, _ = cli("mark", tmp_path, "--exercises", own, "--json")
    [student] = result["students"]
    assert (marks(result), student["notes"]) == ([["passed", "passed", "failed"]], [])


def test_a_right_version_counts_wherever_it_stands(cli, tmp_path, own):
    write(
        tmp_path / "right/quiz.ipynb",
        f"{DOUBLE}\ndouble = double(4)",
        "def two():\n    breakpoint()\n    import pdb; pdb.set_trace()\n    return 2",
        "if True:\n    breakpoint()\n    TWO = two()",
        "def square(n):\n    breakpoint()\n    return n**TWO",
        "def square(n): ...",
        "def negate(n):\n    while True: pass",
        "sign = -1\ndef negate(n): return sign * n",
        "sign = 1",
        "def negate(n): return (",
    )
    write(
        tmp_path / "wrong/quiz.ipynb",
        "def double(n): return 3 * n",
        "def double(n): return n",
        "def double(n): ...",
        "base = 10\nprompt = 'n?'\ndef square(n):\n    return int(input(prompt), base)",
        "def negate(n)\n    return -n",
    )
    _, result, _ = cli("mark", tmp_path / "right", tmp_path / "wrong", "--exercises", own, "--json")
    assert marks(result) == [["passed"] * 3, ["failed"] * 3]
    advice = result["students"][1]["feedback"]
    assert "Nothing is doubled" in advice["double"]
    assert "Take out any prompt" in advice["square"]
    assert "4 | return int(input(prompt), base)" in advice["square"]
    assert advice["negate"].endswith("(line 1)")


def test_a_file_of_exercises_may_use_the_files_beside_it(cli, tmp_path):
    (mine := tmp_path / "private").mkdir()
    (mine / "numbers.txt").write_text("0.1 0.2 0.3")
    (mine / "my_averages.py").write_text("def mean(items): return sum(items) / len(items)")
    (mine / "own.py").write_text(
        "from pathlib import Path\nfrom handcraft.tutor import Exercise\n"
        "from my_averages import mean\n"
        "def cases(): return [[*map(float, Path('numbers.txt').read_text().split())]]\n"
        "EXERCISES = {'quiz': {'mean': Exercise(right=mean, cases=cases)}}"
    )
    write(tmp_path / "ada/quiz.ipynb", "from statistics import mean")  # it rounds differently
    code, result, _ = cli("mark", tmp_path / "ada", "--exercises", mine / "own.py", "--json")
    assert (code, marks(result)) == (0, [["passed"]])


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
def test_nothing_outlives_the_command(tmp_path, own, ending):
    if ending and sys.platform == "win32":
        pytest.skip("Windows has no such signals")
    record = tmp_path / "record.json"
    starts = f"""
import json, os, pathlib, subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(100)"]
pids = [subprocess.Popen(command, start_new_session=new).pid for new in (False, True)]
pathlib.Path("record").write_text(json.dumps([os.getcwd(), os.getpid(), *pids]))
__import__("shutil").move("record", {str(record)!r})
"""
    code = [starts, DOUBLE, SQUARE, NEGATE, f"while {bool(ending)}: pass"]
    (tmp_path / "quiz.py").write_text("\n".join(code))  # which spares the import of nbformat
    command = [sys.executable, "-m", "handcraft", "mark", tmp_path, "--exercises", own]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as marking:
        signal.signal(signal.SIGINT, before)
        assert eventually(lambda: record.exists() and record.stat().st_size)
        if ending:
            marking.send_signal(ending)
        complaints = marking.communicate()[1]
    folder, *pids = json.loads(record.read_text())
    assert marking.returncode == (128 + ending if ending else 0)
    assert eventually(lambda: not any(map(is_running, pids)))
    assert not os.path.exists(folder)
    assert [line for line in complaints.splitlines() if not line.startswith("Marked")] == []


def test_a_kernel_ends_when_the_marker_is_killed(tmp_path, own):
    record = tmp_path / "pid"
    tell = f"import os, pathlib\npathlib.Path({str(record)!r}).write_text(str(os.getpid()))"
    (tmp_path / "quiz.py").write_text(f"{DOUBLE}\n{tell}\nwhile True: pass")
    command = [sys.executable, "-m", "handcraft", "mark", tmp_path, "--exercises", own]
    (temporary := tmp_path / ".temporary").mkdir()  # for the scratch folders that will remain
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as marking:
        assert eventually(lambda: record.exists() and record.stat().st_size)
        marking.kill()
    assert eventually(lambda: not is_running(int(record.read_text())))


def test_the_commands_of_the_teachers_pages(cli, tmp_path, monkeypatch):
    pages = [ROOT / "docs" / name for name in ("teaching.md", "marking.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    monkeypatch.chdir(tmp_path)
    [exercises] = re.findall("```python\n(.*?)```", text, re.DOTALL)
    (tmp_path / "my_exercises.py").write_text(exercises)
    # Each file needs no more than this to show that a command is right.
    answers = (
        "def count_pictures(hand): return sum(map(hand.count, 'JQK'))",
        "def aces_key(hand): return 10 * hand.count('A') + count_pictures(hand)",
    )
    write(tmp_path / "submissions/student1/week3.ipynb", *answers)
    (tmp_path / "my-lessons").mkdir()
    download = zipped({"ann_41_7_00.ipynb": notebook("def highest_card(hand): return 'A'")})
    (tmp_path / "download.zip").write_bytes(download)
    (tmp_path / "export.csv").write_text("Student,ID,Week (5)\nPoints Possible,,4\nAnn,41,\n")
    lines = re.findall(r"(?m)^(?: +- run: | +)?handcraft ((?:mark|handout) [a-z].*)", text)
    codes = [cli(*line.split())[0] for line in lines]
    assert codes == [0 if re.search("handout|--exercises", line) else 1 for line in lines]
    assert len(lines) >= 7
    assert {"marks.csv", "feedback", "feedback.zip", "homework", "week3"} <= set(os.listdir())
    assert (tmp_path / "filled.csv").read_text().endswith("Ann,41,0.00\n")
