"""``cityscape maps``: chokepoints, distances and access, on one map or thousands."""

import argparse
import json
from typing import TYPE_CHECKING, Any

from cityscape.cli._output import drawn, plain_console
from cityscape.cli._parser import Parser, load_rules
from cityscape.draw.tables import Table

if TYPE_CHECKING:
    from cityscape.board.report import MapReport


def register(root: Parser) -> None:
    parser = root.add_command("maps", run, help="measure the maps that a ruleset deals")
    parser.add_rules_flag()
    add = parser.add_argument
    add("--layout", metavar="L", help="default: the ruleset's")
    parser.add_number("--seats N", (2, 3), "2 or 3 (default: the ruleset's)")
    parser.add_number("--deals N", (1, 100_000), "1 for one map alone", 2000)
    add("--seed", type=int, default=1, metavar="S", help="the first map's seed (default: 1)")
    parser.add_number("--moves K", (1, 20), "count access up to K moves", 4)
    parser.add_json_flag()


def _as_data(report: "MapReport") -> dict[str, Any]:
    return {
        "seed": report.seed,
        "starts": report.starts,
        "cut": report.cut,
        "chokepoints": report.chokepoints,
        "walk": report.walk,
        "figures": report.figures,
    }


def run(options: argparse.Namespace) -> int:
    from cityscape.board.deals import WORST
    from cityscape.board.maps import Maps

    maps = Maps(load_rules(options), options.layout, seats=options.seats, moves=options.moves)
    deals, first = maps.many(options.deals, options.seed), maps.one(options.seed)
    worst = {kind: deals._worst_seed(kind) for kind in WORST}
    if options.json:
        data = {
            "layout": maps.layout.name,
            "seats": maps.seats,
            "deals": len(deals),
            "warnings": maps.warnings,
            "map": _as_data(first),
            "estimates": {name: figure._asdict() for name, figure in deals.estimates.items()},
            "worst": worst,
        }
        print(json.dumps(data))
        return 0
    console = plain_console()
    for warning in maps.warnings:
        console.print(f"Warning. {warning}")
    console.print(first._title(), drawn(Table((), first._facts(), labels=2)))
    if len(deals) > 1:
        table = drawn(deals._table())
        seeds = ", ".join(f"{kind} {seed}" for kind, seed in worst.items())
        console.print("", deals._title(), table, f"Seeds of the worst maps: {seeds}", sep="\n")
    return 0
