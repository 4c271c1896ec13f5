"""Settings and supplies that format 1 lacks: how they are typed, stored, compared and printed."""

import pytest

from cityscape import CityscapeError, Die, Ruleset
from cityscape.balance.studies.typed import read_values
from cityscape.engine.translate import table_rules
from cityscape.rules.printing.kit import PrintKit
from cityscape.rules.printing.reminders import terms_card, turn_card
from cityscape.rules.printing.sizes import CUBE, Sizes
from cityscape.rules.settings import FORMERLY, SETTINGS

RULES = Ruleset.load()
SCARCE = RULES.with_face("Secondaries", supply=1)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("tie_breaks", "Pips, later seat", ("pips", "later seat")),
        ("tie_breaks", "[dice, Earlier-Seat]", ("dice", "earlier seat")),
        ("tie_breaks", "none", ()),
        ("first_seat_skips", "Generate", ("generate",)),
        ("second_seat_dice", "[4][3][2]", (4, 3, 2)),
        ("second_seat_dice", "6", (6,)),
        ("second_seat_dice", "Usual", "usual"),
    ],
)
def test_a_list_reads_alike_in_python_and_in_the_forge(name, typed, value):
    for given in (typed, SETTINGS[name].read(typed)):
        assert getattr(RULES.change(**{name: given}).settings, name) == value


def test_a_sweep_takes_lone_items_and_lists():
    found = [
        RULES.change(tie_breaks=it) for it in read_values("none, later seat, [dice, later seat]")
    ]
    assert [it.settings.tie_breaks for it in found] == [(), ("later seat",), ("dice", "later seat")]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tie_breaks": "pipz"}, "must be 'pips', 'dice'"),
        ({"first_seat_dice": [7]}, "dice from 1 to 6"),
        ({"first_seat_dice": True}, "dice from 1 to 6"),
        ({"third_seat_dice": [1] * 7}, "shorten third_seat_dice"),
        ({"second_seat_dice": [1] * 6, "resource_dice": 21}, "takes 22 resource dice"),
        ({"second_seat_points": 5, "target_score": 5}, "would start at the target"),
    ],
)
def test_what_cannot_be_played_is_refused(settings, message):
    with pytest.raises(CityscapeError, match=message):
        RULES.change(**settings)


def test_data_that_format_1_can_hold_names_nothing_newer():
    data = RULES.change(dice_cap=5).to_data()
    assert data["format"] == 1
    assert not {*data["settings"], *data["reasons"]} & set(FORMERLY)
    assert all(list(face) == ["text", "aliases"] for face in data["faces"].values())
    assert "our own cure" in Ruleset.from_data(data).reasons["finish_round"]


@pytest.mark.parametrize(
    "rules",
    [
        RULES.change(finish_round=True, second_seat_dice=[5], tie_breaks="later seat"),
        RULES.with_reason("finish_round", "Too slow."),
        RULES.with_reason("finish_round", ""),
        SCARCE.with_face("Zap", "+1 Armor", supply=0),
    ],
)
def test_anything_newer_is_stored_whole_as_format_2(rules, tmp_path):
    rules.save(tmp_path / "mine.toml")
    assert (rules.to_toml()[:11], rules.to_data()["format"]) == ("format = 2\n", 2)
    for read in (Ruleset.load(tmp_path / "mine.toml"), Ruleset.from_data(rules.to_data())):
        assert (read, read.reasons) == (rules, rules.reasons)


def test_each_later_setting_changes_the_reminder_cards():
    def cards(settings):
        return repr([turn_card(settings), terms_card(settings)])

    usual = cards(RULES.settings)
    for name in FORMERLY:
        other = RULES.settings.model_copy(update={name: SETTINGS[name].around(RULES)[-1]})
        if other == RULES.settings:
            other = RULES.settings.model_copy(update={name: False})
        assert cards(other) != usual, name
    assert "{" not in usual


def test_a_face_keeps_its_own_supply_until_it_is_given_the_usual():
    rules = SCARCE.change(face_supply=6).with_face("Secondaries", "+1 Armor")
    rules = rules.rename_face("Secondaries", "Guns")
    assert (rules.supply["Guns"], rules.supply["Pave"]) == (1, 6)
    assert rules.with_face("Guns", supply="usual").supply["Guns"] == 6
    assert rules.without_face("Guns").with_face("Guns", "+1 Armor").supply["Guns"] == 6


def test_a_supply_is_compared_merged_and_undone():
    (change,) = SCARCE.diff()
    assert str(change) == "Face Secondaries, supply: usual ⇒ 1"
    assert SCARCE.revert(change) == RULES
    other = RULES.with_face("Secondaries", "+1 Armor")
    assert other.change(SCARCE.diff()) == other.with_face("Secondaries", supply=1)
    assert other.change(SCARCE.diff()).change(RULES.diff(SCARCE)) == other


@pytest.mark.parametrize(
    ("name", "supply", "message"),
    [("Omni", 2, "unique face"), ("Pave", 100, "at most 99"), ("Zap", 1, "needs its text")],
)
def test_a_supply_that_cannot_be_is_refused(name, supply, message):
    with pytest.raises(CityscapeError, match=message):
        RULES.with_face(name, supply=supply)


def test_the_pile_the_print_and_the_best_die_follow_a_faces_supply():
    at = list(RULES.faces).index("Secondaries")
    assert table_rules(SCARCE).supply[at : at + 2] == [1, 4]
    faces = PrintKit(SCARCE, Sizes.checked(CUBE)).whole()[0][0]
    assert [copies for _, copies in faces.pieces[at : at + 2]] == [1, 4]
    best = [
        Die.parse("Biome 7", it).optimize(3, {"damage": 1}, faces="Secondaries")[0].die
        for it in (RULES, SCARCE)
    ]
    assert [str(die).count("Secondaries") for die in best] == [3, 1]


SHEET = "Name,Qty,Text\nA,x2,move 1\nB,0,move 2\nSecondaries,,+1 Armor\nOmni,3,+1 Armor\n"


def test_a_sheets_quantity_column_gives_each_supply():
    remarks = []
    rules = SCARCE.with_sheet(SHEET.encode(), remark=remarks.append)
    assert [rules.supply[it] for it in ("A", "B", "Secondaries")] == [2, 0, 4]
    assert remarks == ["A unique face is not in the pile. No quantity was read for 'Omni'."]
    assert RULES.with_sheet(rules.faces_sheet("xlsx")) == rules
    with pytest.raises(CityscapeError, match="row 2: the quantity 'lots' is no whole number"):
        RULES.with_sheet(SHEET.replace("x2", "lots").encode())


def test_saving_over_a_sheet_changes_only_the_quantities_that_differ(tmp_path):
    (path := tmp_path / "faces.csv").write_text(SHEET, encoding="utf-8")
    RULES.with_sheet(path, remark=str).with_face("B", supply=7).save_faces(path)
    rows = [
        line.split(",")[:2]
        for line in path.read_text(encoding="utf-8-sig").replace('"', "").splitlines()
    ]
    assert rows[:5] == [
        ["Name", "Qty"],
        ["A", "x2"],
        ["B", "7"],
        ["Secondaries", ""],
        ["Omni", "3"],
    ]


def test_a_ruleset_with_no_supplies_leaves_a_sheets_quantities_alone(tmp_path):
    (path := tmp_path / "faces.csv").write_text("Name,Text,Qty\nPave,move 1,9\n", encoding="utf-8")
    RULES.save_faces(path)
    assert RULES.with_sheet(path).supply["Pave"] == 9
