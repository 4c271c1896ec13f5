"""A City's abilities in the rulebook's wording. What is printed parses back the same."""

from cityscape.effects.parts.clause import text_of
from cityscape.table.abilities import Ability, Trait, Trigger

_MODIFIERS = {
    Trait.DEVELOP_COST: "Develop costs {}",
    Trait.TAKEOVER_COST: "An opponent's tile costs {}",
    Trait.UPGRADE_COST: "Upgrade costs {}",
    Trait.DICE_CAP: "{:+} dice cap",
    Trait.REROLLS: "{:+} Reroll",
    Trait.RANGE: "{:+} Range",
    Trait.ATTACK_RANGE: "Its attacks have {:+} Range",
    Trait.INCOMING_RANGE: "Attacks on it have {:+} Range",
    Trait.DAMAGE: "{:+} Damage",
    Trait.MOVE: "Its Move is {}",
    Trait.TRACK_MOVE: "Its Move is {} along tracks",
    Trait.IGNORES_LAKES: "Ignores Lakes",
    Trait.IGNORES_MOUNTAINS: "Ignores Mountains",
    Trait.IGNORES_TERRAIN: "Ignores Lakes and Mountains",
    Trait.RAMS: "Its moves may Push Cities",
    Trait.RAMS_ON_TRACK: "Its moves may Push Cities on tracks",
    Trait.MUST_DEVELOP: "Must Develop every turn if possible",
}


def ability_text(ability: Ability) -> str:
    """An ability as a City card says it."""
    if isinstance(ability, Trigger):
        return f"{ability.when.value}: {text_of(ability.clauses)}"
    text = _MODIFIERS[ability.trait].format(ability.amount)
    return f"{text} at distance {ability.distance} or more" if ability.distance else text
