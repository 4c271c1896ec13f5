"""Stepping a game forwards and back, with people and bots."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

import pytest

from cityscape import CityscapeError
from cityscape.bots.random_bot import RandomBot
from cityscape.engine.game import Cityscape
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE, NOBODY, Bot
from cityscape.play.timeline import Timeline

TEAMS = ["Ericston+Biome 7", "Sangfroid+Nautingham"]


def new(seed=0):
    return Timeline(Cityscape(teams=TEAMS), Luck(seed))


def played(seed=0):
    timeline = new(seed)
    timeline.forward("game", RandomBot())
    return timeline


def texts(timeline):
    return [step.text for step in timeline.past()]


def until(timeline, words):
    """Play at random until an action with these words is legal."""
    while not any(words in text for text in timeline.legal()):
        assert timeline.play_on(RandomBot())
    return timeline


def rolls(timeline):
    """Each stream's rolls so far, by their place among the outcomes."""
    found = defaultdict(list)
    for step in timeline.past()[1:]:
        before = step.parent.state
        if before.actor() == CHANCE:
            found[before.stream()].append(before.legal_actions().index(step.action))
    return found


def assert_same_rolls(one, other):
    assert one.keys() == other.keys()
    for stream in one:
        shared = min(len(one[stream]), len(other[stream]))
        assert one[stream][:shared] == other[stream][:shared]


@pytest.mark.parametrize("unit", ["action", "phase", "turn", "game"])
def test_going_back_and_forward_stops_at_the_same_steps(unit):
    timeline, stops = new(), []
    while not timeline.over:
        stops.append(timeline.current)
        assert timeline.forward(unit, RandomBot()) > 0
    assert texts(timeline) == texts(played())
    assert timeline.forward(unit) == 0
    for stop in reversed(stops):
        timeline.back(unit)
        assert timeline.current is stop
    assert timeline.back(unit) == 0
    timeline.forward("game")
    assert texts(timeline) == texts(played())


def test_a_turns_phases_come_once_each_and_in_order():
    order = ["Set Up", "Generate", "Survey", "Council", "City Phase", "End Turn", "Game Over"]
    for _, steps in groupby(played().past(), lambda step: step.state.turn()):
        phases = [order.index(step.state.phase()) for step in steps]
        assert phases == sorted(phases)


def test_other_choices_meet_the_same_rolls():
    timeline = played()
    before, old = rolls(timeline), texts(timeline)
    timeline.back("game")
    timeline.play(next(text for text in timeline.legal() if text != old[1]))
    timeline.forward("game", RandomBot())
    assert texts(timeline)[2:] != old[2:]
    assert_same_rolls(before, rolls(timeline))


def test_a_forced_roll_leaves_the_later_rolls_as_they_were():
    timeline = played()
    before = rolls(timeline)
    timeline.go_to(next(step for step in timeline.past() if step.state.actor() == CHANCE))
    stream = timeline.state.stream()
    before[stream][0] = (before[stream][0] + 1) % 6
    timeline.play(timeline.state.legal_actions()[before[stream][0]])
    timeline.forward("game", RandomBot())
    assert_same_rolls(before, rolls(timeline))


def test_stepping_back_gives_no_new_roll_and_no_second_reroll():
    timeline = until(new(), "Ericston: Reroll")
    timeline.play("Ericston: Reroll")
    rerolled = timeline.play_on()
    timeline.back()
    assert timeline.play_on() is rerolled
    timeline.back("game")
    timeline.forward("game")
    assert timeline.current is rerolled
    timeline.forward("game", RandomBot())
    assert texts(timeline).count("Ericston: Reroll") == 1
    assert timeline.state.position.cities[0].rerolls == 0


def test_taking_back_a_reroll_returns_it_with_the_first_roll():
    timeline = until(new(), "Ericston: Reroll")
    before = timeline.legal()
    timeline.play("Ericston: Reroll")
    timeline.back()
    assert timeline.legal() == before


def test_an_old_branch_is_kept_and_forward_follows_the_latest():
    timeline = new()
    first, second = timeline.legal()[:2]
    old = timeline.play(first)
    timeline.back()
    latest = timeline.play(second)
    timeline.back()
    assert (timeline.line()[1:], timeline.root.children) == ([latest], [old, latest])
    timeline.go_to(old)
    assert timeline.line() == [timeline.root, old]


def test_forward_stops_where_a_person_must_choose():
    timeline = new()
    timeline.bots[:2] = [RandomBot(), RandomBot()]
    assert timeline.forward("game") == 2
    assert timeline.legal()[0].startswith("Sangfroid: start on")


@pytest.mark.parametrize("person", [0, 1])
@pytest.mark.parametrize("seed", range(3))
def test_a_bot_never_chooses_for_its_human_ally_nor_ends_their_turn(seed, person):
    timeline, rng = new(seed), Luck(seed).deal(9)
    timeline.bots = [None if player == person else RandomBot() for player in range(4)]
    while not timeline.over:
        state = timeline.state
        actions = state.legal_actions()
        if (step := timeline.play_on()) is None:
            assert state.actor() == 0
            timeline.play(rng.choice([a for a in actions if state.player(a) in (person, NOBODY)]))
        elif state.actor() == 0 and len(actions) > 1:
            assert state.player(step.action) == 1 - person
    assert any(
        text.startswith(f"{timeline.players[1 - person][0]}: move") for text in texts(timeline)
    )


@dataclass
class Keeper(Bot):
    """Unhashable, as a user's dataclass is, and equal to any other Keeper."""

    def __post_init__(self):
        self.offered = set()

    def choose(self, view, actions, rng):
        self.offered.update(map(view.player, actions))
        return rng.choice(actions)


def test_allied_bots_each_choose_for_their_own_city():
    timeline = new()
    timeline.bots = [Keeper() for _ in range(4)]
    timeline.forward("game")
    assert timeline.over
    assert [bot.offered for bot in timeline.bots] == [{player, NOBODY} for player in range(4)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda timeline: timeline.play(-5), "not legal now"),
        (lambda timeline: timeline.play("End turn"), "You can play: Ericston: start on"),
        (lambda timeline: timeline.forward("tunr"), "Did you mean 'turn'"),
        (lambda timeline: (timeline.bots.pop(), timeline.play_on()), "4 players but 3 bots"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(mistake, message):
    timeline = new()
    with pytest.raises(CityscapeError, match=message):
        mistake(timeline)
    assert timeline.line() == [timeline.root]
