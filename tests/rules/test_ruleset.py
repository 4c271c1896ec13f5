"""The rulebook as data, and edits to it from Python."""

import json
import pickle
import re
import tomllib
from collections import Counter
from importlib.resources import files

import pytest
from support.table import LAKE, MOUNTAIN

from cityscape.effects.armor import Armor
from cityscape.errors import CityscapeError
from cityscape.rules import Layout, Region, Ruleset, ability_text, format_die

RULES = Ruleset.load()


@pytest.mark.parametrize(
    ("city", "counts", "pairs"),
    [
        ("Ericston", (2, 2, 2), 3),
        ("Biome 7", (1, 2, 3), 2),
        ("Sangfroid", (3, 1, 2), 2),
        ("Nautingham", (2, 2, 2), 3),
        ("Aeres", (2, 3, 1), 2),
        ("The Cassandra", (3, 2, 1), 2),
    ],
)
def test_starting_dice_have_like_faces_opposite(city, counts, pairs):
    names = [side.face.name for side in RULES.city(city).die]
    assert tuple(map(names.count, ("Open Fire", "Barriers", "Stockpile"))) == counts
    assert sum(names[at] == names[5 - at] for at in range(3)) == pairs


def test_each_region_has_a_mountain_and_a_lake_that_do_not_touch():
    omitted = Counter()
    for region in RULES.regions:
        ring = region.hexes[1:]
        assert abs(ring.index(MOUNTAIN) - ring.index(LAKE)) in {2, 3, 4}
        assert len(set(region.hexes)) == 7
        omitted.update(set(range(1, 7)) - set(region.hexes))
    assert sorted(omitted.values()) == [1, 1, 1, 1, 1, 2]


def test_flower_starts_are_opposite_for_two_and_alternate_for_three():
    flower = RULES.layout("Flower")
    for starts in (flower.two_starts, flower.three_starts):
        centres = [flower.centres[at] for at in starts]
        assert (0, 0) not in centres
        assert [sum(axis) for axis in zip(*centres, strict=True)] == [0, 0]


def test_shipped_card_text_is_the_printed_form():
    def shipped(name):
        return tomllib.loads(files("cityscape.data").joinpath(name).read_text("utf-8"))

    for name, entry in shipped("faces/glossary.toml")["faces"].items():
        assert RULES.face(name).text == (entry if isinstance(entry, str) else entry["text"])
    for name, entry in shipped("cities/cards.toml")["cities"].items():
        assert list(map(ability_text, RULES.city(name).abilities)) == entry["abilities"]


def test_names_are_loose_and_have_aliases():
    assert RULES.face("barrier").name == "Barriers"
    assert RULES.face("EVICTION").name == "Evict"
    assert RULES.city("biome6").name == "Biome 7"
    with pytest.raises(CityscapeError, match="Did you mean 'Nautingham'"):
        RULES.city("Nottingham")


def test_shipped_rulesets_are_read_once():
    assert Ruleset.load("Rulebook") is RULES
    assert Ruleset.load(RULES) is RULES
    with pytest.raises(CityscapeError, match="Did you mean 'rulebook'"):
        Ruleset.load("rulebok")


def test_rulesets_are_equal_by_content():
    changed = RULES.change(dice_cap=5)
    assert (changed.settings.dice_cap, RULES.settings.dice_cap) == (5, 6)
    assert changed != RULES
    assert changed.name == "rulebook (edited)"
    assert {RULES: "found"}[changed.change(dice_cap=6)] == "found"


def test_a_ruleset_cannot_be_changed_in_place():
    with pytest.raises(TypeError):
        RULES.faces["Zap"] = RULES.face("Omni")
    with pytest.raises(AttributeError):
        RULES.name = "mine"
    RULES.to_data()["settings"]["starting_dice"].clear()
    assert RULES.change(rerolls=2).settings.starting_dice == (4, 3, 1)


def test_a_ruleset_survives_json_and_pickle():
    rules = RULES.with_face("Zap", "2 armor ->").with_city(
        "Ferrovia",
        die="Zap>2|Barriers|Omni>1,2,5|Barriers|Barriers|Barriers",
        unique_faces={"Jolt": "Charge 3"},
    )
    for copy in (
        Ruleset.from_data(json.loads(json.dumps(rules.to_data()))),
        pickle.loads(pickle.dumps(rules)),
    ):
        assert (copy, copy.name, copy.cities) == (rules, rules.name, rules.cities)
        assert copy.face("barrier").name == "Barriers"


@pytest.mark.parametrize(
    "data", [None, [], {}, {"format": 3}, {"extends": "rulebook"}, {"faces": 3}]
)
def test_stored_data_must_be_a_whole_ruleset(data):
    with pytest.raises(CityscapeError):
        Ruleset.from_data(data)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dice_capp": 5}, "Unknown setting 'dice_capp'. Did you mean 'dice_cap'?"),
        ({"dice_cap": "many"}, "dice_cap must be a whole number, not 'many'."),
        ({"dice_cap": True}, "dice_cap must be a whole number, not 'true'."),
        ({"develop_cost": 2.5}, "develop_cost must be a whole number, not 2.5."),
        ({"upgrade_cost": -1}, "upgrade_cost must be 'never' or at least 0, not -1."),
        ({"shortfall": "highest"}, "shortfall must be 'lowest' or 'chosen', not 'highest'."),
        ({"starting_dice": [4, 7]}, "Item 2 of starting_dice must be at most 6, not 7."),
        ({"phases": ["survey", "survey"]}, "phases: name each phase at most once."),
        ({"cities_per_seat": 5}, "cities_per_seat must be at most 4"),
        ({"resource_dice": 15}, "takes 16 resource dice, and resource_dice is 15"),
        ({"dice_cap": 2}, "Cities start with 3 dice, and dice_cap is 2."),
        ({"layout": "stripe"}, "Did you mean 'strip'?"),
        ({"three_player_layout": "strip"}, "has no three_starts"),
    ],
)
def test_an_impossible_setting_is_refused(settings, message):
    with pytest.raises(CityscapeError, match=re.escape(message)):
        RULES.change(**settings)


def test_fixed_words_are_free_in_letter_case():
    settings = RULES.change(
        layout="FLOWER", perished_score="Half-Down", phases=["Council"]
    ).settings
    assert (settings.layout, settings.perished_score) == ("flower", "half down")
    assert settings.phases == ("council",)


def test_a_new_face_joins_the_upgrade_pile():
    rules = RULES.with_face("Zap", "2 armor")
    assert rules.common_faces[-1].name == list(rules.faces)[12] == "Zap"
    assert "Zap" not in RULES.faces


def test_an_edited_face_reaches_every_city():
    rules = RULES.with_face("barrier", "+4 Armor, (→)").with_face("Omni", "Charge 1")
    side = rules.city("Sangfroid").die[4]
    assert (side.face.name, side.face.clauses, side.towards) == ("Barriers", (Armor(4),), (1,))
    assert rules.city("Nautingham").unique_faces[0].text == "Charge 1"
    assert len(rules.common_faces) == 12


@pytest.mark.parametrize("name", ["", "a|b", "a>b", "x" * 61, "a\0", None, ["Zap"]])
def test_a_name_must_fit_the_die_notation(name):
    with pytest.raises(CityscapeError):
        RULES.with_face(name, "Charge 1")


def test_a_city_can_be_added_from_the_parts_of_another():
    aeres = RULES.city("Aeres")
    rules = RULES.with_city(
        "Ferrovia",
        die=aeres.die,
        abilities=[aeres.abilities[0], "when damaged charge 1"],
        unique_faces=aeres.unique_faces,
    )
    city = rules.city("ferrovia")
    assert (format_die(city.die), city.unique_faces) == (format_die(aeres.die), aeres.unique_faces)
    assert ability_text(city.abilities[1]) == "When damaged: Charge 1"


def test_editing_a_city_keeps_what_is_not_given():
    rules = RULES.with_city("aeres", unique_faces={"Dive": "Move 3"})
    assert rules.city("Aeres").abilities == RULES.city("Aeres").abilities
    assert "Burners" not in rules.faces
    assert rules.common_faces == RULES.common_faces


def test_a_new_city_needs_a_die():
    with pytest.raises(CityscapeError, match=r"Did you mean 'Aeres'.*needs a die"):
        RULES.with_city("Aeris", abilities=[])


def test_names_stay_text_in_the_display():
    html = RULES.with_face("<script x", "Charge 1")._repr_html_()
    assert "&lt;script x" in html
    assert "<script" not in html


def test_a_region_reads_back():
    assert Region.parse("5,m,1,2,l,3,4") == Region((5, MOUNTAIN, 1, 2, LAKE, 3, 4))
    assert str(Region.parse("5M12L34")) == "5 M 1 2 L 3 4"
    for text, message in (("5 M 1", "has 3 hexes"), ("7 M 1 2 L 3 4", "holds '7'")):
        with pytest.raises(CityscapeError, match=message):
            Region.parse(text)


@pytest.mark.parametrize(
    ("centres", "starts", "message"),
    [
        (((0, 0), (2, 0)), (0, 1), "overlap"),
        (((0, 0), (3, -1), (9, 9)), (0, 1), r"\[9, 9\] is not connected"),
        (tuple((3 * n, -n) for n in range(31)), (0, 1), "from 2 to 30"),
        (((0, 0), (3, -1)), (0, 2), "2 different numbers from 0 to 1"),
        (((0, 0), (3, -1)), (1, 1), "2 different numbers from 0 to 1"),
    ],
)
def test_an_impossible_layout_is_refused(centres, starts, message):
    with pytest.raises(CityscapeError, match=message):
        Layout("mine", centres, starts).check()
