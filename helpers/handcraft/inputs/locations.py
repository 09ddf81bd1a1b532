"""Where the lessons and their data are: in the installed package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_HOME = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parents[1]

DATA = _HOME / "data"
LESSONS = _HOME / "notebooks"
