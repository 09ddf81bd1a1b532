"""A lesson as the live edition has it: a step that it cannot run is there to be read."""

import html
import json
from typing import Any

from handcraft.course.lessons import as_bytes, has_tag

DESKTOP = "desktop"  # the tag of code that needs matplotlib
NOTE = "This step needs matplotlib, so it runs only on your own computer."


def stored_result(output: dict[str, Any]) -> str:
    """One output as Markdown: a picture with its alt text, or else text."""
    data = output.get("data", {})
    if "image/png" in data:
        alt = html.escape(output["metadata"]["image/png"]["alt"])
        png = "".join("".join(data["image/png"]).split())
        return f'<img src="data:image/png;base64,{png}" alt="{alt}">'
    text = "".join(output.get("text") or data["text/plain"])
    return f"```text\n{text.rstrip()}\n```"


def only_to_read(cell: dict[str, Any]) -> dict[str, Any]:
    """A Markdown cell that shows a code cell and its stored result."""
    code = f"```python\n{''.join(cell['source'])}\n```"
    results = [stored_result(output) for output in cell["outputs"]]
    source = "\n\n".join([f"*{NOTE}*", code, *results])
    return {
        "cell_type": "markdown",
        "id": cell["id"],
        "metadata": {"tags": [DESKTOP]},
        "source": source.splitlines(keepends=True),
    }


def for_the_browser(content: bytes) -> bytes:
    """A learner's copy of a lesson, in which every code cell runs in a browser."""
    notebook = json.loads(content)
    cells = [only_to_read(cell) if has_tag(cell, DESKTOP) else cell for cell in notebook["cells"]]
    return as_bytes(notebook | {"cells": cells})
