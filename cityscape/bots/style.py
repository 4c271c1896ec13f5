"""What a heuristic bot cares about. All values are in hundredths of a Development.

They are whole numbers, so that the compiled and the plain bots choose alike on any processor.
"""

from typing import Final

from mypy_extensions import i64

POINT: Final = 100
WIN: Final = 100_000


class Style:
    def __init__(self) -> None:
        self.pip: i64 = 9  # each pip in the Generator
        self.die: i64 = 8  # each die, for each round that is left, up to `horizon`
        self.horizon: i64 = 4
        self.six: i64 = 7  # taken off for each [6], which Generate cannot raise
        self.one: i64 = 3  # taken off for each [1], which Damage removes first
        self.armor: i64 = 3
        self.damage: i64 = 12
        self.push: i64 = 12
        self.move: i64 = 22
        self.track: i64 = 6
        self.kill: i64 = 600  # a sure chance of ending the game, one way or the other
        self.caution: i64 = 8  # each point of Damage that it expects to take
        self.hunt: i64 = 4  # each point of Damage that it could deal next turn
        self.next_turn: i64 = 40  # percent: a Development that must wait a turn
        self.nearby: i64 = 35  # percent: the best thing beside a hex
        self.far: i64 = 10  # each hex between a City and the nearest thing worth having
        self.reroll: i64 = 45  # the gain that is worth the one Reroll
        self.upgrade: i64 = 130  # percent: how much of an Upgrade's promise it believes
