"""The best-die search beside a plain exhaustive one: python benchmarks/optimize.py

Small questions are put to both, and their lists must agree. Then the whole command is run on
questions with six upgrades, and generated ones are searched for the slowest. Times are CPU time.
"""

import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from cityscape import CityscapeError, Die, Ruleset, engine_status

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.best_die_cases import invented_rules, random_die, random_weights
from support.exhaustive import every_die, exhaustive

T = TypeVar("T")

MOST_SECONDS, MOST_MEGABYTES = 2, 500
GENERATED = 100
START = "Open Fire | Open Fire | Stockpile | Stockpile | Barriers | Open Fire"
TANGLED = "Pathfind>2 | Trail Blaze>3 | Secondaries>6 | Stockpile | Support>3,4 | Express"
MIXED = "damage=48,armor=91,charge=72,spend=27,move=-9,push=95"
# The start, the upgrades, the weights, the supply, and the faces if not all the common ones.
SMALL = [
    (START, 1, "damage=1", 4, ()),
    (START, 2, "damage=1", 4, ()),
    (TANGLED, 2, MIXED, 1, ()),
    (START, 6, "damage=1,spend=-1", 4, ("Secondaries", "Broadside")),
]
WHOLE = [(START, "damage=1", 4), (START, "damage=0", 4), (START, MIXED, 1), (TANGLED, MIXED, 1)]


def timed(job: Callable[[], T]) -> tuple[float, T]:
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def beside_exhaustive() -> None:
    Die.parse(START).optimize(0)  # The first search pays for its imports.
    print(f"{'upgrades':>8}{'dice':>9}{'exhaustive, s':>15}{'search, ms':>12}{'ratio':>9}")
    for text, upgrades, weights, supply, names in SMALL:
        start = Die.parse(text)
        faces = [start.rules.face(name) for name in names] or start.rules.common_faces
        slow, expected = timed(partial(exhaustive, start, upgrades, weights, supply, 5, faces))
        search = partial(start.optimize, upgrades, weights, supply=supply, faces=faces)
        quick, found = timed(search)
        assert [(b.die, b.value, b.upgrades) for b in found] == expected, "the lists differ"
        dice = sum(1 for _ in every_die(start, upgrades, supply, faces))
        print(f"{upgrades:8}{dice:9,}{slow:15.2f}{quick * 1e3:12.1f}{slow / quick:8.0f}×")


def whole_command() -> None:
    print(f"\nThe whole command with six upgrades\n{'s':>6}{'peak MB':>9}  question")
    for text, weights, supply in WHOLE:
        words = ["optimize", text, "--upgrades=6", f"--weights={weights}", f"--supply={supply}"]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-P", "-c", "from cityscape.cli import main; exit(main())"]
        subprocess.run([*command, *words], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        megabytes = after.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        miss = "  misses the target" * (seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES)
        print(f"{seconds:6.2f}{megabytes:9.0f}  {text[:24]}..., {weights}, supply {supply}{miss}")


def generated() -> None:
    print(f"\nThe search alone, on {GENERATED} generated questions each")
    print(f"{'faces':24}{'median, s':>10}{'slowest, s':>12}{'refused':>9}")
    rng = random.Random(0)
    for name, rules in [("common", Ruleset.load()), ("with 30 invented", invented_rules(rng, 30))]:
        times, refused = [], 0
        for _ in range(GENERATED):
            start = random_die(rng, rules, list(rules.faces.values()))
            began = time.process_time()
            try:
                start.optimize(6, random_weights(rng), supply=rng.randint(1, 6))
            except CityscapeError:
                refused += 1
            times.append(time.process_time() - began)
        print(f"{name:24}{sorted(times)[GENERATED // 2]:10.3f}{max(times):12.3f}{refused:9}")


if __name__ == "__main__":
    print(engine_status())
    whole_command()
    print()
    beside_exhaustive()
    generated()
