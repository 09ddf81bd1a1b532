"""From a platform's download to a submission for each student. No kernel runs."""

import re
import unicodedata
import zipfile

import pytest

from handcraft import InputError
from handcraft.classroom import feedback, submissions
from handcraft.classroom.assignments import course
from handcraft.classroom.files import Limit
from handcraft.classroom.marking import plan
from handcraft.classroom.marks import Mark, Marked
from homework import notebook, spread, unzipped, zipped

LESSONS = course()[0]
WORK, OTHER = notebook("def lowest_cap(faces): ..."), notebook("def highest_card(hand): ...")
STRAYS = {"notes.txt": "", ".DS_Store": "", "__MACOSX/._leeann_41_901_a.ipynb": "\0"}
CANVAS = {
    "leeann_41_901_05_ace_high_sorting.ipynb": WORK,
    "leeann_41_955_05_ace_high_sorting-1.ipynb": WORK,
    "leeann_LATE_42_902_2025_10_01.ipynb": WORK,
    "müllerzoë_43_903_handcraft-work.zip": zipped({"a\\b.ipynb": WORK, "__MACOSX/._b.ipynb": ""}),
    "de_la_cruz_44_text.html": "<p>def lowest_cap(faces):<br>&nbsp; return 0</p>",
    "student2_45_905_05.pdf": "%PDF",
}
MOODLE = {
    "Ann Lee_41_assignsubmission_file/05_ace_high_sorting.ipynb": WORK,
    "Ann Lee_41_assignsubmission_onlinetext/onlinetext.html": "<p>Thank you!</p>",
    "Ann Lee_42_assignsubmission_file_/week 2/hw_1_2_x.ipynb": WORK,
    unicodedata.normalize("NFD", "Zoë Müller_43_assignsubmission_file/w.zip"): zipped(
        {"b.ipynb": WORK}
    ),
    "李 明_44_assignsubmission_onlinetext/onlinetext.html": (
        "<pre>def lowest_cap(f): return 0</pre>"
    ),
}
FLAT = {name.replace("_/week 2", "").replace("/", "_"): file for name, file in MOODLE.items()}
ON_CANVAS = {
    "de_la_cruz (44)": ["text.html"],
    "leeann (41)": ["05_ace_high_sorting-1.ipynb", "05_ace_high_sorting.ipynb"],
    "leeann (42)": ["2025_10_01.ipynb"],
    "müllerzoë (43)": ["b.ipynb"],
    "student2 (45)": [],
}
ON_MOODLE = {
    "Ann Lee (41)": ["05_ace_high_sorting.ipynb"],
    "Ann Lee (42)": ["hw_1_2_x.ipynb"],
    "Zoë Müller (43)": ["b.ipynb"],
    "李 明 (44)": ["onlinetext.html"],
}


@pytest.fixture
def collect(tmp_path_factory):
    def from_path(path, warn=print):
        scratch = tmp_path_factory.mktemp("scratch")
        return submissions.collect([str(path)], list(LESSONS.values()), scratch, warn)

    return from_path


def as_a_zip(folder, files):
    return spread(folder, {"submissions.zip": zipped(files)}) / "submissions.zip"


def in_a_wrapper(folder, files):
    return as_a_zip(folder, {f"cs_101_2025_week/{name}": file for name, file in files.items()})


def by_a_wildcard(folder, files):
    return spread(folder, files) / "*"


def as_a_mac_zips_it(folder, files):
    """In UTF-8, without the flag that says so."""
    masks = {name: f"{n}".ljust(len(name.encode()), "~") for n, name in enumerate(files)}
    content = zipped({masks[name]: file for name, file in files.items()})
    for name, mask in masks.items():
        content = content.replace(mask.encode(), name.encode())
    return spread(folder, {"Archive.zip": content}) / "Archive.zip"


@pytest.mark.parametrize("give", [as_a_zip, spread, in_a_wrapper, by_a_wildcard, as_a_mac_zips_it])
@pytest.mark.parametrize(
    ("files", "due"), [(CANVAS, ON_CANVAS), (MOODLE, ON_MOODLE), (FLAT, ON_MOODLE)]
)
def test_each_student_gets_their_own_files(collect, tmp_path, give, files, due):
    warnings = []
    students = collect(give(tmp_path, files | STRAYS), warn=warnings.append)
    assert {s.name: [f.path.name for f in s.notebooks.get("05", [])] for s in students} == due
    assert [each.endswith("notes.txt.") for each in warnings] == [True]
    late = [student.name for student in students if student.notes]
    assert late == (["leeann (42)"] if files is CANVAS else [])


def test_a_module_that_was_uploaded_again_has_its_own_name(collect, tmp_path):
    files = {"a_1_7_x.ipynb": WORK, "a_1_8_mine-1.py": "old = 1", "a_1_9_mine-2.py": "new = 1"}
    [student] = collect(as_a_zip(tmp_path, files))
    assert (student.path / "mine.py").read_text() == "new = 1"


@pytest.mark.parametrize(
    "names",
    [
        ["week_3_2025_poker.ipynb", "week_4_2025_houses.ipynb"],
        ["05.ipynb", "img_2024_11_a.png", "img_2025_12_b.png"],
        ["hw_04_05_final.ipynb"],
        ["05_2025_10_final.ipynb"],
    ],
)
def test_a_student_s_own_numbers_are_no_download(collect, tmp_path, names):
    [student] = collect(spread(tmp_path / "ada", dict.fromkeys(names, WORK)))
    assert student.name == "ada"


def test_students_who_name_their_files_alike_stay_apart(collect, tmp_path):
    spread(tmp_path, {f"{name}/week_3_2025_poker.ipynb": WORK for name in ("ada", "bo")})
    assert [student.name for student in collect(tmp_path / "*")] == ["ada", "bo"]


def test_one_wrong_upload_does_not_set_a_lesson_for_everybody(tmp_path):
    files = {"a_1_7_x.ipynb": WORK, "b_2_8_x.ipynb": WORK, "c_3_9_x.ipynb": OTHER}
    said = []
    _, lessons = plan([str(as_a_zip(tmp_path, files))], None, None, tmp_path, said.append)
    assert [lesson.key for lesson in lessons] == ["05"]
    assert said == ["Marking lesson 05, and not 00 (from 1). To choose, use --lessons."]


def test_what_cannot_be_marked_has_its_cause(cli, tmp_path):
    files = {
        "a_1_11_homework.pdf": "%PDF",
        "b_2_text.html": "<p>Sorry, I was ill.</p>",
        "c_3_13_answers.docx": "PK",
        "d_4_14_x.ipynb": OTHER,
        "e_5_15_work.zip": zipped({"more.zip": zipped({"x.ipynb": WORK})}),
        "f_6_16_x.ipynb": "",
    }
    _, result, _ = cli("mark", as_a_zip(tmp_path, files), "--lessons", "05", "--json")
    causes = [
        "The code in a PDF cannot be run; hand in the .ipynb file in place of homework.pdf.",
        "None of its exercises was found in text.html.",
        "This kind of file cannot be marked: answers.docx.",
        "What was handed in is for lesson 00.",
        "work.zip/more.zip is not marked until it is unzipped.",
        "x.ipynb is damaged, or is not a notebook.",
    ]
    for student, cause in zip(result["students"], causes, strict=True):
        assert cause in " ".join(student["notes"])


def test_a_student_s_large_zip_costs_only_them_and_many_are_refused(collect, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "ZIP_IN_A_DOWNLOAD", Limit(2, 2**20))
    large = zipped(dict.fromkeys("abc", ""))
    with_packages = zipped({"x.ipynb": WORK} | {f".venv/{n}": "" for n in range(9)})
    files = {"a_1_7_w.zip": large, "b_2_8_w.zip": with_packages, "c_3_9_w.zip": with_packages}
    first, second, _ = collect(download := as_a_zip(tmp_path, files))
    assert first.notes == ["w.zip holds over 2 files or 1 MB, and is not unpacked."]
    assert list(second.notebooks) == ["05"]
    monkeypatch.setattr(submissions, "ALL_ZIPS", Limit(1, 2**20))
    with pytest.raises(InputError, match="the students' zips hold over"):
        collect(download)


def test_a_download_that_was_cut_short_is_refused(cli, tmp_path):
    spread(tmp_path, {"all.zip": zipped(CANVAS)[:-99]})
    code, out, err = cli("mark", tmp_path / "all.zip", "--lessons", "05")
    assert (code, out, "all.zip cannot be unzipped" in err) == (2, "", True)


@pytest.fixture
def returned(tmp_path, collect):
    def feedback_on(files, advice="Wrong."):
        students = collect(as_a_zip(tmp_path, files))
        marks = {each.name: Mark("failed", advice) for each in LESSONS["05"].assignments}
        results = {student.name: Marked(marks, [advice]) for student in students}
        by_hand = feedback.write_zip(tmp_path / "back.zip", students, results, [LESSONS["05"]])
        return unzipped((tmp_path / "back.zip").read_bytes()), by_hand

    return feedback_on


def test_canvas_gets_back_a_file_of_the_name_and_kind_that_it_gave(returned):
    files, by_hand = returned(CANVAS)
    assert by_hand == ["de_la_cruz (44)", "student2 (45)"]
    taken = [name for name in files if sum(map(str.isdigit, name.split("_"))) >= 2]
    assert taken == [*CANVAS][1:4]
    assert b'"cell_type": "markdown"' in files[taken[0]]
    assert "müllerzoë (43): 0 of 3" in unzipped(files[taken[2]])["feedback.html"].decode()
    assert len(files) == 5


@pytest.mark.parametrize(("files", "joint"), [(MOODLE, "/"), (FLAT, "_")])
def test_moodle_gets_back_its_own_folders(returned, files, joint):
    pages, by_hand = returned(files)
    assert (len(pages), by_hand) == (4, [])
    assert b"Ann Lee (41)" in pages[f"Ann Lee_41_assignsubmission_file{joint}feedback.html"]
    assert f"李 明_44_assignsubmission_onlinetext{joint}feedback.html" in pages


def test_marking_one_student_again_replaces_only_their_page(returned):
    before, _ = returned(CANVAS)
    after, _ = returned({"leeann_41_999_05.ipynb": WORK}, "Still wrong.")
    assert b"Still wrong." in after.pop("leeann_41_999_05.ipynb")
    assert after == {name: page for name, page in before.items() if "_41_" not in name}


def test_feedback_that_was_edited_or_is_on_other_exercises_is_not_replaced(returned, tmp_path):
    returned(MOODLE)
    with pytest.raises(InputError, match="is not earlier feedback on these exercises"):
        feedback.earlier_pages(tmp_path / "back.zip", [LESSONS["04"]])
    with zipfile.ZipFile(tmp_path / "back.zip", "a") as archive:
        archive.writestr("Ann Lee_41_assignsubmission_file/from me.txt", "Well done")
    with pytest.raises(InputError, match="or has been edited"):
        returned(MOODLE)


def test_names_in_an_old_code_page_are_refused_only_in_a_download(collect, tmp_path):
    def in_cp850(name):
        return zipped({name: WORK}).replace(b"Zo~", "Zoë".encode("cp850"))

    spread(tmp_path, {"all.zip": in_cp850("Zo~_1_assignsubmission_file/a.ipynb")})
    with pytest.raises(InputError, match="not in UTF-8; unzip it first"):
        collect(tmp_path / "all.zip")
    [student] = collect(as_a_zip(tmp_path, {"a_1_7_work.zip": in_cp850("Zo~.ipynb")}))
    assert [f.path.name for f in student.notebooks["05"]] == ["Zoë.ipynb"]


@pytest.mark.parametrize(
    "name", ["why?.ipynb", "a*b|c.ipynb", "aux.ipynb", ".5.ipynb", "old. /a.ipynb"]
)
def test_a_notebook_is_found_under_a_name_that_windows_allows(collect, tmp_path, name):
    [student] = collect(as_a_zip(tmp_path, {f"Ann_1_assignsubmission_file/{name}": WORK}))
    [path] = (file.path for file in student.notebooks["05"])
    assert path.read_bytes() == WORK
    assert not re.search(r"[?*|]|^aux\.|[. ]/", path.relative_to(student.path).as_posix())


def test_names_and_output_stay_text_in_a_page(returned):
    files = {"Ann &amp; Bo_1_assignsubmission_file/x.ipynb": WORK}
    [page] = returned(files, "It gives '<b>5</b>'.")[0].values()
    assert b"<b>5" not in page
    assert b"&lt;b&gt;5" in page
    assert page.count(b"Ann &amp;amp; Bo") == 2
