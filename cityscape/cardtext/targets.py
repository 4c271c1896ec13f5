"""Whom each effect reaches: an ally, an opponent or the City just reached."""

import re
from dataclasses import replace
from itertools import pairwise

from cityscape.cardtext.leaning import is_helper, stands_free
from cityscape.cardtext.ranges import is_a_ram
from cityscape.cardtext.scopes.context import (
    crowd_of,
    earlier,
    has_party,
    has_target,
    is_about_it,
    is_aimed,
    moment_of,
    names_in,
    points_back,
    synthetic,
)
from cityscape.cardtext.vocabulary import PHRASES
from cityscape.effects.parts.phrases import Aim, Picked, Term
from cityscape.effects.parts.sets import BESIDE, EVERY, Around, Cities
from cityscape.effects.parts.targets import ANYWHERE, Whom

_SEVERAL = ("cities", "enemies", "foes", "opponents")
_PICK_AFRESH = {"damage", "push", "pull", "custom"}
_CANNOT = "A card cannot make an opponent act. For a gift, write 'Give it +2 Armor'."


def named_within(effect: Term) -> dict[str, Term]:
    """The target that is part of its own phrase, as in "Target cannot Move"."""
    for value in effect.values if effect.phrases.build and effect.aim is not Aim.HEX else ():
        subject = getattr(value, "subject", value)
        if subject == "it":
            return {"it": replace(synthetic(effect, PHRASES["it"]), bound=True)}
        if isinstance(subject, Picked):
            crowd = synthetic(effect, PHRASES["crowd"], subject)
            return {"crowd": replace(crowd, said=effect.said, lead=effect.lead, bound=True)}
    return {}


def _is_yours(effect: Term) -> bool:
    """Whether it is said in so many words to be for the City whose card it is."""
    if any(getattr(it, "subject", None) == "you" for it in effect.values):
        return True
    words = [*effect.marks.get("may", effect).lead, *effect.lead]
    words += effect.said if isinstance(effect.amount, int) else ()  # not "half your dice"
    return effect.has("self") or any(
        word in {"you", "your"} and following != "give"
        for word, following in pairwise([*words, ""])
    )


def share_names(effect: Term) -> None:
    """Check the targets that an effect names. "Give an ally Charge 1 and +1 Armor" gives both."""
    # "It loses 1 Armor", and both gifts of "they Charge 1 and gain 1 Armor".
    goes_on = (
        effect.joint == "and"
        and not _is_yours(effect)
        and any(
            it.aim is Aim.GIFT and it.led_by("it") and it.has("it") for it in effect.before[-1:]
        )
    )
    if (
        (effect.aim is Aim.GIFT or effect.kind in {"lose_armor", "lose_pips"})
        and (effect.led_by("it") or goes_on)
        and (effect.aim is Aim.GIFT or not effect.says("your"))
        and not names_in(effect)
        and _is_other(effect)
    ):
        own = replace(synthetic(effect, PHRASES["it"]), bound=True)
        effect.marks["it"] = effect.before[-1].marks["it"] if goes_on else own
    if (anew := effect.marks.get("anew")) and all(it.kind != effect.kind for it in effect.before):
        raise anew.refuse("needs the same effect before it.")
    for name in names_in(effect):
        if (
            name.kind == "it"
            and name.led_by("give")
            and not (any(map(is_aimed, effect.before)) or _is_other(effect))
        ):
            del effect.marks["it"]  # It is the City whose card this is.
        elif not any(name in it.marks.values() for it in effect.before):
            _check_name(name, effect)
            _share(name, effect)
            _share_between_verbs(name, effect)
    given = effect.marks.get("it")
    if (
        given
        and given.led_by("give")
        and effect.aim is not Aim.GIFT
        and effect.has("city", "crowd")
    ):
        raise given.refuse("cannot be passed on. Write the gift as an effect of its own.")
    named = [
        mark for mark in effect.marks.values() if mark.kind in {"city", "both", "self", "crowd"}
    ]
    if named[1:]:
        raise named[-1].refuse("is a second recipient. Write 'You and another City gain'.")


def _is_other(effect: Term) -> bool:
    """Whether "it gains" is of a City that was just chosen, or of the other one of a trigger."""
    reached = [it for it in earlier(effect) if is_aimed(it)]
    if reached:
        return (
            reached[-1].kind in {"choose", "status"}
            or reached[-1].aim is Aim.GIFT
            or bool(effect.under)
        )
    moment = moment_of(effect)
    as_you = re.search(r"\byour?\b", effect.text, re.I)
    return has_target(effect) and moment is not None and bool(as_you or moment.subject != "you")


def _is_subject(name: Term, effect: Term) -> bool:
    reach = next((it for it in effect.before[-1:] if it.end <= name.start), name)
    return name.start < effect.start and not effect.joint and stands_free(name, reach)


def _check_name(name: Term, effect: Term) -> None:
    if crowd := crowd_of(effect):
        cities = crowd.among
        numbered = effect.said[-1].isdecimal() and effect.start < name.start and not name.joint
        if numbered and not name.lead and not name.says("each", "all", "up"):
            raise name.refuse("could be that many Cities. Write 'to each', or 'to up to 2'.")
        unsaid = cities.range == BESIDE and cities.around is Around.YOU and "you" not in name.typed
        single = [it for it in earlier(effect) if is_aimed(it) and not it.has("crowd")]
        if unsaid and crowd.most == EVERY and single:
            raise name.refuse("could be beside you or beside the target. Add 'to you' or 'to it'.")
        return
    if name.typed.endswith(_SEVERAL):
        raise name.refuse("could be one City or all. Write 'a City' or 'each City'.")
    if effect.aim is Aim.SELF:
        return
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
            if name.kind == "crowd" and forwards:
                far.marks["it"], far.shares = (
                    replace(synthetic(far, PHRASES["it"]), bound=True),
                    name,
                )
            elif name.kind == "crowd":
                raise name.refuse("is for two gifts, so put it first: 'Give each ally …'.")
            elif far.marks.setdefault(name.kind, name) is not name:
                raise name.refuse("is said twice of one effect.")
            continue
        # "Each adjacent City takes 1 Damage and is Pushed", or "Push and Damage each".
        both = far.aim in {Aim.CITY, Aim.OPPONENT, Aim.EITHER} and not names_in(far)
        crowd = crowd_of(effect)
        if (
            both
            and forwards
            and (
                subject
                or (name.bound and effect.kind == "status")
                or (name.bound and name.start <= effect.start)
            )
        ):
            far.marks["it"], far.shares = replace(synthetic(far, PHRASES["it"]), bound=True), name
            continue
        if both and crowd and not forwards and crowd.among.around is Around.YOU:
            raise name.refuse("could be for the effect before too. Name a City for each effect.")
        if forwards and effect.aim is Aim.SELF and far.phrases.build:
            raise far.refuse(
                "could be for you or for the ally. Start it with 'you' or 'your ally'."
            )
        given = near.aim is Aim.GIFT and far.aim is Aim.SELF and not far.said[0].isalpha()
        if forwards and far.phrases.build and (subject or (given and not far.led_by("gain"))):
            raise far.refuse("cannot be played for another City. For your own, start with 'you'.")
        return


def _share_between_verbs(name: Term, effect: Term) -> None:
    """In "Push or Pull an opponent" both verbs have the one object."""
    for verb in [it for it in effect.before if it.kind != "or"][-1:]:
        bare = verb.phrases.moves and is_aimed(verb) and not (names_in(verb) or verb.amount)
        if bare and effect.phrases.moves and verb.gap(effect) in {"or", "and", "&"}:
            if verb is effect.before[-1]:
                raise verb.refuse("could share the words after it. Write each effect in full.")
            verb.marks[name.kind], verb.amount = name, effect.amount


def aim(effect: Term) -> None:
    """Settle ``whom`` and ``same``, once those of the effects before it are settled."""
    before = [it for it in effect.before if it in earlier(effect) or it.kind in {"or", "either"}]
    reached = [term for term in before if is_aimed(term)]
    _check_actor(effect, bool(reached) or _is_other(effect))
    if not is_aimed(effect):
        return
    names, crowd = names_in(effect), crowd_of(effect)
    sides = {_whom(name) for name in names} - {Whom.ANY}
    sides |= {Whom.OPPONENT} if effect.aim is Aim.OPPONENT else set()
    if len(sides) > 1:
        raise effect.refuse("cannot be played on an ally: it goes to an opponent.")
    effect.whom = sides.pop() if sides else Whom.ANY
    back = bool(names) and all(map(points_back, names))
    # Under a condition about the target, an effect that names no City is on that one.
    implied = not names and (bool(effect.amends) or any(map(is_about_it, _asked(effect))))
    # Only the glossary's attacks each pick a City of their own.
    for last in reached[-1:] if not names and not effect.has_own_range else ():
        glossary = {last.kind, effect.kind} <= _PICK_AFRESH and not (last.same and last.under)
        single = last.aim is not Aim.GIFT and not last.has("crowd") and last.whom is not Whom.ALLY
        implied |= single and not glossary and before[-1].kind != "or" and not effect.leans_on
    if crowd is not None:
        pass
    elif is_a_ram(effect):
        effect.same, effect.whom, effect.range = True, Whom.ANY, ANYWHERE
    elif any(it.says("attacker", "pusher") for it in names) and not has_party(moment_of(effect)):
        raise names[0].refuse("names no City. Put 'Whenever you are attacked,' before it.")
    elif (
        reached
        and any(it.says("attacker", "pusher") for it in names)
        and not reached[-1].after_party
    ):
        raise names[0].refuse("comes after another target. Put its effect first.")
    elif reached and implied and (not effect.has_own_range or effect.range == reached[-1].range):
        effect.same, effect.range = True, reached[-1].range or ANYWHERE
    elif reached and before[-1].kind != "or":
        _follow(effect, reached[-1], beside=before[-1] is reached[-1])
    elif reached and effect.has("it"):
        _follow_in_a_choice(effect, reached)
    elif not reached and has_target(effect) and (back or (implied and not effect.range)):
        effect.same = effect.after_party = True
    elif not reached and back and effect.has("both"):
        raise names[0].refuse("needs another City before it. Write 'You and your ally'.")
    elif (
        not reached
        and back
        and moment_of(effect)
        and effect.has("it")
        and not effect.says("target")
    ):
        raise names[0].refuse("names no City: this trigger has no other. Write 'a City'.")
    if effect.range is None:
        model = effect.leans_on
        if not (effect.same or crowd or names or model):
            effect.reach()
        effect.range = model.range if model else ANYWHERE


def _asked(effect: Term) -> list[Term]:
    """The heads of the conditions that it is under."""
    return [head.answers or head for head in effect.under if head.kind in {"if", "otherwise"}]


def _check_actor(effect: Term, after_a_target: bool) -> None:
    """Once another City is named, "it moves 1" and "its die" could be that City's."""
    said = {*effect.marks.get("may", effect).lead, *effect.lead, *effect.said}
    said -= {"it"} if any(it.bound and it.kind == "it" for it in names_in(effect)) else set()
    plain = "cost" in effect.typed or (effect.aim in {Aim.GIFT, Aim.EITHER} and is_aimed(effect))
    plain = plain or bool(effect.values) or effect.leans_on is not None
    if after_a_target and said & {"it", "its"} and not plain:
        raise effect.refuse(
            f"could be meant for either City, after 'it'. For your own, write 'you'. {_CANNOT}"
        )
    # "Gives 2 Armor" is what the face does for you.
    verbs = re.findall(r"(?:give|grant)s?", effect.text[: effect.start].casefold())
    given = effect.led_by("give") and verbs[-1:] == ["give"]
    if given and not is_aimed(effect) and not _is_yours(effect):
        raise effect.refuse(
            "is given to nobody. Write 'Gain', or 'Range 1-2, Give an ally +2 Armor'."
        )


def _whom(name: Term) -> Whom:
    if name.kind == "crowd":
        whom: Whom = name.values[0].among.whom
        return whom
    if name.says("opponent"):
        return Whom.OPPONENT
    return Whom.ALLY if name.says("ally", "allied", "friendly") else Whom.ANY


def _follow(effect: Term, last: Term, beside: bool) -> None:
    """ "Push it" and "the target" mean the City of the effect before, and so does a shared gift."""
    names = names_in(effect)
    shared = any(name in names_in(last) for name in names)
    if any(it.says("another", "other") and it.kind == "city" for it in names) and Aim.GIFT not in {
        effect.aim,
        last.aim,
    }:
        effect.marks["crowd"] = synthetic(
            effect.marks.pop("city"),
            PHRASES["crowd"],
            Picked(Cities(effect.whom, reached=False), 1),
        )
        return
    if not shared and not (names and all(map(points_back, names))):
        return
    if effect.range is None or (last.has("crowd") and not effect.has_own_range):
        effect.range = last.range
    if effect.range != last.range and effect.has("city") and not shared:
        return  # With a Range of its own, "the target" is a new one.
    if effect.range != last.range:
        raise effect.refuse(
            "is on the same City, so it can have no Range of its own. For a new target, write "
            "'a City'."
        )
    if not beside:
        effect.range = ANYWHERE
    effect.after_party = last.after_party
    fixed = effect.aim is Aim.OPPONENT
    if effect.whom not in {Whom.ANY, last.whom} and not (fixed and last.whom is Whom.ANY):
        raise effect.refuse(f"follows an effect on {last.whom.value}. Name the City there.")
    if shared and effect.has("may", "optional") and effect.has("both"):
        raise effect.refuse("cannot be declined apart from the gift before it.")
    effect.same = True
    effect.whom = effect.whom if fixed else last.whom


def _follow_in_a_choice(effect: Term, reached: list[Term]) -> None:
    """After "or", "it" is such a City as the option before names, and never one already reached."""
    since = effect.before[effect.before.index(reached[0]) :]
    if reached[-1].same or any(it.kind in {"stop", "break", "either"} for it in since):
        effect.same, effect.range = True, ANYWHERE
    elif names_in(reached[-1]) and effect.whom is Whom.ANY:
        effect.whom = reached[-1].whom


def check_gifts(terms: list[Term]) -> None:
    """Refuse Armor or a Charge beside a gift, if it could be part of that gift or one's own."""
    steps = [term for term in terms if term.kind != "range"]
    for at, (before, term) in enumerate(pairwise(steps)):
        choice = term.kind == "or" and at + 2 < len(steps)
        after = steps[at + 2] if choice else term
        if (
            before.under != after.under
            or not before.aim is after.aim is Aim.GIFT
            or is_aimed(before) == is_aimed(after)
        ):
            continue
        gift, own = (before, after) if is_aimed(before) else (after, before)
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
