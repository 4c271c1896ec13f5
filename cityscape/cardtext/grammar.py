"""The grammar of card text. Its terminals are the phrases of the effects and their qualifiers.

Commas are optional, so the grammar is ambiguous: a qualifier between two effects could belong to
either. Earley's parser finds every tree, and those that strain the wording least are kept.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from cityscape.cardtext.leaning import MISFIT, Leans, fits
from cityscape.cardtext.scopes.heads import HEADS
from cityscape.cardtext.vocabulary import EFFECTS, QUALIFIERS
from cityscape.effects.parts.phrases import COST, Term
from cityscape.errors import CardTextError

if TYPE_CHECKING:
    from lark import Lark

# EFFECT is any phrase of any effect, and QUALIFIER any target, Range or qualifier of one. Which
# fits which is their own to say. A rule that starts with "_" leaves no node in the tree.
# A HEAD is an "if" or the like, which ``scopes.bracketing`` has put first and given an END.
# What a cost buys is settled in ``readings``, since it may be written before, after or between.
GRAMMAR = """
face: _side+ | _side* _text _side*
ability: TRIGGER _text?
_side: ARROW (OR ARROW)* | TIMES

_text: _sentence | _text (STOP | BREAK) _sentence
_sentence: run | choice | run? either | alone
choice: run (OR run)+
either: opener run (OR run)* (OR inner)?
inner: cost either
run: (effect | cost | scope)+
scope: before* HEAD _text END

effect: before* EFFECT after*
cost: before* SPEND after*
opener: before* EITHER
before: (QUALIFIER | RANGE) BREAK?
after: BREAK? (QUALIFIER | RANGE) | TIMES
alone: RANGE | NOTHING

%declare EFFECT SPEND QUALIFIER RANGE TRIGGER EITHER OR STOP BREAK ARROW TIMES NOTHING HEAD END
"""
INSIDE_A_CHOICE = "starts a choice inside a choice. End the first with ';'."
TWO_OPTIONS = "needs two options, with 'or' between them."
STANDS_ALONE = "stands alone. For an effect that can be declined, write 'may'."
MOST_READINGS = 8
_MOST_TERMS, _MOST_LINES = 200, 20


@dataclass(frozen=True, eq=False)
class Tree:
    rule: str
    children: tuple[Tree | Term, ...]

    def terms(self) -> Iterator[Term]:
        for child in self.children:
            yield from child.terms() if isinstance(child, Tree) else [child]

    def trees(self, *rules: str) -> list[Tree]:
        """Its children that are trees, or only those of some rules."""
        return [
            it for it in self.children if isinstance(it, Tree) and it.rule in (rules or [it.rule])
        ]


Children = tuple[Tree | Term, ...]


@cache
def _parser() -> Lark:
    from lark import Lark, Token
    from lark.lexer import Lexer

    class Fed(Lexer):
        """The text is already cut into terms, and is given as their names."""

        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, names: Any) -> Iterator[Token]:  # type: ignore[override]
            return (Token(name, at) for at, name in enumerate(names.upper().split()))

    return Lark(GRAMMAR, lexer=Fed, ambiguity="forest", start=["face", "ability"])


@lru_cache(maxsize=1024)
def _forest(terminals: str, start: str) -> object:
    """Earley's parser is most of the time that a card takes, and most cards share a few shapes."""
    return _parser().parse(terminals, start)


def _terminal(term: Term) -> str:
    if term.kind in {COST, "range"}:
        return term.kind
    groups = {"effect": EFFECTS, "qualifier": QUALIFIERS, "head": HEADS}
    return next((name for name, group in groups.items() if term.phrases in group), term.kind)


def trees(terms: list[Term], leans: Leans, start: str) -> list[Tree]:
    """The least strained trees of a face or of an ability that has a trigger."""
    from lark import UnexpectedInput

    if len(terms) > _MOST_TERMS or sum(term.kind == "break" for term in terms) >= _MOST_LINES:
        raise terms[-1].refuse(f"is past the limit: {_MOST_TERMS} phrases on {_MOST_LINES} lines.")
    try:
        forest = _forest(" ".join(map(_terminal, terms)), start)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        at = token.value if token is not None and isinstance(token.value, int) else len(terms)
        raise _unexpected(terms, at) from None

    def strain(tree: Tree) -> int:
        if tree.rule == "alone":  # A Range belongs with an effect, though not over a line break.
            return 2
        if tree.rule in {"before", "after"}:
            return 3 * any(term.kind == "break" for term in tree.terms())
        if tree.rule not in {"effect", "cost", "opener", "scope"}:
            return 0
        head = next(it for it in tree.children if isinstance(it, Term))
        marks = [(it.rule == "before", qualifier(it)) for it in tree.trees("before", "after")]
        # A Range goes wherever the qualifiers beyond it go.
        outer = [mark for leads, mark in marks[:1] if leads]
        outer += [mark for leads, mark in marks[-1:] if not leads]
        return sum(
            leans[mark][leads] + MISFIT * (not fits(mark, head))
            for leads, mark in marks
            if mark.kind != "range" or mark in outer
        )

    @cache
    def best(node: Any) -> tuple[int, tuple[Children, ...]]:
        """The least strain under a node of the forest, and the children that have it."""
        if node is None:
            return 0, ((),)
        if hasattr(node, "token"):
            return 0, ((terms[node.token.value],),)
        found: list[tuple[int, Children]] = []
        for packed in node:
            (first, lefts), (second, rights) = best(packed.left), best(packed.right)
            for children in (left + right for left in lefts for right in rights):
                if node.is_intermediate or node.s.name.startswith("_"):
                    found.append((first + second, children))
                else:
                    tree = Tree(str(node.s.name), children)
                    found.append((first + second + strain(tree), (tree,)))
        least = min(cost for cost, _ in found)
        # One more than can be compared, so that the caller knows when some were left out.
        return least, tuple(it for cost, it in found if cost == least)[: MOST_READINGS + 1]

    return [tree for (tree,) in best(forest)[1] if isinstance(tree, Tree)]


def qualifier(mark: Tree) -> Term:
    """The term of a ``before`` or an ``after``."""
    return next(term for term in mark.terms() if term.kind != "break")


def _unexpected(terms: list[Term], at: int) -> CardTextError:
    """Point at the term that was left unfinished, or else at the one that cannot come next."""
    last, term = terms[max(at - 1, 0)], terms[min(at, len(terms) - 1)]
    if last.kind == "arrow" or (term.kind == "arrow" and last.phrases.build):
        arrow = last if last.kind == "arrow" else term
        return arrow.refuse("is an arrow among the effects. Write the arrows together, last.")
    if term.kind == "either" and any(it.kind in {"either", "or"} for it in terms[:at]):
        return term.refuse(INSIDE_A_CHOICE)
    for it in (last, term):
        if it.kind in {"or", "either"}:
            return it.refuse(TWO_OPTIONS)
    if "nothing" in {last.kind, term.kind}:
        blank = last if last.kind == "nothing" else term
        return blank.refuse(STANDS_ALONE)
    it = last if last.phrases in QUALIFIERS else term
    return it.refuse(f"needs an effect that it fits. It is used as in '{it.phrases.usage}'.")
