"""How a die follows an edit of the ruleset."""

from collections.abc import Mapping

from cityscape.die import Die
from cityscape.errors import UnknownNameError
from cityscape.rules import Ruleset, Side
from cityscape.rules.cube import SIDES
from cityscape.rules.notation import reattach


def carried_over(die: Die, old: Ruleset, new: Ruleset, renamed: Mapping[str, str]) -> Die:
    """The die with the ``new`` ruleset's faces, its arrows kept as far as their shapes allow."""
    sides: list[Side | None] = []
    for number, side in zip(SIDES, die.sides, strict=True):
        name = side.face.name
        try:
            sides.append(reattach(new.face(renamed.get(name, name)), number, side))
        except UnknownNameError:
            # A face that was made in Python, apart from any ruleset, has not been removed.
            sides.append(None if name in old.faces else side)
    start = max(
        (city.die for city in new.cities.values()),
        key=lambda start: sum(own == other for own, other in zip(sides, start, strict=True)),
    )
    return Die((own or other for own, other in zip(sides, start, strict=True)), new)
