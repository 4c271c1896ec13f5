"""Games that people played, beside bot games of the same line-ups."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from cityscape.balance.playable import playable
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import FirstClaim, Kind, Parameter, Tell, Texts
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Array, Sample
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, distribution, table
from cityscape.balance.studies.wording import amount, figure
from cityscape.errors import CityscapeError, FileError
from cityscape.names import counted
from cityscape.playtest.records import PlaytestLog
from cityscape.playtest.records.entry import Record
from cityscape.playtest.records.store import LogStore
from cityscape.rules import Ruleset
from cityscape.table.position import ENDINGS

_MOST_RECORDS = 200
_SPREADS = ("Length", "Margin", "Total score")


class _Log(Parameter):
    """The tab has no control for it, and studies the designer's games with the user's own."""

    def from_command(self, words: str | None, setup: Setup, remark: Tell) -> PlaytestLog:
        log = _loaded(words)
        for line in log.remarks:
            remark(line)
        return log

    def fields(self) -> Texts:
        return {}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[str]:
        yield "Each game of the Real games tab, among bot games of the same line-up."

    def find(self, folder: Path, complain: Tell) -> PlaytestLog:
        try:
            return PlaytestLog.shipped().merge(LogStore(folder).read())
        except FileError as error:
            complain(error)
            return PlaytestLog.shipped()

    def from_tab(self, shown: Texts, rules: Ruleset, found: object) -> object:
        return found

    def as_python(self, value: PlaytestLog, beside: Callable[[str, bytes, str], str]) -> str:
        return beside("log", value.to_bytes("log.csv"), "csv")


def _loaded(log: object) -> PlaytestLog:
    if isinstance(log, PlaytestLog):
        return log
    if not isinstance(log, str | os.PathLike | None):
        raise CityscapeError("Give a PlaytestLog or its file, and then games=.")
    return PlaytestLog.shipped() if log is None else PlaytestLog.load(log)


def _as_far_out(values: Array, real: int, said: str) -> tuple[str, Sample]:
    """The bot games at the real value or beyond it, on the side where they are fewer."""
    if (values <= real).sum() < (values >= real).sum():
        return f"{said} or less", Sample.of(values <= real)
    return f"{said} or more", Sample.of(values >= real)


def _margin(record: Record) -> int | None:
    scores = sorted(record.scores)
    return scores[-1] - scores[-2] if len(scores) > 1 else None


def _alike(record: Record, games: Games) -> Iterator[tuple[str, tuple[str, Sample]]]:
    """For each thing that was written down, the bot games that went likewise."""
    if record.winner is not None:
        won = Sample.of(games["winner"] == record.winner)
        yield "Winner", (f"{'+'.join(record.teams[record.winner])} wins", won)
    elif record.draw:
        yield "Winner", ("a draw", dict(games.headlines())["Draws"])
    if record.ending in ENDINGS:
        yield "Ending", (record.ending, games.ended(record.ending))
    if record.perished is not None and any(record.perished in team for team in record.teams):
        yield "Perished", (f"{record.perished} perishes", games.perished(record.perished))
    if record.rounds is not None:
        length = f"a length of {counted(record.rounds, 'round')}"
        yield "Length", _as_far_out(games["rounds"], record.rounds, length)
    if (margin := _margin(record)) is not None:
        yield "Margin", _as_far_out(games.margins(), margin, f"a margin of {margin}")
        total = sum(record.scores)
        yield "Total score", _as_far_out(games.totals(), total, f"a total score of {total}")


@Kind(
    "playtests",
    "Real playtests",
    "real playtests among bot games of their line-ups",
    place=60,
    parameters=(_Log("log", "[LOG]", "CSV or xlsx (default: the designer's)"),),
    claim=FirstClaim("No real game is rare among bot games.", "Playtests", "above=0.05"),
    has_teams=False,
)
class Playtests(Study):
    """Each real playtest of a log, or of the designer's, among bot games of its line-up."""

    def __init__(
        self,
        setup: Setup,
        log: PlaytestLog | str | os.PathLike[str] | None = None,
        games: int = GAMES,
    ) -> None:
        self._log = log = _loaded(log)
        super().__init__(setup, games, log=log)
        playable(setup.rules).ruleset("The playtest log")
        self.title = "Real playtests beside the bots"
        self._records: dict[str, Record] = {}
        self._remarks: list[str] = []
        if len(log) > _MOST_RECORDS:
            raise CityscapeError(
                f"The log has {len(log):,} records. Study {_MOST_RECORDS} at most."
            )
        for place, record in enumerate(log, start=1):
            label = f"Real game {place}" + (f" ({record.date})" if record.date else "")
            try:
                self._place(label, record)
            except CityscapeError as error:
                self._remarks.append(f"{label} is left out. {error}")
        if not self.runs:
            why = " ".join(self._remarks[:3]) or "The log is empty."
            raise CityscapeError(f"No playtest has a line-up that the bots can play. {why}")

    def _place(self, label: str, record: Record) -> None:
        if len(record.teams) < 2 or not all(record.teams):
            raise CityscapeError("Its Cities were not all written down.")
        shipped = record.ruleset in Ruleset.shipped()
        rules = Ruleset.load(record.ruleset) if shipped else self._setup.rules
        self._add(label, rules=rules, teams=record.teams)
        self._records[label] = record
        if not shipped:
            why = f"used {record.ruleset}, which is not shipped"
            why = why if record.ruleset else "names no ruleset"
            self._remarks.append(f"{label} {why}, so the bots play {rules.name}.")

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        rows, spreads = {}, {}
        for label, record in self._records.items():
            games = played(label)
            assert isinstance(games, Games)
            for name, (real, sample) in _alike(record, games):
                rows[label, name] = (*sample.estimate(), self.bots, sample.unit, real)
            teams = " vs ".join("+".join(team) for team in record.teams)
            total = None if _margin(record) is None else sum(record.scores)
            for name, unit, values, mark in (
                ("length", "rounds", games["rounds"], record.rounds),
                ("margin", "points", games.margins(), _margin(record)),
                ("total score", "points", games.totals(), total),
            ):
                real = "not written down" if mark is None else amount(mark, unit)
                people = f"The real game: {real}."
                note = f"{teams}, in {games.rules.name}. {people}"
                spread = distribution(values, unit, self.bots, note, mark)
                spread.attrs |= {"line_up": teams, "people": people}
                spreads[f"{label}: {name}"] = spread
        note = "The share of bot games that went as the real one did. One game proves little."
        return {
            "Playtests": table(rows, ("playtest", "figure"), {"people": str}, note=note),
            **spreads,
        }

    def _pages(self, tables: Tables) -> dict[str, Page]:
        def page(label: str) -> Page:
            spreads = [card(tables, f"{label}: {it.lower()}", it) for it in _SPREADS]
            heading = f"Bot games that went alike: {spreads[0].table.attrs['line_up']}"
            own = tables["Playtests"].index.get_level_values(0) == label
            return [[card(tables, "Playtests", heading, own)], spreads]

        return {label: page(label) for label in self._records}

    def summary(self) -> list[str]:
        return [*super().summary(), *self._log.remarks, *self._remarks]

    def _findings(self, tables: Tables) -> Iterator[str]:
        found = tables["Playtests"]
        for label in self._records:
            own = found[found.index.get_level_values(0) == label]
            said = [f"{row.people} in {figure(row)}" for row in own.itertuples()]
            if said:
                yield f"{label}, among the bots' games: {'; '.join(said)}."
            else:
                yield f"{label} has no result written down to compare."
