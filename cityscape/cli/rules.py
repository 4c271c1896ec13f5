"""``cityscape rules``: print a ruleset, or how it differs from another."""

from __future__ import annotations

import argparse
import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from cityscape.cli._output import print_table, print_toml, say
from cityscape.cli._parser import Parser, load_rules, reading_files
from cityscape.cli.faces import print_faces
from cityscape.errors import CityscapeError

if TYPE_CHECKING:
    from cityscape.rules import Ruleset


def register(root: Parser) -> None:
    summary = "print a ruleset, or how it differs from another"
    parser = root.add_command("rules", run, help=summary, description=summary)
    add = parser.add_argument
    add("name", nargs="?", metavar="R", help="a shipped name or a file (default: rulebook)")
    add("--rules", metavar="R", help="the same, as the other commands take it")
    add("--diff", nargs="?", const="rulebook", metavar="OTHER", help="default OTHER: rulebook")
    add("--toml", action="store_true", help="print it as a variant file")
    parser.add_faces_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    named = [name for name in (options.name, options.rules) if name is not None]
    if len(named) > 1:
        raise CityscapeError("Name one ruleset. To compare two, write R --diff OTHER.")
    if options.toml and (options.json or options.diff is not None):
        raise CityscapeError("--toml prints a variant file by itself. Leave out --json and --diff.")
    options.rules = named[0] if named else "rulebook"
    rules = load_rules(options)
    if options.diff is not None:
        with reading_files(options):
            changes = rules.diff(options.diff)
        say(json.dumps([asdict(it) for it in changes], indent=1) if options.json else changes)
    elif options.json:
        settings = rules.settings.model_dump(mode="json")
        print(json.dumps(rules.to_data() | {"settings": settings}, indent=1))
    elif options.toml:
        print_toml(rules.to_toml())
    else:
        _print_whole(rules)
    return 0


def _print_whole(rules: Ruleset) -> None:
    from cityscape.rules.display import cities_table, map_table, setting_rows, terrain_table

    say(f"Ruleset {rules.name}. {rules.description}".strip())
    cities, pieces = cities_table(rules), map_table(rules)
    print_table(cities.header, cities.words())
    print_faces(rules)
    print_table(("Setting", "Value"), setting_rows(rules))
    kinds = terrain_table(rules)
    print_table(kinds.header, kinds.words())
    print_table(pieces.header, pieces.words())
