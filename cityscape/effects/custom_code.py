"""The function of a user's clause, and the Cities as it sees them."""

import secrets
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from cityscape.effects.charge import picking
from cityscape.effects.damage import take_damage
from cityscape.effects.gain_die import gain_die
from cityscape.effects.parts.profile import YIELDS
from cityscape.effects.parts.targets import Whom
from cityscape.errors import CityscapeError
from cityscape.names import look_up, quote
from cityscape.table import generator
from cityscape.table.events import Event
from cityscape.table.position import City, Position

Declared = Mapping[str, int | str] | Callable[[int], Mapping[str, int]]

MOST = 999
TARGETS = {"opponents": Whom.OPPONENT, "allies": Whom.ALLY, "any": Whom.ANY}
_ARMOR_CHANGED = Event(lambda position, city, armor, _: f"{city.name} now has {armor} Armor.")


class ClauseError(CityscapeError):
    """A clause of the user's own that is not defined, or that failed."""


@dataclass(frozen=True)
class Definition:
    """What ``@clause`` was told. ``stamp`` tells one run of its cell from another."""

    wording: str
    function: Callable[..., object]
    ranged: bool
    targets: str
    declared: Declared
    stamp: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def counted(self) -> bool:
        return "{n}" in self.wording

    @property
    def whom(self) -> Whom:
        return TARGETS[self.targets]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn any error in the user's code into one that names the clause and the line."""
        try:
            yield
        except Exception as error:
            code = getattr(self.function, "__code__", None)
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code is code]
            place = f" on line {lines[-1]}" if lines else ""
            kind = "" if isinstance(error, CityscapeError) else f"{type(error).__name__}: "
            message = f"The clause {self.wording!r} failed{place}: {kind}{error}"
            raise ClauseError(message) from error

    def yields(self, n: int) -> dict[str, int]:
        """What it is said to give, for each of ``YIELDS``."""
        found = dict.fromkeys(YIELDS, 0)
        with self.blamed():
            given = self.declared(n) if callable(self.declared) else self.declared
            if not isinstance(given, Mapping):
                raise ClauseError(f"yields is like {{'damage': 'n'}}, not {quote(given)}.")
            for kind, amount in given.items():
                kind = look_up("yield", str(kind), {name: name for name in YIELDS})
                amount = n if self.counted and amount in ("n", "{n}") else amount
                found[kind] = checked(amount, f"The yield of {kind}")
        return found


# By each wording that it has been given: a card holds the one that it was written with.
DEFINED: dict[str, Definition] = {}


def defined(wording: str) -> Definition:
    if wording not in DEFINED:
        raise ClauseError(
            f"The clause {quote(wording)} is not defined. It is written in Python: run the cell "
            "with its @clause first, in the same notebook."
        )
    return DEFINED[wording]


def stamps() -> tuple[str, ...]:
    """Changes whenever a clause is defined, so that what was built from the old one is dropped."""
    return tuple(made.stamp for made in DEFINED.values())


def checked(amount: object, what: str, lowest: int = 0, highest: int = MOST) -> int:
    """A whole number from the user's code."""
    if not hasattr(amount, "__index__") or not lowest <= amount.__index__() <= highest:
        raise ClauseError(
            f"{what} must be a whole number from {lowest} to {highest}, not {quote(repr(amount))}."
        )
    return int(amount.__index__())


class _Resolution:
    """One run of a clause's function, and the Charges whose dice are picked after it."""

    def __init__(self, position: Position) -> None:
        self.position: Position | None = position
        self.charges: list[tuple[City, int, bool]] = []


class CityHandle:
    """A City in play. Every die that it gains or loses comes from or goes to the pile."""

    __slots__ = ("_city", "_run")

    def __init__(self, run: _Resolution, city: City) -> None:
        self._run = run
        self._city = city

    @property
    def _position(self) -> Position:
        if self._run.position is None:
            raise ClauseError(f"{self.name} was kept from an earlier call. Use the one given now.")
        return self._run.position

    @property
    def name(self) -> str:
        return self._city.rules.name

    @property
    def hex(self) -> str:
        """Where it stands, such as ``C4``."""
        return self._position.grid.names[self._city.hex]

    @property
    def developments(self) -> int:
        return self._city.developments

    @property
    def allies(self) -> "list[CityHandle]":
        return self._others(allied=True)

    @property
    def opponents(self) -> "list[CityHandle]":
        return self._others(allied=False)

    def _others(self, allied: bool) -> "list[CityHandle]":
        others = (city for city in self._position.cities if city is not self._city)
        return [CityHandle(self._run, c) for c in others if (c.seat == self._city.seat) == allied]

    def distance(self, other: "CityHandle") -> int:
        """In hexes."""
        return self._position.grid.distance(self._city.hex, other._city.hex)

    @property
    def armor(self) -> int:
        """Change it as in ``city.armor += 2``. It never goes below 0."""
        return self._city.armor

    @armor.setter
    def armor(self, amount: int) -> None:
        position, before = self._position, self._city.armor
        self._city.armor = max(0, checked(amount, "Armor", -MOST, before + MOST))
        if self._city.armor != before:
            position.tell(_ARMOR_CHANGED, self._city, self._city.armor)

    @property
    def generator(self) -> tuple[int, ...]:
        """What its dice show, highest first. It can be set, as far as the cap and the pile go."""
        return tuple(generator.listed(self._city.dice))

    @generator.setter
    def generator(self, dice: Iterable[int]) -> None:
        shown = [min(checked(pips, "A die", -MOST), generator.HIGHEST) for pips in dice]
        most = min(self._city.rules.dice_cap, len(self.generator) + self._position.pile)
        self._position.set_dice(self._city, generator.of(sorted(shown, reverse=True)[:most]))

    def damage(self, amount: int, *, ignore_armor: bool = False) -> int:
        """Deal it Damage, which may be fatal. Returns how much got past its Armor."""
        amount = checked(amount, "Damage")
        past = amount if ignore_armor else max(0, amount - self.armor)
        take_damage(self._position, self._city, amount, bool(ignore_armor))
        return past

    def drain(self, amount: int) -> int:
        """Take pips from its lowest dice. This is not Damage. Returns how many it lost."""
        lost = min(checked(amount, "A drain"), sum(self.generator))
        self._position.set_dice(self._city, generator.drain_lowest(self._city.dice, lost))
        return lost

    def charge(self, amount: int, *, one_die: bool = False) -> None:
        """Give it a Charge. Its owner picks the dice once the clause has finished."""
        if self._position and checked(amount, "A Charge"):
            self._run.charges.append((self._city, int(amount), bool(one_die)))

    def gain_die(self, pips: int) -> None:
        """Give it a die from the pile, if there is one. At the cap, its lowest die gains."""
        pips = checked(pips, "A die", 1, generator.HIGHEST)
        if self._position.pile:
            gain_die(self._position, self._city, pips)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CityHandle) and other._city is self._city

    def __hash__(self) -> int:
        return self._city.index

    def __repr__(self) -> str:
        return f"<{self.name}: {generator.text(self._city.dice)}, {self.armor} Armor>"


def perform(made: Definition, position: Position, city: City, target: City, amount: int) -> None:
    """Run the user's function with the arguments that its wording calls for."""
    run = _Resolution(position)
    arguments: list[object] = [CityHandle(run, city)]
    arguments += [CityHandle(run, target)] * made.ranged + [amount] * made.counted
    try:
        with made.blamed():
            made.function(*arguments)
    finally:
        run.position = None
    for owner, pips, one_die in reversed(run.charges):
        position.schedule(picking(one_die), owner, pips)
