"""The Die tab's cards: the chain graph and five charts of exact odds."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

import ipywidgets

from cityscape.die import ROLES, YIELDS, Distribution, Odds
from cityscape.die.drawing import chain_graph_svg, face_colour
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import BarChart
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

_MOST_BARS = 40
_MOST_TURNS = 12
# An axis that seldom changes lets the eye compare one edit with the last.
_USUAL_LENGTHS = range(1, 7)
_USUAL_TOTALS = range(7)
_USUAL_DISTANCES = range(1, 5)


class Charts:
    """Shows the odds of several named dice side by side. The graph is of the first."""

    def __init__(self, banner: Banner) -> None:
        self._dice: Mapping[str, Odds] = {}
        self._graph = Picture("cs-graph")
        self.length = BarChart(banner, "Sides resolved", "Chance", labelled=True)
        self.roles = BarChart(banner, "Role", "Chance", outline="reach", labelled=True)
        self.total = BarChart(banner, "Damage", "Chance")
        self.distance = BarChart(banner, "Hexes to the target", "Mean damage", percent=False)
        self.within = BarChart(banner, "Turns", "Chance")

        kinds = [(kind.capitalize(), kind) for kind in YIELDS]
        self._kind = ipywidgets.Dropdown(description="Yield of a turn", options=kinds)
        self._goal = ipywidgets.BoundedIntText(6, min=1, max=999, description="At least")
        self._turns = ipywidgets.BoundedIntText(5, min=1, max=_MOST_TURNS, description="damage in")
        self._kind.observe(banner.guard(self._change_kind), "value")
        for control in (self._goal, self._turns):
            control.observe(banner.guard(self._show_within), "value")

        self.view = box(
            "cs-charts",
            _card("graph", self._graph, _heading("Arrows", "and each side’s chance")),
            _card("length", self.length.view, _heading("Chain length")),
            _card("roles", self.roles.view, _heading("Roles", "solid: resolves · pale: in reach")),
            _card("total", self.total.view, self._kind),
            _card("distance", self.distance.view, _heading("Damage by distance")),
            _card("within", self.within.view, self._goal, self._turns, _heading("turns")),
        )

    def show(self, dice: Mapping[str, Odds]) -> None:
        self._dice = dice
        _show_exactly(
            self.length, {name: odds.length for name, odds in dice.items()}, _USUAL_LENGTHS
        )
        self._show_roles()
        self._show_total()
        self._show_distance()
        self._show_within()
        self._show_graph(next(iter(dice.values())))

    def as_tables(self, wanted: bool) -> None:
        for chart in (self.length, self.roles, self.total, self.distance, self.within):
            chart.as_table(wanted)

    def _change_kind(self, _change: object) -> None:
        self.total.label(self._kind.label)
        self._turns.description = f"{self._kind.value} in"
        self._show_total()
        self._show_within()

    def _show_graph(self, odds: Odds) -> None:
        self._graph.markup = chain_graph_svg(
            odds.die.graph(),
            colours={n: face_colour(odds.die[n].face) for n in odds.sides},
            notes={n: f"{float(chance):.0%} · {chance}" for n, chance in odds.sides.items()},
        )

    def _show_roles(self) -> None:
        chances = {name: [odds.roles[role] for role in ROLES] for name, odds in self._dice.items()}
        self.roles.show(
            ROLES,
            {name: [role.resolve for role in roles] for name, roles in chances.items()},
            {name: [role.reach for role in roles] for name, roles in chances.items()},
        )

    def _show_total(self) -> None:
        show_totals(self.total, self._dice, self._kind.value)

    def _show_distance(self) -> None:
        hits = {name: odds.damage_by_distance() for name, odds in self._dice.items()}
        distances = _axis(hits.values(), _USUAL_DISTANCES)
        means = {
            name: [at[distance].mean if distance in at else Fraction() for distance in distances]
            for name, at in hits.items()
        }
        self.distance.show(distances, means)

    def _show_within(self, _change: object = None) -> None:
        turns = range(1, self._turns.value + 1)
        chances = {
            name: [odds.within(n, self._kind.value).at_least(self._goal.value) for n in turns]
            for name, odds in self._dice.items()
        }
        self.within.show(turns, chances)


def show_totals(chart: BarChart, dice: Mapping[str, Odds], kind: str) -> None:
    """Chart how much of one yield a turn gives, for each named die."""
    _show_exactly(chart, {name: odds.totals[kind] for name, odds in dice.items()}, _USUAL_TOTALS)


def _axis(outcomes: Iterable[Iterable[int]], usual: range) -> Sequence[int]:
    """Every number up to the highest outcome or, if those are too many, only the possible ones."""
    possible = sorted(set().union(*outcomes))
    whole = range(usual.start, max(usual.stop, possible[-1] + 1))
    return whole if len(whole) <= _MOST_BARS else possible


def _show_exactly(chart: BarChart, dice: Mapping[str, Distribution], usual: range) -> None:
    axis = _axis(dice.values(), usual)
    chart.show(axis, {name: [total.exactly(n) for n in axis] for name, total in dice.items()})


def _heading(title: str, note: str = "") -> ipywidgets.HTML:
    return ipywidgets.HTML(f'<h2>{title} <span class="cs-note">{note}</span></h2>')


def _card(name: str, body: ipywidgets.Widget, *heading: ipywidgets.Widget) -> ipywidgets.Box:
    return box(f"cs-card cs-odds-{name}", box("cs-row cs-heading", *heading), body)
