"""A new Python for each notebook, in a scratch folder, watched for its time and its memory."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from threading import Event
from typing import BinaryIO, NamedTuple

import psutil

from handcraft.classroom.files import is_hidden
from handcraft.classroom.marks import TIMED_OUT, Mark, Marked
from handcraft.classroom.notebook_run import JOB, JOURNAL, NO_ROOM, Error, Job
from handcraft.classroom.submissions import File
from handcraft.inputs import DATA
from handcraft.tutor.running.processes import MemoryGauge, Stopwatch, kill
from handcraft.tutor.running.scratch import copy_folders, scratch_folder

MOST_MEMORY = 1500 * 2**20  # bytes, for a kernel and for each process that it starts
MOST_COPIED = 50 * 2**20  # bytes, of the files beside a notebook
START_LIMIT = 120  # seconds
_PROGRAM = "import sys; from handcraft.classroom.notebook_run import main; main(*sys.argv[1:])"
_SIGNS_OF_THE_FOLDER_ABOVE = '.."', "..'", "../", "..\\", ".parent", "dirname", "pardir"
_SETTINGS = {
    "HANDCRAFT_STRICT": "0",
    "MPLBACKEND": "agg",  # so that a chart opens no window
    "OPENBLAS_NUM_THREADS": "1",  # each core has a kernel already
    "PIP_NO_INDEX": "1",  # so that a stray %pip does not change the marker's packages
    "PYTHONIOENCODING": "utf-8:replace",  # so that any text can be printed
}


class Trouble(Exception):
    """The marker could not do its own work. This says nothing about the student's."""


class _Loss(NamedTuple):
    """The step that ended a kernel. It is empty if the kernel ended before its first step."""

    step: str
    error: Error
    was_killed: bool = False  # by the system, as happens when memory is short


def most_at_once() -> int:
    """A kernel for each core, as far as the free memory allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, int(psutil.virtual_memory().available) // MOST_MEMORY))


def _lay_out(file: File, code: str, handed_out: Mapping[str, bytes], place: Path) -> Path:
    """Copy the files that some code may need, and return the folder in which it is to run.

    Notebooks and the folder above can be a whole class's, so they come only if the code asks.
    """

    def may_be_opened(path: Path) -> bool:
        if path.suffix == ".ipynb" and "ipynb" not in code and "%run" not in code:
            return False
        return not (is_hidden(path.name) or path.is_symlink() or path.name == "node_modules")

    def is_code(path: Path) -> bool:
        return path.suffix in (".py", ".ipynb") and may_be_opened(path)

    top = place / (file.top.name or "work")
    folder = top / file.path.parent.relative_to(file.top)
    copy_folders({DATA: folder / "data"})
    for name, content in handed_out.items():
        (folder / name).write_bytes(content)
    copy_folders({file.path.parent: folder, file.top: top}, may_be_opened, MOST_COPIED)
    if any(sign in code for sign in _SIGNS_OF_THE_FOLDER_ABOVE):
        copy_folders({file.above: place}, is_code, MOST_COPIED)
    return folder


@contextmanager
def _kernel(scratch: Path, folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Start a kernel with nobody's IPython settings. Afterwards, stop it and its children."""
    places = dict.fromkeys(["IPYTHONDIR", "TMPDIR", "TEMP", "TMP"], str(scratch))
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM, scratch, str(os.getpid())],
        cwd=folder,
        env=os.environ | _SETTINGS | places,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # with the next line, this keeps Ctrl-C for the marker
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as process:
        try:
            yield process
        finally:
            kill(process.pid)


def _greediest(starts: list[tuple[str, int]], now: int) -> str:
    """The step that holds the most memory, given each step and the memory in use at its start.

    >>> _greediest([("takes", 10), ("frees", 90), ("hoards", 10), ("last", 70)], now=100)
    'hoards'
    """
    levels = [*(memory for _, memory in starts), now]
    never_freed = reversed(list(accumulate(reversed(levels), min)))
    held = [after - before for before, after in pairwise(never_freed)]
    return starts[held.index(max(held))][0] if held else ""


def _watch(process: subprocess.Popen[bytes], journal: BinaryIO, stopping: Event) -> Marked | _Loss:
    """Follow a kernel's journal until its result. Each entry starts the clock again."""
    step, limit, starts, unread = "", START_LIMIT, list[tuple[str, int]](), b""
    stopwatch, gauge = Stopwatch(process.pid), MemoryGauge(process.pid)
    most = f"the limit for a notebook is {MOST_MEMORY // 2**20:,} MB"
    too_much = Error(f"it used too much memory; {most}")
    while not stopping.is_set():
        code, memory = process.poll(), gauge.read()  # first, so that the journal is no older
        *lines, unread = (unread + journal.read()).split(b"\n")
        for entry in map(json.loads, lines):
            if entry.get("trouble"):
                raise Trouble(entry["trouble"])
            if "marks" in entry:
                marks = {name: Mark(*mark) for name, mark in entry["marks"].items()}
                return Marked(marks, entry["notes"])
            if entry["memory"] > MOST_MEMORY:
                return _Loss(_greediest(starts, entry["memory"]), too_much)
            if entry["step"] != step:
                starts.append((entry["step"], entry["memory"]))
            step, limit, stopwatch = entry["step"], entry["limit"], Stopwatch(process.pid)
        if code == NO_ROOM:
            raise Trouble("the kernel could not write in the temporary folder")
        if code is not None:
            was_killed = sys.platform != "win32" and code == -signal.SIGKILL
            return _Loss(step, Error("the kernel died"), was_killed)
        if memory > MOST_MEMORY and not lines:
            return _Loss(_greediest(starts, memory), too_much)
        if stopwatch.read() > limit:
            seconds = "1 second" if limit == 1 else f"{limit:g} seconds"
            return _Loss(step, Error(f"it was stopped after {seconds}", TIMED_OUT))
        time.sleep(0.05)
    raise Trouble("marking was stopped")


def run(job: Job, file: File, handed_out: Mapping[str, bytes], stopping: Event) -> Marked:
    """Mark a file's code. Each new start has one step fewer, so this ends.

    `handed_out` has the files that a student need not hand in. Another thread may set `stopping`.
    """
    code, was_killed = "\n".join(source for _, source in job.cells), False
    while True:
        with scratch_folder() as scratch, (scratch / JOURNAL).open("w+b", buffering=0) as journal:
            (scratch / JOB).write_bytes(pickle.dumps(job))
            with _kernel(scratch, _lay_out(file, code, handed_out, scratch / "work")) as process:
                result = _watch(process, journal, stopping)
        if isinstance(result, Marked):
            return result
        if result.was_killed and not was_killed:
            was_killed = True  # the first kill may be for memory that another program took
        elif not result.step or result.step in job.losses:
            raise Trouble(f"the kernel failed outside the student's code: {result.error.message}")
        else:
            job.losses[result.step] = result.error
