"""The three levels of scoring."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cityscape.games.cities.city import SIDES, City, Zone
from cityscape.games.cities.settings import ATTRACTION, PARK, TERRACE, WATER, Kind, Settings


class Earnings(NamedTuple):
    zones: int = 0
    views: int = 0
    borders: int = 0


class Scoring:
    """What earns points at one level."""

    def __init__(self, settings: Settings) -> None:
        points = settings.points
        self.field = points.zone_field
        self.in_view: dict[Kind | None, int] = {}
        self.border = {ATTRACTION: 0, PARK: 0}
        if settings.level >= 2:
            self.in_view[WATER] = points.water_in_view
        if settings.level >= 3:
            self.in_view[PARK] = points.park_in_view
            self.border = {ATTRACTION: points.terrace_by_attraction, PARK: points.water_by_park}

    def zone(self, zone: Zone) -> Earnings:
        return Earnings(self.field * len(zone.fields), 0, self.border[zone.kind] * len(zone.liked))

    def look(self, fields: Mapping[int, Kind], field: int, step: int) -> tuple[int, int]:
        """The points in an unbroken line that starts at a field, and the field that ends it."""
        points = 0
        while (kind := fields.get(field)) in self.in_view:
            points += self.in_view[kind]
            field += step
        return points, field

    def view(self, fields: Mapping[int, Kind], terrace: int) -> int:
        return sum(self.look(fields, terrace + step, step)[0] for step in SIDES)

    def earnings(self, city: City, tourists: Iterable[int]) -> dict[int, Earnings]:
        """What each tourist earns. A zone scores once, for the first tourist in it."""
        earned, counted = {}, set()
        for field in tourists:
            if city.fields[field] == TERRACE:
                earned[field] = Earnings(views=self.view(city.fields, field))
            else:
                zone = city.zones()[field]
                earned[field] = Earnings() if zone in counted else self.zone(zone)
                counted.add(zone)
        return earned

    def total(self, city: City, tourists: Iterable[int]) -> Earnings:
        return Earnings(*map(sum, zip(*self.earnings(city, tourists).values(), strict=True)))
