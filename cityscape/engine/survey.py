"""The Survey phase: who Surveys, and the ending that comes of finding nothing."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.survey import NumberRoll, PickSite
from cityscape.engine.ending import survey_fails
from cityscape.table.abilities import Trait
from cityscape.table.actions import SURVEY_WITH, Action, city_of, make
from cityscape.table.position import (
    NO_DICE,
    NO_HEX,
    SURVEY_NUMBER,
    SURVEY_PIPS,
    City,
    Position,
    Task,
)

SURVEY: Final = "Survey"


class TurnsSite(PickSite):
    def lapse(self, position: Position, city: City, value: i64) -> None:
        survey_fails(position, city, NO_HEX)


class TurnsRoll(NumberRoll):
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


_PICK_SURVEYOR: Final = PickSurveyor(SURVEY)
SURVEY_NUMBER_ROLL: Final = TurnsRoll(SURVEY_NUMBER, TurnsSite(SURVEY, SURVEY_PIPS))
