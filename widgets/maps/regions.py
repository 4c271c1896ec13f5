"""The region tiles, painted a hex at a time."""

from html import escape

from cityscape.board import editing
from cityscape.board.drawing.maps import hex_svg, region_svg
from cityscape.table.grid import LAKE, MOUNTAIN
from cityscape.widgets.maps.model import Choice
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.picture import Picture

_BRUSHES = {MOUNTAIN: "Mountain", LAKE: "Lake"} | {n: f"Number {n}" for n in range(1, 7)}


class RegionEditor:
    """Choose what to paint, and then click hexes."""

    def __init__(self, choice: Choice, banner: Banner) -> None:
        self._choice = choice
        self._brush: int = MOUNTAIN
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
        brushes = "".join(
            f'<button class="cs-button" data-key="brush:{shows}" title="{name}" '
            f'aria-label="{name}" aria-pressed="{str(shows == self._brush).lower()}">'
            f"{hex_svg(shows)}</button>"
            for shows, name in _BRUSHES.items()
        )
        tiles = "".join(
            f'<div class="cs-tile{" cs-unusual" * bool(editing.departures(region))}">'
            f"{region_svg(region, number, editable=True)}<b>{number}</b>"
            f'<button data-key="remove:{number - 1}" title="Remove region {number}" '
            f'aria-label="Remove region {number}">×</button></div>'
            for number, region in enumerate(maps.rules.regions, 1)
        )
        notes = "".join(f"<p>⚠ {escape(warning)}</p>" for warning in maps.warnings) or (
            '<p class="cs-note">Each has a Mountain and a Lake that do not touch.</p>'
        )
        self.view.markup = (
            '<h2>Regions <span class="cs-note">choose a paint, then click a hex</span></h2>'
            f'<div class="cs-brushes">{brushes}</div><div class="cs-tiles">{tiles}'
            '<button class="cs-button" data-key="add">Add region</button></div>'
            f'<div class="cs-habits" role="status">{notes}</div>'
        )
