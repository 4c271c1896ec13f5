"""The Die tab's two rows of controls: which die, and how its odds are read."""

from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from cityscape.die import Die
from cityscape.widgets.controls import undo_and_redo
from cityscape.widgets.model import Workbench, assumed_by, written_assumptions
from cityscape.widgets.to_notebook import ToNotebook
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box

_POLICIES = {"Any arrow equally": "uniform", "Longest chain": "longest", "Best yield": "best"}
_FARTHEST = 8
# A menu reads None as "nothing is selected", so these stand in for it.
_IN_RANGE = "in Range"
_NO_CITY = ""


class Toolbar:
    """Start from a City, copy or paste the notation, undo, redo and pin."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._starts: dict[str, Die] = {}
        self._city = ipywidgets.Dropdown(description="Start from")
        self._notation = ipywidgets.Text(
            description="Notation",
            placeholder="Paste a die or type a City, then press Enter",
            continuous_update=False,
        ).add_class("cs-grow")
        self._copy = Picture()
        tip = "Keep this die in the charts"
        pin = banner.button("Pin to compare", bench.pin, button_style="primary", tooltip=tip)
        self.notebook = ToNotebook(banner, "this die and the pinned ones", self._to_notebook)
        steps = undo_and_redo(bench, banner)
        self.view = box(
            "cs-row", self._city, self._notation, self._copy, self.notebook, *steps, pin
        )
        self._list_cities()

        self._city.observe(banner.guard(self._start), "value")
        self._notation.observe(banner.guard(self._paste), "value")
        bench.observe(banner.guard(self._list_cities), "rules")
        bench.observe(banner.guard(self._follow), "die")

    def _to_notebook(self) -> Path:
        from cityscape.book.starting import from_dice

        bench, given = self._bench, written_assumptions(self._bench)
        assumed = ", ".join(f"{name}={value!r}" for name, value in given.items())
        dice = list(dict.fromkeys([bench.die, *bench.pinned]))
        return from_dice("Is this die any good?", dice, bench.folder, assumed)

    def _start(self, change: Any) -> None:
        if change.new:
            self._bench.load(self._starts[change.new])

    def _paste(self, change: Any) -> None:
        if change.new != str(self._bench.die):
            self._bench.load(change.new)
            self._follow()

    def _list_cities(self, _change: object = None) -> None:
        rules = self._bench.rules
        self._starts = {name: Die.parse(name, rules) for name in rules.cities}
        self._city.options = [("a City…", _NO_CITY), *((name, name) for name in self._starts)]
        self._city.index = 0
        self._follow()

    def _follow(self, _change: object = None) -> None:
        notation = str(self._bench.die)
        self._notation.value = notation
        self._copy.markup = (
            f'<button class="cs-button" data-copy="{escape(notation)}">Copy</button>'
        )
        if self._starts.get(self._city.value) != self._bench.die:
            self._city.index = 0


class OddsControls:
    """The policy at a fork, the weights, the Reroll and the distance to the target."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._echo = Echo()
        self.controls = {
            "policy": ipywidgets.Dropdown(description="At a fork", options=list(_POLICIES.items())),
            "weights": ipywidgets.Text(
                description="Weights",
                tooltip="What each yield adds to the Value, such as damage=1,spend=-0.5",
                continuous_update=False,
            ).add_class("cs-grow"),
            "distance": ipywidgets.Dropdown(description="Target"),
            "reroll": ipywidgets.Checkbox(
                description="Reroll",
                tooltip="Reroll whenever that raises the mean weighted yield",
                indent=False,
            ),
        }
        self._follow()
        for name, control in self.controls.items():
            self._echo.on_entry(control, banner.guard(partial(self._set, name)))
        bench.observe(banner.guard(self._follow), "assumptions")

    def _set(self, name: str, value: object) -> None:
        self._bench.assume(**{name: None if (name, value) == ("distance", _IN_RANGE) else value})

    def _follow(self, _change: object = None) -> None:
        assumed = assumed_by(self._bench).keywords
        assumed["reroll"] = bool(assumed["reroll"])
        distances = sorted({*range(1, _FARTHEST + 1), assumed["distance"] or 1})
        with self._echo:
            self.controls["distance"].options = (
                ("in Range", _IN_RANGE),
                *((f"at distance {distance}", distance) for distance in distances),
            )
            for name, control in self.controls.items():
                control.value = _IN_RANGE if assumed[name] is None else assumed[name]
