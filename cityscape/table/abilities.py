"""What a City card can say: a trigger with clauses, or a standing modifier."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cityscape.effects.parts.clause import Clause


class When(Enum):
    START_OF_TURN = "Start of turn"
    END_OF_TURN = "End of turn"
    AFTER_DEVELOP = "After Develop"
    DAMAGED = "When damaged"  # Damage got past the Armor, and the City lives
    CITY_PHASE = "City Phase"  # at the owner's wish, any number of times


class Trait(Enum):
    """What a modifier changes. The comment says what its ``amount`` means."""

    DEVELOP_COST = "develop_cost"  # replaces the ruleset's cost
    TAKEOVER_COST = "takeover_cost"  # replaces the cost of an opponent's tile
    UPGRADE_COST = "upgrade_cost"  # replaces the ruleset's cost
    DICE_CAP = "dice_cap"  # added to the cap
    REROLLS = "rerolls"  # added to the ruleset's Rerolls
    RANGE = "range"  # added to every Range of its own
    ATTACK_RANGE = "attack_range"  # added to the Range of its attacks
    INCOMING_RANGE = "incoming_range"  # added to the Range of attacks on it
    DAMAGE = "damage"  # added to its attacks, from the modifier's ``distance`` on
    MOVE = "move"  # the hexes of its City Phase Move
    TRACK_MOVE = "track_move"  # the hexes of that Move when every entered hex has track
    IGNORES_LAKES = "ignores_lakes"
    IGNORES_MOUNTAINS = "ignores_mountains"
    IGNORES_TERRAIN = "ignores_terrain"  # both of them
    RAMS = "rams"  # any of its moves may Push a City by entering its hex
    RAMS_ON_TRACK = "rams_on_track"  # the same, when that City stands on track
    MUST_DEVELOP = "must_develop"  # its turn cannot end while it can Develop


@dataclass(frozen=True)
class Trigger:
    when: When
    clauses: "tuple[Clause, ...]"


@dataclass(frozen=True)
class Modifier:
    trait: Trait
    amount: int = 1
    distance: int = 0


Ability = Trigger | Modifier
