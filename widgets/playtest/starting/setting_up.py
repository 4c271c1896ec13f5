"""Set-up mode, which takes the place of the game until it is started, recorded or cancelled."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from cityscape.board.drawing.board import board_svg
from cityscape.draw.pieces import dice_svg, seat_colour, token_svg
from cityscape.engine.narration import seat_name
from cityscape.errors import CityscapeError
from cityscape.playtest.placing.positions import phases_of
from cityscape.playtest.summary import initials
from cityscape.table.terrain import shown
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.starting.draft import PositionDraft
from cityscape.widgets.playtest.starting.remembering import Memories
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box, close_all

_NUMBERS = range(1, 7)


def _grounds(draft: PositionDraft) -> dict[int, str]:
    kinds = {shown(it.letter): it.name for it in draft.pieces.board.legend.grounds}
    return {number: str(number) for number in _NUMBERS} | kinds


def _token(draft: PositionDraft, city: int) -> str:
    return token_svg(draft.pieces.cities[city].seat, initials(draft.pieces)[city])


def _hint(draft: PositionDraft) -> str:
    kind, value = draft.tool
    if kind == "city":
        return f"place {draft.names[value]}"
    if kind == "development":
        return f"add or remove a Development of {draft.names[value]}’s"
    if kind == "ground":
        return f"make it a {_grounds(draft)[value]}"
    return {
        "die": f"add or remove a [{value}]",
        "track": "add or remove track",
        "erase": "clear its die, Development and track",
    }[kind]


def _tools_markup(draft: PositionDraft) -> str:
    def tool(kind: str, value: int, content: str, name: str) -> str:
        pressed = draft.tool == (kind, value)
        return button(f"tool:{kind}:{value}", content, name=name, tip=name, pressed=pressed)

    cities = list(enumerate(draft.names))
    groups = {
        "City": [tool("city", at, _token(draft, at), f"Place {name}") for at, name in cities],
        "Die": [tool("die", n, dice_svg([n], 18), f"Place a [{n}]") for n in _NUMBERS],
        "Development": [
            tool("development", at, _token(draft, at), f"Development of {name}")
            for at, name in cities
        ],
        "Hex": [
            tool("ground", n, escape(it), f"Make a hex a {it}") for n, it in _grounds(draft).items()
        ],
        "Other": [tool("track", 0, "Track", "Track"), tool("erase", 0, "Erase", "Erase")],
    }
    rows = "".join(
        f'<span class="cs-note">{title}</span><div>{"".join(tools)}</div>'
        for title, tools in groups.items()
    )
    return (
        f"<header><h2>Click a hex to {escape(_hint(draft))}</h2>"
        + button("clear", "Clear the board", tip="Take off every die, Development and track")
        + button("undo", "↶ Undo", name="Undo on the board", enabled=bool(draft.earlier))
        + f'</header><div class="cs-toolbox">{rows}</div>'
    )


def _act(draft: PositionDraft, key: str) -> None:
    """Answer a click on the board or on a tool."""
    kind, *details = key.split(":")
    if kind == "spot":
        draft.click(int(details[0]))
    elif kind == "tool":
        draft.tool = (details[0], int(details[1]))
        draft.changed()
    else:
        {"clear": draft.clear, "undo": draft.undo}[kind]()


class _Editor:
    """One draft's widgets. They are closed with it, so that a late click reaches nothing."""

    def __init__(self, table: PlaytestTable, banner: Banner, finish: Callable[[str], None]) -> None:
        self.draft = draft = PositionDraft(table)
        self._banner = banner
        self._board = Picture("cs-card cs-board")
        self._tools = Picture("cs-card cs-orders")
        self._verdict = Picture("cs-draft-verdict")
        endings = Picture("cs-endings", markup=_ENDINGS)
        for picture in (self._board, self._tools):
            picture.on_key(banner.guard(lambda key: _act(draft, key)))
        endings.on_key(banner.guard(finish))
        cards = [self._card(index) for index in range(len(draft.names))]
        self.view = box(
            "cs-setup",
            box("cs-column cs-cities", *cards),
            box("cs-column cs-middle", self._board, self._tools),
            box("cs-card cs-column cs-moment", *self._moment(), endings, self._verdict),
        )
        draft.observe(banner.guard(self._draw), "revision")
        self._draw()

    def say(self, title: str, words: object, role: str = "status") -> None:
        self._verdict.markup = f'<p role="{role}"><b>{title}</b> {escape(str(words))}</p>'

    def _draw(self, _change: object = None) -> None:
        self._board.markup = board_svg(self.draft.pieces, initials(self.draft.pieces), key="spot")
        self._tools.markup = _tools_markup(self.draft)
        try:
            self.draft.deal()
        except CityscapeError as cause:
            self.say("Not possible yet.", cause, "note")
        else:
            self.say("✓", "This position is possible.")

    def _bound(self, kind: Any, owner: object, field: str, **traits: object) -> ipywidgets.Widget:
        def enter(change: Any) -> None:
            setattr(owner, field, change.new)
            self.draft.changed()

        live = {} if kind is ipywidgets.Dropdown else {"continuous_update": True}
        control = kind(value=getattr(owner, field), **traits, **live).add_class(f"cs-set-{field}")
        control.observe(self._banner.guard(enter), "value")
        return control

    def _card(self, index: int) -> ipywidgets.Box:
        draft = self.draft
        sheet, name = draft.sheets[index], draft.names[index]
        band = Picture(
            markup=f'<div class="cs-band" data-name="{escape(name)}" data-key="tool:city:{index}"'
            f' style="--seat:{seat_colour(draft.pieces.cities[index].seat)}">'
            f"{_token(draft, index)}<h2>{escape(name)}</h2></div>"
        )
        band.on_key(self._banner.guard(lambda key: _act(draft, key)))
        text, number = ipywidgets.Text, ipywidgets.IntText
        return box(
            "cs-card cs-sheet",
            band,
            self._bound(text, sheet, "generator", description="Generator", placeholder="No dice"),
            self._bound(number, sheet, "armor", description="Armor"),
            self._bound(number, sheet, "rerolls", description="Rerolls"),
            self._bound(ipywidgets.Textarea, sheet, "die", description="Die"),
        )

    def _moment(self) -> list[ipywidgets.Widget]:
        draft, menu = self.draft, ipywidgets.Dropdown
        firsts = {city.seat: city.index for city in reversed(draft.pieces.cities)}
        seats = [(seat_name(draft.pieces, seat), firsts[seat]) for seat in sorted(firsts)]
        return [
            ipywidgets.HTML(
                '<h2>Set up a position</h2><p class="cs-note">It begins as the table stands. '
                "For other Cities, cancel and deal a new game first.</p>"
            ),
            self._bound(menu, draft, "turn", description="To play", options=seats),
            self._bound(ipywidgets.IntText, draft, "round", description="Round"),
            self._bound(
                menu, draft, "phase", description="Start of", options=phases_of(draft.pieces)
            ),
            self._bound(ipywidgets.Text, draft, "note", description="Note", placeholder="Optional"),
            Memories(draft, self._banner).view,
        ]


_ENDINGS = (
    button("start", "Start from here", classes="cs-primary")
    + '<p class="cs-note">A new game. This one is kept as the previous game.</p>'
    + button("correct", "Record as a correction")
    + '<p class="cs-note">A marked step in this game, such as for a misplay at the table.</p>'
    + button("cancel", "Cancel")
)


class SetUp:
    """``button`` opens the mode, and ``view`` is empty outside it."""

    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        self._table, self._banner = table, banner
        self._editor: _Editor | None = None
        self._step = table.timeline.current
        self.button = banner.button("Set up…", self._open, tooltip="Edit this position")
        self.view = box("cs-mode cs-setting-up")
        table.observe(banner.guard(self._follow), "revision")

    def _open(self) -> None:
        self._table.pause()
        if self._editor is None:
            self._step = self._table.timeline.current
            self._show(_Editor(self._table, self._banner, self._finish))

    def _show(self, editor: _Editor | None) -> None:
        old, self._editor = self._editor, editor
        self.view.children = [editor.view] if editor else []
        self.button.disabled = editor is not None
        if old is not None:
            close_all(old.view)

    def _follow(self, _change: object) -> None:
        """Another game, or another step, is what the person now wants to see."""
        if self._editor is not None and self._table.timeline.current is not self._step:
            self._show(None)

    def _finish(self, key: str) -> None:
        if (editor := self._editor) is None:
            return
        draft, game = editor.draft, editor.draft.game
        try:
            if key == "start":
                game = draft.deal()
                game.annotate(draft.note)
            elif key == "correct":
                draft.correct()
        except CityscapeError as cause:
            editor.say("Refused.", f"{cause} Your edits are kept.", "alert")
            return
        self._show(None)
        self._table.show(game)
