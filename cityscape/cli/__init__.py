"""The ``cityscape`` command. Each module here adds its commands with ``register``."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import cityscape
from cityscape.cli._parser import Parser
from cityscape.errors import CityscapeError

BAD_INPUT = 2
INTERRUPTED = 130


def build_parser() -> Parser:
    parser = Parser(prog="cityscape", description="A workbench for the board game Cityscape.")
    version = f"cityscape {cityscape.__version__}, {cityscape.engine_status()}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(argv)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except CityscapeError as error:
        print(f"cityscape: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Stop Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
