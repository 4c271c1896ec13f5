"""Move, on a card or in the City Phase, and ramming."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from mypy_extensions import i64

from cityscape.effects.lay_track import LayTrack, lay_track, takes_track
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.phrases import LINE, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import Amount, guessed, hexes, in_play, printed
from cityscape.effects.parts.rates import Rates
from cityscape.effects.push import directions, push, whither
from cityscape.effects.spend import PAYMENT
from cityscape.play.protocol import NOBODY
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import (
    AT_HEX,
    DECLINE,
    MOVE,
    RAM,
    Action,
    Offer,
    first,
    make,
    second,
    third,
    verb_of,
)
from cityscape.table.grid import NO_DIRECTION, NOWHERE, Hex
from cityscape.table.position import City, Position, Task
from cityscape.table.powers import happen


@dataclass(frozen=True)
class Move(Effect):
    """A move of 1 to ``hexes`` hexes, which picks up nothing. A ram ends it.

    With a ``track_cost`` it may lay track where it enters. The path then matters, so unless it is
    straight it goes hex by hex.
    """

    hexes: Amount
    line: bool = False
    ignore_terrain: bool = False
    pushing: bool = False
    track_cost: int | None = None

    def text(self) -> str:
        text = printed(self.hexes, "Move {}") + " in a line" * self.line
        text += ", Ignoring terrain" * self.ignore_terrain + ", Pushing Cities" * self.pushing
        if self.track_cost is not None:
            text += ", You may lay tracks along the way"
        return f"{text} spending {self.track_cost} each" if self.track_cost else text

    def explanation(self) -> str:
        text = f"move {'up to ' * (self.hexes != 1)}{hexes(self.hexes)}"
        text += " in a straight line" * self.line + ", onto any terrain" * self.ignore_terrain
        text += ", Pushing a City that is in the way" * self.pushing
        if self.track_cost is None:
            return text
        price = f"for {self.track_cost} each" if self.track_cost else "for free"
        return f"{text}, and lay track on the hexes entered if you wish, {price}"

    def profile(self, guess: Guess) -> Profile:
        most = guessed(self.hexes, guess)
        return Profile(
            move=most,
            spend=most * (self.track_cost or 0),
            push=1 if self.pushing else 0,
            rams=self.pushing,
            distances=(1, most),
            ignores_terrain=self.ignore_terrain,
            bounded=isinstance(self.hexes, int),
        )

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        most = 0 if city.rules.has(Trait.NO_MOVE) else in_play(self.hexes, position, city)
        if self.line:
            self._add_lines(position, city, most, found)
        else:
            self.add_walks(position, city, most if self.track_cost is None else min(most, 1), found)
        return found

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if self.pushing and position.rules.lively:
            city.refocus().aim(first(action) if verb_of(action) == RAM else NOBODY)
        if self.track_cost is None:
            move(position, city, action)
        else:
            most = 1 if self.line else in_play(self.hexes, position, city)
            _onward(self).apply(position, city, most, action)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return offer_to_move(position, city, action)

    def is_move_or_attack(self) -> bool:
        return True

    def declined(self) -> str:
        return "decline to move"

    def why_skipped(self) -> str:
        return "has nowhere to move"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        extra = rates.push // 4 if self.pushing or self.ignore_terrain else 0
        return rates.move * (profile.move + 2) // 3 + extra

    def add_walks(
        self, position: Position, city: City, most: i64, found: list[Action], on_track: bool = False
    ) -> None:
        """Add every move of 1 to ``most`` hexes."""
        neighbours = position.grid.neighbours
        if most == 1 and not on_track:
            for place in neighbours[city.hex]:
                if self._enter(position, city, city.hex, place, found):
                    found.append(make(MOVE, city.index, place))
            return
        reached = [city.hex]
        start = 0
        for _ in range(most):
            frontier = reached[start:]
            start = len(reached)
            for source in frontier:
                for place in neighbours[source]:
                    if (
                        (position.tracks[place] or not on_track)
                        and self._enter(position, city, source, place, found)
                        and place not in reached
                    ):
                        reached.append(place)
                        found.append(make(MOVE, city.index, place))

    def _add_lines(self, position: Position, city: City, most: i64, found: list[Action]) -> None:
        for direction in range(i64(6)):
            source = city.hex
            for _ in range(most):
                place = position.grid.step(source, direction)
                if place == NOWHERE or not self._enter(position, city, source, place, found):
                    break
                found.append(make(MOVE, city.index, place))
                source = place

    def _enter(
        self, position: Position, city: City, source: Hex, place: Hex, found: list[Action]
    ) -> bool:
        """Whether the City can step onto a free ``place``. If a City is there, add any rams."""
        if not (position.can_enter(city, place) or self.ignore_terrain):
            return False
        target = position.city_at(place)
        if target is None:
            return True
        rules = city.rules
        rams = self.pushing or rules.rams or (rules.rams_on_track and position.tracks[place])
        if rams and target is not city:
            for direction in directions(position, source, target) or [NO_DIRECTION]:
                found.append(make(RAM, city.index, target.index, direction, source))
        return False


_PLAIN: Final = Move(1)


def add_city_moves(position: Position, city: City, found: list[Action]) -> None:
    """Add the ways to make the City Phase Move."""
    _PLAIN.add_walks(position, city, city.rules.move, found)
    if city.rules.track_move > city.rules.move and _is_beside_track(position, city):
        by_rail: list[Action] = []
        _PLAIN.add_walks(position, city, city.rules.track_move, by_rail, on_track=True)
        found += [action for action in by_rail if action not in found]


def _is_beside_track(position: Position, city: City) -> bool:
    return any(position.tracks[place] for place in position.grid.neighbours[city.hex])


def relocate(position: Position, city: City, place: Hex) -> None:
    """The City has moved itself. The hexes that it moved are the distance that it covered."""
    start, city.hex = city.hex, place
    if position.rules.lively:
        happen(position, When.MOVES, city, None, position.grid.distance(start, place), place)


def move(position: Position, city: City, action: Action) -> None:
    """Make a MOVE or a RAM. A rammer whose target stays also stays."""
    if verb_of(action) == MOVE:
        relocate(position, city, first(action))
        return
    target, direction = position.cities[first(action)], second(action)
    start, place = city.hex, target.hex
    city.hex = third(action)
    if direction != NO_DIRECTION:
        push(position, city, target, direction)
    city.hex = start
    relocate(position, city, third(action) if target.hex == place else place)


def offer_to_move(position: Position, city: City, action: Action) -> Offer:
    names = position.grid.names
    if verb_of(action) == MOVE:
        place = first(action)
        return Offer(f"move to {names[place]}", "choose where to move", place, "Move", True)
    target, source = position.cities[first(action)], third(action)
    detour = "" if source == city.hex else f" by way of {names[source]}"
    words = f"ram {whither(position, target, second(action))}{detour}"
    return Offer(words, hex=target.hex, mark="Ram")


class Onward(Task):
    """The next hex of a move that lays track, with ``value`` hexes left. The City may stop."""

    def __init__(self, moving: Move) -> None:
        super().__init__()
        self.moving = moving
        self.laying = TrackBehind(moving.track_cost or 0)
        self.moves_on = True

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        found: list[Action] = []
        if value > 0:
            self.moving.add_walks(position, city, 1, found)
        if found:
            found.append(make(DECLINE, city.index))
        return found

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == DECLINE:
            return
        grid, start = position.grid, city.hex
        move(position, city, action)
        if verb_of(action) == MOVE:
            position.schedule(self, city, value - 1)
        entered = city.hex
        while entered != start:
            position.schedule(self.laying, city, entered)
            entered = grid.step(entered, grid.direction(entered, start))

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        stops = verb_of(action) == DECLINE
        return Offer("decline to go on") if stops else offer_to_move(position, city, action)


@cache
def _onward(moving: Move) -> Onward:
    return Onward(moving)


class TrackBehind(Task):
    """The City may pay to lay track on the hex ``value``, which it has just entered."""

    def __init__(self, cost: i64) -> None:
        super().__init__()
        self.cost = cost

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        if takes_track(position, value) and city.can_pay(self.cost):
            return [make(AT_HEX, city.index, value), make(DECLINE, city.index)]
        return []

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == AT_HEX:
            lay_track(position, city, value)
            position.schedule(PAYMENT, city, self.cost)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if verb_of(action) == DECLINE:
            return Offer(LayTrack().declined())
        return LayTrack().offer(position, city, action)


def _read(said: Term) -> Move:
    each, cost = said.marks.get("each"), 0 if said.has("trail") else None
    if each and cost is None:
        raise each.refuse(f"is a cost of track, as in '{_TRAIL.usage}'.")
    return Move(
        said.distance(),
        said.has("line"),
        said.has("no_terrain"),
        said.has("pushing"),
        each.count(0) if each else cost,
    )


_NO_TERRAIN: Final = Phrases(
    "no_terrain",
    [
        "ignore|immune|over|through|across .. any|all? terrain",
        "ignore|immune|over|through|across .. (lake and|or|,? mountain | mountain and|or|,? lake)",
        "flying|flies",
    ],
    "Move 1, Ignoring terrain",
    words={"terrain": "obstacle obstacles", "lake": "lakes water", "mountain": "mountains"},
    lead="{that} with|by?",
    opens="flying",
)
_PUSHING: Final = Phrases(
    "pushing",
    ["pushing|ramming other? city?"],
    "Move 1, Pushing Cities",
    lead="{that} with|by?",
    after={"move": ",|[ may push other? city? ]? $"},
)
_TRAIL: Final = Phrases(
    "trail",
    ["may? lay track (along .. way | as .. go | behind you|it?)"],
    "Move 2, You may lay tracks along the way spending 1 each",
    lead="{you}",
)
_EACH: Final = Phrases(
    "each",
    ["(spend .. :?)? {n} .. each tile|track?"],
    _TRAIL.usage,
    lead="{you} (is | has to)? at|for|by|with?",
)
_HEXES: Final = "{tile}? {points} (with you | in any direction)?"
PHRASES: Final = Phrases(
    "move",
    [
        f"move you? by|for|of? (:? {{up_to}})? {{value}} {_HEXES}",
        f"move ({{from_1}} | 1 or {{two:2}} tile) {_HEXES}",
        "{amount} x? {points} of|to? your|its? move {points}",
        f"dash|step|walk|advance|speed :? {{n}} {_HEXES}",
        f"({{no_terrain:fly}} | {{pushing:ram}}) {{n}} {_HEXES}",
        "move tile {x:x}",
        "move (a tile | to a adjacent tile)",
    ],
    "Move 1",
    _read,
    qualifiers=[LINE, _NO_TERRAIN, _PUSHING, _TRAIL, _EACH],
    words={"move": "moves moving movement mv mov mvmt mvt"},
    lead="({do} | {you} gain | {you} give you? | you|it|this has)",
    tells=[When.MOVES, When.PUSHES, When.CAUSES_CRASH],
    moves=True,
)
