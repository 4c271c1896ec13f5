"""Thousands of deals, streamed into a table and charts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from math import ceil

import ipywidgets
import numpy

from cityscape.board.deals import Deals, Estimate
from cityscape.board.drawing.maps import CHARTS
from cityscape.board.maps import MOST_DEALS
from cityscape.widgets.maps.model import Choice
from cityscape.widgets.maps.run import Runner
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import BarChart
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box, styled

# The kind of worst map that goes with each chart, and the view that shows what is wrong with it.
_WORST = {
    "narrowest_cut": ("cut", "chokepoints"),
    "chokepoints": ("chokepoints", "chokepoints"),
    "detour": ("detour", "walk"),
    "nearer_gap": ("access", "access"),
}
_SHOWN = (
    *("thrown_out", "one_hex_cut", "narrowest_cut", "chokepoints"),
    *("walk", "straight", "mean_walk", "mean_straight", "nearer_gap"),
)


class ShareChart(BarChart):
    """The share of maps with each value. A bar's tooltip has its interval and count."""

    def __init__(self, banner: Banner, x_label: str) -> None:
        super().__init__(banner, x_label, "Maps")
        self.shares: Mapping[int, Estimate] = {}

    def show_shares(self, shares: Mapping[int, Estimate]) -> None:
        self.shares = shares
        values = [Fraction(share.value) for share in shares.values()] or [Fraction()]
        step = max(1, ceil(max(values) * 5)) / 20
        self._y.max = 4 * step * 1.05
        self._y_axis.tick_values = numpy.arange(5) * step
        # bqplot labels every bar, so the stylesheet hides the labels that would collide.
        every = next(n for n in (1, 2, 5, 10) if len(shares) <= 12 * n or n == 10)
        self.view._dom_classes = ("cs-chart", f"cs-every-{every}")
        self.show(list(shares) or [""], {"Maps": values})

    def _table_html(self, places: Sequence[int]) -> str:
        rows = [f"<tr><th>{self._x_axis.label}</th><th>Maps</th><th>95% interval</th></tr>"]
        for place, (value, share) in enumerate(self.shares.items()):
            if place in places:
                part, span = share.words(percent=True)
                rows.append(
                    f"<tr><th>{value}</th><td>{part} of {share.n:,}</td><td>{span}</td></tr>"
                )
        return f"<table>{''.join(rows)}</table>"


class ManyMaps:
    """Deals again whenever the regions, the layout or the seats change."""

    def __init__(self, choice: Choice, banner: Banner) -> None:
        self._choice = choice
        self.deals: Deals | None = None
        self.runner = Runner(self._show, banner.show)
        self.count = ipywidgets.BoundedIntText(2000, min=1, max=MOST_DEALS, description="Maps")
        self._deal = ipywidgets.Button(description="Deal", button_style="primary")
        self._cancel = ipywidgets.Button(description="Cancel")
        self._progress = ipywidgets.IntProgress()
        self.status = styled("cs-grow cs-status", ipywidgets.HTML())
        self.table = Picture("cs-table cs-estimates")
        self.charts = {column: ShareChart(banner, x_label) for column, _, x_label in CHARTS}
        self._worst = {column: Picture() for column in self.charts}
        cells = (
            box(f"cs-column cs-share-{column}", self._worst[column], chart.view)
            for column, chart in self.charts.items()
        )
        title = ipywidgets.HTML("<h2>Many maps</h2>")
        self.view = box(
            "cs-card cs-many",
            box("cs-row", title, self.status, self._progress, self.count, self._deal, self._cancel),
            box("cs-results", self.table, box("cs-shares", *cells)),
        )
        self._deal.on_click(banner.guard(self.start))
        self._cancel.on_click(banner.guard(lambda _: self.runner.cancel()))
        for heading in self._worst.values():
            heading.on_key(banner.guard(self.open_worst))
        choice.observe(banner.guard(self.start), "maps")
        self.start()

    def start(self, _change: object = None) -> None:
        self._wanted = self.count.value
        self.runner.start(self._choice.maps._dealer, range(1, self._wanted + 1))

    def open_worst(self, column: str) -> None:
        if (deals := self.deals) is not None:
            kind, view = _WORST[column]
            self._choice.view, self._choice.seed = view, deals._worst_seed(kind)

    def _show(self, deals: Deals | None, running: bool) -> None:
        self.deals = deals
        self.table.markup = "" if deals is None else _table(deals)
        for column, title, _ in CHARTS:
            self.charts[column].show_shares({} if deals is None else deals._shares(column))
            self._worst[column].markup = (
                f'<h2>{title}</h2><button class="cs-button" data-key="{column}" '
                f'aria-label="Open the worst map: {title}"{" disabled" * (deals is None)}>'
                "Open worst</button>"
            )
        done = 0 if deals is None else len(deals)
        self._progress.max, self._progress.value = self._wanted, done
        self._cancel.disabled = not running
        if deals is not None and done == self._wanted:
            words = deals._title()
        else:
            words = f"{'Dealing:' if running else 'Stopped at'} {done:,} of {self._wanted:,} maps"
        self.status.value = f'<span class="cs-note">{escape(words)}</span>'


def _table(deals: Deals) -> str:
    dealer = deals._dealer
    seats = range(1, dealer.seats + 1)
    names = [*_SHOWN, *(f"start_{seat}_nearer" for seat in seats)]
    names += [f"start_{seat}_within_{dealer.moves}" for seat in seats]
    return deals._table("Share or mean", names).html(headed=True)
