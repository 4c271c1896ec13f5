"""Lay pieces out on pages, with cut marks. Nothing is drawn until the pages are known to be few."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat

from cityscape.errors import CityscapeError
from cityscape.rules.printing.inks import CUT, FAINT
from cityscape.rules.printing.lettering import Paragraph, fit
from cityscape.rules.printing.marks import Group, Mark, Rect, line

MOST_PAGES = 100
MARGIN = 10
RULER = 50
_HEADER = 8
# Round a grid, for its cut marks; round a piece with its own outline, for the scissors.
_MARK, _GAP = 3, 1

Drawing = Callable[[], Sequence[Mark]]


@dataclass(frozen=True)
class PieceRun:
    """Pieces of one size, each with its number of copies.

    Rectangles share their cuts in a grid. A piece that is ``outlined`` draws its own.
    """

    title: str
    width: float
    height: float
    pieces: Sequence[tuple[Drawing, int]]
    outlined: bool = False
    may_turn: bool = False

    @property
    def count(self) -> int:
        return sum(copies for _, copies in self.pieces)

    def drawn(self) -> Iterator[Sequence[Mark]]:
        for draw, copies in self.pieces:
            if copies:
                yield from repeat(draw(), copies)


@dataclass(frozen=True)
class _Block:
    """Some of a run, in rows."""

    run: PieceRun
    source: Iterator[Sequence[Mark]]
    space: Rect
    wanted: int
    turned: bool

    @property
    def cell(self) -> tuple[float, float]:
        gap = 2 * _GAP * self.run.outlined
        width, height = self.run.width + gap, self.run.height + gap
        return (height, width) if self.turned else (width, height)

    @property
    def border(self) -> float:
        return 0 if self.run.outlined else _MARK

    @property
    def grid(self) -> tuple[int, int]:
        room = self.space.inset(self.border - 1e-6)
        columns = max(min(int(room.width / self.cell[0]), self.wanted), 0)
        rows = min(int(room.height / self.cell[1]), -(-self.wanted // columns)) if columns else 0
        return columns, max(rows, 0)

    @property
    def count(self) -> int:
        return min(self.grid[0] * self.grid[1], self.wanted)

    def leftovers(self) -> list[Rect]:
        """Beside it and below it, parted by one straight cut."""
        width, height = (
            n * size + 2 * self.border for n, size in zip(self.grid, self.cell, strict=True)
        )
        s = self.space
        return [
            Rect(s.x + width, s.y, s.width - width, height),
            Rect(s.x, s.y + height, s.width, s.height - height),
        ]

    def marks(self) -> Iterator[Mark]:
        (columns, rows), (width, height) = self.grid, self.cell
        origin = complex(self.space.x, self.space.y) + (1 + 1j) * (self.border or _GAP)
        for place, piece in enumerate(islice(self.source, self.count)):
            at = origin + complex(place % columns * width, place // columns * height)
            yield Group(piece, at + self.run.height * self.turned, int(self.turned))
            if not self.run.outlined:
                yield Rect(at.real, at.imag, width, height).shape(None, CUT, 0.1)
        if self.run.outlined:
            return
        across, down = columns * width, rows * height * 1j
        starts = [(origin + n * width, -1j, down) for n in range(columns + 1)]
        ticks = [*starts, *((origin + n * height * 1j, -1 + 0j, across) for n in range(rows + 1))]
        for start, out, span in ticks:
            yield line(start + out * 0.7, start + out * (_MARK - 0.3))
            yield line(start + span - out * 0.7, start + span - out * (_MARK - 0.3))


@dataclass
class PrintedPage:
    """Pages are drawn in order and once, since a run goes on from one to the next."""

    free: list[Rect]
    blocks: list[_Block] = field(default_factory=list)

    @property
    def title(self) -> str:
        return ", ".join(dict.fromkeys(block.run.title for block in self.blocks))

    def marks(self) -> list[Mark]:
        return [mark for block in self.blocks for mark in block.marks()]

    def take(self, run: PieceRun, source: Iterator[Sequence[Mark]], wanted: int) -> int:
        """Place as many as will go in the first free space that holds any, in the least height."""
        for at, space in enumerate(self.free):
            ways = (_Block(run, source, space, wanted, turned) for turned in (False, run.may_turn))
            block = max(ways, key=lambda way: (way.count, -way.grid[1] * way.cell[1]))
            if block.count:
                self.blocks.append(block)
                self.free[at : at + 1] = block.leftovers()
                return block.count
        return 0


def lay_out(
    sections: Sequence[Sequence[PieceRun]], paper: tuple[float, float]
) -> list[PrintedPage]:
    """Each section starts a page, and its later runs fill the gaps that earlier ones leave."""
    area = Rect(MARGIN, MARGIN + _HEADER, paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN - _HEADER)
    pages: list[PrintedPage] = []
    for section in sections:
        first = len(pages)
        for run in section:
            source, left, at = run.drawn(), run.count, first
            while left:
                if at == MOST_PAGES:
                    raise _too_many(sections)
                if at == len(pages):
                    pages.append(PrintedPage([area]))
                placed = pages[at].take(run, source, left)
                left, at = left - placed, at + (not placed)
    return pages


def _too_many(sections: Sequence[Sequence[PieceRun]]) -> CityscapeError:
    pieces = sum(run.count for section in sections for run in section)
    return CityscapeError(
        f"These {pieces:,} pieces need more than {MOST_PAGES} pages, which is the limit. "
        "Print only some faces or Cities, lower face_supply, or use a smaller cube."
    )


def header(title: str, source: str, paper_width: float) -> list[Mark]:
    """The page's title, and a ruler that shows whether the printer kept the scale."""
    start = complex(paper_width - MARGIN - RULER - 0.5, MARGIN + 6)
    room = Rect(MARGIN + 1, MARGIN, start.real - MARGIN - 5, _HEADER - 1)
    text = [Paragraph(title, True, 1.25), Paragraph(source, colour=FAINT)]
    check = [Paragraph(f"Print at 100%. This line is {RULER} mm.", colour=FAINT)]
    return [
        *fit(text, room, 2.5),
        *fit(check, Rect(start.real, MARGIN, RULER, 3.5), 2.5, across=0.5, down=1),
        line(start, start + RULER),
        *(
            line(start + mm, start + mm - (1j if mm % 10 else 2j), width=0.15)
            for mm in range(0, RULER + 1, 5)
        ),
    ]
