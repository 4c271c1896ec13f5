"""What a card can count of the City die and of this turn's chain."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.profile import Guess
from cityscape.effects.parts.quantities import Quantity
from cityscape.names import either
from cityscape.table import sides
from cityscape.table.faces import Walk, walk_of
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class OfTheChain(Quantity):
    """The odds know these exactly, where their guess has a walk."""

    def on(self, walk: Walk) -> i64:
        raise NotImplementedError

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return self.on(walk_of(position, city))

    def guessed(self, guess: Guess) -> i64:
        walk = self.walk_in(guess)
        return self.usual() if walk is None else self.on(walk)

    def walk_in(self, guess: Guess) -> Walk | None:
        return guess.walk("die")


@dataclass(frozen=True)
class Arrival(OfTheChain):
    """1 if an arrow led to this side."""

    def explanation(self) -> str:
        return "whether an arrow led to this side"

    def some(self, wanted: bool) -> str:
        return f"{'an' if wanted else 'no'} arrow led to this side"

    def on(self, walk: Walk) -> i64:
        return i64(walk.by_arrow)


class Which(Enum):
    ALL = "sides of your City die"
    OTHER = "other sides of your City die"
    ADJACENT = "sides that touch this one"
    OPPOSITE = "sides opposite this one"
    POINTING = "sides whose arrows point at this one"
    POINTED = "sides that this one's arrows point at"
    # A side that resolved twice is in these twice.
    RESOLVED = "sides resolved this turn (this one too)"
    EARLIER = "sides resolved this turn before this one"
    PREVIOUS = "sides resolved just before this one"
    FIRST = "sides resolved first this turn"
    LATEST = "sides just rolled or resolved"


IN_CHAIN: Final = (Which.RESOLVED, Which.EARLIER, Which.PREVIOUS, Which.FIRST)


class Look(Enum):
    """What can be true of a side."""

    ARROW = "an arrow"
    RESOLVED = "resolved this turn"
    BOUGHT = "a bought face"
    COST = "a cost"
    SAME = "the same face as this one"
    OFFENSE = "Damage on it"
    DEFENSE = "Armor on it"
    ECONOMY = "a Charge, a die or a Develop on it"
    MOBILITY = "a move on it"
    PUSH = "a Push or a Pull on it"


@dataclass(frozen=True)
class Sides(OfTheChain):
    """With ``arrows`` it counts the arrows on them, and not the sides."""

    which: Which = Which.ALL
    having: tuple[Look, ...] = ()
    lacking: tuple[Look, ...] = ()
    arrows: bool = False

    def members(self, walk: Walk) -> list[int]:
        return [
            side
            for side in _listed(walk, self.which)
            if all(_shows(walk, side, look) for look in self.having)
            and not any(_shows(walk, side, look) for look in self.lacking)
        ]

    def on(self, walk: Walk) -> i64:
        members = self.members(walk)
        return sum([len(walk.towards[it - 1]) for it in members]) if self.arrows else len(members)

    def walk_in(self, guess: Guess) -> Walk | None:
        looks = self.having + self.lacking
        reads = ["die", "chain"] if self.which in IN_CHAIN or Look.RESOLVED in looks else ["die"]
        walk = guess.walk(*reads, self.which.name.lower())
        if Look.BOUGHT in looks:
            # A die does not say what it began as.
            bought = [it for it in range(1, 7) if guess.assume(f"whether side {it} was bought", 0)]
            if walk is not None:
                walk.bought = sides.of(bought)
        return walk

    def usual(self) -> int:
        return 1 if self.is_single() else 2

    def is_single(self) -> bool:
        return self.which in (Which.OPPOSITE, Which.PREVIOUS, Which.FIRST, Which.LATEST)

    def named(self, many: bool) -> str:
        """Without an article."""
        words = str(self.which.value)
        if not many:
            words = words.replace("sides", "side", 1).replace("touch", "touches")
        has = "have" if many else "has"
        looks = [f"{has} {it.value}" for it in self.having]
        looks += [
            f"{has} not {'got ' * (it is not Look.RESOLVED)}{it.value}" for it in self.lacking
        ]
        return f"{words}, which {either(looks, 'and')}" if looks else words

    def explanation(self) -> str:
        return f"the number of {'arrows on the ' * self.arrows}{self.named(True)}"

    def some(self, wanted: bool) -> str:
        if self.arrows:
            return super().some(wanted)
        return f"there is {'some' if wanted else 'no'} {self.named(False)}"

    def terms(self) -> dict[str, str]:
        if self.which is Which.RESOLVED:
            return {"Sides resolved": "The one that is resolving counts."}
        if self.which is Which.ADJACENT:
            return {"Adjacent sides": "The four that share an edge with this one."}
        return {}


def _listed(walk: Walk, which: Which) -> list[int]:
    here, earlier = walk.side, walk.chain
    if here in earlier:  # It is the last, unless it has had another side resolve.
        earlier = earlier[: len(earlier) - 1 - earlier[::-1].index(here)]
    if which is Which.RESOLVED or which is Which.FIRST:
        return walk.chain if which is Which.RESOLVED else walk.chain[:1]
    if which is Which.EARLIER or which is Which.PREVIOUS:
        return earlier if which is Which.EARLIER else earlier[-1:]
    others = [side for side in range(1, 7) if side != here or which is Which.ALL]
    if which is Which.ALL or which is Which.OTHER:
        return others
    here = here or walk.latest
    if not here or which is Which.LATEST:
        return [here] if here else []
    others = [side for side in others if side != here]
    if which is Which.POINTED:
        return list(walk.towards[here - 1])
    if which is Which.POINTING:
        return [side for side in others if here in walk.towards[side - 1]]
    return [side for side in others if (side == sides.opposite(here)) == (which is Which.OPPOSITE)]


def _shows(walk: Walk, side: int, look: Look) -> bool:
    face = walk.faces[side - 1]
    if look is Look.ARROW:
        return len(walk.towards[side - 1]) > 0
    if look is Look.RESOLVED:
        return side in walk.chain
    if look is Look.BOUGHT:
        return sides.has(walk.bought, side)
    if look is Look.SAME:
        return walk.side > 0 and face == walk.faces[walk.side - 1]
    return face.has_a_cost if look is Look.COST else look.name.lower() in face.roles
