"""The dashboard: a header and one tab for each panel."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets

import cityscape
from cityscape.book.decisions.record import own_rules
from cityscape.errors import CityscapeError
from cityscape.folder import usual_folder
from cityscape.playtest import Playtest
from cityscape.widgets.balance.panel import BalancePanel
from cityscape.widgets.best.panel import BestPanel
from cityscape.widgets.decisions.following import Follower
from cityscape.widgets.decisions.panel import DecisionsPanel
from cityscape.widgets.die.panel import DiePanel
from cityscape.widgets.forge.panel import ForgePanel
from cityscape.widgets.games.panel import GamesPanel
from cityscape.widgets.maps.panel import MapsPanel
from cityscape.widgets.model import Rules, Workbench
from cityscape.widgets.playtest.panel import PlaytestPanel
from cityscape.widgets.playtest.saving.autosave import Autosave
from cityscape.widgets.playtest.saving.recovery import Recovery
from cityscape.widgets.playtest.saving.work import Work
from cityscape.widgets.records.panel import LogPanel
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.frame import Frame
from cityscape.widgets.toolkit.style import Panel, Tabs, box, stylesheet
from cityscape.widgets.why.panel import WhyPanel

# Each tab's title, and what builds its widget.
PANELS: dict[str, Callable[[Workbench, Banner], ipywidgets.Widget]] = {
    "Die": DiePanel,
    "Best die": BestPanel,
    "Forge": ForgePanel,
    "Playtest": PlaytestPanel,
    "Balance": BalancePanel,
    "Why": WhyPanel,
    "Decisions": DecisionsPanel,
    "Maps": MapsPanel,
    "Real games": LogPanel,
    "Other games": GamesPanel,
}


class Dashboard(Panel):
    """Every panel, on one ``bench``. A panel is built when its tab is first opened."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.banner = Banner()
        self.autosave = Autosave(bench, self.banner)
        self._tabs = Tabs({title: partial(self._build, title) for title in PANELS})
        self._tabs.add_class("cs-tabs")
        self._tabs.observe(self.banner.guard(self._build_open_tab), "selected_index")
        engine = "Compiled" if cityscape.is_compiled() else "Plain Python"
        header = ipywidgets.HTML(
            "<h1>Cityscape <span>workbench</span></h1>"
            f'<p title="Running the {escape(cityscape.engine_status())}">{engine} engine</p>'
        ).add_class("cs-header")
        self.banner.guard(self._build_open_tab)()
        self.recovery = Recovery(self.autosave, self.banner, self._prepare)
        top = box("cs-top", header, self.recovery.view)
        self.follower = Follower(bench, self.banner)
        parts = [stylesheet(), Frame(), top, self.banner.view, self._tabs, self.follower.view]
        super().__init__("cs-app", *parts)

    def __repr__(self) -> str:
        return "<The Cityscape dashboard. Run this cell in JupyterLab to see it.>"

    def open_tab(self, title: str) -> ipywidgets.Widget:
        """Bring a tab to the front, and return its panel."""
        return self._tabs.bring_up(title)

    def _build_open_tab(self, _change: object = None) -> None:
        self.autosave.tab = self._tabs.title
        self._tabs.build()

    def _build(self, title: str) -> ipywidgets.Widget:
        panel = PANELS[title](self.bench, self.banner)
        if isinstance(panel, PlaytestPanel):
            self.autosave.watch(panel.table)
        elif isinstance(panel, BalancePanel):
            panel.watch = self._watch
        elif isinstance(panel, ForgePanel):
            panel.faces.weigh = lambda face: self.open_tab("Balance").ask_worth(face)
            panel.faces.form.draw()
        return panel

    def _watch(self, game: Playtest) -> None:
        self.open_tab("Playtest").game = game

    def _prepare(self, work: Work) -> None:
        """Work that is restored needs a table for its game, and opens on the tab that it was in."""
        self.follower.restoring = True
        if work.game:
            self._tabs.build("Playtest")
        if work.tab in PANELS:
            self.open_tab(work.tab)


def dashboard(rules: Rules = None) -> Dashboard:
    """The dashboard for a ruleset, a shipped ruleset's name or a file. Its model is ``.bench``.

    By default it is for the ruleset that you last adopted a change into, or else the rulebook.
    """
    if rules is not None or (own := own_rules(usual_folder())) is None:
        return Dashboard(Workbench(rules))
    try:
        return Dashboard(Workbench(own))
    except CityscapeError as error:
        app = Dashboard(Workbench())
        app.banner.show(CityscapeError(f"This is the rulebook, and not your ruleset. {error}"))
        return app
