"""`python -m handcraft` is the same as `handcraft`."""

import sys

from handcraft.cli import main

if __name__ == "__main__":
    sys.exit(main())
