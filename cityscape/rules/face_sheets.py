"""A ruleset's faces as a spreadsheet: a row each, with its name and its card text."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from cityscape.cardtext.parsing import clean_name, parse_face
from cityscape.effects.parts.clause import every_clause
from cityscape.effects.parts.targets import Range
from cityscape.errors import CardTextError, CityscapeError, FileError
from cityscape.files.disk import read_bytes
from cityscape.files.sheets.cells import LARGEST_SHEET, recognise
from cityscape.files.sheets.sheet import (
    NoTableError,
    SheetEditor,
    Spreadsheet,
    existing,
    parse_sheet,
    refuse_date,
    sheet_bytes,
)
from cityscape.files.sheets.tables import SheetRow, column_key
from cityscape.names import fold, quote, some
from cityscape.rules.cards import Face
from cityscape.rules.cube import Arrows
from cityscape.rules.draft import RulesetDraft
from cityscape.rules.schema import MOST_CARDS, MOST_COPIES, FaceEntry
from cityscape.rules.settings import USUAL
from cityscape.rules.wording import meaning, wording

_COLUMNS = {
    "name": ("face name", "card name", "face", "card", "title"),
    "text": ("card text", "face text", "rules text", "effect", "effects", "ability", "description"),
    "unique to": (),
    "aliases": (),
    "range": ("rng",),
    "supply": ("quantity", "qty", "count", "copies"),
}
_REQUIRED = ("name", "text")
_WRITTEN = ("name", "text", "unique to", "aliases")
_OF_THE_TEXT = {"cost", "spend", "arrow", "arrows"}
_SPLIT = "|"  # No name holds it.
_MOST_UNIQUE = 20
_FAILED_FORMULA = re.compile(r"#(NAME\?|ERROR!|VALUE!|REF!|N/A)|Err:\d+")
_NOTHING = {"", "0", "-", "–", "—", "no", "none", "free", "n/a", "false"}


def faces_bytes(
    draft: RulesetDraft, name: str | os.PathLike[str], *, update: bool = False
) -> bytes:
    """The sheet of every face, of the kind that the file's ``name`` tells.

    With ``update`` it is the file that has that name now, with these faces in place of its own.
    """
    old = existing(name) if update else b""
    if old:
        with suppress(NoTableError):
            return _updated(parse_sheet(old, str(name), _COLUMNS, _REQUIRED), draft)
    titles = (*_WRITTEN, "supply") if draft.supplies else _WRITTEN
    rows = [[cells[title] for title in titles] for cells in _rows(draft).values()]
    return sheet_bytes(name, titles, rows, old, "Faces")


def _rows(draft: RulesetDraft) -> dict[str, dict[str, str]]:
    """Each face's cells, by its name."""
    owners, rows = draft.owners(), {}
    for name, face in draft.faces.items():
        lists = map(f" {_SPLIT} ".join, (owners.get(name, ()), draft.face_names.aliases[name]))
        rows[name] = dict(zip(_WRITTEN, (name, wording(face), *lists), strict=True))
        rows[name]["supply"] = str(draft.supplies.get(name, ""))
    return rows


def _updated(sheet: Spreadsheet, draft: RulesetDraft) -> bytes:
    """A face keeps its row, and the text in it unless the face has been changed or reworded."""
    editor, left = SheetEditor(sheet, _COLUMNS), _rows(draft)
    renamed = {
        fold(was): name
        for (table, name), names in draft.former_names.items()
        for was in names
        if table == "faces"
    }
    named = {draft.face_names.get(row["name"]) for row in sheet.rows}
    unique = draft.owners()
    for row in sheet.rows:
        name = draft.face_names.get(row["name"])
        if name is None and (now := renamed.get(fold(row["name"]))) not in named:
            name = now
        if cells := left.pop(name or "", None):
            cells["range"] = ""
            with suppress(CityscapeError):
                if _stands_for(_face_in(row, cells["name"], draft), draft.faces[cells["name"]]):
                    del cells["text"], cells["range"]
            if name in unique or not _overrules(row, draft, cells["name"]):
                del cells["supply"]
            editor.change(row, cells)
        elif any(row[column] for column in row.cells if column not in _COLUMNS):
            editor.change(row, dict.fromkeys(_REQUIRED, ""))
        elif row["name"] or row["text"]:
            editor.remove(row)
    last = sheet.rows[-1] if sheet.rows else None
    for cells in left.values():
        editor.add(cells, last)
    return editor.content()


def _stands_for(typed: Face, face: Face) -> bool:
    """The notation is no wording of the designer's, so it replaces none."""
    return typed == face and wording(face) in (typed.wording, meaning(face))


def _overrules(row: SheetRow, draft: RulesetDraft, name: str) -> bool:
    """Whether the ruleset has supplies of its own at all, and another for this face."""
    try:
        return bool(draft.supplies) and draft.supplies.get(name, USUAL) != _supply_in(row)
    except CityscapeError:
        return name in draft.supplies


def _supply_in(row: SheetRow) -> int | Literal["usual"]:
    """``3``, ``x3`` or ``3 copies``. A blank cell is as many as ``face_supply`` says."""
    cell = row["supply"].strip().lower()
    if cell in ("", USUAL):
        return USUAL
    found = re.fullmatch(r"[x×]? ?([0-9]{1,9})(?:[.,]0)? ?(?:[x×]|cop(?:y|ies))?", cell)
    if not found or int(found[1]) > MOST_COPIES:
        raise CityscapeError(
            f"the quantity {quote(row['supply'])} is no whole number from 0 to {MOST_COPIES}. "
            "Clear the cell for the usual supply, or retitle the column if it means something else."
        )
    return int(found[1])


def read_faces(
    draft: RulesetDraft,
    sheet: str | os.PathLike[str] | bytes,
    source: str | None,
    remark: Callable[[str], object],
) -> RulesetDraft:
    """The draft, with the sheet's faces set in it. ``remark`` hears of what may have been lost."""
    if isinstance(sheet, bytes | bytearray | memoryview):
        content, source = bytes(sheet), source or "The sheet"
    elif isinstance(sheet, str | os.PathLike):
        content, source = read_bytes(sheet, limit=LARGEST_SHEET), source or str(sheet)
    else:
        raise CityscapeError(f"Give a sheet's path, such as 'faces.csv', not {quote(sheet)}.")
    table = parse_sheet(content, source, _COLUMNS, _REQUIRED)
    seen: dict[str, SheetRow] = {}
    uncounted: list[str] = []
    named = {draft.face_names.get(row["name"]) for row in table.rows}
    draft.pending = [row["text"] for row in table.rows]

    def read(row: SheetRow) -> None:
        header = (fold(row["name"]), fold(row["text"])) == _REQUIRED
        if header or not (row["name"] or row["text"]):
            return  # The header of a sheet that was pasted in, or a note beside the table.
        name = _name(draft, row)
        if (first := seen.setdefault(fold(name), row)) is not row:
            raise CityscapeError(
                f"{quote(row['name'])} is a duplicate: {first.place} has that face already. "
                "Rename or remove one."
            )
        if name not in draft.faces and len(draft.faces) >= MOST_CARDS:
            raise CityscapeError(f"a ruleset has at most {MOST_CARDS:,} faces.")
        aliases = _names(row["aliases"]) if "aliases" in row.cells else None
        if name not in draft.faces and aliases and aliases[0] in draft.faces.keys() - named:
            draft.set_face(aliases[0], FaceEntry(name=name))  # A face that was renamed.
        draft.faces[name] = _face_in(row, name, draft)
        face = draft.set_face(name, FaceEntry(aliases=aliases))
        if "unique to" in row.cells:
            _hand_to(draft, face, _names(row["unique to"]))
        if "supply" in row.cells and not any(face in c.unique_faces for c in draft.cities.values()):
            draft.set_face(name, FaceEntry(supply=_supply_in(row)))
        elif row["supply"] not in ("", "1"):
            uncounted.append(quote(name))

    table.read_rows(read)
    if not seen:
        raise FileError(" ".join([f"{source} has no faces under its header.", *table.remarks]))
    for words in (*table.remarks, " ".join(_unread(table))):
        if words:
            remark(words)
    if uncounted:
        remark(f"A unique face is not in the pile. No quantity was read for {some(uncounted)}.")
    return draft


def _unread(sheet: Spreadsheet) -> Iterator[str]:
    """Sentences on the columns that are ignored, with advice on those that look like rules."""
    titles = [title for title in sheet.columns if title not in _COLUMNS]
    if titles:
        yield f"Not read: {some(list(map(quote, titles)))}."
    if _OF_THE_TEXT & set(map(column_key, titles)):
        yield "Put costs and arrows in the card text."
    if "amount" in map(column_key, titles):
        yield "For the copies of each face in the pile, title the column 'quantity'."


def _names(cell: str) -> list[str]:
    return [name.strip() for name in cell.split(_SPLIT) if name.strip()]


def _name(draft: RulesetDraft, row: SheetRow) -> str:
    name = row["name"]
    if not name:
        raise CityscapeError(f"the text {quote(row['text'])} has no name beside it.")
    if (known := draft.face_names.get(name)) is not None:
        return known
    if name[0].isdigit():
        refuse_date(name, "Face 1-2")
    return clean_name("face", str(name))


def _hand_to(draft: RulesetDraft, face: Face, cities: list[str]) -> None:
    """Make the face a unique one of these Cities and no others. With none it is common."""
    owners = {draft.city_names.find(name) for name in cities if fold(name) != "common"}
    for city in list(draft.cities.values()):
        own = [it for it in city.unique_faces if it.name != face.name or city.name in owners]
        if city.name in owners and face not in own:
            own.append(face)
        if len(own) > _MOST_UNIQUE:
            raise CityscapeError(f"{city.name} can have at most {_MOST_UNIQUE} unique faces.")
        draft.cities[city.name] = replace(city, unique_faces=tuple(own))


def _face_in(row: SheetRow, name: str, draft: RulesetDraft) -> Face:
    """The row's face. A Range column supplies a missing Range, and cannot gainsay the text."""
    text, cell = row["text"], row["range"]
    _refuse_spoilt(text, cell)
    if not text:
        raise CityscapeError(f"{quote(name)} has no text. For a blank face, write 'No effect'.")
    said, parse = _range_in(cell), partial(parse_face, name)
    try:
        face = draft.parsed(parse, text)
    except CardTextError as error:
        if "needs a Range" not in str(error) or fold(cell) in _NOTHING:
            raise CityscapeError(f"{name}, {_whole(text)}: {_cause(error)}") from None
        if said is None:
            raise CityscapeError(
                f"{name} needs a Range, and {quote(cell)} is none. Write the nearest distance "
                "first, like 'Range 1-3'."
            ) from None
        return draft.parsed(
            parse, f"Range {said.low}-{said.high}{' in a line' * said.line}, {text}"
        )
    written = {
        (reach.low, reach.high)
        for clause in every_clause(face.clauses)
        if (reach := clause.printed_range()) is not None
    }
    if cell.isdecimal():  # A bare number may note only the farthest distance.
        written |= {(1, high) for _, high in written}
    if written and said is not None and (said.low, said.high) not in written:
        raise CityscapeError(
            f"the Range column says {quote(cell)}, and the text of {name} says "
            f"{_whole(text)}. Make them agree, or clear the cell."
        )
    return face


def _refuse_spoilt(text: str, cell: str) -> None:
    refuse_date(text, "Range 1-3, 3 Damage")
    refuse_date(cell, "Range 1-3")
    for typed in re.findall(r"(?i)\b(?:range|rng)\W*([^\s,;]+)", text):
        refuse_date(recognise(typed), "Range 1-3")
    if re.fullmatch(r"[3-9]\d{4}(\.0*)?", cell):
        raise CityscapeError(
            f"the Range {quote(cell)} is how a spreadsheet counts a date. Type it again like "
            "'Range 1-3', or format the column as text first."
        )
    if _FAILED_FORMULA.fullmatch(text):
        raise CityscapeError(
            f"{quote(text)} is what a spreadsheet shows when it takes text for a formula. "
            "Type it again with no + or = in front, such as '3 Armor'."
        )


def _range_in(cell: str) -> Range | None:
    """The Range that a cell holds, if it holds that and nothing else."""
    typed = re.sub(r"^(\d+)\.0+$", r"\1", cell)
    try:
        face = parse_face("Cell", f"1 Damage, {'Range ' * typed[:1].isdigit()}{typed}")
    except CardTextError:
        return None
    reach = face.clauses[0].printed_range()
    return reach if len(face.clauses) == 1 and face.arrows is Arrows.NONE else None


def _cause(error: CardTextError) -> str:
    if error.text[error.start : error.end] != "?":
        return str(error)
    return (
        "A '?' may be an arrow that was lost on saving. Save the sheet as xlsx or 'CSV UTF-8', "
        "or type the arrow as '->'."
    )


def _whole(text: str) -> str:
    return repr(text[:300] + "…" * (len(text) > 300))
