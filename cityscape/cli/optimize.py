"""``cityscape optimize``: the best dice within some upgrades of a start."""

import argparse
import json

from cityscape.cli._parser import Commands, add_json_flag, add_rules_flag, load_rules, whole_number


def register(commands: Commands) -> None:
    summary = "the best dice within some upgrades of a start, proven best"
    parser = commands.add_parser("optimize", help=summary, description=f"Find {summary}.")
    add = parser.add_argument
    add("die", metavar="DIE", help="the start: a City's name, or six faces split by |")
    add(
        "--upgrades",
        type=whole_number(0, 6),
        required=True,
        metavar="K",
        help="the most sides to replace, from 0 to 6",
    )
    add("--weights", metavar="W", help="each yield's worth: damage=1 (default), armor, charge, ...")
    add("--supply", type=int, metavar="N", help="copies of each face (default: the ruleset's)")
    add("--top", type=int, default=5, metavar="N", help="how many dice to list (default: 5)")
    add(
        "--unique",
        action="append",
        default=[],
        metavar="FACE",
        help="a unique face to offer as well; a die takes at most one",
    )
    add_rules_flag(parser)
    add_json_flag(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from cityscape.die import Die

    rules = load_rules(options)
    found = Die.parse(options.die, rules).optimize(
        options.upgrades,
        options.weights,
        supply=options.supply,
        top=options.top,
        faces=[*rules.common_faces, *options.unique],
    )
    if options.json:
        best = [{"die": str(b.die), "value": str(b.value), "upgrades": b.upgrades} for b in found]
        print(json.dumps({"best": best}, indent=2))
    else:
        print(found)
    return 0
