"""The rulesets of the nine playtests, `latest` and `3v3`."""

from itertools import permutations

import pytest
from support.table import Table, damage_by_distance

from cityscape import Maps, Ruleset, simulate
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck

PLAYTESTS = [f"playtest-{number}" for number in range(1, 10)]
VERSIONS = [*PLAYTESTS, "rulebook", "latest", "3v3"]


def playtest(number):
    return Ruleset.load(f"playtest-{number}")


def table(number, first="Nautingham E4", second="Biome 7 E8", **pieces):
    return Table(first, second, ruleset=playtest(number), **pieces)


def played_in(test):
    """The playtests of whose number this is true."""
    return [number for number in range(1, 10) if test(number)]


@pytest.mark.parametrize("bot", ["random", "heuristic"])
@pytest.mark.parametrize("name", VERSIONS)
def test_bots_play_each_version_to_its_end(name, bot):
    games = simulate(None, rules=name, bots=bot, games=4, seed=1, jobs=1).to_frame()
    assert games.filter(like="Ending", axis=0)["games"].sum() == 4
    assert games.loc["Time-out", "games"] == 0


def test_any_two_versions_differ_in_a_line_for_each_change():
    for old, new in permutations(VERSIONS, 2):
        changes = Ruleset.load(new).diff(old)
        title, *lines = str(changes).splitlines()
        assert title.endswith(f"from {old}")
        assert len(lines) == len(changes) > 0
        assert not any(change.note or change.before == change.after for change in changes)


def test_latest_is_the_rulebook_with_a_cap_of_5_and_biome_6():
    changes = [str(change) for change in Ruleset.load("latest").diff()]
    assert changes == ["dice_cap: 6 ⇒ 5", "City Biome 6, name: Biome 7 ⇒ Biome 6"]


@pytest.mark.parametrize(
    ("face", "first", "last"),
    [
        ("Big Laser", 2, 2),
        ("Howitzer", 2, 5),
        ("Agile", 3, 5),
        ("Conversion", 3, 5),
        ("Stockpile", 3, 9),
        ("Broadside", 3, 9),
        ("Raze", 5, 9),
        ("Artillery", 6, 9),
        ("Support", 7, 9),
    ],
)
def test_a_face_is_there_from_its_changelog_until_it_retires(face, first, last):
    assert played_in(lambda n: face in playtest(n).faces) == list(range(first, last + 1))


@pytest.mark.parametrize(
    ("name", "cities", "regions"), [("playtest-1", 2, 6), ("playtest-6", 4, 7), ("3v3", 6, 10)]
)
def test_the_table_grows_from_a_duel_to_three_a_side(name, cities, regions):
    assert len(Cityscape(Ruleset.load(name)).lay_table(Luck(1)).cities) == cities
    assert len(Maps(name).one().graph) == 7 * regions


def test_nothing_can_be_bought_in_the_first_playtest():
    assert played_in(lambda n: not table(n, "Nautingham E4 [6]").city_phase().can("Upgrade")) == [1]


def test_a_shift_can_be_paid_for_until_arrows_come():
    assert played_in(lambda n: table(n).phases("council").play("roll 1").can("shift")) == [1, 2]


def test_the_first_upgrades_are_a_long_gun_and_a_heavy_one():
    def damage(face):
        return damage_by_distance("Nautingham", face, "Ericston", ruleset=playtest(2))

    assert damage("Howitzer") == dict.fromkeys(range(1, 7), 3)
    assert damage("Big Laser") == dict.fromkeys(range(1, 4), 5)


def test_only_the_third_playtest_develops_for_2_and_surveys_ones():
    assert played_in(lambda n: table(n, "Nautingham E4 [2]").city_phase().can("Develop")) == [3]
    assert played_in(lambda n: playtest(n).settings.survey_pips == 1) == [3]


def test_conversion_buys_a_die_and_agile_charges_and_moves():
    converted = table(3, "Nautingham E4 [6]").roll("Conversion").play("Spend 3")
    assert converted.dice("Nautingham") == "[3][1]"
    agile = table(3, "Nautingham E4 [2]").roll("Agile").play("move to E5")
    assert (agile.dice("Nautingham"), agile.where("Nautingham")) == ("[3]", "E5")


def test_ericston_must_develop_from_the_fourth_playtest_to_the_seventh():
    bound = played_in(lambda n: not table(n, "Ericston E4").city_phase().can("End turn"))
    assert bound == [4, 5, 6, 7]


def test_the_defender_picks_the_die_until_the_sixth_playtest():
    def chooses(number):
        return table(number, second="Biome 7 E5 [4][3][1]").roll("Open Fire").state.actor() == 1

    assert played_in(chooses) == [1, 2, 3, 4, 5]


def test_a_crash_passes_armor_from_the_fifth_playtest():
    def left(number):
        crash = table(number, second="Biome 7 E5 [6]", mountains="E6")
        crash["Biome 7"].armor = 3
        return crash.roll("Evict").play("Push to E6").dice("Biome 7")

    assert (left(4), left(5)) == ("[6]", "[4]")


def test_a_seventh_die_fits_until_the_cap_and_a_sixth_until_latest():
    def gains_a_die(name, dice):
        city = f"Nautingham E4 {'[1]' * dice}"
        game = Table(city, "Ericston E8", ruleset=Ruleset.load(name), loose={"E4": 1})
        return game.city_phase().play("End turn").dice("Nautingham").count("[") > dice

    assert [name for name in VERSIONS if gains_a_die(name, 6)] == PLAYTESTS[:5]
    assert [name for name in VERSIONS if not gains_a_die(name, 5)] == ["latest"]


def test_the_starts_move_apart_for_the_eighth_playtest():
    assert (
        Maps("playtest-8").one().figures["straight"] > Maps("playtest-7").one().figures["straight"]
    )


def test_ericston_can_brawl_only_from_the_ninth_playtest():
    def options(number):
        return table(number, "Ericston E4 [6]", "Biome 7 E5").city_phase().play("Develop")

    assert (options(8).can("Damage"), options(9).can("Damage")) == (False, True)


@pytest.mark.parametrize(("name", "left"), [("playtest-9", "[3]"), ("rulebook", "[2]")])
def test_aeres_pays_no_upkeep_in_any_playtest(name, left):
    game = Table("Aeres E4 [3]", "Ericston E8", ruleset=Ruleset.load(name))
    assert game.city_phase().play("End turn").dice("Aeres") == left


@pytest.mark.parametrize(
    ("name", "base"),
    [("playtest-1", "rulebook"), ("rulebook", "playtest-1"), ("3v3", "playtest-7")],
)
def test_every_change_of_the_map_can_be_reverted(name, base):
    rules = Ruleset.load(name)
    changes = [
        it for it in rules.diff(base) if "layout" in it.title.lower() or it.kind == "regions"
    ]
    assert changes
    for change in changes:
        assert change not in rules.revert(change, base).diff(base)
