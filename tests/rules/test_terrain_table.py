"""Terrain as a part of a ruleset: its text, its files and its differences."""

import pickle

import pytest

from cityscape import Maps, Ruleset
from cityscape.board import editing
from cityscape.cardtext.parsing import parse_abilities
from cityscape.cardtext.terrain.reading import parse_terrain
from cityscape.errors import CityscapeError
from cityscape.rules import explain
from cityscape.table.terrain import Quality, shown, written

RULES = Ruleset.load()
RAMPART = "Spend 1: Place a Wall on an adjacent tile. Walls count as Mountains"
SWAMPY = RULES.with_terrain("Swamp", "S", "Spend 1 to leave").with_regions(
    ["S5 M 1 2 L S 4", *RULES.regions[1:]]
)


def read(text):
    return parse_terrain("Bog", "B", text, ["Mountain", "Lake"])


@pytest.mark.parametrize(
    ("text", "qualities"),
    [
        ("No effect", {}),
        ("Leaving a Bog costs 2", {Quality.LEAVE_COST: 2}),
        ("Pay 1 to enter or leave", {Quality.ENTER_COST: 1, Quality.LEAVE_COST: 1}),
        ("Costs 1 extra movement to enter", {Quality.ENTER_MOVES: 2}),
        ("Cannot be Developed or Surveyed", {Quality.DEVELOPED: 0, Quality.SURVEYED: 0}),
        ("Blocks movement and line of sight", {Quality.PASSABLE: 0, Quality.BLOCKS_SIGHT: 1}),
        ("Bog: Impassable, but can be Developed", {Quality.PASSABLE: 0, Quality.DEVELOPED: 1}),
        (
            "Developments here are worth +1 and cannot be taken over",
            {Quality.WORTH: 2, Quality.TAKEN: 0},
        ),
        (
            "No City may start here. Dice Surveyed here get -1",
            {Quality.STARTED_ON: 0, Quality.FIND: -1},
        ),
        (
            "Obstacle. Crashing into it deals 1 less Damage",
            {Quality.PASSABLE: 0, Quality.CRASH_CHANGE: -1},
        ),
    ],
)
def test_a_terrain_s_own_phrases(text, qualities):
    kind = read(text)
    assert (dict(kind.qualities), kind.abilities(), kind.text) == (qualities, (), text)


@pytest.mark.parametrize(
    ("text", "field", "abilities"),
    [
        ("Cities in a Bog cannot be Pushed", "here", "You cannot be Pushed"),
        ("Upgrades cost 1 less here", "here", "Upgrades cost 1 less"),
        ("Attacks from here have +1 Range", "here", "Its attacks have +1 Range"),
        ("Any City ending its turn here Charges 2", "here", "End of turn: Charge 2"),
        ("A City that starts its turn here does not Generate", "here", "You do not Generate"),
        (
            "A City that starts its turn here has +1 Move",
            "here",
            "At the start of your turn, you have +1 Move this turn",
        ),
        (
            "If you end your turn here, Charge 1 for each Development on a Lake",
            "here",
            "End of turn: Charge 1 for each Development on a Lake",
        ),
        ("Adjacent Cities have +1 Range", "beside", "+1 Range"),
        ("While you have a Development here, +1 dice cap", "owned", "+1 dice cap"),
        ("A City Pushed into it Charges 1", "on_crash", "When you crash, Charge 1"),
    ],
)
def test_what_happens_there_is_a_city_s_ability(text, field, abilities):
    kind = read(text)
    assert getattr(kind, field) == kind.abilities() == tuple(parse_abilities(abilities))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Spend 1 to leave quickly", "'quickly' is not understood"),
        ("Costs 1 extra to enter", "pips or hexes"),
        ("Cannot be crossed", "bar a City, or only stop it"),
        ("Cities have +1 Range", "acts only through a City"),
        ("End of turn: 1 Damage to all Cities within Range 2", "acts only through a City"),
        ("Worth 2. Worth 3", "goes against"),
        ("Worth 100", "from 0 to 99"),
        ("Crashing into it deals 1 more Damage", "no City crashes into an open hex"),
        ("Worth 2 if your score is at least 5", "cannot depend on the score"),
        ("Bogs are adjacent to each other for Range", "only for moves"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text, message):
    with pytest.raises(CityscapeError, match=message):
        read(text)


def test_every_quality_is_explained():
    kind = read("No effect")
    said = {explain(type(kind)("Bog", "B", "", ((it, 1),)))[0] for it in Quality}
    assert len(said) == len(Quality)


def test_the_usual_terrain_is_stored_as_before_and_any_other_as_format_2():
    assert ("terrain" in RULES.to_data(), RULES.to_data()["format"]) == (False, 1)
    assert RULES.with_terrain("Lake", "L", "Impassable") is RULES
    assert SWAMPY.to_data()["format"] == 2
    assert '[terrain.Swamp]\nletter = "S"\ntext = "Spend 1 to leave"' in SWAMPY.to_toml()


@pytest.mark.parametrize(
    "make",
    [
        lambda: SWAMPY.with_city("Aeres", abilities="Ignores Swamps"),
        lambda: RULES.with_terrain("Lake", "~", "Spend 1 to enter"),
        lambda: RULES.with_city("Aeres", abilities=[]).without_terrain("Mountain"),
        lambda: RULES.with_face("Rampart", RAMPART).with_face("Evict", "Remove an adjacent Wall"),
    ],
)
def test_terrain_survives_every_way_of_storing_merging_and_undoing(make, tmp_path):
    rules = make()
    rules.save(tmp_path / "mine.toml")
    assert Ruleset.load(tmp_path / "mine.toml") == Ruleset.from_data(rules.to_data()) == rules
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert RULES.change(dice_cap=5).change(rules.diff()) == rules.change(dice_cap=5)
    for _ in rules.diff():
        rules = rules.revert(rules.diff()[0]) if rules.diff() else rules
    assert rules == RULES


def test_a_new_letter_is_one_change_and_the_regions_follow():
    rules = SWAMPY.with_terrain("swamp", "q")
    assert str(rules.regions[0]) == "Q5 M 1 2 L Q 4"
    assert [str(it) for it in rules.diff(SWAMPY)] == ["Terrain Swamp, letter: S ⇒ Q"]


def test_an_obstacle_that_opens_by_a_likely_slip_gets_a_note():
    texts = ("Blocks attacks", "Impassable. Blocks attacks", "Spend 1 to enter")
    notes = [RULES.with_terrain("Lake", text=text).diff()[0].note for text in texts]
    assert ["can now enter" in note for note in notes] == [True, False, False]


def test_the_hexes_of_a_removed_terrain_become_plain():
    assert str(SWAMPY.without_terrain("Swamp").regions[0]) == "5 M 1 2 L 3 4"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: RULES.with_terrain("Lava", "L", "Impassable"), "Lake has the letter L"),
        (lambda: RULES.with_terrain("Lava", "V2", "Impassable"), "one letter"),
        (lambda: RULES.with_terrain("Lava"), "needs its letter and its text"),
        (lambda: RULES.with_terrain("Armor", "A", "Impassable"), "cards use it already"),
        (lambda: RULES.with_regions(["F5 M 1 2 L 3 4"] * 7), "holds 'F'"),
        (lambda: RULES.without_terrain("Lake"), "Sangfroid and the City Aeres name it"),
        (lambda: RULES.with_face("Dig", "Place a Swamp on an adjacent tile"), "no terrain of this"),
        (lambda: RULES.with_face("Dig", "Place a Lake here. It blocks attacks"), "every Lake hex"),
        (
            lambda: SWAMPY.with_terrain("Lake", text="Counts as a Swamp").with_terrain(
                "Swamp", text="Counts as a Lake"
            ),
            "Break that loop",
        ),
    ],
)
def test_a_ruleset_refuses_terrain_that_does_not_fit(edit, message):
    with pytest.raises(CityscapeError, match=message):
        edit()


def test_a_terrain_s_text_follows_its_new_name():
    rules = SWAMPY.with_terrain("Swamp", text="Swamps are adjacent to each other")
    renamed = editing.rename_terrain(rules, "Swamp", "Cave")
    assert (renamed.terrain["Cave"].joins, renamed.regions) == (("Cave",), rules.regions)


@pytest.mark.parametrize(
    ("before", "brush", "after"),
    [("3", "S", "S3"), ("S3", "S", "3"), ("S3", "3", "S"), ("S", "4", "S4"), ("S3", "M", "M")],
)
def test_open_terrain_and_a_number_share_a_hex(before, brush, after):
    shows, paint = (shown(it.rstrip("34"), int(it.lstrip("SM") or 0)) for it in (before, brush))
    assert written(editing.painted(SWAMPY._legend, shows, paint)) == after


def test_the_graph_and_the_figures_know_costs_worth_and_joins():
    rules = SWAMPY.with_terrain("Tunnel", "T", "Tunnels are adjacent to each other. Worth 2")
    rules = rules.with_regions(["S5 M S1 S2 L S3 S4"] * 5 + ["T5 M 1 2 L 3 4"] * 2)
    for seed in range(8):
        report = Maps(rules).one(seed)
        graph, figures = report.graph, report.figures
        ends = [name for name, facts in graph.nodes.items() if facts["terrain"] == "Tunnel"]
        assert [{a, b} for a, b, joined in graph.edges(data="joined") if joined] == [{*ends}]
        assert {graph.nodes[it]["worth"] for it in ends} == {2}
        assert {weight for *_, weight in graph.edges(data="weight")} == {1, 1.5, 2}
        assert figures["walk"] == len(report.walk) - 1 >= figures["toll"]
        assert (figures["chokepoints"], figures["narrowest_cut"]) == (
            len(report.chokepoints),
            len(report.cut),
        )
    assert "toll" not in Maps().one().figures


def test_a_terrain_s_name_and_letter_stay_text_in_drawings():
    rules = RULES.with_terrain("<b x", "<", "Worth 2").with_regions(["<5 M 1 2 L 3 4"] * 7)
    for drawn in (Maps(rules).one().picture(), rules._repr_html_()):
        assert "&lt;b x" in drawn
        assert "<b x" not in drawn
