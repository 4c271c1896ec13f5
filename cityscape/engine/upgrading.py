"""The Upgrade: take a face from the pile and attach it."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.spend import PAYMENT
from cityscape.table import sides
from cityscape.table.abilities import When
from cityscape.table.actions import ATTACH, TAKE_FACE, Action, first, make, second
from cityscape.table.events import Event
from cityscape.table.position import City, Position, Task
from cityscape.table.powers import happen

CITY_PHASE: Final = "City Phase"


def _upgraded(position: Position, city: City, side: i64, replaced: i64) -> str:
    return f"{city.mount(side).face.name} replaces {position.rules.faces[replaced].name}."


UPGRADED: Final = Event(_upgraded)


def _may_take_unique(position: Position, city: City) -> bool:
    if city.took_unique or not city.rules.unique_faces:
        return False
    settings = position.rules.settings
    return settings.unique_faces and len(sides.listed(city.bought)) >= settings.unique_requires


def faces_on_offer(position: Position, city: City) -> list[i64]:
    found: list[i64] = [face for face, left in enumerate(position.supply) if left]
    if _may_take_unique(position, city):
        found += [face.index for face in city.rules.unique_faces]
    if city.rules.forbidden:
        return [face for face in found if city.rules.may_use(face)]
    return found


def can_upgrade(position: Position, city: City) -> bool:
    if not city.can_pay(city.rules.upgrade_cost):
        return False
    if city.rules.forbidden:
        return len(faces_on_offer(position, city)) > 0
    for left in position.supply:
        if left:
            return True
    return _may_take_unique(position, city)


def begin_upgrade(position: Position, city: City) -> None:
    if position.rules.heeds(When.UPGRADES):
        position.schedule(_PAID, city)
    position.schedule(PAYMENT, city, city.rules.upgrade_cost)
    position.schedule(_PICK_FACE, city)


class PickFace(Task):
    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        return [make(TAKE_FACE, city.index, face) for face in faces_on_offer(position, city)]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        position.schedule(_PICK_MOUNT, city, first(action))


class PickMount(Task):
    """Pick the side and the rotation for the face ``value``. The old face joins the pile."""

    def options(self, position: Position, city: City, value: i64) -> list[Action]:
        face = position.rules.faces[value]
        if city.index not in face.attach_actions:
            face.attach_actions[city.index] = [
                make(ATTACH, city.index, side + 1, rotation, value)
                for side in range(i64(6))
                for rotation in range(len(face.mounts[side]))
            ]
        return face.attach_actions[city.index]

    def apply(self, position: Position, city: City, value: i64, action: Action) -> None:
        side, face = first(action), position.rules.faces[value]
        replaced = city.mount(side).face
        position.supply = position.supply.copy()
        if face.unique:
            city.took_unique = True
        else:
            position.supply[face.index] -= 1
        if not replaced.unique:
            position.supply[replaced.index] += 1
        city.sides = city.sides.copy()
        city.sides[side - 1] = face.mounts[side - 1][second(action)]
        city.bought = sides.including(city.bought, side)
        position.tell(UPGRADED, city, side, replaced.index)


class Paid(Task):
    """Abilities answer an Upgrade once it is paid for."""

    def lapse(self, position: Position, city: City, value: i64) -> None:
        happen(position, When.UPGRADES, city)


_PAID: Final = Paid(CITY_PHASE)
_PICK_FACE: Final = PickFace(CITY_PHASE)
_PICK_MOUNT: Final = PickMount(CITY_PHASE)
