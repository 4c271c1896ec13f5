"""The odds against every chain that the engine itself plays, under every setting."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from support.best_die_cases import random_die
from support.table import Table, at, pips, rules

from cityscape import Die, Ruleset
from cityscape.die import ruling
from cityscape.engine.turn import ORDERS
from cityscape.rules.settings import Settings
from cityscape.table import actions

# Each setting, with other values to try. Those of the first group change the odds.
FOLLOWED = {
    "phases": [("generate", "survey"), ("council", "generate", "survey")],
    "rerolls": [0, 3],
    "arrow_after_skip": [False],
}
# These give the owner a choice that the odds decline, or touch what the odds assume of the table.
ASSUMED = {
    "shift_cost": [2],
    "optional_effects": [True],
    "optional_upkeep": [True],
    "dice_cap": [20],
    "shortfall": ["chosen"],
    "damage_order": ["chosen"],
    "range_penalty": ["maximum"],
    "crash_damage": [0],
    "crash_ignores_armor": [False],
    "city_collisions": [False],
}
# These act before or after the Council.
ELSEWHERE = {
    *("seats", "cities_per_seat", "layout", "three_player_layout", "starting_dice"),
    *("starting_pickups", "resource_dice", "survey_pips", "develop_cost", "takeover_cost"),
    *("develop_adjacent", "upgrade_cost", "face_supply", "unique_faces", "unique_requires"),
    *("empty_pile", "perished_score", "own_turn_death_loses", "round_limit"),
    *("draw_after_placing", "one_survey", "survey_on_obstacles", "survey_ends_game"),
    *("target_score", "finish_round", "last_round", "tie_breaks"),
    # The odds are those of a die in any seat, on any turn.
    *(
        f"{place}_seat_{part}"
        for place in ("first", "second", "third")
        for part in ("dice", "rerolls", "points", "skips")
    ),
}

TEXTS = [
    "Range 1-2, 2 Damage, (→)",
    "Range 2-3, 3 Damage, (↓) or (→)",
    "Spend 1: Range 3-4, 4 Damage, (←) or (→)",
    "+1 Armor, Spend 2: Range 1-1, 5 Damage, (→)",
    "Spend 1: +2 Armor, Range 2-2, 1 Damage, (→)",
    "Range 1-1, 2 Damage or +1 Armor, (→)",
    "Range 1-2, Push a City, (→)",
    "Move 1, Charge 1, (↓) or (→)",
    "Range 1-3, 1 Damage, (←) or (↓) or (→), This side may be resolved twice per turn",
    "+1 Armor, Spend 1: Roll again, (→)",
    "Range 1-2, Give an opponent +1 Armor, (→)",
    "Range 1-2, 1 Damage, Push it, (→)",
    "+3 Armor",
]


@cache
def invented():
    found = rules()
    for number, text in enumerate(TEXTS):
        found = found.with_face(f"Trial {number}", text)
    return found


def dice(seed, **settings):
    rng, changed = random.Random(seed), invented().change(**settings)
    faces = [changed.face(f"Trial {number}") for number in range(len(TEXTS))]
    return random_die(rng, changed, faces), rng.randint(1, 4)


class Engine:
    """Plays a turn as the odds assume it: all is paid for, and the opponent stays where it is."""

    def __init__(self, die, distance):
        self.hex = f"E{3 + distance}"
        table = Table("Red E3", f"Blue {self.hex}", ruleset=die.rules).fit("Red", str(die))
        self.start = table.phases(*{"council"} & {*die.rules.settings.phases}).state

    def turns(self, state=None, chain=(), damage=0, again=False):
        """The chance of each chain with its Damage, when no roll is rerolled."""
        state = state or self.start
        by_verb = {}
        for action in state.legal_actions():
            by_verb.setdefault(actions.verb_of(action), []).append(action)
        if state.job().task is ORDERS:
            if actions.RESOLVE not in by_verb:
                return {(chain, damage): Fraction(1)}
            picked = by_verb[actions.RESOLVE]
        elif actions.ROLL in by_verb:
            picked = by_verb[actions.ROLL]
        elif again and self._buys_a_roll(state):
            picked = by_verb[actions.DECLINE]
        else:
            picked = state.legal_actions()[:1]
        found = Counter()
        for action in picked:
            verb, after = actions.verb_of(action), self.after(state, action)
            longer = (*chain, actions.first(action)) if verb == actions.RESOLVE else chain
            dealt = damage + actions.second(action) * (verb == actions.ATTACK)
            rest = self.turns(
                after,
                longer,
                dealt,
                again or state.describe(action).endswith("refresh the City die"),
            )
            found.update({turn: chance / len(picked) for turn, chance in rest.items()})
        return found

    @staticmethod
    def _buys_a_roll(state):
        then = getattr(state.job().task, "then", None)
        return then is not None and then.profile.rolls_again

    def after(self, state, action):
        state = state.clone()
        for city, place in zip(state.position.cities, ("E3", self.hex), strict=True):
            city.dice, city.hex = pips("[6][6][5]"), at(place)
        state.apply(action)
        if actions.verb_of(action) in (actions.MOVE, actions.HARM):
            for city, place in zip(state.position.cities, ("E3", self.hex), strict=True):
                city.hex = at(place)
        return state

    def best_mean(self, turns, state=None, rerolls=None):
        """The highest mean Damage over so many turns, with the Rerolls that the engine offers."""
        if state is None:
            state = self.start.clone()
            if rerolls is not None:
                state.position.cities[0].rerolls = rerolls
        return self._best(state, turns)

    def _best(self, state, turns):
        held = state.position.cities[0].rerolls
        later = self.best_mean(turns - 1, rerolls=held) if turns > 1 else 0
        rolled = [self.after(state, action) for action in state.legal_actions()]
        kept = [sum(n * p for (_, n), p in self.turns(it).items()) + later for it in rolled]
        reroll = [it for it in rolled[0].legal_actions() if actions.verb_of(it) == actions.REROLL]
        anew = self._best(self.after(rolled[0], reroll[0]), turns) if reroll else 0
        return sum(max(it, anew) for it in kept) / 6


def test_every_setting_is_classed():
    assert sorted([*FOLLOWED, *ASSUMED, *ELSEWHERE]) == sorted(Settings.model_fields)
    assert set(FOLLOWED) == set(ruling.SETTINGS)


CHANGES = [{name: it} for name, values in (FOLLOWED | ASSUMED).items() for it in values]


@pytest.mark.parametrize(
    ("seed", "settings"),
    [*enumerate([{}, *CHANGES, *({"arrow_after_skip": False} | it for it in CHANGES)])],
    ids=str,
)
def test_chains_and_damage_are_the_engines(seed, settings):
    die, distance = dice(seed, **settings)
    chains, damage = Counter(), Counter()
    for (chain, dealt), chance in Engine(die, distance).turns().items():
        chains[chain] += chance
        damage[dealt] += chance
    odds = die.odds(distance=distance)
    assert dict(odds.chains) == chains
    assert dict(odds.totals["damage"]) == dict(odds.within(1)) == damage
    assert dict(die.odds().damage_by_distance().get(distance, {0: 1})) == damage
    for side, chance in odds.sides.items():
        assert chance == sum(p for chain, p in chains.items() if side in chain)


@pytest.mark.parametrize("rerolls", [0, 1, 3])
def test_rerolls_gain_what_the_engine_lets_them(rerolls):
    text = "Secondaries>2 | Open Fire | Barriers | Broadside | Highrise>4 | Stockpile"
    die = Die.parse(text, rules(rerolls=rerolls))
    engine, odds = Engine(die, 2), die.odds(reroll=True)
    assert odds.value == engine.best_mean(1)
    assert odds.within(3).mean == engine.best_mean(3)


def test_an_attack_out_of_range_forfeits_its_arrow_where_the_rules_say_so():
    text = "Secondaries>2 | Artillery | Barriers | Barriers | Barriers | Barriers"
    strict = Ruleset.load().change(arrow_after_skip=False)
    assert Die.parse(text).odds(distance=4).value == Fraction(8, 6)
    odds = Die.parse(text, strict).odds(distance=4)
    assert odds.value == eval(repr(odds)).value == Fraction(4, 6)
    assert "a skipped clause ends the chain" in odds.assumptions
