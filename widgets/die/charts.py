"""The Die tab's odds: the chain graph, five charts, and the means that are their legend."""

from collections.abc import Mapping
from html import escape

import ipywidgets

from cityscape.die import YIELDS, Die, Odds, display
from cityscape.die.drawing import chain_graph_svg
from cityscape.draw.tables import Cell, Html, Table
from cityscape.names import either
from cityscape.rules.cube import SIDES
from cityscape.rules.printing.inks import face_colour
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import LiveBars, exact_switch
from cityscape.widgets.toolkit.markup import button, exact, heading, swatch
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

_MOST_TURNS = 12
MAIN_YIELDS = ("damage", "armor", "charge", "spend")
_MOST_CHANGES = 3


class Charts:
    """Shows the odds of several named dice side by side. The graph is of the first."""

    def __init__(self, banner: Banner) -> None:
        self._dice: Mapping[str, Odds] = {}
        self._graph = Picture("cs-graph")
        self.length, self.roles = (LiveBars(banner, labelled=True) for _ in range(2))
        self.total, self.distance, self.within = (LiveBars(banner) for _ in range(3))

        self.exact = exact_switch(
            banner, self.length, self.roles, self.total, self.distance, self.within
        )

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


def _heading(title: str, aside: str = "") -> ipywidgets.HTML:
    return ipywidgets.HTML(heading(title, aside))


def _card(name: str, body: ipywidgets.Widget, *top: ipywidgets.Widget) -> ipywidgets.Box:
    return box(f"cs-card cs-odds-{name}", box("cs-row cs-heading", *top), body)


class MeansTable:
    """One row a die, in the order of the bars. A pinned die can be edited again, or unpinned."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self.view = Picture("cs-card cs-table cs-comparison")
        self.view.on_key(banner.guard(self._act))

    def _act(self, key: str) -> None:
        # Keys name the die and not its row, so a double click cannot hit the next one.
        action, _, notation = key.partition(":")
        (self._bench.load if action == "edit" else self._bench.unpin)(notation)

    def show(self, dice: Mapping[str, Odds]) -> None:
        value = Cell("Value", tip="The mean weighted yield, as in the Best die tab")
        header = ["Means per turn", "Chain", *map(str.capitalize, MAIN_YIELDS), value]
        rows = [self._row(number, *named) for number, named in enumerate(dice.items())]
        self.view.markup = Table(header, rows).html(headed=True)

    def _row(self, number: int, name: str, odds: Odds) -> list[Html]:
        notation = escape(str(odds.die))
        about = escape(_describe(odds.die, self._bench)) if number else notation
        buttons = "".join(
            button(f"{action.lower()}:{odds.die}", action, name=f"{action} {name}")
            for action in ("Edit", "Unpin")
            if number
        )
        means = (
            total.mean for total in (odds.length, *(odds.totals[kind] for kind in MAIN_YIELDS))
        )
        label = Html(
            f'<div>{swatch(number)}<b>{name}</b><span class="cs-note" '
            f'title="{notation}">{about}</span>{buttons}</div>'
        )
        return [label, *(exact(mean, percent=False) for mean in (*means, odds.value))]


def _describe(pinned: Die, bench: Workbench) -> str:
    """Pinned dice are mostly near copies, whose whole notations would look alike."""
    if cities := [city.name for city in bench.rules.cities.values() if city.die == pinned.sides]:
        return f"the starting die of {either(cities, 'and')}"
    entries = zip(SIDES, str(pinned).split(" | "), strict=True)
    changes = [f"{entry} on {side}" for side, entry in entries if pinned[side] != bench.die[side]]
    if not changes:
        return "the same as this die"
    return f"has {either(changes, 'and')}" if len(changes) <= _MOST_CHANGES else str(pinned)
