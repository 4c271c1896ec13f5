"""The fly-over: a straight move that Damages each opponent passed."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.damage import boosted, damage_text, dealing, take_damage
from cityscape.effects.move import relocate
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.phrases import FARTHEST, Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import Amount, guessed, hexes, in_play
from cityscape.effects.parts.rates import Rates
from cityscape.effects.spend import PAYMENT
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import AT_HEX, Action, Offer, first, make
from cityscape.table.footing import is_closed, toll
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class FlyOver(Effect):
    """Exactly ``hexes`` hexes, over anything."""

    hexes: int
    damage: Amount
    ignore_armor: bool = False

    def text(self) -> str:
        return f"Move {self.hexes} in a line, {damage_text(self.damage, self.ignore_armor)}"

    def explanation(self) -> str:
        hit = dealing(self.damage, "each opponent flown over", self.ignore_armor)
        return f"fly exactly {hexes(self.hexes)} in a straight line, and {hit}"

    def profile(self, guess: Guess) -> Profile:
        return Profile(
            move=self.hexes,
            damage=guessed(self.damage, guess),
            boosted=True,
            ignores_armor=self.ignore_armor,
            distances=(1, self.hexes - 1),
            bounded=isinstance(self.damage, int),
        )

    def choices(self, position: Position, city: City) -> list[Action]:
        grid = position.grid
        if city.rules.has(Trait.NO_MOVE) or city.rules.stride(self.hexes) < self.hexes:
            return []
        return [
            make(AT_HEX, city.index, place)
            for place in range(grid.size)
            if grid.distance(city.hex, place) == self.hexes
            and grid.in_line(city.hex, place)
            and position.can_enter(city, place)
            and position.city_at(place) is None
            and (not position.rules.rough or _can_fly(position, city, place))
        ]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        start, cost = city.hex, toll(position, city, city.hex, first(action))
        relocate(position, city, first(action))
        for other in position.cities:
            if other.seat != city.seat and position.grid.is_between(start, other.hex, city.hex):
                damage = boosted(city, in_play(self.damage, position, city, other))
                take_damage(position, other, damage, self.ignore_armor, city)
        if cost:
            position.schedule(PAYMENT, city, cost)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        words = f"fly to {position.grid.names[first(action)]}"
        return Offer(words, "choose where to fly", first(action), "Fly", only_a_hex=True)

    def is_move_or_attack(self) -> bool:
        return True

    def declined(self) -> str:
        return "decline to move"

    def why_skipped(self) -> str:
        return "has nowhere to move"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return rates.move + rates.damage * profile.damage // 2


def _can_fly(position: Position, city: City, place: Hex) -> bool:
    """It pays to leave and to land, and for nothing in between."""
    below = position.grid.sight_lines(city.hex, place)[0]
    if is_closed(position, city, place):
        return False
    return city.can_pay(toll(position, city, city.hex, place)) and all(
        position.ground_for(city, at).flown_over for at in below
    )


def _is_a_fly_over(move: Term, hit: Term) -> bool:
    return (
        move.kind == "move"
        and move.has("line")
        and not move.has("pushing")
        and hit.kind == "damage"
        and move.under == hit.under
    )


def _read(said: Term) -> FlyOver:
    hit = said.marks["damage"]
    for mark in (*said.marks.values(), *hit.marks.values()):
        if mark.kind in {"trail", "each", "no_terrain"} or mark is hit.marks.get("may"):
            raise mark.refuse("does not go with a fly-over. Give the Damage a Range.")
    if (
        said.says("up", "or")
        or "-" in "".join(said.said)
        or hit.has("city", "it", "crowd", "self", "highest")
        or hit.led_by("gain")
    ):
        raise hit.refuse(
            "needs a Range. With none it makes a fly-over, which goes the whole way and "
            f"hits each opponent passed: '{said.phrases.usage}'."
        )
    return FlyOver(said.count(2, FARTHEST), hit.quantity(), hit.has("no_armor"))


PHRASES: Final = Phrases(
    "fly_over",
    [],
    "Move 3 in a line, 3 Damage",
    _read,
    joins=_is_a_fly_over,
    tells=[When.DEALS, When.MOVES],
)
