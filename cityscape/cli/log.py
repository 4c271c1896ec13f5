"""``cityscape log``: check and print a log of real playtests."""

import argparse
import json

from cityscape.cli._output import drawn, plain_console, remark
from cityscape.cli._parser import Parser, reading_files
from cityscape.draw.tables import Table


def register(root: Parser) -> None:
    parser = root.add_command("log", run, help="check and print a log of real playtests")
    parser.add_argument("file", nargs="?", metavar="FILE", help="CSV or xlsx (default: as shipped)")
    parser.add_encoding_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.playtest.records import PlaytestLog
    from cityscape.playtest.records.columns import FORMAT
    from cityscape.playtest.records.table import HEADINGS, details, summary

    with reading_files(options):
        log = PlaytestLog.shipped() if options.file is None else PlaytestLog.load(options.file)
    for line in log.remarks:
        remark(line)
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
