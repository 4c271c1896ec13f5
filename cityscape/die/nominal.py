"""A face's roles and nominal yields, which its clauses' profiles give."""

from collections.abc import Iterable
from functools import lru_cache

from cityscape.die.assumptions import Assumptions, Weights, read_weights
from cityscape.effects.parts import clause
from cityscape.effects.parts.profile import NO_YIELDS, YIELDS, Expected, Guess, Yields
from cityscape.rules.cards import Face, Side

_MOST_FACES = 1_000


def roles(face: Face) -> tuple[str, ...]:
    return clause.roles(face.clauses)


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
    found = clause.profiles(face.clauses)
    return max((it.farthest for it in found if it.damage and it.at_opponents), default=0)


def _outcome(face: Face, assumed: Assumptions, express: bool) -> Expected:
    guess = Guess(assumed.x, assumed.dice, assumed.distance, express, assumed.weigh)
    return clause.expected(face.clauses, guess)


def amounts(face: Face, assumed: Assumptions, express: bool) -> Yields:
    """What one resolution gives. With ``express`` false, rolling again is declined."""
    return _outcome(face, assumed, express).gave or NO_YIELDS


def skips(face: Face, assumed: Assumptions) -> bool:
    """Whether a clause has no target or is declined, in a resolution that does not roll again."""
    return _outcome(face, assumed, False).skipped


def side_amounts(sides: Iterable[Side], assumed: Assumptions, express: bool) -> list[Yields]:
    """What one resolution of each side gives."""
    known = _known_faces(assumed, express)
    found = []
    for side in sides:
        face = side.face
        if (entry := known.get(id(face))) is None:
            entry = face, amounts(face, assumed, express)
            if len(known) >= _MOST_FACES:
                known.clear()
            if not any(profile.on_trust for profile in clause.profiles(face.clauses)):
                known[id(face)] = entry
        found.append(entry[1])
    return found


@lru_cache(maxsize=64)
def _known_faces(_assumed: Assumptions, _express: bool) -> dict[int, tuple[Face, Yields]]:
    """By ``id``, as hashing a face walks all its clauses. Holding the face keeps its id its own."""
    return {}
