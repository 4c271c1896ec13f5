"""Where every piece stands, who controls what, and what that brings in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from cityscape.games.city_battle.cards import Attack, Cards, Group
from cityscape.games.city_battle.settings import ANY, HQ, Power
from cityscape.games.state import joined, without


@dataclass
class Army:
    """One player's pieces. ``units`` and ``buildings`` are by place, and have no empty entry."""

    brought: Group = ()
    waiting: Group = ()  # still on their cards
    units: dict[str, Group] = field(default_factory=dict)
    buildings: dict[str, Group] = field(default_factory=dict)
    wounds: dict[str, int] = field(default_factory=dict)
    played: frozenset[str] = frozenset()  # the cards that have reached the table

    def copy(self) -> Army:
        tables = self.units.copy(), self.buildings.copy(), self.wounds.copy()
        return Army(self.brought, self.waiting, *tables, self.played)

    def add(self, name: str, place: str) -> None:
        self.units[place] = joined(self.units.get(place, ()), [name])

    def remove(self, name: str, place: str) -> None:
        self.units[place] = without(self.units[place], name)
        if not self.units[place]:
            del self.units[place]


class Field:
    def __init__(self, cards: Cards, armies: list[Army], locations: tuple[str, ...] = ()) -> None:
        self._cards, self.armies, self.locations = cards, armies, locations

    def copy(self) -> Field:
        return Field(self._cards, [army.copy() for army in self.armies], self.locations)

    def present(self, location: str) -> list[int]:
        return [seat for seat, army in enumerate(self.armies) if location in army.units]

    def controlled(self, seat: int) -> list[str]:
        mine = self.armies[seat].units
        return [it for it in self.locations if it in mine and len(self.present(it)) == 1]

    def _working(self, seat: int) -> list[str]:
        """Outside a battle, a Structure works only while its builder controls its place."""
        built = self.armies[seat].buildings
        return [name for place in (HQ, *self.controlled(seat)) for name in built.get(place, ())]

    def bonus(self, seat: int, power: Power) -> int:
        units = (name for group in self.armies[seat].units.values() for name in group)
        return sum(self._cards.powers([*units, *self._working(seat)], power))

    def yield_of(self, seat: int) -> int:
        """The Victory points that a seat would score now."""
        locations = self._cards.settings.locations
        return sum(locations[it].score for it in self.controlled(seat)) + self.bonus(seat, "score")

    def income(self, seat: int) -> dict[str, int]:
        total: Counter[str] = Counter()
        for name in self.controlled(seat):
            total.update(self._cards.settings.locations[name].gives)
        for name in self._working(seat):
            total.update(self._cards.buildings[name].gives)
        return dict(total)

    def attack(self, seat: int, location: str) -> Attack:
        army = self.armies[seat]
        helping = (*army.buildings.get(HQ, ()), *army.buildings.get(location, ()))
        return self._cards.attack(army.units[location], helping)

    def points_left(self, seat: int) -> int:
        spent = sum(self._cards.all[name].points for name in self.armies[seat].brought)
        return self._cards.settings.starting_points - spent

    def offers(self, seat: int) -> list[str]:
        """The cards that a seat may bring next: a Home, then a Character, then any others."""
        settings, brought = self._cards.settings, self.armies[seat].brought
        left, names = self.points_left(seat), list(settings.characters)
        if not brought:
            left -= min(card.points for card in settings.characters.values())
            names = list(settings.homes)
        elif len(brought) > 1:
            names += settings.structures
        return [it for it in names if it not in brought and self._cards.all[it].points <= left]

    def bring(self, seat: int, card: str) -> None:
        army = self.armies[seat]
        if army.brought:
            army.waiting = joined(army.waiting, self._cards.pieces(card))
        else:
            army.buildings[HQ], army.played = (card,), frozenset([card])
        army.brought += (card,)

    def build(self, seat: int, name: str, place: str) -> None:
        army = self.armies[seat]
        army.waiting = without(army.waiting, name)
        army.played |= {self._cards.card_of[name]}
        if name in self._cards.units:
            army.add(name, place)
        else:
            army.buildings[place] = joined(army.buildings.get(place, ()), [name])

    def hurt(self, seat: int, name: str, location: str) -> bool:
        """Put one bite of damage on a unit, and say whether that removed it."""
        army, unit = self.armies[seat], self._cards.units[name]
        if unit.kind == "monster":
            army.wounds[name] = army.wounds.get(name, 0) + 1
            if army.wounds[name] < unit.health:
                return False
            del army.wounds[name]
        army.remove(name, location)
        if unit.kind == "minion":
            army.waiting = joined(army.waiting, [name])
        return True


def paid(purse: Mapping[str, int], cost: Mapping[str, int]) -> dict[str, int] | None:
    """What is left, or None if it is too dear. ``any`` is owed, so nobody picks how to pay."""
    left = dict(purse)
    for name, amount in cost.items():
        left[name] = left.get(name, 0) - amount
        if left[name] < 0 and name != ANY:
            return None
    return left if sum(left.values()) >= 0 else None
