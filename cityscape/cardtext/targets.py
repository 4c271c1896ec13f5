"""Whom each effect reaches: an ally, an opponent or the City just reached."""

import re
from itertools import pairwise

from cityscape.cardtext.leaning import is_helper, stands_free
from cityscape.cardtext.vocabulary import TRIGGERS
from cityscape.effects.parts.phrases import Aim, Term
from cityscape.effects.parts.targets import Whom

_SEVERAL = ("cities", "enemies", "foes", "opponents")
IN_EACH_OPTION = "cannot be on the City of a choice. Write it in each option."
_CANNOT = (
    "Another City can only be Damaged, moved by you, or given Armor or a Charge, as in "
    "'Give it +2 Armor'."
)


def names_in(effect: Term) -> list[Term]:
    """The terms that say whom it is for."""
    return [effect.marks[kind] for kind in ("city", "it", "both") if kind in effect.marks]


def needs_range(term: Term) -> bool:
    return term.aim is not Aim.SELF and (term.aim is not Aim.GIFT or bool(names_in(term)))


def _is_yours(effect: Term) -> bool:
    """Whether it is said in so many words to be for the City whose card it is."""
    words = [*effect.marks.get("may", effect).lead, *effect.lead]
    words += effect.said if isinstance(effect.amount, int) else ()  # not "half your dice"
    return effect.has("self") or any(
        word in {"you", "your"} and following != "give"
        for word, following in pairwise([*words, ""])
    )


def share_names(effect: Term) -> None:
    """Check the targets that an effect names. "Give an ally Charge 1 and +1 Armor" gives both."""
    for name in names_in(effect):
        if name.kind == "it" and name.led_by("give") and not any(map(needs_range, effect.before)):
            del effect.marks["it"]  # It is the City whose card this is.
        elif not any(name in it.marks.values() for it in effect.before):
            _check_name(name, effect)
            _share(name, effect)
            _share_between_verbs(name, effect)
    named = [mark for mark in effect.marks.values() if mark.kind in {"city", "both", "self"}]
    if named[1:]:
        raise named[-1].refuse("is a second recipient. Write 'You and another City gain'.")


def _is_subject(name: Term, effect: Term) -> bool:
    reach = next((it for it in effect.before[-1:] if it.end <= name.start), name)
    return name.start < effect.start and not effect.joint and stands_free(name, reach)


def _check_name(name: Term, effect: Term) -> None:
    if name.typed.endswith(_SEVERAL):
        raise name.refuse("cannot be played: an effect reaches one City. Write 'a City'.")
    subject = _is_subject(name, effect)
    # An opponent gets a gift only if the card says so outright.
    if effect.aim is Aim.GIFT and not is_helper(name) and not name.bound:
        placed = name.led_by("to") and not name.joint and effect.start < name.start
        told = subject or placed or name.led_by("give")
        if not told or not name.says("opponent", "target", "it"):
            raise name.refuse(f"does not fit the effect beside it. {_CANNOT}")
    # "An ally Pushes a City" is not "Push an ally".
    allowed = effect.marks.get("may", name).start > name.start
    if subject and effect.phrases.moves and (allowed or effect.typed.split()[0].endswith("s")):
        raise name.refuse(f"cannot act on your card. {_CANNOT}")
    if effect.phrases.moves and name.led_by("to", "at", "on") and effect.start < name.start:
        raise name.refuse(f"reads as where it goes. Write it as in '{effect.phrases.usage}'.")


def _share(name: Term, effect: Term) -> None:
    """A target that opens or closes a list of gifts, joined by "and", gets all of them."""
    forwards, subject = name.start < effect.start, _is_subject(name, effect)
    side = [it for it in (effect.later if forwards else effect.before[::-1]) if it.kind != "range"]
    for near, far in pairwise([effect, *side]):
        second = far if forwards else near
        if forwards:
            own = far.led_by("gain") and name.led_by("give")
        else:
            own = far.led_by("gain") or (near.led_by("give") and not far.led_by("give"))
        joint = second.joint or second.marks.get("may", second).joint
        if joint != "and" or own or _is_yours(far):
            return
        if near.aim is far.aim is Aim.GIFT and (subject or not far.has("may")):
            if far.marks.setdefault(name.kind, name) is not name:
                raise name.refuse("is said twice of one effect.")
            continue
        given = near.aim is Aim.GIFT and far.aim is Aim.SELF and not far.said[0].isalpha()
        if forwards and far.phrases.build and (subject or (given and not far.led_by("gain"))):
            raise far.refuse("cannot be played for another City. For your own, start with 'you'.")
        return


def _share_between_verbs(name: Term, effect: Term) -> None:
    """In "Push or Pull an opponent" both verbs have the one object."""
    for verb in [it for it in effect.before if it.kind != "or"][-1:]:
        bare = verb.phrases.moves and needs_range(verb) and not (names_in(verb) or verb.amount)
        if bare and effect.phrases.moves and verb.gap(effect) in {"or", "and", "&"}:
            if verb is effect.before[-1] or effect.amount:
                raise verb.refuse("could share the words after it. Write each effect in full.")
            verb.marks[name.kind] = name


def aim(effect: Term) -> None:
    """Settle ``whom`` and ``same``, once those of the effects before it are settled."""
    before = [term for term in effect.before if term.kind not in {"stop", "range"}]
    earlier = [term for term in before if needs_range(term)]
    _check_actor(effect, bool(earlier))
    if not needs_range(effect):
        return
    sides = {_whom(name) for name in names_in(effect)} - {Whom.ANY}
    sides |= {Whom.OPPONENT} if effect.aim is Aim.OPPONENT else set()
    if len(sides) > 1:
        raise effect.refuse("cannot be played on an ally: it goes to an opponent.")
    effect.whom = sides.pop() if sides else Whom.ANY
    if earlier and before[-1].kind != "or":
        _follow(effect, earlier[-1], beside=before[-1] is earlier[-1])
    elif earlier and effect.has("it"):
        _follow_in_a_choice(effect, earlier)
    elif not earlier and before and before[0].phrases in TRIGGERS:
        for name in names_in(effect)[:1]:
            if name.kind == "it" or (before[0].kind == "DAMAGED" and name.led_by("the", "that")):
                raise name.refuse(
                    "names no City: a trigger does not know who set it off. For any City in "
                    "Range, write 'a City'."
                )


def _check_actor(effect: Term, after_a_target: bool) -> None:
    """Once another City is named, "it moves 1" and "its die" could be that City's."""
    said = {*effect.marks.get("may", effect).lead, *effect.lead, *effect.said}
    said -= {"it"} if any(it.bound and it.kind == "it" for it in names_in(effect)) else set()
    plain = "cost" in effect.typed or (effect.aim is Aim.GIFT and needs_range(effect))
    if after_a_target and said & {"it", "its"} and not plain:
        raise effect.refuse(
            f"could be meant for either City, after 'it'. For your own, write 'you'. {_CANNOT}"
        )
    # "Gives 2 Armor" is what the face does for you.
    verbs = re.findall(r"(?:give|grant)s?", effect.text[: effect.start].casefold())
    given = effect.led_by("give") and verbs[-1:] == ["give"]
    if given and not needs_range(effect) and not _is_yours(effect):
        raise effect.refuse(
            "is given to nobody. Write 'Gain', or 'Range 1-2, Give an ally +2 Armor'."
        )


def _whom(name: Term) -> Whom:
    if name.says("opponent"):
        return Whom.OPPONENT
    return Whom.ALLY if name.says("ally", "allied", "friendly") else Whom.ANY


def _follow(effect: Term, last: Term, beside: bool) -> None:
    """ "Push it" and "the target" mean the City of the effect before, and so does a shared gift."""
    names = names_in(effect)
    shared = any(name in names_in(last) for name in names)
    if any(it.says("another", "other") for it in names) and Aim.GIFT not in {effect.aim, last.aim}:
        raise effect.refuse("cannot be kept from the City that was just hit. Write 'a City'.")
    if not shared and not (names and all(map(_points_back, names))):
        return
    if effect.range != last.range and effect.has("city") and not shared:
        return  # With a Range of its own, "the target" is a new one.
    if not beside or effect.range != last.range:
        raise effect.refuse(
            "can be on the same City only straight after the effect that reached it, and with "
            "no Range of its own. For a new target, write 'a City'."
        )
    fixed = effect.aim is Aim.OPPONENT
    if effect.whom not in {Whom.ANY, last.whom} and not (fixed and last.whom is Whom.ANY):
        raise effect.refuse(f"follows an effect on {last.whom.value}. Name the City there.")
    if shared and effect.has("may", "optional") and effect.has("both"):
        raise effect.refuse("cannot be declined apart from the gift before it.")
    effect.same = True
    effect.whom = effect.whom if fixed else last.whom


def _follow_in_a_choice(effect: Term, earlier: list[Term]) -> None:
    """After "or", "it" is such a City as the option before names, and never one already reached."""
    since = effect.before[effect.before.index(earlier[0]) :]
    if any(it.kind in {"stop", "break", "either"} for it in since):
        raise effect.refuse(IN_EACH_OPTION)
    if names_in(earlier[-1]) and effect.whom is Whom.ANY:
        effect.whom = earlier[-1].whom


def _points_back(name: Term) -> bool:
    bare = name.said == ("target",) and not name.led_by("a", "an")
    definite = name.led_by("the", "that") and not is_helper(name)
    return name.kind == "it" or bare or definite


def check_gifts(terms: list[Term]) -> None:
    """Refuse Armor or a Charge beside a gift, if it could be part of that gift or one's own."""
    steps = [term for term in terms if term.kind != "range"]
    for at, (before, term) in enumerate(pairwise(steps)):
        choice = term.kind == "or"
        after = steps[at + 2] if choice else term
        if not before.aim is after.aim is Aim.GIFT or needs_range(before) == needs_range(after):
            continue
        gift, own = (before, after) if needs_range(before) else (after, before)
        # "Another City" is left alone, since a choice between such gifts is printed this way.
        if _is_yours(own) or own.led_by("gain") or (choice and gift.whom is Whom.ANY):
            continue
        leads = all(name.start < gift.start for name in names_in(gift))
        # "Give an ally +2 Armor, Charge 1 and +1 Armor" is a list.
        listed = any(it.joint == "and" and it.aim is Aim.GIFT for it in steps[at + 2 : at + 3])
        if leads == (gift is before) and (choice or (leads and (listed or not after.joint))):
            raise own.refuse(
                f"could be for you or for {gift.whom.value}. Add 'to yourself', or name that "
                "City again."
            )
