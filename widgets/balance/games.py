"""Pick one game of a run, to step through in the Playtest tab."""

from collections.abc import Callable

from cityscape.balance.studies.measures import EXAMPLES, example
from cityscape.balance.studies.pages import FigureKey
from cityscape.balance.studies.tables import EXAMPLE
from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.playtest import Playtest
from cityscape.widgets.balance.cards import row_of
from cityscape.widgets.balance.playing import Standing
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field, menu

NUMBERED, PICKED = "game number", "one that shows the figure"


class GamePicker:
    def __init__(self, banner: Banner, watch: Callable[[Playtest], object]) -> None:
        self._watch = watch
        self._standing = Standing()
        self._example: int | None = None  # The game that the picked figure names.
        self._typed = {"run": "", "which": NUMBERED, "number": "0"}
        self.view = Form(
            banner, "cs-card cs-watch", self._write, self._open, self._typed.__setitem__
        )
        self.view.draw()

    def show(self, standing: Standing, picked: FigureKey | None) -> None:
        self._standing, had = standing, self._example is not None
        row = picked and row_of(standing.tables.get(picked[0]), picked[1])
        self._example = getattr(row, EXAMPLE, None)
        if self._example is not None and not had:
            self._typed["which"] = PICKED
        elif self._example is None and self._typed["which"] == PICKED:
            self._typed["which"] = NUMBERED
        if standing.frames and self._typed["run"] not in standing.frames:
            self._typed["run"] = next(iter(standing.frames))
        self.view.draw()

    @property
    def _ready(self) -> bool:
        """To play a game again, the expert would first have to finish its practice."""
        standing = self._standing
        return bool(standing.frames) and not (standing.quick or standing.to_practise)

    def _write(self) -> str:
        typed, runs = self._typed, self._standing.frames
        run = menu("run", "Run", typed["run"], runs) if len(runs) > 1 else ""
        picked = [PICKED] * (self._example is not None)
        which = menu("which", "Which game", typed["which"], (*picked, NUMBERED, *EXAMPLES))
        number = field(
            "number", "Game number", typed["number"], "live", size="4", data_enter="open"
        )
        tip = "Open this game in the Playtest tab"
        return (
            f'<div class="cs-line"><h2>Watch a game</h2>{run}</div><div class="cs-line">{which}'
            f"{number * (typed['which'] == NUMBERED)}"
            f"{button('open', 'Open', tip=tip, enabled=self._ready)}</div>"
        )

    def _open(self, _kind: str, _detail: str) -> None:
        standing = self._standing
        if (study := standing.study) is None or not self._ready:
            return
        run, which, typed = self._typed.values()
        if which == NUMBERED:
            digits = typed.strip().replace(",", "")
            if not (digits.isdecimal() and len(digits) < 12 and int(digits) < study.games):
                last = study.games - 1
                raise CityscapeError(f"Games are numbered 0 to {last:,}, not {quote(typed)}.")
            number = int(digits)
        elif which == PICKED:
            if self._example is None or self._example < 0:
                raise CityscapeError("None of the games so far shows that figure.")
            number = self._example
        else:
            number = example(standing.frames[run], which)
            self._typed["number"] = str(number)
        game = study.replay(number, run)
        assert isinstance(game, Playtest)
        self._watch(game)
