"""Verdicts as sentences: what changed, what did not, what is still open, and for whom."""

from collections.abc import Iterator, Sequence

from cityscape.balance.intervals import newcombe
from cityscape.balance.studies.samples import FEWEST_FOR_A_VERDICT, RATE
from cityscape.balance.studies.tables import Tables
from cityscape.balance.studies.verdicts import (
    CLEAR,
    DOUBTS,
    HABIT,
    SMALL,
    SPOILT,
    TOO_FEW,
    Headline,
)
from cityscape.balance.studies.wording import amount, capital, figure, moved
from cityscape.names import either, some

_MOST_NAMED = 6


def _named(headlines: Sequence[Headline]) -> str:
    return some([it.name for it in headlines], _MOST_NAMED)


def spoilers(tables: Tables) -> Iterator[str]:
    if why := next(iter(tables.values())).attrs.get("unwon"):
        said = either([*why[:3], *[f"likewise in {len(why) - 3} more"] * (len(why) > 3)], "and")
        yield (
            f"Spoilt: {said}. Games that nobody wins pull every win rate towards even, and hide "
            "any advantage. So no verdict on who wins can be drawn there."
        )


def by_skill(headlines: Sequence[Headline]) -> Iterator[str]:
    for it in headlines:
        if it.turns_on_skill:
            own, theirs = (figure(row, signed=not it.even) for row in (it.row, it.weaker))
            lead = "Skill reverses this." if it.said in CLEAR else "Only weaker players feel this."
            yield f"{lead} {it.name}: {own} for {it.row.bots}, but {theirs} for {it.weaker.bots}."


def for_weaker(it: Headline) -> str:
    """What follows a clear verdict, if weaker players have played."""
    row = it.weaker
    if row is None or not row.games:
        return ""
    theirs = amount(row.value, row.unit, signed=not it.even)
    if row.verdict == it.said:
        return f" It holds for weaker players too, at {theirs}."
    if row.verdict in DOUBTS:
        return f" For weaker players it is {row.verdict}."
    if row.verdict in CLEAR:
        return f" For weaker players it is the reverse, at {theirs}."
    if row.verdict in SMALL:
        return " It does not hold for weaker players."
    low, high = newcombe(it.row, row)
    if low > 0 or high < 0:
        return f" It is smaller for weaker players, if it is there at all: {theirs}."
    return " The games do not tell if it holds for weaker players."


def changes(headlines: Sequence[Headline]) -> Iterator[str]:
    """The clear ones, each by itself, and then the rest."""
    for it in headlines:
        if it.said in CLEAR:
            yield moved(it.name, it.row) + for_weaker(it)
    yield from the_rest(headlines)


def the_rest(headlines: Sequence[Headline]) -> Iterator[str]:
    for said in SMALL:
        if alike := [it for it in headlines if it.said == said]:
            checked = [it.weaker.verdict in SMALL for it in alike if it.weaker is not None]
            weaker = " That is not shown for weaker players." if checked else ""
            if checked and all(checked):
                weaker = " That holds for weaker players too."
            yield f"{capital(said)}: {_named(alike)}.{weaker}"
    if spoilt := [it for it in headlines if it.said == SPOILT]:
        yield f"Spoilt, and so not judged: {_named(spoilt)}."
    if unsure := [it for it in headlines if it.said == TOO_FEW]:
        lead = "Too few games to tell" + " from even" * bool(unsure[0].even)
        yield f"{lead}: {_named(unsure)}.{_room(unsure)}"
    if habits := [it for it in headlines if it.said == HABIT]:
        yield (
            f"The expert's nets differ too much to tell: {_named(habits)}. These turn on habits, "
            "so more games would not help. A bot that does not learn, such as heuristic, can tell."
        )


def _room(unsure: Sequence[Headline]) -> str:
    rates = [it for it in unsure if it.row.unit == RATE and it.row.games >= FEWEST_FOR_A_VERDICT]
    if not rates or rates[0].even:
        return ""
    first = rates[0].row
    return (
        f" For instance, “{rates[0].name}” may have moved by anything from "
        f"{100 * first.low:+.0f} to {100 * first.high:+.0f} points."
    )
