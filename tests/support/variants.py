"""Line-ups with the switches thrown at random, for tests over whole games.

Run as a program, it prints a digest of how such games go.
"""

import hashlib
import random
from functools import cache

from cityscape import engine_status
from cityscape.bots.names import BOTS, make_bot
from cityscape.engine.game import Cityscape
from cityscape.play.loop import play_out
from cityscape.play.luck import Luck
from cityscape.play.timeline import Timeline
from cityscape.rules import Ruleset, Side, format_die
from cityscape.rules.cube import SIDES, rotations
from cityscape.rules.settings import SETTINGS

# Weighted towards short games and odd cases. Any other setting takes the values declared for it.
READINGS = {
    "cities_per_seat": [1, 2, 2, 3],
    "layout": ["strip", "flower", "flower"],
    "starting_dice": [(4, 3, 1), (6, 6, 6)],
    "starting_pickups": [0, 1, 2],
    "resource_dice": [30, 36, 60],
    "phases": [("generate", "survey", "council"), ("council", "survey", "generate")],
    "survey_pips": ["rolled", 1],
    "rerolls": [0, 1, 2],
    "shift_cost": ["never", 0, 2],
    "arrow_after_skip": [True, False],
    "optional_effects": [True, False],
    "develop_cost": [2, 3, 5],
    "takeover_cost": ["never", 4],
    "develop_adjacent": [True, False],
    "upgrade_cost": [0, 2, 5],
    "face_supply": [1, 4],
    "unique_faces": [True, True, False],
    "unique_requires": [0, 2],
    "dice_cap": [3, 5, 6],
    "shortfall": ["lowest", "chosen"],
    "damage_order": ["lowest", "chosen"],
    "optional_upkeep": [False, False, True],
    "range_penalty": ["printed", "maximum"],
    "crash_damage": [0, 2],
    "crash_ignores_armor": [True, False],
    "city_collisions": [True, False],
    "empty_pile": ["ends game", "last turn"],
    "perished_score": ["half up", "half down", "full"],
    "own_turn_death_loses": [True, False],
    "round_limit": [8, 20],
    "survey_ends_game": [True, True, True, False],
    "target_score": ["none", "none", "none", 4],
    "last_round": ["none", "none", "none", 7],
    "tie_breaks": [(), ("survivors", "armor", "rerolls", "developments", "dice"), ("later seat",)],
}
READINGS |= {
    name: setting.around(Ruleset.load())
    for name, setting in SETTINGS.items()
    if name not in (*READINGS, "seats", "three_player_layout")
}

INVENTED_FACES = {
    "Gale": "Range 1-4, Push 2, (→)",
    "Dash": "Move 3, Pushing Cities, (←) or (→)",
    "Lance": "Spend X: Range 1-5, X Damage",
    "Choice": "Range 1-3, 1 Damage or Charge 2 or Move 1, (→)",
    "Conversion": "Spend 3: Gain a [1], (←) or (→)",
    "Rails": "Move 3 in a line, You may lay tracks along the way spending 1 each",
    "Whirl": "Refresh your City die and roll again",
    "Shelter": "Range 1-4, Give another City 2 Armor",
}
INVENTED_ABILITIES = [
    "When damaged: Range 1-3, 1 Damage",
    "When damaged: Spend 1: Move 1",
    "Start of turn: Range 1-2, Push a City",
    "City Phase: Spend 2: +1 Armor",
    "Its Move is 2",
    "Its moves may Push Cities",
    "Must Develop",
]


@cache
def _with_invented_cards():
    rules = Ruleset.load()
    for name, text in INVENTED_FACES.items():
        rules = rules.with_face(name, text)
    for number, name in enumerate(["Red", "Blue", "Gold"]):
        rules = rules.with_city(name, die="Ericston", abilities=INVENTED_ABILITIES[number::3])
    return rules


def _any_die(rules, rng):
    faces = rng.choices(list(rules.faces.values()), k=6)
    return format_die(
        [Side(faces[n - 1], rng.choice(rotations(faces[n - 1].arrows, n))) for n in SIDES]
    )


@cache
def variant(number):
    """Odd numbers have invented cards, and two in three start with dice of any faces at all."""
    rng = random.Random(number)
    rules = _with_invented_cards() if number % 2 else Ruleset.load()
    rules = rules.change(**{name: rng.choice(values) for name, values in READINGS.items()})
    dice = {name: _any_die(rules, rng) for name in rules.cities} if number % 3 else {}
    return Cityscape(rules, seats=rng.choice([2, 2, 3]), dice=dice)


def digest_of_games():
    """The texts of random games, and how the fast loop ends them with the two simplest bots."""
    digest = hashlib.sha256()
    for number in range(8):
        game, luck = variant(number), Luck(2**70 - number, number)
        timeline = Timeline(game, luck)
        timeline.forward("game", make_bot("random"))
        digest.update(repr([(step.text, step.lines) for step in timeline.past()]).encode())
        for name in sorted({"random", "heuristic"} & set(BOTS)):
            state = game.start(luck)
            steps = play_out(state, [make_bot(name) for _ in range(game.seats())], luck)
            digest.update(repr((steps, state.result(), state.position.owners)).encode())
    return digest.hexdigest()


if __name__ == "__main__":
    print(digest_of_games(), engine_status())
