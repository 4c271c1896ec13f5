"""Thousands of deals on a worker thread, streamed into a table and charts."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from html import escape
from math import ceil

import ipywidgets

from cityscape.board.dealer import MapDealer
from cityscape.board.deals import Deals, MapEstimate
from cityscape.board.drawing.maps import CHARTS, shares_plot
from cityscape.board.figures import Gauge, MapFigures
from cityscape.board.maps import MOST_DEALS
from cityscape.draw.plots import BarPlot
from cityscape.draw.tables import Table
from cityscape.widgets.maps.model import MapChoice
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import LiveBars
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box, styled
from cityscape.widgets.toolkit.worker import Cancelled, Worker

_FIRST_REPORT_S, _REPORT_EVERY_S = 0.15, 0.35
# The worker lets go of the interpreter this often, so that a click need not wait for it.
_BREATH_EVERY = 8
# The kind of worst map that goes with each chart, and the view that shows what is wrong with it.
_WORST = {
    "narrowest_cut": ("cut", "chokepoints"),
    "chokepoints": ("chokepoints", "chokepoints"),
    "detour": ("detour", "walk"),
    "nearer_gap": ("access", "access"),
}
_SHOWN = (
    *("thrown_out", "one_hex_cut", "narrowest_cut", "chokepoints"),
    *("walk", "straight", "mean_walk", "mean_straight", "nearer_gap", "points_gap", "toll"),
)


class Runner:
    """``show`` gets the deals so far, if any, and whether more are coming."""

    def __init__(
        self, show: Callable[[Deals | None, bool], None], fail: Callable[[Exception], None]
    ) -> None:
        self._show, self._fail = show, fail
        self.worker = Worker(self._give_up)
        self._job: tuple[MapDealer, list[MapFigures]] | None = None

    def start(self, dealer: MapDealer, seeds: range) -> None:
        with self.worker.lock:
            self._job = dealer, []
            self.worker.start(partial(self._deal, *self._job, seeds))
            self._show(None, True)

    def cancel(self) -> None:
        """Stop, and show what was dealt."""
        with self.worker.lock:
            self.worker.cancel()
            self._finish()

    def _finish(self) -> None:
        if (job := self._job) is not None:
            self._job = None
            self._show(Deals(*job) if job[1] else None, False)

    def _give_up(self, error: Exception) -> None:
        self._fail(error)
        self.cancel()

    def _deal(
        self, dealer: MapDealer, dealt: list[MapFigures], seeds: range, cancelled: Cancelled
    ) -> Iterator[Callable[[], object]]:
        gauge, due = Gauge(dealer), time.monotonic() + _FIRST_REPORT_S
        for seed in seeds:
            if cancelled():
                return
            dealt.append(gauge.measure(seed))
            if len(dealt) % _BREATH_EVERY == 0:
                time.sleep(0)
            if (began := time.monotonic()) > due:
                yield partial(self._show, Deals(dealer, dealt), True)
                # A long run's reports cost more, so they come less often.
                due = time.monotonic() + max(_REPORT_EVERY_S, 5 * (time.monotonic() - began))
        yield self._finish


class ShareChart(LiveBars):
    """The share of maps with each value. A bar's tooltip has its interval and count."""

    _MOST_NAMED = 12
    _HEADROOM = 1.05

    def show_shares(self, column: str, shares: Mapping[int, MapEstimate]) -> None:
        self._shares, plot = shares, shares_plot(column, shares, "Maps")
        self.show(plot if shares else replace(plot, series={"Maps": {"": 0}}))

    def _step(self, plot: BarPlot, tallest: float) -> float:
        return max(1, ceil(Fraction(tallest) * 5)) / 20

    def _figures(self, plot: BarPlot, places: Sequence[object]) -> Table:
        rows = []
        for value, share in self._shares.items():
            if value in places:
                part, span = share.words(percent=True)
                rows.append((value, f"{part} of {share.n:,}", span))
        return Table((plot.x_title, "Maps", "95% interval"), rows)


class ManyMaps:
    """Deals again whenever the regions, the layout or the seats change."""

    def __init__(self, choice: MapChoice, banner: Banner) -> None:
        self._choice = choice
        self.deals: Deals | None = None
        self.runner = Runner(self._show, banner.show)
        self.count = ipywidgets.BoundedIntText(2000, min=1, max=MOST_DEALS, description="Maps")
        self._deal = banner.button("Deal", self.start, button_style="primary")
        self._cancel = banner.button("Cancel", self.runner.cancel)
        self._progress = ipywidgets.IntProgress()
        self.status = styled("cs-grow cs-status", ipywidgets.HTML())
        self.table = Picture("cs-table cs-estimates")
        self.charts = {column: ShareChart(banner) for column in CHARTS}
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
        for column, (title, _) in CHARTS.items():
            self.charts[column].show_shares(column, {} if deals is None else deals._shares(column))
            name = f"Open the worst map: {title}"
            worst = button(column, "Open worst", name=name, enabled=deals is not None)
            self._worst[column].markup = f"<h2>{title}</h2>{worst}"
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
