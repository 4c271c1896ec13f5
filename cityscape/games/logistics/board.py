"""`Board`: the tiles and all that stands or lies on them."""

import re
from copy import copy

from cityscape.files.checking import DataError
from cityscape.games.logistics import pieces as p
from cityscape.games.logistics.kit import Kit
from cityscape.games.logistics.pieces import Building, Goods, Unit
from cityscape.games.logistics.settings import Buildings
from cityscape.names import quote
from cityscape.play.protocol import NOBODY

_PIECE = re.compile(r"(?:(\d{1,5}) )?([a-z ]+?)(?: of player (\d))? on ([a-z]\d+)")
_FORMS = '"car of player 1 on a1", "fence on b2" or "6 stone on c3"'


class Board:
    """Everything is kept by its square. A tile that is face down, or not yet laid, is ``""``."""

    def __init__(self, kit: Kit) -> None:
        self._kit, settings = kit, kit.settings
        by_letter = {it.letter: name for name, it in settings.terrain.items()}
        written = [by_letter[letter] for row in settings.world.map for letter in row]
        self.tiles = written or [""] * len(kit.grid.squares)
        self.units: dict[int, Unit] = {}
        self.piles: dict[int, Goods] = {}
        self.buildings: dict[int, Building] = {}
        self.bases = [p.NOWHERE] * settings.players
        self.burnt = 0
        for piece in settings.pieces:
            self._set_up(piece)
        for square, unit in self.units.items():
            if not self.admits(square, unit.kind):
                where = f"pieces has a {unit.kind} on {kit.grid.names[square]}"
                raise DataError(f"{where}, which lacks the terrain, track or airport for it.")
            self.units[square] = unit._replace(fenced=self.bars(square, unit.owner))
        if len(self.tiles) - len(self.units) < self.bases.count(p.NOWHERE):
            raise DataError("pieces must leave a square for each player to start on.")

    @property
    def kit(self) -> Kit:
        return self._kit

    def clone(self) -> "Board":
        twin = copy(self)
        twin.tiles, twin.bases = self.tiles[:], self.bases[:]
        twin.units, twin.piles = dict(self.units), dict(self.piles)
        twin.buildings = dict(self.buildings)
        return twin

    def pile(self, square: int) -> Goods:
        return self.piles.get(square, self._kit.nothing)

    def add_to_pile(self, square: int, name: str, amount: int) -> None:
        self.piles[square] = self._kit.plus(self.pile(square), name, amount)
        if not any(self.piles[square]):
            del self.piles[square]

    def add_to_load(self, square: int, name: str, amount: int) -> None:
        unit = self.units[square]
        self.put(square, unit._replace(load=self._kit.plus(unit.load, name, amount)))

    def put(self, square: int, unit: Unit) -> None:
        """A plane burns just the fuel that it needs to keep its power at 0."""
        if (burnt := self._kit.fuel_needed(unit)) > 0:
            load = self._kit.plus(unit.load, self._kit.settings.fuel, -burnt)
            unit = unit._replace(load=load, used=unit.used - burnt)
            self.burnt += burnt
        self.units[square] = unit

    def has(self, square: int, building: str) -> bool:
        return square in self.buildings and self.buildings[square].kind == building

    def bars(self, square: int, seat: int) -> bool:
        """Whether a square has a fence, or another player's gate."""
        there = self.buildings.get(square)
        return there is not None and there.kind in (p.FENCE, p.GATE) and there.owner != seat

    def admits(self, square: int, kind: str) -> bool:
        """Whether a kind of unit could stand on a square, were it empty."""
        unit = self._kit.kinds[kind]
        if unit.travels == "air":
            return self.has(square, p.AIRPORT)
        on_its_way = unit.travels == "land" or self.has(square, p.TRACK)
        return on_its_way and self.tiles[square] in unit.leave

    def unit_words(self, square: int) -> str:
        unit = self.units[square]
        words = f"{unit.kind} of player {unit.owner + 1} on {self._kit.grid.names[square]}"
        if unit.leader != unit.owner:
            words += f", {'held' if unit.captive else 'led'} by player {unit.leader + 1}"
        return words

    def building_words(self, square: int) -> str:
        kind, owner = self.buildings[square]
        whose = f" of player {owner + 1}" if kind in p.OWNED else ""
        return f"{kind}{whose} on {self._kit.grid.names[square]}"

    def starts(self) -> list[int]:
        """Where a base may go: away from the others, and where the first unit can stand."""
        grid, settings = self._kit.grid, self._kit.settings
        free = [it for it in grid.squares if it not in self.units]
        fit = [it for it in free if not self.tiles[it] or self.admits(it, settings.first_unit)]
        others = [grid.distance[it] for it in self.bases if it != p.NOWHERE]
        room = {it: min([settings.apart, *(far[it] for far in others)]) for it in fit or free}
        most = max(room.values())
        return [square for square, it in room.items() if it == most]

    def enlist(self, square: int, kind: str, seat: int) -> None:
        """A player's first unit is their king, and its square their base."""
        first = self.bases[seat] == p.NOWHERE
        self.units[square] = Unit(kind, seat, seat, self._kit.nothing, king=first)
        if first:
            self.bases[seat] = square
            if self._kit.flags:
                self.add_to_pile(square, self._kit.flags[seat], 1)

    def new_round(self) -> None:
        for square, building in self.buildings.items():
            if building.kind == p.GATHERER:
                for name in self._kit.settings.terrain[self.tiles[square]].yields:
                    self.add_to_pile(square, name, 1)
        for square, unit in self.units.items():
            self.put(
                square, self._unloaded(square, unit._replace(used=0, stage=p.FRESH, done=False))
            )

    def _unloaded(self, square: int, unit: Unit) -> Unit:
        """A plane without the fuel to hold its cargo leaves the excess on the airport."""
        kit = self._kit
        while kit.fuel_needed(unit) < 0:
            held = zip(kit.goods, unit.load, strict=True)
            name = next(it for it, amount in held if amount and it != kit.settings.fuel)
            unit = unit._replace(load=kit.plus(unit.load, name, -1))
            self.add_to_pile(square, name, 1)
        return unit

    def _set_up(self, piece: str) -> None:
        kit, where = self._kit, f"pieces has {quote(piece)}."
        if not (found := _PIECE.fullmatch(" ".join(piece.lower().split()))):
            raise DataError(f"{where} Write it as {_FORMS}.")
        amount, what, player, place = found.groups()
        known = [*kit.kinds, *Buildings.model_fields, *kit.resources]
        if what not in known:
            raise DataError(f"{where} Choose from {', '.join(known)}.")
        if place not in kit.grid.names:
            raise DataError(f"{where} The squares run from a1 to {kit.grid.names[-1]}.")
        owned = what in kit.kinds or what in p.OWNED
        if bool(player) != owned or bool(amount) != (what in kit.resources):
            raise DataError(
                f"{where} A unit, gate or airport takes a player, and a resource an amount: "
                f"{_FORMS}."
            )
        square, seat = kit.grid.names.index(place), int(player) - 1 if player else NOBODY
        if player and seat not in range(len(self.bases)):
            raise DataError(f"{where} The players are 1 to {len(self.bases)}.")
        if amount:
            self.add_to_pile(square, what, int(amount))
        elif square in (self.units if what in kit.kinds else self.buildings):
            raise DataError(f"{where} A square has room for one unit and one building.")
        elif what in kit.kinds:
            self.enlist(square, what, seat)
        elif what in kit.costs[self.tiles[square]]:
            self.buildings[square] = Building(what, seat)
        else:
            raise DataError(f"{where} It cannot be built on {self.tiles[square]}.")
