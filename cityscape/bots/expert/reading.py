"""A position as the net reads it: one row of inputs for each City."""

from typing import Any, Final

from mypy_extensions import i64

from cityscape.bots.expert import outlook
from cityscape.bots.expert.inputs import ON
from cityscape.bots.expert.kernel import census
from cityscape.bots.expert.outlook import within
from cityscape.bots.expert.pieces import HARMLESS, Catalogue, Die, Kit
from cityscape.bots.expert.ways import FAR, Ways
from cityscape.bots.threats import Volley
from cityscape.bots.worth import sign
from cityscape.effects.gain_die import as_gained
from cityscape.engine.ending import most_turns_left
from cityscape.engine.scoring import rank
from cityscape.engine.survey import SURVEY_NUMBER_ROLL
from cityscape.engine.turn import BeginCouncil
from cityscape.table import generator, sides
from cityscape.table.abilities import Trait
from cityscape.table.generator import Dice
from cityscape.table.grid import NOWHERE, Board
from cityscape.table.position import City, Position
from cityscape.table.rolls import CITY_DIE_ROLL
from cityscape.table.rules import CityRules, Mount, TableRules
from cityscape.table.score import head_start, points, worth
from cityscape.table.terrain import NO_TERRAIN

# The parts of a row, in order. Stored weights name an input by its part and its place there.
PARTS: Final = (
    "generator",
    "stage",
    "standing",
    "clock",
    "spacing",
    "threat",
    "chance",
    "land",
    "prizes",
    "chain",
    "rival",
    "race",
    "card",
    "die",
    "cards",
)
_PARTS: Final = 15
_SITE: Final = 128
_NEVER: Final = 60


def is_opening(position: Position) -> bool:
    """Whether the turn's own Surveys and rolls are not all made."""
    job = position.agenda
    while job is not None:
        if job.task is CITY_DIE_ROLL or job.task is SURVEY_NUMBER_ROLL:
            return True
        if isinstance(job.task, BeginCouncil):
            return True
        job = job.later
    return False


def surveys_due(position: Position) -> i64:
    job, due = position.agenda, i64(0)
    while job is not None:
        due += i64(job.task is SURVEY_NUMBER_ROLL)
        job = job.later
    return due


def _after_pickup(city: City, pips: i64) -> Dice:
    if city.rules.unusual:
        if city.rules.has(Trait.NO_PICKUP):
            return city.dice
        pips = as_gained(city, pips)
    if generator.count(city.dice) < city.rules.dice_cap:
        return city.dice + generator.one(pips)
    return generator.raise_one(city.dice, generator.lowest(city.dice), pips)


class Sight:
    """What was last seen of one City. The positions that a bot compares share most of it."""

    def __init__(self, kit: Kit, die: Die, ways: Ways) -> None:
        self.kit = kit
        self.die = die
        self.ways = ways
        self.mounts: list[Mount] = []
        self.stage: i64 = 0
        self.dice: Dice = -1
        self.pips: i64 = 0
        self.generator = b""
        self.points: i64 = -1
        self.loss: i64 = 0  # the points that perishing would cost
        self.lead: i64 = 0
        # Its parts that are numbers, as they stand in the reader's list.
        self.threat: i64 = -1
        self.chance: i64 = -1
        self.prizes: i64 = -1
        self.staging = outlook.Part(outlook.STAGES)
        self.standing = outlook.Part(outlook.STANDINGS)
        self.spacing = outlook.Part(outlook.SPACINGS)

    def is_doomed(self) -> bool:
        return self.stage >= outlook.MAY_UPGRADE and self.pips < self.kit.upkeep


class Reader:
    def __init__(self, rules: TableRules, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        settings = rules.settings
        self._surveys_end: bool = settings.survey_ends_game
        self._dying_loses: bool = settings.own_turn_death_loses
        self._finishes_round: bool = settings.finish_round
        self._grace: i64 = 2 if settings.empty_pile == "last turn" else 0
        self._rules: i64 = (
            i64(self._dying_loses)
            | i64(self._finishes_round) << 1
            | i64(settings.crash_damage > 0) << 2
            | i64(rules.defender_picks) << 3
        )
        self._clock = outlook.Part(outlook.CLOCKS)
        self._sights: list[Sight] = []
        self._board: Board | None = None
        self._worths = b""
        self._ways_of: dict[CityRules, Ways] = {}
        self._parts: list[bytes | int] = []
        self._ways_now: list[bytes] = []
        self._whose: list[int] = []
        # The last census, and what it was taken of.
        self._land: list[Any] = []
        self._owners: list[i64] = []
        self._pips: list[i64] = []
        self._tracks: list[bool] = []
        self._best: i64 = 0
        self.left: i64 = 0  # of the game, in half turns after this one

    def sight(self, position: Position, city: City) -> Sight:
        board = position.board
        if board is not self._board:
            self._board, self._ways_of, self._sights = board, {}, []
            sites = [_SITE if it.surveyed else 0 for it in board.grounds]
            self._worths = bytes([min(board.worth(at), i64(9)) + it for at, it in enumerate(sites)])
        while len(self._sights) <= city.index:
            self._sights.append(self._new_sight(position, position.cities[len(self._sights)]))
        sight = self._sights[city.index]
        if sight.kit.rules is not city.rules:
            sight = self._sights[city.index] = self._new_sight(position, city)
        if sight.mounts is not city.sides:
            sight.mounts, sight.die = city.sides, sight.kit.die(position, city.sides)
        return sight

    def _new_sight(self, position: Position, city: City) -> Sight:
        ways = self._ways_of.get(city.rules)
        if ways is None:
            ways = self._ways_of[city.rules] = self.catalogue.ways(position.board, city.rules)
        kit = self.catalogue.kit(position, city.rules)
        return Sight(kit, kit.die(position, city.sides), ways)

    def parts(self, position: Position, stages: i64) -> list[bytes | int]:
        """Every City's parts, in a list that the next call overwrites. A number is seven bytes.

        ``stages`` has two bits for each City: how far past `ACTING` its plan has brought it.
        """
        count, opening = len(position.cities), is_opening(position)
        moved = False
        if len(self._whose) != count:
            self._sights = []
            self._parts, self._ways_now, self._whose = (
                [0] * (_PARTS * count),
                [b""] * count,
                [0] * count,
            )
        for city in position.cities:
            sight = self.sight(position, city)
            self._look(position, city, sight, opening, stages >> 2 * city.index & 3)
            ways = sight.ways.starting(city.hex)
            sooner = sight.stage if sight.stage <= outlook.LATER else 2
            acts = outlook.OPENING <= sight.stage <= outlook.ACTING and not city.has_moved
            whose = city.seat + (0 if acts else 4 + 4 * sooner)
            if ways is not self._ways_now[city.index] or whose != self._whose[city.index]:
                self._ways_now[city.index], self._whose[city.index], moved = ways, whose, True
        self._count_scores(position)
        land = self._census(position, moved)
        turns, parts = self._read_clock(position, land[count]), self._parts
        hoped, lead = i64(0), i64(0)
        for city in position.cities:
            sight, at = self._sights[city.index], city.index * _PARTS
            ground = NO_TERRAIN if city.hex == NOWHERE else position.board.grounds[city.hex]
            parts[at] = sight.generator
            parts[at + 1] = outlook.stage_inputs(sight.staging, sight.stage, city, ground)
            parts[at + 2] = self._standing(position, city, sight, turns)
            parts[at + 3] = self._clock.inputs
            rival = self._read_fight(position, city, sight, at + 4)
            parts[at + 7] = land[city.index]
            prizes = _prizes(city, sight, land[city.index])
            if prizes != sight.prizes:
                parts[at + 8] = sight.prizes = prizes
            if city.seat == position.seat:
                lead = sight.lead
                if outlook.OPENING <= sight.stage <= outlook.ACTING:
                    hoped += (prizes & 255) + (prizes >> 8 & 255)
            parts[at + 9] = sight.die.chain(position, city)
            parts[at + 10] = rival.die.brief
            parts[at + 12] = sight.kit.inputs
            parts[at + 13] = sight.die.inputs
            parts[at + 14] = sight.die.cards(city)
        hoped = (hoped + 11) // 24
        if position.rules.target_score:
            self.left = min(self.left, 4 * self._turns_to_target(position, lead, hoped) - 2)
        race = outlook.race_inputs(self.left, lead + hoped)
        for city in position.cities:
            parts[city.index * _PARTS + 11] = race
        return parts

    def _census(self, position: Position, moved: bool) -> list[Any]:
        owners, pips, tracks = position.owners, position.pips, position.tracks
        same = owners is self._owners and pips is self._pips and tracks is self._tracks
        if moved or not same:
            self._owners, self._pips, self._tracks = owners, pips, tracks
            self._land = census(owners, pips, tracks, self._worths, self._ways_now, self._whose)
        return self._land

    def _look(self, position: Position, city: City, sight: Sight, opening: bool, past: i64) -> None:
        dice = city.dice
        if position.turn < 0 or city.seat != position.seat:
            following = position.order[(position.turn + 1) % len(position.order)]
            sight.stage = outlook.NEXT if city.seat == following else outlook.LATER
        elif opening:
            sight.stage = outlook.OPENING
        elif city.waiting != sides.NONE:
            sight.stage = outlook.IN_CHAIN
        elif past == 0:
            sight.stage = outlook.ACTING
        else:
            may = past == 1 and not city.has_upgraded and city.can_pay(city.rules.upgrade_cost)
            sight.stage = outlook.MAY_UPGRADE if may else outlook.DONE
            if position.pips[city.hex]:
                dice = _after_pickup(city, position.pips[city.hex])
        if dice != sight.dice:
            sight.dice, sight.pips = dice, generator.total(dice)
            sight.generator = sight.kit.generator(dice)
        now = worth(position, city)
        if now != sight.points:
            sight.points, sight.loss = now, now - points(position, city, True)

    def has_upkeep(self, city: City) -> bool:
        """As it was last read."""
        return self._sights[city.index].kit.upkeep > 0

    def may_end(self) -> bool:
        """Whether ending the turn, as it was last read, may end the game before anyone acts."""
        if self.left < 2:
            return True
        for sight in self._sights:  # noqa: SIM110 (quicker than `any`, when compiled)
            if sight.is_doomed():
                return True
        return False

    def _count_scores(self, position: Position) -> None:
        one, two, three = head_start(position, 0), head_start(position, 1), i64(-1000)
        if len(position.order) > 2:
            three = head_start(position, 2)
        for city in position.cities:
            own = self._sights[city.index].points
            one, two = one + own * i64(city.seat == 0), two + own * i64(city.seat == 1)
            three += own * i64(city.seat == 2)
        self._best = max(one, max(two, three))
        for city in position.cities:
            own = one if city.seat == 0 else two if city.seat == 1 else three
            rival = max(two if city.seat == 0 else one, two if city.seat == 2 else three)
            self._sights[city.index].lead = own - rival

    def _read_clock(self, position: Position, empty: i64) -> i64:
        """Returns how many more turns can begin before the game must end, up to 3."""
        rules, seats = position.rules, i64(len(position.order))
        if rules.survey_on_obstacles:
            empty += position.grid.size - len(position.board.sites)
        surveys = 1 if rules.one_survey else max(i64(1), len(position.cities) // seats)
        due = surveys_due(position)
        hexes, pile = i64(_NEVER), i64(_NEVER)
        if self._surveys_end:
            hexes = 2 * (empty - due) // surveys
            pile = 2 * (position.pile - due) // surveys + self._grace
        turns = most_turns_left(position)
        short = rules.target_score - self._best if rules.target_score else _NEVER
        last = (position.turn + 1) % seats == 0
        bits = self._rules | i64(last and self._finishes_round) << 4 | i64(seats > 2) << 5
        outlook.clock_inputs(self._clock, hexes, pile, turns, short, position.turn, bits)
        self.left = min(hexes, pile)
        if self._finishes_round and self.left < 2:
            self.left = 6 if last else 2
        self.left = min(self.left, 4 * turns - 2)
        return within(min(turns, min(hexes, pile) // 2), 0, 3)

    def _turns_to_target(self, position: Position, lead: i64, hoped: i64) -> i64:
        """After this one, if each City gains a point a turn."""
        seats, short = i64(len(position.order)), position.rules.target_score - self._best
        pace = max(i64(1), len(position.cities) // seats)
        own = max(i64(0), short + max(i64(0), -lead) - hoped + pace - 1) // pace
        rival = max(i64(1), (short + max(i64(0), lead) + pace - 1) // pace)
        turns = min(seats * own, seats * (rival - 1) + 1)
        if self._finishes_round:
            turns += seats - 1 - (position.turn + turns) % seats
        return turns

    def _standing(self, position: Position, city: City, sight: Sight, turns: i64) -> bytes:
        lead, loss = sight.lead, sight.loss
        now, if_lost = sign(lead), sign(lead - loss)
        if position.rules.tie_breaks:
            now = now or _tie(position, city.seat, None)
            if_lost = if_lost or _tie(position, city.seat, city)
        doom: i64 = 0
        if sight.is_doomed():
            doom = 1 if self._dying_loses else 2 + if_lost
        return outlook.standing_inputs(sight.standing, lead, now, loss, if_lost, doom, turns)

    def _read_fight(self, position: Position, city: City, sight: Sight, at: i64) -> Sight:
        """The distances, and the Damage that threatens both ways. Returns the nearest rival."""
        nearest, second, ally = i64(FAR), i64(FAR), i64(FAR)
        worst = other = HARMLESS
        rival, closer, pushed = sight, i64(0), i64(0)
        dealt, kills, next_side = i64(0), i64(0), i64(0)
        for it in position.cities:
            if it is city or it.hex == NOWHERE or city.hex == NOWHERE:
                continue
            distance = position.grid.distance(city.hex, it.hex)
            if it.seat == city.seat:
                ally = min(ally, distance)
                continue
            seen = self._sights[it.index]
            second = min(second, max(nearest, distance))
            if distance < nearest:
                nearest, rival = distance, seen
            if distance > max(seen.die.reach(sight.kit) + 1, sight.die.reach(seen.kit)):
                continue
            volley = seen.die.volley(position, sight.kit, distance)
            if volley.most > worst.most:
                worst, other = volley, worst
            elif volley.most > other.most:
                other = volley
            if distance > 1:
                closer += seen.die.volley(position, sight.kit, distance - 1).total
            pushed += seen.die.push(distance)
            volley = sight.die.volley(position, seen.kit, distance)
            dealt = max(dealt, volley.total)
            kills = max(kills, _fatal(volley, HARMLESS, seen.pips + it.armor))
            for side in range(i64(1), 7 if city.waiting else 1):
                if city.waits_for(side):
                    next_side = max(next_side, volley.by_roll[side - 1])
        middle = 0 if city.hex == NOWHERE else min(position.grid.remoteness[city.hex], i64(60))
        self._parts[at] = outlook.spacing_inputs(sight.spacing, nearest, second, ally, middle)
        health, most = sight.pips + city.armor, worst.most + other.most
        fatal, ahead = _fatal(worst, other, health), sight.lead > sight.loss
        threat = _seven(
            2 * (worst.total + other.total),
            _past(worst, city.armor) + _past(other, city.armor),
            3 * most,
            4 * fatal if ahead else 0,
            0 if ahead else 4 * fatal,
            ON if fatal else 0,
            4 * (most + 4 - health),
        )
        rich = rival.pips + generator.count(rival.dice) >= rival.kit.rules.takeover_cost
        chance = _seven(
            2 * closer, pushed, 2 * dealt, 2 * kills, 6 * next_side, 2 * rival.pips, ON * i64(rich)
        )
        if threat != sight.threat:
            self._parts[at + 1] = sight.threat = threat
        if chance != sight.chance:
            self._parts[at + 2] = sight.chance = chance
        return rival


def _prizes(city: City, sight: Sight, land: bytes) -> i64:
    """Its chances to take a tile, to Develop at all and to gain a die: now, next or later."""
    rules, stage = city.rules, sight.stage
    rolled = stage == outlook.IN_CHAIN or stage == outlook.ACTING
    now, pips = rolled or stage == outlook.OPENING, sight.pips
    if not now:
        pips += generator.count(sight.dice) - generator.showing(sight.dice, generator.HIGHEST)
    move = 0 if now and city.has_moved else min(rules.move, i64(3))
    strides = sight.die.strides(city, rolled)
    free, take = _reaches(land, 0, move, strides), _reaches(land, 1, move, strides)
    if now and city.has_developed:
        free = take = 0
    take = take if pips >= rules.takeover_cost else 0
    free = max(take, free if pips >= rules.develop_cost else 0)
    die = _reaches(land, 3, move, strides)
    if now:
        return _seven(take, free, die, 0, 0, 0, 0)
    if stage == outlook.NEXT:
        return _seven(0, 0, 0, take, free, die, 0)
    return _seven(0, 0, 0, 0, 0, 0, take)


def _reaches(land: bytes, kind: i64, move: i64, strides: i64) -> i64:
    """The chance, in 24ths, that a City can get to a kind of thing that the census counts."""
    for ring in range(i64(4)):
        if land[8 * ring + kind]:
            return 4 * (strides >> 8 * max(i64(0), ring - move) & 255)
    return 0


def _seven(a: i64, b: i64, c: i64, d: i64, e: i64, f: i64, g: i64) -> i64:
    low = within(a, 0, 255) | within(b, 0, 255) << 8 | within(c, 0, 255) << 16
    high = within(e, 0, 255) | within(f, 0, 255) << 8 | within(g, 0, 255) << 16
    return low | within(d, 0, 255) << 24 | high << 32


def _tie(position: Position, seat: i64, victim: City | None) -> i64:
    ranks = [rank(position, other, victim) for other in range(len(position.order))]
    mine = ranks.pop(seat)
    return 1 if mine > max(ranks) else -1 if mine < max(ranks) else 0


def _past(volley: Volley, armor: i64) -> i64:
    """Twice the Damage of all six rolls that gets past some Armor."""
    if armor == 0 or volley.most == 0:
        return 2 * volley.total
    total: i64 = 0
    for damage in volley.by_roll:
        total += 2 * max(i64(0), damage - armor)
    return total


def _fatal(one: Volley, other: Volley, health: i64) -> i64:
    """In how many of the 36 pairs of rolls the Damage exceeds ``health``."""
    pairs: i64 = 0
    if one.most + other.most > health:
        for first in one.by_roll:
            for second in other.by_roll:
                pairs += i64(first + second > health)
    return pairs
