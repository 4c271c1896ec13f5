"""The order of a turn, the allies' shared turn, Move, Develop and Upgrade."""

import pytest
from support.table import Table

RICH = "[6][6][6]"


def test_the_quickstart_turn():
    table = Table("Red E4", "Blue E8", numbers={2: "E2"}).begin()
    phases = []
    for text in ["Generate", "Survey rolls 2", "Survey finds [5]", "roll 2", "resolve side 2"]:
        phases.append(table.state.phase())
        table.play(text)
    assert phases == ["Generate", "Survey", "Survey", "Council", "Council"]
    assert (table.dice("Red"), table.loose, table["Red"].armor) == ("[5][4][2]", {"E2": 5}, 3)
    assert table.state.phase() == "City Phase"
    table.play("End turn")
    assert (table.state.actor(), table.state.phase()) == (1, "Generate")


def test_only_the_seat_in_turn_generates():
    table = Table("Red E4 + Pink E2", "Blue E8").begin().play("Generate")
    assert [table.dice(name) for name in ("Red", "Pink", "Blue")] == [
        "[5][4][2]",
        "[5][4][2]",
        "[4][3][1]",
    ]


def test_the_phases_follow_the_setting():
    table = Table("Red E4", "Blue E8", phases=("survey", "generate"), numbers={1: "E2"}).begin()
    table.play("Survey rolls 1", "Survey finds [1]", "Generate")
    assert table.state.phase() == "City Phase"


def test_allies_both_survey_and_both_roll_before_anything_resolves():
    table = Table("Red E4 + Pink E2", "Blue E8", numbers={1: "C2", 2: "G2"}).begin()
    table.play("Generate", "Red: Survey rolls 1", "Red: Survey finds [3]")
    table.play("Pink: Survey rolls 2", "Pink: Survey finds [3]", "Red: roll 2", "Pink: roll 5")
    assert table.legal("resolve") == ["resolve side 2 (Barriers)", "resolve side 5 (Barriers)"]


def test_a_city_may_move_before_its_ally_resolves_but_not_before_its_own_chain():
    table = Table("Red E4 + Pink E2", "Blue E8").phases("council")
    table.play("Red: roll 2", "Pink: roll 2")
    assert not table.can("move")
    table.play("Red: resolve")
    assert table.can("Red: move")
    assert not table.can("Pink: move")
    assert not table.can("End turn")


def test_allies_interleave_whole_faces():
    table = Table("Red E4 + Pink E2", "Blue E8").fit("Red", "Recycle>2" + " | Barriers" * 5)
    table.phases("council").play("Red: roll 1", "Pink: roll 2", "Red: resolve")
    assert table.legal("Pink") == []
    table.play("Charge [1] by 2", "Pink: resolve", "Red: resolve side 2")
    assert (table["Red"].armor, table["Pink"].armor) == (3, 3)


def test_allies_pick_up_before_end_of_turn_abilities():
    table = Table("Aeres E4 no dice + Pink E2", "Blue E8", loose={"E4": 3, "E2": 2})
    table.city_phase().play("End turn")
    assert (table.dice("Aeres"), table.dice("Pink")) == ("[2]", "[4][3][2][1]")


def test_three_players_take_turns_in_rotation_and_are_all_opponents():
    table = Table("Red E4", "Blue E5", "Gold E3", phases=()).roll("Open Fire")
    assert table.legal() == ["attack Blue for 3 Damage", "attack Gold for 3 Damage"]
    table.play("attack Gold")
    turns = [(table.play("End turn").state.actor(), table.position.round()) for _ in range(4)]
    assert turns == [(1, 1), (2, 1), (0, 2), (1, 2)]


def test_a_move_goes_to_a_touching_hex_with_no_city_and_no_obstacle():
    table = Table("Red E4 + Pink E3", "Blue E5", mountains="D3", lakes="F3", loose={"F4": 2})
    assert table.city_phase().reach("Red: move") == "D4 F4"


@pytest.mark.parametrize(
    "order", [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]
)
def test_move_develop_and_upgrade_come_in_any_order_once_each(order):
    deeds = [
        ["move to E5"],
        ["Develop", "Spend 3 from [6]"],
        ["Upgrade", "take Artillery", "attach to side 1", "Spend 5 from [6]"],
    ]
    table = Table("Red E4 [6][6][6][4]", "Blue E8").city_phase()
    for deed in order:
        table.play(*deeds[deed])
    assert (table.legal(), table.dice("Red")) == (["End turn"], "[6][4][3][1]")


def test_each_ally_has_its_own_move_and_gets_it_back_next_turn():
    table = Table("Red E4 + Pink E2", "Blue E8", phases=()).city_phase().play("Red: move to E5")
    assert table.can("Pink: move")
    assert table.play("End turn", "End turn").can("Red: move")


@pytest.mark.parametrize(("settings", "left"), [({}, "[3]"), ({"develop_cost": 2}, "[4]")])
def test_develop_costs_3_and_claims_the_citys_hex(settings, left):
    table = Table("Red E4 [6]", "Blue E8", **settings).city_phase()
    assert table.legal("Develop") == ["Develop E4"]
    table.play("Develop")
    assert (table.owner("E4"), table.dice("Red")) == ("Red", left)


@pytest.mark.parametrize(("settings", "left"), [({}, "[2]"), ({"takeover_cost": 5}, "[1]")])
def test_an_opponents_tile_costs_4_and_its_token_is_replaced(settings, left):
    table = Table("Red E4 [6]", "Blue E8", developed={"Blue": "E4"}, **settings)
    table.city_phase().play("Develop")
    assert (table.owner("E4"), table.dice("Red"), table["Blue"].developments) == ("Red", left, 0)


@pytest.mark.parametrize(
    "hindrance",
    [
        {"developed": {"Red": "E4"}},
        {"developed": {"Pink": "E4"}},
        {"developed": {"Blue": "E4"}, "takeover_cost": "never"},
        {"mountains": "E4"},
        {"lakes": "E4"},
        {"develop_cost": 7},
    ],
)
def test_where_a_city_cannot_develop(hindrance):
    table = Table("Red E4 [6] + Pink E2", "Blue E8", **hindrance).city_phase()
    assert not table.can("Red: Develop")


def test_a_die_or_a_track_does_not_hinder_developing_and_stays():
    table = Table("Red E4 [6]", "Blue E8", loose={"E4": 2}, tracks="E4").city_phase()
    table.play("Develop")
    assert (table.owner("E4"), table.loose, table.tracks) == ("Red", {"E4": 2}, "E4")


def test_a_city_may_develop_beside_itself_under_the_switch():
    table = Table("Red E4", "Blue E5", lakes="D3 D4", develop_adjacent=True).city_phase()
    assert table.reach("Develop") == "E3 E4 F3 F4"


def upgrade(table, face, side):
    return table.play("Upgrade", f"take {face}", f"attach to side {side}")


@pytest.mark.parametrize(("settings", "left"), [({}, "[1]"), ({"upgrade_cost": 6}, "no dice")])
def test_an_upgrade_costs_5_and_replaces_one_side(settings, left):
    table = upgrade(Table("Red E4 [6]", "Blue E8", **settings).city_phase(), "Broadside", 2)
    assert table.dice("Red") == left
    assert [side.face.name for side in table["Red"].sides[:3]] == [
        "Open Fire",
        "Broadside",
        "Stockpile",
    ]


@pytest.mark.parametrize(
    ("dice", "settings"),
    [("[3][1]", {}), (RICH, {"upgrade_cost": "never"}), (RICH, {"face_supply": 0})],
)
def test_an_upgrade_needs_its_price_and_a_face(dice, settings):
    assert not Table(f"Red E4 {dice}", "Blue E8", **settings).city_phase().can("Upgrade")


def test_the_pile_offers_the_twelve_common_faces():
    table = Table(f"Ericston E4 {RICH}", "Blue E8").city_phase().play("Upgrade")
    glossary = "Open Fire, Barriers, Stockpile, Secondaries, Artillery, Broadside, Highrise, Evict"
    assert table.legal() == sorted(
        f"take {name}" for name in f"{glossary}, Recycle, Raze, Pave, Support".split(", ")
    )


def test_the_pile_holds_four_of_each_and_a_replaced_face_joins_it():
    table = upgrade(Table(f"Red E4 {RICH}", "Blue E8").city_phase(), "Broadside", 2)
    assert [table.supply(face) for face in ("Broadside", "Barriers", "Stockpile")] == [3, 5, 4]


def test_all_cities_share_one_supply():
    table = Table(f"Red E4 {RICH}", f"Blue E8 {RICH}", face_supply=1, phases=()).city_phase()
    upgrade(table, "Broadside", 2).play("End turn", "Upgrade")
    assert not table.can("take Broadside")


@pytest.mark.parametrize(
    ("face", "ways"),
    [
        ("Highrise", ["2", "3", "4", "5"]),
        ("Support", ["2 and 5", "3 and 4"]),
        ("Pave", ["2 and 3", "2 and 4", "3 and 5", "4 and 5"]),
    ],
)
def test_a_face_is_attached_in_any_rotation_and_never_points_at_the_opposite_side(face, ways):
    table = Table(f"Red E4 {RICH}", "Blue E8").city_phase().play("Upgrade", f"take {face}")
    assert table.legal("side 1") == [f"attach {face} to side 1 towards {way}" for way in ways]


def test_upgrading_the_side_that_faces_up_resolves_nothing():
    table = Table("Red E4 [6]", "Blue E8").roll("Open Fire")
    upgrade(table, "Barriers", 1)
    assert (table["Red"].armor, table.can("resolve")) == (0, False)


def after_buying(sides, **settings):
    table = Table(f"Sangfroid E4 {RICH}", "Blue E8", upgrade_cost=0, phases=(), **settings)
    table.city_phase()
    for side in sides:
        upgrade(table, "Artillery", side).play("End turn", "End turn")
    return table


@pytest.mark.parametrize(
    ("sides", "settings", "offered"),
    [
        ([1, 2], {}, False),
        ([1, 2], {"unique_faces": True}, True),
        ([1], {"unique_faces": True}, False),
        ([1, 1], {"unique_faces": True}, False),
        ([], {"unique_faces": True, "unique_requires": 0}, True),
    ],
)
def test_a_unique_face_needs_the_switch_and_two_bought_faces(sides, settings, offered):
    table = after_buying(sides, **settings).play("Upgrade")
    assert table.can("take Cloud Breaker") == table.can("take Tracking Shot") == offered
    assert not table.can("take Fusion")


def test_a_city_takes_one_unique_face_ever_and_it_never_joins_the_pile():
    table = upgrade(after_buying([1, 2], unique_faces=True), "Cloud Breaker", 3)
    upgrade(table.play("End turn", "End turn"), "Barriers", 3)
    assert len(table.play("End turn", "End turn", "Upgrade").legal()) == 12


def test_what_a_face_sets_off_belongs_to_the_council():
    table = Table("Red E4 + Pink E2", "Blue E8", face="Range 1-3, Give another City Charge 1")
    assert table.roll("New").can("Pink: Charge")
    assert table.state.phase() == "Council"
