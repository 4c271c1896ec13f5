"""How a die follows an edit of the ruleset."""

from collections.abc import Mapping, Sequence

from cityscape.die import Die
from cityscape.errors import UnknownNameError
from cityscape.rules import Ruleset, Side
from cityscape.rules.cube import SIDES
from cityscape.rules.notation import reattach


def carried_over(
    die: Die,
    old: Ruleset,
    new: Ruleset,
    renamed: Mapping[str, str] | None = None,
    earlier: Sequence[Die] = (),
) -> Die:
    """The die with the ``new`` ruleset's faces, its arrows kept as far as their shapes allow.

    A side whose face is gone takes what the first of the ``earlier`` dice has there that still
    exists, or else what the first City starts with.
    """

    def carried(number: int) -> Side:
        for side in (each[number] for each in (die, *earlier)):
            name = side.face.name
            try:
                return reattach(new.face((renamed or {}).get(name, name)), number, side)
            except UnknownNameError:
                # A face that was made in Python, apart from any ruleset, has not been removed.
                if side is die[number] and name not in old.faces:
                    return side
        return next(iter(new.cities.values())).die[number - 1]

    return Die(map(carried, SIDES), new)
