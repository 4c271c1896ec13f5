"""Units, buildings and moves, as values that never change."""

from typing import NamedTuple

from cityscape.play.protocol import NOBODY

# How many of each resource, in the order of `Kit.goods`.
Goods = tuple[int, ...]

AIRPORT, TRACK, GATHERER, FENCE, GATE = "airport", "track", "gatherer", "fence", "gate"
OWNED = (AIRPORT, GATE)

# A fresh unit may still gather or build, and a stopped one may only pass resources.
FRESH, MOVED, STOPPED = range(3)

NOWHERE = -1


class Unit(NamedTuple):
    kind: str
    owner: int
    leader: int  # whose turn it acts on: its owner's, a captor's or an ally's
    load: Goods
    used: int = 0  # power spent this round, less the fuel burnt
    stage: int = FRESH
    done: bool = False  # it has had its turn this round
    fenced: bool = False  # it stands on a fence, or on a gate that was shut to it
    captive: bool = False
    band: int = 0  # shared by a group that lasts, which is one with captives or allies
    king: bool = False


class Building(NamedTuple):
    kind: str
    owner: int = NOBODY


class Move(NamedTuple):
    """``verb`` is its text, with blanks. The unit ``at`` one square does it ``to`` another."""

    verb: str
    at: int = NOWHERE
    to: int = NOWHERE
    what: str = ""
    amount: int = 0


DRAW = "The tile is {what}"
TURN_UP = "{to} turns out to be {what}"
LAY = "lay {what} on {to}"
PASS = "pass"
START = "start on {to}"
SELECT = "select {to}"
STEP = "{at} moves to {to}"
FLY = "{at} flies to {to}"
GATHER = "{at} gathers {what}"
BUILD = "{at} builds {what} on {to}"
PICK_UP = "{at} picks up {amount} {what} from {to}"
DROP = "{at} drops {amount} {what} on {to}"
TAKE = "{at} takes {amount} {what} from {to}"
GIVE = "{at} gives {amount} {what} to {to}"
ADD = "add {to} to the group"
ALLY = "ally with {to}"
CAPTURE = "capture {to}"
RELEASE = "release {to}"
DISBAND = "disband"
END = "end turn"
ALLOW = "allow"
REFUSE = "refuse"
