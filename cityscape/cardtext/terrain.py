"""Read a terrain's text."""

from collections.abc import Sequence

from cityscape.effects.parts.phrases import fault
from cityscape.effects.parts.terrain import Terrain
from cityscape.names import fold
from cityscape.table.terrain import Quality


def parse_terrain(name: str, letter: str, text: str, terrain: Sequence[str] = ()) -> Terrain:
    if fold(text) == "impassable":
        return Terrain(name, letter, text, ((Quality.PASSABLE, 0),))
    if fold(text) == "noeffect":
        return Terrain(name, letter, text)
    raise fault(text, 0, len(text), "is not understood. Write 'Impassable' or 'No effect'.")
