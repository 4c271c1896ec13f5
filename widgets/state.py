"""All that the bench holds and can undo. It never changes: every edit gives a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Self

from cityscape.die import Die
from cityscape.draw.palette import SERIES
from cityscape.errors import CityscapeError
from cityscape.names import either
from cityscape.rules import Ruleset
from cityscape.widgets.carrying import Build, renamed_cards

# The die being edited takes the first colour of the charts, and each pinned die another.
MOST_PINNED = len(SERIES) - 1


@dataclass(frozen=True, eq=False)
class BenchState:
    """``builds`` are the die being edited and then the pinned ones, which show as ``dice``.

    ``set_aside`` holds the unsaved rulesets that were left for another. ``switches`` counts the
    times that another was taken up, and so tells an edit of a ruleset from a change to another.
    """

    rules: Ruleset
    builds: tuple[Build, ...]
    dice: tuple[Die, ...]
    set_aside: tuple[Ruleset, ...] = ()
    switches: int = 0

    @classmethod
    def of(cls, rules: Ruleset, dice: Iterable[Die]) -> Self:
        dice = tuple(dice)
        return cls(rules, tuple(Build.of(die, rules) for die in dice), dice)

    @classmethod
    def built(cls, rules: Ruleset, builds: Iterable[Build]) -> Self:
        builds = tuple(builds)
        return cls(rules, builds, tuple(build.die(rules) for build in builds))

    @property
    def pinned(self) -> tuple[Die, ...]:
        """Pinned dice that are alike under this ruleset show as one."""
        return tuple(dict.fromkeys(self.dice[1:]))

    def is_like(self, other: "BenchState") -> bool:
        ours, theirs = ((it.builds, it.dice, it.set_aside) for it in (self, other))
        return alike(self.rules, other.rules) and ours == theirs

    def stand_ins(self) -> str:
        """Which faces of the dice the ruleset lacks, and where. Empty if it has them all."""
        names: dict[str, None] = {}
        places: dict[str, set[int]] = {}
        for at, (build, die) in enumerate(zip(self.builds, self.dice, strict=True)):
            title = f"Pin {ascii_uppercase[self.pinned.index(die)]}" if at else "the die"
            for number, name in build.lacking(self.rules).items():
                names[name] = None
                places.setdefault(title, set()).add(number)
        where = (
            f"{title} (side{'s' * (len(sides) > 1)} {', '.join(map(str, sorted(sides)))})"
            for title, sides in places.items()
        )
        lacks = f"This ruleset has no {either(names)}."
        return f"{lacks} Other faces stand in on {either(where, 'and')}." * bool(names)

    def with_stand_ins_kept(self) -> Self:
        pairs = zip(self.builds, self.dice, strict=True)
        return replace(self, builds=tuple(it.replaced_by(die, self.rules) for it, die in pairs))

    def with_rules(self, rules: Ruleset, renamed: Mapping[str, str] | None = None) -> Self:
        """An edit of the ruleset, in which a face's new name becomes its name on the dice."""
        names = renamed_cards("faces", self.rules, rules) | dict(renamed or {})
        builds = tuple(build.renamed(names, self.rules) for build in self.builds)
        return replace(self, rules=rules, builds=builds, dice=tuple(b.die(rules) for b in builds))

    def switched(self, rules: Ruleset, *, saved: bool) -> Self:
        """Another ruleset. The present one is set aside, unless it is ``saved`` somewhere."""
        aside = [it for it in self.set_aside if not alike(it, rules) and not alike(it, self.rules)]
        if not saved and not alike(self.rules, rules):
            aside.append(self.rules)
        dice = tuple(build.die(rules) for build in self.builds)
        return type(self)(rules, self.builds, dice, tuple(aside), self.switches + 1)

    def with_side(self, number: int, die: Die) -> Self:
        """The die being edited, after an edit of one side."""
        return self._editing(self.builds[0].with_side(number, die[number], self.rules), die)

    def loaded(self, die: Die) -> Self:
        return self._editing(self._build_of(die), die)

    def with_pin(self, die: Die) -> Self:
        if die in self.pinned:
            return self
        if len(self.builds) > MOST_PINNED:
            hidden = " Some are alike under this ruleset." * (len(self.pinned) < MOST_PINNED)
            raise CityscapeError(
                f"At most {MOST_PINNED} dice can be pinned.{hidden} Unpin one first."
            )
        # The past of the die being edited is no past of a die with other faces.
        same = all(a.face == b.face for a, b in zip(die, self.dice[0], strict=True))
        build = self._build_of(die) if same else Build.of(die, self.rules)
        return replace(self, builds=(*self.builds, build), dice=(*self.dice, die))

    def without_pin(self, die: Die) -> Self:
        places = [at for at, kept in enumerate(self.dice) if not at or kept != die]
        builds, dice = tuple(self.builds[at] for at in places), (self.dice[at] for at in places)
        return replace(self, builds=builds, dice=tuple(dice))

    def _build_of(self, die: Die) -> Build:
        if die in self.dice:
            return self.builds[self.dice.index(die)]
        return self.builds[0].replaced_by(die, self.rules)

    def _editing(self, build: Build, die: Die) -> Self:
        return replace(self, builds=(build, *self.builds[1:]), dice=(die, *self.dice[1:]))


def alike(one: Ruleset, other: Ruleset) -> bool:
    """Equal rulesets may still differ in their names and their reasons."""
    return one is other or (one.name == other.name and one._same_with_reasons(other))
