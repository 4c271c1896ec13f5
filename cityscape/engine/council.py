"""The Council: a City rolls its die, and follows the arrows.

The rolled side *waits*. Resolving a side marks it as used, and the sides that its arrows point at
then wait in its place, if they can still resolve. With none waiting, the chain is over.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.spend import PAYMENT
from cityscape.table import sides
from cityscape.table.abilities import Trait, When
from cityscape.table.actions import REROLL, RESOLVE, SHIFT, Action, make
from cityscape.table.faces import follow_arrows, resolve_face
from cityscape.table.pending import Pending, is_awaited, packed
from cityscape.table.position import City, Position
from cityscape.table.powers import happen
from cityscape.table.rolls import COUNCIL, roll_city_die


def begin_council(position: Position, city: City) -> None:
    if not city.rules.has(Trait.NO_ROLL):
        city.may_reroll = city.may_shift = True
        if is_awaited(position, When.WOULD_ROLL, city):
            position.schedule(_ROLLING, city, packed(city))
            happen(position, When.WOULD_ROLL, city)
        else:
            roll_city_die(position, city)


class Rolling(Pending):
    def happens(
        self, position: Position, city: City, other: City | None, amount: i64, flags: i64
    ) -> None:
        roll_city_die(position, city)


_ROLLING: Final = Rolling(COUNCIL)


def add_council_orders(position: Position, city: City, found: list[Action]) -> None:
    """A waiting side must be resolved, and the owner picks among several.

    Before the first side, the City may Reroll, or pay to shift the die to a touching side.
    """
    may_shift = city.may_shift and city.can_pay(position.rules.shift_cost)
    for side in range(i64(1), 7):
        if city.waits_for(side):
            found.append(make(RESOLVE, city.index, side))
        elif may_shift and not city.waits_for(sides.opposite(side)):
            found.append(make(SHIFT, city.index, side))
    if city.may_reroll and city.rerolls and not city.rules.has(Trait.NO_REROLL):
        found.append(make(REROLL, city.index))


def reroll(position: Position, city: City) -> None:
    city.rerolls -= 1
    roll_city_die(position, city)
    happen(position, When.REROLLS, city)


def shift(position: Position, city: City, side: i64) -> None:
    city.waiting = sides.only(side)
    city.may_shift = False
    position.schedule(PAYMENT, city, position.rules.shift_cost)


def resolve_side(position: Position, city: City, side: i64) -> None:
    """Mark the side, and resolve its face. The sides that its arrows can still reach then wait."""
    by_arrow = city.has_used_a_side()
    city.may_reroll = city.may_shift = False
    city.mark_resolved(side)
    city.waiting = sides.NONE
    resolve_face(position, city, side, by_arrow)
    follow_arrows(city, side)
