import random
from fractions import Fraction

import pytest
from support.best_die_cases import invented_rules, random_die, random_weights, small_case
from support.exhaustive import SYMMETRIES, exhaustive, image

from cityscape import CityscapeError, Die, Ruleset
from cityscape.cardtext.parsing import MOST_TIMES
from cityscape.die import POLICIES, best
from cityscape.die.walks import MOST_USES

START = Die.parse("Open Fire | Open Fire | Stockpile | Stockpile | Barriers | Open Fire")
RULES = Ruleset.load()
INVENTED = invented_rules(random.Random(0), 16, twice=0.3, again=0.3)


def rows(found):
    return [(item.die, item.value, item.upgrades) for item in found]


def names(die):
    return [side.face.name for side in die]


@pytest.mark.parametrize(("upgrades", "value"), [(0, "3/2"), (1, "7/3"), (2, "7/2"), (6, "29/3")])
def test_the_known_best_means(upgrades, value):
    assert START.optimize(upgrades, "damage=1", supply=4)[0].value == Fraction(value)


@pytest.mark.parametrize("seed", range(40))
def test_the_list_is_that_of_an_exhaustive_search(seed):
    case = small_case(random.Random(seed), INVENTED, most_dice=1_200)
    start, upgrades, weights, supply, top, faces = case
    found = start.optimize(upgrades, weights, supply=supply, top=top, faces=faces)
    assert rows(found) == exhaustive(*case)


@pytest.mark.parametrize("seed", range(36))
def test_the_list_is_that_of_an_exhaustive_search_under_any_assumptions_and_settings(seed):
    rng = random.Random(seed)
    rules = INVENTED.change(arrow_after_skip=seed % 2 == 0, rerolls=rng.randint(0, 3))
    assumed = {
        "policy": POLICIES[seed % 3],
        "reroll": rng.random() < 0.5,
        "distance": rng.choice([None, 2, 4, 4]),
        "express": rng.randint(0, 2),
    }
    case = start, upgrades, weights, supply, top, faces = small_case(rng, rules, most_dice=400)
    found = start.optimize(upgrades, weights, supply=supply, top=top, faces=faces, **assumed)
    assert rows(found) == exhaustive(*case, **assumed)


def test_a_die_that_is_never_rolled_gains_nothing():
    start = Die.parse(str(START), RULES.change(phases=["generate", "survey"]))
    assert rows(start.optimize(2, top=1)) == [(start, 0, 0)]


def test_a_list_says_what_it_assumes_and_what_the_usual_odds_would_show():
    forked = START.upgrade(5, "Support", (3, 4))
    found = forked.optimize(2, top=1)
    usual = found[0].die.odds().value
    assert usual < found[0].value
    assert "best policy" in repr(found)
    assert repr(found).endswith(f"({usual})")
    assert "Under uniform" not in repr(forked.optimize(2, policy="uniform"))


def test_the_supply_can_be_given_by_name():
    assert names(START.optimize(6, supply={"secondaries": 1})[0].die).count("Secondaries") == 1


@pytest.mark.parametrize("weights", ["damage=1,armor=1/2", "damage=-1,armor=-1", "damage=0"])
def test_many_upgrades_with_arrows_match_an_exhaustive_search(weights):
    start = Die.parse("Barriers | Omni>1,3,6 | Express | Open Fire | Highrise>4 | Barriers")
    faces = [RULES.face("Secondaries"), RULES.face("Broadside")]
    found = start.optimize(4, weights, supply=2, top=60, faces=faces)
    assert rows(found) == exhaustive(start, 4, weights, 2, 60, faces)


@pytest.mark.parametrize("seed", range(12))
def test_values_are_those_of_the_odds_and_no_single_change_beats_the_best(seed):
    rng = random.Random(seed)
    rules = INVENTED if seed % 3 == 0 else RULES
    start, weights = random_die(rng, rules, list(rules.faces.values())), random_weights(rng)
    found = start.optimize(6, weights, supply=6)
    assert [item.value for item in found] == [i.die.odds("best", weights).value for i in found]
    assert found[0].die.advice(weights, supply=1, top=1)[0].gain <= 0


def test_no_entry_is_a_turned_or_mirrored_copy_of_another():
    start = Die.parse(" | ".join(["Barriers"] * 6))
    dice = [item.die.sides for item in start.optimize(6, top=20)]
    assert len({frozenset(image(die, to) for to in SYMMETRIES) for die in dice}) == 20


def test_with_nothing_to_gain_the_start_comes_first():
    assert [item.upgrades for item in START.optimize(6, "damage=0")] == [0, 1, 1, 1, 1]


def test_with_no_supply_only_the_start_is_left():
    assert rows(START.optimize(6, supply=0)) == [(START, Fraction(3, 2), 0)]


def test_the_supply_is_the_rulesets_unless_given():
    start = Die.parse(str(START), RULES.change(face_supply=1))
    assert rows(start.optimize(3)) == rows(START.optimize(3, supply=1)) != rows(START.optimize(3))


def test_turning_a_face_takes_an_upgrade_and_a_copy():
    start = Die.parse("Secondaries>2 | Barriers | Broadside | Barriers | Barriers | Barriers")
    turned = start.optimize(1, faces=["Secondaries"], supply=1, top=99)
    assert (start.upgrade(1, "Secondaries", 3), Fraction(2), 1) in rows(turned)
    assert len(start.optimize(1, faces=["Secondaries"], supply=0)) == 1


def test_a_die_takes_one_unique_face_from_outside_the_pile():
    found = START.optimize(6, "damage=1,move=2", supply=0, faces=["Tracking Shot", "Burners"])
    assert [item.upgrades for item in found] == [1] * 5
    assert len(found[0].die.optimize(6, faces=["Tracking Shot", "Burners"])) == 1


def test_custom_faces_are_on_offer():
    rules = RULES.with_face("Railgun", "Range 2-4, 9 Damage, (→)")
    assert names(Die.parse("Aeres", rules).optimize(6)[0].die).count("Railgun") == 4


def test_long_weights_stay_exact():
    weights = "damage=99999999999999999999/7,armor=1e-40"
    (found,) = START.optimize(6, weights, top=1)
    assert found.value == found.die.odds("best", weights).value
    assert found.value > Fraction(99999999999999999999, 7) * Fraction(29, 3)


def test_the_search_can_count_every_use_that_card_text_allows():
    assert MOST_TIMES <= MOST_USES


def test_a_search_can_be_cancelled_midway():
    asked = iter(range(10**9))
    with pytest.raises(CityscapeError, match="cancelled"):
        START.optimize(6, cancelled=lambda: next(asked) == 100)


def test_a_search_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(best, "MOST_STEPS", 20_000)
    with pytest.raises(CityscapeError, match="more than 20,000 steps"):
        START.optimize(6)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"upgrades": 7}, "upgrades must be a whole number from 0 to 6"),
        ({"supply": -1}, "supply must be"),
        ({"supply": {"Pave": -1}}, "supply must be"),
        ({"polcy": "best"}, "policy"),
        ({"top": 0}, "top must be"),
        ({"top": 1001}, "from 1 to 1000"),
        ({"weights": "damge=1"}, "damage"),
        ({"faces": ["Omnii"]}, "Omni"),
        ({"faces": 3}, "list of faces"),
        ({"cancelled": True}, "function"),
    ],
)
def test_bad_arguments_are_named(arguments, said):
    with pytest.raises(CityscapeError, match=said):
        START.optimize(**{"upgrades": 1} | arguments)


def test_the_list_is_a_sequence_with_a_frame():
    found = START.optimize(2, top=3)
    assert list(found[1:]) == list(found)[1:]
    assert found[0].value == found.to_frame().loc[1, "fraction"]
    assert list(found.to_frame()["die"]) == [str(item.die) for item in found]


def test_a_name_stays_text_in_the_display():
    rules = RULES.with_face("<b &amp", "Range 1-3, 9 Damage")
    html = Die.parse("Aeres", rules).optimize(1)._repr_html_()
    assert "&lt;b &amp;amp" in html
    assert "<b &" not in html
