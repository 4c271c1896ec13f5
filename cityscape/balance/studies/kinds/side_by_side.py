"""Several rulesets on the same luck."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from cityscape.balance.playable import Rules, load_rules
from cityscape.balance.studies.declaring import Kind
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.samples import Sample
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import GRID, Tables, estimates
from cityscape.balance.studies.wording import best_and_worst
from cityscape.errors import CityscapeError

MOST_RULESETS = 200


@Kind("compare")
class SideBySide(Study):
    """Several rulesets on the same luck, each by its label or else its name."""

    def __init__(
        self, setup: Setup, rulesets: Mapping[str, Rules] | Sequence[Rules], games: int = GAMES
    ) -> None:
        if isinstance(rulesets, Mapping):
            named = {str(label): load_rules(it, setup.rules) for label, it in rulesets.items()}
        else:
            given = rulesets if isinstance(rulesets, list | tuple) else []
            named = {it.name: it for it in (load_rules(it, setup.rules) for it in given)}
            if not given or len(named) < len(given):
                raise CityscapeError(
                    "Give a list of differently named rulesets, or a dict of them."
                )
        if not 1 <= len(named) <= MOST_RULESETS:
            raise CityscapeError(f"Compare 1 to {MOST_RULESETS} rulesets, not {len(named):,}.")
        super().__init__(setup, games, rulesets=named)
        self.title = f"{len(named)} rulesets side by side"
        for label, rules in named.items():
            self._add(label, rules=rules)

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        cities: dict[tuple[str, str], Sample] = {}
        game: dict[tuple[str, str], Sample] = {}
        shares = set()
        for label in self.runs:
            games = played(label)
            shares.add(games.even)
            cities |= {(label, name): sample for name, sample in games.win_rates()}
            game |= {(label, name): sample for name, sample in games.headlines()}
        even = shares.pop() if len(shares) == 1 else None
        title, noun = games.contenders
        return {
            title: estimates(
                cities.items(),
                ("ruleset", noun),
                self.bots,
                kind=GRID,
                note=games.counting,
                even=even,
            ),
            "Game": estimates(game.items(), ("ruleset", "figure"), self.bots),
        }

    def _findings(self, tables: Tables) -> Iterator[str]:
        for label, rows in next(iter(tables.values())).groupby(level=0, sort=False):
            yield f"{label!s}: {best_and_worst(rows.droplevel(0))}"
