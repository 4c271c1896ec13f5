"""Taking Armor away: losing it, stripping it, stealing it and handing it over."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.armor import Armor, gain_armor
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.measures import Has, Stat
from cityscape.effects.parts.performing import perform
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import (
    Amount,
    Bounded,
    Half,
    Per,
    Sum,
    explained,
    guessed,
    in_play,
)
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.taking import OWNERS, Taking, Way, is_up_to, note, portion, range_of
from cityscape.table.abilities import When
from cityscape.table.actions import DO, Action, Offer, first, make, second
from cityscape.table.position import City, Position
from cityscape.table.powers import happen


@dataclass(frozen=True)
class Strip(Taking):
    """It is no Damage."""

    def unit(self, amount: i64) -> str:
        return "Armor"

    def deed(self, whose: str) -> str:
        if self.way is Way.GIVEN:
            return f"lose {self.share(whose)}, which that City gains"
        verb = "lose" if self.range is None else "remove"
        return f"{verb} {self.share(whose)}" + ", and gain as much" * (self.way is Way.STOLEN)

    def profile(self, guess: Guess) -> Profile:
        armor: i64 = 0
        if self.way is Way.STOLEN:
            held = Has(True, Stat.ARMOR).guessed(guess)
            armor = held if self.amount is None else min(held, guessed(self.amount, guess))
        return Profile(armor=armor, reach=self.reach(), needs_target=self.range is not None)

    def could_pay(self, course: Course) -> bool:
        wanted = 1 if self.up_to or self.amount is None else guessed(self.amount, course)
        return course.armor_of(False) >= max(1, wanted)

    def follow(self, course: Course) -> list[Course]:
        own = self.is_own()
        held = course.armor_of(not own)
        if own and not held:
            course.skip()
        elif perform(course, self, self.same):
            taken = held if self.amount is None else min(held, guessed(self.amount, course))
            if own:
                course.armor -= taken
            else:
                course.struck += taken
            course.happen(When.STRIPS, taken)
        return []

    def held(self, city: City, holder: City) -> i64:
        return holder.armor

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        """An opponent with no Armor can still be the target, for the rest of the card."""
        found = super().ways(position, city, target)
        return found if found or self.is_own() else [self.action(city, target, 0)]

    def is_unwelcome(self, position: Position, city: City, action: Action) -> bool:
        idle = second(action) == 0 and not self.is_own()
        return idle or super().is_unwelcome(position, city, action)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target, amount = position.cities[first(action)], second(action)
        holder, receiver = self.holder(city, target), self.receiver(city, target)
        holder.armor -= amount
        city.refocus().did = amount > 0
        if holder is city:
            note(city, When.STRIPS, amount)
        else:
            happen(position, When.STRIPS, city, target, amount)
        self.stole(position, city, target, amount)
        if receiver is not None:
            gain_armor(position, receiver, amount)

    def why_skipped(self) -> str:
        return "has no Armor to lose" if self.range is None else super().why_skipped()

    def worth(self, rates: Rates, profile: Profile) -> i64:
        if profile.reach is None or self.is_own():
            return -rates.armor
        return rates.armor * rates.percent_in(profile.reach) // (50 if profile.armor else 100)

    def terms(self) -> dict[str, str]:
        return super().terms() | {"Remove Armor": "It is no Damage."}


def _read(said: Term) -> Strip:
    way = {"steal_armor": Way.STOLEN, "give_armor": Way.GIVEN}.get(said.kind, Way.LOST)
    span, amount = range_of(said), portion(said)
    if said.says("half") and amount is None:
        up = any(it is True for it in said.values)
        amount = Half(Has(span is not None and way is not Way.GIVEN, Stat.ARMOR), up)
    elif amount is None and way is not Way.LOST and not said.says("all", "any", "your", "its"):
        whole = said.says("city", "opponent", "target") and not said.says("from", "to")
        if not whole:
            raise said.refuse("needs to say how much: a number, 'half' or 'all'.")
    return Strip(amount, is_up_to(said), range=span, way=way)


@dataclass(frozen=True)
class SetArmor(Effect):
    amount: Amount

    def explanation(self) -> str:
        return f"gain or lose Armor, until you have {explained(self.amount, 'Armor')}"

    def profile(self, guess: Guess) -> Profile:
        gained = guessed(self.amount, guess) - Has(False, Stat.ARMOR).guessed(guess)
        return Profile(armor=max(i64(0), gained))

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index, in_play(self.amount, position, city))]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.armor = min(city.armor, first(action))
        gain_armor(position, city, first(action) - city.armor)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer(f"set its Armor to {first(action)}")


def _doubled(said: Term) -> Armor:
    held = Has(False, Stat.ARMOR)
    if said.amount is None:
        return Armor(held)
    return Armor(Sum(Bounded(Per(2, held), said.count()), held, -1))


_SOME: Final = "((up to)? {n}|{x:x} {points} | all|half | any amount)"
_ARMOR: Final = "current|remaining? armor {x:x}?"


def _of_another(verb: str) -> list[str]:
    return [
        f"{verb} {_SOME}? of? {_ARMOR} (from|of|on|off 1? {{target}})? {{x:x}}? <rounding>?",
        f"{verb} {_SOME}? of? {_ARMOR} from|of|on|off <targets> <rounding>?",
        f"{verb} {_SOME}? of? ({{target}} | {{it:its}}) {_ARMOR} <rounding>?",
        f"{verb} ({_SOME} of)? <owners> {_ARMOR} <rounding>?",
    ]


_STRIP: Final = "remove|removes|strip|strips|destroy|destroys|shred|break"
LOSE: Final = Phrases(
    "lose_armor",
    [
        f"lose|loses|discard|sacrifice {_SOME}? of? (your|{{it:its}} own?)? {_ARMOR} <rounding>?",
        f"{_STRIP} {_SOME}? of? your own? {_ARMOR} <rounding>?",
        f"spend {_SOME} of? your? {_ARMOR} <rounding>?",
    ],
    "Lose 2 Armor: Move 2",
    _read,
    Aim.EITHER,
    lead="({you} | {it}) must?",
    tells=[When.STRIPS],
    cue="armor",
    is_a_price=True,
)
PHRASES: Final = Phrases(
    "strip",
    [*_of_another(_STRIP), f"strip {{target}} of {_SOME}? of? its? {_ARMOR} <rounding>?"],
    "Range 1-2, Remove all Armor from a City",
    _read,
    Aim.CITY,
    tells=[When.STRIPS],
    rules=OWNERS,
    cue="armor",
)
STEAL: Final = Phrases(
    "steal_armor",
    [*_of_another("steal"), f"<=take|takes> {_SOME} of? {_ARMOR} from 1? {{target}} <rounding>?"],
    "Range 1-2, Steal 2 Armor from an opponent",
    _read,
    Aim.CITY,
    words={"steal": "steals"},
    tells=[When.STEALS],
    cue="armor",
)
_OF_YOURS: Final = f"({_SOME} of?)? your own? {_ARMOR}"
GIVE: Final = Phrases(
    "give_armor",
    [
        f"(give {_OF_YOURS} | transfer|move|pass {_SOME}? of? your? {_ARMOR}) (from you)? to 1?"
        " {target} <rounding>?",
        f"give {{target}} {{placed}}? {_OF_YOURS} <rounding>?",
    ],
    "Range 1-2, Give all your Armor to an ally",
    _read,
    Aim.CITY,
    lead="{you}",
    tells=[When.STRIPS],
    cue="armor",
)
DOUBLE: Final = Phrases(
    "double_armor",
    ["double your current? armor (,|[? (up to)? to? max|maximum of? {n} ]?)?"],
    "Double your Armor",
    _doubled,
    tells=[When.GAINS_ARMOR],
    cue="double",
)
SET: Final = Phrases(
    "set_armor",
    ["set your armor (to {n} | to? {x:x})", "your armor becomes {n}|{x:x}"],
    "Set your Armor to 4",
    lambda said: SetArmor(said.quantity()),
    cue="armor",
)
