"""A clause that the user wrote in Python, as an effect like any other."""

from typing import Final

from mypy_extensions import i64

from cityscape.engine.actions import CUSTOM, Action, first, make, second
from cityscape.engine.effect import HALF_X, Effect, worked_out
from cityscape.engine.handle import perform
from cityscape.engine.position import City, Position
from cityscape.engine.ranges import Reach
from cityscape.rules.clauses import Custom
from cityscape.rules.custom import definition

_USUAL_X: Final = 4


class CustomEffect(Effect):
    """``yields`` is what its author says that it gives, at a usual X if it counts one."""

    def __init__(self, clause: Custom, amount: i64) -> None:
        super().__init__(clause)
        self.amount = amount
        self.definition = definition(clause)
        self.hostile: bool = self.definition.targets == "opponents"
        self.friendly: bool = self.definition.targets == "allies"
        self.reach = None if clause.range is None else Reach(clause.range, attack=self.hostile)
        usual = amount if amount >= 0 else _USUAL_X // 2 if amount == HALF_X else _USUAL_X
        self.yields: dict[str, int] = self.definition.yields(usual)

    def choices(self, position: Position, city: City) -> list[Action]:
        amount, reach = worked_out(self.amount, city), self.reach
        if reach is None:
            return [make(CUSTOM, city.index, city.index, amount)]
        found: list[Action] = []
        for target in position.cities:
            welcome = target.seat == city.seat or not self.friendly
            if welcome and reach.covers(position, city, target, opponents_only=self.hostile):
                found.append(make(CUSTOM, city.index, target.index, amount))
        return found

    def resolve(self, position: Position, city: City, action: Action) -> None:
        perform(self.definition, position, city, position.cities[first(action)], second(action))
