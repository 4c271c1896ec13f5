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
        self.keep: i64 = 12  # a use that comes once in a game, for each round that is left
        self.toll: i64 = 12  # each pip that it will cost to leave
        # A face, each time that it resolves.
        self.face_damage: i64 = 15
        self.face_armor: i64 = 3
        self.face_charge: i64 = 3
        self.face_push: i64 = 26
        self.face_move: i64 = 26
        self.face_dig: i64 = 2
        self.face_gift: i64 = 100  # percent: Armor or Charge for an ally, against its own
        self.upgrade: i64 = 160  # percent: how much of an Upgrade's promise it believes


# The ways of playing that the designer's notes describe. Each leans the tuned bot one way, and so
# gives up some strength. Their weights are assumed.


def aggressive() -> Style:
    """Closes in, buys guns and goes for the kill."""
    style = Style()
    style.face_damage = 20
    style.face_move = 8
    style.face_push = 8
    style.damage = 40
    style.hunt = 25
    style.front = 25
    style.caution = 0
    return style


def defensive() -> Style:
    """Buys Armor, keeps a full Generator and stays out of Range."""
    style = Style()
    style.face_armor = 18
    style.face_damage = 5
    style.face_move = 8
    style.face_push = 8
    style.armor = 10
    style.caution = 25
    style.kill = 800
    style.front = 0
    style.hunt = 0
    return style


def push() -> Style:
    """Buys Pushes, stays close, and rams whenever that gains anything."""
    style = Style()
    style.face_push = 55
    style.face_move = 8
    style.face_damage = 8
    style.ram = 250
    style.front = 25
    return style


def farmer() -> Style:
    """Collects dice, buys Charge and Develops empty land, away from the fight."""
    style = Style()
    style.face_charge = 16
    style.face_dig = 14
    style.face_move = 12
    style.face_damage = 5
    style.face_push = 5
    style.pickup = 200
    style.takeover = 200
    style.central = 35
    style.front = 0
    style.hunt = 0
    return style


def support() -> Style:
    """Buys faces that help its ally, and stays within their Range."""
    style = Style()
    style.face_gift = 1200
    style.face_move = 10
    style.face_damage = 8
    style.face_push = 8
    style.crowd = 0
    style.escort = 30
    return style
