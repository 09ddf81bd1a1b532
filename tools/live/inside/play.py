"""Python's side of a page that shows widgets and has no notebook."""

import importlib
import json
from collections.abc import Callable
from typing import Any

import comm

_SHELL = importlib.import_module("pyodide_kernel").ipython_shell
_evaluate = importlib.import_module("pyodide.code").eval_code


def start(send: Callable[[str], None]) -> None:
    """`send` takes each message of a widget to the page, as JSON."""

    def publish(kind: str, content: object, metadata: object, *unused: object) -> None:
        send(json.dumps({"kind": kind, "content": content, "metadata": metadata}))

    _SHELL.send_comm = publish


def make(code: str) -> str:
    """Run code whose last line makes a widget. Give the widget's id, or an error, as JSON.

    Each has variables of its own, so the order in which a reader starts them does not matter.
    """
    file_name = _SHELL.compile.cache(code)  # a replay finds the lines there, as it does a cell's
    try:
        widget = _evaluate(code, {"__name__": "__main__"}, filename=file_name)
    except Exception as error:  # such as a package that could not be downloaded
        return json.dumps({"error": f"{type(error).__name__}: {error}"})
    return json.dumps({"widget": widget.model_id})


def hear(content: str) -> None:
    """Give a widget a message from the page."""
    no_socket: Any = None  # a browser has none, and comm_msg reads only the message
    comm.get_comm_manager().comm_msg(no_socket, "", {"content": json.loads(content), "buffers": []})
