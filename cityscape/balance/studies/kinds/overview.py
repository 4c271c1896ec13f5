"""The overview: who wins, how, and how long it takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from cityscape.balance.studies.declaring import Kind
from cityscape.balance.studies.measures import SHARED, Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import NOISE, RATE, TOO_FEW, verdict
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import ESTIMATES, GRID, Tables, distribution, estimates
from cityscape.balance.studies.wording import best_and_worst, figure
from cityscape.names import either

RUN = "Games"
CITIES, AGAINST = "Win rate by City", "The row’s win rate against the column"
_SEATING = ("First turn wins", "First end wins")


def off_even(table: pd.DataFrame, noun: str) -> str:
    """Which win rates lie clear of an even share."""
    even = table.attrs["even"]
    said = {row.Index: verdict(row, even) for row in table.itertuples()}
    if set(said.values()) == {TOO_FEW}:
        return f"The games are too few to rank any {noun}."
    clear = [f"{name!s} ({it})" for name, it in said.items() if it not in (NOISE, TOO_FEW)]
    if not clear:
        return f"No {noun} is clear of an even {even:.0%}: the differences are within noise."
    return f"Clear of an even {even:.0%}: {either(clear, 'and')}."


def other_pages(tables: Tables) -> dict[str, Page]:
    """Those that a what-if has too."""
    bought = card(tables, "Pick rates", "Games in which a face is bought")
    won = card(tables, "Faces and winning", "Win rate of a face’s only buyer")
    return {
        "Alliances": [[card(tables, "Alliances", "Win rate by alliance")]],
        "Faces": [[bought, won]],
        "Abilities": [[card(tables, "Abilities", "Uses of each ability in a game")]],
    }


@Kind(
    "overview",
    "Overview",
    "who wins, how, and how long it takes",
    place=10,
    note="Who wins, how, and how long it takes, in {}.",
)
class Overview(Study):
    """Cities, pairings, length, endings, comebacks, faces and abilities."""

    def __init__(self, setup: Setup, games: int = GAMES) -> None:
        super().__init__(setup, games)
        self.title = f"Overview of {setup.rules.name}"
        self._add(RUN)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        games = played(RUN)
        tables = {
            title: estimates(
                section.figures(),
                section.labels,
                self.bots,
                kind=GRID if title == "Pairings" else ESTIMATES,
                note=section.note,
                even=games.even if section.wins else None,
            )
            for title, section in games.sections().items()
        }
        tables["Length"] = distribution(games["rounds"], "rounds", self.bots)
        if not games.together:
            note = "The best score's lead on the next."
            tables["Margin"] = distribution(games.margins(), "points", self.bots, note)
        return tables

    def _pages(self, tables: Tables) -> dict[str, Page]:
        game, even = tables["Game"], tables["Cities"].attrs["even"]
        is_rate = game["unit"] == RATE
        # The endings have that one too.
        shown = is_rate & (game.index != "A City perishes")
        rates = card(tables, "Game", "Advantages and upsets", shown)
        rates = replace(rates, evens=[even if it in _SEATING else None for it in rates.table.index])
        summary = [
            [card(tables, "Cities", CITIES), rates],
            [card(tables, "Endings"), card(tables, "Game", "Means of a game", ~is_rate)],
            [card(tables, "Length"), card(tables, "Margin")],
        ]
        pairings = [[card(tables, "Pairings", AGAINST)]]
        return {"Summary": summary, "Pairings": pairings} | other_pages(tables)

    def _findings(self, tables: Tables) -> Iterator[str]:
        cities = next(iter(tables.values()))
        game = {row.Index: row for row in tables["Game"].itertuples()}
        if cities.attrs["even"] is None:
            yield from _against_the_game(cities, game)
            return
        yield f"{best_and_worst(cities)} {SHARED}"
        yield off_even(cities, str(cities.index.name))
        for name, who in (("First turn", "that starts"), ("First end", "at the first end")):
            if (row := game.get(f"{name} wins")) is not None:
                said = verdict(row, cities.attrs["even"])
                meaning = {NOISE: "within noise of even", TOO_FEW: "too few games to judge"}
                said = meaning.get(said, f"{said} than even")
                yield f"The side {who} wins {figure(row)}: {said}."
        yield f"A game lasts {figure(game['Length'])}, with a margin of {figure(game['Margin'])}."
        if "A City perishes" in game:
            yield from _course_of_play(game)
        for name in ("Wins by dying", "Time-outs"):
            if name in game and game[name].value:
                yield f"{name}: {figure(game[name])}."
        if "Faces and winning" in tables:
            yield from _purchases(tables)
        elif "Picks and winning" in tables:
            picks = tables["Picks and winning"].query("games > 0")
            if len(picks):
                yield off_even(picks, "pick")


def _against_the_game(team: pd.DataFrame, game: Mapping[Any, Any]) -> Iterator[str]:
    yield f"{best_and_worst(team).removesuffix('.')} and loses {figure(game['Losses'])}."
    yield f"A game lasts {figure(game['Length'])}, with a score of {figure(game['Score'])}."
    if game["Time-outs"].value:
        yield f"Time-outs: {figure(game['Time-outs'])}."


def _course_of_play(game: Mapping[Any, Any]) -> Iterator[str]:
    yield f"A City perishes in {figure(game['A City perishes'])}."
    level = f"Scores are level at halfway in {figure(game['Level at halfway'])}."
    if game["Comebacks"].games:
        level += f" Of the other wins, {figure(game['Comebacks'])} are comebacks."
    yield level


def _purchases(tables: Tables) -> Iterator[str]:
    picks = tables["Pick rates"]
    if len(picks) and picks["value"].max():
        face = str(picks["value"].idxmax())
        bought, won = (tables[it].loc[face] for it in ("Pick rates", "Faces and winning"))
        said = f"{face} is bought most, in {figure(bought)}."
        if won["games"]:
            said += (
                f" A side that alone buys it wins {figure(won)}, which may be cause or effect:"
                " restricted play tells."
            )
        yield said
    if unbought := list(picks.index[picks["value"] == 0]):
        yield f"Never bought: {either(unbought, 'and')}."
