"""The Cities and rulesets that a log names: shipped ones, and the user's own."""

import difflib
import functools
import re
from collections.abc import Iterable

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import either, fold, nearest, quote
from cityscape.rules import Ruleset

Team = tuple[str, ...]

MOST_TEAMS = 6

_NEW = re.compile(r" ?\((new|custom)\)", re.I)
_AROUND = "()[]\"“”'.:! "
_VERSUS = re.compile(r"(?<![^\s)])(?:vs?|v/s|versus|against)(?:\.|(?![^\s(]))|;", re.I)
_WITH = re.compile(r"[+&,/]| (?:and|with) ", re.I)


@functools.lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return re.sub(r"[-_#.]", "", fold(re.sub(r"(?i)^the ", "", name)))


@functools.cache
def _shipped_cities() -> dict[str, str]:
    """Each name and former name of a shipped City, with its name in the rulebook."""
    cities = Ruleset.load().to_data()["cities"]
    return {other: name for name in cities for other in (name, *cities[name].get("aliases", ()))}


@functools.cache
def _shipped_rulesets() -> dict[str, str]:
    return {_key(name): name for name in Ruleset.shipped()}


def mark_city(name: str) -> str:
    """A City as a file has it, so that one which is not shipped reads back."""
    return name if name in _shipped_cities() else f"{name} (new)"


def mark_ruleset(name: str) -> str:
    return name if not name or _key(name) in _shipped_rulesets() else f"{name} (new)"


class Names:
    """A name that is not shipped is a slip, until it has been marked ``(new)`` once."""

    def __init__(self, cities: Iterable[str] = (), rulesets: Iterable[str] = ()) -> None:
        self._cities = {_key(name): name for name in cities}
        self._cities |= {_key(other): name for other, name in _shipped_cities().items()}
        self._rulesets = {_key(name): name for name in rulesets} | _shipped_rulesets()

    def find_city(self, text: str) -> str | None:
        return self._cities.get(_key(_NEW.sub("", text).strip(_AROUND)))

    def mentioned(self, text: str) -> list[str]:
        """The Cities whose names are somewhere in a text."""
        folded = _key(text[:500])
        return list(dict.fromkeys(name for key, name in self._cities.items() if key in folded))

    def city(self, text: str) -> str:
        if found := self.find_city(text):
            return found
        name = _NEW.sub("", text).strip(_AROUND)
        if _NEW.search(text) and _key(name):
            return self._cities.setdefault(_key(name), name)
        if len(self.mentioned(text)) > 1:
            raise CityscapeError(
                f"{quote(text)} names several Cities. Put + between allies and vs. between teams."
            )
        if "(" in name and (city := self.find_city(name.partition("(")[0])):
            raise CityscapeError(
                f"{quote(text)} says more than the City. Write {city!r}, and put the rest under "
                "experience or notes."
            )
        near = nearest(name, {*self._cities.values()})
        shipped = either(dict.fromkeys(_shipped_cities().values()), "and")
        advice = f"Did you mean {near!r}?" if near else f"The Cities are {shipped}."
        raise UnknownNameError(
            f"Unknown City {quote(name)}. {advice} "
            f"For a City of your own, write {quote(name + ' (new)')}."
        )

    def team(self, text: str) -> Team:
        """The Cities of one side. A question mark is a side that nobody remembers."""
        parts = [part.strip() for part in _WITH.split(text)]
        return tuple(self.city(part) for part in parts if part.strip("?() "))

    def teams(self, text: str) -> tuple[Team, ...]:
        sides = [side for side in _VERSUS.split(text) if side.strip()]
        teams = tuple(self.team(side) for side in sides)
        if not 2 <= len(teams) <= MOST_TEAMS:
            raise CityscapeError(
                f"{quote(text)} is not 2 to {MOST_TEAMS} teams. Write it like 'Ericston + Aeres "
                "vs. Sangfroid + Nautingham', with ? for a team that you forget."
            )
        cities = [city for team in teams for city in team]
        if twice := next((city for city in cities if cities.count(city) > 1), None):
            raise CityscapeError(f"{twice} is named twice. Each City plays once.")
        return teams

    def ruleset(self, text: str) -> str:
        """Any name will do, unless it looks like a shipped one misspelt."""
        name = _NEW.sub("", text).strip()
        key = _key(name)
        if key not in self._rulesets and not _NEW.search(text):
            for near in difflib.get_close_matches(key, _shipped_rulesets(), 1, 0.8):
                raise UnknownNameError(
                    f"Unknown ruleset {quote(name)}. Did you mean {self._rulesets[near]!r}? "
                    f"For a ruleset of your own, write {quote(name + ' (new)')}."
                )
        return self._rulesets.setdefault(key, name)
