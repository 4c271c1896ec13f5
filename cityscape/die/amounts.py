"""What a face's clauses add up to, in the order of ``YIELDS``."""

from collections.abc import Sequence
from operator import add

from cityscape.die.assumptions import Assumptions
from cityscape.rules.cards import Face
from cityscape.rules.clauses import (
    Amount,
    Armor,
    Charge,
    Clause,
    Custom,
    Damage,
    Demolish,
    Either,
    FlyOver,
    Move,
    Push,
    Recipient,
    RollAgain,
    Spend,
    Variable,
)
from cityscape.rules.custom import definition

Amounts = tuple[int, ...]


def amounts(face: Face, assumed: Assumptions, express: bool) -> Amounts:
    """What one resolution gives. With ``express`` false, rolling again is declined."""
    return _run(face.clauses, assumed, express) or _of()


def rolls_again(clauses: tuple[Clause, ...]) -> bool:
    for clause in clauses:
        if type(clause) is RollAgain:
            return True
        if type(clause) is Either and any(map(rolls_again, clause.options)):
            return True
    return False


def reach(clause: Clause) -> range:
    """The distances at which a clause can touch an opponent."""
    match clause:
        case Damage() | Push():
            return range(clause.range.low, clause.range.high + 1)
        case FlyOver():
            return range(1, clause.hexes)
        case Move(pushing=True):
            return range(1, clause.hexes + 1)
        case Demolish():
            return range(1, 2)
        case Custom() if clause.range is not None:
            return range(clause.range.low, clause.range.high + 1)
    return range(0)


def _run(clauses: Sequence[Clause], assumed: Assumptions, express: bool) -> Amounts | None:
    """The yields of a run of clauses, or None when nothing in it can happen."""
    total = None
    for place, clause in enumerate(clauses):
        if isinstance(clause, Spend):
            return _add(total, _paid(clause, clauses[place + 1 :], assumed, express))
        if isinstance(clause, Either):
            total = _add(total, _chosen(clause, assumed, express))
        elif express or not isinstance(clause, RollAgain):
            total = _add(total, _effect(clause, assumed))
    return total


def _paid(
    cost: Spend, gated: Sequence[Clause], assumed: Assumptions, express: bool
) -> Amounts | None:
    """A cost is declined when it would buy nothing, or one roll too many."""
    if not express and any(isinstance(clause, RollAgain) for clause in gated):
        return None
    bought = _run(gated, assumed, express)
    if bought is None and gated and not cost.or_perish:
        return None
    return _add(_of(spend=_number(cost.amount, assumed)), bought)


def _chosen(choice: Either, assumed: Assumptions, express: bool) -> Amounts | None:
    again = [option for option in choice.options if express and rolls_again(option)]
    outcomes = (_run(option, assumed, express) for option in again or choice.options)
    return max(filter(None, outcomes), key=assumed.weigh, default=None)


def _effect(clause: Clause, assumed: Assumptions) -> Amounts | None:
    hits = assumed.distance is None or assumed.distance in reach(clause)
    match clause:
        case Damage():
            return _of(damage=_number(clause.amount, assumed)) if hits else None
        case Armor() | Charge():
            given = _number(clause.amount, assumed) * (1 + (clause.recipient is Recipient.BOTH))
            return _of(armor=given) if isinstance(clause, Armor) else _of(charge=given)
        case Move():
            tracks = clause.hexes * (clause.track_cost or 0)
            return _of(move=clause.hexes, push=int(clause.pushing and hits), spend=tracks)
        case FlyOver():
            return _of(move=clause.hexes, damage=hits * _number(clause.damage, assumed))
        case Push():
            return _of(push=clause.hexes) if hits else None
        case Demolish():
            return _of(push=1, damage=clause.damage) if hits else None
        case Custom():
            made = definition(clause)
            if hits or not made.ranged or made.targets == "allies":
                return tuple(made.yields(_number(clause.amount or 0, assumed)).values())
            return None
    return _of()


def _of(
    damage: int = 0, armor: int = 0, charge: int = 0, spend: int = 0, move: int = 0, push: int = 0
) -> Amounts:
    return damage, armor, charge, spend, move, push


def _add(first: Amounts | None, second: Amounts | None) -> Amounts | None:
    return tuple(map(add, first, second)) if first and second else first or second


def _number(amount: Amount, assumed: Assumptions) -> int:
    match amount:
        case int():
            return amount
        case Variable.X:
            return assumed.x
        case Variable.HALF_X:
            return (assumed.x + 1) // 2
        case Variable.ALL_DICE:
            return assumed.dice
        case Variable.HALF_DICE:
            return assumed.dice // 2
