"""The colours of printed pieces."""

from cityscape.draw import palette

# Paper has no dark theme, so none of these is a colour that the dashboard swaps.
INK = palette.BLACK
PAPER = palette.WHITE
FAINT = "#555b63"
CUT = "#9aa0a8"


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white. Printers differ on transparency, so nothing uses it."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (255 - value) * strength) for value in channels).hex()
