"""``cityscape study``: questions about balance, answered by bot games."""

import argparse
import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import cityscape
from cityscape.cli import INTERRUPTED
from cityscape.cli._output import plain_console, remark
from cityscape.cli._parser import (
    Commands,
    Parser,
    add_force_flag,
    add_game_flag,
    add_json_flag,
    add_rules_flag,
    check_output,
    load_game,
    reading_files,
)
from cityscape.cli._playing import add_run_flags, balance_of, play_with_progress
from cityscape.errors import CityscapeError
from cityscape.names import look_up, quote

if TYPE_CHECKING:
    from cityscape.balance.studies import Balance, Study

Options = argparse.Namespace


def register(commands: Commands) -> None:
    parser = commands.add_parser("study", help="measure a ruleset's balance with bot games")
    studies = parser.add_subparsers(title="studies", metavar="STUDY", required=True)

    def add(name: str, about: str, ask: Callable[["Balance", Options], "Study"]) -> Parser:
        study = studies.add_parser(name, help=about, description=f"Bot results: {about}.")
        _add_shared_flags(study, name)
        study.set_defaults(run=run, ask=ask)
        return study

    add(
        "overview",
        "who wins, how, and how long it takes",
        lambda lab, it: lab.overview(it.games, play=False),
    )
    add("what-if", "what a change does, on the same luck", _what_if).add_argument(
        "changes", nargs="+", metavar="CHANGE", help="another ruleset, or a setting as dice_cap=5"
    )
    add("sweep", "the figures at each value of one or two settings", _sweep).add_argument(
        "settings", nargs="+", metavar="SETTING", help="as develop_cost=2,3,4 or dice_cap=4..7"
    )
    forbid = add("forbid", "what a face or an action is worth", _forbid)
    forbid.add_argument(
        "names", nargs="+", metavar="NAME", help='each by itself, or together as "Evict+Pave"'
    )
    forbid.add_number("--seat N", (1, 3), "the side that goes without (default: each)")
    add("styles", "style against style", _styles)
    add(
        "playtests",
        "real playtests among bot games of their line-ups",
        _playtests,
    ).add_argument("log", nargs="?", metavar="LOG", help="CSV or xlsx (default: the designer's)")
    add("box", "how many of each piece games use", lambda lab, it: lab.box(it.games, play=False))


def _add_shared_flags(parser: Parser, study: str) -> None:
    add_run_flags(parser, study)
    flag = parser.add_argument
    flag("--table", action="append", metavar="TITLE", help="print only this table")
    flag("--csv", metavar="FILE", help="also write every table to a .csv or .xlsx file")
    add_force_flag(parser, "the --csv file")
    add_game_flag(parser)
    add_rules_flag(parser)
    add_json_flag(parser)


def _settings(words: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not (equals and name.strip() and text.strip()):
            raise CityscapeError(f"Write a setting as dice_cap=5, not {quote(word)}.")
        if name.strip() in settings:
            raise CityscapeError(f"{name.strip()} is named twice. Name each setting once.")
        settings[name.strip()] = text
    return settings


def _what_if(lab: "Balance", options: Options) -> "Study":
    from cityscape.balance.playable import load_rules
    from cityscape.balance.studies.typed import read_value

    named = [it for it in options.changes if "=" not in it or it.lower().endswith(".toml")]
    if len(named) > 1:
        raise CityscapeError(
            f"Name one other ruleset, not {len(named)}. Write a setting as dice_cap=5."
        )
    typed = _settings([word for word in options.changes if word not in named])
    other = load_rules(named[0], options.loaded) if named else options.loaded
    other = other.change(**{name: read_value(text) for name, text in typed.items()})
    return lab.what_if(other, options.games, play=False)


def _sweep(lab: "Balance", options: Options) -> "Study":
    from cityscape.balance.studies.typed import read_values

    axes = {name: read_values(text) for name, text in _settings(options.settings).items()}
    return lab.sweep(axes, options.games, play=False)


def _forbid(lab: "Balance", options: Options) -> "Study":
    bans = [
        [word]
        if word in getattr(options.loaded, "faces", ())
        else [name.strip() for name in word.split("+")]
        for word in options.names
    ]
    seat, seats = None if options.seat is None else options.seat - 1, lab._setup.seats
    if seat is not None and seat >= seats:
        raise CityscapeError(f"--seat is from 1 to {seats} in this game, not {options.seat}.")
    return lab.forbid(bans, options.games, seat=seat, play=False)


def _styles(lab: "Balance", options: Options) -> "Study":
    return lab.styles(options.games, options.bots, play=False)


def _playtests(lab: "Balance", options: Options) -> "Study":
    from cityscape.cli.log import load_log

    return lab.playtests(load_log(options.log, options), options.games, play=False)


def _print(study: "Study", titles: list[str]) -> None:
    from rich.table import Column, Table

    from cityscape.balance.studies.wording import readable

    console = plain_console(120)
    for title in titles:
        found = study[title]
        if not found["games"].any():
            continue
        headings, rows = readable(found)
        labels = found.index.nlevels
        columns = [Column(heading, overflow="fold") for heading in headings]
        for column in columns[labels:]:
            column.justify, column.no_wrap = "right", True
        table = Table(*columns, box=None)
        for row in rows:
            table.add_row(*row)
        console.print(title, style="bold")
        console.print(*filter(None, [found.attrs["note"]]), table, "")
    console.print(study.title, style="bold")
    console.print(*study.summary(), sep="\n")


def _chosen(study: "Study", typed: list[str] | None) -> list[str]:
    titles = {title: title for title in study.tables()}
    return [look_up("table", title, titles) for title in typed or titles]


def run(options: Options) -> int:
    from cityscape.balance.studies.tables import records
    from cityscape.files.sheets.sheet import sheet_bytes

    # A slip in these is refused before the games, not after.
    if options.csv is not None:
        sheet_bytes(options.csv, ["table"], [])
        check_output(options.csv, options)
    options.loaded = load_game(options)
    with reading_files(options):
        study: Study = options.ask(balance_of(options.loaded, options), options)
    _chosen(study, options.table)
    stopped = play_with_progress(study)
    titles = _chosen(study, options.table)
    if options.json:
        data = {
            "title": study.title,
            "bots": study.bots,
            "seed": options.seed,
            "games": study.games,
            "done": study.done,
            "compiled": cityscape.is_compiled(),
            "summary": study.summary(),
            "tables": {title: records(study[title]) for title in titles},
        }
        print(json.dumps(data, allow_nan=False))
    else:
        _print(study, titles)
    if options.csv is not None:
        study.save(options.csv)
    if stopped:
        advice = "Run the same command to go on."
        if options.csv is not None and not options.force:
            advice = "Run the same command with --force to go on."
        if options.folder is None:
            advice = "With --folder, a study can be resumed."
        remark(f"cityscape: stopped at {study.done:,} of {study.games:,}. {advice}")
    return INTERRUPTED if stopped else 0
