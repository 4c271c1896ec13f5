"""`Canvas`: a design's table as SVG, with named spots that the dashboard makes clickable."""

from collections.abc import Mapping
from typing import NamedTuple

from cityscape.draw import palette, svg
from cityscape.draw.svg import Value

# Each seat's colour. Show the seat's number too, so that colour is not the only signal.
SEAT_COLOURS = palette.SERIES

_LINE = 22


def ink_on(seat: int) -> str:
    """The colour of words on a seat's colour."""
    return palette.BLACK if seat else palette.WHITE


class Spot(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Canvas:
    """About 760 by 500 fits the dashboard. Later shapes lie over earlier ones."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.spots: dict[str, Spot] = {}
        self._parts: list[str] = []

    def add(self, *markup: str) -> None:
        """Add SVG. Words in it must be escaped already."""
        self._parts += markup

    def box(
        self, x: float, y: float, width: float, height: float, tip: str = "", **style: Value
    ) -> None:
        """A rectangle, with a tooltip if there is a ``tip``. ``style`` has SVG attributes."""
        style = {"fill": palette.WASH, "stroke": palette.LINE, "rx": 4, **style}
        inside = [svg.title(tip)] if tip else []
        self.add(svg.tag("rect", *inside, x=x, y=y, width=width, height=height, **style))

    def text(
        self, words: object, x: float, y: float, size: float = 12, fit: float = 0, **style: Value
    ) -> None:
        """Words centred on a point. Given ``fit``, they shrink and then are cut to that width."""
        self.add(svg.text(words, x, y, size=size, fit=fit, pointer_events="none", **style))

    def spot(self, name: str, x: float, y: float, width: float, height: float) -> None:
        """Name a rectangle for `DesignState.spots`. A screen reader says the name."""
        self.spots[name] = Spot(x, y, width, height)

    def to_svg(self, label: str, *overlays: str) -> str:
        paper = svg.tag("rect", width=self.width, height=self.height, fill=palette.PAPER, rx=6)
        return svg.document(self.width, self.height, label, paper, *self._parts, *overlays)

    def __repr__(self) -> str:
        return "<Canvas>"

    def _repr_svg_(self) -> str:
        return self.to_svg("The table")


def listing(facts: Mapping[str, object]) -> Canvas:
    """The drawing of a game that has none of its own."""
    canvas = Canvas(520, _LINE * (len(facts) + 1))
    for row, (name, value) in enumerate(facts.items(), start=1):
        canvas.text(name, 190, _LINE * row, 14, 180, text_anchor="end", fill=palette.MUTED)
        canvas.text(value, 205, _LINE * row, 14, 305, text_anchor="start")
    return canvas
