"""What nbval cannot see: that the stored lessons leave it nothing to skip, and read well."""

import re
from functools import cache

import nbformat
import pytest
from bs4 import BeautifulSoup

from handcraft.course.lessons import SET_UP, for_a_learner, has_tag
from handcraft.widgets.page import ASLEEP
from handcraft.widgets.panel import STILL
from support import LESSONS

STORE = "Store the lesson with: python3 start.py store NOTEBOOK"
LINK_TO_A_HELPER = r"\[(`\S+`)\]\(\.\./helpers/\S+?\)"
TAGS = {"desktop", "exercise", "predict", "question", "step"}


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


@pytest.fixture
def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_cells_were_run_once_each_from_the_top(code):
    counts = [cell.execution_count for cell in code]
    assert counts == list(range(1, len(code) + 1)), f"The cells must run in order. {STORE}"


def test_no_cell_is_exempt_from_comparison(code):
    for cell in code:
        assert set(cell.metadata.get("tags", [])) <= TAGS, (
            f"A lesson's code has only the tags {TAGS}."
        )
        assert not re.search("NBVAL|PYTEST_VALIDATE", cell.source), "nbval must compare every cell."


def test_there_are_no_errors_warnings_or_dead_widgets(notebook, code):
    assert "widgets" not in notebook.metadata, f"It was saved from JupyterLab. {STORE}"
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error", "A lesson must run with no error."
        assert output.get("name") != "stderr", "A lesson must run with no warning."
        kinds = set(output.get("data", {})) - {"text/plain", "text/html", "image/png"}
        assert not kinds, f"A reader with no kernel sees only text, HTML and PNG. {STORE}"


def test_every_picture_has_a_description_that_nbval_compares(path, code):
    pictures = [out for cell in code for out in cell.outputs if "image/png" in out.get("data", {})]
    for cell in (cell for cell in code if "plt." in cell.source):
        assert "desktop" in cell.metadata.get("tags", []), "Tag it desktop: it needs matplotlib."
    assert pictures or path.stem in ("practice", "glossary"), "A lesson needs a picture."
    for picture in pictures:
        description = picture.data["text/plain"].partition("\n")[0]
        assert len(description) > 25, "A picture's text/plain must describe it, as `show` does."
        alt = picture.metadata.get("image/png", {}).get("alt", "")
        assert alt.startswith(description), "A picture's alt text must be its description."


def test_every_widget_has_a_still(path, code):
    cells = [cell for cell in code if re.search(r"widgets\.(?!progress)\w+\(\w*\)$", cell.source)]
    assert cells or path.stem.startswith(("09", "10", "practice", "glossary")), (
        "A lesson needs a cell that ends with one of `widgets`."
    )
    for cell in cells:
        output, note = cell.outputs
        assert ASLEEP in note.data["text/html"], (
            f"A widget needs its note on how to start it. {STORE}"
        )
        bare = BeautifulSoup(note.data["text/html"], "html.parser").text  # without its style
        assert not bare, f"GitHub drops styles, and would show this note. {STORE}"
        is_alone = cell.source.startswith("from handcraft import widgets\n")
        assert is_alone, "A widget's cell must import `widgets` first, so that it runs alone."
        assert "image/png" in output.data, f"A widget needs a still picture. {STORE}"
        assert STILL in output.data["text/plain"], f"The still must say that it is one. {STORE}"


@cache
def headings(path):
    """As JupyterLab names them."""
    cells = nbformat.read(path, as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return {each.replace("`", "").replace(" ", "-") for each in re.findall("(?m)^#+ (.*)", text)}


def test_links_between_lessons_lead_somewhere(path, notebook):
    links = re.findall(
        r"\]\((?!https:)(.*?)\)",
        "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown"),
    )
    assert links, "A lesson needs a link to another, or to the glossary."
    for link in links:
        name, _, anchor = link.partition("#")
        if name.startswith("../helpers/"):
            assert (path.parent / name).is_file(), f"{link} must lead to a helper."
            continue
        target = path.with_name(name or path.name)
        assert target in LESSONS, f"{link} must lead to a lesson that the README lists."
        assert not anchor or anchor in headings(target), f"{link} must lead to a heading."


def test_only_the_original_has_the_result_of_a_prediction(path, notebook):
    copy = nbformat.reads(for_a_learner(path.read_bytes()).decode(), as_version=4)
    cells = [cell for cell in notebook.cells if not has_tag(cell, SET_UP)]
    for cell, theirs in zip(cells, copy.cells, strict=True):
        if "predict" in cell.metadata.get("tags", []):
            assert cell.outputs, "A cell that is tagged predict needs a result."
            assert (theirs.outputs, theirs.source) == ([], cell.source)
        else:
            assert "../helpers" not in theirs.source, "No copy has the helpers beside it."
            assert theirs == cell | {"source": re.sub(LINK_TO_A_HELPER, r"\1", cell.source)}


def test_the_english_is_plain(notebook):
    text = str(
        [cell.source for cell in notebook.cells] + [c.get("outputs") for c in notebook.cells]
    )
    hard = re.findall(r"(?i) (?:dear(?:er|est)?|mend|dead heat|at large|by a mile|afresh)\b", text)
    assert not hard, "Use words that a reader learnt at school in place of these."


def test_the_file_is_small(path):
    assert path.stat().st_size < 500_000, "A lesson must be under 500 KB. Use fewer pictures."
