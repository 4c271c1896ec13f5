"""City Battle's page of exact battle odds."""

from html import escape
from itertools import cycle

import ipywidgets

from cityscape.die import Distribution
from cityscape.die.display import chances_plot
from cityscape.draw.tables import Table
from cityscape.errors import CityscapeError
from cityscape.games import Design
from cityscape.games.city_battle import BattleOdds, CityBattle, battle_odds
from cityscape.games.city_battle.drawing import details, effects, sign
from cityscape.games.city_battle.odds import MOST_BATTLES
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import LiveBars, exact_switch
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import exact, field, heading, labelled, message, swatch
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import Panel, box

_SIDES = ("A", "B")
_DAMAGE, _LOSSES = "Damage dealt in the first battle", "Units lost in all"
_RULES = {
    "battles": ("Battles in a row", 1, MOST_BATTLES),
    "hit_on": ("Hits on", 1, 6),
    "block_on": ("Blocks on", 2, 7),
}


class OddsPanel(Panel):
    """Two forces on sliders, and what comes of their meeting."""

    def __init__(self, banner: Banner) -> None:
        self._design: CityBattle | None = None
        self._rules: dict[str, int] = {}
        self._forces: dict[str, dict[str, int]] = {}
        self.roster = Form(banner, "cs-card cs-battle-forces", self._roster, enter=self._slide)
        self.dice = Form(banner, "cs-battle-dice cs-grow", self._dice, enter=self._slide)
        self.summary = Picture("cs-table")
        self.damage, self.losses = LiveBars(banner), LiveBars(banner)
        tables = exact_switch(banner, self.damage, self.losses)
        self._charts = box(
            "cs-battle-charts",
            box("cs-card", ipywidgets.HTML(heading(_DAMAGE)), self.damage.view),
            box("cs-card", ipywidgets.HTML(heading(_LOSSES)), self.losses.view),
        )
        top = box("cs-card cs-column", box("cs-row", self.dice, tables), self.summary)
        results = box("cs-column", top, self._charts)
        super().__init__("cs-battle", self.roster, results)

    def show(self, design: Design) -> None:
        """With other numbers than before, the first two Character cards meet with all units."""
        assert isinstance(design, CityBattle)
        if design == self._design:
            return
        self._design, cards, rules = design, design.cards, design.settings
        self._most = {name: unit.count for name, unit in cards.units.items()}
        for name, building in cards.buildings.items():
            if building.ability.get("dice") or building.ability.get("reroll"):
                self._most[name] = 1
        self._forces = {
            side: {name: n * (cards.card_of[name] == card) for name, n in self._most.items()}
            for side, card in zip(_SIDES, cycle(rules.characters), strict=False)
        }
        self._rules = {"battles": 1, "hit_on": rules.hit_on, "block_on": rules.block_on}
        self.roster.draw()
        self.dice.draw()
        self._work_out()

    def _slide(self, name: str, number: str) -> None:
        if name in _RULES:
            self._rules[name] = int(number)
        else:
            side, _, piece = name.partition(":")
            self._forces[side][piece] = int(number)
        self._work_out()

    def _dice(self) -> str:
        return "".join(
            labelled(label, _slider(name, label, self._rules[name], least, most))
            for name, (label, least, most) in _RULES.items()
        )

    def _roster(self) -> str:
        assert self._design is not None
        cards = self._design.cards
        cells = [heading("Forces", "attack/health")]
        cells += [f"<h2>{swatch(at)}Side {side}</h2>" for at, side in enumerate(_SIDES)]
        for name, most in self._most.items():
            unit = cards.units.get(name)
            notes = [f"{unit.attack}/{unit.health}"] if unit else []
            powers = effects(cards, cards.card_of[name])
            notes += [it.removeprefix("Battle: ") for it in powers if it.startswith("Battle: ")]
            cells.append(
                f'<span title="{escape(". ".join(details(cards, name)))}">{sign(cards, name)} '
                f'{escape(name)} <span class="cs-note">{escape(", ".join(notes))}</span></span>'
            )
            cells += [
                _slider(f"{side}:{name}", f"{name} on side {side}", force[name], 0, most)
                for side, force in self._forces.items()
            ]
        return "".join(cells)

    def _work_out(self) -> None:
        assert self._design is not None
        battles, hit_on, block_on = self._rules.values()
        design = self._design.change(hit_on=hit_on, block_on=block_on)
        try:
            odds = battle_odds(self._forces["A"], self._forces["B"], design, battles=battles)
        except CityscapeError as error:
            # An empty side is a step on the way to another force, so it raises no alarm.
            self.summary.markup = message(str(error))
            self._charts.layout.visibility = "hidden"
            return
        self.summary.markup = _summary(odds, battles)
        self._charts.layout.visibility = "visible"
        _chart(self.damage, _DAMAGE, odds.a.damage, odds.b.damage)
        _chart(self.losses, _LOSSES, odds.a.losses, odds.b.losses)


def _slider(name: str, label: str, value: int, least: int, most: int) -> str:
    slider = field(name, label, str(value), type="range", min=str(least), max=str(most))
    return f'<span class="cs-slider">{slider}<b>{value}</b></span>'


def _chart(chart: LiveBars, title: str, a: Distribution, b: Distribution) -> None:
    chart.show(chances_plot(title, {"Side A": a, "Side B": b}, a.label, range(max(*a, *b) + 1)))


def _summary(odds: BattleOdds, battles: int) -> str:
    after = "one battle" if battles == 1 else f"up to {battles} battles"
    chances = [[name, exact(chance, percent=True)] for name, chance in odds.control.items()]
    sides = odds.a, odds.b
    means: list[list[object]] = [
        ["Attack dice", *(it.dice for it in sides)],
        ["Mean hits", *(exact(it.hits.mean, percent=False) for it in sides)],
        ["Mean damage", *(exact(it.damage.mean, percent=False) for it in sides)],
        ["Mean units lost in all", *(f"{float(it.losses.mean):.2f}" for it in sides)],
    ]
    names = (swatch(at, f"Side {name}") for at, name in enumerate(_SIDES))
    tables = (
        Table([f"The Location after {after}", "Chance"], chances),
        Table(["In one battle", *names], means),
    )
    return f'<div class="cs-battle-summary">{"".join(it.html(headed=True) for it in tables)}</div>'
