"""A finished search as tables, and those tables as sentences and as a page of the tab."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from cityscape.balance.fitting.facts import NUMBERS
from cityscape.balance.fitting.resemblance import (
    RARE,
    UNLIKE,
    Resemblance,
    contrast,
    is_suspect,
    with_verdict,
)
from cityscape.balance.fitting.search import FEWEST_GAMES, QUICK, Search, Trial
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import RATE, Sampling, sampled
from cityscape.balance.studies.tables import Tables, distribution, table
from cityscape.balance.studies.wording import amount
from cityscape.names import counted, either, some

AS_GIVEN = "as given"
CHOSEN, PEER, WORSE = "chosen", "about as well", "worse"
# A ruleset's tables, after its name.
READINGS, PLAYERS, FRESH, TRENDS, SPREAD = (
    "readings",
    "players",
    "fresh games",
    "fresh means",
    "spread",
)

_MOST_NAMED, _MOST_DRAWN = 4, 6
_LIKENESS = (
    "Likeness is the share of bot games that match a real figure, as a mean over the figures. "
    "A near miss counts in part. Even the true rules stay far below 100%."
)


def title(ruleset: str, part: str) -> str:
    return f"{ruleset}: {part}"


def _name(trial: Trial) -> str:
    return " and ".join(it.name for it in trial.changes) or AS_GIVEN


def tables_of(search: Search) -> Tables:
    name, chosen, peers = search.rules.name, search.chosen, search.peers

    def row(it: Trial) -> tuple[object, ...]:
        said = (
            CHOSEN if it is chosen else PEER if it in peers else UNLIKE if it.is_unlike else WORSE
        )
        return (*it.likeness, it.players, RATE, said, len(it.changes))

    def rank(it: Trial) -> tuple[object, ...]:
        return it is not chosen, len(it.changes), it not in peers, -it.likelihood

    ranked, best = sorted(search.trials, key=rank), dict[str, Trial]()
    for it in ranked:
        best.setdefault(_name(it), it)
    extra = {"fit": str, "changes": int}
    readings = table(
        {(reading, it.players): row(it) for reading, it in best.items()},
        ("reading", "players"),
        extra,
        note=f"Each reading, with the players that fit it best. {_LIKENESS}",
        changes=[it.name for it in chosen.changes],
        players=chosen.players,
        assumed=[*search.alternatives],
        real_games=len(search.records),
    )
    note = f"Each sort of player, on the chosen reading. {_LIKENESS}"
    own = {it.players: row(it) for it in ranked if it.changes == chosen.changes}
    with sampled(Sampling(trained=chosen.players not in QUICK)):
        fresh = _fresh(name, Resemblance(search.confirmed), chosen.players)
    players = table(own, "players", extra, note=note).drop(columns="changes")
    for found in (readings, players):
        found.attrs["played_by"] = "several bots"
    for found in fresh.values():
        found.attrs["played_by"] = chosen.players
    return {title(name, READINGS): readings, title(name, PLAYERS): players, **fresh}


def _fresh(name: str, found: Resemblance, bots: str) -> Tables:
    tables = {title(name, FRESH): found.table(bots)}
    if found.trends:
        tables[title(name, TRENDS)] = found.table(bots, trends=True)
    if numbers := [key for key in found.facts if key[1] in NUMBERS]:
        # Of the first game's figures, the last says most: its total score, if it has one.
        fact = found.facts[[key for key in numbers if key[0] == numbers[0][0]][-1]]
        people = f"{numbers[0][0].partition(' (')[0]}: {amount(fact.real, fact.unit)}."
        spread = distribution(fact.values, fact.unit, bots, people, fact.real)
        spread.attrs |= {"people": people, "figure": fact.figure}
        tables[title(name, SPREAD)] = spread
    return tables


def _on_fresh_games(name: str, tables: Tables) -> str:
    fresh = [tables[it] for part in (TRENDS, FRESH) if (it := title(name, part)) in tables]
    games = counted(int(fresh[-1]["games"].max()), "fresh game")
    if still := [said for it in fresh for _, said in with_verdict(it, UNLIKE)]:
        return (
            f"On {games} even that is unlike your table: {still[0]}. The cause may be a rule that "
            "is not marked as assumed, or a way of playing that no bot has."
        )
    if fresh[-1]["games"].max() < FEWEST_GAMES:
        return "The games are too few to confirm it."
    oddest = min(fresh, key=lambda it: it.attrs["chance"])
    said = contrast(oddest, tuple(oddest.attrs["oddest"]))
    if is_suspect(oddest):
        return f"On {games} nothing is clearly unlike your table, but this is rare: {said}."
    instance = f" For instance, {said}." * bool((oddest["resemblance"] != RARE).all())
    return f"On {games} it resembles your table.{instance}"


def findings(name: str, tables: Tables, games: int) -> Iterator[str]:
    readings, players = tables[title(name, READINGS)], tables[title(name, PLAYERS)]
    about, real = readings.attrs, counted(readings.attrs["real_games"], "real game")
    changes = either(about["changes"], "and") or "no change"
    if games < FEWEST_GAMES:
        changes += f" (other readings are tried only in a study of {FEWEST_GAMES} games or more)"
    elif not about["assumed"]:
        changes += " (it has no assumed value)"
    yield (
        f"The simplest fit of {name} to {real}: {changes}, played by {about['players']}. "
        f"{_on_fresh_games(name, tables)}"
    )
    peers: list[Any] = [*readings[readings["fit"] == PEER].itertuples()]
    rivals = [it.Index[0] for it in peers if it.changes <= len(about["changes"])]
    others = [*players.index[players["fit"] == PEER]]
    said = [f"These readings fit about as well: {some(rivals, _MOST_NAMED)}."] * bool(rivals)
    if others:
        every = len(others) == len(players) - 1
        named = "all" if every else some(others, _MOST_NAMED)
        said.append(f"Other players that fit about as well: {named}.")
    if more := len(peers) - len(rivals):
        said.append(f"Not ruled out: {counted(more, 'reading')} with more changes.")
    if said:
        lead = [f"{real} cannot single out one answer."] * bool(rivals or others)
        yield " ".join([*lead, *said])


def page(name: str, tables: Tables) -> Page:
    def first(part: str, heading: str, most: int = _MOST_DRAWN) -> Any:
        rows = np.arange(len(tables[title(name, part)])) < most
        return card(tables, title(name, part), heading, rows)

    spread: pd.DataFrame | None = tables.get(title(name, SPREAD))
    below = [first(PLAYERS, "Players on the chosen reading", len(tables[title(name, PLAYERS)]))]
    if spread is not None:
        below.append(card(tables, title(name, SPREAD), f"{spread.attrs['figure']} when fitted"))
    return [[first(READINGS, "Likeness to your table: the chosen reading, then others")], below]
