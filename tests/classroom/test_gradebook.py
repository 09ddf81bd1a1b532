"""From a download and a grade sheet to the filled sheet. No kernel runs."""

import csv
import io

import pytest

from handcraft.classroom.marking import Marker
from handcraft.classroom.marks import Mark, Marked
from homework import OWN, notebook, spread, unzipped, zipped

WORDS = {"+": "passed", "F": "failed", "M": "missing"}
MARKS = {41: "+++", 42: "++F", 43: "FFF", 44: "MMM", 45: "+++", 99: "+++"}
NAMES = {41: "Ann Lee", 42: "Ann Lee", 43: "=1+1", 44: "Zoë Müller", 45: "Bo Ng", 99: "Gone"}
# Each {} is a cell that gets a grade.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (7),Week 3 (8),Current Score (2025)
,,,,,,,Manual Posting,
    Points Possible,,,,,,5.00,10.00,(read only)
"Lee, Ann",41,0042,alee,"A, B",ill,4.00,{},80.00
"Lee, Ann",42,0041,alee2,A,,,{},
"=""=1+1\"\"",43,,x,A,,,{},
"Müller, Zoë",44,,zm,A,,,,
"Ng, Bo",45,,bn,A,,,EX,
"Student, Test",46,,t,A,,,3.00,
"""
BACK_TO_CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (8)
    Points Possible,,,,,10.00
"Lee, Ann",41,0042,alee,"A, B",{}
"Lee, Ann",42,0041,alee2,A,{}
"=""=1+1\"\"",43,,x,A,{}
"Müller, Zoë",44,,zm,A,
"Ng, Bo",45,,bn,A,EX
"Student, Test",46,,t,A,3.00
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Online text",\
"Feedback comments"
"Participant 41","Ann Lee",Submitted,{},10.00,Yes,"<p>""Two"",
Participant 46,lines</p>",Good
"Participant 42","Ann Lee",Submitted,{},10.00,Yes,,
"Participant 43",=1+1,Submitted,{},10.00,Yes,,
"Participant 44","Zoë Müller",Submitted,,10.00,Yes,,
"Participant 45","Bo Ng",Submitted,,10.00,No,,
"Participant 46","Test","No submission",3.00,10.00,Yes,,
"""
SAVED = {
    "as it came": str.encode,
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "Unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "a title and gaps": lambda text: f"Autumn\n\n{text},,,\n\n".encode(),
    "a row of notes": lambda text: text.replace("\n", "\n,,(a),(b),(c)\n", 1).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
ALONE = "Identifier,Full name,Status,Grade,Maximum grade"
GROUPS = "Identifier,Full name,Status,Group,Grade,Maximum grade"
GROUPES = "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale"


def from_moodle(work):
    """A download, from the start of each folder's name and the signs of its marks."""
    return {f"{who}_assignsubmission_file/quiz.ipynb": signs for who, signs in work.items()}


def from_canvas(work):
    return {f"{who}_{900 + n}_quiz.ipynb": signs for n, (who, signs) in enumerate(work.items())}


ON_MOODLE = from_moodle({f"{NAMES[id]}_{id}": MARKS[id] for id in MARKS})
ON_CANVAS = from_canvas(
    {
        f"{name}_{id}": MARKS[id]
        for id, name in zip(
            MARKS, ["leeann"] * 2 + ["11", "müllerzoë", "ngbo", "gone"], strict=True
        )
    }
)


def worksheet(header, *rows, maximum="10.00"):
    """The participants are numbered from 1. Each row gives the cells between that and the grade."""
    lines = [f'Participant {id},{row},,"{maximum}"' for id, row in enumerate(rows, start=1)]
    return "\n".join([header, *lines])


def table(text, separator=","):
    return [*csv.reader(io.StringIO(text.replace("\r\n", "\n")), delimiter=separator)]


@pytest.fixture
def mark(cli, tmp_path, elsewhere, monkeypatch):
    """Runs the command. A notebook's only cell has the signs of its marks."""

    def by_the_signs(self, student, lesson):
        [file] = student.notebooks["quiz"]
        signs = file.path.read_text().split("# ")[1][:3]
        return Marked(
            {a.name: Mark(WORDS[s]) for a, s in zip(lesson.assignments, signs, strict=True)}
        )

    def run(sheet, work, *options):
        download = zipped({name: notebook(f"# {signs}") for name, signs in work.items()})
        spread(tmp_path, {"export.csv": sheet, "all.zip": download, "own.py": OWN})
        command = "mark all.zip --exercises own.py --gradebook export.csv --csv filled.csv --json"
        return cli(*command.split(), *options)

    monkeypatch.setattr(Marker, "mark", by_the_signs)
    return run


@pytest.fixture
def grade(mark):
    return lambda *arguments: mark(*arguments)[1]["gradebook"]


@pytest.fixture
def filled(tmp_path):
    return tmp_path / "filled.csv"


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(
    ("sheet", "work", "options", "back"),
    [(CANVAS, ON_CANVAS, ["--column", "week 3"], BACK_TO_CANVAS), (MOODLE, ON_MOODLE, [], MOODLE)],
    ids=["Canvas", "Moodle"],
)
def test_the_grades_go_in_and_no_other_assignment_goes_back(
    grade, filled, how, sheet, work, options, back
):
    result = grade(SAVED[how](sheet.format("", "", "9.00")), work, *options)
    expected, separator = back.format("10.00", "6.67", "0.00"), ","
    if how == "semicolons":
        expected, separator = SAVED[how](expected).decode(), ";"
    elif how == "Unicode text":
        expected, separator = expected.replace(",", "\t"), "\t"
    assert table(filled.read_bytes().decode("utf-8-sig"), separator) == table(expected, separator)
    remarks = {"no_row": 99, "no_submission": 46, "nothing_found": 44, "locked": 45, "replaced": 43}
    for kind, id in remarks.items():
        assert [f"({id})" in line for line in result[kind]] == [True]
    assert "Zoë" in result["nothing_found"][0]


def test_a_control_character_in_one_student_s_text_does_not_spoil_the_sheet(grade):
    assert grade(MOODLE.replace("lines", "\x03"), ON_MOODLE)["grades"]["41"] == "10.00"


def test_exercises_can_be_weighted(grade):
    result = grade(CANVAS, ON_CANVAS, "--column", "7", "--weights", "double=0.5, negate=2.5")
    assert result["grades"] == {"41": "5.00", "42": "1.88", "43": "0.00", "45": "5.00"}


@pytest.mark.parametrize(
    "text", ["@", "@=-1", "@=nan", "@=inf", "d=2", "@=0,square=0,negate=0", "@=0,5"]
)
def test_bad_weights_are_refused(mark, text):
    code, out, err = mark(MOODLE, ON_MOODLE, "--weights", text.replace("@", "double"))
    assert (code, out, "weight" in err or "marked exercise" in err) == (2, "", True)


@pytest.mark.parametrize(
    ("maximum", "expected"),
    [("100.000", "66.67"), ("100,000", "66,67"), ("1.000,00", "666,67"), ("3", "2.00")],
)
def test_the_maximum_is_read_with_any_decimals_in_any_language(grade, maximum, expected):
    sheet = worksheet(
        "ID,Name,Nummer,Status,Bewertung,Bestwertung", "Ann,7,ok", "Bo,8,ok", maximum=maximum
    )
    sheet = sheet.replace("Participant ", "Teilnehmer/in")
    assert grade(sheet, from_moodle({"Ann_1": "++F"}))["grades"] == {"1": expected}


@pytest.mark.parametrize("header", [GROUPS, GROUPES, GROUPES.replace("Nom complet,", "")])
@pytest.mark.parametrize(
    ("groups", "folders"),
    [
        (["Bleu", "Rouge"], ["Bleu_2", "Rouge_1"]),
        (["Team 1.1", "Team 11"], ["Team 1.1_71", "Team 11_72"]),
        (["Red", "Default group"], ["Red_2", "Default group"]),
        (["Bo's R&D_team", "Who?"], ["Bos Ramp;D team_2", "Who?_1"]),
        (["Bo Ng", "Ann Lee"], ["Bo Ng_2", "Ann Lee_1"]),
        (["2", "1"], ["2_2", "1_1"]),
    ],
    ids=lambda names: names[0],
)
def test_a_group_s_work_goes_to_its_members_whatever_its_id(grade, header, groups, folders):
    names = ["Ann Lee,", "Bo Ng,", "Cy,", "Di,"] if header.count(",") == 5 else [""] * 4
    rows = [
        f"{name}ok,{group}" for name, group in zip(names, [*groups, groups[1], "Idle"], strict=True)
    ]
    result = grade(
        worksheet(header, *rows), from_moodle(dict(zip(folders, ["FFF", "+++"], strict=True)))
    )
    assert result["grades"] == {"1": "0.00", "2": "10.00", "3": "10.00"}
    assert result["no_submission"] == ["Di (4)" if names[0] else "Participant 4 (4)"]


@pytest.mark.parametrize("folders", [["AB_7"], ["AB_7", "AB_8"]])
def test_groups_whose_folders_have_one_name_get_no_grade(grade, folders):
    sheet = worksheet(GROUPS, "Ann,ok,A/B", "Bo,ok,AB", "Cy,ok,C")
    result = grade(sheet, from_moodle(dict.fromkeys([*folders, "C_1"], "+++")))
    assert (result["grades"], result["like_groups"]) == ({"3": "10.00"}, ["Ann (1)", "Bo (2)"])


@pytest.mark.parametrize("header", [GROUPS, GROUPES])
def test_a_participant_s_folder_needs_their_id_and_their_name(grade, header):
    """Moodle 3 puts the group before a member's name, and a site can show names in other ways."""
    sheet = worksheet(header, "Ann Lee,ok,Red", "Bo O'Ng,ok,Red", "Cy,ok,Blue")
    result = grade(sheet, from_moodle({"Red-Ann Lee_1": "+++", "ONg Bo_2": "FFF", "Di_3": "+++"}))
    assert result["grades"] == {"1": "10.00", "2": "0.00"}
    assert (result["other_name"], result["no_row"]) == (["Cy (3)"], ["Di (3)"])


@pytest.mark.parametrize("header", ["Identifier,Status,Grade,Maximum grade", "ID,Statut,Note,Max"])
def test_in_blind_marking_a_student_is_named_by_id(grade, header):
    result = grade(
        worksheet(header, "Submitted", "No submission"), from_moodle({"Participant_1": "+++"})
    )
    assert (result["grades"], result["no_submission"]) == ({"1": "10.00"}, ["Participant 2 (2)"])


@pytest.mark.parametrize(
    ("header", "usual", "late", "draft"),
    [
        (
            ALONE,
            "Submitted for grading",
            "Submitted for grading - 2 days late",
            "Draft (not submitted)",
        ),
        (GROUPES.replace("Groupe,", ""), "Remis", "Remis - 2 jours en retard", "Brouillon"),
    ],
)
def test_late_work_and_a_draft_get_a_grade_and_a_note(mark, header, usual, late, draft):
    statuses = dict(zip("ABCD", [late, draft, usual, usual], strict=True))
    sheet = worksheet(header, *(f"{name},{status}" for name, status in statuses.items()))
    _, result, _ = mark(
        sheet, from_moodle({f"{name}_{n}": "+++" for n, name in enumerate("ABCD", 1)})
    )
    notes = [[f"The grade sheet says: '{status}'."] for status in (late, draft)]
    assert [student["notes"] for student in result["students"]] == [*notes, [], []]
    assert len(result["gradebook"]["grades"]) == 4


@pytest.mark.parametrize("joint", ["/", "_"], ids=["in folders", "flat"])
def test_any_name_of_a_student_or_a_file_is_marked(grade, tmp_path, joint):
    """Some of these cannot be on a disk under Windows as they are."""
    names = {". Ann": "quiz", "Bo?": "quiz?", "Cy *": "quiz*", "Di": "quiz: 1"}
    work = {
        f"{who}_{n}_assignsubmission_file{joint}{names[who]}.ipynb": "+++"
        for n, who in enumerate(names, 1)
    }
    sheet = worksheet(ALONE, *(f"{who},ok" for who in names))
    assert grade(sheet, work, "--feedback", "back.zip")["grades"] == dict.fromkeys("1234", "10.00")
    pages = unzipped((tmp_path / "back.zip").read_bytes())
    # Moodle takes the id from between the first two underscores, and skips a hidden file.
    assert [name.split("_")[1] for name in pages] == [*"1234"]
    assert not any(name.split("/")[-1].startswith(".") for name in pages)


def canvas_sheet(*names, title="Week 1"):
    rows = [f"{name},{id},A," for id, name in enumerate(names, start=41)]
    return "\n".join([f"Student,ID,Section,{title} (5)", "Points Possible,,,10.00", *rows])


def test_a_name_on_canvas_may_be_or_start_with_a_number_or_be_empty(grade):
    work = from_canvas({"2student_41": "+++", "007_LATE_42": "++F", "_43": "FFF"})
    result = grade(canvas_sheet("2 Student", "007", "-"), work)
    assert result["grades"] == {"41": "10.00", "42": "6.67", "43": "0.00"}


def test_the_other_members_of_a_canvas_group_are_not_said_to_have_no_work(grade):
    result = grade(canvas_sheet("Ann", "Bo"), from_canvas({"teamred_41": "+++"}))
    assert result["grades"] == {"41": "10.00"}
    assert (result["maybe_in_a_group"], result["no_submission"]) == (["Bo (42)"], [])


def test_a_number_in_a_canvas_group_s_name_is_not_taken_for_an_id(grade):
    result = grade(
        canvas_sheet("Ann", "Bo", "Cy"), from_canvas({"team_41_42": "+++", "red_43": "+++"})
    )
    assert (result["grades"], result["other_name"]) == ({"43": "10.00"}, ["Ann (41)"])


@pytest.mark.parametrize(
    ("sheet", "work", "warning"),
    [
        (
            canvas_sheet("Ann", title="Final Grade essay"),
            from_canvas({"ann_41": "+++"}),
            "'Final Grade'",
        ),
        (
            canvas_sheet("Ann", title="My Final Score"),
            from_canvas({"ann_41": "+++"}),
            "'Final Score'",
        ),
        (MOODLE, ON_MOODLE, "before the feedback. Moodle skips"),
        (canvas_sheet("Ann", title="Final essay"), from_canvas({"ann_41": "+++"}), ""),
    ],
    ids=["grade", "score", "Moodle", "none"],
)
def test_the_teacher_is_told_what_could_make_the_platform_skip_the_grades(
    mark, sheet, work, warning
):
    err = mark(sheet, work)[2]
    assert warning in err if warning else "import" not in err


def test_marking_again_renews_only_what_the_marker_wrote(grade, filled):
    export = MOODLE.format("", "", "9.00")
    grade(export, ON_MOODLE)
    typed = MOODLE.replace('Müller",Submitted,', 'Müller",Submitted,7').replace("Good", "Très bien")
    filled.write_bytes(typed.format("10", "8", "0").encode("cp1252"))  # as Excel saves it
    result = grade(export, from_moodle({"Ann Lee_41": "+FF", "Ann Lee_42": "+FF"}))
    assert table(filled.read_text("utf-8-sig")) == table(typed.format("3.33", "8", "0"))
    assert result["kept"] == ["Ann Lee (42), Grade: '8' stays, and the marker has '3.33'"]
    filled.write_bytes(typed.format("3.33", "", "0").encode())
    assert grade(export, ON_MOODLE)["grades"] == {"41": "10.00", "42": "6.67", "43": "0.00"}


def test_the_filling_of_an_older_export_is_neither_continued_nor_replaced(mark, filled):
    mark(MOODLE.format("", "", ""), ON_MOODLE)
    before = filled.read_bytes()
    code, _, err = mark(MOODLE.format("", "", "5.00"), ON_MOODLE)
    assert (code, "name another" in err, filled.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (CANVAS, "", "with --column: 'Quiz (7)', 'Week 3 (8)'\n"),
        (CANVAS, "--column Week", "has no column 'Week'"),
        (CANVAS.replace("Week 3", "Quiz"), "--column Quiz", "several columns"),
        (CANVAS.replace("5.00", "0.00"), "--column 7", "0 as the maximum"),
        (CANVAS.replace("5.00", "1.000"), "--column 7", "'1.000' as the maximum"),
        (CANVAS.replace('"Ng, Bo"', "Ng, Bo"), "--column 7", "10 cells in the row of 'Ng'"),
        (CANVAS.replace(",bn,A,,,EX,", ""), "--column 7", "3 cells in the row of 'Ng, Bo'"),
        (CANVAS.replace(",41,", ",40,"), "--column 7", "nobody in the download"),
        (CANVAS, "--column 7 --csv export.csv", "is the export itself"),
        (CANVAS, "--column 7 --csv all.zip", "is not this sheet"),
        (CANVAS, "--column 7 --feedback all.zip", "is not earlier feedback"),
        (MOODLE, "", "the download is from Canvas"),
        (MOODLE.replace("Maximum Grade", "Scale"), "", "on a scale"),
        (MOODLE.replace("10.00", "20.00", 1), "", "different maximum grades"),
        ("First name,Last name,ID number\nAnn,Lee,41\n", "", "is not a grade sheet"),
        (zipped({"xl/workbook.xml": "<a/>"}), "", "is not a grade sheet: this is a workbook"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_wrong_sheet_is_refused_before_the_marking(mark, filled, sheet, options, cause):
    code, out, err = mark(sheet, from_canvas({"leeann_41": "+++"}), *options.split())
    assert (code, out, cause in err) == (2, "", True), err
    assert not filled.exists()


@pytest.mark.parametrize(
    ("sheet", "work", "cause"),
    [
        (worksheet(ALONE, "Ann,ok"), from_moodle({"Red_1": "+++"}), "nobody in the download"),
        (
            worksheet(GROUPES.replace("Statut", "Ville"), "Ann,Paris,Lyon", "Bo,Lyon,Paris"),
            from_moodle({"Paris_1": "+++"}),
            "may be in the columns 'ville' and 'groupe'",
        ),
        (
            CANVAS.replace("Quiz (7)", "Quiz"),
            from_canvas({"LATE_anon_aB3de": "+++"}),
            "is anonymous",
        ),
    ],
    ids=["another assignment", "two columns", "anonymous"],
)
def test_a_download_that_cannot_be_matched_for_certain_is_refused(mark, sheet, work, cause):
    code, out, err = mark(sheet, work)
    assert (code, out, cause in err) == (2, "", True), err
