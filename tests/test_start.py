from pathlib import Path

import pytest

import start


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The commands that start.py runs, in a project where they do nothing but make the venv."""
    for name in "pyproject.toml", "requirements.txt":
        (tmp_path / name).write_text("")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    made = []

    def call(command, cwd):
        made.append(command[1:])
        start.python_in(start.VENV).parent.mkdir(parents=True, exist_ok=True)
        start.python_in(start.VENV).touch()
        return int("pip" in command and "broken" in (tmp_path / "requirements.txt").read_text())

    monkeypatch.setattr(start.subprocess, "call", call)
    return made


def installs(calls):
    return sum("pip" in command for command in calls)


def test_it_installs_once_and_again_when_the_pins_change(calls):
    start.main([])
    start.main(["--", "--no-browser"])
    assert (installs(calls), calls[-1]) == (1, ["-m", "handcraft", "open", "--", "--no-browser"])
    (start.ROOT / "requirements.txt").write_text("newer")
    start.main(["test", "-x"])
    assert installs(calls) == 2
    assert {"pytest", "--nbval", "-x"} <= set(calls[-1])


def test_a_failed_install_is_tried_again(calls):
    (start.ROOT / "requirements.txt").write_text("broken")
    for _ in range(2):
        with pytest.raises(SystemExit, match="Set-up failed"):
            start.main([])
    assert installs(calls) == 2


def test_an_unknown_command_installs_nothing(calls):
    assert (start.main(["tset"]), calls) == (2, [])


def test_windows_keeps_python_under_scripts():
    assert start.python_in(Path("v"), "nt") == Path("v", "Scripts", "python.exe")


def test_an_old_python_gets_a_message(calls, monkeypatch):
    monkeypatch.setattr(start.sys, "version_info", (3, 8))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        start.main([])
    assert start.step.__annotations__["command"] == "list[str]"  # 3.8 cannot evaluate that
