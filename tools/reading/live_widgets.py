"""Each widget's still picture, with the code that makes it live. play/in_place.js runs that."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from handcraft.course.lessons import cells_of
from handcraft.drawing.picture import WIDTH
from handcraft.drawing.sheet import caption
from handcraft.widgets.panel import STILL
from live.inside.needs import needed, source_of, statements_in, used_by
from reading.outputs import Cell, cell_parts, code_cells

WIDGET = re.compile(r"\bwidgets\.(\w+)\((.*)\)\s*\Z", re.DOTALL)  # its name, and its arguments
_CODE = "widget_code"  # an attribute of a still picture
_NOTE_HEIGHT = caption("", STILL).height - caption("", "").height / 2  # with the margin under it
_CUT = f"--last-line:{_NOTE_HEIGHT / WIDTH:.1%}"  # as a share of the width; see play/widgets.css


def shows_a_widget(cell: Cell) -> bool:
    """`widgets.progress()` is only a list, and has no picture."""
    has_picture = any("image/png" in each.get("data", {}) for each in cell.get("outputs", []))
    return has_picture and bool(WIDGET.search(cell["source"]))


def shows_plain_controls(cell: Cell) -> bool:
    """Whether a cell ends with a box of ipywidgets' own, of which only the repr is stored."""
    texts = ("".join(each.get("data", {}).get("text/plain", "")) for each in cell["outputs"])
    return any(text.startswith(("VBox(", "HBox(")) for text in texts)


def code_for(cell: Cell, notebook: Sequence[Cell]) -> str:
    """The cell's source, after what it needs of the cells above it."""
    above = [each for each in notebook[: notebook.index(cell)] if each["cell_type"] == "code"]
    earlier = [statement for each in above for statement in statements_in(each["source"])]
    own = statements_in(cell["source"])
    wanted = used_by(own).difference(*(each.sets for each in own if each.is_a_tool))
    return source_of([*needed(earlier, wanted), *own])


class FirstWidget(SphinxDirective):
    """`{first-widget} path/to/lesson.ipynb` shows that lesson's widget on another page."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        notebook = cells_of(Path(self.env.relfn2path(self.arguments[0])[1]))
        cell = next(filter(shows_a_widget, notebook))
        output = cell["outputs"][0]
        about, content = output["metadata"]["image/png"], "".join(output["data"]["image/png"])
        address = f"data:image/png;base64,{content.strip()}"
        picture = nodes.image(uri=address, alt=about["alt"], width=str(about["width"]))
        picture[_CODE] = code_for(cell, notebook)
        return [nodes.container("", picture)]


def _raw(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def frame_widgets(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Put each still picture in a frame that holds its code."""
    if not app.config.live_edition:
        return
    for container, cell in code_cells(app, tree, name):
        if shows_a_widget(cell) or shows_plain_controls(cell):
            [output] = cell_parts(container, "cell_code_output")
            images: list[nodes.Element] = list(output.findall(nodes.image))
            still = images[0] if images else next(output.findall(nodes.literal_block))
            still[_CODE] = code_for(cell, cells_of(Path(app.env.doc2path(name))))
    pictures = [node for node in tree.findall(nodes.Element) if _CODE in node]
    for picture in pictures:
        picture["classes"].append("no-scaled-link")  # a click must not open the picture's file
        picture["alt"] = picture.get("alt", "").removesuffix(STILL)
        opening = f'<div class="live-widget" data-code="{html.escape(picture[_CODE])}">'
        place = picture.parent.index(picture)
        picture.parent.insert(place + 1, _raw("</div></div>"))
        picture.parent.insert(place, _raw(f'{opening}<div class="still" style="{_CUT}">'))
    if pictures:
        folder = relative_uri(f"{name}.html", "live/play/")
        tree.insert(0, _raw(f'<link rel="stylesheet" href="{folder}widgets.css">'))
        tree.append(_raw(f'<script type="module" src="{folder}in_place.js"></script>'))


def setup(app: Sphinx) -> None:
    """Called by Sphinx."""
    app.add_directive("first-widget", FirstWidget)
    app.connect("doctree-resolved", frame_widgets)
