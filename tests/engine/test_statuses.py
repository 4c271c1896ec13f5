"""Statuses, reactions and auras."""

import pytest
from support.turns import Turns

from cityscape.table.abilities import Trait

NAPALM = "Range 1-3, Target takes 1 Damage at the start of each of its next 3 turns"
SPIKES = "Until your next turn, whenever you are attacked, deal 1 Damage to the attacker"
GALE = "Range 1-2, Push a City 3 hexes"
THREE = ("Red E4 [6][6]", "Blue E6 [6][6]", "Gold A4 [6][6]")


@pytest.mark.parametrize(
    ("span", "two_seats", "three_seats"),
    [
        ("this turn", "0", "0"),
        ("this round", "01", "012"),
        ("until your next turn", "01", "012"),
        ("until the end of your next turn", "012", "0123"),
        ("until its next turn", "0", "0"),
        ("until the end of its next turn", "01", "01"),
        ("on its next turn", "1", "1"),
        ("for its next 2 turns", "123", "1234"),
        ("for the rest of the game", "012345", "012345"),
    ],
)
def test_a_status_holds_for_the_turns_of_its_span(span, two_seats, three_seats):
    for seats, expected in ((2, two_seats), (3, three_seats)):
        table = Turns(*THREE[:seats], face=f"Range 2, Target cannot Charge {span}").resolve()
        held = ""
        for turn in "012345":
            held += turn * table["Blue"].rules.has(Trait.NO_CHARGE)
            table.next_turn()
        assert held == expected


def test_a_burn_strikes_at_the_start_of_so_many_turns_and_stacks():
    table = Turns(face=NAPALM).resolve()
    assert [table.next_turn().pips("Blue") for _ in range(8)] == [11, 11, 10, 10, 9, 9, 9, 9]
    assert table.resolve().resolve().next_turn().pips("Blue") == 7


def test_a_burn_comes_after_armor_has_expired_and_can_be_fatal():
    table = Turns("Red E4", "Blue E6 no dice", face=NAPALM)
    table["Blue"].armor = 3
    assert table.resolve().next_turn().over


def test_modifiers_stack():
    table = Turns(face="Your attacks deal +1 Damage this turn").resolve().resolve()
    assert table.resolve("Open Fire").pips("Blue") == 7


def test_the_next_side_is_one_side_whatever_it_does():
    text = "The next side you resolve this turn has +2 Damage"
    assert Turns(face=text).resolve().resolve("Open Fire").resolve("Open Fire").pips("Blue") == 4
    assert Turns(face=text).resolve().resolve("Barriers").resolve("Open Fire").pips("Blue") == 9


def test_the_next_attack_waits_for_an_attack():
    table = Turns(face="Your next attack deals +2 Damage", other=SPIKES)
    table.resolve().resolve("Other").next_turn().resolve("Open Fire").next_turn()
    assert table.pips("Blue") == 11
    assert table.resolve("Open Fire").resolve("Open Fire").pips("Blue") == 3


def test_the_next_develop_waits_for_one_that_it_makes_cheaper():
    table = Turns(face="Your next Develop costs 2 less", other="Develop").resolve()
    table.resolve("Other", "move to D4", "Develop D4")
    assert table.pips("Red") == 11
    assert table.next_turn(2).play("move to D3", "Develop D3", "Spend 3 from [6]").pips("Red") == 8


def test_the_next_time_ends_only_the_status_that_acted():
    table = Turns(face="The next time you are attacked, deal 2 Damage to the attacker")
    table.resolve().next_turn().resolve().resolve("Open Fire").resolve("Open Fire")
    assert table.pips("Red", "Blue") == [6, 10]
    assert table.next_turn().resolve("Open Fire").pips("Red", "Blue") == [4, 7]


def test_the_first_time_each_turn_comes_back():
    table = Turns(blue="The first time you are attacked each turn, reduce the Damage by 1")
    assert table.resolve("Open Fire").resolve("Open Fire").pips("Blue") == 7
    assert table.next_turn(2).resolve("Open Fire").pips("Blue") == 5


def test_a_reaction_with_a_limit_is_not_used_up_by_a_failed_condition():
    text = "The first time you are attacked each turn, if you have no Armor, +5 Armor"
    table = Turns(blue=text)
    table["Blue"].armor = 4
    assert table.resolve("Open Fire").resolve("Open Fire")["Blue"].armor == 5


def test_two_spikes_do_not_loop():
    table = Turns(face=SPIKES).resolve().next_turn().resolve().resolve("Open Fire")
    assert table.pips("Red", "Blue") == [9, 11]


def test_an_ability_does_not_set_itself_off():
    table = Turns("Red E4 [1]", "Blue E6", red="Whenever you gain Armor, Charge 1 and +1 Armor")
    assert (table.resolve("Barriers")["Red"].armor, table.dice("Red")) == (4, "[2]")


def test_a_card_attacks_a_city_once_however_much_it_does_to_it():
    table = Turns(face=SPIKES, other="Range 2, 1 Damage, then 1 Damage to it")
    assert table.resolve().next_turn().resolve("Other").pips("Red", "Blue") == [10, 11]


def test_damage_to_a_target_that_the_card_has_reached_is_an_attack():
    text = "Range 1-2, Target cannot Move on its next turn. Deal 1 Damage to it"
    thorns = "Whenever you are attacked, deal 3 Damage to the attacker"
    assert Turns(face=text, blue=thorns).resolve().pips("Red", "Blue") == [9, 11]
    assert Turns(face=text, blue="You cannot be attacked").resolve().pips("Blue") == 12


def gale(table):
    return table.resolve("New", "Push Blue to E5", "Push Blue to E6", "Push Blue to E7")


@pytest.mark.parametrize("when", ["Pushed", "attacked or Pushed"])
def test_a_push_of_several_hexes_is_answered_once_and_when_it_is_over(when):
    table = Turns("Red E3", "Blue E4", face=GALE, blue=f"Whenever you are {when}, +1 Armor")
    assert gale(table)["Blue"].armor == 1


def test_that_much_is_the_whole_push():
    text = "Whenever you are Pushed, gain that much Armor"
    assert gale(Turns("Red E3", "Blue E4", face=GALE, blue=text))["Blue"].armor == 3


def test_each_of_two_statuses_answers_a_push():
    text = "Until your next turn, whenever you are Pushed, +1 Armor"
    table = Turns("Red E3", "Blue E4", face=GALE, other=text).next_turn()
    assert gale(table.resolve("Other").resolve("Other").next_turn())["Blue"].armor == 2


def test_only_damage_past_armor_is_dealt():
    table = Turns(red="Whenever you deal unblocked Damage, gain that much Armor")
    table["Blue"].armor = 4
    assert table.resolve("Open Fire").resolve("Open Fire")["Red"].armor == 2


def test_a_city_can_answer_for_its_ally():
    text = "Whenever an ally is attacked, +2 Armor"
    table = Turns("Red E4", "Blue A4 + Teal E6", blue=text).resolve("Open Fire")
    assert (table["Blue"].armor, table["Teal"].armor) == (2, 0)


def test_an_upgrade_is_paid_for_before_it_is_answered():
    table = Turns("Red E4 [5]", "Blue E6", red="Whenever you Upgrade, gain a [3]")
    table.play("Upgrade", "take Broadside", "side 1")
    assert table.dice("Red") == "[3]"


def test_an_aura_holds_only_while_a_city_is_in_it():
    text = "Allies within Range 1 take 1 less Damage"
    table = Turns("Red E4", "Blue E8 + Teal E7 [6][6]", blue=text)
    assert table.resolve("Open Fire").pips("Teal") == 10
    table.next_turn().play("Teal: move to E6").next_turn()
    assert table.resolve("Open Fire").pips("Teal") == 7


def test_a_modifier_follows_its_condition():
    table = Turns(red="While you have Armor, your attacks deal +1 Damage").resolve("Open Fire")
    assert table.resolve("Barriers").resolve("Open Fire").pips("Blue") == 5


def test_a_second_move_can_be_granted_after_the_first():
    table = Turns(face="You may Move again this turn").play("move to D4").resolve()
    assert table.play("move to D3").reach() == ""
    assert table.resolve().reach() != ""


def test_a_status_from_the_start_of_a_turn_bears_on_that_turns_roll():
    text = "At the start of your turn, roll your City die twice and choose one result this turn"
    table = Turns(red=text).phases()
    table.position.agenda = None
    table.begin().play("gain the status", "Generate")
    while table.state.phase() == "Survey":
        table.state.apply(table.state.legal_actions()[0])
    assert table.play("roll 1", "roll 2").legal("resolve") != []
