"""The Die tab, put together."""

from cityscape.die import Die, Odds
from cityscape.widgets.controls import stand_ins
from cityscape.widgets.die.charts import Charts, MeansTable
from cityscape.widgets.die.controls import OddsControls, TableControls, Toolbar
from cityscape.widgets.die.editor import Editor
from cityscape.widgets.model import Workbench, named_pins
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.style import Panel, box


class DiePanel(Panel):
    """The die on the left, and on the right its odds beside those of the pinned dice."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._known: dict[Die, Odds] = {}
        self.charts = Charts(banner)
        self.table = TableControls(bench, banner)
        self._comparison = MeansTable(bench, banner)
        bench.observe(banner.guard(self._show_odds), ["die", "pinned"])
        bench.observe(banner.guard(self._work_out_again), ["assumptions", "rules"])
        banner.guard(self._show_odds)()

        assumed = box("cs-row cs-grow", *OddsControls(bench, banner).controls.values())
        parts = (stand_ins(bench, banner), self.table.view, self._comparison.view, self.charts.view)
        odds = box("cs-column cs-odds", box("cs-row", assumed, self.charts.exact), *parts)
        children = [Toolbar(bench, banner).view, Editor(bench, banner).view, odds]
        super().__init__("cs-window cs-die", *children)

    def _work_out_again(self, _change: object) -> None:
        self._known.clear()
        self._show_odds()

    def _show_odds(self, _change: object = None) -> None:
        bench = self._bench
        dice = {"This die": bench.die, **named_pins(bench)}
        self._known = {die: self._known.get(die) or bench.odds(die) for die in dice.values()}
        odds = {name: self._known[die] for name, die in dice.items()}
        self.table.show(odds.values())
        self.charts.show(odds)
        self._comparison.show(odds)
