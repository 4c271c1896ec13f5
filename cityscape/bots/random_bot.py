"""The bot that picks at random. It plays any game."""

from mypy_extensions import i64

from cityscape.play.luck import Rng
from cityscape.play.protocol import Bot, State


class RandomBot(Bot):
    def choose(self, view: State, actions: list[i64], rng: Rng) -> i64:
        return actions[rng.below(len(actions))]

    def only_looks(self) -> bool:
        return True
