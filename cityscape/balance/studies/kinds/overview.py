"""The overview: who wins, how, and how long it takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from cityscape.balance.studies.declaring import Kind
from cityscape.balance.studies.findings import for_weaker, the_rest
from cityscape.balance.studies.measures import SHARED, Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import RATE
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import ESTIMATES, GRID, Tables, distribution, estimates
from cityscape.balance.studies.verdicts import CLEAR, headlines_of
from cityscape.balance.studies.wording import best_and_worst, figure
from cityscape.names import either

RUN = "Games"
CITIES, AGAINST = "Win rate by City", "The row’s win rate against the column"
_SEATING = ("First turn wins", "First end wins")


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

    _is_judged = True

    def __init__(self, setup: Setup, games: int = GAMES) -> None:
        super().__init__(setup, games)
        self.title = f"Overview of {setup.rules.name}"
        self._add(RUN)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        games = played(RUN)
        judged: dict[str, dict[str, Any]] = {}
        if (even := games.even) is not None:
            seating = dict.fromkeys(_SEATING, even).get
            judged = {
                games.contenders[0]: {"share": 1 / 2, "headline": "{} wins"},
                "Game": {"share": 1 / 2, "headline": "{}", "judged": seating, "fair": even},
            }
        tables = {
            title: estimates(
                section.figures(),
                section.labels,
                self.bots,
                kind=GRID if title == "Pairings" else ESTIMATES,
                note=section.note,
                even=even if section.wins else None,
                **judged.get(title, {}),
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
        headlines = headlines_of(tables)
        for it in headlines:
            if it.said in CLEAR:
                yield f"{it.name} {figure(it.row)}: {it.said} than even.{for_weaker(it)}"
            elif it.name == _SEATING[0]:
                yield f"{it.name} {figure(it.row)}."
        yield from the_rest(headlines)
        yield f"A game lasts {figure(game['Length'])}, with a margin of {figure(game['Margin'])}."
        if "A City perishes" in game:
            yield from _course_of_play(game)
        for name in ("Wins by dying", "Time-outs"):
            if name in game and game[name].value:
                yield f"{name}: {figure(game[name])}."
        if "Faces and winning" in tables:
            yield from _purchases(tables)
        elif "Picks and winning" in tables:
            for row in tables["Picks and winning"].itertuples():
                if row.verdict in CLEAR:
                    yield f"A player who alone has {row.Index!s} wins {figure(row)}."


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
                " a study of its worth tells."
            )
        yield said
    if unbought := list(picks.index[picks["value"] == 0]):
        yield f"Never bought: {either(unbought, 'and')}."
