"""Wording whose parts can each be played, though together they may well mean something else."""

import re
from itertools import pairwise

from cityscape.cardtext.grammar import Part
from cityscape.cardtext.qualifiers import EFFECTS, NAMING, needs_range
from cityscape.cardtext.vocabulary import FILLER
from cityscape.cardtext.words import spelt

_ACTS = EFFECTS - {"spend"}
_WAYS = {"right", "left", "up", "down"}
_OF_THE_SIDE = {*_WAYS, "arrow", "arrows", "times"}
_BONUS = (
    "reads as a bonus, which a card cannot add to an attack. Write the whole Damage once, or a "
    "second attack with no '+', or give the City the ability '+1 Damage at distance 3 or more'."
)
_SPECIAL_CASE = (
    "reads as a special case of the attack before it, which cannot be played. Write a choice, "
    "'Range 1-2, 3 Damage or Range 3-4, 2 Damage', or the same with a comma for two attacks."
)


def check_neighbours(parts: list[Part]) -> None:
    """Of the parts in the order typed, arrows too, before any is joined to another."""
    for at, part in enumerate(parts):
        if cause := _doubt_of(part, {other.kind for other in parts[:at] + parts[at + 1 :]}):
            raise part.refuse(cause)
    for at, (before, part) in enumerate(pairwise(parts)):
        gap = part.text[before.end : part.start].strip().casefold()
        later = {other.kind for other in parts[at + 2 :]}
        acts = {before.kind, part.kind} <= _ACTS
        if part.kind == "or" and gap.startswith("and"):
            raise part.refuse("after 'and' could mean one or both. Keep one of the two words.")
        if acts and gap.startswith(":"):
            raise before.refuse(
                "reads as a price or a condition, before its colon. A price is 'Spend 1:'. "
                "For two effects, write a comma."
            )
        if acts and before.kind == part.kind and gap == "(":
            raise part.refuse("could replace what is before it, or add to it. Write 'or' or 'and'.")
        if before.kind == "crash" and part.joint == "and" and part.kind in _ACTS:
            raise part.refuse("cannot depend on the crash. Start a new sentence for it.")
        buys = before.kind == "spend" and re.match(r":|to\b", gap) and not later & EFFECTS
        if at and buys and part.kind in _OF_THE_SIDE:
            raise before.refuse("cannot buy an arrow or a second resolution. Put it first.")
        way = part.kind in _WAYS and part.typed.isalpha() and part.typed != "v"
        if way and before.kind in {"move", "push"} and not part.joint and not later & _WAYS:
            raise part.refuse(
                "cannot be played: its owner picks the way. For an arrow, put a comma before it."
            )


def _doubt_of(part: Part, others: set[str]) -> str:
    if part.kind in {"spend", "opponents_tile", "each"} and part.has("signed"):
        return "needs the whole cost, with no sign: 'Spend 3 (4 on an opponent's tile)'."
    if part.kind in {"damage", "push"} and re.fullmatch(r"\w+ *(attacks|pushes)", part.typed):
        return "could be several, or one of that size. Write out each, as in '2 Damage' or 'Push'."
    repeats = part.kind == "times" and re.match("resolve|fire|trigger", part.typed)
    limit = part.has("per_turn") or part.has("up_to") or part.amount == 1
    if repeats and not limit and others & _ACTS:
        return (
            "could repeat the effect. Write it out again, or write 'This side may be resolved "
            "twice per turn'."
        )
    return ""


def check_trigger(parts: list[Part], when_damaged: bool) -> None:
    """A trigger names no other City, and "When damaged" acts after the Damage."""
    for at, part in enumerate(parts):
        if when_damaged and part.has("block"):
            raise part.refuse("comes too late to stop that Damage. For the next, write '+1 Armor'.")
        earlier = [other for other in parts[:at] if needs_range(other) or other.kind == "demolish"]
        earlier = earlier[:-1] if part.kind in NAMING else earlier  # The last is its own effect.
        if earlier or any(other.kind in NAMING for other in parts[:at]) or "give" in part.typed:
            continue
        for word in part.words:
            definite = {"the", "that"} & {it.value for it in word.filler}
            if word.kind in {"IT", "PUSH_IT"} or (
                when_damaged and word.kind == "TARGET" and definite
            ):
                raise part.refuse(
                    "names no City: a trigger does not know who set it off. For any City in "
                    "Range, write 'a City'."
                )


def check_effects(parts: list[Part]) -> None:
    """Of the effects with their qualifiers, and the Ranges between them."""
    for at, part in enumerate(parts):
        before, after = parts[:at], parts[at + 1 : at + 2]
        if part.kind == "damage":
            _check_further_attack(part, before, after)
        if part.kind == "range":
            _check_distance(part, before)
            _check_range_of_own_effect(part, before, after)
        if part.kind == "gain_die" and part.words[0].kind == "PIPS":
            _check_bare_die(part, before)
        if part.kind == "push" and part.has("line") and part.amount not in {None, 1}:
            raise part.marks["line"].refuse(
                "could be the way of the Push, or its Range. Write 'Range 4 in a line' first."
            )
        if part.kind == "charge":
            _check_dice(part, before)
        verbs = {part.text[it.start : it.end].casefold() for it in part.words[0].filler}
        if part.kind in _ACTS and "give" in verbs and not (needs_range(part) or part.is_yours):
            raise part.refuse(
                "is given to nobody. Write 'Gain', or 'Range 1-2, Give an ally +2 Armor'."
            )


def _check_further_attack(attack: Part, before: list[Part], after: list[Part]) -> None:
    """A bonus or a special case would be played as an attack of its own, on any target."""
    hits = [part for part in before if part.kind == "damage"]
    if before and before[-1].kind == "or":
        return
    reach = after[0] if after and after[0].kind == "range" else None
    placed = reach and not reach.joint and reach.led_by("at", "from")
    plus = "+" in attack.typed or attack.text[: attack.start].casefold().endswith("plus ")
    # "1 Damage r2 + 1 Damage r4" is a list of two attacks.
    listed = attack.joint == "and" and reach and not reach.has("adjacent")
    if plus and (placed or (hits and not listed)):
        raise attack.refuse(_BONUS)
    if not hits:
        return
    if placed and attack.joint != "and" and before[-1].kind != "stop":
        raise attack.refuse(_SPECIAL_CASE)
    if reach and not reach.joint and reach.led_by("to") and reach.has("adjacent"):
        raise reach.refuse(
            "could be beside you or beside the first target, and a Range counts from you. "
            "For a second attack, write 'Range 1, 1 Damage'."
        )
    # A table of Damage by distance: "Range 1: 3 Damage, Range 2: 2 Damage".
    head = before[-1]
    if (
        head.kind == "range"
        and before[-2].kind != "or"
        and (head.joint or before[-2].kind == "stop")
    ):
        gap = attack.text[head.end : attack.start].strip()
        bracket = attack.text[: head.start].endswith("(") and ")" not in gap
        if head.led_by("at") or gap == ":" or bracket:
            raise head.refuse(_SPECIAL_CASE)


def _check_distance(reach: Part, before: list[Part]) -> None:
    earlier = [part.range for part in before if part.kind == "range" and part.range]
    if earlier and spelt(reach.text[reach.end :])[:2] in {("of", "it"), ("from", "it")}:
        raise reach.refuse("cannot be played: a Range counts from your own City.")
    if not reach.led_by("at", "from") or reach.range is None:
        return
    low, high = reach.range.low, reach.range.high
    single = (
        reach.has("number") and not reach.has("exactly") and not reach.has("up_to") and high > 1
    )
    if any(it.low <= high <= it.high for it in earlier) and (single or not _in_a_choice(before)):
        raise reach.refuse(_SPECIAL_CASE)
    if single and reach.typed.startswith("dist"):
        raise reach.refuse(
            f"could mean just there, or up to there. Write 'Range {high}-{high}' or "
            f"'Range {low}-{high}'."
        )


def _in_a_choice(before: list[Part]) -> bool:
    return any(part.kind in {"or", "either"} for part in before)


def _check_range_of_own_effect(reach: Part, before: list[Part], after: list[Part]) -> None:
    """In "Lay track within 2, 1 Damage" the Range was not meant for the Damage."""
    if not before or before[-1].kind not in _ACTS or needs_range(before[-1]):
        return
    placed = reach.led_by("at", "in") or reach.typed.startswith("within")
    loose = not reach.joint and (not after or bool(after[0].joint) or after[0].kind == "stop")
    beside = set(spelt(reach.text[before[-1].end : reach.start])) <= FILLER
    if placed and loose and beside:
        raise reach.refuse(
            "follows an effect that has no Range. Put it before the Damage, Push or gift."
        )


def _check_dice(charge: Part, before: list[Part]) -> None:
    if charge.has("die") and charge.has("one_die") and charge.amount != 1:
        raise charge.refuse("cannot be played: a Charge is on different dice or on one.")
    said = spelt(f"{charge.typed} {charge.marks.get('one_die', charge).typed}")
    which = "same" in said or ("different" in said and charge.amount == 1)
    earlier = any(part.kind in {"charge", "gain_die", "collect"} for part in before)
    if which and earlier and not _in_a_choice(before):
        raise charge.refuse(
            "cannot depend on an earlier die. Write 'Charge 2' or 'Charge 2 to one die'."
        )


def _check_bare_die(die: Part, before: list[Part]) -> None:
    if die.led_by("gain", "give") or not before:
        return
    colon = die.text[die.words[-1].end :].lstrip().startswith(":")
    if colon or (before[-1].kind in _ACTS - {"gain_die"} and not die.joint):
        raise die.refuse("could be a cost, a die that you have, or a new one. Write 'Gain a [1]'.")
