"""Letting used sides resolve again."""

from dataclasses import dataclass, replace
from typing import Final

from cityscape.effects.chain.wording import check_in_a_chain, trigger_of
from cityscape.effects.parts.chain import Sides, Which
from cityscape.effects.parts.clause import Effect
from cityscape.effects.parts.course import Course
from cityscape.effects.parts.phrases import Phrases, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.table import sides
from cityscape.table.actions import DO, Action, Offer, first, make
from cityscape.table.faces import Walk, follow_arrows, walk_of
from cityscape.table.position import City, Position


@dataclass(frozen=True)
class Refresh(Effect):
    """Clear the used marks of one of some sides, or of ``every`` one.

    A side that refreshes, resolves or copies others keeps its mark, so every chain ends.
    """

    among: Sides
    every: bool

    def explanation(self) -> str:
        which = "the" if self.among.is_single() else "each" if self.every else "one"
        return (
            f"clear the used mark of {which} {self.among.named(False)}, so that an arrow can lead "
            "to it again (but not of a side that refreshes, resolves or copies sides)"
        )

    def profile(self, guess: Guess) -> Profile:
        return Profile(borrows=True)

    def picks(self, walk: Walk, used: sides.Marks) -> list[int]:
        """Each set of sides that it can clear."""
        found = [
            side
            for side in sorted(set(self.among.members(walk)))
            if side != walk.side and sides.marks_on(used, side) and not walk.faces[side - 1].borrows
        ]
        return [sides.of(found)] if self.every and found else [sides.only(it) for it in found]

    def follow(self, course: Course) -> list[Course]:
        walk, ways = self.among.walk_in(course), []
        for cleared in [] if walk is None else self.picks(walk, course.used):
            way = course.clone()
            way.act()
            way.used = sides.unmarked(way.used, cleared)
            way.follow_arrows()
            ways.append(way)
        if not ways:
            course.skip()
        return ways

    def choices(self, position: Position, city: City) -> list[Action]:
        return [make(DO, city.index, it) for it in self.picks(walk_of(position, city), city.used)]

    def resolve(self, position: Position, city: City, action: Action) -> None:
        city.used = sides.unmarked(city.used, first(action))
        if city.focus.side and not city.focus.stopped:
            follow_arrows(city, city.focus.side)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        if self.every:
            return Offer("refresh the used sides")
        side = sides.listed(first(action))[0]
        return Offer(f"refresh side {side}", "choose a side", gloss=city.mount(side).face.name)

    def why_skipped(self) -> str:
        return "has no side to refresh"

    def terms(self) -> dict[str, str]:
        return {"Refresh": "Arrows can lead to the side again in this turn."}


def _read(said: Term) -> Refresh:
    check_in_a_chain(said)
    if trigger_of(said) is not None:
        raise said.refuse("belongs on a face. An ability can say 'Resolve a used side again'.")
    among: Sides = said.values[0] if said.values else Sides()
    several = said.says("sides", "faces", "all", "each", "marks") or not said.values
    if among == Sides() and not several and not said.says("1", "any"):
        raise said.refuse(
            "does not name another side. Write 'any side', or for this one 'This side may be "
            "resolved twice per turn'."
        )
    every = several and not said.says("1") and not among.is_single()
    if among.which in (Which.ALL, Which.RESOLVED, Which.EARLIER):
        among = replace(among, which=Which.OTHER)
    return Refresh(among, every)


_SOME: Final = "(all|each|any|1 1? of?)?"
PHRASES: Final = Phrases(
    "refresh",
    [
        f"refresh|ready|reset|unmark|untap {_SOME} <sides>",
        f"clear|remove all? resolve? mark|marks of|on|from {_SOME} <sides>",
        "clear|remove all? your? resolve marks (of|on|from your city die)?",
        f"{_SOME} <sides> <=may|can> be? resolve (again | 1 more time | once more) (this turn)?",
    ],
    "Refresh all used sides, (→)",
    _read,
    cue="side sides face faces marks",
)
