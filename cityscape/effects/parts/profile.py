"""What an effect does, in numbers. It is all that the odds, the bots and Danger know of it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Final, TypeAlias

from mypy_extensions import i64

from cityscape.effects.parts.targets import Reach
from cityscape.table.faces import Walk

# What the odds add up.
YIELDS: Final = ("damage", "armor", "charge", "spend", "move", "push")
ROLES: Final = ("offense", "defense", "economy", "mobility", "push")
Yields: TypeAlias = tuple[int, ...]
NO_YIELDS: Final[Yields] = (0, 0, 0, 0, 0, 0)


class Guess:
    """What is taken for granted away from the table.

    With no ``distance`` an opponent is in Range. With ``express`` false, rolling again is declined.
    Of a choice, the option that ``weigh`` puts highest is taken. ``table`` has what else is
    assumed, by each quantity's name, and ``walk`` the chain so far, if that is known.
    """

    def __init__(
        self,
        x: int,
        dice: int,
        distance: int | None = None,
        express: bool = True,
        weigh: Callable[[Yields], int | Fraction] = sum,
        table: Mapping[str, int] | None = None,
        walk: Walk | None = None,
    ) -> None:
        self.x = x
        self.dice = dice
        self.distance = distance
        self.express = express
        self.weigh = weigh
        self.table = table or {}
        self.walk = walk

    def assume(self, name: str, usual: int) -> int:
        return self.table.get(name, usual)


# What the bots expect in the middle of a game.
MID_GAME: Final = Guess(x=4, dice=4)


class Profile:
    """The six ``YIELDS`` of one resolution, where it can happen, and what else it does.

    Its Damage and its Push land on a City in its ``reach``, or with none at one of ``distances``.
    Call it ``bounded`` only if it never does more than this says: Danger then skips play that
    cannot matter.
    """

    def __init__(
        self,
        *,
        damage: i64 = 0,
        armor: i64 = 0,
        charge: i64 = 0,
        spend: i64 = 0,
        move: i64 = 0,
        push: i64 = 0,
        own_damage: i64 = 0,
        reach: Reach | None = None,
        distances: tuple[int, int] | None = None,
        needs_target: bool = False,  # nothing of it happens without one
        idle: bool = False,  # nothing of it happens at all
        bounded: bool = False,
        attack: bool = False,  # its Damage has the City's bonus for distance
        ignores_armor: bool = False,
        ignores_terrain: bool = False,
        rams: bool = False,  # its Push comes of its move
        takes_die: bool = False,
        digs: bool = False,  # the die that it takes is the one on the City's hex
        develops: bool = False,
        lays_track: bool = False,
        places: str = "",  # the name of the terrain that it leaves on a hex
        rolls_again: bool = False,
        borrows: bool = False,  # it refreshes, resolves or copies other sides
        upkeep: bool = False,  # the City perishes unless it Spends
        limit: i64 = 0,  # what follows it can be used only so many times
        on_trust: bool = False,  # a user's code gave these numbers, and may give others later
    ) -> None:
        self.damage, self.armor, self.charge = damage, armor, charge
        self.spend, self.move, self.push = spend, move, push
        self.own_damage = own_damage
        self.reach = reach
        nearest, farthest = (distances or (0, 0)) if reach is None else (reach.low, reach.high)
        self.nearest: i64 = nearest
        self.farthest: i64 = farthest
        self.at_opponents = farthest > 0 and not (reach is not None and reach.allies_only)
        self.needs_target, self.idle, self.bounded = needs_target, idle, bounded
        self.attack, self.ignores_armor = attack, ignores_armor
        self.ignores_terrain, self.rams = ignores_terrain, rams
        self.takes_die, self.digs, self.develops = takes_die, digs, develops
        self.lays_track, self.rolls_again, self.borrows = lays_track, rolls_again, borrows
        self.places = places
        self.upkeep, self.limit, self.on_trust = upkeep, limit, on_trust

    def roles(self) -> list[str]:
        economy = self.charge or self.takes_die or self.develops
        found = self.damage, self.armor, economy, self.move or self.lays_track, self.push
        return [role for role, has in zip(ROLES, found, strict=True) if has]

    def yields(self, distance: int | None) -> Yields | None:
        """With the opponent that far away, and any ally in Range. None if it cannot happen."""
        hits = (
            distance is None or not self.at_opponents or self.nearest <= distance <= self.farthest
        )
        if self.idle or (self.needs_target and not hits):
            return None
        damage, push = (self.damage, self.push) if hits else (i64(0), i64(0))
        return damage, self.armor, self.charge, self.spend, self.move, push


class Expected:
    """What some clauses gave, or None if nothing in them can happen, and if one was skipped."""

    def __init__(self, gave: Yields | None, skipped: bool) -> None:
        self.gave = gave
        self.skipped = skipped

    def then(self, later: "Expected") -> "Expected":
        one, other = self.gave, later.gave
        gave = tuple([a + b for a, b in zip(one, other, strict=True)]) if one and other else None
        return Expected(gave or one or other, self.skipped or later.skipped)
