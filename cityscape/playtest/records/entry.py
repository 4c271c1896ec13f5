"""One real playtest, and how it is read from and written to a row of text."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from cityscape.errors import CityscapeError
from cityscape.files.sheets.cells import Dated
from cityscape.names import quote
from cityscape.playtest.records import numbers, results
from cityscape.playtest.records.names import Names, Team, mark_city, mark_ruleset

T = TypeVar("T")

# Each field, with the other titles that its column may have.
FIELDS: dict[str, tuple[str, ...]] = {
    "date": ("play date", "date played", "played on", "day", "played", "when", "play date ymd"),
    "ruleset": ("rules", "rulesets", "version"),
    "cities": ("teams", "line-up", "matchup", "city"),
    "experience": ("players' experience", "player experience", "players", "playtesters"),
    "winner": ("winners", "won", "won by", "winning team", "who won", "who won?", "winner?"),
    "scores": ("score", "final score", "final scores", "points"),
    "minutes": (
        *("mins", "min", "duration", "length", "play time"),
        *(
            form.format(what, unit)
            for what in ("duration", "time", "length", "play time")
            for unit in ("min", "mins", "minutes")
            for form in ("{} ({})", "{} {}", "{} in {}")
        ),
    ),
    "rounds": ("round", "number of rounds", "rounds played"),
    "ending": ("end", "ended", "ended by", "how it ended", "end condition"),
    "final dice": ("final die", "dice"),
    "notes": ("note", "comments", "comment", "remarks"),
    "inferred": (),
}
LONGEST_FIELD = 400

_BLANK = re.compile(r"[-–—?]*|#?n/?a|nan|null|none|unknown|not recorded", re.I)
# What play trackers write for a date, a length or a count that nobody gave.
_ZERO = re.compile(r"0[-0:.,/ ]*(m|mins?|minutes)?", re.I)


class FieldError(CityscapeError):
    """A refusal that knows its field, so that a form can point at it."""

    field = ""


@dataclass(frozen=True)
class Record:
    """A game that people played. What was not recorded is ``None`` or empty.

    ``winner`` is a seat: a place in ``teams``, from 0. ``scores`` are in the same order when
    ``scores_by_seat`` is true, and otherwise nobody wrote down whose they were. ``ending`` is
    the kind of ending, in the engine's words where it has them, and ``ending_text`` is as typed.
    """

    date: datetime.date | None = None
    ruleset: str = ""
    teams: tuple[Team, ...] = ()
    experience: str = ""
    winner: int | None = None
    winning_cities: Team = ()
    draw: bool = False
    scores: tuple[int, ...] = ()
    scores_by_seat: bool = False
    minutes: int | None = None
    rounds: int | None = None
    ending: str = ""
    ending_text: str = ""
    perished: str | None = None
    final_dice: str = ""
    notes: str = ""
    inferred: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    def cells(self, *, marked: bool = True) -> dict[str, str]:
        """Each field as text that reads back the same. Unmarked, it leaves out ``(new)``."""

        def team(cities: Team) -> str:
            return " + ".join(map(mark_city, cities) if marked else cities)

        seat = "" if self.winner is None else f"team {self.winner + 1}"
        return {
            "date": str(self.date or ""),
            "ruleset": mark_ruleset(self.ruleset) if marked else self.ruleset,
            "cities": " vs. ".join(team(cities) or "?" for cities in self.teams),
            "experience": self.experience,
            "winner": "draw" if self.draw else team(self.winning_cities) or seat,
            "scores": self._scores_text(),
            "minutes": str(self.minutes or ""),
            "rounds": str(self.rounds or ""),
            "ending": self.ending_text,
            "final dice": self.final_dice,
            "notes": self.notes,
            "inferred": self.inferred,
        }

    def _scores_text(self) -> str:
        led = self.winner is not None and self.winner < len(self.scores)
        led = led and self.scores[self.winner or 0] == max(self.scores)
        if self.scores_by_seat and not (led or self.draw):
            return ", ".join(f"team {n}: {score}" for n, score in enumerate(self.scores, start=1))
        # Not 12-11, which a spreadsheet would take for a date.
        return " to ".join(map(str, self.scores))

    def to_data(self) -> dict[str, Any]:
        """Plain values, as ``cityscape log --json`` prints them."""
        data = {name: value if value != "" else None for name, value in vars(self).items()}
        return data | {"date": self.date and str(self.date), "extras": dict(self.extras)}


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except CityscapeError as error:
        refusal = FieldError(f"{field.capitalize()}: {error}")
        refusal.field = field
        raise refusal from None


def _tidy(text: str) -> str:
    return re.sub("\r\n?", "\n", text).strip()


def one_line(text: str) -> str:
    """A short field with plain characters and spacing, or nothing if it says "unknown"."""
    if len(text.strip()) > LONGEST_FIELD:
        raise CityscapeError(f"{quote(text)} is over {LONGEST_FIELD} characters. Use the notes.")
    plain = text
    if not text.isascii():
        plain = "".join(c for c in text if unicodedata.category(c) != "Cf")
    plain = " ".join(unicodedata.normalize("NFKC", plain).split()).lstrip("' ")
    if _BLANK.fullmatch(plain):
        return ""
    return Dated(plain) if isinstance(text, Dated) else plain


def read_record(cells: Mapping[str, str], names: Names, date_orders: set[bool]) -> Record:
    """A record from its fields' text. Any other keys are the user's own columns."""

    def read(field: str, reader: Callable[[str], T]) -> T | None:
        with _reading(field):
            text = one_line(cells.get(field, ""))
            if field in ("date", "minutes", "rounds") and _ZERO.fullmatch(text):
                return None
            return reader(text) if text else None

    date = read("date", lambda text: numbers.read_date(text, date_orders))
    ruleset = read("ruleset", names.ruleset) or ""
    teams = read("cities", names.teams) or ()
    draw = bool(read("winner", results.is_draw))
    won = None if draw else read("winner", lambda text: results.read_winner(text, teams, names))
    winner, winning_cities = won or (None, ())
    # Free text must read the same whatever Cities other records bring to the log later.
    at_table = Names(city for team in teams for city in team)
    ended = read("ending", lambda text: results.read_ending(text, teams, at_table))
    ending, perished = ended or ("", None)
    scored = read("scores", lambda text: results.read_scores(text, teams, names))
    scores, named = scored or ((), False)
    with _reading("scores"):
        if scores and winner is not None:
            scores = results.seat_scores(scores, winner, named, ending)
        if scores and draw and scores.count(max(scores)) < 2:
            raise CityscapeError(f"A draw has equal top scores, not {quote(cells['scores'])}.")
    final_dice = _tidy(cells.get("final dice", ""))
    with _reading("final dice"):
        for entry in re.split("[\n;]", final_dice):
            if ":" in entry and (city := at_table.find_city(entry.partition(":")[0])):
                results.check_played(city, teams)
    own = {title: _tidy(text) for title, text in cells.items() if title not in FIELDS}
    return Record(
        date=date,
        ruleset=ruleset,
        teams=teams,
        experience=_tidy(cells.get("experience", "")),
        winner=winner,
        winning_cities=winning_cities,
        draw=draw,
        scores=scores,
        scores_by_seat=bool(scores) and (named or draw or winner is not None),
        minutes=read("minutes", numbers.read_minutes),
        rounds=read("rounds", numbers.read_rounds),
        ending=ending,
        ending_text=read("ending", str) or "",
        perished=perished,
        final_dice=final_dice,
        notes=_tidy(cells.get("notes", "")),
        inferred=_tidy(cells.get("inferred", "")),
        extras=tuple(sorted((title, text) for title, text in own.items() if text)),
    )
