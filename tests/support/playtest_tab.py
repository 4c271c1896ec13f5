"""The Playtest tab, driven without a browser."""

import re
from html import unescape

import ipywidgets

from cityscape.widgets import dashboard
from cityscape.widgets.playtest.stepper import Pacer
from cityscape.widgets.toolkit.picture import Picture


class Tab:
    """The panel as its page uses it: through the keys in its markup."""

    def __init__(self, rules=None):
        self.app = dashboard(rules)
        self.panel = self.app.open_tab("Playtest")
        self.table = self.panel.table

    def widgets(self, kind, box=None):
        for child in getattr(box or self.panel, "children", ()):
            yield from [child] * isinstance(child, kind)
            yield from self.widgets(kind, child)

    def control(self, description):
        return next(
            widget
            for widget in self.widgets(ipywidgets.Widget)
            if getattr(widget, "description", None) == description
        )

    def keys(self, pattern):
        return [
            (picture, re.search('data-key="(.*?)"', tag).group(1))
            for picture in self.widgets(Picture)
            for tag in re.findall("<[^<>]*data-key[^<>]*>", picture.markup)
            if re.search(pattern, unescape(tag)) and " disabled" not in tag
        ]

    def send(self, picture, key):
        picture._handle_custom_msg({"key": key}, [])
        assert self.app.banner.error is None, self.app.banner.view.markup

    def click(self, pattern):
        self.send(*self.keys(pattern)[0])

    def show(self, pane):
        self.panel.side.selected_index = self.panel.side.titles.index(pane)
        assert self.app.banner.error is None

    def beat(self, stamp=None):
        pacer = next(self.widgets(Pacer))
        pacer._handle_custom_msg({"beat": stamp or pacer.stamp}, [])

    def reach(self, text):
        while not any(text in choice.text for choice in self.table.choices):
            self.click('"skip"' if self.table.playing else '"(do|hex):')

    @property
    def steps(self):
        return len(self.panel.game.log)

    @property
    def markup(self):
        return "".join(picture.markup for picture in self.widgets(Picture))
