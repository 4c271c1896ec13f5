"""`change` with a difference: the changes between two rulesets, made to a third."""

from functools import cache
from itertools import permutations

import pytest

from cityscape import CityscapeError, Ruleset

BOOK = Ruleset.load()
SIX_GUNS = " | ".join(["Open Fire"] * 6)


def abilities(rules, city):
    return rules.to_data()["cities"][city]["abilities"]


def with_side(rules, city, side, face):
    sides = rules.to_data()["cities"][rules.city(city).name]["die"].split(" | ")
    sides[side - 1] = face
    return rules.with_city(city, die=" | ".join(sides))


EDITS = {
    "a setting": lambda it: it.change(upgrade_cost=30),
    "a face's text": lambda it: it.with_face("Barriers", "+4 Armor, (→)"),
    "a face's name": lambda it: it.rename_face("Barriers", "Walls"),
    "a new face": lambda it: it.with_face("Siege Gun", "Range 2-4, 5 Damage"),
    "a face less": lambda it: it.without_face("Pave"),
    "a City's name": lambda it: it.rename_city("Aeres", "Sky"),
    "one side": lambda it: with_side(it, "Aeres", 1, "Stockpile"),
    "another side": lambda it: with_side(it, "Aeres", 6, "Stockpile"),
    "an ability more": lambda it: it.with_city(
        "Sangfroid", abilities=[*abilities(it, "Sangfroid"), "+1 dice cap"]
    ),
    "an ability less": lambda it: it.with_city(
        "Sangfroid", abilities=abilities(it, "Sangfroid")[1:]
    ),
    "a City less": lambda it: it.without_city("Nautingham"),
}


@cache
def difference(name):
    return EDITS[name](BOOK).diff()


@pytest.mark.parametrize("own", EDITS)
def test_a_change_made_elsewhere_is_as_if_it_were_made_here(own):
    rules = EDITS[own](BOOK)
    for name, edit in EDITS.items():
        expected = rules if name == own else edit(rules)
        assert rules.change(difference(name)) == expected, name


def test_on_its_own_base_a_difference_gives_its_other_end_in_every_detail():
    for a, b in permutations(map(Ruleset.load, ["rulebook", "playtest-2", "3v3"]), 2):
        assert a.change(b.diff(a)) == b


def test_where_both_set_one_value_the_change_wins_and_reasons_stay():
    mine = BOOK.change(dice_cap=4, rerolls=2).with_reason("rerolls", "Kinder.")
    changed = mine.change(Ruleset.load("latest").diff())
    assert (changed.settings.dice_cap, changed.reasons["rerolls"]) == (5, "Kinder.")
    assert "Biome 6" in changed.cities


def test_a_change_that_does_not_fit_is_refused_with_the_cause():
    guns = BOOK.with_city("Aeres", die=SIX_GUNS).diff()
    with pytest.raises(CityscapeError, match=r"cannot be made to .* It has no City Aeres"):
        BOOK.without_city("Aeres").change(guns)
    two, three = (
        BOOK.with_city("Sangfroid", abilities=[f"+{n} Range", *abilities(BOOK, "Sangfroid")[1:]])
        for n in (2, 3)
    )
    with pytest.raises(CityscapeError, match=r"has replaced '\+1 Range' already"):
        two.change(three.diff())
    with pytest.raises(CityscapeError, match="Name the settings"):
        BOOK.change({"dice_cap": 5})
