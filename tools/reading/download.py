"""Each lesson as a notebook that runs on its own, and the helpers that its first cell installs.

A build does not know where the site will be served. So the notebooks have `SITE` in place of its
address, and `download.js` fills that in as it saves one.
"""

import json
import re
import tomllib
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from packaging.requirements import Requirement
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from handcraft.course.lessons import as_bytes, for_a_learner
from live.downloads import ROOT
from live.runtime import helpers_wheel
from reading.anchors import slug
from reading.outputs import cell_parts

FOLDER = "download"
SITE = "ADDRESS-OF-THE-SITE/"
LABEL = "Download this notebook"
# Only the commands need these. Some would replace the Jupyter that is running the notebook.
LEFT_OUT = {
    *("beautifulsoup4", "jupyter-core", "jupyterlab"),
    *("nbclient", "nbformat", "nbval"),
}
_LINK_TO_A_LESSON = re.compile(r"\]\((\w+)\.ipynb(?:#([^)\s]+))?\)")


def needed_by_lessons() -> list[Requirement]:
    """The helpers' dependencies, apart from those that no lesson uses."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [each for each in map(Requirement, project["dependencies"]) if each.name not in LEFT_OUT]


def first_cell() -> dict[str, Any]:
    """pip keeps a package that is new enough, and never looks for our name on another host."""
    needed = " ".join(f'"{each}"' for each in needed_by_lessons())
    source = (
        "# Run this cell first. It installs the course's helpers, and what they need.\n"
        "# If a widget then does not appear, save the notebook and reload the page.\n"
        f"%pip install --quiet {needed}\n"
        "%pip install --quiet --upgrade --no-deps --no-index "
        f'--find-links "{SITE}{FOLDER}/index.html" handcraft'
    )
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": "install-the-helpers",
        "metadata": {},
        "outputs": [],
        "source": source.splitlines(keepends=True),
    }


def _link_to_the_site(link: re.Match[str]) -> str:
    anchor = f"#{slug(link[2])}" if link[2] else ""
    return f"]({SITE}notebooks/{link[1]}.html{anchor})"


def on_its_own(content: bytes) -> bytes:
    """A learner's copy of a lesson. No other is beside it, so its links lead to the site."""
    notebook = json.loads(for_a_learner(content))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = _LINK_TO_A_LESSON.sub(_link_to_the_site, "".join(cell["source"]))
            cell["source"] = text.splitlines(keepends=True)
    return as_bytes(notebook | {"cells": [first_cell(), *notebook["cells"]]})


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """The notebooks, the helpers' wheel, and the page on which pip finds that."""
    if error:
        return
    (folder := Path(app.outdir, FOLDER)).mkdir(exist_ok=True)
    for lesson in (ROOT / "notebooks").glob("*.ipynb"):
        (folder / lesson.name).write_bytes(on_its_own(lesson.read_bytes()))
    wheel = helpers_wheel(folder).name
    page = f'<!DOCTYPE html><title>The helpers</title><a href="{wheel}">{wheel}</a>\n'
    (folder / "index.html").write_text(page, "utf-8")


def add_button(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Offer a lesson under its title. A link would let a reader save it with no address in it."""
    if not cell_parts(tree, "cell_code"):
        return
    file = relative_uri(f"{name}.html", f"{FOLDER}/{PurePosixPath(name).name}.ipynb")
    offer = (
        f'<p class="download-offer"><button data-notebook="{file}" data-site="{SITE}">{LABEL}'
        '</button> <span role="status">For Colab, VS Code or your own Jupyter.</span></p>'
    )
    section = next(tree.findall(nodes.section))
    is_under_a_banner = "run-banner" in section.children[1].get("classes", [])  # type: ignore[attr-defined]
    section.insert(2 if is_under_a_banner else 1, nodes.raw("", offer, format="html"))


def setup(app: Sphinx) -> None:
    """Called by Sphinx."""
    app.connect("doctree-resolved", add_button, priority=600)  # after the banner is there
    app.connect("build-finished", write_downloads)
