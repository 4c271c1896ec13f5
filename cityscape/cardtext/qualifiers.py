"""Words such as "in a line" or "ignoring Armor", and the effect that each is said of."""

from itertools import pairwise

from cityscape.cardtext.custom import defined
from cityscape.cardtext.grammar import Part
from cityscape.cardtext.words import spelt
from cityscape.effects.parts.quantities import HALF_DICE, HALF_X, X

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
GIFTS = ("armor", "charge")
_AIMED = ("damage", "push", "custom", *GIFTS)
_RECIPIENTS = ("other", "to_other", "both", "to_both")
NAMING = ("target", "it", *_RECIPIENTS)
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
    "target": (_AIMED, "3 Damage to a City' or 'Give another City Charge 2"),
    "it": (_AIMED, "Push a City, 2 Damage to it"),
    "self": (GIFTS, "+2 Armor to yourself"),
    "crash": (("push",), "Push a City, If onto an obstacle, deal 2 Damage"),
    "until": (("armor",), "+3 Armor until the start of your next turn"),
    "where_x": (("charge",), "Charge X, where X is half your dice"),
    "rounded_up": (("damage", "custom", *GIFTS), "half X Armor (rounded up)"),
    "rounded_down": (("damage", *GIFTS), "Charge half your dice (rounded down)"),
    "optional": (tuple(EFFECTS), "Move 1 (optional)"),
    "to_other": (_AIMED, "Charge 2 to another City"),
    "to_both": (GIFTS, "+2 Armor to you and another City"),
    "other": (("push", "custom", *GIFTS), "Give another City Charge 2"),
    "both": (GIFTS, "You and another City gain +2 Armor"),
}


def needs_range(part: Part) -> bool:
    if part.kind == "custom":
        return defined(part.wording).ranged
    gift = part.kind in GIFTS and any(kind in part.marks for kind in NAMING)
    return gift or part.kind in {"damage", "push"}


def qualify(parts: list[Part]) -> list[Part]:
    """The parts without their qualifiers, each of which is now a mark on its effect."""
    kept: list[Part] = []
    for at, part in enumerate(parts):
        if part.kind == "may":
            effect = _allowed(part, parts[at + 1 :])
            effect.marks["optional"] = part
            if effect is parts[at + 1] and part.joint == "and":
                effect.joint = "and"
    for at, part in enumerate(parts):
        if part.kind == "opponents_tile":
            costs = [other for other in kept if other.kind == "spend"]
            if not costs:
                raise part.refuse(
                    "needs the usual cost before it: 'Spend 3 (4 on an opponent's tile): Develop'."
                )
            add_mark(costs[-1], part)
        elif part.kind == "it" and part.words[0].value == "give" and not _names_a_city(parts[:at]):
            pass  # It is the City whose card this is.
        elif part.kind in _QUALIFIERS:
            for effect in _qualified(parts, at):
                add_mark(effect, part)
        elif part.kind != "may":
            kept.append(part)
    for part in kept:
        _check_marks(part)
    return kept


def add_mark(effect: Part, qualifier: Part) -> None:
    said = effect.marks.get(qualifier.kind)
    if said and said.words[0].said != ("target",):  # "Target adjacent enemy" names one City.
        raise qualifier.refuse("is said twice of one effect.")
    effect.marks[qualifier.kind] = qualifier


def _names_a_city(parts: list[Part]) -> bool:
    return any(part.kind in NAMING or needs_range(part) for part in parts)


def _allowed(may: Part, after: list[Part]) -> Part:
    """The effect that "may" is said of, which in "may ignore terrain, Charge 1" is none."""
    for part, following in zip(after, [*after[1:], None], strict=False):
        if part.kind in {*EFFECTS, "either"}:
            return part
        apart = following is None or following.joint or following.kind == "stop"
        if part.kind in {"or", "stop"} or (part.kind not in {"range", *NAMING} and apart):
            break
    raise may.refuse("needs an effect straight after it, as in 'You may Move 1'.")


def _qualified(parts: list[Part], at: int) -> list[Part]:
    """The effect just before a qualifier, or else the one just after it."""
    qualifier = parts[at]
    fits, example = _QUALIFIERS[qualifier.kind]
    skipped = {"may", "opponents_tile", *_QUALIFIERS} | ({"range"} - set(fits))
    behind = [part for part in reversed(parts[:at]) if part.kind not in skipped]
    ahead = [part for part in parts[at + 1 :] if part.kind not in skipped]
    # Whether no comma parts it from the effect on that side.
    held = bool(behind) and not any(it.joint for it in parts[parts.index(behind[0]) + 1 : at + 1])
    held = held and behind[0].kind in EFFECTS
    holds = bool(ahead) and not any(it.joint for it in parts[at + 1 : parts.index(ahead[0]) + 1])
    subject = holds and _is_subject(qualifier, held, ahead[0], parts[at - 1])
    if qualifier.kind in {"other", "both"} and behind and ahead:
        leads = _gets_next(qualifier, behind[0], ahead[0]) or subject
    else:
        leads = bool(ahead) and _opens(qualifier, ahead[0])
    if qualifier.kind == "to_both" and holds and ahead[0].kind in GIFTS and held:
        raise qualifier.refuse("could get what is before or after it. Add a comma.")
    sides = [ahead, behind] if leads else [behind, ahead]
    if subject or _gives(qualifier):
        sides = [ahead] if ahead and ahead[0].kind in EFFECTS and not held else [ahead, behind]
    elif held and not holds and not leads:
        sides = [behind]
    for side in sides:
        if side and side[0].kind in fits and _can_receive(qualifier, side[0], subject, held):
            return _sharing(qualifier, side, side is ahead, subject)
    if qualifier.kind in NAMING and subject:
        raise qualifier.refuse(
            "cannot act on your card. Another City can be Damaged, Pushed, or given Armor or a "
            "Charge, as in 'Give another City Charge 2'."
        )
    raise qualifier.refuse(f"does not fit the effect beside it. It is used as in '{example}'.")


def _gives(qualifier: Part) -> bool:
    return qualifier.kind in NAMING and (
        qualifier.led_by("give") or qualifier.words[0].value == "give"
    )


def _is_subject(name: Part, held: bool, following: Part, before: Part) -> bool:
    """Whether a City opens the words of the next effect, as in "the target moves 1"."""
    if name.kind not in {"target", "other", "both"} or following.kind not in EFFECTS:
        return False
    placed = ("to", "on", "at", "from", "give")
    if name.words[0].value in placed or name.led_by(*placed):
        return False
    if before.kind == "range" and not name.joint and before.led_by(*placed):
        return False  # "to an adjacent enemy"
    return not held or following.led_by("gain")


def _can_receive(name: Part, effect: Part, subject: bool, held: bool) -> bool:
    """Whether the card says outright that this City gets the effect."""
    if effect.kind == "push" and subject:  # "An ally Pushes a City" is not "Push an ally".
        acts = effect.has("target") or effect.has("other") or effect.typed.startswith("pushes")
        return not (acts or effect.marks.get("optional", name).start > name.start)
    if effect.kind not in GIFTS or name.kind not in {"target", "it"}:
        return True
    said = name.words[0].said
    if name.kind == "target" and not {"opponent", "target"} & set(said):
        return False
    placed = said[0] == "to" or name.led_by("to")
    return not effect.has("block") and (subject or _gives(name) or (placed and held))


def _sharing(qualifier: Part, side: list[Part], forwards: bool, subject: bool) -> list[Part]:
    """ "Give another City Charge 1 and +1 Armor" gives it both."""
    effects = side[:1]
    for near, far in pairwise(side if qualifier.kind in NAMING else []):
        if (
            (far if forwards else near).joint != "and"
            or far.is_yours
            or (not forwards and far.led_by("gain"))
        ):
            break
        if {near.kind, far.kind} <= set(GIFTS) and (subject or not far.has("optional")):
            effects.append(far)
            continue
        counted = far.kind == "gain_die" or (far.kind == "move" and far.words[0].kind != "MOVE")
        given = counted and near.kind in GIFTS and not far.led_by("gain")
        if forwards and far.kind in EFFECTS and (subject or given):
            raise far.refuse("cannot be played for another City. For your own, start with 'you'.")
        break
    return effects


def _gets_next(recipient: Part, last: Part, following: Part) -> bool:
    """Whether a City named between two effects gets the second, as in "Charge 1, ally +2 Armor"."""
    text, word = recipient.text, recipient.words[0]
    if recipient.joint or "give" in spelt(text[last.words[-1].end : word.end]):
        return True
    if following.joint:
        return False
    gains = "gain" in spelt(text[word.end : following.words[0].start])
    if not gains and following.kind in GIFTS and last.kind in {*GIFTS, "push"}:
        raise recipient.refuse("could get what is before or after it. Add a comma.")
    return gains or last.kind != "push"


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
        for kind in {"line", *NAMING} & set(marks):
            raise marks[kind].refuse(f"does not fit {part.wording!r}, which has no Range.")
    if "where_x" in marks:
        if part.amount != X:
            raise marks["where_x"].refuse("needs an X before it.")
        part.amount = marks["where_x"].amount
    for kind, amount in (("rounded_up", HALF_X), ("rounded_down", HALF_DICE)):
        if kind in marks and part.amount != amount:
            raise marks[kind].refuse(
                "cannot be played: half X is rounded up, and half your dice are rounded down."
            )
    if "each" in marks and "trail" not in marks:
        raise marks["each"].refuse(f"is a cost of track, as in '{_QUALIFIERS['each'][1]}'.")
    if "one_die" in marks and marks["one_die"].amount not in {None, 1}:
        raise marks["one_die"].refuse("cannot be played: a Charge is on different dice or on one.")
    recipients = [marks[kind] for kind in (*_RECIPIENTS, "self") if kind in marks]
    recipients += [marks["target"]] if "target" in marks and part.kind in GIFTS else []
    if len(recipients) > 1:
        raise recipients[-1].refuse("is a second recipient. Write 'You and another City gain'.")
