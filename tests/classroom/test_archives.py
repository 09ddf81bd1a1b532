"""Zip files that other people made."""

import tempfile
import zipfile

import pytest

from handcraft.classroom.assignments import course
from handcraft.classroom.files import Limit, unpack
from handcraft.classroom.submissions import collect
from handcraft.errors import InputError
from support import LESSONS


def zip_of(path, files, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_nothing_is_written_outside_the_folder(tmp_path):
    archive = zip_of(tmp_path / "a.zip", {"../up": "1", f"{tmp_path}/whole": "2", "a/../../b": "3"})
    unpack(archive, folder := tmp_path / "inside", Limit(3, 100))
    assert set(tmp_path.iterdir()) == {archive, folder}
    assert sorted(path.read_text() for path in folder.rglob("*") if path.is_file()) == [*"123"]


@pytest.mark.parametrize(
    ("files", "method", "said"),
    [
        (dict.fromkeys("abcd", ""), zipfile.ZIP_DEFLATED, "holds over"),
        ({"a": "0" * 60, "b": "0" * 41}, zipfile.ZIP_DEFLATED, "holds over"),
        ({"a": "0"}, zipfile.ZIP_LZMA, "unusual"),
    ],
)
def test_too_much_is_refused_before_anything_is_written(tmp_path, files, method, said):
    with pytest.raises(InputError, match=said):
        unpack(zip_of(tmp_path / "a.zip", files, method), tmp_path / "inside", Limit(3, 100))
    assert not (tmp_path / "inside").exists()


def test_a_zip_counts_as_its_notebooks(tmp_path):
    files = {f"work/{LESSONS[0].name}": LESSONS[0].read_bytes(), "inner.zip": "PK"}
    zip_of(tmp_path / "ann" / "all.zip", files)
    [student] = collect([str(tmp_path / "ann")], list(course()[0].values()), tmp_path, print)
    [notebook] = student.notebooks["00"]
    assert notebook.label == f"all.zip/work/{LESSONS[0].name}"
    assert student.notes == ["all.zip/inner.zip is not marked until it is unzipped."]


def test_nothing_that_was_unpacked_is_left_behind(cli, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    zip_of(tmp_path / "ann" / "all.zip", {"05.pdf": "%PDF"})
    assert "all.zip/05.pdf" in cli("mark", tmp_path / "ann", "--lessons", "05")[1]
    assert list(temporary.iterdir()) == []
