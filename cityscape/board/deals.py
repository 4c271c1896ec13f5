"""The figures of many dealt maps, each with its count and its 95% interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from cityscape.board.dealer import MapDealer
from cityscape.board.figures import MapFigures
from cityscape.board.report import MapReport
from cityscape.draw.tables import Table
from cityscape.names import counted, literally, look_up

if TYPE_CHECKING:
    import pandas as pd

# How bad a map is in each way. The later figures break ties.
WORST: dict[str, Callable[[MapFigures], tuple[float, ...]]] = {
    "cut": lambda f: (-f.narrowest_cut, f.walk - f.straight, f.chokepoints),
    "chokepoints": lambda f: (f.chokepoints, -f.narrowest_cut),
    "detour": lambda f: (f.walk - f.straight, f.mean_walk - f.mean_straight),
    "access": lambda f: (f.nearer_gap, -f.narrowest_cut),
}

SHARES = {
    "thrown_out": "Thrown out, unconnected",
    "one_hex_cut": "One hex blocks the way",
    "any_chokepoint": "Has a chokepoint",
}
_MEANS = {
    "narrowest_cut": "Narrowest cut, hexes",
    "chokepoints": "Chokepoints",
    "walk": "Between starts: walk",
    "straight": "Between starts: straight",
    "detour": "Between starts: detour",
    "mean_walk": "All pairs: walk",
    "mean_straight": "All pairs: straight",
    "mean_detour": "All pairs: detour",
    "nearer_gap": "Gap in nearer hexes",
    "points_gap": "Gap in nearer points",
    "toll": "Between starts: pips to Spend",
}


class MapEstimate(NamedTuple):
    """A share or a mean of ``n`` values, with its 95% interval. One value gives a mean none."""

    value: float
    low: float | None
    high: float | None
    n: int

    def words(self, *, percent: bool) -> tuple[str, str]:
        """The value and the interval, rounded."""
        form = ".1%" if percent else ".2f"
        span = "unknown" if self.low is None else f"{self.low:{form}}–{self.high:{form}}"
        return f"{self.value:{form}}", span


def share(hits: int, count: int) -> MapEstimate:
    """Agresti and Coull's interval, which stays sound near 0% and 100%."""
    from statsmodels.stats.proportion import proportion_confint

    low, high = proportion_confint(hits, count, method="agresti_coull")
    return MapEstimate(hits / count, float(low), float(high), count)


def mean(values: Sequence[float]) -> MapEstimate:
    """The normal interval. Only a detour can be negative, through joined hexes."""
    from statsmodels.stats.weightstats import zconfint

    count, middle = len(values), fmean(values)
    if count < 2:
        return MapEstimate(middle, None, None, count)
    low, high = zconfint(values)
    return MapEstimate(middle, max(min(0.0, *values), float(low)), float(high), count)


class Deals:
    """The maps of a run of seeds, all from one set of regions and one layout."""

    def __init__(self, dealer: MapDealer, maps: Sequence[MapFigures]) -> None:
        self._dealer, self._maps = dealer, tuple(maps)

    def __len__(self) -> int:
        return len(self._maps)

    @cached_property
    def _columns(self) -> dict[str, list[float]]:
        rows = [figures.row() for figures in self._maps]
        return {name: [row[name] for row in rows] for name in rows[0]}

    @cached_property
    def estimates(self) -> dict[str, MapEstimate]:
        """Each figure's ``value``, ``low``, ``high`` and ``n``, by name."""
        columns, count = self._columns, len(self)
        thrown = int(sum(columns["thrown_out"]))
        means = [name for name in _MEANS if name in columns]
        means += [name for name in columns if name.startswith("start_")]
        return {
            "thrown_out": share(thrown, thrown + count),
            "one_hex_cut": share(columns["narrowest_cut"].count(1), count),
            "any_chokepoint": share(count - columns["chokepoints"].count(0), count),
            **{name: mean(columns[name]) for name in means},
        }

    def _shares(self, column: str) -> dict[int, MapEstimate]:
        """How often a whole-numbered figure takes each value from its least to its most."""
        counts = Counter(map(int, self._columns[column]))
        return {n: share(counts[n], len(self)) for n in range(min(counts), max(counts) + 1)}

    def worst(self, by: str = "cut") -> MapReport:
        """The map with the narrowest ``cut``, most ``chokepoints``, longest ``detour`` between
        the starts, or most unequal ``access``."""
        seed = self._worst_seed(by)
        return MapReport(self._dealer, seed, *self._dealer.deal(seed))

    def _worst_seed(self, by: str) -> int:
        return max(self._maps, key=look_up("kind of worst map", str(by), WORST)).seed

    def to_frame(self) -> pd.DataFrame:
        """A row for each map, by its seed."""
        import pandas as pd

        return pd.DataFrame(self._columns).set_index("seed")

    def summary(self) -> pd.DataFrame:
        """``estimates`` as a table."""
        import pandas as pd

        frame = pd.DataFrame(list(self.estimates.values()), index=list(self.estimates))
        return frame.rename_axis("figure")

    def _title(self) -> str:
        dealer, first, last = self._dealer, self._maps[0].seed, self._maps[-1].seed
        return (
            f"{counted(len(self), 'map')} on the layout {dealer.layout.name}, "
            f"{dealer.seats} seats, seeds {first} to {last}"
        )

    def _table(self, heading: str = "Figure", only: Iterable[str] = ()) -> Table:
        """Every figure in words, or ``only`` some."""
        named = {name: self.estimates[name] for name in only if name in self.estimates}
        named = named or self.estimates
        rows = [
            (_label(name), *it.words(percent=name in SHARES), f"{it.n:,}")
            for name, it in named.items()
        ]
        return Table((heading, "Value", "95% interval", "Count"), rows)

    def __repr__(self) -> str:
        rows = (f"  {a}: {b} (95%: {c}, n = {d})" for a, b, c, d in self._table().words())
        return "\n".join([self._title(), *rows])

    def _repr_html_(self) -> str:
        from cityscape.board.drawing.maps import deals_html

        return literally(deals_html(self))


def _label(name: str) -> str:
    if not name.startswith("start_"):
        return (SHARES | _MEANS)[name]
    _, start, _, *moves = name.split("_")
    if not moves:
        return f"Hexes nearer start {start}"
    return f"Start {start}: hexes in {counted(int(moves[0]), 'move')}"
