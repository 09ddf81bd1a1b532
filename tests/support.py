"""Small inputs with known answers, shared by the tests."""

from pathlib import Path

from handcraft import InputError, answers
from handcraft.inputs import DATA
from handcraft.inputs.readers import READERS

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))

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
    try:
        return answers.solve(READERS[puzzle](content, warnings.append), wheel), warnings
    except InputError as error:
        return str(error), warnings
