"""The helpers behind Handcraft, a course on ranking hands of cards."""

from handcraft import camel, full_house, poker
from handcraft.errors import InputError

__all__ = ["InputError", "camel", "full_house", "poker"]
