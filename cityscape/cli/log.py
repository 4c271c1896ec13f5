"""``cityscape log``: check and print a log of real playtests."""

import argparse
import json
from typing import TYPE_CHECKING

from cityscape.cli._output import drawn, plain_console, remark
from cityscape.cli._parser import Commands, add_encoding_flag, add_json_flag, reading_files

if TYPE_CHECKING:
    from cityscape.playtest.records import PlaytestLog


def register(commands: Commands) -> None:
    parser = commands.add_parser("log", help="check and print a log of real playtests")
    parser.add_argument("file", nargs="?", metavar="FILE", help="CSV or xlsx (default: as shipped)")
    add_encoding_flag(parser)
    add_json_flag(parser)
    parser.set_defaults(run=run)


def load_log(file: str | None, options: argparse.Namespace) -> "PlaytestLog":
    """A file's log, or the shipped one. Its remarks are printed."""
    from cityscape.playtest.records import PlaytestLog

    with reading_files(options):
        log = PlaytestLog.shipped() if file is None else PlaytestLog.load(file)
    for line in log.remarks:
        remark(line)
    return log


def run(options: argparse.Namespace) -> int:
    from cityscape.draw.tables import Table
    from cityscape.playtest.records.columns import FORMAT
    from cityscape.playtest.records.table import HEADINGS, details, summary

    log = load_log(options.file, options)
    if options.json:
        print(json.dumps({"format": FORMAT, "records": [record.to_data() for record in log]}))
        return 0
    console = plain_console()
    for record in log:
        rows = (*zip(HEADINGS, summary(record), strict=True), *details(record))
        table = drawn(Table((), [row for row in rows if row[1]], labels=2))
        table.columns[0].min_width = 10
        console.print(table, "")
    console.print(f"{len(log)} playtest{'s' * (len(log) != 1)}.")
    return 0
