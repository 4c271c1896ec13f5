"""New dice from the pile, for another City or several at once."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.flow.repeat import Repeat
from cityscape.effects.gain_die import GainDie, gain_die
from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.targets import Range, Reach, Whom
from cityscape.table.abilities import When
from cityscape.table.actions import HELP, Action, Offer, first, make
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class GiveDie(Aimed):
    pips: int
    range: Range

    def explanation(self) -> str:
        return f"give {self.target_explanation(self.range)} a die showing {self.pips} from the pile"

    def profile(self, guess: Guess) -> Profile:
        reach = Reach(self.range, self.whom, attack=False)
        return Profile(takes_die=self.whom is not Whom.OPPONENT, reach=reach, needs_target=True)

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        return [make(HELP, city.index, target.index)] if position.pile else []

    def resolve(self, position: Position, city: City, action: Action) -> None:
        gain_die(position, position.cities[first(action)], self.pips)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target = position.cities[first(action)]
        return Offer(f"give a new [{self.pips}] to {target.name}", hex=target.hex, mark="Give")

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return rates.of(profile) * rates.gift // 100


def _several(said: Term) -> Repeat:
    times: int = said.values[0]
    return Repeat(times, (GainDie(said.values[1]),))


_DIE: Final = "1? new? resource? {pips} resource? die? (from pile|supply)?"
PHRASES: Final = Phrases(
    "give_die",
    [
        f"{{you}} give {{target}} {{placed}}? {_DIE}",
        f"{{you}} give {_DIE} to 1? {{target}}",
        f"{{city}} {{placed}}? gain {_DIE}",
        f"{{you}} give <targets> {_DIE}",
        f"<targets> gain {_DIE}",
    ],
    "Range 1-3, Give an ally a [2]",
    lambda said: GiveDie(said.count(1, 6), said.reach()),
    Aim.CITY,
    lead="",
    cue="ally city opponent target it",
)
SEVERAL: Final = Phrases(
    "gain_die_times",
    ["gain <two_or_more> new? <new_dice>"],
    "Gain two [1]s",
    _several,
    lead="{you}",
    tells=[When.PICKS_UP],
    rules={
        "two_or_more": {"{n}": lambda n: n if 2 <= n <= 6 else None},
        "new_dice": {
            "({pips} s? resource? die? | resource? die showing|at|worth {n}|{pips} each?)": (
                lambda n: n if 1 <= n <= 6 else None
            )
        },
    },
    cue="gain",
)
