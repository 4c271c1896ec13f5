"""Which side to resolve next, and when to Reroll."""

from mypy_extensions import i64

from cityscape.bots.chains import Chains
from cityscape.bots.style import WIN
from cityscape.bots.threats import face_damage
from cityscape.bots.worth import Prices, lead_if_lost, sign
from cityscape.table import generator
from cityscape.table.actions import REROLL, RESOLVE, Action, city_of, first, verb_of
from cityscape.table.footing import is_hidden
from cityscape.table.grid import Hex
from cityscape.table.position import City
from cityscape.table.rules import Mount


def hit_worth(prices: Prices, seat: i64, target: City, damage: i64) -> i64:
    """What Damage past the Armor is worth. Ending the game is worth it only to the leader."""
    pips = generator.total(target.dice)
    if damage > pips:
        return prices.style.kill * sign(lead_if_lost(prices.position, seat, target))
    lost = generator.count(target.dice) - generator.count(
        generator.drain_lowest(target.dice, damage)
    )
    return (
        damage * prices.style.damage
        + lost * prices.die
        + damage * prices.style.finish // (pips + 1)
    )


def _attacks(mount: Mount) -> bool:
    task = mount.face.task
    while task is not None and not task.profile.attack:
        task = task.then
    return task is not None


def best_hit(prices: Prices, city: City, mount: Mount, place: Hex) -> i64:
    """A face's attacks from ``place``, on the best target that is really in Range."""
    position = prices.position
    best: i64 = -WIN
    for target in position.cities:
        if target.seat != city.seat and not is_hidden(position, city, place, target.hex):
            distance = position.grid.distance(place, target.hex)
            damage = face_damage(position, city, mount, target, distance)
            if damage:
                damage = max(i64(0), damage - target.armor)
                best = max(best, hit_worth(prices, city.seat, target, damage))
    return 0 if best == -WIN else best


def pick_side(
    prices: Prices, city: City, chains: Chains, actions: list[Action], tried: list[tuple[i64, i64]]
) -> Action:
    """The best of one City's actions while a side waits. Some sides were ``tried`` for a gain."""
    for mount in city.sides:
        if _attacks(mount):
            chains.value(mount.side, best_hit(prices, city, mount, city.hex))
    for side, gain in tried:
        chains.value(side, gain)
    best: i64 = -10 * WIN
    choice = actions[0]
    for action in actions:
        if city_of(action) != city.index:
            continue
        verb = verb_of(action)
        if verb == REROLL:
            # An unused Reroll is worth nothing once the game is over.
            worth = -prices.style.reroll * min(prices.rounds, i64(4)) // 4
            worth += chains.total() // 6
        else:
            worth = chains.best_from(first(action), city.used)
            if verb != RESOLVE:
                worth -= prices.of_paying(city.dice, prices.position.rules.shift_cost)
        if worth > best:
            best, choice = worth, action
    return choice
