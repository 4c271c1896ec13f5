"""The Forge tab, put together."""

import ipywidgets

from cityscape.rules import Ruleset
from cityscape.widgets.banner import Banner
from cityscape.widgets.forge.changes import Changes
from cityscape.widgets.forge.cities import CityEditor
from cityscape.widgets.forge.faces import FaceEditor
from cityscape.widgets.forge.files import Files
from cityscape.widgets.forge.settings import SettingsEditor
from cityscape.widgets.forge.trial import Trial
from cityscape.widgets.forge.words import FOR_CITIES, FOR_FACES, Words
from cityscape.widgets.form import Form
from cityscape.widgets.markup import button, menu
from cityscape.widgets.model import Workbench, as_shipped
from cityscape.widgets.style import box
from cityscape.widgets.undoing import undo_and_redo
from cityscape.widgets.variants import VariantFiles


class ForgePanel(ipywidgets.Box):  # type: ignore[misc]
    """Faces, Cities or settings on the left, and on the right what has changed."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self.faces = faces = FaceEditor(bench, banner)
        self.trial = Trial(bench, banner, faces)
        self.cities = cities = CityEditor(bench, banner)
        self.settings = SettingsEditor(bench, banner)
        self.changes = Changes(bench, banner)
        self.files = Files(bench, banner, faces)
        self.variants = VariantFiles(bench, banner, "my-rules")
        parts = {
            "Faces": (faces.shelf, faces.form, Words(banner, FOR_FACES).view, self.trial.view),
            "Cities": (cities.shelf, cities.form, Words(banner, FOR_CITIES).view, cities.card),
            "Settings": (self.settings.view,),
        }
        self._parts = {
            title: box(f"cs-forge-part cs-forge-{title.lower()}", *views)
            for title, views in parts.items()
        }
        self._open = "Faces"
        self.bar = Form(banner, "cs-forge-bar", self._write, self._show, self._choose)
        bench.observe(banner.guard(self.bar.draw), "rules")
        self.bar.press(f"part:{self._open}")
        children = [
            box("cs-row", self.bar, *undo_and_redo(bench, banner), *self.variants.controls),
            *self._parts.values(),
            box("cs-column cs-forge-side", self.changes.view, self.files.view),
        ]
        super().__init__(children, _dom_classes=["cs-forge"])

    def _show(self, _kind: str, title: str) -> None:
        self._open = title
        for name, part in self._parts.items():
            part.layout.display = None if name == title else "none"

    def _choose(self, _field: str, name: str) -> None:
        if name in Ruleset.shipped():
            self._bench.use_rules(name)

    def _write(self) -> str:
        rules, shipped = self._bench.rules, Ruleset.shipped()
        name = rules.name
        if name in shipped and not as_shipped(rules):
            name += " (a variant)"
        tabs = "".join(button(f"part:{t}", t, pressed=t == self._open) for t in self._parts)
        choice = menu("rules", "Ruleset", name, dict.fromkeys((*shipped, name)))
        return f'<div class="cs-switch">{tabs}</div><label>Ruleset {choice}</label>'
