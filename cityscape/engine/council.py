"""The Council: a City rolls its die, and follows the arrows.

The rolled side *waits*. Resolving a side marks it as used, and the sides that its arrows point at
then wait in its place, if they can still resolve. With none waiting, the chain is over.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.spend import PAYMENT
from cityscape.table import sides
from cityscape.table.actions import REROLL, RESOLVE, SHIFT, Action, make
from cityscape.table.position import City, Position, Task
from cityscape.table.rolls import CITY_DIE_ROLL, COUNCIL

# Lies under a face's clauses, so that whatever they set off belongs to the Council too.
_END_OF_FACE: Final = Task(COUNCIL)


def begin_council(position: Position, city: City) -> None:
    city.may_reroll = city.may_shift = True
    position.schedule(CITY_DIE_ROLL, city)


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
    if city.may_reroll and city.rerolls:
        found.append(make(REROLL, city.index))


def reroll(position: Position, city: City) -> None:
    city.rerolls -= 1
    city.waiting = sides.NONE
    position.schedule(CITY_DIE_ROLL, city)


def shift(position: Position, city: City, side: i64) -> None:
    city.waiting = sides.only(side)
    city.may_shift = False
    position.schedule(PAYMENT, city, position.rules.shift_cost)


def resolve_side(position: Position, city: City, side: i64) -> None:
    """Mark the side, and resolve its face. The sides that its arrows can still reach then wait."""
    mount = city.mount(side)
    city.may_reroll = city.may_shift = False
    city.mark_resolved(side)
    city.waiting = sides.NONE
    for pointed_at in mount.towards:
        if city.resolutions_left(pointed_at) > 0:
            city.waiting = sides.including(city.waiting, pointed_at)
    if mount.face.task is not None and city.rules.may_use(mount.face.index):
        position.schedule(_END_OF_FACE, city)
        position.schedule(mount.face.task, city)
