import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cityscape import CityscapeError, Ruleset

RULES = Ruleset.load()
PAIR = [(0, 0), (3, -1)]

EDITS = [
    lambda r: r.change(dice_cap=5, shift_cost=2),
    lambda r: r.change(starting_dice=[6], phases=[]),
    lambda r: r.with_face("Mortar", "Spend 1: Range 2-4, 4 Damage, (→)"),
    lambda r: r.with_face("Barriers", "+2 Armor, (←) or (→)"),
    lambda r: r.with_face("Barriers", "+4 Armor"),
    lambda r: r.with_face("Fusion", "Charge 3"),
    lambda r: r.with_face("format", "Charge 1"),
    lambda r: r.with_face('Café "№ 1".', "Charge 1"),
    lambda r: r.with_city("Aeres", abilities=[], level='a\xa0= "b"\n'),
    lambda r: r.with_city("Aeres", unique_faces=[]),
    lambda r: r.with_city("Aeres", unique_faces=["Pave", "Omni"]),
    lambda r: r.with_city("Ericston", die="Sangfroid"),
    lambda r: r.with_city("Ferrovia", die="Aeres", unique_faces={"Overdrive": "Charge All"}),
    lambda r: r.with_regions(r.regions[::-1]),
    lambda r: r.with_regions([*r.regions, "1 2 3 4 5 6 M"]),
    lambda r: r.with_layout("a duel", PAIR, two_starts=[0, 1]).change(layout="a duel"),
    lambda r: r.with_layout("flower", two_starts=[2, 5]),
    lambda r: r.change(layout="flower").without_layout("strip"),
    lambda r: r.with_layout("strip", PAIR, two_starts=[1, 0]),
]


def saved(rules, folder):
    rules.save(folder / "mine.toml")
    return Ruleset.load(folder / "mine.toml")


def test_a_variant_lists_only_what_differs():
    rules = RULES.change(dice_cap=5).with_face("Barriers", "+4 Armor")
    assert tomllib.loads(rules.with_regions([*RULES.regions, "123456m"]).to_toml()) == {
        "format": 1,
        "extends": "rulebook",
        "add_regions": ["1 2 3 4 5 6 M"],
        "settings": {"dice_cap": 5},
        "faces": {"Barriers": "+4 Armor"},
    }


@pytest.mark.parametrize("name", Ruleset.shipped())
def test_a_shipped_ruleset_extends_itself(name):
    format = 2 if name == "expansion" else 1
    assert tomllib.loads(Ruleset.load(name).to_toml()) == {"format": format, "extends": name}


@pytest.mark.parametrize("edit", EDITS)
def test_each_edit_is_a_short_file_that_loads_back_equal(edit, tmp_path):
    rules = edit(RULES)
    assert saved(rules, tmp_path) == rules
    assert 'extends = "rulebook"' in rules.to_toml()


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(EDITS), min_size=2, max_size=8, unique=True))
def test_any_run_of_edits_loads_back_equal(tmp_path, edits):
    rules = RULES
    for edit in edits:
        rules = edit(rules)
    assert saved(rules, tmp_path) == rules


@pytest.mark.parametrize(
    "text",
    [
        '[cities."Biome 7"]\nname = "Biome 6"',
        '[cities.Aeres]\nname = "Zephyr"\nlevel = "Hard"',
        '[remove]\ncities = ["Aeres"]\nfaces = ["Pave", "Omni"]',
        '[faces]\nPave = {aliases = ["Road"]}',
    ],
)
def test_a_files_own_changes_and_its_name_are_kept(text, tmp_path):
    (tmp_path / "old.toml").write_text(f'extends = "rulebook"\ndescription = "Why"\n{text}')
    rules = Ruleset.load(tmp_path / "old.toml")
    again = saved(rules, tmp_path)
    assert (again, again.name, again.description) == (rules, "old", "Why")
    assert "extends" in tomllib.loads(rules.to_toml())


def test_parts_in_another_order_are_written_out_whole(tmp_path):
    data = RULES.to_data()
    rules = Ruleset.from_data(data | {"cities": dict(reversed(data["cities"].items()))})
    assert saved(rules, tmp_path) == rules
    assert "extends" not in tomllib.loads(rules.to_toml())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: RULES.with_regions(["1 2 3"]), "has 3 hexes"),
        (lambda: RULES.with_regions(RULES.regions[:3]), "needs 7 regions"),
        (lambda: RULES.with_regions(None), "list of regions"),
        (lambda: RULES.with_regions(["M M M M M M 1"] * 7), "too few open hexes"),
        (lambda: RULES.with_layout("x", [(0, 0), (1, 0)]), "overlap"),
        (lambda: RULES.with_layout("strip", two_starts=[0, 9]), "2 different numbers"),
        (lambda: RULES.without_layout("strip"), "strip"),
        (lambda: RULES.save(None), "path"),
    ],
)
def test_bad_edits_are_refused_with_their_cause(call, cause):
    with pytest.raises(CityscapeError, match=cause):
        call()
