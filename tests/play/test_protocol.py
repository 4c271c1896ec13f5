"""Any game keeps the protocol, and a game with secrets keeps them."""

from collections import Counter
from fractions import Fraction

import pytest
from support.auction import FACE_DOWN, Auction, AuctionState
from support.conformance import check_game

from cityscape.bots.random_bot import RandomBot
from cityscape.engine.game import Cityscape
from cityscape.errors import IllegalActionError
from cityscape.play.loop import play_out, roll
from cityscape.play.luck import Luck
from cityscape.play.protocol import Bot
from cityscape.play.timeline import Timeline

GAMES = {
    "auction": Auction,
    "two Cities": lambda: Cityscape(teams=["Biome 7", "The Cassandra"]),
    "three players": lambda: Cityscape(seats=3),
    "two alliances": Cityscape,
}


@pytest.mark.parametrize("index", range(2))
@pytest.mark.parametrize("name", GAMES)
def test_every_game_keeps_the_protocol(name, index):
    check_game(GAMES[name](), Luck(1, index))


def test_the_check_catches_a_clone_that_shares_with_its_original(monkeypatch):
    honest = AuctionState.clone

    def shallow(self):
        twin = honest(self)
        twin.hands = self.hands
        return twin

    monkeypatch.setattr(AuctionState, "clone", shallow)
    with pytest.raises((AssertionError, ValueError)):
        check_game(Auction(), Luck(1))


def by_loop(bots, luck):
    state = Auction().start(luck)
    play_out(state, bots, luck)
    return state


def by_timeline(bots, luck):
    timeline = Timeline(Auction(), luck)
    timeline.bots = bots
    timeline.forward("game")
    return timeline.state


class Bidder(Bot):
    """Opens with a given card, and remembers all that it is shown."""

    def __init__(self, opening, trusted=False):
        self.opening, self.trusted, self.seen = opening, trusted, []

    def choose(self, view, actions, rng):
        self.seen.append((view.key(), view.bids[:], view.sample(rng).bids, rng.count))
        return self.opening if self.opening in actions else actions[0]

    def only_looks(self):
        return self.trusted


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("play", [by_loop, by_timeline])
def test_a_bot_learns_nothing_of_a_face_down_bid(play, trusted):
    spies = [Bidder(2, trusted) for _ in range(3)]
    ends = [play([Bidder(n + 1), spy], Luck(4)).key() for n, spy in enumerate(spies)]
    assert spies[0].seen[0] == spies[1].seen[0] == spies[2].seen[0]
    assert spies[0].seen[0][1] == [FACE_DOWN]
    assert len(set(ends)) > 1, "the secret should matter"


def test_a_sample_keeps_what_the_seat_knows_and_ranges_over_what_it_does_not():
    state, rng = AuctionState(), Luck(0).bot(0)
    for action in (5, 1, 2, 1, 3):
        state.apply(action)
    assert {state.view(0).sample(rng).bids[0] for _ in range(40)} == {3}
    assert {state.view(1).sample(rng).bids[0] for _ in range(40)} == {2, 3}


def test_chance_follows_its_weights():
    state, rng = AuctionState(), Luck(0).rolls(0)
    assert state.chances() == [(1, Fraction(1, 2)), (2, Fraction(1, 3)), (5, Fraction(1, 6))]
    drawn = Counter(roll(state, rng) for _ in range(6000))
    assert [round(drawn[prize], -3) for prize in (1, 2, 5)] == [3000, 2000, 1000]
    assert all(abs(count - round(count, -3)) < 120 for count in drawn.values())
    assert rng.count == 6000


@pytest.mark.parametrize("play", [by_loop, by_timeline])
def test_a_bot_that_plays_on_its_view_does_not_touch_the_game(play):
    class Meddler(Bot):
        def choose(self, view, actions, rng):
            view.scores[0] = 99
            return actions.pop(0)

    assert play([Meddler(), Meddler()], Luck(0)).scores == [0, 0]


def test_a_bot_cannot_change_a_game_with_no_secrets_either():
    class Meddler(Bot):
        def choose(self, view, actions, rng):
            choice = rng.choice(actions)
            view.apply(actions.pop())
            return choice

    game, luck = Cityscape(), Luck(0)
    meddled, clean = game.start(luck), game.start(luck)
    play_out(meddled, [Meddler(), Meddler()], luck)
    play_out(clean, [RandomBot(), RandomBot()], luck)
    assert meddled.key() == clean.key()


@pytest.mark.parametrize("play", [by_loop, by_timeline])
def test_a_bots_illegal_choice_is_refused(play):
    class Cheat(Bot):
        def choose(self, view, actions, rng):
            return 7

    with pytest.raises(IllegalActionError, match="Cheat chose 7"):
        play([Cheat(), Cheat()], Luck(0))
