"""What Armor and Charge share: either can be for the City, for another in Range, or for both."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum

from mypy_extensions import i64

from cityscape.effects.parts.clause import Aimed, Clause
from cityscape.effects.parts.phrases import Term
from cityscape.effects.parts.quantities import Amount, in_play
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.targets import Range, Reach, Whom
from cityscape.table.actions import HELP, Action, Offer, first, make
from cityscape.table.position import City, Position


class Recipient(Enum):
    SELF = "self"
    OTHER = "another City"
    BOTH = "you and another City"


@dataclass(frozen=True)
class Gift(Aimed):
    """It has a Range exactly when another City receives it. For both, the other is optional."""

    amount: Amount
    recipient: Recipient = Recipient.SELF
    range: Range | None = None

    @abstractmethod
    def gift_text(self) -> str:
        """What is given, as a card prints it."""
        raise NotImplementedError

    def is_for_self(self) -> bool:
        return self.recipient is not Recipient.OTHER

    def receivers(self) -> i64:
        """How many Cities of the owner's side get it."""
        other = self.recipient is not Recipient.SELF and self.whom is not Whom.OPPONENT
        return i64(self.is_for_self()) + i64(other)

    def reach(self) -> Reach | None:
        return None if self.range is None else Reach(self.range, self.whom, attack=False)

    def text(self) -> str:
        if self.recipient is Recipient.SELF:
            return self.gift_text()
        if self.recipient is Recipient.OTHER:
            return f"Give {self.target_text()} {self.gift_text()}"
        return f"You and {self.target_text()} gain {self.gift_text()}"

    def optional_text(self) -> str:
        if self.recipient is Recipient.BOTH:
            return self.text().replace(" gain ", " may gain ", 1)
        return super().optional_text()

    def text_after(self, last: Clause | None, alone: bool) -> str:
        """The second gift of "Give an ally +2 Armor and Charge 1" needs no words of its own."""
        alike = isinstance(last, Gift) and last.recipient is self.recipient
        if alike and self.same and not self.optional:
            return f" and {self.gift_text()}"
        return super().text_after(last, alone)

    def text_as_option_after(self, last: Clause) -> str:
        """In "Give an ally Charge 1 or +2 Armor" the Armor would seem to be the ally's."""
        given = isinstance(last, Gift) and last.whom is not Whom.ANY
        return "you gain " * (given and self.range is None and not self.optional)

    def giving(self, gift: str) -> str:
        """Its explanation, given that of what is received."""
        if self.range is None:
            return f"gain {gift}"
        both = self.recipient is Recipient.BOTH
        text = f"give {'yourself and ' * both}{self.target_explanation(self.range)}: {gift}"
        return text if self.whom is Whom.ALLY else f"{text} (you need not help an opponent)"

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        amount = in_play(self.amount, position, city, target)
        return [make(HELP, city.index, target.index, amount)]

    def offer_to_give(self, position: Position, action: Action, gift: str) -> Offer:
        target = position.cities[first(action)]
        words = f"give {gift} to {'itself and ' * self.is_for_self()}{target.name}"
        return Offer(words, hex=target.hex, mark="Give")

    def shared(self, rates: Rates, worth: i64) -> i64:
        """The worth of the gift to one City, for all who are likely to get it."""
        reach = self.reach()
        ally = 0 if reach is None or reach.opponents_only else rates.percent_in(reach)
        return worth * (ally * rates.gift // 100 + (100 if self.is_for_self() else 0)) // 100


def recipient(said: Term) -> Recipient:
    if said.range is None:
        return Recipient.SELF
    return Recipient.BOTH if said.has("both") else Recipient.OTHER
