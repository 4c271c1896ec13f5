import pickle

import pytest

from cityscape import CityscapeError, Ruleset
from cityscape.balance.fingerprint import describe
from cityscape.balance.plan import Plan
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
