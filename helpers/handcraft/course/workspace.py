"""The learner's working copy of the lessons, and JupyterLab on top of it."""

import glob
import hashlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from handcraft.course.lessons import for_a_learner
from handcraft.errors import InputError, visible
from handcraft.inputs import DATA, LESSONS

__all__: list[str] = []

RECORD = ".handcraft.json"  # {"format": 1, "files": {name: SHA-256 of the file as it was copied}}
FIRST_LESSON = "00_start_here.ipynb"
_HAVE_BOTH = "rename it and run this again to have both."


def _shipped() -> Iterator[tuple[str, bytes]]:
    for lesson in sorted(LESSONS.glob("*.ipynb")):
        yield lesson.name, for_a_learner(lesson.read_bytes())
    for path in sorted(DATA.glob("*.*")):
        yield f"data/{path.name}", path.read_bytes()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def own_copy(usual: str) -> str:
    """The folder `usual` if it exists, or else the working copy that has the current folder."""
    if not os.path.isdir(usual):
        for folder in (here := Path.cwd(), *here.parents):
            if os.path.isfile(folder / RECORD):
                return str(folder)
    return usual


def _read_record(folder: Path) -> dict[str, str] | None:
    """The digest of each file as it was copied, or None if the record is damaged."""
    if not os.path.lexists(folder / RECORD):
        return {}
    try:
        files = dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return files if all(isinstance(text, str) for text in (*files, *files.values())) else None


def _write(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        with suppress(FileNotFoundError):  # another run has swept it up, and will write it
            partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _sweep(paths: Iterable[Path]) -> None:
    """Remove what `_write` left of these files when its process was killed."""
    for path in paths:
        for partial in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.part"):
            partial.unlink(missing_ok=True)


def _broken_link(path: Path) -> str:
    """What is wrong with a link that leads nowhere; nothing for any other path."""
    try:
        path.stat()
    except OSError as error:
        if os.path.islink(path) and isinstance(error, FileNotFoundError | NotADirectoryError):
            return f"is a link to {visible(os.readlink(path))}, which does not exist"
        if os.path.islink(path) and not isinstance(error, PermissionError):
            return "is a link that leads round in a loop"
    return ""


def _check_folder(folder: Path) -> None:
    for path in (*reversed(folder.parents), folder):
        is_file = os.path.exists(path) and not os.path.isdir(path)
        if fault := "is a file, not a folder" if is_file else _broken_link(path):
            raise InputError(f"cannot make a working copy: {visible(str(path))} {fault}")


def copy_lessons(folder: Path) -> list[str]:
    """Add what is missing and renew what is unedited. Return notes for the learner."""
    _check_folder(folder / "data")
    if folder.resolve() in (LESSONS, LESSONS.parent):
        raise InputError(f"{visible(str(folder))} holds the originals; name another folder")
    try:
        return list(_copy(folder))
    except OSError as error:
        place = visible(str(error.filename or folder))
        raise InputError(f"cannot make a working copy at {place}: {error.strerror}") from None


def _copy(folder: Path) -> Iterator[str]:
    folder.mkdir(parents=True, exist_ok=True)
    shipped = dict(_shipped())
    _sweep(folder / name for name in (".gitignore", RECORD, *shipped))
    if not any(folder.iterdir()):
        _write(folder / ".gitignore", b"# Delete this file to keep your lessons in git.\n*\n")
    copied = _read_record(folder)
    if copied is None:
        copied = {}
        yield f"{RECORD}, the record of what was copied, was damaged and has been made again."
    for name, content in shipped.items():
        if note := _renew(folder, name, content, copied):
            yield note
    _write(folder / RECORD, json.dumps({"format": 1, "files": copied}, indent=1).encode())


def _renew(folder: Path, name: str, content: bytes, copied: dict[str, str]) -> str:
    """Bring one file and its entry in `copied` up to date, if no work is lost. Return any note."""
    target, latest, note = folder / name, _digest(content), ""
    if not os.path.lexists(target):
        _write(target, content)
    elif not os.path.isfile(target):
        fault = _broken_link(target) or "is not a file"
        return f"{name} {fault}. Remove or rename it, and run this again to get a new copy."
    elif (theirs := _digest(target.read_bytes())) == latest:
        pass
    elif theirs == copied.get(name):
        _write(target, content)
        note = f"Updated {name}, which you had not changed."
    elif name not in copied:
        return f"Your {name} differs from the course's, so it was kept; {_HAVE_BOTH}"
    elif copied[name] != latest:
        return f"A newer {name} exists. Yours has changes, so it was kept; {_HAVE_BOTH}"
    copied[name] = latest
    return note


def lab_command(folder: Path, options: Sequence[str] = ()) -> list[str]:
    """JupyterLab at the first lesson, on this computer only and with its usual token."""
    defaults = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        # At the usual 10 MiB a large paste cuts the connection before a widget can refuse it.
        "--ServerApp.tornado_settings": f"{{'websocket_max_message_size': {2**28}}}",
    }
    if os.name != "nt":
        # Left to itself Lab may start a login shell, whose profile takes `handcraft` off the path.
        shell = [os.environ.get("SHELL") or "sh"]
        defaults["--ServerApp.terminado_settings"] = repr({"shell_command": shell})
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
