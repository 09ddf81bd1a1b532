"""Which exercises have passed, and whether that is still true of the code that is saved.

`check` keeps a record beside the lessons. With each verdict it has a digest of every statement that
the function needed, so an edit to any of those shows without running anything.
"""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from handcraft.course.lessons import CHECK, EXERCISE, cells_of, has_tag
from handcraft.errors import InputError
from handcraft.inputs import LESSONS

# {"format": 1, "checks": {exercise: {"passed": bool, "needs": [digest], "notebook": digest}}}
# An upload in the live edition may add "also": the needs of other versions that passed.
RECORD, FORMAT = "handcraft-progress.json", 1
PASSED, UNSAVED, CHANGED = "passed", "passed, but that code is not saved", "changed since it passed"
FAILED, TO_DO = "not right yet", "to do"


class Entry(NamedTuple):
    """An exercise, and where it stands in the course."""

    name: str
    function: str
    lesson: str  # the name of the file
    heading: str


@cache
def entries() -> list[Entry]:
    """Every exercise, once, in the order of the course."""
    found: dict[str, Entry] = {}
    for path in sorted(LESSONS.glob("*.ipynb")):
        heading = ""
        for cell in cells_of(path):
            source = cell["source"]
            if cell["cell_type"] == "markdown":
                heading = [heading, *re.findall(r"(?m)^#+ (.+)", source)][-1]
            elif has_tag(cell, EXERCISE):
                for name, function in CHECK.findall(source):
                    found.setdefault(name, Entry(name, function, path.name, heading))
    return list(found.values())


class State(NamedTuple):
    """Where a learner stands with an exercise."""

    status: str
    notebook: str = ""  # the one that holds the answer which passed, if it is not the lesson


def _statements(cells: Iterable[str]) -> Iterator[ast.stmt]:
    for source in cells:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            yield from ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _digest_of_all(digests: set[str]) -> str:
    return _digest(" ".join(sorted(digests)))


def _names(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The global names that a statement gives a value, those that it changes, and those it uses."""
    nodes = list(ast.walk(statement))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    stored |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    used = {node.id for node in nodes if isinstance(node, ast.Name)} - stored
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}, set(), used
    parts = [n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)]
    return stored, {ast.unparse(part.value) for part in parts}, used


def _needs(exercise: str, cells: Iterable[str]) -> list[str]:
    """Digests of an exercise's last check, and of the statements before it that it depends on."""
    making: dict[str, list[ast.stmt]] = {}
    for statement in _statements(cells):
        given, changed, _ = _names(statement)
        making |= {name: [*making.get(name, []), statement] for name in changed}
        making |= {name: [statement] for name in given}
        if any(getattr(node, "value", None) == exercise for node in ast.walk(statement)):
            making[""] = [statement]
    needed, waiting = list[ast.stmt](), [""]
    while waiting:
        for statement in making.pop(waiting.pop(), []):
            needed.append(statement)
            waiting += _names(statement)[2]
    return sorted({_digest(ast.unparse(statement)) for statement in needed})


def _saved(path: Path) -> set[str]:
    """Digests of the statements in a notebook's file; none if it cannot be read."""
    try:
        cells = [cell["source"] for cell in cells_of(path) if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()
    return {_digest(ast.unparse(statement)) for statement in _statements(cells)}


def _read(folder: Path) -> dict[str, Any]:
    """The checks on record. A damaged record has none, and a newer format is refused."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        version = record["format"]
        checks = {} if version != FORMAT else dict(record["checks"])
        is_whole = all({"passed", "needs", "notebook"} <= set(each) for each in checks.values())
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    if version != FORMAT:
        raise InputError(f"{RECORD} was written by a newer Handcraft; update the course to use it")
    return checks if is_whole else {}


def note(entry: Entry, passed: bool, cells: Iterable[str]) -> None:
    """Record a verdict, if this is a learner's folder. `cells` are those that have been run."""
    folder = Path.cwd()
    if folder == LESSONS or not (folder / entry.lesson).is_file():
        return
    saved = _digest_of_all(_saved(folder / entry.lesson))
    check = {"passed": passed, "needs": _needs(entry.name, cells), "notebook": saved}
    with suppress(OSError, InputError):  # the verdict matters more than the record of it
        record = {"format": FORMAT, "checks": _read(folder) | {entry.name: check}}
        (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")


def states(folder: Path) -> dict[Entry, State]:
    """Where a learner stands with each exercise. A pass counts while a notebook has its code."""
    checks, saved_in = _read(folder), cache(_saved)
    notebooks = sorted(path.name for path in folder.glob("*.ipynb"))

    def state(entry: Entry) -> State:
        if not (check := checks.get(entry.name)):
            return State(TO_DO)
        if not check["passed"]:
            return State(FAILED)
        versions = [needs for needs in (check["needs"], *check.get("also", ())) if needs]
        for name in entry.lesson, *notebooks:
            if any(map(saved_in(folder / name).issuperset, versions)):
                return State(PASSED, "" if name == entry.lesson else name)
        is_as_it_was = _digest_of_all(saved_in(folder / entry.lesson)) == check["notebook"]
        return State(UNSAVED if is_as_it_was else CHANGED)

    return {entry: state(entry) for entry in entries()}


def after(entry: Entry) -> str:
    """What comes next, in words."""
    following = entries()[entries().index(entry) + 1 :]
    if not following:
        return "That was the last exercise. widgets.progress() shows whether any are left."
    key, name = following[0].lesson.partition("_")[0], following[0].function
    if following[0].lesson == entry.lesson:
        return f"Read on. The next exercise, {name}, is further down."
    where = f"lesson {key}" if key.isdigit() else "the practice notebook"
    return f"Finish this lesson. The next exercise, {name}, is in {where}."
