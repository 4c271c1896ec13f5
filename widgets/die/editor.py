"""The unfolded cube and the faces to put on it."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from cityscape.die.drawing import die_svg
from cityscape.names import either, fold
from cityscape.rules.cards import Face
from cityscape.rules.cube import Arrows, rotations
from cityscape.rules.printing.inks import face_colour
from cityscape.rules.wording import wording
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field

_GLYPHS = {
    Arrows.ONE: "→",
    Arrows.CORNER: "↓→",
    Arrows.ACROSS: "↔",
    Arrows.THREE: "↔↓",
    Arrows.FOUR: "↔↕",
}
_COLUMNS = 3
# With more faces than fit, the picker has a search box and shows this many of each kind.
_MOST_UNSEARCHED = 33
_MOST_SHOWN = 60


class Editor:
    """Click a side, pick a face, turn it."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._side = next((n for n, side in enumerate(bench.die.sides, 1) if side.towards), 1)
        self._search = ""
        self._acting = False
        self.view = Form(banner, "cs-card cs-editor", self._write, self._act, self._find)
        bench.observe(banner.guard(self._follow), ["die", "rules"])
        self.view.draw()

    def _follow(self, _change: object) -> None:
        if not self._acting:  # The form draws itself after a click.
            self.view.draw()

    def _find(self, _field: str, text: str) -> None:
        self._search = text

    def _act(self, kind: str, name: str) -> None:
        self._acting = True
        try:
            self._edit(kind, name)
        finally:
            self._acting = False

    def _edit(self, kind: str, name: str) -> None:
        if kind == "side":
            self._side = int(name)
        elif kind == "turn":
            self._bench.turn(self._side)
        elif name != self._bench.die[self._side].face.name:
            self._bench.upgrade(self._side, name)

    def _write(self) -> str:
        rules = self._bench.rules
        faces, count = list(rules.faces.values()), len(rules.common_faces)
        kinds = [faces[:count], faces[count:]]
        search = ""
        if len(faces) > _MOST_UNSEARCHED:
            hint = f"Search {len(faces):,} faces by name or text"
            search = field("search", "Find a face", self._search, "live", placeholder=hint)
            if wanted := fold(self._search):
                kinds = [
                    [f for f in kind if wanted in fold(f.name + f.text + f.wording)]
                    for kind in kinds
                ]
        common, others = kinds
        rows = max(sum(-(-len(kind) // _COLUMNS) for kind in kinds), 8)
        net = die_svg(self._bench.die.sides, selected=self._side, key="side")
        return (
            f'<div class="cs-net">{net}{self._about_the_side()}</div>{search}'
            f'<div class="cs-picker" style="--rows: {rows}"><div class="cs-faces">'
            f"{self._picker(f'Put a face on side {self._side}', common)}"
            f"{self._picker('Unique faces', others)}</div></div>"
        )

    def _about_the_side(self) -> str:
        side = self._bench.die[self._side]
        turns = len(rotations(side.face.arrows, self._side)) > 1
        pointing = f"Points at {either(side.towards, 'and')}" if side.towards else "No arrows"
        return (
            f'<div class="cs-about"><h2>Side {self._side}: {escape(side.face.name)}</h2>'
            f"<p>{escape(wording(side.face))}</p></div>"
            f'<div class="cs-turn">{button("turn", "↻ Turn", enabled=turns)} {pointing}'
            '<p class="cs-note">Click a side, then a face below. '
            "An arrow’s number is the side it meets once folded.</p></div>"
        )

    def _picker(self, heading: str, faces: Sequence[Face]) -> str:
        current = self._bench.die[self._side].face
        buttons = "".join(
            _face_button(face, wording(face), face == current) for face in faces[:_MOST_SHOWN]
        )
        if len(faces) > _MOST_SHOWN:
            buttons += f'<p class="cs-note">{len(faces) - _MOST_SHOWN:,} more. Search for them.</p>'
        return f"<h2>{heading}</h2>{buttons}" if buttons else ""


@lru_cache(maxsize=512)
def _face_button(face: Face, text: str, pressed: bool) -> str:
    name, tip = face.name, f"{face.name}: {text}"
    words = f"<span>{escape(name)}</span>{_GLYPHS.get(face.arrows, '')}"
    return button(
        f"face:{name}", words, name=name, tip=tip, colour=face_colour(face), pressed=pressed
    )
