"""Taking pips out of a Generator by its owner's choice: costs, and the Spend clause."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.clauses import Spend
from cityscape.engine.effect import Gate, X, any_possible
from cityscape.play.protocol import NOBODY
from cityscape.table import events, generator
from cityscape.table.actions import PAY, PERISH, SET_X, Action, first, make, second, verb_of
from cityscape.table.generator import Dice
from cityscape.table.position import PERISHED, City, Position, Task


def perish(position: Position, city: City) -> None:
    """The game ends as soon as the current effect has finished."""
    if not city.perished:
        city.perished = True
        position.ending = PERISHED
        position.tell(events.PERISHED, city)


def drains(position: Position, city: City, verb: i64, amount: i64) -> list[Action]:
    """An action for each first die that leaves a different Generator, highest die first."""
    if amount == 0:
        return [make(verb, city.index)]
    found: list[Action] = []
    pips: i64 = generator.HIGHEST
    while pips > 0:
        if generator.showing(city.dice, pips) and (
            position.rules.payer_picks_each or not _repeats_higher(city.dice, pips, amount)
        ):
            found.append(make(verb, city.index, pips, amount))
        pips -= 1
    return found


def _repeats_higher(dice: Dice, pips: i64, amount: i64) -> bool:
    """Whether starting from some higher die leaves the same Generator."""
    if pips >= amount:
        return False
    left = generator.drain(dice, pips, amount)
    for higher in range(pips + 1, generator.HIGHEST + 1):
        if generator.showing(dice, higher) and generator.drain(dice, higher, amount) == left:
            return True
    return False


class Drain(Task):
    """The owner must give up ``value`` pips, and picks the die to start from."""

    def __init__(self, verb: i64) -> None:
        super().__init__()
        self.verb = verb

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return drains(position, city, self.verb, value) if value else []

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        pips, amount = first(action), second(action)
        if position.rules.payer_picks_each and pips < amount:
            position.schedule(self, city, amount - pips)
            amount = pips
        position.set_dice(city, generator.drain(city.dice, pips, amount))


PAYMENT: Final = Drain(PAY)


class Cost(Gate):
    """Spend N, or Spend X. It is not offered when nothing after it could happen."""

    def __init__(self, clause: Spend, amount: i64) -> None:
        super().__init__(clause)
        self.optional = True
        self.amount = amount
        self.takeover_amount: i64 = (
            amount if clause.on_opponents_tile is None else clause.on_opponents_tile
        )

    def price(self, position: Position, city: City) -> i64:
        owner = position.owners[city.hex]
        contested = owner != NOBODY and position.cities[owner].seat != city.seat
        return self.takeover_amount if contested else self.amount

    def possible(self, position: Position, city: City) -> bool:
        price = self.price(position, city)
        return city.can_pay(1 if price == X else price) and (
            self.then is None or any_possible(self.then, position, city)
        )

    def choices(self, position: Position, city: City) -> list[Action]:
        if not self.possible(position, city):
            return []
        price = self.price(position, city)
        if price == X:
            return [make(SET_X, city.index, x + 1) for x in range(generator.total(city.dice))]
        return drains(position, city, PAY, price)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        if verb_of(action) == SET_X:
            city.x = first(action)
            position.schedule(PAYMENT, city, city.x)
        else:
            PAYMENT.apply(position, city, 0, action)


class Upkeep(Cost):
    """Spend N or perish."""

    def possible(self, position: Position, city: City) -> bool:
        return city.can_pay(1 if self.amount == X else self.price(position, city))

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        choices = self.choices(position, city)
        if not choices or position.rules.optional_upkeep:
            choices.append(make(PERISH, city.index))
        return choices

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == PERISH:
            perish(position, city)
        else:
            super().apply(position, city, value, action)
