"""What a game used and how it went, counted from outside the rules."""

from mypy_extensions import i64

from cityscape.effects.develop import DEVELOPED
from cityscape.effects.gain_die import PICKED_UP
from cityscape.effects.lay_track import TRACK_LAID
from cityscape.effects.parts.targets import Reach
from cityscape.effects.parts.tasks import SKIPPED, ClauseTask
from cityscape.engine.turn import ORDERS
from cityscape.engine.upgrading import UPGRADED
from cityscape.play.protocol import NOBODY
from cityscape.table import actions as act
from cityscape.table import events, generator
from cityscape.table.abilities import Trait
from cityscape.table.events import Event, Watcher
from cityscape.table.position import City, Position, Task
from cityscape.table.powers import ABILITY_FIRED, Power
from cityscape.table.score import scores


class Uses:
    """``counts`` has a number for each ability on each City's card.

    A trigger counts when it fires. A standing ability counts when it makes a difference: a cheaper
    Develop, a shot from beyond the printed Range, a move onto a Lake.
    """

    def __init__(self, position: Position) -> None:
        self.counts: list[list[i64]] = [
            [0] * len(city.rules.card.abilities) for city in position.cities
        ]

    def _count(self, city: City, trait: Trait, distance: i64 = 0) -> None:
        for power, modifier, _ in city.rules.changes:
            if modifier.trait is trait and distance >= modifier.distance:
                self._used(city, power)

    def _used(self, city: City, power: Power) -> None:
        if power in city.rules.powers:
            self.counts[city.index][power.number] += 1

    def notice(self, position: Position, event: Event, city: City, a: i64, b: i64) -> None:
        if event is events.ACTING:
            job = position.agenda
            assert job is not None
            self._acting(position, job.task, position.cities[act.city_of(a)], a)
        elif event is SKIPPED:
            self._evaded(position, city, position.rules.tasks[a].profile.reach)
        elif event is ABILITY_FIRED:
            self._used(city, position.rules.powers[a])
        elif event is DEVELOPED:
            self._count(city, Trait.DEVELOP_COST if b == NOBODY else Trait.TAKEOVER_COST)
            self._count(city, Trait.MUST_DEVELOP)
        elif event is UPGRADED:
            self._count(city, Trait.UPGRADE_COST)
        elif event is PICKED_UP:
            would_be_full = generator.count(city.dice) >= position.rules.settings.dice_cap
            if would_be_full != (b == 1):
                self._count(city, Trait.DICE_CAP)

    def _acting(self, position: Position, task: Task, city: City, action: act.Action) -> None:
        verb = act.verb_of(action)
        if verb == act.MOVE or (
            verb == act.AT_HEX and isinstance(task, ClauseTask) and task.profile.move
        ):
            self._moving(position, city, act.first(action), task is ORDERS)
        elif verb == act.RAM:
            self._count(city, Trait.RAMS)
            if position.tracks[position.cities[act.first(action)].hex]:
                self._count(city, Trait.RAMS_ON_TRACK)
        elif verb == act.REROLL:
            usual = position.rules.seat_rerolls[position.order.index(city.seat)]
            if city.rules.rerolls_from(usual) - city.rerolls >= usual:
                self._count(city, Trait.REROLLS)
        elif act.is_aimed(action) and isinstance(task, ClauseTask):
            reach = task.profile.reach
            distance = position.grid.distance(city.hex, position.cities[act.first(action)].hex)
            if reach is not None and distance > reach.high:
                self._count(city, Trait.RANGE)
                self._count(city, Trait.ATTACK_RANGE)
            if verb == act.ATTACK:
                self._count(city, Trait.DAMAGE, distance)
            self._evaded(position, city, reach)

    def _moving(self, position: Position, city: City, place: i64, by_order: bool) -> None:
        ground = position.board.grounds[place]
        if ground is not position.ground_for(city, place):
            for power, modifier, _ in city.rules.changes:
                named = not modifier.terrain or ground.is_any(modifier.terrain)
                if modifier.trait is Trait.IGNORES and named:
                    self._used(city, power)
        distance = position.grid.distance(city.hex, place)
        if by_order and distance > 1 and place not in position.board.neighbours[city.hex]:
            self._count(city, Trait.TRACK_MOVE if distance > city.rules.move else Trait.MOVE)

    def _evaded(self, position: Position, city: City, reach: Reach | None) -> None:
        """Count each opponent whose own ability decides whether this attack reaches it."""
        if reach is None or not reach.attack:
            return
        for target in position.cities:
            if target.seat != city.seat and target.rules.incoming_range:
                distance = position.grid.distance(city.hex, target.hex)
                low, high = reach.bounds(position, city, target)
                usual_low, usual_high = reach.changed_by(position, city.rules.attack_range_bonus)
                if (low <= distance <= high) != (usual_low <= distance <= usual_high):
                    self._count(target, Trait.INCOMING_RANGE)


class Tally(Watcher):
    """Watches one game from its set-up. A peak is the most in use at one time."""

    def __init__(self, position: Position) -> None:
        faces = len(position.rules.faces)
        self.uses = Uses(position)
        self.upgrades: list[i64] = [0] * len(position.cities)
        self.bought: list[list[i64]] = [[0] * faces for _ in position.order]
        self.peak_tokens: i64 = 0
        self.peak_tracks: i64 = 0
        self.lowest_pile = position.pile
        self._mounted: list[i64] = [0] * faces
        for city in position.cities:
            for mount in city.sides:
                self._mounted[mount.face.index] += 1
        self.peak_faces = self._mounted.copy()
        self._scores: list[list[int]] = []  # as each round began
        self._pips: list[list[int]] = []
        position.watcher = self

    def notice(self, position: Position, event: Event, city: City, a: i64, b: i64) -> None:
        self.lowest_pile = min(self.lowest_pile, position.pile)
        self.uses.notice(position, event, city, a, b)
        if event is TRACK_LAID:
            self.peak_tracks = max(self.peak_tracks, i64(position.tracks.count(True)))
        elif event is events.TURN_BEGAN:
            if position.seat == position.order[0]:
                self._scores.append(scores(position))
                self._pips.append(_pips(position))
        elif event is DEVELOPED:
            tokens: i64 = 1 if b == NOBODY else 0
            for other in position.cities:
                tokens += other.developments
            self.peak_tokens = max(self.peak_tokens, tokens)
        elif event is UPGRADED:
            face = city.sides[a - 1].face.index
            self.upgrades[city.index] += 1
            self.bought[city.seat][face] += 1
            self._mounted[b] -= 1
            self._mounted[face] += 1
            self.peak_faces[face] = max(self.peak_faces[face], self._mounted[face])

    def halfway(self) -> list[int]:
        """The scores after half of the game's rounds, rounded down."""
        return self._scores[len(self._scores) // 2]

    def pips_at_halfway(self) -> list[int]:
        """The pips in each seat's Generators at that same moment."""
        return self._pips[len(self._pips) // 2]


def _pips(position: Position) -> list[int]:
    totals = [0] * len(position.order)
    for city in position.cities:
        totals[city.seat] += generator.total(city.dice)
    return totals
