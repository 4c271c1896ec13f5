"""The game on the Playtest tab, and how it is being stepped through."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import traitlets

from cityscape.bots.names import BOTS
from cityscape.die import Die
from cityscape.engine.position import Position
from cityscape.engine.state import CityscapeState
from cityscape.play.protocol import CHANCE
from cityscape.play.timeline import Step, Timeline, Unit
from cityscape.playtest import people
from cityscape.playtest.choices import Choice, choices_of
from cityscape.playtest.game import PERSON, Player, Playtest, timeline_of
from cityscape.playtest.summary import initials
from cityscape.playtest.values import state_at, status_of
from cityscape.rules import Ruleset

STAND_IN = "heuristic"
_MOST_KEPT = 20
_OPENING_TEAMS = (("Ericston", "Aeres"), ("Sangfroid", "Nautingham"))


@dataclass(frozen=True)
class LineUp:
    """All that deals a game. The first team plays first."""

    rules: Ruleset
    teams: tuple[tuple[str, ...], ...]
    players: Mapping[str, Player]
    seed: int = 1
    dice: Mapping[str, Die] = field(default_factory=dict)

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
        first = state_at(timeline_of(game).root).position
        dice = {
            city.rules.name: status_of(first, city, game.rules).die
            for city in first.cities
            if city.sides != city.rules.die
        }
        bots = zip(game.players.items(), timeline_of(game).bots, strict=True)
        players = {city: name if name in (PERSON, *BOTS) else bot for (city, name), bot in bots}
        return cls(game.rules, teams_in(game), players, game.seed, dice)

    def deal(self) -> Playtest:
        return Playtest(
            self.teams, seed=self.seed, rules=self.rules, bots=self.players, dice=self.dice
        )


def teams_in(game: Playtest) -> tuple[tuple[str, ...], ...]:
    timeline = timeline_of(game)
    seats = range(timeline.game.seats())
    return tuple(tuple(name for name, at in timeline.players if at == seat) for seat in seats)


class Table(traitlets.HasTraits):
    """One game, shared by the tab's views. They redraw whenever ``revision`` grows.

    ``stamp`` names the moment on screen. Whatever would act in the game carries the stamp that it
    was drawn with, so a click or a tick that arrives late does nothing.
    """

    revision = traitlets.Int(0)

    def __init__(self, line_up: LineUp) -> None:
        super().__init__()
        self.stamp = 0
        self.playing = False
        self.earlier: deque[Playtest] = deque(maxlen=_MOST_KEPT)
        self._standing_in = False
        self.game = line_up.deal()
        self._set_up()

    @property
    def timeline(self) -> Timeline:
        return timeline_of(self.game)

    @property
    def state(self) -> CityscapeState:
        return state_at(self.timeline.current)

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def has_people(self) -> bool:
        return PERSON in self.game.players.values()

    @property
    def awaits_person(self) -> bool:
        return len(people.peoples_actions(self.timeline, self.state)) > 1

    def start(self, line_up: LineUp) -> None:
        """Deal a new game. The present one is kept, to go back to."""
        game = line_up.deal()
        self.earlier.append(self.game)
        self.game = game
        self._set_up()

    def show(self, game: Playtest) -> None:
        """Put a game on the table as it stands."""
        if game is not self.game:
            self.earlier.append(self.game)
        self.game = game
        self._moved()

    def restore(self) -> None:
        """Return to the game before this one."""
        if self.earlier:
            self.game = self.earlier.pop()
            self._moved()

    def play_die(self, city: str, die: Die, rules: Ruleset) -> None:
        """Start this game again, on the same map and luck, with another die for one City."""
        now = LineUp.of(self.game)
        others = {name: Die.parse(str(old), rules) for name, old in now.dice.items()}
        self.start(replace(now, rules=rules, dice={**others, city: die}))

    def set_player(self, city: str, player: str) -> None:
        self.game.set_player(city, player)
        self._standing_in = False
        self._moved(playing=self.playing)

    def choose(self, choice: Choice) -> None:
        """Take an action, and with people at the table go on towards their next choice."""
        self.timeline.play(choice.action)
        if self.has_people:
            self.carry_on()
        else:
            self._moved()

    def carry_on(self) -> None:
        """A person's own turn runs at once to the next choice. The bots' turns play in view."""
        self._standing_in = False
        going = True
        while going and self._is_peoples_turn():
            going = people.step_unattended(self.timeline)
        self._moved(playing=going)

    def skip(self) -> None:
        """Go straight to a person's next choice."""
        self.game.forward("choice")
        self._moved()

    def forward(self, unit: Unit) -> None:
        """Stop where a person must choose. Pressed again there, a bot chooses for them."""
        if not self.timeline.forward(unit):
            self.game.forward(unit, stand_in=STAND_IN)
        self._moved()

    def finish(self) -> None:
        self.game.forward("game", stand_in=STAND_IN)
        self._moved()

    def back(self, unit: Unit) -> None:
        self.game.back(unit)
        self._moved()

    def take_back(self) -> None:
        self.game.back("choice")
        self._moved()

    def go_to(self, step: Step) -> None:
        self.timeline.go_to(step)
        self._moved()

    def play(self) -> None:
        """Play on until a person must choose. Pressed there, a bot chooses for them throughout."""
        if not self.playing:
            self._standing_in = not people.step_unattended(self.timeline)
            self._moved(playing=True)

    def pause(self) -> None:
        if self.playing:
            self._moved()

    def tick(self, unit: Unit) -> None:
        """One beat of automatic play: an action or a turn."""
        turn, going = self.state.turn(), False
        try:
            moved = self._step()
            while moved and unit == "turn" and self.state.turn() == turn:
                moved = self._step()
            going = moved
        finally:  # A bot's error pauses the game, and shows how far it had come.
            self._moved(playing=going)

    def changed(self) -> None:
        """Redraw, with the game where it was."""
        self.revision += 1

    def _step(self) -> bool:
        if self._standing_in and not self.game.over:
            self.game.forward(stand_in=STAND_IN)
            return True
        return people.step_unattended(self.timeline)

    def _is_peoples_turn(self) -> bool:
        """The set-up counts as theirs, since nothing in it is worth waiting for."""
        bots, position = self.timeline.bots, self.position
        cities = position.movers() if position.round() else position.cities
        return any(bots[city.index] is None for city in cities)

    def _set_up(self) -> None:
        if self.has_people:
            self.carry_on()
        else:
            self.forward("phase")

    def _moved(self, *, playing: bool = False) -> None:
        self.stamp += 1
        self.playing = playing and not self.game.over
        self.letters = initials(self.position)
        self.choices = self._on_offer()
        # What the person has picked on the way to an action: a hex, a rotation, a die to look at.
        self.picked_hex: int | None = None
        self.picked_mount: Choice | None = None
        self.picked_city: int | None = None
        self.changed()

    def _on_offer(self) -> list[Choice]:
        """The people's options. While paused on a bot's decision, one may choose for the bot."""
        state = self.state
        if self.playing or state.actor() == CHANCE:
            return []
        actions = people.peoples_actions(self.timeline, state) or state.legal_actions()
        return choices_of(state, actions)
