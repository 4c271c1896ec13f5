"""What every game and every bot must offer. The loop, the timeline and searches need no more."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.play.luck import Luck, Rng

# What `State.actor` gives when no seat is to decide.
CHANCE: Final = -1
OVER: Final = -2

# A result's winner after a draw or a time-out, and the player of a whole seat's action.
NOBODY: Final = -1


class Result:
    """How a game ended. ``scores`` has one value for each seat."""

    def __init__(self, winner: int, scores: list[int], ending: str, timeout: bool = False) -> None:
        self.winner = winner
        self.scores = scores
        self.ending = ending
        self.timeout = timeout

    def __repr__(self) -> str:
        return f"Result({self.winner}, {self.scores}, {self.ending!r}, timeout={self.timeout})"


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """A moment of a game, as a step machine. Actions are whole numbers with readable text."""

    def actor(self) -> i64:
        """The seat that decides now, or CHANCE, or OVER."""
        raise NotImplementedError

    def legal_actions(self) -> list[i64]:
        """At least one until the game is over. The list is the state's own: do not change it."""
        raise NotImplementedError

    def apply(self, action: i64) -> None:
        """Take a legal action. For speed it is not checked; `Timeline` and the loop check."""
        raise NotImplementedError

    def clone(self) -> "State":
        raise NotImplementedError

    def key(self) -> Hashable:
        """Equal for two states of one game exactly when play goes on from them alike."""
        raise NotImplementedError

    def result(self) -> Result:
        """The outcome, once the game is over."""
        raise NotImplementedError

    def describe(self, action: i64) -> str:
        """A legal action as text, unlike that of any other legal action."""
        raise NotImplementedError

    def spellings(self, action: i64) -> list[str]:
        """Every text that names a legal action."""
        return [self.describe(action)]

    def weights(self) -> list[int] | None:
        """For chance, the legal actions' relative odds. None means that they are equal."""
        return None

    def chances(self) -> list[tuple[int, Fraction]]:
        """For chance, each legal action with its probability."""
        actions = self.legal_actions()
        weights = self.weights() or [1] * len(actions)
        total = sum(weights)
        return [(actions[i], Fraction(weights[i], total)) for i in range(len(actions))]

    def stream(self) -> i64:
        """For chance, which stream of rolls decides: a small number from 0 up."""
        return 0

    def view(self, seat: i64) -> "State":
        """What a seat may know. A game with secrets gives a copy with them blanked."""
        return self

    def sample(self, rng: Rng) -> "State":
        """From a view, a full state of its own that agrees with all that the view knows."""
        return self.clone()

    def player(self, action: i64) -> i64:
        """Which of `Game.players` takes a legal action, or NOBODY if any of its seat may."""
        return self.actor()

    def must_act(self, player: i64) -> bool:
        """False when a player may leave all its legal actions untaken, and wait for its allies."""
        return True

    def turn(self) -> i64:
        """A number that grows with each turn."""
        return 0

    def phase(self) -> str:
        """The name of the part of the turn that the next action belongs to."""
        return ""

    def narrate(self, action: i64) -> list[str]:
        """Take a legal action, and say what came of it."""
        self.apply(action)
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class Game:
    """A design with its line-up, ready to deal games."""

    def seats(self) -> int:
        raise NotImplementedError

    def start(self, luck: Luck) -> State:
        """Deal game number ``luck.index``."""
        raise NotImplementedError

    def players(self, state: State) -> list[tuple[str, int]]:
        """The name and the seat of each piece that a person or a bot can play."""
        return [(f"Player {seat + 1}", seat) for seat in range(self.seats())]


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """A player. Subclass it and write `choose`."""

    def choose(self, view: State, actions: list[i64], rng: Rng) -> i64:
        """Pick one of ``actions``, which may be only some of the legal ones."""
        raise NotImplementedError

    def only_looks(self) -> bool:
        """True promises that `choose` changes neither argument, which spares copying them."""
        return False

    def __getstate__(self) -> dict[str, object]:
        """Left to mypyc, a copy would have the compiled attributes and none of a subclass's."""
        names = [*getattr(self, "__mypyc_attrs__", ()), *getattr(self, "__dict__", ())]
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def __setstate__(self, state: dict[str, object]) -> None:
        for name, value in state.items():
            setattr(self, name, value)
