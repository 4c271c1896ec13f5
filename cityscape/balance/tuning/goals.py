"""A goal is a figure of the overview and the bounds that it must keep, read as people type it."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, cast

from cityscape.engine.game import Cityscape, read_teams
from cityscape.engine.tally import is_counted
from cityscape.errors import CityscapeError
from cityscape.names import fold, quote, unknown

if TYPE_CHECKING:
    from cityscape.balance.studies.cityscape_measures import Games
    from cityscape.balance.studies.samples import Sample

Goals = str | Sequence[str] | Mapping[str, Any]

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
CITIES, GAME, PICKS, ABILITIES = "Cities", "Game", "Pick rates", "Abilities"
MOST_GOALS = 40

_LONGEST = 200
_FEWEST_GAMES, _MOST_GAMES = 1800, 18_000
_CYCLE = 180  # The rulebook's pairings, each in all its seatings.
_SPREAD_OF_A_COUNT = 0.4  # as a share of its mean; assumed
_EXAMPLES = "'First turn wins=47..53%', 'Length=6..8' or 'Wins by dying<1%'"
_NUMBER = r"(\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9}) *(%?)"
_BELOW = r"<=?|≤|\.\.|\b(?:under|below|at most|up to|(?:less|fewer) than)"
_ABOVE = r">=?|≥|\b(?:over|above|at least|more than)"
_FORMS = {
    "range": rf"(?:between |from )?{_NUMBER} *(?:\.\.\.?|[-–—…]|to|and) *{_NUMBER}",
    "around": rf"{_NUMBER} *(?:±|\+/?-) *{_NUMBER}",
    "below": rf"(?:{_BELOW}) *{_NUMBER}",
    "above": rf"(?:{_ABOVE}) *{_NUMBER}",
    "at most": rf"{_NUMBER} *or (?:less|fewer)",
    "at least": rf"{_NUMBER} *(?:\.\.|or more)",
    "exactly": _NUMBER,
}
_UNIT = r"(?: *(?:rounds?|points?|upgrades?|uses?|of games))?"
_BETWEEN_GOALS = re.compile(r"[;\n]|,(?= *[^\d\s])")
_NAME_ENDS = re.compile(r" *[=:] *| +(?:is +)?|(?=[<>≤≥])")
_EVERY = ("every {}", "each {}", "any {}", "all {}", "{}")
_WINS = ("{}", "{} wins", "{} win", "{} win rate", "{}'s win rate", "{} win rates")
_BOUGHT = ("{}", "{} bought", "{} is bought", "{} picked", "{} pick rate", "{}'s pick rate")


@dataclass(frozen=True)
class Goal:
    """The figure is a ``row`` of a ``table``. It is about some ``cities``, or a ``face``, or none.

    Its values are in a ``unit``, and a rate has none. An ``outcome`` is about who won.
    """

    name: str
    table: str
    row: Hashable
    unit: str = ""
    outcome: bool = False
    cities: tuple[str, ...] = ()
    face: str = ""
    low: float = -math.inf
    high: float = math.inf

    @property
    def is_rate(self) -> bool:
        return not self.unit

    @property
    def is_absolute(self) -> bool:
        """Whether it asks for never or always, which no interval can show."""
        return self.high == 0 or (self.is_rate and self.low == 1)

    @property
    def bounds(self) -> list[float]:
        """Those that a figure could break."""
        top = 1 if self.is_rate else math.inf
        return [self.low] * (self.low > 0) + [self.high] * (self.high < top)

    @property
    def wanted(self) -> str:
        """Such as ``47% to 53%``, or ``under 8 rounds``."""
        low, high = (
            f"{it * 100:.6g}%" if self.is_rate else f"{it:.6g}" for it in (self.low, self.high)
        )
        said = f"{low} to {high}"
        if self.is_absolute:
            said = high if self.high == 0 else low
        elif math.isinf(self.low) or math.isinf(self.high):
            said = f"under {high}" if math.isinf(self.low) else f"over {low}"
        return f"{said} {self.unit}".strip()

    def result(self, estimate: Any) -> str:
        """It is met only if the whole interval is inside the bounds."""
        if self.is_absolute and estimate.games:
            return MET if self.low <= estimate.value <= self.high else MISSED
        if estimate.games and self.low <= estimate.low and estimate.high <= self.high:
            return MET
        outside = estimate.high < self.low or estimate.low > self.high
        return MISSED if outside else UNDECIDED

    def beyond(self, estimate: Any) -> float:
        """How far an interval reaches outside it: in points, or in per cent of a count's bound."""
        low, high = (estimate.value,) * 2 if self.is_absolute else (estimate.low, estimate.high)
        unit = 1 if self.is_rate else max([1, *self.bounds])
        return (
            100 if math.isnan(low + high) else 100 * max(0, self.low - low, high - self.high) / unit
        )


def samples_of(goals: Sequence[Goal], games: Games) -> list[Sample]:
    """Each goal's figure in some games. One that they do not have is empty."""
    sections = games.sections()
    tables: dict[str, dict[Any, Sample]] = {
        title: dict(sections[title].figures()) for title in {it.table for it in goals} - {ABILITIES}
    }
    found = []
    for goal in goals:
        if goal.table == ABILITIES:  # Its text is among what may change, so it goes by its place.
            uses = games.of_city(f"ability_{{}}_{goal.row}", goal.cities[0])
            found.append(replace(uses, unit=goal.unit))
        elif (sample := tables[goal.table].get(goal.row)) is not None:
            found.append(sample)
        else:
            nothing = games.wins(0, games["rounds"] < 0)
            found.append(replace(nothing, unit=goal.unit or nothing.unit))
    return found


def cities_of(game: Cityscape) -> list[str]:
    """Those that play."""
    named = {city for team in game.teams or [game.rules.cities] for city in team}
    return [it for it in game.rules.cities if it in named]


class _Figures:
    """The overview's figures for one game, under all the names that they answer to."""

    def __init__(self, game: Cityscape, unplayed: Games) -> None:
        self._game, rules = game, game.rules
        self._named: dict[str, list[Goal]] = {}
        self._proper: list[str] = []
        sections = unplayed.sections()
        for title in (GAME, "Endings"):
            for name, it in cast("Iterator[tuple[str, Sample]]", sections[title].figures()):
                goal = Goal(name, title, name, "" if it.unit == "rate" else it.unit, it.outcome)
                self._add([goal], [name, name.removesuffix(" wins")], ("{}", "game {}", "mean {}"))
        cities = [Goal(f"{it} wins", CITIES, it, "", True, (it,)) for it in cities_of(game)]
        every = [it.format(noun) for it in _EVERY for noun in ("City", "Cities")]
        self._add(cities, every, _WINS, "Every City wins")
        for goal in cities:
            self._add([goal], rules._names("cities", city := goal.cities[0]), _WINS)
            for at, ability in enumerate(rules.cities[city].abilities):
                if is_counted(ability):
                    name = f"{city} ability {at + 1}"
                    uses = Goal(name, ABILITIES, at, "uses", cities=(city,))
                    self._add([uses], [name], ("{}", "{} uses", "uses of {}"), "")
        faces = [Goal(f"{it} is bought", PICKS, it, face=it) for it, _ in unplayed.picks()]
        every = [it.format(noun) for it in _EVERY for noun in ("face", "faces")]
        self._add(faces, every, _BOUGHT, "Every face is bought")
        for goal in faces:
            self._add([goal], names := rules._names("faces", goal.face), _BOUGHT)
            won = Goal(f"{goal.face}’s buyer wins", "Faces and winning", goal.face, outcome=True)
            self._add(
                [replace(won, face=goal.face)], names, ("{}", "{} wins", "{}'s buyer wins"), ""
            )

    def _add(
        self,
        goals: list[Goal],
        names: Iterable[str],
        forms: Sequence[str],
        proper: str | None = None,
    ) -> None:
        if not goals:
            return
        self._proper += filter(None, [goals[0].name if proper is None else proper])
        for name in names:
            for spelling in (*(it.format(name) for it in forms), f"{goals[0].table}: {name}"):
                self._named.setdefault(fold(spelling), goals)

    def find(self, name: str) -> list[Goal]:
        if found := self._named.get(fold(name)) or self._alliance(name):
            return found
        error = unknown("figure", name, self._proper)
        if "Choose" not in str(error):
            error.args = (
                f"{error} Name a figure of the overview, such as 'First turn wins', 'Length', "
                "'Every City wins', a City, an alliance, or a face for how often it is bought.",
            )
        raise error

    def _alliance(self, name: str) -> list[Goal]:
        """``Aeres+Ericston``, or ``Aeres+Ericston vs Sangfroid+Nautingham``."""
        game, order = self._game, list(self._game.rules.cities)
        with suppress(CityscapeError):
            typed = re.sub(r"(?i)^(alliances|pairings) *:| +wins?$", "", name)
            teams = [sorted(it, key=order.index) for it in read_teams(game.rules, typed)]
            dealt = [sorted(it, key=order.index) for it in game.teams or ()]
            plays = all(it in dealt if dealt else len(it) in game.team_sizes for it in teams)
            own, *others = names = ["+".join(it) for it in teams]
            if plays and (not others or len(teams) == game.seats() == 2):
                table, row = ("Pairings", (own, others[0])) if others else ("Alliances", own)
                cities = tuple(city for it in teams for city in it)
                return [Goal(f"{' vs '.join(names)} wins", table, row, "", True, cities)]
        return []


def _bounds_in(text: str) -> tuple[str, list[float], bool] | None:
    """Their form, their numbers, and whether those are in per cent."""
    for form, pattern in _FORMS.items():
        if found := re.fullmatch(f"(?:{pattern}){_UNIT}", text.strip(), re.IGNORECASE):
            numbers = [float(it.replace(",", ".")) for it in found.groups()[::2]]
            return form, numbers, any(found.groups()[1::2])
    return None


def _parted(text: str) -> tuple[str, str]:
    """A goal's name and its bounds. A name may end in a number, as Biome 7 does."""
    if len(text) <= _LONGEST:
        for gap in _NAME_ENDS.finditer(text):
            if gap.start() and _bounds_in(text[gap.end() :]):
                return text[: gap.start()], text[gap.end() :]
    raise CityscapeError(
        f"A goal is a figure and its bounds, as in {_EXAMPLES}, not {quote(text)}."
    )


def _typed_bounds(goal: Goal, text: str) -> tuple[float, float]:
    if len(text) > _LONGEST or (found := _bounds_in(text)) is None:
        raise CityscapeError(
            f"Write the bounds of {goal.name} as '47..53%', '6..8' or '<1%', not {quote(text)}."
        )
    form, numbers, percent = found
    if percent and not goal.is_rate:
        raise CityscapeError(f"{goal.name} is in {goal.unit}, so leave the % out of {quote(text)}.")
    if goal.is_rate and not percent and max(numbers) == 1:
        raise CityscapeError(f"{goal.name} is a rate, so 1 could mean 1% or 100%. Write which.")
    scale = 100 if goal.is_rate and (percent or max(numbers) > 1) else 1
    first, last = numbers[0], numbers[-1]
    if form == "around":
        first, last = max(0, first - last), first + last
    elif form in ("below", "at most"):
        first = -math.inf
    elif form in ("above", "at least"):
        last = math.inf
    return first / scale, last / scale


def _bounded(goal: Goal, bounds: object) -> Goal:
    if isinstance(bounds, str):
        low, high = _typed_bounds(goal, bounds)
    else:
        pair: list[Any] = list(bounds) if isinstance(bounds, list | tuple) else [bounds] * 2
        if len(pair) != 2 or not all(it is None or isinstance(it, Real) for it in pair):
            raise CityscapeError(
                f"Give {goal.name} bounds such as '47..53%', (0.47, 0.53) or (None, 0.01), not "
                f"{quote(bounds)}."
            )
        low = -math.inf if pair[0] is None else float(pair[0])
        high = math.inf if pair[1] is None else float(pair[1])
    finite = [it for it in (low, high) if math.isfinite(it)]
    if not finite or not low <= high or min(finite) < 0:
        raise CityscapeError(
            f"Give {goal.name} bounds of 0 or more, the lower one first, not {quote(bounds)}."
        )
    if goal.is_rate and max(finite) > 1:
        share = " For 55%, write 0.55 or '55%'." * (not isinstance(bounds, str))
        raise CityscapeError(f"{goal.name} is a rate, so it cannot pass 100%.{share}")
    return replace(goal, low=low, high=high)


def _pairs(goals: object) -> list[tuple[str, object]]:
    if isinstance(goals, Mapping):
        return [(str(name), bounds) for name, bounds in goals.items()]
    texts: Any = [goals] if isinstance(goals, str) else goals
    if not isinstance(texts, list | tuple) or not all(isinstance(it, str) for it in texts):
        raise CityscapeError(f"Give goals such as {_EXAMPLES}, not {quote(goals)}.")
    parts = (part.strip() for text in texts for part in _BETWEEN_GOALS.split(text))
    return [_parted(it) for it in parts if it]


def read_goals(goals: object, game: Cityscape, unplayed: Games) -> list[Goal]:
    """A goal on one City or face replaces that on all of them. Two on one figure both count."""
    figures = _Figures(game, unplayed)
    general: dict[str, Goal] = {}
    own: dict[str, Goal] = {}
    for name, bounds in _pairs(goals):
        found = figures.find(name)
        read = general if len(found) > 1 else own
        for goal in (_bounded(it, bounds) for it in found):
            earlier = read.get(goal.name, goal)
            low, high = max(goal.low, earlier.low), min(goal.high, earlier.high)
            if low > high:
                raise CityscapeError(
                    f"{goal.name} cannot be both {earlier.wanted} and {goal.wanted}."
                )
            read[goal.name] = replace(goal, low=low, high=high)
    every = list((general | own).values())
    if not 1 <= len(every) <= MOST_GOALS:
        raise CityscapeError(
            f"Give goals for 1 to {MOST_GOALS} figures, such as {_EXAMPLES}, not {len(every):,}."
        )
    for goal in every:
        if goal.low == goal.high and not goal.is_absolute:
            raise CityscapeError(
                f"No games can show that {goal.name} is one exact number. Give it a range, such as "
                f"{'47..53%' if goal.is_rate else '6..8'}."
            )
    return every


def _share_of_games(goal: Goal, game: Cityscape) -> float:
    """About how many of the games bear on it."""
    cities, size = len(game.rules.cities), game.team_sizes[0]
    if game.teams is not None or not goal.cities:
        return 1
    if len(goal.cities) == 1:
        return sum(game.team_sizes) / cities
    share = game.seats() / math.comb(cities, size)
    return share / math.comb(cities - size, size) if len(goal.cities) > size else share


def games_needed(goals: Sequence[Goal], game: Cityscape, trained: bool) -> int:
    """Enough for each interval to take up two fifths of its goal, or less. No game is looked at."""
    needs = [_FEWEST_GAMES]
    for goal in (it for it in goals if it.bounds and not it.is_absolute):
        middle = sum(goal.bounds) / len(goal.bounds)
        spread, room = _SPREAD_OF_A_COUNT * middle, middle / 10
        if goal.is_rate:
            spread, room = math.sqrt(middle * (1 - middle)), min(middle, 1 - middle, 0.05)
        room = (goal.high - goal.low) / 2 if len(goal.bounds) == 2 else room
        needs.append(round((1.96 * spread / (0.4 * room)) ** 2 / _share_of_games(goal, game)))
    # A goal that even the most games could not confirm is not worth them.
    games = min(max(it for it in needs if it <= 4 * _MOST_GAMES), _MOST_GAMES)
    # The luck of training widens a learned player's intervals, and more games help only so far.
    games = max(games, min(2 * games, 4 * _FEWEST_GAMES)) if trained else games
    return round(games / _CYCLE) * _CYCLE
