import pickle

import pytest

from cityscape import CityscapeError, Ruleset
from cityscape.balance.plan import Plan, describe
from cityscape.balance.why.value import Value
from cityscape.board.editing import name_layout
from cityscape.engine.game import Cityscape

RULES = Ruleset.load()


def from_text(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return Ruleset.load(path)


def test_every_value_of_the_rulebook_has_a_reason():
    abilities = [
        f"{name} ability {at + 1}"
        for name, city in RULES.cities.items()
        for at in range(len(city.abilities))
    ]
    dice = [f"{name} die" for name in RULES.cities]
    names = [*dict(RULES.settings), *RULES.faces, *RULES.cities, *RULES.layouts, *abilities, *dice]
    assert set(RULES.reasons) == {*names, "regions"}


def test_a_reason_goes_with_its_value_and_returns_with_it():
    edited = RULES.change(dice_cap=4).with_face("Pave", "Move 2")
    assert set(RULES.reasons) - set(edited.reasons) == {"dice_cap", "Pave"}
    assert edited.change(dice_cap=6).reasons["dice_cap"] == RULES.reasons["dice_cap"]


def test_an_abilitys_reason_follows_it_to_another_place():
    first, _, third = RULES.city("Aeres").abilities
    reasons = RULES.with_city("Aeres", abilities=[third, first]).reasons
    assert reasons["Aeres ability 1"] == RULES.reasons["Aeres ability 3"]
    assert "Aeres ability 3" not in reasons


def test_a_renamed_card_keeps_its_reasons():
    reasons = RULES.rename_city("Aeres", "Sky").rename_face("Open Fire", "Volley").reasons
    assert reasons["Volley"] == RULES.reasons["Open Fire"]
    assert reasons["Sky die"] == RULES.reasons["Aeres die"]


def test_reasons_change_neither_the_game_nor_its_fingerprint():
    explained = RULES.with_reason("dice cap", "Six sides.")
    bare = Ruleset.from_data(RULES.to_data(reasons=False))
    assert (explained.reasons["dice_cap"], dict(bare.reasons)) == ("Six sides.", {})
    assert explained == bare == RULES
    assert not explained.diff()
    plans = (Plan.of(Cityscape(rules), "heuristic", 0) for rules in (RULES, explained, bare))
    (text,) = set(map(describe, plans))
    assert '"reasons"' not in text


def test_reasons_survive_a_file_plain_data_and_a_pickle(tmp_path):
    rules = RULES.change(dice_cap=4).with_reason("dice_cap", 'Tom\'s "hunch" \\ é')
    rules = rules.with_reason("Pave", "").with_face("Aeres", "Charge 1")
    rules = rules.with_reason("City > Aeres", "The City.").with_reason("Aeres", "The face.")
    assert (rules.reasons["City > Aeres"], "Pave" in rules.reasons) == ("The City.", False)
    assert "Barriers" not in rules.to_toml()
    copies = [
        from_text(tmp_path, rules.to_toml()),
        Ruleset.from_data(rules.to_data()),
        pickle.loads(pickle.dumps(rules)),
    ]
    assert [dict(copy.reasons) for copy in copies] == [dict(rules.reasons)] * 3


def test_reverting_a_change_keeps_the_other_reasons():
    rules = RULES.with_reason("rerolls", "Mine.").without_face("Pave")
    assert rules.revert(rules.diff()[0]).reasons == {**RULES.reasons, "rerolls": "Mine."}


def test_a_file_names_values_loosely(tmp_path):
    text = 'extends = "rulebook"\n[reasons]\n"Dice Cap" = "A."\ncassandra.die = "B."\n'
    reasons = from_text(tmp_path, text).reasons
    assert (reasons["dice_cap"], reasons["The Cassandra die"]) == ("A.", "B.")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('dice_capp = "x"', "line 3.*Did you mean 'dice_cap'"),
        ('"Aeres ability 9" = "x"', "line 3.*Unknown value"),
        ("dice_cap = 5", "line 3"),
        (f'dice_cap = "{"x" * 2001}"', "line 3"),
        ('dice_cap = "x"\n"Dice cap" = "y"', "line 3.*are one"),
    ],
    ids=["misspelt", "no such ability", "not text", "too long", "twice"],
)
def test_a_bad_reason_is_refused_with_its_line(tmp_path, line, message):
    with pytest.raises(CityscapeError, match=message):
        from_text(tmp_path, f'extends = "rulebook"\n[reasons]\n{line}\n')


CHANGES = {
    "dice_cap": lambda r, n: r.change(dice_cap=3 + n),
    "starting_dice": lambda r, n: r.change(starting_dice=[n, 2]),
    "Pave": lambda r, n: r.with_face("Pave", f"Move {n}"),
    "Aeres": lambda r, n: r.with_city("Aeres", level=f"Level {n}"),
    "Aeres die": lambda r, n: r.with_city("Aeres", die=["Biome 7", "Sangfroid"][n - 1]),
    "Aeres ability 1": lambda r, n: r.with_city("Aeres", abilities=f"{'+-'[n - 1]}1 Range"),
    "regions": lambda r, n: r.with_regions([*RULES.regions, *RULES.regions[:n]]),
    "strip": lambda r, n: r.with_layout("strip", two_starts=[0, n]),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_reason_is_kept_as_the_earlier_values_and_returns_from_a_file(name, tmp_path):
    change = CHANGES[name]
    rules = change(change(RULES, 1).with_reason(name, "Mine."), 2)
    for copy in (rules, from_text(tmp_path, rules.to_toml()), Ruleset.from_data(rules.to_data())):
        assert name not in copy.reasons
        assert [it.words for it in Value.of(copy, name).earlier_reasons] == ["Mine."]
        back = change(copy, 1)
        assert (back.reasons[name], back.earlier_reasons) == ("Mine.", {})


def test_earlier_reasons_outlive_a_new_name_and_its_reverting():
    rules = RULES.with_reason("Barriers", "Three.").with_face("Barriers", "+4 Armor")
    rules = rules.with_reason("Aeres die", "Mine.").rename_face("Barriers", "Wall")
    assert rules.earlier_reasons == {"Wall": {"+3 Armor": "Three."}}
    rules = rules.revert(rules.diff()[1])
    rules = rules.revert(rules.diff()[0])
    assert rules == RULES
    assert rules.reasons == {**RULES.reasons, "Barriers": "Three.", "Aeres die": "Mine."}
    assert not rules.earlier_reasons


def test_a_renamed_layout_keeps_its_reasons():
    rules = RULES.with_layout("strip", two_starts=[0, 2]).with_reason("strip", "Closer.")
    assert name_layout(rules, rules.layout("strip"), " near ", RULES).reasons["near"] == "Closer."


def test_a_file_that_changes_a_value_keeps_the_reason_of_the_file_that_it_extends(tmp_path):
    RULES.change(dice_cap=5).with_reason("dice_cap", "The tray.").save(tmp_path / "first.toml")
    rules = from_text(tmp_path, 'extends = "first.toml"\n[settings]\ndice_cap = 4')
    assert rules.earlier_reasons == {"dice_cap": {"5": "The tray."}}
