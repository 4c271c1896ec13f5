"""What play trackers export: columns for each player, a count of plays, and other games."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cityscape.errors import CityscapeError
from cityscape.files.sheets.sheet import Row, column_key
from cityscape.names import fold, quote
from cityscape.playtest.records.entry import one_line
from cityscape.playtest.records.names import MOST_TEAMS, Names

QUANTITY = ("quantity", "qty", "plays", "playcount", "numberofplays", "timesplayed")
GAME = ("gamename", "game", "gametitle", "objectname", "item", "itemname")
UNFINISHED = ("incomplete", "unfinished")
MOST_PLAYS = 100

_PLAYER = re.compile(r"(?:player|p)(\d\d?)([a-z]*)|(?:player)?([a-z]+)(\d\d?)")
_PARTS = {
    **dict.fromkeys(("", "name", "username"), "name"),
    **dict.fromkeys(("city", "role", "faction", "character", "color", "colour"), "role"),
    **dict.fromkeys(("score", "points"), "score"),
    **dict.fromkeys(("win", "won", "winner"), "won"),
    "team": "team",
}
_YES = {"1", "1.0", "true", "yes", "y", "x", "w", "win", "won", "winner"}


class _Player(NamedTuple):
    names: list[str]
    cities: list[str]
    team: str
    score: str
    won: bool


def column_of(columns: Sequence[str], keys: Sequence[str]) -> str:
    """The column that goes by the earliest of these keys, if any does."""
    titles = {column_key(column): column for column in reversed(columns)}
    return next((titles[key] for key in keys if key in titles), "")


def is_yes(cell: str) -> bool:
    return cell.lower() in _YES


def plays_in(cell: str) -> int:
    """How many plays a row counts. Blank and 0 are unknown, and the row is there, so one."""
    found = re.fullmatch(r"x?(\d{1,9})(?:[.,]0+)? ?(?:x|×|plays?)?", one_line(cell).lower() or "1")
    if not found or int(found[1]) > MOST_PLAYS:
        raise CityscapeError(
            f"{quote(cell)} is not a number of plays up to {MOST_PLAYS}. If the column counts "
            "something else, give it another title."
        )
    return max(1, int(found[1]))


def player_columns(columns: Sequence[str]) -> dict[int, dict[str, list[str]]]:
    """For each numbered player, the columns that hold each part: name, role, team, score, won."""
    players: dict[int, dict[str, list[str]]] = {}
    for column in columns:
        if found := _PLAYER.fullmatch(column_key(column)):
            part = found[2] if found[1] else found[3]
            if found[1] or part in _PARTS:
                parts = players.setdefault(int(found[1] or found[4]), {})
                parts.setdefault(_PARTS.get(part, "other"), []).append(column)
    # Team 1 and Score 1 alone are a team's.
    personal = any(parts.keys() - {"team", "score"} for parts in players.values())
    numbered = personal or all(column_key(it)[0] == "p" for it in columns_in(players))
    return dict(sorted(players.items())) if numbered and len(players) > 1 else {}


def columns_in(players: Mapping[int, Mapping[str, list[str]]]) -> list[str]:
    return [column for parts in players.values() for its in parts.values() for column in its]


def _player(row: Row, parts: Mapping[str, list[str]], names: Names) -> _Player | None:
    cells = {part: [row[it] for it in parts.get(part, ()) if row[it]] for part in _PARTS.values()}
    # A tracker fills the numbers of an empty chair with 0.
    if all(cell.lower() in ("0", "0.0", "false") for its in cells.values() for cell in its):
        return None
    cities: list[str] = []
    for cell in (*cells["role"], *cells["team"], *cells["name"]):
        named = re.split(r"[+&,/／]| and ", cell)
        if not cities and all(names.find_city(it) or "(new)" in it for it in named):
            cities = [it.strip() for it in named]
    team, score = (next(iter(cells[part]), "") for part in ("team", "score"))
    return _Player(cells["name"], cities, team, score, any(map(is_yes, cells["won"])))


def _sides(players: list[_Player]) -> list[list[_Player]]:
    """Who played with whom, or nothing if the row does not tell."""
    teams = dict.fromkeys(fold(player.team) for player in players)
    winners = [player for player in players if player.won]
    if all(teams) and 1 < len(teams) < len(players):
        return [[it for it in players if fold(it.team) == team] for team in teams]
    if len(players) == 2 or (len(players) == 3 and len(winners) != 2):
        return [[player] for player in players]
    if winners and len(players) == 2 * len(winners):
        losers = [player for player in players if not player.won]
        return [winners, losers] if players[0].won else [losers, winners]
    return []


def _team(side: list[_Player]) -> str:
    """Half of a team's Cities would pass for the whole, so it is all or none."""
    cities = dict.fromkeys(city for player in side for city in player.cities)
    return " + ".join(cities) if all(player.cities for player in side) else "?"


def _score(side: list[_Player]) -> int | None:
    """Allies who show one score share it, and different scores add up."""
    typed = [re.fullmatch(r"(\d{1,3})(?:[.,]0+)?", it.score) for it in side if it.score]
    points = [int(found[1]) for found in typed if found]
    if not points or len(points) < len(typed):
        return None
    return points[0] if len(set(points)) == 1 else sum(points)


def from_players(
    row: Row, columns: Mapping[int, Mapping[str, list[str]]], names: Names
) -> tuple[dict[str, str], str]:
    """The Cities, winner and scores that the players' columns give, and a remark on them."""
    players = [it for parts in columns.values() if (it := _player(row, parts, names))]
    if not any(it.cities or it.score or it.won for it in players) and not row["winner"]:
        return {}, ""
    if not 2 <= len(sides := _sides(players)) <= MOST_TEAMS:
        untold = "the players' columns do not tell the teams, so they are only kept as your own."
        return {}, untold * bool(players)
    cells, remark = {}, ""
    teams = list(map(_team, sides))
    if set(teams) != {"?"}:
        cells["cities"] = " vs. ".join(teams)
    named = {fold(name) for name in re.split(r"[+&,/;]| and ", row["winner"])}
    won = [
        seat
        for seat, side in enumerate(sides, start=1)
        if any(named & set(map(fold, it.names)) if row["winner"] else it.won for it in side)
    ]
    if len(won) == 1 or len(won) == len(sides):
        cells["winner"] = f"team {won[0]}" if len(won) == 1 else "draw"
    scores = [_score(side) for side in sides]
    if None not in scores and any(scores):
        cells["scores"] = ", ".join(f"team {n}: {it}" for n, it in enumerate(scores, start=1))
        if any(sum(bool(it.score) for it in side) > 1 for side in sides):
            remark = "allies who show the same score share it, and different scores were added up."
    return cells, remark
