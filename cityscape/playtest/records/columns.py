"""Columns that stand in for fields: teams' and players', as people and play trackers keep them."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cityscape.errors import CityscapeError
from cityscape.files.sheets.tables import SheetRow, SheetTable, column_key
from cityscape.names import fold, quote, some
from cityscape.playtest.records.entry import FIELDS, one_line
from cityscape.playtest.records.names import MOST_TEAMS, Names
from cityscape.playtest.records.results import STOPPED

FORMAT = 1
# A column, so that it survives sorting. Plain "format" is left for the user's own "2v2".
FORMAT_COLUMN = "log format"
COLUMNS = {**FIELDS, FORMAT_COLUMN: ()}

_TEAM = r"(?:team|side|alliance)"
_TEAM_TITLE = re.compile(rf"{_TEAM}([1-3a-c])")
_SCORE_TITLE = re.compile(
    rf"(?:score|points){_TEAM}?([1-3a-c])|{_TEAM}([1-3a-c])s?(?:score|points)"
)
_QUANTITY = ("quantity", "qty", "plays", "playcount", "numberofplays", "timesplayed")
_GAME = ("gamename", "game", "gametitle", "objectname", "item", "itemname")
_UNFINISHED = ("incomplete", "unfinished")
_MOST_PLAYS = 100

_PLAYER = re.compile(r"(?:player|p)(\d\d?)([a-z]*)|(?:player)?([a-z]+)(\d\d?)")
_PARTS = {
    **dict.fromkeys(("", "name", "username"), "name"),
    **dict.fromkeys(("city", "role", "faction", "character", "color", "colour"), "role"),
    **dict.fromkeys(("score", "points"), "score"),
    **dict.fromkeys(("win", "won", "winner"), "won"),
    "team": "team",
}
_YES = {"1", "1.0", "true", "yes", "y", "x", "w", "win", "won", "winner"}


def _by_seat(columns: Sequence[str], title: re.Pattern[str]) -> list[str]:
    """The columns that are numbered or lettered from the first team on, if two or more are."""
    seats = sorted(
        ("123abc".index(found[found.lastindex or 0]) % 3, column)
        for column in columns
        if (found := title.fullmatch(column_key(column)))
    )
    whole = len(seats) > 1 and [seat for seat, _ in seats] == list(range(len(seats)))
    return [column for _, column in seats] if whole else []


def _filled(row: SheetRow, columns: Sequence[str]) -> list[str]:
    """A third team's cell is blank in a game of two."""
    cells = [row[column] for column in columns]
    return cells if cells[-1] else cells[:2]


class StandIns:
    """The columns of a table that stand in for fields: teams', players' and a tracker's.

    They fill only blank fields, and none in a row with a log format, which we wrote in full.
    """

    def __init__(self, table: SheetTable) -> None:
        columns = [column for column in table.places if column not in COLUMNS]
        self._teams = _by_seat(columns, _TEAM_TITLE)
        names = Names()
        if not any(names.mentioned(row[column]) for row in table.rows for column in self._teams):
            self._teams = []  # They hold the people, say.
        self._players = {} if self._teams else _player_columns(columns)
        by_player = _columns_in(self._players)
        self._scores = _by_seat([it for it in columns if it not in by_player], _SCORE_TITLE)
        self._unfinished = column_of(columns, _UNFINISHED)
        self.quantity = column_of(columns, _QUANTITY)
        self.own = [it for it in columns if it not in (*self._teams, *self._scores, self.quantity)]

    def cells(self, row: SheetRow, names: Names) -> tuple[dict[str, str], list[str]]:
        """A row's fields and own columns, with remarks on what stood in."""
        cells = {column: row[column] for column in row.cells if column != FORMAT_COLUMN}
        ours = bool(row[FORMAT_COLUMN])

        def lacks(field: str) -> bool:
            return field not in cells if ours else not cells.get(field)

        if self._teams and lacks("cities"):
            sides = _filled(row, self._teams)
            cells = {column: text for column, text in cells.items() if column not in self._teams}
            cells["cities"] = " vs. ".join(side or "?" for side in sides) * any(sides)
        if self._scores and lacks("scores"):
            points = enumerate(_filled(row, self._scores), start=1)
            cells = {column: text for column, text in cells.items() if column not in self._scores}
            cells["scores"] = ", ".join(f"team {seat}: {text}" for seat, text in points if text)
        if ours:
            uncounted = re.fullmatch(r"[2-9]|[1-9]\d", row[self.quantity])
            advice = f"counted as one play. To count by {quote(self.quantity)}, clear log format."
            return cells, [advice] if uncounted else []
        cells.pop(self.quantity, None)
        if lacks("ending") and _is_yes(row[self._unfinished]):
            cells["ending"] = STOPPED
        # Beside a line-up of the row's own, nothing tells which player was on which team.
        if not self._players or not lacks("cities"):
            return cells, []
        given, remark = _from_players(row, self._players, names)
        if not lacks("scores"):
            given.pop("scores", None)
        return cells | given, [remark] if remark else []


def _nearest(column: str, titles: Iterable[str]) -> str | None:
    """Stricter than for a name, since most columns of one's own are meant."""
    keys = {column_key(title): title for title in titles}
    close = difflib.get_close_matches(column_key(column[:100]), keys, 1, 0.7)
    return keys[close[0]] if close else None


def near_misses(table: SheetTable, own: Sequence[str]) -> list[str]:
    """A remark on each own column that may have been meant as a field that the sheet lacks."""
    personal = _columns_in(_player_columns(own))
    fields = {title: field for field, others in FIELDS.items() for title in (field, *others)}
    fields["time"] = "minutes"  # It may as well be the time of day.
    return [
        f"The column {quote(column)} is kept as your own. If it holds the {fields[near]}, "
        f"title it {fields[near]!r}."
        for column in own
        if column not in personal
        and (near := _nearest(column, fields))
        and fields[near] not in table.places
    ]


def other_games(table: SheetTable, remarks: list[str]) -> list[SheetRow]:
    """The rows of an export that are plays of something else."""
    column = column_of(list(table.places), _GAME)
    rows = [row for row in table.rows if row[column] and not row[FORMAT_COLUMN]]
    others = [row for row in rows if "cityscape" not in fold(row[column])]
    titles = list(dict.fromkeys(quote(row[column]) for row in others))
    if others and any("cityscape" in fold(row[column]) for row in table.rows):
        remarks.append(f"Plays of other games are not read: {some(titles, 5)}.")
        return others
    if len(titles) > 1 and not any(re.search(r"\d", title) for title in titles):
        remarks.append(f"Every row was read as Cityscape, though some say {some(titles, 5)}.")
    return []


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


def _is_yes(cell: str) -> bool:
    return cell.lower() in _YES


def plays_in(cell: str) -> int:
    """How many plays a row counts. Blank and 0 are unknown, and the row is there, so one."""
    found = re.fullmatch(r"x?(\d{1,9})(?:[.,]0+)? ?(?:x|×|plays?)?", one_line(cell).lower() or "1")
    if not found or int(found[1]) > _MOST_PLAYS:
        raise CityscapeError(
            f"{quote(cell)} is not a number of plays up to {_MOST_PLAYS}. If the column counts "
            "something else, give it another title."
        )
    return max(1, int(found[1]))


def _player_columns(columns: Sequence[str]) -> dict[int, dict[str, list[str]]]:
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
    numbered = personal or all(column_key(it)[0] == "p" for it in _columns_in(players))
    return dict(sorted(players.items())) if numbered and len(players) > 1 else {}


def _columns_in(players: Mapping[int, Mapping[str, list[str]]]) -> list[str]:
    return [column for parts in players.values() for its in parts.values() for column in its]


def _player(row: SheetRow, parts: Mapping[str, list[str]], names: Names) -> _Player | None:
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
    return _Player(cells["name"], cities, team, score, any(map(_is_yes, cells["won"])))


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


def _from_players(
    row: SheetRow, columns: Mapping[int, Mapping[str, list[str]]], names: Names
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
