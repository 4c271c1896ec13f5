"""The board, with the legal moves marked on it and the overlay's figures."""

from dataclasses import replace

from cityscape.board.drawing.board import HexMark, board_svg
from cityscape.draw import palette
from cityscape.playtest.choices import Choice
from cityscape.playtest.values import state_at
from cityscape.table.position import Position
from cityscape.widgets.playtest.hinting import Hinter
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.overlay import Overlay
from cityscape.widgets.playtest.panes.legend import caption, shades_of
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.banner import Banner


class BoardView(View):
    """A hex with one action takes it. A hex with several narrows the buttons to those."""

    def __init__(
        self, table: PlaytestTable, banner: Banner, overlay: Overlay, hinter: Hinter
    ) -> None:
        self._overlay, self._hinter = overlay, hinter
        super().__init__(table, banner, "cs-card cs-board")
        overlay.observe(self._draw, "revision")

    def markup(self) -> str:
        table, shades = self.table, shades_of(self.table, self._overlay)
        advised = self._hinter.choice
        if advised is not None and advised.hex is not None and (shade := shades.get(advised.hex)):
            shades[advised.hex] = replace(shade, figure=f"★ {shade.figure}")
        return board_svg(
            table.position, table.letters, marks=self._marks(), shades=shades, since=self._since()
        ) + caption(table, self._overlay)

    def act(self, kind: str, detail: str) -> None:
        there = self._by_hex()[int(detail)]
        if len(there) == 1:
            self.table.choose(there[0])
        else:
            self.table.picked_hex = int(detail)
            self.table.changed()

    def _by_hex(self) -> dict[int, list[Choice]]:
        found: dict[int, list[Choice]] = {}
        for choice in self.table.choices:
            if choice.hex is not None:
                found.setdefault(choice.hex, []).append(choice)
        return found

    def _marks(self) -> dict[int, HexMark]:
        table, marks = self.table, {}
        by_hex = self._by_hex()
        shared = len({choice.city for there in by_hex.values() for choice in there}) > 1
        for place, there in by_hex.items():
            words = {f"{table.letters[c.city]} {c.mark}" if shared else c.mark for c in there}
            word = words.pop() if len(words) == 1 else f"{len(there)} ways"
            label = "; or ".join(choice.text for choice in there)
            marks[place] = HexMark(word, label, self.stamped(f"hex:{place}"))
            if self._hinter.choice in there:
                marks[place] = replace(marks[place], word=f"★ {word}", colour=palette.GREEN)
        return marks

    def _since(self) -> Position:
        """The start of the turn before this one, so that a person sees what the others did."""
        step, turn = self.table.timeline.current, self.table.position.turn
        while step.parent is not None and step.parent.state.turn() >= max(0, turn - 1):
            step = step.parent
        return state_at(step).position
