"""``cityscape faces``: list a ruleset's faces, or write them as a spreadsheet."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

from cityscape.cli._output import print_table, say
from cityscape.cli._parser import Parser, check_output, load_rules, reading_files

if TYPE_CHECKING:
    from cityscape.rules import Ruleset


def register(root: Parser) -> None:
    summary = "list the faces, or write them as a CSV or xlsx sheet"
    parser = root.add_command("faces", run, help=summary, description=summary)
    parser.add_argument("sheet", nargs="?", metavar="OUT", help="a .csv or .xlsx file to write")
    parser.add_force_flag("the faces in OUT")
    parser.add_argument("--explain", action="store_true", help="say how each text is understood")
    parser.add_rules_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.rules import explain

    if options.sheet is not None:
        check_output(options.sheet, options, "To read it, write --faces before it.")
    rules = load_rules(options)
    if options.sheet is not None:
        with reading_files(options):
            rules.save_faces(options.sheet)
    if options.json:
        owners, supply = rules._draft.owners(), rules.supply
        listed = [
            {"name": n, "text": it.text, "unique_to": owners.get(n, []), "meaning": explain(it)}
            | {"supply": supply.get(n)}
            for n, it in rules.faces.items()
        ]
        print(json.dumps(listed, indent=1))
    elif options.sheet is not None:
        say(f"Wrote {len(rules.faces)} faces to {options.sheet}")
    else:
        print_faces(rules, explained=options.explain)
    return 0


def print_faces(rules: Ruleset, *, explained: bool = False) -> None:
    from cityscape.rules import explain

    owners, rows = rules._draft.owners(), []
    for name, face in rules.faces.items():
        text = "\n  ".join([face.text, *(explain(face) if explained else [])])
        rows.append((name, text, ", ".join(owners.get(name, ()))))
    if rules._draft.supplies:
        supply = rules.supply
        counted = [(*row, str(supply.get(row[0], ""))) for row in rows]
        print_table(("Face", "Text", "Unique to", "Supply"), counted)
    else:
        print_table(("Face", "Text", "Unique to"), rows)
