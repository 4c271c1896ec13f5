"""A face's roles and nominal yields, derived from its clauses alone."""

from collections.abc import Iterator, Sequence

from cityscape.cardtext.custom import definition
from cityscape.die.amounts import amounts, reach, receivers
from cityscape.die.assumptions import YIELDS, Assumptions, Weights, read_weights
from cityscape.effects import clauses as words
from cityscape.rules.cards import Face

ROLES = ("offense", "defense", "economy", "mobility", "push")
_ROLE_OF = dict(zip(("damage", "armor", "charge", "move", "push"), ROLES, strict=True))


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


def farthest_hit(face: Face) -> int:
    """The greatest distance at which the face deals Damage, or 0."""
    hitting = (clause for clause in _flatten(face.clauses) if "offense" in _roles(clause))
    return max((max(reach(clause), default=0) for clause in hitting), default=0)


def _flatten(clauses: Sequence[words.Clause]) -> Iterator[words.Clause]:
    for clause in clauses:
        if isinstance(clause, words.Either):
            for option in clause.options:
                yield from option
        else:
            yield clause


def _roles(clause: words.Clause) -> tuple[str, ...]:
    match clause:
        case words.Damage(whom=words.Whom.ALLY):
            return ()
        case words.Armor() | words.Charge() if not receivers(clause):
            return ()
        case words.Damage():
            return ("offense",)
        case words.Armor():
            return ("defense",)
        case words.Charge() | words.Collect() | words.GainDie() | words.Develop():
            return ("economy",)
        case words.Move(pushing=True):
            return ("mobility", "push")
        case words.Move() | words.LayTrack():
            return ("mobility",)
        case words.FlyOver():
            return ("offense", "mobility")
        case words.Demolish() if clause.damage:
            return ("offense", "push")
        case words.Push() | words.Demolish():
            return ("push",)
        case words.Custom():
            n = clause.amount if isinstance(clause.amount, int) else Assumptions().x
            given = definition(clause).yields(n)
            return tuple(role for kind, role in _ROLE_OF.items() if given[kind])
    return ()
