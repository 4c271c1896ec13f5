"""How a position, its dice and its map follow an edit of the ruleset."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, product
from typing import Any

from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import counted, either
from cityscape.play.luck import Luck
from cityscape.playtest.placing.arranging import set_order
from cityscape.playtest.placing.memory import KEYS, still_possible
from cityscape.playtest.placing.positions import find_city, phases_of
from cityscape.playtest.placing.statuses import StatusTable, cards_of, counts_turns
from cityscape.rules import Ruleset, Side, hexes
from cityscape.rules.hexes import Axial
from cityscape.rules.notation import format_die, reattach
from cityscape.rules.tiles import Region
from cityscape.table import generator
from cityscape.table.grid import REGION_SIZE, Board
from cityscape.table.position import City, Position
from cityscape.table.terrain import OPEN, number_of, shown

_TURNS = range(REGION_SIZE - 1)
_CLOSERS = ("survey_ends_game", "empty_pile", "target_score", "finish_round")
_Hexes = tuple[int, ...]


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
        terrain = self._terrain(data.get("terrain", {}))
        cities, spots = {}, self._stands(data["cities"])
        set_order(self._old, data.get("order"), self._old_rules)
        set_order(self._new, data.get("order"), self._rules)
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
            values["rerolls"] = max(0, values["rerolls"] + new.rerolls - old.rerolls)
            values["generator"] = self._generator(old, new, values["generator"], data["round"])
            built = self._lying(f"{name}’s Development", values["developments"], "developments")
            cities[name] = {**values, "developments": list(built.values())}
        dice = self._lying("The die", data["dice"], "dice")
        moment = self._moment(data)
        for city in self._new.cities:
            values = cities[city.name]
            values |= self._memory(city, {key: values.pop(key, []) for key in KEYS}, moment)
        return {
            **moment,
            **({"terrain": terrain} if terrain else {}),
            **self._closing(data),
            "tracks": list(self._lying("The track", data["tracks"], "tracks").values()),
            "dice": {now: data["dice"][was] for was, now in dice.items()},
            "cities": cities,
        }

    def _terrain(self, placed: Mapping[str, str]) -> dict[str, str]:
        """What was placed or removed in play is done to both tables, so that the rest follows."""
        kept = {}
        for spot, name in placed.items():
            place = self._places.get(self._where[spot])
            if place is None or name not in (OPEN, *self._new.board.legend.named):
                self.remarks.append(f"The {name} terrain that was placed on {spot} is gone.")
                continue
            kept[self._new.grid.names[place]] = name
            for table, at in ((self._old, self._old.grid.names.index(spot)), (self._new, place)):
                board = table.board
                letter = "" if name == OPEN else board.legend.named[name].letter
                table.board = board.showing({at: shown(letter, number_of(board.shows[at]))})
        return kept

    def _moment(self, data: Mapping[str, Any]) -> dict[str, Any]:
        number, phase, phases = data["round"], data["phase"], phases_of(self._new)
        if number > self._new.rules.most_rounds:
            number = self._new.rules.most_rounds
            self.remarks.append(f"It is round {number}, which is now the last.")
        if phase not in phases:
            before = phases_of(self._old)
            phase = next(it for it in before[before.index(phase) :] if it in phases)
            self.remarks.append(f"There is no {data['phase']} phase, so play begins at {phase}.")
        moment = {"turn": self._rules.city(data["turn"]).name, "round": number, "phase": phase}
        return moment | {"order": data["order"]} if "order" in data else moment

    def _memory(
        self, city: City, memory: Mapping[str, Any], moment: Mapping[str, Any]
    ) -> dict[str, list[Any]]:
        """A status does what its card now says, for as long as it had left or the card allows."""
        new = self._new
        new.seat = find_city(new, moment["turn"], self._rules).seat
        new.turn = (moment["round"] - 1) * len(new.order) + new.order.index(new.seat)

        def lost(key: str, entry: Any) -> None:
            what = {"statuses": "has {}", "used": "has used {}"}.get(key, "{}")
            said = what.format(entry if isinstance(entry, str) else entry["card"])
            self.remarks.append(f"That {city.name} {said} is forgotten: no card needs it now.")

        cards = {key: [self._card(key, it) for it in memory[key]] for key in ("statuses", "used")}
        return still_possible(new, city, {**memory, **cards}, lost)

    def _card(self, key: str, entry: Mapping[str, Any]) -> dict[str, Any]:
        now = dict(entry)
        with suppress(UnknownNameError):
            find = self._rules.face if now["card"] in self._old_rules.faces else self._rules.city
            now["card"] = find(now["card"]).name
        for city in now.keys() & {"by", "target"}:
            now[city] = self._rules.city(now[city]).name
        with suppress(CityscapeError):
            if key == "statuses":
                giving = cards_of(self._new.rules).giving(StatusTable(**now))
                modifier = giving.power and giving.power.modifier
                if not modifier or modifier.per is None:
                    now.pop("amount", None)
                most = giving.lasting.span.turns if counts_turns(giving) else -1
                if now.get("turns", -1) > most:
                    del now["turns"]
                    lasts = giving.lasting.span.explanation()
                    self.remarks.append(f"{now['card']}’s status now lasts {lasts}.")
        return now

    def _closing(self, data: Mapping[str, Any]) -> dict[str, Any]:
        old, new = self._old_rules.settings, self._rules.settings
        kept = {key: data[key] for key in ("turns_left", "ending") if key in data}
        if kept and any(getattr(old, name) != getattr(new, name) for name in _CLOSERS):
            self.remarks.append("The game ends by other rules now, so its end is no longer set.")
            return {}
        return kept

    def _generator(self, old: City, new: City, dice: list[int], number: int) -> list[int]:
        untouched = number == 1 and dice == generator.listed(old.dice)
        most = max(new.rules.dice_cap, generator.count(new.dice))
        kept = generator.listed(new.dice) if untouched else dice[:most]
        if kept != dice:
            shown = generator.text(generator.of(kept))
            self.remarks.append(f"{new.rules.name}’s Generator is now {shown}.")
        return kept

    def _lying(self, thing: str, spots: Iterable[str], pieces: str) -> dict[str, str]:
        """The new name of each of these hexes where such pieces can still lie."""
        kept, lost = {}, []
        for spot in spots:
            place = self._places.get(self._where[spot])
            if place is not None and self._new.takes(pieces, self._new.board.grounds[place]):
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
            was = old.grounds[old.grid.names.index(spot)]
            if place is not None and (
                board.is_open(place) or (board.terrain(place) == was.name and not was.passable)
            ):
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


def retiled(board: Board, old: Cityscape, new: Cityscape, luck: Luck) -> tuple[Board, list[str]]:
    """The board with each tile where and as it lay, showing its edits, and what was done to it."""
    kinds = new.rules.terrain
    letters = {
        it.letter: kinds[name].letter if name in kinds else ""
        for name, it in old.rules.terrain.items()
    }
    before, after = tuple(it.relettered(letters) for it in old.rules.regions), new.rules.regions
    heirs, used = _heirs(before, after), Counter[int]()
    laid: dict[Axial, _Hexes] = {}
    edited, foreign = set(), 0
    for place, centre in enumerate(old.layout.centres):
        if centre not in new.layout.centres:
            continue
        tile = tuple(board.shows[place * REGION_SIZE : (place + 1) * REGION_SIZE])
        ways = product(range(len(before)), _TURNS)
        fits = [(at, turn) for at, turn in ways if _turned(old.rules.regions[at], turn) == tile]
        tile = Region(tile).relettered(letters).hexes
        if not fits:
            laid[centre], foreign = tile, foreign + 1
            continue
        at, turn = min(fits, key=lambda fit: used[heirs.get(fit[0], -1)])
        if (heir := heirs.get(at)) is not None:
            laid[centre] = _turned(after[heir], turn)
            used[heir] += 1
            if laid[centre] != tile:
                edited.add(heir + 1)

    spares = cycle(sorted(range(len(after)), key=lambda at: used[at]))
    added = {centre: next(spares) for centre in new.layout.centres if centre not in laid}
    for turn in _TURNS:
        laid |= {centre: _turned(after[at], turn) for centre, at in added.items()}
        shows = [it for centre in new.layout.centres for it in laid[centre]]
        board = Board(new.grid, shows, new.table_rules.legend)
        if board.is_connected():
            break
    else:
        return new.deal_map(luck), ["The edit cut the map in two, so another map was dealt."]

    remarks = []
    if edited:
        remarks.append(f"The map shows your edit of {_regions(sorted(edited))}.")
    if gone := len(set(old.layout.centres) - set(new.layout.centres)):
        remarks.append(f"The layout lacks {counted(gone, 'place')} that the map had.")
    if added:
        numbers = sorted({at + 1 for at in added.values()})
        remarks.append(f"The map was filled out with {_regions(numbers)}.")
    if foreign and before != after:
        remarks.append(f"The map keeps {counted(foreign, 'tile')} of its own, not the ruleset’s.")
    return board, remarks


def _turned(region: Region, turn: int) -> _Hexes:
    centre, *ring = region.hexes
    return (centre, *ring[turn:], *ring[:turn])


def _heirs(before: Sequence[Region], after: Sequence[Region]) -> dict[int, int]:
    """Which region each old one has become. Regions have no names, so the likest are paired."""

    def unlikeness(pair: tuple[int, int]) -> tuple[int, int]:
        old, new = pair
        hexes = zip(before[old].hexes, after[new].hexes, strict=True)
        return sum(a != b for a, b in hexes), abs(old - new)

    heirs: dict[int, int] = {}
    for old, new in sorted(product(range(len(before)), range(len(after))), key=unlikeness):
        if old not in heirs and new not in heirs.values():
            heirs[old] = new
    return heirs


def _regions(numbers: Sequence[int]) -> str:
    return f"region{'s' * (len(numbers) > 1)} {either(numbers, 'and')}"
