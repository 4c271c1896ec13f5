"""What a hex is worth to a City, and how a whole position stands."""

from mypy_extensions import i64

from cityscape.bots.statuses import statuses_worth
from cityscape.bots.style import POINT, WIN
from cityscape.bots.threats import Threats
from cityscape.bots.worth import Prices, lead_if_lost, sign, upkeep
from cityscape.engine.scoring import result_of
from cityscape.play.protocol import NOBODY
from cityscape.table import generator, score
from cityscape.table.grid import NOWHERE, Hex
from cityscape.table.position import City


def _prize(prices: Prices, city: City, place: Hex) -> i64:
    position = prices.position
    if position.rules.survey_on_obstacles and not position.can_enter(city, place):
        return 0
    return prices.of_tile(city, place) + prices.of_pickup(city, position.pips[place])


def outlook(prices: Prices, city: City, place: Hex) -> i64:
    """The best thing beside a hex or, with nothing there, minus the way to the nearest."""
    position, style = prices.position, prices.style
    remote = style.central * position.grid.remoteness[place] // 4
    best: i64 = 0
    others: i64 = 0
    for beside in position.board.neighbours[place]:
        if beside != city.hex or position.pips[beside]:
            prize = _prize(prices, city, beside)
            others += min(prize, best)
            best = max(best, prize)
    if best:
        return (best * style.nearby + others * style.choice) // 100 - remote
    nearest: i64 = 20
    for target in position.board.open_hexes:
        distance = position.grid.distance(place, target)
        if distance < nearest and target != city.hex and _prize(prices, city, target):
            nearest = distance
    return -style.far * nearest - remote


def elbow_room(prices: Prices, city: City, place: Hex) -> i64:
    """Allies that start apart each have land of their own to Develop."""
    position = prices.position
    hexes: i64 = 0
    for other in position.cities:
        if other.seat == city.seat and other.hex != NOWHERE:
            hexes += position.grid.distance(place, other.hex)
    return prices.style.apart * hexes


def company(prices: Prices, city: City, place: Hex) -> i64:
    """The worth of a hex for its distance from the other Cities."""
    position, style = prices.position, prices.style
    worth: i64 = 0
    nearest: i64 = 9
    for other in position.cities:
        distance = position.grid.distance(place, other.hex)
        if other.seat != city.seat:
            nearest = min(nearest, distance)
        elif other is not city:
            worth -= style.crowd * max(i64(0), 3 - distance)
            worth -= style.escort * max(i64(0), distance - 2)
    owner = position.owners[place]
    if nearest == 1 and owner != NOBODY and position.cities[owner].seat == city.seat:
        worth += style.guard
    return worth - style.front * nearest


def _rails(prices: Prices, city: City) -> i64:
    """Track near a City that can use it, on hexes still worth going to."""
    position = prices.position
    count: i64 = 0
    if city.rules.track_move:
        for beside in position.grid.neighbours[city.hex]:
            if position.tracks[beside]:
                count += 2 if _prize(prices, city, beside) else 1
    return prices.style.track * min(count, i64(5)) // 2


def _is_doomed(prices: Prices, city: City) -> bool:
    """Whether it would not live to Generate again, if its turn ended now."""
    pips = generator.total(city.dice) + prices.position.pips[city.hex]
    return upkeep(city) + prices.stay(city, city.hex).loss > pips


def _health(prices: Prices, city: City, rival: bool) -> i64:
    """Its pips as what keeps it alive. With this, Damage to a [6] is no favour."""
    style = prices.style
    sixes = 0 if prices.is_last_turn else generator.showing(city.dice, 6) * style.six
    return generator.total(city.dice) * (style.damage // 2 if rival else style.pip) + sixes


def _city_standing(prices: Prices, threats: Threats, city: City) -> i64:
    position, style = prices.position, prices.style
    moving = city.seat == position.seat
    tile = prices.of_tile(city, city.hex)
    if city.has_developed or not moving:
        tile = tile * style.next_turn // 100
    pickup = prices.of_pickup(city, position.pips[city.hex])
    worth = (
        score.worth(position, city) * POINT
        + prices.of_ground(city, city.hex)
        + prices.of_dice(city.dice)
        + city.armor * style.armor
        + tile * 2 // 3
        + (pickup if moving else pickup // 2)
        + outlook(prices, city, city.hex)
        + _rails(prices, city)
    )
    if moving and position.rules.lively and _is_doomed(prices, city):
        # It may yet move away, or win by dying.
        losing = 1 - sign(lead_if_lost(position, city.seat, city))
        worth -= losing * style.kill // (1 if city.has_moved else 2)
    if moving:
        worth -= threats.danger(prices, city, city.hex, generator.total(city.dice))
    return worth


def standing(prices: Prices, threats: Threats, seat: i64) -> i64:
    """How good a position is for a seat."""
    position = prices.position
    if position.ending:
        winner = result_of(position).winner
        return 0 if winner == NOBODY else WIN if winner == seat else -WIN
    rivals = len(position.order) - 1
    total: i64 = 0
    for city in position.cities:
        worth = _city_standing(prices, threats, city)
        if position.rules.lively:
            worth += _health(prices, city, city.seat != seat)
        total += worth if city.seat == seat else -worth // rivals
    return total + statuses_worth(prices, seat) if position.rules.lively else total
