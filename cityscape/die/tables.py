"""A die's odds as tables of plain text, which notebooks and the command both lay out."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cityscape.die.distribution import Distribution
    from cityscape.die.odds import Odds

# A longer fraction tells a reader nothing, and stretches its table.
_LONGEST_FRACTION = 10**7


class Table(NamedTuple):
    """The first ``labels`` columns hold words, and the others figures.

    A long table may be cut to an even sample of its rows, or to the first ones if it is ``ranked``.
    """

    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    labels: int = 1
    ranked: bool = False


def percent(chance: Fraction) -> str:
    """A chance that is not certain, or not impossible, never rounds to look so."""
    if chance.denominator == 1:
        return f"{chance * 100}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def chance_text(chance: Fraction) -> str:
    return percent(chance) + _exactly(chance)


def mean_text(mean: Fraction) -> str:
    return str(mean) if mean.denominator == 1 else f"{float(mean):.2f}{_exactly(mean)}"


def _exactly(number: Fraction) -> str:
    return f" ({number})" if 1 < number.denominator < _LONGEST_FRACTION else ""


def distribution_table(distribution: Distribution) -> Table:
    rows: list[tuple[str, ...]] = []
    rest = Fraction(1)
    for outcome, chance in distribution.items():
        rows.append((str(outcome), chance_text(chance), chance_text(rest)))
        rest -= chance
    return Table((distribution.label, "Exactly", "At least"), rows)


def sides_table(odds: Odds) -> Table:
    rows: list[tuple[str, ...]] = [
        (f"{n}  {side.face.name}", ", ".join(map(str, side.towards)), chance_text(chance))
        for side, (n, chance) in zip(odds.die, odds.sides.items(), strict=True)
    ]
    return Table(("Side", "Points at", "Resolves"), rows, labels=2)


def roles_table(odds: Odds) -> Table:
    rows = [(name.capitalize(), *map(chance_text, role)) for name, role in odds.roles.items()]
    return Table(("Role", "Resolves", "Can be reached"), rows)


def yields_table(odds: Odds) -> Table:
    rows = [_summary(total.label, total) for total in odds.totals.values()]
    return Table(("Yield", "Mean", "1 or more", "Most"), rows)


def distance_table(odds: Odds) -> Table:
    rows = [_summary(str(n), damage) for n, damage in odds.damage_by_distance().items()]
    return Table(("Distance", "Mean Damage", "1 or more", "Most"), rows)


def chains_table(odds: Odds) -> Table:
    rows: list[tuple[str, ...]] = [
        (" → ".join(f"{n} {odds.die[n].face.name}" for n in chain), chance_text(chance))
        for chain, chance in odds.chains.items()
    ]
    return Table(("Chain", "Chance"), rows, ranked=True)


def _summary(name: str, total: Distribution) -> tuple[str, ...]:
    return name, mean_text(total.mean), chance_text(total.at_least(1)), str(max(total))
