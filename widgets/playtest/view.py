"""What the tab's views share: they follow the table, and their late clicks do nothing."""

import ipywidgets

from cityscape.draw.pieces import token_svg
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.picture import Picture


class View:
    """A picture of the table. A subclass writes ``markup``, and ``act`` if it has buttons."""

    def __init__(self, table: PlaytestTable, banner: Banner, classes: str) -> None:
        self.table = table
        self.view = Picture(classes)
        self._draw = banner.guard(self._redraw)
        self.view.on_key(banner.guard(self._receive))
        table.observe(self._draw, "revision")
        self._draw()

    def markup(self) -> str:
        raise NotImplementedError

    def act(self, kind: str, detail: str) -> None:
        """Answer a click on the key ``kind:detail``."""

    def stamped(self, key: str) -> str:
        """A key that works only until the game moves."""
        return f"{key}@{self.table.stamp}"

    def token(self, city: int, size: float = 22) -> str:
        piece = self.table.position.cities[city]
        return token_svg(piece.seat, self.table.letters[city], size, perished=piece.perished)

    def _redraw(self, _change: object = None) -> None:
        self.view.markup = self.markup()

    def _receive(self, key: str) -> None:
        key, stamped, stamp = key.partition("@")
        if not stamped or stamp == str(self.table.stamp):
            kind, _, detail = key.partition(":")
            self.act(kind, detail)


def text_box(label: str, placeholder: str = "") -> ipywidgets.Text:
    """It reports on Enter or on leaving it."""
    return ipywidgets.Text(description=label, placeholder=placeholder, continuous_update=False)
