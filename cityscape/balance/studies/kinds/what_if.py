"""Two rulesets on the same luck."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from cityscape.balance.gifts import NOTHING, as_it_is, face_gift, gift_of, giving, holder_of
from cityscape.balance.playable import Loaded, Rules, load_rules, playable
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import Control, Kind, Parameter, Tell, Texts
from cityscape.balance.studies.findings import changes, for_weaker
from cityscape.balance.studies.kinds.overview import CITIES, other_pages
from cityscape.balance.studies.measures import Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import RATE, Sample, game_numbers
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, comparison
from cityscape.balance.studies.touched import untested
from cityscape.balance.studies.typed import read_assignments
from cityscape.balance.studies.verdicts import CLEAR, NOT_TESTED, TOO_FEW, Headline, headlines_of
from cityscape.balance.studies.wording import figure, moved
from cityscape.errors import CityscapeError
from cityscape.files.toml import read_value
from cityscape.names import either, look_up, one_of
from cityscape.rules import Ruleset
from cityscape.rules.difference import Change
from cityscape.rules.settings import SETTINGS, as_typed

BEFORE, AFTER = "Before", "After"
GIFT = "As a gift"

_MOST_NAMED = 3
_PICKS = "Pick rates"
_OLD_GIFT, _NEW_GIFT = "Before, as a gift", "After, as a gift"
_SETTING, _EDITS, _RULESET = "one setting", "my edits", "another ruleset"


class _Other(Parameter):
    clears: ClassVar[Texts] = {"setting": "value"}

    def from_command(self, words: list[str], setup: Setup, remark: Tell) -> Loaded:
        named = [it for it in words if "=" not in it or it.lower().endswith(".toml")]
        if len(named) > 1:
            raise CityscapeError(
                f"Name one other ruleset, not {len(named)}. Write a setting as dice_cap=5."
            )
        typed = read_assignments(word for word in words if word not in named)
        other = load_rules(named[0], setup.rules) if named else setup.rules
        return other.change(**{name: read_value(text) for name, text in typed.items()})

    def fields(self) -> Texts:
        return {"compare": "", "setting": "develop_cost", "value": "", "other": ""}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control | str]:
        edits, setting = rules.diff("rulebook"), typed["setting"]
        compare = typed["compare"] or (_EDITS if edits else _SETTING)
        yield Control("compare", "Try", "What to try", compare, (_SETTING, _EDITS, _RULESET))
        if compare == _EDITS:
            changes = "; ".join(map(str, edits[:20]))
            unchanged = "Nothing differs from the rulebook yet. Edit it in the Forge."
            yield f"Against the rulebook. {changes}" if changes else unchanged
        elif compare == _RULESET:
            other = typed["other"] or next(it for it in Ruleset.shipped() if it != rules.name)
            yield Control("other", "", "Other ruleset", other, Ruleset.shipped())
            yield f"Against {rules.name}, on the same luck."
        else:
            yield Control("setting", "", "Setting", setting, SETTINGS)
            # A stored question may name a setting that there is not.
            if setting in SETTINGS:
                now = getattr(rules.settings, setting)
                *_, proposed = now, *(it for it in SETTINGS[setting].around(rules) if it != now)
                label, value = f"from {as_typed(now)} to", typed["value"] or as_typed(proposed)
                yield Control("value", label, "New value", value, hint="Press Enter to play")
                yield SETTINGS[setting].meaning

    def studied(self, shown: Texts, rules: Ruleset) -> Ruleset:
        return Ruleset.load() if shown["compare"] == _EDITS else rules

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> Rules:
        if shown["compare"] == _EDITS:
            return rules
        if shown["compare"] == _RULESET:
            return one_of("ruleset", shown["other"], Ruleset.shipped())
        value = look_up("setting", shown["setting"], SETTINGS).read(shown["value"])
        return rules.change(**{shown["setting"]: value})


def _never(picks: dict[Hashable, Sample]) -> dict[Hashable, Sample]:
    """What is not on sale is bought in no game."""
    return {key: replace(it, values=np.zeros_like(it.values)) for key, it in picks.items()}


def _as_a_gift(it: Headline) -> str:
    change = figure(it.row, signed=True)
    said = f"Given to one City, {it.row.Index} moves its side's wins by {change}"
    if it.said in CLEAR:
        return f"{said}.{for_weaker(it)}"
    return f"{said}: {it.said}{' to tell' * (it.said == TOO_FEW)}."


@Kind(
    "what_if",
    "What if",
    "what a change does, on the same luck",
    place=20,
    parameters=(_Other("other", "CHANGE...", "another ruleset, or a setting as dice_cap=5"),),
)
class WhatIf(Study):
    """What another ruleset changes, or other settings, on the same luck.

    A face that is new or reworded is also given to one City in each game of a further run.
    """

    _is_judged = True

    def __init__(
        self, setup: Setup, /, other: Rules | None = None, games: int = GAMES, **settings: Any
    ) -> None:
        if other is None and not settings:
            raise CityscapeError("Give another ruleset, or a setting to change, as in dice_cap=5.")
        other = setup.rules if other is None else setup.other_side(load_rules(other, setup.rules))
        self._other = other = other.change(**settings)
        super().__init__(setup, games, other=other)
        self._old, self._new = playable(setup.rules), playable(other)
        changed = other.diff(setup.rules)  # type: ignore[arg-type]
        named = [str(it) if it.kind == "setting" else it.title for it in changed[:_MOST_NAMED]]
        if len(changed) > _MOST_NAMED:
            named.append(f"{len(changed) - _MOST_NAMED} more")
        self.title = f"What if, from {setup.rules.name}: {'; '.join(named) or 'no change'}"
        edits = [it for it in changed if isinstance(it, Change)]
        self._old_names = {(it.kind, it.name): str(it.before) for it in edits if it.field == "name"}
        self._faces = [
            self._as_before("face", it.name)
            for it in edits
            if it.kind == "face" and it.after is not None and it.field in ("", "text", "supply")
        ]
        self._add(BEFORE)
        self._add(AFTER, rules=other)
        self._edits, self._gifts = edits, list[str]()
        if isinstance(setup.rules, Ruleset) and isinstance(other, Ruleset):
            self._add_gifts(setup.rules, other)

    def _add_gifts(self, old: Ruleset, new: Ruleset) -> None:
        """A buff that nobody buys moves no other figure."""
        reworded = {it.name for it in self._edits if it.kind == "face" and it.field in ("", "text")}
        on_offer = new.faces.values() if new.settings.unique_faces else new.common_faces
        self._gifts = [it.name for it in on_offer if it.name in reworded]
        if not self._gifts or self._deals_otherwise():
            self._gifts = []
            return
        self._weaker_every = 2  # This pays for the gifts.
        earlier = [str(self._as_before("face", it)) for it in self._gifts]
        olds = [face_gift(old, it) if it in old.faces else NOTHING for it in earlier]
        if any(it is not NOTHING for it in olds):
            self._add(_OLD_GIFT, gifts=giving(*olds, lessons=as_it_is))
        news = (face_gift(new, it) for it in self._gifts)
        self._add(_NEW_GIFT, rules=new, gifts=giving(*news, lessons=as_it_is))
        self._further_runs = {
            it: self.runs.pop(it) for it in (_OLD_GIFT, _NEW_GIFT) if it in self.runs
        }

    def _as_before(self, labels: object, key: Any) -> Hashable:
        """A row of the other ruleset, under the label that it has in the first."""
        if isinstance(key, tuple) and isinstance(labels, tuple):
            return tuple(map(self._as_before, labels, key))
        if labels == "alliance":
            old, new = self._old, self._new
            names = "|".join(map(re.escape, sorted(new.cities, key=len, reverse=True)))
            team = [self._old_names.get(("city", it), it) for it in re.findall(names, key)]
            if all(it in old.cities for it in team):
                team = [it for it in old.cities if it in team]
            return "+".join(team)
        return self._old_names.get((str(labels).lower(), key), key)

    def _proper_name(self, kind: Hashable, name: str) -> str:
        return super()._proper_name(kind, str(self._as_before(kind, name)))

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        runs = played(BEFORE), played(AFTER)
        (before, after), tables = (it.sections() for it in runs), {}
        reasons = untested(*runs) if self._other != self._setup.rules else [""]
        headlines = {runs[0].contenders[0]: "{} wins", "Game": "{}"}
        share = 1 / (len(headlines) + bool(self._gifts))
        for title, section in before.items():
            if title != "Pairings" and title in after:
                old = dict[Hashable, Sample](section.figures())
                new = {self._as_before(section.labels, k): it for k, it in after[title].figures()}
                keys = old | new
                if title == _PICKS:
                    old, new = _never(new) | old, _never(old) | new
                pairs = ((key, old.get(key), new.get(key)) for key in keys)
                judged: dict[str, Any] = {"tested": title == _PICKS or not all(reasons)}
                if title in headlines:
                    judged |= {"share": share, "headline": headlines[title]}
                tables[title] = comparison(pairs, section.labels, self.bots, section.note, **judged)
        next(iter(tables.values())).attrs[NOT_TESTED] = [it for it in reasons if it]
        if self._gifts:
            without = played(_OLD_GIFT) if _OLD_GIFT in self._further_runs else runs[0]
            tables[GIFT] = self._gifted(without, played(_NEW_GIFT), share)
        return tables

    def _gifted(self, before: Measures, after: Measures, share: float) -> pd.DataFrame:
        assert isinstance(after, Games)
        numbers = game_numbers(len(after.frame))
        _, seats = after.at(holder_of(numbers, after.slots))
        turns = gift_of(numbers, after.slots, len(self._gifts))
        pairs = (
            (name, before.wins(seats, turns == at), after.wins(seats, turns == at))
            for at, name in enumerate(self._gifts)
        )
        note = (
            "The win rate of a side in which one City starts with the face. Before, that City has "
            "the old face, or none if the face is new. Anyone can still buy it."
        )
        return comparison(pairs, "face", self.bots, note, share=share, headline="{} as a gift")

    def _pages(self, tables: Tables) -> dict[str, Page]:
        is_rate = tables["Game"]["unit"] == RATE
        summary = [
            [card(tables, "Cities", CITIES)],
            [card(tables, "Game", "The game", is_rate)],
            [card(tables, "Game", "Means of a game", ~is_rate)],
        ]
        pages = {"Summary": summary, "Endings": [[card(tables, "Endings")]]} | other_pages(tables)
        if GIFT in tables:
            pages["Faces"].insert(
                0, [card(tables, GIFT, "Win rate of a side that is given the face")]
            )
        return pages

    def _findings(self, tables: Tables) -> Iterator[str]:
        if self._other == self._setup.rules:
            yield "The two rulesets are the same, so every game is the same."
            return
        if reasons := next(iter(tables.values())).attrs.get(NOT_TESTED):
            more = [f"likewise for {len(reasons) - _MOST_NAMED} more"] * (
                len(reasons) > _MOST_NAMED
            )
            where = " in ordinary play" * (GIFT in tables)
            yield f"Not tested{where}: {either([*reasons[:_MOST_NAMED], *more], 'and')}."
        for (_, name), was in self._old_names.items():
            yield f"{name} is listed under its earlier name, {was}."
        if self._setup.line_up is None and self._deals_otherwise():
            yield (
                "The rulesets deal other line-ups, so games of one number share less of their "
                "luck and the intervals are wider. Each City also meets a different field."
            )
        # A face that the bots pass over cannot show its worth in the other figures.
        for row in tables[_PICKS].itertuples() if self._faces else ():
            if row.Index in self._faces[:_MOST_NAMED]:
                yield moved(f"{row.Index!s} is bought", row)
        headlines = headlines_of(tables)
        gifts = headlines[len(headlines) - len(self._gifts) :]
        yield from map(_as_a_gift, gifts if len(gifts) <= _MOST_NAMED else ())
        yield from changes(headlines[: -len(gifts)] if 0 < len(gifts) <= _MOST_NAMED else headlines)

    def _deals_otherwise(self) -> bool:
        cities = [self._as_before("City", it) for it in self._new.cities]
        return self._old.seating != self._new.seating or list(self._old.cities) != cities
