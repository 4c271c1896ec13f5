"""What the tab is asked, as it was typed, its controls, and the study that answers it."""

from dataclasses import dataclass, replace
from pathlib import Path

from cityscape.balance.studies import Balance, Study
from cityscape.balance.studies.declaring import KINDS, Control, Kind
from cityscape.balance.studies.study import DECIDED
from cityscape.balance.studies.typed import read_games, read_seed
from cityscape.bots.expert.bot import EXPERT, SEARCH
from cityscape.rules import Ruleset
from cityscape.widgets.bot_menu import bot_menu
from cityscape.widgets.toolkit.markup import button, field, labelled, menu, note

_SHARED = {"kind": "Overview", "bots": EXPERT, "games": "2,000", "seed": "0", "teams": ""}
# A search has a field of its own for its games, which is empty for as many as it needs.
_SEARCH_GAMES = "search_games"
# The row of studies has no room for these titles in full.
_CAPTIONS = {"Restricted play": "Restricted", "Real playtests": "Playtests", "The box": "Box"}


def kinds() -> dict[str, Kind]:
    return {kind.title: kind for kind in KINDS}


class StudyQuestion(dict[str, str]):
    """The text of every field of every study. An empty one stands for what suits the ruleset."""

    def __init__(self, **typed: str) -> None:
        super().__init__(_SHARED | {_SEARCH_GAMES: ""})
        for parameter in (it for kind in KINDS for it in kind.parameters):
            self.update(parameter.fields())
        self.update(typed)

    @property
    def kind(self) -> Kind:
        return kinds()[self["kind"]]

    def answered(self, name: str, text: str) -> "StudyQuestion":
        """With one field changed. The values of a setting go when another is picked."""
        cleared = {it.clears[name]: "" for it in self.kind.parameters if name in it.clears}
        return StudyQuestion(**self | cleared | {name: text.strip()})

    def controls(self, rules: Ruleset) -> list[Control | str]:
        own = [it for parameter in self.kind.parameters for it in parameter.controls(self, rules)]
        return own + [self.kind.note.format(rules.name)] * bool(self.kind.note)


@dataclass(frozen=True)
class Order:
    """A question with all else that its answer depends on. Equal orders have equal answers."""

    question: StudyQuestion
    rules: Ruleset
    # What each parameter found in the user's folder.
    found: dict[str, object]

    @property
    def checker(self) -> str:
        """The bot that gives a second opinion."""
        by_expert = self.question["bots"] == EXPERT and not self.question.kind.compares_bots
        return SEARCH if by_expert else EXPERT

    @property
    def topic(self) -> object:
        """The same for orders that one check serves."""
        checked = {"bots": self.checker, "games": ""}
        return replace(self, question=StudyQuestion(**self.question | checked))

    def differs_only_in_games(self, other: "Order") -> bool:
        as_many = StudyQuestion(**self.question | {"games": other.question["games"]})
        return self != other == replace(self, question=as_many)

    def study(self, folder: Path | None, *, watched: bool = False, to_end: bool = False) -> Study:
        """Unplayed, but for the games that the folder holds. It ends once it is decided.

        It is ``watched`` if its number of games was chosen after a look at its figures.
        """
        asked, kind, studied = self.question, self.question.kind, self.rules
        typed, seed = asked[_SEARCH_GAMES if kind.searches else "games"], read_seed(asked["seed"])
        games = None if kind.searches and not typed else read_games(typed)
        controls = (it for it in asked.controls(self.rules) if isinstance(it, Control))
        shown, arguments = asked | {it.field: it.text for it in controls}, {}
        for it in kind.parameters:
            arguments[it.name] = it.from_tab(shown, self.rules, self.found.get(it.name))
            studied = it.studied(shown, studied)
        teams = asked["teams"] if kind.has_teams and asked["teams"] else "all"
        lab = Balance(studied, asked["bots"], teams, seed, folder=folder)
        lab._setup = replace(lab._setup, watched=watched)
        return kind.ask(lab, games, arguments | {"until": None if to_end else DECIDED})


def kinds_row(asked: StudyQuestion) -> str:
    titles = "".join(
        button(
            f"kind:{title}",
            _CAPTIONS.get(title, title),
            name=title,
            tip=f"{title}: {it.about}",
            pressed=title == asked["kind"],
        )
        for title, it in kinds().items()
    )
    games = field("games", "Games", asked["games"], size="7", title="In each run")
    if asked.kind.searches:
        hint = "That confirm each answer. Leave it empty for as many as the goals need"
        games = field(
            _SEARCH_GAMES, "Games", asked[_SEARCH_GAMES], placeholder="enough", title=hint
        )
    controls = [
        labelled("Games", games),
        labelled("Seed", field("seed", "Seed", asked["seed"], size="2")),
    ]
    if not asked.kind.compares_bots:
        controls.insert(0, labelled("Bots", bot_menu("bots", "Bots", asked["bots"])))
    return (
        f'<div class="cs-kinds" role="group" aria-label="Study">{titles}</div>{"".join(controls)}'
    )


def question_row(asked: StudyQuestion, rules: Ruleset) -> str:
    parts = [f'<div class="cs-varied">{"".join(map(_markup, asked.controls(rules)))}</div>']
    if asked.kind.has_teams:
        hint = "One line-up, as Ericston+Aeres vs Sangfroid+Nautingham"
        teams = field("teams", "Line-up", asked["teams"], placeholder="all pairings", title=hint)
        parts.append(labelled("Line-up", teams))
    return "".join(parts)


def _markup(it: Control | str) -> str:
    if isinstance(it, str):
        return note(it)
    if it.options is None:
        return labelled(it.label, field(it.field, it.spoken, it.text, size="12", title=it.hint))
    return labelled(it.label, menu(it.field, it.spoken, it.text, it.options))
