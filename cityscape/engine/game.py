"""Cityscape with a ruleset and a line-up, ready to deal games."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cityscape.board.graph import grid_of
from cityscape.engine.dealing import Dealer
from cityscape.engine.line_ups import AtRandom, Fixed, InTurn, LineUps, pairings
from cityscape.engine.restrictions import read_bans, restricted_cities
from cityscape.engine.state import CityscapeState
from cityscape.engine.translate import mount_die, table_rules
from cityscape.errors import CityscapeError
from cityscape.names import either, fold, quote
from cityscape.play.luck import Luck
from cityscape.play.protocol import Game, State
from cityscape.rules import Ruleset
from cityscape.rules.settings import MOST_CITIES
from cityscape.table.grid import Board
from cityscape.table.position import Position

# One entry for each seat: "Ericston+Aeres", or the names in a list.
Teams = Sequence[str | Sequence[str]]

EVERY_PAIRING = "all"


def read_teams(rules: Ruleset, teams: Teams) -> tuple[tuple[str, ...], ...]:
    """Each seat's Cities by their proper names."""
    if isinstance(teams, str):
        teams = re.split(r"\s+vs?\.?\s+", teams, flags=re.IGNORECASE)
    read = []
    for team in teams:
        typed = re.split(r"[+&,]", team) if isinstance(team, str) else list(team)
        if isinstance(team, str) and team in rules.cities:
            typed = [team]
        if not typed or not all(name.strip() for name in typed):
            raise CityscapeError(
                f"The team {quote(team)} lacks a City's name. Write it as 'Ericston+Aeres'."
            )
        read.append(tuple(rules.city(name).name for name in typed))
    names = [name for team in read for name in team]
    for name in names:
        if names.count(name) > 1:
            raise CityscapeError(f"{name} is named twice, and there is only one of each City.")
    return tuple(read)


class Cityscape(Game):
    """With no ``teams``, each game deals the Cities at random to ``seats`` seats.

    With ``"all"``, the games go through every pairing in turn. ``dice`` gives some Cities another
    starting die, as a `Die` or its notation. ``forbid`` lists, for each seat, the faces and the
    actions that it must do without.
    """

    def __init__(
        self,
        rules: Ruleset | str | Path = "rulebook",
        teams: Teams | None = None,
        seats: int | None = None,
        dice: Mapping[str, object] | None = None,
        forbid: Sequence[Sequence[str]] = (),
    ) -> None:
        self.rules = Ruleset.load(rules)
        settings = self.rules.settings
        self.every_pairing = isinstance(teams, str) and fold(teams) == EVERY_PAIRING
        self.teams = None if teams is None or self.every_pairing else read_teams(self.rules, teams)
        named = settings.seats if self.teams is None else len(self.teams)
        seats = named if seats is None else seats
        if not isinstance(seats, int) or seats not in (2, 3):
            raise CityscapeError(
                f"Cityscape has 2 seats or 3, not {seats!r}. Four players form two alliances, "
                "such as 'Ericston+Aeres' and 'Sangfroid+Nautingham'."
            )
        if self.teams is None:
            self.team_sizes = [settings.cities_per_seat if seats == 2 else 1] * seats
        elif seats == named:
            self.team_sizes = [len(team) for team in self.teams]
        else:
            raise CityscapeError(f"There are {seats} seats but {named} teams. Give one for each.")
        self._check_line_up()
        duel = len(self.team_sizes) == 2
        self.layout = self.rules.layout(settings.layout if duel else settings.three_player_layout)
        self.starts = self.layout.two_starts if duel else self.layout.three_starts
        if not self.starts:
            raise CityscapeError(
                f"The layout {self.layout.name!r} has no starts for {self.seats()} seats."
            )
        self.table_rules = table_rules(self.rules)
        self.grid = grid_of(self.layout)
        self.dice = {self.rules.city(name).name: str(die) for name, die in (dice or {}).items()}
        self.forbid = read_bans(self.rules, seats, forbid)
        self._dealer = Dealer(
            self.table_rules,
            self.grid,
            [list(region.hexes) for region in self.rules.regions],
            list(self.starts),
            self._line_ups(),
            [restricted_cities(self.table_rules, self.rules, bans) for bans in self.forbid],
            {
                name: mount_die(self.table_rules, self.rules.parse_die(die))
                for name, die in self.dice.items()
            },
        )

    def _line_ups(self, spare: int = 0) -> LineUps:
        """The ruleset's last ``spare`` Cities are not dealt."""
        names = list(self.rules.cities)[: len(self.rules.cities) - spare]
        if self.teams is not None:
            return Fixed([[names.index(name) for name in team] for team in self.teams])
        if self.every_pairing:
            return InTurn(pairings(len(names), self.team_sizes))
        return AtRandom(len(names), self.team_sizes)

    @property
    def teams_as_given(self) -> Teams | None:
        """The ``teams`` that give another game the same line-ups."""
        return EVERY_PAIRING if self.every_pairing else self.teams

    def __reduce__(self) -> tuple[type["Cityscape"], tuple[object, ...]]:
        return Cityscape, (self.rules, self.teams_as_given, self.seats(), self.dice, self.forbid)

    def _check_line_up(self) -> None:
        sizes, settings = self.team_sizes, self.rules.settings
        cities = sum(sizes)
        if len(sizes) == 3 and cities > 3:
            raise CityscapeError("With three players there are no alliances: name one City each.")
        if cities > min(MOST_CITIES, len(self.rules.cities)):
            raise CityscapeError(
                f"This line-up needs {cities} Cities. A game holds at most {MOST_CITIES}, "
                f"and the ruleset has {either(self.rules.cities, 'and')}."
            )
        needed = settings.dice_to_set_up(sizes)
        if needed > settings.resource_dice:
            raise CityscapeError(
                f"Setting up {cities} Cities takes {needed} resource dice, "
                f"and the ruleset has {settings.resource_dice}. Raise resource_dice."
            )

    def seats(self) -> int:
        return len(self.team_sizes)

    def players(self, state: State) -> list[tuple[str, int]]:
        assert isinstance(state, CityscapeState)
        return [(city.rules.name, city.seat) for city in state.position.cities]

    def deal_map(self, luck: Luck) -> Board:
        return self._dealer.deal_map(luck)

    def lay_table(self, luck: Luck, board: Board | None = None) -> Position:
        """Game ``luck.index`` before anything is placed or scheduled, on a given map or its own."""
        return self._dealer.lay_table(luck, board)

    def start(self, luck: Luck, board: Board | None = None) -> CityscapeState:
        return self._dealer.start(luck, board)
