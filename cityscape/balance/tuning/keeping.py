"""What the designer wants left as it is."""

import re
from collections.abc import Iterator, Sequence

from cityscape.balance.tuning.edits import Edit
from cityscape.errors import CityscapeError
from cityscape.names import fold, nearest, quote
from cityscape.rules import Ruleset
from cityscape.rules.reasons import ABILITIES, ABILITY, CITY, DIE, FACE, SETTING, Subject
from cityscape.rules.settings import PLACES
from cityscape.rules.wording import notation, wording

Keep = str | Sequence[str]

# Each seat may have its own value of these.
_BY_SEAT = {"starting_dice": "dice", "rerolls": "rerolls"}


class Kept:
    """``names`` are settings, faces, Cities, their dice and abilities, or all of one kind."""

    def __init__(self, rules: Ruleset, names: object) -> None:
        listed = [names] if isinstance(names, str) else [] if names is None else names
        if not isinstance(listed, list | tuple | set) or not all(type(it) is str for it in listed):
            raise CityscapeError(f"Give keep a name or a list of names, not {quote(names)}.")
        self._rules, self._subjects = rules, rules._subjects()
        self.names = sorted(listed) if isinstance(listed, set) else list(listed)
        self._kept = {
            part for name in self.names for it in self._read(name) for part in self._in(it)
        }

    def _find(self, name: str) -> list[Subject]:
        every = self._subjects.all
        if (one := self._subjects.get(name)) is not None:
            return [one]
        kinds = {
            "settings": [it for it in every if it.kind == SETTING],
            "faces": [it for it in every if it.kind == FACE],
            "cities": [it for it in every if it.kind == CITY],
            "abilities": [it for it in every if it.part == ABILITY],
            "dice": [it for it in every if it.part == DIE],
        }
        if group := kinds.get(fold(name).removeprefix("all")):
            return group
        return [it for it in kinds["abilities"] if fold(name) in map(fold, self._texts(it))]

    def _texts(self, it: Subject) -> list[str]:
        ability = self._rules.cities[it.name].abilities[it.number - 1]
        texts = wording(ability), notation(ability)
        return [*texts, *(f"{it.name}: {text}" for text in texts)]

    def _read(self, name: str) -> list[Subject]:
        """An ability's text may hold commas, and so may a list of names."""
        if not name.strip() or (found := self._find(name)):
            return found if name.strip() else []
        if len(parts := name.split(";" if ";" in name else ",")) > 1:
            return [it for part in parts for it in self._read(part)]
        known = [self._subjects.key(it) for it in self._subjects.all]
        known += [self._texts(it)[0] for it in self._subjects.all if it.part == ABILITY]
        near = nearest(re.sub(r"\s+", " ", name), known)
        raise CityscapeError(
            f"There is no {quote(name)} to keep.{f' Did you mean {near!r}?' * bool(near)} Name a "
            "setting, a face, a City, 'Aeres die', 'Aeres ability 1' or an ability's text, or else "
            "all 'settings', 'faces', 'Cities', 'abilities' or 'dice'."
        )

    def _in(self, subject: Subject) -> Iterator[Subject]:
        yield subject
        kind, name, part, _ = subject
        if kind == SETTING and name in _BY_SEAT:
            yield from (Subject(SETTING, f"{it}_seat_{_BY_SEAT[name]}") for it in PLACES)
        if kind == CITY and part in ("", ABILITIES):
            card = self._rules.cities[name]
            yield from (Subject(CITY, name, ABILITY, at + 1) for at in range(len(card.abilities)))
            if not part:
                yield Subject(CITY, name, DIE)
                yield from (Subject(FACE, it.name) for it in card.unique_faces)

    def allows(self, edit: Edit) -> bool:
        """A face that is kept also stays on the dice that start with it, and goes on no other."""
        return self._kept.isdisjoint([edit.subject, *(Subject(FACE, it) for it in edit.swap)])

    def abilities(self, *, every: bool) -> list[Subject]:
        """Those that are kept, or ``every`` one."""
        abilities = (it for it in self._subjects.all if it.part == ABILITY)
        return [it for it in abilities if every or it in self._kept]
