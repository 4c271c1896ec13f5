"""How strong and how quick the expert is, and what practice, search and directions are worth.

Run: python benchmarks/expert.py [part ...]
The parts are the functions in PARTS.
"""

import os
import resource
import sys
import tempfile
import time
from collections import Counter

from cityscape import Balance, Bot, Expert, Ruleset, simulate
from cityscape.balance.intervals import wilson
from cityscape.balance.plan import Plan
from cityscape.balance.practice.practice import CACHE_VARIABLE
from cityscape.balance.practice.training import Course, Training
from cityscape.balance.workers import Workers
from cityscape.bots.expert.shelf import shipped
from cityscape.engine.game import Cityscape

SEED = 2019  # No net was trained on this seed, and only the duel's racers were chosen on it.
TRAIN = "Broadside | Broadside | Broadside | Stockpile | Barriers | Broadside"
RAILGUN = "Range 1-6, 7 Damage, (→)"


def duel(title: str, bots: list[str | Bot], games: int, rules: Ruleset | str = "rulebook") -> None:
    """The first bot's share of the decided games. The seats take turns to start."""
    wins = simulate("all" if len(bots) == 2 else None, bots, games, SEED, rules=rules).wins
    low, high = wilson(wins[0], sum(wins))
    print(
        f"{title:<34}{games:6,} games: {wins[0] / games:6.1%} of all, "
        f"{wins[0] / sum(wins):6.1%} of decided ({low:.1%} to {high:.1%})",
        flush=True,
    )


def strength() -> None:
    duel("Against heuristic", ["expert", "heuristic"], 4500)
    duel("Against novice", ["expert", "novice"], 900)
    for name in Ruleset.shipped():
        if name != "rulebook":
            duel(name, ["expert", "heuristic"], 540, name)


def three() -> None:
    duel("Three seats, against two", ["expert", "heuristic", "heuristic"], 540)


def edits() -> dict[str, Ruleset]:
    """None of these changes is among those that the shipped nets were trained on."""
    rules = Ruleset.load()
    swamps = rules.with_terrain("Lake", text="A City that ends its turn here takes 2 Damage")
    return {
        "Free Develop": rules.change(develop_cost=0, takeover_cost=2),
        "Rich start": rules.change(starting_dice=[6, 6, 5, 4]),
        "Develop beside": rules.change(develop_adjacent=True),
        "Paid shift, no Rerolls": rules.change(shift_cost=1, rerolls=0),
        "One Survey": rules.change(one_survey=True),
        "A duel, Develop at 4": rules.change(cities_per_seat=1, develop_cost=4),
        "Upgrades at 2": rules.change(upgrade_cost=2),
        "Lakes that hurt": swamps,
        "A railgun": rules.with_face("Railgun", RAILGUN),
        "A theft": rules.with_face("Tithe", "Steal 1 pip from each opponent within Range 2, (→)"),
        "A status": rules.with_face("Tar", "Range 1-3, the target cannot Move next turn, (→)"),
        "An ability": rules.with_city(
            "Biome 7", abilities="At the end of your turn, 1 Damage to each adjacent opponent"
        ),
        "A new City": rules.without_city("Aeres").with_city(
            "Bastion",
            die="Barriers | Stockpile | Artillery | Stockpile | Open Fire | Barriers",
            abilities="Cannot be Pushed. When you are attacked, Charge 1",
        ),
    }


def edited() -> None:
    for title, rules in edits().items():
        duel(title, ["expert", "heuristic"], 540, rules)


def races() -> None:
    """The nets for such duels were trained on other targets, but with the duel to 6 in mind."""
    for title, cities, target in (("Race", 2, 10), ("Duel", 1, 6), ("Duel", 1, 10)):
        rules = Ruleset.load().change(cities_per_seat=cities, target_score=target)
        duel(f"{title} to {target} points", ["expert", "heuristic"], 540, rules)


def search() -> None:
    duel("search against expert", ["search", "expert"], 720)


def rollout() -> None:
    duel("expert against rollout", ["expert", "rollout"], 90)


def directions() -> None:
    for level in ("regular", "casual", "newcomer"):
        duel(f"{level} against expert", [level, "expert"], 900)
        duel(f"{level} against heuristic", [level, "heuristic"], 900)
    duel("newcomer against novice", ["newcomer", "novice"], 900)
    duel("The Broadside train", [Expert(aim={"The Cassandra": TRAIN}), "expert"], 900)
    for deed in ("Dying", "Upgrade", "Takeover", "Reroll"):
        duel(f"Never {deed}", [Expert(never=deed), "expert"], 900)


def exploit() -> None:
    """A copy of one net practises against the expert alone, and then meets it in fresh games."""
    nets = shipped("rulebook")
    course = Course(60, 300, (0.5, 0.3), 100_000, 1000)
    training = Training([Cityscape()], nets[:1], course, 1, rival=Expert(weights=nets))
    for _ in training.batches(Workers()):
        pass
    title = f"After {training.games:,} games against it"
    duel(title, [Expert(weights=training.nets), "expert"], 4500)


def _seconds(plan: Plan, numbers: range) -> float:
    start = time.process_time()
    plan.outcomes(numbers)
    return time.process_time() - start


def speed() -> None:
    """In CPU time on one core, with the two bots taking turns so that both meet the same load."""
    game, spent = Cityscape(teams="all"), Counter[str]()
    for start in range(0, 2000, 200):
        for name, bot in (
            ("heuristic", "heuristic"),
            ("expert", Expert(weights=shipped("rulebook"))),
        ):
            spent[name] += _seconds(Plan.of(game, [bot], SEED), range(start, start + 200))
    print(*(f"{name}: {2000 / seconds:,.0f} games a second." for name, seconds in spent.items()))
    print(f"The expert is 1/{spent['expert'] / spent['heuristic']:.1f} as quick.")

    rules = Ruleset.load().with_face("Siege Gun", "Spend 1: Range 2-4, 5 Damage, (→)")
    yardstick, heuristic = Plan.of(game, "heuristic", SEED), []
    start = time.process_time()
    study = Balance(seed=SEED, jobs=1).what_if(rules, 2000, play=False)
    for count, _ in enumerate(study.batches()):
        if count % 10 == 0:
            heuristic.append(_seconds(yardstick, range(10 * count, 10 * count + 100)))
    study.tables()
    cost = (time.process_time() - start - sum(heuristic)) * 100 * len(heuristic) / sum(heuristic)
    print(f"A what-if of 2,000 games a side costs as much as {cost:,.0f} of heuristic's games.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"This process held at most {peak // 1024} MB.")
    print(*study.summary(), sep="\n")


def practice() -> None:
    """What each amount of practice teaches, of a new rule and of a strong face."""
    rules = Ruleset.load()
    cures, gun = rules.change(own_turn_death_loses=True), rules.with_face("Railgun", RAILGUN)
    for games in (90, 360, 1800):
        for title, changed in (("No win by dying", cures), ("A railgun", gun)):
            (run,) = Balance(changed, seed=SEED).overview(games).runs.values()
            study = Balance(changed, Expert(weights=run.weights), seed=SEED).overview(900)
            row = ("Cities", "Aeres") if changed is cures else ("Pick rates", "Railgun")
            print(f"{title}, as for {games:,} games: {row[1]} {study.figure(*row)}", flush=True)


PARTS = (strength, three, edited, races, search, rollout, directions, exploit, speed, practice)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ[CACHE_VARIABLE]:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(f"\n{part.__name__}", flush=True)
                part()
