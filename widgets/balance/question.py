"""What the tab is asked, as it was typed, and the study that answers it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from cityscape.balance.studies import Balance, Study
from cityscape.balance.studies.typed import around, read_games, read_values
from cityscape.engine.restrictions import ACTIONS
from cityscape.errors import CityscapeError
from cityscape.names import look_up
from cityscape.playtest.records import PlaytestLog
from cityscape.rules import Ruleset, Settings
from cityscape.widgets.typed import as_typed, read_seed, read_setting

OVERVIEW, WHAT_IF, SWEEP, FORBID = "Overview", "What if", "Sweep", "Restricted play"
STYLES, REAL, BOX = "Styles", "Real playtests", "The box"
KINDS = (OVERVIEW, WHAT_IF, SWEEP, FORBID, STYLES, REAL, BOX)

EDITS, SETTING, RULESET = "my edits", "one setting", "another ruleset"
EACH_FACE, EACH_ACTION, NOTHING = "each common face", "each action", "nothing else"
SIDES = ("each side in turn", "seat 1", "seat 2", "seat 3")
SCHEMAS = Settings.model_json_schema()["properties"]


@dataclass(frozen=True)
class Question:
    """Every field is text. An empty one stands for what suits the ruleset."""

    kind: str = OVERVIEW
    bots: str = "heuristic"
    games: str = "2,000"
    seed: str = "0"
    teams: str = ""
    compare: str = ""
    setting: str = "develop_cost"
    value: str = ""
    other: str = ""
    first: str = "develop_cost"
    first_values: str = ""
    second: str = NOTHING
    second_values: str = ""
    banned: str = EACH_ACTION
    side: str = SIDES[0]

    def answered(self, field: str, text: str) -> Self:
        """With one field changed. The values of a setting go when another is picked."""
        values = {"setting": "value", "first": "first_values", "second": "second_values"}
        cleared = {values[field]: ""} if field in values else {}
        return replace(self, **{field: text.strip()}, **cleared)

    def filled(self, rules: Ruleset) -> Self:
        """With a proposal in each empty field."""

        def proposed(setting: str) -> list[object]:
            return around(rules, setting) if setting in SCHEMAS else []

        def listed(setting: str) -> str:
            typed = (
                f"[{as_typed(it)}]" if isinstance(it, tuple) else as_typed(it)
                for it in proposed(setting)
            )
            return ", ".join(typed)

        now = getattr(rules.settings, self.setting, None)
        others = [it for it in proposed(self.setting) if it != now]
        return replace(
            self,
            compare=self.compare or (EDITS if rules.diff("rulebook") else SETTING),
            value=self.value or as_typed(others[-1] if others else now),
            other=self.other
            or next((it for it in Ruleset.shipped() if it != rules.name), rules.name),
            first_values=self.first_values or listed(self.first),
            second_values=self.second_values or listed(self.second),
        )


@dataclass(frozen=True)
class Order:
    """A question with all else that its answer depends on. Equal orders have equal answers."""

    question: Question
    rules: Ruleset
    log: PlaytestLog | None = None

    @property
    def topic(self) -> object:
        """The same for orders that differ only in who plays, and how many games."""
        return replace(self, question=replace(self.question, bots="", games=""))

    def study(self, folder: Path | None) -> Study:
        """Unplayed, but for the games that the folder holds."""
        asked, rules = self.question.filled(self.rules), self.rules
        games, seed = read_games(asked.games), read_seed(asked.seed)
        teams = "all" if asked.kind == REAL or not asked.teams else asked.teams

        def lab(rules: Ruleset | str = rules) -> Balance:
            return Balance(rules, asked.bots, teams, seed, folder=folder)

        def what_if() -> Study:
            if asked.compare == EDITS:
                return lab("rulebook").what_if(rules, games, play=False)
            if asked.compare == RULESET:
                other = look_up("ruleset", asked.other, {it: it for it in Ruleset.shipped()})
                return lab().what_if(other, games, play=False)
            value = read_setting(asked.value, look_up("setting", asked.setting, SCHEMAS))
            return lab().what_if(rules.change(**{asked.setting: value}), games, play=False)

        def sweep() -> Study:
            axes = {asked.first: read_values(asked.first_values)}
            if asked.second == asked.first:
                raise CityscapeError(f"{asked.first} is named twice. Pick another setting.")
            if asked.second != NOTHING:
                axes[asked.second] = read_values(asked.second_values)
            return lab().sweep(axes, games, play=False)

        def forbid() -> Study:
            groups = {EACH_FACE: [it.name for it in rules.common_faces], EACH_ACTION: list(ACTIONS)}
            seat = look_up("side", asked.side, dict(zip(SIDES, (None, 0, 1, 2), strict=True)))
            names = groups.get(asked.banned, [asked.banned])
            return lab().forbid(names, games, seat=seat, play=False)

        studies: dict[str, Callable[[], Study]] = {
            OVERVIEW: lambda: lab().overview(games, play=False),
            WHAT_IF: what_if,
            SWEEP: sweep,
            FORBID: forbid,
            STYLES: lambda: lab().styles(games, play=False),
            REAL: lambda: lab().playtests(self.log, games, play=False),
            BOX: lambda: lab().box(games, play=False),
        }
        return studies[asked.kind]()
