"""Faces and City cards."""

from dataclasses import dataclass

from cityscape.cardtext.printing import face_text
from cityscape.effects.clauses import Clause
from cityscape.effects.parts.abilities import Ability
from cityscape.rules.cube import Arrows


@dataclass(frozen=True)
class Face:
    """What can be attached to a side. It may resolve ``times`` times in a turn."""

    name: str
    clauses: tuple[Clause, ...]
    arrows: Arrows = Arrows.NONE
    times: int = 1

    @property
    def text(self) -> str:
        """Its card text, which parses back to the same face."""
        return face_text(self.clauses, self.arrows, self.times)


@dataclass(frozen=True)
class Side:
    """A face as attached to the cube, with the sides that its arrows point at, ascending."""

    face: Face
    towards: tuple[int, ...] = ()


@dataclass(frozen=True)
class CityCard:
    """A City: its starting die (sides 1 to 6), its unique faces and its abilities."""

    name: str
    die: tuple[Side, ...]
    unique_faces: tuple[Face, ...] = ()
    abilities: tuple[Ability, ...] = ()
    level: str = ""
