"""`ask`: a question that the reader answers before reading on.

The words are in `questions.toml`, so that a lesson's cell cannot give the answer away.
"""

import html
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from handcraft.drawing.markup import element
from handcraft.errors import one_of


class Option(NamedTuple):
    """An answer on offer, and what a reader who takes it is told."""

    text: str
    reply: str
    is_right: bool


def _as_html(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def _reply(choice: Option) -> str:
    return f"<b>{'✓ Right.' if choice.is_right else '✗ No.'}</b> {_as_html(choice.reply)}"


@dataclass(frozen=True, repr=False)
class Question:
    """A question, shown as buttons or, where no script can run, as a list and a folded answer."""

    asked: str
    choices: list[Option]

    def __repr__(self) -> str:
        return "\n".join([f"Question: {self.asked}", *(f"- {each.text}" for each in self.choices)])

    def _repr_html_(self) -> str:
        asked = f"<b>Question.</b> {_as_html(self.asked)}"
        offered = "".join(f"<li>{_as_html(each.text)}</li>" for each in self.choices)
        replies = "".join(
            f"<p>{_as_html(each.text)}<br>{_reply(each)}</p>" for each in self.choices
        )
        fold = (
            f"<details><summary>Choose one, and then open the answer</summary>{replies}</details>"
        )
        choices = [(_as_html(each.text), _reply(each), each.is_right) for each in self.choices]
        plain = f"<p>{asked}</p><ul>{offered}</ul>{fold}"
        return element("question", {"asked": asked, "choices": choices}, plain)


@cache
def questions() -> dict[str, Any]:
    """Every question, under its name. A name stays for good, since working copies use it."""
    return tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))


def ask(name: str) -> Question:
    """One of the lessons' questions. It shows itself in a notebook."""
    found = one_of(questions(), name, "question")
    choices = [
        Option(text, reply, is_right=side == "right")
        for side in ("right", "wrong")
        for text, reply in found[side].items()
    ]
    return Question(found["ask"], sorted(choices))  # so that no place is the usual right one
