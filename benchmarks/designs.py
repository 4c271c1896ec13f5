"""How strong each other design's heuristic bot is, and how quick.

Run: python benchmarks/designs.py
"""

import time

from cityscape import simulate
from cityscape.games.catalogue import SHIPPED

SEED = 2019


def duel(name: str, bots: list[str], games: int) -> str:
    run = simulate(None, bots, games, SEED, rules=name)
    return f"{run.wins[0]} to {run.wins[1]} in {games}"


def main() -> None:
    for name in SHIPPED:
        began = time.process_time()
        mirror = simulate(None, "heuristic", 100, SEED, rules=name, jobs=1)
        speed = mirror.games / (time.process_time() - began)
        print(name, flush=True)
        print(f"  heuristic against itself: {sum(mirror.wins)}% decided, {speed:.0f} games/s")
        print(f"  heuristic against random: {duel(name, ['heuristic', 'random'], 300)}")
        print(f"  search against heuristic: {duel(name, ['search', 'heuristic'], 30)}")


if __name__ == "__main__":
    main()
