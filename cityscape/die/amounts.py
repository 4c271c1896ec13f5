"""What a face's clauses add up to, in the order of ``YIELDS``."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from cityscape.cardtext.custom import definition
from cityscape.die.assumptions import Assumptions
from cityscape.effects.clauses import (
    Aimed,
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
    Whom,
)
from cityscape.rules.cards import Face

Amounts = tuple[int, ...]


class _Done(NamedTuple):
    """What some clauses gave, or None if nothing in them can happen, and if one was skipped."""

    gave: Amounts | None
    skipped: bool


def amounts(face: Face, assumed: Assumptions, express: bool) -> Amounts:
    """What one resolution gives. With ``express`` false, rolling again is declined."""
    return _run(face.clauses, assumed, express).gave or _of()


def skips(face: Face, assumed: Assumptions) -> bool:
    """Whether a clause has no target or is declined, in a resolution that does not roll again."""
    return _run(face.clauses, assumed, False).skipped


def rolls_again(clauses: tuple[Clause, ...]) -> bool:
    for clause in clauses:
        if type(clause) is RollAgain:
            return True
        if type(clause) is Either and any(map(rolls_again, clause.options)):
            return True
    return False


def reach(clause: Clause) -> range:
    """The distances at which a clause can touch an opponent."""
    if _for_ally(clause):
        return range(0)
    match clause:
        case Damage() | Push():
            return range(clause.range.low, clause.range.high + 1)
        case FlyOver():
            return range(1, clause.hexes)
        case Move(pushing=True):
            return range(1, clause.hexes + 1)
        case Demolish():
            return range(1, 2)
        case Custom() | Armor() | Charge() if clause.range is not None:
            return range(clause.range.low, clause.range.high + 1)
    return range(0)


def receivers(gift: Armor | Charge) -> int:
    """How many Cities of the owner's side get it."""
    other = gift.recipient is not Recipient.SELF and gift.whom is not Whom.OPPONENT
    return int(gift.recipient is not Recipient.OTHER) + int(other)


def _for_ally(clause: Clause) -> bool:
    return isinstance(clause, Aimed) and clause.whom is Whom.ALLY


def _run(clauses: Sequence[Clause], assumed: Assumptions, express: bool) -> _Done:
    total = _Done(None, False)
    for place, clause in enumerate(clauses):
        if isinstance(clause, Spend):
            return _both(total, _paid(clause, clauses[place + 1 :], assumed, express))
        if isinstance(clause, Either):
            total = _both(total, _chosen(clause, assumed, express))
        else:
            declined = isinstance(clause, RollAgain) and not express
            gave = None if declined else _effect(clause, assumed)
            total = _both(total, _Done(gave, gave is None))
    return total


def _paid(cost: Spend, gated: Sequence[Clause], assumed: Assumptions, express: bool) -> _Done:
    """A cost is declined when it would buy nothing, or one roll too many."""
    if not express and any(isinstance(clause, RollAgain) for clause in gated):
        return _Done(None, True)
    bought = _run(gated, assumed, express)
    if bought.gave is None and gated and not cost.or_perish:
        return bought
    return _both(_Done(_of(spend=_number(cost.amount, assumed)), False), bought)


def _chosen(choice: Either, assumed: Assumptions, express: bool) -> _Done:
    again = [option for option in choice.options if express and rolls_again(option)]
    outcomes = [_run(option, assumed, express) for option in again or choice.options]
    possible = [done for done in outcomes if done.gave is not None]
    return max(possible, key=lambda done: assumed.weigh(done.gave or ()), default=_Done(None, True))


def _effect(clause: Clause, assumed: Assumptions) -> Amounts | None:
    hits = assumed.distance is None or assumed.distance in reach(clause) or _for_ally(clause)
    match clause:
        case Damage() if _for_ally(clause):
            return _of()
        case Armor() | Charge() if not receivers(clause):
            return _of() if hits else None
        case Damage():
            return _of(damage=_number(clause.amount, assumed)) if hits else None
        case Armor() | Charge():
            given = _number(clause.amount, assumed) * receivers(clause)
            if isinstance(clause, Armor):
                return _of(armor=given)
            return _of(charge=given) if given or clause.range is not None else None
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


def _both(first: _Done, second: _Done) -> _Done:
    one, other = first.gave, second.gave
    gave = tuple(map(add, one, other)) if one and other else one or other
    return _Done(gave, first.skipped or second.skipped)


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
