"""Restricted play: one seat does without a face or an action.

A forbidden face cannot be bought, and a copy on a starting die does nothing but chain.
"""

from collections.abc import Sequence
from dataclasses import replace

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import look_up, quote
from cityscape.rules import Ruleset
from cityscape.table.rules import NEVER, CityRules, TableRules

# What each forbidden action does to a City's rules.
_CHANGES: dict[str, dict[str, int]] = {
    "Move": {"move": 0, "track_move": 0},
    "Develop": {"develop_cost": NEVER, "takeover_cost": NEVER},
    "Takeover": {"takeover_cost": NEVER},
    "Upgrade": {"upgrade_cost": NEVER},
    "Reroll": {"rerolls": 0},
    "Abilities": {},
}
ACTIONS = tuple(_CHANGES)
_POWERS = ("ability_texts", "at_start", "at_end", "after_develop", "when_damaged", "in_city_phase")


def _proper_name(rules: Ruleset, name: object) -> str:
    try:
        return rules.face(str(name)).name
    except UnknownNameError:
        return look_up("face or action", str(name), {it: it for it in (*ACTIONS, *rules.faces)})


def read_bans(
    rules: Ruleset, seats: int, forbid: Sequence[Sequence[str]]
) -> tuple[tuple[str, ...], ...]:
    """What each seat does without, by proper names."""
    lists = isinstance(forbid, list | tuple) and all(isinstance(b, list | tuple) for b in forbid)
    if not lists or len(forbid) not in (0, seats):
        raise CityscapeError(
            f"Give a list of forbidden names for each of the {seats} seats, "
            f"as in [['Upgrade'], []], not {quote(forbid)}."
        )
    bans = forbid or [()] * seats
    return tuple(tuple(sorted({_proper_name(rules, name) for name in ban})) for ban in bans)


def restricted_cities(in_play: TableRules, rules: Ruleset, bans: Sequence[str]) -> list[CityRules]:
    """Every City of the ruleset, as a seat with these bans plays it."""
    cities = in_play.cities.values()
    return [_restricted(in_play, rules, city, bans) if bans else city for city in cities]


def _restricted(
    in_play: TableRules, rules: Ruleset, usual: CityRules, bans: Sequence[str]
) -> CityRules:
    actions = [name for name in bans if name not in rules.faces]
    plain = "Abilities" in actions
    card = replace(usual.card, abilities=()) if plain else usual.card
    city = CityRules(card, rules.settings, usual.die)
    city.unique_faces = usual.unique_faces
    city.forbidden = [face.index for face in in_play.faces if face.name in bans]
    for powers in () if plain else _POWERS:
        setattr(city, powers, getattr(usual, powers))
    for action in actions:
        for name, value in _CHANGES[action].items():
            setattr(city, name, value)
    return city
