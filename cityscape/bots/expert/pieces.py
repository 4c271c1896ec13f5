"""The inputs that describe a City's card, its Generator and its die. Each is worked out once."""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.chains import Chains
from cityscape.bots.expert.chances import ONCE, in_six_rolls, shape_of, still_to_come
from cityscape.bots.expert.doings import (
    FARTHEST,
    PUSH,
    doings,
    hexes_moved,
    in_brief,
    in_full,
    nothing,
    strength,
)
from cityscape.bots.expert.inputs import ON, flags, packed, signed, steps
from cityscape.bots.expert.ways import Ways, open_to
from cityscape.bots.threats import Volley
from cityscape.bots.worth import upkeep
from cityscape.table import generator, sides
from cityscape.table.generator import Dice
from cityscape.table.grid import Board
from cityscape.table.position import City, Position
from cityscape.table.powers import Power
from cityscape.table.rules import NEVER, CityRules, Mount

_MOST_DICE: Final = 4000
_MOST_KITS: Final = 1500
_MOST_WAYS: Final = 12
_MOST_EXPOSURE: Final = 2
# Over six rolls, a side that no arrow leads to resolves once, and then counts a third.
_SIX_ROLLS: Final = 3 * ONCE
_ALL_STEPS: Final = 0x01010101


class Catalogue:
    """All that is known of one ruleset's pieces, which any number of players may share.

    A card may also have an input of its own, by which practice learns what its profile leaves out.
    ``faces`` and ``powers`` say which, by index, and ``cards`` counts those inputs.
    """

    def __init__(self, faces: list[i64], powers: list[i64], cards: i64) -> None:
        self.faces = faces
        self.powers = powers
        self.cards = cards
        self.dice: i64 = 0
        self._kits: dict[CityRules, Kit] = {}
        self._ways: dict[bytes, Ways] = {}

    def ways(self, board: Board, rules: CityRules) -> Ways:
        """The players of one game find each way once among them."""
        open_hexes = open_to(board, rules)
        ways = self._ways.get(open_hexes)
        if ways is None or ways.board is not board:
            if len(self._ways) > _MOST_WAYS:
                self._ways = {}
            ways = self._ways[open_hexes] = Ways(board, open_hexes)
        return ways

    def kit(self, position: Position, rules: CityRules) -> "Kit":
        if self.dice > _MOST_DICE or len(self._kits) > _MOST_KITS:
            self._kits, self.dice = {}, 0
        kit = self._kits.get(rules)
        if kit is None:
            kit = self._kits[rules] = Kit(self, position, rules)
        return kit


class Kit:
    """A City's card, with the modifiers that are in force."""

    def __init__(self, catalogue: Catalogue, position: Position, rules: CityRules) -> None:
        self.catalogue = catalogue
        self.rules = rules
        self.upkeep = upkeep(City(0, 0, rules))
        self.exposure = max(i64(-_MOST_EXPOSURE), min(rules.incoming_range, i64(_MOST_EXPOSURE)))
        self.inputs = packed(self._card(position))
        self._doings: dict[int, list[i64]] = {}
        self._generators: dict[int, bytes] = {}
        self._dice: dict[tuple[Mount, ...], Die] = {}

    def _card(self, position: Position) -> list[i64]:
        rules, legend = self.rules, position.rules.legend
        costs = [rules.develop_cost, rules.takeover_cost, rules.upgrade_cost]
        usual = rules.at_start + rules.at_end + rules.in_city_phase
        obstacles = [it for it in legend.grounds if not it.passable]
        return [
            *[8 * min(cost, i64(9)) for cost in costs],
            *flags([cost == NEVER for cost in costs]),
            8 * min(rules.dice_cap, i64(12)),
            ON * min(rules.move, i64(5)),
            8 * min(rules.track_move, i64(5)),
            *flags([rules.rams, rules.rams_on_track, rules.must_develop, rules.develops_adjacent]),
            *signed(ON * rules.attack_range_bonus),
            *signed(ON * rules.incoming_range),
            *signed(strength(rules)),
            8 * sum([rules.ignores(it) for it in obstacles]),
            ON * self.upkeep,
            *self._abilities(position, usual),
            *self._abilities(position, [it for it in rules.triggers if it not in usual]),
        ]

    def _abilities(self, position: Position, powers: list[Power]) -> list[i64]:
        """Not those that terrain lends, which the net would take for the City's own for good."""
        each = [in_brief(doings(position, self.rules, it.task, 0)) for it in powers if not it.lent]
        return [sum([it[at] for it in each]) // 2 for at in range(len(in_brief(nothing())))]

    def doings(self, position: Position, face: i64, exposure: i64 = 0) -> list[i64]:
        key = face * 8 + exposure
        found = self._doings.get(key)
        if found is None:
            task = position.rules.faces[face].task if self.rules.may_use(face) else None
            found = self._doings[key] = doings(position, self.rules, task, exposure)
        return found

    def generator(self, dice: Dice) -> bytes:
        found = self._generators.get(dice)
        if found is None:
            found = self._generators[dice] = packed(self._generator(dice))
        return found

    def _generator(self, dice: Dice) -> list[i64]:
        rules, pips, count = self.rules, generator.total(dice), generator.count(dice)
        income = count - generator.showing(dice, generator.HIGHEST)
        highest: i64 = max([0, *generator.listed(dice)])
        develop, takeover, upgrade = rules.develop_cost, rules.takeover_cost, rules.upgrade_cost
        prices = [develop, takeover, upgrade, develop + upgrade, takeover + upgrade]
        return [
            *[8 * generator.showing(dice, shown) for shown in range(i64(1), 7)],
            2 * pips,
            6 * income,
            *steps(pips, [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18]),
            *steps(count, [2, 3, 4, 5, 6]),
            *steps(rules.dice_cap - count, [1, 2]),
            *steps(pips - self.upkeep, prices),
            *steps(pips + income - self.upkeep, prices),
            *steps(highest, [develop, takeover, upgrade, upgrade + 1]),
            # It may starve by choice: now, next turn, or then with a Charge.
            *flags([self.upkeep > 0 and pips + it in prices for it in [0, income, income + 2]]),
        ]

    def die(self, position: Position, mounts: list[Mount]) -> "Die":
        key = tuple(mounts)
        found = self._dice.get(key)
        if found is None:
            self.catalogue.dice += 1
            found = self._dice[key] = Die(self, position, mounts)
        return found


class Die:
    """A City die, as one City rolls it."""

    def __init__(self, kit: Kit, position: Position, mounts: list[Mount]) -> None:
        self.kit = kit
        self.mounts = mounts
        self.shape: i64 = 0
        for mount in mounts:
            self.shape |= shape_of(mount)
        self.chances = in_six_rolls(self.shape)
        self.done = self._summed(position, self.chances, _SIX_ROLLS)
        arrows: i64 = sum([len(mount.towards) for mount in mounts])
        pointed: i64 = sum([bool(mount.towards) for mount in mounts])
        chain = [sum(self.chances[1:]) // 3, self.chances[0], 4 * arrows, 8 * pointed]
        self.inputs = packed(in_full(self.done) + chain)
        self.brief = packed(in_brief(self.done))
        self._pushes = packed(self.done[PUSH : PUSH + FARTHEST + 1])
        self._farthest: i64 = 0
        for mount in mounts:
            done = kit.doings(position, mount.face.index)
            for distance in range(self._farthest + 1, FARTHEST + 1):
                if done[distance] or done[PUSH + distance]:
                    self._farthest = distance
        self.own: list[i64] = [0] * kit.catalogue.cards
        for mount in mounts if kit.catalogue.cards else []:
            self.own[kit.catalogue.faces[mount.face.index]] += self.chances[mount.side]
        self._moves = Chains(mounts)
        for mount in mounts:
            self._moves.value(mount.side, hexes_moved(kit.doings(position, mount.face.index)))
        self._strides: i64 = 0
        for side in range(i64(1), 7):
            self._strides += _ALL_STEPS >> 24 - 8 * min(self._moves.best_from(side), i64(3))
        self.with_card: bytes | None = None
        self._chains: dict[int, bytes] = {}
        self._volleys: list[Volley | None] = [None] * (2 * _MOST_EXPOSURE + 1 << 3)

    def _summed(self, position: Position, resolved: list[i64], whole: i64) -> list[i64]:
        total = nothing()
        for mount in self.mounts:
            if resolved[mount.side]:
                done = self.kit.doings(position, mount.face.index)
                for at in range(len(done)):
                    if done[at]:
                        total[at] += done[at] * resolved[mount.side] // whole
        return total

    def cards(self, city: City) -> bytes:
        """Its faces' own inputs, and those of the City's abilities and statuses."""
        if self.with_card is not None and not city.statuses:
            return self.with_card
        own, rules = self.own.copy(), self.kit.rules
        held = rules.triggers + [it for it, _, _ in rules.changes]
        for power in held + [it.power for it in city.statuses] if own else []:
            own[self.kit.catalogue.powers[power.index]] += ON
        if city.statuses:
            return packed(own)
        found = self.with_card = packed(own)
        return found

    def chain(self, position: Position, city: City) -> bytes:
        """What is left of the chain that the City is in."""
        if city.waiting == sides.NONE:
            return _NO_CHAIN
        key = city.used << 7 | city.waiting
        found = self._chains.get(key)
        if found is None:
            resolved = still_to_come(self.shape, city.waiting, city.used)
            done = in_brief(self._summed(position, resolved, 2 * ONCE))
            found = self._chains[key] = packed([*done, sum(resolved[1:])])
        return found

    def volley(self, position: Position, target: Kit, distance: i64) -> Volley:
        """The Damage that each roll leads to."""
        if distance > FARTHEST:
            return HARMLESS
        key = target.exposure + _MOST_EXPOSURE << 3 | distance
        found = self._volleys[key]
        if found is None:
            chains = Chains(self.mounts)
            for mount in self.mounts:
                done = self.kit.doings(position, mount.face.index, target.exposure)
                chains.value(mount.side, done[distance] // ON)
            by_roll = [chains.best_from(it) for it in range(i64(1), 7)]
            found = self._volleys[key] = Volley(by_roll) if max(by_roll) else HARMLESS
        return found

    def strides(self, city: City, rolled: bool) -> i64:
        """A byte for each of 0 to 3 hexes: in how many of six rolls its faces move it so far."""
        if not rolled:
            return self._strides
        most: i64 = 0
        for side in range(i64(1), 7 if city.waiting else 1):
            if city.waits_for(side) and city.resolutions_left(side) > 0:
                most = max(most, self._moves.best_from(side, _within_limits(self, city)))
        return 6 * (_ALL_STEPS >> 24 - 8 * min(most, i64(3)))

    def push(self, distance: i64) -> i64:
        return self._pushes[distance] if distance <= FARTHEST else 0

    def reach(self, target: Kit) -> i64:
        """No face harms that City from further away."""
        return self._farthest + max(target.exposure, i64(0))


def _within_limits(die: Die, city: City) -> sides.Marks:
    """Its marks, but none beyond what a side allows, as a card that resolves sides may leave."""
    used = city.used
    for mount in die.mounts:
        used += min(i64(0), city.resolutions_left(mount.side)) * sides.mark(mount.side)
    return used


HARMLESS: Final = Volley([0, 0, 0, 0, 0, 0])
_NO_CHAIN: Final = bytes(len(in_brief(nothing())) + 1)
