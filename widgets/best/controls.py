"""What to aim for, what may be bought, and which die to build."""

from collections.abc import Callable, Iterable
from functools import partial

import ipywidgets

from cityscape.die import YIELDS, Die
from cityscape.die.assumptions import read_weights
from cityscape.errors import CityscapeError
from cityscape.rules.cards import Face
from cityscape.widgets.best.search import UPGRADES, Route
from cityscape.widgets.die.controls import OddsControls
from cityscape.widgets.model import Workbench, assumed_by, named_pins
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import heading
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box, styled

PRESETS = {
    "Attack": "damage=1",
    "Cheap attack": "damage=1,spend=-1",
    "Defense": "armor=1",
    "Economy": "charge=1,spend=-1",
    "Move, Push": "move=1,push=1",
    "All-round": "damage=1,armor=1,charge=1,spend=-1",
}
# About as many as a City buys in a game.
_OPENING_UPGRADES = 2
_AS_RULES, _NO_CITY = -1, ""
_BEST, _CHOSEN, _FOLLOWED = "The best die found", "A chosen die", "The die being built"


class AimControls:
    """The bench's assumptions. Its weights are presets, and a number for each yield."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench, self._echo = bench, Echo()
        self.presets = ipywidgets.ToggleButtons(
            options=list(PRESETS.items()), tooltips=list(PRESETS.values())
        ).add_class("cs-presets")
        self._echo.on_entry(self.presets, banner.guard(lambda it: bench.assume(weights=it)))
        self.numbers = {
            kind: ipywidgets.FloatText(
                description=kind.capitalize(), step=0.5, tooltip=f"What 1 {kind} is worth"
            )
            for kind in YIELDS
        }
        for kind, number in self.numbers.items():
            self._echo.on_entry(number, banner.guard(partial(self._set, kind)))
        title = ipywidgets.HTML(heading("Aim", "points for each 1 that a roll yields"))
        self.odds = OddsControls(bench, banner).controls
        play = box("cs-limits cs-play", *(self.odds[it] for it in ("policy", "distance", "reroll")))
        weights = box("cs-weights", *self.numbers.values())
        self.view = box("cs-card", title, self.presets, weights, play)
        self._follow()
        bench.observe(banner.guard(self._follow), "assumptions")

    @property
    def weights(self) -> str:
        return assumed_by(self._bench).weights_text

    def _set(self, kind: str, weight: float) -> None:
        # The others come from the bench, where a third is still exactly a third.
        others = dict(zip(YIELDS, read_weights(self.weights), strict=True))
        try:
            self._bench.assume(weights={**others, kind: weight})
        finally:
            self._follow()

    def _follow(self, _change: object = None) -> None:
        weights = self.weights
        with self._echo:
            self.presets.value = weights if weights in PRESETS.values() else None
            for number, weight in zip(self.numbers.values(), read_weights(weights), strict=True):
                number.value = float(f"{float(weight):.6g}")


class Limits:
    """How many Upgrades, from how large a pile, and whose unique faces."""

    def __init__(self, bench: Workbench, banner: Banner, changed: Callable[[], None]) -> None:
        self._bench, self._echo = bench, Echo()
        self._counts = ipywidgets.ToggleButtons(
            description="Upgrades",
            options=UPGRADES,
            value=_OPENING_UPGRADES,
            tooltips=[f"Replace at most {count}" for count in UPGRADES],
        )
        self.pile = ipywidgets.Dropdown(
            description="Supply", tooltip="Copies of each common face, with those already bought"
        )
        self.city = ipywidgets.Dropdown(
            description="Unique faces", tooltip="Also offer the unique faces of this City"
        )
        self.view = box("cs-card cs-limits", self._counts, self.pile, self.city)
        self._list_options()
        for control in (self._counts, self.pile, self.city):
            self._echo.on_entry(control, banner.guard(lambda _value: changed()))
        bench.observe(banner.guard(self._list_options), "rules")

    @property
    def upgrades(self) -> int:
        return int(self._counts.value)

    @property
    def supply(self) -> int | None:
        """The copies of each face, or None for as many as the rules give it."""
        chosen: int = self.pile.value
        return None if chosen == _AS_RULES else chosen

    @property
    def unique(self) -> tuple[Face, ...]:
        city = self._bench.rules.cities.get(self.city.value)
        return city.unique_faces if city else ()

    def allow(self, upgrades: int) -> None:
        self._counts.value = upgrades

    def _list_options(self, _change: object = None) -> None:
        rules = self._bench.rules
        usual = rules.settings.face_supply
        alike = set(rules.supply.values()) <= {usual}
        piles = {f"{usual} of each (rules)" if alike else "As in the rules": _AS_RULES}
        piles |= {f"{copies} of each": copies for copies in UPGRADES[1:]}
        cities = {"None": _NO_CITY}
        cities |= {f"Of {name}": name for name, city in rules.cities.items() if city.unique_faces}
        with self._echo:
            for menu, options in ((self.pile, piles), (self.city, cities)):
                values = list(options.values())
                place = values.index(menu.value) if menu.value in values else 0
                menu.options = list(options.items())
                menu.index = place


class TargetMenu:
    """Where the build order leads: ``die``, or with None the best die that was found.

    A die that is loaded keeps the build order that was on show, until another target is chosen.
    """

    def __init__(self, bench: Workbench, banner: Banner, changed: Callable[[], None]) -> None:
        self._bench, self._changed, self._echo = bench, changed, Echo()
        self._dice: dict[str, Die | None] = {}
        self.die: Die | None = None
        # By notation, so that it outlasts an edit of a face, and Undo and Redo find it again.
        self._followed: dict[str, tuple[str, ...]] = {}
        self.menu = ipywidgets.Dropdown(description="Build order to")
        hint = "or paste a die, then Enter"
        self.pasted = styled(
            "cs-grow cs-unlabelled",
            ipywidgets.Text(description="Die to build", placeholder=hint, continuous_update=False),
        )
        self.view = box("cs-row cs-heading", self.menu, self.pasted)
        self._list_dice()
        self._echo.on_entry(self.menu, banner.guard(lambda label: self.choose(self._dice[label])))
        self._echo.on_entry(self.pasted, banner.guard(self._paste))
        bench.observe(banner.guard(self._list_dice), ["pinned", "die"])
        bench.observe(banner.guard(self._read_again), "rules")

    @property
    def route(self) -> Route | None:
        return self._following() or (Route(self._bench.die, self.die) if self.die else None)

    def follow(self, route: Route, dice: Iterable[Die]) -> None:
        """Show this route whenever one of these dice is on screen."""
        ends = tuple(map(str, route))
        self._followed |= {str(die): ends for die in dice if die != route.start}

    def choose(self, die: Die | None) -> None:
        self.die = die
        self._followed.clear()
        self._list_dice()
        self._changed()

    def _following(self) -> Route | None:
        ends = self._followed.get(str(self._bench.die))
        try:
            return Route(*(Die.parse(it, self._bench.rules) for it in ends)) if ends else None
        except CityscapeError:
            return None

    def _paste(self, notation: str) -> None:
        if notation.strip():
            self.choose(Die.parse(notation, self._bench.rules))

    def _read_again(self, _change: object) -> None:
        """A target keeps its faces' names, as the bench's dice do, while the rules have them."""
        try:
            self.die = self.die and Die.parse(str(self.die), self._bench.rules)
        except CityscapeError:
            self.die = None
        self._list_dice()

    def _list_dice(self, _change: object = None) -> None:
        self._dice = {_BEST: None, **named_pins(self._bench)}
        shown = route.target if (route := self.route) else None
        if shown not in self._dice.values():
            self._dice[_CHOSEN if shown == self.die else _FOLLOWED] = shown
        with self._echo:
            self.menu.options = list(self._dice)
            self.menu.index = list(self._dice.values()).index(shown)
            self.pasted.value = str(shown or "")
