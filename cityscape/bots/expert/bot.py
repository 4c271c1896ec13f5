"""`Expert`: the learned bot as a user names it, with its level and its directions."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cityscape.bots.expert.directions import DEEDS, Directions
from cityscape.bots.expert.planning import Planner
from cityscape.bots.expert.player import Player
from cityscape.bots.expert.searching import Searcher
from cityscape.engine.game import Cityscape
from cityscape.engine.translate import mount_die
from cityscape.errors import CityscapeError, UnknownNameError
from cityscape.names import either, look_up, one_of, quote
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import Bot, State
from cityscape.rules import Ruleset

# NumPy is imported only once an expert plays.
if TYPE_CHECKING:
    from cityscape.bots.expert.weights import Weights

EXPERT, SEARCH = "expert", "search"
# How far each level may misjudge an option, where a sure win is 10,000. The values are assumed.
LEVELS = {SEARCH: 0, EXPERT: 0, "regular": 700, "casual": 1500, "newcomer": 3000}
CARE = {"width": 3, "reach": 2000, "for_faces": 16, "for_moves": 11}
EFFORT = {"width": 7, "reach": 3500, "turns": 7, "budget": 1300, "slight": 60}
NETS = 4


def net_of(number: Any) -> Any:
    """Which of a ruleset's nets plays a game, or each of an array of games.

    The golden ratio spreads them evenly, and in step with no cycle of seatings or line-ups.
    """
    return number // 4 % 32768 * 20251 % 32768 * NETS // 32768


class Expert(Bot):
    """The bot that learns by self-play. It practises a ruleset when a study or a game needs it.

    level: ``"search"``, ``"expert"``, ``"regular"``, ``"casual"`` or ``"newcomer"``.
    aim: a die that its Cities go for, as a ``Die`` or its notation, or one for each City named.
    never: what it does only if the rules leave it no choice: buy the faces named, or ``"Move"``,
        ``"Develop"``, ``"Takeover"``, ``"Upgrade"``, ``"Reroll"``, ``"Ram"``, ``"Attack"`` or
        ``"Dying"``.
    weights: a run's ``weights`` or their file, to play by those and not practise.
    name: what a study calls it.
    """

    def __init__(
        self,
        level: str = EXPERT,
        *,
        aim: object = None,
        never: str | Sequence[str] = (),
        weights: Sequence[Weights] | str | os.PathLike[str] = (),
        name: str = "",
    ) -> None:
        self.name = str(name)
        self.level = one_of("level", level, LEVELS)
        self.aim: str | dict[str, str] | None = None if aim is None else str(aim)
        if isinstance(aim, Mapping):
            self.aim = {str(city): str(die) for city, die in aim.items()}
        listed = [never] if isinstance(never, str) else never
        if not isinstance(listed, list | tuple) or not all(isinstance(it, str) for it in listed):
            raise CityscapeError(f"Give never a name or a list of names, not {quote(never)}.")
        self.never = tuple(listed)
        self.weights: tuple[Weights, ...] = ()
        if weights != ():
            from cityscape.bots.expert.shelf import nets_from

            self.weights = nets_from(weights)

    @property
    def label(self) -> str:
        if self.name:
            return self.name
        said = ["going for a die"] if self.aim else []
        said += [f"never {either(self.never)}"] if self.never else []
        said += ["with given weights"] if self.weights else []
        return f"{self.level} ({', '.join(said)})" if said else self.level

    def __repr__(self) -> str:
        given = {"aim": self.aim, "never": self.never, "weights": self.weights, "name": self.name}
        more = "".join(f", {name}={value!r}" for name, value in given.items() if value)
        return f"Expert({self.level!r}{more})"

    def directions(self, game: Cityscape) -> Directions:
        """It refuses a name or a die that the game's rules do not have."""
        rules = game.rules
        aims = self.aim if isinstance(self.aim, dict) else dict.fromkeys(rules.cities, self.aim)
        dice = {
            rules.city(name).name: mount_die(game.table_rules, rules.parse_die(die))
            for name, die in aims.items()
            if die is not None
        }
        return Directions(LEVELS[self.level], [_deed(rules, it) for it in self.never], dice)

    def player(self, game: Cityscape, nets: Sequence[Weights], net: int = 0) -> Player:
        """The bot that plays, by one of its own nets or else of ``nets``."""
        from cityscape.bots.expert.weights import mind_of

        nets = self.weights or nets
        mind = mind_of(nets[net % len(nets)], game.lay_table(Luck(0)))
        directions = self.directions(game)
        if self.level not in (SEARCH, EXPERT):
            return Player(mind, directions)
        expert = Planner(mind, directions, **CARE)
        if self.level == EXPERT:
            return expert
        other = Planner(mind, Directions(0, [], {}), **CARE)
        return Searcher(mind, directions, expert, other, **EFFORT)

    def choose(self, view: State, actions: list[int], rng: Rng) -> int:
        raise CityscapeError("Give an Expert to simulate, Balance or Playtest, which teach it.")


def _deed(rules: Ruleset, name: str) -> str:
    try:
        return rules.face(name).name
    except UnknownNameError:
        return look_up("face or action", name, {it: it for it in (*DEEDS, *rules.faces)})
