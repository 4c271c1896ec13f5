"""The exact odds of a battle between two forces."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from numbers import Integral

from cityscape.die.distribution import Distribution
from cityscape.draw.tables import Table
from cityscape.errors import CityscapeError
from cityscape.games import Design
from cityscape.games.city_battle.cards import Cards, Group
from cityscape.games.city_battle.design import CityBattle
from cityscape.names import one_of, quote

MOST_BATTLES = 10
MOST_PIECES = 40
OUTCOMES = ("A controls", "contested", "B controls", "empty")

# With more, a fraction could be longer than Python will write out.
_MOST_DICE = 80
_MOST_WORK = 300_000
# An attack die, its reroll and a defence die fall in this many ways.
_WAYS = 6**3

# Each unit that stands, with its wounds.
_Force = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Side:
    """``hits`` and ``damage`` are what it deals in the first battle. ``losses`` span them all."""

    dice: int
    hits: Distribution
    damage: Distribution
    losses: Distribution


@dataclass(frozen=True)
class BattleOdds:
    """``control`` has the chance of each way in which the Location can be left."""

    a: Side
    b: Side
    control: Mapping[str, Fraction]

    def _repr_html_(self) -> str:
        rows = [(name, f"{float(chance):.1%}") for name, chance in self.control.items()]
        for name, side in (("A", self.a), ("B", self.b)):
            rows.append((f"{name}: mean damage", f"{float(side.damage.mean):.2f}"))
            rows.append((f"{name}: mean units lost", f"{float(side.losses.mean):.2f}"))
        return Table((), rows).html(headed=True)


def battle_odds(
    a: Mapping[str, int],
    b: Mapping[str, int],
    design: Design | str = "city-battle",
    *,
    battles: int = 1,
) -> BattleOdds:
    """Two forces meet, each as counts of units and Structures: ``{"Rat": 3, "Watchtower": 1}``.

    They fight for up to ``battles`` rounds, with nobody joining or leaving. Each aims its damage as
    the heuristic bot does. Aim has no effect on the first battle's hits, damage or control.
    """
    loaded = Design.load(design)
    if not isinstance(loaded, CityBattle):
        raise CityscapeError(f"Battle odds are for city-battle, not {loaded.game}.")
    if not _whole(battles, 1, MOST_BATTLES):
        raise CityscapeError(f"battles must be from 1 to {MOST_BATTLES}, not {quote(battles)}.")
    one, two = _Fighter("A", a, loaded.cards), _Fighter("B", b, loaded.cards)
    control, lost_a, lost_b = Counter[str](), Counter[int](), Counter[int]()
    for (left_a, left_b), ways in _fight(one, two, battles).items():
        holder = ("contested" if left_b else "A controls") if left_a else "B controls"
        control[holder if left_a or left_b else "empty"] += ways
        lost_a[len(one.start) - len(left_a)] += ways
        lost_b[len(two.start) - len(left_b)] += ways
    chances = {name: Fraction(control[name], control.total()) for name in OUTCOMES}
    return BattleOdds(one.side(lost_a), two.side(lost_b), chances)


def _whole(value: object, least: int, most: int) -> bool:
    return (
        isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most
    )


@cache
def _binomial(dice: int, good: int) -> tuple[int, ...]:
    """The ways to have each number of successes, when ``good`` of a die's `_WAYS` succeed."""
    return tuple(comb(dice, n) * good**n * (_WAYS - good) ** (dice - n) for n in range(dice + 1))


class _Fighter:
    """One side: what it deals, and what is left of it after damage."""

    def __init__(self, label: str, counts: Mapping[str, int], cards: Cards) -> None:
        self._cards = cards
        pieces = _pieces(label, counts, cards)
        self._buildings = [name for name in pieces if name in cards.buildings]
        self.start: _Force = tuple((name, 0) for name in pieces if name in cards.units)
        if not self.start:
            raise CityscapeError(f"Side {label} needs at least one Character.")
        self.dice = cards.attack([name for name, _ in self.start], self._buildings).dice
        if self.dice > _MOST_DICE:
            raise CityscapeError(f"Side {label} has {self.dice} dice. The most is {_MOST_DICE}.")
        self.after, self.damage = cache(self._after), cache(self._damage)

    def _successes(self, force: _Force, unblocked: int) -> tuple[int, ...]:
        dice, reroll = self._cards.attack([name for name, _ in force], self._buildings)
        return _binomial(dice, (7 - self._cards.settings.hit_on) * (6 + reroll) * unblocked)

    def _damage(self, force: _Force) -> tuple[int, ...]:
        """Out of ``_WAYS ** self.dice`` for any force, so that whole numbers can be added up."""
        ways = self._successes(force, self._cards.settings.block_on - 1)
        return tuple(it * _WAYS ** (self.dice + 1 - len(ways)) for it in ways)

    def _after(self, force: _Force, damage: int) -> _Force:
        cards, left = self._cards, list(force)
        while open_to := [unit for unit in left if cards.bite[unit[0]] <= damage]:
            name, wounds = max(open_to, key=lambda unit: cards.urgency(unit[0], unit[1], damage))
            left.remove((name, wounds))
            damage -= cards.bite[name]
            if wounds + cards.bite[name] < cards.toughness[name]:
                left.append((name, wounds + 1))
        return tuple(sorted(left))

    def struck(self, force: _Force, damage: tuple[int, ...]) -> dict[_Force, int]:
        left: dict[_Force, int] = defaultdict(int)
        for amount, ways in enumerate(damage):
            left[self.after(force, amount)] += ways
        return left

    def side(self, losses: Mapping[int, int]) -> Side:
        return Side(
            self.dice,
            Distribution(dict(enumerate(self._successes(self.start, 6))), "Hits"),
            Distribution(dict(enumerate(self.damage(self.start))), "Damage"),
            Distribution(losses, "Units lost"),
        )


def _pieces(label: str, counts: Mapping[str, int], cards: Cards) -> Group:
    if not isinstance(counts, Mapping):
        raise CityscapeError(
            f"Give side {label} as counts, like {{'Rat': 3}}, not {quote(counts)}."
        )
    pieces: list[str] = []
    for typed, count in counts.items():
        name = one_of("unit or Structure", typed, cards.card_of)
        if not _whole(count, 0, MOST_PIECES - len(pieces)):
            raise CityscapeError(
                f"Side {label} cannot have {quote(count)} of {name}. "
                f"Give whole numbers from 0, with at most {MOST_PIECES} pieces in all."
            )
        pieces += [name] * count
        if name in cards.buildings and pieces.count(name) > 1:
            raise CityscapeError(f"Side {label} can have only one {name}.")
    return tuple(sorted(pieces))


def _fight(a: _Fighter, b: _Fighter, battles: int) -> dict[tuple[_Force, _Force], int]:
    """The ways to be left with each pair of forces."""
    ways_to, work = {(a.start, b.start): 1}, 0
    for fought in range(battles):
        later: dict[tuple[_Force, _Force], int] = defaultdict(int)
        for (one, two), ways in ways_to.items():
            # A side that is gone deals nothing, so a battle that is over stays as it is.
            ones, twos = a.struck(one, b.damage(two)), b.struck(two, a.damage(one))
            if (work := work + len(ones) * len(twos)) > _MOST_WORK:
                raise CityscapeError(
                    f"Forces this large can be followed for {fought} battles. "
                    "Ask for no more, or use fewer units."
                )
            for left_a, ways_a in ones.items():
                both = ways * ways_a
                for left_b, ways_b in twos.items():
                    later[left_a, left_b] += both * ways_b
        ways_to = later
    return ways_to
