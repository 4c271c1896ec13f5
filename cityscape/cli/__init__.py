"""The ``cityscape`` command. Each module here adds its commands with ``register``."""

import errno
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import cityscape
from cityscape.cli._output import remark, spell_what_cannot_be_encoded
from cityscape.cli._parser import Parser
from cityscape.errors import CityscapeError

BAD_INPUT = 2
INTERRUPTED = 130


def build_parser(*, lazily: bool = False) -> Parser:
    parser = Parser(prog="cityscape", description="A workbench for the board game Cityscape.")
    version = f"cityscape {cityscape.__version__}, {cityscape.engine_status()}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(parser)
    for command in () if lazily else commands.choices.values():
        command.fill()
    return parser


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    invalid = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)


def _skip_the_iri_grammar() -> None:
    """Jupyter imports jsonschema, which takes two seconds to build a grammar that it never uses.

    jsonschema does without that module if it cannot be imported.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def main(argv: Sequence[str] | None = None) -> int:
    _skip_the_iri_grammar()
    spell_what_cannot_be_encoded()
    try:
        options = build_parser(lazily=True).parse_args(argv)
        status: int = options.run(options)
        sys.stdout.flush()
    except CityscapeError as error:
        remark(f"cityscape: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # The reader has left, as `head` does. Stop Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
