"""How a position and its dice follow an edit of the ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import either
from cityscape.playtest.placing.positions import phases_of
from cityscape.rules import Ruleset, Side, hexes
from cityscape.rules.notation import format_die, reattach
from cityscape.table import generator
from cityscape.table.position import City, Position


class Refit:
    """From one bare table to another with the same Cities, under the new ``rules``.

    What a position took from the old rules, it takes from the new. ``remarks`` says what else had
    to change.
    """

    def __init__(self, old_rules: Ruleset, old: Position, rules: Ruleset, new: Position) -> None:
        self._old_rules, self._old, self._rules, self._new = old_rules, old, rules, new
        self.remarks: list[str] = []
        # A hex's name depends on the layout's outline, so it is followed by its coordinates.
        self._where = dict(zip(old.grid.names, old.grid.coordinates, strict=True))
        self._places = {at: place for place, at in enumerate(new.grid.coordinates)}

    def die(self, city: str, sides: Sequence[Side], as_card: Iterable[int] = ()) -> str:
        """The sides ``as_card``, and any whose face is gone, are those of the City's new card."""
        card, kept = self._rules.city(city), []
        usual = set(as_card)
        for number, (side, own) in enumerate(zip(sides, card.die, strict=True), start=1):
            try:
                face = None if number in usual else self._rules.face(side.face.name)
            except UnknownNameError:
                face = None
                instead = f"{card.name} has {own.face.name} on side {number}"
                self.remarks.append(f"{side.face.name} is gone, so {instead}.")
            kept.append(own if face is None else reattach(face, number, side))
        return format_die(kept)

    def position(self, data: Mapping[str, Any], own_dice: Iterable[str]) -> dict[str, Any]:
        """``data`` is as ``position_of`` gives it. Cities with ``own_dice`` ignore their cards'."""
        cities, spots = {}, self._stands(data["cities"])
        for old, new in zip(self._old.cities, self._new.cities, strict=True):
            name, values = new.rules.name, dict(data["cities"][old.rules.name])
            if old.rules.name in spots:
                values["hex"] = spots[old.rules.name]
            if "die" in values:
                sides = self._old_rules.parse_die(values["die"])
                card = zip(sides, self._old_rules.city(old.rules.name).die, strict=True)
                usual = {number for number, (a, b) in enumerate(card, start=1) if a == b}
                usual -= set(values.get("bought", ()))
                values["die"] = self.die(name, sides, () if old.rules.name in own_dice else usual)
            values["rerolls"] = max(0, values["rerolls"] + new.rules.rerolls - old.rules.rerolls)
            values["generator"] = self._generator(old, new, values["generator"], data["round"])
            built = self._lying(f"{name}’s Development", values["developments"])
            cities[name] = {**values, "developments": list(built.values())}
        dice = self._lying("The die", data["dice"])
        return {
            **self._moment(data),
            "tracks": list(self._lying("The track", data["tracks"]).values()),
            "dice": {now: data["dice"][was] for was, now in dice.items()},
            "cities": cities,
        }

    def _moment(self, data: Mapping[str, Any]) -> dict[str, Any]:
        number, phase, phases = data["round"], data["phase"], phases_of(self._new)
        if number > self._new.rules.settings.round_limit:
            number = self._new.rules.settings.round_limit
            self.remarks.append(f"It is round {number}, which is now the last.")
        if phase not in phases:
            before = phases_of(self._old)
            phase = next(it for it in before[before.index(phase) :] if it in phases)
            self.remarks.append(f"There is no {data['phase']} phase, so play begins at {phase}.")
        return {"turn": self._rules.city(data["turn"]).name, "round": number, "phase": phase}

    def _generator(self, old: City, new: City, dice: list[int], number: int) -> list[int]:
        untouched = number == 1 and dice == generator.listed(old.dice)
        most = max(new.rules.dice_cap, generator.count(new.dice))
        kept = generator.listed(new.dice) if untouched else dice[:most]
        if kept != dice:
            shown = generator.text(generator.of(kept))
            self.remarks.append(f"{new.rules.name}’s Generator is now {shown}.")
        return kept

    def _lying(self, thing: str, spots: Iterable[str]) -> dict[str, str]:
        """The new name of each of these hexes that is still open."""
        kept, lost = {}, []
        for spot in spots:
            place = self._places.get(self._where[spot])
            if place is not None and self._new.board.is_open(place):
                kept[spot] = self._new.grid.names[place]
            else:
                lost.append(spot)
        if lost:
            self.remarks.append(f"{thing} on {either(lost, 'and')} has no open hex, and is gone.")
        return kept

    def _stands(self, cities: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
        """Each City's hex. One whose hex is gone or newly blocked takes the nearest free one."""
        old, board, grid = self._old.board, self._new.board, self._new.grid
        spots = {name: values["hex"] for name, values in cities.items() if "hex" in values}
        stands = {}
        for name, spot in spots.items():
            place = self._places.get(self._where[spot])
            was = old.shows[old.grid.names.index(spot)]
            if place is not None and (board.is_open(place) or board.shows[place] == was):
                stands[name] = place
        for name in [name for name in spots if name not in stands]:
            free = [at for at in range(grid.size) if board.is_open(at)]
            aways = [
                (hexes.distance(self._where[spots[name]], grid.coordinates[at]), at)
                for at in free
                if at not in stands.values()
            ]
            if not aways:
                raise CityscapeError(f"The map has no open hex left for {name}.")
            stands[name] = min(aways)[1]
            now = grid.names[stands[name]]
            self.remarks.append(f"{name} can no longer stand on {spots[name]}, and is on {now}.")
        return {name: grid.names[place] for name, place in stands.items()}
