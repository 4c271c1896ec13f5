"""What a heuristic bot cares about. All values are in hundredths of a Development.

They are whole numbers, so that the compiled and the plain bots choose alike on any processor.
"""

from typing import Final

from mypy_extensions import i64

POINT: Final = 100
WIN: Final = 100_000


class Style:
    def __init__(self) -> None:
        # A Generator.
        self.pip: i64 = 2
        self.die: i64 = 4  # each die, for each round that is left, up to `horizon`
        self.horizon: i64 = 7
        self.six: i64 = 14  # taken off for each [6], which Generate cannot raise
        self.one: i64 = 9  # taken off for each [1], which Damage removes first
        self.comfort: i64 = 14  # the pips that it likes to have after its next Generate
        self.want: i64 = 16  # each pip short of that
        # A fight.
        self.armor: i64 = 6
        self.damage: i64 = 23
        self.kill: i64 = 500  # a sure chance of ending the game, one way or the other
        self.caution: i64 = 2  # each point of Damage that it expects to take
        self.hunt: i64 = 3  # each point of Damage that it could deal next turn
        self.reroll: i64 = 28  # the gain that is worth the one Reroll
        # A hex.
        self.takeover: i64 = 400  # an opponent's Development
        self.pickup: i64 = 72  # percent: how much of a die's worth draws it there
        self.next_turn: i64 = 20  # percent: a Development that must wait a turn
        self.nearby: i64 = 15  # percent: the best thing beside a hex
        self.choice: i64 = 1  # percent: the other things beside it
        self.far: i64 = 3  # each hex between a City and the nearest thing worth having
        self.central: i64 = 21  # each hex nearer to the middle of the map
        self.track: i64 = 12
        # A face, each time that it resolves.
        self.face_damage: i64 = 14
        self.face_armor: i64 = 2
        self.face_charge: i64 = 3
        self.face_push: i64 = 11
        self.face_move: i64 = 30
        self.face_dig: i64 = 3
        self.upgrade: i64 = 105  # percent: how much of an Upgrade's promise it believes
