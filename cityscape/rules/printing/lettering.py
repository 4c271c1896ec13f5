"""The embedded font, and text that wraps and shrinks until it fits its box."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Any

from cityscape.rules.printing.inks import INK
from cityscape.rules.printing.marks import Mark, Rect, TextLine

STAND_IN = "?"
_LEADING = 1.2
# From the top of a line to its baseline, so that capitals sit in the middle.
_BASELINE = 0.94
_SHRINK = 0.95
# Text shrinks to this share of its size before a long word is split.
_SPLIT_BELOW = 0.5
# An amount stays on one line with what it counts.
_WORD = re.compile(r"\+?\d+ (?:Damage|Armor)\S*|(?:Spend|Range|Charge|Move) \d\S*|\S+")


@dataclass(frozen=True)
class Paragraph:
    """``scale`` is its share of the block's size, and ``gap`` the lines of space above it."""

    text: str
    bold: bool = False
    scale: float = 1
    gap: float = 0
    colour: str = INK


@cache
def font(bold: bool) -> Any:
    """Fira Sans, from its package, so that every machine prints the same."""
    from reportlab.pdfbase import pdfmetrics, ttfonts

    name = f"FiraSans-{'Bold' if bold else 'Regular'}"
    content = files("fontpkg_fira_sans").joinpath(f"files/{name}.ttf").read_bytes()
    loaded = ttfonts.TTFont(f"Cityscape-{name}", BytesIO(content))
    pdfmetrics.registerFont(loaded)
    return loaded


def lacks(letter: str) -> bool:
    return ord(letter) not in font(False).face.charToGlyph


def printable(text: str) -> str:
    return "".join(STAND_IN if lacks(letter) else letter for letter in text)


@lru_cache(maxsize=8192)
def width(text: str, bold: bool) -> float:
    """At a size of 1. A letter that the font lacks gets a full square, as a screen may need."""
    widths = font(bold).face.charWidths
    return float(sum(widths.get(ord(letter), 1000) for letter in text)) / 1000


def label(
    text: object, at: complex, size: float, *, bold: bool = True, colour: str = INK
) -> TextLine:
    """A figure or a short word of our own, centred on a point."""
    start = at + complex(-width(str(text), bold) / 2, _BASELINE - _LEADING / 2) * size
    return TextLine(str(text), start, size, bold, colour)


def fit(
    paragraphs: Sequence[Paragraph], box: Rect, size: float, *, across: float = 0, down: float = 0
) -> list[Mark]:
    """All of the text inside the box, at ``size`` or the largest smaller size that fits.

    ``across`` and ``down`` place it: 0 is left or top, 0.5 the middle, 1 right or bottom.
    """
    shown = [
        replace(paragraph, text=text, gap=0 if row else paragraph.gap)
        for paragraph in paragraphs
        for row, text in enumerate(paragraph.text.split("\n"))
        if text.strip()
    ]
    longest = max(
        (width(w, p.bold) * p.scale for p in shown for w in _WORD.findall(p.text)), default=1
    )
    if size * _SPLIT_BELOW * longest <= box.width < size * longest:
        size = box.width / longest * 0.999
    while True:
        lines, height = _set(shown, box.width, size)
        if height <= box.height:
            break
        size *= _SHRINK if height < 3 * box.height else 0.7
    top = box.y + (box.height - height) * down
    placed: list[Mark] = []
    for text, y, paragraph in lines:
        own = size * paragraph.scale
        x = box.x + (box.width - width(text, paragraph.bold) * own) * across
        placed.append(TextLine(text, complex(x, top + y), own, paragraph.bold, paragraph.colour))
    return placed


def _set(
    paragraphs: Sequence[Paragraph], room: float, size: float
) -> tuple[list[tuple[str, float, Paragraph]], float]:
    lines: list[tuple[str, float, Paragraph]] = []
    y = 0.0
    for paragraph in paragraphs:
        own = size * paragraph.scale
        y += paragraph.gap * size * bool(lines)
        for text in _wrapped(paragraph, room / own):
            lines.append((text, y + own * _BASELINE, paragraph))
            y += own * _LEADING
    return lines, y


def _wrapped(paragraph: Paragraph, room: float) -> Iterator[str]:
    text, used, space = "", 0.0, width(" ", paragraph.bold)
    for word in _WORD.findall(paragraph.text):
        needed = width(word, paragraph.bold)
        if text and used + space + needed > room:
            yield text
            text, used = "", 0.0
        if text:
            text, used = f"{text} ", used + space
        for part in [word] if needed <= room else word:
            if text and used + width(part, paragraph.bold) > room + 1e-9:
                yield text
                text, used = "", 0.0
            text, used = text + part, used + width(part, paragraph.bold)
    yield text
