"""The vocabulary of card text. Faces and City abilities are sequences of these clauses."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

# What the odds add up.
YIELDS = ("damage", "armor", "charge", "spend", "move", "push")


class Variable(Enum):
    """An amount that is known only when its clause resolves."""

    X = "X"
    HALF_X = "half X"  # rounded up
    ALL_DICE = "All"  # one for each die in the Generator
    HALF_DICE = "half your dice"  # rounded down


Amount = int | Variable


class Recipient(Enum):
    """Who gets the Armor or the Charge."""

    SELF = "self"
    OTHER = "another City"
    BOTH = "you and another City"


class Whom(Enum):
    """Which of the other Cities a card names."""

    ANY = "another City"
    ALLY = "an ally"
    OPPONENT = "an opponent"


@dataclass(frozen=True)
class Range:
    """Hex distances from ``low`` to ``high``. In a line, only the first City along it counts."""

    low: int
    high: int
    line: bool = False


@dataclass(frozen=True)
class Clause:
    """One thing that a card does. It is ``optional`` when the card says "may"."""

    optional: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Aimed(Clause):
    """A clause that reaches another City, if it has a Range.

    With ``same``, as in "Push it", that is the City which the clause just before it reached,
    wherever it now stands. Its Range and ``whom`` are then those of that clause.
    """

    whom: Whom = field(default=Whom.ANY, kw_only=True)
    same: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Spend(Clause):
    """A cost, a number or X, that gates every clause after it."""

    amount: Amount
    on_opponents_tile: int | None = None
    or_perish: bool = False


@dataclass(frozen=True)
class Damage(Aimed):
    """Damage to one opponent in Range."""

    amount: Amount
    range: Range
    ignore_armor: bool = False
    whom: Whom = field(default=Whom.OPPONENT, kw_only=True)


@dataclass(frozen=True)
class Armor(Aimed):
    """Armor. It has a Range exactly when another City receives it."""

    amount: Amount
    recipient: Recipient = Recipient.SELF
    range: Range | None = None


@dataclass(frozen=True)
class Charge(Aimed):
    """+1 on that many different dice, or all of it on ``one_die``. Range is as for Armor."""

    amount: Amount
    one_die: bool = False
    recipient: Recipient = Recipient.SELF
    range: Range | None = None


@dataclass(frozen=True)
class Move(Clause):
    """A move of 1 to ``hexes`` hexes. With a ``track_cost`` it may lay track where it enters."""

    hexes: int
    line: bool = False
    ignore_terrain: bool = False
    pushing: bool = False
    track_cost: int | None = None


@dataclass(frozen=True)
class FlyOver(Clause):
    """Exactly ``hexes`` hexes in a line, with Damage to each opponent flown over."""

    hexes: int
    damage: Amount
    ignore_armor: bool = False


@dataclass(frozen=True)
class Push(Aimed):
    """Push another City in Range."""

    range: Range
    hexes: int = 1


@dataclass(frozen=True)
class Demolish(Clause):
    """Clear an adjacent hex. A City there is Pushed and takes the Damage."""

    damage: int = 0
    ignore_armor: bool = False


@dataclass(frozen=True)
class Develop(Clause):
    """Develop the City's hex. Any cost is the Spend before it."""


@dataclass(frozen=True)
class Collect(Clause):
    """Take the resource die that lies on the City's hex."""


@dataclass(frozen=True)
class GainDie(Clause):
    """Take a die showing ``pips`` from the pile."""

    pips: int


@dataclass(frozen=True)
class LayTrack(Clause):
    """Lay track on an adjacent open hex with no City."""


@dataclass(frozen=True)
class RollAgain(Clause):
    """Clear the City die's used marks and roll it again."""


@dataclass(frozen=True)
class Custom(Aimed):
    """A clause of the user's own. Its ``wording``, such as ``Siphon {n}``, finds its function."""

    wording: str
    amount: Amount | None = None
    range: Range | None = None


@dataclass(frozen=True)
class Either(Clause):
    """The owner picks one of several runs of clauses. Runs hold no further ``Either``."""

    options: tuple[tuple[Clause, ...], ...]
