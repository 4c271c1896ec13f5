"""A study played on a worker thread, and how far it has come."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape

from cityscape.balance.studies import Study
from cityscape.balance.studies.tables import Tables
from cityscape.errors import CityscapeError
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.worker import Cancelled, Worker

_REPORT_EVERY_S = 0.4
# Tables take longer as games pile up, so they get at most this share of the time.
_REPORTING_SHARE = 0.2

QUICK_BOT = "heuristic"
# A quick look has at most so many games, and stays until the study itself has enough.
_QUICK_GAMES, _ENOUGH_GAMES = 1000, 100


@dataclass(frozen=True)
class Standing:
    """All that the page shows of a study, read at one moment."""

    study: Study | None = None
    tables: Tables = field(default_factory=dict)
    summary: tuple[str, ...] = ()
    done: int = 0
    played: int = 0
    wanted: int = 0
    running: bool = False
    seconds: float | None = None
    refusal: str = ""
    # Each run's games. A run itself may be read only by the thread that plays it.
    frames: Tables = field(default_factory=dict)
    # The games that the expert has practised, and all that it must.
    practice: tuple[int, int] = (0, 0)
    # Another bot's figures, which are only to be looked at until the study has its own.
    quick: "Standing | None" = None

    @property
    def shown(self) -> "Standing":
        return self.quick or self

    @property
    def has_figures(self) -> bool:
        """Whether the study's own figures are on show."""
        return self.done > 0 and self.quick is None

    @property
    def to_practise(self) -> int:
        return self.practice[1] - self.practice[0]

    @property
    def finished(self) -> bool:
        return self.study is not None and self.played >= self.wanted

    @property
    def ended_early(self) -> bool:
        return self.study is not None and self.study.ended_early

    @property
    def settled(self) -> bool:
        """Whether the study has shown the figures of its last game, with enough for a verdict."""
        return self.study is not None and _ENOUGH_GAMES <= self.done == self.study.games


def _read(study: Study) -> Standing:
    frames = {label: run.frame() for label, run in study.runs.items()}
    summary = tuple(study.summary())
    figures = study, study.tables(), summary, study.done, *study.progress
    return Standing(*figures, running=True, frames=frames, practice=study.practice)


class Player:
    """Plays one study at a time, and calls ``show`` whenever ``standing`` changes.

    With ``timed``, it times a few games first, to say how long the rest will take. Without, a
    study that has to practise begins with a quick look.
    """

    def __init__(self, banner: Banner, show: Callable[[], object], *, timed: bool = False) -> None:
        self._banner, self._show, self._timed = banner, show, timed
        self.worker = Worker(self._fail)
        self.standing = Standing()
        self._then: Callable[[], object] = tuple

    def start(self, make: Callable[[], Study | None], then: Callable[[], object] = tuple) -> None:
        """``make`` and ``then`` run on the worker thread, before the games and after them."""
        with self.worker.lock:
            self._then = then
            self.worker.start(partial(self._play, make, then), in_turn=True)
            self._stand(Standing(running=True))

    def stop(self) -> None:
        with self.worker.lock:
            self.worker.cancel()
            self._stand(replace(self.standing, running=False, seconds=None))

    def forget(self) -> None:
        with self.worker.lock:
            self.worker.cancel()
            self._stand(Standing())

    def form(self, classes: str, write: Callable[[], str], *answers: Callable[..., object]) -> Form:
        """A form whose clicks and entries take turns with the worker's reports."""
        return Form(self._banner, classes, write, *map(self.worker.locked, answers))

    def transport(self, classes: str, play: Callable[[], object]) -> Form:
        """The progress, and the button that stops or plays."""

        def act(kind: str, _detail: str) -> None:
            standing = self.standing
            if kind == "stop":
                self.stop()
            elif standing.to_practise and not standing.refusal:
                # Games are kept on disk, but half a practice is only in its study.
                self.start(lambda: standing.study, self._then)
            else:
                play()

        return self.form(classes, lambda: _transport(self.standing), act)

    def _stand(self, standing: Standing) -> None:
        self.standing = standing
        self._show()

    def _fail(self, error: Exception) -> None:
        refusal = str(error) if isinstance(error, CityscapeError) else ""
        if not refusal:
            self._banner.show(error)
        self._stand(replace(self.standing, running=False, seconds=None, refusal=refusal))

    def _play(
        self, make: Callable[[], Study | None], then: Callable[[], object], cancelled: Cancelled
    ) -> Iterator[Callable[[], object]]:
        last = Standing()
        if (study := make()) is not None:
            for standing in self._standings(study, cancelled):
                yield partial(self._stand, standing)
            last = replace(_read(study), running=False)
        then()
        yield partial(self._stand, last)

    def _standings(self, study: Study, cancelled: Cancelled) -> Iterator[Standing]:
        yield (first := _read(study))
        quick, enough = None, min(study.games, _ENOUGH_GAMES)
        if first.to_practise and not self._timed:
            look = study.with_bots(QUICK_BOT, min(study.games, _QUICK_GAMES))
            for it in self._played(look, _read(look), cancelled):
                yield replace(first, quick=it if it.done else None)
            yield replace(first, quick=(quick := _read(look)))
        for it in self._played(study, first, cancelled):
            yield replace(it, quick=quick if it.done < enough else None)

    def _played(self, study: Study, first: Standing, cancelled: Cancelled) -> Iterator[Standing]:
        if first.finished:
            return
        if self._timed:
            forecast = study.seconds(cancelled)
            yield (first := replace(_read(study), seconds=forecast))
        due, pace = 0.0, Pace(first.seconds, time.monotonic())
        with closing(study.batches(cancelled)) as batches:
            for _ in batches:
                if (now := time.monotonic()) >= due:
                    standing = _read(study)
                    left = standing.wanted - standing.played + standing.to_practise
                    yield replace(standing, seconds=pace.seconds(left, now))
                    cost = time.monotonic() - now
                    due = now + max(_REPORT_EVERY_S, cost / _REPORTING_SHARE)


_TIMED_FOR_S = 2.0
# A forecast holds until this share of it has passed.
_TRUSTED_SHARE = 0.2


class Pace:
    """Games are timed from the first report, so that starting the workers does not count."""

    def __init__(self, forecast: float | None, now: float) -> None:
        self._forecast, self._began = forecast, now
        self._first: tuple[int, float] | None = None

    def seconds(self, left: int, now: float) -> float | None:
        """Given how many games are left."""
        before, then = self._first = self._first or (left, now)
        forecast, spent = self._forecast, now - self._began
        timed = left < before and now - then >= _TIMED_FOR_S
        if forecast is not None and (not timed or spent < forecast * _TRUSTED_SHARE):
            return max(0.0, forecast - spent)
        return (now - then) / (before - left) * left if timed else None


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def progress(standing: Standing) -> str:
    """A bar, and how many games of all the runs are practised, and then played."""
    practising = standing.to_practise > 0
    done, wanted = standing.practice if practising else (standing.played, standing.wanted)
    count = f"{done:,} of {wanted:,}" + " games" * (not practising)
    if standing.study is None:
        words = "Starting…" if standing.running else "Nothing played"
    elif standing.finished:
        words = f"{'Decided' if standing.ended_early else 'Done'}: {standing.played:,} games"
    elif not standing.running:
        words = f"{'Practice stopped' if practising else 'Stopped'} at {count}"
    elif practising:
        left = " games" if standing.seconds is None else f", {duration(standing.seconds)} left"
        words = f"Practising: {count}{left}"
    elif standing.seconds is None:
        words = f"Playing: {count}"
    else:
        words = f"{count}, about {duration(standing.seconds)} left"
    return (
        f'<div class="cs-pace"><span class="cs-note">{words}</span><progress aria-label="Games'
        f' played" value="{done}" max="{wanted or 1}"></progress></div>'
    )


def provisional(standing: Standing) -> str:
    """The notice that goes with a quick look."""
    if standing.study is None or standing.quick is None:
        return ""
    after = "it has practised" if standing.to_practise else "it has enough games"
    return (
        f'<p class="cs-provisional" role="status"><b>Provisional: a quick look by the {QUICK_BOT} '
        f"bot.</b> The {escape(standing.study.bots)} bot’s figures come once {after}, "
        "and may be quite different.</p>"
    )


def _transport(standing: Standing) -> str:
    if standing.running:
        return progress(standing) + button("stop", "Stop")
    begun = standing.played or standing.to_practise
    label = "Resume" if begun and not standing.finished else "Play"
    if standing.finished and standing.ended_early:
        return progress(standing) + button("play", "Play on", tip="Play the rest of the games too")
    enabled = not standing.finished
    return progress(standing) + button("play", label, classes="cs-primary", enabled=enabled)
