"""A face: what its card text says."""

from dataclasses import dataclass
from functools import cached_property

from cityscape.cardtext.arrows import Arrows
from cityscape.cardtext.printing import face_text
from cityscape.effects.parts.clause import Clause, rolls_again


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

    @cached_property
    def rolls_again(self) -> bool:
        return rolls_again(self.clauses)
