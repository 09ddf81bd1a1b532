"""The source of running code: which statement a line belongs to, and what stands around it."""

import ast
import dis
import linecache
import re
import warnings
from functools import lru_cache
from types import CodeType, FrameType

from handcraft.errors import visible
from handcraft.tutor.findings import Clue

Statement = ast.stmt | ast.ExceptHandler

_OUTSIDE = "LOAD_GLOBAL", "LOAD_NAME"


@lru_cache(maxsize=32)
def parsed(text: str) -> ast.Module:
    """The syntax of some text; an empty module if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _is_source_of(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    is_lambda = isinstance(node, ast.Lambda) and code.co_name == "<lambda>"
    return is_lambda and getattr(node, "lineno", 0) == code.co_firstlineno


def last_line(node: ast.AST) -> int:
    """The line on which a piece of code ends."""
    return getattr(node, "end_lineno", 0) or 0


def end_of_header(statement: Statement) -> int:
    """The last line of a statement, without the block that it may have."""
    if not hasattr(statement, "body") and not isinstance(statement, ast.Match):
        return last_line(statement)
    header = [each for each in ast.iter_child_nodes(statement) if isinstance(each, ast.expr)]
    return max([statement.lineno, *map(last_line, header)])


def names_in(node: ast.AST) -> set[str]:
    """The variables that a piece of code mentions."""
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def growing_list(loop: ast.AST) -> str:
    """The name of a list that a `for` loop both goes through and adds to, if there is one.

    >>> growing_list(ast.parse("for n, card in enumerate(cards): cards.append(card)").body[0])
    'cards'
    """
    match loop:
        case ast.For(iter=ast.Name(name) | ast.Call(ast.Name("enumerate"), [ast.Name(name), *_])):
            adding = rf"(?<![\w.]){name}(\.(append|extend|insert)\(| \+= \[)"
            return name if re.search(adding, ast.unparse(loop)) else ""
    return ""


@lru_cache(maxsize=512)
def globals_used(code: CodeType) -> frozenset[str]:
    """The names that some code, or any function inside it, looks up outside itself."""
    loads = (each for each in dis.get_instructions(code) if each.opname in _OUTSIDE)
    inner = (globals_used(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(each.argval for each in loads).union(*inner)


def _function_at(file_name: str, line: int) -> str:
    """The name of the innermost function that holds a line, if one does."""
    nodes = ast.walk(parsed("".join(linecache.getlines(file_name))))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return ["", *(each.name for each in functions if each.lineno <= line <= last_line(each))][-1]


def clue_at(file: str, line: int, change: str = "") -> Clue:
    """A line to look at, with its neighbours. It is that of an error, or of a `change`."""
    numbers = range(max(line - 2, 1), line + 2)
    near = {n: linecache.getline(file, n).rstrip().expandtabs(4)[:200] for n in numbers}
    listing = {n: visible(text) for n, text in near.items() if text or n == line}
    return Clue(file, line, listing, change, _function_at(file, line))


class ParsedCode:
    """The text and the syntax of one function, or of a program's top level. Both may be empty."""

    def __init__(self, code: CodeType) -> None:
        self.lines = [line.rstrip() for line in linecache.getlines(code.co_filename)]
        self.tree = parsed("\n".join(self.lines))
        own = (node for node in ast.walk(self.tree) if _is_source_of(node, code))
        self.node = next(own, self.tree)
        self._around: dict[int, list[Statement]] = {}
        for node in ast.walk(self.node):
            if isinstance(node, Statement) and node is not self.node:
                for line in range(node.lineno, last_line(node) + 1):
                    self._around.setdefault(line, []).append(node)

    def text(self, line: int) -> str:
        """One line, counted from 1."""
        return self.lines[line - 1] if 0 < line <= len(self.lines) else ""

    def around(self, line: int) -> list[Statement]:
        """The statements that hold a line, outermost first."""
        return self._around.get(line, [])

    def statement(self, line: int) -> Statement | None:
        """The statement that a line is part of. All of `if x: return` is one."""
        around = self.around(line)
        return next((each for each in around if each.lineno == around[-1].lineno), None)


@lru_cache(maxsize=512)
def _source_of(code: CodeType, file_name: str) -> ParsedCode:
    return ParsedCode(code)


def source_of(code: CodeType) -> ParsedCode:
    """The source of some code, read only once."""
    return _source_of(code, code.co_filename)  # code from two files can be equal


def line_at(code: CodeType, offset: int) -> int:
    """The line of an instruction. Some have none, and get that of the nearest before them."""
    lines = [line for start, _, line in code.co_lines() if line and start <= offset]
    return lines[-1] if lines else code.co_firstlineno


def line_of(frame: FrameType) -> int:
    """The line that a frame has reached."""
    return frame.f_lineno or line_at(frame.f_code, frame.f_lasti)
