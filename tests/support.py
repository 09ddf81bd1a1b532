"""Small inputs with known answers, shared by the tests."""

import os
from pathlib import Path

from handcraft import InputError, widgets
from handcraft.games import game_of
from handcraft.inputs import DATA

PANELS = [name for name in widgets.__all__ if name != "progress"]
ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
# The course is what the README links to. A user's own notebook need not follow its style.
_README = (ROOT / "README.md").read_text(encoding="utf-8")
LESSONS = [path for path in NOTEBOOKS if f"](notebooks/{path.name})" in _README]

CAMEL = (DATA / "camel_sample.txt").read_text()
POKER = (DATA / "poker_sample.txt").read_text()
HOUSE = (DATA / "full_house_sample.txt").read_text()
SAMPLES = {
    "camel": (CAMEL, {"hands": 5, "part1": 6440, "part2": 5905}),
    "poker": (POKER, {"rounds": 5, "wins": [4, 1], "ties": 0}),
    "full-house": (HOUSE, {"answers": [[8, 5], [6, 9], [0, 0], [1, 13]]}),
}


def solved(puzzle, content, wheel=True):
    """The answer, or the message of a refusal, and the warnings."""
    warnings = []
    content = content.encode() if isinstance(content, str) else content
    game = game_of(puzzle)
    switches = dict.fromkeys(game.switches, wheel)
    try:
        return game.solve(game.reader(content, warnings.append), **switches), warnings
    except InputError as error:
        return str(error), warnings


def importing_from(folder):
    """The environment for a Python that looks in a folder first."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), os.environ["PYTHONPATH"]])}
