"""Try the face in the editor on the bench's die, and see what it does to the odds."""

from html import escape

from cityscape.die import Die, yields
from cityscape.die.drawing import face_colour
from cityscape.rules.cube import SIDES
from cityscape.widgets.die.charts import show_totals
from cityscape.widgets.forge.faces import FaceEditor
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.chart import BarChart, exact, swatch
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.style import box

_YIELDS = ("damage", "armor", "charge", "spend")


class Trial:
    """A click on a side keeps the face and attaches it, as one step. Another click turns it."""

    def __init__(self, bench: Workbench, banner: Banner, faces: FaceEditor) -> None:
        self._bench, self._faces = bench, faces
        self._before: Die | None = None
        self._kind = _YIELDS[0]
        self.chart = BarChart(banner, "Damage in a turn", "Chance")
        self.sides = Form(banner, "cs-trial-sides", self._write, self._act)
        self.view = box("cs-card cs-trial cs-odds-trial", self.sides, self.chart.view)
        bench.observe(banner.guard(self._compare), "die")
        bench.observe(banner.guard(self.sides.draw), "assumptions")
        banner.guard(self.sides.draw)()

    def _act(self, kind: str, detail: str) -> None:
        if kind == "chart":
            self._kind = detail
            return
        bench, side, name = self._bench, int(detail), self._faces.name
        state = bench.state.with_rules(self._faces.keeping())
        die, face = state.dice[0], state.rules.face(name)
        if bench.die[side].face == face:
            die = die.turn(side)
        elif die[side].face != face:
            die = die.upgrade(side, face)
        given = yields(face)
        self._kind = next((kind for kind in _YIELDS if given[kind]), self._kind)
        bench.take(state.with_side(side, die))
        self._faces.kept(name)

    def _compare(self, change: dict[str, Die]) -> None:
        self._before = change["old"]
        self.sides.draw()

    def _write(self) -> str:
        dice = {"This die": self._bench.die, "Before": self._before}
        odds = {name: self._bench.odds(die) for name, die in dice.items() if die is not None}
        self.chart.label(f"{self._kind.capitalize()} in a turn")
        show_totals(self.chart, odds, self._kind)
        titles = "".join(
            f"<th>{button(f'chart:{kind}', kind.capitalize(), pressed=kind == self._kind)}</th>"
            for kind in _YIELDS
        )
        rows = "".join(
            f"<tr><th>{swatch(number)}{name}</th>"
            + "".join(f"<td>{exact(own.totals[k].mean, percent=False)}</td>" for k in _YIELDS)
            + "</tr>"
            for number, (name, own) in enumerate(odds.items())
        )
        return (
            '<h2>Put it on the die <span class="cs-note">click a side, and again to turn it</span>'
            f'</h2><div class="cs-faces">{"".join(map(self._side, SIDES))}</div>'
            f'<div class="cs-table"><table><tr><th>Means</th>{titles}</tr>{rows}</table></div>'
        )

    def _side(self, number: int) -> str:
        side = self._bench.die[number]
        arrows = f"→{','.join(map(str, side.towards))}" if side.towards else ""
        return (
            f'<button class="cs-button" data-key="side:{number}"'
            f' aria-label="Put it on side {number}" style="--role: {face_colour(side.face)}"'
            f' title="{escape(side.face.name)}: {escape(side.face.text)}">'
            f"<span><b>{number}</b> {escape(side.face.name)}</span>{arrows}</button>"
        )
