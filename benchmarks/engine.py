"""The engine's speed beside OpenSpiel's backgammon, played at random in its own C++ loop.

Run: python benchmarks/engine.py
The contenders take turns on one core, and each keeps its best round, in CPU time.
"""

import time
from collections.abc import Callable

import pyspiel

import cityscape
from cityscape.balance.plan import Plan
from cityscape.engine.game import Cityscape

ROUNDS = 7

# Plays some games from a seed, and gives their number and their steps.
Contender = Callable[[int], tuple[int, int]]


def backgammon(seed: int, games: int = 100) -> tuple[int, int]:
    """Every action counts as a step here, even a forced one."""
    game = pyspiel.load_game("backgammon")
    bots = [pyspiel.make_uniform_random_bot(player, 2 * seed + player) for player in (0, 1)]
    steps = 0
    for number in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed * games + number)
        steps += state.move_number()
    return games, steps


def cityscape_with(bot: str, games: int) -> Contender:
    """Dealing and scoring are timed too. Forced actions do not count as steps."""
    game = Cityscape()

    def play(seed: int) -> tuple[int, int]:
        return games, sum(one.steps for one in Plan.of(game, bot, seed).outcomes(range(games)))

    return play


def main() -> None:
    contenders = {
        "OpenSpiel backgammon, random": backgammon,
        "Cityscape, random": cityscape_with("random", 1000),
        "Cityscape, heuristic": cityscape_with("heuristic", 250),
    }
    best = dict.fromkeys(contenders, (0.0, 0.0))
    for seed in range(ROUNDS):
        for name, play in contenders.items():
            start = time.process_time()
            games, steps = play(seed)
            took = time.process_time() - start
            best[name] = max(best[name], (steps / took, games / took))
    peer_steps, peer_games = next(iter(best.values()))
    print(f"Whole games on one core, with the {cityscape.engine_status()}")
    print(f"{'':30}{'steps/s':>12}{'ratio':>8}{'games/s':>10}{'ratio':>8}")
    for name, (steps_a_second, games_a_second) in best.items():
        print(
            f"{name:30}{steps_a_second:12,.0f}{steps_a_second / peer_steps:8.1f}"
            f"{games_a_second:10,.0f}{games_a_second / peer_games:8.1f}"
        )


if __name__ == "__main__":
    main()
