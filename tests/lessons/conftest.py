import ast
import re

import pytest
from nbval.plugin import IPyNbCell

from support import LESSONS

# A picture, a widget, a question, a replay or a check. A second run cannot change those.
ONLY_SHOWS = re.compile(r"(show\.\w+|widgets\.\w+|ask|watch|check)\(")


def computes(cell):
    return not all(ONLY_SHOWS.match(ast.unparse(each)) for each in ast.parse(cell.source).body)


def with_a_second_run(item):
    yield item
    if isinstance(item, IPyNbCell) and item.path in LESSONS and computes(item.cell):
        same = {"cell_num": item.cell_num, "cell": item.cell, "options": item.options}
        yield IPyNbCell.from_parent(item.parent, name=f"{item.name}, run a second time", **same)


def pytest_collection_modifyitems(items):
    """A lesson's cell must give the same result when it is run twice, so nbval runs it again."""
    items[:] = [each for item in items for each in with_a_second_run(item)]


@pytest.fixture
def nbval(capsys, monkeypatch):
    """Runs pytest in a folder, with nbval and no other test tools, for its exit code and report."""

    def run(folder, *arguments):
        monkeypatch.chdir(folder)
        monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        code = pytest.main(["-p", "nbval.plugin", "--import-mode=importlib", "-q", *arguments])
        return code, re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)

    return run
