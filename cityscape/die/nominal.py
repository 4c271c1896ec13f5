"""A face's roles and nominal yields, derived from its clauses alone."""

from collections.abc import Iterator, Sequence
from operator import add

from cityscape.die.assumptions import YIELDS, Assumptions, Weights, read_weights
from cityscape.rules.cards import Face
from cityscape.rules.clauses import (
    Amount,
    Armor,
    Charge,
    Clause,
    Collect,
    Damage,
    Demolish,
    Develop,
    Either,
    FlyOver,
    GainDie,
    LayTrack,
    Move,
    Push,
    Recipient,
    RollAgain,
    Spend,
    Variable,
)

ROLES = ("offense", "defense", "economy", "mobility", "push")

Amounts = tuple[int, ...]


def roles(face: Face) -> tuple[str, ...]:
    """What a face is for, in the order of ``ROLES``. A choice has the roles of every option."""
    found = {role for clause in _flatten(face.clauses) for role in _roles(clause)}
    return tuple(role for role in ROLES if role in found)


def yields(
    face: Face,
    *,
    distance: int | None = None,
    x: int = 2,
    dice: int = 3,
    weights: Weights | None = None,
    express: bool = True,
) -> dict[str, int]:
    """What one resolution gives, for each of ``YIELDS``, with costs paid and a target in Range.

    With a ``distance`` the opponent stands that far away. ``x`` is the X of "Spend X", and the
    Generator holds ``dice`` dice. Of a choice, the option with the highest weighted yield counts.
    With ``express`` false, the cost of rolling again is declined.
    """
    assumed = Assumptions(weights=read_weights(weights), distance=distance, x=x, dice=dice)
    return dict(zip(YIELDS, amounts(face, assumed.checked(), express), strict=True))


def amounts(face: Face, assumed: Assumptions, express: bool) -> Amounts:
    """``yields`` in the order of ``YIELDS``."""
    return _run(face.clauses, assumed, express) or _of()


def rolls_again(clauses: Sequence[Clause]) -> bool:
    for clause in clauses:
        if isinstance(clause, RollAgain):
            return True
        if isinstance(clause, Either) and any(map(rolls_again, clause.options)):
            return True
    return False


def farthest_hit(face: Face) -> int:
    """The greatest distance at which the face deals Damage, or 0."""
    hitting = (clause for clause in _flatten(face.clauses) if "offense" in _roles(clause))
    return max((_reach(clause).stop - 1 for clause in hitting), default=0)


def _flatten(clauses: Sequence[Clause]) -> Iterator[Clause]:
    for clause in clauses:
        if isinstance(clause, Either):
            for option in clause.options:
                yield from option
        else:
            yield clause


def _roles(clause: Clause) -> tuple[str, ...]:
    match clause:
        case Damage():
            return ("offense",)
        case Armor():
            return ("defense",)
        case Charge() | Collect() | GainDie() | Develop():
            return ("economy",)
        case Move(pushing=True):
            return ("mobility", "push")
        case Move() | LayTrack():
            return ("mobility",)
        case FlyOver():
            return ("offense", "mobility")
        case Demolish() if clause.damage:
            return ("offense", "push")
        case Push() | Demolish():
            return ("push",)
    return ()


def _reach(clause: Clause) -> range:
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
    hits = assumed.distance is None or assumed.distance in _reach(clause)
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
