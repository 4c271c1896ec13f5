"""What the Cities on turn could still do to a target, at the very most.

The search for exact odds uses this to skip play that cannot matter. Every figure here errs on the
high side, so skipping never changes an answer.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.engine.charging import Charging, Convert, Dig
from cityscape.engine.combat import Attack, Shield, damage_bonus
from cityscape.engine.council import Fork, can_resolve
from cityscape.engine.developing import Build
from cityscape.engine.effect import Effect
from cityscape.engine.pushing import Shove, Wreck
from cityscape.engine.spending import Cost
from cityscape.engine.travel import Blaze, Drive, Flight, Lay
from cityscape.table.position import City, Position
from cityscape.table.rules import Power

NO_BOUND: Final = 10_000


class Arms:
    """The sum of some clauses, with every option of a choice taken at once."""

    def __init__(self) -> None:
        self.attacks: list[Attack] = []
        self.travel: i64 = 0  # hexes moved
        self.moves: i64 = 0  # moves made, each of which could be a ram
        self.rams = False
        self.pushes: i64 = 0  # hexes of Push from afar
        self.push_range: i64 = 0
        self.blasts: i64 = 0  # Damage that has no Range
        self.builds: i64 = 0
        self.gains_pips = False
        self.gives = False
        self.lays_track = False
        self.unknown = False  # something that this file cannot bound

    def add(self, effect: Effect | None) -> None:
        while effect is not None:
            self._add_clause(effect)
            effect = effect.then

    def add_powers(self, powers: list[Power]) -> None:
        for power in powers:
            self.add(power.effect)

    def _add_clause(self, effect: Effect) -> None:
        if isinstance(effect, Attack):
            self.attacks.append(effect)
            self.unknown |= effect.amount < 0 or effect.same  # "To it" is not held to a Range.
        elif isinstance(effect, Cost):
            self.unknown |= effect.takeover_amount != effect.amount and not _only_builds(effect)
        elif isinstance(effect, Shield):
            self.gives |= effect.reach is not None
        elif isinstance(effect, Charging):
            self.gains_pips = True
            self.gives |= effect.reach is not None
        elif isinstance(effect, Dig | Convert):
            self.gains_pips = True
        elif isinstance(effect, Drive):
            self.travel += effect.hexes * (effect.legs if isinstance(effect, Blaze) else 1)
            self.moves += 1
            self.rams |= effect.gait.pushing
        elif isinstance(effect, Flight):
            self.travel += effect.hexes
            self.blasts += effect.damage
            self.unknown |= effect.damage < 0
        elif isinstance(effect, Shove):
            self.pushes += effect.whole_push.hexes
            self.push_range = max(self.push_range, effect.reach.high)
        elif isinstance(effect, Wreck):
            self.pushes += 1
            self.push_range = max(self.push_range, i64(1))
            self.blasts += effect.damage
        elif isinstance(effect, Build):
            self.builds += 1
        elif isinstance(effect, Lay):
            self.lays_track = True
        elif isinstance(effect, Fork):
            for run in effect.runs:
                self.add(run)
        else:
            self.unknown = True

    def is_local(self) -> bool:
        """Whether it works alike wherever an ally stands."""
        return not (self.unknown or self.travel or self.pushes or self.gives or self.builds)

    def is_idle(self) -> bool:
        """Whether it touches nothing but its own City and the tracks."""
        return self.is_local() and not self.attacks


def _only_builds(cost: Cost) -> bool:
    then = cost.then
    return isinstance(then, Build) and then.then is None


def _reachable_sides(position: Position, city: City, rerolls: bool) -> i64:
    if city.waiting and (
        (rerolls and city.may_reroll and city.rerolls > 0)
        or (city.may_shift and city.can_pay(position.rules.shift_cost))
    ):
        return 0b1111110
    reached = city.waiting
    before: i64 = 0
    while reached != before:
        before = reached
        for side in range(i64(1), 7):
            if before >> side & 1 and can_resolve(city, side):
                reached |= city.sides[side - 1].arrows
    return reached


class Threat:
    """What one City has left of its turn: faces, and then the City Phase with its abilities."""

    def __init__(self, position: Position, city: City, rerolls: bool) -> None:
        rules = city.rules
        self.city = city
        self.faces = Arms()
        sides = _reachable_sides(position, city, rerolls)
        for side in range(i64(1), 7):
            if sides >> side & 1:
                face = city.sides[side - 1].face
                for _ in range(face.times - (city.used >> (2 * side) & 3)):
                    self.faces.add(face.effect)
        self.powers = Arms()
        for _ in range(self.faces.builds + (0 if city.has_developed else 1)):
            self.powers.add_powers(rules.after_develop)
        self.powers.add_powers(rules.at_end)
        ending = Arms()
        ending.add_powers(rules.at_end)
        self.acts_at_end = not ending.is_idle()
        repeatable = Arms()
        repeatable.add_powers(rules.in_city_phase)
        self.unknown = (
            self.faces.unknown
            or self.powers.unknown
            or self.powers.builds > 0
            or not repeatable.is_idle()
        )
        self.face_travel = self.faces.travel + self.powers.travel
        self.travel = self.face_travel
        moves = self.faces.moves + self.powers.moves
        if not city.has_moved:
            self.travel += max(rules.move, rules.track_move)
            moves += 1
        self.pushes = self.faces.pushes + self.powers.pushes
        self.rams_anywhere = rules.rams or self.faces.rams or self.powers.rams
        self.shoves = self.pushes + (moves if self.rams_anywhere or rules.rams_on_track else 0)
        self.reach = max(self.faces.push_range, self.powers.push_range)
        if self.reach:
            self.reach += max(i64(0), rules.attack_range_bonus) + _most_exposed(position)
        # The most Damage to the target, from its faces and from the rest. See `most_damage`.
        self.by_faces: i64 = 0
        self.by_powers: i64 = 0

    def cares_where_it_stands(self) -> bool:
        """Whether its own City Phase could add to the harm."""
        return self.unknown or self.shoves > 0 or self.by_powers > 0 or not self.powers.is_local()

    def cares_where_allies_stand(self) -> bool:
        return self.cares_where_it_stands() or not self.faces.is_local()

    def is_bystander(self) -> bool:
        """Whether all that it can do is to stand in an ally's way, or out of it."""
        return not (self.cares_where_it_stands() or self.by_faces or self.faces.gives)


def _can_shove(position: Position, threat: Threat, threats: list[Threat]) -> bool:
    """Whether any City could be near enough for its first Push or ram."""
    drift: i64 = 0
    for ally in threats:
        drift += 0 if ally is threat else 2 * ally.shoves
    for other in position.cities:
        slack = drift
        for ally in threats:
            slack += ally.travel if ally.city is other else 0
        distance = position.grid.distance(threat.city.hex, other.hex)
        if (
            other is not threat.city
            and distance <= threat.travel + threat.reach + slack
            and (threat.pushes or threat.rams_anywhere or slack or position.tracks[other.hex])
        ):
            return True
    return False


def most_damage(position: Position, threats: list[Threat], target: City) -> i64:
    """No play of the rest of this turn gets more Damage past the target's Armor.

    It also notes each threat's share.
    """
    if any(threat.unknown for threat in threats):
        return NO_BOUND
    drift: i64 = 0
    for threat in threats:
        if threat.shoves and not _can_shove(position, threat, threats):
            threat.shoves = 0
        drift += 2 * threat.shoves  # One Push can move both Cities.
    total: i64 = 0
    blockable: i64 = 0
    for threat in threats:
        city = threat.city
        distance = position.grid.distance(city.hex, target.hex)
        threat.by_faces, threat.by_powers = threat.faces.blasts, threat.powers.blasts
        for attack in threat.faces.attacks:
            damage = _best_hit(position, city, attack, target, drift + threat.face_travel)
            threat.by_faces += damage
            blockable += 0 if attack.ignore_armor else damage
        for attack in threat.powers.attacks:
            damage = _best_hit(position, city, attack, target, drift + threat.travel)
            threat.by_powers += damage
            blockable += 0 if attack.ignore_armor else damage
        # A Push can pass down a row of all the other Cities.
        if distance <= threat.travel + drift + threat.reach + len(position.cities) - 2:
            threat.by_powers += threat.shoves * position.rules.crash_damage
        total += threat.by_faces + threat.by_powers
    return total - min(blockable, target.armor)


def _most_exposed(position: Position) -> i64:
    return max([max(i64(0), city.rules.incoming_range) for city in position.cities])


def _best_hit(position: Position, city: City, attack: Attack, target: City, slack: i64) -> i64:
    distance = position.grid.distance(city.hex, target.hex)
    low, high = attack.reach.bounds(position, city, target)
    best: i64 = 0
    for at in range(max(low, distance - slack), min(high, distance + slack) + 1):
        best = max(best, attack.amount + damage_bonus(city, at))
    return best
