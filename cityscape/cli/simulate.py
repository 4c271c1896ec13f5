"""``cityscape simulate``: whole games between bots."""

import argparse
import json

import cityscape
from cityscape.cli._parser import Commands, add_game_flag, add_json_flag, add_rules_flag, load_game


def register(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play whole games between bots")
    parser.add_argument(
        "--teams",
        nargs="+",
        metavar="TEAM",
        help='one for each seat, such as "Ericston+Aeres" (default: dealt at random)',
    )
    parser.add_argument(
        "--bots",
        nargs="+",
        default=["heuristic"],
        metavar="BOT",
        help="one for each seat, or one for all (default: heuristic)",
    )
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    parser.add_argument("--jobs", type=int, metavar="J", help="processes (default: all cores)")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler to play on")
    add_game_flag(parser)
    add_rules_flag(parser)
    add_json_flag(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from rich.console import Console
    from rich.table import Column, Table

    from cityscape.balance.simulation import COLUMNS, simulate

    result = simulate(
        options.teams,
        options.bots,
        options.games,
        options.seed,
        rules=load_game(options),
        jobs=options.jobs,
        cluster=options.cluster,
    )
    if options.json:
        keys = ("games", "wins", "draws", "timeouts", "steps")
        totals = {key: getattr(result, key) for key in keys}
        print(json.dumps({**totals, "compiled": cityscape.is_compiled()}))
        return 0
    table = Table(COLUMNS[0], *(Column(name, justify="right") for name in COLUMNS[1:]), box=None)
    for row in result.rows():
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(
        result.title(), table, f"{result.steps:,} steps on the {cityscape.engine_status()}"
    )
    return 0
