"""Branches and the file's tree, on a game that adds nothing of its own to them."""

import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.auction import Auction

from cityscape.errors import CityscapeError
from cityscape.play import script
from cityscape.play.luck import Luck
from cityscape.play.protocol import CHANCE, Game, State
from cityscape.play.script import Heading, Script, read_tree, write_tree
from cityscape.play.shorthand import Dialect, play_written
from cityscape.play.timeline import Timeline


class Tossing(State):
    """A coin a turn, for ever."""

    def __init__(self, tosses=0):
        self.tosses = tosses

    def actor(self):
        return CHANCE

    def legal_actions(self):
        return [0, 1]

    def apply(self, action):
        self.tosses += 1

    def clone(self):
        return Tossing(self.tosses)

    def describe(self, action):
        return f"toss {self.tosses} is {('heads', 'tails')[action]}"

    def turn(self):
        return self.tosses


class Coins(Game):
    def seats(self):
        return 1

    def start(self, luck):
        return Tossing()


def read(text, game=Auction):
    file = Script.model_validate(tomllib.loads(text))
    timeline = Timeline(game(), Luck(file.seed))
    read_tree(file, Heading(), timeline, Dialect())
    return timeline


def write(timeline):
    return write_tree(Heading(), timeline, {})


def lines(timeline):
    return {b.name: [(s.text, s.note) for s in b.end.path()] for b in timeline.branches}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2), st.text(max_size=5)), max_size=30))
def test_any_tree_survives_its_file(moves):
    timeline = Timeline(Auction(), Luck(3))
    for back, pick, note in moves:
        if back < 3 or timeline.over:
            timeline.back("turn" if back else "action")
        legal = timeline.state.legal_actions()
        timeline.play(legal[pick % len(legal)]).note = note.strip()
    again = read(write(timeline))
    assert lines(again) == lines(timeline)
    assert again.branch.name == timeline.branch.name
    assert again.state.key() == timeline.state.key()


def test_branches_may_all_go_on_from_the_first_lines_end():
    text = """
        steps = ["The prize is 5"]
        branches.low = { after = 1, steps = ["bid 1", "bid 2"] }
        branches.high = { after = 1, steps = ["bid 3"] }
    """
    for timeline in (read(text), read(write(read(text)))):
        assert {b.name: b.end.number for b in timeline.branches} == {"main": 1, "low": 3, "high": 2}


def test_a_deep_tree_needs_no_recursion():
    timeline = Timeline(Coins(), Luck(1))
    for _ in range(sys.getrecursionlimit() + 100):
        timeline.play(0)
        timeline.back()
        timeline.play(1)
    again = read(write(timeline), Coins)
    assert len(again.branches) == len(timeline.branches) > sys.getrecursionlimit()
    assert again.current.number == timeline.current.number


def test_a_written_step_never_belongs_to_the_turn_after_next():
    assert play_written(Timeline(Coins(), Luck(1)), "toss 1 is heads", Dialect()).number == 2
    with pytest.raises(CityscapeError, match="not legal"):
        play_written(Timeline(Coins(), Luck(1)), "toss 2 is heads", Dialect())


def test_a_game_too_long_to_read_back_is_not_written(monkeypatch):
    timeline = read('steps = ["bid 1", "bid 2"]')
    monkeypatch.setattr(script, "MOST_STEPS", 2)
    with pytest.raises(CityscapeError, match="at most 2 steps"):
        write(timeline)
    with pytest.raises(CityscapeError, match="at most 2 steps"):
        read('steps = ["bid 1", "bid 2"]')
