"""How one ruleset differs from another, change by change."""

from __future__ import annotations

import dataclasses
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from cityscape.files.checking import changed_only
from cityscape.names import counted, fold, literally
from cityscape.rules.schema import CARDS, KINDS, Data
from cityscape.rules.settings import USUAL, setting_text
from cityscape.rules.wording import Say, as_typed, said_alike

if TYPE_CHECKING:
    import pandas as pd

    from cityscape.rules.ruleset import Ruleset

COLUMNS = ("kind", "name", "field", "before", "after", "note")
_SLIP = 0.8  # how alike two names are when one is probably the other, misspelt


@dataclass(frozen=True)
class Change:
    """One thing that differs, as text. ``before`` is None if it was added, ``after`` if removed.

    ``kind`` is setting, face, city, terrain, regions or layout. ``field`` is the part that changed,
    such as ``text`` or ``die``, and is empty for a whole one. ``note`` warns of a likely slip.
    """

    kind: str
    name: str
    field: str
    before: str | None
    after: str | None
    note: str = ""

    @property
    def title(self) -> str:
        """What changed: ``dice_cap``, ``Face Open Fire`` or ``City Aeres, die``."""
        if self.field == "order" or self.kind in {"setting", "regions"}:
            return f"Order of {self.name}" if self.field else self.name
        part = f", {self.field.replace('_', ' ')}" if self.field not in {"", "text"} else ""
        return f"{self.kind.capitalize()} {self.name}{part}"

    def __str__(self) -> str:
        if self.before is None:
            text = f"added: {self.after}"
        else:
            text = "removed" if self.after is None else f"{self.before} ⇒ {self.after}"
        return f"{self.title}: {text}" + (f" ({self.note})" if self.note else "")


@dataclass(frozen=True, repr=False)
class Difference(Sequence[Change]):
    """The changes that lead from the ruleset named ``base`` to another."""

    base: str
    changes: tuple[Change, ...]
    ends: tuple[Ruleset, Ruleset] = dataclasses.field(compare=False)

    @overload
    def __getitem__(self, at: int) -> Change: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Change]: ...
    def __getitem__(self, at: int | slice) -> Change | Sequence[Change]:
        return self.changes[at]

    def __len__(self) -> int:
        return len(self.changes)

    @property
    def title(self) -> str:
        """Such as ``2 changes from rulebook``."""
        return f"{counted(len(self), 'change') if self else 'No changes'} from {self.base}"

    def to_frame(self) -> pd.DataFrame:
        """A row for each change."""
        import pandas as pd

        rows = [[getattr(change, column) for column in COLUMNS] for change in self]
        return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object)

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {change}" for change in self)])

    def _repr_html_(self) -> str:
        from cityscape.rules.display import difference_html

        return literally(difference_html(self))


def compare(base: Ruleset, rules: Ruleset) -> Difference:
    """Settings first, then faces, Cities and the map."""
    say = said_alike([*base._draft.cards(), *rules._draft.cards()])
    given, old, new = base._data(), aligned(base, rules, say), rules._draft.to_data(say)
    changes = [
        Change("setting", name, "", _text(old["settings"][name]), _text(value))
        for name, value in changed_only(old["settings"], new["settings"]).items()
    ]
    for kind, (table, _, _) in KINDS.items():
        if kind == "layout" and old["regions"] != new["regions"]:
            before, after = ("; ".join(data["regions"]) for data in (old, new))
            changes.append(Change("regions", "regions", "", before, after))
        renamed = renames(given[table], new[table])
        changes += [Change(kind, name, "name", was, name) for name, was in renamed.items()]
        changes += _parts(kind, old, new)
    return Difference(base.name, tuple(_warned(it, base, rules) for it in changes), (base, rules))


def _warned(change: Change, base: Ruleset, rules: Ruleset) -> Change:
    """A new text replaces all of the old one, which is easy to forget with an obstacle."""
    if (change.kind, change.field) != ("terrain", "text"):
        return change
    old, new = (it._legend.named[change.name] for it in (base, rules))
    if old.passable or not new.passable or new.hinders or new.admits or new.simple:
        return change
    note = "A City can now enter it. If it should not, start the text with 'Impassable.'"
    return dataclasses.replace(change, note=note)


def aligned(base: Ruleset, rules: Ruleset, say: Say = as_typed) -> Data:
    """The base, with what follows by itself from a new name, letter or arrow: that is no change."""
    old, new = base._data(), rules._data()
    for table in CARDS:
        for name, was in renames(old[table], new[table]).items():
            base = base._edited({table: {was: {"name": name}}})
            aliases = new[table][name]["aliases"]
            if _only_renamed([was, *old[table][was]["aliases"]], [name, *aliases]):
                base = base._edited({table: {name: {"aliases": aliases}}})
    letters = {
        it.letter: rules.terrain[name].letter
        for name, it in base.terrain.items()
        if name in rules.terrain
    }
    regions = [str(region.relettered(letters)) for region in base.regions]
    turned = {
        name: face
        for name, face in rules.faces.items()
        if name in base.faces and face.arrows != base.faces[name].arrows
    }
    # Only the arrows matter here, and the new text may name terrain that the base lacks.
    cities = base._draft.with_faces(turned).to_data(say)["cities"]
    return base._draft.to_data(say) | {"cities": cities, "regions": regions}


def unique_names(data: Data) -> set[str]:
    return {face for city in data["cities"].values() for face in city["unique_faces"]}


def renames(old: Data, new: Data) -> dict[str, str]:
    """Each renamed card's old name, by its new one. It shares a name with a card that has gone."""
    owners = {key: name for name, card in old.items() for key in _known_as(name, card)}
    found: dict[str, str] = {}
    for name, card in new.items():
        was = next((owners[key] for key in _known_as(name, card) if key in owners), "")
        if was and was not in new and name not in old and was not in found.values():
            found[name] = was
    return found


def _known_as(name: str, card: Data) -> Iterator[str]:
    return map(fold, (name, *card["aliases"]) if "aliases" in card else ())


def _only_renamed(old: list[str], new: list[str]) -> bool:
    """A renaming puts a name in front of the card's others, so theirs differ only at the front."""
    shared = {*map(fold, old)} & {*map(fold, new)}
    marks = ([fold(name) in shared for name in names] for names in (old, new))
    return all(each == sorted(each) for each in marks)


def _text(value: Any, field: str = "") -> str:
    return setting_text("; ".join(value) if field == "abilities" else value)


def _whole(card: Data) -> str:
    if "letter" in card:
        return f"{card['text']} (letter: {card['letter']})"
    if card.get("supply", USUAL) != USUAL:
        return f"{card['text']} (supply: {card['supply']})"
    parts = [f"{key.replace('_', ' ')}: {_text(v, key)}" for key, v in card.items() if v]
    return str(card.get("text") or ". ".join(parts))


def _parts(kind: str, old_data: Data, new_data: Data) -> Iterator[Change]:
    table = KINDS[kind].table
    old, new = old_data[table], new_data[table]
    known = {fold(name): name for name in old}
    for name, card in new.items():
        if name not in old:
            yield Change(kind, name, "", None, _whole(card), _slip(name, known))
            continue
        for field, value in changed_only(old[name], card).items():
            yield Change(kind, name, field, _text(old[name][field], field), _text(value, field))
    yield from (Change(kind, name, "", _whole(old[name]), None) for name in old if name not in new)
    # The order decides which Cities a seed deals, and which of two equal faces a bot buys.
    moved = unique_names(old_data) ^ unique_names(new_data) if kind == "face" else set()
    shared = (old.keys() & new.keys()) - moved
    before, after = ([name for name in cards if name in shared] for cards in (old, new))
    if before != after:
        yield Change(kind, table, "order", _text(before), _text(after))


def _slip(name: str, known: dict[str, str]) -> str:
    """A name that only adds to another, as ``Open Fire 2`` does, was meant."""
    typed = fold(name)
    for near in difflib.get_close_matches(typed, known, n=1, cutoff=_SLIP):
        extra = typed.removeprefix(near) if typed.startswith(near) else ""
        if not extra or extra in {"s", near[-1]}:
            return f"This is new, and does not change {known[near]}. Is it misspelt?"
    return ""
