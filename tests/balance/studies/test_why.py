from dataclasses import replace

import pytest

from cityscape import Balance, CityscapeError, Ruleset

RULES = Ruleset.load()


def unplayed(name, rules=RULES, **options):
    return Balance(rules, "heuristic", jobs=1).why(name, 4, play=False, **options)


def played_rules(why):
    return [why.runs[label].plan.game.rules for label in why.roles]


def eras(name, rules=RULES):
    return [(era.when, era.value) for era in unplayed(name, rules).history]


def test_the_results_are_those_of_a_what_if_each_way():
    lab = Balance(bots="heuristic", jobs=1, seed=3)
    why = lab.why("Develop cost", games=12)
    assert why.roles == {"2": "One lower", "3": "As it is", "4": "One higher"}
    assert why.reason == RULES.reasons["develop_cost"]
    for cost in (2, 4):
        length = lab.what_if(develop_cost=cost, games=12).figure("Game", "Length")
        change = why.figure("Changes", cost, "Length")
        # Its interval holds together with more others.
        assert replace(change, low=length.low, high=length.high) == length
        assert change.low < length.low
        assert why.figure("Figures", cost, "Length").value == length.after


def test_the_history_runs_from_the_first_playtest_to_your_own_ruleset():
    assert eras("dice_cap", RULES.change(dice_cap=4)) == [
        ("playtest-1 to playtest-5", "250"),
        ("playtest-6 to rulebook", "6"),
        ("latest", "5"),
        ("rulebook (edited)", "4"),
    ]


def test_the_history_marks_what_is_assumed():
    assert [era.note[:7] for era in unplayed("survey_pips").history] == ["", "assumed", ""]


def test_the_history_follows_a_face_through_its_names():
    found = eras("Slam", RULES.rename_face("Broadside", "Slam"))
    assert found[:2] == [("playtest-1", None), ("playtest-2", "Big Laser: Range 1-3, 5 Damage")]


def test_the_history_follows_an_ability_that_changed_its_place_and_its_words():
    assert eras("Biome 6 ability 2", Ruleset.load("latest")) == [
        ("playtest-1 to playtest-3", None),
        ("playtest-4", "Start of turn: Charge half your dice (rounded down)"),
        ("playtest-5 to latest", "End of turn: Charge half your dice (rounded down)"),
    ]


@pytest.mark.parametrize(
    ("name", "number", "tried"),
    [
        ("city_collisions", None, ["false"]),
        ("perished_score", None, ["half down", "full"]),
        ("shift_cost", None, ["2"]),
        ("starting_dice", 3, ["4, 3, 2"]),
        ("Open Fire", None, ["Range 1-3, 2 Damage", "Range 1-3, 4 Damage"]),
        ("Open Fire", 2, ["Range 1-2, 3 Damage", "Range 1-4, 3 Damage"]),
        ("Artillery", 1, ["Range 3-4, 4 Damage", "Spend 2: Range 3-4, 4 Damage"]),
        (
            "Pathfind",
            None,
            ["Move 1, Pushing Cities, (→)", "Move 1, Pushing Cities, Charge 2, (→)"],
        ),
        ("Fusion", None, ["Without it"]),
        ("Aeres ability 1", None, ["Attacks on it have -2 Range", "Without it"]),
        ("Aeres ability 3", None, ["Without it", "End of turn: Spend 2 or perish"]),
        ("Aeres die", 3, ["4 Barriers, 2 Open Fire", "2 Barriers, 2 Open Fire, 2 Stockpile"]),
    ],
)
def test_each_kind_of_value_has_its_neighbours(name, number, tried):
    why = unplayed(name, number=number)
    assert [label for label, role in why.roles.items() if role != "As it is"] == tried
    assert len(set(played_rules(why))) == len(tried) + 1


def test_a_lower_upkeep_is_none():
    lower, *_ = played_rules(unplayed("Aeres ability 3"))
    assert lower.city("Aeres").abilities == RULES.city("Aeres").abilities[:2]


def test_a_unique_face_is_tried_with_unique_faces_on():
    why = unplayed("Sunder")
    assert [rules.settings.unique_faces for rules in played_rules(why)] == [True] * 3
    assert "unique_faces = true" in why.notes[0]


def test_a_neighbour_that_cannot_be_played_is_named():
    why = unplayed("seats").play()
    assert list(why.roles) == ["2", "3"]
    assert "at least 2" in why.notes[0]
    assert "at least 2" in why._repr_html_()


def test_a_changed_value_shows_no_reason_as_its_own():
    why = unplayed("rerolls", RULES.change(rerolls=3))
    assert why.reason == ""
    assert why.value.unexplained.startswith("No reason is recorded for this value. For '1'")


def test_users_words_stay_text_on_the_page():
    rules = RULES.with_face("<i Gun", "Charge 3").with_reason("<i Gun", "<script>")
    page = unplayed("<i Gun", rules).play()._repr_html_()
    assert "&lt;script&gt;" in page
    assert "&lt;i Gun is bought" in page
    assert "<i Gun" not in page


@pytest.mark.parametrize(
    ("name", "number", "message"),
    [
        ("dice_capp", None, "Did you mean 'dice_cap'"),
        ("Open Fire", 4, "has 3 numbers.*Choose 1 to 3"),
        ("Fusion", 1, "no number to vary"),
    ],
)
def test_a_slip_says_what_would_work(name, number, message):
    with pytest.raises(CityscapeError, match=message):
        unplayed(name, number=number)


def test_a_value_that_no_game_meets_is_named_as_such():
    summary = Balance(bots="heuristic", jobs=1).why("round_limit", 10).summary()
    assert [("not tested" in line) for line in summary[1:]] == [True, True]


def test_one_lower_never_drops_more_of_a_worded_card_than_its_number():
    text = "Whenever you are attacked, gain +1 Armor and Charge 2"
    rules = RULES.with_city("Aeres", abilities=[text, "While you have Armor, you deal +1 Damage"])
    why = unplayed("Aeres ability 1", rules, number=1)
    assert list(why.roles.values()) == ["As it is", "One higher"]
    assert "'+0 Armor' cannot be played" in why.notes[0]
    assert unplayed("Aeres ability 2", rules).roles["Without it"] == "One lower"
