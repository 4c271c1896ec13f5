"""The bots with cards that they have never seen."""

import pytest
from support.turns import Turns

from cityscape.bots.guide import CityscapeGuide
from cityscape.bots.names import make_bot
from cityscape.bots.style import Style
from cityscape.bots.threats import face_damage
from cityscape.bots.upgrades import Appraiser
from cityscape.play.luck import Luck
from cityscape.table import sides

BEHIND = {"developed": {"Blue": "A4 A5 B3"}, "upgrade_cost": "never"}
QUAKE = "Spend 1: 4 Damage to all Cities within Range 2"
SPIKES = "Whenever you are attacked, deal 3 Damage to the attacker"


def play(table, bot="heuristic"):
    """The bot plays on to the end of the turn. Returns what it did."""
    player, state, done, rng = make_bot(bot), table.state, [], Luck(0).bot(0)
    while not table.over and not (done and done[-1] == "End turn") and not table.rolling:
        actions = state.legal_actions()
        action = player.choose(state, actions, rng) if actions[1:] else actions[0]
        done.append(state.describe(action))
        state.apply(action)
    return " / ".join(done)


@pytest.mark.parametrize("bot", ["heuristic", "novice", "aggressive"])
@pytest.mark.parametrize(
    ("seats", "cards"),
    [
        (("Red E4 [6] + Pink E3 [1]", "Blue E6 [6][6]"), {"face": QUAKE}),
        (("Red E4 [1]", "Blue E6 [6][6]"), {"face": "Take 2 Damage: Range 2, 9 Damage"}),
        (
            ("Red E4 [2]", "Blue E6 [6][6]"),
            {"face": "Range 2, You may deal 3 Damage", "blue": SPIKES},
        ),
        (
            ("Red E4 [4]", "Blue E8"),
            {"face": "Charge 1", "red": "Whenever you Develop, take 3 Damage"},
        ),
    ],
    ids=["splash", "price", "reaction", "trigger"],
)
def test_a_bot_that_is_behind_kills_no_city_of_its_own(bot, seats, cards):
    table = Turns(*seats, **cards, **BEHIND).resolve()
    play(table, bot)
    assert not table.over


def test_the_search_weighs_nothing_that_loses_at_once():
    table = Turns("Red E4 [1]", "Blue E6", face="Take 2 Damage: +9 Armor", **BEHIND).resolve()
    paying, declining = actions = table.state.legal_actions()
    assert CityscapeGuide().candidates(table.state, actions, declining) == []
    assert CityscapeGuide().candidates(table.state, actions, paying) == [declining]


def test_it_splashes_when_only_opponents_suffer():
    table = Turns("Red E4 + Pink A4", "Blue E6 [6][6] + Teal E2 [6][6]", face=QUAKE).resolve()
    play(table)
    assert table.pips("Blue", "Teal") == [8, 8]


def test_of_up_to_two_cities_it_leaves_out_its_ally():
    text = "Range 1-3, 2 Damage to up to 2 different Cities"
    table = Turns("Red E4 + Pink E3 [6][6]", "Blue E6 [6][6]", face=text).resolve()
    done = play(table)
    assert ("attack Blue" in done, "attack Pink" in done) == (True, False), done


def test_it_keeps_the_pips_that_a_burn_will_take():
    burn = "Range 1-5, Target takes 2 Damage at the start of its next turn"
    table = Turns("Blue E6", "Red E2 [4]", face=burn, **BEHIND).resolve().next_turn()
    assert "Develop" not in play(table)


def test_it_leaves_a_hex_where_the_end_of_its_turn_would_be_fatal():
    text = "When an opponent ends its turn adjacent to you, deal 9 Damage to it"
    table = Turns("Red E5", "Blue E6", blue=text, loose={"E5": 6}, **BEHIND)
    play(table)
    assert not table.over


def test_it_pays_for_a_status_that_hurts_an_opponent_and_gives_it_to_no_ally():
    text = "Spend 1: Range 1-3, Target cannot Develop for its next 2 turns"
    table = Turns("Red E4 [5][5][4] + Pink E3", "Blue E6", face=text).resolve()
    assert "give Blue the status" in play(table)


def test_it_pays_for_a_status_of_its_own_only_if_that_can_still_act():
    def uses(span):
        text = f"City Phase: Spend 1: You deal double Damage {span}"
        table = Turns("Red E4 [5][5][5][5]", "Blue E8", red=text, **BEHIND).resolve("Barriers")
        return "the status" in play(table)

    assert (uses("on your next turn"), uses("this turn")) == (True, False)


@pytest.mark.parametrize(
    ("text", "used"),
    [("Once per game, Range 1-5, 7 Damage", True), ("Once per game, gain 1 Armor", False)],
)
def test_it_keeps_a_single_use_until_that_pays(text, used):
    assert ("use it" in play(Turns(red=text))) is used


def test_it_fires_a_face_that_works_once_a_game():
    table = Turns("Red E4", "Blue E6 [6][6][6]", face="Once per game: Range 1-5, 8 Damage")
    assert "for 8 Damage" in play(table.resolve())


@pytest.mark.parametrize(("ally", "side"), [("A4", 1), ("E3", 2)])
def test_of_two_rolls_it_picks_the_one_that_is_better_here(ally, side):
    text = "4 Damage to all Cities within Range 2"
    table = Turns(f"Red E4 + Pink {ally} [1]", "Blue E6 [6][6]", face=text, **BEHIND)
    table.fit("Red", "New" + " | Barriers" * 5)["Red"].waiting = sides.of([1, 2])
    assert f"resolve side {side}" in play(table.city_phase())


@pytest.mark.parametrize(("dice", "rolled"), [("[5][5][1]", "[1]"), ("[5][5]", None)])
def test_it_weighs_every_outcome_of_a_cards_roll(dice, rolled):
    text = "Once per turn, you may reroll one of your resource dice"
    table = Turns(f"Red E4 {dice}", "Blue A4", red=f"{text} / You cannot Develop", **BEHIND)
    done = play(table)
    assert table.rolling is bool(rolled)
    assert not rolled or done.endswith(rolled)


def test_it_takes_a_second_develop():
    table = Turns("Red E4 [5][5][5][5]", "Blue A4", red="You may Develop twice each turn")
    play(table)
    assert table["Red"].developments == 2


@pytest.mark.parametrize(
    "text",
    ["If you have Armor, Range 1-2, 3 Damage", "3 Damage to each opponent within Range 2"],
)
def test_it_sees_damage_inside_a_condition_or_a_set(text):
    table = Turns(face=text).fit("Blue", "New" + " | Barriers" * 5)
    seen = (table.position, table["Blue"], table["Blue"].mount(1), table["Red"])
    assert [face_damage(*seen, distance) for distance in (2, 3)] == [3, 0]


@pytest.mark.parametrize(
    ("text", "strong"),
    [
        ("4 Damage to each opponent within Range 4", True),
        ("Range 1-5, Target takes 3 Damage at the start of each of its next 3 turns", True),
        ("Range 1-5, Target cannot Move or Develop on its next turn", True),
        ("If you have Armor, Range 1-4, 7 Damage. Otherwise Range 1-4, 5 Damage", True),
        ("Until your next turn, whenever you are attacked, deal 9 Damage to the attacker", True),
        ("Range 1-4, Steal 4 pips from an opponent", True),
        ("Take 3 Damage", False),
        ("You cannot Move this turn", False),
        ("You cannot be Pulled until your next turn", False),
        ("Take 5 Damage: Move 1", False),
        ("Move 1 in a line, Pushing Cities, 2 Damage. Take 6 Damage", False),
        ("Range 1-3, Target takes 1 less Damage until your next turn", False),
    ],
)
def test_it_prizes_a_strong_face_above_open_fire_and_a_useless_one_below_barriers(text, strong):
    position = Turns(face=text).position
    worths = Appraiser(Style()).face_worths(position, position.cities[0])
    worth = {face.name: worths[face.index] for face in position.rules.faces}
    assert worth["New"] > worth["Open Fire"] if strong else worth["New"] <= worth["Barriers"]
