"""Running a learner's own program on one input: no shell, a time limit and a cap on output."""

import math
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from handcraft.errors import InputError, quote, visible

MAX_OUTPUT = 2**20
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PART_LABEL = re.compile(r"(?:part|task|star|answer|puzzle|p)[ _#]*[12]\b(?=\W*\d)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?")


class Run(NamedTuple):
    """What one run printed, or what went wrong with it."""

    integers: list[int]
    trouble: str = ""  # "crash", "hang" or "too much output"
    detail: str = ""


def integers_in(output: str) -> list[int]:
    """The integers that a program printed. A decimal fraction, such as a time, is not one.

    A number such as 6440.0 counts only if there is nothing better.

    >>> integers_in("Total: 6440 (0.03 s)")
    [6440]
    """
    numbers = [number for number in _NUMBER.findall(output) if len(number) < 100]
    exact = [int(number) for number in numbers if "." not in number]
    return exact or [int(number[:-2]) for number in numbers if number.endswith(".0")]


def _last_lines(text: str) -> str:
    return "\n".join(visible(line[:160]) for line in text.strip().splitlines()[-5:])


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """Stop the program and whatever it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@dataclass(frozen=True)
class Program:
    """A command, and how it takes its input."""

    command: Sequence[str]
    input_name: str | None = None
    timeout: float = 5
    both_parts: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.command, str) or not self.command:
            raise InputError("give the command word by word after --, as in: -- python solve.py {}")
        if not 0 < self.timeout < math.inf:
            raise InputError(
                f"the time limit must be a positive number of seconds, not {self.timeout}"
            )
        if self.input_name is not None:
            name = PurePath(self.input_name)
            if name.anchor or ".." in name.parts or not name.parts:
                raise InputError(
                    f"{quote(self.input_name)} is not inside the scratch folder; "
                    "give a relative name, such as input.txt"
                )

    def _arguments(self, path: Path) -> list[str]:
        def placed(word: str, is_program: bool) -> str:
            if "{}" in word:
                return word.replace("{}", str(path))
            if self.input_name is None or PurePath(word) == PurePath(self.input_name):
                return word
            # The program runs in the scratch folder, so the learner's own files need full paths.
            if is_program:
                return os.path.abspath(found) if (found := shutil.which(word)) else word
            return os.path.abspath(word) if os.path.exists(word) else word

        return [placed(os.fspath(word), n == 0) for n, word in enumerate(self.command)]

    def _wait(self, process: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]]) -> Run | None:
        deadline = time.monotonic() + self.timeout
        while True:
            finished = process.poll() is not None
            if sum(os.fstat(output.fileno()).st_size for output in outputs) > MAX_OUTPUT:
                return Run([], "too much output", "It printed more than 1 MiB, and was stopped.")
            if finished:
                return None
            if time.monotonic() > deadline:
                return Run([], "hang", f"It was stopped after {self.timeout:g} s (see --timeout).")
            time.sleep(0.002)

    def run(self, text: str) -> Run:
        """Run once, with the text as the input."""
        with (
            tempfile.TemporaryDirectory(prefix="handcraft-", ignore_cleanup_errors=True) as scratch,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            path = Path(scratch, self.input_name or "input.txt")
            as_file = any("{}" in os.fspath(word) for word in self.command)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
                with open(os.devnull if as_file else path, "rb") as stdin:
                    process = subprocess.Popen(
                        self._arguments(path),
                        stdin=stdin,
                        stdout=out,
                        stderr=err,
                        cwd=scratch if self.input_name else None,
                        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
                        start_new_session=True,
                    )
            except OSError as error:
                raise InputError(
                    f"cannot run {quote(os.fspath(self.command[0]))}: {error.strerror}; "
                    "give the command as you would type it, such as: -- python solve.py {}"
                ) from None
            try:
                stopped = self._wait(process, [out, err])
            finally:
                _kill(process)
            printed, complaint = (_read(file) for file in (out, err))
        if stopped:
            return stopped
        if process.returncode:
            last = _last_lines(complaint or printed)
            return Run([], "crash", f"It exited with code {process.returncode}.\n{last}".strip())
        plain = _COLOUR.sub("", printed)
        answers = _PART_LABEL.sub("", plain) if self.both_parts else plain
        return Run(integers_in(answers), detail=_last_lines(printed))


def _read(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode(errors="replace")
