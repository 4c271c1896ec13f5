"""When a card may do what the net cannot read off the table, so that the expert must try it out.

Trying is slower and noisier than the net's word. So it is kept for the moments that such a card
waits for, or a what-if on any card would also measure a change in how the expert plays.
"""

from typing import Final

from cityscape.table.abilities import When
from cityscape.table.position import City, Position
from cityscape.table.powers import Power

_PAYING: Final = (When.SPENDS, When.CHARGES, When.LOSES_DIE, When.DIE_SPENT, When.WOULD_PERISH)
_ENDING: Final = (When.END_OF_TURN, When.PICKS_UP, *_PAYING)
_STARTING: Final = (When.START_OF_TURN, When.EXPIRES, When.GENERATES)
_WITH_DICE: Final = (When.END_OF_TURN, When.DIE_BROKEN, *_PAYING)


def _waits(power: Power, own: bool, whens: tuple[When, ...]) -> bool:
    hears = (own or power.watches is not None) and not power.is_usual()
    return hears and (power.when in whens or power.also in whens)


def _is_awaited(position: Position, city: City, whens: tuple[When, ...]) -> bool:
    """Whether anything but a usual ability may answer when the City does one of these."""
    for owner in position.cities:
        for power in owner.rules.triggers + [it.power for it in owner.statuses]:
            if _waits(power, owner is city, whens):
                return True
    return False


def between_turns(position: Position) -> bool:
    """Whether ending the turn may bring a surprise before the next seat rolls."""
    return position.rules.lively and any(
        _is_awaited(position, it, _ENDING if it.seat == position.seat else _STARTING)
        for it in position.cities
    )


def with_dice(position: Position, city: City) -> bool:
    """Whether a card may care which of the City's dice pay, suffer or are Charged."""
    if not position.rules.lively:
        return False
    if city.rules.passing or not all(mount.face.card.has_notation for mount in city.sides):
        return True
    return _is_awaited(position, city, _WITH_DICE)
