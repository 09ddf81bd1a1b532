"""Hides the package of this name from the processes that the tests start.

jsonschema imports it if it is there, which takes two seconds, for a format that no notebook uses.
"""

raise ImportError("left out by the tests")
