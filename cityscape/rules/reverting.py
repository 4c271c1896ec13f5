"""Undoing one change of a difference, together with whatever hangs on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.rules.difference import Change, aligned, compare, unique_names
from cityscape.rules.schema import KINDS, Data, with_removals
from cityscape.rules.settings import LAYOUT_SETTINGS

if TYPE_CHECKING:
    from cityscape.rules.ruleset import Ruleset

_LAYOUT_SETTINGS = LAYOUT_SETTINGS.values()


def revert(base: Ruleset, rules: Ruleset, change: Change) -> Ruleset:
    """``rules`` with one part as ``base`` has it, and with whatever that part needs."""
    if not isinstance(change, Change):
        raise CityscapeError(f"Give a change, as in rules.diff()[0], not {quote(change)}.")
    found = {(c.kind, c.name, c.field): c for c in compare(base, rules)}
    if (change.kind, change.name, change.field) not in found:
        raise CityscapeError(f"{change.title} does not differ from {base.name} any more.")
    change = found[change.kind, change.name, change.field]
    old = aligned(base, rules)
    if change.field == "name":
        return _named_again(base, rules, change)
    try:
        edited = rules._edited(_undoing(change, old, rules._data()))
    except CityscapeError:
        if change.kind not in ("regions", "layout") and change.name not in _LAYOUT_SETTINGS:
            raise
        edited = _with_map(rules, old)
    if change.kind in KINDS:
        data = edited.to_data()
        for kind, (table, _, _) in KINDS.items():
            if kind == "terrain":
                continue  # It has just one order.
            restored = data[table].keys() - rules._data()[table].keys()
            if restored or kind == change.kind:
                places = {name: place for place, name in enumerate(old[table])}
                names = sorted(data[table], key=lambda name: places.get(name, len(places)))
                data[table] = {name: data[table][name] for name in names}
        edited = type(rules).from_data(data)
    return edited


def _with_map(rules: Ruleset, old: Data) -> Ruleset:
    """A layout needs its regions, so where one cannot go back alone, the whole map does."""
    data = rules.to_data(reasons=False) | {key: old[key] for key in ("regions", "layouts")}
    data["settings"] |= {key: old["settings"][key] for key in _LAYOUT_SETTINGS}
    data["terrain"] = old["terrain"] | rules._data()["terrain"]
    return type(rules).from_data(with_removals(data))


def _named_again(base: Ruleset, rules: Ruleset, change: Change) -> Ruleset:
    table, was = KINDS[change.kind].table, str(change.before)
    edited = rules._renamed(table, change.name, was)
    return edited._edited({table: {was: {"aliases": base._data()[table][was]["aliases"]}}})


def _undoing(change: Change, old: Data, new: Data) -> Data:
    """The keys of a variant file that undo the change."""
    name, field = change.name, change.field
    if change.kind == "setting":
        return {"settings": {name: old["settings"][name]}}
    if change.kind == "regions":
        return {"regions": old["regions"]}
    table = KINDS[change.kind].table
    if field == "order":
        return {}
    edits: Data = {kind.table: {} for kind in KINDS.values()}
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
    # Text that comes back may name terrain that has gone since.
    words = str(edits).casefold()
    for kind in old["terrain"].keys() - new["terrain"].keys():
        if kind.casefold() in words:
            edits["terrain"][kind] = old["terrain"][kind]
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
        if face in dice or (face in old["faces"] and face not in unique_names(old)):
            edits["faces"].setdefault(face, {})
