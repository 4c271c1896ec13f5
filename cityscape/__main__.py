"""Lets ``python -m cityscape`` stand for the ``cityscape`` command."""

import sys

from cityscape.cli import main

if __name__ == "__main__":
    sys.exit(main())
