"""Whom each effect of a card is for: an ally, an opponent, or the City that was just reached."""

from itertools import pairwise

from cityscape.cardtext.custom import defined
from cityscape.cardtext.grammar import Part
from cityscape.cardtext.qualifiers import EFFECTS, GIFTS, NAMING, needs_range
from cityscape.cardtext.words import Word
from cityscape.effects.parts.targets import Whom

_NAMES = {"TARGET", "OTHER", "TO_OTHER", "BOTH", "TO_BOTH"}
_ITS = {"IT", "PUSH_IT"}
_SEVERAL = ("cities", "enemies", "foes", "opponents")


def check_one_city(parts: list[Part]) -> None:
    """A plural, as in "2 Damage to adjacent enemies", asks for an effect on all of them."""
    for part in parts:
        for word in part.words:
            if word.kind in _NAMES and part.text[: word.end].casefold().endswith(_SEVERAL):
                raise part.refuse("cannot be played: an effect reaches one City. Write 'a City'.")


def names_in(effect: Part) -> list[Word]:
    """The words that say whom it is for."""
    marks = [effect.marks[kind] for kind in NAMING if kind in effect.marks]
    words = (word for part in (effect, *marks) for word in part.words)
    return [word for word in words if word.kind in _NAMES | _ITS]


def aim(parts: list[Part]) -> None:
    """Settle ``whom`` and ``same`` of each effect. They have their Ranges by now."""
    steps = [part for part in parts if part.kind != "stop"]
    for at, part in enumerate(steps):
        earlier = [other for other in steps[:at] if needs_range(other)]
        if part.kind in EFFECTS and earlier:
            _check_actor(part)
        if not needs_range(part):
            continue
        part.whom = _named(part)
        if earlier and steps[at - 1].kind != "or":
            _follow(part, earlier[-1], beside=steps[at - 1] is earlier[-1])
    _check_reach_of_gifts(parts)


def _named(effect: Part) -> Whom:
    sides = {word.whom for word in names_in(effect)} - {Whom.ANY}
    if effect.kind == "damage":
        if Whom.ALLY in sides:
            raise effect.refuse("cannot be played on an ally: Damage goes to an opponent.")
        return Whom.OPPONENT
    if len(sides) > 1:
        raise effect.refuse("names an ally and an opponent. For either, write 'another City'.")
    whom = sides.pop() if sides else Whom.ANY
    if effect.kind != "custom" or (made := defined(effect.wording)).whom is Whom.ANY:
        return whom
    if whom not in {Whom.ANY, made.whom}:
        raise effect.refuse(
            f'is a clause for {made.targets}. For {whom.value}, define it with targets="any".'
        )
    return Whom.ANY


def _follow(effect: Part, last: Part, beside: bool) -> None:
    """ "Push it" and "the target" mean the City of the effect before, and so does a shared gift."""
    names = names_in(effect)
    shared = any(word in names_in(last) for word in names)
    second = any({"another", "other"} & set(word.said) for word in names)
    if second and not {effect.kind, last.kind} & set(GIFTS):
        raise effect.refuse("cannot be kept from the City that was just hit. Write 'a City'.")
    if not shared and not (names and all(map(_points_back, names))):
        return
    if effect.range != last.range and any(word.kind == "TARGET" for word in names):
        return  # With a Range of its own, "the target" is a new one.
    if not beside or effect.range != last.range:
        raise effect.refuse(
            "can be on the same City only straight after the effect that reached it, and with "
            "no Range of its own. For a new target, write 'a City'."
        )
    if effect.kind == "damage" and last.whom is Whom.ALLY:
        raise effect.refuse("cannot be played on an ally: Damage goes to an opponent.")
    if effect.whom not in {Whom.ANY, last.whom} and effect.kind != "damage":
        raise effect.refuse(f"follows an effect on {last.whom.value}. Name the City there.")
    if shared and effect.has("optional") and (effect.has("both") or effect.has("to_both")):
        raise effect.refuse("cannot be declined apart from the gift before it.")
    effect.same = True
    if effect.kind not in {"damage", "custom"}:
        effect.whom = last.whom


def _points_back(name: Word) -> bool:
    if name.kind in _ITS:
        return True
    said = {*name.said, *(word.value for word in name.filler)}
    bare = name.said == ("target",) and not said & {"a", "an"}
    return name.kind == "TARGET" and (bare or bool(said & {"the", "that"}))


def _check_actor(effect: Part) -> None:
    """Once another City is named, "it moves 1" and "its die" could be that City's."""
    if (effect.kind == "spend" and "cost" in effect.typed) or (
        effect.kind in GIFTS and needs_range(effect)
    ):
        return
    subject = effect.marks.get("optional", effect)
    for word in {subject.words[0], *effect.words}:
        said = {it.value for it in word.filler} | set(word.said if word.kind not in _ITS else ())
        if said & {"it", "its"}:
            raise effect.refuse(
                "could be meant for either City, after 'it'. For your own, write 'you'. Another "
                "City can only be Damaged, Pushed, or given Armor or a Charge ('Give it +2 Armor')."
            )


def _check_reach_of_gifts(steps: list[Part]) -> None:
    """Refuse Armor or a Charge beside a gift, if it could be part of that gift or one's own."""
    for at, (before, part) in enumerate(pairwise(steps)):
        choice = part.kind == "or" and at + 2 < len(steps)
        after = steps[at + 2] if choice else part
        if not {before.kind, after.kind} <= set(GIFTS) or needs_range(before) == needs_range(after):
            continue
        gift, own = (before, after) if needs_range(before) else (after, before)
        # "Another City" is left alone, since a choice between such gifts is printed this way.
        if own.is_yours or own.led_by("gain") or (choice and gift.whom is Whom.ANY):
            continue
        leads = all(word.start < gift.words[0].start for word in names_in(gift))
        # "Give an ally +2 Armor, Charge 1 and +1 Armor" is a list.
        listed = any(it.joint == "and" and it.kind in GIFTS for it in steps[at + 2 : at + 3])
        if leads == (gift is before) and (choice or (leads and (listed or not after.joint))):
            raise own.refuse(
                f"could be for you or for {gift.whom.value}. Add 'to yourself', or name that "
                "City again."
            )
