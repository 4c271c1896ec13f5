"""What a game used and how it went, counted from outside the rules."""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.damage import SOFTENED
from cityscape.effects.develop import DEVELOPED
from cityscape.effects.gain_die import PICKED_UP
from cityscape.effects.lay_track import TRACK_LAID
from cityscape.effects.parts.abilities import Ability, Modifier
from cityscape.effects.parts.targets import Reach
from cityscape.effects.parts.tasks import SKIPPED, ClauseTask
from cityscape.effects.push import HELD
from cityscape.effects.spend import SURVIVED
from cityscape.effects.upgrade import UPGRADED
from cityscape.engine.turn import ORDERS
from cityscape.play.protocol import NOBODY, Result
from cityscape.table import actions as act
from cityscape.table import events, generator
from cityscape.table.abilities import Trait
from cityscape.table.events import Event, Watcher
from cityscape.table.position import City, Position, Task
from cityscape.table.powers import ABILITY_FIRED, Power
from cityscape.table.score import scores

_AGAINST_DAMAGE: Final = (Trait.DAMAGE_TAKEN, Trait.HALF_TAKEN)
_AGAINST_ATTACKS: Final = (
    *(Trait.ATTACK_DAMAGE_TAKEN, Trait.HALF_ATTACK_TAKEN),
    *(Trait.COVER, Trait.MOST_TAKEN),
)
# Of the others, such as "cannot be attacked", no event says when they have made a difference.
_COUNTED: Final = (
    *(Trait.DAMAGE, Trait.DOUBLE_ATTACK, Trait.PIERCES, Trait.SURVIVES),
    *_AGAINST_DAMAGE,
    *_AGAINST_ATTACKS,
    *(Trait.UNPUSHABLE, Trait.UNPULLABLE),
    *(Trait.DEVELOP_COST, Trait.TAKEOVER_COST, Trait.UPGRADE_COST, Trait.MUST_DEVELOP),
    *(Trait.DEVELOP_PRICE, Trait.TAKEOVER_PRICE, Trait.UPGRADE_PRICE, Trait.TILE_PRICE),
    *(Trait.MOVE, Trait.TRACK_MOVE, Trait.IGNORES, Trait.RAMS, Trait.RAMS_ON_TRACK),
    *(Trait.RANGE, Trait.ATTACK_RANGE, Trait.INCOMING_RANGE, Trait.DICE_CAP, Trait.REROLLS),
    *(Trait.MORE_MOVES, Trait.MORE_DEVELOPS, Trait.MORE_UPGRADES, Trait.MORE_ROLLS),
    *(Trait.DEVELOPS_ADJACENT, Trait.KEEPS_ARMOR, Trait.SPEED, Trait.GENERATE, Trait.PICKUP),
)
# Less of these only takes choices away, which nothing shows.
_COUNTED_IF_MORE: Final = (Trait.RANGE, Trait.ATTACK_RANGE, Trait.REROLLS, Trait.SPEED)

# An opening is a City's first turn: these bits, and above them 1 more than the face that it bought.
MOVED: Final = 1
BUILT: Final = 2
BOUGHT: Final = 4


def is_counted(ability: Ability) -> bool:
    """Whether `Uses` sees each time that it makes a difference."""
    return not isinstance(ability, Modifier) or all(
        it.trait in _COUNTED and (it.amount > 0 or it.trait not in _COUNTED_IF_MORE)
        for it in ability.each()
    )


class Uses:
    """``counts`` has a number for each ability on each City's card.

    A trigger counts when it fires. A standing ability counts when it makes a difference: a cheaper
    Develop, a shot from beyond the printed Range, a move onto a Lake.
    """

    def __init__(self, position: Position) -> None:
        self.counts: list[list[i64]] = [
            [0] * len(city.rules.card.abilities) for city in position.cities
        ]
        self._position = position
        self._attacker: City | None = None  # while its attack's Damage is dealt

    def _count(
        self, city: City, trait: Trait, distance: i64 = 0, other: City | None = None
    ) -> None:
        for power, modifier, amount in city.rules.changes:
            if modifier.trait is trait and distance >= modifier.distance:
                against = modifier.against
                holds = against is None or against.holds(self._position, city, other)
                if holds and (amount != 0 or modifier.per is None):
                    self._used(city, power)

    def _used(self, city: City, power: Power) -> None:
        """An ability that works on other Cities counts for the one that has it."""
        if power in city.rules.powers:
            self.counts[city.index][power.number] += 1
        elif power.number >= 0:
            for other in self._position.cities:
                if power in other.rules.powers:
                    self.counts[other.index][power.number] += 1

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
            self._count(city, Trait.PICKUP)
        elif position.rules.lively:
            self._withstood(position, event, city, a)

    def _withstood(self, position: Position, event: Event, city: City, a: i64) -> None:
        if event is SOFTENED:
            for trait in _AGAINST_DAMAGE:
                self._count(city, trait)
            for trait in _AGAINST_ATTACKS if self._attacker else ():
                self._count(city, trait, 0, self._attacker)
        elif event is HELD:
            self._count(city, Trait.UNPULLABLE if a else Trait.UNPUSHABLE)
        elif event is SURVIVED:
            self._count(city, Trait.SURVIVES)
        elif event is events.TURN_BEGAN:
            for mover in position.movers():
                if mover.armor:
                    self._count(mover, Trait.KEEPS_ARMOR)

    def _ordering(self, position: Position, city: City, action: act.Action) -> None:
        verb = act.verb_of(action)
        if verb in (act.MOVE, act.RAM) and city.has_moved:
            self._count(city, Trait.MORE_MOVES)
        elif verb == act.UPGRADE:
            self._count(city, Trait.UPGRADE_PRICE)
            if city.has_upgraded:
                self._count(city, Trait.MORE_UPGRADES)
        elif verb == act.DEVELOP:
            owner = position.owners[act.first(action)]
            self._count(city, Trait.DEVELOP_PRICE)
            if owner != NOBODY:
                self._count(city, Trait.TAKEOVER_PRICE)
                self._count(position.cities[owner], Trait.TILE_PRICE)
            if city.has_developed:
                self._count(city, Trait.MORE_DEVELOPS)
            if act.first(action) != city.hex:
                self._count(city, Trait.DEVELOPS_ADJACENT)

    def _acting_on_cards(
        self, position: Position, task: Task, city: City, action: act.Action
    ) -> None:
        """For the modifiers that only a lively ruleset has."""
        verb, self._attacker = act.verb_of(action), None
        if task is ORDERS:
            self._ordering(position, city, action)
        elif verb == act.GENERATE:
            for mover in position.movers():
                self._count(mover, Trait.GENERATE)
        elif verb == act.ROLL and city.waiting:
            self._count(city, Trait.MORE_ROLLS)
        elif act.is_aimed(action) and isinstance(task, ClauseTask):
            target, reach = position.cities[act.first(action)], task.profile.reach
            if reach is not None and reach.attack and (verb == act.ATTACK or task.profile.on_trust):
                self._attacker = city
                self._count(city, Trait.DOUBLE_ATTACK, 0, target)
                if target.armor:
                    self._count(city, Trait.PIERCES, 0, target)

    def _acting(self, position: Position, task: Task, city: City, action: act.Action) -> None:
        verb = act.verb_of(action)
        if position.rules.lively:
            self._acting_on_cards(position, task, city, action)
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
            if verb == act.ATTACK and reach is not None and reach.attack:
                self._count(city, Trait.DAMAGE, distance, position.cities[act.first(action)])
            self._evaded(position, city, reach)

    def _moving(self, position: Position, city: City, place: i64, by_order: bool) -> None:
        ground = position.board.grounds[place]
        if ground.letter and city.rules.ignores(ground):
            for power, modifier, _ in city.rules.changes:
                named = not modifier.terrain or ground.is_any(modifier.terrain)
                if modifier.trait is Trait.IGNORES and named:
                    self._used(city, power)
        distance = position.grid.distance(city.hex, place)
        if by_order and distance > 1 and place not in position.board.neighbours[city.hex]:
            self._count(city, Trait.TRACK_MOVE if distance > city.rules.move else Trait.MOVE)
            self._count(city, Trait.SPEED)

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
        self.openings: list[i64] = [0] * len(position.cities)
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
        if len(self._scores) == 1:
            self._opening(event, city, a)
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

    def _opening(self, event: Event, city: City, a: i64) -> None:
        if event is events.ACTING and act.verb_of(a) in (act.MOVE, act.RAM):
            self.openings[act.city_of(a)] |= MOVED
        elif event is DEVELOPED:
            self.openings[city.index] |= BUILT
        elif event is UPGRADED and self.openings[city.index] < BOUGHT:
            self.openings[city.index] += BOUGHT * (city.sides[a - 1].face.index + 1)

    def course(self, result: Result) -> tuple[i64, i64, i64]:
        """How often the lead passed, the round from which the winner kept it, and the longest lull.

        The lead is read after each whole round, and at the end it is the winner's. A lull is a
        stretch of rounds in which no score changes.
        """
        rounds = len(self._scores)
        changes, decided, lull, longest = i64(0), i64(rounds), i64(0), i64(0)
        last, before = i64(NOBODY), i64(NOBODY)
        for at in range(1, rounds + 1):
            leader = result.winner if at == rounds else _leader(self._scores[at])
            if leader != NOBODY:
                changes += i64(last not in (NOBODY, leader))
                decided = at if leader != before else decided
                last = leader
            before = leader
            lull = lull + 1 if at < rounds and self._scores[at] == self._scores[at - 1] else 0
            longest = max(longest, lull)
        return changes, rounds if result.winner == NOBODY else decided, longest

    def halfway(self) -> list[int]:
        """The scores after half of the game's rounds, rounded down."""
        return self._scores[len(self._scores) // 2]

    def pips_at_halfway(self) -> list[int]:
        """The pips in each seat's Generators at that same moment."""
        return self._pips[len(self._pips) // 2]


def _leader(points: list[int]) -> i64:
    best = max(points)
    return points.index(best) if points.count(best) == 1 else NOBODY


def _pips(position: Position) -> list[int]:
    totals = [0] * len(position.order)
    for city in position.cities:
        totals[city.seat] += generator.total(city.dice)
    return totals
