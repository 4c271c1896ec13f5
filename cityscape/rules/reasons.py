"""Why a value is what it is. A reason is filed under its value, so no other value can show it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cityscape.errors import CityscapeError
from cityscape.files.checking import DataError, check, fold_key, under
from cityscape.names import fold, quote, unknown
from cityscape.rules.notation import format_die
from cityscape.rules.settings import FORMERLY, SETTINGS, Settings, setting_text
from cityscape.rules.wording import Card, meaning, notation

if TYPE_CHECKING:
    from cityscape.rules.draft import RulesetDraft

SETTING, FACE, CITY, REGIONS, LAYOUT = "setting", "face", "City", "regions", "layout"
TERRAIN = "terrain"
DIE, ABILITIES, ABILITY = "die", "abilities", "ability"


class Subject(NamedTuple):
    """What can have a reason. A City's ``part`` is its die, its abilities, or one by ``number``."""

    kind: str
    name: str
    part: str = ""
    number: int = 0

    def __str__(self) -> str:
        return " ".join(str(word) for word in self[1:] if word)

    @property
    def in_full(self) -> str:
        """No name holds a ``>``, so this tells a face from a City of the same name."""
        return " > ".join(str(word) for word in self if word)


class Reason(NamedTuple):
    """The ``words`` that were given for a ``value``, which is written out in full."""

    value: str
    words: str


# A subject with no number, since an ability may change its place, and its folded value.
Filing = tuple[Subject, str]


def subjects(draft: RulesetDraft, numbered: bool = True) -> Iterator[Subject]:
    """Unless ``numbered``, one subject stands for any ability of a City."""
    yield from (Subject(SETTING, name) for name in SETTINGS)
    yield Subject(REGIONS, REGIONS)
    yield from (Subject(FACE, name) for name in draft.faces)
    for name, city in draft.cities.items():
        yield from (Subject(CITY, name, part) for part in ("", DIE, ABILITIES))
        numbers = range(1, len(city.abilities) + 1) if numbered else [0]
        yield from (Subject(CITY, name, ABILITY, number) for number in numbers)
    yield from (Subject(LAYOUT, name) for name in draft.layouts)
    yield from (Subject(TERRAIN, name) for name in draft.terrain)


class Subjects:
    """A draft's subjects by name. Where two share a name, the first has it."""

    def __init__(self, draft: RulesetDraft, *, numbered: bool = True) -> None:
        self._draft = draft
        self.all = list(subjects(draft, numbered))

    @cached_property
    def _named(self) -> dict[str, Subject]:
        named: dict[str, Subject] = {}
        for it in self.all:
            named.setdefault(fold_key(it), it)
        for it in self.all:
            for name in self.names(it):
                other = it._replace(name=name)
                for spelling in (other, other.in_full, str(other).replace(name, f"{name}.", 1)):
                    named.setdefault(fold_key(spelling), it)
        return named

    def names(self, subject: Subject) -> tuple[str, ...]:
        """Its own name, and then its aliases."""
        index = {FACE: self._draft.face_names, CITY: self._draft.city_names}.get(subject.kind)
        return subject.name, *(index.aliases[subject.name] if index else ())

    def get(self, name: object) -> Subject | None:
        return self._named.get(fold_key(name))

    def find(self, name: object) -> Subject:
        if (found := self.get(name)) is None:
            error = unknown("value", str(name), map(self.key, self.all))
            error.args = (
                f"{error} Name a setting, a face, a City, a terrain, a layout or 'regions', or a "
                "part of a City as in 'Aeres die' or 'Aeres ability 1'.",
            )
            raise error
        return found

    def key(self, subject: Subject) -> str:
        """Its name in a file."""
        return str(subject) if self.get(subject) == subject else subject.in_full


def value_of(draft: RulesetDraft, subject: Subject, say: Callable[[Card], str] = notation) -> str:
    """Written out in full."""
    kind, name, part, number = subject
    if kind == SETTING:
        return setting_text(draft.settings.get(name))
    if kind == FACE:
        return say(draft.faces[name])
    if kind == TERRAIN:
        return say(draft.terrain[name])
    if kind == REGIONS:
        return "; ".join(map(str, draft.regions))
    if kind == LAYOUT:
        layout = draft.layouts[name]
        starts = (setting_text(it) for it in (layout.two_starts, layout.three_starts))
        return f"Centres {setting_text(layout.centres)}. Starts {' or '.join(starts)}"
    city = draft.cities[name]
    if part == ABILITY:
        return say(city.abilities[number - 1])
    die, listed = format_die(city.die), "; ".join(map(say, city.abilities))
    whole = (city.level, listed, die, ", ".join(face.name for face in city.unique_faces))
    return {"": ". ".join(filter(None, whole)), DIE: die, ABILITIES: listed or "none"}[part]


def _filing(subject: Subject, value: str) -> Filing:
    # Outside a setting, a dash may be a minus.
    return subject._replace(number=0), fold_key(value) if subject.kind == SETTING else fold(value)


def _file(draft: RulesetDraft, subject: Subject, value: str, words: str) -> None:
    draft.reasons[_filing(subject, value)] = Reason(value, " ".join(words.split()))


def _present(draft: RulesetDraft) -> dict[Subject, Filing]:
    """Where each reason for a present value is filed."""
    explained = {subject for subject, _ in draft.reasons}
    known = (it for it in subjects(draft) if it._replace(number=0) in explained)
    filings = ((it, _filing(it, value_of(draft, it))) for it in known)
    return {subject: filing for subject, filing in filings if filing in draft.reasons}


def follow_rewording(old: RulesetDraft, new: RulesetDraft) -> None:
    """A reason stays with a card that has only been reworded."""
    if [(name, id(it)) for name, it in old.cards()] == [(name, id(it)) for name, it in new.cards()]:
        return
    known = set(subjects(new))
    for subject, filing in _present(old).items():
        if subject not in known or filing not in new.reasons:
            continue
        now = value_of(new, subject)
        if _filing(subject, now) not in new.reasons and value_of(old, subject, meaning) == value_of(
            new, subject, meaning
        ):
            _file(new, subject, now, new.reasons.pop(filing).words)


def current(draft: RulesetDraft, printed: RulesetDraft) -> dict[Subject, str]:
    """The reasons that were given for the values that the draft has now.

    A file that has reasons may be older than a setting, which then has its ``printed`` reason.
    """
    later = {Subject(SETTING, name) for name in FORMERLY}
    implied = {filing: it for filing, it in printed.reasons.items() if filing[0] in later}
    if draft.reasons:
        draft = replace(draft, reasons=implied | draft.reasons)
    found = ((it, draft.reasons[filing].words) for it, filing in _present(draft).items())
    return {subject: words for subject, words in found if words}


def earlier(draft: RulesetDraft, printed: RulesetDraft) -> dict[Subject, dict[str, str]]:
    """The reasons for values that have changed since, by value, but for the ``printed`` ones."""
    present = set(_present(draft).values())
    told = {"", *(reason.words for reason in printed.reasons.values())}
    found: dict[Subject, dict[str, str]] = {}
    for filing, (value, words) in draft.reasons.items():
        if filing not in present and words not in told:
            found.setdefault(filing[0], {})[value] = words
    return {it: found[it] for it in subjects(draft, numbered=False) if it in found}


def give(draft: RulesetDraft, reasons: Mapping[str, str]) -> None:
    """File each under the value that its subject has now. Empty words take a reason away."""
    # A file may spell a value loosely, and one that is included may set only some.
    with suppress(CityscapeError):
        draft.settings = check(Settings, draft.settings).model_dump(mode="json")
    known, seen = Subjects(draft), dict[Subject, str]()
    for name, words in reasons.items():
        with under(name):
            subject = known.find(name)
            if seen.setdefault(subject, name) != name:
                raise DataError(f"{quote(seen[subject])} and {quote(name)} are one. Keep one.")
            if subject.kind == SETTING and subject.name not in draft.settings:
                raise DataError(f"{subject} has no value yet. Give its reason where it is set.")
            _file(draft, subject, value_of(draft, subject), words)


def give_earlier(draft: RulesetDraft, reasons: Mapping[str, Mapping[str, str]]) -> None:
    """File each under the value that it names."""
    known = Subjects(draft, numbered=False)
    for name, by_value in reasons.items():
        with under(name):
            subject = known.find(re.sub(r"(?i)(?<= ability) *\d+$", "", name))
        for value, words in by_value.items():
            _file(draft, subject, value, words)


def copy(draft: RulesetDraft, kind: str, old: str, new: str) -> None:
    """Give all of one card's or layout's reasons to another."""
    for (subject, value), reason in list(draft.reasons.items()):
        if subject[:2] == (kind, old):
            draft.reasons[subject._replace(name=new), value] = reason


@contextmanager
def renaming(draft: RulesetDraft, kind: str, old: str, new: str) -> Iterator[None]:
    """A new name is no new value, so the reasons follow the card that is renamed inside."""
    present = _present(draft)
    before = {subject: draft.reasons[filing].words for subject, filing in present.items()}
    yield
    name = (draft.face_names if kind == FACE else draft.city_names).get(new) or old
    for filing in present.values():
        draft.reasons.pop(filing, None)
    if name != old:
        copy(draft, kind, old, name)
        draft.reasons = {at: it for at, it in draft.reasons.items() if at[0][:2] != (kind, old)}
    # A die's value spells out its faces' names, so each present value is written again.
    for subject, words in before.items():
        renamed = subject._replace(name=name) if subject[:2] == (kind, old) else subject
        _file(draft, renamed, value_of(draft, renamed), words)
