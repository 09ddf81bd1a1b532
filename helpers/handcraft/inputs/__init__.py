"""From files to checked records, and the data that comes with the course."""

from handcraft.inputs.generator import generate
from handcraft.inputs.locations import DATA
from handcraft.inputs.readers import read_camel, read_full_house, read_poker

__all__ = ["DATA", "generate", "read_camel", "read_full_house", "read_poker"]
