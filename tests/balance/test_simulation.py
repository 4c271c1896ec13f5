import pytest

from cityscape import Bot, CityscapeError, simulate
from cityscape.balance.intervals import wilson


def test_wilson_intervals_match_the_published_values():
    # Newcombe (1998), Statistics in Medicine 17, table II.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_the_frame_has_a_rate_and_an_interval_for_each_outcome():
    run = simulate("Aeres vs Biome 6", "random", games=20)
    row = run.to_frame().loc["Biome 7 (random) wins"]
    assert row["games"] == run.wins[1]
    assert row["low"] < row["rate"] == run.wins[1] / 20 < row["high"]


class Meddler(Bot):
    def choose(self, view, actions, rng):
        view.apply(actions[-1])
        return actions.pop(0)


class First(Bot):
    def choose(self, view, actions, rng):
        return actions[0]


def test_a_users_bot_cannot_disturb_the_game():
    meddled = simulate(bots=[Meddler(), "random"], games=5)
    plain = simulate(bots=[First(), "random"], games=5)
    assert (meddled.steps, meddled.wins) == (plain.steps, plain.wins)


def test_a_users_bot_must_pick_a_legal_action():
    class Cheat(Bot):
        def choose(self, view, actions, rng):
            return 123456

    with pytest.raises(CityscapeError, match="Cheat chose 123456"):
        simulate(bots=Cheat(), games=1)


class Nth(Bot):
    def __init__(self, place):
        self.place = place

    def choose(self, view, actions, rng):
        return actions[self.place]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_of_your_own_keeps_its_attributes_in_every_game(jobs):
    first, last = (simulate(bots=[Nth(at), "heuristic"], games=4, jobs=jobs) for at in (0, -1))
    assert first.steps != last.steps
