"""All that can be said about a value without a game: its words, its history and its reasons."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from cityscape.effects.parts.abilities import Ability, Trigger, ability_text
from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.files.toml import comments
from cityscape.names import quote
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
    TERRAIN,
    Reason,
    Subject,
    value_of,
)
from cityscape.rules.settings import SETTINGS

VERSIONS = (*(f"playtest-{number}" for number in range(1, 10)), "rulebook", "latest")
# The dash of a Range such as 1-3 is no sign.
_NUMBER = re.compile(r"(?:(?<!\d)[+-])?\d+")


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
        return value_of(rules._draft, subject)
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
        known = version.terrain if subject.kind == TERRAIN else version.layouts
        return subject if subject.name in known else None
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


def numbers(rules: Ruleset, subject: Subject) -> list[re.Match[str]]:
    """Where the value's text has a number that can be made lower and higher."""
    text = value_text(rules, subject)
    if subject.part == DIE:
        found = list(re.finditer(r"(?:^|(?<=, ))\d(?= )", text))
        kinds = {side.face for side in rules.cities[subject.name].die}
        return found if len(found) == len(kinds) > 1 else []
    numeric = subject.kind in (FACE, TERRAIN) or subject.part == ABILITY
    if subject.kind == SETTING:
        numeric = not (SETTINGS[subject.name].choices(rules) or SETTINGS[subject.name].tries)
    return list(_NUMBER.finditer(text)) if numeric else []


def usual_number(found: list[re.Match[str]], subject: Subject) -> int:
    """The place of the one that matters most: on a card, the last that is no Range or aside."""
    places = range(len(found))
    if subject.kind == SETTING or subject.part == DIE:
        return max(places, key=lambda at: int(found[at][0]))

    def weight(at: int) -> tuple[bool, int]:
        before = found[at].string[: found[at].start()]
        return not re.search(r"(Range (\d+-)?|\()$", before), at

    return max(places, key=weight)


def earlier_reasons(rules: Ruleset, subject: Subject) -> tuple[Reason, ...]:
    """Newest first. An ability has no name, so its City and all its abilities show its reasons."""
    about = [subject._replace(number=0)]
    if subject.kind == CITY and not subject.part:
        about.append(subject._replace(part=ABILITY))
    if not rules.earlier_reasons:
        return ()
    keys = map(rules._subjects(numbered=False).key, about)
    told = (rules.earlier_reasons.get(key, {}) for key in keys)
    return tuple(Reason(*it) for each in told for it in reversed(list(each.items())))


@dataclass(frozen=True)
class Value:
    """``numbers`` are the spans of the numbers in ``text``, and ``varied`` a place among them."""

    subject: Subject
    name: str
    text: str
    reason: str
    earlier_reasons: tuple[Reason, ...]
    history: tuple[Era, ...]
    numbers: tuple[tuple[int, int], ...]
    varied: int | None

    @classmethod
    def of(cls, rules: Ruleset, name: str, number: int | None = None) -> Self:
        """``number`` picks one of several in a card's text, counting from 1."""
        known = rules._subjects()
        subject = known.find(name)
        key, text, found = known.key(subject), value_text(rules, subject), numbers(rules, subject)
        if number is None:
            varied = usual_number(found, subject) if found else None
        elif type(number) is int and 1 <= number <= len(found):
            varied = number - 1
        else:
            has = {0: "no number to vary", 1: "one number"}.get(len(found), f"{len(found)} numbers")
            advice = f"Choose 1 to {len(found)}" if len(found) > 1 else "Leave the number out"
            raise CityscapeError(f"{key} has {has}: {quote(text)}. {advice}, not {quote(number)}.")
        spans = tuple(it.span() for it in found)
        reason, earlier = rules.reasons.get(key, ""), earlier_reasons(rules, subject)
        return cls(subject, key, text, reason, earlier, history(rules, subject), spans, varied)

    @property
    def meaning(self) -> str:
        return SETTINGS[self.subject.name].meaning if self.subject.kind == SETTING else ""

    @property
    def unexplained(self) -> str:
        """What to say for want of a reason. The last value that had one may help."""
        words = "No reason is recorded for this value."
        for era in () if self.earlier_reasons else reversed(self.history):
            if era.reason and era.value != self.text:
                return f"{words} For {quote(era.value)}, in {era.versions[-1]}: {era.reason}"
        return words
