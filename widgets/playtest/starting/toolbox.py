"""The board while a position is set up, and the tools under it."""

from html import escape

from cityscape.board.drawing.board import board_svg
from cityscape.draw.pieces import dice_svg, token_svg
from cityscape.playtest.summary import initials
from cityscape.table.grid import LAKE, MOUNTAIN
from cityscape.widgets.playtest.starting.draft import Draft
from cityscape.widgets.toolkit.markup import button

_NUMBERS = range(1, 7)
_GROUNDS = {**{number: str(number) for number in _NUMBERS}, MOUNTAIN: "Mountain", LAKE: "Lake"}


def board_markup(draft: Draft) -> str:
    return board_svg(draft.pieces, initials(draft.pieces), key="spot")


def token(draft: Draft, city: int) -> str:
    return token_svg(draft.pieces.cities[city].seat, initials(draft.pieces)[city])


def _hint(draft: Draft) -> str:
    kind, value = draft.tool
    if kind == "city":
        return f"place {draft.names[value]}"
    if kind == "development":
        return f"add or remove a Development of {draft.names[value]}’s"
    if kind == "ground":
        return f"make it a {_GROUNDS[value]}"
    return {
        "die": f"add or remove a [{value}]",
        "track": "add or remove track",
        "erase": "clear its die, Development and track",
    }[kind]


def tools_markup(draft: Draft) -> str:
    def tool(kind: str, value: int, content: str, name: str) -> str:
        pressed = draft.tool == (kind, value)
        return button(f"tool:{kind}:{value}", content, name=name, tip=name, pressed=pressed)

    cities = list(enumerate(draft.names))
    groups = {
        "City": [tool("city", at, token(draft, at), f"Place {name}") for at, name in cities],
        "Die": [tool("die", n, dice_svg([n], 18), f"Place a [{n}]") for n in _NUMBERS],
        "Development": [
            tool("development", at, token(draft, at), f"Development of {name}")
            for at, name in cities
        ],
        "Hex": [tool("ground", n, word, f"Make a hex a {word}") for n, word in _GROUNDS.items()],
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


def act(draft: Draft, key: str) -> None:
    """Answer a click on the board or on a tool."""
    kind, *details = key.split(":")
    if kind == "spot":
        draft.click(int(details[0]))
    elif kind == "tool":
        draft.tool = (details[0], int(details[1]))
        draft.changed()
    else:
        {"clear": draft.clear, "undo": draft.undo}[kind]()
