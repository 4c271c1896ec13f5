"""A position as plain text."""

from cityscape.engine.state import CityscapeState
from cityscape.play.protocol import NOBODY
from cityscape.playtest.summary import city_line, headline, initials
from cityscape.table.position import Position

_CELL = 10
_TERRAIN = {"Mountain": "^^", "Lake": "~~"}
_KEY = (
    "Under each hex's name and number: @City, +Development, [die], = track. ^^ Mountain, ~~ Lake."
)


def _cell(position: Position, place: int, short: list[str]) -> tuple[str, str]:
    """Two lines: the hex itself, and what lies on it."""
    shows = _TERRAIN.get(position.board.terrain(place), str(position.board.shows[place]))
    city, owner, pips = position.city_at(place), position.owners[place], position.pips[place]
    lying = [
        "" if city is None else f"@{short[city.index]}",
        "" if owner == NOBODY else f"+{short[owner]}",
        f"[{pips}]" if pips else "",
        "=" if position.tracks[place] else "",
    ]
    return f"{position.grid.names[place]}:{shows}", "".join(lying) or "."


def diagram(state: CityscapeState) -> str:
    position = state.position
    short = initials(position)
    places = position.grid.coordinates
    left = min(2 * q + r for q, r in places)
    rows: dict[int, list[str]] = {}
    for (q, r), place in sorted(zip(places, range(len(places)), strict=True)):
        indent = (2 * q + r - left) * _CELL // 2
        rows[r] = [
            line.ljust(indent) + words.center(_CELL)
            for line, words in zip(
                rows.get(r, ["", ""]), _cell(position, place, short), strict=True
            )
        ]
    board = [line.rstrip() for r in sorted(rows) for line in rows[r]]
    cities = [f"{short[city.index]}  {city_line(position, city)}" for city in position.cities]
    return "\n".join([headline(state), "", *board, "", *cities, _KEY])
