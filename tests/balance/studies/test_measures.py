import pandas as pd
import pytest

from cityscape import Ruleset
from cityscape.balance.studies.cityscape_measures import Games

RULES = Ruleset.load()
PERISHED, NO_DICE = "a City perished", "no die to Survey"


def made_up(**columns):
    return Games(pd.DataFrame(columns), RULES)


@pytest.fixture
def games():
    """Four games: a win for each seat, a draw and a time-out. The last swaps the seats."""
    return made_up(
        first=[0, 1, 0, 1],
        winner=[0, 1, -1, -1],
        timeout=[False, False, False, True],
        ending=[PERISHED, NO_DICE, NO_DICE, "round limit"],
        rounds=[4, 6, 10, 100],
        own_turn_death=[True, False, False, False],
        score_0=[5, 3, 4, 2],
        score_1=[2, 8, 4, 2],
        halfway_0=[1, 1, 3, 0],
        halfway_1=[2, 4, 1, 0],
        pips_0=[9, 9, 7, 5],
        pips_1=[3, 12, 7, 6],
        end_0=[0, 1, 1, 0],
        end_1=[1, 0, 0, 1],
        city_0=["Aeres", "Ericston", "Ericston", "Sangfroid"],
        city_1=["Ericston", "Biome 7", "Aeres", "Nautingham"],
        city_2=["Sangfroid", "Sangfroid", "Sangfroid", "Ericston"],
        city_3=["Nautingham", "Nautingham", "Nautingham", "Aeres"],
        **{f"seat_{c}": [c // 2] * 4 for c in range(4)},
        **{f"perished_{c}": [c == 0, False, False, False] for c in range(4)},
        **{f"upgrades_{c}": [1, 0, 0, 0] for c in range(4)},
        **{f"ability_{c}_{k}": [c + k] * 4 for c in range(4) for k in range(3)},
        bought_0_Evict=[2, 1, 1, 0],
        bought_1_Evict=[0, 1, 0, 0],
    )


def values(figures):
    return {name: (sample.mean(), len(sample)) for name, sample in figures}


def test_a_city_is_rated_on_its_own_games_with_draws_as_half(games):
    assert values(games.win_rates()) == {
        "Ericston": (0.5, 4),
        "Biome 7": (0, 1),
        "Sangfroid": (0.5, 4),
        "Nautingham": (0.5, 4),
        "Aeres": (pytest.approx(2 / 3), 3),
    }


def test_a_pairing_is_the_same_from_either_seat_and_in_either_order(games):
    found = values(games.pairings())
    assert len(found) == 4
    assert found["Ericston+Aeres", "Sangfroid+Nautingham"] == (pytest.approx(2 / 3), 3)
    assert found["Sangfroid+Nautingham", "Ericston+Aeres"] == (pytest.approx(1 / 3), 3)
    assert values(games.alliances())["Ericston+Biome 7"] == (0, 1)


def test_the_headlines_of_four_known_games(games):
    assert values(games.headlines()) == {
        "First turn wins": (0.75, 4),
        "First end wins": (0.75, 4),
        "Length": (30, 4),
        "Margin": (2, 4),
        "Level at halfway": (0.25, 4),
        "Comebacks": (0.5, 2),
        "Richer side wins": (pytest.approx(5 / 6), 3),
        "A City perishes": (0.25, 4),
        "Wins by dying": (0.25, 4),
        "Draws": (0.25, 4),
        "Time-outs": (0.25, 4),
        "Upgrades": (1, 4),
    }
    assert [mean for mean, _ in values(games.endings()).values()] == [0.25, 0.5, 0, 0.25]


def test_a_face_is_judged_only_where_one_side_bought_it(games):
    assert values(games.picks()) == {"Evict": (0.75, 4)}
    assert values(games.holders_wins()) == {"Evict": (0.75, 2)}


def test_an_abilitys_uses_follow_its_city_from_slot_to_slot(games):
    assert values(games.abilities())["Aeres", "End of turn: Spend 1 or perish"] == (
        pytest.approx((2 + 3 + 5) / 3),
        3,
    )


def test_three_players_share_a_draw_in_thirds():
    games = made_up(
        winner=[-1, 2],
        **{f"score_{s}": [3, s * s] for s in range(3)},
        **{f"seat_{s}": [s, s] for s in range(3)},
        city_0=["Aeres", "Sangfroid"],
        city_1=["Ericston", "Ericston"],
        city_2=["Sangfroid", "Aeres"],
    )
    assert values(games.pairings())["Aeres", "Ericston and Sangfroid"] == (pytest.approx(2 / 3), 2)
    assert list(games.margins()) == [0, 3]
