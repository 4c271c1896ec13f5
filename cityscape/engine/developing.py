"""Developments, which are the game's points."""

from mypy_extensions import i64

from cityscape.engine.effect import Effect, fire
from cityscape.play.protocol import NOBODY
from cityscape.table import events
from cityscape.table.actions import DEVELOP, Action, make
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position
from cityscape.table.rules import NEVER


def develop_cost(position: Position, city: City, place: Hex) -> i64:
    """NEVER for an obstacle, and for its own or its ally's tile."""
    if not position.board.is_open(place):
        return NEVER
    owner = position.owners[place]
    if owner == NOBODY:
        return city.rules.develop_cost
    return NEVER if position.cities[owner].seat == city.seat else city.rules.takeover_cost


def add_developments(position: Position, city: City, found: list[Action]) -> None:
    """Add the City Phase Develops that it can pay for."""
    if city.can_pay(develop_cost(position, city, city.hex)):
        found.append(make(DEVELOP, city.index, city.hex))
    if position.rules.develop_adjacent:
        for place in position.grid.neighbours[city.hex]:
            if position.city_at(place) is None and city.can_pay(
                develop_cost(position, city, place)
            ):
                found.append(make(DEVELOP, city.index, place))


def remove_development(position: Position, place: Hex) -> None:
    owner = position.owners[place]
    if owner != NOBODY:
        position.cities[owner].developments -= 1
        position.owners[place] = NOBODY


def develop(position: Position, city: City, place: Hex) -> None:
    """Lay the token, in place of any opponent's. A die or track there stays."""
    position.tell(events.DEVELOPED, city, place, position.owners[place])
    remove_development(position, place)
    position.owners[place] = city.index
    city.developments += 1
    fire(position, city, city.rules.after_develop)


class Build(Effect):
    """Develop by a clause, which leaves the City Phase Develop available."""

    def choices(self, position: Position, city: City) -> list[Action]:
        if develop_cost(position, city, city.hex) == NEVER:
            return []
        return [make(DEVELOP, city.index, city.hex)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        develop(position, city, city.hex)
