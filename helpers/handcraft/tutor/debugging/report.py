"""The words of `debug`: the findings that no examiner makes, and the whole report."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from handcraft.errors import plural, quote, visible
from handcraft.games import FULL_HOUSE, Game
from handcraft.inputs.generator import file_text
from handcraft.tutor import presenting
from handcraft.tutor.advice.errors import advice_on, describe
from handcraft.tutor.debugging.answers import numbers_in
from handcraft.tutor.debugging.habits import Habits
from handcraft.tutor.debugging.sources import Mention
from handcraft.tutor.diagnosis.faults import Records
from handcraft.tutor.diagnosis.solution import UNEXPLAINED
from handcraft.tutor.findings import CRASH, NO_ANSWER, NOT_JUDGED, TOTAL, Crash, Diagnosis, Finding
from handcraft.tutor.presenting import VERBATIM, fold, paragraph, verbatim
from handcraft.tutor.running.pasted import Pasted, as_a_file
from handcraft.tutor.running.runs import Program
from handcraft.tutor.running.syntax import clue_at

WHO, NEWLINE = "your program", "a final newline"
_LEARNT = "What the tutor learnt about your program"


def how_to_give_input(program: Program, game: Game) -> str:
    """Advice for a program that does not read what it is given."""
    if isinstance(program, Pasted):
        return "Make it read a file, of any name, or standard input."
    advice = (
        "If it opens a fixed name, give that name with --input-name. If it takes a path, put "
        '"{}" there. If it reads standard input, use neither. If the input is in its source, '
        "make it read a file."
    )
    if game is FULL_HOUSE and not program.is_python:
        advice += " If it has only a function and test calls, add a driver from docs/drivers.md."
    return advice


def _where(mention: Mention) -> str:
    return f"Line {mention.line}" + (f" of {visible(mention.file)}" if mention.file else "")


def _use_a_plain_name(program: Program) -> str:
    option = "" if isinstance(program, Pasted) else ", and add --input-name input.txt"
    return f"Make it read a file with a plain name, such as input.txt{option}."


def names_a_real_path(program: Program, path: Mention) -> Finding:
    """For a program that could change a file outside its scratch folder."""
    what = "your home folder" if path.text == "~" else f"the path {quote(path.text, 80)}"
    fault = "Your program was not run, because it could read or overwrite your real files."
    advice = f"{_use_a_plain_name(program)} Give a plain name to any file that it writes, too."
    return Finding(kind=NOT_JUDGED, fault=fault, seen=f"{_where(path)} names {what}. {advice}")


def does_not_read(advice: str, records: Records = ()) -> Finding:
    """For a program that does the same with no input as with one."""
    fault = "Your program cannot be judged, because it does not read the input that it is given."
    return Finding(kind=NOT_JUDGED, fault=fault, seen=advice, records=records)


def reads_elsewhere(program: Program, mention: Mention, is_a_download: bool) -> Finding:
    """For a program that does not read its input, and whose text shows where it looks."""
    sign = "has code to download something" if is_a_download else f"names {quote(mention.text, 80)}"
    return does_not_read(f"{_where(mention)} {sign}. {_use_a_plain_name(program)}")


def always_fails(crash: Crash, records: Records, advice: str = "") -> Finding:
    """For a program that gives no answer to the easy inputs."""
    seen = "That happens even on an easy input, so it cannot be judged yet."
    if crash.problem == NO_ANSWER:
        advice = advice or "Print the answer as a whole number, on a line of its own."
    fault, advice = describe(crash, WHO), advice or advice_on(crash)
    return Finding(kind=CRASH, fault=fault, seen=seen, advice=advice, records=records, crash=crash)


def counts_only(size: int, short: Records) -> Finding:
    """For a program that reads a fixed number of lines, which is not the real number."""
    fault = f"Your program counts only the first {size:,} lines of its input."
    seen = (
        f"It gives the same answer for 1,000 lines as for their first {size:,}, and it stops with "
        "an error if there are fewer."
    )
    advice = "Loop over the lines that are there. The order can be examined once this is fixed."
    return Finding(kind=TOTAL, fault=fault, seen=seen, advice=advice, records=short)


def fails_on_a_newline(records: Records) -> Finding:
    """For a program that was given files without a final newline."""
    fault = "It goes wrong when the file ends with a newline, so it was given files without one."
    advice = "Most editors add one. Strip the text before you split it into lines."
    return Finding(kind=CRASH, fault=fault, advice=advice, records=records)


def among_other_lines(finding: Finding, expected: Any, got: Any) -> Finding:
    """A finding whose example is the real run, on an input that was padded."""
    lines = " / ".join(file_text(finding.records[:4]).splitlines())
    result = "no answer" if isinstance(got, Crash) else got
    seen = f"For a long input that holds {lines}, the answer is {expected}, but it gave {result}."
    return replace(finding, seen=seen)


def at_the_error(finding: Finding, source: str, line: int) -> Finding:
    """A finding with the line that a traceback names, if that is a line of the source."""
    if not 0 < line <= len(source.splitlines()):
        return finding
    return replace(finding, clue=clue_at(as_a_file(source), line))


def in_part(finding: Finding, part: int | None) -> Finding:
    """A finding that says which part it is in; None is for both."""
    hands = finding.heading[:1].lower() + finding.heading[1:]
    which = f"Part {part}" if part else "Both parts"
    return replace(finding, heading=f"{which}, {hands}" if hands else which)


def praise(diagnoses: Mapping[int, Diagnosis]) -> list[str]:
    """What was tried and found to be right, from the diagnosis of each part."""
    said = []
    for part, diagnosis in diagnoses.items():
        right = "; ".join(diagnosis.right) if diagnosis.findings else "every answer that it gave"
        if right:
            said.append(f"in part {part}, {right}" if len(diagnoses) > 1 else right)
    return said


def learnt(habits: Habits, function: str, is_slow: bool) -> Iterator[str]:
    """Whatever a reader might not expect about the way that the program was run."""
    if function:
        yield f"It reads no input, so its function {function} was called with each case."
    run = habits.typical_run()
    if is_slow and not run.crash:
        yield "It is slow, so it got fewer inputs, and none with unusual hands."
    if habits.delivery.fixed_size:
        yield "It goes wrong on short inputs, so each was filled up to exactly 1,000 lines."
    if habits.delivery.presses_enter:
        yield "It waits for the Enter key, which was pressed once in each run."
    for examiner, locator in habits.locators.items():
        has_others = len(numbers_in(run.printed, locator.separator)) > locator.width
        if locator.find(run) and (has_others or locator.on_stderr):
            part = f" to part {examiner.game.part}" if len(habits.locators) > 1 else ""
            how = "guessed" if habits.grades[examiner] == UNEXPLAINED else "read"
            where = f" its {end} line" if (end := locator.which_end(run)) else ""
            yield f"The answer{part} is {how} from{where}: {quote(locator.marked_line(run), 100)}"


class Exhibit(NamedTuple):
    """A finding, with a small input that shows it and the program's real answer to that."""

    finding: Finding
    input: str | None = None  # None if the program was not run
    expected: Any = None
    got: Any = None  # or a Crash
    printed: str = ""

    def evidence(self) -> dict[str, Any]:
        """The run, as plain data."""
        data = {"input": self.input, "expected": self.expected}
        if isinstance(crash := self.got, Crash):
            detail = crash.output or crash.message
            return data | {"got": None, "problem": crash.problem, "detail": detail}
        problem = "not run" if self.input is None else "wrong answer"
        return data | {"got": self.got, "problem": problem, "detail": self.printed}

    def as_json(self) -> dict[str, Any]:
        """The finding and the run."""
        names = "kind", "about", "sentence", "lines"
        return {name: getattr(self.finding, name) for name in names} | self.evidence()

    def _run(self) -> tuple[str, str]:
        """A caption and some text, if the run adds anything to the finding."""
        if isinstance(self.got, Crash):
            is_news = self.got.output not in ("", self.got.message)
            return ("It printed:", self.got.output) if is_news else ("", "")
        lines = (self.input or "").rstrip()
        if len(self.finding.example) == 2 and lines.count("\n") < 2 and self.got != self.expected:
            return f"For this input the answer is {self.expected}, but it gave {self.got}:", lines
        return "", ""

    def text(self) -> str:
        """The finding and the run, in words."""
        caption, run = self._run()
        return presenting.as_text(self.finding, [f"  {caption}", textwrap.indent(run, VERBATIM)])

    def run_html(self) -> str:
        """The run alone."""
        caption, run = self._run()
        return paragraph("", caption) + verbatim(run) if run else ""


class Note(NamedTuple):
    """Something that goes wrong, but that the original puzzle does not ask for."""

    case: str
    exhibit: Exhibit
    mistakes: list[str]

    @property
    def title(self) -> str:
        """What it is about."""
        return f"A note on {self.case}. This is no failure."

    def html(self) -> str:
        """All but its title."""
        finding = self.exhibit.finding
        return paragraph(finding.headline, finding.details) + self.exhibit.run_html()


def note_on_short_inputs(exhibit: Exhibit) -> Note:
    """For a program whose inputs were padded, because of this finding."""
    seen = (
        "It is right on the same lines in an input of the real size, so every input was filled up "
        "with other hands."
    )
    shown = exhibit._replace(finding=replace(exhibit.finding, seen=seen))
    return Note("very short inputs", shown, [])


def _wrapped(line: str) -> str:
    if line.startswith(VERBATIM):
        return line
    indent = "  " if line.startswith(" ") else ""
    return textwrap.fill(line, 88, subsequent_indent=indent, break_on_hyphens=False)


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `debug`."""

    exhibits: Sequence[Exhibit]
    mistakes: list[str] = field(default_factory=list)
    right: Sequence[str] = ()
    notes: Sequence[Note] = ()
    habits: Sequence[str] = ()
    runs: int = 0

    @property
    def status(self) -> str:
        """Either "passed" or "failed"."""
        return "failed" if self.exhibits else "passed"

    @property
    def findings(self) -> list[Finding]:
        """Each fault, most important first."""
        return [exhibit.finding for exhibit in self.exhibits]

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        nothing = dict.fromkeys(["input", "expected", "got"])
        notes = [{"case": n.case, "mistakes": n.mistakes} | n.exhibit.as_json() for n in self.notes]
        return {
            "status": self.status,
            "mistakes": self.mistakes,
            **(self.exhibits[0].evidence() if self.exhibits else nothing),
            "findings": [exhibit.as_json() for exhibit in self.exhibits],
            "notes": notes,
            "habits": list(self.habits),
        }

    @property
    def verdict(self) -> str:
        """The first line of the report."""
        if self.exhibits:
            return f"Failed. {presenting.summary(self.findings)}".strip()
        return f"Passed: right on every usual input that was tried, in {plural(self.runs, 'run')}."

    def __repr__(self) -> str:
        parts = [self.verdict, *(exhibit.text() for exhibit in self.exhibits)]
        if self.right:
            parts.append(f"What is right: {'; '.join(self.right)}.")
        parts += [f"{note.title}\n{note.exhibit.text()}" for note in self.notes]
        if self.habits:
            parts.append("\n  ".join([f"{_LEARNT}:", *self.habits]))
        return "\n".join(map(_wrapped, "\n\n".join(parts).split("\n")))

    def body(self) -> str:
        """The HTML of all but the verdict. A failure has its run, notes and habits in one fold."""
        habits = "".join(paragraph("", habit) for habit in self.habits)
        if not self.exhibits:
            notes = "".join(fold(note.title, note.html()) for note in self.notes)
            return notes + fold(_LEARNT, habits)
        notes = "".join(paragraph("", note.title) + note.html() for note in self.notes)
        evidence = fold("How it was run", self.exhibits[0].run_html() + habits + notes)
        return presenting.as_html(self.findings, evidence, self.right)

    def _repr_html_(self) -> str:
        word, _, rest = self.verdict.partition(" ")
        return presenting.box(self.status, paragraph(word, rest) + self.body())
