"""Faces and City cards."""

from dataclasses import dataclass

from cityscape.cardtext.face import Face
from cityscape.effects.parts.abilities import Ability

__all__ = ["CityCard", "Face", "Side"]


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
