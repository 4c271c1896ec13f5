"""A City may pay to stop an effect, as in "4 Damage unless the target Spends 2"."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.damage import Damage
from cityscape.effects.flow.conditional import If
from cityscape.effects.flow.targeting import Targeting
from cityscape.effects.parts.clause import in_a_sentence
from cityscape.effects.parts.conditions import Condition
from cityscape.effects.parts.measures import Has, Stat
from cityscape.effects.parts.phrases import LARGEST, Aim, Phrases, Term
from cityscape.effects.parts.quantities import Quantity, target_in_focus
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.sets import Cities
from cityscape.effects.parts.targets import ANYWHERE, Whom
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.effects.spend import PAYMENT
from cityscape.table.abilities import When
from cityscape.table.actions import DECLINE, Action, Offer, make, verb_of
from cityscape.table.position import City, Position, Task

_DECIDED: Final = Has(False, Stat.DID)


@dataclass(frozen=True)
class Unpaid(Condition):
    """Only `Unless` can ask it. It is an ``outcome``, so it is never worked into an amount."""

    of_it: bool
    amount: int
    outcome: Quantity = _DECIDED

    def explanation(self) -> str:
        return f"{'that City does' if self.of_it else 'you do'} not Spend {self.amount}"

    def is_about_it(self) -> bool:
        return self.of_it

    def usual(self) -> int:
        return 1

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        raise NotImplementedError


@dataclass(frozen=True)
class Unless(If):
    def unpaid(self) -> Unpaid:
        assert isinstance(self.condition, Unpaid)
        return self.condition

    def explanation(self) -> str:
        payer = "that City" if self.unpaid().of_it else "you"
        text = f"{payer} may Spend {self.unpaid().amount}; if not: {in_a_sentence(self.then)}"
        return f"{text}; if so: {in_a_sentence(self.otherwise)}" if self.otherwise else text

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Demanding(self, then)


class Demanding(ClauseTask):
    def __init__(self, clause: Unless, then: ClauseTask | None) -> None:
        super().__init__(clause, then)
        self.unpaid = clause.unpaid()
        self.answer = Answer(self)

    def lapse(self, position: Position, city: City, value: i64) -> None:
        payer = target_in_focus(position, city) if self.unpaid.of_it else city
        self.go_on(position, city)
        if payer is not None:
            position.schedule(self.answer, payer, city.index)

    def is_possible(self, position: Position, city: City) -> bool:
        return any(run.leads_to_anything(position, city) for run in self.runs)

    def own_worth(self, rates: Rates) -> i64:
        """The payer takes whichever is better for it."""
        worth, price = self.runs[0].worth(rates), rates.pip * self.unpaid.amount
        return min(worth, price) if self.unpaid.of_it else max(worth, -price)


class Answer(Task):
    """The payer's decision. The job's value is the City whose card it is."""

    def __init__(self, demanding: Demanding) -> None:
        super().__init__()
        self.demanding = demanding
        self.may_add_pips = True

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        amount = self.demanding.unpaid.amount
        if not city.can_pay(amount):
            return []
        return [*PAYMENT.ways(position, city, amount), make(DECLINE, city.index)]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        if verb_of(action) == DECLINE:
            self.lapse(position, city, value)
            return
        for run in self.demanding.runs[1:]:
            position.schedule(run, position.cities[value])
        PAYMENT.apply(position, city, 0, action)

    def lapse(self, position: Position, city: City, value: i64) -> None:
        position.schedule(self.demanding.runs[0], position.cities[value])

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        declines = verb_of(action) == DECLINE
        return Offer("decline to Spend") if declines else PAYMENT.offer(position, city, action)


def _read(said: Term) -> Unless | Targeting:
    span, price = said.reach(), said.values[-1]
    demand = Unless(Unpaid(True, price), (Damage(said.quantity(), span, same=True),))
    if said.same:
        return demand
    return Targeting(Cities(Whom.OPPONENT, None if span == ANYWHERE else span), (demand,))


_OR_ELSE: Final = "(must | has to) spend <ransom> or else? gain|suffer {n} damage"
PHRASES: Final = Phrases(
    "spend_or_damage",
    [f"{{target}} {{placed}}? {_OR_ELSE}", f"<targets> {_OR_ELSE}"],
    "Range 1-2, Target must Spend 2 or take 4 Damage",
    _read,
    Aim.OPPONENT,
    lead="",
    tells=[When.DEALS],
    rules={"ransom": {"{n} pip|pips?": lambda n: n if 1 <= n <= LARGEST else None}},
    cue="spend",
)
