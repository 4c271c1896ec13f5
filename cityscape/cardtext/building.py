"""From a card's terms to its clauses. A text is read only if all its readings are the same card."""

from dataclasses import replace
from itertools import pairwise

from cityscape.cardtext import ranges, targets
from cityscape.cardtext.grammar import MOST_READINGS, Tree, qualifier, trees
from cityscape.cardtext.leaning import NEVER, Leans, fits, leanings
from cityscape.cardtext.readings import Choice, Readings, Run, effects_in, is_cost
from cityscape.cardtext.vocabulary import EFFECTS
from cityscape.effects.flow.either import Either
from cityscape.effects.parts.clause import Aimed, Clause, text_of
from cityscape.effects.parts.phrases import COST, Aim, Term
from cityscape.effects.parts.quantities import HALF_DICE, HALF_X, X, uses_x
from cityscape.errors import CardTextError

_ROUNDING = {"up": HALF_X, "down": HALF_DICE}


def clauses(terms: list[Term], start: str) -> tuple[Clause, ...]:
    """The clauses of a face or of a trigger."""
    cards: list[tuple[Clause, ...]] = []
    errors: list[CardTextError] = []
    leans = leanings(terms)
    doubts = [term for term, (back, ahead) in leans.items() if back == ahead == 0]
    for tree in trees(terms, leans, start):
        readings = Readings(_effects(tree, leans))
        for run in readings.of(tree):
            try:
                _check_costs(run, paid=False)
                cards.append(_built(run))
            except CardTextError as error:
                errors.append(error)
        doubts += readings.doubts
    if not cards:
        raise errors[0]
    for term in terms:
        if term.kind == "range":
            ranges.check_place(term)
    if errors or len({*cards}) > 1 or len(cards) > MOST_READINGS:
        first, *others = (f"'{text_of(card)}'" for card in dict.fromkeys(cards))
        advice = f"Write {first}, or {others[0]}" if others else f"If it means {first}, write that"
        raise (doubts or terms)[0].refuse(f"can be read in two ways. {advice}.")
    return cards[0]


def _effects(tree: Tree, leans: Leans) -> dict[Tree, Term]:
    """A term for each effect of a tree, with its qualifiers, its Range and its neighbours."""
    heads: dict[Tree, Term] = {}
    order: list[Term] = []

    def visit(node: Tree | Term) -> None:
        if isinstance(node, Term):
            order.append(node)
        elif node.rule in {"effect", "cost", "opener"}:
            heads[node] = _qualified(node, leans)
            for child in node.children:
                term = qualifier(child) if isinstance(child, Tree) else heads[node]
                order.extend([term] if term.kind == "range" or term is heads[node] else [])
        else:
            for child in node.children:
                visit(child)

    for child in tree.children:
        if isinstance(child, Tree) or child.kind not in {"arrow", "or", "times", "break"}:
            visit(child)
    _introduce(order)
    for effect in heads.values():
        targets.share_names(effect)
    if not ranges.paired(order):
        for first, second in pairwise(order[:]):
            for joined in (it for it in EFFECTS if it.joins and it.joins(first, second)):
                first.phrases, first.marks[second.kind] = joined, second
                order.remove(second)
        _introduce(order)
    ranges.give_ranges(order)
    for last, term in pairwise(it for it in order if it.kind != "range"):
        if term.joint == "/" and last.acts and term.acts:
            raise term.refuse("follows a '/'. Write 'or' for a choice, or a comma for both.")
    for term in order:
        if term.phrases.build:
            targets.aim(term)
    targets.check_gifts(order)
    return {node: term for node, term in heads.items() if term in order}


def _introduce(order: list[Term]) -> None:
    for at, term in enumerate(order):
        term.before, term.later = order[:at], order[at + 1 :]


def _qualified(effect: Tree, leans: Leans) -> Term:
    head = replace(next(it for it in effect.children if isinstance(it, Term)), marks={})
    for side in effect.trees():
        mark = qualifier(side)
        if not fits(mark, head) or leans[mark][side.rule == "before"] >= NEVER:
            usage = mark.phrases.usage
            raise mark.refuse(f"does not fit the effect beside it. It is used as in '{usage}'.")
        if mark.kind not in {"range", "times"}:
            # "Target adjacent enemy" names one City.
            if mark.kind in head.marks and head.marks[mark.kind].said != ("target",):
                raise mark.refuse("is said twice of one effect.")
            head.marks[mark.kind] = mark
    if where := head.marks.get("where"):
        if head.amount != X:
            raise where.refuse("needs an X before it.")
        head.amount = where.amount
    if (rounded := head.marks.get("rounded")) and _ROUNDING[rounded.said[-1]] != head.amount:
        raise rounded.refuse(
            "cannot be played: half X is rounded up, and half your dice are rounded down."
        )
    return head


def _uses_x(effect: Term) -> bool:
    amounts = [term.amount for term in (effect, *effect.marks.values()) if term.phrases.build]
    return effect.acts and any(uses_x(it or 0) for it in amounts)


def _check_costs(run: Run, paid: bool) -> None:
    """Every cost buys something, and every X has been paid."""
    for at, step in enumerate(run):
        if isinstance(step, Choice):
            for option in step.options:
                _check_costs(option, paid)
        elif _uses_x(step) and not paid:
            raise step.refuse("needs 'Spend X' before it.")
        elif is_cost(step) and (at + 1 == len(run) or is_cost(run[at + 1])):
            raise step.refuse("buys nothing. Put an effect after each cost: 'Spend 1: Charge 2'.")
        elif step.kind == COST and step.amount == X:
            if paid:
                raise step.refuse("is a second X. A card has one.")
            if not any(map(_uses_x, effects_in(run[at + 1 :]))):
                raise step.refuse("needs an effect that uses X after it, such as 'X Armor'.")
            paid = True


def _built(run: Run) -> tuple[Clause, ...]:
    built: list[Clause] = []
    for at, step in enumerate(run):
        if isinstance(step, Choice):
            optional = step.opener is not None and step.opener.has("may", "optional")
            built.append(Either(tuple(map(_built, step.options)), optional=optional))
            continue
        if step.same and not (built and isinstance(built[-1], Aimed)):
            raise step.refuse(targets.IN_EACH_OPTION)
        said = replace(step, gated=list(effects_in(run[at + 1 :])))
        if step.same and step.aim is not Aim.OPPONENT and isinstance(built[-1], Aimed):
            said.whom = built[-1].whom
        assert said.phrases.build is not None
        clause = said.phrases.build(said)
        if step.acts:
            clause = replace(clause, optional=step.has("may", "optional"))
        if isinstance(clause, Aimed):
            clause = replace(clause, whom=said.whom, same=said.same)
        built.append(clause)
    return tuple(built)
