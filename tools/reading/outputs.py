"""A cell's outputs on the site: pictures keep their alt text, and predictions stay a surprise."""

from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from sphinx.application import Sphinx

from handcraft.course.lessons import cells_of

Cell = dict[str, Any]

PROMPT = "Show the result"
_render_image = NbElementRenderer.render_image


def cell_parts(tree: nodes.Element, kind: str) -> list[nodes.container]:
    """The containers that myst-nb has marked as "cell_code", "cell_code_output" and so on."""
    return [node for node in tree.findall(nodes.container) if node.get("nb_element") == kind]


def code_cells(app: Sphinx, tree: nodes.document, name: str) -> list[tuple[nodes.container, Cell]]:
    """Each code cell of a page, with that cell as its notebook has it."""
    shown = cell_parts(tree, "cell_code")
    cells = cells_of(Path(app.env.doc2path(name))) if shown else []
    return [(container, cells[container["cell_index"]]) for container in shown]


def render_image_with_alt(renderer: NbElementRenderer, data: MimeData) -> list[Any]:
    """myst-nb takes a picture's width from its output, but not its alt text."""
    rendered: list[Any] = _render_image(renderer, data)
    if alt := data.output_metadata.get(data.mime_type, {}).get("alt"):
        rendered[0]["alt"] = alt
    return rendered


def drop_asleep_notes(app: Sphinx, tree: nodes.document, name: str) -> None:
    """A widget's hidden note is for JupyterLab. Here its picture has a button."""
    for output in cell_parts(tree, "cell_code_output"):
        for raw in list(output.findall(nodes.raw)):
            if 'class="hc-asleep"' in raw.astext():
                raw.parent.remove(raw)


def keep_html_out_of_search(app: Sphinx, tree: nodes.document) -> None:
    """A replay or a question hides its plain form, so a reader could not be shown the word."""
    for output in cell_parts(tree, "cell_code_output"):
        for raw in output.findall(nodes.raw):
            raw["classes"].append("no-search")


def fold_predictions(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Hide the output of each cell tagged `predict` until the reader asks for it."""
    opening = f'<details class="prediction"><summary>{PROMPT}</summary>\n'
    for cell in cell_parts(tree, "cell_code"):
        if "tag_predict" in cell["classes"]:
            for output in cell_parts(cell, "cell_code_output"):
                output.insert(0, nodes.raw("", opening, format="html"))
                output.append(nodes.raw("", "</details>", format="html"))


def setup(app: Sphinx) -> None:
    """Called by Sphinx."""
    NbElementRenderer.render_image = render_image_with_alt
    app.connect("doctree-read", keep_html_out_of_search)
    app.connect("doctree-resolved", drop_asleep_notes)
    app.connect("doctree-resolved", fold_predictions)
