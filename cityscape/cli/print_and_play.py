"""``cityscape print``: the game's pieces as a PDF, to print and play."""

import argparse
import json

from cityscape.cli._output import remark, say
from cityscape.cli._parser import Parser, check_output, load_rules
from cityscape.errors import CityscapeError
from cityscape.names import counted


def register(root: Parser) -> None:
    parser = root.add_command("print", run, help="write the game's pieces as a PDF, at true size")
    parser.add_argument(
        "file", nargs="?", default="cityscape.pdf", metavar="FILE", help="default: cityscape.pdf"
    )
    parser.add_argument("--paper", default="A4", metavar="A4|Letter", help="default: A4")
    parser.add_argument(
        "--only", nargs="+", action="extend", metavar="NAME", help="only these faces or Cities"
    )
    parser.add_argument(
        "--die", action="append", metavar="DIE", help="only this die's cube net; may be repeated"
    )
    parser.add_argument("--cube", metavar="MM", help="the City die's edge (default: 30)")
    parser.add_force_flag("FILE")
    parser.add_rules_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.rules.printing.printout import printout

    if options.only and options.only[-1].lower().endswith(".pdf"):
        raise CityscapeError("Write the file's name before --only, which takes every later word.")
    check_output(options.file, options)
    rules = load_rules(options)
    made = printout(rules, options.paper, options.only, options.die, options.cube)
    made.save(options.file)
    for line in made.remarks:
        remark(line)
    if options.json:
        facts = {"paper": made.paper, "pages": made.pages, "remarks": made.remarks}
        print(json.dumps({"file": options.file, **facts}))
    else:
        pages = counted(made.pages, f"{made.paper} page")
        say(f"Wrote {options.file}: {pages}. Print at 100%, and check the ruler on a page.")
    return 0
