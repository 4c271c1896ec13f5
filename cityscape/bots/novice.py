"""A newcomer, as the designer saw them play.

It collects, Develops and shoots when it can. It pays from any die, rarely Upgrades, never buys a
face with arrows, and forgets its Reroll. It uses an invented ability as often as not.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.foresight import costs_a_city
from cityscape.bots.ground import stay
from cityscape.bots.worth import upkeep
from cityscape.effects.develop import develop_cost
from cityscape.effects.parts.rates import Rates
from cityscape.engine.state import CityscapeState, position_in
from cityscape.engine.turn import ORDERS
from cityscape.play.luck import Rng
from cityscape.play.protocol import Bot, State
from cityscape.table import actions as act
from cityscape.table.actions import Action, city_of, first, verb_of
from cityscape.table.footing import toll
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position
from cityscape.table.rules import NEVER

_UPGRADES_ONE_TURN_IN: Final = 10


class NoviceBot(Bot):
    def only_looks(self) -> bool:
        return True

    def choose(self, view: State, actions: list[Action], rng: Rng) -> Action:
        position = position_in(view)
        choice = self._pick(position, actions, rng)
        if position.rules.lively and isinstance(view, CityscapeState):
            # It reads the cards, and does nothing that plainly kills a City of its own.
            while len(actions) > 1 and costs_a_city(view, choice):
                actions = [action for action in actions if action != choice]
                choice = self._pick(position, actions, rng)
        return choice

    def _pick(self, position: Position, actions: list[Action], rng: Rng) -> Action:
        job = position.agenda
        ordering = job is not None and job.task is ORDERS
        upgrading = ordering and rng.below(_UPGRADES_ONE_TURN_IN) == 0
        best: i64 = -1000
        liked: list[Action] = []
        for action in actions:
            if ordering:
                liking = _liking_of_order(position, action, upgrading)
            else:
                liking = _liking(position, action)
            if liking > best:
                best, liked = liking, []
            if liking == best:
                liked.append(action)
        return rng.choice(liked)


def _can_spare(city: City, cost: i64) -> bool:
    """It has read its own card, so it keeps what it needs to stay alive."""
    return city.can_pay(cost + upkeep(city))


def _liking_of_order(position: Position, action: Action, upgrading: bool) -> i64:
    verb, city = verb_of(action), position.cities[city_of(action)]
    if verb == act.RESOLVE:
        return 300
    if verb == act.DEVELOP:
        return 200 if _can_spare(city, develop_cost(position, city, first(action))) else -1
    if verb == act.MOVE:
        return 100 + _appeal(position, city, first(action))
    if verb == act.UPGRADE:
        return 1 if upgrading and _can_spare(city, city.rules.upgrade_cost) else -1
    if verb == act.USE_ABILITY and not city.rules.in_city_phase[first(action)].notated:
        return 0
    return 0 if verb == act.END_TURN else -1


def _liking(position: Position, action: Action) -> i64:
    verb, city = verb_of(action), position.cities[city_of(action)]
    if verb == act.MOVE:
        return 100 + _appeal(position, city, first(action))
    if verb == act.TAKE_FACE:
        return -1 if position.rules.faces[first(action)].mounts[0][0].arrows else 0
    if verb in (act.HARM, act.RAM, act.HELP):
        ally = position.cities[first(action)].seat == city.seat
        return 1 if ally == (verb == act.HELP) else -2
    return -1 if verb == act.DECLINE else 0


def _appeal(position: Position, city: City, place: Hex) -> i64:
    """A die first, then a hex to Develop, then the way to the nearest die."""
    nearest: i64 = 20
    for other in position.board.open_hexes:
        if position.pips[other]:
            nearest = min(nearest, position.grid.distance(place, other))
    if position.rules.lively:
        due = toll(position, city, city.hex, place) + stay(position, Rates(city), place).loss
        if due and not _can_spare(city, due):
            return -200
        nearest += 5 * due
    free = develop_cost(position, city, place) != NEVER
    return (40 + position.pips[place] if nearest == 0 else 0) + (20 if free else 0) - nearest
