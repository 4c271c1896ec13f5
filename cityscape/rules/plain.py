"""A ruleset's parts as the plain data that its files hold."""

from collections.abc import Iterator

from cityscape.cardtext.printing import ability_text
from cityscape.errors import NotationError
from cityscape.names import fold, quote
from cityscape.rules.cards import Face, Side
from cityscape.rules.draft import Draft
from cityscape.rules.notation import format_die
from cityscape.rules.schema import Data
from cityscape.table.abilities import Modifier, Trigger


def ruleset_data(draft: Draft) -> Data:
    """All but its name, description and reasons."""
    return {
        **({"clauses": own} if (own := draft.own_clauses()) else {}),
        "regions": [str(region) for region in draft.regions],
        "settings": draft.settings,
        "faces": {
            name: {"text": face.text, "aliases": list(draft.face_names.aliases[name])}
            for name, face in draft.faces.items()
        },
        "cities": {
            name: {
                "aliases": list(draft.city_names.aliases[name]),
                "level": city.level,
                "die": format_die(city.die),
                "abilities": [ability_text(ability) for ability in city.abilities],
                "unique_faces": [face.name for face in city.unique_faces],
            }
            for name, city in draft.cities.items()
        },
        "layouts": {
            name: {
                "centres": [list(centre) for centre in layout.centres],
                "two_starts": list(layout.two_starts),
                "three_starts": list(layout.three_starts),
            }
            for name, layout in draft.layouts.items()
        },
    }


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


def city_entry(draft: Draft, die: object, abilities: object, unique: object) -> dict[str, object]:
    """The parts of a City, however Python gave them. What is amiss is left for the file's check."""
    sides = getattr(die, "sides", die)
    if isinstance(sides, list | tuple) and all(isinstance(side, Side) for side in sides):
        die = format_die(sides)
    abilities, unique = _lines(abilities), _lines(unique)
    if isinstance(abilities, list | tuple):
        abilities = [ability_text(a) if isinstance(a, Trigger | Modifier) else a for a in abilities]
    if isinstance(unique, list | tuple):
        faces: dict[str, str | None] = {}
        for name, text in _named_faces(draft, unique):
            if faces.setdefault(name, text) != text:
                raise NotationError(f"The face {quote(name)} is given twice. Keep one.")
        unique = faces
    return {"die": die, "abilities": abilities, "unique_faces": unique}


def _lines(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [line.strip() for line in value.splitlines() if line.strip()]


def _named_faces(
    draft: Draft, faces: list[object] | tuple[object, ...]
) -> Iterator[tuple[str, str | None]]:
    for face in faces:
        if isinstance(face, Face):
            yield face.name, face.text
        elif ":" in str(face) and draft.face_names.get(str(face)) is None:
            name, _, text = str(face).partition(":")
            yield name, text
        else:
            yield str(face), None
