"""What pips, dice and Developments are worth at this point of a game."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.ground import Stay, stay
from cityscape.bots.style import POINT, Style
from cityscape.effects.flow.lasting import is_harmful
from cityscape.effects.parts.rates import Rates
from cityscape.engine.ending import most_turns_left
from cityscape.engine.scoring import rank
from cityscape.play.protocol import NOBODY
from cityscape.table import generator
from cityscape.table.abilities import Trait
from cityscape.table.footing import toll
from cityscape.table.generator import Dice
from cityscape.table.grid import NOWHERE, Hex
from cityscape.table.position import City, Position
from cityscape.table.score import points, scores, tile_worth

# The rounds that a game is taken to go on for, when no failed Survey ends it.
_LONG: Final = 8


def rounds_left(position: Position) -> i64:
    """A guess, from the hexes that can still be Surveyed: each City covers about one a round."""
    empty: i64 = len(position.board.sites) - (position.rules.resource_dice - position.pile)
    for city in position.cities:
        empty += generator.count(city.dice) - city.developments
    if position.rules.other_endings:
        return _rounds_to_any_ending(position, empty)
    return max(i64(0), empty) // len(position.cities)


def _rounds_to_any_ending(position: Position, empty: i64) -> i64:
    rules, seats = position.rules, len(position.order)
    if rules.survey_on_obstacles:
        empty += position.grid.size - len(position.board.open_hexes)
    rounds: i64 = empty // len(position.cities) if rules.settings.survey_ends_game else _LONG
    if rules.target_score:
        short: i64 = rules.target_score - max(scores(position))
        rounds = min(rounds, short * seats // len(position.cities))
    return max(i64(0), min(rounds, most_turns_left(position) // seats))


def _turns_to_come(position: Position) -> i64:
    """The most that can follow this one, if its Cities Develop their way to any target score."""
    rules, turns = position.rules, most_turns_left(position)
    if rules.target_score and position.turn >= 0:
        totals = scores(position)
        for city in position.movers():
            totals[city.seat] += not city.has_developed and city.can_pay(city.rules.develop_cost)
        if max(totals) >= rules.target_score:
            later = len(position.order) - 1 - position.turn % len(position.order)
            return min(turns, later if rules.settings.finish_round else i64(0))
    return turns


def lead_if_lost(position: Position, seat: i64, victim: City) -> i64:
    """Above 0 if a seat would win were ``victim`` to perish now, and below if it would lose."""
    if position.rules.settings.own_turn_death_loses and victim.seat == position.seat:
        return -1 if victim.seat == seat else 1
    if position.rules.seat_points or position.rules.tie_breaks:
        ranks = [rank(position, other, victim) for other in range(len(position.order))]
        mine = ranks.pop(seat)
        return 1 if mine > max(ranks) else -1 if mine < max(ranks) else 0
    own: i64 = 0
    rival: i64 = 0
    for city in position.cities:
        score = points(position, city, city is victim)
        if city.seat == seat:
            own += score
        elif len(position.order) == 2:
            rival += score
        else:
            rival = max(rival, score)
    return own - rival


def rates_of(style: Style, city: City) -> Rates:
    rates = Rates(city)
    rates.damage, rates.armor, rates.charge = style.face_damage, style.face_armor, style.face_charge
    rates.move, rates.push, rates.dig = style.face_move, style.face_push, style.face_dig
    rates.pip, rates.die, rates.gift = style.pip, style.die * style.horizon, style.face_gift
    rates.track, rates.development = style.track, POINT
    return rates


def upkeep(city: City) -> i64:
    """What it must have left at the end of its turn."""
    due: i64 = 0
    for power in city.rules.at_end:
        if (
            power.task is not None
            and power.notated
            and not power.lent
            and power.task.profile.upkeep
        ):
            due += power.task.profile.spend
    return due


def sign(number: i64) -> i64:
    return 1 if number > 0 else -1 if number < 0 else 0


@mypyc_attr(acyclic=True)
class Prices:
    """A style's values for one position."""

    def __init__(self, style: Style, position: Position) -> None:
        self.style = style
        self.position = position
        self.rounds = rounds_left(position)
        self.die = style.die * min(self.rounds + 1, style.horizon)
        self._stays: dict[int, Stay] | None = None
        # In its last turn a seat saves nothing for later, and in the game's it fears nobody.
        self.is_last_turn = self.is_unanswered = False
        if position.rules.other_endings:
            turns = _turns_to_come(position)
            self.is_last_turn, self.is_unanswered = turns < len(position.order), turns <= 0

    def rates(self, city: City) -> Rates:
        return rates_of(self.style, city)

    def of_dice(self, dice: Dice) -> i64:
        style = self.style
        pips, count = generator.total(dice), generator.count(dice)
        if self.is_last_turn:
            return pips * style.pip + count * self.die
        return (
            pips * style.pip
            + count * self.die
            - max(i64(0), style.comfort - pips - count) * style.want
            - generator.showing(dice, 6) * style.six
            - generator.showing(dice, 1) * style.one
        )

    def after_paying(self, dice: Dice, cost: i64) -> Dice:
        """The best Generator that paying can leave. The cost must be affordable."""
        best = generator.drain_lowest(dice, cost)
        most = self.of_dice(best)
        for pips in range(i64(2), 7):
            if generator.showing(dice, pips):
                left = generator.drain(dice, pips, cost)
                worth = self.of_dice(left)
                if worth > most:
                    best, most = left, worth
        return best

    def of_paying(self, dice: Dice, cost: i64) -> i64:
        return self.of_dice(dice) - self.of_dice(self.after_paying(dice, cost))

    def of_pickup(self, city: City, pips: i64) -> i64:
        if pips == 0:
            return 0
        if generator.count(city.dice) < city.rules.dice_cap:
            return (self.die + pips * self.style.pip) * self.style.pickup // 100
        return min(pips, generator.HIGHEST - generator.lowest(city.dice)) * self.style.pip

    def of_tile(self, city: City, place: Hex) -> i64:
        """What Developing a hex adds to the lead. Taking an opponent's counts twice."""
        position = self.position
        owner = position.owners[place]
        if owner == NOBODY:
            return (
                self._of_land(city, place)
                if position.rules.rough
                else POINT * position.board.worth(place)
            )
        holder = position.cities[owner]
        if (
            holder.seat == city.seat
            or city.rules.takeover_cost > 99
            or holder.rules.has(Trait.HOLDS_TILES)
        ):
            return 0
        if not position.rules.rough:
            return self.style.takeover
        taken = position.board.grounds[place].taken
        return self.style.takeover * self._of_land(city, place) // POINT if taken else 0

    def _of_land(self, city: City, place: Hex) -> i64:
        """Its points, and half of one for each ability that it gives its owner."""
        owned = self.position.board.grounds[place].owned
        gifts: i64 = sum([-1 if is_harmful(it) else 1 for it in owned])
        return max(i64(0), POINT * tile_worth(self.position, city, place) + POINT * gifts // 2)

    def stay(self, city: City, place: Hex) -> Stay:
        if self._stays is None:
            self._stays = {}
        key = place * 8 + city.index
        if key not in self._stays:
            self._stays[key] = stay(self.position, self.rates(city), place)
        return self._stays[key]

    def of_ground(self, city: City, place: Hex) -> i64:
        """What terrain and cards give or take for going to a hex and ending the turn there."""
        position, style = self.position, self.style
        if not position.rules.lively:
            return 0
        after, ground = self.stay(city, place), position.ground_for(city, place)
        cost: i64 = 0 if city.hex == NOWHERE else toll(position, city, city.hex, place)
        # A City that stays where it is must still pay to leave, so that is no reason to stay.
        due = ground.leave_cost * (2 if place == city.hex else 1)
        stuck = ground.leave_moves >= city.rules.move > 0
        return (
            self.of_dice(after.dice)
            - self.of_dice(city.dice)
            - (self.of_paying(city.dice, cost) if cost and city.can_pay(cost) else 0)
            - after.loss * style.damage // 2
            + after.armor * style.armor
            + after.developments * POINT
            + after.boons
            - due * style.toll
            - (3 * POINT if stuck else 0)
        )
