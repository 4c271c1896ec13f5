"""Dates, lengths and counts, read as people type them."""

import datetime
import re
import warnings
from collections.abc import Iterable

from cityscape.errors import CityscapeError
from cityscape.files.sheets.sheet import refuse_date
from cityscape.names import quote

MOST_MINUTES = 1440
MOST_ROUNDS = 999

_TIME = r"(?:[ t,]+\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/. 年]*(\d\d?)[-/. 月]*(\d\d?)[日.]?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{{4}}|\d\d){_TIME}")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_ROUGHLY = re.compile(
    r"^(~|≈|about|around|roughly|approx(imately|\.)?|ca?\.?) ?|(\+|-?ish|\?|or so)$"
)
_AMOUNT = r"\d+(?:[.,]\d{1,2}0*)?"
_LENGTH = re.compile(
    rf"(?:({_AMOUNT}) ?(?:h|hrs?|hours?)\.?,? ?(?:and )?)?"
    rf"(?:({_AMOUNT}) ?(?:m|mins?|minutes?|')?\.?)?"
)
_IN_WORDS = {
    "half an hour": "30",
    "an hour and a half": "90",
    "an hour": "1h",
    "one hour": "1h",
    "two hours": "2h",
}


def _year_last(text: str) -> re.Match[str] | None:
    return _YEAR_LAST.fullmatch(_WEEKDAY.sub("", text.strip().lower()))


def is_ambiguous(text: str) -> bool:
    """Whether a date's day and month could be swapped, as in ``2/3/19``."""
    found = _year_last(text)
    if found is None:
        return False
    first, second = int(found[1]), int(found[3])
    return first != second and max(first, second) <= 12


def orders_shown(dates: Iterable[str]) -> set[bool]:
    """True if some date can only be day first, and False if some can only be month first."""
    pairs = [(int(found[1]), int(found[3])) for found in map(_year_last, dates) if found]
    return {first > 12 for first, second in pairs if max(first, second) > 12}


def read_date(text: str, orders: set[bool]) -> datetime.date:
    """An ambiguous date follows the file's other dates, whose ``orders_shown`` are given.

    With none to follow it is month first, as the designer writes, but day first with dots.
    """
    if is_ambiguous(text) and len(orders) > 1:
        raise CityscapeError(
            f"{quote(text)} could be day first or month first, and other rows have both. "
            "Write it like 2019-02-03."
        )
    try:
        date = _date(text.lower(), orders)
    except (ValueError, OverflowError):
        date = None
    if date is None or not 1970 <= date.year <= 2100:
        raise CityscapeError(
            f"{quote(text)} is not a day with its month and year. "
            "Write it like 2019-02-03 or 3 Feb 2019."
        )
    return date


def _date(text: str, orders: set[bool]) -> datetime.date | None:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # A spreadsheet's date that has lost its format.
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(float(text)))
    if found := _year_last(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        usual = next(iter(orders), found[2] == ".")
        day_first = usual if is_ambiguous(text) else first > 12
        month, day = (second, first) if day_first else (first, second)
        return datetime.date(year + 2000 * (year < 100), month, day)
    if (found := _YEAR_FIRST.fullmatch(text)) and not re.fullmatch(r"\d{6,7}|\d{4}\D\d\d", text):
        return datetime.date(*map(int, found.groups()))
    if not re.search("[a-z]{3}", text):
        return None
    from dateutil import parser

    # Whatever the text leaves out comes from the default, so two defaults show it up.
    defaults = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        one, other = (parser.parse(text, default=day, ignoretz=True).date() for day in defaults)
    return one if one == other else None


def _plain_amount(text: str) -> str:
    typed = _ROUGHLY.sub("", text.lower()).strip().removeprefix("+").removesuffix(".")
    return f"{float(typed):g}" if re.fullmatch(r"\d(\.\d+)?e\+?\d\d?", typed) else typed


def read_minutes(text: str) -> int:
    """``45``, ``45 min``, ``1h``, ``1h30``, ``1.5 hours`` or ``1:30``, to the nearest minute."""
    typed = _plain_amount(text)
    typed = re.sub(r"(\d?) ?1[/\u2044]2", lambda half: f"{half[1] or 0}.5", typed)
    typed = _IN_WORDS.get(typed, typed)
    if re.fullmatch(r"\d[.,]\d*[1-9]0*", typed):
        raise CityscapeError(f"{quote(text)} could be hours or minutes. Write it like 1.5h or 90.")
    minutes = 0.0
    if clock := re.fullmatch(r"(\d+):([0-5]\d)(?::([0-5]\d))?(?: ?h| am)?", typed):
        large, small, seconds = (int(part or 0) for part in clock.groups())
        # No game lasts 13 hours, so 45:00 is a stopwatch's minutes and seconds.
        minutes = large + small / 60 if large > 12 else large * 60 + small + seconds / 60
        if typed.endswith("am") and large == 12:  # How a spreadsheet shows 0:45.
            minutes -= 12 * 60
    elif found := _LENGTH.fullmatch(typed):
        hours, rest = (float((part or "0").replace(",", ".")) for part in found.groups())
        minutes = hours * 60 + rest
    else:
        refuse_date(text, "45 min")
    if not 1 <= minutes <= MOST_MINUTES:
        raise CityscapeError(
            f"{quote(text)} is not one length from 1 minute to 24 hours. "
            "Write it like 45 min or 1h 15."
        )
    return round(minutes)


def read_rounds(text: str) -> int:
    refuse_date(text, "12")
    typed = _plain_amount(text)
    found = re.fullmatch(r"(?:round )?(\d+)(?:[.,]00?)?(?: ?rounds?)?", typed)
    if not found or not 1 <= int(found[1]) <= MOST_ROUNDS:
        raise CityscapeError(f"{quote(text)} is not a whole number from 1 to {MOST_ROUNDS}.")
    return int(found[1])
