"""What a clause of the user's own can read and change: the board, the chain, and its own words."""

import pytest
from support.invariants import check_table
from support.table import rules
from support.turns import Turns

from cityscape import CityscapeError, clause
from cityscape.rules import explain, parse_face

SPIKES = "Whenever you take Damage, deal 1 Damage to the attacker"


def played(function, *seats, ranged=False, **table):
    clause("Zap", ranged=ranged)(function)
    table = Turns(*seats, face="Range 1-3, Zap" if ranged else "Zap", **table).resolve()
    check_table(table.position, rules().settings)
    return table


def test_it_reads_the_board():
    seen = {}

    def look(city):
        there = city.board["e5"]
        seen.update(owner=there.owner.name, die=there.die, far=city.distance(there))
        seen.update(near=[(it.name, it.terrain) for it in city.tile.within(1) if it.terrain])
        seen.update(city=city.board["E6"].city == city.opponents[0], hexes=len(city.board))

    played(look, developed={"Blue": "E5"}, loose={"E5": 4}, lakes="E3")
    assert seen == {
        **{"owner": "Blue", "die": 4, "far": 1},
        **{"near": [("E3", "Lake")], "city": True, "hexes": 49},
    }


def test_it_changes_hexes_as_far_as_the_rules_allow():
    def change(city):
        board = city.board
        board["E5"].terrain = board["E6"].terrain = board["A4"].terrain = "Mountain"
        board["E3"].terrain = None
        board["D4"].die = board["E5"].die = 5
        board["D3"].track = True
        assert [board[at].develop() for at in ("F4", "F4", "E5")] == [True, False, False]
        assert [board["A4"].remove_development() for _ in range(2)] == [True, False]

    table = played(change, developed={"Blue": "A4"}, lakes="E3")
    assert (table.loose, table.tracks, table["Blue"].developments) == ({"D4": 5}, "D3", 0)
    assert table.reach() == "D3 D4 E3 F3 F4"


def test_it_moves_cities_only_onto_free_hexes():
    def hop(city, target):
        assert not city.move_to(target)
        assert not city.move_to("E3")
        assert city.move_to("A4")
        target.move_to("A5")

    assert played(hop, ranged=True, mountains="E3").where("Red", "Blue") == "A4 A5"
    fixed = played(hop, ranged=True, mountains="E3", blue="You cannot be moved by other Cities")
    assert fixed.where("Blue") == "E6"


def test_its_push_is_picked_hex_by_hex_and_can_crash():
    table = played(lambda city, target: target.push(2), ranged=True, mountains="E8")
    assert table.play("Push Blue to E7", "Push Blue to E8").pips("Blue") == 10


def test_it_reads_the_chain():
    seen = []

    @clause("Zap")
    def look(city):
        seen.append(([it.face for it in city.chain], city.side.number, city.by_arrow))

    table = Turns(face="Zap").fit("Red", "Highrise>2 | New" + " | Barriers" * 4)
    table.phases("council").play("roll 1", "resolve side 1", "resolve side 2")
    assert seen == [(["Highrise", "New"], 2, True)]


def test_its_damage_is_an_attack_that_its_city_deals():
    def hit(city, target):
        city.armor += target.damage(2)

    table = played(hit, ranged=True, red="+2 Damage", blue=f"You take 1 less Damage / {SPIKES}")
    assert (table.pips("Blue"), table["Red"].armor) == (9, 2)


def test_abilities_can_forbid_its_armor_and_its_draining():
    def leech(city, target):
        city.armor += 2 + target.drain(3)

    table = played(
        leech, ranged=True, red="You cannot gain Armor", blue="Your dice cannot be stolen"
    )
    assert (table["Red"].armor, table.pips("Blue")) == (0, 12)


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda city: city.board["Z9"], "no hex 'Z9'"),
        (lambda city: setattr(city.tile, "terrain", "Lak"), "Did you mean 'Lake'"),
        (lambda city: setattr(city.tile, "die", 7), "from 0 to 6"),
    ],
)
def test_a_bad_change_names_its_cause(function, advice):
    with pytest.raises(CityscapeError, match=advice):
        played(function)


def test_it_is_printed_and_explained_in_its_own_words():
    wording = "Flood the shore, and drown {n} of its pips"
    clause(wording, ranged=True, explanation="take {n} pips from it.")(lambda city, target, n: None)
    face = parse_face("Zap", "r2 flood the shore, and drown 3 of its pips ->")
    assert face.text == "Range 1-2, Flood the shore, and drown 3 of its pips, (→)"
    assert "one opponent 1 to 2 hexes away, and take 3 pips from it." in explain(face)[0]
