"""``cityscape tune``: the fewest and gentlest changes that meet some goals."""

import argparse
import json
from typing import TYPE_CHECKING, Any

import cityscape
from cityscape.cli import INTERRUPTED
from cityscape.cli._output import drawn, plain_console, remark
from cityscape.cli._parser import Parser, check_output, load_rules
from cityscape.cli._playing import add_run_flags, balance_of, play_with_progress

if TYPE_CHECKING:
    from cityscape.balance.studies.kinds.tune import Tuning
    from cityscape.balance.tuning.answers import Answer


def register(root: Parser) -> None:
    summary = "search for the fewest and gentlest changes that meet your goals"
    parser = root.add_command("tune", run, help=summary, description=f"Bot results: {summary}.")
    flag = parser.add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend"}
    about = 'a figure of the overview and its bounds, as "First turn wins=47..53%%" or "Length<8"'
    flag("--goal", required=True, help=about, **many)
    about = "a setting, a face, a City or an ability to leave as it is"
    flag("--keep", default=[], metavar="NAME", help=about, **many)
    flag("--may-remove", action="store_true", help="let it strike out abilities")
    parser.add_number("--most N", (1, 12), "changes in an answer", 10)
    parser.add_number("--answers N", (1, 5), "different answers to look for", 3)
    add_run_flags(parser, games="that confirm each answer (default: as many as the goals need)")
    flag("--save", metavar="FILE", help="write the first answer as a variant file")
    parser.add_force_flag("the --save file")
    parser.add_rules_flag()
    parser.add_json_flag()


def _as_data(answer: "Answer") -> dict[str, object]:
    changes, rules = list(answer.changes), answer.rules.to_toml()
    about = {"label": answer.label, "confirmed": answer.confirmed, "seed": answer.seed}
    return about | {"changes": changes, "rules": rules}


def _print_json(tuning: "Tuning", seed: int) -> None:
    from cityscape.balance.studies.tables import records

    data = {
        "found": tuning.found,
        "changes": list(tuning.changes),
        "rules": tuning.rules.to_toml(),
        "answers": [*map(_as_data, tuning.answers)],
        "finished": tuning.finished,
        "bots": tuning.bots,
        "seed": seed,
        "games": tuning.games,
        "compiled": cityscape.is_compiled(),
        "summary": tuning.summary(),
        "tables": {title: records(it) for title, it in tuning.tables().items()},
    }
    print(json.dumps(data, allow_nan=False))


def _print(tuning: "Tuning") -> None:
    from cityscape.balance.tuning.answers import KEY, goals_table

    console, shown = plain_console(140), tuning._shown()
    console.print(tuning.title, style="bold")
    console.print(*tuning._conclusion(), sep="\n")
    for answer in shown[1:]:
        console.print(f"\n{answer.label}", style="bold")
        console.print(*(f"  {it}" for it in answer.changes), sep="\n")
    if tuning.done:
        console.print("", drawn(goals_table(tuning._goals, shown), ruled=True), KEY)
    console.print(tuning._label_of_games())


def run(options: argparse.Namespace) -> int:
    if options.save is not None:
        check_output(options.save, options)
    tuning: Tuning = balance_of(load_rules(options), options).tune(
        options.goal,
        options.keep,
        may_remove=options.may_remove,
        most=options.most,
        answers=options.answers,
        games=options.games,
        play=False,
    )
    if tuning._as_it_is.plan.learns:
        remark(
            f"The search may take {tuning.progress[1]:,} games, with the expert's practice. "
            "For a quick look, give --bots heuristic."
        )
    stopped = play_with_progress(tuning)
    if options.json:
        _print_json(tuning, options.seed)
    else:
        _print(tuning)
    if stopped:
        advice = "Run the same command to go on."
        if options.folder is None:
            advice = "With --folder, a search can be resumed."
        remark(f"cityscape: stopped after {tuning.progress[0]:,} games. {advice}")
        return INTERRUPTED
    if options.save is not None:
        tuning.rules.save(options.save)
        if not tuning.found:
            remark(f"cityscape: {options.save} has the nearest answer, which was not confirmed.")
    return 0
