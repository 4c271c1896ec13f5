"""From a moment to a trigger, and from a changed rule to a status."""

from dataclasses import replace
from functools import reduce

from cityscape.cardtext.nouns.changes import Change
from cityscape.cardtext.nouns.conditions import is_among, sized, some
from cityscape.cardtext.nouns.time import IT, YOU, Moment, happened_on
from cityscape.cardtext.scopes.amending import mentions_it
from cityscape.cardtext.scopes.context import has_party, has_target
from cityscape.effects.flow.conditional import If
from cityscape.effects.flow.lasting import Lasting, Span, Until, is_harmful
from cityscape.effects.flow.limit import Limit
from cityscape.effects.parts.abilities import Modifier, Trigger
from cityscape.effects.parts.clause import Clause, rolls_again
from cityscape.effects.parts.conditions import Both, Compare, Condition
from cityscape.effects.parts.measures import COUNTED, Deed, Window
from cityscape.effects.parts.phrases import Picked, Term
from cityscape.effects.parts.sets import HERE, Around, Cities
from cityscape.effects.parts.targets import ANYWHERE, Whom
from cityscape.table.abilities import Trait, When

# These are set as a game or a turn begins, so a status for the rest of that would do nothing.
_TOO_LATE = {Trait.NO_GENERATE, Trait.NO_SURVEY, Trait.NO_ROLL, Trait.MORE_SURVEYS, Trait.GENERATE}
_TOO_LATE |= {Trait.KEEPS_ARMOR}
# These matter in the turns of others.
_DEFENSIVE = {
    *(Trait.INCOMING_RANGE, Trait.DAMAGE_TAKEN, Trait.ATTACK_DAMAGE_TAKEN, Trait.COVER),
    *(Trait.CRASH_DAMAGE_TAKEN, Trait.UNPUSHABLE, Trait.UNPULLABLE, Trait.UNMOVABLE),
    *(
        Trait.UNTARGETABLE,
        Trait.KEEPS_TILES,
        Trait.HOLDS_TILES,
        Trait.GUARDS,
        Trait.LOSES_HIGHEST,
        Trait.KEEPS_DICE,
        Trait.TILE_PRICE,
        Trait.SURVIVES,
    ),
    *(Trait.HALF_TAKEN, Trait.HALF_ATTACK_TAKEN, Trait.MOST_TAKEN),
}


def trigger(head: Term, clauses: tuple[Clause, ...]) -> Trigger:
    """What narrows its moment becomes a condition."""
    moment: Moment = head.values[0]
    what, watches = moment.what, moment.subject if isinstance(moment.subject, Picked) else None
    if rolls_again(clauses):
        raise head.refuse("cannot roll again, which belongs on a face.")
    narrowed: list[Condition | None] = [moment.condition] if moment.condition else []
    if what.size:
        counted = what.when in COUNTED
        narrowed.append(sized(what.size, Deed(False, what.when, Window.CARD)) if counted else None)
    if what.where:
        narrowed.append(some(happened_on(what.where)))
    other = what.other and replace(what.other, reached=None)
    if other and other != Cities():
        if moment.subject != YOU and other != Cities(other.whom):
            narrowed.append(None)
        elif moment.subject == YOU:
            narrowed += [is_among(other)] * (other != Cities(other.whom))
            narrowed += [Compare(Cities(other.whom, HERE, Around.IT))] * (
                other.whom is not Whom.ANY
            )
    also = what.also
    if None in narrowed or (also and (narrowed or also != type(also)(also.when))):
        raise head.refuse("says more than a trigger can. Put the rest after it, with 'if'.")
    if moment.often:
        clauses = (Limit(moment.often), *clauses)
    if narrowed:
        clauses = (If(reduce(Both, filter(None, narrowed)), clauses),)
    cities = replace(watches.among, reached=None) if watches else None
    return Trigger(what.when, clauses, cities, also.when if also else None)


def delayed(head: Term, clauses: tuple[Clause, ...]) -> Lasting:
    """A trigger with an end."""
    moment: Moment = head.values[0]
    if moment.span is None:
        raise head.refuse(
            "needs an end, such as 'Until your next turn'. With"
            " none it belongs in a City's ability."
        )
    own, span = moment.subject != IT, moment.span
    if moment.what.when in {When.START_OF_TURN, When.END_OF_TURN} and span.until is Until.END:
        span = replace(span, until=Until.DURING)
    if not own and not has_target(head):
        raise head.refuse("names no City. Start with one, as in 'Range 1-3, Target takes'.")
    keeps = own and head.keeps_target and not has_party(moment) and any(map(mentions_it, head.run))
    made = Lasting(trigger(head, clauses), _for_holder(span, own), keeps_target=keeps)
    return made if own else replace(made, range=ANYWHERE, same=True)


def _for_holder(span: Span, own: bool) -> Span:
    """ "For 2 turns" is two whole rounds for your own City, and two of its turns for another."""
    if own and span.of_it and span.until is Until.END:
        span = replace(span, until=Until.START)
    timeless = span.until in {Until.THIS_TURN, Until.ROUND, Until.GAME}
    return replace(span, of_it=False) if own or timeless else span


def statuses(said: Term) -> list[Lasting]:
    """One for each modifier. Those after the first are for the same City."""
    change: Change = said.values[0]
    assert change.span is not None
    own = said.range is None
    span = _for_holder(change.span, own)
    found: list[Lasting] = []
    for modifier in change.modifiers:
        if change.subject is None and own and has_target(said) and is_harmful(modifier):
            raise said.refuse("could be for you or for the target. Start with 'You' or 'It'.")
        _check(said, modifier, span, own)
        same = not own and (said.same or bool(found))
        found.append(Lasting(modifier, span, said.range, whom=said.whom, same=same))
    return found


def _check(said: Term, modifier: Modifier, span: Span, own: bool) -> None:
    trait, before_its_turn = modifier.trait, span.until is Until.START and span.turns == 1
    if trait in {Trait.REROLLS, Trait.OWN_REROLLS}:
        raise said.refuse("cannot be a status, since Rerolls are counted out as a game begins.")
    if own and span.until is Until.DURING and trait in _DEFENSIVE:
        raise said.refuse(
            "would hold only in your own turn. For the opponents', write 'until your next turn'."
        )
    ends_early = span.until is Until.THIS_TURN or (before_its_turn and (own or span.of_it))
    own_turn_only = trait not in _DEFENSIVE and trait not in {Trait.NO_ARMOR, Trait.NO_CHARGE}
    opponent = not own and is_harmful(modifier) and said.whom is not Whom.ALLY
    if ends_early and (trait in _TOO_LATE or (opponent and own_turn_only)):
        whose = "your" if own else "its"
        raise said.refuse(f"would end before it could matter. Write 'on {whose} next turn'.")
