"""The exact odds of a die. Each part is worked out when it is first read."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import gcd, log10
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, overload

from cityscape.die import display, nominal, ruling
from cityscape.die.assumptions import (
    MOST_TURNS,
    YIELDS,
    Assumptions,
    Exact,
    check_whole,
    read_yield,
)
from cityscape.die.chained import ChainedTurn
from cityscape.die.display import Results
from cityscape.die.distribution import Distribution
from cityscape.die.nominal import side_amounts
from cityscape.die.roll import MASK
from cityscape.die.table import in_words
from cityscape.die.turn import FAIR, Score, Starts, Turn, add_to, convolve, resolutions
from cityscape.effects.parts.profile import ROLES
from cityscape.errors import CityscapeError
from cityscape.names import counted, either, literally
from cityscape.rules.cards import Side
from cityscape.rules.cube import SIDES

if TYPE_CHECKING:
    import pandas as pd

    from cityscape.die.city_die import Die

# The size of a total over several turns: of one fraction's denominator, and of all of them.
MOST_DIGITS = 4_000
MOST_DIGITS_IN_ALL = 1_000_000


T = TypeVar("T")


class once(Generic[T]):  # noqa: N801
    """``functools.cached_property`` without the lock that it takes in Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__
        self.__doc__ = work_out.__doc__

    @overload
    def __get__(self, owner: None, kind: object = None) -> Self: ...
    @overload
    def __get__(self, owner: object, kind: object = None) -> T: ...
    def __get__(self, owner: object, kind: object = None) -> T | Self:
        if owner is None:
            return self
        value = owner.__dict__[self._name] = self._work_out(owner)
        return value


class RoleOdds(NamedTuple):
    """The chance that a role resolves, and that some choice of arrows would get there."""

    resolve: Fraction
    reach: Fraction


class _NoTurn:
    """Stands for the turn of a die that is never rolled."""

    def total(self, _count: object, starts: Starts) -> dict[int, int]:
        return {0: sum(starts)}

    def resolve(self, _wanted: int, _starts: Starts) -> Fraction:
        return Fraction()

    reach = resolve

    def chains(self, _starts: Starts) -> dict[tuple[int, ...], Fraction]:
        return {(): Fraction(1)}


_Turn = Turn | ChainedTurn | _NoTurn


class Odds:
    """What a die does in one turn. Get it from ``Die.odds``."""

    def __init__(self, die: Die, assumed: Assumptions, turn: _Turn | None = None) -> None:
        self.die = die
        self._assumed = assumed
        self._amounts: dict[bool, list[tuple[int, ...]]] = {}
        self._settings = die.rules.settings
        self._rerolls = ruling.rerolls(self._settings, assumed)
        self._turn = turn or self._new_turn()

    @once
    def length(self) -> Distribution:
        """How many times a side resolves. Omni can count twice."""
        turn, starts = self._turn, self._starts
        shares = (
            turn.shares(None, starts)
            if isinstance(turn, ChainedTurn)
            else turn.total(resolutions, starts)
        )
        return Distribution._of_shares(shares, "Chain length")

    @once
    def chains(self) -> Mapping[tuple[int, ...], Fraction]:
        """Every order in which sides can resolve, likeliest first."""
        chains = self._turn.chains(self._starts)
        return Results(chains, chains.__getitem__, lambda: display.chains_table(self), ranked=True)

    @once
    def sides(self) -> Mapping[int, Fraction]:
        """Each side's chance to resolve at least once."""
        return Results(
            SIDES,
            lambda side: self._turn.resolve(MASK[side - 1], self._starts),
            lambda: display.sides_table(self),
        )

    @once
    def roles(self) -> Mapping[str, RoleOdds]:
        """Each role's chance to resolve, and to be reached."""
        masks = dict.fromkeys(ROLES, 0)
        for mask, side in zip(MASK, self.die.sides, strict=True):
            for role in nominal.roles(side.face):
                masks[role] |= mask

        def chances(role: str) -> RoleOdds:
            turn, asked = self._turn, (masks[role], self._starts)
            if isinstance(turn, ChainedTurn):
                return RoleOdds(turn.resolve(*asked, copies=True), turn.reach(*asked))
            return RoleOdds(turn.resolve(*asked), turn.reach(*asked))

        return Results(masks, chances, lambda: display.roles_table(self))

    @once
    def totals(self) -> Mapping[str, Distribution]:
        """The turn's total of each nominal yield."""
        return Results(YIELDS, self._total, lambda: display.yields_table(self))

    @once
    def value(self) -> Fraction:
        """The mean weighted yield."""
        return self._mean_value(self._starts)

    @once
    def rerolled(self) -> tuple[int, ...]:
        """The sides that are rerolled when they come up first: those worth less than a new roll."""
        kept = self._kept(1)[0][-1] if self._rerolls else FAIR
        return tuple(side for side, keep in zip(SIDES, kept, strict=True) if not keep)

    @property
    def assumed(self) -> dict[str, int]:
        """What this die depends on at the table, and the value that is assumed of each."""
        return nominal.asked((side.face for side in self.die), self._assumed)

    @property
    def remarks(self) -> list[str]:
        """How those of its effects count that are no plain yield of a turn."""
        found = (it for side in self.die for it in nominal.needs(side.face, self._assumed).remarks)
        return list(dict.fromkeys(found))

    @property
    def assumptions(self) -> str:
        """What these odds take for granted, in words."""
        assumed = self._assumed
        place = "in Range" if assumed.distance is None else f"at distance {assumed.distance}"
        said = [f"{assumed.policy.capitalize()} policy", f"weights {assumed.weights_text}"]
        said.append(f"opponent {place}")
        if not assumed.reroll:
            said.append("no Reroll")
        elif not self._rerolls:
            said.append("the rules allow no Reroll")
        elif self.rerolled:
            first = f"the first of {self._rerolls} Rerolls" if self._rerolls > 1 else "Reroll"
            said.append(f"{first} on side {either(self.rerolled)}")
        else:
            said.append("a Reroll never helps")
        if any(side.face.rolls_again for side in self.die):
            said.append(f"rolls again at most {assumed.express}×")
        return (
            "; ".join(
                [*said, *in_words(self.assumed), *self.remarks, *ruling.remarks(self._settings)]
            )
            + "."
        )

    def damage_by_distance(self) -> Mapping[int, Distribution]:
        """Damage to an opponent at each distance that a face can hit. Choices suit the distance."""
        farthest = max(nominal.farthest_hit(side.face) for side in self.die.sides)
        chained = isinstance(self._turn, ChainedTurn)
        if isinstance(self._turn, ChainedTurn) and farthest:
            farthest += self._turn.longer()

        def damage(distance: int) -> Distribution:
            # Only the best yield and forfeited arrows make the chains depend on the distance.
            alike = self._assumed.policy != "best" and self._settings.arrow_after_skip
            turn = self._turn if alike and not chained else None
            there = Odds(self.die, self._assumed._replace(distance=distance), turn)
            return there._total("damage", f" at distance {distance}")

        return Results(range(1, max(farthest, 1) + 1), damage, lambda: display.distance_table(self))

    def within(self, turns: int, kind: str = "damage") -> Distribution:
        """The total of one yield over several turns with this die.

        With ``reroll`` the ruleset's Rerolls serve all of them. One is used when that raises the
        mean weighted yield of the remaining turns by more than keeping it would.
        """
        check_whole("turns", turns, 1, MOST_TURNS)
        kind = read_yield(kind)
        label = f"{kind.capitalize()} in {counted(turns, 'turn')}"
        fair = self._shares(kind, FAIR)
        if isinstance(self._turn, ChainedTurn) and self._turn.carries_over():
            _refuse_if_huge(_divided(fair, gcd(*fair.values())), turns)
            shares = self._turn.within(turns, YIELDS.index(kind), self._rerolls)
            return Distribution._of_shares(shares, label)
        plan = self._kept(turns)
        kept = {it: self._shares(kind, it) for it in {it for row in plan for it in row}}
        common = gcd(*fair.values(), *(n for shares in kept.values() for n in shares.values()))
        fair = _divided(fair, common)
        _refuse_if_huge(fair, turns)
        # The total of the last so many turns, for each number of Rerolls in hand.
        totals = [{0: sum(FAIR) ** held} for held in range(self._rerolls + 1)]
        for row in plan:
            totals[0] = convolve(totals[0], fair)
            for held, keep in enumerate(row, 1):
                totals[held] = convolve(totals[held], _divided(kept[keep], common))
                if rerolled := sum(FAIR) - sum(keep):
                    add_to(totals[held], totals[held - 1], rerolled)
        return Distribution._of_shares(totals[-1], label)

    def to_frame(self, table: str = "totals") -> pd.DataFrame:
        """One table: totals, length, sides, roles, chains or distance."""
        from cityscape.die.frames import frame

        return frame(self, table)

    def __repr__(self) -> str:
        usual = Assumptions()._asdict()
        changed = {k: v for k, v in self._assumed._asdict().items() if v != usual[k]}
        if "weights" in changed:
            changed["weights"] = self._assumed.weights_text
        if "assume" in changed:
            changed["assume"] = {k: v for k, v in changed["assume"] if k in self.assumed}
        return f"{self.die!r}.odds({', '.join(f'{k}={v!r}' for k, v in changed.items())})"

    def __reduce__(self) -> tuple[type[Odds], tuple[Die, Assumptions]]:
        return Odds, (self.die, self._assumed)

    def _repr_html_(self) -> str:
        return literally(display.odds_html(self))

    def _new_turn(self) -> _Turn:
        assumed, settings, sides = self._assumed, self._settings, self.die.sides
        if not ruling.is_rolled(settings):
            return _NoTurn()
        for side in sides:
            if not side.face.has_notation and nominal.needs(side.face, assumed).read:
                return ChainedTurn(sides, settings, assumed)
        aim: Score | None = None
        if assumed.policy != "uniform":
            aim = resolutions if assumed.policy == "longest" else self._weighted
        if not settings.arrow_after_skip:
            sides = tuple(
                Side(it.face, ()) if ruling.stops(it.face, settings, assumed) else it
                for it in sides
            )
        return Turn(sides, assumed.express, aim)

    @once
    def _starts(self) -> Starts:
        """How likely each side is to be the one that is kept."""
        starts = FAIR
        for kept in self._kept(1)[0] if self._rerolls else ():
            again, whole = sum(FAIR) - sum(kept), sum(starts)
            starts = tuple(keep * whole + again * n for keep, n in zip(kept, starts, strict=True))
        return starts

    @once
    def _first_values(self) -> list[Fraction]:
        """The mean weighted yield after each first roll."""
        return [self._mean_value(tuple(int(s == first) for s in SIDES)) for first in SIDES]

    def _kept(self, turns: int) -> list[list[Starts]]:
        """The rolls that are kept, from the last turn back, with 1, 2 and more Rerolls in hand."""
        plan: list[list[Starts]] = [[] for _ in range(turns)]
        if not self._rerolls:
            return plan
        values = self._first_values
        # The mean weighted yield of the turns to come, for each number of Rerolls in hand.
        worth = [Fraction()] * (self._rerolls + 1)
        for row in plan:
            worth[0] += sum(values, Fraction()) / 6
            for held in range(1, len(worth)):
                keeping, rerolling = [value + worth[held] for value in values], worth[held - 1]
                row.append(tuple(int(it >= rerolling) for it in keeping))
                worth[held] = sum((max(it, rerolling) for it in keeping), Fraction()) / 6
        return plan

    def _side_amounts(self, express: bool) -> list[tuple[int, ...]]:
        if express not in self._amounts:
            self._amounts[express] = side_amounts(self.die.sides, self._assumed, express)
        return self._amounts[express]

    def _weighted(self, express: bool) -> Sequence[Exact]:
        return [self._assumed.weigh(row) for row in self._side_amounts(express)]

    def _shares(self, kind: str, starts: Starts) -> dict[int, int]:
        column = YIELDS.index(kind)
        if isinstance(self._turn, ChainedTurn):
            return self._turn.shares(column, starts)
        return self._turn.total(lambda on: [row[column] for row in self._side_amounts(on)], starts)

    def _total(self, kind: str, where: str = "") -> Distribution:
        return Distribution._of_shares(self._shares(kind, self._starts), kind.capitalize() + where)

    def _mean_value(self, starts: Starts) -> Fraction:
        if isinstance(self._turn, ChainedTurn):
            return self._turn.value(starts)
        value = Fraction()
        for kind, weight in zip(YIELDS, self._assumed.weights, strict=True):
            if weight:
                value += weight * Distribution._of_shares(self._shares(kind, starts), kind).mean
        return value


def _divided(shares: Mapping[int, int], divisor: int) -> dict[int, int]:
    return {amount: n // divisor for amount, n in shares.items()}


def _refuse_if_huge(one_turn: Mapping[int, int], turns: int) -> None:
    def fits(n: int) -> bool:
        digits = n * log10(sum(one_turn.values()))
        outcomes = n * (max(one_turn) - min(one_turn)) // (gcd(*one_turn) or 1) + 1
        return digits <= MOST_DIGITS and digits * outcomes <= MOST_DIGITS_IN_ALL

    if turns > 1 and not fits(turns):
        most = max(filter(fits, range(1, turns)), default=1)
        raise CityscapeError(
            f"The exact fractions for {turns} turns of this die would be too long to work out. "
            f"Ask for at most {most}."
        )
