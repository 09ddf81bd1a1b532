"""The marker's own trouble never becomes a student's mark."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from handcraft.classroom import kernels, marking
from handcraft.classroom.marking import Marker
from handcraft.classroom.marks import Mark, Marked
from homework import DOUBLE, NEGATE, OWN, SQUARE, spread, write

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit or signal")
FULL = OSError(errno.ENOSPC, "No space left on device")
MARK = ["mark", "class/*", "--exercises", "own.py", "--csv", "marks.csv"]


@pytest.fixture(autouse=True)
def _a_class(tmp_path, elsewhere):
    (tmp_path / "own.py").write_text(OWN)
    for name in "abcde":
        spread(tmp_path / "class" / name, {"quiz.py": "\n".join([DOUBLE, SQUARE, NEGATE])})


@pytest.fixture
def without_kernels(monkeypatch):
    """Everybody passes, after a function of the test's own has seen their name."""

    def use(before, status="passed"):
        def mark(self, student, lesson):
            before(student.name)
            return Marked({each.name: Mark(status) for each in lesson.assignments})

        monkeypatch.setattr(Marker, "mark", mark)

    return use


def names_in(path):
    return "".join(line[1] for line in path.read_text(encoding="utf-8").splitlines()[1:])


def test_work_that_meets_trouble_is_tried_again_alone(cli, monkeypatch, without_kernels):
    busy, refused = [], []

    def short_of_files(name):
        busy.append(name)
        time.sleep(0.05)
        is_crowded = len(busy) > 1
        busy.remove(name)
        if is_crowded:
            refused.append(name)
            raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(kernels, "most_at_once", lambda: 8)
    without_kernels(short_of_files)
    assert cli(*MARK)[0] == 0
    assert refused


def test_trouble_that_lasts_leaves_a_student_unmarked(cli, tmp_path, without_kernels):
    without_kernels(lambda name: 1 / (name != "b"))
    code, result, err = cli(*MARK, "--json")
    assert (code, list(result["unmarked"]), names_in(tmp_path / "marks.csv")) == (2, ["b"], "acde")
    assert "could not mark b: ZeroDivisionError" in err


def test_a_full_temporary_folder_gives_no_marks(cli, tmp_path, monkeypatch):
    def copy(*arguments):
        raise FULL

    monkeypatch.setattr(shutil, "copy2", copy)
    code, out, err = cli(*MARK)
    assert (code, out, "No space left on device" in err) == (2, "", True)
    assert not (tmp_path / "marks.csv").exists()


def test_an_interrupt_keeps_the_marks_so_far_and_the_earlier_table(
    cli, tmp_path, monkeypatch, without_kernels
):
    without_kernels(str, "failed")
    cli(*MARK)
    without_kernels(str)
    wait, ended = marking.wait, []

    def until_two_have_ended(jobs, *others):
        if len(ended) == 2:
            raise KeyboardInterrupt
        ended.append(next(iter(jobs)))
        return wait(ended[-1:])

    monkeypatch.setattr(marking, "wait", until_two_have_ended)
    code, out, err = cli(*MARK)
    assert (code, "3 of 3" in out, "These have no marks: c, d and e." in err) == (130, True, True)
    rows = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert [row[:7] for row in rows] == ['"a","3"', '"b","3"', '"c","0"', '"d","0"', '"e","0"']


def test_a_full_disk_leaves_the_earlier_table_whole(cli, tmp_path, monkeypatch, without_kernels):
    def fsync(file):
        raise FULL

    without_kernels(str, "failed")
    cli(*MARK)
    before = (tmp_path / "marks.csv").read_bytes()
    without_kernels(str)
    monkeypatch.setattr(os, "fsync", fsync)
    code, out, err = cli(*MARK)
    assert (code, "3 of 3" in out, "marks.csv" in err) == (2, True, True)
    assert (tmp_path / "marks.csv").read_bytes() == before
    assert sorted(os.listdir()) == [".marks.csv.handcraft", "class", "marks.csv", "own.py"]


@posix
@pytest.mark.slow
def test_few_open_files_give_true_marks():
    command = 'ulimit -n 40; exec "$0" -m handcraft mark class/a class/b --exercises own.py'
    done = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("3 of 3")) == (0, 2), done


@posix
@pytest.mark.slow
def test_a_shortage_inside_a_kernel_is_tried_again(cli, tmp_path):
    """First the disk is full, and then the system kills the kernel for its memory."""
    once = f"""
import os, pathlib
def is_first(name):
    path = pathlib.Path({str(tmp_path)!r}, name)
    return not path.exists() and not path.touch()
def factor():
    if is_first("full"): raise OSError({errno.ENOSPC}, "No space left on device")
    if is_first("killed"): os.kill(os.getpid(), {int(signal.SIGKILL)})
    return 2
TWO = factor()
"""
    write(tmp_path / "f/quiz.ipynb", once, "def double(n): return TWO * n", SQUARE, NEGATE)
    code, result, _ = cli("mark", "f", "--exercises", "own.py", "--json")
    assert (code, result["students"][0]["notes"]) == (0, [])
    assert (tmp_path / "killed").exists()
