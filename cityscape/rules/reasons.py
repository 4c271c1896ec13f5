"""Why a value is what it is. A reason is filed under its value, so no other value can show it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from cityscape.errors import CityscapeError
from cityscape.names import quote, unknown
from cityscape.rules.checking import DataError, check, fold_key, under
from cityscape.rules.settings import Settings

if TYPE_CHECKING:
    from cityscape.rules.draft import Draft

SETTING, FACE, CITY, REGIONS, LAYOUT = "setting", "face", "City", "regions", "layout"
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


# A subject's kind, name and part, and then its value.
Filing = tuple[str, str, str, object]


def subjects(draft: Draft) -> Iterator[Subject]:
    yield from (Subject(SETTING, name) for name in Settings.model_fields)
    yield Subject(REGIONS, REGIONS)
    yield from (Subject(FACE, name) for name in draft.faces)
    for name, city in draft.cities.items():
        yield from (Subject(CITY, name, part) for part in ("", DIE, ABILITIES))
        yield from (Subject(CITY, name, ABILITY, at + 1) for at in range(len(city.abilities)))
    yield from (Subject(LAYOUT, name) for name in draft.layouts)


class Subjects:
    """A draft's subjects by name. Where two share a name, the first has it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.all = list(subjects(draft))
        self._named: dict[str, Subject] = {}
        for it in self.all:
            self._named.setdefault(fold_key(it), it)
        for it in self.all:
            for name in self.names(it):
                other = it._replace(name=name)
                for spelling in (other, other.in_full, str(other).replace(name, f"{name}.", 1)):
                    self._named.setdefault(fold_key(spelling), it)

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
                f"{error} Name a setting, a face, a City, a layout or 'regions', or a part of a "
                "City as in 'Aeres die' or 'Aeres ability 1'.",
            )
            raise error
        return found

    def key(self, subject: Subject) -> str:
        """Its name in a file."""
        return str(subject) if self.get(subject) == subject else subject.in_full


def _value(draft: Draft, subject: Subject) -> object:
    kind, name, part, number = subject
    if kind == SETTING:
        value = draft.settings.get(name)
        return fold_key(list(value) if isinstance(value, tuple) else value)
    if kind == FACE:
        face = draft.faces[name]
        return face.clauses, face.arrows, face.times
    if kind == CITY:
        city = draft.cities[name]
        die = tuple((side.face.name, side.towards) for side in city.die)
        whole = die, city.abilities, tuple(face.name for face in city.unique_faces), city.level
        parts = {"": whole, DIE: die, ABILITIES: city.abilities}
        return city.abilities[number - 1] if part == ABILITY else parts[part]
    return tuple(draft.regions) if kind == REGIONS else draft.layouts[name]


def _filing(draft: Draft, subject: Subject) -> Filing:
    return subject.kind, subject.name, subject.part, _value(draft, subject)


def current(draft: Draft) -> dict[Subject, str]:
    """The reasons that were given for the values that the draft has now."""
    found = ((it, draft.reasons.get(_filing(draft, it))) for it in subjects(draft))
    return {subject: words for subject, words in found if words}


def give(draft: Draft, reasons: Mapping[str, str]) -> None:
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
            draft.reasons[_filing(draft, subject)] = " ".join(words.split())


@contextmanager
def renaming(draft: Draft, kind: str, old: str, new: str) -> Iterator[None]:
    """A new name is no new value, so the reasons follow the card that is renamed inside."""
    before = current(draft)
    yield
    name = (draft.face_names if kind == FACE else draft.city_names).get(new) or old
    for subject, words in before.items():
        renamed = subject._replace(name=name) if subject[:2] == (kind, old) else subject
        draft.reasons[_filing(draft, renamed)] = words
