"""The cards by name, and what a force of them can do in a battle."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cityscape.games.city_battle.settings import Card, Home, Power, Settings, Unit

# The names of some pieces, one for each, in alphabetical order.
Group = tuple[str, ...]


class Attack(NamedTuple):
    dice: int
    reroll: int  # the highest face that is rolled again, or 0


class Cards:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        characters = settings.characters
        self.buildings: dict[str, Home] = {**settings.homes, **settings.structures}
        self.all: dict[str, Card] = {**settings.homes, **characters, **settings.structures}
        self.card_of = {unit: name for name, card in characters.items() for unit in card.units}
        self.units: dict[str, Unit] = {
            unit: characters[card].units[unit] for unit, card in self.card_of.items()
        }
        self.card_of |= {name: name for name in self.buildings}
        self.costs: dict[str, Mapping[str, int]] = {
            **{name: it.cost for name, it in self.units.items()},
            **{name: it.cost for name, it in settings.structures.items()},
        }
        self._rank = {name: at for at, name in enumerate(sorted(self.units))}
        self.monsters = {name for name, unit in self.units.items() if unit.kind == "monster"}
        # The damage that removes a unit, and the least that can be put on it.
        more = settings.knockout == "exceed"
        self.toughness = {
            name: unit.health + (more and name not in self.monsters)
            for name, unit in self.units.items()
        }
        self.bite = {
            name: 1 if name in self.monsters else it for name, it in self.toughness.items()
        }

    def pieces(self, card: str) -> list[str]:
        """What can be built from a Character or Structure card."""
        if card not in self.settings.characters:
            return [card]
        units = self.settings.characters[card].units
        return [name for name, unit in units.items() for _ in range(unit.count)]

    def powers(self, pieces: Iterable[str], power: Power) -> list[int]:
        """A card's ability counts once, however many of its units are there."""
        return [self.all[card].ability.get(power, 0) for card in {self.card_of[p] for p in pieces}]

    def attack(self, units: Sequence[str], buildings: Sequence[str] = ()) -> Attack:
        if not units:
            return Attack(0, 0)
        helping = (*units, *buildings)
        dice = sum(self.units[name].attack for name in units) + sum(self.powers(helping, "dice"))
        return Attack(dice, min(max(self.powers(helping, "reroll")), self.settings.hit_on - 1))

    def urgency(self, name: str, wounds: int, damage: int) -> float:
        """The usual aim: a unit that the damage can remove, with most attack for its health.

        Among equals it is the toughest, and then the first by name.
        """
        left = self.toughness[name] - wounds
        tie_break = (left - self._rank[name] / len(self._rank)) / 1e6
        return 100 * (left <= damage) + self.units[name].attack / left + tie_break
