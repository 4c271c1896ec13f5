"""Card text for the abilities of Cities."""

import pytest

from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.damage import Damage
from cityscape.effects.flow.either import Either
from cityscape.effects.lay_track import LayTrack
from cityscape.effects.parts.abilities import Modifier, Trigger
from cityscape.effects.parts.quantities import HALF_DICE
from cityscape.effects.parts.targets import Range
from cityscape.effects.spend import Spend
from cityscape.rules import CardTextError, Ruleset, ability_text, parse_ability
from cityscape.table.abilities import Trait, When

BRAWL = Trigger(When.AFTER_DEVELOP, (Either(((Damage(1, Range(1, 2)),), (Armor(1),))),))
UPKEEP = Trigger(When.END_OF_TURN, (Spend(1, or_perish=True),))
TRACKS = Trigger(When.CITY_PHASE, (Spend(1), LayTrack()))
HALF = (Charge(HALF_DICE),)

CITIES = {
    "Ericston": [Modifier(Trait.DEVELOP_COST, 2), BRAWL],
    "Biome 7": [Modifier(Trait.DICE_CAP, 1), Trigger(When.END_OF_TURN, HALF)],
    "Sangfroid": [
        Modifier(Trait.RANGE, 1),
        Modifier(Trait.DAMAGE, 1, 3),
        Modifier(Trait.IGNORES, terrain=("Lake",)),
    ],
    "Nautingham": [Modifier(Trait.TAKEOVER_COST, 3), Modifier(Trait.RAMS)],
    "Aeres": [
        Modifier(Trait.INCOMING_RANGE, -1),
        Modifier(Trait.IGNORES, terrain=("Lake", "Mountain")),
        UPKEEP,
    ],
    "The Cassandra": [Modifier(Trait.TRACK_MOVE, 2), TRACKS, Modifier(Trait.RAMS_ON_TRACK)],
}

WORDINGS = {
    "Must Develop every turn if possible": Modifier(Trait.MUST_DEVELOP),
    "At start of turn, Charge X, where X is half of your resource dice, rounded down.": Trigger(
        When.START_OF_TURN, HALF
    ),
    "Your attacks have +1 Damage": Modifier(Trait.DAMAGE, 1),
    "Your attacks have +1 Range": Modifier(Trait.ATTACK_RANGE, 1),
    "You can move into tiles occupied by other cities.": Modifier(Trait.RAMS),
    "Whenever you Develop, Charge 1.": Trigger(When.AFTER_DEVELOP, (Charge(1),)),
    "All attacks targeting this count as having -1 Range.": Modifier(Trait.INCOMING_RANGE, -1),
    "enemy attacks have –1 range": Modifier(Trait.INCOMING_RANGE, -1),
    "Ignore Mountains and Lakes.": Modifier(Trait.IGNORES, terrain=("Lake", "Mountain")),
    "May Move 2 during its turn, but only along tracks.": Modifier(Trait.TRACK_MOVE, 2),
    "May Spend 1 to lay tracks on an adjacent unoccupied tile.": TRACKS,
    "You may push Cities that are on tracks by moving into them.": Modifier(Trait.RAMS_ON_TRACK),
    "Whenever it Develops, Brawl: Range 1-2, 1 Damage, Or +1 Armor.": BRAWL,
    "Spend 1 at the end of its turn to stay afloat or perish.": UPKEEP,
    "+1 max resource dice": Modifier(Trait.DICE_CAP, 1),
    "Holds one die more than the cap": Modifier(Trait.DICE_CAP, 1),
    "+1 Damage to Cities 3 tiles or more away": Modifier(Trait.DAMAGE, 1, 3),
    "+2 dmg at range 4+": Modifier(Trait.DAMAGE, 2, 4),
    "+1 to every Range": Modifier(Trait.RANGE, 1),
    "immune to lakes": Modifier(Trait.IGNORES, terrain=("Lake",)),
    "upgrades cost 4": Modifier(Trait.UPGRADE_COST, 4),
    "develop cost: 0": Modifier(Trait.DEVELOP_COST, 0),
    "1 extra reroll": Modifier(Trait.REROLLS, 1),
    "charge 1 when you take damage": Trigger(When.DAMAGED, (Charge(1),)),
}


@pytest.mark.parametrize(("name", "abilities"), CITIES.items())
def test_each_city_has_the_abilities_of_its_card(name, abilities):
    assert list(Ruleset.load().city(name).abilities) == abilities


@pytest.mark.parametrize(("text", "ability"), WORDINGS.items())
def test_abilities_are_read_as_people_write_them(text, ability):
    assert parse_ability(text) == ability


@pytest.mark.parametrize("trait", [it for it in Trait if Modifier(it).has_notation()])
def test_every_modifier_prints_and_reads_back(trait):
    assert parse_ability(ability_text(Modifier(trait))) == Modifier(trait)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Charge 1", "Start with when it acts"),
        ("End of turn: roll again", "belongs on a face"),
        ("End of turn: Charge 1, (→)", "belongs on a face"),
        ("End of turn:", "needs an effect"),
        ("City Phase: +1 Armor", "without end"),
        ("Start of turn, end of turn: Charge 1", "second trigger"),
        ("-1 Damage to you", "not an ability"),
        ("-1 Damage to it", "not an ability"),
        ("+0 Range", "changes nothing"),
        ("+100 Range", "to 99"),
        ("", "empty"),
    ],
)
def test_an_ability_that_cannot_be_played_is_refused(text, advice):
    with pytest.raises(CardTextError, match=advice):
        parse_ability(text)
