"""Which Range is whose. That goes by its place on the card, and not by the grammar's tree."""

from dataclasses import replace

from cityscape.cardtext.targets import names_in, needs_range
from cityscape.effects.parts.phrases import LARGEST, SPECIAL_CASE, Aim, Term
from cityscape.effects.parts.targets import Range


def paired(terms: list[Term]) -> dict[Term, Term]:
    """Each effect with its Range, if every one that needs a Range has its own beside it."""
    ranged = [term for term in terms if term.kind == "range" or needs_range(term)]
    pairs = list(zip(ranged[::2], ranged[1::2], strict=False))
    if len(ranged) % 2 or any(needs_range(a) == needs_range(b) for a, b in pairs):
        return {}
    return dict((b, a) if a.kind == "range" else (a, b) for a, b in pairs)


def give_ranges(terms: list[Term]) -> None:
    """A Range holds until the next one. Written after effects that have none, it is theirs."""
    effects, given = [term for term in terms if needs_range(term)], paired(terms)
    if not given:
        current: Term | None = None
        seen: list[Term] = []
        for term in terms:
            if term.kind == "range":
                current = term
                waiting = [effect for effect in seen if effect not in given]
                if not waiting and len(seen) == len(effects) > 1:
                    waiting = seen[-1:]
                given.update(dict.fromkeys(waiting, term))
            elif needs_range(term):
                seen.append(term)
                if current is not None:
                    given[term] = current
    for term in terms:
        if term.kind == "range":
            term.range = _range(term)
            if term not in given.values():
                raise term.refuse(
                    "is the Range of nothing. Add Damage, a Push or 'Give another City Charge 2'."
                )
    for effect in effects:
        reach = given.get(effect, effect)
        first = next((it for it in effects if given.get(it) is reach), effect)
        if reach.says("adjacent", "melee") and (first.aim is Aim.GIFT) != (effect.aim is Aim.GIFT):
            raise effect.refuse("needs a Range of its own, such as 'Range 1-3'.")
        if effect.has("line") and effect.phrases.moves and effect.amount not in {None, 1}:
            raise effect.marks["line"].refuse(
                "could be the way that it goes, or its Range. Write 'Range 4 in a line' first."
            )
        effect.range = replace(reach.reach(), line=reach.has("line") or effect.has("line"))


def _range(reach: Term) -> Range:
    numbers = [int(it) for word in reach.said for it in word.split("-") if it.isdecimal()] or [1]
    low, high = numbers[0] if numbers[1:] or reach.says("exactly", "only") else 1, numbers[-1]
    listed = numbers[1:] and (numbers[2:] or reach.says("or"))
    if not 1 <= low <= high <= LARGEST or (listed and numbers != [*range(low, high + 1)]):
        raise reach.refuse(f"is no Range. Write the nearest distance first, from 1 to {LARGEST}.")
    return Range(low, high)


def check_place(reach: Term) -> None:
    """Refuse a Range that reads as a condition, or as that of an effect which has none."""
    earlier = [term.reach() for term in reach.before if term.kind == "range"]
    high = reach.reach().high
    if earlier and reach.said[-1] == "it":
        raise reach.refuse("cannot be played: a Range counts from your own City.")
    if reach.led_by("at", "from"):
        bare = [word for word in reach.said if word not in {"of", "tile", "away"}]
        single = high > 1 and bare == ["range", str(high)]
        if any(it.low <= high <= it.high for it in earlier) and (single or not reach.in_a_choice):
            raise reach.refuse(SPECIAL_CASE)
        if single and reach.typed.startswith("dist"):
            raise reach.refuse(
                f"could mean just there, or up to there. Write 'Range {high}-{high}' or "
                f"'Range 1-{high}'."
            )
    for last in reach.before[-1:] if not reach.joint else ():
        if last.phrases.moves and needs_range(last) and _is_the_way(reach):
            raise reach.refuse(
                f"reads as where the City goes. Put the Range first, as in '{last.phrases.usage}'."
            )
    # In "Lay track within 2, 1 Damage" the Range was not meant for the Damage.
    follows = any(it.acts and not needs_range(it) for it in reach.before[-1:]) and not reach.joint
    placed = reach.led_by("at", "in") or reach.typed.startswith("within")
    for following in reach.later[:1] if follows and placed else ():
        named = any(name.start < reach.start for name in names_in(following))
        if (following.joint or following.kind == "stop") and not named:
            raise reach.refuse(
                "follows an effect that has no Range. Put it before the Damage, Push or gift."
            )


def _is_the_way(reach: Term) -> bool:
    """Whether it is worded as in "Push a City to Range 3" or "Push a City up to 2 tiles"."""
    if reach.says("range"):
        return reach.led_by("to")
    return reach.said[-1] == "tile" and not reach.lead
