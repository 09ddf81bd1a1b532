"""The helpers behind Handcraft, a course on ranking hands of cards."""

import importlib
from types import ModuleType

from handcraft import camel, full_house, poker
from handcraft.errors import InputError

__all__ = ["InputError", "camel", "full_house", "poker"]

_ON_FIRST_USE = ("bulk", "census", "inputs", "show", "tutor", "widgets")


def __getattr__(name: str) -> ModuleType:
    """Load the heavier parts only when they are asked for, so that the command starts quickly.

    >>> import handcraft
    >>> callable(handcraft.tutor.check)
    True
    """
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'handcraft' has no attribute {name!r}")
    return importlib.import_module(f"handcraft.{name}")
