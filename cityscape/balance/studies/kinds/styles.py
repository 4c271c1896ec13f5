"""Style against style."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from cityscape.balance.plan import Bots, listed
from cityscape.balance.playable import playable
from cityscape.balance.studies.declaring import FirstClaim, Kind
from cityscape.balance.studies.kinds.overview import AGAINST
from cityscape.balance.studies.measures import SHARED, TOGETHER, Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Sample, pooled
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import GRID, Tables, comparison, estimates
from cityscape.balance.studies.verdicts import CLEAR, HIGHER, TOO_FEW
from cityscape.balance.studies.wording import best_and_worst, capital, moved
from cityscape.bots.names import BOTS, SLOW_BOTS, STYLES, bots_of, label
from cityscape.errors import CityscapeError
from cityscape.games.verdict import TEAM
from cityscape.names import either
from cityscape.play.protocol import Bot

_MOST_BOTS = 10


def _by_name(bots: Sequence[str | Bot]) -> dict[str, str | Bot]:
    """Two of a user's bots may be of one class. A ``label`` attribute tells them apart."""
    named: dict[str, str | Bot] = {}
    seen: Counter[str] = Counter()
    for bot in bots:
        own = getattr(bot, "label", None)
        name = own if own and isinstance(own, str) and own not in bots else label(bot)
        seen[name] += isinstance(bot, Bot)
        named[name if seen[name] < 2 else f"{name} {seen[name]}"] = bot
    return named


@Kind(
    "styles",
    "Styles",
    "style against style",
    place=50,
    note="Each of the five styles meets each other one, from both seats, in {}.",
    claim=FirstClaim("No style wins over 60%.", "Styles", "below=0.6"),
    compares_bots="the bots that meet (default: the five styles)",
)
class Styles(Study):
    """Each of these bots against each other one. By default, the styles or a design's own.

    They play every game from both seats. In a solo or co-operative game nobody meets: each bot
    plays all the seats, on the same luck.
    """

    def __init__(
        self,
        setup: Setup,
        games: int = GAMES,
        bots: Sequence[str | Bot] | None = None,
        _rival: str | Bot | None = None,
    ) -> None:
        if bots is None:
            known = bots_of(setup.rules)
            bots = STYLES if known is BOTS else [it for it in known if it not in SLOW_BOTS]
        setup = replace(setup, bots=listed(bots, setup.rules))
        super().__init__(setup, games)
        self._bots = _by_name([*([] if _rival is None else [_rival]), *setup.bots])
        if not 2 <= len(self._bots) <= _MOST_BOTS:
            raise CityscapeError(f"Name 2 to {_MOST_BOTS} different bots to play each other.")
        self.title = f"Style against style, in {setup.rules.name}"
        pairs = list(combinations(self._bots, 2))
        self._pairs = pairs if _rival is None else pairs[: len(self._bots) - 1]
        self._together = playable(setup.rules).team is not None
        if self._together:
            for name, bot in self._bots.items():
                self._add(name, bots=(bot,))
            return
        if replace(setup, bots=setup.bots[:1]).seats != 2:
            raise CityscapeError("Style against style needs a game of two sides, and no more.")
        for pair in self._pairs:
            for names in (pair, pair[::-1]):
                self._add(" vs ".join(names), bots=tuple(self._bots[name] for name in names))

    @property
    def bots(self) -> str:
        return either(self._bots, "and")

    def with_bots(self, bots: Bots, games: int | None = None) -> Study:
        """Several bots play each other, and a single one plays each of these styles."""
        if len(others := listed(bots, self._setup.rules)) == 1:
            games = self.games if games is None else games
            return Styles(self._setup, games, self._setup.bots, others[0])
        return super().with_bots(bots, games)

    def _again(self, setup: Setup, games: int) -> Study:
        return Styles(setup, games, setup.bots)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        if self._together:
            return self._side_by_side({name: played(name).wins(TEAM) for name in self._bots})
        wins: dict[str, dict[str, Sample]] = defaultdict(dict)
        for one, other in self._pairs:
            home, away = played(f"{one} vs {other}"), played(f"{other} vs {one}")
            wins[one][other] = pooled([home.wins(0), away.wins(1)])
            wins[other][one] = pooled([home.wins(1), away.wins(0)])
        overall = ((name, pooled(list(met.values()))) for name, met in wins.items())
        each = (((name, other), it) for name, met in wins.items() for other, it in met.items())
        note = f"Each game is played twice, with the styles changing seats. {SHARED}"
        # Each meeting is there twice, once from each side.
        grid = estimates(each, ("style", "against"), "", share=2, kind=GRID, note=note, even=0.5)
        grid["bots"] = [" vs ".join(pair) for pair in grid.index]
        note = f"The win rate against all the others. {SHARED}"
        return {
            "Style against style": grid,
            "Styles": estimates(overall, "style", self.bots, note=note, even=0.5),
        }

    def _side_by_side(self, wins: dict[str, Sample]) -> Tables:
        gaps = ((f"{one} to {other}", wins[one], wins[other]) for one, other in self._pairs)
        note = f"Each style plays every seat of the same games. {TOGETHER}"
        return {
            "Styles": estimates(wins.items(), "style", self.bots, note=note),
            "Style against style": comparison(gaps, "styles", self.bots, note),
        }

    def _pages(self, tables: Tables) -> dict[str, Page]:
        overall = card(tables, "Styles", "Win rate against all the others")
        return {"Summary": [[overall], [card(tables, "Style against style", AGAINST)]]}

    def _findings(self, tables: Tables) -> Iterator[str]:
        yield best_and_worst(tables["Styles"])
        grid = tables["Style against style"]
        if self._together:
            for row in grid.itertuples():
                said = f" That is {row.verdict!s}{' to tell' * (row.verdict == TOO_FEW)}."
                yield moved(f"Win rate, {row.Index!s}", row) + said * (row.verdict not in CLEAR)
            return
        beaten: dict[str, list[str]] = defaultdict(list)
        for (one, other), row in zip(grid.index, grid.itertuples(), strict=True):
            if row.verdict == HIGHER:
                beaten[one].append(other)
        for one, others in beaten.items():
            yield f"{one} beats {either(others, 'and')}."
        for said, cells in Counter(map(str, grid["verdict"])).items():
            if said not in CLEAR:
                told = capital(said) + " to tell" * (said == TOO_FEW)
                yield f"{told}: {cells // 2} of the {len(self._pairs)} meetings."
