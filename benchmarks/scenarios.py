"""How the time and memory of saving and opening a game grow, up to ten times a usual game.

Run: python benchmarks/scenarios.py
Each size keeps its best round, in CPU time. Growth is linear if ten times the steps cost about
ten times as much, or less.
"""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median

from cityscape import Playtest, Ruleset

ROUNDS = 5
SIZES = (1, 2, 5, 10)


def usual_steps() -> int:
    games = (Playtest(seed=seed, bots="heuristic").forward("game") for seed in range(9))
    return int(median(len(game.log) for game in games))


def one_line(steps: int) -> Playtest:
    """With no Survey and no Damage, a game lasts for as long as is wanted."""
    rules = Ruleset.load().change(phases=["generate"], round_limit=1000, develop_cost=99)
    game = Playtest(["Sangfroid", "Nautingham"], rules=rules.change(crash_damage=0), bots="random")
    for _ in range(steps):
        game.forward()
    return game


def many_branches(steps: int) -> Playtest:
    """A real game, in which every roll of the Survey is tried another way for a turn."""
    game = Playtest(seed=1, bots="heuristic").forward("game")
    forks = [entry.step - 1 for entry in game.log if "Survey rolls" in entry.action]
    tries = ((fork, pips) for pips in range(1, 7) for fork in forks)
    while count_steps(game) < steps:
        fork, pips = next(tries)
        game.go_to(fork, "main").play(f"Survey rolls {pips}").forward("turn").forward("turn")
    return game


def count_steps(game: Playtest) -> int:
    return len({step for end in game.branches.values() for step in end.path()}) - 1


def milliseconds(work: Callable[[], object]) -> float:
    rounds = []
    for _ in range(ROUNDS):
        start = time.process_time()
        work()
        rounds.append(time.process_time() - start)
    return 1000 * min(rounds)


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    usual = usual_steps()
    for shape in (one_line, many_branches):
        print(f"\n{shape.__name__.replace('_', ' ')}")
        print("".join(f"{head:>10}" for head in ("steps", "kB", "save ms", "open ms", "open MB")))
        rows = []
        for size in SIZES:
            game = shape(size * usual)
            text = game.to_toml()
            opening = partial(Playtest.from_toml, text)
            costs = milliseconds(game.to_toml), milliseconds(opening), megabytes(opening)
            rows.append((count_steps(game), len(text) / 1000, *costs))
            print(f"{rows[-1][0]:10}" + "".join(f"{value:10.1f}" for value in rows[-1][1:]))
        growth = (last / first for first, last in zip(rows[0], rows[-1], strict=True))
        print("".join(f"{ratio:9.1f}x" for ratio in growth))


if __name__ == "__main__":
    main()
