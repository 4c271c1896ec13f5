"""The right-hand column: small tabs over one pane at a time."""

from collections.abc import Callable, Mapping

import ipywidgets

from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box, show_only


class SideTabs:
    """A pane is built when it is first opened, so that play does not wait for unseen ones."""

    def __init__(
        self, banner: Banner, panes: Mapping[str, Callable[[], ipywidgets.Widget]]
    ) -> None:
        self._panes = panes
        self._built: dict[str, ipywidgets.Widget] = {}
        self._tabs = Picture("cs-side-tabs")
        self._tabs.on_key(banner.guard(lambda key: self.open(key.removeprefix("pane:"))))
        self.view = box("cs-column cs-side")
        self.open(next(iter(panes)))

    def open(self, title: str) -> None:
        if title not in self._built:
            self._built[title] = self._panes[title]().add_class("cs-pane")
        self._tabs.markup = "".join(
            button(f"pane:{name}", name, pressed=name == title) for name in self._panes
        )
        show_only(self.view, self._tabs, self._built[title])
