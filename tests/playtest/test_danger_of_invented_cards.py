"""Exact odds with statuses, reactions, conditions and terrain, against playing every game out."""

from fractions import Fraction
from functools import cache

import pytest
from support.table import Table, rules

from cityscape import CityscapeError
from cityscape.effects.damage import DAMAGED
from cityscape.play.protocol import CHANCE
from cityscape.playtest.danger.search import DangerSearch
from cityscape.table.events import Watcher
from cityscape.table.terrain import shown

BURN = "Range 1-3, Target takes 2 Damage at the start of its next turn"
DIE = "New | Open Fire | Barriers | Barriers | Barriers | Barriers"
ARROW = "New>2 | Open Fire | Barriers | Barriers | Barriers | Barriers"


@cache
def ruleset(face, red, blue, lava, surveys):
    made = rules().change(upgrade_cost=5 if "Upgrade" in blue else "never", face_supply=0)
    made = made.with_terrain("Lava", "V", lava or "Spend 1 to leave")
    made = made.with_face("New", face, supply=1)
    for name, text in (("Red", red), ("Blue", blue)):
        abilities = ["You do not Survey"] * (not surveys) + [text] * bool(text)
        made = made.with_city(name, abilities=abilities)
    return made


def table_of(face="+1 Armor", red="", blue="", lava="", surveys=False, dice="[2]"):
    """Red has ended its turn. Mountains leave Blue few moves, so that brute force is quick."""
    table = Table(
        f"Red E4 {dice}",
        "Blue E6 [4][1]",
        ruleset=ruleset(face, red, blue, lava, surveys),
        mountains="D5 D6 F6 F7",
        numbers={shown("V"): "E3"} if lava else None,
    )
    return table.fit("Blue", ARROW if "→" in face else DIE).city_phase()


def chance(table, at_least=0, shortcuts=True):
    search = DangerSearch(table.position, 0, at_least, False, lambda: False, shortcuts)
    return search.chance(table.position.clone())


class Taken(Watcher):
    damage = 0

    def notice(self, position, event, city, a, b):
        self.damage += a if event is DAMAGED and city.index == 0 else 0


def brute_force(table, at_least):
    """By the game's own steps, with every legal action but a Reroll."""
    known = {}

    def after(state, action, damage):
        state = state.clone()
        state.position.watcher = taken = Taken()
        state.apply(action)
        return value(state, damage + taken.damage)

    def value(state, damage):
        if damage >= at_least if at_least else state.position.cities[0].perished:
            return Fraction(1)
        if not state.legal_actions() or (state.turn() == 2 and state.job().task.phase):
            return Fraction(0)
        key = state.key(), damage
        if key not in known:
            legal = [it for it in state.legal_actions() if "Reroll" not in state.describe(it)[-7:]]
            found = [after(state, action, damage) for action in legal]
            best = max if state.actor() == 1 else min
            known[key] = sum(found) / len(found) if state.actor() == CHANCE else best(found)
        return known[key]

    ending = next(it for it in table.state.legal_actions() if "End" in table.state.describe(it))
    return after(table.state, ending, 0)


SIXTH = Fraction(1, 6)
# The table, the Damage that counts or 0 for perishing, and the chance as worked by hand.
CASES = {
    "a burn at the start of its turn": ({"face": BURN, "dice": "[1]"}, 0, 2 * SIXTH),
    "a status for the next side": (
        {"face": "The next side you resolve has +2 Damage, (→)"},
        5,
        SIXTH,
    ),
    "a condition": (
        {"face": "Range 1-2, 1 Damage. If the target has no Armor, deal 4 instead"},
        4,
        SIXTH,
    ),
    "a count that pays for a shot": (
        {"face": "Charge 1 for each opponent within Range 2. Spend 8: Range 2, 5 Damage"},
        5,
        SIXTH,
    ),
    "a roll": (
        {"face": "Reroll your lowest resource die. Range 2, Damage equal to your highest die"},
        6,
        SIXTH**2,
    ),
    "a reaction that saves it": (
        {"face": "Range 2, 2 Damage, (→)", "red": "Whenever you are attacked, +3 Armor"},
        3,
        SIXTH,
    ),
    "a modifier that lessens": ({"red": "You take 1 less Damage"}, 0, 0),
    "a modifier that adds": ({"red": "You take 1 more Damage"}, 4, SIXTH),
    "an Upgrade": ({"blue": "Whenever you Upgrade, Range 1-2, 1 Damage", "dice": "[6]"}, 4, SIXTH),
    "a Move": ({"blue": "Whenever you Move, Range 1, 1 Damage", "dice": "[6]"}, 4, SIXTH),
    "a power that watches": (
        {"red": "Whenever an opponent Develops, take 1 Damage", "dice": "[6]"},
        4,
        SIXTH,
    ),
    "two rolls": (
        {"blue": "Roll your City die twice and choose one result"},
        0,
        1 - (5 * SIXTH) ** 2,
    ),
    "terrain that hurts on the way in": (
        {"face": "Range 2, Push a City", "lava": "When you enter, take 3 Damage"},
        0,
        2 * SIXTH,
    ),
    "terrain that hurts at the start of a turn": (
        {"face": "Range 2, Push a City", "lava": "If you start your turn here, take 3 Damage"},
        0,
        2 * SIXTH,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_search_agrees_with_brute_force_with_its_shortcuts_and_without(name):
    setting, at_least, expected = CASES[name]
    table = table_of(**setting)
    found = chance(table, at_least), chance(table, at_least, False), brute_force(table, at_least)
    assert found == (expected,) * 3


def test_abilities_answer_a_survey_though_its_die_is_left_out():
    table = table_of(blue="Whenever you Survey, Range 1-2, 3 Damage", surveys=True)
    assert chance(table) == 1


@pytest.mark.parametrize(
    "card",
    [
        {"face": "Range 2, 1 Damage for each resource die in the pile"},
        {"blue": "Whenever you pick up a die, Range 1-3, 3 Damage"},
    ],
)
def test_there_is_no_answer_where_a_card_looks_for_a_surveyed_die(card):
    with pytest.raises(CityscapeError, match=r"no exact odds here: (New|Blue) depends"):
        chance(table_of(**card))


def visits(table):
    """How often the search asks whether to stop, which it does every 64 positions."""
    asked = []
    DangerSearch(table.position, 0, 9, True, lambda: bool(asked.append(1))).chance(
        table.position.clone()
    )
    return len(asked)


def test_cards_and_terrain_that_are_not_in_play_cost_no_shortcut():
    seats = "Red E4", "Teal E6 + Gold E2"
    unused = ruleset(BURN, "You cannot be Pushed", "Whenever you Move, +1 Armor", "", True)
    plain, lively = Table(*seats).city_phase(), Table(*seats, ruleset=unused).city_phase()
    assert visits(lively) <= visits(plain) + 1
