"""A die's odds as DataFrames: floats for plotting, with the exact fractions beside them."""

from collections.abc import Callable, Mapping
from fractions import Fraction

import pandas as pd

from cityscape.die.distribution import Distribution
from cityscape.die.odds import Odds
from cityscape.names import look_up


def frame(odds: Odds, table: str) -> pd.DataFrame:
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "totals": lambda: _stacked(odds.totals, "yield", "amount"),
        "length": odds.length.to_frame,
        "sides": lambda: _sides(odds),
        "roles": lambda: _roles(odds),
        "chains": lambda: _chains(odds),
        "distance": lambda: _stacked(odds.damage_by_distance(), "distance", "damage"),
    }
    return look_up("table", str(table), tables)()


def _stacked(
    parts: Mapping[str, Distribution] | Mapping[int, Distribution], *names: str
) -> pd.DataFrame:
    return pd.concat([part.to_frame() for part in parts.values()], keys=parts, names=list(names))


def _chance(chance: Fraction) -> dict[str, object]:
    return {"fraction": chance, "chance": float(chance)}


def _sides(odds: Odds) -> pd.DataFrame:
    rows = [{"face": odds.die[n].face.name, **_chance(p)} for n, p in odds.sides.items()]
    return pd.DataFrame(rows, pd.Index(list(odds.sides), name="side"))


def _roles(odds: Odds) -> pd.DataFrame:
    rows = [(*map(float, role), *role) for role in odds.roles.values()]
    columns = ["resolve", "reach", "resolve_fraction", "reach_fraction"]
    return pd.DataFrame(rows, pd.Index(list(odds.roles), name="role"), columns)


def _chains(odds: Odds) -> pd.DataFrame:
    return pd.DataFrame(
        {"chain": chain, "length": len(chain), **_chance(p)} for chain, p in odds.chains.items()
    )
