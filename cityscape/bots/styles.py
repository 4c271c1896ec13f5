"""The ways of playing that the designer's notes describe. Their weights are assumed.

Each leans the tuned heuristic bot one way, and so gives up some strength.
"""

from cityscape.bots.style import Style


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
