"""The search for the reading and the players whose games are most like the real ones."""

import math
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from cityscape.balance.fitting.assumptions import Alternative, alternatives, read
from cityscape.balance.fitting.facts import ENDING, FALLEN
from cityscape.balance.fitting.resemblance import Real, Resemblance
from cityscape.balance.intervals import RISK, student
from cityscape.balance.runs import Run
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.samples import SampleEstimate
from cityscape.balance.workers import Cancelled
from cityscape.bots.names import STYLES
from cityscape.engine.game import Teams
from cityscape.errors import CityscapeError
from cityscape.play.protocol import Bot
from cityscape.playtest.records.entry import Record
from cityscape.rules import Ruleset

Players = tuple[str | Bot, ...]
MakeRun = Callable[[Ruleset, Players, Teams, int], Run]

QUICK = ("novice", "heuristic", *STYLES)
MOST_CHANGES = 3
# With fewer games in a study, luck would pick the reading, so only the players are fitted.
FEWEST_GAMES = 100
# A trial has this part of the study's games, and at least so many for each line-up.
_PART, _FEWEST_EACH = 5, 30
# A second or third change is tried with so many players, the best on the reading so far.
_FOLLOWED = 3
# One trial is clearly better than another only if it makes the log this many times as likely.
_CLEARLY = 8
# What no bot game came near counts as this part of a game, so that it rules nothing out alone.
_UNSEEN = 0.25


@dataclass(eq=False)
class Trial:
    """Some players on one reading. ``likelihoods`` has the logarithm of each real game's."""

    changes: tuple[Alternative, ...]
    players: str
    rules: Ruleset
    likelihoods: list[float] = field(default_factory=list)
    likeness: SampleEstimate = field(default=SampleEstimate(math.nan, math.nan, math.nan, 0))
    is_unlike: bool = False

    @property
    def likelihood(self) -> float:
        # Rounded, so that processors agree on a tie.
        return round(sum(self.likelihoods), 6)

    def weigh(self, found: Resemblance) -> None:
        """The likeness is the geometric mean of the facts' likelihoods."""
        # Which City perished says how the game ended too.
        twice = {(label, ENDING) for label, figure in found.facts if figure == FALLEN}
        close = {key: it.closeness() for key, it in found.facts.items() if key not in twice}
        games = len(next(iter(close.values())))
        shares = {key: (it.sum() + _UNSEEN) / (games + _UNSEEN) for key, it in close.items()}
        logs: dict[str, float] = defaultdict(float)
        for (label, _), share in shares.items():
            logs[label] += math.log(share)
        self.likelihoods, self.is_unlike = [*logs.values()], found.chance <= RISK
        pulls = np.mean([close[key] / share for key, share in shares.items()], axis=0)
        # A figure that no game came near has no spread, but is known no better than from one game.
        unseen = sum(share * games < 1 for share in shares.values()) / len(shares) ** 2
        half = student(max(games, 2)) * math.sqrt(float(pulls.var()) / games + unseen)
        mean = math.exp(self.likelihood / len(shares))
        ends = mean * math.exp(-half), min(1.0, mean * math.exp(half))
        self.likeness = SampleEstimate(mean, *ends, games)

    def is_about_as_good_as(self, best: "Trial") -> bool:
        """With many real games, the gap must also stand out from how it varies among them."""
        if self.is_unlike and not best.is_unlike:
            return False
        gaps = np.subtract(best.likelihoods, self.likelihoods)
        scatter = 2 * math.sqrt(len(gaps)) * float(gaps.std())
        return float(gaps.sum()) <= max(math.log(_CLEARLY), scatter)


def _best(trials: Iterable[Trial]) -> Trial:
    return max(trials, key=lambda it: (not it.is_unlike, it.likelihood))


class Search:
    """It tries every quick bot on the ruleset as given and with each single change. While a change
    clearly helps, it adds another. The ``careful`` players, who may have to practise, try only the
    ruleset as given and the reading that leads. The first of them are the study's own. The choice
    then plays ``games`` fresh games.
    """

    def __init__(
        self,
        rules: Ruleset,
        records: Mapping[str, Record],
        careful: Mapping[str, Players],
        games: int,
        make_run: MakeRun,
    ) -> None:
        self.rules, self.records, self._games, self._make_run = rules, records, games, make_run
        self.players: dict[str, Players] = {it: (it,) for it in QUICK} | dict(careful)
        self._own = next(iter(careful))
        self._careful = [it for it in careful if it not in QUICK]
        self._line_ups = [*dict.fromkeys(it.teams for it in records.values())]
        self._each = max(games // _PART // len(self._line_ups), min(games, _FEWEST_EACH))
        self.trials: list[Trial] = []
        # The chosen trial's fresh games, once the search is over.
        self.confirmed: dict[str, Real] = {}
        self.runs: dict[Teams, Run] = {}  # Those in play.
        self._played = 0
        self._steps = self._search()

    @cached_property
    def alternatives(self) -> dict[str, Alternative]:
        return alternatives(self.rules)

    @property
    def progress(self) -> tuple[int, int]:
        """The games played, and about how many it will take."""
        played = self._played + sum(it.done for it in self.runs.values())
        if self.confirmed:
            return played, played
        others = len(self.alternatives) * (self._games >= FEWEST_GAMES)
        trials = len(QUICK) + others * (len(QUICK) + _FOLLOWED) + 2 * len(self._careful)
        planned = len(self._line_ups) * ((trials + 1) * self._each + self._games)
        return played, max(planned, self._played + sum(it.games for it in self.runs.values()) + 1)

    def batches(self, cancelled: Cancelled) -> Generator[None]:
        """It goes on from where it was stopped."""
        while not self.confirmed:
            for run in self.runs.values():
                with closing(run.batches(cancelled)) as playing:
                    yield from (None for _ in playing)
            if cancelled():
                return
            next(self._steps, None)

    @property
    def peers(self) -> list[Trial]:
        """The trials that the real games cannot tell from the best."""
        best = _best(self.trials)
        return [it for it in self.trials if it.is_about_as_good_as(best)]

    @property
    def chosen(self) -> Trial:
        """Other players than the study's own are a change too, but the least."""
        return min(
            self.peers, key=lambda it: (len(it.changes), it.players != self._own, -it.likelihood)
        )

    def _play(
        self, trial: Trial, games: int, first: int = 0
    ) -> Generator[None, None, dict[str, Real]]:
        """Like all the steps, it yields when ``runs`` has games for `batches` to play."""
        bots = self.players[trial.players]
        self.runs = {it: self._make_run(trial.rules, bots, it, games) for it in self._line_ups}
        yield
        played = {at: Games(it.frame().iloc[first:], trial.rules) for at, it in self.runs.items()}
        self._played, self.runs = self.progress[0], {}
        return {at: Real(it, self.rules.name, played[it.teams]) for at, it in self.records.items()}

    def _try(self, changes: tuple[Alternative, ...], players: Sequence[str]) -> Iterator[None]:
        """A reading that a line-up cannot be set up with is passed over."""
        with suppress(CityscapeError) if changes else nullcontext():
            rules = read(self.rules, changes)
            tried = {it.players for it in self.trials if it.changes == changes}
            for trial in (Trial(changes, it, rules) for it in players if it not in tried):
                trial.weigh(Resemblance((yield from self._play(trial, self._each))))
                self.trials.append(trial)

    def _search(self) -> Iterator[None]:
        yield from self._try((), [*self.players])
        changes: tuple[Alternative, ...] = ()
        players: Sequence[str] = QUICK
        while self._games >= FEWEST_GAMES and len(changes) < MOST_CHANGES:
            for it in self.alternatives.values():
                if it.subject not in (made.subject for made in changes):
                    yield from self._try((*changes, it), players)
            further = [it for it in self.trials if len(it.changes) > len(changes)]
            if not further or not (self.chosen in further or self.chosen.is_unlike):
                break
            changes = _best(further).changes
            yield from self._try(changes, QUICK)
            own = [it for it in self.trials if it.changes == changes]
            players = [it.players for it in sorted(own, key=lambda it: -it.likelihood)][:_FOLLOWED]
        yield from self._try(self.chosen.changes, [*self.players])
        self.confirmed = yield from self._play(self.chosen, self._each + self._games, self._each)
