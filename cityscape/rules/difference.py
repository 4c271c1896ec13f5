"""How one ruleset differs from another, change by change, and how to undo one of them."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from cityscape.errors import CityscapeError
from cityscape.names import fold, quote
from cityscape.rules.variants import Data

if TYPE_CHECKING:
    import pandas as pd

    from cityscape.rules.ruleset import Ruleset

COLUMNS = ("kind", "name", "field", "before", "after", "note")

_TABLES = {"face": "faces", "city": "cities", "layout": "layouts"}
_LAYOUT_SETTINGS = ("layout", "three_player_layout")
_SLIP = 0.8  # how alike two names are when one is probably the other, misspelt


@dataclass(frozen=True)
class Change:
    """One thing that differs, as text. ``before`` is None if it was added, ``after`` if removed.

    ``kind`` is setting, face, city, regions or layout. ``field`` is the part that changed, such
    as ``text`` or ``die``, and is empty for a whole one. ``note`` warns of a likely slip.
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
        count = len(self)
        return f"{count or 'No'} change{'s' * (count != 1)} from {self.base}"

    def to_frame(self) -> pd.DataFrame:
        """A row for each change."""
        import pandas as pd

        rows = [[getattr(change, column) for column in COLUMNS] for change in self]
        return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object)

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {change}" for change in self)])

    def _repr_html_(self) -> str:
        from cityscape.rules.display import difference_html

        return difference_html(self)


def compare(base: Ruleset, rules: Ruleset) -> Difference:
    """Settings first, then faces, Cities and the map."""
    renames = list(_renames(base, rules))
    old, new = _aligned(base, rules), rules.to_data()
    changes = [
        Change("setting", name, "", _text(old["settings"][name]), _text(value))
        for name, value in new["settings"].items()
        if value != old["settings"][name]
    ]
    for kind in ("face", "city"):
        changes += [change for change in renames if change.kind == kind]
        changes += _cards(kind, old, new)
    if old["regions"] != new["regions"]:
        before, after = ("; ".join(data["regions"]) for data in (old, new))
        changes.append(Change("regions", "regions", "", before, after))
    return Difference(base.name, (*changes, *_cards("layout", old, new)))


def _renames(base: Ruleset, rules: Ruleset) -> Iterator[Change]:
    """A card that answers to a name which has gone was renamed."""
    old, new = base.to_data(), rules.to_data()
    for kind in ("face", "city"):
        had, has = old[_TABLES[kind]], new[_TABLES[kind]]
        taken = {fold(n): name for name, card in had.items() for n in (name, *card["aliases"])}
        for name in (name for name in has if name not in had):
            was = taken.get(fold(name)) or next(iter(has[name]["aliases"]), "")
            if was in had and was not in has:
                had = {other: card for other, card in had.items() if other != was}
                yield Change(kind, name, "name", was, name)


def _aligned(base: Ruleset, rules: Ruleset) -> Data:
    """The base, with what follows by itself from a new name or new arrows: that is no change."""
    for change in list(_renames(base, rules)):
        base = base._edited({_TABLES[change.kind]: {change.before: {"name": change.name}}})
    turned = {
        name: face.text
        for name, face in rules.faces.items()
        if name in base.faces and face.arrows != base.faces[name].arrows
    }
    data = base.to_data()
    return data | {"cities": base._edited({"faces": turned}).to_data()["cities"]}


def _text(value: object, field: str = "") -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ("; " if field == "abilities" else ", ").join(map(str, value)) or "none"
    return str(value) or "none"


def _whole(card: Data) -> str:
    parts = [f"{key.replace('_', ' ')}: {_text(v, key)}" for key, v in card.items() if v]
    return str(card.get("text") or ". ".join(parts))


def _cards(kind: str, old_data: Data, new_data: Data) -> Iterator[Change]:
    table = _TABLES[kind]
    old, new = old_data[table], new_data[table]
    known = {fold(name): name for name in old}
    for name, card in new.items():
        if name not in old:
            yield Change(kind, name, "", None, _whole(card), _slip(name, known))
            continue
        for field, value in card.items():
            if value != old[name][field]:
                yield Change(kind, name, field, _text(old[name][field], field), _text(value, field))
    yield from (Change(kind, name, "", _whole(old[name]), None) for name in old if name not in new)
    # The order decides which Cities a seed deals, and which of two equal faces a bot buys.
    moved = _unique(old_data) ^ _unique(new_data) if kind == "face" else set()
    shared = (old.keys() & new.keys()) - moved
    before, after = ([name for name in cards if name in shared] for cards in (old, new))
    if before != after:
        yield Change(kind, table, "order", _text(before), _text(after))


def _unique(data: Data) -> set[str]:
    return {face for city in data["cities"].values() for face in city["unique_faces"]}


def _slip(name: str, known: dict[str, str]) -> str:
    """A name that only adds to another, as ``Open Fire 2`` does, was meant."""
    typed = fold(name)
    for near in difflib.get_close_matches(typed, known, n=1, cutoff=_SLIP):
        extra = typed.removeprefix(near) if typed.startswith(near) else ""
        if not extra or extra in {"s", near[-1]}:
            return f"This is new, and does not change {known[near]}. Is it misspelt?"
    return ""


def revert(base: Ruleset, rules: Ruleset, change: Change) -> Ruleset:
    """``rules`` with one part as ``base`` has it, and with whatever that part needs."""
    if not isinstance(change, Change):
        raise CityscapeError(f"Give a change, as in rules.diff()[0], not {quote(change)}.")
    found = {(c.kind, c.name, c.field): c for c in compare(base, rules)}
    if (change.kind, change.name, change.field) not in found:
        raise CityscapeError(f"{change.title} does not differ from {base.name} any more.")
    change = found[change.kind, change.name, change.field]
    old = _aligned(base, rules)
    if change.field == "name":
        return _named_again(base, rules, change)
    try:
        edited = rules._edited(_undoing(change, old, rules.to_data()))
    except CityscapeError:
        if change.kind not in ("regions", "layout") and change.name not in _LAYOUT_SETTINGS:
            raise
        edited = _with_map(rules, old)
    if change.kind in _TABLES:
        data = edited.to_data()
        for table in _TABLES.values():
            restored = data[table].keys() - rules.to_data()[table].keys()
            if restored or table == _TABLES[change.kind]:
                places = {name: place for place, name in enumerate(old[table])}
                names = sorted(data[table], key=lambda name: places.get(name, len(places)))
                data[table] = {name: data[table][name] for name in names}
        edited = type(rules).from_data(data)
    return base if edited == base else edited


def _with_map(rules: Ruleset, old: Data) -> Ruleset:
    """A layout needs its regions, so where one cannot go back alone, the whole map does."""
    data = rules.to_data(reasons=False) | {key: old[key] for key in ("regions", "layouts")}
    data["settings"] |= {key: old["settings"][key] for key in _LAYOUT_SETTINGS}
    return type(rules).from_data(data)


def _named_again(base: Ruleset, rules: Ruleset, change: Change) -> Ruleset:
    table, was = _TABLES[change.kind], change.before
    edited = rules._edited({table: {change.name: {"name": was}}})
    edited = edited._edited({table: {was: {"aliases": base.to_data()[table][was]["aliases"]}}})
    return base if edited == base else edited


def _undoing(change: Change, old: Data, new: Data) -> Data:
    """The keys of a variant file that undo the change."""
    name, field = change.name, change.field
    if change.kind == "setting":
        return {"settings": {name: old["settings"][name]}}
    if change.kind == "regions":
        return {"regions": old["regions"]}
    table = _TABLES[change.kind]
    if field == "order":
        return {}
    edits: dict[str, Any] = {"faces": {}, "cities": {}, "layouts": {}}
    if change.before is None:
        edits["remove"] = {table: [name]}
    else:
        edits[table][name] = {field: old[table][name][field]} if field else old[table][name]
    if change.kind == "layout" and change.before is None:
        used = [key for key in _LAYOUT_SETTINGS if new["settings"][key] == name]
        edits["settings"] = {key: old["settings"][key] for key in used}
    if field == "centres":
        # Starts are places among the centres, so they go back with them.
        edits[table][name] = old[table][name]
    if change.kind == "face":
        _follow_face(change, old, new, edits)
    if change.kind == "city":
        _follow_city(name, old, new, edits)
    return edits


def _faces_on(die: str) -> list[str]:
    return [side.partition(">")[0].strip() for side in die.split("|")]


def _follow_face(change: Change, old: Data, new: Data, edits: Data) -> None:
    """A new face leaves the dice that it was put on, and one that returns goes to its City."""
    for name in old["cities"].keys() & new["cities"].keys():
        was, now = old["cities"][name], new["cities"][name]
        if change.before is None and change.name in _faces_on(now["die"]):
            pairs = zip(was["die"].split("|"), now["die"].split("|"), strict=True)
            die = "|".join(a if _faces_on(b) == [change.name] else b for a, b in pairs)
            edits["cities"][name] = {"die": die}
            _follow_city(name, old, new, edits)
        if change.after is None and change.name in was["unique_faces"]:
            own = list(now["unique_faces"])
            own.insert(was["unique_faces"].index(change.name), change.name)
            edits["cities"][name] = {"unique_faces": own}


def _follow_city(name: str, old: Data, new: Data, edits: Data) -> None:
    """A City gets back the faces that it needs, and leaves the ones that it only borrowed."""
    entry = edits["cities"].get(name, {})
    for face in (*_faces_on(entry.get("die", "")), *entry.get("unique_faces", ())):
        if face and face not in new["faces"]:
            edits["faces"][face] = old["faces"][face]
    staying = [city for other, city in new["cities"].items() if other != name or entry]
    dice = {face for city in staying for face in _faces_on(city["die"])}
    for face in new["cities"].get(name, {}).get("unique_faces", ()):
        if face in dice or (face in old["faces"] and face not in _unique(old)):
            edits["faces"].setdefault(face, {})
