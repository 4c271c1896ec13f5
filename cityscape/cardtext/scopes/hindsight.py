"""Words in the past tense, as in "3 Damage. If it had Armor, Charge 2", look before the effect."""

import re
from dataclasses import replace

from cityscape.cardtext.readings import Choice, is_cost
from cityscape.cardtext.scopes.context import crowd_of, earlier, is_about_it, is_aimed, moment_of
from cityscape.cardtext.scopes.heads import CHOOSE, IF
from cityscape.effects.parts.measures import Deed, Has, Showing, Stat
from cityscape.effects.parts.phrases import Picked, Term
from cityscape.effects.parts.quantities import parts_of
from cityscape.effects.parts.sets import Around, Cities, Hexes
from cityscape.table.abilities import When

_PAST = re.compile(r"(?i)\b(had|hadn't|was|wasn't|were|weren't)\b")
_THEN_HAD = re.compile(r"(?i)\s+(that\s+)?((it|you|they)\s+)?had\b")
_CHANGE_A_DIE = {"reroll", "flip", "set_die", "raise_die", "raise_or_lower", "double_die"}
_TOO_LATE = (
    "asks how things stood before, which is no longer known. Put it before the effect, or write "
    "it in the present tense for how they stand now."
)


def in_order(steps: list[Term | Choice], step: Term) -> None:
    """Add the step. If it looks back past the effect before it, it goes round that effect."""
    past = _looking_back(step)
    if past is None:
        steps.append(step)
        return
    model = steps.pop() if steps else None
    if step.phrases is not IF or not isinstance(model, Term) or not _goes_round(step, model):
        raise past.refuse(_TOO_LATE)
    if is_about_it(step) and not model.same:
        model = picked_first(steps, model)
    steps.append(replace(step, run=(model, *step.run), otherwise=(model, *step.otherwise)))


def picked_first(steps: list[Term | Choice], effect: Term) -> Term:
    """Add a step that only picks the effect's target, and give the effect on that target."""
    steps.append(replace(effect, phrases=CHOOSE, amount=None))
    marks = {kind: it for kind, it in effect.marks.items() if kind != "crowd"}
    return replace(effect, same=True, marks=marks)


def check_count(head: Term) -> None:
    """A count can look back only as a bonus, which is worked out before its effect."""
    if _looking_back(head) and not all(isinstance(it, Term) and it.amends for it in head.run):
        raise head.refuse(_TOO_LATE)


def _done(step: Term) -> list[Term]:
    return [it for it in earlier(step) if it.acts and not is_cost(it)]


def _looking_back(step: Term) -> Term | None:
    """The words that ask how things stood before something happened."""
    past = next((it for it in (step, *step.marks.values()) if _is_past(it)), None)
    if past is None:
        return None
    parts = [*_parts(step), *_parts(past)]
    of_a_die = any(isinstance(it, Deed) and it.when is When.SETS_DIE for it in parts)
    if of_a_die and any(it.kind in _CHANGE_A_DIE for it in _done(step)):
        raise past.refuse("could mean the old number or the new. Write 'If it now shows'.")
    return past if _is_a_state(parts) and (_done(step) or moment_of(step)) else None


def _is_past(term: Term) -> bool:
    """A term's own text stops short of the small words at its end, such as "it had"."""
    return bool(_PAST.search(term.typed) or _THEN_HAD.match(term.text, term.end))


def _goes_round(head: Term, model: Term) -> bool:
    if [it.start for it in _done(head)] != [model.start] or moment_of(head):
        return False
    if any(getattr(it, "around", None) is Around.THERE for it in _parts(head)):
        return False
    crowd = crowd_of(model)
    if model.is_price or model.has("may", "optional") or (crowd and crowd.most != 1):
        return False
    return is_aimed(model) or not is_about_it(head)


def _parts(term: Term) -> list[object]:
    values = [it.among if isinstance(it, Picked) else it for it in term.values]
    return [*parts_of((term.amount, *values))]


def _is_a_state(parts: list[object]) -> bool:
    """Whether the words are of how things stand, and not of what somebody did."""
    if any(isinstance(it, Deed) or (isinstance(it, Cities) and it.reached) for it in parts):
        return False
    return any(
        isinstance(it, Showing)
        or (isinstance(it, Hexes | Cities) and it.around is not Around.LEFT)
        or (isinstance(it, Has) and it.stat not in (Stat.DID, Stat.ROUND))
        for it in parts
    )
