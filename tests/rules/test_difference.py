import itertools
import random

import pytest

from cityscape import CityscapeError, Ruleset

RULES = Ruleset.load()
LANCES = "Lance | Lance | Stockpile | Stockpile | Barriers | Open Fire"
EDITS = {
    "a setting": lambda r: r.change(dice_cap=5, phases=["survey", "generate", "council"]),
    "a face's text": lambda r: r.with_face("Open Fire", "Range 1-2, 3 Damage, ->"),
    "a new face on a die": lambda r: r.with_face("Lance", "Move 1").with_city("Aeres", die=LANCES),
    "a common face gone": lambda r: r.without_face("Artillery"),
    "a unique face gone": lambda r: r.without_face("Forcefield"),
    "a face renamed": lambda r: r.rename_face("Barriers", "Walls"),
    "a City gone": lambda r: r.without_city("Ericston"),
    "a City renamed": lambda r: r.rename_city("Biome 7", "Dome").rename_city("Dome", "Bubble"),
    "a City copied": lambda r: r.copy_city("Sangfroid", "Hotblood"),
    "a new City": lambda r: r.with_city("Ash", die="Sangfroid", unique_faces=["Vent: Move 2"]),
    "a borrowed face": lambda r: r.with_city("Nautingham", unique_faces=["Pave", "Omni"]),
    "abilities": lambda r: r.with_city("Cassandra", abilities="+1 Range\nIgnores Lakes"),
    "regions": lambda r: r.with_regions(reversed(r.regions)),
    "a layout": lambda r: r.with_layout("duel", [(0, 0), (3, -1)], two_starts=[0, 1]).change(
        layout="duel"
    ),
}


def test_the_rulebook_does_not_differ_from_itself():
    assert not RULES.diff()
    assert str(RULES.diff()) == "No changes from rulebook"
    assert RULES.diff().to_frame().empty


def test_a_change_reads_as_text_with_none_for_added_and_removed():
    rules = RULES.change(unique_faces=True).with_face("Lance", "move 2").without_face("Pave")
    rules = rules.with_face("Stockpile", "charge 3").with_city("Aeres", level="Hard")
    assert [(c.kind, c.name, c.field, c.before, c.after) for c in rules.diff()] == [
        ("setting", "unique_faces", "", "false", "true"),
        ("face", "Stockpile", "text", "Charge 2", "Charge 3"),
        ("face", "Lance", "", None, "Move 2"),
        ("face", "Pave", "", RULES.face("Pave").text, None),
        ("city", "Aeres", "level", "Easy", "Hard"),
    ]
    assert list(rules.diff().to_frame()["name"]) == [change.name for change in rules.diff()]


def test_a_renaming_is_one_change_however_many_dice_hold_the_face():
    rules = RULES.rename_face("open fire", "Volley")
    assert [str(change) for change in rules.diff()] == ["Face Volley, name: Open Fire ⇒ Volley"]
    assert rules.face("Open Fire").name == rules.city("Aeres").die[0].face.name == "Volley"
    assert rules.rename_face("Volley", "Open Fire") == RULES


@pytest.mark.parametrize("edit", EDITS)
def test_any_edit_saves_as_a_small_variant(edit, tmp_path):
    rules = EDITS[edit](RULES)
    rules.save(tmp_path / "mine.toml")
    assert Ruleset.load(tmp_path / "mine.toml") == rules
    assert 'extends = "rulebook"' in rules.to_toml()


@pytest.mark.parametrize("pair", list(itertools.combinations(EDITS, 2))[::3])
def test_undoing_changes_in_any_order_leads_back_to_the_rulebook(pair):
    rules, luck = EDITS[pair[1]](EDITS[pair[0]](RULES)), random.Random(0)
    assert rules.diff()
    for _ in range(20):
        if changes := rules.diff():
            change = luck.choice(changes)
            rules = rules.revert(change)
            assert change not in rules.diff()
    assert rules == RULES


def test_undoing_one_change_keeps_the_others():
    rules = RULES.change(dice_cap=5).without_city("Aeres").with_face("Lance", "Move 2")
    gone = next(change for change in rules.diff() if change.name == "Aeres")
    assert rules.revert(gone) == RULES.change(dice_cap=5).with_face("Lance", "Move 2")


def test_a_change_is_undone_only_once():
    change = RULES.change(dice_cap=5).diff()[0]
    with pytest.raises(CityscapeError, match="dice_cap does not differ"):
        RULES.revert(change)


def test_any_two_rulesets_compare():
    five, four = RULES.change(dice_cap=5), RULES.change(dice_cap=4)
    assert str(four.diff(five)[0]) == "dice_cap: 5 ⇒ 4"
    assert four.revert(four.diff(five)[0], five) == five


@pytest.mark.parametrize(
    ("name", "meant"),
    [("Opn Fire", "Open Fire"), ("Artilery", "Artillery"), ("Broadsides", "Broadside")],
)
def test_a_misspelt_face_is_pointed_out(name, meant):
    assert meant in RULES.with_face(name, "Move 1").diff()[0].note


def test_a_misspelt_city_is_pointed_out_and_a_sequel_is_not():
    assert "Sangfroid" in RULES.with_city("Sangfriod", die="Aeres").diff()[0].note
    assert not RULES.with_face("Open Fire 2", "Move 1").diff()[0].note


def test_a_copy_cannot_take_a_name_in_use():
    with pytest.raises(CityscapeError, match="already a name of the City Biome 7"):
        RULES.copy_city("Aeres", "biome 6")


def test_a_card_cannot_be_renamed_over_another():
    with pytest.raises(CityscapeError, match="already a name of the face Pave"):
        RULES.rename_face("Raze", "Pave")
    with pytest.raises(CityscapeError, match="already a name of the City Aeres"):
        RULES.rename_city("Ericston", "Aeres")


def test_names_stay_text_in_the_display():
    assert "<b" not in RULES.with_face("<b&", "Move 1").diff()._repr_html_()


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("face", ["Open Fire", "Volley"]),
        ("face", ["Open Fire", "OPEN FIRE"]),
        ("face", ["Open Fire", "OPEN FIRE", "Volley"]),
        ("face", ["Evict", "Eviction", "Kick"]),
        ("face", ["Fusion", "Meltdown"]),
        ("city", ["Biome 7", "Biome 6", "Dome"]),
    ],
)
def test_a_new_name_is_one_change_either_way_and_one_line_of_a_file(kind, names, tmp_path):
    rules = RULES
    for old, new in itertools.pairwise(names):
        rules = getattr(rules, f"rename_{kind}")(old, new)
    assert [(c.field, c.before, c.after) for c in rules.diff()] == [("name", names[0], names[-1])]
    assert [(c.field, c.before, c.after) for c in RULES.diff(rules)] == [
        ("name", names[-1], names[0])
    ]
    assert rules.to_toml().count(" = ") <= 4
    rules.save(tmp_path / "mine.toml")
    assert Ruleset.load(tmp_path / "mine.toml") == rules
    assert getattr(rules, f"rename_{kind}")(names[-1], names[0]) == RULES


def test_two_new_names_for_one_printed_face_differ_only_in_the_name():
    volley, salvo = (RULES.rename_face("Open Fire", name) for name in ("Volley", "Salvo"))
    assert [str(change) for change in salvo.diff(volley)] == ["Face Salvo, name: Volley ⇒ Salvo"]
    assert salvo.revert(salvo.diff(volley)[0], volley) == volley


def test_an_alias_that_comes_with_a_new_name_is_a_change_of_its_own():
    data = RULES.rename_face("Open Fire", "Volley").to_data()
    data["faces"]["Volley"]["aliases"].append("Pew")
    assert [change.field for change in Ruleset.from_data(data).diff()] == ["name", "aliases"]


def test_a_face_may_take_a_name_that_another_has_given_up():
    data = RULES.to_data()
    data["faces"]["Evict"]["aliases"] = []
    rules = Ruleset.from_data(data).rename_face("Pave", "Eviction")
    assert {change.name for change in rules.diff()} == {"Evict", "Eviction", "Pave"}


def test_a_second_new_name_adds_no_line_of_aliases(tmp_path):
    (path := tmp_path / "gun.toml").write_text('extends="playtest-5"\nfaces.Howitzer.name="Gun"')
    edited = Ruleset.load("playtest-5").rename_face("Howitzer", "Gun")
    assert edited == Ruleset.load(path)
    assert "aliases" not in {change.field for change in (*edited.diff(), *RULES.diff(edited))}
    assert "aliases" not in {c.field for c in edited.rename_face("Gun", "Artillery").diff()}
    for rules in (edited, Ruleset.load("latest").rename_city("Biome 6", "Dome")):
        assert rules.to_toml().count(" = ") <= 4
