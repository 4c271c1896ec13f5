"""Taking pips away with no Damage: losing them, stealing them and handing them over."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.dice.chosen import DICE, THEIRS, Chosen, OnDice, chosen, is_guarded, on_dice
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import MID_GAME, Guess, Profile
from cityscape.effects.parts.quantities import Amount, count, explained, guessed
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.taking import Handling, Taking, Way, is_up_to, portion, range_of
from cityscape.effects.spend import PAYMENT, Drain, lose_pips
from cityscape.table import generator
from cityscape.table.abilities import When
from cityscape.table.actions import (
    CHARGE_ONE,
    SUFFER,
    Action,
    Offer,
    first,
    make,
    second,
    third,
)
from cityscape.table.generator import Dice
from cityscape.table.position import City, Position, Task

_LOSING: Final = Drain(SUFFER, "lose {}", "choose the pips to lose")


@dataclass(frozen=True)
class LosePips(Taking):
    """They leave as for a Spend, which they are if the City ``spends``. It is never fatal."""

    spends: bool = False

    def unit(self, amount: i64) -> str:
        return "pip" if amount == 1 else "pips"

    def deed(self, whose: str) -> str:
        if self.is_own():
            return f"lose {self.share(whose)}{_whither(self.way)}"
        verb = "Spend" if self.spends else "give up"
        return f"make that City {verb} {self.share('its')}, as it chooses{_whither(self.way)}"

    def profile(self, guess: Guess) -> Profile:
        pips = guessed(self.amount or 0, guess)
        return _profile(self, pips)

    def held(self, city: City, holder: City) -> i64:
        return 0 if is_guarded(city, holder) else generator.total(holder.dice)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target, amount = position.cities[first(action)], second(action)
        _hand_over(self, position, city, target, amount)
        position.schedule(PAYMENT if self.spends else _LOSING, self.holder(city, target), amount)

    def why_skipped(self) -> str:
        return "has no pips to lose" if self.range is None else super().why_skipped()

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return _worth(self, rates, profile, guessed(self.amount or 0, MID_GAME))


@dataclass(frozen=True)
class Lower(OnDice):
    """Each of the dice loses so much, or all that it shows. Nothing spills over to another."""

    amount: Amount
    up_to: bool = False

    def deed(self, whose: str) -> str:
        pips = "up to " * self.up_to + explained(self.amount, "pip" if self.amount == 1 else "pips")
        return f"take {pips} off {self.dice.explanation(whose)}{_whither(self.way)}"

    def profile(self, guess: Guess) -> Profile:
        return _profile(self, guessed(self.amount, guess))

    def numbers(self, position: Position, city: City, target: City) -> list[i64]:
        most = min(count(self.amount, position, city, self.it(position, city, target)), i64(6))
        return list(range(1, most + 1)) if self.up_to and most else [most]

    def ways(self, position: Position, city: City, target: City) -> list[Action]:
        """With "up to", no more is offered than the dice show."""
        picks = self.dice.picks(self.holder(city, target).dice)
        found = super().ways(position, city, target)
        if not self.up_to or self.dice.theirs:
            return found
        return [it for it in found if second(it) <= generator.listed(picks[third(it)])[0]]

    def is_payable(self, position: Position, city: City) -> bool:
        least = self.numbers(position, city, city)[0]
        picks = self.dice.picks(city.dice) if super().is_payable(position, city) else []
        return len(picks) > 0 and all(generator.lowest(it) >= least for it in picks)

    def act(self, position: Position, city: City, target: City, dice: Dice, number: i64) -> None:
        holder = self.holder(city, target)
        left = generator.of([pips - number for pips in generator.listed(dice)])
        _hand_over(self, position, city, target, generator.total(dice) - generator.total(left))
        lose_pips(position, holder, holder.dice - dice + left)

    def words(self, dice: str, number: i64) -> str:
        return f"{'take' if self.way is Way.LOST else self.way.value} {number} off {dice}"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return _worth(self, rates, profile, guessed(self.amount, MID_GAME))


def _whither(way: Way) -> str:
    if way is Way.LOST:
        return ""
    return ", and add as many to your dice" if way is Way.STOLEN else ", which that City gains"


def _profile(effect: Handling, pips: i64) -> Profile:
    return Profile(
        charge=0 if effect.way is Way.LOST else pips,
        spend=pips if effect.is_own() else 0,
        reach=effect.reach(),
        needs_target=effect.range is not None,
    )


def _worth(effect: Handling, rates: Rates, profile: Profile, pips: i64) -> i64:
    if profile.reach is None or effect.is_own():
        return rates.pip * (profile.charge - pips)
    each = rates.pip * profile.charge + rates.damage * pips
    return each * rates.percent_in(profile.reach) // 100


def _hand_over(effect: Handling, position: Position, city: City, target: City, pips: i64) -> None:
    effect.stole(position, city, target, pips)
    receiver = effect.receiver(city, target)
    if receiver is not None:
        position.schedule(_RECEIVING, receiver, pips)


class Receiving(Task):
    """A City puts ``value`` pips on a die of its choice, and what does not fit on another."""

    def __init__(self) -> None:
        super().__init__()
        self.may_add_pips = True

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return [
            make(CHARGE_ONE, city.index, pips, min(value, generator.HIGHEST - pips))
            for pips in range(i64(1), generator.HIGHEST)
            if value > 0 and generator.showing(city.dice, pips)
        ]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        city.dice = generator.raise_one(city.dice, first(action), second(action))
        position.schedule(self, city, value - second(action))

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        return Offer(f"add {second(action)} to [{first(action)}]", "choose where the pips go")


_RECEIVING: Final = Receiving()


def _way(said: Term) -> Way:
    return {"steal_pips": Way.STOLEN, "give_pips": Way.GIVEN}.get(said.kind, Way.LOST)


def _read(said: Term) -> LosePips | Lower:
    span, way = range_of(said), _way(said)
    if any(isinstance(it, Chosen) for it in said.values):
        dice = chosen(said)
        up_to = is_up_to(said) and not dice.up_to
        return Lower(said.quantity(), up_to, dice=dice, range=span, way=way)
    spends = said.kind == "must_spend"
    return LosePips(portion(said), is_up_to(said), spends, range=span, way=way)


_N: Final = "(up to)? {n}|{x:x}"
_PIPS: Final = "pip|pips|resource|resources"
_SOME: Final = f"({_N} {_PIPS} | {_PIPS} {{x:x}} | any number|amount of {_PIPS})"
_OFF: Final = f"{_N} {_PIPS}? from|off of?"
_LOWER: Final = "lower|lowers|reduce|reduces|decrease|decreases"
PHRASES: Final = Phrases(
    "lose_pips",
    [
        f"lose|loses|discard|discards {_SOME} (from your|its generator)?",
        f"remove|destroy|drain {_SOME} from ({{target}} | {{it:its}}) generator?",
        f"remove|destroy|drain {_SOME} from <targets>",
        *on_dice(f"lose|loses|remove|removes|subtract|drain {_OFF}"),
        *on_dice(_LOWER, f"by {_N} each?"),
        *on_dice("", f"lose|loses {_N} {_PIPS}? each?"),
    ],
    "Range 1-2, Target loses 2 pips",
    _read,
    Aim.EITHER,
    lead="({you} | {it}) must?",
    rules=DICE,
    cue="pip pips resource resources die s",
    is_a_price=True,
)
MUST_SPEND: Final = Phrases(
    "must_spend",
    [
        f"{{target}} {{placed}}? (must | has to) spend {{n}}|{{x:x}} {_PIPS}?",
        f"({{city}} | {{it:attacker}}) {{placed}}? <=spends|pays> {{n}}|{{x:x}} {_PIPS}?",
        f"<targets> must spend {{n}}|{{x:x}} {_PIPS}?",
        f"<targets> <=spends|pays> {{n}}|{{x:x}} {_PIPS}?",
        f"force|make {{target}} {{placed}}? to? spend {{n}}|{{x:x}} {_PIPS}?",
    ],
    "Range 1-2, Target must Spend 2",
    _read,
    Aim.CITY,
    lead="",
    cue="spend",
)
STEAL: Final = Phrases(
    "steal_pips",
    [
        f"steal ({_SOME} | {_N}) (from 1? {{target}} generator?)? {{x:x}}?",
        f"steal ({_SOME} | {_N}) from <targets>",
        *on_dice(f"steal {_OFF}"),
        f"steal {_N} charge (from 1? {{target}})?",
        f"<=take|takes> {_N} {_PIPS}|charge from 1? {{target}} generator?",
        *on_dice(f"<=take|takes> {_OFF}", whose=THEIRS),
    ],
    "Range 1-2, Steal 2 from a City's highest die",
    _read,
    Aim.CITY,
    tells=[When.STEALS],
    rules=DICE,
    cue="steal gain",
)
GIVE: Final = Phrases(
    "give_pips",
    [
        f"give|transfer|move|pass ({_SOME} | {_N} of your {_PIPS}) "
        "(from you | from your generator)? to 1? {target}",
        f"give {{target}} {{placed}}? ({_SOME} | {_N} of your {_PIPS})",
        *on_dice(f"give|transfer|move|pass {_OFF}", "to 1? {target}", "your own?"),
    ],
    "Range 1-3, Give 2 pips to an ally",
    _read,
    Aim.CITY,
    lead="{you}",
    rules=DICE,
    cue="give transfer move pass",
)
