"""What a program's text shows before it runs: where it looks for files, and if it is a function."""

import ast
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from handcraft.tutor.running.calls import attempt

_COMMENT = re.compile(r"(^|\s)(#|//).*")
_IMPORT = re.compile(r"^\s*import\b[^;]*|sys\.path\.\w+\([^)]*|\brequire\([^)]*")
_DOWNLOAD = re.compile(
    r"\b(urlopen|urlretrieve|requests\.\w+|httpx\.\w+|fetch|https?\.[gG]et|openStream|get_data) *\("
    r"|\b(aocd|HttpClient)\b"
)
# It follows a quote, or a shell's >. After a +, as in `folder + "/input.txt"`, it is only an end.
_ABSOLUTE_PATH = re.compile(
    r"""(?<!\+)(?<!\+ )(?:["'`]|> *)"""
    r"""((?:/(?!dev/|proc/|(?:usr/)?bin/)(?=[\w.])|~/|[A-Za-z]:[\\/]|\\\\\\\\\w)[^"'`]*)"""
)
_HOME = re.compile(
    r"""Path\.home\(\)|expanduser|home_?dir\(\)|UserHomeDir|Dir\.home|user\.home|\$HOME"""
    r"""|(?<=["'.])(HOME|USERPROFILE)\b"""
)
_READS = re.compile(r"input|open|stdin|argv|fileinput|read_text")
_DRIVER = (
    "_n, _cap, *_faces = map(int, input().split() + input().split())\n"
    "print('It returns', {}(_n, _cap, _faces))"
)


class Mention(NamedTuple):
    """Some text in a program, and where it stands."""

    text: str
    file: str
    line: int


def _code(sources: Mapping[str, str]) -> Iterator[Mention]:
    """Each line of each file, without its comment."""
    for file, source in sources.items():
        for number, line in enumerate(source.split("\n"), start=1):
            yield Mention(_COMMENT.sub("", line), file, number)


def download_in(sources: Mapping[str, str]) -> Mention | None:
    """The first line that looks as if it downloads something."""
    return next((line for line in _code(sources) if _DOWNLOAD.search(line.text)), None)


def absolute_paths(sources: Mapping[str, str]) -> Iterator[Mention]:
    """The paths that lead out of any scratch folder, but for those of imports.

    >>> [*absolute_paths({"a.py": 'import sys\\nopen("/home/ada/day7.txt")'})]
    [Mention(text='/home/ada/day7.txt', file='a.py', line=2)]
    """
    for line in _code(sources):
        code = _IMPORT.sub("", line.text)
        yield from (line._replace(text=path) for path in _ABSOLUTE_PATH.findall(code))
        if _HOME.search(code):
            yield line._replace(text="~")


def is_real(path: str) -> bool:
    """Whether a path exists on this computer, or could be made in one of its folders."""
    whole = Path(os.path.expanduser(path))
    folders = (each for each in whole.parents[:-1] if os.path.exists(each))
    return whole.is_absolute() and (os.path.exists(whole) or os.access(next(folders, ""), os.W_OK))


def _functions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Each function and method of a program, with the code that names it in a call."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
            yield from ((f"{node.name}().{each.name}", each) for each in methods)


def _callee(tree: ast.Module) -> str:
    """The function of three arguments that is called `solution` or, failing that, the last one."""
    found = [
        name
        for name, function in _functions(tree)
        if len({each.arg for each in function.args.args} - {"self", "cls"}) == 3
    ]
    return max(reversed(found), key=lambda name: name.endswith("solution"), default="")


def _is_a_test(statement: ast.stmt, name: str) -> bool:
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    calls_it = re.search(rf"\b({name}|print|main)\(|__main__", ast.unparse(statement))
    return not is_definition and bool(calls_it or isinstance(statement, ast.Assert))


def with_a_driver(source: str) -> tuple[str, str] | None:
    """A full house as it is handed in: its function's name, and a program that calls it.

    Its lines keep their numbers. None, if the source has no such function, or reads an input.

    >>> name, program = with_a_driver("def best(n, cap, faces): pass\\nprint(best(0, 0, []))")
    >>> name, program.splitlines()[:2]
    ('best', ['def best(n, cap, faces): pass', ''])
    """
    tree = attempt(ast.parse, source)
    if not isinstance(tree, ast.Module) or not (callee := _callee(tree)):
        return None
    names = (getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree))
    if any(map(_READS.fullmatch, names)):
        return None
    lines, name = source.split("\n"), callee.rpartition(".")[2]
    for statement in tree.body:
        if _is_a_test(statement, name):
            first, last = statement.lineno - 1, statement.end_lineno or statement.lineno
            lines[first:last] = [""] * (last - first)
    return name, "\n".join([*lines, f"exec({_DRIVER.format(callee)!r})\n"])
