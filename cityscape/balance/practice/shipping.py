"""Train the shipped nets from nothing: ``python -m cityscape.balance.practice.shipping WORK OUT``.

One net learns from many rulesets, with only the inputs that all share, and a copy goes on to master
the rulebook. A copy of that one learns duels to a target score. Copies of those three then
practise each shipped ruleset. Whatever is finished is kept in two folders, and a new run goes on.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from rich.progress import Progress

from cityscape.balance.practice.learning import untaught
from cityscape.balance.practice.training import Course, Training
from cityscape.balance.workers import Workers
from cityscape.bots.expert import shelf
from cityscape.bots.expert.bot import NETS
from cityscape.bots.expert.weights import Weights, layout_of
from cityscape.engine.game import Cityscape
from cityscape.folder import make_folder
from cityscape.play.luck import Luck, Rng
from cityscape.rules import Ruleset

# Early stages learn fast, and wear the first, random weights away. Late ones play more of the
# rulebook, by a net that is smoothed over thousands of games.
_RATES = (2.8, 2.4, 2.1, 1.8, 1.5, 1.2, 1.0, 0.8, 0.6)
_EARLY = [Course(50, 300, it, 120_000, 50, 2e-4) for it in pairwise(_RATES)]
_LATE = Course(50, 300, (0.5, 0.5), 200_000, 1000)
_SHARED = _EARLY + [_LATE] * 9
_RULEBOOK = [_LATE] * 21
_RACING = [Course(50, 300, it, 120_000, 200) for it in pairwise(_RATES[-4:])] + [_LATE] * 5
_EACH = Course(6, 125, (0.2, 0.1), 50_000, 150)
_SLOW = "expansion"
# The rulebook's nets chose its changes, so it can have no part in teaching them. It is won in
# another way, so they first unlearn their habits.
_TUNED, _UNLEARNING = "tuned", Course(12, 125, (0.8, 0.2), 50_000, 150)
_LIKE_IT = ("latest", "balance-patch", "playtest-9", "playtest-8", _TUNED)
_RACE = "rulebook-duel-race"

_SETTINGS: dict[str, list[object]] = {
    "develop_cost": [2, 4],
    "takeover_cost": [3, 5, "never"],
    "upgrade_cost": [3, 4, 7],
    "dice_cap": [4, 5],
    "rerolls": [0, 2],
    "resource_dice": [26, 30],
    "crash_damage": [0, 3],
    "finish_round": [True],
    "own_turn_death_loses": [True],
    "unique_faces": [True],
    "perished_score": ["half down", "full"],
    "target_score": [8, 10],
    "last_round": [5, 7],
    "tie_breaks": [["pips"]],
    "second_seat_points": [1],
    "layout": ["flower"],
}
_CLAUSES = (
    "Range 1-{1}, {0} Damage",
    "Spend {1}: Range 1-3, {2} Damage",
    "+{2} Armor",
    "Charge {0}",
    "Move {1}",
    "Range 1-{1}, Push a City",
    "Spend {1}: Develop",
    "Move 1, Spend 2: Develop",
)
_ARROWS = ("", "", ", (→)", ", (→)", ", (↓) or (→)")


def _invented(rng: Rng) -> Cityscape:
    """The rulebook with other settings and faces, so that the net learns what each input means."""
    rules = Ruleset.load()
    rules = rules.change(
        **{it: rng.choice(_SETTINGS[it]) for it in [rng.choice(list(_SETTINGS)) for _ in range(3)]}
    )
    for name in [rng.choice(list(rules.common_faces)).name, "First", "Second"]:
        numbers = (1 + rng.below(5), 1 + rng.below(3), 1 + rng.below(8))
        rules = rules.with_face(
            name, rng.choice(list(_CLAUSES)).format(*numbers) + rng.choice(list(_ARROWS))
        )
    return Cityscape(rules)


def _mixture(stage: int) -> list[Cityscape]:
    """At least half of it is the rulebook."""
    rng = Luck(stage).deal(0)
    others = [it for it in Ruleset.shipped() if it not in ("rulebook", _TUNED)]
    games = [Cityscape(it) for it in others if it != _SLOW or stage % 3 == 1]
    games += [Cityscape(seats=3), *(_invented(rng) for _ in range(12))]
    return games + [Cityscape()] * (len(games) * (1 if stage < len(_EARLY) else 3))


def _duels(rules: Ruleset) -> list[Cityscape]:
    return [Cityscape(rules, it) for it in combinations(rules.cities, 2)]


def _races(stage: int) -> list[Cityscape]:
    """Races of two against two are among them, since duels alone taught less about duels."""
    rules = Ruleset.load()
    games = [Cityscape(rules.change(target_score=it)) for it in (9, 11, 12)]
    return games + [Cityscape(rules.change(target_score=it, cities_per_seat=1)) for it in (5, 7, 8)]


def _mean(nets: Sequence[Weights]) -> Weights:
    layers = zip(*((it.first, it.second, it.third, it.tastes) for it in nets), strict=True)
    return Weights(
        nets[0].inputs, *(np.rint(np.mean(it, axis=0)).astype(np.int32) for it in layers)
    )


def _trained(path: Path, training: Training, facts: Sequence[int] = ()) -> shelf.Nets:
    if not path.exists():
        with Progress(transient=True) as bar:
            task = bar.add_task(path.stem, total=training.games)
            for done in training.batches(Workers()):
                bar.update(task, completed=done)
        shelf.save(path, training.nets, facts)
        print(f"{path.name}: {training.games:,} games", flush=True)
    return shelf.load(path)


def _to_ship() -> dict[str, list[Cityscape]]:
    """Each other shipped ruleset, and the rulebook for three, as a duel and as a duel's race."""
    rules = Ruleset.load()
    return {name: [Cityscape(name)] for name in Ruleset.shipped() if name != "rulebook"} | {
        "rulebook-for-three": [Cityscape(seats=3)],
        "rulebook-duel": _duels(rules),
        _RACE: _duels(rules.change(target_score=7)),
    }


def _stages(
    net: Weights,
    path: Path,
    courses: list[Course],
    games: Callable[[int], list[Cityscape]],
    seed: int,
) -> list[Weights]:
    stages = [net]
    for at, course in enumerate(courses):
        training = Training(games(at), stages[-1:], course, seed - at, cards=games is not _mixture)
        stages += _trained(path.with_name(f"{path.name}-{at + 1}.npz"), training)
    return stages[1:]


def ship(name: str, nets: Sequence[Weights], work: Path, out: Path) -> None:
    """Teach these nets one of the rulesets."""
    games = _to_ship()[name]
    if name == _TUNED:
        nets = _trained(work / f"{name}-1.npz", Training(games, nets, _UNLEARNING, -101))
    training = Training(games, nets, _EACH, -100)
    _trained(out / f"{name}.npz", training, list(shelf.facts_of(games[0])))


def train(work: Path, out: Path) -> None:
    """A mean of stages has less noise than any one. No two of the rulebook's nets share a stage."""
    table = Cityscape().lay_table(Luck(0))
    net = untaught(layout_of(table.rules, False).inputs(table), 0)
    shared = _mean(_stages(net, work / "stage", _SHARED, _mixture, -1)[-4:])
    stages = _stages(shared, work / "rulebook", _RULEBOOK, lambda _: [Cityscape()], -50)[1:]
    masters = [_mean(stages[at::NETS]) for at in range(NETS)]
    shelf.save(out / "rulebook.npz", masters, shelf.facts_of(Cityscape()))
    racers = _stages(_mean(masters), work / "race", _RACING, _races, -200)[-NETS:]
    starts = dict.fromkeys(_LIKE_IT, masters) | {_RACE: racers}
    for name in _to_ship():
        ship(name, starts.get(name, [shared] * NETS), work, out)


if __name__ == "__main__":
    train(*(make_folder(Path(it)) for it in sys.argv[1:3]))
