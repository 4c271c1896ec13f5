"""One page of charts at a time, under small tabs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from html import escape

from cityscape.balance.studies.pages import FigureKey, Page
from cityscape.balance.studies.tables import COMPARISON, DISTRIBUTION, GRID, Tables
from cityscape.widgets.balance.cards import DotCard, GridCard, HistogramCard, Marks, key_of
from cityscape.widgets.balance.playing import Standing
from cityscape.widgets.toolkit.markup import button, message, note
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

Chart = DotCard | GridCard | HistogramCard

_CHARTS: dict[str, type[Chart]] = {DISTRIBUTION: HistogramCard, GRID: GridCard}
_COLUMNS = 6
_KEY = "Ranges: 95% intervals. Hollow: not clear."
_CHANGES = " pp: percentage points."


class ChartPages:
    """Charts are slow to make, so each page takes those that the last one used."""

    def __init__(self, guard: Callable[[Callable[[str], None]], Callable[[str], None]]) -> None:
        self._pick = guard(self.pick)
        self._made: dict[tuple[type[Chart], int], Chart] = {}
        self._pages: dict[str, Page] = {}
        self._kind = ""
        self._open: dict[str, str] = {}
        self.picked: FigureKey | None = None
        # The charts on show, by heading.
        self.charts: dict[str, Chart] = {}
        self.tabs = Picture("cs-pages")
        self.tabs.on_key(guard(self.open))
        self.message = Picture("cs-message")
        self._cards = box("cs-cards")
        self.view = box("cs-column cs-figures", self.tabs, self.message, self._cards)

    def open(self, title: str) -> None:
        self._open[self._kind] = title

    def pick(self, key: str) -> None:
        self.picked = next((it for it in self._figures() if key_of(*it) == key), self.picked)

    @property
    def _title(self) -> str:
        wanted = self._open.get(self._kind, "")
        return wanted if wanted in self._pages else next(iter(self._pages), "")

    def _figures(self) -> list[FigureKey]:
        cards = (card for row in self._pages.get(self._title, ()) for card in row)
        return [
            (it.title, key) for it in cards if it.kind != DISTRIBUTION for key in it.table.index
        ]

    def show(self, kind: str, standing: Standing, checked: Tables, checker: str) -> None:
        shown = standing.shown
        study, tables = shown.study, shown.tables
        live = shown.done > 0 and not (standing.quick and standing.refusal)
        self._kind, self._pages = kind, study._pages(tables) if study and live else {}
        waiting = "Dealing the first games…" if standing.running else "Press Play to start."
        said = standing.refusal or ("" if live else waiting)
        self.message.markup = message(said, "alert" if standing.refusal else "status")
        # The last charts stay, hidden, since the next study is likely to need the same ones.
        self._cards.layout.visibility = "visible" if live else "hidden"
        tabs = "".join(button(it, escape(it), pressed=it == self._title) for it in self._pages)
        changes = any(it.attrs["kind"] == COMPARISON for it in tables.values())
        key = (_KEY + _CHANGES * changes) * live
        tag = '<b class="cs-provisional">Provisional</b>' * bool(standing.quick and live)
        self.tabs.markup = f"<nav>{tabs}</nav>{tag}{note(key)}"
        if study is not None and live:
            if self.picked not in (figures := self._figures()):
                self.picked = next(iter(figures), None)
            if standing.quick or not checked:
                checked = {it.attrs["weaker"]: it for it in tables.values() if "weaker" in it.attrs}
                checker = next((str(it["bots"].iloc[0]) for it in checked.values() if len(it)), "")
            marks = Marks(study.bots, self.picked, checked, checker)
            self._draw(self._pages[self._title], marks)

    def _draw(self, page: Page, marks: Marks) -> None:
        used: Counter[type[Chart]] = Counter()
        self.charts = {}
        for row in page:
            for card in row:
                kind = _CHARTS.get(card.kind, DotCard)
                used[kind] += 1
                if (kind, used[kind]) not in self._made:
                    self._made[kind, used[kind]] = kind(self._pick)
                chart = self.charts[card.heading] = self._made[kind, used[kind]]
                # An unset grid_area would wipe out a grid_column when the card is first drawn.
                chart.view.layout.grid_area = f"auto / span {_COLUMNS // len(row)}"
                chart.show(replace(card, abreast=len(row)), marks)
        heights = [max(card.height for card in row) for row in page]
        self._cards.layout.grid_template_rows = " ".join(f"minmax(0, {it}fr)" for it in heights)
        self._cards.children = [chart.view for chart in self.charts.values()]
