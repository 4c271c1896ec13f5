"""A study: some runs of bot games, and the tables that they add up to."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from cityscape.balance.gifts import Giving
from cityscape.balance.plan import Bots, Plan, listed
from cityscape.balance.playable import Loaded, playable
from cityscape.balance.practice.telling import wait_for
from cityscape.balance.runs import Run
from cityscape.balance.studies.figures import Figure, figures_of
from cityscape.balance.studies.findings import by_skill, spoilers
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Sampling, sampled
from cityscape.balance.studies.tables import EXAMPLE, Tables, row_label, rows_of, sheet
from cityscape.balance.studies.verdicts import Headline, headlines_of, of_weaker
from cityscape.balance.workers import Cancelled, Workers, never
from cityscape.bots.expert.bot import NETS
from cityscape.bots.names import label, weaker_bot
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.names import counted, either, fold, look_up, one_of, quote, unknown
from cityscape.play.protocol import Bot

if TYPE_CHECKING:
    from cityscape.balance.practice.practice import Practice
    from cityscape.balance.studies.declaring import Kind
    from cityscape.draw.charts import Chart
    from cityscape.playtest import Playtest
    from cityscape.playtest.match import Match
    from cityscape.rules import Ruleset


GAMES = 1000
DECIDED = "decided"

# A study that may end early first looks at its figures after so many games, and then ever later.
_FIRST_LOOK, _NEXT_LOOK = 200, 1.5
# Weaker players play a study again if it has the first so many games, and play at most the second.
_FOR_WEAKER = 100, 5000


@dataclass(frozen=True)
class Setup:
    """What every run of a study shares."""

    rules: Loaded
    bots: tuple[str | Bot, ...]
    teams: Teams | None
    seed: int
    jobs: int | None
    cluster: Any
    folder: Path | None
    # What a what-if plays for the ruleset that it is given.
    other_side: Callable[[Loaded], Loaded] = lambda rules: rules
    # The least that each net practises, however few the games.
    practice: int = 0
    # It ends once the figure of this name is decided, or with `DECIDED` once all its headlines are.
    until: str | None = None
    # Whether its number of games was chosen after a look at its figures.
    watched: bool = False
    asks_weaker: bool = True
    gifts: Giving | None = None
    course: bool = False  # as a `Plan` takes it

    @property
    def bot_names(self) -> str:
        names = [label(bot) for bot in self.bots]
        return names[0] if len(set(names)) == 1 else " vs ".join(names)

    @property
    def line_up(self) -> Teams | None:
        every_pairing = isinstance(self.teams, str) and self.teams.strip().lower() == "all"
        return None if every_pairing else self.teams

    @property
    def seats(self) -> int:
        if self.line_up is None and len(self.bots) > 1:
            return len(self.bots)
        return playable(self.rules).game(self.line_up, None).seats()

    def plan(self, forbid: Mapping[int, Sequence[str]]) -> Plan:
        seats = self.seats
        if not all(seat in range(seats) for seat in forbid):
            raise CityscapeError(f"The seats are 0 to {seats - 1}, not {either(forbid)}.")
        bans = [list(forbid.get(seat, ())) for seat in range(seats)]
        game = playable(self.rules).game(self.teams, seats, bans)
        plan = Plan.of(self.gifts(game) if self.gifts else game, self.bots, self.seed)
        return replace(plan, course=self.course)


class Study(ABC):
    """Get one from ``Balance``. Each of its ``runs`` has ``games`` games to play.

    A table whose ``attrs`` have a ``headline`` holds the verdicts that answer the question. That
    is a pattern for the name of each row.
    """

    title = ""
    _kind: ClassVar[Kind]
    # Whether it has headlines.
    _is_judged: ClassVar[bool] = False

    def __init__(self, setup: Setup, games: int, **asked: Any) -> None:
        """``asked`` is all the other arguments that would ask the same question again."""
        self._setup, self._asked = setup, asked
        self.games = games
        self._workers = Workers(setup.jobs, setup.cluster)
        self.runs: dict[str, Run] = {}
        # Those of an experiment that comes with its question, such as a what-if's gifts.
        self._further_runs: dict[str, Run] = {}
        self._kept: tuple[int, Tables] | None = None
        self._recalled = False
        # A trial of a notebook plays too few games to be sure of any example.
        self._cut_short = False
        self._end = games  # Fewer, once its question is decided.
        self._practices: dict[str, Practice] = {}
        self._weaker: Study | None = None
        self._weaker_every = 1  # They play one game for each so many of its own.
        self._asides: set[str] = set()  # The runs that no headline comes from.
        self._compared = False  # Whether the kept tables have those of the weaker players.

    def _add(self, label: str, forbid: dict[int, list[str]] | None = None, **other: Any) -> None:
        """Add a run, with ``other`` rules, bots or teams than the study's."""
        plan = replace(self._setup, **other).plan(forbid or {})
        plans = {name: run.plan for name, run in self.runs.items()}
        plans[label] = plan.sized(self.games)
        # If the expert must practise any of the rules, it practises all of them as much.
        most = max(self._setup.practice, *(it.practice for it in plans.values()))
        for name, it in plans.items():
            if name == label or (it.learns and it.practice != most):
                equal = replace(it, practice=most if it.learns else 0)
                self.runs[name] = Run(equal, self.games, self._workers, self._setup.folder)
                self._share(self.runs[name])

    def _share(self, run: Run) -> None:
        """Runs that would practise alike do so once."""
        if run.practice is not None and not run.weights:
            run.practice = self._practices.setdefault(run.practice.topic, run.practice)

    @abstractmethod
    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        """The tables, given a way to read each run's games."""

    @abstractmethod
    def _findings(self, tables: Tables) -> Iterator[str]:
        """Sentences about tables that hold at least one game."""

    def _pages(self, tables: Tables) -> dict[str, Page]:
        """How the tab lays out tables that hold at least one game."""
        return {"Summary": [[card(tables, title)] for title in tables]}

    def _again(self, setup: Setup, games: int) -> Study:
        """The same question, unplayed."""
        return type(self)(setup, games=games, **self._asked)

    @property
    def _every_run(self) -> dict[str, Run]:
        return self.runs | self._further_runs

    @property
    def bots(self) -> str:
        """The bots that play, by name."""
        return self._setup.bot_names

    @property
    def done(self) -> int:
        """How many games every run has played. The figures come from these."""
        if self._recalled:
            return self._end
        return min(self._end, *(run.done for run in self._every_run.values()))

    @property
    def progress(self) -> tuple[int, int]:
        """The games played in all its runs, and all that it wants, weaker players' included."""
        size, runs = len(self._every_run), self._every_run.values()
        wanted = size * self._end + (size - len(self._asides)) * self._weaker_games
        if self._recalled:
            return wanted, wanted
        more = 0 if self._weaker is None else self._weaker.progress[0]
        return sum(min(run.done, self._end) for run in runs) + more, wanted

    @property
    def finished(self) -> bool:
        played, wanted = self.progress
        return played >= wanted

    @property
    def ended_early(self) -> bool:
        """Whether its question was decided before its last game."""
        return self._end < self.games

    @property
    def practice(self) -> tuple[int, int]:
        """The games that the expert has practised, and all that it must before its last figure."""
        runs = (
            [] if self._recalled else [it for it in self._every_run.values() if it.done < self._end]
        )
        each = {run.practice for run in runs if run.practice is not None}
        return sum(it.done for it in each), sum(it.games for it in each)

    def _recall(self, tables: Tables) -> None:
        """Take the tables that all its games gave before, in place of playing them."""
        self._end = int(next(iter(tables.values())).attrs.get("ended", self.games))
        self._kept, self._recalled = (self._end, tables), True

    def batches(self, cancelled: Cancelled = never) -> Generator[int]:
        """Play the runs in step, and yield ``done`` after each batch of any of them."""
        look = _FIRST_LOOK if self._setup.until and self._is_judged else self.games
        while not self._recalled:
            stop = min(look, self._end)
            yield from self._play_to(stop, cancelled)
            if self.done < stop:
                return
            if stop == self._end or all(it.is_decided for it in self._question(stop)):
                self._end, self._kept = stop, self._kept if stop == self._end else None
                yield from self._play_weaker(cancelled)
                return
            look = int(look * _NEXT_LOOK) // 10 * 10

    def _play_to(self, stop: int, cancelled: Cancelled) -> Generator[int]:
        with ExitStack() as stack:
            # Several labels may share a run.
            playing = {
                run: stack.enter_context(closing(run.batches(cancelled, stop)))
                for run in dict.fromkeys(self._every_run.values())
            }
            while playing and not cancelled():
                behind = min(playing, key=lambda run: run.done)
                if next(playing[behind], None) is None:
                    del playing[behind]
                else:
                    yield self.done

    def _check_question(self) -> None:
        """Refuses an ``until`` that it could not answer, before any game."""
        until = self._setup.until
        if until is None or until == DECIDED:
            return
        if not isinstance(until, str):
            raise CityscapeError(f'Give until "{DECIDED}" or a figure\'s name, not {quote(until)}.')
        if not self._is_judged:
            raise CityscapeError(f"“{self.title}” gives no verdict, so it cannot end on one.")
        cities = [city for it in self._every_run.values() for city in playable(it.plan.game).cities]
        if fold(until) not in map(fold, cities):
            self._question(0)

    def _question(self, games: int) -> list[Headline]:
        """The headlines that must be decided for it to end, after that many games."""
        headlines, until = headlines_of(self._tables_after(games)), str(self._setup.until)
        if until == DECIDED:
            return headlines
        names = [(it.name, *map(str, np.atleast_1d(it.row.Index))) for it in headlines]
        asked = [
            it for it, own in zip(headlines, names, strict=True) if fold(until) in map(fold, own)
        ]
        if not asked:
            raise unknown("figure", until, [DECIDED, *(it.name for it in headlines)])
        return asked

    @property
    def _weaker_games(self) -> int:
        setup, (fewest, most) = self._setup, _FOR_WEAKER
        asked = self._is_judged and setup.asks_weaker and weaker_bot(setup.bots, setup.rules)
        return min(self._end // self._weaker_every, most) if asked and self._end >= fewest else 0

    def _play_weaker(self, cancelled: Cancelled) -> Generator[int]:
        if self._weaker is None and self._weaker_games:
            weaker = self.with_bots(
                str(weaker_bot(self._setup.bots, self._setup.rules)), self._weaker_games
            )
            weaker._setup = replace(weaker._setup, watched=self._sampling(self._end).watched)
            weaker.runs = {k: it for k, it in weaker.runs.items() if k not in self._asides}
            weaker._practices, weaker._asides = self._practices, set()
            for run in weaker._every_run.values():
                weaker._share(run)
            self._weaker = weaker
        if self._weaker is not None:
            with closing(self._weaker.batches(cancelled)) as batches:
                yield from (self.done for _ in batches)

    def seconds(self, cancelled: Cancelled = never) -> float:
        """About how long the games that are left will take. It may play a few, to time them."""
        left = [run for run in self._every_run.values() if run.done < self._end]
        untaught = [run for run in left if run.practice is not None and not run.weights]
        if untaught and not any(run.seconds_a_lesson() for run in left):
            untaught[0].try_out(cancelled)
        elif left and not any(run.seconds_a_game() or run.seconds_a_lesson() for run in left):
            left[0].try_out(cancelled)
        lesson = max((run.seconds_a_lesson() for run in left), default=0)
        usual = max((run.seconds_a_game() or lesson for run in left), default=0)
        total = sum((run.seconds_a_game() or usual) * (self._end - run.done) for run in left)
        total += usual * len(self._every_run) * self._weaker_games
        practised, practice = self.practice
        return (total + lesson * (practice - practised)) / self._workers.count()

    def play(self) -> Self:
        """Play what is left. An interrupt keeps what was played."""
        with closing(self.batches()) as batches:
            wait_for(batches, lambda: self.practice)
        return self

    def tables(self) -> Tables:
        """Every table by its title, from the games so far."""
        return {title: table.copy() for title, table in self._current()[1].items()}

    def _current(self) -> tuple[int, Tables]:
        done, weaker = self.done, self._weaker
        if self._kept is None or self._kept[0] != done:
            self._kept, self._compared = (done, self._tables_after(done)), False
        if weaker is not None and weaker.finished and not self._compared:
            tables, self._compared = dict(self._kept[1]), True
            for title, table in weaker.tables().items():
                if "headline" in table.attrs:
                    table.attrs["weaker"] = title
                    tables[f"{title} ({weaker.bots})"] = table
            self._kept = done, tables
        return self._kept

    def _sampling(self, games: int) -> Sampling:
        trained = any(run.plan.learns for run in self._every_run.values())
        return Sampling(trained, games < self.games or self._setup.watched)

    def _tables_after(self, games: int) -> Tables:
        """The first table's ``attrs`` also hold what bears on the whole study."""
        spoilt = {}

        def played(label: str) -> Measures:
            run = self._every_run[label]
            measures = playable(run.plan.game).measures(run.frame().iloc[:games])
            spoilt[label] = measures.spoilt
            return measures

        with sampled(self._sampling(games)):
            tables = self._tables(played)
        about, several = next(iter(tables.values())).attrs, len(self._every_run) > 1
        if why := [it + f" in “{label}”" * several for label, it in spoilt.items() if it]:
            about["unwon"] = why
        if games == self._end < self.games:
            about["ended"] = games
        return tables

    def __getitem__(self, title: str) -> pd.DataFrame:
        return look_up("table", str(title), self._current()[1]).copy()

    def figures(self, title: str, *labels: object) -> dict[Any, Figure]:
        """Each row of a table as a figure, by its label. ``labels`` pick some rows.

        If one label picks rows that have two, each is under its other one.
        """
        if not self.done:
            return {}
        tables = self._current()[1]
        title = one_of("table", title, tables)
        own, weaker = tables[title], of_weaker(tables, title)
        return figures_of(rows_of(own, labels), None if weaker is None else rows_of(weaker, labels))

    def figure(self, title: str, *row: object) -> Figure:
        """One row of a table, by its label or its two labels. With no games, it is unmeasured."""
        if not self.done:
            return Figure()
        labelled = {row_label(key): figure for key, figure in self.figures(title).items()}
        typed = [*map(str, row)]
        if typed and (kind := self[title].index.names[0]) in ("City", "face"):
            typed[0] = self._proper_name(kind, typed[0])
        return look_up("row", ", ".join(typed), labelled)

    def _proper_name(self, kind: Hashable, name: str) -> str:
        """A City or a face answers to its other names too."""
        with suppress(CityscapeError):
            rules = playable(self._setup.rules).ruleset(name)
            return (rules.city(name) if kind == "City" else rules.face(name)).name
        return name

    def summary(self) -> list[str]:
        """What the games so far say, in plain sentences."""
        done, tables = self._current()
        games = counted(self.games, "game")
        games = games if done == self.games else f"{done:,} of {games}"
        if len(self._every_run) > 1:
            games += f" in each of {len(self._every_run)} runs"
        label = f"Bot results: {games}, played by {self.bots}, seed {self._setup.seed}."
        if practice := NETS * max(run.plan.practice for run in self._every_run.values()):
            each = " of each run" * (len(self._every_run) > 1)
            label += f" The expert first practises the rules{each} for {practice:,} games."
        if self.ended_early:
            label += " It ended there, since its question was decided."
        if any("weaker" in it.attrs for it in tables.values()):
            label += f" The weaker players are {weaker_bot(self._setup.bots, self._setup.rules)}."
        if not done:
            return [label]
        return [
            label,
            *spoilers(tables),
            *by_skill(headlines_of(tables)),
            *self._findings(tables),
        ]

    def proposals(self) -> dict[str, Ruleset]:
        """The rulesets that it has arrived at so far, by name. Most studies propose none."""
        return {}

    def replay(self, game: int | str, run: str | None = None) -> Playtest | Match:
        """One game on the table, from the run of that label or else the first.

        Give its number, or the name of a row that has an example, such as ``"Wins by dying"``.
        """
        chosen = look_up(
            "run", next(iter(self._every_run)) if run is None else str(run), self._every_run
        )
        return chosen.replay(self._example(game) if isinstance(game, str) else game)

    def _example(self, name: str) -> int:
        tables = [it[EXAMPLE] for it in self._current()[1].values() if EXAMPLE in it]
        games = {row_label(key): int(game) for it in tables for key, game in it.items()}
        if not games:
            raise CityscapeError(f"Give a game's number, not {quote(name)}. No row names a game.")
        if self._cut_short and games.get(name, -1) < 0:
            return 0
        if (game := look_up("row", name, games)) < 0:
            raise CityscapeError(f"None of the games shows {quote(name)}.")
        return game

    def with_bots(self, bots: Bots, games: int | None = None) -> Study:
        """The same study with other bots, unplayed. Its experts have no less practice."""
        practice = max(run.plan.practice for run in self.runs.values())
        setup = replace(self._setup, bots=listed(bots, self._setup.rules), practice=practice)
        setup = replace(setup, until=None, watched=False, asks_weaker=False)
        return self._again(setup, self.games if games is None else games)

    def chart(self, title: str, *labels: object, heading: str = "") -> Chart:
        """One table as a static picture, or the rows that have one of these ``labels``."""
        from cityscape.balance.studies.display import chart

        title = one_of("table", title, self._current()[1])
        rows = rows_of(self[title], labels if self.done else ())
        return chart(
            heading or (f"{title}: {labels[0]}" if len(labels) == 1 else title), rows, self.bots
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write every table to one ``.csv`` or ``.xlsx`` sheet."""
        from cityscape.files.sheets.sheet import write_sheet

        write_sheet(path, *sheet(self.tables()))

    def __repr__(self) -> str:
        return f"<Study: {self.title}, {self.done:,} of {counted(self.games, 'game')}>"

    def _repr_html_(self) -> str:
        from cityscape.balance.studies.display import study_html

        return study_html(self.title, self.summary(), self.tables(), self.bots)
