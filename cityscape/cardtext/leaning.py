"""Which effect a qualifier belongs to: those that it fits, and how its wording leans."""

from cityscape.cardtext.scopes.heads import HEADS, MORE
from cityscape.cardtext.vocabulary import QUALIFIERS, TARGETS
from cityscape.effects.parts.phrases import Aim, Term

# How much a reading strains the wording.
_PLAIN, _AWKWARD, NEVER, MISFIT = 0, 10, 1000, 100_000
_BACK, _AHEAD, _BOTH = (_PLAIN, _AWKWARD), (_AWKWARD, _PLAIN), (_PLAIN, _PLAIN)
_ONLY_BACK, _ONLY_AHEAD = (_PLAIN, NEVER), (NEVER, _PLAIN)

Leans = dict[Term, tuple[int, int]]

_MOST_IN_A_ROW = 24
_PLACED = ("to", "on", "at", "from", "give")
_FOR_ANY = {"range", "times", "may", "optional", "instead", "again", "anew"}
_FOR_AIM = {
    Aim.SELF: set[str](),
    Aim.HEX: {"line"},
    Aim.CITY: {"city", "it", "crowd", "line"},
    Aim.OPPONENT: {"city", "it", "crowd", "line", "self"},
    Aim.GIFT: {"city", "it", "crowd", "both", "self"},
    Aim.EITHER: {"city", "it", "crowd", "self"},
}
_FOR_AMOUNTS = {"rounded", "where", "equal", "offset", "at_most", "at_least"}


def fits(qualifier: Term, effect: Term) -> bool:
    if effect.phrases in HEADS:
        return qualifier.kind == "range"
    counted = qualifier.kind in _FOR_AMOUNTS and (effect.amount is not None or effect.phrases.moves)
    known = _FOR_ANY | _FOR_AIM[Aim.OPPONENT if effect.phrases is MORE else effect.aim]
    if is_an_actor(qualifier) and effect.aim is Aim.SELF:
        return effect.acts and qualifier.start < effect.start
    leans = effect.phrases is MORE and qualifier.kind in {"no_armor", "no_terrain", "pushing"}
    fitting = qualifier.kind in known or qualifier.phrases in effect.phrases.qualifiers
    return counted or leans or fitting


def is_an_actor(name: Term) -> bool:
    """An ally can carry out an effect: "Your ally may Move 1"."""
    acts = name.lead[-1:] == ("your",) or "may" in name.text[name.end :].casefold().split()[:5]
    named = name.kind == "both" or (name.kind == "city" and acts)
    return named and name.says("ally") and not name.led_by("to", "on", "at", "from")


def is_helper(name: Term) -> bool:
    """Whether a target is worded as one that gets a gift."""
    return name.kind == "both" or name.says("another", "other", "allied", "friendly", "ally")


def leanings(terms: list[Term]) -> Leans:
    """For each qualifier, the strain of giving it to the effect before it and to the one after."""
    terms = [term for term in terms if term.kind != "break"]
    heads = [at for at, it in enumerate(terms) if it.phrases not in QUALIFIERS]
    leans: Leans = {}
    for at, term in enumerate(terms):
        if term.kind == "times":
            leans[term] = (1, 1)
        elif term.phrases in QUALIFIERS:
            first = max((head for head in heads if head < at), default=at)
            last = min((head for head in heads if head > at), default=at)
            if at - first > _MOST_IN_A_ROW:
                raise term.refuse("follows too many qualifiers in a row. Say each one once.")
            leans[term] = _leaning(terms[first : at + 1], terms[at : last + 1])
    return leans


def _leaning(behind: list[Term], ahead: list[Term]) -> tuple[int, int]:
    """``behind`` runs from the effect before to the qualifier, and ``ahead`` on to the next."""
    qualifier, last, following = ahead[0], behind[0], ahead[-1]
    if qualifier.kind == "range":  # Its place says whose it is, so either tree will do.
        return (1, 0) if qualifier.joint else (0, 1)
    if qualifier.bound or qualifier.phrases.leads:
        return _ONLY_BACK if qualifier.bound else _ONLY_AHEAD
    # Whether nothing parts it from the effect on that side.
    held = bool(last.phrases.build) and not any(term.joint for term in behind[1:])
    holds = bool(following.phrases.build) and not any(term.joint for term in ahead[1:])
    if qualifier.kind == "instead" and holds and not held:
        return _AHEAD
    if qualifier.kind == "crowd" and qualifier.joint and holds and not qualifier.led_by(*_PLACED):
        return _ONLY_AHEAD
    if qualifier.phrases in TARGETS:
        if qualifier.led_by("give") or qualifier.says("choose"):
            return _AHEAD if held or not following.phrases.build else _ONLY_AHEAD
        free = stands_free(qualifier, behind[max(len(behind) - 2, 0)])
        if holds and free and (not held or following.led_by("gain")):
            return _AHEAD if held else _ONLY_AHEAD
        gifts = held and holds and following.aim is Aim.GIFT
        if qualifier.kind == "both" and qualifier.led_by("to", "for"):
            return _BOTH if gifts else _BACK
        if last.aim is Aim.GIFT and not is_helper(qualifier) and not held:
            return _AHEAD
        if is_helper(qualifier) and not qualifier.led_by("to", "for"):
            if qualifier.joint or following.joint:
                return _AHEAD if qualifier.joint else _ONLY_BACK if held else _BACK
            if gifts and last.aim in {Aim.GIFT, Aim.CITY}:
                return _BOTH
            return _BACK if last.aim is Aim.CITY else _AHEAD
    gap = qualifier.text[qualifier.end : following.start]
    adjective = qualifier.said[0] in qualifier.phrases.opens.split() and not following.joint
    if qualifier.joint and not {*gap} & {*",;.()[]|\n"} and (adjective or gap.strip()[-1:] == ":"):
        return _AHEAD
    return _ONLY_BACK if held and not holds else _BACK


def stands_free(name: Term, before: Term) -> bool:
    """Whether a target could be who acts, as in "the target moves 1": no "to" governs it."""
    governed = before.kind == "range" and not name.joint and before.led_by(*_PLACED)
    placed = governed or name.led_by(*_PLACED, "for")
    return not (placed or name.kind == "it" or name.says("choose"))
