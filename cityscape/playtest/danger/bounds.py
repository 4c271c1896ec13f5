"""What the Cities on turn could still do to a target, at the very most.

The search for exact odds uses this to skip play that cannot matter. Every figure here errs on the
high side, so skipping never changes an answer.
"""

from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.profile import Profile
from cityscape.effects.parts.tasks import ClauseTask
from cityscape.table import sides
from cityscape.table.position import City, Position
from cityscape.table.powers import Power

NO_BOUND: Final = 10_000


class Arms:
    """The sum of some clauses, with every option of a choice taken at once."""

    def __init__(self) -> None:
        self.attacks: list[Profile] = []
        self.travel: i64 = 0  # hexes moved
        self.moves: i64 = 0  # moves made, each of which could be a ram
        self.rams = False
        self.pushes: i64 = 0  # hexes of Push from afar
        self.push_range: i64 = 0
        self.blasts: i64 = 0  # Damage that has no Range
        self.builds: i64 = 0
        self.gains_pips = False
        self.gives = False
        self.unknown = False  # something that its profile does not bound

    def add(self, task: ClauseTask | None) -> None:
        while task is not None:
            self._add_profile(task.profile)
            # What a card counts may depend on anything.
            self.unknown |= not task.notated
            for run in task.runs:
                self.add(run)
            task = task.then

    def add_powers(self, powers: list[Power]) -> None:
        for power in powers:
            self.add(power.task)

    def _add_profile(self, profile: Profile) -> None:
        self.unknown |= not profile.bounded
        if profile.attack:
            self.attacks.append(profile)
        else:
            self.blasts += profile.damage
        self.travel += profile.move
        self.moves += 1 if profile.move else 0
        self.rams |= profile.rams
        if profile.push and not profile.rams:
            self.pushes += profile.push
            self.push_range = max(self.push_range, profile.farthest)
        self.builds += 1 if profile.develops else 0
        self.gains_pips |= profile.charge > 0 or profile.takes_die
        self.gives |= profile.reach is not None and not profile.reach.attack

    def is_local(self) -> bool:
        """Whether it works alike wherever an ally stands."""
        return not (self.unknown or self.travel or self.pushes or self.gives or self.builds)

    def is_idle(self) -> bool:
        """Whether it touches nothing but its own City and the tracks."""
        return self.is_local() and not self.attacks and not self.blasts


def _reachable_sides(position: Position, city: City, rerolls: bool) -> sides.Sides:
    if city.waiting and (
        (rerolls and city.may_reroll and city.rerolls > 0)
        or (city.may_shift and city.can_pay(position.rules.shift_cost))
    ):
        return sides.ALL
    reached = city.waiting
    before: i64 = 0
    while reached != before:
        before = reached
        for side in range(i64(1), 7):
            if sides.has(before, side) and city.resolutions_left(side) > 0:
                reached |= city.mount(side).arrows
    return reached


class Threat:
    """What one City has left of its turn: faces, and then the City Phase with its abilities."""

    def __init__(self, position: Position, city: City, rerolls: bool) -> None:
        rules = city.rules
        self.city = city
        self.faces = Arms()
        reachable = _reachable_sides(position, city, rerolls)
        for mount in city.sides:
            if sides.has(reachable, mount.side):
                for _ in range(city.resolutions_left(mount.side)):
                    self.faces.add(mount.face.task)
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


def _allow_for_joins(position: Position, threats: list[Threat]) -> None:
    """A City that could step between joined hexes could be anywhere."""
    grid, steps = position.grid, position.board.neighbours
    joined = [at for at in range(grid.size) if len(steps[at]) > len(grid.neighbours[at])]
    drift: i64 = sum([2 * int(it.shoves) for it in threats])
    for threat in threats:
        for place in joined if threat.travel else []:
            if grid.distance(threat.city.hex, place) < threat.travel + drift:
                threat.face_travel = grid.size if threat.face_travel else 0
                threat.travel = grid.size


def most_damage(position: Position, threats: list[Threat], target: City) -> i64:
    """No play of the rest of this turn gets more Damage past the target's Armor.

    It also notes each threat's share.
    """
    if any(threat.unknown for threat in threats):
        return NO_BOUND
    if position.rules.rough:
        _allow_for_joins(position, threats)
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
            blockable += 0 if attack.ignores_armor else damage
        for attack in threat.powers.attacks:
            damage = _best_hit(position, city, attack, target, drift + threat.travel)
            threat.by_powers += damage
            blockable += 0 if attack.ignores_armor else damage
        # A Push can pass down a row of all the other Cities.
        if distance <= threat.travel + drift + threat.reach + len(position.cities) - 2:
            threat.by_powers += threat.shoves * position.rules.settings.crash_damage
        total += threat.by_faces + threat.by_powers
    return total - min(blockable, target.armor)


def _most_exposed(position: Position) -> i64:
    return max([max(i64(0), city.rules.incoming_range) for city in position.cities])


def _best_hit(position: Position, city: City, attack: Profile, target: City, slack: i64) -> i64:
    distance = position.grid.distance(city.hex, target.hex)
    assert attack.reach is not None
    low, high = attack.reach.bounds(position, city, target)
    best: i64 = 0
    for at in range(max(low, distance - slack), min(high, distance + slack) + 1):
        best = max(best, attack.damage + city.rules.damage_bonus(at))
    return best
