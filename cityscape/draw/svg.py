"""Small helpers that write SVG. Text and attribute values are always escaped."""

import re
from collections.abc import Iterable
from html import escape

from cityscape.draw import palette

Value = str | float | None
Point = tuple[float, float]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A letter's usual width, as a share of the font size. Fonts differ, so it errs on the wide side.
_LETTER_WIDTH = 0.58


def _written(value: str | float) -> str:
    if isinstance(value, float):
        return f"{round(value, 2) + 0.0:g}"
    return escape(_NOT_XML.sub("", str(value)))


def tag(name: str, /, *children: str, **attributes: Value) -> str:
    """An element around children that are SVG already. Users' words go in ``text`` or ``title``.

    ``stroke_width`` is written ``stroke-width``, ``class_`` is ``class``, and None is left out.
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(
    words: object, x: float, y: float, *, size: float = 12, fit: float = 0, **attributes: Value
) -> str:
    """Words centred on a point. Given ``fit``, they shrink and then are cut to that width."""
    shown = str(words)
    if fit and shown:
        size = max(size * 0.75, min(size, fit / (_LETTER_WIDTH * len(shown))))
        most = round(fit / (_LETTER_WIDTH * size))
        shown = shown if len(shown) <= most else shown[: most - 1] + "…"
    style: dict[str, Value] = {"fill": palette.INK, "text_anchor": "middle", **attributes}
    return tag("text", _written(shown), x=x, y=y + size * 0.35, font_size=size, **style)


def title(words: object) -> str:
    """The tooltip of the element that holds it."""
    return tag("title", _written(str(words)))


def points(corners: Iterable[Point | complex]) -> str:
    """The ``points`` of a polygon or polyline."""
    pairs = ((it.real, it.imag) if isinstance(it, complex) else it for it in corners)
    return " ".join(f"{_written(x)},{_written(y)}" for x, y in pairs)


def button(key: str, label: str, *children: str, **attributes: Value) -> str:
    """A group that reports ``key`` in the dashboard, on a click or on Enter or Space."""
    return tag(
        "g", *children, data_key=key, role="button", tabindex=0, aria_label=label, **attributes
    )


def document(
    width: float, height: float, label: str, *children: str, scale: float = 1, paper: int = 0
) -> str:
    """A whole picture, which a screen reader announces as ``label``.

    With ``paper``, the radius of its corners, it lies on a sheet, so that it reads in any theme.
    """
    return tag(
        "svg",
        tag("rect", width=width, height=height, rx=paper, fill=palette.PAPER) if paper else "",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_written(width)} {_written(height)}",
        width=width * scale,
        height=height * scale,
        font_family=palette.FONT,
        role="group",
        aria_label=label,
    )
