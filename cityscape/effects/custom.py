"""A clause that the user wrote in Python, as an effect like any other."""

from dataclasses import dataclass, field, replace
from typing import Final

from mypy_extensions import i64

from cityscape.effects.custom_code import ClauseError, Definition, defined
from cityscape.effects.custom_table import perform
from cityscape.effects.parts import quantities
from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import MID_GAME, Guess, Profile
from cityscape.effects.parts.quantities import Amount, guessed, in_play, printed
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.targets import ANYWHERE, Range, Reach, Whom
from cityscape.effects.parts.tasks import ClauseTask, EffectTask
from cityscape.table.actions import DO, HARM, HELP, Action, Offer, first, make, second
from cityscape.table.position import City, Position
from cityscape.table.rules import TableRules


@dataclass(frozen=True)
class Custom(Aimed):
    """Its ``wording``, such as ``Siphon {n}``, finds its function. A game keeps the one it has."""

    wording: str
    amount: Amount | None = None
    range: Range | None = None
    kept: Definition | None = field(default=None, kw_only=True, compare=False, repr=False)

    def definition(self) -> Definition:
        made = self.kept or defined(self.wording)
        if (made.ranged, made.counted) != (self.range is not None, self.amount is not None):
            raise ClauseError(
                f"The clause {made.wording!r} has gained or lost its Range or its number since a "
                "card was written with it. Write that card's text again."
            )
        if Whom.ANY not in (self.whom, made.whom) and self.whom is not made.whom:
            raise ClauseError(
                f"The clause {made.wording!r} is for {made.targets}, and a card uses it on "
                f'{self.whom.value}. Define it with targets="any", or change the card.'
            )
        return made

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return Performing(replace(self, kept=self.definition()), then, self.same)

    def _words(self) -> str:
        amount = self.amount
        return (
            self.wording if amount is None else printed(amount, self.wording.replace("{n}", "{}"))
        )

    def _whom(self) -> Whom:
        return self.definition().whom if self.whom is Whom.ANY else self.whom

    def text(self) -> str:
        narrowed = self.same or self.whom is not Whom.ANY
        return self._words() + f" on {self.target_text()}" * narrowed

    def optional_text(self) -> str:
        return f"You may {self.text()}"

    def explanation(self) -> str:
        told, whom = self.definition().explanation, self._whom()
        if told:
            told = told.replace("{n}", quantities.said(self.amount or 0))
            aim = self.range and self.target_explanation(self.range, whom)
            return f"choose {aim}, and {told}" if aim and not self.same else told
        text = f"play your own clause “{self._words()}”"
        return f"{text} on {self.target_explanation(self.range, whom)}" if self.range else text

    def profile(self, guess: Guess) -> Profile:
        made = self.definition()
        gives = made.yields(guessed(self.amount or 0, guess))
        hostile = made.whom is Whom.OPPONENT
        return Profile(
            damage=gives["damage"],
            armor=gives["armor"],
            charge=gives["charge"],
            spend=gives["spend"],
            move=gives["move"],
            push=gives["push"],
            reach=None if self.range is None else Reach(self.range, self._whom(), hostile),
            needs_target=True,
            on_trust=True,
        )

    def _harms(self) -> bool:
        made = self.kept or self.definition()
        if made.whom is not Whom.ANY:
            return made.whom is Whom.OPPONENT
        gives = made.yields(guessed(self.amount or 0, MID_GAME))
        return gives["damage"] + gives["push"] > 0

    def choices(self, position: Position, city: City) -> list[Action]:
        amount = in_play(self.amount or 0, position, city)
        return [make(DO, city.index, city.index, amount)] if self.range is None else []

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        amount = in_play(self.amount or 0, position, city, target)
        return [make(HARM if self._harms() else HELP, city.index, target.index, amount)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        attack = self.range not in (None, ANYWHERE) and self._whom() is Whom.OPPONENT
        target = position.cities[first(action)]
        perform(self.definition(), position, city, target, second(action), attack)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        words = self.definition().wording.replace("{n}", str(second(action)))
        if self.range is None:
            return Offer(words)
        target = position.cities[first(action)]
        return Offer(f"{words} on {target.name}", hex=target.hex, mark="Target")

    def worth(self, rates: Rates, profile: Profile) -> i64:
        misdirected = self._whom() is (Whom.ALLY if self._harms() else Whom.OPPONENT)
        return 0 if misdirected else rates.of(profile)


class Performing(EffectTask):
    def linked(self, rules: TableRules) -> None:
        """The user's code may read the chain, which only a lively ruleset remembers."""
        rules.lively = True
        self.notated = False


def _own_aim(said: Term) -> Aim:
    return Aim.CITY if defined(said.wording).ranged else Aim.SELF


def _read(said: Term) -> Custom:
    made = defined(said.wording)
    if made.whom is not Whom.ANY and not said.same and said.whom not in {Whom.ANY, made.whom}:
        raise said.refuse(
            f'is a clause for {made.targets}. For {said.whom.value}, define it with targets="any".'
        )
    if made.whom is not Whom.ANY or said.same:
        said.whom = Whom.ANY
    amount = said.quantity() if made.counted else None
    return Custom(made.wording, amount, said.reach() if made.ranged else None)


_OWN: Final = "({own_clause} | {counted_clause} .. {value} | {amount} .. {counted_clause}) {points}"
PHRASES: Final = Phrases(
    "custom",
    [f"{_OWN} ({{placed}}? (from|of {{target}} | at {{it}}))?"],
    "Range 1-2, Siphon 2",
    _read,
    _own_aim,
    lead="({gain} | {you})",
    after={"city": f"to|for {_OWN}"},
)
