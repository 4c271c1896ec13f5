"""What a kind of study declares, so that `Balance`, the command, the tab and a notebook have it."""

import inspect
from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from cityscape.balance.studies.lab import Balance
from cityscape.balance.studies.study import Setup, Study
from cityscape.balance.studies.typed import read_values
from cityscape.files.toml import read_value
from cityscape.rules import Ruleset

S = TypeVar("S", bound=type[Study])
# What is typed in the tab, by the name of its field.
Texts = Mapping[str, str]
Tell = Callable[[Any], object]

# Those that the command and the tab offer, in their order.
KINDS: list["Kind"] = []


class Control(NamedTuple):
    """A menu of the tab or, with no ``options``, a field. ``spoken`` is for screen readers."""

    field: str
    label: str
    spoken: str
    text: str
    options: Iterable[str] | None = None
    hint: str = ""


@dataclass(frozen=True)
class Parameter:
    """An argument of a study. As it stands, it has one menu or field in the tab.

    ``usage`` is as in the command's help: ``FACE``, ``[LOG]``, ``NAME...`` or ``--seat N``.
    One with ``limits`` is a flag for a whole number. One that is left out has its default.
    """

    name: str
    usage: str
    about: str
    _: KW_ONLY
    limits: tuple[int, int] | None = None
    options: Callable[[Ruleset], Iterable[str]] | None = None

    # For a field, another that is emptied when it changes.
    clears: ClassVar[Texts] = {}

    def from_command(self, words: Any, setup: Setup, remark: Tell) -> object:
        return words

    def fields(self) -> Texts:
        """Its fields in the tab, which are stored, each with its first text."""
        return {self.name: ""}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control | str]:
        """What the tab shows, with a proposal in each empty field. A text is a note."""
        options = None if self.options is None else [*self.options(rules)]
        label, text = self.name.capitalize(), typed[self.name] or next(iter(options or ()), "")
        yield Control(self.name, label, label, text, options, self.about)

    def find(self, folder: Path, complain: Tell) -> object:
        """What the tab takes from the user's folder, for `from_tab`."""
        return None

    def from_tab(self, shown: Texts, rules: Ruleset, found: Any) -> object:
        text, many = shown[self.name], self.usage.endswith("...")
        if not text and self.usage[0] in "-[":
            return None
        if self.options is not None:
            return [text] if many else text
        return read_values(text) if many else read_value(text) if self.limits else text

    def studied(self, shown: Texts, rules: Ruleset) -> Ruleset:
        """The ruleset that the tab puts the question to, given the one that is being edited."""
        return rules

    def as_python(self, value: Any, beside: Callable[[str, bytes, str], str]) -> str:
        """For a notebook. ``beside`` keeps a file next to it, and gives its name."""
        return repr(value)


class FirstClaim(NamedTuple):
    """What a new notebook claims of every figure of a table. ``bounds`` is Python."""

    words: str
    table: str
    bounds: str


@dataclass(frozen=True)
class Kind:
    """Decorates a `Study`, whose constructor becomes the method ``name`` of `Balance`.

    With a ``title`` it is also a command, whose help is ``about``, and a button of the tab.
    """

    name: str
    title: str = ""
    about: str = ""
    _: KW_ONLY
    place: int = 100
    parameters: tuple[Parameter, ...] = ()
    # For the tab. Braces stand for the ruleset's name.
    note: str = ""
    claim: FirstClaim | None = None
    # The help of --bots, if the study compares the bots in its own argument `bots`.
    compares_bots: str = ""
    has_teams: bool = True
    # The help of --save, if the study has `proposals`.
    saves: str = ""
    # One that searches works out its own number of games, and has a command of its own.
    searches: bool = False

    def __call__(self, study: S) -> S:
        def method(
            lab: Balance, /, *given: Any, play: bool = True, until: str | None = None, **named: Any
        ) -> Study:
            asked = study(replace(lab._setup, until=until), *given, **named)
            asked._check_question()
            return lab._given(asked, play)

        first, _, *own = inspect.signature(study.__init__).parameters.values()
        shared = [inspect.signature(method).parameters[it] for it in ("play", "until")]
        public = sorted(
            (it for it in (first, *own, *shared) if it.name[0] != "_"), key=lambda it: it.kind
        )
        vars(method)["__signature__"] = inspect.Signature(public, return_annotation=Study)
        method.__name__, method.__qualname__ = self.name, f"Balance.{self.name}"
        method.__doc__, study._kind = study.__doc__, self
        setattr(Balance, self.name, method)
        if self.title:
            insort(KINDS, self, key=lambda it: it.place)
        return study

    def ask(self, lab: Balance, games: int | None, arguments: Mapping[str, object]) -> Study:
        """The study, unplayed. An argument that is None has its default."""
        given = {name: value for name, value in arguments.items() if value is not None}
        study: Study = getattr(lab, self.name)(games=games, play=False, **given)
        return study
