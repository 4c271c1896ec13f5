"""A ruleset while it is being put together. Files and edits in Python both pass through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from cityscape.cardtext.custom import defined, wordings_in
from cityscape.cardtext.parsing import clean_name, parse_abilities, parse_face
from cityscape.cardtext.terrain.bringing import names_brought
from cityscape.cardtext.terrain.reading import parse_terrain
from cityscape.effects.parts.abilities import Modifier, Trigger
from cityscape.effects.parts.terrain import Terrain
from cityscape.errors import CardTextError, NotationError, UnknownNameError
from cityscape.files.checking import DataError, known_keys, under
from cityscape.names import either, fold, look_up, quote, unknown
from cityscape.rules import reasons, wording
from cityscape.rules.cards import CityCard, Face, Side
from cityscape.rules.cube import SIDES
from cityscape.rules.notation import format_die, parse_sides, reattach, split_die
from cityscape.rules.reasons import Filing, Reason
from cityscape.rules.schema import (
    CARDS,
    MOST_ABILITIES,
    CityEntry,
    Data,
    FaceEntry,
    LayoutEntry,
    Removals,
    RulesetFile,
)
from cityscape.rules.settings import USUAL, Settings
from cityscape.rules.terrain import USUAL_TERRAIN, terrain_data, terrain_names
from cityscape.rules.tiles import Layout, Region, clean_letter

Card = TypeVar("Card", Face, CityCard)
Parsed = TypeVar("Parsed")


@dataclass
class Index:
    """The names of one kind of card, and the other names that each answers to."""

    kind: str
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _names: dict[str, str] = field(default_factory=dict)

    def __copy__(self) -> "Index":
        return Index(self.kind, dict(self.aliases), dict(self._names))

    def get(self, name: str) -> str | None:
        return name if name in self.aliases else self._names.get(fold(name))

    def find(self, name: str) -> str:
        found = self.get(name) if isinstance(name, str) else None
        if found is None:
            raise unknown(self.kind, str(name), self.aliases)
        return found

    def add(self, name: str, aliases: Iterable[str] | None) -> None:
        """With None, a name that is known keeps its aliases."""
        aliases = self.aliases.get(name, ()) if aliases is None else aliases
        others = tuple(clean_name(self.kind, alias) for alias in aliases)
        for other in (name, *others):
            if self._names.get(fold(other), name) != name:
                self.refuse_taken(other)
        self.remove(name)
        self.aliases[name] = others
        self._names.update({fold(other): name for other in (name, *others)})

    def refuse_taken(self, name: str) -> None:
        if (owner := self.get(name)) is not None:
            raise DataError(f"{quote(name)} is already a name of the {self.kind} {owner}.")

    def rename(self, old: str, new: str) -> str:
        """The new name, tidied. The old one stays as an alias."""
        new = clean_name(self.kind, new)
        aliases = [name for name in (old, *self.aliases[old]) if fold(name) != fold(new)]
        self.remove(old)
        self.refuse_taken(new)
        self.add(new, aliases)
        return new

    def remove(self, name: str) -> None:
        if name in self.aliases:
            for other in (name, *self.aliases.pop(name)):
                self._names.pop(fold(other), None)


@dataclass
class RulesetDraft:
    """A ruleset's parts, open to change. `Ruleset` checks them as a whole and freezes them."""

    name: str = "custom"
    description: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    faces: dict[str, Face] = field(default_factory=dict)
    supplies: dict[str, int] = field(default_factory=dict)  # of the faces that have their own
    cities: dict[str, CityCard] = field(default_factory=dict)
    terrain: dict[str, Terrain] = field(default_factory=USUAL_TERRAIN.copy)
    regions: list[Region] = field(default_factory=list)
    layouts: dict[str, Layout] = field(default_factory=dict)
    face_names: Index = field(default_factory=lambda: Index("face"))
    city_names: Index = field(default_factory=lambda: Index("City"))
    reasons: dict[Filing, Reason] = field(default_factory=dict)
    # By table and name, what a card was called before edits renamed it. No file holds this.
    former_names: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    # The card texts that are being read. One may name a terrain that a later one brings.
    pending: list[str] = field(default_factory=list)

    def copy(self, name: str) -> "RulesetDraft":
        """A draft to edit, which leaves this one as it is."""
        parts = {key: copy(part) for key, part in vars(self).items()}
        return replace(RulesetDraft(**parts), name=name, description="")

    def index(self, table: str) -> Index:
        return {"faces": self.face_names, "cities": self.city_names}[table]

    def apply(self, changes: RulesetFile) -> None:
        """Make the changes that one file lists."""
        for at, clause in enumerate(changes.clauses):
            with under("clauses", at):
                defined(clause)
        owned = self.owners()
        with under("settings"):
            self.settings.update(known_keys(Settings, changes.settings, "setting"))
        for table in CARDS:
            with under(table):
                _refuse_doubles(self.index(table), getattr(changes, table))
        self.pending = changes.card_texts()
        self.set_terrain(changes)
        setters: dict[str, Callable[[str, Any], object]] = {
            "faces": self.set_face,
            "cities": self.set_city,
            "layouts": self.set_layout,
        }
        for table, set_part in setters.items():
            for name, entry in getattr(changes, table).items():
                with under(table, name):
                    set_part(name, entry)
        if changes.regions is not None:
            self.regions = _regions("regions", changes.regions)
        self.regions += _regions("add_regions", changes.add_regions)
        with under("remove"):
            self.remove(changes.remove or Removals())
        # A unique face that no City lists any more joins the upgrade pile only if named.
        kept = self.owners().keys() | {self.face_names.get(name) for name in changes.faces}
        for name in [name for name in self.faces if name in owned and name not in kept]:
            self.remove_face(name)
        self._refuse_unique_supplies(changes.faces)
        if changes.earlier_reasons:
            with under("earlier_reasons"):
                reasons.give_earlier(self, changes.earlier_reasons)
        if changes.reasons:
            with under("reasons"):
                reasons.give(self, changes.reasons)

    def _refuse_unique_supplies(self, faces: dict[str, FaceEntry]) -> None:
        owners = self.owners()
        for typed, entry in faces.items():
            if isinstance(entry.supply, int) and (name := self.face_names.get(typed)) in owners:
                message = f"{name} is a unique face, so it is not in the pile and has no supply."
                raise DataError(message, ("faces", typed, "supply"))

    def cards(self) -> list[tuple[str, wording.Card]]:
        """All that has card text, by its name. An ability goes by its City's."""
        abilities = [(name, it) for name, city in self.cities.items() for it in city.abilities]
        return [*self.faces.items(), *abilities, *self.terrain.items()]

    def to_data(self, say: wording.Say = wording.as_typed) -> Data:
        """All but its name, description and reasons."""
        return {
            **({"clauses": own} if (own := self.own_clauses()) else {}),
            "regions": [str(region) for region in self.regions],
            "settings": self.settings,
            "faces": {
                name: {
                    "text": say(name, face),
                    "aliases": list(self.face_names.aliases[name]),
                    "supply": self.supplies.get(name, USUAL),
                }
                for name, face in self.faces.items()
            },
            "cities": {
                name: {
                    "aliases": list(self.city_names.aliases[name]),
                    "level": city.level,
                    "die": format_die(city.die),
                    "abilities": [say(name, ability) for ability in city.abilities],
                    "unique_faces": [face.name for face in city.unique_faces],
                }
                for name, city in self.cities.items()
            },
            "terrain": terrain_data(self.terrain, say),
            "layouts": {
                name: {
                    "centres": [list(centre) for centre in layout.centres],
                    "two_starts": list(layout.two_starts),
                    "three_starts": list(layout.three_starts),
                }
                for name, layout in self.layouts.items()
            },
        }

    def own_clauses(self) -> list[str]:
        """The wordings of the user's own clauses that its cards use."""
        abilities = (ability for city in self.cities.values() for ability in city.abilities)
        lent = (it for kind in self.terrain.values() for it in kind.abilities())
        cards = (*self.faces.values(), *abilities, *lent)
        return sorted({w for card in cards for w in wordings_in(getattr(card, "clauses", ()))})

    def owners(self) -> dict[str, list[str]]:
        """By the name of each unique face, the Cities that have it."""
        found: dict[str, list[str]] = {}
        for city in self.cities.values():
            for face in city.unique_faces:
                found.setdefault(face.name, []).append(city.name)
        return found

    def face(self, name: str) -> Face:
        return self.faces[self.face_names.find(name)]

    def terrain_names(self) -> tuple[str, ...]:
        """Those that a card may use."""
        known = terrain_names(self)
        coming = (name for text in self.pending for name in names_brought(text, known))
        return tuple(dict.fromkeys((*known, *coming)))

    def parsed(self, parse: Callable[[str, Sequence[str]], Parsed], text: str) -> Parsed:
        """Few cards name a kind that another brings, so those are looked for only at need."""
        try:
            return parse(text, tuple(self.terrain))
        except CardTextError:
            if len(names := self.terrain_names()) == len(self.terrain):
                raise
        return parse(text, names)

    def set_face(self, name: str, entry: FaceEntry) -> Face:
        name = self.face_names.get(name) or clean_name("face", name)
        if entry.text is not None:
            with under(label=name):
                self.faces[name] = self.parsed(partial(parse_face, name), entry.text)
        elif name not in self.faces:
            raise DataError(f"The new face {name} needs its text.")
        self.face_names.add(name, entry.aliases)
        face = self.faces[name]
        self._attach(name, face)
        own = self.supplies.pop(name, USUAL)
        if entry.name is not None:
            with under("name"), reasons.renaming(self, reasons.FACE, name, entry.name):
                face = replace(face, name=self.face_names.rename(name, entry.name))
                # Text that starts with the face's name is read otherwise.
                if fold(face.wording).startswith(fold(face.name)):
                    self.parsed(partial(parse_face, face.name), face.wording)
                self.faces = _replaced(self.faces, name, face)
                self._attach(name, face)
        if isinstance(supply := own if entry.supply is None else entry.supply, int):
            self.supplies[face.name] = supply
        return face

    def with_faces(self, faces: dict[str, Face]) -> "RulesetDraft":
        """A copy in which these take the places of the faces of their names."""
        draft = self.copy(self.name)
        for name, face in faces.items():
            draft.faces[name] = face
            draft._attach(name, face)
        return draft

    def _attach(self, name: str, face: Face) -> None:
        """The face takes the place of the one of that name, on every City."""
        for city in list(self.cities.values()):
            die = tuple(
                reattach(face, number, side) if side.face.name == name else side
                for number, side in zip(SIDES, city.die, strict=True)
            )
            unique = tuple(face if own.name == name else own for own in city.unique_faces)
            self.cities[city.name] = replace(city, die=die, unique_faces=unique)

    def set_city(self, name: str, entry: CityEntry) -> None:
        name = self.city_names.get(name) or clean_name("City", name)
        if entry.extends is not None:
            with under("extends"):
                model = self.cities[self.city_names.find(entry.extends)]
            self.cities[name] = replace(model, name=name)
        if name not in self.cities and entry.die is None:
            raise DataError(
                f"{unknown('City', name, self.cities)} A new City needs a die: six faces, or the "
                "name of a City to copy it from."
            )
        city = self.cities.get(name) or CityCard(name, ())
        if entry.unique_faces is not None:
            with under("unique_faces", label=name):
                _refuse_doubles(self.face_names, entry.unique_faces)
                unique = tuple(self._unique(*item) for item in entry.unique_faces.items())
            city = replace(self.cities.get(name, city), unique_faces=unique)
        if entry.die is not None:
            with under("die", label=name):
                city = replace(city, die=read_die(entry.die, self))
        if entry.abilities is not None:
            abilities: list[Modifier | Trigger] = []
            for at, text in enumerate(entry.abilities):
                with under("abilities", at, label=name):
                    abilities += self.parsed(parse_abilities, text)
            if len(abilities) > MOST_ABILITIES:
                message = f"{name} has {len(abilities)} abilities. The limit is {MOST_ABILITIES}."
                raise DataError(message, ("abilities",))
            city = replace(city, abilities=tuple(abilities))
        self.cities[name] = city if entry.level is None else replace(city, level=entry.level)
        self.city_names.add(name, entry.aliases)
        if entry.name is not None:
            with under("name"), reasons.renaming(self, reasons.CITY, name, entry.name):
                city = replace(self.cities[name], name=self.city_names.rename(name, entry.name))
                self.cities = _replaced(self.cities, name, city)

    def _unique(self, name: str, text: str | None) -> Face:
        with under(name):
            return self.face(name) if text is None else self.set_face(name, FaceEntry(text=text))

    def set_terrain(self, changes: RulesetFile) -> None:
        """First and all at once, since cards, regions and other terrain may name any kind."""
        letters: dict[str, str] = {}
        for at, name in enumerate(changes.remove.terrain if changes.remove else ()):
            with under("remove", "terrain", at):
                letters[self.terrain.pop(look_up("terrain", name, self.terrain).name).letter] = ""
        if not changes.terrain and not letters:
            return
        known, names = {fold(name): name for name in self.terrain_names()}, dict[str, str]()
        for typed in changes.terrain:
            with under("terrain", typed):
                name = known.setdefault(fold(typed), clean_name("terrain", typed))
                if names.setdefault(name, typed) != typed:
                    raise DataError(f"{quote(names[name])} and {quote(typed)} are one. Keep one.")
        for name, typed in names.items():
            entry, old = changes.terrain[typed], self.terrain.get(name)
            with under("terrain", typed, label=name):
                letter = old.letter if old and entry.letter is None else entry.letter
                text = old.text if old and entry.text is None else entry.text
                if letter is None or text is None:
                    raise DataError("A new terrain needs its letter and its text.")
                with under("letter"):
                    letter = clean_letter(letter)
                self.terrain[name] = parse_terrain(name, letter, text, tuple(known.values()))
            if old:
                letters[old.letter] = letter
        self.regions = [region.relettered(letters) for region in self.regions]

    def set_layout(self, name: str, entry: LayoutEntry) -> None:
        name = next((known for known in self.layouts if fold(known) == fold(name)), name)
        old = self.layouts.get(name) or Layout(clean_name("layout", name), ())
        given: dict[str, Any] = {key: tuple(it) for key, it in entry if it is not None}
        layout = replace(old, **given)
        layout.check()
        self.layouts[layout.name] = layout

    def remove(self, removals: Removals) -> None:
        for at, name in enumerate(removals.cities):
            with under("cities", at):
                self._drop("cities", self.city_names.find(name))
        for at, name in enumerate(removals.faces):
            with under("faces", at):
                self.remove_face(self.face_names.find(name))
        for at, name in enumerate(removals.layouts):
            with under("layouts", at):
                del self.layouts[look_up("layout", name, self.layouts).name]
        for at, region in enumerate(_regions("regions", removals.regions)):
            if region not in self.regions:
                with under("regions", at):
                    raise unknown("region", str(region), map(str, self.regions))
            self.regions.remove(region)

    def _drop(self, table: str, name: str) -> None:
        del getattr(self, table)[name]
        self.index(table).remove(name)
        self.former_names.pop((table, name), None)

    def remove_face(self, name: str) -> None:
        users = [c.name for c in self.cities.values() if any(s.face.name == name for s in c.die)]
        if users:
            raise DataError(
                f"{name} cannot leave the ruleset while it is on the starting die of "
                f"{either(users, 'and')}. Change the die too."
            )
        self._drop("faces", name)
        self.supplies.pop(name, None)
        for city in list(self.cities.values()):
            unique = tuple(face for face in city.unique_faces if face.name != name)
            self.cities[city.name] = replace(city, unique_faces=unique)


def read_die(text: str, cards: RulesetDraft) -> tuple[Side, ...]:
    """The die that ``text`` writes out, or the starting die of the City that it names."""
    entries = split_die(text)
    if len(entries) > 1:
        return parse_sides(entries, cards.face)
    try:
        return cards.cities[cards.city_names.find(entries[0])].die
    except UnknownNameError as error:
        typed = fold(text)
        if any(fold(face) in typed for face in cards.faces):
            return parse_sides(entries, cards.face)
        raise UnknownNameError(f"{error} Or write six faces split by '|'.") from None


def city_entry(
    draft: RulesetDraft, die: object, abilities: object, unique: object
) -> dict[str, object]:
    """The parts of a City, however Python gave them. What is amiss is left for the file's check."""
    sides = getattr(die, "sides", die)
    if isinstance(sides, list | tuple) and all(isinstance(side, Side) for side in sides):
        die = format_die(sides)
    abilities, unique = _lines(abilities), _lines(unique)
    if isinstance(abilities, list | tuple):
        abilities = [
            wording.wording(a) if isinstance(a, Trigger | Modifier) else a for a in abilities
        ]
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


def _named_faces(draft: RulesetDraft, faces: Sequence[object]) -> Iterator[tuple[str, str | None]]:
    for face in faces:
        if isinstance(face, Face):
            yield face.name, wording.wording(face)
        elif ":" in str(face) and draft.face_names.get(str(face)) is None:
            name, _, text = str(face).partition(":")
            yield name, text
        else:
            yield str(face), None


def _replaced(cards: dict[str, Card], name: str, card: Card) -> dict[str, Card]:
    """A card under a new name keeps its place in the order."""
    return {it.name: it for it in (card if old.name == name else old for old in cards.values())}


def _regions(key: str, texts: list[str]) -> list[Region]:
    regions = []
    for at, text in enumerate(texts):
        with under(key, at):
            regions.append(Region.parse(text))
    return regions


def _refuse_doubles(index: Index, names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        first = seen.setdefault(fold(index.get(name) or name), name)
        if first != name:
            with under(name):
                raise NotationError(
                    f"{quote(first)} and {quote(name)} are one {index.kind}. Keep one."
                )
