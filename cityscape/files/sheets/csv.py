"""Read, write and edit CSV files."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from cityscape.errors import FileError
from cityscape.files.decoding import Decoded
from cityscape.files.sheets.cells import (
    LONGEST_CELL,
    Edits,
    Line,
    Number,
    SheetPage,
    filled,
    recognise,
)

SEPARATORS = ",;\t|"

# A spreadsheet runs what starts like a formula, unless an apostrophe comes first. Text that has
# apostrophes there already gets one more, so that reading can always take one off.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|\t)")
_SEP_LINE = re.compile(r'\s*"?sep ?=(.)"?[,; \t]*\n', re.I)


def _parts(text: str) -> tuple[str, str, str]:
    """A ``sep=`` line, which has no row number as Excel hides it; the rows; a closing fence."""
    head = named[0] if (named := _SEP_LINE.match(text)) else ""
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        # Pasted from a web page. The fence's first line stays as a title, and keeps its number.
        return "", text.rstrip().removesuffix("```"), "```\n"
    return head, text[len(head) :], ""


def readings(text: str, source: str) -> list[SheetPage]:
    """The file under each separator that it may have."""
    head, text, _ = _parts(text)
    separators = SEPARATORS
    if named := _SEP_LINE.match(head):
        separators = named[1]
        if separators.isalnum() or separators == '"':
            raise FileError(f"{source}, row 1: {separators!r} cannot separate cells. Use sep=,")
    used = [separator for separator in separators if separator in text] or [separators[0]]
    return [SheetPage(filled(_lines(text, it, source), source), separator=it) for it in used]


def _lines(text: str, separator: str, source: str) -> Iterator[Line]:
    text = _close_gaps(text, separator)
    number, widths = 0, [0, 0]
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, strict=True):
            number += 1
            widths = [widths[1], len(cells)] if cells else widths
            yield number, [recognise(_unguard(cell)) for cell in cells]
    except csv.Error as error:
        if "end of data" in str(error):
            cause = "the file is cut short, or a quote is not closed."
        elif "field limit" in str(error):
            cause = f"a quote is not closed, or a cell has over {LONGEST_CELL:,} characters."
        else:
            cause = 'text follows a closing quote. Quote the whole cell, and double each " in it.'
        raise FileError(f"{source}, row {number + 1}: {cause}") from None
    if not text.endswith("\n") and widths[1] < widths[0]:
        raise FileError(
            f"{source}, row {number}: the file looks cut short, since its last row stops after "
            f"{widths[1]} of {widths[0]} cells. If the row is whole, end it with a line break."
        )


def _close_gaps(text: str, separator: str) -> str:
    """Drop the spaces that people type around a quoted cell, which ``csv`` does not allow."""
    mark = re.escape(separator)
    if not re.search(rf'" +({mark}|$)|{mark} +"', text, re.M):
        return text
    quoted = rf'(?:(?<={mark})|^) *+("(?:[^"]++|"")*+") *+'
    return re.sub(quoted, r"\1", text, flags=re.M)


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guard(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not isinstance(cell, Number) else cell


def encode(lines: Sequence[Sequence[str]]) -> bytes:
    """UTF-8 with the mark and the line ends that Excel expects."""
    return "".join(_row(list(map(_guard, cells)), ",") for cells in lines).encode("utf-8-sig")


def _row(cells: Sequence[str], separator: str) -> str:
    stream = io.StringIO()
    # Quoting every cell keeps it whole in a spreadsheet that also splits at semicolons.
    csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_ALL).writerow(cells)
    return stream.getvalue()


def edited(old: Decoded, separator: str, width: int, edits: Edits, source: str) -> bytes:
    """The file with these changes. Every other row stays as it was typed."""
    head, text, tail = _parts(old.text)
    lines = list(io.StringIO(_close_gaps(text, separator)))
    reader = csv.reader(lines, delimiter=separator)
    rows, start = [head.replace("\n", "\r\n")], 0

    def written(cells: list[str], new: Mapping[int, str]) -> str:
        if old.doubt and not "".join(new.values()).isascii():
            raise FileError(
                f"Nothing was saved. {old.doubt} Do so even if it is right: new accents are not "
                "written on a guess."
            )
        cells += [""] * (width - len(cells))
        return _row([_guard(new[n]) if n in new else it for n, it in enumerate(cells)], separator)

    for number, cells in enumerate(reader, start=1):
        if number in edits.changed:
            rows.append(written(cells, edits.changed[number]))
        elif number not in edits.removed:
            rows.append("".join(lines[start : reader.line_num]).removesuffix("\n") + "\r\n")
        rows += [written([], new) for new in edits.added.get(number, ())]
        start = reader.line_num
    # A guess gives back the very bytes that it was made from, even if it is wrong.
    encoding = old.encoding if old.doubt else "utf-16" if "utf-16" in old.encoding else "utf-8-sig"
    return "".join([*rows, tail]).encode(encoding)
