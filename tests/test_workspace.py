import hashlib
import json

import pytest

from handcraft import InputError, workspace


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """A course of one lesson: the original, and where its working copy goes."""
    (originals := tmp_path / "originals").mkdir()
    (originals / "a.ipynb").write_text("first")
    monkeypatch.setattr(workspace, "LESSONS", originals)
    return originals / "a.ipynb", tmp_path / "mine" / "a.ipynb"


def test_a_new_copy_has_the_lessons_and_data_and_is_ignored_by_git(cli, tmp_path):
    assert cli("open", tmp_path / "mine", "--copy-only")[0] == 0
    assert (tmp_path / "mine" / workspace.FIRST_LESSON).is_file()
    assert (tmp_path / "mine" / "data" / "poker.txt").is_file()
    assert (tmp_path / "mine" / ".gitignore").read_text().endswith("\n*\n")


def test_a_folder_with_other_work_is_not_hidden_from_git(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    workspace.copy_lessons(tmp_path)
    assert not (tmp_path / ".gitignore").exists()


def test_an_unedited_lesson_is_renewed(lesson):
    original, copy = lesson
    workspace.copy_lessons(copy.parent)
    original.write_text("second")
    assert workspace.copy_lessons(copy.parent) == ["Updated a.ipynb, which you had not changed."]
    assert copy.read_text() == "second"


def test_an_edited_lesson_is_kept_and_a_newer_one_announced_until_fetched(lesson):
    original, copy = lesson
    workspace.copy_lessons(copy.parent)
    copy.write_text("my work")
    assert workspace.copy_lessons(copy.parent) == []
    original.write_text("second")
    for _ in range(2):
        [note] = workspace.copy_lessons(copy.parent)
        assert note.startswith("A newer a.ipynb exists")
    kept = copy.rename(copy.with_name("old.ipynb"))
    assert workspace.copy_lessons(copy.parent) == []
    assert (kept.read_text(), copy.read_text()) == ("my work", "second")


@pytest.mark.parametrize("record", ["", "[1]", '{"files": 3}', "\0"])
def test_a_damaged_record_loses_no_work(lesson, record):
    _, copy = lesson
    workspace.copy_lessons(copy.parent)
    copy.write_text("my work")
    (copy.parent / workspace.RECORD).write_text(record)
    workspace.copy_lessons(copy.parent)
    assert copy.read_text() == "my work"


def test_a_format_1_record_is_understood(lesson):
    _, copy = lesson
    copy.parent.mkdir()
    copy.write_text("older")
    record = {"format": 1, "files": {"a.ipynb": hashlib.sha256(b"older").hexdigest()}}
    (copy.parent / ".handcraft.json").write_text(json.dumps(record))
    workspace.copy_lessons(copy.parent)
    assert copy.read_text() == "first"


def test_refused_folders(lesson):
    original, _ = lesson
    with pytest.raises(InputError, match="holds the originals"):
        workspace.copy_lessons(original.parent)
    with pytest.raises(InputError, match="cannot make a working copy"):
        workspace.copy_lessons(original)


def test_lab_listens_on_loopback_unless_told_otherwise(tmp_path):
    assert "--ip=127.0.0.1" in workspace.lab_command(tmp_path)
    assert "--ip=127.0.0.1" not in workspace.lab_command(tmp_path, ["--ip", "::1"])
