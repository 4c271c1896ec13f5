"""The odds of faces that depend on the chain, against every turn that the engine plays."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from support.best_die_cases import random_die
from support.table import Table, pips, rules

from cityscape import CityscapeError, Die, Ruleset  # noqa: F401 (for a repr)
from cityscape.die import graph
from cityscape.engine.turn import ORDERS
from cityscape.table import actions, generator

FACES = {
    "Amplifier": "The next side you resolve this turn has +2 Damage, (→)",
    "Mirror": "Resolve the opposite side of your City die",
    "Battery": "+1 Armor for each adjacent side that has an arrow",
    "Finale": "Range 1-3, 1 Damage for each side resolved this turn",
    "Doomsday": "Once per game: Range 1-5, 8 Damage",
    "Jab": "Range 1-2, 1 Damage, (←) or (→)",
    "Volley": "Spend 2: Range 2-3, 3 Damage, (↓) or (→)",
    "Plate": "+2 Armor, (→)",
    "Bash": "Range 1-3, Damage equal to your Armor, (→)",
    "Subsidy": "The next side you resolve costs 2 less, (←) or (→)",
    "Echo": "Resolve the next side twice, (→)",
    "Fury": "Your attacks deal +1 Damage this turn, (→)",
    "Scope": "Your attacks have +1 Range this turn, (→)",
    "Double": "Double the Damage of your next side, (→)",
    "Switch": "Spend 1: Resolve any side adjacent to this one",
    "Encore": "Resolve the previous side again, (→)",
    "Mimic": "Copy the opposite side without paying its cost, (→)",
    "Rally": "Refresh all used sides, (→)",
    "Opener": "If this is the first side resolved this turn, Range 1-4, 3 Damage, (→)",
    "Relay": "Range 1-3, 1 Damage. If you arrived here by an arrow, deal 3 instead, (→)",
    "Brake": "+1 Armor. If you have 3 or more Armor, end the chain, (→)",
    "Leech": "Range 1-2, 2 Damage. If this dealt Damage, gain that much Armor, (→)",
    "Snipe": "Once per turn: Range 1-4, 2 Damage, (→)",
    "Loop": "Spend 1: Roll again",
    "Dynamo": "Whenever you follow an arrow this turn, +1 Armor, (→)",
    "Aim": "Your next attack this turn deals +2 Damage, (→)",
    "Mark": "Range 1-3, Target takes 1 more Damage from attacks this turn, (→)",
}


@cache
def ruleset(**settings):
    if settings:
        return ruleset().change(**settings)
    found = rules()
    for name, text in FACES.items():
        found = found.with_face(name, text)
    return found


class Engine:
    """Plays a turn with all paid for and nothing declined but a second roll again."""

    def __init__(self, die, distance, armor=0):
        table = Table("Red E3", f"Blue E{3 + distance}", ruleset=die.rules).fit("Red", str(die))
        table["Blue"].armor = armor
        self.start = table.phases("council").state

    def ways(self, state, again):
        legal = state.legal_actions()
        verbs = [actions.verb_of(it) for it in legal]
        if state.job().task is ORDERS:
            return [it for it, verb in zip(legal, verbs, strict=True) if verb == actions.RESOLVE]
        task = state.job().task
        if again and getattr(task, "then", None) and task.then.profile.rolls_again:
            return legal[-1:]
        forks = actions.ROLL in verbs or "side" in state.describe(legal[0])
        return legal if forks else legal[:1]

    def turns(self, pick=None, state=None, again=False):
        """The chance of each chain with its Damage, Armor and Spend. ``pick`` ranks a fork."""
        state = state or self.start
        ways = []
        for action in self.ways(state, again):
            after = state.clone()
            red, blue = after.position.cities
            red.dice = blue.dice = pips("[6]" * 6)
            armor, shield, before = red.armor, blue.armor, red.chain
            rolls_again = state.describe(action).endswith("refresh the City die")
            after.apply(action)
            side = (red.resolved_sides()[-1],) * (red.chain != before) if red.chain else ()
            damage = 36 - generator.total(blue.dice) + shield - blue.armor
            gave = damage, red.armor - armor, 36 - generator.total(red.dice)
            found = Counter()
            for (chain, *rest), p in self.turns(pick, after, again or rolls_again).items():
                found[(side + chain, *map(sum, zip(gave, rest, strict=True)))] += p
            ways.append(found)
        if not ways:
            return {((), 0, 0, 0): Fraction(1)}
        if pick and len(ways) > 1 and actions.verb_of(action) != actions.ROLL:
            means = [sum(pick(turn) * p for turn, p in it.items()) for it in ways]
            ways = [it for it, mean in zip(ways, means, strict=True) if mean == max(means)]
        found = Counter()
        for way in ways:
            found.update({turn: p / len(ways) for turn, p in way.items()})
        return found


PICKS = {"uniform": None, "longest": lambda turn: len(turn[0]), "best": lambda turn: turn[1]}


def spread(turns, place):
    found = Counter()
    for turn, chance in turns.items():
        found[turn[place]] += chance
    return found


def check(die, distance, policy, armor=0):
    turns = Engine(die, distance, armor).turns(PICKS[policy])
    odds = die.odds(policy, distance=distance, assume={"target's Armor": armor})
    assert dict(odds.chains) == spread(turns, 0)
    for place, kind in enumerate(("damage", "armor", "spend"), 1):
        assert dict(odds.totals[kind]) == spread(turns, place), kind
    assert odds.value == odds.totals["damage"].mean
    assert odds.length.mean == sum(len(turn[0]) * p for turn, p in turns.items())
    for side, chance in odds.sides.items():
        assert chance == sum(p for turn, p in turns.items() if side in turn[0])


def dice(seed):
    rng = random.Random(seed)
    chosen = ruleset(arrow_after_skip=False) if seed % 4 == 3 else ruleset()
    die = random_die(rng, chosen, [chosen.face(name) for name in rng.sample(list(FACES), 8)])
    return die, rng.randint(1, 4), list(PICKS)[seed % 3], rng.choice([0, 0, 2])


@pytest.mark.parametrize("policy", PICKS)
def test_the_chain_faces_of_an_expansion_have_the_engines_odds(policy):
    text = "Amplifier>2 | Jab>3,4 | Mirror | Finale | Doomsday | Battery"
    check(Die.parse(text, ruleset()), 2, policy)


@pytest.mark.parametrize("seed", range(24))
def test_random_dice_of_chain_faces_have_the_engines_odds(seed):
    check(*dice(seed))


def test_a_bonus_for_the_next_attack_works_once():
    check(
        Die.parse("Aim>2 | Jab>3,4 | Relay>1 | Volley>1,2 | Aim>3 | Finale", ruleset()), 2, "best"
    )


def die_of(*texts):
    """The texts are on sides 1, 2 and so on, and point at the next. The rest are blank."""
    found = rules().with_face("Blank", "No effect")
    for side, text in enumerate(texts, 1):
        found = found.with_face(f"F{side}", text)
    sides = [f"F{n}" + f">{n + 1}" * ("→" in text) for n, text in enumerate(texts, 1)]
    return Die.parse(" | ".join(sides + ["Blank"] * (6 - len(texts))), found)


def per_six(odds, kind="damage"):
    return odds.totals[kind].mean * 6


def test_a_use_once_a_game_is_shared_by_copies_and_by_later_turns():
    die = Die.parse("Doomsday | Doomsday | Loop | Barriers | Barriers | Barriers", ruleset())
    missed = Fraction(3, 6) + Fraction(1, 6) * Fraction(4, 6)
    assert dict(die.odds().within(3)) == {0: missed**3, 8: 1 - missed**3}
    assert die.odds(assume={"uses": 0}).value == 0


def test_a_reroll_is_kept_for_the_turn_in_which_it_gains_most():
    odds = die_of(FACES["Doomsday"]).odds(reroll=True)
    assert odds.within(1) == odds.totals["damage"]
    assert odds.within(3).exactly(0) == Fraction(5, 6) ** 4


def test_a_status_for_the_next_turn_counts_in_that_turn():
    odds = die_of("Your attacks deal +3 Damage on your next turn", "Range 1, 1 Damage").odds()
    assert (per_six(odds), odds.within(2).mean) == (1, Fraction(2, 6) + Fraction(3, 36))


def test_a_role_is_reached_through_a_side_that_is_resolved_or_copied():
    die = Die.parse("Switch | Open Fire | Barriers | Barriers | Barriers | Barriers", ruleset())
    assert die.odds().roles["offense"] == (Fraction(5, 24), Fraction(2, 6))
    die = Die.parse("Mimic>2 | Barriers | Barriers | Barriers | Barriers | Bash>2", ruleset())
    assert die.odds().roles["offense"].resolve == Fraction(2, 6)
    assert die.odds().sides[6] == Fraction(1, 6)


@pytest.mark.parametrize(
    ("text", "by_distance"),
    [
        ("Move 2 in a line, Pushing Cities, 2 Damage", [2, 2]),
        ("Range 2-3, 3 Damage to the target and 1 Damage to each City adjacent to it", [0, 3, 3]),
        ("Range 1-2, Target takes 1 Damage at the start of each of its next 3 turns", [3, 3]),
        ("Spend 1: 2 Damage to all Cities within Range 2", [2, 2]),
    ],
)
def test_damage_with_no_range_lands_only_if_the_effect_before_reached_someone(text, by_distance):
    die = die_of(text)
    assert [it.mean * 6 for it in die.odds().damage_by_distance().values()] == by_distance
    assert die.odds(distance=len(by_distance) + 1).value == 0


def test_a_longer_range_shows_in_the_damage_by_distance():
    by_distance = die_of(FACES["Scope"], "Range 1-2, 1 Damage").odds().damage_by_distance()
    assert [it.mean * 6 for it in by_distance.values()] == [2, 2, 1]


def test_a_die_rolled_by_a_card_is_chance_and_no_assumption():
    odds = die_of("Roll a die. If it shows 5 or more, +3 Armor").odds()
    assert (odds.totals["armor"].exactly(3), odds.assumed) == (Fraction(1, 18), {})


def test_armor_that_was_gained_or_removed_earlier_in_the_chain_counts():
    assert per_six(die_of("+2 Armor, (→)", "Lose 2 Armor: Range 1, 5 Damage").odds()) == 5
    die = die_of("Range 1, Remove all Armor from a City, (→)", FACES["Leech"])
    assert per_six(die.odds(assume="Armor=5"), "armor") == 2


def test_what_an_ally_is_let_do_counts_as_a_gift_does():
    assert per_six(die_of("Range 1-3, Your ally may Move 2").odds(), "move") == 2


def test_damage_to_oneself_is_spend_and_the_odds_say_so():
    odds = die_of("Take 2 Damage: Move 3").odds()
    assert (per_six(odds), per_six(odds, "spend")) == (0, 2)
    assert "Damage to yourself counts as spend" in odds.assumptions


def test_a_chain_with_too_many_moments_is_refused(monkeypatch):
    monkeypatch.setattr(graph, "MOST_NODES", 3)
    with pytest.raises(CityscapeError, match="too many for exact odds"):
        die_of(FACES["Amplifier"], FACES["Bash"]).odds()


MILITIA = "Range 1-2, 1 Damage per Development you own"
DEVELOPMENTS = "the number of your Developments"


def test_the_odds_list_just_what_their_die_assumes():
    die = die_of(MILITIA, FACES["Finale"], "If you have 2 or fewer resource dice, +5 Armor")
    assert die.odds().assumed == {DEVELOPMENTS: 3, "the number of your dice": 3}
    odds = die.odds(dice=1, assume={"development": 5})
    assert odds.assumed == {DEVELOPMENTS: 5, "the number of your dice": 1}
    assert (per_six(odds), per_six(odds, "armor")) == (6, 5)
    assert f"{DEVELOPMENTS} = 5" in odds.assumptions
    assert eval(repr(odds)).value == odds.value == die.odds(assume="Developments = 5;").value
    assert Die.parse("Sangfroid", die.rules).odds(assume={"Developments": 5}).assumed == {}


@pytest.mark.parametrize(
    ("assume", "message"),
    [
        ({"Lakes": 1}, f"Unknown assumption 'Lakes'.*{DEVELOPMENTS}"),
        ({"your": 1}, f"could be '{DEVELOPMENTS}' or 'your Armor before the roll'"),
        ({"Developments": 1, "your Developments": 2}, "given twice"),
        ({"Developments": -1}, "whole number from 0"),
        ({"Developments": 1.5}, "whole number from 0"),
        ("Developments", "Write a name and a whole number"),
    ],
)
def test_a_bad_assumption_is_refused(assume, message):
    with pytest.raises(CityscapeError, match=message):
        die_of(MILITIA, FACES["Bash"]).odds(assume=assume)


@pytest.mark.parametrize("start", ["Sangfroid", "Amplifier>2 | Jab>3,4" + " | Barriers" * 4])
def test_the_best_dice_with_chain_faces_are_the_best_of_all_dice(start):
    start, faces = (
        Die.parse(start, ruleset()),
        [ruleset().face(it) for it in ("Mirror", "Doomsday", "Broadside")],
    )
    found = start.optimize(2, faces=faces, supply=2, top=1000)
    upgrades = [(side, face) for side in range(1, 7) for face in faces]
    every = {start.upgrade(*one).upgrade(*other) for one in upgrades for other in upgrades} | {
        start
    }
    values = {die.odds("best").value for die in every}
    assert [it.value for it in found] == sorted((it.value for it in found), reverse=True)
    assert ({it.value for it in found}, found.left_out) == (values, ())


def test_the_best_die_says_what_it_left_out_or_why_it_cannot_answer():
    start, faces = Die.parse("Sangfroid", ruleset()), ["Amplifier", "Doomsday", "Jab"]
    found = start.optimize(6, faces=faces, supply=3, top=1)
    assert found.left_out == ("Amplifier", "a second Doomsday")
    assert "too many dice to try: Amplifier and a second Doomsday" in repr(found)
    assert "though it works only once in a game" in found.caveat
    assert found[0].value == found[0].die.odds("best").value
    assert str(found[0].die).count("Doomsday") == 1
    with pytest.raises(CityscapeError, match="Amplifier depends on the chain"):
        start.upgrade(1, "Amplifier").optimize(6, faces=faces)


def test_a_start_with_a_chain_face_is_offered_the_faces_that_do_best_alone(monkeypatch):
    monkeypatch.setattr("cityscape.die.best.MOST_TRIED", 600)
    start = Die.parse("Amplifier>2 | Barriers | Stockpile" + " | Barriers" * 3, ruleset())
    best = ["Broadside", "Artillery", "Open Fire", "Doomsday", "Finale", "Mirror"]
    found = start.optimize(2, faces=[*best, "Highrise", "Recycle"], top=1)
    rest = [name for name in (*best, "Highrise", "Recycle") if name not in found.left_out]
    assert found.left_out
    assert "Doomsday" in rest
    assert found == start.optimize(2, faces=rest, top=1)


def test_the_best_die_and_its_build_order_follow_the_assumptions():
    start = Die.parse("Sangfroid", rules(MILITIA))
    found = start.optimize(1, faces=["New", "Broadside"], assume={"Developments": 9})
    assert (found.assumed, "New" in str(found[0].die)) == ({DEVELOPMENTS: 9}, True)
    assert start.build_order(found[0].die, assume="Developments=9")[0].value == found[0].value
