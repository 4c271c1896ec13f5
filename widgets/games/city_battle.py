"""City Battle's page of exact battle odds."""

from collections.abc import Mapping
from html import escape

import ipywidgets

from cityscape.die import Distribution
from cityscape.errors import CityscapeError
from cityscape.games import Design
from cityscape.games.city_battle import BattleOdds, CityBattle, battle_odds
from cityscape.games.city_battle.chips import details, effects, sign
from cityscape.games.city_battle.odds import MOST_BATTLES
from cityscape.widgets.banner import Banner
from cityscape.widgets.chart import BarChart, exact, swatch
from cityscape.widgets.style import box

_SIDES = ("A", "B")


def panel(design: Design, banner: Banner) -> ipywidgets.Widget:
    """Two forces on sliders, and what comes of their meeting."""
    if not isinstance(design, CityBattle):
        raise CityscapeError("Battle odds need the design city-battle, or a variant of it.")
    return OddsPanel(design, banner)


class OddsPanel(ipywidgets.Box):  # type: ignore[misc]
    def __init__(self, design: CityBattle, banner: Banner) -> None:
        self._design, cards, rules = design, design.cards, design.settings
        most = {name: unit.count for name, unit in cards.units.items()}
        for name, building in cards.buildings.items():
            if building.ability.get("dice") or building.ability.get("reroll"):
                most[name] = 1
        # The first two Character cards meet, each with all its units.
        names = list(rules.characters)
        self.forces = [
            {
                name: _slider(0, count, count * (cards.card_of[name] == card))
                for name, count in most.items()
            }
            for card in (names[0], names[1 % len(names)])
        ]
        self.battles = _slider(1, MOST_BATTLES, 1, "Battles in a row")
        self.hit_on = _slider(1, 6, rules.hit_on, "Hits on")
        self.block_on = _slider(2, 7, rules.block_on, "Blocks on")
        self.summary = ipywidgets.HTML(_dom_classes=["cs-table"])
        self.damage = BarChart(banner, "Damage", "Chance")
        self.losses = BarChart(banner, "Units lost", "Chance")
        tables = ipywidgets.Checkbox(description="Show fractions", indent=False)
        tables.observe(banner.guard(self._as_tables), "value")
        dice = (self.battles, self.hit_on, self.block_on)
        for slider in (*dice, *self.forces[0].values(), *self.forces[1].values()):
            slider.observe(banner.guard(self._show), "value")

        self._charts = box(
            "cs-battle-charts",
            box("cs-card", _heading("Damage dealt in the first battle"), self.damage.view),
            box("cs-card", _heading("Units lost in all"), self.losses.view),
        )
        top = box("cs-card cs-column", box("cs-row", *dice, tables), self.summary)
        results = box("cs-column", top, self._charts)
        super().__init__([self._roster(), results], _dom_classes=["cs-battle"])
        banner.guard(self._show)()

    def _roster(self) -> ipywidgets.Box:
        cards = self._design.cards
        cells = [_heading('Forces <span class="cs-note">attack/health</span>')]
        cells += [_heading(f"{swatch(at)}Side {side}") for at, side in enumerate(_SIDES)]
        for name in self.forces[0]:
            unit = cards.units.get(name)
            notes = [f"{unit.attack}/{unit.health}"] if unit else []
            powers = effects(cards, cards.card_of[name])
            notes += [it.removeprefix("Battle: ") for it in powers if it.startswith("Battle: ")]
            label = (
                f'<span title="{escape(". ".join(details(cards, name)))}">{sign(cards, name)} '
                f'{escape(name)} <span class="cs-note">{escape(", ".join(notes))}</span></span>'
            )
            cells += [ipywidgets.HTML(label), *(force[name] for force in self.forces)]
        return box("cs-card cs-battle-forces", *cells)

    def _as_tables(self, change: Mapping[str, bool]) -> None:
        for chart in (self.damage, self.losses):
            chart.as_table(change["new"])

    def _show(self, _change: object = None) -> None:
        a, b = ({name: it.value for name, it in force.items()} for force in self.forces)
        design = self._design.change(hit_on=self.hit_on.value, block_on=self.block_on.value)
        try:
            odds = battle_odds(a, b, design, battles=self.battles.value)
        except CityscapeError as error:
            # An empty side is a step on the way to another force, so it raises no alarm.
            self.summary.value = f'<p role="status">{escape(str(error))}</p>'
            self._charts.layout.visibility = "hidden"
            return
        self.summary.value = _summary(odds, self.battles.value)
        self._charts.layout.visibility = "visible"
        _chart(self.damage, odds.a.damage, odds.b.damage)
        _chart(self.losses, odds.a.losses, odds.b.losses)


def _slider(least: int, most: int, value: int, label: str = "") -> ipywidgets.IntSlider:
    return ipywidgets.IntSlider(value, least, most, description=label, continuous_update=False)


def _heading(markup: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(f"<h2>{markup}</h2>")


def _chart(chart: BarChart, *sides: Distribution) -> None:
    axis = range(max(map(max, sides)) + 1)
    named = zip(_SIDES, sides, strict=True)
    chart.show(axis, {f"Side {name}": [it.exactly(n) for n in axis] for name, it in named})


def _summary(odds: BattleOdds, battles: int) -> str:
    after = "one battle" if battles == 1 else f"up to {battles} battles"
    control = [[f"The Location after {after}", "Chance"]]
    control += [[name, exact(chance, percent=True)] for name, chance in odds.control.items()]
    sides = odds.a, odds.b
    means = [
        ["", *(f"{swatch(at)}Side {name}" for at, name in enumerate(_SIDES))],
        ["Attack dice", *(str(it.dice) for it in sides)],
        ["Mean hits", *(exact(it.hits.mean, percent=False) for it in sides)],
        ["Mean damage", *(exact(it.damage.mean, percent=False) for it in sides)],
        ["Mean units lost", *(f"{float(it.losses.mean):.2f}" for it in sides)],
    ]
    return f'<div class="cs-battle-summary">{_table(control)}{_table(means)}</div>'


def _table(rows: list[list[str]]) -> str:
    lines = ("".join(f"<th>{cell}</th>" for cell in row) for row in rows[:1])
    body = (f"<th>{name}</th><td>{'</td><td>'.join(cells)}</td>" for name, *cells in rows[1:])
    return f"<table><tr>{'</tr><tr>'.join((*lines, *body))}</tr></table>"
