"""Effects on the City die."""

import pytest
from support.table import Table, rules

from cityscape.errors import CardTextError
from cityscape.rules import parse_ability, parse_face
from cityscape.table import sides

MIRROR = "Resolve the opposite side of your City die"


def chain(die, ability=None, **faces):
    """Red has rolled side 1 and resolved it. Sides that are left out have Barriers."""
    ruleset = rules(None, ability)
    for name, text in faces.items():
        ruleset = ruleset.with_face(name, text)
    table = Table("Red E2 [6]", "Blue E4 [6][6]", ruleset=ruleset)
    table.fit("Red", " | ".join(die.get(side, "Barriers") for side in range(1, 7)))
    table["Red"].waiting = sides.only(1)
    return table.city_phase().play("resolve side 1")


def test_a_side_that_another_resolves_is_used_and_adds_its_arrows():
    table = chain({1: "A>2", 6: "B>3"}, A=f"{MIRROR}, (→)", B="+5 Armor, (→)")
    assert (table["Red"].armor, table["Red"].resolved_sides()) == (5, [1, 6])
    assert table.legal("resolve") == ["resolve side 2 (Barriers)", "resolve side 3 (Barriers)"]
    assert table["Red"].resolutions_left(6) == 0


def test_its_arrows_and_its_cost_can_be_ignored():
    text = f"{MIRROR}, ignoring its arrows and its cost, Spend 1: Charge 1"
    table = chain({1: "A", 6: "B>3"}, A=text, B="Spend 4: +5 Armor, (→)").play("Spend nothing")
    assert (table["Red"].armor, table.dice("Red")) == (5, "[6]")
    assert not table.can("Spend nothing")
    assert table.play("decline").legal("resolve") == []


def test_a_copy_neither_uses_the_side_nor_follows_its_arrows():
    table = chain({1: "A", 6: "B>3"}, A="Copy the opposite side", B="+5 Armor, (→)")
    assert (table["Red"].armor, table["Red"].resolved_sides()) == (5, [1])
    assert table.legal("resolve") == []


@pytest.mark.parametrize(
    ("text", "armor"),
    [("Resolve any side adjacent to this one", 5), ("Resolve the previous side again", 10)],
)
def test_a_used_side_resolves_only_if_the_card_says_again(text, armor):
    die = {1: "A>2", 2: "B", 3: "C", 4: "C", 6: "C"}
    table = chain(die, A="+5 Armor, (→)", B=text, C="No effect").play("resolve side 2")
    assert not table.can("also resolve side 1")
    assert table["Red"].armor == armor


@pytest.mark.parametrize("text", [f"{MIRROR} again", "Copy the opposite side"])
def test_no_side_reaches_one_that_is_still_resolving(text):
    assert chain({1: "A", 6: "A"}, A=f"+1 Armor. {text}")["Red"].armor == 2


def test_an_arrow_can_lead_to_a_refreshed_side_but_one_that_refreshes_stays_used():
    table = chain({1: "A>2", 2: "B>1"}, A="+5 Armor, (→)", B="Refresh all used sides, (→)")
    table.play("resolve side 2", "resolve side 1")
    assert (table["Red"].armor, table.legal("resolve")) == (10, [])
    table = chain({1: "B>2", 2: "B>1"}, B="Refresh all used sides, (→)").play("resolve side 2")
    assert table.legal("resolve") == []


@pytest.mark.parametrize(("dice", "goes_on"), [(1, False), (2, True)])
def test_ending_the_chain_gives_up_the_arrows(dice, goes_on):
    text = f"If you have {dice} or more dice, end the chain. +1 Armor, (→)"
    table = chain({1: "A>2"}, A=text)
    assert table.can("resolve side 2") == goes_on


@pytest.mark.parametrize(
    ("to", "offered"), [("an adjacent", "2345"), ("its opposite", "6"), ("any", "23456")]
)
def test_an_ability_turns_the_rolled_die(to, offered):
    ability = f"After you roll, you may turn your City die to {to} side"
    table = Table("Red E2", "Blue E6", ability=ability).phases("council").play("roll 1")
    assert "".join(it.split()[6] for it in table.legal("turn the City die")) == offered
    table.play(f"turn the City die to side {offered[0]}")
    assert sides.listed(table["Red"].waiting) == [int(offered[0])]


def test_an_ability_rolls_anew_only_once_for_a_roll():
    table = Table("Red E2", "Blue E6", ability="After you roll, you may reroll your City die")
    table.phases("council").play("roll 1", "roll the City die anew", "roll 4")
    assert (sides.listed(table["Red"].waiting), table["Red"].rerolls) == ([4], 1)
    assert not table.can("roll the City die anew")


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (parse_face, "Resolve a side"),
        (parse_face, "Resolve the adjacent sides"),
        (parse_face, "This side may be resolved again this turn"),
        (parse_face, "Turn your City die to any side"),
        (lambda _, text: parse_ability(text), "Start of turn: Resolve any side"),
        (lambda _, text: parse_ability(text), "Once per game, reroll your City die"),
    ],
)
def test_what_names_no_side_or_no_moment_is_refused(read, text):
    with pytest.raises(CardTextError):
        read("New", text)
