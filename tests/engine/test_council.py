"""Rolling the City die, its arrows, the Reroll, and clauses that are skipped."""

from collections import Counter
from fractions import Fraction

import pytest
from support.table import Table, rules

from cityscape.die import Die

LOOP = "Secondaries>2 | Highrise>3 | Recycle>6 | Secondaries>1 | Highrise>4 | Recycle>5"
OMNI = "Omni>2,3,4 | Secondaries>1 | Highrise>1 | Broadside | Pave>1,3 | Support>2,5"


def council(die=None, **changes):
    table = Table("Red E4 [6]", "Blue E5 [6][6]", **changes)
    return (table.fit("Red", die) if die else table).phases("council")


def test_each_side_comes_up_one_time_in_six():
    assert [chance for _, chance in council().state.chances()] == [Fraction(1, 6)] * 6


def test_a_face_resolves_and_then_its_arrow_must_be_followed():
    table = council("Secondaries>2" + " | Barriers" * 5).play("roll 1", "resolve")
    assert table.dice("Blue") == "[6][4]"
    assert table.legal() == ["resolve side 2 (Barriers)"]


def test_the_owner_picks_one_of_several_arrows():
    table = council("Support>3,4" + " | Barriers" * 5).play("roll 1", "resolve", "decline")
    assert table.legal() == ["resolve side 3 (Barriers)", "resolve side 4 (Barriers)"]
    assert not table.play("resolve side 4").can("resolve")


def test_each_side_resolves_once_a_turn_and_like_faces_each_resolve():
    table = council(LOOP).play("roll 1", *["resolve"] * 6)
    assert table["Red"].resolved_sides() == [1, 2, 3, 6, 5, 4]
    assert (table.dice("Blue"), table.can("resolve")) == ("[6][2]", False)


def test_the_sides_are_fresh_in_the_next_turn():
    table = council("Highrise>2 | Highrise>1" + " | Barriers" * 4, phases=("council",))
    table.play("roll 1", "resolve", "resolve", "End turn", "roll 2", "resolve", "End turn")
    assert table.play("roll 1", "resolve", "resolve")["Red"].resolved_sides() == [1, 2]


def test_a_reroll_replaces_the_roll_and_comes_once_a_game():
    table = council(phases=("council",)).play("roll 1", "Reroll", "roll 2")
    assert table.legal() == ["resolve side 2 (Barriers)"]
    table.play("resolve", "End turn", "roll 2")
    assert table.can("Blue: Reroll")
    assert not table.play("resolve", "End turn", "roll 1").can("Reroll")


def test_a_reroll_comes_before_any_of_the_die_resolves():
    assert not council(LOOP).play("roll 1", "resolve").can("Reroll")


def test_a_city_may_reroll_after_seeing_its_ally_resolve():
    table = Table("Red E4 + Pink E2", "Blue E8").phases("council")
    table.play("Red: roll 2", "Pink: roll 2", "Red: resolve")
    assert (table.can("Pink: Reroll"), table.can("Red: Reroll")) == (True, False)


@pytest.mark.parametrize("rerolls", [0, 2])
def test_the_number_of_rerolls_is_a_setting(rerolls):
    table = council(rerolls=rerolls).play("roll 1", *["Reroll", "roll 1"] * rerolls)
    assert not table.can("Reroll")


def test_a_shift_turns_the_die_once_to_a_touching_side_under_the_setting():
    assert not council().play("roll 1").can("shift")
    assert not council(shift_cost=7).play("roll 1").can("shift")
    table = council(shift_cost=2).play("roll 1")
    assert [text.split()[3] for text in table.legal("shift")] == ["2", "3", "4", "5"]
    table.play("shift to side 2")
    assert (table.dice("Red"), table.can("shift")) == ("[4]", False)
    assert table.legal("resolve") == ["resolve side 2 (Barriers)"]


@pytest.mark.parametrize("fires", [True, False])
def test_an_arrow_after_a_clause_with_no_target_follows_the_switch(fires):
    table = Table("Red E2", "Blue E8", arrow_after_skip=fires).roll("Secondaries")
    assert table.can("resolve") == fires


@pytest.mark.parametrize("fires", [True, False])
def test_an_arrow_after_a_declined_cost_follows_the_switch(fires):
    def rolled():
        table = Table(
            "Red E2 [6]", "Blue E8", face="Spend 1: +4 Armor, (→)", arrow_after_skip=fires
        )
        return table.roll("New")

    assert rolled().play("decline to Spend").can("resolve") == fires
    assert rolled().play("Spend 1").can("resolve")


def test_a_cost_may_be_declined_and_then_nothing_that_it_gates_happens():
    table = Table("Red E4", "Blue E5").roll("Broadside").play("decline to Spend")
    assert table.dice("Red") == table.dice("Blue") == "[4][3][1]"


def test_a_cost_is_not_asked_for_when_it_could_buy_nothing():
    assert not Table("Red E2", "Blue E8").roll("Broadside").can("Spend")


def test_a_cost_gates_only_the_clauses_after_it():
    table = Table("Red E2", "Blue E8", face="+1 Armor, Spend 2: +4 Armor").roll("New")
    assert table.play("decline to Spend")["Red"].armor == 1


def test_a_cost_written_last_gates_the_whole_face():
    table = Table("Red E2", "Blue E8", face="+4 Armor, Spend 2").roll("New")
    assert table.play("decline to Spend")["Red"].armor == 0


@pytest.mark.parametrize("face", ["Open Fire", "Evict", "Pave"])
@pytest.mark.parametrize("optional", [False, True])
def test_free_moves_and_attacks_may_be_declined_only_under_the_switch(face, optional):
    table = Table("Red E4", "Blue E5 + Teal E3", optional_effects=optional).roll(face)
    assert table.can("decline") == optional
    assert not table.can("End turn")


def test_a_clause_that_says_may_can_be_declined():
    table = Table("Red E4", "Blue E5", face="You may Move 1, +1 Armor").roll("New")
    table.play("decline to move")
    assert (table.where("Red"), table["Red"].armor) == ("E4", 1)


def chains(state, chance, found):
    """Every chain from here, taking each arrow of a fork equally often."""
    actions = state.legal_actions()
    branches = [a for a in actions if state.describe(a).split()[1] in ("roll", "resolve")]
    if state.phase() != "Council":
        found[tuple(state.position.cities[0].resolved_sides())] += chance
        return found
    for action in branches or actions[:1]:
        after = state.clone()
        after.apply(action)
        chains(after, chance / max(len(branches), 1), found)
    return found


@pytest.mark.parametrize(
    "die",
    [
        "Sangfroid",
        "Open Fire | Highrise>4 | Open Fire | Barriers | Support>3,4 | Stockpile",
        LOOP,
        OMNI,
        "Omni>2,3,4 | Omni>1,3,6 | Raze>1,2 | Support>1,6 | Evict>6 | Pave>2,4",
    ],
)
def test_the_engine_gives_every_chain_the_chance_that_the_exact_odds_do(die):
    played = chains(council(die).state, Fraction(1), Counter())
    assert played == dict(Die.parse(die, rules()).odds().chains)


def test_the_omni_die_has_a_mean_chain_of_67_18ths():
    played = chains(council(OMNI).state, Fraction(1), Counter())
    assert sum(len(chain) * chance for chain, chance in played.items()) == Fraction(67, 18)
    assert sum(chance for chain, chance in played.items() if len(chain) == 7) == Fraction(1, 48)
