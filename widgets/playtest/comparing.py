"""Two branches side by side, in the place of the Cities and the board."""

from html import escape

from cityscape.board.drawing.board import board_svg
from cityscape.draw.pieces import dice_svg
from cityscape.draw.tables import Html, Table
from cityscape.play.timeline import Branch
from cityscape.playtest.comparison import BranchEnd
from cityscape.playtest.summary import headline
from cityscape.playtest.values import CityStatus, state_at
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button

_COLUMNS = ("City", "Hex", "Generator", "Armor", "Rerolls", "Developments")


class TwoBranches(View):
    """The end of the present branch beside the end of ``other``, until the game moves."""

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        self.other: Branch | None = None
        self._stamp = table.stamp
        super().__init__(table, banner, "cs-card cs-mode cs-two-branches")

    def open(self, other: Branch) -> None:
        self.table.pause()
        self.other, self._stamp = None if other is self.other else other, self.table.stamp
        self._draw()

    def markup(self) -> str:
        game = self.table.game
        if self.other is None or self._stamp != self.table.stamp:
            self.other = None
            return ""
        both = game.compare(game.branch, self.other.name)
        where = f"after step {both.parting}" if both.parting else "at the start"
        return (
            f"<header><h2>The two branches part {where}</h2>"
            '<span class="cs-note">Each is shown at its end, with the differences marked.</span>'
            f"{button(self.stamped(f'parting:{both.parting}'), 'Go to where they part')}"
            f"{button('close', 'Close', name='Close the comparison')}</header>"
            + self._side(both.a, both.b, both.parting)
            + self._side(both.b, both.a, both.parting)
        )

    def act(self, kind: str, detail: str) -> None:
        if kind == "parting":
            self.table.show(self.table.game.go_to(int(detail)))
        else:
            self.other = None
            self._draw()

    def _side(self, end: BranchEnd, other: BranchEnd, parting: int) -> str:
        path = self.table.game.branches[end.name].path()
        state, since = state_at(path[-1]), state_at(path[parting]).position
        notes = "".join(
            f'<span class="cs-remark">{escape(step.note)}</span>'
            for step in path[parting + 1 :]
            if step.note
        )
        rows = [
            [
                Html(self.token(index, 18) + escape(city.name)),
                *map(_marked, _cells(city), _cells(twin)),
            ]
            for index, (city, twin) in enumerate(zip(end.cities, other.cities, strict=True))
        ]
        statuses = "".join(
            f'<p class="cs-status">{self.token(index, 14)} '
            f"{_marked(escape(note), escape(note) * (note in twin.notes))}</p>"
            for index, (city, twin) in enumerate(zip(end.cities, other.cities, strict=True))
            for note in city.notes
        )
        return (
            f"<section><div><h3>{escape(end.name)}</h3>"
            f"<p>{escape(end.first or 'It ends here')}</p>{notes}</div>"
            f"{board_svg(state.position, self.table.letters, since=since)}"
            f"<p><b>{escape(headline(state))}</b></p>"
            f'<div class="cs-table">{Table(_COLUMNS, rows).html(headed=True)}{statuses}</div>'
            "</section>"
        )


def _marked(own: object, theirs: object) -> Html:
    return Html(own if own == theirs else f"<mark>{own}</mark>")


def _cells(city: CityStatus) -> list[object]:
    dice = dice_svg(city.generator, 14) if city.generator else "No dice"
    held = "Perished" if city.perished else dice
    return [city.hex or "", held, city.armor, city.rerolls, city.developments]
