"""What the cards do once the screen is lifted."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cityscape.games.battleground_tactics.pieces import Card, Move, put, units_of
from cityscape.games.battleground_tactics.settings import Unit
from cityscape.games.battleground_tactics.wording import zone_name
from cityscape.games.state import joined

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics.state import Battleground


def jobs(state: Battleground, seat: int, worker: Move) -> list[Move]:
    """What a Dog & Engineer can do to the items of its zone."""
    settings, zone = state.design.settings, worker.zone
    own, cover = state.sides[seat], state.sides[seat].covers[zone]
    worn = cover.name if cover and cover.health < settings.items[cover.name].strength else None
    things = {
        "defuse": state.sides[1 - seat].mines[zone],
        "retrieve": own.mines[zone],
        "repair": worn,
    }
    return [
        Move(job, name, zone) for job in settings.units[worker.name].jobs if (name := things[job])
    ]


def do_job(state: Battleground, seat: int, job: Move) -> None:
    owner = 1 - seat if job.verb == "defuse" else seat
    side = state.sides[owner]
    if job.verb == "repair":
        whole = Card(job.name, state.design.settings.items[job.name].strength)
        side = side._replace(covers=put(side.covers, job.zone, whole))
    else:
        side = side._replace(mines=put(side.mines, job.zone, None))
    if job.verb == "retrieve":
        side = side._replace(stock=joined(side.stock, [job.name]))
    state.sides[owner] = side


class Shot(NamedTuple):
    seat: int
    move: Move
    unit: Unit
    at: tuple[int, int]  # a seat, and one of its zones


class Battle:
    """One round's fighting. Every unit acts, even one that dies in it."""

    def __init__(self, state: Battleground) -> None:
        self._state, self._settings = state, state.design.settings
        self._units = {
            (seat, zone): move
            for seat, side in enumerate(state.sides)
            for zone, move in units_of(side.shown).items()
        }
        self._items = [
            (seat, move, self._settings.items[move.name])
            for seat, side in enumerate(state.sides)
            for move in side.shown
            if move.verb == "item"
        ]
        self._health = {at: move.health for at, move in self._units.items()}
        self._covers = [list(side.covers) for side in state.sides]
        self._stunned: set[tuple[int, int]] = set()

    def fight(self) -> None:
        """Non-damaging effects come first."""
        shots = self._aim()
        self._heal_and_stun(shots)
        for shot in self._break_covers(shots):
            self._hit(shot.seat, shot.move.name, shot.at, shot.unit.damage)
        self._strike()
        self._set_off_mines()
        for seat in (0, 1):
            self._clear(seat)

    def _aim(self) -> list[Shot]:
        smoke = {move.zone // 2 for _, move, item in self._items if item.effect == "smoke"}
        shots = []
        for (seat, zone), move in self._units.items():
            unit = self._settings.units[move.name]
            if unit.gun and zone // 2 in smoke:
                self._say(seat, f"{move.name} at {zone_name(zone)} is blinded by smoke")
                continue
            for target in self._state.design.placing.aims[move.name][zone][move.facing]:
                at = (seat ^ target.enemy, target.zone)
                if at in self._units or unit.aim != "first hit":
                    shots.append(Shot(seat, move, unit, at))
                    break
        return shots

    def _heal_and_stun(self, shots: list[Shot]) -> None:
        for seat, move, unit, at in shots:
            if at not in self._units:
                continue
            wounds = self._settings.units[self._units[at].name].health - self._health[at]
            if healed := min(unit.heals, wounds):
                self._health[at] += healed
                self._say(seat, f"{move.name} heals {self._name(seat, at)} by {healed}")
            if unit.stuns:
                self._stunned.add(at)
                self._say(seat, f"{move.name} stuns {self._name(seat, at)}")

    def _break_covers(self, shots: list[Shot]) -> list[Shot]:
        """Returns the shots that go on to deal damage."""
        damaging = []
        for shot in shots:
            owner, zone = shot.at
            cover = self._state.sides[owner].covers[zone]
            if cover and shot.unit.breaks != "never":
                self._covers[owner][zone] = None
                self._say(
                    shot.seat, f"{shot.move.name} breaks the {cover.name} at {zone_name(zone)}"
                )
            if not (cover and shot.unit.breaks == "instead"):
                damaging.append(shot)
        return damaging

    def _strike(self) -> None:
        for seat, move, item in self._items:
            for row in range({"zone strike": 1, "lane strike": 2}.get(item.effect, 0)):
                self._hit(seat, move.name, (1 - seat, move.zone + row), item.strength)

    def _set_off_mines(self) -> None:
        for seat, zone in self._units:
            if mine := self._state.sides[1 - seat].mines[zone]:
                self._wound(1 - seat, mine, (seat, zone), self._settings.items[mine].strength)

    def _hit(self, seat: int, by: str, at: tuple[int, int], damage: int) -> None:
        """A Cover takes damage before the unit in its zone."""
        owner, zone = at
        if damage and (cover := self._covers[owner][zone]):
            left = cover.health - damage
            self._covers[owner][zone] = Card(cover.name, left) if left > 0 else None
            what = f"the {cover.name} at {zone_name(zone)}"
            self._say(
                seat, f"{by} hits {what} for {damage}" if left > 0 else f"{by} destroys {what}"
            )
            damage = max(0, -left) if self._settings.damage_passes_cover else 0
        self._wound(seat, by, at, damage)

    def _wound(self, seat: int, by: str, at: tuple[int, int], damage: int) -> None:
        if damage and at in self._units:
            self._health[at] -= damage
            self._say(seat, f"{by} hits {self._name(seat, at)} for {damage}")

    def _clear(self, seat: int) -> None:
        """The living go back behind their player's screen, wounds and all."""
        side = self._state.sides[seat]
        known, dead, stunned = list(side.known), list(side.dead), []
        outcome = [0] * len(side.covers)
        for zone, move in units_of(side.shown).items():
            known.remove(move.card)
            health = outcome[zone] = max(0, self._health[seat, zone])
            if not health:
                dead.append(move.name)
                self._say(seat, f"{move.name} at {zone_name(zone)} dies")
                continue
            known.append(Card(move.name, health))
            if (seat, zone) in self._stunned:
                stunned.append((zone, known[-1]))
        self._state.sides[seat] = side._replace(
            known=tuple(sorted(known)),
            dead=tuple(dead),
            covers=tuple(self._covers[seat]),
            stunned=tuple(stunned),
            outcome=tuple(outcome),
        )

    def _name(self, seat: int, at: tuple[int, int]) -> str:
        whose = "the friendly" if at[0] == seat else "the"
        return f"{whose} {self._units[at].name} at {zone_name(at[1])}"

    def _say(self, seat: int, words: str) -> None:
        if self._state.telling:
            self._state.say(f"{self._state.design.player_name(seat)}'s {words}.")
