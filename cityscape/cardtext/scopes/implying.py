"""Terms that a card implies and does not say, which are put in before its grammar is parsed."""

from dataclasses import replace

from cityscape.cardtext.nouns.conditions import DID
from cityscape.cardtext.nouns.time import IT, YOU, Moment, lasting
from cityscape.cardtext.scopes.context import has_party, is_about_it, points_back, synthetic
from cityscape.cardtext.scopes.heads import (
    CHOOSE,
    CROWD,
    END,
    HEADS,
    IF,
    MORE,
    OTHERWISE,
    PER,
    SPAN,
    WHEN,
)
from cityscape.cardtext.vocabulary import PHRASES, QUALIFIERS, TARGETS
from cityscape.effects.parts.conditions import Both, Compare, Relation
from cityscape.effects.parts.phrases import COST, Aim, Picked, Term
from cityscape.effects.parts.sets import Around, Cities

_AIMS = {Aim.CITY, Aim.OPPONENT}
_PAUSES = {"stop", "break"}
# Qualifiers that a condition can be about, as in "ignoring Armor if it has 3 or more".
_SWITCHES = {"no_armor", "no_terrain", "pushing"}


def completed(terms: list[Term]) -> list[Term]:
    """Before its scopes are found."""
    done: list[Term] = []
    terms = _arrows_last(terms)
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        last = done[-1] if done else None
        if term.kind in _SWITCHES and not term.bound and last is not None:
            apart = term.joint or last.kind in _PAUSES
            if last.phrases is IF or (
                apart and following and following.phrases is IF and not following.joint
            ):
                done.append(replace(synthetic(term, MORE), amends="qualify", joint=term.joint))
                term = replace(term, joint="", bound=True)
        if term.kind == "arrow" and last is not None:
            done = _gating_arrows(done)
        done.append(term)
        if term.kind == COST and term.said[-1] == "deal" and any(map(_is_otherwise, terms)):
            done.append(replace(synthetic(term, IF, DID), joint=","))  # "Spend 1. If you do,"
        if term.kind in {"when", "trigger"} and term.values[0].leads_on:
            done.append(synthetic(term, PHRASES["it"]))
    return done


def _arrows_last(terms: list[Term]) -> list[Term]:
    """Arrows are followed once the face is done, so a proviso may come after them."""
    places = [at for at, term in enumerate(terms) if term.kind == "arrow"]
    if not places:
        return terms
    before, arrows = terms[: places[0]], terms[places[0] : places[-1] + 1]
    rest = terms[places[-1] + 1 :]
    if not (before and rest and rest[0].phrases is IF and "." in arrows[-1].gap(rest[0])):
        return terms
    if before[-1].phrases in HEADS or any(it.phrases.build or it.phrases in HEADS for it in arrows):
        return terms
    return [*before, synthetic(rest[0], PHRASES["stop"]), *rest, *arrows]


def _is_otherwise(term: Term) -> bool:
    return term.phrases is OTHERWISE or (term.phrases is IF and term.values == (DID.denied(),))


def with_spans(terms: list[Term]) -> list[Term]:
    """ "This turn, Charge 1 whenever you deal Damage" has one moment, in two pieces."""
    for span in [it for it in terms if it.phrases is SPAN]:
        at = terms.index(span)
        stops = [n for n, it in enumerate(terms) if it.kind in _PAUSES]
        first = max((n for n in stops if n < at), default=0)
        sentence = terms[first : min((n for n in stops if n > at), default=len(terms))]
        heads = [it for it in sentence if it.phrases is WHEN]
        moment = lasting(heads[0].values[0], span.values[0]) if len(heads) == 1 else None
        if moment is None:
            raise span.refuse(
                "is how long a status lasts, and none is understood here. Write one such as "
                "'Target cannot Move on its next turn'."
            )
        heads[0].values = (moment,)
        terms = [it for it in terms if it is not span]
    return terms


def _gating_arrows(before: list[Term]) -> list[Term]:
    """ "If you are behind, (→)" ends the chain unless you are."""
    head = before[-1]
    opens = not before[:-1] or before[-2].kind in _PAUSES or head.joint
    asked = [it for it in before if it.phrases is IF]
    if head.phrases is OTHERWISE and len(asked) == 1:
        # "If you are ahead, +3 Armor. If not, (→)"
        at = before.index(asked[0]) + 1
        ending = replace(synthetic(head, PHRASES["end_chain"]), joint=",")
        rest = [it for it in before[at:-1] if it is not before[-2] or it.kind not in _PAUSES]
        return [*before[:at], *rest, ending] if any(it.acts for it in rest) else before
    if (
        head.phrases is not IF
        or not opens
        or (head.joint and before[-2].acts and "," not in head.text[head.end :])
    ):
        return before
    denied = replace(head, values=(head.values[0].denied(),))
    return [*before[:-1], denied, replace(synthetic(head, PHRASES["end_chain"]), joint=",")]


def with_choices(terms: list[Term]) -> list[Term]:
    """A card that asks about its target before it has one picks the target first."""
    aimed = False
    for at, term in enumerate(terms):
        ahead = terms[at + 1 :]
        if term.says("choose") and term.kind == "city":
            step = next((it for it in ahead if it.phrases not in QUALIFIERS), term)
            if step.phrases in HEADS or step.aim in {Aim.SELF, Aim.EITHER, Aim.HEX}:
                return [*terms[:at], synthetic(term, CHOOSE), replace(term, bound=True), *ahead]
        if term.phrases in HEADS:
            inside = _inside(ahead)
            names = [it for it in inside if it.phrases in TARGETS and points_back(it)]
            names += [it for it in inside if it.aim is Aim.GIFT and it.led_by("it")]
            if not aimed and not any(it.kind == "range" for it in terms):
                names += [it for it in inside if it.aim in _AIMS and not it.led_by("gain")]
            names += [it for it in inside if it.kind == "status" and it.values[0].subject == IT]
            found = _found(term) if term.phrases is IF and names else None
            if found and aimed and found.around is Around.YOU:
                raise names[0].refuse(
                    "could be the target, or the City of the condition. Say which."
                )
            if found and not aimed and not any(_names_anew(it) for it in inside):
                crowd = replace(synthetic(term, CROWD, Picked(found, 1)), said=("any",), bound=True)
                return [*terms[: at + 1], synthetic(term, CHOOSE), crowd, *ahead]
        if term.kind == "trigger" or term.phrases is WHEN:
            moment: Moment = term.values[0]
            late = term.phrases is WHEN and not has_party(moment) and names and not aimed
            if late and moment.subject == YOU:
                return [*terms[:at], *_chosen_first(term, ahead, inside)]
            if term.kind == "trigger" or moment.subject != IT:
                aimed |= has_party(moment)
                continue
        if term.phrases in HEADS and not aimed and is_about_it(term):
            if term.phrases is PER and any(
                it.aim in _AIMS or it.phrases in TARGETS for it in inside
            ):
                return terms
            return [*terms[:at], *_chosen_first(term, ahead, inside)]
        if _asks_alone(term, ahead) and not aimed:
            return [*terms[:at], replace(synthetic(term, CHOOSE), joint=term.joint), *terms[at:]]
        aimed |= term.aim in {*_AIMS, Aim.HEX} or term.phrases in TARGETS or term.kind == "pushing"
        aimed |= term.kind == "status" and term.values[0].subject not in (None, YOU)
    return terms


def _names_anew(term: Term) -> bool:
    return term.phrases in TARGETS and not points_back(term)


def _inside(ahead: list[Term]) -> list[Term]:
    depth = 0
    for at, term in enumerate(ahead):
        depth += (term.phrases in HEADS) - (term.phrases is END)
        if depth < 0:
            return ahead[:at]
    return ahead


def _asks_alone(effect: Term, ahead: list[Term]) -> bool:
    """As in "Range 1-3, gain Armor equal to the target's"."""
    own = effect.phrases.build and effect.aim in {Aim.SELF, Aim.GIFT} and effect.kind != COST
    return bool(own) and any(it.kind == "equal" and is_about_it(it) for it in ahead[:1])


def _found(head: Term) -> Cities | None:
    """The Cities of which a condition says that there is one."""
    asked = [head.values[0]]
    while isinstance(asked[-1], Both) and not asked[-1].either:
        asked[-1:] = [asked[-1].one, asked[-1].other]
    sets = [
        it.left
        for it in asked
        if isinstance(it, Compare) and (it.relation, it.right) == (Relation.AT_LEAST, 1)
        if isinstance(it.left, Cities) and not it.left.is_about_it()
    ]
    return sets[0] if len(sets) == 1 and not is_about_it(head) else None


def _chosen_first(head: Term, ahead: list[Term], inside: list[Term]) -> list[Term]:
    """The City that the first effect names is the one that is picked."""
    choose = replace(synthetic(head, CHOOSE), joint=head.joint)
    name = next((it for it in inside if it.phrases in TARGETS), None)
    if name is None or points_back(name):
        return [choose, head, *ahead]
    it = replace(name, phrases=PHRASES["it"], values=(), said=("it",))
    rest = [it if term is name else term for term in ahead]
    return [choose, replace(name, bound=True, joint=""), head, *rest]
