"""``cityscape export``: notebooks as static HTML."""

import argparse
import json
from pathlib import Path

from cityscape.cli._output import remark, say
from cityscape.cli._parser import Parser
from cityscape.folder import user_path
from cityscape.names import counted


def register(root: Parser) -> None:
    summary = "make the design book, or your notebooks, into pages that read offline"
    parser = root.add_command("export", run, help=summary, description=summary)
    flag = parser.add_argument
    flag("notebooks", nargs="*", metavar="NOTEBOOK", help="files or folders (default: the book)")
    flag(
        "--out",
        "--output",
        "-o",
        type=user_path,
        default=Path("cityscape-book"),
        metavar="FOLDER",
        help="default: ./cityscape-book",
    )
    flag("--title", default="Cityscape: the design book", help="the index's heading")
    flag(
        "--run",
        dest="rerun",
        action="store_true",
        help="run the shipped notebooks first, as yours always are",
    )
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.book import notebooks
    from cityscape.book.export import export

    paths = notebooks.find(options.notebooks)
    index, *pages = export(paths, options.out, options.title, options.rerun, remark)
    if options.json:
        print(json.dumps({"index": str(index), "pages": [str(page) for page in pages]}))
    else:
        say(f"Exported {counted(len(pages), 'notebook')}. Open {index.absolute()}")
    return 0
