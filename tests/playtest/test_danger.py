"""Exact odds in a position: hand-worked cases, and the shortcuts against trying everything."""

import random
from fractions import Fraction

import pytest
from support.table import GRID, Table, at

from cityscape import CityscapeError, Playtest, Ruleset
from cityscape.playtest.danger.search import DangerSearch
from cityscape.playtest.overlays import danger_by_hex, range_by_hex, survey_by_hex
from cityscape.rules.cube import rotations

HARMLESS = " | ".join(["Barriers"] * 6)


def danger(table, at_least=None, rerolls=False, city=0):
    found = danger_by_hex(table.position, city, at_least, rerolls)
    return {GRID.names[place]: chance for place, chance in found}


def test_two_open_fires_hit_a_third_of_the_time_in_range_and_never_outside():
    odds = danger(Table("Red E4", "Blue E7").city_phase(), at_least=3)
    assert (odds["E4"], odds["E5"], odds["E3"]) == (Fraction(1, 3), Fraction(1, 3), 0)
    assert len(odds) == 7


def test_a_reroll_gives_a_second_chance():
    odds = danger(Table("Red E4", "Blue E7").city_phase(), at_least=3, rerolls=True)
    assert odds["E4"] == 1 - Fraction(2, 3) ** 2


def test_a_spent_reroll_gives_none():
    table = Table("Red E4", "Blue E7").city_phase()
    table["Blue"].rerolls = 0
    assert danger(table, at_least=3, rerolls=True)["E4"] == Fraction(1, 3)


def test_perishing_takes_both_opponents_when_one_hit_is_not_enough():
    table = Table("Red E4 [3]", "Blue E6 + Teal E2").city_phase()
    assert danger(table)["E4"] == Fraction(1, 9)


def test_the_pickup_and_the_armor_count():
    table = Table("Red E4 [1]", "Blue E6", loose={"E5": 2}).city_phase()
    assert (danger(table)["E4"], danger(table)["E5"]) == (Fraction(1, 3), 0)
    table["Red"].armor = 2
    assert (danger(table)["E4"], danger(table, 2)["E4"]) == (0, 0)
    assert danger(table, 1)["E4"] == Fraction(1, 3)


def test_the_opponents_generate_before_they_pay():
    table = Table("Red E4 [1]", "Blue E5 [1]", face="Spend 2: Range 1-2, 5 Damage")
    assert danger(table.fit("Blue", " | ".join(["New"] * 6)).city_phase())["E4"] == 1


def test_a_ram_into_a_mountain_is_certain():
    table = Table("Red E4", "Nautingham E5", mountains="E3").fit("Nautingham", HARMLESS)
    odds = danger(table.city_phase(), at_least=2)
    assert (odds["E4"], odds["D3"]) == (1, 0)


def test_ericston_moves_develops_and_brawls():
    table = Table("Red E4 no dice", "Ericston E7").fit("Ericston", HARMLESS).city_phase()
    assert (danger(table)["E4"], danger(table)["E3"]) == (1, 0)


def test_a_move_on_a_face_brings_the_next_face_into_range():
    die = "Pave>2,3 | Open Fire | Barriers | Barriers | Barriers | Barriers"
    table = Table("Red E4", "Blue E8").fit("Blue", die).city_phase()
    assert danger(table, at_least=3)["E4"] == Fraction(1, 6)


def test_an_empty_pile_does_not_end_the_turn_since_surveys_are_left_out():
    table = Table("Red E4", "Blue E7").city_phase()
    table.position.pile = 0
    assert danger(table, at_least=3)["E4"] == Fraction(1, 3)


def test_with_three_players_both_opponents_turns_count():
    table = Table("Red E4", "Blue E6", "Gold E2").city_phase()
    assert danger(table, at_least=6)["E4"] == Fraction(1, 9)


def test_in_the_opponents_turn_the_rolls_already_made_stand():
    table = Table("Blue E6", "Red E4").phases("council").play("roll 1")
    assert danger(table, at_least=3, city=1)["E4"] == 1


def test_it_leaves_the_position_alone_and_stops_when_cancelled():
    table = Table("Red E4", "Blue E6").city_phase()
    before, seen = table.position.key(), []
    for found in danger_by_hex(table.position, 0, 3, cancelled=lambda: len(seen) == 2):
        seen.append(found)
    assert (len(seen), table.position.key()) == (2, before)


@pytest.mark.parametrize("bad", [0, -1, 2.5, "3", 1000])
def test_the_damage_must_be_a_sensible_number(bad):
    with pytest.raises(CityscapeError, match="whole number from 1 to 999"):
        danger(Table("Red E4", "Blue E6").city_phase(), bad)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("Range 1, Push a City, 3 Damage to it", Fraction(1, 6)),
        ("Range 1, Push a City, 3 Damage", 0),
        ("Range 1, Push an ally, Range 1, 3 Damage", Fraction(1, 6)),
    ],
)
def test_an_effect_threatens_only_whom_its_card_names(text, chance):
    table = Table("Red E4", "Blue E5", face=text).fit("Blue", "New" + " | Barriers" * 5)
    assert danger(table.city_phase(), at_least=3)["E4"] == chance


def crowded_table(seed):
    """Real Cities close together, with few pips, any faces, and obstacles and track about."""
    rng, rules = random.Random(seed), Ruleset.load()
    near = sorted(GRID.names, key=lambda name: GRID.distance(at("E5"), at(name)))[:19]
    rng.shuffle(near)
    names = rng.sample(list(rules.cities), 4)
    placed = [f"{name} {near.pop()} [{rng.randint(1, 2)}]" for name in names]
    placed[0] += f"[{rng.randint(1, 3)}]"
    seats = rng.choice(
        [[placed[:2], placed[2:]], [placed[:1], placed[2:]], [placed[:2], placed[3:]]]
    )
    table = Table(
        *map(" + ".join, seats),
        mountains=" ".join(near[:4]),
        lakes=" ".join(near[4:7]),
        tracks=" ".join(near[7:10] + [text.split()[-2] for text in placed[:2]]),
    )
    for city in table.position.cities:
        kinds = [rng.choice(list(rules.faces.values())) for _ in range(2)]
        faces = [*kinds, *[rules.face(rng.choice(["Barriers", "Open Fire"])) for _ in range(4)]]
        towards = [rng.choice(rotations(f.arrows, side)) for side, f in enumerate(faces, 1)]
        sides = zip(faces, (",".join(map(str, to)) for to in towards), strict=True)
        table.fit(city.rules.name, "|".join(f.name + (to and f">{to}") for f, to in sides))
    table.position.cities[0].armor = rng.choice([0, 0, 2])
    return table.city_phase(), rng.choice([0, 1, 2, 3, 4, 5]), rng.random() < 0.3


def both_ways(seed):
    table, at_least, rerolls = crowded_table(seed)
    position = table.position
    return [
        DangerSearch(position, 0, at_least, rerolls, lambda: False, shortcuts).chance(
            position.clone()
        )
        for shortcuts in (True, False)
    ]


# Seeds whose answer is neither 0 nor 1, and which are quick to search in full.
@pytest.mark.parametrize("seed", [17, 25, 33, 36, 39, 51, 53, 54, 61, 67, 69, 71, 87, 90, 94, 98])
def test_the_shortcuts_change_no_answer(seed):
    quick, thorough = both_ways(seed)
    assert 0 < quick == thorough < 1


def test_range_shows_sangfroids_bonuses_and_aeres_cover():
    table = Table("Sangfroid E2", "Aeres E6").city_phase()
    found = {GRID.names[place]: damage for place, damage in range_by_hex(table.position, 0).items()}
    assert [found.get(f"E{column}") for column in range(2, 8)] == [None, 3, 3, 4, None, None]
    assert found["D5"] == 4


def test_the_survey_overlay_follows_each_number_to_its_hex():
    table = Table("Red E2", "Blue A4", numbers={1: "E4 E6", 2: "D3 F3"}).city_phase()
    found = {
        GRID.names[place]: chance for place, chance in survey_by_hex(table.position, 0).items()
    }
    assert (found["E4"], found["F3"], found["E3"]) == (Fraction(1, 6),) * 3
    assert "E6" not in found
    assert found["C8"] == Fraction(1, 2)  # no 3, 4 or 5 is left, so the farthest takes them


def test_playtest_8s_charge_is_far_safer_than_fleeing():
    odds = Playtest.load("playtest-8-charge").go_to(0).danger("Cassandra")
    assert (odds["C4"], odds["C8"]) == (1 - Fraction(2, 6) ** 2, Fraction(1, 6) ** 2)
    assert list(odds.to_frame()["exactly"]) == sorted(odds.values())
    assert ">8/9<" in odds._repr_svg_()
