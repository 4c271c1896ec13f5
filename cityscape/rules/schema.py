"""What a ruleset file may hold. Every key is optional, so a variant names only what it changes."""

from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import BeforeValidator, Field, StrictInt

from cityscape.files.checking import FilePart, Texts
from cityscape.rules.settings import FORMERLY, USUAL
from cityscape.rules.terrain import MOST_KINDS, USUAL_TERRAIN, terrain_data

FORMAT: Final = 2
MOST_CARDS: Final = 5000
MOST_COPIES: Final = 99
MOST_ABILITIES: Final = 20
LONGEST_REASON: Final = 2000

# A ruleset as ``Ruleset.to_data`` gives it, or the keys of a variant file.
Data = dict[str, Any]


class Kind(NamedTuple):
    """A kind of named part. ``blank`` is what a new one has unless its file says otherwise."""

    table: str
    noun: str
    blank: Data


# By `Change.kind`. Whatever is listed here is compared, merged, undone and saved as a variant.
KINDS: Final = {
    "face": Kind("faces", "face", {"aliases": [], "supply": USUAL}),
    "city": Kind(
        "cities", "City", {"aliases": [], "level": "", "abilities": [], "unique_faces": []}
    ),
    "terrain": Kind("terrain", "terrain", {}),
    "layout": Kind("layouts", "layout", {"two_starts": [], "three_starts": []}),
}
# The tables of the parts that can be renamed, with what one of them is called.
CARDS: Final = {kind.table: kind.noun for kind in KINDS.values() if "aliases" in kind.blank}


def _tabled(value: object) -> object:
    return value if isinstance(value, dict) else {"text": value}


def _named(value: object) -> object:
    """Unique faces are a table of their texts, or the names of faces that exist."""
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list | tuple) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names)
    return value


def _flat(value: object) -> object:
    """TOML reads ``Aeres.die = "..."`` as a table inside the table."""
    if not isinstance(value, dict):
        return value
    flat = {}
    for name, entry in value.items():
        parts = entry if isinstance(entry, dict) else {"": entry}
        flat.update({f"{name} {part}".strip(): words for part, words in parts.items()})
    return flat


Reason = Annotated[str, Field(max_length=LONGEST_REASON)]
Names = Annotated[Texts, Field(max_length=MOST_CARDS)]


class FaceEntry(FilePart):
    name: str | None = None
    text: str | None = None
    aliases: Names | None = None
    supply: Literal["usual"] | Annotated[int, Field(ge=0, le=MOST_COPIES)] | None = None


class CityEntry(FilePart):
    extends: str | None = None
    name: str | None = None
    aliases: Names | None = None
    level: str | None = Field(default=None, max_length=60)
    die: str | None = None
    abilities: Annotated[Texts, Field(max_length=MOST_ABILITIES)] | None = None
    unique_faces: (
        Annotated[dict[str, str | None], BeforeValidator(_named), Field(max_length=20)] | None
    ) = None


class TerrainEntry(FilePart):
    letter: str | None = None
    text: str | None = None


class LayoutEntry(FilePart):
    centres: list[tuple[StrictInt, StrictInt]] | None = None
    two_starts: list[StrictInt] | None = None
    three_starts: list[StrictInt] | None = None


class Removals(FilePart):
    faces: Names = Field(default=[])
    cities: Names = Field(default=[])
    regions: Names = Field(default=[])
    layouts: Names = Field(default=[])
    terrain: Names = Field(default=[])


class RulesetFile(FilePart):
    format: int = 1
    name: str | None = Field(default=None, max_length=200)
    description: str | None = Field(default=None, max_length=5000)
    extends: str | None = None
    include: Texts = Field(default=[], max_length=50)
    clauses: Names = Field(default=[])
    regions: Names | None = None
    add_regions: Names = Field(default=[])
    settings: dict[str, Any] = Field(default={})
    faces: dict[str, Annotated[FaceEntry, BeforeValidator(_tabled)]] = Field(
        default={}, max_length=MOST_CARDS
    )
    cities: dict[str, CityEntry] = Field(default={}, max_length=200)
    terrain: dict[str, Annotated[TerrainEntry, BeforeValidator(_tabled)]] = Field(
        default={}, max_length=MOST_KINDS
    )
    layouts: dict[str, LayoutEntry] = Field(default={}, max_length=200)
    remove: Removals | None = None
    reasons: Annotated[dict[str, Reason], BeforeValidator(_flat)] = Field(default={})
    earlier_reasons: dict[str, dict[str, Reason]] = Field(default={})

    def card_texts(self) -> list[str]:
        texts = [it.text for it in self.faces.values()]
        for city in self.cities.values():
            texts += [*(city.abilities or ()), *(city.unique_faces or {}).values()]
        return [text for text in texts if text]


def stamped(data: Data, new_text: bool) -> Data:
    """With the oldest format that can hold it, so that as many releases as possible read it."""
    named = {*data.get("settings", ()), *data.get("reasons", ())}
    newer = (
        new_text
        or "earlier_reasons" in data
        or "terrain" in data
        or "terrain" in data.get("remove", ())
        or not named.isdisjoint(
            USUAL_TERRAIN.keys() - {*data.get("faces", ()), *data.get("cities", ())}
        )
        or not named.isdisjoint(FORMERLY)
        or any("supply" in face for face in data.get("faces", {}).values())
    )
    return {"format": 1} | data | {"format": 2 if newer else 1}


def without_defaults(data: Data) -> Data:
    """A whole ruleset, less what format 1 lacks and means anyway. So its digests stay the same."""
    settings = {
        name: value for name, value in data["settings"].items() if FORMERLY.get(name) != value
    }
    faces = {
        name: {key: it for key, it in face.items() if (key, it) != ("supply", USUAL)}
        for name, face in data["faces"].items()
    }
    data = data | {"settings": settings, "faces": faces}
    if data["terrain"] == terrain_data(USUAL_TERRAIN):
        del data["terrain"]
    return with_removals(data)


def with_removals(data: Data) -> Data:
    """A whole ruleset starts with the usual terrain, so it must say which it goes without."""
    gone = [name for name in USUAL_TERRAIN if name not in data.get("terrain", USUAL_TERRAIN)]
    rest = {key: it for key, it in data.items() if key != "remove"}
    return rest | {"remove": {"terrain": gone}} if gone else rest
