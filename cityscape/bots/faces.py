"""What a face is worth, worked out from its clauses."""

from typing import Final

from mypy_extensions import i64

from cityscape.bots.style import POINT, Style
from cityscape.engine.charging import Charging, Convert, Dig
from cityscape.engine.combat import Attack, Shield, damage_bonus
from cityscape.engine.council import Fork, Refresh
from cityscape.engine.custom import CustomEffect
from cityscape.engine.developing import Build
from cityscape.engine.effect import ALL_DICE, HALF_X, Effect
from cityscape.engine.pushing import Shove, Wreck
from cityscape.engine.ranges import Reach
from cityscape.engine.spending import Cost
from cityscape.engine.travel import Drive, Flight, Lay
from cityscape.table.position import City

# A guess at the percent of turns in which an opponent stands at each distance.
_AT_DISTANCE: Final = [0, 18, 20, 20, 16, 10, 6, 4, 2]
_USUAL_X: Final = 4


def nominal(amount: i64) -> i64:
    """A number for an amount that is not known yet."""
    if amount >= 0:
        return amount
    return _USUAL_X // 2 if amount == HALF_X else _USUAL_X if amount >= ALL_DICE else 2


def _percent_in(reach: Reach, city: City, bonus: i64, amount: i64) -> i64:
    """The amount, with any bonus for distance, times the percent of turns that it has a target."""
    total: i64 = 0
    for distance in range(reach.low, min(reach.high + bonus + 1, i64(len(_AT_DISTANCE)))):
        extra = damage_bonus(city, distance) if reach.attack and amount > 1 else 0
        total += _AT_DISTANCE[distance] * (amount + extra)
    return total // 2 if reach.line else total


def _gift(style: Style, reach: Reach | None, city: City, for_self: bool, worth: i64) -> i64:
    """Armor or Charge, for the City itself and for an ally in Range."""
    shared: i64 = 0
    if reach is not None and not reach.opponents_only:
        shared = _percent_in(reach, city, city.rules.range_bonus, 1)
    return worth * (shared * style.face_gift // 100 + (100 if for_self else 0)) // 100


def _custom_worth(style: Style, city: City, effect: CustomEffect) -> i64:
    """A user's own clause, by the yields that its author states."""
    rates = {
        "damage": style.face_damage,
        "armor": style.face_armor,
        "charge": style.face_charge,
        "move": style.face_move,
        "push": style.face_push,
        "spend": -style.pip,
    }
    worth: i64 = sum([rates[name] * amount for name, amount in effect.yields.items()])
    reach = effect.reach
    if reach is None:
        return worth
    if effect.on_either_side and (reach.allies_only if effect.harms else reach.opponents_only):
        return 0
    return worth * _percent_in(reach, city, city.rules.range_bonus, 1) // 100


def _clause_worth(style: Style, city: City, effect: Effect) -> i64:
    bonus = city.rules.attack_range_bonus
    if isinstance(effect, Attack):
        each = style.face_damage + (style.face_armor if effect.ignore_armor else 0)
        return each * _percent_in(effect.reach, city, bonus, nominal(effect.amount)) // 100
    if isinstance(effect, Shield):
        return _gift(
            style, effect.reach, city, effect.for_self, style.face_armor * nominal(effect.amount)
        )
    if isinstance(effect, Charging):
        pips = min(nominal(effect.amount), i64(5))
        return _gift(style, effect.reach, city, effect.for_self, style.face_charge * pips)
    if isinstance(effect, Drive):
        extra = effect.gait.pushing or effect.gait.ignore_terrain
        return style.face_move * (effect.hexes + 2) // 3 + (style.face_push // 4 if extra else 0)
    if isinstance(effect, Flight):
        return style.face_move + style.face_damage * nominal(effect.damage) // 2
    if isinstance(effect, Shove):
        if effect.reach.allies_only:
            return style.face_move * _percent_in(effect.reach, city, bonus, 1) // 200
        return 2 * style.face_push * _percent_in(effect.reach, city, bonus, 1) // 100
    if isinstance(effect, Wreck):
        return POINT // 2 + (style.face_push + style.face_damage * effect.damage) // 4
    if isinstance(effect, Build):
        return POINT * 3 // 4
    if isinstance(effect, Dig):
        return style.face_dig
    if isinstance(effect, Convert):
        return style.die * style.horizon + style.pip * effect.pips
    if isinstance(effect, Refresh):
        return 2 * style.face_move + 2 * style.pip
    if isinstance(effect, CustomEffect):
        return _custom_worth(style, city, effect)
    if isinstance(effect, Fork):
        return max([run_worth(style, city, run) for run in effect.runs])
    return style.track if isinstance(effect, Lay) else 0


def run_worth(style: Style, city: City, effect: Effect | None) -> i64:
    """A run of clauses on a usual turn. A cost is paid only when it buys something."""
    if effect is None:
        return 0
    rest = run_worth(style, city, effect.then)
    if isinstance(effect, Cost):
        return max(i64(0), rest - style.pip * nominal(effect.amount) // 2)
    return _clause_worth(style, city, effect) + rest
