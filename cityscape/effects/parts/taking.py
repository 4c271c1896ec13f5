"""What the effects share that take Armor, pips or dice from a City, or change its dice."""

from abc import abstractmethod
from dataclasses import dataclass, field
from enum import Enum
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Picked, Rules, Term
from cityscape.effects.parts.quantities import Amount, count, target_in_focus
from cityscape.effects.parts.sets import EVERY
from cityscape.effects.parts.targets import Range, Reach, Whom
from cityscape.table.abilities import When
from cityscape.table.actions import DO, HARM, HELP, Action, Offer, first, make, second
from cityscape.table.memory import added
from cityscape.table.position import City, Position
from cityscape.table.powers import happen


class Way(Enum):
    """Where it goes. What is given is the City's own, and goes to its target."""

    LOST = "remove"
    STOLEN = "steal"
    GIVEN = "give"


@dataclass(frozen=True)
class Handling(Aimed):
    """It is done to the City whose card it is, or with a ``range`` to another."""

    range: Range | None = field(default=None, kw_only=True)
    way: Way = field(default=Way.LOST, kw_only=True)

    @abstractmethod
    def deed(self, whose: str) -> str:
        """Its explanation, once the target is known."""
        raise NotImplementedError

    @abstractmethod
    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        """Each is made by `action`. With no Range the target is the City itself."""
        raise NotImplementedError

    def is_kind(self) -> bool:
        return self.way is Way.GIVEN

    def is_own(self) -> bool:
        """Whether what it handles is the City's own."""
        return self.range is None or self.way is Way.GIVEN

    def explanation(self) -> str:
        deed = self.deed("your" if self.is_own() else "that City's")
        if self.range is None or self.same:
            return deed
        return f"choose {self.target_explanation(self.range)}, and {deed}"

    def reach(self) -> Reach | None:
        """To harm another City at a Range is to attack it."""
        attack = not self.is_kind() and self.whom is not Whom.ALLY
        return None if self.range is None else Reach(self.range, self.whom, attack)

    def it(self, position: Position, city: City, target: City) -> City | None:
        """The City that its amount may count something of."""
        return target_in_focus(position, city) if self.range is None else target

    def holder(self, city: City, target: City) -> City:
        return city if self.way is Way.GIVEN else target

    def receiver(self, city: City, target: City) -> City | None:
        return None if self.way is Way.LOST else city if self.way is Way.STOLEN else target

    def choices(self, position: Position, city: City) -> list[Action]:
        return self.ways(position, city, city) if self.range is None else []

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        return (
            [] if target is city and self.way is not Way.LOST else self.ways(position, city, target)
        )

    def action(self, city: City, target: City, number: i64, pick: i64 = 0) -> Action:
        verb = DO if target is city else HELP if self.is_kind() else HARM
        return make(verb, city.index, target.index, number, pick)

    def is_unwelcome(self, position: Position, city: City, action: Action) -> bool:
        return self.whom is Whom.ANY and super().is_unwelcome(position, city, action)

    def offered(self, words: str, city: City, target: City) -> Offer:
        if target is city:
            return Offer(words)
        joint = "to" if self.way is Way.GIVEN else "from" if self.way is Way.STOLEN else "of"
        mark = words.split()[0].capitalize()
        return Offer(f"{words} {joint} {target.name}", "choose a target", target.hex, mark)

    def is_move_or_attack(self) -> bool:
        return not self.is_own()

    def stole(self, position: Position, city: City, target: City, amount: i64) -> None:
        if self.way is Way.STOLEN:
            happen(position, When.STEALS, city, target, amount)

    def terms(self) -> dict[str, str]:
        if self.way is not Way.STOLEN:
            return {}
        return {
            "Steal": "You gain what the other City loses, as far as you have room. It is an "
            "attack, but no Damage: Armor does not stop it, and it is never fatal."
        }


@dataclass(frozen=True)
class Taking(Handling):
    """So much of something, or as much as there is. With no ``amount`` it is all."""

    amount: Amount | None
    up_to: bool = False

    @abstractmethod
    def held(self, city: City, holder: City) -> i64:
        """How much the City could take of the holder's."""
        raise NotImplementedError

    @abstractmethod
    def unit(self, amount: i64) -> str:
        raise NotImplementedError

    def share(self, whose: str) -> str:
        """What is taken, in an explanation."""
        amount, unit = self.amount, self.unit(2)
        if amount is None:
            return f"{'any amount' if self.up_to else 'all'} of {whose} {unit}"
        if isinstance(amount, int):
            return f"{'up to ' * self.up_to}{amount} of {whose} {unit}"
        return f"{'up to ' * self.up_to}N of {whose} {unit} (N is {amount.explanation()})"

    def _wanted(self, position: Position, city: City, target: City) -> i64:
        if self.amount is None:
            return self.held(city, self.holder(city, target))
        return count(self.amount, position, city, self.it(position, city, target))

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        held = self.held(city, self.holder(city, target))
        if held == 0:
            return []
        most = min(held, self._wanted(position, city, target), i64(_MOST))
        least = min(most, i64(1)) if self.up_to else most
        return [self.action(city, target, number) for number in range(least, most + 1)]

    def is_payable(self, position: Position, city: City) -> bool:
        wanted = 1 if self.up_to else self._wanted(position, city, city)
        return self.held(city, city) >= max(i64(1), wanted)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target, number = position.cities[first(action)], second(action)
        verb = "lose" if target is city else self.way.value
        return self.offered(f"{verb} {number} {self.unit(number)}", city, target)


_MOST: Final = 4095  # that an action can hold


def note(city: City, when: When, amount: i64) -> None:
    """Give the rest of a card its "that much", with no ability set off."""
    focus = city.refocus()
    focus.deeds = added({it: n for it, n in focus.deeds.items() if it is not when}, when, amount)


def range_of(said: Term) -> Range | None:
    """A price is paid by the City whose card it is."""
    if said.is_price and said.range is not None:
        raise said.refuse(
            "reads as a price, which is your own to pay. For two effects, write a comma."
        )
    if any(it.typed.endswith(("s'", "s’")) for it in said.marks.values() if it.kind == "city"):
        raise said.refuse('could be one City or all. Write "an opponent\'s" or "each opponent\'s".')
    names = [it for it in said.marks.values() if it.kind in {"city", "it", "crowd"}]
    for name in names:
        apart = name.joint or "give" in said.gap(name) or said.says("target", "its")
        if name.start >= said.end and not name.bound and apart:
            raise name.refuse("cannot be passed on to another City. Write each effect by itself.")
    told = said.kind == "must_spend" or any(it.start <= said.start for it in names)
    if told and any(it.kind == "or" for it in said.later[:1]):
        raise said.refuse(
            "leaves open who chooses. For the target's choice, write '… unless the target "
            "Spends 2'."
        )
    return said.range


# The Cities of a possessive. In "all of an opponent's Armor" the "all" is not of Cities.
OWNERS: Final[Rules] = {
    "owners": {
        "<=each|every> <cities>": lambda cities: Picked(cities, EVERY),
        "<targets>": lambda crowd: crowd if crowd.most == 1 else None,
    }
}


def portion(said: Term) -> Amount | None:
    """For a `Taking` whose phrase says a number, "all" or "any amount"."""
    return None if said.amount is None else said.quantity()


def is_up_to(said: Term) -> bool:
    """Whether the City picks the amount, as in "Steal up to 2 pips"."""
    return said.says("amount", "number") or "up" in said.said[:3]
