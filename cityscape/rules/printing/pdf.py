"""Write marks as a PDF, with ReportLab."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from threading import Lock

from reportlab.pdfgen.canvas import Canvas

from cityscape.rules.printing.lettering import font, printable
from cityscape.rules.printing.marks import POINT, Group, Mark, Shape, TextLine

# Documents share ReportLab's font objects, which read their file from one cursor.
_ONE_AT_A_TIME = Lock()


def write(pages: Iterable[Sequence[Mark]], paper: tuple[float, float], title: str) -> bytes:
    """The same marks give the same bytes: the file holds no date and no random identifier."""
    width, height = (side / POINT for side in paper)
    file = BytesIO()
    with _ONE_AT_A_TIME:
        canvas = Canvas(
            file,
            (width, height),
            invariant=1,
            pageCompression=1,
            initialFontName=font(False).fontName,
        )
        canvas.setTitle(printable(title))
        canvas.setAuthor("")
        canvas.setSubject("Print and play")
        canvas.setCreator("Cityscape workbench")
        canvas.setViewerPreference("PrintScaling", "None")
        for marks in pages:
            canvas.transform(1 / POINT, 0, 0, 1 / POINT, 0, height)
            canvas.setLineJoin(1)
            _draw(canvas, marks)
            canvas.showPage()
        canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, marks: Iterable[Mark]) -> None:
    """A PDF's y grows upwards, so each y changes its sign."""
    for mark in marks:
        match mark:
            case Group(inner, at, turns, scale):
                turn = (1, -1j, -1, 1j)[turns % 4] * scale
                canvas.saveState()
                canvas.transform(turn.real, turn.imag, -turn.imag, turn.real, at.real, -at.imag)
                _draw(canvas, inner)
                canvas.restoreState()
            case TextLine(text, at, size, bold, colour):
                canvas.setFillColor(colour)
                canvas.setFont(font(bold).fontName, size)
                canvas.drawString(at.real, -at.imag, printable(text))
            case Shape():
                _shape(canvas, mark)


def _shape(canvas: Canvas, shape: Shape) -> None:
    path = canvas.beginPath()
    first, *rest = shape.points
    path.moveTo(first.real, -first.imag)
    for point in rest:
        path.lineTo(point.real, -point.imag)
    if shape.closed:
        path.close()
    if shape.fill:
        canvas.setFillColor(shape.fill)
    if shape.stroke:
        canvas.setStrokeColor(shape.stroke)
        canvas.setLineWidth(shape.width)
        canvas.setDash([1.2, 1.2] if shape.dashed else [])
    canvas.drawPath(path, stroke=int(bool(shape.stroke)), fill=int(bool(shape.fill)))
