"""The dashboard: a header and one tab for each panel."""

from collections.abc import Callable
from html import escape

import ipywidgets

import cityscape
from cityscape.names import look_up
from cityscape.widgets.banner import Banner
from cityscape.widgets.die.panel import DiePanel
from cityscape.widgets.model import Rules, Workbench
from cityscape.widgets.playtest.panel import PlaytestPanel
from cityscape.widgets.style import box, stylesheet

# Each tab's title, and what builds its widget.
PANELS: dict[str, Callable[[Workbench, Banner], ipywidgets.Widget]] = {
    "Die": DiePanel,
    "Playtest": PlaytestPanel,
}


class Dashboard(ipywidgets.Box):  # type: ignore[misc]
    """Every panel, on one ``bench``. A panel is built when its tab is first opened."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.banner = Banner()
        self._pages = {title: box("cs-page") for title in PANELS}
        self._tabs = ipywidgets.Tab(list(self._pages.values()), titles=list(self._pages))
        self._tabs.add_class("cs-tabs")
        self._tabs.observe(self.banner.guard(self._build_open_tab), "selected_index")
        header = ipywidgets.HTML(
            "<h1>Cityscape <span>workbench</span></h1>"
            f"<p>Running the {escape(cityscape.engine_status())}</p>",
            _dom_classes=["cs-header"],
        )
        children = [stylesheet(), header, self.banner.view, self._tabs]
        super().__init__(children, _dom_classes=["cs-app"])
        self.banner.guard(self._build_open_tab)()

    def __repr__(self) -> str:
        return "<The Cityscape dashboard. Run this cell in JupyterLab to see it.>"

    def open_tab(self, title: str) -> ipywidgets.Widget:
        """Bring a tab to the front, and return its panel."""
        page = look_up("tab", title, self._pages)
        self._tabs.selected_index = self._tabs.children.index(page)
        self._build_open_tab()
        return page.children[0]

    def _build_open_tab(self, _change: object = None) -> None:
        title = self._tabs.titles[self._tabs.selected_index]
        if not self._pages[title].children:
            self._pages[title].children = [PANELS[title](self.bench, self.banner)]


def dashboard(rules: Rules = None) -> Dashboard:
    """The dashboard for a ruleset, a shipped ruleset's name or a file. Its model is ``.bench``."""
    return Dashboard(Workbench(rules))
