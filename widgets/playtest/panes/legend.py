"""An overlay in words and colours: its shades, its caption, and the pane that sets it."""

from fractions import Fraction
from html import escape

from cityscape.board.drawing.board import Shade, tint
from cityscape.die.display import percent
from cityscape.draw import palette
from cityscape.draw.charts import whole_percent
from cityscape.draw.tables import Table
from cityscape.playtest.overlays import DANGER_ASSUMPTIONS
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.overlay import (
    DANGER,
    KINDS,
    MOST_DAMAGE,
    OFF,
    RANGE,
    SURVEY,
    Overlay,
)
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button

_COLOURS = {DANGER: palette.VERMILION, RANGE: palette.PURPLE, SURVEY: palette.GREEN}
_PURPOSES = {
    DANGER: "The exact chance of harm in the opponents’ coming turn, on the City’s hex and on each "
    "that it can move to.",
    RANGE: "The most Damage that one of the City’s faces deals on each hex.",
    SURVEY: "The chance that the City’s next Survey can land on each hex. Tied hexes each count, "
    "since the surveyor picks.",
}


def _title(table: PlaytestTable, overlay: Overlay) -> str:
    question, name = overlay.question, table.position.cities[overlay.city].rules.name
    if question.kind == RANGE:
        return f"Most Damage from one of {name}’s faces"
    if question.kind == SURVEY:
        return f"Chance that {name}’s next Survey can land there"
    harm = "perishes" if question.perishes else f"takes at least {question.at_least} Damage"
    return f"Chance that {name} {harm}, {'with' if question.rerolls else 'without'} Rerolls"


def _top(overlay: Overlay) -> Fraction:
    """The figure with the strongest tint. Danger keeps one scale while it fills in."""
    most = max(overlay.figures.values(), default=0)
    return Fraction(most) if most and overlay.question.kind != DANGER else Fraction(1)


def _short(overlay: Overlay, figure: Fraction) -> str:
    return str(figure) if overlay.question.kind == RANGE else whole_percent(figure)


def shades_of(table: PlaytestTable, overlay: Overlay) -> dict[int, Shade]:
    kind, title, top = overlay.question.kind, _title(table, overlay), _top(overlay)
    return {
        place: Shade(
            _short(overlay, figure),
            float(figure / top),
            f"{title}: {figure}" + f" ({percent(figure)})" * (kind != RANGE),
            _COLOURS[kind],
        )
        for place, figure in overlay.figures.items()
    }


def caption(table: PlaytestTable, overlay: Overlay) -> str:
    """The line under the board that says what its figures are."""
    kind = overlay.question.kind
    if kind == OFF:
        return ""
    swatches = "".join(
        f'<i style="background:{_COLOURS[kind]};opacity:{tint(step / 4):.2f}"></i>'
        for step in range(5)
    )
    scale = (
        f'{_short(overlay, Fraction(0))}<span class="cs-ramp">{swatches}</span>'
        f"{escape(_short(overlay, _top(overlay)))}"
    )
    return (
        f'<div class="cs-caption"><b>{escape(_title(table, overlay))}</b>'
        f'<span class="cs-note">{overlay.obstacle or scale}</span></div>'
    )


class OverlayPane(View):
    def __init__(self, table: PlaytestTable, banner: Banner, overlay: Overlay) -> None:
        self._overlay = overlay
        super().__init__(table, banner, "cs-card cs-overlay")
        overlay.observe(self._draw, "revision")

    def markup(self) -> str:
        kind = self._overlay.question.kind
        kinds = "".join(button(f"kind:{name}", name, pressed=name == kind) for name in KINDS)
        head = f'<div class="cs-choices">{kinds}</div>'
        if kind == OFF:
            return head + "".join(
                f'<p><b>{name}</b><br><span class="cs-note">{purpose}</span></p>'
                for name, purpose in _PURPOSES.items()
            )
        cities = "".join(
            button(
                f"city:{index}",
                self.token(index, 20),
                name=f"Figures for {name}",
                tip=name,
                pressed=index == self._overlay.city,
            )
            for index, name in enumerate(self.table.game.players)
        )
        words = escape(DANGER_ASSUMPTIONS) if kind == DANGER else _PURPOSES[kind]
        return (
            f'{head}<div class="cs-choices">{cities}</div>'
            + (self._danger() if kind == DANGER else "")
            + f'<p class="cs-note">{words}</p><div class="cs-progress">{self._progress()}</div>'
            + f'<div class="cs-table">{self._figures()}</div>'
            + '<p class="cs-note">A hex with a heavy outline can still be clicked to play.</p>'
            * any(choice.hex in self._overlay.figures for choice in self.table.choices)
        )

    def act(self, kind: str, detail: str) -> None:
        overlay = self._overlay
        if kind == "kind":
            overlay.ask(kind=detail)
        elif kind == "city":
            overlay.ask(city=int(detail))
        elif kind == "damage":
            at_least = min(max(overlay.question.at_least + int(detail), 1), MOST_DAMAGE)
            overlay.ask(perishes=False, at_least=at_least)
        elif kind in ("perishes", "rerolls"):
            overlay.ask(**{kind: detail == "True"})
        else:
            {"cancel": overlay.cancel, "again": overlay.again}[kind]()

    def _danger(self) -> str:
        question = self._overlay.question
        least = question.at_least
        return (
            '<div class="cs-choices">'
            + button("damage:-1", "−", classes="cs-small", name="Less Damage", enabled=least > 1)
            + button("damage:0", f"At least {least} Damage", pressed=not question.perishes)
            + button("damage:1", "+", classes="cs-small", name="More Damage")
            + '</div><div class="cs-choices">'
            + button("perishes:True", "Perishes", pressed=question.perishes)
            + button(
                f"rerolls:{not question.rerolls}",
                "They may Reroll",
                classes="cs-tick",
                pressed=question.rerolls,
            )
            + "</div>"
        )

    def _progress(self) -> str:
        overlay, count = self._overlay, len(self._overlay.figures)
        hexes = f"{count} hex{'es' * (count != 1)}"
        if overlay.answer is None:
            return overlay.obstacle
        if overlay.working:
            return f"<span>Working… {hexes} so far</span>{button('cancel', 'Cancel')}"
        if overlay.answer.cancelled.is_set():
            return f"<span>Stopped after {hexes}</span>{button('again', 'Start again')}"
        return f"<b>{hexes}</b>"

    def _figures(self) -> str:
        overlay, position = self._overlay, self.table.position
        kind, names = overlay.question.kind, position.grid.names
        if kind == DANGER:
            here = position.cities[overlay.city].hex
            found = [
                (figure, names[place] + " (stays)" * (place == here))
                for place, figure in overlay.figures.items()
            ]
        else:
            places = sorted(overlay.figures, key=lambda at: position.grid.coordinates[at][::-1])
            found = [
                (figure, ", ".join(names[at] for at in places if overlay.figures[at] == figure))
                for figure in sorted(set(overlay.figures.values()), reverse=True)
            ]
        header = ("Hex", "Damage") if kind == RANGE else ("Hex", "Chance", "Exactly")
        rows = [[hexes, *[percent(figure)] * (kind != RANGE), figure] for figure, hexes in found]
        return Table(header, rows).html(headed=True) * bool(rows)
