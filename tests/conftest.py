import json
import os
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

from handcraft.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

BROWSER, LEFT_OUT = Path(__file__).with_name("browser"), Path(__file__).with_name("left_out")
collect_ignore = [LEFT_OUT.name]

# The tests start Python some hundreds of times. These make each start quick.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), str(LEFT_OUT)]))


def pytest_addoption(parser):
    parser.addoption("--browser", action="store_true", help="run the tests that need a browser")
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask about a path that is named on the command line."""
    if collection_path == BROWSER and not config.option.browser:
        return True
    return None


def is_wanted(item, options):
    if options.browser:
        return item.path.parent == BROWSER
    return not (options.quick and item.get_closest_marker("slow"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Whatever starts a browser or runs a notebook is slow.

    The notebooks go first, since theirs are the failures that a reader can follow. Then come the
    longest files, so that the workers end together.
    """
    for item in items:
        if item.path.suffix == ".ipynb" or item.path.parent == BROWSER:
            item.add_marker("slow")
    config.hook.pytest_deselected(items=[i for i in items if not is_wanted(i, config.option)])
    items[:] = [item for item in items if is_wanted(item, config.option)]
    items.sort(key=lambda item: item.path.parent.name not in ("lessons", "classroom", "tutor"))
    items.sort(key=lambda item: item.path.suffix != ".ipynb")


@pytest.fixture(autouse=True)
def _not_strict(monkeypatch):
    monkeypatch.delenv("HANDCRAFT_STRICT", raising=False)


@pytest.fixture
def no_search(monkeypatch):
    """For tests that never look at the line of an edit, so that they do not wait for one."""
    monkeypatch.setattr("handcraft.tutor.checking.helping.find_an_edit", lambda *arguments: None)


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """An empty current folder, since `debug` copies the one that it is in."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run a command, for its exit code, its output (parsed, with --json) and its errors."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return code, json.loads(out) if out and "--json" in arguments else out, err

    return run


@pytest.fixture
def cell(tmp_path_factory):
    """Runs some source in a file of its own, as a notebook runs a cell, and gives its names."""
    folder, names = tmp_path_factory.mktemp("cells"), {"__name__": "__main__"}

    def run(source):
        path = folder / f"cell{len(list(folder.iterdir()))}.py"
        path.write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        exec(compile(path.read_bytes(), path, "exec"), names)
        return names

    return run
