"""A ruleset as the TOML of a variant file: what differs from another ruleset, and no more."""

from collections.abc import Mapping
from typing import Any

from cityscape.files.toml import Column, Inline, dumps
from cityscape.names import fold

# A ruleset as ``Ruleset.to_data`` gives it, or the keys of a variant file.
Data = dict[str, Any]

_NEW_CITY = {"aliases": [], "level": "", "abilities": [], "unique_faces": []}
_NEW_LAYOUT: Data = {"two_starts": [], "three_starts": []}
_LONGEST_LIST = 70


def variant(base: Data, target: Data) -> Data:
    """The keys that turn ``base`` into ``target``, but for the order of their parts."""
    base = _with_faces_renamed(base, target)
    named = _under_old_names(base["faces"], target["faces"])
    faces = _entries(base["faces"], named, {"aliases": []})
    # A face that no City lists any more would leave the ruleset, unless it is named.
    freed = unique_names(base) - unique_names(target)
    for name in sorted(freed & set(named)):
        faces.setdefault(name, {"text": named[name]["text"]})
    rewritten = [
        entry.get("name", name)
        for name, entry in faces.items()
        if name in base["faces"] and "text" in entry
    ]
    cities = _under_old_names(base["cities"], target["cities"])
    changed_cities = _entries(base["cities"], cities, _NEW_CITY)
    for name, city in cities.items():
        # New arrows turn a face on the starting dice, so a die that holds one is spelt out.
        if any(f"{face}>" in city["die"] for face in rewritten):
            changed_cities.setdefault(name, {})["die"] = city["die"]
    kept = len(base["regions"])
    added = target["regions"][:kept] == base["regions"]
    gone = {
        kind: [name for name in base[kind] if name not in now]
        for kind, now in (("faces", named), ("cities", cities))
    } | {"layouts": [name for name in base["layouts"] if name not in target["layouts"]]}
    changes = {
        "clauses": target.get("clauses"),
        "regions": [] if added else target["regions"],
        "add_regions": target["regions"][kept:] if added else [],
        "settings": _changed(base["settings"], target["settings"]),
        "faces": faces,
        "cities": {name: changed_cities[name] for name in cities if name in changed_cities},
        "layouts": _entries(base["layouts"], target["layouts"], _NEW_LAYOUT),
        "remove": {kind: names for kind, names in gone.items() if names},
    }
    return {key: value for key, value in changes.items() if value}


def other_reasons(inherited: Mapping[str, str], own: Mapping[str, str]) -> Data:
    """The table that turns the one set of reasons into the other, if they differ."""
    changed = _changed(inherited, dict.fromkeys(inherited, "") | dict(own))
    return {"reasons": changed} if changed else {}


def other_earlier_reasons(inherited: Mapping[str, Any], own: Mapping[str, Any]) -> Data:
    """The table of the reasons for earlier values that are not inherited, if there are any."""
    changed = _entries(inherited, own, {})
    return {"earlier_reasons": changed} if changed else {}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> Data:
    return {key: value for key, value in new.items() if old.get(key) != value}


def _entries(old: Mapping[str, Any], new: Mapping[str, Any], blank: Mapping[str, Any]) -> Data:
    changed = {name: _changed(old.get(name, blank), entry) for name, entry in new.items()}
    return {name: entry for name, entry in changed.items() if entry}


def unique_names(data: Data) -> set[str]:
    return {face for city in data["cities"].values() for face in city["unique_faces"]}


def renames(old: Data, new: Data) -> dict[str, str]:
    """Each renamed card's old name, by its new one. It shares a name with a card that has gone."""
    owners = {fold(known): name for name, card in old.items() for known in (name, *card["aliases"])}
    found: dict[str, str] = {}
    for name, card in new.items():
        keys = map(fold, (name, *card["aliases"]))
        was = next((owners[key] for key in keys if key in owners), "")
        if was and was not in new and name not in old and was not in found.values():
            found[name] = was
    return found


def _under_old_names(old: Data, new: Data) -> Data:
    """A file changes a card under its old name, which the renaming then adds to its aliases."""
    renamed, cards = renames(old, new), {}
    for name, card in new.items():
        if (was := renamed.get(name)) is None:
            cards[name] = card
            continue
        had, aliases = old[was]["aliases"], [alias for alias in card["aliases"] if alias != was]
        if aliases == [alias for alias in had if fold(alias) != fold(name)]:
            aliases = had
        cards[was] = {"name": name} | card | {"aliases": aliases}
    return cards


def _with_faces_renamed(base: Data, target: Data) -> Data:
    """A face's new name reaches the Cities by itself, so the file need not list them."""
    now = {was: name for name, was in renames(base["faces"], target["faces"]).items()}
    cities = {}
    for name, city in base["cities"].items():
        sides = (side.strip().partition(">") for side in city["die"].split("|"))
        cities[name] = city | {
            "die": " | ".join(now.get(face, face) + mark + to for face, mark, to in sides),
            "unique_faces": [now.get(face, face) for face in city["unique_faces"]],
        }
    return base | {"cities": cities}


def as_toml(data: Data) -> str:
    """The file as a person would lay it out: a line a face, and a line a region."""
    laid = dict(data)
    for key in ("regions", "add_regions"):
        if len(str(data.get(key))) > _LONGEST_LIST:
            laid[key] = Column(data[key])
    if "faces" in data:
        # A bare ``format = "..."`` under [faces] would be refused as a misplaced key.
        laid["faces"] = {
            name: face["text"] if list(face) == ["text"] and not name.islower() else Inline(face)
            for name, face in data["faces"].items()
        }
    return dumps(laid)
