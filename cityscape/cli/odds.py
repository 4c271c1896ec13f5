"""``cityscape odds``: the exact odds of dice, as tables or JSON."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cityscape.cli._output import drawn, plain_console, say
from cityscape.cli._parser import Parser, load_rules
from cityscape.draw.tables import Table
from cityscape.errors import CityscapeError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from cityscape.die import Odds

_MOST_IN_FULL = 12
# In double quotes, which every shell knows.
_EXAMPLE = '"Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile"'


def register(root: Parser) -> None:
    parser = root.add_command(
        "odds",
        run,
        help="the exact odds of one or more dice",
        description="The exact odds of one turn, with costs paid and City abilities ignored.",
    )
    add = parser.add_argument
    add("die", nargs="+", metavar="DIE", help=f"a City's name, or six faces, like {_EXAMPLE}")
    add_assumption_flags(parser, "uniform")
    add("--chains", action="store_true", help="list every chain with its chance")
    add("--by-distance", action="store_true", help="show Damage at each distance")
    parser.add_number("--within N", (1, 100), "show the total of a yield over N turns")
    add("--at-least", type=int, metavar="X", help="show the chance that this total reaches X")
    add("--of", metavar="YIELD", help="the yield for --within and --at-least (default: damage)")
    parser.add_rules_flag()
    parser.add_json_flag()


def add_assumption_flags(parser: Parser, policy: str) -> None:
    add = parser.add_argument
    add(
        "--policy",
        default=policy,
        metavar="P",
        help=f"uniform, longest or best (default: {policy})",
    )
    add("--weights", metavar="W", help="each yield's worth: damage=1 (default), armor, charge, ...")
    add("--reroll", action="store_true", help="reroll when that raises the mean weighted yield")
    parser.add_number("--distance D", (1, 250), "the opponent's distance (default: in Range)")
    parser.add_number("--express N", (0, 20), "times that Express fires", 1)
    parser.add_number("--x X", (0, 250), "the X of 'Spend X'", 2)
    parser.add_number("--dice N", (0, 250), "dice in the Generator", 3)
    add(
        "--assume",
        action="append",
        default=[],
        metavar="NAME=N",
        help='what a face counts at the table, like "Developments=4"; repeat it for more',
    )


def assumptions_in(options: argparse.Namespace) -> dict[str, Any]:
    names = "policy", "weights", "reroll", "distance", "express", "x", "dice"
    return {name: getattr(options, name) for name in names} | {"assume": "; ".join(options.assume)}


def run(options: argparse.Namespace) -> int:
    if options.within is None and (options.at_least is not None or options.of is not None):
        options.within = 1
    # Everything is worked out before anything is printed, so a refusal leaves no half answer.
    if options.json:
        lines = [json.dumps(_json(odds, options)) for odds in _odds(options)]
        sys.stdout.write("[\n" + ",\n".join(lines) + "\n]\n")
    elif len(options.die) > _MOST_IN_FULL and not (options.chains or options.by_distance):
        from cityscape.die.table import in_words

        rows, assumed = [], dict[str, int]()
        for odds in _odds(options):
            rows.append(_figures(odds, options))
            assumed |= odds.assumed
        say("\nAssumed: ".join([_overview(rows), *in_words(assumed)]))
    else:
        console = plain_console()
        for report in [_report(odds, options) for odds in _odds(options)]:
            console.print(report)
    return 0


def _odds(options: argparse.Namespace) -> Iterator[Odds]:
    from cityscape.die import Die

    rules = load_rules(options)
    dice = []
    for number, text in enumerate(options.die, 1):
        try:
            dice.append(Die.parse(text, rules))
        except CityscapeError as error:
            if len(options.die) == 1:
                raise
            raise type(error)(f"Die {number} of {len(options.die)}: {error}") from None
    return (die.odds(**assumptions_in(options)) for die in dice)


def _kind(options: argparse.Namespace) -> str:
    from cityscape.die.assumptions import read_yield

    return read_yield("damage" if options.of is None else options.of)


def _strings(chances: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(key): str(chance) for key, chance in chances.items()}


def _json(odds: Odds, options: argparse.Namespace) -> object:
    found: dict[str, object] = {
        "die": str(odds.die),
        "length": _strings(odds.length),
        "sides": _strings(odds.sides),
        "roles": {name: _strings(role._asdict()) for name, role in odds.roles.items()},
        "totals": {kind: _strings(total) for kind, total in odds.totals.items()},
        "value": str(odds.value),
    }
    if odds.assumed:
        found["assumed"] = odds.assumed
    if odds.remarks:
        found["remarks"] = odds.remarks
    if options.reroll:
        found["rerolled"] = odds.rerolled
    if options.chains:
        found["chains"] = [{"sides": chain, "chance": str(p)} for chain, p in odds.chains.items()]
    if options.by_distance:
        found["damage_by_distance"] = {n: _strings(d) for n, d in odds.damage_by_distance().items()}
    if options.within is not None:
        total = odds.within(options.within, _kind(options))
        within = {"turns": options.within, "of": _kind(options), "total": _strings(total)}
        if options.at_least is not None:
            within |= {
                "at_least": options.at_least,
                "chance": str(total.at_least(options.at_least)),
            }
        found["within"] = within
    return found


def _figures(odds: Odds, options: argparse.Namespace) -> dict[str, str]:
    from cityscape.die.display import percent

    means = {"Length": odds.length.mean}
    means |= {total.label: total.mean for total in odds.totals.values()} | {"Value": odds.value}
    figures = {name: f"{float(mean):.2f}" for name, mean in means.items()}
    if options.within is not None:
        total = odds.within(options.within, _kind(options))
        if options.at_least is None:
            figures[total.label] = f"{float(total.mean):.2f}"
        else:
            name = f"At least {options.at_least} {total.label}"
            figures[name] = percent(total.at_least(options.at_least))
    return figures | {"Die": str(odds.die)}


def _overview(rows: list[dict[str, str]]) -> str:
    """A line a die. Laid out here, as Rich would take minutes over thousands of dice."""
    table = Table(list(rows[0]), [list(row.values()) for row in rows])
    note = f"Means of one turn. For every figure, add --json or give at most {_MOST_IN_FULL} dice."
    return f"{table.text(str.rjust)}\n\n{note}"


def _report(odds: Odds, options: argparse.Namespace) -> RenderableType:
    from rich.columns import Columns
    from rich.console import Group
    from rich.styled import Styled

    from cityscape.die import display

    shown = [display.sides_table(odds), display.roles_table(odds), display.yields_table(odds)]
    spreads = [odds.length, *(total for total in odds.totals.values() if max(total))]
    shown += map(display.distribution_table, spreads)
    if options.by_distance:
        shown.append(display.distance_table(odds))
    lines = [
        f"Mean chain length: {display.mean_text(odds.length.mean)}",
        f"Mean weighted yield: {display.mean_text(odds.value)}",
    ]
    if options.within is not None:
        total = odds.within(options.within, _kind(options))
        if options.at_least is None:
            shown.append(display.distribution_table(total))
            lines.append(f"{total.label}: mean {display.mean_text(total.mean)}")
        else:
            chance = display.chance_text(total.at_least(options.at_least))
            lines.append(f"At least {options.at_least} {total.label}: {chance}")
    chains = [_drawn(display.chains_table(odds))] if options.chains else []
    heading = Styled(str(odds.die), "bold"), odds.assumptions
    return Group(*heading, Columns(map(_drawn, shown), padding=0), *chains, *lines, "")


def _drawn(table: Table) -> RenderableType:
    return drawn(table, ruled=True, border_style="dim", padding=0)
