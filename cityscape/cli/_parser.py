"""An argument parser that offers a near match for a misspelt command or flag."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any

from cityscape.cli._output import remark
from cityscape.errors import CityscapeError, FileError
from cityscape.folder import user_path
from cityscape.names import either, nearest, quote, unknown, whole

if TYPE_CHECKING:
    from cityscape.balance.playable import Loaded
    from cityscape.rules import Ruleset


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        fault = f"{quote(text)} is not a whole number. Write one in digits, like 3."
        raise argparse.ArgumentTypeError(fault) from None


class _WithinLimits(argparse.Action):
    """The library checks them too, but its error would name an argument and not the flag."""

    def __call__(self, _: object, options: object, number: Any, flag: str | None = None) -> None:
        setattr(options, self.dest, whole(str(flag), number, *self.const))


class Parser(argparse.ArgumentParser):
    """``fill`` adds the arguments of a command that needs slow imports for them, once it is run."""

    def __init__(self, fill: Callable[["Parser"], None] | None = None, **settings: Any) -> None:
        self._flags: list[str] = []
        self._commands: Any = None
        # An abbreviated flag would stop working as soon as a new flag began the same way.
        super().__init__(allow_abbrev=False, **settings)
        self._fill = fill

    def fill(self) -> None:
        fill, self._fill = self._fill, None
        if fill is not None:
            fill(self)

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        if settings.get("type") is int:
            settings["type"] = _whole_number
        action = super().add_argument(*names, **settings)
        self._flags += [flag for flag in action.option_strings if flag.startswith("--")]
        return action

    def add_subparsers(self, **settings: Any) -> Any:
        self._commands = super().add_subparsers(**settings)
        return self._commands

    def add_command(
        self, name: str, run: Callable[[argparse.Namespace], int], **settings: Any
    ) -> "Parser":
        """The parser of a new command. ``run`` gets its options, and gives the exit status."""
        command: Parser = self._commands.add_parser(name, **settings)
        command.set_defaults(run=run)
        return command

    def add_number(
        self,
        usage: str,
        limits: tuple[int, int],
        about: str,
        default: int | None = None,
        **more: Any,
    ) -> None:
        """Add a flag such as ``--top N``, for a whole number. Its help tells any default."""
        flag, metavar = usage.split()
        about += "" if default is None else f" (default: {default})"
        more |= {"metavar": metavar, "help": about, "default": default}
        self.add_argument(flag, type=int, action=_WithinLimits, const=limits, **more)

    def add_rules_flag(self) -> None:
        """Add ``--rules`` and ``--faces``, which ``load_rules`` reads."""
        self.add_argument(
            "--rules",
            default="rulebook",
            metavar="R",
            help="a shipped ruleset's name, or a ruleset file (default: rulebook)",
        )
        self.add_faces_flag()

    def add_faces_flag(self) -> None:
        self.add_argument(
            "--faces",
            action="append",
            default=[],
            metavar="SHEET",
            help="a CSV or xlsx sheet of faces, to add or to replace those of the same name",
        )
        self.add_encoding_flag()

    def add_encoding_flag(self) -> None:
        """Add ``--encoding``, which ``reading_files`` reads."""
        about = "of any file that is not Unicode, such as cp1252 (default: a guess, with a note)"
        self.add_argument("--encoding", metavar="NAME", help=about)

    def add_game_flag(self) -> None:
        """Add ``--game``, which ``load_game`` reads together with ``--rules``."""
        self.add_argument("--game", metavar="G", help="cityscape (default), or another design")

    def add_json_flag(self) -> None:
        self.add_argument("--json", action="store_true", help="print only JSON")

    def add_force_flag(self, what: str) -> None:
        """Add ``--force``, which ``check_output`` reads."""
        self.add_argument("--force", action="store_true", help=f"replace {what} if it exists")

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        self.fill()
        self._refuse_unknown_words(words)
        return super().parse_known_args(words, namespace)

    def _refuse_unknown_words(self, words: list[str]) -> None:
        """Done first, so that a misspelt flag is not reported as some missing argument."""
        flags, commands = self._flags, self._commands
        for place, word in enumerate(words):
            if word == "--":
                return
            if commands is not None and not word.startswith("-"):
                # Only --help or --version can come before it, and that is answered first.
                if place == 0 and word not in commands.choices:
                    self.error(str(unknown("command", word, commands.choices)))
                return
            flag = word.partition("=")[0]
            one_dash = flag[:1] == "-" and len(flag) > 2 and flag[1:].replace("-", "").isalpha()
            if (flag.startswith("--") or one_dash) and flag not in flags:
                near = nearest("--" + flag.lstrip("-"), flags)
                hint = f" Did you mean {near}?" if near else ""
                self.error(
                    f"Unknown flag {quote(flag)}.{hint} The flags are {either(flags, 'and')}."
                )


def reading_files(options: argparse.Namespace) -> AbstractContextManager[None]:
    """Inside, files are read by ``--encoding``, and each guess is noted once."""
    from cityscape.files.decoding import reading

    noted: set[str] = vars(options).setdefault("noted", set())

    def note(doubt: str) -> None:
        if doubt not in noted:
            noted.add(doubt)
            remark(f"cityscape: note: {doubt}")

    return reading(options.encoding, note, "name its encoding, as in --encoding {}")


def _note(about: str, text: str) -> None:
    remark(f"cityscape: note: {text if text.startswith(f'{about} ') else f'{about}: {text}'}")


def load_rules(options: argparse.Namespace) -> "Ruleset":
    """The ruleset of ``--rules``, with the faces of every ``--faces`` sheet."""
    from cityscape.rules import Ruleset

    with reading_files(options):
        rules = Ruleset.load(options.rules)
        for sheet in options.faces:
            rules = rules.with_sheet(sheet, remark=partial(_note, sheet))
    if options.faces or options.rules not in Ruleset.shipped():
        for change in rules.diff():
            if change.note:
                _note(change.title, change.note)
    return rules


def load_game(options: argparse.Namespace) -> "Loaded":
    """Another design's variant file may be given as either flag."""
    from cityscape.balance import playable
    from cityscape.files.checking import fold_key
    from cityscape.games import Design, catalogue

    named = options.game is not None
    with reading_files(options):
        if fold_key(options.game) == catalogue.CITYSCAPE or not (
            named or catalogue.is_design(options.rules)
        ):
            return load_rules(options)
        if options.faces:
            raise CityscapeError("Only Cityscape has faces. Leave --faces out.")
        design = Design.load(options.game if named else options.rules)
        if options.rules == "rulebook":
            return design
        return playable.load_rules(options.rules, design)


def check_output(
    path: str | os.PathLike[str], options: argparse.Namespace, otherwise: str = "Name another file."
) -> None:
    """Refuse a file that exists or cannot be written. Call it before any long work."""
    from cityscape.files.disk import check_writable

    check_writable(path)
    if os.path.exists(user_path(path)) and not options.force:
        raise FileError(f"{path} exists. {otherwise} To replace it, add --force.")
