"""``cityscape study``: questions about balance, answered by bot games."""

import argparse
import json
from typing import TYPE_CHECKING, Any

import cityscape
from cityscape.cli import INTERRUPTED
from cityscape.cli._output import drawn, plain_console, remark
from cityscape.cli._parser import Parser, check_output, load_game, reading_files
from cityscape.cli._playing import add_run_flags, balance_of, play_with_progress, where_stopped
from cityscape.draw.tables import Table
from cityscape.errors import CityscapeError
from cityscape.names import one_of

if TYPE_CHECKING:
    from cityscape.balance.studies import Study
    from cityscape.balance.studies.declaring import Kind, Parameter

Options = argparse.Namespace


def register(root: Parser) -> None:
    summary = "measure a ruleset's balance with bot games"
    root.add_command("study", run, help=summary, fill=_add_studies)


def _add_studies(parser: Parser) -> None:
    from cityscape.balance.studies.declaring import KINDS

    parser.add_subparsers(title="studies", metavar="STUDY", required=True)
    for kind in (it for it in KINDS if not it.searches):
        name, about = kind.name.replace("_", "-"), f"Bot results: {kind.about}."
        _add_flags(parser.add_command(name, run, help=kind.about, description=about), kind)


def _add_flags(parser: Parser, kind: "Kind") -> None:
    add_run_flags(parser, kind.compares_bots, kind.has_teams)
    flag = parser.add_argument
    about = 'end early once a figure is decided, or with "decided" once all are'
    flag("--until", metavar="FIGURE", help=about)
    flag("--table", action="append", metavar="TITLE", help="print only this table")
    flag("--csv", metavar="FILE", help="also write every table to a .csv or .xlsx file")
    if kind.saves:
        flag("--save", metavar="FILE", help=kind.saves)
    parser.add_force_flag("the --csv or --save file" if kind.saves else "the --csv file")
    parser.add_game_flag()
    parser.add_rules_flag()
    parser.add_json_flag()
    for parameter in kind.parameters:
        _add_parameter(parser, parameter)
    parser.set_defaults(kind=kind, save=None)


def _add_parameter(parser: Parser, it: "Parameter") -> None:
    *flag, word = it.usage.split()
    how: dict[str, Any] = {"dest": it.name, "metavar": word.strip("[.]"), "help": it.about}
    if it.limits:
        parser.add_number(it.usage, it.limits, it.about, dest=it.name)
    elif word.endswith("..."):
        parser.add_argument(*flag, nargs="+", action="extend", **how)
    else:
        parser.add_argument(*flag, nargs="?" if word.startswith("[") else None, **how)


def _ask(kind: "Kind", options: Options) -> "Study":
    lab = balance_of(load_game(options), options)
    with reading_files(options):
        arguments = {
            it.name: it.from_command(getattr(options, it.name), lab._setup, remark)
            for it in kind.parameters
        }
        bots = options.bots if kind.compares_bots else None
        return kind.ask(lab, options.games, arguments | {"bots": bots, "until": options.until})


def _print(study: "Study", titles: list[str]) -> None:
    from cityscape.balance.studies.wording import readable

    console = plain_console(120)
    for title in titles:
        found = study[title]
        if not found["games"].any():
            continue
        labels = found.index.nlevels
        table = drawn(Table(*readable(found), labels=labels))
        for column in table.columns[labels:]:
            column.no_wrap = True
        console.print(title, style="bold")
        console.print(*filter(None, [found.attrs["note"]]), table, "")
    console.print(study.title, style="bold")
    console.print(*study.summary(), sep="\n")


def _chosen(study: "Study", typed: list[str] | None) -> list[str]:
    titles = study.tables()
    return [one_of("table", title, titles) for title in typed or titles]


def run(options: Options) -> int:
    from cityscape.balance.studies.tables import records
    from cityscape.files.sheets.sheet import sheet_bytes

    # A slip in these is refused before the games, not after.
    if options.csv is not None:
        sheet_bytes(options.csv, ["table"], [])
        check_output(options.csv, options)
    study = _ask(options.kind, options)
    _chosen(study, options.table)
    if options.save is not None:
        check_output(options.save, options)
        if len(study.proposals()) != 1:
            raise CityscapeError(f"--save is to {options.kind.saves}.")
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
    if options.save is not None and not stopped:
        (rules,) = study.proposals().values()
        rules.save(options.save)
    if stopped:
        advice = "Run the same command to go on."
        if options.csv is not None and not options.force:
            advice = "Run the same command with --force to go on."
        if options.folder is None:
            advice = "With --folder, a study can be resumed."
        remark(f"{where_stopped(study)} {advice}")
    return INTERRUPTED if stopped else 0
