"""The face in one row of a sheet, and what a spreadsheet may have done to its cells."""

import re

from cityscape.cardtext.parsing import parse_face
from cityscape.cardtext.words import CardTextError
from cityscape.effects.parts.clause import every_clause
from cityscape.effects.parts.targets import Range
from cityscape.errors import CityscapeError
from cityscape.files.sheets.cells import recognise
from cityscape.files.sheets.sheet import Row, refuse_date
from cityscape.names import fold, quote
from cityscape.rules.cards import Face
from cityscape.rules.cube import Arrows

_FAILED_FORMULA = re.compile(r"#(NAME\?|ERROR!|VALUE!|REF!|N/A)|Err:\d+")
_NOTHING = {"", "0", "-", "–", "—", "no", "none", "free", "n/a", "false"}


def face_in(row: Row, name: str) -> Face:
    """The row's face. A Range column supplies a missing Range, and cannot gainsay the text."""
    text, cell = row["text"], row["range"]
    _refuse_spoilt(text, cell)
    if not text:
        raise CityscapeError(f"{quote(name)} has no text. For a blank face, write 'No effect'.")
    said = _range_in(cell)
    try:
        face = parse_face(name, text)
    except CardTextError as error:
        if "needs a Range" not in str(error) or fold(cell) in _NOTHING:
            raise CityscapeError(f"{name}, {_whole(text)}: {_cause(error)}") from None
        if said is None:
            raise CityscapeError(
                f"{name} needs a Range, and {quote(cell)} is none. Write the nearest distance "
                "first, like 'Range 1-3'."
            ) from None
        return parse_face(name, f"Range {said.low}-{said.high}{' in a line' * said.line}, {text}")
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
