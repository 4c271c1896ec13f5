"""What pips, dice and Developments are worth at this point of a game."""

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.style import POINT, Style
from cityscape.play.protocol import NOBODY
from cityscape.table import generator
from cityscape.table.generator import Dice
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position
from cityscape.table.score import points


def rounds_left(position: Position) -> i64:
    """A guess, from the hexes that can still be Surveyed: each City covers about one a round."""
    empty: i64 = len(position.board.open_hexes) - (position.rules.resource_dice - position.pile)
    for city in position.cities:
        empty += generator.count(city.dice) - city.developments
    return max(i64(0), empty) // len(position.cities)


def lead_if_lost(position: Position, seat: i64, victim: City) -> i64:
    """A seat's lead over its best rival, if the game ended now with ``victim`` perished."""
    if position.rules.settings.own_turn_death_loses and victim.seat == position.seat:
        return -1 if victim.seat == seat else 1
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

    def of_dice(self, dice: Dice) -> i64:
        style = self.style
        pips, count = generator.total(dice), generator.count(dice)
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
            return POINT if position.board.is_open(place) else 0
        if position.cities[owner].seat == city.seat or city.rules.takeover_cost > 99:
            return 0
        return self.style.takeover
