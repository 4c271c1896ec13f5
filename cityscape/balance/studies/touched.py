"""Whether the things that a change touches came into play. If not, it has not been tested."""

from collections.abc import Iterator

import numpy as np

from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.verdicts import HARDLY
from cityscape.effects.parts.abilities import ability_text
from cityscape.rules.difference import Change
from cityscape.rules.settings import SETTINGS, setting_text

# What is printed on a card and plays no part.
_LABELS = ("name", "aliases", "level", "order")
_HARDLY_DIFFERS = 0.01


def untested(before: Measures, after: Measures) -> list[str]:
    """For each change between two runs, why their games do not test it, or else ``""``."""
    if not len(before.frame):
        return [""]
    reasons = [""]
    if isinstance(before, Games) and isinstance(after, Games):
        changes = [it for it in after.rules.diff(before.rules) if it.field not in _LABELS]
        if not changes:
            return reasons
        reasons = [_why_untested(it, before, after) for it in changes]
    if not all(reasons) and (share := differing(before, after)) < _HARDLY_DIFFERS:
        return [f"{_few(share)} of the games go differently"]
    return reasons


def _few(share: float) -> str:
    return f"only {share:.1%}" if share else "none"


def _why_untested(change: Change, before: Games, after: Games) -> str:
    sides = (before, after)
    if change.kind == "face":
        holders = [it.in_play(change.name).mean() for it in sides if change.name in it.rules.faces]
        if holders and max(holders) < HARDLY:
            return f"{change.name} is on a die in {_few(max(holders))} of the games"
    elif change.kind == "setting":
        for name, value in (SETTINGS[change.name].needs or {}).items():
            held = (
                it.seats if name == "seats" else getattr(it.rules.settings, name) for it in sides
            )
            if value not in held:
                return f"{change.name} matters only with {name} = {setting_text(value)}"
    elif change.kind == "city":
        return next(_of_a_city(change, before, after), "")
    return ""


def _of_a_city(change: Change, before: Games, after: Games) -> Iterator[str]:
    city, sides = change.name, (before, after)
    if not any(city in dict(it.win_rates()) for it in sides):
        yield f"{city} is in none of the games"
    if change.field == "unique_faces" and not any(it.rules.settings.unique_faces for it in sides):
        yield "unique faces are switched off"
    if change.field == "abilities" and all(city in it.rules.cities for it in sides):
        old, new = ({*map(ability_text, it.rules.cities[city].abilities)} for it in sides)
        uses = [
            (it.values > 0).mean() if (it := dict(games.abilities()).get((city, text))) else 1
            for games, texts in ((before, old - new), (after, new - old))
            for text in texts
        ]
        if uses and max(uses) < HARDLY:
            yield f"what changed for {city} matters in {_few(max(uses))} of its games"


def differing(one: Measures, other: Measures) -> float:
    """The share of games that went otherwise. A change can spare the bots a step and no more."""
    columns = [str(it) for it in one.frame if it in other.frame and it != "steps"]
    alike = np.ones(len(one.frame), bool)
    for it in columns:
        alike &= one[it] == other[it]
    return 1 - float(alike.mean()) if len(alike) else 0
