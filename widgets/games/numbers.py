"""The page on which a design's numbers are edited, and tried by bots."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from cityscape.balance.studies import Balance, Study
from cityscape.balance.studies.typed import read_games
from cityscape.draw.tables import Cell, Html, Row, Table
from cityscape.files.toml import read_value, value_text
from cityscape.games import Design
from cityscape.games.numbers import descriptions
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button, field
from cityscape.widgets.toolkit.worker import Cancelled, Worker


class NumbersPage(Form):
    """``design`` gives the present one, and ``adopt`` is given an edited one."""

    def __init__(
        self, banner: Banner, design: Callable[[], Design], adopt: Callable[[Design], None]
    ) -> None:
        super().__init__(banner, "cs-games-numbers", self._markup, self._press, self._type)
        self._design, self._adopt = design, adopt
        self._games = 200
        self.worker = Worker(self._failed)
        self._banner = banner
        self._studied: Design | None = None
        self._results, self._progress = "", ""

    def _type(self, name: str, text: str) -> None:
        if name == "games":
            self._games = read_games(text)
        else:
            path = name.removeprefix("setting:")
            is_text = isinstance(self._design().values()[path], str)
            self._adopt(self._design().change({path: text if is_text else read_value(text)}))

    def _press(self, kind: str, _detail: str) -> None:
        design = self._design()
        usual = type(design)()
        if kind == "reset":
            self._adopt(usual)
        elif kind == "stop":
            self._stop()
        elif design.diff() and design.seats() == usual.seats():
            self._begin(Balance(usual).what_if(design, self._games, play=False))
        else:
            self._begin(Balance(design).overview(self._games, play=False))

    def _begin(self, study: Study) -> None:
        self._studied, self._results, self._progress = self._design(), "", "Starting…"

        def job(cancelled: Cancelled) -> Iterator[Callable[[], object]]:
            with closing(study.batches(cancelled)) as batches:
                for done in batches:
                    yield partial(self._report, "", f"{done:,} of {study.games:,} games…")
            yield partial(self._report, study._repr_html_(), "")

        self.worker.start(job)

    def _report(self, results: str, progress: str) -> None:
        self._results, self._progress = results, progress
        self.draw()

    def _stop(self) -> None:
        self.worker.cancel()
        self._results, self._progress = "", ""

    def _failed(self, error: Exception) -> None:
        self._report("", "")
        self._banner.show(error)

    def _rows(self, design: Design) -> Iterator[Row]:
        meanings = dict(descriptions(design.settings))
        usual, heading = {it.title: it for it in design.diff()}, ""
        for path, value in design.values().items():
            *tables, name = path.split(".", 2)
            if heading != (heading := " › ".join(tables)):
                yield Row([Cell(heading or "More", span=4)])
            typed = value if isinstance(value, str) else value_text(value)
            mark = "assumed" if design.is_assumed(path) else ""
            if path in usual:
                mark = "new" if usual[path].old is None else f"was {value_text(usual[path].old)}"
            entry = Html(field(f"setting:{path}", path, typed))
            notes = Cell(mark, "cs-note"), Cell(meanings.get(path, ""), "cs-note")
            yield Row([name, entry, *notes], "cs-games-changed" * (path in usual))

    def _markup(self) -> str:
        design = self._design()
        if self._studied not in (None, design):
            self._studied = None
            self._stop()
        edited = bool(design.diff())
        ask = "Compare with the usual numbers" if edited else "Play bot games"
        go = (
            button("stop", "Stop") if self._progress else button("study", ask, classes="cs-primary")
        )
        numbers = Table((), [*self._rows(design)]).html(headed=True)
        idle = '<p class="cs-note">Heuristic bots play, and their results appear here.</p>'
        return (
            '<div class="cs-card"><div class="cs-games-bar"><h2>Numbers</h2>'
            '<span class="cs-note cs-grow">A change deals a new game. Values that the '
            "designer’s text leaves open are marked as assumed.</span>"
            f"{button('reset', 'Reset all', enabled=edited)}</div>"
            f'<div class="cs-games-scroll">{numbers}</div></div>'
            f'<div class="cs-card"><div class="cs-games-bar">{go}<label>Games '
            f"{field('games', 'Games', f'{self._games:,}', size='6')}</label>"
            f'<span role="status">{self._progress}</span></div>'
            f'<div class="cs-games-scroll" tabindex="0">{self._results or idle}</div></div>'
        )
