"""A value in words, and what it was in each shipped version of the game."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cityscape.cardtext.printing import ability_text
from cityscape.errors import UnknownNameError
from cityscape.files.toml import comments
from cityscape.rules import Ruleset
from cityscape.rules.cards import CityCard
from cityscape.rules.loading import shipped
from cityscape.rules.reasons import (
    ABILITIES,
    ABILITY,
    CITY,
    DIE,
    FACE,
    LAYOUT,
    REGIONS,
    SETTING,
    Subject,
)
from cityscape.table.abilities import Ability, Trigger

VERSIONS = (*(f"playtest-{number}" for number in range(1, 10)), "rulebook", "latest")


class Era(NamedTuple):
    """Versions in a row that had one ``value``, which is None where they lacked the thing.

    ``note`` is the comment beside it in their files, which marks what is assumed.
    """

    versions: tuple[str, ...]
    value: str | None
    note: str
    reason: str

    @property
    def when(self) -> str:
        *earlier, last = self.versions
        if earlier and last not in VERSIONS:
            return f"{self._replace(versions=tuple(earlier)).when}, and yours"
        return f"{earlier[0]} to {last}" if earlier else last


def face_counts(city: CityCard) -> str:
    counts = Counter(side.face.name for side in city.die)
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


def value_text(rules: Ruleset, subject: Subject) -> str:
    """As its reason is filed under, but a City and a layout are summed up."""
    kind, name, part, _ = subject
    if kind == LAYOUT:
        return f"{len(rules.layouts[name].centres)} regions"
    if kind != CITY or part == ABILITY:
        return rules._subjects().value(subject)
    city = rules.cities[name]
    listed = "; ".join(map(ability_text, city.abilities)) or "No abilities"
    whole = ". ".join(filter(None, [city.level, listed]))
    return {"": whole, DIE: face_counts(city), ABILITIES: listed}[part]


def _likeness(one: Ability, other: Ability) -> int:
    """An ability has no name and may change its place, so it is known by what it does."""
    short, long = sorted(map(ability_text, (one, other)), key=len)
    if isinstance(one, Trigger) and isinstance(other, Trigger):
        return (one.when == other.when) + 2 * (one.clauses == other.clauses)
    if isinstance(one, Trigger) or isinstance(other, Trigger):
        return 0
    return 2 * (one.trait == other.trait) + long.endswith(short)


def _counterpart(rules: Ruleset, subject: Subject, version: Ruleset) -> Subject | None:
    """The same thing in another version, under whichever name it had there."""
    if subject.kind in (SETTING, REGIONS):
        return subject
    if subject.kind not in (FACE, CITY):
        return subject if subject.name in version.layouts else None
    find = version.face if subject.kind == FACE else version.city
    for name in rules._subjects().names(subject):
        with suppress(UnknownNameError):
            found = subject._replace(name=find(name).name)
            if subject.part != ABILITY:
                return found
            ability = rules.cities[subject.name].abilities[subject.number - 1]
            scores = [_likeness(ability, it) for it in version.cities[found.name].abilities]
            return found._replace(number=scores.index(max(scores)) + 1) if any(scores) else None
    return None


_comments = cache(comments)


def _note(version: str, names: tuple[str, ...], kind: str) -> str:
    notes = _comments(shipped()[version], {SETTING: "settings", FACE: "faces"}.get(kind, ""))
    return next((notes[name] for name in names if name in notes), "")


def history(rules: Ruleset, subject: Subject) -> tuple[Era, ...]:
    """Oldest first. It ends with ``rules`` itself, unless that is one of the versions."""
    versions = [(name, Ruleset.load(name)) for name in VERSIONS]
    if rules.name not in VERSIONS or rules != Ruleset.load(rules.name):
        versions.append((rules.name, rules))
    steps = []
    for name, version in versions:
        value, note, reason = None, "", ""
        if (found := _counterpart(rules, subject, version)) is not None:
            known = version._subjects()
            value, reason = value_text(version, found), version.reasons.get(known.key(found), "")
            if found.name != subject.name and not found.part:
                value = f"{found.name}: {value}"
            if name in VERSIONS:
                note = _note(name, known.names(found), found.kind)
        steps.append(Era((name,), value, note, reason))
    eras = []
    for value, alike in groupby(steps, key=lambda step: step.value):
        run = list(alike)
        notes = " ".join(dict.fromkeys(step.note for step in run if step.note))
        eras.append(Era(tuple(step.versions[0] for step in run), value, notes, run[-1].reason))
    return tuple(eras)
