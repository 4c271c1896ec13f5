"""The ways of playing that the designer's notes describe. Their weights are assumed.

Each leans the tuned heuristic bot one way, and so gives up some strength.
"""

from cityscape.bots.style import Style


def aggressive() -> Style:
    """Closes in, buys guns and goes for the kill."""
    style = Style()
    style.face_damage *= 3
    style.damage *= 2
    style.hunt = 40
    style.front = 40
    style.caution = 0
    style.upgrade *= 2
    return style


def defensive() -> Style:
    """Buys Armor, keeps a full Generator and stays out of Range."""
    style = Style()
    style.face_armor = 30
    style.face_damage //= 3
    style.armor = 12
    style.caution = 40
    style.kill *= 2
    style.front = style.hunt = 0
    return style


def push() -> Style:
    """Buys Pushes, stays close, and rams whenever that gains anything."""
    style = Style()
    style.face_push *= 6
    style.ram *= 3
    style.front = 40
    style.upgrade *= 2
    return style


def farmer() -> Style:
    """Collects dice, buys Charge and Develops empty land, away from the fight."""
    style = Style()
    style.face_charge = 30
    style.face_dig = 30
    style.face_damage //= 3
    style.pickup *= 2
    style.takeover = 100
    style.central //= 4
    style.front = style.hunt = 0
    return style


def support() -> Style:
    """Buys faces that help its ally, and stays within their Range."""
    style = Style()
    style.face_gift = 2000
    style.crowd = 0
    style.escort = 40
    return style
