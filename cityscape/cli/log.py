"""``cityscape log``: check and print a log of real playtests."""

import argparse
import json

from cityscape.cli._output import plain_console, remark
from cityscape.cli._parser import Commands, add_json_flag


def register(commands: Commands) -> None:
    parser = commands.add_parser("log", help="check and print a log of real playtests")
    parser.add_argument("file", nargs="?", metavar="FILE", help="CSV or xlsx (default: as shipped)")
    add_json_flag(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from rich.table import Column, Table

    from cityscape.playtest.records.log import FORMAT, PlaytestLog
    from cityscape.playtest.records.table import HEADINGS, details, summary

    log = PlaytestLog.shipped() if options.file is None else PlaytestLog.load(options.file)
    for line in log.remarks:
        remark(line)
    if options.json:
        print(json.dumps({"format": FORMAT, "records": [record.to_data() for record in log]}))
        return 0
    console = plain_console()
    for record in log:
        table = Table(Column(min_width=10), Column(overflow="fold"), box=None, show_header=False)
        for label, text in (*zip(HEADINGS, summary(record), strict=True), *details(record)):
            if text:
                table.add_row(label, text)
        console.print(table, "")
    console.print(f"{len(log)} playtest{'s' * (len(log) != 1)}.")
    return 0
