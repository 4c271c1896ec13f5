"""The Die tab's cards: the chain graph and five charts of exact odds."""

from collections.abc import Mapping

import ipywidgets

from cityscape.die import YIELDS, Odds, display
from cityscape.die.drawing import chain_graph_svg
from cityscape.rules.printing.inks import face_colour
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import LiveBars
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

_MOST_TURNS = 12


class Charts:
    """Shows the odds of several named dice side by side. The graph is of the first."""

    def __init__(self, banner: Banner) -> None:
        self._dice: Mapping[str, Odds] = {}
        self._graph = Picture("cs-graph")
        self.length, self.roles = (LiveBars(banner, labelled=True) for _ in range(2))
        self.total, self.distance, self.within = (LiveBars(banner) for _ in range(3))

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
        self.length.show(display.length_plot(dice))
        self.roles.show(display.roles_plot(dice))
        self.total.show(display.totals_plot(dice, self._kind.value))
        self.distance.show(display.distance_plot(dice))
        self._show_within()
        self._show_graph(next(iter(dice.values())))

    def as_tables(self, wanted: bool) -> None:
        for chart in (self.length, self.roles, self.total, self.distance, self.within):
            chart.as_table(wanted)

    def _change_kind(self, _change: object) -> None:
        self._turns.description = f"{self._kind.value} in"
        self.total.show(display.totals_plot(self._dice, self._kind.value))
        self._show_within()

    def _show_graph(self, odds: Odds) -> None:
        self._graph.markup = chain_graph_svg(
            odds.die.graph(),
            colours={n: face_colour(odds.die[n].face) for n in odds.sides},
            notes={n: f"{float(chance):.0%} · {chance}" for n, chance in odds.sides.items()},
        )

    def _show_within(self, _change: object = None) -> None:
        asked = self._goal.value, self._kind.value, self._turns.value
        self.within.show(display.within_plot(self._dice, *asked))


def _heading(title: str, note: str = "") -> ipywidgets.HTML:
    return ipywidgets.HTML(f'<h2>{title} <span class="cs-note">{note}</span></h2>')


def _card(name: str, body: ipywidgets.Widget, *heading: ipywidgets.Widget) -> ipywidgets.Box:
    return box(f"cs-card cs-odds-{name}", box("cs-row cs-heading", *heading), body)
