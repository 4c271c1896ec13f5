"""Words such as "in a line" or "ignoring Armor", and the effect that each is said of."""

from itertools import pairwise

from cityscape.rules.clauses import Variable
from cityscape.rules.custom import defined
from cityscape.rules.grammar import Part
from cityscape.rules.words import spelt

EFFECTS = frozenset(
    [
        "spend",
        "damage",
        "armor",
        "charge",
        "move",
        "fly_over",
        "push",
        "demolish",
        "develop",
        "collect",
        "gain_die",
        "lay_track",
        "roll_again",
        "custom",
    ]
)
_GIFTS = ("armor", "charge")
_RECIPIENTS = ("other", "to_other", "both", "to_both")
# The first words of qualifiers that can stand before their effect.
_ADJECTIVES = {
    "piercing",
    "armor",
    "unblocked",
    "unblockable",
    "flying",
    "straight",
    "optional",
    "self",
}

# The effects that each qualifier fits, and an example of its use.
_QUALIFIERS = {
    "line": (
        ("move", "range", "damage", "push", "custom"),
        "Move 2 in a line' or 'Range 4 in a line",
    ),
    "no_armor": (("damage",), "2 Damage ignoring Armor"),
    "no_terrain": (("move",), "Move 1, Ignoring terrain"),
    "pushing": (("move",), "Move 1, Pushing Cities"),
    "trail": (("move",), "Move 2, You may lay tracks along the way spending 1 each"),
    "each": (("move",), "Move 2, You may lay tracks along the way spending 1 each"),
    "one_die": (("charge",), "Charge 2 to one die"),
    "or_perish": (("spend",), "Spend 1 or perish"),
    "target": (("damage", "push", "custom"), "3 Damage to a City' or 'Give another City Charge 2"),
    "self": (_GIFTS, "+2 Armor to yourself"),
    "crash": (("push",), "Push a City, If onto an obstacle, deal 2 Damage"),
    "until": (("armor",), "+3 Armor until the start of your next turn"),
    "where_x": (("charge",), "Charge X, where X is half your dice"),
    "rounded_up": (("damage", "custom", *_GIFTS), "half X Armor (rounded up)"),
    "rounded_down": (("damage", *_GIFTS), "Charge half your dice (rounded down)"),
    "optional": (tuple(EFFECTS), "Move 1 (optional)"),
    "to_other": (("damage", "push", *_GIFTS), "Charge 2 to another City"),
    "to_both": (_GIFTS, "+2 Armor to you and another City"),
    "other": (_GIFTS, "Give another City Charge 2"),
    "both": (_GIFTS, "You and another City gain +2 Armor"),
}


def needs_range(part: Part) -> bool:
    if part.kind == "custom":
        return defined(part.wording).ranged
    gift = part.kind in _GIFTS and any(kind in part.marks for kind in _RECIPIENTS)
    return gift or part.kind in {"damage", "push"}


def qualify(parts: list[Part]) -> list[Part]:
    """The parts without their qualifiers, each of which is now a mark on its effect."""
    kept: list[Part] = []
    for at, part in enumerate(parts):
        if part.kind == "may":
            later = [other for other in parts[at + 1 :] if other.kind in {*EFFECTS, "either", "or"}]
            if not later or later[0].kind == "or":
                raise part.refuse("needs an effect after it, as in 'You may Move 1'.")
            later[0].marks["optional"] = part
        elif part.kind == "opponents_tile":
            costs = [other for other in kept if other.kind == "spend"]
            if not costs:
                raise part.refuse(
                    "needs the usual cost before it: 'Spend 3 (4 on an opponent's tile): Develop'."
                )
            add_mark(costs[-1], part)
        elif part.kind in _QUALIFIERS:
            for effect in _qualified(part, kept, parts[at + 1 :]):
                add_mark(effect, part)
        else:
            kept.append(part)
    for part in kept:
        _check_marks(part)
    return kept


def add_mark(effect: Part, qualifier: Part) -> None:
    if qualifier.kind in effect.marks:
        raise qualifier.refuse("is said twice of one effect.")
    effect.marks[qualifier.kind] = qualifier


def _qualified(qualifier: Part, before: list[Part], after: list[Part]) -> list[Part]:
    """The effect just before a qualifier, or else the one just after it."""
    fits, example = _QUALIFIERS[qualifier.kind]
    skipped = {"may", *_QUALIFIERS} | ({"range"} - set(fits))
    behind = [part for part in reversed(before) if part.kind not in skipped]
    ahead = [part for part in after if part.kind not in skipped]
    if qualifier.kind in {"other", "both"} and behind and ahead:
        leads = _gets_next(qualifier, behind[0], ahead[0])
    else:
        leads = bool(ahead) and _opens(qualifier, ahead[0])
    for side in (ahead, behind) if leads else (behind, ahead):
        if side and side[0].kind in fits:
            effects = side[:1]
            # "Give another City Charge 1 and +1 Armor" gives it both.
            for near, far in pairwise(side):
                joint = (far if side is ahead else near).joint
                shared = qualifier.kind in _RECIPIENTS and {near.kind, far.kind} <= set(_GIFTS)
                if not (shared and joint == "and") or "self" in far.marks:
                    break
                effects.append(far)
            return effects
    raise qualifier.refuse(f"does not fit the effect beside it. It is used as in '{example}'.")


def _gets_next(recipient: Part, last: Part, following: Part) -> bool:
    """Whether a City named between two effects gets the second, as in "Charge 1, ally +2 Armor"."""
    text, word = recipient.text, recipient.words[0]
    if recipient.joint or "give" in spelt(text[last.words[-1].end : word.end]):
        return True
    if following.joint:
        return False
    gains = "gain" in spelt(text[word.end : following.words[0].start])
    if not gains and {last.kind, following.kind} <= set(_GIFTS):
        raise recipient.refuse("could get what is before or after it. Add a comma.")
    return True


def _opens(qualifier: Part, following: Part) -> bool:
    """Whether it starts the next effect, as in "Move 1, flying Move 2" or "optional: Move 1"."""
    gap = qualifier.text[qualifier.words[-1].end : following.words[0].start]
    if not qualifier.joint or set(gap) & set(",;.()[]|\n"):
        return False
    adjective = qualifier.words[0].value in _ADJECTIVES and not following.joint
    return adjective or gap.rstrip().endswith(":")


def _check_marks(part: Part) -> None:
    marks = part.marks
    if part.kind == "custom" and not needs_range(part):
        for kind in {"line", "target"} & set(marks):
            raise marks[kind].refuse(f"does not fit {part.wording!r}, which has no Range.")
    if "where_x" in marks:
        if part.amount is not Variable.X:
            raise marks["where_x"].refuse("needs an X before it.")
        part.amount = marks["where_x"].amount
    for kind, amount in (("rounded_up", Variable.HALF_X), ("rounded_down", Variable.HALF_DICE)):
        if kind in marks and part.amount is not amount:
            raise marks[kind].refuse(
                "cannot be played: half X is rounded up, and half your dice are rounded down."
            )
    if "each" in marks and "trail" not in marks:
        raise marks["each"].refuse(f"is a cost of track, as in '{_QUALIFIERS['each'][1]}'.")
    if "one_die" in marks and marks["one_die"].amount not in {None, 1}:
        raise marks["one_die"].refuse("cannot be played: a Charge is on different dice or on one.")
    recipients = [marks[kind] for kind in (*_RECIPIENTS, "self") if kind in marks]
    if len(recipients) > 1:
        raise recipients[-1].refuse("is a second recipient. Write 'You and another City gain'.")
