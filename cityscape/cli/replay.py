"""``cityscape replay``: play a scenario or a saved game, and check its expectations."""

import argparse
import json
from dataclasses import asdict

from cityscape.cli._output import remark, say
from cityscape.cli._parser import Parser, reading_files

FAILED = 1


def register(root: Parser) -> None:
    parser = root.add_command("replay", run, help="replay a scenario and check its expectations")
    parser.add_argument("scenario", metavar="SCENARIO", help="a shipped scenario's name, or a file")
    parser.add_argument(
        "--branch", metavar="NAME", help="the branch whose end to print (default: the first)"
    )
    parser.add_argument("--log", action="store_true", help="print that branch's steps too")
    parser.add_encoding_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    from cityscape.playtest.expectations import count_expectations
    from cityscape.playtest.game import Playtest
    from cityscape.playtest.match import open_game
    from cityscape.playtest.stepping import timeline_of

    with reading_files(options):
        game = open_game(options.scenario)
    game.go_to(branch=options.branch or next(iter(game.branches)))
    failures, checked = game.failures(), count_expectations(timeline_of(game))
    steps = len(game.log)
    if options.json:
        report = {
            "title": game.title,
            "reconstructed": game.reconstructed,
            "branch": game.branch,
            "branches": list(game.branches),
            "steps": steps,
            "game": "cityscape" if isinstance(game, Playtest) else game.design.game,
            "map": game.map if isinstance(game, Playtest) else None,
            "position": game.position(),
            "scores": game.scores,
            "result": game.result and asdict(game.result),
            "expectations": checked,
            "failures": [asdict(failure) for failure in failures],
        }
        if options.log:
            report["log"] = [asdict(entry) for entry in game.log]
        print(json.dumps(report))
    else:
        title = f"{game.title or options.scenario}{' (reconstructed)' * game.reconstructed}"
        held = f"{checked - len(failures)} of {checked} expectation{'s' * (checked != 1)} held."
        parts = [
            f"{title}: branch {game.branch!r}, {steps} step{'s' * (steps != 1)}",
            *([repr(game.log)] if options.log else []),
            str(game),
            held if checked else "The file has no expectations.",
        ]
        say("\n\n".join(parts))
    for failure in failures:
        remark(f"{options.scenario}: {failure}")
    return FAILED if failures else 0
