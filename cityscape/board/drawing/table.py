"""The whole table in one picture that needs no dashboard: the board, and a card for each City."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from cityscape.board.drawing.board import Shade, board_size, board_svg
from cityscape.board.drawing.terrain import legend_svg
from cityscape.draw import palette, pieces, svg
from cityscape.draw.pieces import at
from cityscape.table import generator
from cityscape.table.position import City, Position

_CARD_WIDTH, _CARD_HEIGHT = 250, 84
_LINE, _LETTERS = 13, 41
_GAP = 8
_HEADING = 34
_WIDEST = 1000


def table_svg(
    position: Position,
    letters: Sequence[str],
    heading: str,
    shades: Mapping[int, Shade] | None = None,
    notes: Sequence[Sequence[str]] = (),
    warning: str = "",
) -> str:
    """It lies on an opaque sheet, so it reads the same on a light page and a dark one.

    ``notes`` has some paragraphs for each City's card.
    """
    board_width, board_height = board_size(position.grid)
    board_height += legend_svg(position.board.legend, position.board.grounds, board_width)[1]
    width = board_width + _CARD_WIDTH + 2 * _GAP
    cards, top = [], _HEADING + _GAP
    for city in position.cities:
        lines = [line for it in (notes[city.index] if notes else ()) for line in wrap(it, _LETTERS)]
        cards.append(at(board_width + _GAP, top, _card(city, letters[city.index], lines)))
        top += _CARD_HEIGHT + _LINE * len(lines) + _GAP
    height = max(_HEADING + board_height, top)
    if warning:
        bold: dict[str, svg.Value] = {
            "font_weight": 700,
            "text_anchor": "start",
            "fill": palette.VERMILION,
        }
        cards.append(svg.text(warning, 14, height + 10, size=15, fit=width - 28, **bold))
        height += 28
    return svg.document(
        width,
        height,
        heading,
        svg.text(heading, 14, 20, size=15, fit=width - 28, font_weight=700, text_anchor="start"),
        at(0, _HEADING, board_svg(position, letters, shades=shades)),
        *cards,
        scale=min(0.9, _WIDEST / width),
        paper=10,
    )


def _card(city: City, letters: str, lines: Sequence[str]) -> str:
    dice = generator.listed(city.dice)
    size = max(4.0, min(21.0, (_CARD_WIDTH - 24) / max(1, len(dice)) - 3))
    facts = f"Armor {city.armor} · Rerolls {city.rerolls} · Developments {city.developments}"
    name = city.rules.name + " (perished)" * city.perished
    height = _CARD_HEIGHT + _LINE * len(lines)
    frame = {"width": _CARD_WIDTH, "height": height, "rx": 8, "stroke_width": 1.5}
    return "".join(
        [
            svg.tag("rect", fill=palette.WASH, stroke=pieces.seat_colour(city.seat), **frame),
            at(22, 18, pieces.token(city.seat, letters, 11, perished=city.perished)),
            svg.text(name, 40, 18, size=14, fit=200, font_weight=700, text_anchor="start"),
            at(11, 46, pieces.dice_row(dice, size))
            if dice
            else svg.text("No dice", 12, 46, text_anchor="start"),
            svg.text(facts, 12, 71, size=11.5, fill=palette.MUTED, text_anchor="start"),
            *(
                svg.text(line, 12, 72 + _LINE * row, size=10, text_anchor="start")
                for row, line in enumerate(lines, 1)
            ),
        ]
    )
