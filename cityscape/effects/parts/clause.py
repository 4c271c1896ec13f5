"""What every clause of a card must answer. A clause never changes, and knows no ruleset."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.course import Course
from cityscape.effects.parts.performing import perform
from cityscape.effects.parts.profile import ANY_AMOUNT, ROLES, Guess, Profile
from cityscape.effects.parts.quantities import Quantity, hexes, parts_of
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.targets import ANYWHERE, Range, Whom
from cityscape.effects.parts.tasks import ClauseTask, EffectTask
from cityscape.table.actions import HARM, HELP, RAM, Action, Offer, first, verb_of
from cityscape.table.position import City, Position

# Everyday verbs lose their capital in the middle of a sentence. The game's terms keep theirs.
_EVERYDAY: Final = ("Gain ", "Give ", "Lay ", "Refresh ", "Remove ")
_ONE: Final = {Whom.ANY: "another City", Whom.ALLY: "one ally", Whom.OPPONENT: "one opponent"}


@dataclass(frozen=True)
class Clause:
    """One part of a card. It is ``optional`` when the card says "may".

    Most clauses are an `Effect`. The others, a cost and a choice, decide which effects happen.
    """

    optional: bool = field(default=False, kw_only=True)

    def text(self) -> str:
        """In the glossary's notation, without its Range and its "may". It must parse back.

        A clause need have none. A card that holds such a clause is known by its wording alone.
        """
        return ""

    @abstractmethod
    def explanation(self) -> str:
        """How it is played, as a plain command that leaves nothing to the notation."""
        raise NotImplementedError

    @abstractmethod
    def profile(self, guess: Guess) -> Profile:
        raise NotImplementedError

    @abstractmethod
    def task(self, then: ClauseTask | None) -> ClauseTask:
        """Its place on the agenda, before the rest of its run."""
        raise NotImplementedError

    def in_words(self) -> str:
        return "you may " * self.optional + self.explanation()

    def runs(self) -> "tuple[tuple[Clause, ...], ...]":
        """The runs of clauses inside it."""
        return ()

    def printed_range(self) -> Range | None:
        found: Range | None = getattr(self, "range", None)
        return found

    def optional_text(self) -> str:
        text = self.text()
        return f"You may {text[0].lower() + text[1:] if text.startswith(_EVERYDAY) else text}"

    def joint(self) -> str:
        """What a card prints between it and the next clause."""
        return ", "

    def text_after(self, last: "Clause | None", alone: bool) -> str:
        """All that it adds to a card. It is ``alone`` if nothing but a cost is printed with it."""
        text, reach = "" if last is None else last.joint(), self.printed_range()
        if reach is not None and (last is None or reach != last.printed_range()):
            text += f"{reach.text()}, "
        return text + (self.optional_text() if self.optional else self.text())

    def text_as_option_after(self, last: "Clause") -> str:
        """Words that keep it apart from the option before it."""
        return ""

    def follow(self, course: Course) -> list[Course]:
        """Play it for the odds. If there is a choice, give a clone of the course for each way."""
        perform(course, self)
        return []


@dataclass(frozen=True)
class Effect(Clause):
    """A clause that does something on the table. Its owner picks one of its choices.

    It writes `choices`, or `choices_on` if it reaches another City.
    """

    def choices(self, position: Position, city: City) -> list[Action]:
        """A new list of the ways to resolve it on no other City."""
        return []

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        """The ways to resolve it on a City that it reaches."""
        return []

    def further(self, position: Position, city: City, last: Action) -> list[Action]:
        """The ways to go on, if `resolve` has scheduled its `sequel` to the action ``last``."""
        return []

    @abstractmethod
    def resolve(self, position: Position, city: City, action: Action) -> None:
        raise NotImplementedError

    @abstractmethod
    def offer(self, position: Position, city: City, action: Action) -> Offer:
        """One of its choices, as a person reads it. Saved games hold these words."""
        raise NotImplementedError

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return EffectTask(self, then)

    def is_possible(self, position: Position, city: City) -> bool:
        """Whether it could do something with no other City, once its cost is paid."""
        return len(self.choices(position, city)) > 0

    def is_payable(self, position: Position, city: City) -> bool:
        """As a price: whether it can be done in full."""
        return self.is_possible(position, city)

    def could_pay(self, course: Course) -> bool:
        """The same for the odds, which take a price as payable unless they count what pays it."""
        return True

    def is_unwelcome(self, position: Position, city: City, action: Action) -> bool:
        """Nobody is forced to harm an ally, or to help an opponent."""
        verb = verb_of(action)
        if verb in (HARM, RAM, HELP):
            return (position.cities[first(action)].seat == city.seat) != (verb == HELP)
        return False

    def is_move_or_attack(self) -> bool:
        """Whether the setting ``optional_effects`` lets it be declined."""
        return False

    def declined(self) -> str:
        return "decline"

    def why_skipped(self) -> str:
        """What the log says of a City for which it has no choices."""
        return "has no target"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        """To a bot, on a usual turn. Write it only to refine what its profile comes to."""
        return rates.of(profile)


@dataclass(frozen=True)
class Aimed(Effect):
    """An effect that reaches another City, if it has a ``range``.

    With ``same``, as in "Push it", that is the City which the card last reached, wherever it now
    stands. Its Range and ``whom`` are then those of the clause that reached it.
    """

    whom: Whom = field(default=Whom.ANY, kw_only=True)
    same: bool = field(default=False, kw_only=True)

    def task(self, then: ClauseTask | None) -> ClauseTask:
        return EffectTask(self, then, self.same)

    def follow(self, course: Course) -> list[Course]:
        perform(course, self, self.same)
        return []

    def target_text(self) -> str:
        return "it" if self.same else str(self.whom.value)

    def target_explanation(self, reach: Range, whom: Whom | None = None) -> str:
        if self.same:
            return "that same City"
        if reach == ANYWHERE:
            return f"{_ONE[whom or self.whom]} anywhere"
        span = f"{reach.low} to " * (reach.low < reach.high) + hexes(reach.high)
        first_only = ", the first along a straight line" * reach.line
        return f"{_ONE[whom or self.whom]} {span} away{first_only}"


def text_of(run: Sequence[Clause], whole: bool = True) -> str:
    """Clauses as a card says them, such as ``Spend 1: Range 3-4, 4 Damage``.

    The run is not ``whole`` if it lies inside another clause.
    """
    alone = whole and (len(run) == 1 or (len(run) == 2 and run[0].joint() == ": "))
    return "".join([it.text_after(run[at - 1] if at else None, alone) for at, it in enumerate(run)])


def explanations(run: Sequence[Clause]) -> list[str]:
    return [clause.in_words() for clause in run]


def in_a_sentence(run: Sequence[Clause]) -> str:
    """Brackets show where a clause that holds others ends."""
    said = [f"[{it.in_words()}]" if it.runs() and len(run) > 1 else it.in_words() for it in run]
    return ", then ".join(said)


def has_notation(run: Sequence[Clause]) -> bool:
    for part in parts_of(tuple(run)):
        if part == ANYWHERE or (isinstance(part, Clause) and not part.text()):
            return False
        if isinstance(part, Quantity) and not part.text():
            return False
    return True


def gloss_of(run: Sequence[Clause]) -> str:
    """As briefly as it can be said."""
    return text_of(run) if has_notation(run) else in_a_sentence(run)


def every_clause(run: Sequence[Clause]) -> list[Clause]:
    """Those of a run, and all inside them."""
    found: list[Clause] = []
    for clause in run:
        found.append(clause)
        for inner in clause.runs():
            found += every_clause(inner)
    return found


def profiles(run: Sequence[Clause]) -> list[Profile]:
    return [clause.profile(ANY_AMOUNT) for clause in every_clause(run)]


def rolls_again(run: Sequence[Clause]) -> bool:
    return any(profile.rolls_again for profile in profiles(run))


def roles(run: Sequence[Clause]) -> tuple[str, ...]:
    """What a card is for, in the order of ``ROLES``. A choice has the roles of every option."""
    found = {role for profile in profiles(run) for role in profile.roles()}
    return tuple([role for role in ROLES if role in found])
