"""``cityscape why``: a value's history, its reason, and bot games with its neighbours."""

import argparse
import json
from typing import TYPE_CHECKING

from cityscape.cli import INTERRUPTED
from cityscape.cli._output import drawn, plain_console, print_table, remark
from cityscape.cli._parser import Parser, load_rules
from cityscape.cli._playing import add_run_flags, balance_of, play_with_progress, where_stopped
from cityscape.draw.tables import Table

if TYPE_CHECKING:
    from cityscape.balance.studies.kinds.why import Why
    from cityscape.rules import Ruleset

# The columns that a figure needs to have its interval on the same line.
_WIDE = 140


def register(root: Parser) -> None:
    summary = "show a value's history, its reason, and bot games with it lower and higher"
    parser = root.add_command("why", run, help=summary, description=summary)
    add = parser.add_argument
    add(
        "name",
        nargs="*",
        metavar="VALUE",
        help="such as dice_cap, Open Fire, Aeres die or Aeres ability 3 (default: list them all)",
    )
    parser.add_number("--number N", (1, 99), "which of a card's numbers to vary, counting from 1")
    add("--no-games", action="store_true", help="show only the history and the reason")
    add_run_flags(parser)
    parser.add_rules_flag()
    parser.add_json_flag()


def run(options: argparse.Namespace) -> int:
    rules = load_rules(options)
    if not options.name:
        _list(rules, options.json)
        return 0
    lab = balance_of(rules, options)
    why = lab.why(" ".join(options.name), options.games, number=options.number, play=False)
    stopped = not options.no_games and play_with_progress(why)
    if options.json:
        print(json.dumps(_data(why, rules, options.seed), allow_nan=False))
    else:
        _print(why)
    if stopped:
        remark(where_stopped(why))
    return INTERRUPTED if stopped else 0


def _list(rules: "Ruleset", as_json: bool) -> None:
    from cityscape.balance.why.value import value_text

    known = rules._subjects()
    rows = [
        (known.key(it), value_text(rules, it), rules.reasons.get(known.key(it), ""))
        for it in known.all
    ]
    if as_json:
        print(json.dumps([dict(zip(("name", "value", "reason"), it, strict=True)) for it in rows]))
    else:
        print_table(("Name", "Value", "Reason"), ((*it[:2], "yes" * bool(it[2])) for it in rows))


def _data(why: "Why", rules: "Ruleset", seed: int) -> dict[str, object]:
    from cityscape.balance.studies.tables import records

    return {
        "rules": rules.name,
        "name": why.value.name,
        "value": why.value.text,
        "reason": why.reason,
        "earlier_reasons": dict(why.value.earlier_reasons),
        "history": [era._asdict() for era in why.history],
        "tried": why.roles,
        "notes": why.notes,
        "bots": why.bots,
        "seed": seed,
        "games": why.games,
        "done": why.done,
        "summary": why.summary(),
        "tables": {title: records(it) for title, it in why.tables().items()} if why.done else {},
    }


def _print(why: "Why") -> None:
    from cityscape.balance.why.page import ABSENT, KEY, rows

    value, console = why.value, plain_console(_WIDE)
    console.print(f"{value.name}: {value.text}", style="bold")
    console.print(*[value.meaning] * bool(value.meaning), "", sep="\n")
    console.print("Reason", style="bold")
    console.print(value.reason or value.unexplained, "", sep="\n")
    for earlier in value.earlier_reasons:
        console.print(f"When it was {earlier.value}", style="bold")
        console.print(earlier.words, "", sep="\n")
    console.print("History", style="bold")
    told = [
        (it.when, (it.value or ABSENT) + f" ({it.note})" * bool(it.note)) for it in value.history
    ]
    eras = drawn(Table((), told, labels=2))
    for column in eras.columns[:1]:
        column.no_wrap = True
    console.print(eras)
    if not why.done:
        return
    label, *findings = why.summary()
    console.print(f"\n{label}", style="bold")
    header, body = ["", *(f"{role}\n{it}" for it, role in why.roles.items()), "Games"], []
    gap = " " if console.width >= _WIDE else "\n"
    for row in rows(list(why.roles), why.tables()):
        cells = (
            f"{it.level:>6} {it.change}{'*' * it.clear}".rstrip() + gap + it.interval
            for it in row.cells
        )
        body.append([row.figure, *cells, row.games])
    look = {"pad_edge": False, "show_edge": False, "collapse_padding": True}
    console.print(drawn(Table(header, body, labels=len(header) - 1), ruled=True, **look))
    console.print(f"{KEY} A * is a clear change.", "", *why.notes, *findings, sep="\n")
