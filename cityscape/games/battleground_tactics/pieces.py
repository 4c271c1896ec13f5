"""Zones, moves, and what one player has.

A zone is ``2 * lane + row``. A number means the same place on either board, and lanes face each
other: my back, my front, their front, their back.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from cityscape.games.battleground_tactics.settings import Settings, Unit

T = TypeVar("T")

FRONT, BACK = 0, 1
LEFT, RIGHT = -1, 1
NOWHERE = -1
# A card behind the other player's screen.
UNKNOWN = "?"


class Card(NamedTuple):
    """A unit or a Cover. Two of one name and health cannot be told apart."""

    name: str
    health: int


class Move(NamedTuple):
    """``verb`` is pick, unit, item, ready, call or a job. A lane goes by its front zone."""

    verb: str
    name: str = ""
    zone: int = NOWHERE
    health: int = 0
    facing: int = 0  # a range, or LEFT or RIGHT; 0 where the card offers no choice

    @property
    def card(self) -> Card:
        return Card(self.name, self.health)


READY = Move("ready")


class Side(NamedTuple):
    """One player's cards. The first three fields are all of that player's secrets."""

    unseen: tuple[str, ...] = ()  # units that have never been shown
    called: tuple[str, ...] = ()  # special items in hand
    plan: tuple[Move, ...] = ()  # what is placed behind the screen
    known: tuple[Card, ...] = ()  # living units that have been shown
    dead: tuple[str, ...] = ()
    stock: tuple[str, ...] = ()  # items in hand that the other player can count
    covers: tuple[Card | None, ...] = ()  # by zone
    mines: tuple[str | None, ...] = ()  # by the enemy zone that each one hits
    stunned: tuple[tuple[int, Card], ...] = ()  # with the zone that each must keep
    shown: tuple[Move, ...] = ()  # the plan when the screen last lifted
    outcome: tuple[int, ...] = ()  # by zone, the health that the shown units were left with

    def alive(self) -> list[str]:
        return [*(card.name for card in self.known), *self.unseen]

    def deck(self) -> list[str]:
        return sorted([*self.alive(), *self.dead])

    def reserve(self, settings: Settings) -> list[Card]:
        """The living units that are not in the plan."""
        units = settings.units
        cards = [*self.known, *(Card(it, units[it].health) for it in self.unseen if it in units)]
        for move in self.plan:
            if move.verb == "unit":
                cards.remove(move.card)
        return sorted(cards)


def units_of(plan: Iterable[Move]) -> dict[int, Move]:
    return {move.zone: move for move in plan if move.verb == "unit"}


def put(zones: tuple[T, ...], zone: int, card: T) -> tuple[T, ...]:
    return (*zones[:zone], card, *zones[zone + 1 :])


class Target(NamedTuple):
    enemy: bool
    zone: int


def aims(unit: Unit, zone: int, lanes: int) -> dict[int, tuple[Target, ...]]:
    """For each way that a unit may face, the zones in its reach, nearest first."""
    lane, row = divmod(zone, 2)
    if unit.aim == "beside":
        sides = (it for it in (LEFT, RIGHT) if 0 <= lane + it < lanes)
        return {it: (Target(False, zone + 2 * it),) for it in sides}
    ahead = [Target(False, 2 * lane)] * row + [Target(True, 2 * lane + it) for it in (FRONT, BACK)]
    reached = {far: ahead[far - 1] for far in sorted(unit.reach) if far <= len(ahead)}
    if unit.aim == "set range" and len(unit.reach) > 1:
        return {far: (target,) for far, target in reached.items()}
    return {0: tuple(reached.values())}
