"""`Danger`: a City's exact odds on each hex, for a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from cityscape.playtest.overlays import danger_by_hex
from cityscape.playtest.summary import initials
from cityscape.table.position import Position

if TYPE_CHECKING:
    import pandas as pd


class Danger(Mapping[str, Fraction]):
    """From a hex's name to the chance, safest first. A notebook shows it on the board."""

    def __init__(self, position: Position, city: int, at_least: int | None, rerolls: bool) -> None:
        self._position = position
        self._by_hex = dict(danger_by_hex(position, city, at_least, rerolls))
        names = position.grid.names
        ranked = sorted((chance, names[place]) for place, chance in self._by_hex.items())
        self._chances = {name: chance for chance, name in ranked}
        harm = "perishes" if at_least is None else f"takes at least {at_least} Damage"
        self._title = (
            f"Chance that {position.cities[city].rules.name} {harm}"
            f"{'' if rerolls else ', with no Rerolls'}"
        )

    def __getitem__(self, name: str) -> Fraction:
        return self._chances[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def to_frame(self) -> pd.DataFrame:
        """A row for each hex, with the chance as a fraction and as a number."""
        import pandas as pd

        rows = [(name, chance, float(chance)) for name, chance in self._chances.items()]
        return pd.DataFrame(rows, columns=["hex", "exactly", "chance"]).set_index("hex")

    def __repr__(self) -> str:
        return f"<{self._title}: {', '.join(f'{at} {p}' for at, p in self._chances.items())}>"

    def _repr_svg_(self) -> str:
        from cityscape.board.drawing.board import Shade
        from cityscape.board.drawing.table import table_svg

        shades = {place: Shade(str(p), float(p)) for place, p in self._by_hex.items()}
        return table_svg(self._position, initials(self._position), self._title, shades)
