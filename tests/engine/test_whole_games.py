"""What must hold at every step of any game, whatever the line-up and the switches."""

from collections import Counter
from functools import cache

import pytest
from support.conformance import check_game, walk
from support.invariants import check_table
from support.variants import READINGS, variant

from cityscape.effects.parts.clause import Effect, every_clause
from cityscape.effects.parts.tasks import EffectTask
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.play.protocol import NOBODY, OVER
from cityscape.rules import Ruleset, Settings
from cityscape.table import actions

VARIANTS = range(60)


def faces_in_play(position):
    held = Counter(side.face.name for city in position.cities for side in city.sides)
    piled = zip(position.rules.faces, position.supply, strict=True)
    return held + Counter({face.name: left for face, left in piled})


@cache
def verbs_after_checking(number):
    """Check each step of a variant's game. Returns the verbs and effects that came up in it."""
    game, verbs, faces = variant(number), set(), None
    for state in walk(game, Luck(number, number)):
        position = state.position
        check_table(position, game.rules.settings)
        now = faces_in_play(position)
        faces = faces or now
        assert all(now[face.name] == faces[face.name] for face in game.rules.common_faces)
        verbs.update(map(actions.verb_of, state.legal_actions()))
        if state.legal_actions() and isinstance(task := state.job().task, EffectTask):
            verbs.add(type(task.effect))
    for place in set(range(position.grid.size)) - set(position.board.open_hexes):
        assert position.owners[place] == NOBODY
        assert position.pips[place] == 0 or game.rules.settings.survey_on_obstacles
        assert not position.tracks[place]
    return verbs


@pytest.mark.parametrize("number", VARIANTS)
def test_dice_and_faces_are_conserved_and_no_two_cities_share_a_hex(number):
    assert actions.END_TURN in verbs_after_checking(number)


def test_those_games_meet_every_kind_of_action_and_vary_every_setting():
    met = set().union(*map(verbs_after_checking, VARIANTS))
    printed = every_clause([it for face in Ruleset.load().faces.values() for it in face.clauses])
    assert met >= {type(clause) for clause in printed if isinstance(clause, Effect)}
    assert met >= set(range(actions.SURVEY_WITH + 1))
    assert set(Settings.model_fields) - set(READINGS) == {"seats", "three_player_layout"}


@pytest.mark.parametrize("number", range(12))
def test_variants_keep_the_protocol(number):
    check_game(variant(number), Luck(-number, number))


def futures(state):
    """The texts of one fixed way to play on."""
    state, texts = state.clone(), []
    while state.actor() != OVER and len(texts) < 60:
        legal = state.legal_actions()
        texts.append([state.describe(action) for action in legal])
        state.apply(legal[len(texts) * 7 % len(legal)])
    return texts


def test_states_with_equal_keys_play_on_alike():
    transpositions = 0
    for number in range(8):
        for step, state in enumerate(walk(variant(number), Luck(number))):
            if step % 20 or state.phase() not in ("Council", "City Phase"):
                continue
            seen, frontier = {}, [state]
            for _ in range(4):
                parents, frontier = frontier[:12], []
                for parent, action in ((p, a) for p in parents for a in p.legal_actions()):
                    child = parent.clone()
                    child.apply(action)
                    twin = seen.setdefault(child.key(), child)
                    if twin is child:
                        frontier.append(child)
                    elif transpositions < 100:
                        transpositions += 1
                        assert futures(twin) == futures(child)
    assert transpositions >= 30


def changed(value):
    if isinstance(value, list):
        return [changed(value[0]), *value[1:]]
    return not value if isinstance(value, bool) else value + type(value)(1)


@pytest.mark.parametrize(
    "field",
    [
        *("pile", "supply", "owners", "pips", "tracks", "turn", "seat", "last_turn", "ending"),
        *("hex", "dice", "armor", "rerolls", "perished", "bought", "took_unique", "waiting", "x"),
        *("used", "may_reroll", "may_shift", "has_moved", "has_developed", "has_upgraded"),
        *("repeats", "closing", "order"),
    ],
)
def test_all_that_bears_on_play_is_in_the_key_and_in_a_clone(field):
    state = Cityscape().start(Luck(0))
    before = state.key()
    holder = state.position if hasattr(state.position, field) else state.position.cities[-1]
    setattr(holder, field, changed(getattr(holder, field)))
    assert state.clone().key() == state.key() != before
