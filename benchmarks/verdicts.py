"""How often a what-if announces a change that is not there, and how often it sees one that is.

Run: python benchmarks/verdicts.py [part ...]
The parts are the functions in PARTS.
"""

import os
import sys
import tempfile
from itertools import combinations

import numpy as np
import pandas as pd

from cityscape import Balance, Expert, Ruleset
from cityscape.balance.practice.practice import CACHE_VARIABLE, MOST, Practice
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.samples import Sample, Sampling, difference, sampled
from cityscape.balance.studies.tables import comparison
from cityscape.balance.studies.verdicts import CLEAR, HIGHER, Headline, verdict
from cityscape.bots.expert.bot import NETS, net_of
from cityscape.engine.game import Cityscape

SEED, GAMES, TRIALS = 2019, 2000, 400
RULES = Ruleset.load()
# Games whose numbers are this far apart have the same Cities, first turn and ends.
CYCLE = 180

Figures = list[dict[str, Sample]]


def _figures(frame: pd.DataFrame) -> Figures:
    games = Games(frame, RULES)
    return [dict(games.win_rates()), dict(games.headlines())]


def _rows(before: Figures, after: Figures, games: int, how: Sampling) -> pd.DataFrame:
    """A what-if's headlines after so many of its games."""
    with sampled(how):
        tables = [
            comparison(
                [(k, *(it[k].only(it[k].numbers < games) for it in (old, new))) for k in old],
                "figure",
                "",
                share=1 / 2,
            )
            for old, new in zip(before, after, strict=True)
        ]
    return pd.concat(tables)


def _announces(rows: pd.DataFrame) -> bool:
    return bool(rows["verdict"].isin(CLEAR).any())


def simulated() -> None:
    """What-ifs between games that are drawn again and again from one run of `heuristic`."""
    run = Balance(bots="heuristic", seed=SEED).compare([RULES], 60 * CYCLE).runs["rulebook"]
    pool, rng = run.frame(), np.random.default_rng(SEED)

    def drawn() -> Figures:
        numbers = np.arange(GAMES) % CYCLE + CYCLE * rng.integers(60, size=GAMES)
        return _figures(pool.iloc[numbers])

    def buffed(figures: Figures, points: int) -> Figures:
        wins = figures[0]["Aeres"]
        lucky = rng.random(len(wins)) < points / 100 / (1 - wins.mean())
        return [figures[0] | {"Aeres": Sample(wins.numbers, np.maximum(wins.values, lucky))}]

    counts = dict.fromkeys(("one by one", "at the end", "at any look", 5, 10), 0)
    ends = []
    for _ in range(TRIALS):
        before, after = drawn(), drawn()
        plain = (difference(a[k], b[k]) for a, b in zip(before, after, strict=True) for k in a)
        counts["one by one"] += any(verdict(it) in CLEAR for it in plain)
        last = _announces(_rows(before, after, GAMES, Sampling()))
        looks = (_rows(before, after, n, Sampling(watched=True)) for n in range(200, GAMES, 200))
        counts["at the end"] += last
        counts["at any look"] += last or any(map(_announces, looks))
        for points in (5, 10):
            rows = _rows(before[:1], buffed(after, points), GAMES, Sampling())
            counts[points] += rows.loc["Aeres", "verdict"] == HIGHER
        strong = buffed(after, 25)
        for look in (200, 300, 450, 670, 1000, 1500, GAMES):
            rows = _rows(before[:1], strong, look, Sampling(watched=look < GAMES))
            if Headline("", rows.loc["Aeres"], 0).is_decided:
                break
        ends.append(look)
    for name, count in counts.items():
        what = f"A change of {name} points is seen" if name in (5, 10) else f"False alarms, {name}"
        print(f"{what}: {count} of {TRIALS}")
    print(f"A change of 25 points ends its study after a median of {np.median(ends):,.0f} games.")


def trained() -> None:
    """One ruleset is practised on five seeds, and each two sets of nets meet the same luck."""
    rules, runs = RULES.change(dice_cap=5), []
    for seed in range(5):
        nets = Practice(Cityscape(rules), MOST, SEED + seed).finish()
        study = Balance(rules, Expert(weights=nets), seed=SEED).overview(GAMES)
        runs.append(_figures(study.runs["Games"].frame()))
    pairs = list(combinations(runs, 2))
    for counted in (False, True):
        alarms = sum(_announces(_rows(*it, GAMES, Sampling(counted))) for it in pairs)
        how = "with" if counted else "without"
        print(f"False alarms {how} the luck of training: {alarms} of {len(pairs)}")
    widths = _rows(*pairs[0], GAMES, Sampling(True))
    for name, row in widths.iterrows():
        sides = ([{**it[0], **it[1]}[name] for it in pair] for pair in pairs)
        gaps = [
            difference(*(it.only(net_of(it.numbers) == net) for it in both))
            for both in sides
            for net in range(NETS)
        ]
        times = np.nanmean([(it.value * 2 * 1.96 / (it.high - it.low)) ** 2 for it in gaps])
        half = (row["high"] - row["low"]) / 2
        print(f"{name!s:<20} ±{half:.3f}. Training multiplies a net's variance by {times:.1f}")


PARTS = (simulated, trained)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ[CACHE_VARIABLE]:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(f"\n{part.__name__}", flush=True)
                part()
