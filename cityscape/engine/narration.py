"""What came of an action, in sentences for a log."""

from typing import Self

from cityscape.board.graph import terrain_name
from cityscape.engine.charging import Charging, Convert, Dig
from cityscape.engine.council import Refresh
from cityscape.engine.developing import Build
from cityscape.engine.effect import Effect, X
from cityscape.engine.scoring import result_of
from cityscape.engine.spending import Cost
from cityscape.engine.travel import Drive, Flight, Lay
from cityscape.names import either
from cityscape.play.protocol import NOBODY
from cityscape.rules import ability_text
from cityscape.table import events, generator
from cityscape.table.events import Watcher
from cityscape.table.grid import NOWHERE
from cityscape.table.position import City, Position


def seat_name(position: Position, seat: int) -> str:
    return " + ".join(city.rules.name for city in position.cities if city.seat == seat)


def verdict(position: Position) -> str:
    """How a finished game came out."""
    result = result_of(position)
    if result.winner != NOBODY:
        others = [score for seat, score in enumerate(result.scores) if seat != result.winner]
        outcome = (
            f"Victory for {seat_name(position, result.winner)}, "
            f"{result.scores[result.winner]} to {either(others, 'and')}"
        )
    else:
        kind = "A time-out" if result.timeout else "A draw"
        outcome = f"{kind} at {' to '.join(map(str, result.scores))}"
    if position.rules.own_turn_death_loses and any(city.perished for city in position.movers()):
        outcome = f"{seat_name(position, position.seat)} lost a City in its own turn. {outcome}"
    return f"The game ends: {result.ending}. {outcome}."


def _why_skipped(position: Position, city: City, effect: Effect) -> str:
    if isinstance(effect, Cost):
        price = max(1, effect.price(position, city))
        cost = "X" if effect.amount == X else price
        if not city.can_pay(price):
            return f"cannot Spend {cost}"
        assert effect.then is not None
        return f"{_why_skipped(position, city, effect.then)}, so it does not Spend {cost}"
    if isinstance(effect, Charging) and effect.for_self:
        return "has nothing to Charge"
    if isinstance(effect, Drive | Flight):
        return "has nowhere to move"
    if isinstance(effect, Dig | Convert):
        return "finds no die to take"
    if isinstance(effect, Build):
        return "cannot Develop here"
    if isinstance(effect, Lay):
        return "has nowhere to lay track"
    if isinstance(effect, Refresh):
        return "has reached the limit of repeats for one turn"
    return "has no target"


def _sentence(position: Position, event: int, city: City, a: int, b: int) -> str:
    name, hexes = city.rules.name, position.grid.names
    match event:
        case events.ARMOR_EXPIRED:
            return f"{name}'s {a} Armor expires as its turn begins."
        case events.ARMOR_CHANGED:
            return f"{name} now has {a} Armor."
        case events.SURVEYED:
            return f"A [{b}] lands on {hexes[a]}."
        case events.ABILITY_FIRED:
            asked_for = any(power.number == a for power in city.rules.in_city_phase)
            text = ability_text(city.rules.card.abilities[a])
            return "" if asked_for else f"{name}'s ability acts ({text})."
        case events.SKIPPED:
            return f"{name} {_why_skipped(position, city, position.rules.effects[a])}."
        case events.DAMAGED if b:
            return f"{name}'s Armor absorbs {b}" + (f", and it takes {a} Damage." if a else ".")
        case events.DAMAGED:
            return f"{name} takes {a} Damage."
        case events.PUSHED:
            return f"{name} is Pushed to {hexes[a]}."
        case events.CRASHED if b != NOBODY:
            return f"{name} crashes into {position.cities[b].rules.name}."
        case events.CRASHED if a != NOWHERE:
            return f"{name} crashes into the {terrain_name(position.board, a)} on {hexes[a]}."
        case events.PERISHED:
            return f"{name} perishes."
        case events.PICKED_UP if b:
            return f"{name} picks up a [{a}] at its cap: its lowest die gains the pips."
        case events.PICKED_UP:
            return f"{name} picks up a [{a}]."
        case events.DEVELOPED if b != NOBODY:
            return f"{name} takes {hexes[a]} from {position.cities[b].rules.name}."
        case events.UPGRADED:
            return f"{city.sides[a - 1].face.name} replaces {position.rules.faces[b].name}."
    return ""


class Narrator(Watcher):
    """Watches a position for the length of a ``with`` block, and fills ``lines``."""

    def __init__(self, position: Position) -> None:
        self.lines: list[str] = []
        self._position = position
        self._dice = [city.dice for city in position.cities]
        self._other = position.watcher

    def __enter__(self) -> Self:
        self._position.watcher = self
        return self

    def __exit__(self, *_: object) -> None:
        self._position.watcher = self._other
        self._report_generators()
        if self._position.ending:
            self.lines.append(verdict(self._position))

    def notice(self, position: Position, event: int, city: City, a: int, b: int) -> None:
        if self._other is not None:
            self._other.notice(position, event, city, a, b)
        if event in (events.TURN_BEGAN, events.ABILITY_FIRED, events.PERISHED):
            self._report_generators()
        if sentence := _sentence(position, event, city, a, b):
            self.lines.append(sentence)

    def _report_generators(self) -> None:
        for city in self._position.cities:
            if city.dice != self._dice[city.index]:
                self._dice[city.index] = city.dice
                self.lines.append(f"{city.rules.name} now has {generator.text(city.dice)}.")
