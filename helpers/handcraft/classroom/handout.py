"""A folder of lessons to give to students."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from handcraft.classroom.assignments import (
    chosen_keys,
    course,
    load_exercises,
    module_name,
    originals,
)
from handcraft.classroom.files import check_new_folder
from handcraft.classroom.notebooks import as_file, nbformat
from handcraft.course.lessons import EXERCISE, SOLUTION, for_a_learner, has_tag
from handcraft.errors import InputError, quote, visible
from handcraft.inputs import DATA
from handcraft.tutor.checking.exercise import Exercise, as_task
from handcraft.tutor.checking.sealed import sealed
from handcraft.tutor.checking.task import Task
from handcraft.tutor.running.calls import parameter_names

_TOP = '''"""Exercises for `check`. Keep this file beside your notebook."""

from handcraft.tutor.checking.sealed import unsealed

EXERCISES = {table}
'''
_LINK_TO_A_LESSON = re.compile(r"\[([^\]]*)\]\((\w+\.ipynb)(?:#[^)]*)?\)")


class OwnExercises:
    """A teacher's exercises as students get them: a module with no solutions, and stubs."""

    def __init__(self, file: Path) -> None:
        self._file, self._variables = str(file), load_exercises(str(file))
        self._module = module_name(self._file)
        self.table: dict[str, dict[str, Task | Exercise]] = self._variables["EXERCISES"]

    def _definition(self, key: str, name: str, task: Task | Exercise) -> str:
        try:
            if not isinstance(task, Exercise):
                raise InputError("it is not an Exercise")
            text = "\n".join(textwrap.wrap(sealed(task), 96))
        except InputError as error:
            raise InputError(f"{visible(self._file)}: cannot hand out {name}: {error}") from None
        names = [variable for variable, value in self._variables.items() if value is task]
        targets = " = ".join([*filter(str.isidentifier, names), f"EXERCISES[{key!r}][{name!r}]"])
        return f'\n{targets} = unsealed("""\n{text}\n""")\n'

    def module(self, keys: list[str]) -> dict[str, bytes]:
        """The students' file under its name. Each exercise keeps the variable that it had."""
        table = {key: tasks for key, tasks in self.table.items() if key in keys}
        text = _TOP.format(table={key: {} for key in table})
        for key, tasks in table.items():
            text += "".join(self._definition(key, name, task) for name, task in tasks.items())
        return {f"{self._module}.py": text.encode()} if table else {}

    def cells(self, key: str) -> Iterator[dict[str, Any]]:
        """A heading and a stub for each exercise of a notebook."""
        v4 = nbformat().v4
        for number, (name, task) in enumerate(self.table.get(key, {}).items()):
            yield v4.new_markdown_cell(f"### Exercise: `{name}`", id=f"own-{number}-heading")
            source = (
                f"from handcraft.tutor import check\nfrom {self._module} import EXERCISES\n\n\n"
                f"def {name}({', '.join(_parameters(task))}):\n    ...\n\n\n"
                f"check(EXERCISES[{key!r}][{name!r}], {name})"
            )
            yield v4.new_code_cell(source, id=f"own-{number}", metadata={"tags": [EXERCISE]})


def _parameters(task: Task | Exercise) -> list[str]:
    count = len(as_task(task).first_call())
    names = parameter_names(task.right)[:count] if isinstance(task, Exercise) else []
    if len(names) == count and all(map(str.isidentifier, names)):
        return names
    return [f"argument{number + 1}" for number in range(count)]


def handed_out(file: Path | None) -> Mapping[str, bytes]:
    """The students' copy of a file of exercises, under its name. They need not hand it in."""
    if file:
        with suppress(InputError):  # it cannot be handed out, so no notebook imports it
            own = OwnExercises(file)
            return own.module(list(own.table))
    return {}


def _for_students(
    content: bytes, included: Collection[str], more: Iterable[dict[str, Any]]
) -> bytes:
    def link_or_words(link: re.Match[str]) -> str:
        return link[0] if link[2] in included else link[1]

    v4 = nbformat().v4
    notebook = v4.reads(for_a_learner(content).decode())
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, SOLUTION)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK_TO_A_LESSON.sub(link_or_words, cell.source)
    notebook.cells += more
    return f"{v4.writes(notebook)}\n".encode()


def _write_all(folder: Path, files: dict[str, bytes]) -> None:
    """Write all of the files or none, so that the same command can be tried again."""
    (folder / "data").mkdir(parents=True)
    written = []
    try:
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        (folder / "data").rmdir()
        raise


def _file_name(key: str) -> str:
    if not re.fullmatch(r"\w[\w .-]*", key):
        raise InputError(f"{quote(key)} cannot be the name of a notebook")
    return f"{key}.ipynb"


def write_handout(folder: Path, keys: str | None, own_file: Path | None = None) -> list[str]:
    """Write the lessons, with their hints and without their solutions. Return their names."""
    known, own = originals(), OwnExercises(own_file) if own_file else None
    usual = course(own_file)[1] if own_file else list(known)  # it refuses what `mark` would
    chosen = usual if keys is None else chosen_keys(keys, [*known, *usual])
    names = [known[key].name if key in known else _file_name(key) for key in chosen]
    files = own.module(chosen) if own else {}
    for key, name in zip(chosen, names, strict=True):
        content = known[key].read_bytes() if key in known else as_file([])
        files[name] = _for_students(content, names, own.cells(key) if own else ())
    files |= {f"data/{path.name}": path.read_bytes() for path in sorted(DATA.glob("*.*"))}
    check_new_folder(folder)
    _write_all(folder, files)
    return names
