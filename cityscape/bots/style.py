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
        self.die: i64 = 6  # each die, for each round that is left, up to `horizon`
        self.horizon: i64 = 7
        self.six: i64 = 40  # taken off for each [6], which Generate cannot raise
        self.one: i64 = 1  # taken off for each [1], which Damage removes first
        self.comfort: i64 = 14  # the pips that it likes to have after its next Generate
        self.want: i64 = 24  # each pip short of that
        # A fight.
        self.armor: i64 = 2
        self.damage: i64 = 20
        self.kill: i64 = 400  # a sure chance of ending the game, one way or the other
        self.caution: i64 = 1  # each point of Damage that it expects to take
        self.hunt: i64 = 1  # each point of Damage that it could deal next turn
        self.reroll: i64 = 21  # the gain that is worth the one Reroll
        self.ram: i64 = 120  # percent: how much of a ram's gain it believes
        self.finish: i64 = 110  # Damage counts for more as it nears all that the target has
        # A hex.
        self.takeover: i64 = 600  # an opponent's Development
        self.pickup: i64 = 140  # percent: how much of a die's worth draws it there
        self.next_turn: i64 = 10  # percent: a Development that must wait a turn
        self.nearby: i64 = 10  # percent: the best thing beside a hex
        self.choice: i64 = 1  # percent: the other things beside it
        self.far: i64 = 13  # each hex between a City and the nearest thing worth having
        self.guard: i64 = 60  # standing on its own tile, which no opponent can then take
        self.crowd: i64 = 22  # each hex nearer than three to an ally, who wants the same tiles
        self.apart: i64 = 40  # each hex between allies at the start
        self.escort: i64 = 0  # each hex farther than two from an ally
        self.front: i64 = 14  # each hex nearer to the nearest opponent
        self.central: i64 = 55  # each hex nearer to the middle of the map
        self.track: i64 = 14
        # A face, each time that it resolves.
        self.face_damage: i64 = 15
        self.face_armor: i64 = 3
        self.face_charge: i64 = 3
        self.face_push: i64 = 26
        self.face_move: i64 = 26
        self.face_dig: i64 = 2
        self.face_gift: i64 = 100  # percent: Armor or Charge for an ally, against its own
        self.upgrade: i64 = 160  # percent: how much of an Upgrade's promise it believes
