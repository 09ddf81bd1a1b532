"""Running the source of a Python program inside this Python, for where there are no processes.

It gets what a process would have to itself: a main module, streams and a folder. Its files are
real, and all are in a scratch folder. This guards against accidents, and not against attacks.
"""

import ast
import builtins
import fileinput
import io
import linecache
import logging
import os
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

from handcraft.tutor.findings import ERROR, HANG, Crash
from handcraft.tutor.running.calls import attempt, is_theirs
from handcraft.tutor.running.runner import running
from handcraft.tutor.running.runs import Program, Run, typed, without_colour
from handcraft.tutor.running.scratch import inside, scratch_folder
from handcraft.tutor.running.syntax import parsed

NAME, INPUT = "your_program.py", "input.txt"
_ARGUMENTS = re.compile(r"argv|argparse|optparse|click|typer")  # unittest would take one for a test
_NOT_REDIRECTED = {"subprocess", "system", "popen", "sqlite3", "shelve", "dbm", "FileIO"}
_AFTER_A_HANG = 0.01  # of the usual budget; the program has failed, and only the cause is wanted
_LIKE_AN_INPUT = re.compile(r"\.(txt|in|dat|csv)$|input|^day\d+$", re.IGNORECASE)
_OPENING = [(builtins, "open"), (io, "open"), (os, "open")]
_ASKING = [(os, "stat"), (os, "access"), (os.path, "exists"), (os.path, "isfile")]
_REMOVING = [(os, "remove"), (os, "unlink")]
_CHANGING = ["chdir", "chmod", "lstat", "mkdir", "rmdir", "truncate"]


class Files:
    """Gives a path outside the scratch folder a stand-in inside it.

    A file that the program expects to find is made on the spot, with the input in it.
    """

    current: "Files | None" = None  # of the run that is going on

    def __init__(self, scratch: Path, text: str) -> None:
        self._scratch, self._content = scratch, text.encode()
        self._inputs, self.was_opened = set[Path](), False
        self.folder = inside(scratch, Path.cwd())
        self.folder.mkdir(parents=True)

    def _is_asked_by_the_program(self) -> bool:
        """Python opens files of its own to import a module, and so does the tutor."""
        frame: Any = sys._getframe(4)  # the caller of `_stand_in`
        while frame and not is_theirs(frame.f_code.co_filename):
            if frame.f_globals.get("__name__", "").startswith(("importlib", __package__)):
                return False
            frame = frame.f_back
        return frame is not None

    def _place(self, path: Any, options: dict[str, Any]) -> Path | None:
        """Where a path is in the scratch folder, or None if it is to be left alone."""
        is_relative_to_a_handle = any(options[name] for name in options if name.endswith("dir_fd"))
        if not isinstance(path, str | bytes | os.PathLike) or is_relative_to_a_handle:
            return None
        if not self._is_asked_by_the_program() or path == os.devnull:
            return None
        whole = Path(os.path.abspath(os.fsdecode(path)))
        if whole.is_relative_to(self._scratch):
            return whole
        if not is_theirs(str(whole)):  # a library's own data
            return None
        place = inside(self._scratch, whole)
        with suppress(OSError):
            (place if whole.is_dir() else place.parent).mkdir(parents=True, exist_ok=True)
        return place

    def _provide(self, place: Path) -> None:
        with suppress(OSError):
            if not place.exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(self._content)
                self._inputs.add(place)

    def _open(self, real: Callable[..., Any], file: Any, *more: Any, **options: Any) -> Any:
        mode = more[0] if more else options.get("flags", options.get("mode", "r"))
        if file in (1, 2, "/dev/stdout", "/dev/stderr"):
            stream = sys.stdout if file in (1, "/dev/stdout") else sys.stderr
            return stream.buffer if "b" in str(mode) else stream
        if place := self._place("standard input" if file == 0 else file, options):
            if "r" in mode if isinstance(mode, str) else not mode & os.O_CREAT:
                self._provide(place)
                self.was_opened |= place in self._inputs
            options.pop("closefd", None)
        return real(str(place) if place else file, *more, **options)

    def _ask(self, real: Callable[..., Any], path: Any, *more: Any, **options: Any) -> Any:
        place = self._place(path, options)
        if place and not self._inputs and _LIKE_AN_INPUT.search(place.name):
            self._provide(place)
        return real(place or path, *more, **options)

    def _remove(self, real: Callable[..., Any], path: Any, **options: Any) -> Any:
        if place := self._place(path, options):
            self._provide(place)
            self._inputs.discard(place)
        return real(place or path, **options)

    def _change(self, real: Callable[..., Any], path: Any, *more: Any, **options: Any) -> Any:
        return real(self._place(path, options) or path, *more, **options)

    def _move(self, real: Callable[..., Any], source: Any, target: Any, **options: Any) -> Any:
        if place := self._place(source, options):
            self._provide(place)
        return real(place or source, self._place(target, options) or target, **options)

    def _standard(self, real: Callable[..., Any], handle: int, *more: Any) -> Any:
        return real(handle or sys.stdin.fileno(), *more)

    @contextmanager
    def redirected(self) -> Iterator[None]:
        """Send the program's own paths to the scratch folder."""
        table: dict[Callable[..., Any], list[Any]] = {
            Files._open: _OPENING,
            Files._ask: _ASKING,
            Files._remove: _REMOVING,
            Files._change: [(os, name) for name in _CHANGING],
            Files._move: [(os, "rename"), (os, "replace")],
            Files._standard: [(os, "read"), (os, "fstat")],
        }
        with patch.object(Files, "current", self), ExitStack() as stack:
            for method, functions in table.items():
                for module, name in functions:
                    changed = partial(_stand_in, method, getattr(module, name))
                    stack.enter_context(patch.object(module, name, changed))
            yield


def _stand_in(
    method: Callable[..., Any], real: Callable[..., Any], /, *more: Any, **options: Any
) -> Any:
    """A library that is imported during a run may keep this, so it must serve later ones too."""
    return (
        method(Files.current, real, *more, **options) if Files.current else real(*more, **options)
    )


@contextmanager
def _as_main(file: Path, arguments: list[str]) -> Iterator[dict[str, Any]]:
    """The variables of a new main module, which is where unittest and doctest look."""
    module, root = ModuleType("__main__"), logging.root
    module.__file__ = str(file)
    with ExitStack() as stack:
        stack.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
        stack.callback(root.setLevel, root.level)
        stack.callback(fileinput.close)
        changes: list[Any] = [
            # The learner's own modules are still found, in the folder that we are leaving.
            patch.multiple(
                sys, argv=[file.name, *arguments], path=[*map(os.path.abspath, sys.path)]
            ),
            patch.multiple(builtins, exit=sys.exit, quit=sys.exit, create=True),
            patch.dict(os.environ),
            # A handler from an earlier run would still write to that run's output.
            patch.object(root, "handlers", []),
            patch.object(root.manager, "loggerDict", {}),
            warnings.catch_warnings(),
            chdir(file.parent),
        ]
        for change in changes:
            stack.enter_context(change)
        root.setLevel(logging.WARNING)
        sys.modules["__main__"] = module
        yield vars(module)


def _typed_answer(files: Files, presses_enter: bool, prompt: object = "") -> str:
    """Stands in for `input`. An early prompt for a file gets the name of the input."""
    if not files.was_opened:
        return INPUT if "file" in str(prompt).lower() else typed()
    if not presses_enter:
        raise EOFError("EOF when reading a line")
    return ""


def as_a_file(source: str) -> str:
    """The name of a file from which tracebacks, and the tutor, can now read this source."""
    linecache.cache[NAME] = (len(source), None, [f"{n}\n" for n in source.split("\n")], NAME)
    return NAME


def _execute(code: CodeType, variables: dict[str, Any]) -> None:
    try:
        exec(code, variables)
    except SystemExit as stop:
        if stop.code:
            raise


def _names_in_code(source: str) -> set[str]:
    """The attributes and imports that a program uses. A word in a text or a comment is neither."""
    fields = "attr", "name", "module"
    names = (getattr(node, each, None) for node in ast.walk(parsed(source)) for each in fields)
    return {part for name in names if isinstance(name, str) for part in name.split(".")}


class Pasted(Program):
    """The source of a program. It has the learner's own permissions: this is no sandbox."""

    def __init__(self, source: str) -> None:
        self.source, self.sources, self.is_python = source, {"": source}, True
        self.reaches_real_files = not _NOT_REDIRECTED.isdisjoint(_names_in_code(source))
        self._was_read, self._share = False, 1.0
        self.run_in_its_place(source)

    def run_in_its_place(self, source: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            self._code = attempt(compile, source, as_a_file(source), "exec")

    @contextmanager
    def _surroundings(self, text: str) -> Iterator[tuple[Files, dict[str, Any]]]:
        with scratch_folder() as scratch:
            files = Files(scratch, text)
            (files.folder / NAME).write_text(self.source, "utf-8", "replace")
            arguments = [INPUT] if _ARGUMENTS.search(self.source) else []
            with _as_main(files.folder / NAME, arguments) as variables, files.redirected():
                yield files, variables

    def run(self, text: str, presses_enter: bool = False) -> Run:
        if isinstance(self._code, Crash):
            return Run(crash=self._code, error_line=getattr(self._code.error, "lineno", 0) or 0)
        with tempfile.TemporaryFile(buffering=0) as keyboard:
            keyboard.write((f"{text}\n" if presses_enter else text).encode())
            keyboard.seek(0)
            with (
                open(keyboard.fileno(), encoding="utf-8", closefd=False) as stdin,
                self._surroundings(text) as (files, variables),
                running() as runner,
                patch.object(sys, "stdin", stdin),
                patch.object(builtins, "input", partial(_typed_answer, files, presses_enter)),
            ):
                runner.share, runner.characters, runner.stops_a_flood = self._share, len(text), True
                start = time.process_time()
                run = runner.run(_execute, (self._code, variables))
                self.seconds = time.process_time() - start
                self._was_read = files.was_opened or keyboard.tell() > 0
        if run.crash and run.crash.problem == HANG:
            self._share = _AFTER_A_HANG
        if run.crash and run.crash.problem != ERROR:  # its traceback would keep its memory in use
            traceback.clear_frames(run.crash.error.__traceback__ if run.crash.error else None)
            variables.clear()
        entries = traceback.walk_tb(getattr(run.crash and run.crash.error, "__traceback__", None))
        lines = [line or 0 for frame, line in entries if frame.f_code.co_filename == NAME]
        return run._replace(printed=without_colour(run.printed), error_line=[0, *lines][-1])

    def reads(self, text: str) -> bool:
        self.run(text)
        return self._was_read
