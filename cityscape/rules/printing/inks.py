"""The colours of printed pieces."""

from functools import lru_cache

from cityscape.draw import palette
from cityscape.effects.parts.clause import roles
from cityscape.rules.cards import Face

# Paper has no dark theme, so none of these is a colour that the dashboard swaps.
INK = palette.BLACK
PAPER = palette.WHITE
FAINT = "#555b63"
CUT = "#9aa0a8"


@lru_cache(maxsize=512)
def face_colour(face: Face) -> str:
    """The colour of a face's first role, or grey if it has none. The screen uses it too."""
    own = roles(face.clauses)
    return next((colour for role, colour in palette.ROLES.items() if role in own), palette.GREY)


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white. Printers differ on transparency, so nothing uses it."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (255 - value) * strength) for value in channels).hex()
