"""The learner's working copy of the lessons, and JupyterLab on top of it."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from handcraft.errors import InputError, visible
from handcraft.inputs.locations import DATA, LESSONS

__all__: list[str] = []

RECORD = ".handcraft.json"  # {"format": 1, "files": {name: SHA-256 of the file as it was copied}}
FIRST_LESSON = "00_start_here.ipynb"


def _shipped() -> Iterator[tuple[str, Path]]:
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        yield lesson.name, lesson
    for path in sorted(DATA.glob("*.*")):
        yield f"data/{path.name}", path


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}  # with no record, every file that differs from ours counts as edited


def _write(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    partial.replace(path)


def copy_lessons(folder: Path) -> list[str]:
    """Add what is missing and renew what is unedited. Return notes for the learner."""
    if folder.resolve() in (LESSONS, LESSONS.parent):
        raise InputError(f"{visible(str(folder))} holds the originals; name another folder")
    try:
        return list(_copy(folder))
    except OSError as error:
        place = visible(str(error.filename or folder))
        raise InputError(f"cannot make a working copy at {place}: {error.strerror}") from None


def _copy(folder: Path) -> Iterator[str]:
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        _write(folder / ".gitignore", b"# Delete this file to keep your lessons in git.\n*\n")
    copied = _read_record(folder)
    for name, original in _shipped():
        content, target = original.read_bytes(), folder / name
        latest = _digest(content)
        if not os.path.lexists(target):
            _write(target, content)
        elif (theirs := _digest(target.read_bytes())) == latest:
            pass
        elif theirs == copied.get(name):
            _write(target, content)
            yield f"Updated {name}, which you had not changed."
        elif copied.get(name) != latest:
            yield (
                f"A newer {name} exists. Yours has changes, so it was kept; "
                "rename it and run this again to have both."
            )
            continue
        copied[name] = latest
    _write(folder / RECORD, json.dumps({"format": 1, "files": copied}, indent=1).encode())


def lab_command(folder: Path, options: Sequence[str] = ()) -> list[str]:
    """JupyterLab at the first lesson, on this computer only and with its usual token."""
    defaults = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        # At the usual 10 MiB a large upload cuts the connection before a widget can refuse it.
        "--ServerApp.tornado_settings": f"{{'websocket_max_message_size': {2**28}}}",
    }
    given = {option.partition("=")[0].replace("ServerApp.ip", "ip") for option in options}
    flags = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        flags.append("--allow-root")  # containers often have no other user
    return [sys.executable, "-m", "jupyterlab", *flags, *options]


def run_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab until the learner stops it."""
    # Lab's terminals should find `handcraft` although nobody activated the environment.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    with subprocess.Popen(lab_command(folder, options), env=os.environ | {"PATH": path}) as lab:
        signal.signal(signal.SIGINT, lambda *_: None)  # Lab gets Ctrl-C too, and asks first
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
        return lab.wait()
