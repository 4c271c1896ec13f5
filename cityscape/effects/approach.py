"""A move towards another City, or away from it."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.move import Move, without_more
from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Aim, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import Amount, guessed, hexes
from cityscape.effects.parts.targets import Range, Reach
from cityscape.table.abilities import When
from cityscape.table.actions import HARM, HELP, MOVE, Action, Offer, first, make, second, verb_of
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Approach(Aimed):
    """Every hex of it leads nearer, or ``away``. It rams nobody."""

    range: Range
    hexes: Amount
    away: bool

    def explanation(self) -> str:
        way = "farther from" if self.away else "nearer to"
        far = f"{'up to ' * (self.hexes != 1)}{hexes(self.hexes)}"
        return f"move {far}, each {way} {self.target_explanation(self.range)}"

    def profile(self, guess: Guess) -> Profile:
        reach = Reach(self.range, self.whom, attack=False)
        return Profile(move=guessed(self.hexes, guess), reach=reach, needs_target=True)

    def _moves(self, position: Position, city: City, target: City) -> list[Action]:
        grid, sign = position.grid, 1 if self.away else -1
        start = grid.distance(city.hex, target.hex)
        return [
            without_more(it)
            for it in Move(self.hexes).choices(position, city)
            if verb_of(it) == MOVE
            and sign * (grid.distance(first(it), target.hex) - start)
            == grid.distance(city.hex, first(it))
        ]

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        verb: i64 = HELP if target.seat == city.seat else HARM
        size = len(self._moves(position, city, target))
        return [make(verb, city.index, target.index, at) for at in range(size)]

    def _move(self, position: Position, city: City, action: Action) -> Action:
        return self._moves(position, city, position.cities[first(action)])[second(action)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        Move(self.hexes).resolve(position, city, self._move(position, city, action))

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        move = Move(self.hexes).offer(position, city, self._move(position, city, action))
        way = f"{'away from' if self.away else 'towards'} {position.cities[first(action)].name}"
        return Offer(f"{move.text} {way}", move.prompt, move.hex, move.mark)

    def is_move_or_attack(self) -> bool:
        return True

    def declined(self) -> str:
        return "decline to move"

    def why_skipped(self) -> str:
        return "cannot move that way"


def _read(said: Term) -> Approach:
    return Approach(said.reach(), said.distance(), said.says("from"))


_MOVE: Final = "move|retreat|step (up to)? {n}|{x:x}? tile? directly|straight?"
_WAY: Final = "(toward|towards | closer|nearer to | away from)"
PHRASES: Final = Phrases(
    "approach",
    [f"{_MOVE} {_WAY} {{target}}", f"{_MOVE} {_WAY} <targets>"],
    "Range 1-3, 2 Damage, Move 1 away from the target",
    _read,
    Aim.CITY,
    tells=[When.MOVES],
    cue="toward towards closer nearer away",
)
