"""A City's plan for its City Phase: where to end the turn, and which hex to Develop on the way."""

from mypy_extensions import i64, mypyc_attr

from cityscape.bots.sites import company, outlook
from cityscape.bots.style import WIN
from cityscape.bots.threats import Threats
from cityscape.bots.worth import Prices, lead_if_lost, sign, upkeep
from cityscape.effects.develop import develop_cost
from cityscape.table import generator
from cityscape.table.footing import toll
from cityscape.table.grid import NOWHERE, Hex
from cityscape.table.position import City


@mypyc_attr(acyclic=True)
class Planner:
    """Weighs the hexes where one City could end its turn, and keeps the best plan."""

    def __init__(self, prices: Prices, threats: Threats, city: City, may_develop: bool) -> None:
        self.prices = prices
        self.threats = threats
        self.city = city
        self.may_develop = may_develop
        self.pips = generator.total(city.dice)
        self.upkeep = upkeep(city)
        self.best: i64 = -10 * WIN
        self.destination: Hex = NOWHERE
        self.site: Hex = NOWHERE  # where it Develops, if anywhere
        self._cost: i64 = -1
        self._price: i64 = 0

    def safety(self, place: Hex, spent: i64) -> i64:
        """The worth of ending the turn on ``place`` after spending. Dying can be a way to win."""
        position, city = self.prices.position, self.city
        pips = self.pips - spent + position.pips[place] - self.upkeep
        if position.rules.lively:
            pips -= toll(position, city, city.hex, place) + self.prices.stay(city, place).loss
        if pips < 0:
            lead = lead_if_lost(position, city.seat, city)
            return WIN * sign(lead) if lead else -self.prices.style.kill
        return -self.threats.danger(self.prices, city, place, pips)

    def _price_of(self, cost: i64) -> i64:
        if cost != self._cost:
            self._cost, self._price = cost, self.prices.of_paying(self.city.dice, cost)
        return self._price

    def consider(self, place: Hex) -> None:
        prices, city = self.prices, self.city
        worth = prices.of_pickup(city, prices.position.pips[place])
        later: i64 = 0
        if not prices.is_last_turn:
            worth += (
                outlook(prices, city, place)
                + self.threats.prospect(prices, city, place)
                + company(prices, city, place)
                + prices.of_ground(city, place)
            )
            later = prices.of_tile(city, place) * prices.style.next_turn // 100
        self._offer(worth + later + self.safety(place, 0), place, NOWHERE)
        if self.may_develop:
            self._consider_developing(worth, place, place)
            if place != city.hex:
                self._consider_developing(worth + later, place, city.hex)

    def _consider_developing(self, worth: i64, place: Hex, site: Hex) -> None:
        cost = develop_cost(self.prices.position, self.city, site)
        if cost + toll(self.prices.position, self.city, self.city.hex, place) <= self.pips:
            worth += self.prices.of_tile(self.city, site) - self._price_of(cost)
            self._offer(worth + self.safety(place, cost), place, site)

    def _offer(self, worth: i64, place: Hex, site: Hex) -> None:
        if worth > self.best:
            self.best, self.destination, self.site = worth, place, site
