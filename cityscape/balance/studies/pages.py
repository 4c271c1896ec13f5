"""What a study's pages in the tab are made of."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from cityscape.balance.studies.samples import Array
from cityscape.balance.studies.tables import DISTRIBUTION, GRID, Tables

Mask: TypeAlias = "pd.Series[bool] | Array | None"


@dataclass(frozen=True, eq=False)
class TableCard:
    """Some rows of the table ``title``. ``evens`` has what would be no difference, for each."""

    title: str
    heading: str
    table: pd.DataFrame
    evens: Sequence[float | None]
    # How many cards share its row.
    abreast: int = 1

    @property
    def kind(self) -> str:
        return str(self.table.attrs["kind"])

    @property
    def height(self) -> int:
        """Its claim on the page, in lines."""
        if self.kind == DISTRIBUTION:
            return 8
        lines = self.table.index.get_level_values(0).unique() if self.kind == GRID else self.table
        return len(lines) + 3


# Rows of cards.
Page = list[list[TableCard]]
# A table's title and a label of its index.
FigureKey = tuple[str, Hashable]


def card(tables: Tables, title: str, heading: str = "", rows: Mask = None) -> TableCard:
    table = tables[title] if rows is None else tables[title][rows]
    return TableCard(title, heading or title, table, [table.attrs.get("even")] * len(table))
