"""A ruleset while it is being put together. Files and edits in Python both pass through here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from cityscape.cardtext.custom import defined, wordings_in
from cityscape.cardtext.parsing import clean_name, parse_ability, parse_face
from cityscape.errors import NotationError, UnknownNameError
from cityscape.files.checking import DataError, known_keys, under
from cityscape.names import either, fold, look_up, quote, unknown
from cityscape.rules import reasons
from cityscape.rules.cards import CityCard, Face, Side
from cityscape.rules.cube import SIDES
from cityscape.rules.index import Index
from cityscape.rules.notation import parse_sides, reattach, split_die
from cityscape.rules.reasons import Filing, Reason
from cityscape.rules.schema import CityEntry, FaceEntry, LayoutEntry, Removals, RulesetFile
from cityscape.rules.settings import Settings
from cityscape.rules.tiles import Layout, Region


@dataclass
class Draft:
    """A ruleset's parts, open to change. `Ruleset` checks them as a whole and freezes them."""

    name: str = "custom"
    description: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    faces: dict[str, Face] = field(default_factory=dict)
    cities: dict[str, CityCard] = field(default_factory=dict)
    regions: list[Region] = field(default_factory=list)
    layouts: dict[str, Layout] = field(default_factory=dict)
    face_names: Index = field(default_factory=lambda: Index("face"))
    city_names: Index = field(default_factory=lambda: Index("City"))
    reasons: dict[Filing, Reason] = field(default_factory=dict)
    # By table and name, what a card was called before edits renamed it. No file holds this.
    former_names: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    # Whether edits led here from the ruleset that `check` gave a notebook. No file holds this.
    checked: bool = False

    def copy(self, name: str) -> "Draft":
        """A draft to edit, which leaves this one as it is."""
        return Draft(
            name,
            "",
            dict(self.settings),
            dict(self.faces),
            dict(self.cities),
            list(self.regions),
            dict(self.layouts),
            Index("face", self.face_names.aliases),
            Index("City", self.city_names.aliases),
            dict(self.reasons),
            dict(self.former_names),
            self.checked,
        )

    def apply(self, changes: RulesetFile) -> None:
        """Make the changes that one file lists."""
        for at, wording in enumerate(changes.clauses):
            with under("clauses", at):
                defined(wording)
        owned = self.unique_names()
        with under("settings"):
            self.settings.update(known_keys(Settings, changes.settings, "setting"))
        for kind, index, names in (
            ("faces", self.face_names, changes.faces),
            ("cities", self.city_names, changes.cities),
        ):
            with under(kind):
                _refuse_doubles(index, names)
        for name, face in changes.faces.items():
            with under("faces", name):
                self.set_face(name, face)
        for name, city in changes.cities.items():
            with under("cities", name):
                self.set_city(name, city)
        for name, layout in changes.layouts.items():
            with under("layouts", name):
                self.set_layout(name, layout)
        if changes.regions is not None:
            self.regions = _regions("regions", changes.regions)
        self.regions += _regions("add_regions", changes.add_regions)
        with under("remove"):
            self.remove(changes.remove or Removals())
        # A unique face that no City lists any more joins the upgrade pile only if named.
        kept = self.unique_names() | {self.face_names.get(name) for name in changes.faces}
        for name in [name for name in self.faces if name in owned and name not in kept]:
            self.remove_face(name)
        if changes.earlier_reasons:
            with under("earlier_reasons"):
                reasons.give_earlier(self, changes.earlier_reasons)
        if changes.reasons:
            with under("reasons"):
                reasons.give(self, changes.reasons)

    def own_clauses(self) -> list[str]:
        """The wordings of the user's own clauses that its cards use."""
        abilities = (ability for city in self.cities.values() for ability in city.abilities)
        cards = (*self.faces.values(), *abilities)
        return sorted({w for card in cards for w in wordings_in(getattr(card, "clauses", ()))})

    def unique_names(self) -> set[str]:
        return {face.name for city in self.cities.values() for face in city.unique_faces}

    def face(self, name: str) -> Face:
        return self.faces[self.face_names.find(name)]

    def set_face(self, name: str, entry: FaceEntry) -> Face:
        name = self.face_names.get(name) or clean_name("face", name)
        if entry.text is not None:
            with under(label=name):
                self.faces[name] = parse_face(name, entry.text)
        elif name not in self.faces:
            raise DataError(f"The new face {name} needs its text.")
        aliases = self.face_names.aliases.get(name, ()) if entry.aliases is None else entry.aliases
        self.face_names.add(name, aliases)
        face = self.faces[name]
        self._attach(name, face)
        if entry.name is not None:
            with under("name"), reasons.renaming(self, reasons.FACE, name, entry.name):
                face = replace(face, name=self.face_names.rename(name, entry.name))
                faces = [face if other.name == name else other for other in self.faces.values()]
                self.faces = {other.name: other for other in faces}
                self._attach(name, face)
        return face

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
            abilities = []
            for at, text in enumerate(entry.abilities):
                with under("abilities", at, label=name):
                    abilities.append(parse_ability(text))
            city = replace(city, abilities=tuple(abilities))
        self.cities[name] = city if entry.level is None else replace(city, level=entry.level)
        aliases = self.city_names.aliases.get(name, ()) if entry.aliases is None else entry.aliases
        self.city_names.add(name, aliases)
        if entry.name is not None:
            with under("name"), reasons.renaming(self, reasons.CITY, name, entry.name):
                self._rename_city(name, self.city_names.rename(name, entry.name))

    def _unique(self, name: str, text: str | None) -> Face:
        with under(name):
            return self.face(name) if text is None else self.set_face(name, FaceEntry(text=text))

    def _rename_city(self, old: str, new: str) -> None:
        """The City keeps its place in the order."""
        cities = [replace(c, name=new) if c.name == old else c for c in self.cities.values()]
        self.cities = {city.name: city for city in cities}

    def set_layout(self, name: str, entry: LayoutEntry) -> None:
        name = next((known for known in self.layouts if fold(known) == fold(name)), name)
        old = self.layouts.get(name) or Layout(clean_name("layout", name), ())
        layout = Layout(
            old.name,
            old.centres if entry.centres is None else tuple(entry.centres),
            old.two_starts if entry.two_starts is None else tuple(entry.two_starts),
            old.three_starts if entry.three_starts is None else tuple(entry.three_starts),
        )
        layout.check()
        self.layouts[layout.name] = layout

    def remove(self, removals: Removals) -> None:
        for at, name in enumerate(removals.cities):
            with under("cities", at):
                name = self.city_names.find(name)
                del self.cities[name]
                self.city_names.remove(name)
                self.former_names.pop(("cities", name), None)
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

    def remove_face(self, name: str) -> None:
        users = [c.name for c in self.cities.values() if any(s.face.name == name for s in c.die)]
        if users:
            raise DataError(
                f"{name} cannot leave the ruleset while it is on the starting die of "
                f"{either(users, 'and')}. Change the die too."
            )
        del self.faces[name]
        self.face_names.remove(name)
        self.former_names.pop(("faces", name), None)
        for city in list(self.cities.values()):
            unique = tuple(face for face in city.unique_faces if face.name != name)
            self.cities[city.name] = replace(city, unique_faces=unique)


def read_die(text: str, cards: Draft) -> tuple[Side, ...]:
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
