"""The Maps tab, put together."""

import ipywidgets

from cityscape.widgets.controls import VariantFiles, undo_and_redo
from cityscape.widgets.maps.editors import LayoutEditor, RegionEditor
from cityscape.widgets.maps.many import ManyMaps
from cityscape.widgets.maps.model import MapChoice
from cityscape.widgets.maps.one import OneMap
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.style import Panel, box


class MapsPanel(Panel):
    """The regions and the layout on the left, and on the right the maps that they deal."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self.choice = choice = MapChoice(bench)
        bench.observe(banner.guard(choice.follow), "rules")
        choice.observe(banner.guard(choice.follow), ["seats", "moves"])
        # First to hear of an edit, so that its old figures go even if no new map can be drawn.
        self.many = ManyMaps(choice, banner)
        self.regions = RegionEditor(choice, banner)
        self.layouts = LayoutEditor(choice, banner)
        self.one = OneMap(choice, banner)
        self.files = VariantFiles(bench, banner, "my-maps")

        seats = ipywidgets.Dropdown(options=[2, 3], description="Seats")
        ipywidgets.link((choice, "seats"), (seats, "value"))
        children = [
            box("cs-row", seats, *undo_and_redo(bench, banner), *self.files.controls),
            *(part.view for part in (self.regions, self.one, self.layouts, self.many)),
        ]
        super().__init__("cs-window cs-maps", *children)
