"""The tuner: the fewest and gentlest changes that meet the designer's goals."""

import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cached_property
from html import escape
from typing import Any, Self, cast

from cityscape.balance.intervals import RISK
from cityscape.balance.plan import Bots, Plan, describe
from cityscape.balance.playable import playable
from cityscape.balance.practice.practice import practice_for
from cityscape.balance.runs import Run
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import Control, Kind, Parameter, Texts
from cityscape.balance.studies.findings import spoilers
from cityscape.balance.studies.measures import SHARED, Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import FEWEST_FOR_A_VERDICT, Sample, sampled
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.studies.tables import GRID, Tables, estimates, row_label, table
from cityscape.balance.studies.verdicts import SPOILT
from cityscape.balance.tuning.answers import KEY, Answer, Record, changes_html, goals_table
from cityscape.balance.tuning.edits import Edit, edited, edits_of
from cityscape.balance.tuning.goals import (
    ABILITIES,
    MET,
    UNDECIDED,
    Goals,
    cities_of,
    games_needed,
    read_goals,
    samples_of,
)
from cityscape.balance.tuning.keeping import Keep, Kept
from cityscape.balance.tuning.search import (
    FIRST_BUDGET,
    LATER_BUDGET,
    Problem,
    Search,
    edited_plan,
    games_of,
)
from cityscape.balance.workers import Cancelled, Workers, check_count, never
from cityscape.bots.expert.bot import NETS
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError
from cityscape.names import counted, literally, quote, whole
from cityscape.rules import Ruleset

AS_IT_IS, NEAREST, GOALS = "As it is", "Nearest", "Goals"
MOST_CHANGES, MOST_ANSWERS, MOST_GAMES = 12, 5, 1_000_000

_USUAL_GOALS = "First turn wins=45..55%; Wins by dying<1%"
# It tells its progress after so many seconds, unless it is only a check with fewer games than this.
_QUIET_SECONDS, _FEWEST_TO_TELL = 3, 100
_MUCH_LONGER = 0.2

# For each run but the first, by its label: its edits, and its place among the confirmations.
Tries = dict[str, tuple[tuple[Edit, ...], int]]


class _Text(Parameter):
    def fields(self) -> Texts:
        return {self.name: _USUAL_GOALS * (self.name == "goals")}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control | str]:
        label = self.name.capitalize()
        yield Control(self.name, label, label, typed[self.name], hint=self.about)

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> object:
        return shown[self.name]


class _Removing(Parameter):
    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control | str]:
        label, options = "Abilities", ("all stay", "may go")
        yield Control(self.name, label, label, typed[self.name] or options[0], options, self.about)

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> object:
        return shown[self.name] == "may go"


@Kind(
    "tune",
    "Tune",
    "the fewest and gentlest changes that meet your goals",
    place=90,
    parameters=(
        _Text("goals", "GOAL...", "Figures of the overview, as in: Length=6..8; Draws<5%"),
        _Text("keep", "--keep NAME", "Settings, faces, Cities or abilities to leave alone"),
        _Removing("may_remove", "--may-remove", "Whether it may strike out an ability"),
    ),
    has_teams=False,
    searches=True,
)
class Tuning(Study):
    """The fewest and gentlest changes that meet some goals, as in ``"First turn wins=47..53%"``.

    It leaves alone what you ``keep``, and strikes out no ability unless it ``may_remove`` one. It
    looks for so many different ``answers``, with at ``most`` so many changes each. Each is
    confirmed on ``games`` fresh games: by default, as many as the goals need.
    """

    def __init__(
        self,
        setup: Setup,
        goals: Goals,
        keep: Keep = (),
        *,
        may_remove: bool = False,
        most: int = 10,
        answers: int = 3,
        games: int | None = None,
    ) -> None:
        rules = playable(setup.rules).ruleset("The tuner")
        if not isinstance(may_remove, bool):
            raise CityscapeError(f"Give may_remove True or False, not {quote(may_remove)}.")
        plan = setup.plan({})
        self._game = cast(Cityscape, plan.game)
        self._goals = read_goals(goals, self._game, games_of(Run(plan, 1, Workers(1))))
        self._keep, self._may_remove = Kept(rules, keep), may_remove
        self._most = whole("most", most, 1, MOST_CHANGES)
        self._wanted = whole("answers", answers, 1, MOST_ANSWERS)
        games = games_needed(self._goals, self._game, plan.learns) if games is None else games
        check_count("games", games, MOST_GAMES)
        asked = {"may_remove": may_remove, "most": most, "answers": answers}
        super().__init__(setup, int(games), goals=goals, keep=keep, **asked)
        self.title = f"Tuning of {rules.name}"
        self._add(AS_IT_IS)
        self._as_it_is = self._playing = self.runs[AS_IT_IS]
        self._others: dict[tuple[str, int], Run] = {}
        self._search: Search | None = None
        self._tried: Tries = {}
        # Given these, it only confirms them.
        self._only: Tries | None = None
        self._effects: dict[str, list[float]] = {}
        self._over = False
        self._answered: tuple[Tables, list[Answer]] | None = None

    @property
    def found(self) -> bool:
        """Whether any answer met every goal in its confirmation."""
        return any(it.confirmed for it in self.tries)

    @property
    def tries(self) -> list[Answer]:
        """The rules as they are, and then all that was played to confirm it, passed or not."""
        tables = self._current()[1]
        if self._answered is None or self._answered[0] is not tables:
            self._answered = tables, [self._answer(label) for label in self.runs]
        return list(self._answered[1])

    @property
    def answers(self) -> list[Answer]:
        """Those that were confirmed, the gentlest first. If none was, the one that came nearest."""
        tries = self.tries
        nearest = next((it for it in tries if it.label == NEAREST), tries[0])
        return [it for it in tries if it.confirmed] or [nearest]

    @property
    def changes(self) -> tuple[str, ...]:
        """Those of the first answer."""
        return self.answers[0].changes

    @property
    def rules(self) -> Ruleset:
        """The ruleset of the first answer."""
        return self.answers[0].rules

    def proposals(self) -> dict[str, Ruleset]:
        """Its answers that change anything, under names such as ``answer-1``."""
        named = {it.label.lower().replace(" ", "-"): it for it in self.answers if it.changes}
        return {
            name: Ruleset.from_data(it.rules.to_data() | {"name": name})
            for name, it in named.items()
        }

    def _answer(self, label: str) -> Answer:
        edits = self._tried.get(label, ((), 0))[0]
        results: Any = self[GOALS]["result"].xs(label, level=1) if self.done else {}
        return Answer(
            label,
            tuple(it.words for it in edits),
            edited(self._game.rules, edits),
            self.runs[label].plan.seed,
            self.figures(GOALS, label),
            {str(name): str(it) for name, it in results.items()},
        )

    @property
    def _most_tries(self) -> int:
        return self._wanted + 1

    @cached_property
    def _problem(self) -> Problem:
        cities = cities_of(self._game)
        edits = edits_of(self._game, cities, self._may_remove)
        # A goal knows an ability by its place, which another's going would change.
        counted_on = {it.cities[0] for it in self._goals if it.table == ABILITIES}
        edits = [it for it in edits if it.value != "" or it.subject.name not in counted_on]
        staying = [
            it for it in self._keep.abilities(every=not self._may_remove) if it.name in cities
        ]
        allowed = list(filter(self._keep.allows, edits))
        return Problem(self._goals, allowed, staying, self._most, self._wanted, self._most_tries)

    def _run_of(self, plan: Plan, games: int) -> Run:
        if (key := (describe(plan), games)) not in self._others:
            self._others[key] = Run(plan, games, self._workers, self._setup.folder)
            self._share(self._others[key])
        return self._others[key]

    def _take(self, tries: Tries) -> None:
        as_it_is, games = self._as_it_is, self.games
        runs = {
            label: self._run_of(edited_plan(as_it_is.plan, edits, games, place), games)
            for label, (edits, place) in tries.items()
        }
        self.runs, self._tried, self._kept = {AS_IT_IS: as_it_is} | runs, tries, None

    def _judged(self, games: Games) -> list[tuple[Sample, Any, str]]:
        """Each goal's sample, estimate and result.

        A false answer needs one interval to miss on one side. Over all the confirmations, the
        chance of that is at most `RISK`.
        """
        risk = min(RISK, 2 * RISK / (self._most_tries + 1))
        asked_for = any(it.name in ("Draws", "Time-outs") and it.low > 0 for it in self._goals)
        judged = []
        for goal, sample in zip(self._goals, samples_of(self._goals, games), strict=True):
            result = goal.result(estimate := sample.estimate(risk))
            if len(games.frame) < self.games or len(sample) < FEWEST_FOR_A_VERDICT:
                result = UNDECIDED
            elif sample.spoilt or (result == MET and games.spoilt and not asked_for):
                result = SPOILT
            judged.append((sample, estimate, result))
        return judged

    def _standing(self, run: Run) -> tuple[bool, float]:
        """Whether a finished run meets every goal, and how far its intervals reach outside them."""
        with sampled(self._sampling(self.games)):
            judged = self._judged(games_of(run))
        beyond = sum(
            goal.beyond(estimate) + 100 * (result == SPOILT)
            for goal, (_, estimate, result) in zip(self._goals, judged, strict=True)
        )
        return all(result == MET for *_, result in judged), beyond

    def _label(self, search: Search) -> None:
        tries = [(it.edits, at, *self._standing(it.run)) for at, it in enumerate(search.tries, 1)]
        passed = sorted((it for it in tries if it[2]), key=lambda it: sum(e.cost for e in it[0]))
        failed = sorted((it for it in tries if not it[2]), key=lambda it: it[3])
        labels = [f"Answer {at}" for at in range(1, len(passed) + 1)]
        if failed and not passed and failed[0][3] < self._standing(self._as_it_is)[1]:
            labels.append(NEAREST)
        labels += [f"Also tried {at}" for at in range(1, len(tries) - len(labels) + 1)]
        self._take({label: it[:2] for label, it in zip(labels, passed + failed, strict=True)})

    def _to_play(self) -> Iterator[Run]:
        """Each time, it starts again and passes quickly over what is played."""
        yield self._as_it_is
        if self._only is not None:
            for label, (edits, place) in self._only.items():
                plan = edited_plan(self._as_it_is.plan, edits, self.games, place)
                yield self._run_of(plan, self.games)
                self._take(self._tried | {label: (edits, place)})
        elif not self._standing(self._as_it_is)[0]:
            search = self._search = Search(
                self._problem, self._as_it_is, self._run_of, lambda run: self._standing(run)[0]
            )
            for run in search.runs():
                if len(search.tries) > len(self._tried):
                    self._label(search)
                yield run
            self._label(search)
            self._effects = search.effects()
        self._over, self._kept = True, None

    def batches(self, cancelled: Cancelled = never) -> Generator[int]:
        """Go on with the search, and yield ``done`` after each batch of games."""
        for run in () if self._over or self._recalled else self._to_play():
            self._playing = run
            with closing(run.batches(cancelled)) as batches:
                yield from (self.done for _ in batches)
            if run.done < run.games or (cancelled() and run is not self._as_it_is):
                return

    def play(self) -> Self:
        """Play what is left, and say how far it has come. An interrupt keeps what was played."""
        start, told = time.monotonic(), ""
        with closing(self.batches()) as batches:
            for _ in batches:
                played, wanted = self.progress
                line = f"Tuning, at least {100 * played // wanted}% done: {self._stage}"
                slow = time.monotonic() - start > _QUIET_SECONDS and self.games >= _FEWEST_TO_TELL
                if slow and line != told:
                    # A line that starts so is kept out of a notebook that is exported.
                    print(f"\r{line:{len(told) or 1}}", end="", file=sys.stderr, flush=True)
                    told = line
        if told:
            print(f"\r{'Tuning is done.':{len(told)}}", file=sys.stderr, flush=True)
        return self

    @property
    def _stage(self) -> str:
        return "playing the rules as they are" if self._search is None else self._search.stage

    def _games_played(self) -> int:
        """With all practice but that of the rules as they are, which ``practice`` tells."""
        practices = (it.practice for it in self._others.values() if it.practice is not None)
        own = self._as_it_is.practice and self._as_it_is.practice.topic
        practised = sum({it.topic: it.done for it in practices if it.topic != own}.values())
        return self._as_it_is.done + sum(it.done for it in self._others.values()) + practised

    @property
    def progress(self) -> tuple[int, int]:
        """The games played so far, and about the most that it will play. It often ends sooner."""
        played = self._record().games if self._recalled else self._games_played()
        if self._over or self._recalled:
            return played, played
        later = LATER_BUDGET * (self._most_tries - 1)
        searching, tries = int((FIRST_BUDGET + later) * self.games), self._most_tries
        if self._only is not None:
            searching, tries = 0, len(self._only) - len(self._tried)
        elif self._search is not None:
            searching, tries = self._search.left
        practice = NETS * practice_for(self.games) * self._as_it_is.plan.learns
        left = searching + tries * self.games
        left += int(practice * (tries + searching / self.games / LATER_BUDGET))
        run = self._playing
        left += run.games - run.done if run is self._as_it_is else -run.done
        return played, played + max(1, left)

    def seconds(self, cancelled: Cancelled = never) -> float:
        """About the longest that the rest will take. It may play a few games, to time them."""
        run = self._as_it_is
        if not self.finished and not (run.seconds_a_game() or run.seconds_a_lesson()):
            # One that is read back whole has none left to time.
            run = run if run.done < run.games else Run(run.plan, self.games, self._workers)
            run.try_out(cancelled)
        (played, wanted), (practised, practice) = self.progress, self.practice
        each = run.seconds_a_game() or run.seconds_a_lesson()
        return each * (wanted - played + practice - practised) / self._workers.count()

    def with_bots(self, bots: Bots, games: int | None = None) -> Study:
        """The answers so far, to be confirmed by other bots, unplayed. It searches no further."""
        other = cast(Tuning, super().with_bots(bots, games))
        other._only = {it.label: self._tried[it.label] for it in self.answers if it.changes}
        return other

    def _record(self) -> Record:
        return Record.model_validate_json(self._current()[1][GOALS].attrs["search"])

    def _recall(self, tables: Tables) -> None:
        record = Record.model_validate_json(tables[GOALS].attrs["search"])
        edits = {it.words: it for it in self._problem.edits}
        self._take(
            {
                label: (tuple(edits[it] for it in words), place)
                for label, (words, place) in record.tries.items()
            }
        )
        super()._recall(tables)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        runs = {label: cast(Games, played(label)) for label in self.runs}
        rows, spoilt = {}, []
        for label, games in runs.items():
            for goal, (sample, estimate, result) in zip(
                self._goals, self._judged(games), strict=True
            ):
                rows[goal.name, label] = *estimate, self.bots, sample.unit, goal.wanted, result
                spoilt += [row_label((goal.name, label))] * (result == SPOILT)
        record = Record(
            goals=[f"{it.name}: {it.wanted}" for it in self._goals],
            keep=self._keep.names,
            limits=(self._may_remove, self._most, self._wanted),
            tries={
                label: ([it.words for it in edits], place)
                for label, (edits, place) in self._tried.items()
            },
            games=self._games_played(),
            effects=self._effects,
        )
        note = "A goal is met if its whole interval is inside it."
        attrs = {"note": note, "search": record.model_dump_json(), SPOILT: spoilt}
        wins = (((name, label), it) for label in runs for name, it in runs[label].win_rates())
        rest = (((name, label), it) for label in runs for name, it in runs[label].headlines())
        even = runs[AS_IT_IS].even
        return {
            GOALS: table(rows, ("figure", "ruleset"), {"goal": str, "result": str}, **attrs),
            "Cities": estimates(
                wins, ("City", "ruleset"), self.bots, kind=GRID, note=SHARED, even=even
            ),
            "Game": estimates(rest, ("figure", "ruleset"), self.bots),
        }

    def _shown(self) -> list[Answer]:
        return [self.tries[0], *(it for it in self.answers if it.changes)]

    def _pages(self, tables: Tables) -> dict[str, Page]:
        def grid(title: str, heading: str) -> Page:
            rows = tables[title].copy()
            rows.attrs["kind"] = GRID
            return [[card({title: rows}, title, heading)]]

        return {
            "Goals": grid(GOALS, "The goals’ figures"),
            "Cities": grid("Cities", "Win rate by City"),
            "Side effects": grid("Game", "What else changes"),
        }

    def _findings(self, tables: Tables) -> Iterator[str]:
        for it in self.tries:
            changes = f"{'; '.join(it.changes)}. " * bool(it.changes)
            yield f"{it.label}{': ' if changes else '. '}{changes}{it._verdict()}"

    def _label_of_games(self) -> str:
        said = f"Bot results, played by {self.bots}. "
        if self.done < self.games:
            return said + f"As it is: {self.done:,} of {counted(self.games, 'game')}."
        said += f"Each ruleset shown played {counted(self.games, 'game')}"
        if self._tried:
            said += ", each answer on a seed that had no part in choosing it"
            if practice := NETS * max(run.plan.practice for run in self.runs.values()):
                said += f", after {practice:,} games of practice"
        return f"{said}."

    def _conclusion(self) -> Iterator[str]:
        first, count = self.answers[0], len(self.answers)
        yield from spoilers(self._current()[1])
        if not self.finished:
            yield f"Not finished: {self._stage}."
        elif self._only is not None:
            yield f"These answers were found for other players, and are played by {self.bots}."
        elif first.confirmed and not first.changes:
            yield "No change is needed."
        elif first.confirmed:
            yield f"{counted(count, 'answer')} met every goal, of {len(self._tried)} tried in full."
        else:
            yield (
                "No answer was confirmed."
                + " Nothing tried came nearer than the rules as they are." * (not first.changes)
            )
            if set(first.results.values()) <= {MET, UNDECIDED}:
                yield (
                    "It misses no goal for certain, but an interval crosses a bound. Widen that "
                    "goal, or give more games."
                )

        yield from self._side_effects()

    def _side_effects(self) -> Iterator[str]:
        lengths = self.figures("Game", "Length")
        for it in self._shown()[1:]:
            gap = lengths[it.label] - lengths[AS_IT_IS]
            if abs(gap.value) > _MUCH_LONGER * gap.before and gap.low * gap.high > 0:
                yield f"{it.label} changes the length of a game from {gap:before} to {gap:after}."

    def summary(self) -> list[str]:
        """What was found, in plain sentences."""
        done, tables = self._current()
        if done < self.games:
            return [self._label_of_games(), *(self._conclusion() if done else ())]
        return [self._label_of_games(), *self._conclusion(), *self._findings(tables)]

    def __repr__(self) -> str:
        if not self.finished:
            return f"<{self.title}: not finished>"
        said = "Found" if self.found else "None was confirmed. The nearest"
        return f"<{self.title}. {said}: {'; '.join(self.changes) or 'no change'}>"

    def _repr_html_(self) -> str:
        said = " ".join(self._conclusion())
        parts = [f"<p><b>{escape(self.title)}.</b> {escape(said)}</p>"]
        if self.done:
            parts += map(changes_html, self._shown()[1:])
            parts.append(goals_table(self._goals, self._shown(), html=True).html(aligned=True))
            parts.append(f"<p><small>{KEY}<br>{escape(self._label_of_games())}</small></p>")
        return literally("".join(parts))
