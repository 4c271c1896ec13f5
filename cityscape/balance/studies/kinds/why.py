"""A value beside its neighbours, on the same luck."""

from collections.abc import Callable, Iterator
from typing import Any

from cityscape.balance.playable import playable
from cityscape.balance.studies.declaring import Kind
from cityscape.balance.studies.measures import SHARED, Measures
from cityscape.balance.studies.samples import RATE, Sample
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, comparison, estimates
from cityscape.balance.studies.touched import untested
from cityscape.balance.studies.verdicts import (
    CLEAR,
    NOT_TESTED,
    SMALL,
    SPOILT,
    Headline,
    headlines_of,
)
from cityscape.balance.studies.wording import number
from cityscape.balance.why import neighbours
from cityscape.balance.why.value import Era, Value
from cityscape.errors import CityscapeError
from cityscape.names import some
from cityscape.rules.reasons import FACE, LAYOUT, REGIONS
from cityscape.rules.settings import setting_text

AS_IT_IS = "As it is"
FIGURES, CHANGES = "Figures", "Changes"

_INDEX = ("with", "figure")
_MOST_NAMED = 3


@Kind("why")
class Why(Study):
    """A value's history and reason, and the results with it one lower and one higher.

    ``number`` picks one of several numbers on a card, counting from 1.
    """

    _is_judged = True

    def __init__(
        self, setup: Setup, name: str, games: int = GAMES, *, number: int | None = None
    ) -> None:
        given = playable(setup.rules).ruleset("A value's history")
        self.value = value = Value.of(given, name, number)
        super().__init__(setup, games, name=value.name, number=number)
        self.title = f"Why {value.name} is what it is, in {setup.rules.name}"
        staged = neighbours.stage(given, value.subject)
        rules = given.change(**staged)
        # How the games were set up, and what could not be tried.
        self.notes = [
            f"Every run has {key} = {setting_text(it)}, so that this comes into play."
            for key, it in staged.items()
        ]
        short = {LAYOUT: value.subject.name, REGIONS: "These regions"}
        self._now = short.get(value.subject.kind, value.text)
        self._add(self._now, rules=rules)
        roles = {self._now: AS_IT_IS}
        for role, label, make in neighbours.neighbours(rules, value.subject, value.varied):
            try:
                self._add(label, rules=make())
            except CityscapeError as error:
                self.notes.append(f"{role}, “{label}”, cannot be played. {error}")
            else:
                roles[label] = role
        if len(roles) == 1:
            self.notes.append("There is no other value to try.")
        # Each run's role by its label, from low to high.
        self.roles = dict(sorted(roles.items(), key=lambda it: it[1] != neighbours.LOWER))

    @property
    def reason(self) -> str:
        """The ruleset's reason for the value as it is. It is empty if none is recorded."""
        return self.value.reason

    @property
    def history(self) -> tuple[Era, ...]:
        """What the value was, from the first playtest on."""
        return self.value.history

    def _samples(self, games: Measures) -> dict[str, Sample]:
        kind, name = self.value.subject[:2]
        bought = dict(games.picks()) if kind == FACE else {}
        own = {f"{name} is bought": bought[name]} if name in bought else {}
        wins = {f"{city} wins": sample for city, sample in games.win_rates()}
        return own | wins | dict(games.headlines())

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        games = {label: played(label) for label in self.roles}
        runs = {label: self._samples(it) for label, it in games.items()}
        tested = [
            (label, name)
            for label, it in games.items()
            if label != self._now and not all(untested(games[self._now], it))
            for name in runs[label]
        ]
        now = runs[self._now]
        levels = (((label, name), it) for label, run in runs.items() for name, it in run.items())
        pairs = (
            ((label, name), now.get(name), run.get(name))
            for label, run in runs.items()
            if label != self._now
            for name in now | run
        )
        note = "Each against the value as it is."
        return {
            FIGURES: estimates(levels, _INDEX, self.bots, note=SHARED),
            CHANGES: comparison(
                pairs, _INDEX, self.bots, note, tested=tested, headline="With “{}”, {}"
            ),
        }

    def _findings(self, tables: Tables) -> Iterator[str]:
        headlines = headlines_of(tables)
        for label in self.roles:
            if own := [it for it in headlines if it.row.Index[0] == label]:
                named = label if label.startswith("Without ") else f"With “{label}”"
                yield f"{named}: {_moved(own)}"

    def _repr_html_(self) -> str:
        from cityscape.balance.why.page import page_html

        return page_html(self)


def change_text(row: Any) -> str:
    return number(row.value, row.unit, signed=True) + (" pp" if row.unit == RATE else "")


def _moved(headlines: list[Headline]) -> str:
    """The clearest changes come first."""
    clear, said = [it for it in headlines if it.said in CLEAR], {it.said for it in headlines}
    if not clear:
        if NOT_TESTED in said:
            return "not tested, since it hardly comes up in the bots' games."
        if said <= {*SMALL}:
            return "no effect larger than 2 points, or 5% of a mean."
        return "the win rates are spoilt." if SPOILT in said else "too few games to tell."
    clear.sort(key=lambda it: -abs(it.row.value) / (it.row.high - it.row.low))
    named = [f"{it.row.Index[1]} {change_text(it.row)}" for it in clear]
    held = [it.weaker.verdict == it.said for it in clear if it.weaker is not None]
    weaker = f" Shown for weaker players too: {sum(held)} of {len(held)}." * bool(held)
    return f"clear changes in {some(named, _MOST_NAMED)}.{weaker}"
