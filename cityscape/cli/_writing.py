"""What the commands that write a file share: none replaces one unasked."""

import argparse
import os

from cityscape.cli._parser import Parser
from cityscape.errors import FileError
from cityscape.folder import user_path


def add_force_flag(parser: Parser, what: str) -> None:
    """Add ``--force``, which ``check_output`` reads."""
    parser.add_argument("--force", action="store_true", help=f"replace {what} if it exists")


def check_output(
    path: str | os.PathLike[str], options: argparse.Namespace, otherwise: str = "Name another file."
) -> None:
    """Refuse a file that exists or cannot be written. Call it before any long work."""
    from cityscape.files.disk import check_writable

    check_writable(path)
    if os.path.exists(user_path(path)) and not options.force:
        raise FileError(f"{path} exists. {otherwise} To replace it, add --force.")
