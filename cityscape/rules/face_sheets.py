"""A ruleset's faces as a spreadsheet: a row each, with its name and its card text."""

import os
from collections.abc import Callable
from dataclasses import replace

from cityscape.errors import CityscapeError, FileError
from cityscape.names import either, fold, quote
from cityscape.rules.cards import Face
from cityscape.rules.draft import Draft
from cityscape.rules.face_rows import face_in, unread_columns
from cityscape.rules.parsing import clean_name
from cityscape.rules.schema import MOST_CARDS, FaceEntry
from cityscape.rules.sheets import Row, parse_sheet, read_sheet, refuse_date, sheet_bytes

_COLUMNS = {
    "name": ("face name", "card name", "face", "card", "title"),
    "text": ("card text", "face text", "rules text", "effect", "effects", "ability", "description"),
    "unique to": (),
    "aliases": (),
    "range": ("rng",),
}
_WRITTEN = ("name", "text", "unique to", "aliases")
_SPLIT = "|"  # No name holds it.
_MOST_UNIQUE = 20


def faces_bytes(draft: Draft, name: str | os.PathLike[str]) -> bytes:
    """The sheet of every face, of the kind that the file's ``name`` tells."""
    joint = f" {_SPLIT} "
    rows = [
        (
            face.name,
            face.text,
            joint.join(city.name for city in draft.cities.values() if face in city.unique_faces),
            joint.join(draft.face_names.aliases[face.name]),
        )
        for face in draft.faces.values()
    ]
    return sheet_bytes(name, _WRITTEN, rows)


def read_faces(
    draft: Draft,
    sheet: str | os.PathLike[str] | bytes,
    source: str | None,
    remark: Callable[[str], object],
) -> Draft:
    """The draft, with the sheet's faces set in it. ``remark`` hears of what may have been lost."""
    if isinstance(sheet, bytes | bytearray | memoryview):
        table = parse_sheet(bytes(sheet), source or "The sheet", _COLUMNS, ("name", "text"))
    elif isinstance(sheet, str | os.PathLike):
        table = read_sheet(sheet, _COLUMNS, ("name", "text"))
    else:
        raise CityscapeError(f"Give a sheet's path, such as 'faces.csv', not {quote(sheet)}.")
    seen: dict[str, int] = {}
    unread: dict[str, None] = {}
    listed = {draft.face_names.get(row["name"]) for row in table.rows}
    for row in table.rows:
        row = replace(row, source=source or row.source)
        header = (fold(row["name"]), fold(row["text"])) == ("name", "text")
        if header or not (row["name"] or row["text"]):
            continue  # A header repeated on each page, or a note beside the table.
        with row.blamed():
            name = _name(draft, row)
            if (first := seen.setdefault(fold(name), row.number)) != row.number:
                raise CityscapeError(
                    f"{quote(row['name'])} is a duplicate: row {first} has that face already. "
                    "Rename or remove one."
                )
            if name not in draft.faces and len(draft.faces) >= MOST_CARDS:
                raise CityscapeError(f"a ruleset has at most {MOST_CARDS:,} faces.")
            aliases = _names(row["aliases"]) if "aliases" in row.cells else None
            if name not in draft.faces and aliases and aliases[0] in draft.faces.keys() - listed:
                draft.set_face(aliases[0], FaceEntry(name=name))  # A face that was renamed.
            draft.faces[name] = face_in(row, name)
            face = draft.set_face(name, FaceEntry(aliases=aliases))
            unread |= dict.fromkeys(unread_columns(row, face))
            if "unique to" in row.cells:
                _hand_to(draft, face, _names(row["unique to"]))
    if not seen:
        raise FileError(f"{source or table.source} has no faces under its header.")
    if unread:
        titles = either(map(quote, unread), "and")
        remark(f"Not read: {titles}. Put costs and arrows in the card text.")
    return draft


def _names(cell: str) -> list[str]:
    return [name.strip() for name in cell.split(_SPLIT) if name.strip()]


def _name(draft: Draft, row: Row) -> str:
    name = row["name"]
    if not name:
        raise CityscapeError(f"the text {quote(row['text'])} has no name beside it.")
    if (known := draft.face_names.get(name)) is not None:
        return known
    if name[0].isdigit():
        refuse_date(name, "Face 1-2")
    return clean_name("face", str(name))


def _hand_to(draft: Draft, face: Face, cities: list[str]) -> None:
    """Make the face a unique one of these Cities and no others. With none it is common."""
    owners = {draft.city_names.find(name) for name in cities if fold(name) != "common"}
    for city in list(draft.cities.values()):
        own = [it for it in city.unique_faces if it.name != face.name or city.name in owners]
        if city.name in owners and face not in own:
            own.append(face)
        if len(own) > _MOST_UNIQUE:
            raise CityscapeError(f"{city.name} can have at most {_MOST_UNIQUE} unique faces.")
        draft.cities[city.name] = replace(city, unique_faces=tuple(own))
