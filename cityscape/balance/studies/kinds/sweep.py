"""The figures at each value of one setting, or of two."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice, product
from typing import Any, ClassVar

import pandas as pd

from cityscape.balance.playable import Loaded, playable
from cityscape.balance.studies.declaring import Control, FirstClaim, Kind, Parameter, Tell, Texts
from cityscape.balance.studies.kinds.overview import CITIES
from cityscape.balance.studies.measures import SHARED, TOGETHER, Measures
from cityscape.balance.studies.pages import Page, TableCard, card
from cityscape.balance.studies.samples import RATE, Sample
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import ESTIMATES, GRID, Tables, estimates
from cityscape.balance.studies.typed import read_assignments, read_values
from cityscape.balance.studies.wording import figure
from cityscape.errors import CityscapeError
from cityscape.files.checking import fold_key
from cityscape.names import one_of, quote
from cityscape.rules import Ruleset
from cityscape.rules.settings import SETTINGS, as_typed

MOST_RUNS = 64
_TOLD = ("Length", "Score", "A City perishes", "First turn wins")
_TOO_MANY = f"A sweep has at most {MOST_RUNS} runs. Try fewer values."
_NOTHING = "nothing else"
_PAGES = {
    "Summary": ("Length", "A City perishes"),
    "Advantages": (
        *("First turn wins", "First end wins"),
        *("Level at halfway", "Comebacks", "Richer side wins"),
    ),
    "Endings": (
        *("Margin", "Draws", "Wins by dying", "Time-outs"),
        *("Ends by the target score", "Ends by the last round", "Wins on a tie-break"),
    ),
    "Upgrades": ("Upgrades",),
}


class _Axes(Parameter):
    clears: ClassVar[Texts] = {"first": "first_values", "second": "second_values"}

    def from_command(self, words: list[str], setup: Setup, remark: Tell) -> object:
        return {name: read_values(text) for name, text in read_assignments(words).items()}

    def fields(self) -> Texts:
        return {
            "first": "develop_cost",
            "first_values": "",
            "second": _NOTHING,
            "second_values": "",
        }

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control | str]:
        def values(axis: str) -> Control:
            field, hint = self.clears[axis], "Values such as 2, 3, 4, or a range such as 2..5"
            text = typed[field] or ", ".join(
                f"[{as_typed(it)}]" if isinstance(it, tuple) else as_typed(it)
                for it in (SETTINGS[typed[axis]].around(rules) if typed[axis] in SETTINGS else ())
            )
            return Control(field, "over", f"{axis.title()} values", text, hint=hint)

        yield Control("first", "Vary", "First setting", typed["first"], SETTINGS)
        yield values("first")
        yield Control("second", "and", "Second setting", typed["second"], (_NOTHING, *SETTINGS))
        if typed["second"] != _NOTHING:
            yield values("second")
        elif typed["first"] in SETTINGS:
            yield SETTINGS[typed["first"]].meaning

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> object:
        if shown["second"] == shown["first"]:
            raise CityscapeError(f"{shown['first']} is named twice. Pick another setting.")
        axes = {shown[axis]: shown[field] for axis, field in self.clears.items()}
        return {name: read_values(text) for name, text in axes.items() if name != _NOTHING}


def _axes(rules: Loaded, settings: Mapping[str, Iterable[object]]) -> dict[str, list[Any]]:
    """Each setting by its proper name, with its values as the ruleset holds them."""
    if not isinstance(settings, Mapping) or len(settings) not in (1, 2):
        raise CityscapeError("Sweep one setting or two, as in {'develop_cost': [2, 3, 4]}.")
    known = playable(rules).settings()
    folded = {fold_key(name): name for name in known}
    axes: dict[str, list[Any]] = {}
    for typed, values in settings.items():
        name = folded.get(fold_key(str(typed))) or one_of("setting", typed, known)
        if name in axes:
            raise CityscapeError(f"{name} is named twice. Give all its values in one list.")
        listed = isinstance(values, Iterable) and not isinstance(values, str)
        if not listed or not (values := list(islice(values, MOST_RUNS + 1))):
            raise CityscapeError(f"Give {name} a list of values to try, not {quote(values)}.")
        if len(values) > MOST_RUNS:
            raise CityscapeError(_TOO_MANY)
        held = (playable(rules.change(**{name: value})).settings()[name] for value in values)
        axes[name] = list({repr(value): value for value in held}.values())
    return axes


def _shown(value: object) -> object:
    """A list would be taken for two levels of an index."""
    return " ".join(map(str, value)) or "none" if isinstance(value, tuple | list) else value


@Kind(
    "sweep",
    "Sweep",
    "the figures at each value of one or two settings",
    place=30,
    parameters=(_Axes("settings", "SETTING...", "as develop_cost=2,3,4 or dice_cap=4..7"),),
    claim=FirstClaim(
        "The side that goes first wins under 60% at every value.", "First turn wins", "below=0.6"
    ),
)
class Sweep(Study):
    """The figures at each value of a setting, or each pair of values of two."""

    def __init__(
        self, setup: Setup, settings: Mapping[str, Iterable[object]], games: int = GAMES
    ) -> None:
        self._axes = _axes(setup.rules, settings)
        super().__init__(setup, games, settings=self._axes)
        self.title = f"Sweep of {' and '.join(self._axes)}, from {setup.rules.name}"
        points = list(product(*self._axes.values()))
        if len(points) > MOST_RUNS:
            raise CityscapeError(_TOO_MANY)
        self._points: dict[str, tuple[object, ...]] = {}
        for point in points:
            values = dict(zip(self._axes, point, strict=True))
            label = ", ".join(f"{name}={_shown(value)}" for name, value in values.items())
            self._points[label] = tuple(map(_shown, point))
            self._add(label, rules=setup.rules.change(**values))

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        first, *second = self._axes
        rows: dict[str, dict[Hashable, Sample]] = defaultdict(dict)
        wins: dict[str, dict[Hashable, Sample]] = defaultdict(dict)
        shares = set()
        for label, point in self._points.items():
            games, key = played(label), point if second else point[0]
            shares.add(games.even)
            for name, sample in games.headlines():
                rows[name][key] = sample
            for city, sample in games.win_rates():
                wins[city][key] = sample
        even = shares.pop() if len(shares) == 1 else None
        index, kind = ((first, second[0]), GRID) if second else (first, ESTIMATES)
        if second:
            tables = {
                f"{city} wins": estimates(
                    at.items(), index, self.bots, kind=GRID, note=games.counting, even=even
                )
                for city, at in wins.items()
            }
        else:
            both = {(city, key): row for city, at in wins.items() for key, row in at.items()}
            title, noun = games.contenders
            tables = {
                title: estimates(
                    both.items(),
                    (noun, first),
                    self.bots,
                    kind=GRID,
                    note=games.counting,
                    even=even,
                )
            }
        swept: dict[str, Any] = {} if second else {"swept": first}
        for name, at in rows.items():
            fair = even if name.endswith(" wins") else None
            tables[name] = estimates(at.items(), index, self.bots, kind=kind, even=fair, **swept)
        return tables

    def _pages(self, tables: Tables) -> dict[str, Page]:
        def headed(title: str) -> TableCard:
            unit, swept = tables[title]["unit"].iloc[0], tables[title].attrs.get("swept")
            heading = title if unit in (RATE, title.lower()) else f"{title}, in {unit}"
            return card(tables, title, f"{heading}, by {swept}" if swept else heading)

        def in_pairs(titles: Iterable[str]) -> Page:
            cards = [headed(it) for it in titles if it in tables]
            return [cards[at : at + 2] for at in range(0, len(cards), 2)]

        pages = {name: in_pairs(titles) for name, titles in _PAGES.items()}
        if len(self._axes) == 1:
            return pages | {"Summary": [[card(tables, "Cities", CITIES)], *pages["Summary"]]}
        return {"Summary": pages["Summary"], "Cities": in_pairs(self._win_rates(tables))} | pages

    def _win_rates(self, tables: Tables) -> dict[str, pd.DataFrame]:
        """Each City's rows, by the sweep's values alone."""
        if len(self._axes) == 1:
            by_city = next(iter(tables.values())).groupby(level=0, sort=False)
            return {f"{city} wins": rows.droplevel(0) for city, rows in by_city}
        return {title: it for title, it in tables.items() if it.attrs["note"] in (SHARED, TOGETHER)}

    def _findings(self, tables: Tables) -> Iterator[str]:
        labels = {at if len(at) > 1 else at[0]: label for label, at in self._points.items()}
        cities = self._win_rates(tables)
        city = max(cities, key=lambda it: cities[it]["value"].max() - cities[it]["value"].min())
        told = {f"{city.removesuffix(' wins')}, whose win rate moves most": cities[city]}
        told |= {it: tables[it] for it in _TOLD if it in tables}
        for title, found in told.items():
            rows: list[tuple[str, Any]] = [(labels[it.Index], it) for it in found.itertuples()]
            ranked = sorted(rows, key=lambda it: it[1].value)
            (at_least, least), (at_most, most) = ranked[0], ranked[-1]
            if least.value == most.value:
                yield f"{title}: {figure(most)} in every run."
                continue
            yield f"{title}: from {figure(least)} at {at_least} to {figure(most)} at {at_most}."
        yield (
            "These are the extremes, which chance stretches, so they are no verdict. To test the "
            "gap between two values, use a what-if."
        )
