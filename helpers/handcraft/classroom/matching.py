"""Which submission belongs to each row of a grade sheet. Where that is not certain, none does."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import mode

from handcraft.classroom.platforms import CANVAS
from handcraft.classroom.sheets import Row
from handcraft.classroom.submissions import Submission
from handcraft.errors import InputError, listed, quote

DOUBTS = {
    "no_submission": "No grade, since the download has no work of theirs",
    "maybe_in_a_group": (
        "No grade, since no file has their id. If this is group work, Canvas has filed it under "
        "one member's id, and gives that member's grade to the whole group when you import"
    ),
    "other_name": "No grade, since the work with their id may be someone else's, by its name",
    "like_groups": "No grade, since another group's files would have the same name as theirs",
}


@dataclass
class StudentRow:
    """A student's row. `match_rows` fills in the last three fields."""

    id: str
    name: str
    row: Row
    is_locked: bool
    details: dict[str, str] = field(default_factory=dict)  # on Moodle, all that precedes the grade
    work: Submission | None = None  # only if it is certainly theirs
    doubt: str = "no_submission"  # which of the DOUBTS is the reason, if there is no work
    note: str = ""  # what the sheet says about the work, such as that it was late


def _match_on_canvas(entries: list[StudentRow], by_id: dict[str, Submission]) -> None:
    """Match by id. In group work, a file has the group's name and only one member's id."""
    ids, has_groups = {entry.id for entry in entries}, False
    for entry in entries:
        entry.work = by_id.get(entry.id)
        name = re.sub(r"\W", "", unicodedata.normalize("NFKC", entry.name)).lower()
        if entry.work and entry.work.sender.student != name:
            has_groups, upload = True, entry.work.sender
            # team_2_43_909_a.ipynb reads as student 2's, but may be student 43's, for "team_2".
            if str(upload.number) in ids and re.match(r"[1-9]\d*_", upload.original):
                entry.work, entry.doubt = None, "other_name"
    for entry in entries:
        if has_groups and entry.id not in by_id:
            entry.doubt = "maybe_in_a_group"


def _as_in_a_file_name(name: str) -> str:
    """A name as Moodle writes it in a file's name. It may first have written & as &amp;.

    >>> _as_in_a_file_name("Bo's R&D_team 1.1"), _as_in_a_file_name("Bos Ramp;D team 1.1")
    ('Bos RD team 1.1', 'Bos RD team 1.1')
    """
    name = re.sub(r"""amp;|[&<>"`|':\\/]""", "", unicodedata.normalize("NFKC", name))
    return " ".join(re.sub(r"[_?*]", " ", name).split())


def _is_named_for(work: Submission, entry: StudentRow) -> bool:
    """Whether one name has all the words of the other, since Moodle can show a name in many ways.

    In blind marking, every file is named as the rows are: "Participant", in some language.
    """

    def words(name: str) -> set[str]:
        return set(re.findall(r"\w+", _as_in_a_file_name(name).casefold()))

    theirs, name = words(work.sender.student), next(iter(entry.details.values()), "")
    anonymous = words(entry.name.removesuffix(entry.id))
    return theirs <= words(name) or words(name) <= theirs or anonymous <= theirs


def _group_column(
    entries: list[StudentRow], titles: list[str], works: dict[str, Submission]
) -> str:
    """The title of the column that names the download's folders, if they are groups' folders.

    Such a folder has its group's id, which can also be some participant's. So only names can tell.
    """
    personal = sum(e.id in works and _is_named_for(works[e.id], e) for e in entries)
    folders = {_as_in_a_file_name(work.sender.student) for work in works.values()} - {""}
    fitting = []
    for title in titles:
        names = {_as_in_a_file_name(entry.details.get(title, "")) for entry in entries}
        if len(folders & names) >= max(personal, 1):
            fitting.append(title)
    if len(fitting) > 1:
        columns = listed(map(quote, fitting))
        raise InputError(f"the groups may be in the columns {columns}; export the sheet in English")
    return fitting[0] if fitting else ""


def _match_groups(entries: list[StudentRow], title: str, students: Sequence[Submission]) -> None:
    groups = {entry.details[title] for entry in entries}
    namesakes = Counter(map(_as_in_a_file_name, groups))
    folders = [(_as_in_a_file_name(work.sender.student), work) for work in students]
    for entry in entries:
        name = _as_in_a_file_name(entry.details[title])
        works = [work for folder, work in folders if folder == name]
        if len(works) == 1 and namesakes[name] == 1:
            entry.work = works[0]
        elif works:
            entry.doubt = "like_groups"


def _match_participants(entries: list[StudentRow], by_id: dict[str, Submission]) -> None:
    for entry in entries:
        if entry.id in by_id and _is_named_for(by_id[entry.id], entry):
            entry.work = by_id[entry.id]
        elif entry.id in by_id:
            entry.doubt = "other_name"


def _read_names_and_statuses(entries: list[StudentRow], group: str, is_english: bool) -> None:
    """Give each row its student's name, and a note if the work is late or is a draft.

    In other languages, go by Moodle's order of columns: a name unless it is hidden, the status, a
    group. There, a status is worth a note if it is not the one that most of the work has.
    """
    name, status = "full name", "status"
    if not is_english:
        titles = list(takewhile(lambda title: title != group, entries[0].details))
        name, status = titles[0] if titles[1:] else "", titles[-1] if titles else ""
    usual = mode([entry.details.get(status, "") for entry in entries if entry.work] or [""])
    for entry in entries:
        entry.name, said = entry.details.get(name) or entry.name, entry.details.get(status, "")
        if re.search(r" late\b|Draft|Reopened", said) if is_english else said != usual:
            entry.note = f"The grade sheet says: {quote(said, 200)}."


def match_rows(entries: list[StudentRow], students: Sequence[Submission], is_english: bool) -> None:
    """Give each row its work, or a doubt. Only in English are Moodle's titles known."""
    by_id = {student.sender.owner: student for student in students}
    if students[0].sender.platform == CANVAS:
        _match_on_canvas(entries, by_id)
        return
    titles = ["group"] if is_english else list(entries[0].details)[1:]
    if group := _group_column(entries, titles, by_id):
        _match_groups(entries, group, students)
    else:
        _match_participants(entries, by_id)
    _read_names_and_statuses(entries, group, is_english)
