"""Games that people played, beside bot games of the same line-ups, and the rules fitted to them."""

import os
from collections.abc import Callable, Container, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cityscape.balance.fitting import report
from cityscape.balance.fitting.assumptions import FITTED, as_variant, origin
from cityscape.balance.fitting.facts import NUMBERS, bot_numbers, has_result, real_numbers
from cityscape.balance.fitting.resemblance import (
    CUT_SHORT,
    RARE,
    UNLIKE,
    Real,
    Resemblance,
    is_suspect,
    with_verdict,
)
from cityscape.balance.fitting.search import Players, Search
from cityscape.balance.plan import Bots
from cityscape.balance.playable import playable
from cityscape.balance.runs import Run
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import Control, FirstClaim, Kind, Parameter, Tell, Texts
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, distribution
from cityscape.balance.studies.wording import amount, figure
from cityscape.balance.workers import Cancelled, never
from cityscape.bots.expert.bot import LEVELS, SEARCH
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError, FileError
from cityscape.names import counted, either, fold, look_up, quote
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.store import LogStore
from cityscape.rules import Ruleset

PLAYTESTS, MEANS = "Playtests", "Means"

_MOST_RECORDS = 200
_MOST_SAID = 3
_ALL = "all"
# With fewer bot games, no real game could stand out from them.
_FEWEST_GAMES = 100
_NOTHING, _THIS, _EVERY = "nothing", "this ruleset", "every ruleset"


class _Log(Parameter):
    """The tab has no control for it, and studies the designer's games with the user's own."""

    def from_command(self, words: str | None, setup: Setup, remark: Tell) -> PlaytestLog | None:
        if words is None:
            return None
        log = loaded(words)
        for line in log.remarks:
            remark(line)
        return log

    def fields(self) -> Texts:
        return {}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[str]:
        yield from ()

    def find(self, folder: Path, complain: Tell) -> PlaytestLog:
        try:
            return PlaytestLog.shipped().merge(LogStore(folder).read())
        except FileError as error:
            complain(error)
            return PlaytestLog.shipped()

    def from_tab(self, shown: Texts, rules: Ruleset, found: PlaytestLog) -> object:
        fitting = shown["fit"] != _NOTHING
        return found.merge(PlaytestLog.shipped(solo=True)) if fitting else found

    def as_python(self, value: PlaytestLog, beside: Callable[[str, bytes, str], str]) -> str:
        return beside("log", value.to_bytes("log.csv"), "csv")


class _Fit(Parameter):
    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control]:
        ours = sorted(it.ruleset for it in PlaytestLog.shipped(solo=True))
        options = (_NOTHING, _THIS, *ours, _EVERY)
        yield Control("fit", "Fit", "Ruleset to fit", typed["fit"] or _NOTHING, options)

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> object:
        return {_NOTHING: False, _THIS: rules.name, _EVERY: True}.get(shown["fit"], shown["fit"])


def loaded(log: object, solo: bool = False) -> PlaytestLog:
    if isinstance(log, PlaytestLog):
        return log
    if not isinstance(log, str | os.PathLike | None):
        raise CityscapeError("Give a PlaytestLog or its file, and then games=.")
    return PlaytestLog.shipped(solo=solo) if log is None else PlaytestLog.load(log)


@Kind(
    "playtests",
    "Real playtests",
    "real playtests among bot games of their line-ups",
    place=60,
    parameters=(
        _Log("log", "[LOG]", "CSV or xlsx (default: the designer's)"),
        _Fit("fit", "--fit RULESET", "fit this ruleset's assumed values to the log, or 'all'"),
    ),
    note="The games of the Real games tab among the bots’. A fit tries other assumed values.",
    claim=FirstClaim("No real game is rare among bot games.", PLAYTESTS, "above=0.05"),
    has_teams=False,
    saves="write the fitted reading of the one ruleset that --fit names",
)
class Playtests(Study):
    """Each real playtest of a log, or of the designer's, among bot games of its line-up.

    ``fit`` names a ruleset of the log, or is True for each of them. Its assumed values and the
    players are then fitted to its games. ``reading()`` and ``players()`` give the result.
    """

    def __init__(
        self,
        setup: Setup,
        log: PlaytestLog | str | os.PathLike[str] | None = None,
        games: int = GAMES,
        *,
        fit: bool | str = False,
    ) -> None:
        self._log = log = loaded(log, solo=bool(fit))
        super().__init__(setup, games, log=log, fit=fit)
        self._own = playable(setup.rules).ruleset("The playtest log")
        self.title = "Real playtests beside the bots"
        self._records: dict[str, tuple[Record, Ruleset]] = {}
        self._remarks: list[str] = []
        self._notes: dict[str, list[str]] = {}  # What holds for several games is said once.
        if len(log) > _MOST_RECORDS:
            raise CityscapeError(
                f"The log has {len(log):,} records. Study {_MOST_RECORDS} at most."
            )
        self._firsts: dict[tuple[str, Teams], str] = {}
        for place, record in enumerate(log, start=1):
            label = f"Real game {place}" + (f" ({record.date})" if record.date else "")
            try:
                self._place(label, record)
            except CityscapeError as error:
                self._remarks.append(f"{label} is left out. {error}")
        if not self.runs:
            why = " ".join(self._remarks[:3]) or "The log is empty."
            raise CityscapeError(f"No playtest has a line-up that the bots can play. {why}")
        self._searches = self._to_fit(fit) if fit else {}
        if len(self._searches) == 1 and fit not in (True, _ALL):
            (name,) = self._searches
            self.title = f"{name}, fitted to its real games"
            self._records = {at: it for at, it in self._records.items() if it[1].name == name}
        self.runs = {
            label: self.runs[self._firsts[rules.name, record.teams]]
            for label, (record, rules) in self._records.items()
        }
        self._fitted: Tables = {}
        self._readings: dict[str, Ruleset] = {}

    def _place(self, label: str, record: Record) -> None:
        """Games of one ruleset and line-up share a run."""
        if len(record.teams) < 2 or not all(record.teams):
            raise CityscapeError("Its Cities were not all written down.")
        own, shipped = self._own, record.ruleset in Ruleset.shipped()
        refitted = FITTED in own.name and origin(own) == record.ruleset
        rules = Ruleset.load(record.ruleset) if shipped and not refitted else own
        if (key := (rules.name, record.teams)) not in self._firsts:
            self._add(label, rules=rules, teams=record.teams)
            self._firsts[key] = label
        self._records[label] = record, rules
        if not shipped and not self._names_own(record):
            why = f"used {record.ruleset}, which is not shipped"
            why = why if record.ruleset else "names no ruleset"
            self._note(label, f"{why}, so the bots play {rules.name}")

    def _note(self, label: str, what: str) -> None:
        self._notes.setdefault(what, []).append(label)

    def _names_own(self, record: Record) -> bool:
        return fold(record.ruleset) in (fold(self._own.name), fold(origin(self._own)))

    def _to_fit(self, fit: object) -> dict[str, Search]:
        if fit is not True and not isinstance(fit, str):
            raise CityscapeError(f"Give fit True or a ruleset's name, not {quote(fit)}.")
        groups: dict[str, dict[str, Record]] = {}
        versions = any(self._names_own(record) for record, _ in self._records.values())
        rulesets = {rules.name: rules for _, rules in self._records.values()}
        for label, (record, rules) in self._records.items():
            known = record.ruleset in ("", *Ruleset.shipped()) or self._names_own(record)
            if versions and not known:
                self._note(label, "is of another version, so the fit leaves it out")
            elif has_result(record):
                groups.setdefault(rules.name, {})[label] = record
        wanted = fold(str(fit)), fold(f"{fit}{FITTED}")
        names = [it for it in groups if fit in (True, _ALL) or fold(it) in wanted]
        if not names:
            of = "" if fit in (True, _ALL) else f" of {quote(fit)}"
            others = f" It has such games of {either(groups, 'and')}." * bool(groups)
            raise CityscapeError(
                f"There is nothing to fit: the log has no game{of} that was played to the end and "
                f"has its Cities and a result.{others}"
            )
        careful: dict[str, Players] = {self.bots: self._setup.bots}
        if all(isinstance(it, str) and it in LEVELS for it in self._setup.bots):
            careful |= {it: (it,) for it in LEVELS if it != SEARCH}
        return {
            it: Search(rulesets[it], groups[it], careful, self.games, self._run) for it in names
        }

    def _run(self, rules: Ruleset, bots: Players, teams: Teams, games: int) -> Run:
        plan = replace(self._setup, rules=rules, bots=bots, teams=teams).plan({})
        self._share(run := Run(plan.sized(self.games), games, self._workers, self._setup.folder))
        return run

    def _unfinished(self) -> list[Search]:
        return [] if self._recalled else [*self._searches.values()]

    @property
    def progress(self) -> tuple[int, int]:
        played, wanted = zip(
            super().progress, *(it.progress for it in self._unfinished()), strict=True
        )
        return sum(played), sum(wanted)

    @property
    def practice(self) -> tuple[int, int]:
        runs = (run for it in self._unfinished() for run in it.runs.values())
        each = [it for run in runs if (it := run.practice) is not None and it.games]
        return (each[0].done, each[0].games) if each else super().practice

    def seconds(self, cancelled: Cancelled = never) -> float:
        seconds = super().seconds(cancelled)
        if left := sum(it.progress[1] - it.progress[0] for it in self._unfinished()):
            record, rules = next(iter(self._records.values()))
            (timed := self._run(rules, ("heuristic",), record.teams, self.games)).try_out(cancelled)
            seconds += left * (timed.seconds_a_game() or 0)
        return seconds

    def batches(self, cancelled: Cancelled = never) -> Generator[int]:
        yield from super().batches(cancelled)
        for search in self._unfinished():
            if not search.confirmed and not cancelled():
                with closing(search.batches(cancelled)) as searching:
                    yield from (self.done for _ in searching)
                if search.confirmed:
                    self._fitted, self._kept = self._fitted | report.tables_of(search), None

    def with_bots(self, bots: Bots, games: int | None = None) -> Study:
        """The comparison alone, since a fit tries other bots by itself."""
        other = super().with_bots(bots, games)
        return Playtests(other._setup, self._log, other.games) if self._searches else other

    def _search(self, ruleset: str | None) -> Search:
        if not self._searches:
            raise CityscapeError("Nothing was fitted. Ask for playtests(log, fit=True).")
        if ruleset is None and len(self._searches) > 1:
            raise CityscapeError(f"Name the ruleset: {either(self._searches)}.")
        return look_up("fitted ruleset", str(ruleset or next(iter(self._searches))), self._searches)

    def _choice(self, search: Search) -> dict[Any, Any]:
        """It is empty until the search is over."""
        found = self._current()[1].get(report.title(search.rules.name, report.READINGS))
        return {} if found is None else found.attrs

    def reading(self, ruleset: str | None = None) -> Ruleset:
        """A ruleset with its fitted values, or as given if it needs none or is not yet fitted."""
        search = self._search(ruleset)
        if not (choice := self._choice(search)):
            return search.rules
        if (name := search.rules.name) not in self._readings:
            changes = [search.alternatives[it] for it in choice["changes"]]
            games = counted(len(search.records), "real game")
            self._readings[name] = as_variant(search.rules, changes, games)
        return self._readings[name]

    def players(self, ruleset: str | None = None) -> Bots:
        """The bots that fit its games best, or the study's own if it is not yet fitted."""
        search = self._search(ruleset)
        bots = search.players[self._choice(search).get("players", self.bots)]
        return bots[0] if len(bots) == 1 else bots

    def proposals(self) -> dict[str, Ruleset]:
        return {name: self.reading(name) for name in self._searches}

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        reals, spreads, read = {}, {}, cache(played)
        for label, (record, rules) in self._records.items():
            games = read(self._firsts[rules.name, record.teams])
            assert isinstance(games, Games)
            reals[label], values = Real(record, rules.name, games), bot_numbers(games)
            teams = " vs ".join("+".join(team) for team in record.teams)
            for name, mark in real_numbers(record).items():
                unit = NUMBERS[name][0]
                real = "not written down" if mark is None else amount(mark, unit)
                people = f"The real game: {real}."
                note = f"{teams}, in {games.rules.name}. {people}"
                spread = distribution(values[name], unit, self.bots, note, mark)
                spread.attrs |= {"line_up": teams, "people": people}
                spreads[f"{label}: {name.lower()}"] = spread
        found = Resemblance(reals)
        means = {MEANS: found.table(self.bots, trends=True)} if found.trends else {}
        return {PLAYTESTS: found.table(self.bots), **means, **self._fitted, **spreads}

    def _with_a_fit(self, tables: Tables) -> list[str]:
        return [it for it in self._searches if report.title(it, report.READINGS) in tables]

    def _pages(self, tables: Tables) -> dict[str, Page]:
        def page(label: str) -> Page:
            spreads = [card(tables, f"{label}: {it.lower()}", it) for it in NUMBERS]
            heading = f"Bot games that went alike: {spreads[0].table.attrs['line_up']}"
            own = tables[PLAYTESTS].index.get_level_values(0) == label
            return [[card(tables, PLAYTESTS, heading, own)], spreads]

        pages = {f"Fit of {it}": report.page(it, tables) for it in self._with_a_fit(tables)}
        if MEANS in tables:
            pages[MEANS] = [[card(tables, MEANS, "The bots’ means, beside your table’s")]]
        return pages | {label: page(label) for label in self._records}

    def summary(self) -> list[str]:
        notes = [
            f"{first} {what}." + f" The same goes for {len(others)} more." * bool(others)
            for what, (first, *others) in self._notes.items()
        ]
        return [*super().summary(), *self._log.remarks, *self._remarks, *notes]

    def _verdicts(self, tables: Tables) -> Iterator[str]:
        judged = [tables[it] for it in (MEANS, PLAYTESTS) if it in tables]
        figures = counted(sum((it["resemblance"] != CUT_SHORT).sum() for it in judged), "figure")

        def ruleset(label: str) -> str:
            return self._records[label][1].name if label in self._records else label

        def those(verdict: str, but: Container[str] = ()) -> str:
            said = [
                f"{f'{label}, in' if label in self._records else 'In'} {ruleset(label)}: {what}."
                for it in judged
                for label, what in with_verdict(it, verdict)
                if ruleset(label) not in but
            ]
            more = len(said) - _MOST_SAID
            return " ".join(said[:_MOST_SAID] + [f"There are {more} more."] * (more > 0))

        settled = {ruleset(label) for it in judged for label, _ in with_verdict(it, UNLIKE)}
        rare, singles = those(RARE, but=settled), tables[PLAYTESTS]
        if unlike := those(UNLIKE):
            advice = "" if self._searches else " A fit looks for a closer match."
            yield (
                f"The bots' games are unlike your table. {unlike} That is beyond chance, allowing "
                f"for the {figures} compared, so these bots on these rules may mislead you.{advice}"
            )
        elif not any("chance" in it.attrs for it in judged):
            yield "No game that was played to the end has a result to compare."
        elif self.done < _FEWEST_GAMES:
            yield "The bot games are too few to tell whether they resemble your table."
        elif is_suspect(singles) and (singles["value"][singles["resemblance"] == RARE] == 0).any():
            yield (
                f"The bots' games may be unlike your table. {rare} Among {figures}, it takes more "
                "bot games to rule out chance."
            )
            return
        else:
            yield (
                f"No real game is clearly unlike the bots' games, in the {figures} compared. "
                "A few games can show only a large difference."
            )
        if rare:
            yield f"Rare, but it may be chance among {figures}. {rare}"

    def _findings(self, tables: Tables) -> Iterator[str]:
        yield from self._verdicts(tables)
        for name in self._searches:
            if name in self._with_a_fit(tables):
                yield from report.findings(name, tables, self.games)
            else:
                yield f"The fit of {name} is still to come."
        found = tables[PLAYTESTS]
        for label in self._records:
            own = found[found.index.get_level_values(0) == label]
            said = [f"{row.people} in {figure(row)}" for row in own.itertuples()]
            if not said:
                yield f"{label} has no result written down to compare."
            elif (own["resemblance"] == CUT_SHORT).any():
                yield f"{label} was not played to the end, so it is not judged."
            else:
                yield f"{label}, among the bots' games: {'; '.join(said)}."
