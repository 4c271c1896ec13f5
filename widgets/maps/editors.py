"""The two editors: the region tiles, painted a hex at a time, and the layout that they go in."""

from html import escape

import ipywidgets

from cityscape.board import editing
from cityscape.board.drawing.maps import hex_svg, layout_svg, region_svg
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.table.terrain import shown
from cityscape.widgets.maps.model import MapChoice
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box, styled
from cityscape.widgets.unkept import UnkeptEntry

# Each tool by how many starts it sets.
_TOOLS = {0: "Add or remove", 2: "Starts for 2", 3: "Starts for 3"}


class RegionEditor:
    """Choose what to paint, and then click hexes."""

    def __init__(self, choice: MapChoice, banner: Banner) -> None:
        self._choice = choice
        self._brush = 0
        self.view = Picture("cs-card cs-regions")
        self.view.on_key(banner.guard(self.press))
        choice.observe(banner.guard(self._draw), "maps")
        self._draw()

    def press(self, key: str) -> None:
        action, *words = key.split(":")
        numbers, rules = [int(word) for word in words], self._choice.bench.rules
        if action == "brush":
            self._brush = numbers[0]
            self._draw()
        elif action == "add":
            self._choice.edit(editing.add_region(rules))
        elif numbers[0] >= len(rules.regions):
            return  # A second click on a tile that the first removed.
        elif action == "hex":
            self._choice.edit(editing.paint(rules, numbers[0], numbers[1], self._brush))
        else:
            self._choice.edit(editing.remove_region(rules, numbers[0]))

    def _draw(self, _change: object = None) -> None:
        maps = self._choice.maps
        legend = maps.rules._legend
        paints = {shown(it.letter): (name, it.text) for name, it in maps.rules.terrain.items()}
        paints |= {number: (f"Number {number}", "") for number in range(1, 7)}
        if self._brush not in paints:
            self._brush = next(iter(paints))
        brushes = "".join(
            button(
                f"brush:{shows}",
                hex_svg(legend, shows),
                name=name,
                tip=f"{name}: {text}" if text else name,
                pressed=shows == self._brush,
            )
            for shows, (name, text) in paints.items()
        )
        tiles = "".join(
            f'<div class="cs-tile{" cs-unusual" * bool(editing.departures(region, legend))}">'
            f"{region_svg(region, legend, number, editable=True)}<b>{number}</b>"
            f'<button data-key="remove:{number - 1}" title="Remove region {number}" '
            f'aria-label="Remove region {number}">×</button></div>'
            for number, region in enumerate(maps.rules.regions, 1)
        )
        notes = "".join(f"<p>⚠ {escape(warning)}</p>" for warning in maps.warnings) or (
            '<p class="cs-note">Add your own kinds of hex under Terrain, in the Forge.</p>'
        )
        if self._brush < 0 and legend.ground(self._brush).passable:
            said = escape(": ".join(paints[self._brush]).rstrip("."))
            notes *= bool(maps.warnings)
            notes = f'<p class="cs-note">{said}. A second click takes it off.</p>{notes}'
        self.view.markup = (
            '<h2>Regions <span class="cs-note">choose a paint, then click a hex</span></h2>'
            f'<div class="cs-brushes">{brushes}</div><div class="cs-tiles">{tiles}'
            f"{button('add', 'Add region')}</div>"
            f'<div class="cs-habits" role="status">{notes}</div>'
        )


class LayoutEditor:
    """Edits the layout that games of the chosen number of seats are dealt on."""

    def __init__(self, choice: MapChoice, banner: Banner) -> None:
        self._choice = choice
        self._original = choice.bench.rules
        self._switches = choice.bench.state.switches
        # Why the last name that was typed was refused, until that is mended or discarded.
        self._refused = ""
        self._tool = 0
        self._picked: list[int] = []
        self._echo = Echo()
        self.menu = ipywidgets.Dropdown(description="Layout").add_class("cs-strong")
        self.name = styled("cs-grow", ipywidgets.Text(description="Name", continuous_update=False))
        self._picture = Picture("cs-lattice")
        self.view = box("cs-card cs-layout", box("cs-row", self.menu, self.name), self._picture)
        self._follow()

        self._echo.on_entry(self.menu, banner.guard(self._use))
        self._echo.on_entry(self.name, banner.guard(self._rename))
        self._picture.on_key(banner.guard(self.press))
        choice.observe(banner.guard(self._follow), "maps")
        choice.bench.observe(banner.guard(self._follow), "rules")
        choice.bench.unkept.sources.append(
            lambda: [UnkeptEntry(f"In Maps, {self._refused}")] * bool(self._refused)
        )

    def _use(self, name: str) -> None:
        try:
            self._choice.edit(
                editing.use_layout(self._choice.bench.rules, name, self._choice.seats)
            )
        finally:
            self._follow()

    def _rename(self, name: str) -> None:
        choice, self._refused = self._choice, ""
        try:
            choice.edit(
                editing.name_layout(choice.bench.rules, choice.maps.layout, name, self._original)
            )
        except CityscapeError as error:
            self._refused = f"{quote(name)} was refused for the layout's name. {error}"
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
        starts = layout.starts(tool or self._choice.seats)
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
