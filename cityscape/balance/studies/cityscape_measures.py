"""What the games of Cityscape measure."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from cityscape.balance.studies.measures import SHARED, Measures, Named, Paired, TableSpec
from cityscape.balance.studies.samples import RATE, Array, Sample
from cityscape.effects.parts.abilities import ability_text
from cityscape.engine.tally import is_counted
from cityscape.rules import Ruleset
from cityscape.table.position import ENDINGS, LAST_ROUND, PERISHED, TARGET


class Games(Measures):
    """The rows of a run of Cityscape."""

    contenders = ("Cities", "City")

    def __init__(self, frame: pd.DataFrame, rules: Ruleset) -> None:
        super().__init__(frame)
        self.rules = rules
        self._names = list(rules.cities)
        goals = {TARGET: rules.settings.target_score, LAST_ROUND: rules.settings.last_round}
        self._endings = tuple(it for it in ENDINGS if goals.get(it) != "none")

    @cached_property
    def _cities(self) -> Array:
        columns = (pd.Categorical(self.frame[f"city_{slot}"]) for slot in range(self.slots))
        return np.stack([it.set_categories(self._names).codes for it in columns])

    def _places(self, city: str) -> tuple[Array, Array]:
        """The games that a City played, and its slot in each."""
        here = self._cities == self._names.index(city)
        played = here.any(axis=0)
        slots = np.zeros(len(played), np.int8)
        for slot, found in enumerate(here):
            slots[found] = slot
        return self._rows[played], slots[played]

    def _played(self) -> Iterator[tuple[str, Array, Array]]:
        for name in self._names:
            games, slots = self._places(name)
            if len(games):
                yield name, games, slots

    def perished(self, city: str) -> Sample:
        """Whether a City perished, in the games that it played."""
        found = self.of_city("perished_{}", self.rules.city(city).name)
        return Sample(found.numbers, found.values.astype(bool))

    def of_city(self, pattern: str, city: str) -> Sample:
        """A City's column, such as ``"opening_{}"``, in the games that it played."""
        games, slots = self._places(city)
        return Sample(games, self._stack(pattern, self.slots)[slots, games], "")

    def at(self, slots: Array) -> tuple[Array, Array]:
        """The City at one place in each game, as its number in the ruleset, and its seat."""
        return self._cities[slots, self._rows], self._seat_of[slots, self._rows]

    def upgraded(self, slots: Array) -> Sample:
        """Whether the City at one place in each game made any Upgrade."""
        return Sample.of(self._stack("upgrades_{}", self.slots)[slots, self._rows] > 0)

    def in_play(self, face: str) -> Sample:
        """Whether a face was on any die."""
        return Sample.of(self[f"peak_{face}"] > 0)

    def win_rates(self) -> Named:
        for name, games, slots in self._played():
            yield name, self.wins_in(games, self._seat_of[slots, games])

    def _teams(self) -> tuple[list[str], Array]:
        """Every alliance's name, and which of them each seat had in each game."""
        radix = len(self._names) + 1
        keys = np.zeros((self.seats, len(self.frame)), dtype=np.int64)
        for seat, digits in enumerate(keys):
            for city in np.sort(np.where(self._seat_of == seat, self._cities, -1), axis=0):
                digits *= radix
                digits += city
                digits += 1
        found = np.unique(np.concatenate([pd.unique(it) for it in keys]))
        names = []
        for key in found.tolist():
            team = []
            while key:
                key, digit = divmod(key, radix)
                team.append(self._names[digit - 1])
            names.append("+".join(reversed(team)))
        narrow = np.min_scalar_type(len(found))
        return names, np.stack([np.searchsorted(found, it).astype(narrow) for it in keys])

    def _wins_by(self, keys: Array) -> Iterator[tuple[int, Sample]]:
        """The wins of the seats that have each key. No two seats of a game share one."""
        order = np.argsort(keys.ravel(), kind="stable").astype(np.int32)
        ordered = keys.ravel()[order]
        for part in np.split(order, np.flatnonzero(ordered[1:] != ordered[:-1]) + 1):
            if len(part):
                seats, games = np.divmod(part, len(self.frame))
                yield int(keys[seats[0], games[0]]), self.wins_in(games, seats)

    def alliances(self) -> Named:
        names, teams = self._teams()
        return ((names[key], sample) for key, sample in self._wins_by(teams))

    def pairings(self) -> Paired:
        """Each alliance against each other one, or each lone City against each two."""
        names, teams = self._teams()
        shape = (len(names) or 1,) * self.seats
        keys = np.zeros(teams.shape, np.min_scalar_type(math.prod(shape)))
        for seat, team in enumerate(teams):
            keys[seat] = np.ravel_multi_index((team, *np.sort(np.delete(teams, seat, 0), 0)), shape)
        for key, sample in self._wins_by(keys):
            own, *others = (names[at] for at in np.unravel_index(key, shape))
            yield (own, " and ".join(others)), sample

    def headlines(self) -> Named:
        winner, timeout = self["winner"], self["timeout"].astype(bool)
        yield "First turn wins", self.wins(self["first"])
        if self.seats == 2:
            yield "First end wins", self.wins((self["end_0"] != 0).astype(np.int8))
        yield "Length", Sample.of(self["rounds"], "rounds")
        yield "Margin", Sample.of_outcome(self.margins(), "points")
        halfway = self._stack("halfway_{}", self.seats)
        level = halfway.max(axis=0) == halfway.min(axis=0)
        yield "Level at halfway", Sample.of(level)
        yield "Comebacks", Sample.of_outcome(self.deficits() > 0, RATE, (winner >= 0) & ~level)
        pips = self._stack("pips_{}", self.seats)
        richest = (pips == pips.max(axis=0)).sum(axis=0) == 1
        yield "Richer side wins", self.wins(pips.argmax(axis=0), richest)
        yield "A City perishes", self.ended(PERISHED)
        yield "Wins by dying", Sample.of_outcome(self.won_by_dying())
        for ending in (TARGET, LAST_ROUND):
            if ending in self._endings:
                yield f"Ends by the {ending}", self.ended(ending)
        if self.rules.settings.tie_breaks:
            yield "Wins on a tie-break", Sample.of(self["tie_break"].astype(bool))
        yield "Draws", Sample.of_outcome((winner < 0) & ~timeout)
        yield "Time-outs", Sample.of_outcome(timeout)
        yield "Upgrades", Sample.of(self._stack("upgrades_{}", self.slots).sum(0), "upgrades")

    def _holders(self) -> Iterator[tuple[str, Array]]:
        """For each face that can be bought, whether each seat bought it."""
        common = {face.name for face in self.rules.common_faces}
        for name in self.rules.faces:
            on_sale = name in common or self.rules.settings.unique_faces
            if on_sale and f"bought_0_{name}" in self.frame:
                yield name, np.stack([self[f"bought_{s}_{name}"] > 0 for s in range(self.seats)])

    def abilities(self) -> Paired:
        for name, games, slots in self._played():
            for place, ability in enumerate(self.rules.cities[name].abilities):
                if is_counted(ability):
                    uses = self._stack(f"ability_{{}}_{place}", self.slots)[slots, games]
                    yield (name, ability_text(ability)), Sample(games, uses, "uses")

    def _about_abilities(self) -> str:
        abilities = [it for name, *_ in self._played() for it in self.rules.cities[name].abilities]
        unseen = [f"“{ability_text(it)}”" for it in abilities if not is_counted(it)]
        left_out = f" These cannot be counted: {', '.join(dict.fromkeys(unseen))}." * bool(unseen)
        return f"Uses a game by its City.{left_out}"

    def sections(self) -> dict[str, TableSpec]:
        return {
            "Cities": TableSpec(
                self.win_rates, "City", f"The win rate of each City's side. {SHARED}", True
            ),
            "Game": TableSpec(
                self.headlines,
                "figure",
                "The first end is the layout's first start. "
                "A comeback is a win from behind at halfway, among won games that were not level "
                "then. The richer side is the one with the most pips at halfway. "
                "A win by dying is a win by the side that lost a City in its own turn.",
            ),
            "Endings": TableSpec(self.endings, "ending", "The share of games that ended so."),
            "Alliances": TableSpec(self.alliances, "alliance", f"Win rates. {SHARED}", True),
            "Pairings": TableSpec(
                self.pairings,
                ("alliance", "against"),
                f"The first alliance's win rate. {SHARED}",
                True,
            ),
            "Pick rates": TableSpec(
                self.picks, "face", "The share of games in which anyone bought it."
            ),
            "Faces and winning": TableSpec(
                self.holders_wins,
                "face",
                "The buyer's win rate, where one side alone bought the face. This is an "
                "association: a side that is ahead can afford more. To see what a face causes, "
                "forbid it.",
                True,
            ),
            "Abilities": TableSpec(self.abilities, ("City", "ability"), self._about_abilities()),
        }
