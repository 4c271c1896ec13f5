"""The Survey: where a new resource die lands, and what it shows."""

from typing import Final

from mypy_extensions import i64

from cityscape.engine.ending import survey_fails
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import (
    SURVEY_AT,
    SURVEY_FIND,
    SURVEY_ROLL,
    SURVEY_WITH,
    Action,
    city_of,
    first,
    make,
)
from cityscape.table.events import Event
from cityscape.table.grid import Hex
from cityscape.table.position import (
    NO_DICE,
    NO_HEX,
    SURVEY_NUMBER,
    SURVEY_PIPS,
    City,
    Position,
    Task,
)
from cityscape.table.powers import happen
from cityscape.table.rolls import DieRoll

SURVEY: Final = "Survey"

_SURVEYED: Final = Event(
    lambda position, city, place, pips: f"A [{pips}] lands on {position.grid.names[place]}."
)


def survey_sites(position: Position, city: City, number: i64) -> list[Hex]:
    """The closest empty hexes with the number; with none, the farthest empty hexes of all."""
    board = position.board
    closest = _extreme(position, city, board.numbered[number], 1)
    if closest:
        return closest
    if position.rules.survey_on_obstacles:
        everywhere: list[Hex] = [
            at for at in range(position.grid.size) if position.takes("dice", board.grounds[at])
        ]
        return _extreme(position, city, everywhere, -1)
    return _extreme(position, city, board.sites, -1)


def _extreme(position: Position, city: City, places: list[Hex], sign: i64) -> list[Hex]:
    found: list[Hex] = []
    best: i64 = 1000
    grid = position.grid
    for place in places:
        distance = sign * grid.distance(city.hex, place)
        if distance <= best and position.is_empty(place):
            if distance < best:
                best = distance
                found.clear()
            found.append(place)
    return found


def _land(position: Position, city: City, place: Hex, pips: i64) -> None:
    pips = max(i64(1), min(pips + position.board.grounds[place].find, i64(6)))
    position.pile -= 1
    position.pips[place] = pips
    position.tell(_SURVEYED, city, place, pips)
    happen(position, When.SURVEYS, city, place=place)


class PipsRoll(DieRoll):
    """The second roll, for the die that lands on the hex ``value``."""

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        _land(position, city, value, first(action))


class PickSite(Task):
    """The surveyor breaks ties among the sites for the number ``value``."""

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return [make(SURVEY_AT, city.index, at) for at in survey_sites(position, city, value)]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if position.rules.survey_pips:
            _land(position, city, first(action), position.rules.survey_pips)
        else:
            position.schedule(_PIPS_ROLL, city, first(action))

    def lapse(self, position: Position, city: City, value: i64) -> None:
        survey_fails(position, city, NO_HEX)


class NumberRoll(DieRoll):
    """The first roll. It takes a die from the pile."""

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return self.outcomes[city.index] if position.pile else []

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        position.schedule(_PICK_SITE, city, first(action))

    def lapse(self, position: Position, city: City, value: i64) -> None:
        survey_fails(position, city, NO_DICE)


class PickSurveyor(Task):
    """The alliance picks the City that makes its one Survey."""

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return [make(SURVEY_WITH, it.index) for it in _surveyors(position.movers())]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        position.schedule(SURVEY_NUMBER_ROLL, position.cities[city_of(action)])


def _surveyors(movers: list[City]) -> list[City]:
    return [city for city in movers if not city.rules.has(Trait.NO_SURVEY)]


def schedule_surveys(position: Position, movers: list[City]) -> None:
    """One for each City or for them all, and any that abilities add."""
    shared = position.rules.one_survey and len(movers) > 1
    for city in reversed(_surveyors(movers)):
        for _ in range(i64(not shared) + city.rules.amount(Trait.MORE_SURVEYS)):
            position.schedule(SURVEY_NUMBER_ROLL, city)
    if shared:
        position.schedule(_PICK_SURVEYOR, movers[0])


_PIPS_ROLL: Final = PipsRoll(SURVEY, SURVEY_PIPS, SURVEY_FIND)
_PICK_SURVEYOR: Final = PickSurveyor(SURVEY)
_PICK_SITE: Final = PickSite(SURVEY)
SURVEY_NUMBER_ROLL: Final = NumberRoll(SURVEY, SURVEY_NUMBER, SURVEY_ROLL)
