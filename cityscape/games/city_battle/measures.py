"""What scenarios, studies and the search bot read from a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cityscape.games.city_battle.moves import listed

if TYPE_CHECKING:
    from cityscape.games.city_battle.state import CityState

UNITS = {
    "Battles": "battles",
    "Units lost": "units",
    "Comebacks": "rate",
    "Empty Neighborhoods": "Neighborhoods",
    "Unplayed cards": "cards",
    "Idle Builds": "turns",
}

# The rounds for which present control is taken to last.
_HORIZON = 2


class Tally(NamedTuple):
    battles: int = 0
    fallen: int = 0
    idle_builds: int = 0  # begun with nothing left on the player's cards
    early_leader: int | None = None  # the first to lead with half of the points that win


def figures(state: CityState) -> dict[str, int]:
    tally, table, result = state.tally, state.table, state.result()
    return {
        "Battles": tally.battles,
        "Units lost": tally.fallen,
        "Comebacks": int(not result.timeout and tally.early_leader not in (None, result.winner)),
        "Empty Neighborhoods": sum(not table.present(it) for it in table.locations),
        "Unplayed cards": sum(len(army.brought) - len(army.played) for army in table.armies),
        "Idle Builds": tally.idle_builds,
    }


def status(state: CityState, location: str) -> str:
    match state.table.present(location):
        case []:
            return "empty"
        case [seat]:
            return f"controlled by {state.design.player_name(seat)}"
    return "contested"


def facts(state: CityState) -> dict[str, object]:
    """A list has an entry for each player."""
    table, battle, rules = state.table, state.battle, state.design.settings
    armies, seats = table.armies, range(len(table.armies))
    hands = {hand.seat: hand for hand in battle.hands} if battle else {}
    return {
        "first": state.design.player_name(state.first),
        "control": {it: status(state, it) for it in table.locations},
        "brought": [army.brought for army in armies],
        "on_cards": [listed(army.waiting) for army in armies],
        "units": [{place: listed(it) for place, it in army.units.items()} for army in armies],
        "structures": [army.buildings for army in armies],
        "wounds": [army.wounds for army in armies],
        "income": [table.income(seat) for seat in seats],
        "battle": battle.location if battle else "",
        "hits": [hands[seat].hits(rules) if seat in hands else 0 for seat in seats],
        "damage": [
            hands[seat].damage(rules) + hands[seat].applied if seat in hands else 0
            for seat in seats
        ],
    }


def promise(state: CityState, seat: int) -> float:
    might, table = state.design.might, state.table
    standings = [
        state.points[at]
        + _HORIZON * table.yield_of(at)
        + sum(might[name] for group in army.units.values() for name in group) / 3
        for at, army in enumerate(table.armies)
    ]
    lead = standings.pop(seat) - max(standings)
    return lead / (abs(lead) + state.design.settings.victory_points / 3)
