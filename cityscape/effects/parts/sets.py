"""Sets of Cities and of hexes. An effect picks from one, and as a quantity each is its size."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.conditions import Condition
from cityscape.effects.parts.quantities import Quantity, hexes
from cityscape.effects.parts.targets import ANYWHERE, Range, Reach, Whom
from cityscape.names import either
from cityscape.play.protocol import NOBODY
from cityscape.table.grid import NOWHERE, Hex
from cityscape.table.position import City, Position

HERE: Final = Range(0, 0)
BESIDE: Final = Range(1, 1)
# In the place of how many are picked from a set.
EVERY: Final = 0


class Around(Enum):
    """What a distance counts from."""

    YOU = "you"
    IT = "that City"
    THERE = "that hex"
    LEFT = "the hex that was left"


def _centre(city: City, it: City | None, around: Around) -> Hex:
    if around is Around.IT:
        return NOWHERE if it is None else it.hex
    if around is Around.YOU:
        return city.hex
    return city.focus.spot if around is Around.THERE else city.focus.left


def _lies(position: Position, centre: Hex, place: Hex, span: Range, bonus: i64 = 0) -> bool:
    if centre == NOWHERE or place == NOWHERE:
        return False
    distance = position.grid.distance(centre, place)
    in_line = not span.line or position.grid.in_line(centre, place)
    return span.low <= distance <= span.high + bonus and in_line


def _placed(span: Range | None, around: Around) -> str:
    if span is None or span == ANYWHERE:
        return ""
    if span.high == 0 and around is Around.LEFT:
        return " that was left"
    if span.high <= 1:
        where = ("under", "under or beside", "beside")[span.low + span.high]
        return f" {where} {around.value}".replace(
            "under", "on" if around is Around.THERE else "under"
        )
    distance = f"{span.low} to " * (span.low < span.high) + hexes(span.high)
    return f" {distance} from {around.value}" + " along a straight line" * span.line


_ONE: Final = {Whom.ANY: "other City", Whom.ALLY: "ally", Whom.OPPONENT: "opponent"}
_MANY: Final = {Whom.ANY: "other Cities", Whom.ALLY: "allies", Whom.OPPONENT: "opponents"}


@dataclass(frozen=True)
class Cities(Quantity):
    """In ``where`` and ``ranked``, "it" is each City in turn.

    With ``ranked``, only those stay that have the most of it, or with ``lowest`` the least.
    ``reached`` keeps only the Cities that the card has reached so far, or only the others.
    """

    whom: Whom = Whom.ANY
    range: Range | None = None
    around: Around = Around.YOU
    where: Condition | None = None
    ranked: Quantity | None = None
    lowest: bool = False
    reached: bool | None = None
    you_too: bool = False

    def members(
        self, position: Position, city: City, it: City | None, reach: Reach | None = None
    ) -> list[City]:
        """An effect's ``reach`` stands in for the plain distance from the City."""
        found = [other for other in position.cities if self._has(position, city, it, other, reach)]
        ranked = self.ranked
        if ranked is None or not found:
            return found
        marks = [ranked.in_play(position, city, other) for other in found]
        best = min(marks) if self.lowest else max(marks)
        return [other for other, mark in zip(found, marks, strict=True) if mark == best]

    def _has(
        self, position: Position, city: City, it: City | None, other: City, reach: Reach | None
    ) -> bool:
        if other is city:
            if not self.you_too:
                return False
        elif self.whom is (Whom.OPPONENT if other.seat == city.seat else Whom.ALLY):
            return False
        elif reach is not None and self.around is Around.YOU:
            if not reach.covers(position, city, other):
                return False
        elif self.range is not None and not _lies(
            position, _centre(city, it, self.around), other.hex, self.range
        ):
            return False
        if self.reached is not None and (other.index in city.focus.reached) != self.reached:
            return False
        return self.where is None or self.where.holds(position, city, other)

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return len(self.members(position, city, it))

    def is_about_it(self) -> bool:
        return self.around is Around.IT

    def usual(self) -> int:
        """A splash usually finds nobody."""
        return int(self.around is Around.YOU or self.range == HERE)

    def named(self, many: bool) -> str:
        """Without an article."""
        words = (_MANY if many else _ONE)[self.whom] + _placed(self.range, self.around)
        if self.reached is not None:
            words += f" that this card has {'not yet ' * (not self.reached)}reached"
        if self.where is not None:
            words += f" (such that {self.where.explanation()})"
        if self.ranked is not None:
            words += (
                f" (such that {self.ranked.explanation()} is"
                f" {'least' if self.lowest else 'greatest'})"
            )
        return words + " (and you too)" * self.you_too

    def explanation(self) -> str:
        return f"the number of {self.named(True)}"

    def some(self, wanted: bool) -> str:
        if self == Cities(self.whom, HERE, Around.IT):
            return f"that City is {'not ' * (not wanted)}{self.whom.value}"
        return f"there is {'some' if wanted else 'no'} {self.named(False)}"


@dataclass(frozen=True)
class Total(Quantity):
    """The sum, over some Cities, of a quantity about "it"."""

    cities: Cities
    each: Quantity

    def explanation(self) -> str:
        return f"{self.each.explanation()}, added up for each {self.cities.named(False)}"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        members = self.cities.members(position, city, it)
        return sum([int(self.each.in_play(position, city, other)) for other in members])

    def is_about_it(self) -> bool:
        return self.cities.is_about_it()

    def usual(self) -> int:
        return self.each.usual()


@dataclass(frozen=True)
class Nearest(Quantity):
    """The distance to the nearest of some Cities, or 0 with none."""

    cities: Cities

    def explanation(self) -> str:
        return f"the distance to the nearest {self.cities.named(False)}"

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        members = self.cities.members(position, city, it)
        return min([int(position.grid.distance(city.hex, at.hex)) for at in members], default=0)

    def usual(self) -> int:
        return 2


class Feature(Enum):
    """What a hex can have."""

    YOURS = "Development of yours"
    ALLYS = "Development of an ally"
    FRIENDLY = "Development of yours or an ally's"
    OPPONENTS = "Development of an opponent"
    ITS = "Development of that City"
    DEVELOPMENT = "Development"
    DIE = "resource die"
    TRACK = "track"
    CITY = "City"
    OBSTACLE = "obstacle"
    EDGE = "edge of the map"


@dataclass(frozen=True)
class Hexes(Quantity):
    """Those ``having`` every feature and ``lacking`` each, of any of the kinds of ``terrain``."""

    having: tuple[Feature, ...] = ()
    lacking: tuple[Feature, ...] = ()
    terrain: tuple[str, ...] = ()
    range: Range | None = None
    around: Around = Around.YOU
    beside: Quantity | None = None  # other `Hexes` or `Cities`, one of which it must touch

    def members(self, position: Position, city: City, it: City | None, bonus: i64 = 0) -> list[Hex]:
        """``bonus`` is what the City's abilities add to an effect's Range."""
        span, centre = self.range, _centre(city, it, self.around)
        if self.around is not Around.YOU or span == HERE:
            bonus = 0
        beside = self.beside
        others = beside.members(position, city, it) if isinstance(beside, Hexes) else None
        if isinstance(beside, Cities):
            others = [other.hex for other in beside.members(position, city, it)]
        return [
            place
            for place in range(position.grid.size)
            if (span is None or _lies(position, centre, place, span, bonus))
            and (not self.terrain or position.board.grounds[place].is_any(self.terrain))
            and all(_shows(position, city, it, place, feature) for feature in self.having)
            and not any(_shows(position, city, it, place, feature) for feature in self.lacking)
            and (others is None or any(at in others for at in position.grid.neighbours[place]))
        ]

    def in_play(self, position: Position, city: City, it: City | None) -> i64:
        return len(self.members(position, city, it))

    def is_about_it(self) -> bool:
        mentioned = Feature.ITS in self.having + self.lacking
        return self.around is Around.IT or mentioned or super().is_about_it()

    def usual(self) -> int:
        return 3 if self.range is None else 0 if self.range == HERE else 1

    def named(self, many: bool) -> str:
        """Without an article."""
        words = f"{either(self.terrain) if self.terrain else ''} hex{'es' * many}".lstrip()
        words += _placed(self.range, self.around)
        marks = [f"{'an' if it.value[0] in 'oe' else 'a'} {it.value}" for it in self.having]
        marks += [f"no {it.value}" for it in self.lacking]
        words += f" with {either(marks, 'and')}" if marks else ""
        beside = self.beside
        return (
            f"{words}, beside any {beside.named(False)}"
            if isinstance(beside, Hexes | Cities)
            else words
        )

    def explanation(self) -> str:
        if self == Hexes((Feature.YOURS,)):
            return "the number of your Developments"
        if self == Hexes((Feature.ITS,)):
            return "the number of that City's Developments"
        return f"the number of {self.named(True)}"

    def some(self, wanted: bool) -> str:
        if self.range != HERE:
            return f"there is {'some' if wanted else 'no'} {self.named(False)}"
        plain = Hexes(self.having, self.lacking, self.terrain, beside=self.beside).named(False)
        if self.around in (Around.THERE, Around.LEFT):
            return f"{self.around.value} is {'not ' * (not wanted)}a {plain}"
        stands = "you are" if self.around is Around.YOU else "that City is"
        return f"{stands} {'not ' * (not wanted)}on a {plain}"


def _shows(position: Position, city: City, it: City | None, place: Hex, feature: Feature) -> bool:
    if feature is Feature.DIE:
        return position.pips[place] > 0
    if feature is Feature.TRACK:
        return position.tracks[place]
    if feature is Feature.CITY:
        return position.city_at(place) is not None
    if feature is Feature.OBSTACLE:
        return not position.board.is_open(place)
    if feature is Feature.EDGE:
        return len(position.grid.neighbours[place]) < 6
    if position.owners[place] == NOBODY:
        return False
    owner = position.cities[position.owners[place]]
    if feature is Feature.YOURS or feature is Feature.ITS:
        return owner is (city if feature is Feature.YOURS else it)
    if feature is Feature.ALLYS:
        return owner.seat == city.seat and owner is not city
    return feature is Feature.DEVELOPMENT or (owner.seat == city.seat) == (
        feature is Feature.FRIENDLY
    )
