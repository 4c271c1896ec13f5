"""What the rules report as they run. Logs and statistics listen here, outside the rules."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from cityscape.table.position import City, Position

# Each event's comment lists its two numbers.
TURN_BEGAN: Final = 0
ARMOR_EXPIRED: Final = 1  # Armor
SURVEYED: Final = 2  # hex, pips
ABILITY_FIRED: Final = 3  # which of the City card's abilities
SKIPPED: Final = 4  # the clause's number in `TableRules.effects`
DAMAGED: Final = 5  # Damage past the Armor, Damage that the Armor took
PUSHED: Final = 6  # hex
CRASHED: Final = 7  # the hex that it struck or NOWHERE, the City that it struck or NOBODY
PERISHED: Final = 8
PICKED_UP: Final = 9  # pips, 1 at the cap
DEVELOPED: Final = 10  # hex, the City that had it or NOBODY
UPGRADED: Final = 11  # side, the face replaced
ARMOR_CHANGED: Final = 12  # its Armor now, after a user's clause
ACTING: Final = 13  # the action that is about to be taken for the top job


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """Set one as a position's ``watcher``. A clone of the position has none."""

    def notice(self, position: "Position", event: i64, city: "City", a: i64, b: i64) -> None:
        raise NotImplementedError
