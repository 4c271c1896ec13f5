"""The course of a search, as a generator of the runs that it needs played.

It first tries the large edits singly, since how the game is won decides what all else is worth.
Then it goes round: play random mixtures of small edits, forecast, and play the most promising set
with players that have practised it. A set that then looks good is confirmed on a seed of its own.
Only the games decide its course, so played runs take it up where it stopped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

import numpy as np
from threadpoolctl import threadpool_limits

from cityscape.balance.plan import Plan
from cityscape.balance.playable import playable
from cityscape.balance.practice.practice import practice_for
from cityscape.balance.runs import Run
from cityscape.balance.tuning.choosing import Choice, Chooser, Target
from cityscape.balance.tuning.edits import Edit, game_with, playable_with
from cityscape.balance.tuning.forecast import (
    Array,
    Chosen,
    Evidence,
    Features,
    Forecast,
    Scale,
    forecast,
)
from cityscape.balance.tuning.goals import GAME, Goal, samples_of
from cityscape.balance.tuning.plans import Edited, Mixture
from cityscape.engine.game import Cityscape
from cityscape.rules.reasons import CITY, DIE, SETTING, Subject

if TYPE_CHECKING:
    from cityscape.balance.studies.cityscape_measures import Games

T = TypeVar("T")
Steps = Generator[Run, None, T]

# The games of each kind of run, and all that a search may play for its first answer and for each
# later one, as multiples of a confirmation's.
_TRIAL, _MIXTURE, _SINGLE = 1 / 3, 0.6, 1 / 16
FIRST_BUDGET, LATER_BUDGET = 9, 1.5
_IN_VAIN = 3  # the first budget, if the goals are too narrow to be confirmed
_FEWEST_FOR_A_SINGLE = 12
_EACH, _MOST_SETS = 48, 100
# The confirmations' seeds are this far apart, and from the search's.
_SEEDS_APART = 1000
# A set is confirmed at once if its chance is the first of these. When the budget is spent, the
# second is enough while there is no answer, and the third after that.
_READY, _LAST_HOPE, _WORTH_ANOTHER = 0.6, 0.02, 0.25
_GROWTH = 4  # edits more than the centre has
_WIDE, _NARROW, _DRAWS = 30, 2, 24
# Later, at most so many large edits are tried in a round, and only with this much promise.
_LATER_SINGLES, _WORTH_A_SINGLE = 2, 0.2
# The chance that a mixture's set has an edit: with no sign that it helps, if the forecast likes
# it, and at most. And the chance that it lacks one of the centre's.
_ANY, _ANY_SETTING, _LIKED, _OFTEN, _DROPPED = 0.02, 0.04, 0.3, 0.45, 0.2
_MOST_PROMISING = 3  # edits in a set, on average
# A City's own edits do little each, and mostly to that City. So where its win rate is a goal, a set
# changes each of its abilities, and its die, with this chance.
_OWN_ABILITY, _OWN_DIE = 0.35, 0.6
# How far each of these may rise, and the rate that it must stay under.
_GUARDS = {"Time-outs": (0.02, 0.08), "Draws": (0.1, 0.3)}
# In a game that is over at once, everyone is even. So its length keeps within these multiples.
_LENGTH = 0.75, 2


class Problem(NamedTuple):
    """The ``staying`` abilities must still count. An answer has at ``most`` so many edits.

    The search ends with so many ``answers``, or after so many confirmations, its ``tries``.
    """

    goals: Sequence[Goal]
    edits: Sequence[Edit]
    staying: Sequence[Subject]
    most: int
    answers: int
    tries: int


class Try(NamedTuple):
    """A set of edits, and the run that was to confirm it."""

    edits: tuple[Edit, ...]
    run: Run


def games_of(run: Run) -> Games:
    return cast("Games", playable(run.plan.game).measures(run.frame()))


def edited_plan(as_it_is: Plan, edits: Sequence[Edit], games: int, confirmation: int = 0) -> Edited:
    """With the practice of a study of so many games. Each confirmation has a seed of its own."""
    original = cast(Cityscape, as_it_is.game)
    practice = practice_for(games) * as_it_is.learns if edits else as_it_is.practice
    seed = as_it_is.seed + _SEEDS_APART * confirmation
    return Edited(game_with(original, edits), as_it_is.bots, seed, practice, original=original)


class Search:
    """``as_it_is`` is the finished run of the rules as they are. ``run_of`` makes any other.

    Whoever iterates ``runs`` must play each one to its end. ``passes`` judges a confirmation.
    """

    def __init__(
        self,
        problem: Problem,
        as_it_is: Run,
        run_of: Callable[[Plan, int], Run],
        passes: Callable[[Run], bool],
    ) -> None:
        self._problem, self._as_it_is = problem, as_it_is
        self._run_of, self._passes = run_of, passes
        self._games, self._game = as_it_is.games, cast(Cityscape, as_it_is.plan.game)
        self._scales = self._scaled(games := games_of(as_it_is))
        self._goals = [it.goal for it in self._scales]
        in_play = {face: games.in_play(face).mean() for face in self._game.rules.faces}
        self._features = Features(problem.edits, self._goals, in_play)
        self._guards = len(self._goals) - len(problem.goals)
        self._target = Target(self._scales, self._games, self._guards)
        self._valid = cache(self._is_valid)
        self._chooser = Chooser(problem.edits, self._target, self._valid)
        self._luck = np.random.RandomState(as_it_is.plan.seed % 2**32)
        self._evidence: list[Evidence] = []
        self._centre: Chosen = frozenset()
        self._liked: tuple[Forecast, Choice | None] | None = None
        self._centres = {self._centre}
        self._singles: set[Chosen] = set()
        self._mixed = self._rounds = self._found = self._spent = 0
        budget = _IN_VAIN if self._target.is_too_narrow else FIRST_BUDGET
        self._budget: float = budget * self._games
        self.tries: list[Try] = []
        self.stage = ""
        self._note(as_it_is, self._centre)

    def _scaled(self, games: Games) -> list[Scale]:
        """The goals, and then guards on what would spoil the game, unless that is a goal."""
        goals, figures = list(self._problem.goals), dict(games.headlines())
        for name, (rise, most) in _GUARDS.items():
            if all(it.name != name for it in goals):
                high = min(figures[name].mean() + rise, most)
                goals.append(Goal(name, GAME, name, outcome=True, high=high))
        if all(it.name != "Length" for it in goals):
            low, high = (it * figures["Length"].mean() for it in _LENGTH)
            goals.append(Goal("Length", GAME, "Length", "rounds", low=low, high=high))
        scales = []
        for goal, sample in zip(goals, samples_of(goals, games), strict=True):
            spread, values = 1.0, sample.values.astype(float)
            if not goal.is_rate:
                spread = (np.square(values - sample.mean()).sum() + 1) / (values.sum() + 1)
            share = (len(sample) + 1) / (self._games + 1)
            scales.append(Scale(goal, spread, share, self._as_it_is.plan.learns))
        return scales

    def _edits(self, chosen: Chosen) -> tuple[Edit, ...]:
        return tuple(self._problem.edits[at] for at in sorted(chosen))

    def _is_valid(self, chosen: Chosen) -> bool:
        return not chosen or playable_with(self._game, self._edits(chosen), self._problem.staying)

    @cached_property
    def _forecast(self) -> Forecast:
        with threadpool_limits(1, "blas"):
            return forecast(self._features, self._scales, self._evidence, self._centre)

    def _note(self, run: Run, centre: Chosen, sets: Sequence[Chosen] = ()) -> None:
        sets, plan = sets or [centre], run.plan
        counts, sums = [], []
        for sample in samples_of(self._goals, games_of(run)):
            whose = sample.numbers // (run.games // len(sets))
            counts.append(np.bincount(whose, minlength=len(sets)))
            sums.append(np.bincount(whose, sample.values, len(sets)))
        players = centre, plan.practice, plan.seed
        brief = 0 < plan.practice < practice_for(self._games)
        self._evidence.append(
            Evidence(centre, players, brief, sets, np.column_stack(counts), np.column_stack(sums))
        )
        vars(self).pop("_forecast", None)

    def _play(self, plan: Plan, games: int) -> Steps[Run]:
        run = self._run_of(plan, games)
        yield run
        self._spent += games
        return run

    def _plan(self, chosen: Chosen, games: int, confirmation: int = 0) -> Edited:
        return edited_plan(self._as_it_is.plan, self._edits(chosen), games, confirmation)

    @property
    def _open(self) -> int:
        """The confirmations that may still come."""
        return self._problem.tries - len(self.tries)

    @property
    def left(self) -> tuple[int, int]:
        """The most games that it may still search with, and the most confirmations."""
        later = (self._open - 1) * LATER_BUDGET * self._games
        return int(max(0, self._budget - self._spent) + max(0, later)), self._open

    def runs(self) -> Steps[None]:
        while self._open and self._found < self._problem.answers:
            if (chosen := (yield from self._home_in())) is None:
                return
            self.stage = f"confirming try {len(self.tries) + 1}"
            plan = self._plan(chosen, self._games, len(self.tries) + 1)
            run = yield from self._play(plan, self._games)
            self.tries.append(Try(self._edits(chosen), run))
            passed = self._passes(run)
            self._found += passed
            self._chooser.rule_out(chosen, is_answer=passed)
            self._centre = chosen
            self._note(run, chosen)
            if self._target.is_too_narrow or not (self._found or self._has_hope()):
                return
            later = self._spent + LATER_BUDGET * self._games
            self._budget = later if self._found else max(later, self._budget)

    def _has_hope(self) -> bool:
        best = self._best()
        return best is not None and best.chance >= _LAST_HOPE

    def _best(self) -> Choice | None:
        if self._liked is None or self._liked[0] is not self._forecast:
            most = min(self._problem.most, len(self._centre) + _GROWTH)
            self._liked = self._forecast, self._chooser.best(self._forecast, most, _WIDE)
        return self._liked[1]

    def _home_in(self) -> Steps[Chosen | None]:
        """The next set that is worth a confirmation, if there is one."""
        if not self._rounds and self._problem.edits:
            yield from self._settle_large()
            yield from self._explore()
        while (best := self._best()) is not None:
            if self._spent >= self._budget or self._is_hopeless():
                enough = _WORTH_ANOTHER if self._found else _LAST_HOPE if self.tries else 0
                return best.edits if best.chance >= enough else None
            if best.edits not in self._centres:
                yield from self._move_to(best.edits)
                best = self._best() or best
            # Before it settles for several edits, a round must have tried doing without each.
            tested = len(best.edits) == 1 or self._rounds > 1
            if best.chance >= _READY and tested:
                if best.edits in self._centres:
                    return best.edits
            elif self._spent < self._budget:
                if best.edits in self._centres - {self._centre}:
                    self._centre = best.edits
                    del self._forecast
                yield from self._explore()
        return None

    def _draws(self) -> Iterator[Choice]:
        """The best set in each of some ways that the game could be."""
        draws = (self._forecast.draw(self._luck) for _ in range(min(_DRAWS, self._games // 4 + 1)))
        ranked = (self._chooser.ranked(it, self._problem.most, _NARROW) for it in draws)
        return (it[0] for it in ranked if it)

    def _is_hopeless(self) -> bool:
        near = 1 + len(self._problem.goals) / 4
        return self._rounds > 1 and all(it.miss > near for it in self._draws())

    def _promise(self) -> dict[int, float]:
        """How often each edit that the centre lacks, or has, might do better the other way."""
        draws = list(self._draws())
        counts = Counter(at for it in draws for at in sorted(it.edits ^ self._centre))
        each = 1 / max(len(draws), counts.total() / _MOST_PROMISING, 1)
        promise = {at: count * each for at, count in counts.items()}
        best = self._best()
        for at in sorted(best.edits ^ self._centre) if best and self._mixed else ():
            promise[at] = max(promise.get(at, 0), _LIKED)
        return promise

    def _move_to(self, chosen: Chosen) -> Steps[None]:
        self.stage = f"round {self._rounds + 1}, playing the most promising changes"
        self._centres.add(chosen)
        self._centre = chosen
        yield from self._sample(chosen, [chosen], max(1, int(_TRIAL * self._games)))

    def _settle_large(self) -> Steps[None]:
        """Start from the one that does most for the game as a whole. Cities can be mended later."""
        yield from self._try_large(sorted(self._features.large), len(self._features.large))
        target = Target(self._scales, self._games, self._guards, general=True)
        chooser = Chooser(self._problem.edits, target, self._valid)
        options = [self._centre, *sorted(self._singles, key=sorted)]
        if best := min(options, key=lambda it: chooser.judge(self._forecast, it).score):
            yield from self._move_to(best)

    def _explore(self) -> Steps[None]:
        self._rounds += 1
        yield from self._mix()
        promise, large = self._promise(), sorted(self._features.large)
        worth = (at for at in large if promise.get(at, 0) >= _WORTH_A_SINGLE)
        yield from self._try_large(sorted(worth, key=lambda at: -promise[at]), _LATER_SINGLES)
        yield from self._mix()

    def _try_large(self, order: Sequence[int], most: int) -> Steps[None]:
        """The centre with each of these put in or taken out, after a brief practice."""
        games, edits, sets = int(_SINGLE * self._games), self._problem.edits, []
        for at in order if games >= _FEWEST_FOR_A_SINGLE else ():
            others = frozenset(it for it in self._centre if edits[it].subject != edits[at].subject)
            chosen = others if at in self._centre else others | {at}
            if chosen not in self._singles | self._centres and self._valid(chosen):
                sets.append(chosen)
        for chosen in sets[:most]:
            self.stage = f"round {max(1, self._rounds)}, trying changes to how the game ends"
            self._singles.add(chosen)
            yield from self._sample(chosen, [chosen], games, brief=True)

    def _chances(self) -> Array:
        """That a set of the next mixture differs from the centre in each edit."""
        edits, promise = self._problem.edits, self._promise()
        cities = {city for it in self._problem.goals for city in it.cities}
        rivals = Counter(it.subject for it in edits)
        chances = np.zeros(len(edits))
        for at, edit in enumerate(edits):
            kind, name, part, _ = edit.subject
            floor = (_ANY_SETTING if kind == SETTING else _ANY) / abs(edit.steps) ** 2
            floor /= min(self._rounds, 2)
            if kind == CITY and name in cities:
                floor = (_OWN_DIE if part == DIE else _OWN_ABILITY) / rivals[edit.subject]
            floor = _DROPPED if at in self._centre else floor
            chances[at] = 0 if edit.large else min(_OFTEN, floor + promise.get(at, 0))
        return chances * self._chooser.within_reach(self._centre)

    def _mix(self) -> Steps[None]:
        self.stage, chances = f"round {self._rounds}, trying small changes", self._chances()
        games = max(1, int(_MIXTURE * self._games))
        each = min(games, _EACH * -(-games // (_EACH * _MOST_SETS)))
        sets = [self._near(chances) for _ in range(games // each)]
        yield from self._sample(self._centre, sets, each)

    def _sample(
        self, centre: Chosen, sets: Sequence[Chosen], each: int, *, brief: bool = False
    ) -> Steps[None]:
        """Games of each set, on luck that is new, by players who have practised the ``centre``."""
        practised = self._plan(centre, 1 if brief else self._games)
        mixed = tuple(map(self._edits, sets))
        plan = Mixture(**vars(practised), sets=mixed, each=each, after=self._mixed)
        run = yield from self._play(plan, each * len(sets))
        self._mixed += run.games
        self._note(run, centre, sets)

    def _near(self, chances: Array) -> Chosen:
        """The centre, with each edit put in or taken out by its chance."""
        edits = self._problem.edits
        drawn = np.flatnonzero(self._luck.random_sample(len(edits)) < chances)
        turned = [
            at for at in self._luck.permutation(drawn).tolist() if self._valid(frozenset([at]))
        ]
        while True:
            held = {edits[at].subject: at for at in self._centre.difference(turned)}
            held |= {edits[at].subject: at for at in turned if at not in self._centre}
            if self._valid(chosen := frozenset(held.values())):
                return chosen
            turned.pop()

    def effects(self) -> dict[str, list[float]]:
        """What each edit that was played seems to add to each goal's figure, by itself."""
        played = {at for run in self._evidence for chosen in run.sets for at in chosen}
        links, _ = self._forecast.around(frozenset())
        scales = self._scales[: len(self._problem.goals)]
        means = np.column_stack([it.mean(links[:, at]) for at, it in enumerate(scales)])
        gaps = (means[1:] - means[0]).round(3) + 0.0
        return {self._problem.edits[at].words: gaps[at].tolist() for at in sorted(played)}
