"""Restricted play: one seat does without a face or an action.

A forbidden face cannot be bought, and a copy on a starting die does nothing but chain.
"""

from collections.abc import Sequence
from dataclasses import replace

from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import look_up, quote
from cityscape.rules import Ruleset
from cityscape.table.abilities import Trait
from cityscape.table.rules import RULED_OUT, CityRules, TableRules

# What each forbidden action does to a City's rules.
_CHANGES: dict[str, dict[str, int]] = {
    "Move": RULED_OUT[Trait.NO_MOVE],
    "Develop": RULED_OUT[Trait.NO_DEVELOP],
    "Takeover": RULED_OUT[Trait.NO_TAKEOVER],
    "Upgrade": RULED_OUT[Trait.NO_UPGRADE],
    "Reroll": {"rerolls": 0},
    "Abilities": {},
}
ACTIONS = tuple(_CHANGES)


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
    changes = {name: value for it in actions for name, value in _CHANGES[it].items()}
    city = CityRules(card, rules.settings, usual.die, [] if plain else usual.powers, [], changes)
    city.unique_faces = usual.unique_faces
    city.forbidden = [face.index for face in in_play.faces if face.name in bans]
    return city
