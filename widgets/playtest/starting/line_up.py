"""Who plays, with which dice, from where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from cityscape.bots.names import BOTS
from cityscape.die import Die
from cityscape.engine.game import Cityscape
from cityscape.engine.state import CityscapeState
from cityscape.playtest.game import Playtest
from cityscape.playtest.placing.positions import map_of, position_of
from cityscape.playtest.stepping import PERSON, Player, timeline_of
from cityscape.playtest.values import state_at, status_of
from cityscape.rules import Ruleset

STAND_IN = "heuristic"
_OPENING_TEAMS = (("Ericston", "Aeres"), ("Sangfroid", "Nautingham"))


@dataclass(frozen=True)
class LineUp:
    """All that deals a game. The first team plays first."""

    rules: Ruleset
    teams: tuple[tuple[str, ...], ...]
    players: Mapping[str, Player]
    seed: int = 1
    dice: Mapping[str, Die] = field(default_factory=dict)
    map: Sequence[str] | None = None
    position: Mapping[str, Any] | None = None
    number: int = 0
    forbid: Sequence[Sequence[str]] = ()

    @classmethod
    def opening(cls, rules: Ruleset) -> Self:
        """A person plays second, so that the first thing to see has Cities on the board."""
        teams: tuple[tuple[str, ...], ...] = _OPENING_TEAMS
        usual = (rules.settings.seats, rules.settings.cities_per_seat) == (2, 2)
        if not usual or not all(name in rules.cities for team in teams for name in team):
            teams = teams_in(Playtest(rules=rules))
        players = {name: STAND_IN for team in teams for name in team}
        return cls(rules, teams, {**players, teams[1][0]: PERSON})

    @classmethod
    def of(cls, game: Playtest) -> Self:
        """What would deal this game again."""
        timeline = timeline_of(game)
        dealt, root = timeline.game.start(timeline.luck), state_at(timeline.root).position
        assert isinstance(dealt, CityscapeState)
        first = dealt.position
        dice = {
            city.rules.name: status_of(first, city, game.rules).die
            for city in first.cities
            if city.sides != city.rules.die
        }
        bots = zip(game.players.items(), timeline.bots, strict=True)
        players = {city: name if name in (PERSON, *BOTS) else bot for (city, name), bot in bots}
        own_map = None if map_of(first.board) == game.map else game.map
        position = position_of(root) if root.round() else None
        assert isinstance(timeline.game, Cityscape)
        of_run = (timeline.luck.index, timeline.game.forbid)
        return cls(game.rules, teams_in(game), players, game.seed, dice, own_map, position, *of_run)

    def deal(self) -> Playtest:
        return Playtest(
            self.teams,
            seed=self.seed,
            rules=self.rules,
            bots=self.players,
            dice=self.dice,
            map=self.map,
            position=self.position,
            number=self.number,
            forbid=self.forbid,
        )


def teams_in(game: Playtest) -> tuple[tuple[str, ...], ...]:
    timeline = timeline_of(game)
    seats = range(timeline.game.seats())
    return tuple(tuple(name for name, at in timeline.players if at == seat) for seat in seats)
