"""Who won, by how much and how, read as people type it and checked against who played."""

import re
from collections.abc import Sequence

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.files.sheets.sheet import refuse_date
from cityscape.names import either, nearest, quote
from cityscape.playtest.records.names import MOST_TEAMS, Names, Team
from cityscape.table.position import LAST_ROUND, NO_DICE, NO_HEX, PERISHED, TARGET, TIME_OUT

NO_SURVEY = "no Survey"
CONCEDED = "conceded"
STOPPED = "stopped early"
OTHER = "other"

_DEATH = (
    r"perish\w*|died|dies|dead|death|destroyed|destruction|kill\w*|eliminat\w+|ko|suicide"
    r"|blew up|blown up"
)
# The first that fits counts. The engine's own words for an ending fit too.
_ENDINGS = {
    CONCEDED: r"conce[ds]\w+|resign\w*|surrender\w*|forfeit\w*|gave up",
    PERISHED: _DEATH,
    NO_DICE: r"(no|out of|last)( more)?( resource)? (die|dice)|(dice|pile) (ran out|empty)",
    NO_HEX: r"(no|out of)( more)? (hex|hexes|tiles?|spaces?|room)|(map|board) (was )?full",
    NO_SURVEY: r"survey\w*",
    TIME_OUT: r"(round|turn) limit",
    TARGET: r"(target|winning) (score|points)|(reached|hit) the target|score limit",
    STOPPED: r"stopped|abandoned|unfinished|cut short|called off|time|timeout|ended early",
    LAST_ROUND: r"^(the )?(last|final) round$",
}
_NO_DEATH = re.compile(rf"\b(nobody|no|not|never|nearly|almost)( \w+){{0,2}} ({_DEATH})\b", re.I)
_NOBODY_DIED = re.compile(
    rf"\b(nobody|no[ -]one|no( city| cities)?)( was| were| got)? ({_DEATH})s?\b", re.I
)
_SEAT = re.compile(r"(?:team|seat|side|alliance)? ?#?(\d|[a-f])|(first|second|third)(?: team)?")
_SCORE = r"(\d{1,3})(?: ?(?:points?|pts?)\.?)?"
_BETWEEN = r" ?(?:to|vs?\.?|-+|[–—−‐:/,; ]) ?"
_NEXT_NAME = re.compile(
    r"(?<=\d)(?: (?:to|vs?\.?) | ?[-–—/] ?| )(?!and |with |to |vs?\b)(?=[a-z])", re.I
)
_WITH_ALLY = re.compile(r"(?:[+&/]| and ).*")


def check_played(city: str, teams: Sequence[Team]) -> None:
    played = [name for team in teams for name in team]
    if teams and all(teams) and city not in played:
        raise CityscapeError(f"{city} did not play. The Cities were {either(played, 'and')}.")


def _seat_of(cities: Team, teams: Sequence[Team]) -> int | None:
    for city in cities:
        check_played(city, teams)
    seats = {seat for seat, team in enumerate(teams) if set(team) & set(cities)}
    if len(seats) > 1:
        raise CityscapeError(f"{either(cities, 'and')} were not on one team.")
    return next(iter(seats), None)


def _team_named(text: str, teams: Sequence[Team], names: Names) -> Team:
    try:
        return names.team(text)
    except UnknownNameError:
        played = [name for team in teams for name in team]
        if not (teams and all(teams)) or nearest(text, played) or names.mentioned(text):
            raise
        raise CityscapeError(
            f"{quote(text)} is not a City of this game. Write {either(played)}. For no winner, "
            "write draw or leave it blank."
        ) from None


def is_draw(text: str) -> bool:
    return bool(re.fullmatch(r"(a )?(draw|drawn|tie|tied)( game)?[.!]?", text, re.I))


def read_winner(text: str, teams: Sequence[Team], names: Names) -> tuple[int | None, Team]:
    """The winner's seat and its Cities, as far as either is known."""
    typed = re.sub(r"(?i) (won|wins?)[.!]?$", "", text)
    if not names.find_city(typed) and (found := _SEAT.fullmatch(typed.lower())):
        if found[2]:
            number = ("first", "second", "third").index(found[2]) + 1
        else:
            number = int(found[1]) if found[1].isdigit() else ord(found[1]) - ord("a") + 1
        most = len(teams) or MOST_TEAMS
        if not 1 <= number <= most:
            raise CityscapeError(f"There is no team {number}. The teams count from 1 to {most}.")
        return number - 1, teams[number - 1] if teams else ()
    try:
        cities = names.team(typed)
    except CityscapeError:
        cities = _team_named(re.sub(r"(?i)^team |['’]s team$", "", typed), teams, names)
    seat = _seat_of(cities, teams)
    return seat, cities if seat is None else teams[seat]


def read_scores(text: str, teams: Sequence[Team], names: Names) -> tuple[tuple[int, ...], bool]:
    """The scores, and whether each came with its team's name."""
    refuse_date(text, "12 to 11")
    if level := re.fullmatch(rf"(?i){_SCORE}[ -](?:all|each)", text):
        return (int(level[1]),) * (len(teams) or 2), False
    led = re.fullmatch(rf"(?i){_SCORE}{_BETWEEN}{_SCORE},? (?:for |to )?(\D.*)", text)
    if led and len(teams) == 2 and names.find_city(_WITH_ALLY.sub("", led[3])):
        low, high = sorted((int(led[1]), int(led[2])))
        return ((low, high) if read_winner(led[3], teams, names)[0] else (high, low)), True
    listed = text if re.search("[,;]", text) else _NEXT_NAME.sub(", ", text)
    named = re.findall(r"([^,;]+?)[ :=]+(\d{1,3}) ?(?:[,;]|$)", listed)
    if re.fullmatch(rf"{_SCORE}(?:{_BETWEEN}{_SCORE}){{1,9}}\.?", text, re.I):
        scores = tuple(map(int, re.findall(r"\d+", text)))
        if len(scores) != (len(teams) or min(len(scores), MOST_TEAMS)):
            count = len(teams) or f"at most {MOST_TEAMS}"
            raise CityscapeError(f"{quote(text)} is {len(scores)} scores for {count} teams.")
        return scores, False
    if len(named) < 2 or len(named) != len(re.findall(r"[^,;]+", listed)):
        raise CityscapeError(
            f"{quote(text)} is not a score for each team. Write it like '12 to 11', or "
            "'Ericston 12, Sangfroid 11'."
        )
    by_seat = {read_winner(name.strip(), teams, names)[0]: int(score) for name, score in named}
    if set(by_seat) != set(range(len(teams) or len(named))) or len(by_seat) != len(named):
        raise CityscapeError(f"{quote(text)} must name each team under Cities once.")
    return tuple(by_seat[seat] for seat in range(len(by_seat))), True


def seat_scores(scores: tuple[int, ...], winner: int, named: bool, ending: str) -> tuple[int, ...]:
    """The scores in the teams' order, given who won."""
    if winner >= len(scores):
        raise CityscapeError(f"Team {winner + 1} won, but there are only {len(scores)} scores.")
    if scores[winner] == max(scores):
        return scores
    if not named and len(scores) == 2 and winner == 1:
        return scores[::-1]  # "They won 12 to 11" gives the winner's score first.
    # A leader may concede, and under one ruling a City that perishes on its own turn loses.
    if named and ending in (CONCEDED, PERISHED):
        return scores
    raise CityscapeError(
        f"The winner has {scores[winner]} points and another team has {max(scores)}. Give the "
        "scores in the teams' order. If the leader conceded or perished, say so under ending, "
        "and name the scores like 'Ericston 9, Sangfroid 12'."
    )


def says_nobody_perished(text: str) -> bool:
    """Whether an ending says so of every City, and not only of one."""
    return bool(_NOBODY_DIED.search(text))


def read_ending(text: str, teams: Sequence[Team], names: Names) -> tuple[str, str | None]:
    """The kind of ending, and the City that perished if the text says which."""
    text = _NO_DEATH.sub("", text)
    fits = (kind for kind, words in _ENDINGS.items() if re.search(rf"(?i)\b({words})\b", text))
    kind = next(fits, OTHER)
    if kind != PERISHED:
        return kind, None
    after = re.search(
        r"(?i)\b(?:killed|destroyed|eliminated) (?!(?:by|in|on|at|after|with|early|late)\b)(.+)",
        text,
    )
    # In "Aeres killed them" the City in front is the one that lives.
    before = None if after else re.search(rf"(?i)(.+?) (?:was |got |is )?(?:{_DEATH})\b", text)
    later, earlier = (re.findall(r"[^\s,;]+", it[1]) if it else [] for it in (after, before))
    spans = [later[:n] for n in (3, 2, 1)] + [earlier[-n:] for n in (3, 2, 1)]
    city = next(filter(None, (names.find_city(" ".join(span)) for span in spans if span)), None)
    if city:
        check_played(city, teams)
    return kind, city
