"""One dealt map, and what networkx says about it."""

from html import escape

import ipywidgets

from cityscape.board.drawing.maps import LEGENDS
from cityscape.board.maps import MOST_MOVES
from cityscape.errors import CityscapeError
from cityscape.widgets.maps.model import MapChoice
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import heading
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.style import box

_VIEWS = {"Chokepoints": "chokepoints", "Walk between starts": "walk", "Access": "access"}
_LAST_SEED = 10**9


class OneMap:
    """The map that a playtest with the same seed is played on."""

    def __init__(self, choice: MapChoice, banner: Banner) -> None:
        self._choice = choice
        seed = ipywidgets.BoundedIntText(choice.seed, min=0, max=_LAST_SEED, description="Seed")
        view = ipywidgets.Dropdown(options=list(_VIEWS.items()), description="Show")
        moves = ipywidgets.BoundedIntText(
            choice.moves, min=1, max=MOST_MOVES, description="Moves"
        ).add_class("cs-short")
        for name, control in (("seed", seed), ("view", view), ("moves", moves)):
            ipywidgets.link((choice, name), (control, "value"))
        title = ipywidgets.HTML(
            heading("One map", "as a playtest with this seed deals it")
        ).add_class("cs-grow")
        self.picture = Picture("cs-dealt")
        self.view = box("cs-card cs-one", box("cs-row", title, seed, view, moves), self.picture)
        choice.observe(banner.guard(self._draw), ["maps", "seed", "view"])
        banner.guard(self._draw)()

    def _draw(self, _change: object = None) -> None:
        choice = self._choice
        try:
            report = choice.maps.one(choice.seed)
        except CityscapeError as error:
            # It lasts as long as these regions do, which a banner would not.
            self.picture.markup = f"<p>⚠ {escape(str(error))}</p>"
            return
        rows = "".join(
            f"<dt>{name}</dt><dd>{text.replace(' (', '&nbsp;(')}</dd>"
            for name, text in report._facts()
        )
        self.picture.markup = (
            f'{report.picture(choice.view)}<div><dl>{rows}</dl><p class="cs-note">'
            f"{LEGENDS[choice.view]}</p></div>"
        )
