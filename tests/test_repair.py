"""start.py with a real environment and a real pip, on a tiny project that needs no network."""

import os
import shutil
import stat
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pip
import pytest

import start

pytestmark = pytest.mark.slow

WHEEL = "handcraft-1-py3-none-any.whl"
LINK = "_handcraft.pth"
FILES = {
    "needed/__init__.py": "",
    "handcraft-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: handcraft\nVersion: 1\n",
    "handcraft-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "handcraft-1.dist-info/entry_points.txt": "[console_scripts]\nhandcraft = handcraft:main\n",
    "handcraft-1.dist-info/RECORD": "",
}


def write_wheel(root, more=()):
    """As for an editable install, it holds the full path of the helpers, in UTF-8."""
    with zipfile.ZipFile(root / WHEEL, "w") as wheel:
        for name, text in (FILES | {LINK: str(root / "helpers")} | dict(more)).items():
            wheel.writestr(name, text)


@pytest.fixture
def go_to(monkeypatch):
    def point_at(root):
        monkeypatch.setattr(start, "ROOT", root)
        monkeypatch.setattr(start, "VENV", root / ".venv")

    return point_at


@pytest.fixture
def clone(tmp_path, monkeypatch, go_to):
    root = tmp_path.resolve() / "my course in Łódź"
    (root / "helpers").mkdir(parents=True)
    (root / "helpers" / "handcraft.py").write_text("def main(): print('ready')")
    write_wheel(root)
    (root / "requirements.txt").write_text(f"--no-index\n./{WHEEL}\n")
    (root / "pyproject.toml").write_text("")
    monkeypatch.setattr(start, "TRIAL", "import needed")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    go_to(root)
    return root


@pytest.fixture
def _quick_venv(monkeypatch):
    """To install pip takes seconds, so each new environment gets a copy of this one's."""

    def make_venv():
        venv.create(start.VENV, clear=True, symlinks=os.name != "nt")
        site = next(path for place in start.SITES for path in start.VENV.glob(place))
        shutil.copytree(Path(pip.__file__).parent, site / "pip")

    monkeypatch.setattr(start, "make_venv", make_venv)


@pytest.fixture
def project(clone, _quick_venv):
    start.set_up("requirements.txt")
    return clone


def set_up_and_run():
    start.set_up("requirements.txt")
    worked, said = start.run([str(start.python_in(start.VENV).with_stem("handcraft"))])
    return worked and start.runs("import needed") and said.strip()


def test_a_sound_environment_is_left_alone_and_a_moved_one_repaired(project, go_to):
    (mine := start.VENV / "mine.txt").touch()
    assert set_up_and_run() == "ready"
    (start.VENV / start.RECORD).unlink()
    assert set_up_and_run() == "ready"
    assert mine.exists()
    go_to(project.rename(project.with_name("moved")))
    write_wheel(start.ROOT)
    assert set_up_and_run() == "ready"


@pytest.mark.parametrize(
    "lost", [["site-packages"], ["needed"], ["pyvenv.cfg"], ["needed", start.RECORD]], ids=str
)
def test_lost_files_are_put_back(project, lost):
    for name in lost:
        path = next(start.VENV.rglob(name))
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert set_up_and_run() == "ready"


def test_a_path_that_the_locale_cannot_spell(clone, monkeypatch):
    """Python 3.11 reads the link in the locale's encoding, which on Windows is never UTF-8.

    This test has the real `make_venv`, and gives it a damaged environment to replace.
    """
    monkeypatch.setenv("LC_ALL", "C")
    start.VENV.mkdir()
    (stale := start.VENV / "stale.txt").touch()
    assert set_up_and_run() == "ready"
    assert not stale.exists()


def hide(path):
    if sys.platform == "win32":
        subprocess.run(["attrib", "+h", path], check=True)
    elif sys.platform == "darwin":
        os.chflags(path, stat.UF_HIDDEN)
    else:
        path.write_text("")  # there is no such flag here, and this has the same effect


def test_a_hidden_link_is_mended_and_nothing_else_is_lost(project):
    (mine := start.VENV / "mine.txt").touch()
    hide(next(start.VENV.rglob(LINK)))
    assert set_up_and_run() == "ready"
    assert mine.exists()


@pytest.mark.usefixtures("_quick_venv")
def test_helpers_that_stay_lost_get_a_message(clone):
    shutil.rmtree(clone / "helpers")
    with pytest.raises(SystemExit, match="does not find it"):
        start.set_up("requirements.txt")


@pytest.mark.skipif("HANDCRAFT_SHORT_PATHS" not in os.environ, reason="needs Windows' path limit")
def test_a_path_past_the_limit_gets_a_message(clone):
    write_wheel(clone, {f"needed/{'x' * 200}.js": ""})
    with pytest.raises(SystemExit, match="limit of 260 characters"):
        start.set_up("requirements.txt")
