"""What the live edition needs from others, at pinned versions, downloaded into build/downloads."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Callable, Iterable, Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("HANDCRAFT_DOWNLOADS") or ROOT / "build" / "downloads")
PINS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["handcraft"]["live"]
# The kernel has stand-ins for these, or they hold only what the page has already.
NOT_NEEDED = {"jupyterlab-widgets", "widgetsnbextension"}


class BuildError(Exception):
    """A step of the build failed. The message is what it said."""


def digest(content: bytes) -> str:
    """A name for some content, which changes when it does."""
    return hashlib.sha256(content).hexdigest()


def run(command: list[str | Path], folder: Path) -> None:
    """Run a step, which is silent unless it fails."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise BuildError(f"Cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}".strip())


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache. It appears whole or not at all, even if two builds run at once."""
    if not (folder := CACHE / name).exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (partial := Path(scratch, name)).mkdir()
            fill(partial)
            try:
                partial.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def from_npm(name: str) -> Path:
    """The folder that holds a package."""

    def unpack(folder: Path) -> None:
        run([shutil.which("npm") or "npm", "pack", f"{name}@{PINS[name]}"], folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")

    return cached(f"{name.replace('/', '-')}-{PINS[name]}", unpack) / "package"


def pyodide() -> Path:
    """The folder that holds Python for the browser."""
    return from_npm("pyodide")


def installed_pins(names: Iterable[str], python: str) -> set[str]:
    """These packages and all that they need in a browser, at the versions installed here."""
    browser = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
    browser |= {"python_full_version": python, "python_version": python.rpartition(".")[0]}
    pins = set()
    for name in {canonicalize_name(name) for name in names} - NOT_NEEDED:
        listed = map(Requirement, metadata.requires(name) or [])
        needs = [each.name for each in listed if not each.marker or each.marker.evaluate(browser)]
        pins |= {f"{name}=={metadata.version(name)}", *installed_pins(needs, python)}
    return pins


def wheels(runtime: Mapping[str, str]) -> list[Path]:
    """Other people's wheels, for the runtime that the "info" of Pyodide's lock file describes."""
    platform = f"pyemscripten_{runtime['abi_version']}_wasm32"
    command: list[str | Path] = [sys.executable, "-m", "pip", "download", "--no-deps"]
    command += ["--only-binary=:all:", "--platform", platform]
    command += ["--python-version", runtime["python"]]
    shared = installed_pins(PINS["as-on-the-desktop"], runtime["python"])
    pins = sorted({*shared, *PINS["browser-only"]})
    name = f"wheels-{platform}-{digest(' '.join(pins).encode())[:12]}"
    return sorted(cached(name, lambda folder: run([*command, *pins], folder)).glob("*.whl"))
