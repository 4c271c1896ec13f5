"""The order in which a tree's effects are played: what each cost buys and each choice offers.

Where the wording leaves that open there are two readings, and ``doubts`` gets the term at fault.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product

from cityscape.cardtext.grammar import INSIDE_A_CHOICE, MOST_READINGS, TWO_OPTIONS, Tree
from cityscape.effects.parts.phrases import COST, Term

Run = tuple["Term | Choice", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple[Run, ...]
    opener: Term | None = None


def is_cost(step: Term | Choice) -> bool:
    return isinstance(step, Term) and step.kind == COST and not step.has("or_perish")


def effects_in(run: Run) -> Iterator[Term]:
    for step in run:
        if isinstance(step, Choice):
            yield from effects_in(sum(step.options, ()))
        else:
            yield step
            yield from effects_in(step.run + step.otherwise)


class Readings:
    """``heads`` has the term of each effect, cost and opener that is still a step of its own.

    Of a scope's own readings, the first is taken, or else the ``last``.
    """

    def __init__(self, heads: dict[Tree, Term], last: bool) -> None:
        self._heads = heads
        self._last = last
        self.doubts: list[Term] = []

    def of(self, card: Tree) -> list[Run]:
        sentences: list[list[Run]] = []
        for at, child in enumerate(card.children):
            if isinstance(child, Tree) and child.rule not in {"alone", "before"}:
                found = list(self._sentence(child))
                if child.rule == "either" and sentences and isinstance(card.children[at - 1], Tree):
                    found = [before + run for before in sentences.pop() for run in found]
                sentences.append(found)
        ways = islice(product(*sentences), MOST_READINGS + 1)
        return [run for way in ways for run in self._priced(sum(way, ()), way[-1] if way else ())]

    def _steps(self, run: Tree) -> tuple[Term, ...]:
        return tuple(self._step(step) for step in run.trees() if step in self._heads)

    def _step(self, tree: Tree) -> Term:
        if tree.rule != "scope":
            return self._heads[tree]
        return replace(self._heads[tree], run=self.of(tree)[-self._last])

    def _sentence(self, tree: Tree) -> Iterator[Run]:
        if tree.rule == "run":
            yield self._steps(tree)
            return
        opener = next((self._heads[it] for it in tree.trees("opener")), None)
        joiner = next((it for it in tree.children if isinstance(it, Term)), opener)
        options = [self._steps(run) for run in tree.trees("run")]
        for inner in tree.trees("inner"):
            for run in self._inner(inner, opener):
                yield from self._choices([*options, run], opener, joiner)
            return
        if opener and not opener.says("either"):
            options = _listed(options)
        if joiner and (
            len(options) < 2 or not all(any(not is_cost(it) for it in run) for run in options)
        ):
            raise joiner.refuse(TWO_OPTIONS)
        # One cost at the edge of a choice is the cost of all its options.
        first, last = options[0][0], options[-1][-1]
        one = sum(map(is_cost, sum(options, ()))) == 1
        if one and is_cost(last):
            if not _is_price(last):
                for run in self._choices([*options[:-1], options[-1][:-1]], opener, joiner):
                    yield (*run, last)
                if _stands_apart(last):
                    return
                self.doubts.append(last)
        elif one and is_cost(first) and not opener:
            yield from (
                (first, *run) for run in self._choices([options[0][1:], *options[1:]], None, joiner)
            )
            return
        yield from self._choices(options, opener, joiner)

    def _inner(self, inner: Tree, outer: Term | None) -> Iterator[Run]:
        """A choice that a cost buys, as the last option of another.

        A third option, a list or a cost at its end could belong to either choice.
        """
        paid, choice = inner.trees()
        cost, opener = self._heads[paid], self._heads[choice.trees("opener")[0]]
        plain = outer and outer.says("either") and opener.says("either") and is_cost(cost)
        ends = [step for run in choice.trees("run") for step in self._steps(run)[-1:]]
        if not plain or len(choice.trees("run", "inner")) > 2 or any(map(is_cost, ends)):
            raise opener.refuse(INSIDE_A_CHOICE)
        return ((cost, *run) for run in self._sentence(choice))

    def _choices(
        self, options: Sequence[Run], opener: Term | None, joiner: Term | None
    ) -> Iterator[Run]:
        for way in islice(product(*(self._priced(run) for run in options)), MOST_READINGS + 1):
            yield (Choice(way, opener),)
        if joiner and not opener and any(sum(not is_cost(it) for it in run) > 1 for run in options):
            self.doubts.append(joiner)
            yield _nearest(options)

    def _priced(self, run: Run, sentence: Run = ()) -> Iterator[Run]:
        """A cost buys what follows it. Written last, it is the cost of the whole run."""
        for at, cost in enumerate(run[1:-1], 1):
            if isinstance(cost, Term) and is_cost(cost) and _leans_back(cost):
                self.doubts.append(cost)
                yield from (run, (*run[: at - 1], cost, run[at - 1], *run[at + 1 :]))
                return
        if len(run) < 2 or not isinstance(cost := run[-1], Term) or not is_cost(cost):
            yield run
        elif _is_price(cost):
            at = len(run) - 2
            while at and isinstance(step := run[at], Term) and _goes_on(step, cost):
                at -= 1
            yield (*run[:at], cost, *run[at:-1])
        elif sentence and any(map(is_cost, run[:-1])):
            raise cost.refuse("is last, after another cost. Put each cost before what it buys.")
        else:
            yield (cost, *run[:-1])
            if len(sentence) > 1 and _could_be_of_the_last(cost, run, sentence):
                self.doubts.append(cost)
                yield (*run[:-2], cost, run[-2])


def _listed(options: list[tuple[Term, ...]]) -> list[tuple[Term, ...]]:
    """After "Choose one" a new line starts an option too, or else a comma does."""
    by_line = len({term.row for run in options for term in run}) > 1
    listed: list[tuple[Term, ...]] = []
    for run in options:
        listed.append(run[:1])
        for last, term in pairwise(run):
            bought = is_cost(last) and (len(listed[-1]) == 1 or not by_line)
            if not bought and (term.row > last.row if by_line else "and" not in _joints(term)):
                listed.append(())
            listed[-1] += (term,)
    return listed


def _nearest(options: Sequence[Run]) -> Run:
    """The reading in which each "or" joins only the effects beside it."""
    steps: list[Term | Choice] = list(options[0])
    for run in options[1:]:
        last, size = steps.pop(), 1 + is_cost(run[0])
        earlier = last.options if isinstance(last, Choice) else ((last,),)
        steps += [Choice((*earlier, run[:size])), *run[size:]]
    return tuple(steps)


def _joints(effect: Term) -> set[str]:
    """What stands between an effect and the one before it."""
    leading = [mark for mark in effect.marks.values() if mark.start < effect.start]
    leading += [term for term in effect.before[-1:] if term.kind == "range"]
    return {term.joint for term in (effect, *leading)}


def _goes_on(effect: Term, cost: Term) -> bool:
    """Whether a price after it is for the effect before it too."""
    parted = "," in _joints(effect) or any(it.kind == "stop" for it in effect.before[-1:])
    return not parted and not _has_a_price(effect, cost)


def _has_a_price(step: Term | Choice, cost: Term) -> bool:
    """Develop has one of its own, which is why it shares a qualifier with costs."""
    return isinstance(step, Term) and bool({*step.phrases.qualifiers} & {*cost.phrases.qualifiers})


def _is_price(cost: Term) -> bool:
    """ "For 2" is the price of the effect beside it, and not of those before."""
    apart = cost.joint or any(it.kind == "range" and it.joint for it in cost.before[-1:])
    return cost.led_by("for") and not cost.says("spend") and not apart


def _stands_apart(cost: Term) -> bool:
    return cost.text[: cost.start].rstrip(" ").removesuffix("for").rstrip(" ").endswith((",", "\n"))


def _leans_back(cost: Term) -> bool:
    """Whether a cost between two effects may be for the first: "Charge 3 costs 2, Move 1"."""
    end = max(term.end for term in (cost, *cost.marks.values()) if term.kind != "takeover")
    rest = cost.text[end:].lstrip(" ")
    if rest.startswith(")"):
        return not rest[1:].lstrip().startswith(":")
    attached = not (cost.joint or cost.marks or cost.before[-1].kind == "stop")
    return rest.startswith((",", ";", ".", "\n")) and (attached or cost.typed.startswith("cost"))


def _could_be_of_the_last(cost: Term, run: Run, sentence: Run) -> bool:
    """Whether a cost written last may be for the last effect alone."""
    earlier, last = list(effects_in(run[: -len(sentence)])), run[-2]
    if earlier and earlier[-1].row < next(effects_in(sentence)).row:
        return True
    return (bool(earlier) or _has_a_price(last, cost)) and not _stands_apart(cost)
