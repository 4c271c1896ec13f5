"""Rolling a die, as a task whose options are its outcomes."""

from typing import Final

from mypy_extensions import i64

from cityscape.table import sides
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import ROLL, Action, first, make
from cityscape.table.position import CITY_DIE, TURN_ORDER, City, Position, Task
from cityscape.table.powers import happen

COUNCIL: Final = "Council"
# The stream of any other die that a card rolls. Each City's lies past all the older streams.
CARD_ROLL: Final = TURN_ORDER + 1


class DieRoll(Task):
    """A die's six equal outcomes, as actions with the given verb."""

    def __init__(self, phase: str, stream: i64, verb: i64) -> None:
        super().__init__(phase, stream)
        # Built once, since rolls are a large share of all steps.
        self.outcomes = [[make(verb, city, pips) for pips in range(1, 7)] for city in range(8)]

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return self.outcomes[city.index]


class CityDieRoll(DieRoll):
    """The job's value is how many more rolls follow, among whose results the City will pick."""

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        city.waiting = sides.including(city.waiting, first(action))
        if value:
            position.schedule(self, city, value - 1)
        else:
            happen(position, When.ROLLS, city, amount=first(action))


CITY_DIE_ROLL: Final = CityDieRoll(COUNCIL, CITY_DIE, ROLL)


def roll_city_die(position: Position, city: City) -> None:
    city.waiting = sides.NONE
    position.schedule(CITY_DIE_ROLL, city, city.rules.amount(Trait.MORE_ROLLS))
