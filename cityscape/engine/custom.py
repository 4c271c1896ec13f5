"""A clause that the user wrote in Python, as an effect like any other."""

from typing import Final

from mypy_extensions import i64

from cityscape.cardtext.custom import definition
from cityscape.effects.clauses import Custom, Whom
from cityscape.engine.effect import HALF_X, Effect, only_on, worked_out
from cityscape.engine.handle import perform
from cityscape.engine.ranges import Reach
from cityscape.table.actions import CUSTOM, Action, first, make, second
from cityscape.table.position import City, Position

_USUAL_X: Final = 4


class CustomEffect(Effect):
    """``yields`` is what its author says that it gives, at a usual X if it counts one."""

    def __init__(self, clause: Custom, amount: i64) -> None:
        super().__init__(clause)
        self.amount = amount
        self.definition = definition(clause)
        meant = self.definition.whom
        whom = meant if clause.whom is Whom.ANY else clause.whom
        hostile = meant is Whom.OPPONENT
        self.reach = None if clause.range is None else Reach(clause.range, hostile, whom)
        usual = amount if amount >= 0 else _USUAL_X // 2 if amount == HALF_X else _USUAL_X
        self.yields: dict[str, int] = self.definition.yields(usual)
        self.on_either_side: bool = meant is Whom.ANY and clause.range is not None
        self.harms: bool = self.yields["damage"] + self.yields["push"] > 0

    def choices(self, position: Position, city: City) -> list[Action]:
        amount, reach = worked_out(self.amount, city), self.reach
        if reach is None:
            return [make(CUSTOM, city.index, city.index, amount)]
        found: list[Action] = []
        for target in position.cities:
            if reach.covers(position, city, target):
                found.append(make(CUSTOM, city.index, target.index, amount))
        return found

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        reach = self.reach
        if reach is None or not reach.admits(city, target):
            return []
        return [make(CUSTOM, city.index, target.index, worked_out(self.amount, city))]

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        """Nobody is forced to harm an ally, or to help an opponent."""
        return self.optional or (
            self.on_either_side and only_on(position, city, choices, allies=self.harms)
        )

    def resolve(self, position: Position, city: City, action: Action) -> None:
        perform(self.definition, position, city, position.cities[first(action)], second(action))
