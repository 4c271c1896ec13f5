import pytest

from cityscape import CityscapeError, Playtest, Ruleset

MAP = Playtest.load("quickstart").map
TEAMS = ["Sangfroid+Aeres", "Ericston+Biome 7"]
ARTILLERY = " | ".join(["Artillery"] * 3 + ["Barriers"] * 3)


def table(rules="rulebook", **position):
    return Playtest(TEAMS, map=MAP, rules=rules, position=position)


def test_what_a_position_leaves_out_takes_its_default():
    game = table(cities={"sangfroid": {"hex": " c4", "generator": "[1][6]"}})
    assert (game.round, game.phase, game.legal()) == (1, "Generate", ["Generate"])
    assert (game.city("Sangfroid").hex, game.city("Sangfroid").generator) == ("C4", (6, 1))
    assert (game.city("Ericston").generator, game.city("Ericston").rerolls) == ((4, 3, 1), 1)
    assert len({city["hex"] for city in game.position()["cities"].values()}) == 4
    assert game.map == MAP


@pytest.mark.parametrize("seed", range(4))
def test_a_position_from_a_real_game_gives_the_same_game(seed):
    rules = Ruleset.load().change(unique_faces=True)
    game = Playtest(seed=seed, bots="heuristic", rules=rules)
    compared = 0
    while not game.forward("phase").over:
        twin = Playtest(list(game.scores), map=game.map, position=game.position(), rules=rules)
        assert twin.position() == game.position()
        if game.phase != "End Turn":
            assert (twin.legal(), twin.scores) == (game.legal(), game.scores)
            compared += 1
    assert compared > 5


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"cities": {"Aeres": {"hex": "C4"}, "Ericston": {"hex": "C4"}}}, "both stand on C4"),
        ({"cities": {"Ericston": {"hex": "D6"}}}, "Ericston cannot stand on the Lake on D6"),
        ({"cities": {"Sangfroid": {"hex": "D3"}}}, "cannot stand on the Mountain"),
        ({"cities": {"Aeres": {"hex": "Z9"}}}, "no hex 'Z9'"),
        ({"cities": {"Aeres": {"generator": [1] * 7}}}, "7 dice, and its cap is 6"),
        ({"cities": {"Aeres": {"generator": [7]}}}, "at most 6"),
        ({"cities": {"Aeres": {"armor": -1}}}, "at least 0"),
        ({"cities": {"Aeres": {"rerolls": 2}}}, "1 Reroll a game"),
        ({"cities": {"Aeres": {"armour": 2}}}, "Did you mean 'armor'"),
        ({"cities": {"Aeres": {}, "AERES": {}}}, "given twice"),
        ({"cities": {"Nautingham": {}}}, "not in this game"),
        ({"cities": {"Aeres": {"developments": ["D3"]}}}, "Development cannot lie on the Mountain"),
        (
            {"cities": {name: {"developments": ["C4"]} for name in ("Aeres", "Ericston")}},
            "both have a Development on C4",
        ),
        (
            {"cities": {name: {"die": ARTILLERY} for name in ("Aeres", "Ericston")}},
            "2 more Artillery than the supply",
        ),
        ({"cities": {"Aeres": {"die": ARTILLERY.replace("Artillery", "Fusion", 1)}}}, "another"),
        ({"cities": {"Biome 7": {"die": ARTILLERY.replace("Artillery", "Fusion", 1)}}}, "unique_"),
        ({"dice": {"D6": 3}}, "A die cannot lie on the Lake"),
        ({"dice": {"C4": 3, "c4": 2}}, "C4 is given twice"),
        ({"tracks": ["B7"]}, "Track cannot lie on the Mountain"),
        ({"round": 101}, "from 1 to 100"),
        ({"round": 0}, "from 1 to 100"),
        ({"phase": "Lunch"}, "'City Phase'"),
        ({"turn": "Nautingham"}, "not in this game"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, cause):
    with pytest.raises(CityscapeError, match=cause):
        table(**position)


def test_a_position_holds_no_more_dice_than_the_box():
    rules = Ruleset.load().change(resource_dice=16)
    dice = dict.fromkeys(["C4", "C5", "C6", "C7"], 1)
    game = table(rules, dice=dice, phase="Survey")
    assert game.result.ending == Playtest.from_toml(game.to_toml()).result.ending
    with pytest.raises(CityscapeError, match="17 resource dice"):
        table(rules, dice=dice | {"C8": 1})


def test_abilities_and_pave_allow_what_is_otherwise_impossible():
    paved = "Pave>2,3 | Barriers | Stockpile | Stockpile | Barriers | Open Fire"
    cities = {
        "Sangfroid": {"hex": "D6"},
        "Aeres": {"hex": "D3"},
        "Ericston": {"hex": "B7", "die": paved},
        "Biome 7": {"generator": [1] * 7},
    }
    found = table(cities=cities).position()["cities"]
    assert all(values.items() <= found[name].items() for name, values in cities.items())


def test_faces_on_the_dice_are_out_of_the_pile():
    game = table(phase="City Phase", cities={"Ericston": {"die": ARTILLERY}})
    assert "Aeres: take Artillery" in game.play("Aeres: Upgrade").legal()
    four = ARTILLERY.replace("Barriers", "Artillery", 1)
    game = table(phase="City Phase", cities={"Ericston": {"die": four}})
    assert "Aeres: take Artillery" not in game.play("Aeres: Upgrade").legal()


@pytest.mark.parametrize(
    ("regions", "cause"),
    [
        (MAP[:6], "7 regions"),
        ("5 M 1 2 L 3 4", "7 regions"),
        (["5 M 1", *MAP[1:]], "3 hexes"),
        (["5 M M M L L L", *MAP[1:]], "not all connected"),
    ],
)
def test_a_bad_map_is_refused(regions, cause):
    with pytest.raises(CityscapeError, match=cause):
        Playtest(TEAMS, map=regions)


def test_a_correction_keeps_the_turn_going_and_is_marked():
    game = table(phase="Council").play("roll 1").play("roll 2").play("Aeres: Reroll").play("roll 3")
    legal = game.legal()
    game.correct({"cities": {"Ericston": {"armor": 2}}}, "Forgot its Armor")
    assert (game.legal(), game.city("Ericston").armor) == (legal, 2)
    entry = game.log[-1]
    assert (entry.correction, entry.note) == (True, "Forgot its Armor")
    assert entry.effects == ("Ericston's armor: 2 (was 0).",)
    assert game.back().city("Ericston").armor == 0
    game.forward().correct({"phase": "Council"})
    assert game.legal()[0] == "Sangfroid: roll 1 (Open Fire)"
    assert game.city("Aeres").rerolls == 0
    assert game.correct({"turn": "Biome 6"}).position()["turn"] == "Ericston"


def test_a_correction_may_swap_cities_and_hand_over_a_development():
    game = table(cities={"Aeres": {"hex": "C4", "developments": ["C6"]}, "Ericston": {"hex": "C5"}})
    game.correct(
        {"cities": {"Aeres": {"hex": "C5"}, "Ericston": {"hex": "C4", "developments": ["C6"]}}}
    )
    assert (game.city("Aeres").hex, list(game.scores.values())) == ("C5", [0, 1])


def test_a_refused_correction_changes_nothing():
    game = table(phase="City Phase").play("Sangfroid: Develop")
    saved = game.to_toml()
    for changes, cause in [
        ({"cities": {"Sangfroid": {"generator": [1]}}}, "still to Spend 3"),
        ({"tracks": ["C4"], "cities": {"Ericston": {"hex": "B7"}}}, "Mountain"),
        ({}, "Say what to correct"),
        ("armor", "A position is a table"),
    ]:
        with pytest.raises(CityscapeError, match=cause):
            game.correct(changes)
    assert game.to_toml() == saved


def test_a_finished_game_cannot_be_corrected():
    with pytest.raises(CityscapeError, match="Go back a step"):
        Playtest.load("faq-game-end").go_to().correct({"round": 2})
