"""Damage and Armor."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.clauses import Armor, Damage, Recipient
from cityscape.engine.effect import Effect, fire, only_on, worked_out
from cityscape.engine.ranges import Reach
from cityscape.engine.spending import Drain, perish
from cityscape.table import events, generator
from cityscape.table.actions import (
    ARMOR,
    ATTACK,
    GIVE_ARMOR,
    SUFFER,
    Action,
    first,
    make,
    second,
    verb_of,
)
from cityscape.table.position import City, Position

SUFFERING: Final = Drain(SUFFER)


def take_damage(position: Position, city: City, amount: i64, ignore_armor: bool) -> None:
    """Armor absorbs first, then the lowest dice. Damage beyond them is fatal."""
    absorbed: i64 = 0 if ignore_armor else min(amount, city.armor)
    city.armor -= absorbed
    amount -= absorbed
    position.tell(events.DAMAGED, city, amount, absorbed)
    if amount == 0:
        return
    if amount + _unassigned(position, city) > generator.total(city.dice):
        position.set_dice(city, generator.EMPTY)
        perish(position, city)
        return
    fire(position, city, city.rules.when_damaged)
    if position.rules.defender_picks:
        position.schedule(SUFFERING, city, amount)
    else:
        position.set_dice(city, generator.drain_lowest(city.dice, amount))


def _unassigned(position: Position, city: City) -> i64:
    """Earlier Damage of this effect for which the defender has yet to pick a die."""
    amount: i64 = 0
    job = position.agenda if position.rules.defender_picks else None
    while job is not None:
        if job.task is SUFFERING and job.city == city.index:
            amount += job.value
        job = job.later
    return amount


def damage_bonus(city: City, distance: i64) -> i64:
    bonus: i64 = 0
    for nearest, amount in city.rules.damage_bonuses:
        if distance >= nearest:
            bonus += amount
    return bonus


class Attack(Effect):
    """Damage to one opponent in Range."""

    def __init__(self, clause: Damage, amount: i64) -> None:
        super().__init__(clause)
        self.amount = amount
        self.reach = Reach(clause.range, True, clause.whom)
        self.ignore_armor: bool = clause.ignore_armor

    def choices(self, position: Position, city: City) -> list[Action]:
        found: list[Action] = []
        for target in position.cities:
            if self.reach.covers(position, city, target):
                found.append(self._hit(position, city, target))
        return found

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        return [self._hit(position, city, target)] if self.reach.admits(city, target) else []

    def _hit(self, position: Position, city: City, target: City) -> Action:
        bonus = damage_bonus(city, position.grid.distance(city.hex, target.hex))
        damage = max(i64(0), worked_out(self.amount, city) + bonus)
        return make(ATTACK, city.index, target.index, damage)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        take_damage(position, position.cities[first(action)], second(action), self.ignore_armor)


class Shield(Effect):
    """Armor for the City, for another in Range, or for both. For both, the other is optional."""

    def __init__(self, clause: Armor, amount: i64) -> None:
        super().__init__(clause)
        self.amount = amount
        self.for_self = clause.recipient is not Recipient.OTHER
        self.reach = None if clause.range is None else Reach(clause.range, False, clause.whom)

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = worked_out(self.amount, city)
        found: list[Action] = [make(ARMOR, city.index, amount)] if self.for_self else []
        reach = self.reach
        if reach is not None:
            reach.add_gifts(position, city, GIVE_ARMOR, amount, found)
        return found

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        amount = worked_out(self.amount, city)
        if target is city:
            return [make(ARMOR, city.index, amount)] if self.for_self else []
        return [make(GIVE_ARMOR, city.index, target.index, amount)]

    def may_decline(self, position: Position, city: City, choices: list[Action]) -> bool:
        return self.optional or only_on(position, city, choices, allies=False)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if self.for_self:
            city.armor += worked_out(self.amount, city)
        if verb_of(action) == GIVE_ARMOR:
            position.cities[first(action)].armor += second(action)
