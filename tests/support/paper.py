"""Read a PDF back as what lies on its pages. Points are ``x + yj``, in mm from the top left."""

import io
from dataclasses import dataclass
from functools import cached_property

import pdfplumber

MM = 25.4 / 72


@dataclass
class Figure:
    points: list
    fill: tuple | None
    dashed: bool

    @cached_property
    def middle(self):
        return sum(self.points) / len(self.points)

    @cached_property
    def size(self):
        xs, ys = [p.real for p in self.points], [p.imag for p in self.points]
        return round(max(xs) - min(xs), 2), round(max(ys) - min(ys), 2)

    def holds(self, point):
        away, (width, height) = point - self.middle, self.size
        return abs(away.real) <= width / 2 + 0.01 and abs(away.imag) <= height / 2 + 0.01


@dataclass
class Letter:
    text: str
    corners: tuple
    colour: tuple
    font: str

    @cached_property
    def middle(self):
        return sum(self.corners) / 2


class Sheet:
    """One page. Its figures of each kind, and its letters, are in the order they were drawn."""

    def __init__(self, page):
        self.size = round(page.width * MM, 1), round(page.height * MM, 1)
        self.images = page.images
        self.figures = [_figure(shape) for shape in (*page.rects, *page.curves, *page.lines)]
        self.letters = [
            Letter(
                c["text"],
                (complex(c["x0"], c["top"]) * MM, complex(c["x1"], c["bottom"]) * MM),
                tuple(c["non_stroking_color"]),
                c["fontname"],
            )
            for c in page.chars
        ]

    def boxes(self, width, height):
        return [f for f in self.figures if len(f.points) == 4 and f.size == (width, height)]

    def inside(self, box):
        return [letter for letter in self.letters if box.holds(letter.middle)]

    def text(self, box=None):
        return squeezed("".join(c.text for c in (self.inside(box) if box else self.letters)))


def _figure(shape):
    points = list(dict.fromkeys(complex(*point) * MM for point in shape["pts"]))
    fill = tuple(shape["non_stroking_color"]) if shape["fill"] else None
    return Figure(points, fill, bool(shape["dash"] and shape["dash"][0]))


def sheets(content, some=slice(None)):
    with pdfplumber.open(io.BytesIO(content)) as document:
        return [Sheet(page) for page in document.pages[some]]


def squeezed(text):
    """Text without the spaces and commas that a line break may stand for."""
    return "".join(text.replace(",", "").split())


def pieces(pages, width, height):
    """The text on each piece of this size."""
    return [page.text(box) for page in pages for box in page.boxes(width, height) if not box.fill]


def arrows(page, box):
    """The way that each arrowhead in a square points: 1 is right, and 1j is down."""
    found = []
    for head in page.figures:
        if len(head.points) == 3 and head.fill and box.holds(head.middle):
            # The tip is the corner that is equally far from the other two.
            a, b, c = head.points
            ways = ((a, b, c), (b, c, a), (c, a, b))
            tip = min(ways, key=lambda w: abs(abs(w[0] - w[1]) - abs(w[0] - w[2])))[0]
            way = (tip - head.middle) / abs(tip - head.middle)
            assert abs(tip - (box.middle + way * box.size[0] / 2)) < box.size[0] / 20
            found.append(complex(round(way.real), round(way.imag)))
    return found
