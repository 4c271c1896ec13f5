"""The CSV side of ``sheets``."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from cityscape.errors import FileError
from cityscape.rules.decoding import decode
from cityscape.rules.sheet_cells import LONGEST_CELL, Line, Number, recognise

SEPARATORS = ",;\t|"

# A spreadsheet runs what starts like a formula, unless an apostrophe comes first. Text that has
# apostrophes there already gets one more, so that reading can always take one off.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|\t)")
_SEP_LINE = re.compile(r'\s*"?sep ?=(.)"?[,; \t]*\n', re.I)


def readings(content: bytes, source: str) -> list[Iterator[Line]]:
    """The file's lines under each separator that it may have."""
    text = decode(content, source)
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        # Pasted from a web page. The fence's first line stays as a title, and keeps its number.
        text = text.rstrip().removesuffix("```")
    separators = SEPARATORS
    if named := _SEP_LINE.match(text):
        # Excel hides this line, so it has no row number.
        separators, text = named[1], text[named.end() :]
        if separators.isalnum() or separators == '"':
            raise FileError(f"{source}, row 1: {separators!r} cannot separate cells. Use sep=,")
    used = [separator for separator in separators if separator in text] or [separators[0]]
    return [_lines(text, separator, source) for separator in used]


def _lines(text: str, separator: str, source: str) -> Iterator[Line]:
    if re.search(rf'" +({re.escape(separator)}|$)|{re.escape(separator)} +"', text, re.M):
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
    quoted = rf'(?:(?<={mark})|^) *+("(?:[^"]++|"")*+") *+'
    return re.sub(quoted, r"\1", text, flags=re.M)


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def encode(lines: Sequence[Sequence[str]]) -> bytes:
    """UTF-8 with the mark and the line ends that Excel expects."""
    stream = io.StringIO()
    # Quoting every cell keeps it whole in a spreadsheet that also splits at semicolons.
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(
        [f"'{it}" if _FORMULA.match(it) and not isinstance(it, Number) else it for it in cells]
        for cells in lines
    )
    return stream.getvalue().encode("utf-8-sig")
