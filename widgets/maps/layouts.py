"""The layout: its places, its starts and its name."""

from html import escape
from typing import Any

import ipywidgets

from cityscape.board import editing
from cityscape.board.drawing.maps import layout_svg
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.widgets.maps.model import Choice
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box
from cityscape.widgets.unkept import Entry

# Each tool by how many starts it sets.
_TOOLS = {0: "Add or remove", 2: "Starts for 2", 3: "Starts for 3"}


class LayoutEditor:
    """Edits the layout that games of the chosen number of seats are dealt on."""

    def __init__(self, choice: Choice, banner: Banner) -> None:
        self._choice = choice
        self._original = choice.bench.rules
        self._switches = choice.bench.state.switches
        # Why the last name that was typed was refused, until that is mended or discarded.
        self._refused = ""
        self._tool = 0
        self._picked: list[int] = []
        self._echo = Echo()
        self.menu = ipywidgets.Dropdown(description="Layout").add_class("cs-strong")
        self.name = ipywidgets.Text(description="Name", continuous_update=False).add_class(
            "cs-grow"
        )
        self._picture = Picture("cs-lattice")
        self.view = box("cs-card cs-layout", box("cs-row", self.menu, self.name), self._picture)
        self._follow()

        self.menu.observe(banner.guard(self._typed), "value")
        self.name.observe(banner.guard(self._typed), "value")
        self._picture.on_key(banner.guard(self.press))
        choice.observe(banner.guard(self._follow), "maps")
        choice.bench.observe(banner.guard(self._follow), "rules")
        choice.bench.unkept.sources.append(
            lambda: [Entry(f"In Maps, {self._refused}")] * bool(self._refused)
        )

    def _typed(self, change: Any) -> None:
        if self._echo:
            return
        choice = self._choice
        rules, layout = choice.bench.rules, choice.maps.layout
        try:
            if change.owner is self.menu:
                choice.edit(editing.use_layout(rules, change.new, choice.seats))
            else:
                self._refused = ""
                choice.edit(editing.name_layout(rules, layout, change.new, self._original))
        except CityscapeError as error:
            if change.owner is self.name:
                self._refused = f"{quote(change.new)} was refused for the layout's name. {error}"
            raise
        finally:
            self._follow()

    def press(self, key: str) -> None:
        action, *words = key.split(":")
        numbers, choice = [int(word) for word in words], self._choice
        rules, layout = choice.bench.rules, choice.maps.layout
        if action == "tool":
            self._tool, self._picked = numbers[0], []
        elif action == "discard":
            self._refused = ""
        elif action == "add":
            choice.edit(editing.add_place(rules, layout, (numbers[0], numbers[1])))
        elif numbers[0] >= len(layout.centres):
            return  # A second click on a place that the first removed.
        elif not self._tool:
            choice.edit(editing.remove_place(rules, layout, numbers[0]))
        elif numbers[0] in self._picked:
            self._picked.remove(numbers[0])
        else:
            self._picked.append(numbers[0])
            if len(self._picked) == self._tool:
                starts, self._picked = self._picked, []
                two, three = (starts, None) if self._tool == 2 else (None, starts)
                choice.edit(rules.with_layout(layout.name, two_starts=two, three_starts=three))
        self._draw()

    def _follow(self, _change: object = None) -> None:
        names, name = tuple(self._choice.bench.rules.layouts), self._choice.maps.layout.name
        self._picked = []
        if (state := self._choice.bench.state).switches != self._switches:
            self._original, self._switches = state.rules, state.switches
        with self._echo:
            with self.menu.hold_sync():
                self.menu.options = names
                self.menu.value = name if name in names else None
            self.name.value = name
        self._draw()

    def _draw(self) -> None:
        layout, tool = self._choice.maps.layout, self._tool
        starts = layout.two_starts if (tool or self._choice.seats) == 2 else layout.three_starts
        following = f"start {len(self._picked) + 1} of {tool}"
        verb = f"Make this {following}" if tool else "Remove this region"
        hint = (
            f"Click the region for {following}."
            if tool
            else "Click + to add a region, or a region to remove it."
        )
        actions = {place: f"{verb}, at {q}, {r}" for place, (q, r) in enumerate(layout.centres)}
        free = () if tool else editing.free_places(layout)
        tools = "".join(
            button(f"tool:{number}", label, pressed=number == tool)
            for number, label in _TOOLS.items()
        )
        foot = f'<p class="cs-note">{hint}</p>'
        if self._refused:
            foot = (
                f'<p class="cs-refused">{escape(self._refused)} {button("discard", "Discard")}</p>'
            )
        self._picture.markup = (
            f'<div class="cs-tools">{tools}</div>'
            f"{layout_svg(layout, self._picked or starts, actions=actions, free=free)}{foot}"
        )
