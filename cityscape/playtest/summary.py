"""A position as plain text: in a few words, or as a diagram."""

from cityscape.engine.narration import closing, seat_name, verdict
from cityscape.engine.state import CityscapeState
from cityscape.names import counted
from cityscape.play.protocol import NOBODY
from cityscape.playtest.foresight import death_at_end
from cityscape.playtest.notes import abilities_of, notes_on
from cityscape.table import generator
from cityscape.table.grid import NOWHERE
from cityscape.table.position import City, Position
from cityscape.table.score import scores
from cityscape.table.terrain import written

_CELL = 10
_TERRAIN = {"Mountain": "^^", "Lake": "~~"}
_KEY = "Under each hex's name and number: @City, +Development, [die], = track."


def initials(position: Position) -> list[str]:
    """Two letters for each City, unlike any other's: Er, Ae, Ca for The Cassandra."""
    found: list[str] = []
    for city in position.cities:
        letters = [c for c in city.rules.name.removeprefix("The ") if c.isalnum()] or ["C"]
        seconds = [*letters[1:], *"123456789"]
        pairs = (letters[0].upper() + second.lower() for second in seconds)
        found.append(next(pair for pair in pairs if pair not in found))
    return found


def headline(state: CityscapeState) -> str:
    position = state.position
    if position.ending:
        return verdict(position)
    if not position.round():
        return "Set-up."
    return (
        f"Round {position.round()}, {seat_name(position, position.seat)}: {state.phase()}. "
        f"Score {' to '.join(map(str, scores(position)))}."
        + (f" {closing(position)}" if position.last_turn >= 0 else "")
    )


def _city_line(position: Position, city: City) -> str:
    where = "" if city.hex == NOWHERE else f" on {position.grid.names[city.hex]}"
    return (
        f"{city.rules.name}{where}{', perished' * city.perished}: {generator.text(city.dice)}, "
        f"{city.armor} Armor, {counted(city.rerolls, 'Reroll')}, "
        f"{counted(city.developments, 'Development')}"
    )


def lines_on(position: Position, city: City) -> list[str]:
    """Its abilities, and a line for each of its statuses."""
    return [it for it in (abilities_of(city), *map(str, notes_on(position, city))) if it]


def _cell(position: Position, place: int, short: list[str]) -> tuple[str, str]:
    """Two lines: the hex itself, and what lies on it."""
    board = position.board
    shows = written(board.shows[place])
    if not board.number(place):
        shows = _TERRAIN.get(board.terrain(place), shows)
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
    grounds = position.board.legend.grounds
    kinds = ", ".join(f"{_TERRAIN.get(it.name, it.letter)} {it.name}" for it in grounds)
    cities = []
    for city in position.cities:
        cities.append(f"{short[city.index]}  {_city_line(position, city)}")
        cities += [f"    {line}" for line in lines_on(position, city)]
    heading = filter(None, (headline(state), str(death_at_end(state) or "")))
    return "\n".join([*heading, "", *board, "", *cities, f"{_KEY} {kinds}."])
