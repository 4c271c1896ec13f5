"""The unfolded cube and the faces to put on it."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from cityscape.draw.die import die_svg, face_colour
from cityscape.names import either
from cityscape.rules.cards import Face
from cityscape.rules.cube import Arrows, rotations
from cityscape.widgets.banner import Banner
from cityscape.widgets.model import Workbench
from cityscape.widgets.picture import Picture

_GLYPHS = {
    Arrows.ONE: "→",
    Arrows.CORNER: "↓→",
    Arrows.ACROSS: "↔",
    Arrows.THREE: "↔↓",
    Arrows.FOUR: "↔↕",
}


class Editor:
    """Click a side, pick a face, turn it."""

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench = bench
        self._side = next((n for n, side in enumerate(bench.die.sides, 1) if side.towards), 1)
        self.view = Picture(_dom_classes=["cs-card", "cs-editor"])
        self.view.on_key(banner.guard(self._act), at_once=True)
        bench.observe(banner.guard(self._draw), ["die", "rules"])
        self._draw()

    def _act(self, key: str) -> None:
        kind, _, name = key.partition(":")
        if kind == "side":
            self._side = int(name)
            self._draw()
        elif kind == "turn":
            self._bench.turn(self._side)
        elif name != self._bench.die[self._side].face.name:
            self._bench.upgrade(self._side, name)

    def _draw(self, _change: object = None) -> None:
        rules = self._bench.rules
        common = rules.common_faces
        others = [face for face in rules.faces.values() if face not in common]
        net = die_svg(self._bench.die.sides, selected=self._side, key="side")
        self.view.markup = (
            f'<div class="cs-net">{net}{self._about_the_side()}</div>'
            '<div class="cs-picker"><div class="cs-faces">'
            f"{self._picker(f'Put a face on side {self._side}', common)}"
            f"{self._picker('Unique faces', others)}</div></div>"
        )

    def _about_the_side(self) -> str:
        side = self._bench.die[self._side]
        turns = len(rotations(side.face.arrows, self._side)) > 1
        pointing = f"Points at {either(side.towards, 'and')}" if side.towards else "No arrows"
        return (
            f'<div class="cs-about"><h2>Side {self._side}: {escape(side.face.name)}</h2>'
            f"<p>{escape(side.face.text)}</p></div>"
            '<div class="cs-turn">'
            f'<button class="cs-button" data-key="turn"{" disabled" * (not turns)}>'
            f"↻ Turn</button> {pointing}"
            '<p class="cs-note">Click a side, then a face below. '
            "An arrow’s number is the side it meets once folded.</p></div>"
        )

    def _picker(self, heading: str, faces: Iterable[Face]) -> str:
        current = self._bench.die[self._side].face
        buttons = "".join(_face_button(face, face == current) for face in faces)
        return f"<h2>{heading}</h2>{buttons}" if buttons else ""


@lru_cache(maxsize=512)
def _face_button(face: Face, pressed: bool) -> str:
    name = escape(face.name)
    return (
        f'<button class="cs-button" data-key="face:{name}" aria-label="{name}"'
        f' title="{name}: {escape(face.text)}" aria-pressed="{str(pressed).lower()}"'
        f' style="--role: {face_colour(face)}">'
        f"<span>{name}</span>{_GLYPHS.get(face.arrows, '')}</button>"
    )
