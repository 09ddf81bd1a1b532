"""Taking the code out of a notebook, a script or a web page, without running it."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from symtable import symtable
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from handcraft.classroom.assignments import Lesson
from handcraft.errors import InputError
from handcraft.inputs.text import decode
from handcraft.tutor.running.scratch import is_a_shortage

_NOT_PYTHON = SyntaxError, ValueError, RuntimeError, MemoryError  # what parsing may raise
_NEW_CELL = re.compile(r"(?m)^# ?(?:In ?\[.*\]:|%%).*\n")  # in a script
_STARTS_CODE = re.compile(r"(def|class|import|from) \w|@\w|[\w, ]+ = ")
_CODE_CELL = re.compile(r"^hl-i?python\d?$")  # its class, in a page that Jupyter exported
_OWN_LINE = ["br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "pre"]
_LARGEST_EXPORT = 20 * 2**20  # bytes


class Cell(NamedTuple):
    """A cell, without its outputs."""

    is_code: bool
    source: str

    @property
    def may_be_run(self) -> bool:
        """Whether it is code, or a text that is no folded hint or solution."""
        return self.is_code or "<summary>" not in self.source


class Statement(NamedTuple):
    """A statement at the top level of a cell, or a whole cell that is not valid Python."""

    cell: str  # which one, in words
    source: str
    is_valid: bool

    def defines(self, name: str) -> bool:
        """Whether it gives a value to a name, or was meant to."""
        with suppress(KeyError, *_NOT_PYTHON):
            symbol = symtable(self.source, "cell", "exec").lookup(name)
            return symbol.is_assigned() or symbol.is_imported()
        return bool(re.search(rf"def {re.escape(name)}\b", self.source))


def nbformat() -> Any:
    """Import nbformat. That takes seconds, so it waits until a notebook is read or written."""
    return import_module("nbformat")


def is_notebook(path: Path) -> bool:
    """Whether a file is named as a notebook. A browser may have added an ending."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def may_hold_code(path: Path) -> bool:
    """Whether `read_cells` can read this kind of file."""
    return is_notebook(path) or path.suffix.lower() in (".py", ".html", ".htm")


def _is_python(source: str) -> bool:
    with suppress(*_NOT_PYTHON):
        return bool(ast.parse(source))
    return False


def code_in(text: str) -> list[str]:
    r"""The definitions and imports among some prose. A broken function is kept, for its error.

    >>> code_in("Here is mine:\n```python\ndef f(n):\n\n  return n\n```\nfrom me, with thanks")
    ['def f(n):\n\n  return n']
    """
    lines = text.replace("\xa0", " ").splitlines()
    pieces, start = list[str](), 0
    while start < len(lines):
        first, end = lines[start], start + 1
        if _STARTS_CODE.match(first.lstrip()):
            margin = first[: len(first) - len(first.lstrip())]
            inside = tuple(margin + character for character in " \t)]}#")
            while end < len(lines) and (
                not lines[end].strip()
                or lines[end].startswith(inside)
                or lines[end - 1].startswith(f"{margin}@")
            ):
                end += 1
            piece = textwrap.dedent("\n".join(lines[start:end])).rstrip()
            if _is_python(piece) or (piece.startswith("def ") and "return" in text):
                pieces.append(piece)
        start = end
    return pieces


def _code_in_a_page(text: str) -> list[str]:
    """The code cells of an exported notebook, or the code in a platform's online text."""
    from bs4 import BeautifulSoup  # not at the top, since every kernel imports this file

    page = BeautifulSoup(text, "html.parser", preserve_whitespace_tags={"pre", "p"})
    cells = [cell.get_text() for cell in page.find_all(class_=_CODE_CELL)]
    if cells or "<summary>Solution" in text:
        return cells
    for tag in page.find_all(_OWN_LINE):
        tag.insert_before("\n")
        tag.insert_after("" if tag.name == "br" else "\n")
    return code_in(page.get_text())


def _cells(path: Path) -> list[Cell]:
    if is_notebook(path):
        # `nbformat.read` would also validate it, and complain of much that does no harm.
        notebook = nbformat().convert(nbformat().reader.reads(decode(path.read_bytes())), 4)
        return [
            Cell(cell.cell_type == "code", cell.source.encode(errors="replace").decode())
            for cell in notebook.cells
        ]
    if path.stat().st_size > _LARGEST_EXPORT:
        return []
    text = re.sub(r"\r\n?", "\n", decode(path.read_bytes()))
    sources = _NEW_CELL.split(text) if path.suffix.lower() == ".py" else _code_in_a_page(text)
    return [Cell(True, source.strip("\n")) for source in sources if source.strip()]


def as_file(cells: list[Any]) -> bytes:
    """The file of a new notebook for Python."""
    v4 = nbformat().v4
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': kernel}))}\n".encode()


def read_cells(path: Path) -> list[Cell]:
    """The cells of a notebook, or the code of a script or a web page."""
    try:
        return _cells(path)
    except OSError as error:
        if is_a_shortage(error):
            raise
        raise InputError(f"cannot be read: {error.strerror}") from None
    except Exception:  # on a damaged notebook, nbformat can raise almost anything
        raise InputError("is damaged, or is not a notebook") from None


def code_cells(cells: Sequence[Cell]) -> list[tuple[str, str]]:
    """What to call each code cell in a message, and its code."""
    sources = (cell.source for cell in cells if cell.is_code)
    return [(f"code cell {number}", source) for number, source in enumerate(sources, start=1)]


def answers_in_text(cells: Sequence[Cell], lesson: Lesson) -> list[tuple[str, str]]:
    """The code of each Markdown or raw cell in which a student has answered an exercise."""
    found = []
    for cell in cells:
        if cell.may_be_run and not cell.is_code and cell.source not in lesson.sources:
            pieces = code_in(cell.source)
            if any(each.is_in(piece) for piece in pieces for each in lesson.assignments):
                found += [("a text cell", piece) for piece in pieces]
    return found


def statements(cells: Iterable[tuple[str, str]]) -> Iterator[Statement]:
    r"""The statements of some named cells. Empty lines keep each at its line number in its cell.

    >>> [each.source for each in statements([("a cell", "a = 1; b = 2\nc = 3")])]
    ['a = 1', 'b = 2', '\nc = 3']
    """
    for cell, source in cells:
        try:
            text = re.sub(r"\r\n?", "\n", source)
            python = TransformerManager().transform_cell(text)  # type: ignore[no-untyped-call]
            nodes = ast.parse(python).body
        except _NOT_PYTHON:
            yield Statement(cell, source, is_valid=False)
            continue
        for node in nodes:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            decorators = python.split("\n")[first - 1 : node.lineno - 1]
            lines = [*[""] * (first - 1), *decorators, ast.get_source_segment(python, node) or ""]
            yield Statement(cell, "\n".join(lines), is_valid=True)
