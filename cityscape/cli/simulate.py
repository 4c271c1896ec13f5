"""``cityscape simulate``: whole games between bots."""

import argparse
import json

import cityscape
from cityscape.cli._output import drawn, plain_console
from cityscape.cli._parser import Parser, load_game
from cityscape.cli._playing import add_worker_flags


def register(root: Parser) -> None:
    parser = root.add_command("simulate", run, help="play whole games between bots")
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
    parser.add_number("--games N", (1, 100_000_000), "games to play", 1000)
    add_worker_flags(parser)
    parser.add_game_flag()
    parser.add_rules_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.balance.simulation import simulate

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
        keys = ("games", "wins", *["losses"] * bool(result._team), "draws", "timeouts", "steps")
        totals = {key: getattr(result, key) for key in keys}
        print(json.dumps({**totals, "compiled": cityscape.is_compiled()}))
        return 0
    table = drawn(result._table())
    console = plain_console()
    console.print(
        result._title(), table, f"{result.steps:,} steps on the {cityscape.engine_status()}"
    )
    return 0
