"""Running a learner's program in a copy of its folder, with limits on time, memory and output."""

import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from handcraft.errors import InputError, quote
from handcraft.inputs.text import decode
from handcraft.tutor.findings import FLOOD, HANG, MEMORY, Crash
from handcraft.tutor.running.limits import MOST_MEMORY, TOO_MUCH_MEMORY
from handcraft.tutor.running.processes import MemoryGauge, Stopwatch, kill, tidying_up_on_signals
from handcraft.tutor.running.runs import FLOODED, MAX_OUTPUT, Program, Run, crash_of, without_colour
from handcraft.tutor.running.scratch import (
    copy_file,
    copy_folders,
    inside,
    is_environment,
    scratch_folder,
)

_EXAMPLE = '-- python solve.py "{}"'
_SCRIPTS = {".py", ".sh"}  # that run only if they are named
_SOURCES = _SCRIPTS | {".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".lua", ".jl", ".R"}
_SOURCES |= {".java", ".kt", ".scala", ".go", ".rs", ".c", ".cc", ".cpp", ".h", ".cs", ".hs"}
_IMPORT = re.compile(r"\b(?:import|from|require|require_relative|include|mod|use)\b.*")
_LOOK_EVERY = 0.03  # seconds
FIRST_RUN, LEAST_FIRST_RUN = 6, 10  # times the limit, and seconds, since it may have to compile
_LINES = 100  # a longer input gets more time, in proportion
_AFTER_A_HANG, _LEAST_LIMIT = 8, 0.4  # times its slowest good run, and seconds


def _check(command: Sequence[str], input_name: str | None, timeout: float) -> None:
    if isinstance(command, str) or not command:
        raise InputError(f"give the command word by word after --, as in: {_EXAMPLE}")
    if "-encodedCommand" in command:
        raise InputError(f"PowerShell took {{}} for code of its own; put it in quotes: {_EXAMPLE}")
    if not 0 < timeout < math.inf:
        raise InputError(f"the time limit must be a positive number of seconds, not {timeout}")
    if input_name is not None:
        name = PurePath(input_name)
        if name.anchor or ".." in name.parts or not name.parts:
            raise InputError(
                f"{quote(input_name)} is not inside the scratch folder; "
                "give a relative name, such as input.txt"
            )


def _is_installed(program: Path) -> bool:
    """Whether a program is a tool such as an interpreter, and not the learner's own."""
    in_the_project = program.is_relative_to(Path.cwd())
    in_a_bin = program.parent.name in ("bin", "Scripts") or program.stem.startswith("python")
    is_hidden = in_the_project and program.relative_to(Path.cwd()).parts[0].startswith(".")
    is_a_tool = in_a_bin and (is_hidden or not in_the_project)
    return is_a_tool or any(map(is_environment, program.parents))


def _places_for(name: str, folders: Sequence[Path], files: Sequence[Path]) -> list[Path]:
    """Wherever a program might look for a name: where it runs, and beside its source."""
    parts = PurePath(name).parts
    existing = [path for path in files if path.parts[-len(parts) :] == parts]
    return list(dict.fromkeys([*(folder / name for folder in folders), *existing]))


def _with_their_imports(files: Sequence[Path], others: Sequence[Path]) -> dict[Path, str]:
    """The text of some source files, and of each of the others that they import or name."""
    texts, waiting, unread = dict[Path, str](), list(files), set(others) - set(files)
    while waiting:
        path = waiting.pop(0)
        text = texts[path] = decode(path.read_bytes())
        imported = set(re.findall(r"\w+", " ".join(_IMPORT.findall(text))))
        more = {each for each in unread if each.stem in imported or each.name in text}
        waiting, unread = waiting + sorted(more), unread - more
    return texts


class Command(Program):
    """A command, and how it takes its input."""

    def __init__(
        self, command: Sequence[str], input_name: str | None, timeout: float, scratch: Path
    ) -> None:
        self.timeout, self._has_hung = timeout, False
        self._good_runs: list[tuple[int, float]] = []  # the lines and the seconds of each
        self.words = [os.fspath(word) for word in command]
        self.on_stdin = input_name is None and not any("{}" in word for word in self.words)
        self.folder = inside(scratch, Path.cwd())
        self._root = inside(scratch, Path(Path.cwd().anchor))
        # Windows finds npm.cmd and its like only if it is told their whole names.
        self.words[0] = shutil.which(self.words[0]) or self.words[0]
        folders, files = self._move_into(scratch, has_folder=bool(os.path.dirname(command[0])))
        places = _places_for(input_name, folders, files) if input_name else [scratch / "input.txt"]
        self.places = [place for place in places if place.resolve().is_relative_to(scratch)]
        if not self.places:
            raise InputError(f"{quote(str(input_name))} is not inside the scratch folder")
        self._read_sources(files)
        self.words = [word.replace("{}", str(self.places[0])) for word in self.words]

    def _read_sources(self, copies: Sequence[Path]) -> None:
        """Find the program's text: in the files that the command names, as `solve.py` or as `Main`,
        or in the command itself, as after `-c`, or else in whatever it may have been built from.
        """
        files = [path for path in copies if path.suffix in _SOURCES]
        paths = [Path(os.path.abspath(self.folder / word)) for word in self.words]
        code = [w for w in self.words[1:] if re.search(r"[\s(>]", w) and not os.path.exists(w)]
        named = [path for path in paths if path in files]
        if not named and not code:
            stems = {path.stem for path in paths}
            named = sorted(
                (p for p in files if p.stem in stems), key=lambda p: p.suffix in _SCRIPTS
            )
        built = [] if code else [path for path in files if path.suffix not in _SCRIPTS]
        mentioned = [path for path in files if path.name in " ".join(code)]
        texts = _with_their_imports(named + mentioned or built, files)
        self.sources = {os.path.relpath(path, self.folder): text for path, text in texts.items()}
        self.sources[""] = "\n".join(code)
        self._script = named[0] if named else None
        self.source = texts[self._script] if self._script else "".join(code[:1])
        runs_python = PurePath(self.words[0]).name.startswith("python")
        self.is_python = runs_python or bool(
            named and named[0].suffix == ".py" and named[0] in paths
        )

    def run_in_its_place(self, source: str) -> None:
        if self._script:
            self._script.write_text(source, "utf-8")  # it is the copy
        else:
            self.words[self.words.index(self.source)] = source
        self.on_stdin = True

    def _move_into(self, scratch: Path, has_folder: bool) -> tuple[list[Path], list[Path]]:
        """Copy the current folder and those that the command names. Return folders and files."""
        values = dict(enumerate(re.sub(r"^--?[\w-]+=", "", word) for word in self.words))
        paths = {n: Path(os.path.abspath(v)) for n, v in values.items() if v and os.path.exists(v)}
        if 0 in paths and (not has_folder or _is_installed(paths[0])):
            self.words[0] = str(paths.pop(0))
        paths = {n: path for n, path in paths.items() if path.is_file() or path.is_dir()}
        folders = [Path.cwd(), *(path if path.is_dir() else path.parent for path in paths.values())]
        targets = {folder: inside(scratch, folder) for folder in folders}
        files = copy_folders(targets)
        for place, path in paths.items():
            if not (copy := inside(scratch, path)).exists():  # there was no room for it
                copy_file(path, copy)
                files.append(copy)
            if place == 0 or os.path.isabs(values[place]):
                self.words[place] = self.words[place].removesuffix(values[place]) + str(copy)
        return list(targets.values()), files

    def _limit(self, lines: int) -> float:
        """The seconds for a run. After a hang, the program's own good runs show what it needs."""
        if not self._good_runs:
            return (
                self.timeout if self._has_hung else max(FIRST_RUN * self.timeout, LEAST_FIRST_RUN)
            )
        usual = self.timeout * max(1, lines / _LINES)
        if not self._has_hung:
            return usual
        slowest = max(seconds for _, seconds in self._good_runs[1:] or self._good_runs)
        longest = max(_LINES, *(size for size, _ in self._good_runs))
        return min(usual, max(_LEAST_LIMIT, _AFTER_A_HANG * slowest) * max(1, lines / longest))

    def _wait(
        self, process: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]], lines: int
    ) -> Crash | None:
        """Wait until the process ends, or until it passes a limit, which is then returned."""
        start, limit, self.seconds = time.monotonic(), self._limit(lines), 0.0
        stopwatch, memory = Stopwatch(process.pid), MemoryGauge(process.pid)
        (waiter := threading.Thread(target=process.wait)).start()  # it wakes us at once at the end
        while True:
            waiter.join(_LOOK_EVERY)
            if sum(os.fstat(output.fileno()).st_size for output in outputs) > MAX_OUTPUT:
                return Crash(FLOODED, FLOOD)
            if not waiter.is_alive():
                self._good_runs.append((lines, time.monotonic() - start))
                return None
            if memory.read() > MOST_MEMORY:
                return Crash(TOO_MUCH_MEMORY, MEMORY)
            self.seconds = stopwatch.read()
            if self.seconds > limit:
                self._has_hung = True
                said = "did not end in the time that it was given, and was stopped"
                return Crash(f"{said}. It may be endless, or only slow: see --timeout", HANG)

    def _start(self, stdin: Any, out: IO[bytes], err: IO[bytes]) -> "subprocess.Popen[bytes]":
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PWD": str(self.folder)}
        try:
            return subprocess.Popen(
                self.words,
                stdin=stdin,
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env=env,
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(
                f"cannot run {quote(os.path.basename(self.words[0]))}: {error.strerror}; "
                f"give the command as you would type it, such as: {_EXAMPLE}"
            ) from None

    def _execute(self, stdin: Any, text: str) -> Run:
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            process = self._start(stdin, out, err)
            try:
                stopped = self._wait(process, [out, err], text.count("\n"))
            finally:
                if sys.platform != "win32" or process.poll() is None:  # or its number is free
                    kill(process.pid)
                process.wait()
            printed, complaint = (self._read(file) for file in (out, err))
        if not stopped and process.returncode:
            stopped = crash_of(process.returncode, complaint or printed)
        return Run(printed, complaint, stopped, error_line=self._error_line(complaint))

    def _read(self, file: IO[bytes]) -> str:
        file.seek(0)
        text = without_colour(file.read(MAX_OUTPUT).decode(errors="replace"))
        return text.replace(str(self._root), "")  # so that errors name the learner's own files

    def run(self, text: str, presses_enter: bool = False) -> Run:
        for place in self.places:
            try:
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(text.encode())
            except OSError as error:
                raise InputError(
                    f"cannot write the input as {quote(place.name)}: {error.strerror}"
                ) from None
        with tempfile.TemporaryFile() as stdin:
            stdin.write(text.encode() if self.on_stdin else b"")
            stdin.write(b"\n" if presses_enter else b"")
            stdin.seek(0)
            return self._execute(stdin, text)

    def _error_line(self, complaint: str) -> int:
        name = re.escape(self._script.name) if self._script else "<string>"
        if self.is_python:
            lines = re.findall(rf'File "(?:.*[/\\])?{name}", line (\d+)', complaint)[::-1]
        else:  # the innermost call comes first
            lines = re.findall(rf"\b{name}:(\d+)\b(?!.*warning)", complaint)
        return int(lines[0]) if lines else 0

    def reads(self, text: str) -> bool:
        if not self.on_stdin:
            with_it = self.run(text)
            for place in self.places:
                place.unlink(missing_ok=True)
            return self._execute(subprocess.DEVNULL, text) != with_it
        out, into = os.pipe()
        with open(out, "rb", buffering=0) as pipe:
            with open(into, "wb") as writer:
                writer.write(text.encode()[:1000])
            self._execute(pipe, text)
            return pipe.read() != text.encode()[:1000]


@contextmanager
def prepared(command: Sequence[str], input_name: str | None, timeout: float) -> Iterator[Command]:
    """A program that is ready to run. Nothing of it is left afterwards."""
    _check(command, input_name, timeout)
    with tidying_up_on_signals(), scratch_folder() as scratch:
        yield Command(command, input_name, timeout, scratch)
