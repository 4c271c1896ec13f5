"""A die as it was built, and how it shows under any ruleset. Showing it never changes it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from cityscape.die import Die
from cityscape.errors import CardTextError
from cityscape.names import fold
from cityscape.rules import Face, Ruleset, Side, parse_face
from cityscape.rules.cube import SIDES
from cityscape.rules.notation import reattach
from cityscape.rules.wording import wording

_MOST_UNDERNEATH = 5


class Placed(BaseModel):
    """A face that was put on a side, by every name that it has had, the latest first.

    One from outside the ruleset has its ``text``, and ``instead_of`` is the ruleset's text for it.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    names: tuple[str, ...] = Field(min_length=1)
    towards: tuple[int, ...] = ()
    text: str = ""
    instead_of: str = ""

    @classmethod
    def of(cls, side: Side, rules: Ruleset) -> Self:
        face, known = side.face, rules.faces.get(side.face.name)
        names = rules._names("faces", face.name) if known else (face.name,)
        if known == face:
            return cls(names=names, towards=side.towards)
        known = _find(names, rules)
        usual = known.text if known else ""
        return cls(names=names, towards=side.towards, text=wording(face), instead_of=usual)

    def face(self, rules: Ruleset) -> Face | None:
        found = _find(self.names, rules)
        if self.text and self.instead_of == (found.text if found else ""):
            # It may name a terrain that this ruleset lacks.
            with suppress(CardTextError):
                return parse_face(self.names[0], self.text, rules._terrain_names)
        return found

    def renamed(self, names: Mapping[str, str], rules: Ruleset) -> Self:
        """The names of faces in ``rules`` have changed to these."""
        if not (face := _find(self.names, rules)):
            return self
        # A name that it once had may be another face's by now.
        own = [name for name in self.names if _find((name,), rules) in (None, face)]
        if face.name in names:
            own.insert(0, names[face.name])
        elif face.name != self.names[0]:
            return self
        return self.model_copy(update={"names": tuple(dict.fromkeys(own))})


class Build(BaseModel):
    """For each side, the face that was put on it, and then those that it was put over."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    sides: tuple[tuple[Placed, ...], ...] = Field(min_length=len(SIDES), max_length=len(SIDES))

    @classmethod
    def of(cls, die: Die, rules: Ruleset) -> Self:
        return cls(sides=tuple((Placed.of(side, rules),) for side in die))

    def die(self, rules: Ruleset) -> Die:
        """The die with the ruleset's faces, its arrows kept as far as their shapes allow.

        For a face that the ruleset lacks, the one underneath stands in, or else that side of the
        starting die that is most like this die.
        """
        found = [next(self._usable(number, rules), None) for number in SIDES]
        start = max(
            (city.die for city in rules.cities.values()),
            key=lambda die: sum(ours == theirs for ours, theirs in zip(found, die, strict=True)),
        )
        return Die((ours or theirs for ours, theirs in zip(found, start, strict=True)), rules)

    def lacking(self, rules: Ruleset) -> dict[int, str]:
        """By side, the faces that the ruleset lacks."""
        tops = ((n, top) for n, stack in zip(SIDES, self.sides, strict=True) for top in stack[:1])
        return {number: top.names[0] for number, top in tops if top.face(rules) is None}

    def with_side(self, number: int, side: Side, rules: Ruleset) -> Self:
        new, sides = Placed.of(side, rules), list(self.sides)
        under = [old for old in sides[number - 1] if old.names[0] != new.names[0]]
        sides[number - 1] = (new, *under[:_MOST_UNDERNEATH])
        return type(self)(sides=tuple(sides))

    def replaced_by(self, die: Die, rules: Ruleset) -> "Build":
        """A die that differs on one side is an edit of this one. Any other has its own past."""
        if sum(old != new for old, new in zip(self.die(rules), die, strict=True)) > 1:
            return Build.of(die, rules)
        build = Build(sides=tuple(tuple(it for it in s if it.face(rules)) for s in self.sides))
        for number in SIDES:
            build = build.with_side(number, die[number], rules)
        return build

    def renamed(self, names: Mapping[str, str], rules: Ruleset) -> Self:
        sides = (tuple(it.renamed(names, rules) for it in stack) for stack in self.sides)
        return type(self)(sides=tuple(sides))

    def _usable(self, number: int, rules: Ruleset) -> Iterator[Side]:
        for placed in self.sides[number - 1]:
            if face := placed.face(rules):
                yield reattach(face, number, Side(face, placed.towards))


def _find(names: tuple[str, ...], rules: Ruleset) -> Face | None:
    known = filter(None, map(rules._draft.face_names.get, names))
    return next((rules.faces[name] for name in known), None)


def renamed_cards(table: str, old: Ruleset, new: Ruleset) -> dict[str, str]:
    """The new name of each face or City that goes by another one in ``new``, by its old name."""
    before, after = getattr(old, table), getattr(new, table)
    came = {
        fold(it): name for name in after if name not in before for it in new._names(table, name)
    }
    found = {}
    for name in (name for name in before if name not in after):
        if known := [came[key] for key in map(fold, old._names(table, name)) if key in came]:
            found[name] = known[0]
    return found


def carried_over(die: Die, old: Ruleset, new: Ruleset) -> Die:
    """A die of the ``old`` ruleset, as it shows under the ``new`` one."""
    return Build.of(die, old).renamed(renamed_cards("faces", old, new), old).die(new)
