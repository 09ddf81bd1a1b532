"""Set up the course in .venv, then open it.

python3 start.py [-- LAB OPTIONS]       open your working copy of the lessons in JupyterLab
python3 start.py test [PYTEST OPTIONS]  run the tests
python3 start.py store [NOTEBOOK ...]   rerun lessons and store their outputs
python3 start.py site                   build the static site in build/site
python3 start.py benchmark              measure the fast path, the widgets and the tutor
"""

from __future__ import annotations  # so that an old Python gets as far as our message

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
COMMANDS = {  # what each one needs installed, and what it runs
    "open": ("requirements.txt", ["-m", "handcraft", "open"]),
    "test": ("requirements.txt", ["-m", "pytest", "--nbval", "-n", "auto", "--dist", "loadfile"]),
    "store": ("requirements.txt", ["tools/store.py"]),
    "site": ("requirements-dev.txt", ["tools/build_site.py"]),
    "benchmark": ("benchmarks/requirements.txt", ["benchmarks/run.py"]),
}


def python_in(venv: Path, system: str = os.name) -> Path:
    """Where a virtual environment keeps its interpreter."""
    return venv / "Scripts" / "python.exe" if system == "nt" else venv / "bin" / "python"


def step(command: list[str], advice: str) -> None:
    """Run one step of the set-up, and stop with advice if it fails."""
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"Set-up failed. {advice}")


def set_up(requirements: str) -> None:
    """Install the requirements, unless they are there and nothing has changed or moved since."""
    python, stamp = str(python_in(VENV)), VENV / f"{requirements.replace('/', '-')}.installed"
    names = {"pyproject.toml", "requirements.txt", requirements}
    inputs = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in sorted(names))]
    wanted = hashlib.sha256(b"".join(inputs)).hexdigest()
    if os.path.exists(python) and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute or two, the first time only.", flush=True)
    advice = "On Debian or Ubuntu, install python3-venv. Otherwise delete .venv and try again."
    step([sys.executable, "-m", "venv", str(VENV)], advice)
    advice = "pip's message is above. Check your connection and run the same command again."
    step([python, "-m", "pip", "install", "--quiet", "-r", requirements], advice)
    # The first import lists the fonts, and would say so in the middle of a lesson.
    step([python, "-c", "import matplotlib.font_manager"], "Delete .venv and try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    """Run the command that the arguments name."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit(f"Handcraft needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    name, *rest = arguments if arguments and arguments[0][:1] != "-" else ["open", *arguments]
    if name not in COMMANDS:
        print(f"Unknown command {name!r}.\n\n{__doc__}", file=sys.stderr)
        return 2
    requirements, command = COMMANDS[name]
    set_up(requirements)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we start
    return subprocess.call([str(python_in(VENV)), *command, *rest], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
