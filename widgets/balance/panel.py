"""The Balance tab, put together."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from cityscape.balance.playable import playable
from cityscape.balance.studies import Study
from cityscape.balance.studies.tables import sheet
from cityscape.balance.studies.typed import read_games
from cityscape.errors import CityscapeError, FileError
from cityscape.files.sheets.sheet import MIME, sheet_bytes
from cityscape.playtest import Playtest
from cityscape.rules import Ruleset
from cityscape.widgets.balance.answer import StudyViews
from cityscape.widgets.balance.check import Check
from cityscape.widgets.balance.games import GamePicker
from cityscape.widgets.balance.question import Order, StudyQuestion, kinds_row, question_row
from cityscape.widgets.balance.shelf import MOST_BYTES, StudyShelf
from cityscape.widgets.model import Workbench, as_shipped
from cityscape.widgets.to_notebook import ToNotebook
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.scripted import Sensor
from cityscape.widgets.toolkit.style import Panel, box
from cityscape.widgets.toolkit.transfer import Download


class BalancePanel(Panel):
    """The question on top, its charts below, and on the right what they say.

    Any change to the question plays it at once. ``watch`` is given a game to open.
    """

    def __init__(self, bench: Workbench, banner: Banner) -> None:
        self._bench, self._banner = bench, banner
        self.watch: Callable[[Playtest], object] = lambda _game: None
        self._asked: StudyQuestion | None = None
        self._order: Order | None = None
        self._kept: int | None = 0
        self._watched = self._to_end = False
        self._views = views = StudyViews(banner, self._draw, self._play)
        self.player, self.transport = views.player, views.transport
        self.results, self.findings = views.results, views.findings
        self.check = Check(banner, self._draw)
        # Both threads and every click draw the same page, so they take turns.
        self._lock = self.check.player.worker.lock = self.player.worker.lock
        form, locked = self.player.form, self.player.worker.locked
        answers = self.ask, self.ask  # A click on a kind of study is an entry for the field "kind".
        self.kinds = form("cs-line cs-grow", lambda: kinds_row(self._question), *answers)
        self.varied = form("cs-line", lambda: question_row(self._question, bench.rules), *answers)
        self.disk = form("cs-line cs-disk", self._disk, self._start_clearing)
        self.checking = form(
            "cs-card cs-check",
            lambda: self.check.markup(self._order, self.player.standing, self.results.picked),
            self._act_on_check,
            lambda _field, games: self.check.games.update({self._checker: games}),
        )
        self.offers = form("cs-line cs-offers", self._offers, self._take_offer)
        self.games = GamePicker(banner, lambda game: self.watch(game))
        self.downloads = {"csv": Download("CSV"), "xlsx": Download("xlsx")}
        for kind, download in self.downloads.items():
            download.on_click(banner.guard(partial(self._download, kind)))
        self.sensor = Sensor()
        self.notebook = ToNotebook(banner, "this study", self._to_notebook)
        files = box("cs-row cs-files", self.notebook, *self.downloads.values(), self.disk)
        side = box("cs-column", self.findings, self.offers, self.checking, self.games.view)
        children = [self.kinds, self.transport, self.varied, files, self.results.view, side]
        super().__init__("cs-window cs-balance", *children, self.sensor)

        follow = banner.guard(locked(self._follow))
        bench.observe(follow, "rules")
        self.sensor.observe(follow, "shown")
        try:
            self._asked = kept if (kept := self._shelf.question()) != StudyQuestion() else None
        except FileError as error:
            banner.show(error)
        with self._lock:
            self._play()

    @property
    def study(self) -> Study | None:
        """The study on show, with the games played so far."""
        return self.player.standing.study

    @property
    def _question(self) -> StudyQuestion:
        """Until something is asked, an edited ruleset is compared with the rulebook."""
        return self._asked or StudyQuestion(
            kind="Overview" if as_shipped(self._bench.rules) else "What if"
        )

    @property
    def _checker(self) -> str:
        return Order(self._question, self._bench.rules, {}).checker

    @property
    def _shelf(self) -> StudyShelf:
        return StudyShelf(self._bench.folder)

    def ask(self, field: str, text: str) -> None:
        """Change one field of the question, and play it."""
        self._asked = self._question.answered(field, text)
        self._play(again=False)

    def ask_worth(self, face: str) -> None:
        self._asked = self._question.answered("kind", "Worth")
        self.ask("card", face)

    def _follow(self, _change: object) -> None:
        """The ruleset and the log are edited in other tabs, and played on coming back."""
        if self.sensor.shown:
            self._play(again=False)

    def _start_clearing(self, _kind: str, _detail: str) -> None:
        self.check.player.forget()
        self.player.start(self._clear)

    def _play(self, *, again: bool = True) -> None:
        self.kinds.draw()
        self.varied.draw()
        asked, folder = self._question, self._bench.folder
        found = {it.name: it.find(folder, self._banner.show) for it in asked.kind.parameters}
        order = Order(asked, self._bench.rules, found)
        # What a clause of the user's own does may have changed without a trace.
        if again or order != self._order or playable(order.rules).has_own_code():
            self._note_looks(order)
            self._order = order
            self.player.start(partial(self._study, order), self._tidy)

    def _note_looks(self, order: Order) -> None:
        """To go on after a look at the figures is to pick a stop. Intervals must allow for it."""
        last, standing = self._order, self.player.standing
        if order == last:
            self._to_end |= standing.finished and standing.ended_early
        else:
            more = last is not None and order.differs_only_in_games(last)
            self._watched, self._to_end = more and (self._watched or standing.settled), False

    def _study(self, order: Order) -> Study:
        """Where nothing can be written, the study is played all the same."""
        how = {"watched": self._watched or self._to_end, "to_end": self._to_end}
        try:
            self._shelf.keep(self._asked or StudyQuestion())
        except FileError:
            self._kept = None
            return order.study(None, **how)
        self._kept = self._shelf.prune()
        return order.study(self._shelf.games, **how)

    def _tidy(self) -> None:
        if self._kept is not None:
            self._kept = self._shelf.prune()

    def _clear(self) -> None:
        self.check.player.worker.wait()
        self._shelf.clear()
        self._kept = 0

    def _act_on_check(self, kind: str, _detail: str) -> None:
        if kind == "stop":
            self.check.player.stop()
        elif (study := self.study) is not None and self.player.standing.has_figures:
            self.check.order, checker = self._order, self._checker
            games = read_games(self.check.games[checker])
            self.check.player.start(lambda: study.with_bots(checker, games))

    def _disk(self) -> str:
        if self._kept is None:
            return '<span class="cs-note" title="The folder cannot be written to">Not kept</span>'
        tip = (
            f"Delete the bot games kept in {self._shelf.games}. They let a study resume. "
            f"Beyond {MOST_BYTES / 1e6:.0f} MB the oldest go by themselves."
        )
        size = f"{self._kept / 1e6:.{int(self._kept < 1e7)}f} MB"
        return button("clear", f"Clear {size}", name="Clear the kept games", tip=tip)

    def _proposals(self) -> list[Ruleset]:
        """Those that would be news to the user."""
        study = self.study if self.player.standing.finished else None
        found = () if study is None else study.proposals().values()
        return [it for it in found if it != self._bench.rules and not as_shipped(it)]

    def _offers(self) -> str:
        tip = "Make it the ruleset of every tab. Save it in the Forge to keep it"
        return "".join(
            button(f"use:{at}", f"Use {escape(it.name)}", classes="cs-primary", tip=tip)
            for at, it in enumerate(self._proposals())
        )

    def _take_offer(self, _kind: str, place: str) -> None:
        for rules in self._proposals()[int(place) :][:1]:
            self._bench.switch(rules)

    def _draw(self) -> None:
        standing = self.player.standing
        self._views.draw(self._question["kind"], self.check.tables(self._order), self._checker)
        self.offers.draw()
        self.checking.draw()
        self.games.show(standing, self.results.picked)
        self.disk.draw()
        for download in self.downloads.values():
            download.disabled = not standing.has_figures

    def _to_notebook(self) -> Path:
        from cityscape.book.starting import from_study, question_of

        if (study := self.study) is None:
            raise CityscapeError("There is no study to send yet. Press Play first.")
        return from_study(question_of(study), study, self._bench.folder)

    def _download(self, kind: str) -> None:
        """The tables on show, and then those of their check."""
        with self._lock:
            if not self.player.standing.has_figures:
                raise CityscapeError("The study has no figures of its own to download yet.")
            tables, check = dict(self.player.standing.tables), self.check.player.standing
            by = self._checker
            if self.check.is_of(self._order) and check.done:
                tables |= {f"{title} ({by})": it for title, it in check.tables.items()}
        name = f"{self._question.kind.title.lower().replace(' ', '-')}.{kind}"
        self.downloads[kind].send(name, sheet_bytes(name, *sheet(tables)), MIME[kind])
