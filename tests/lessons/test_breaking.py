"""A fault in a helper fails the notebooks, and the first failure says what broke."""

import os
import re
import shutil
from typing import NamedTuple

import pytest

from support import LESSONS, ROOT

pytestmark = pytest.mark.slow


class Fault(NamedTuple):
    module: str
    right: str
    broken: str
    lesson: int  # the first that fails
    shown: list[str]  # a hand, its result before the fault and its result with it


TWO_PAIR, THREE = '    "221": "two pair",\n', '    "311": "three of a kind",\n'
SIGNATURE, HOUSE = '"".join(map(str, counts(cards)))', "list(next(affordable, NO_HOUSE))"
# fmt: off
FAULTS = [
    Fault("signatures", TWO_PAIR + THREE, THREE + TWO_PAIR, 0,
          ["7 7 3 2 7", "stored: Player 1 wins", "now: Player 2 wins"]),
    Fault("signatures", SIGNATURE, SIGNATURE + ".replace('41', '32')", 1,
          ["('22223', '41', '32')"]),
    Fault("camel", '"0123456789abcdef"', '"0123456789ABCDEF"', 0,
          ["KKQQA", "3ddcce", "3DDCCE"]),
    Fault("camel", "start=2 - len(wild)", "start=11", 3,
          ["J A A A A", "7 1 e e e e", "7 b e e e e"]),
    Fault("poker", "ranks = LOW_WHEEL", "pass", 4,
          ["5H 4S 3D 2C AH, straight", "AH 5H 4S 3D 2C, high card"]),
    Fault("poker", "if key == best]", "if key == best][:1]", 4,
          ["(('5H 6H 7H 4H 3H', '4D 6D 3D 7D 5D'), [0, 1], [0])"]),
    Fault("full_house", "price <= cap", "price < cap", 5,
          ["[6, 6, 6, 8, 8, 8, 5, 5, 1], [8, 5], [6, 5])"]),
    Fault("full_house", HOUSE, HOUSE + "[::-1]", 5,
          ["[6, 6, 6, 8, 8, 8, 5, 5, 1], [8, 5], [5, 8])"]),
    Fault("full_house", "14 if card == ACE else card", "card", 5,
          ["[1, 13], [13, 1])"]),
    Fault("full_house", "= checked_case(n, cap, faces)", "= checked_case(n, min(cap, 60), faces)",
          5, ["✗ Failed", "a cap of 62", "the answer is [12, 6]", "gives [12, 13]"]),
    Fault("census", "len(set(suitless_cards(wild)))", "0", 7,
          ["'J'", "'five of a kind': 373", "'five of a kind': 13"]),
    # These two show only in a picture, and only in a widget.
    Fault("show", "ruling.marked(player)", "()", 0,
          ["7 7 3 2 7", "wins, raised 7, 7 and 7.", "three of a kind, wins."]),
    Fault("widgets/camel_widgets", "hands).sentence", "hands).outcome", 0,
          ["widgets.duel()", "7 7 3 2 7", "three of a kind beats two pair"]),
]
# fmt: on


def break_a_copy(project, fault):
    """Copy the project, with one change."""
    for name in "helpers", "data", "notebooks":
        shutil.copytree(ROOT / name, project / name)
    for name in "conftest.py", "pyproject.toml":
        shutil.copy(ROOT / name, project)
    source = project / "helpers" / "handcraft" / f"{fault.module}.py"
    text = source.read_text(encoding="utf-8")
    assert fault.right in text, "This test needs another way to break the module."
    source.write_text(text.replace(fault.right, fault.broken), encoding="utf-8")


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.module)
def test_the_first_failure_shows_a_hand_and_both_results(nbval, tmp_path, monkeypatch, fault):
    break_a_copy(tmp_path, fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "helpers"), prepend=os.pathsep)
    code, report = nbval(tmp_path, "--nbval", "-x", f"notebooks/{LESSONS[fault.lesson].name}")
    assert code == pytest.ExitCode.TESTS_FAILED, report
    failure = report.partition("= FAILURES =")[2]
    assert [part for part in fault.shown if part not in failure] == [], failure
    assert not re.search(r"text/html|</\w+>", failure)
