"""Edits to a ruleset's regions and layouts, each of which gives a new ruleset or a refusal."""

from collections import Counter
from collections.abc import Sequence

from cityscape.cardtext.parsing import clean_name
from cityscape.errors import CityscapeError
from cityscape.names import counted, fold
from cityscape.rules import Layout, Region, Ruleset, hexes, reasons
from cityscape.rules.hexes import FLOWER, Axial
from cityscape.rules.settings import LAYOUT_SETTINGS
from cityscape.table.grid import LAKE, MOUNTAIN

# From a region's centre to those of the six that fit around it with no gap.
_STEPS = ((3, -1), (1, 2), (-2, 3), (-3, 1), (-1, -2), (2, -3))


def departures(region: Region) -> list[str]:
    """How a region departs from the rulebook's: a Mountain and a Lake apart, and five numbers."""
    found = []
    mountains, lakes = region.hexes.count(MOUNTAIN), region.hexes.count(LAKE)
    if (mountains, lakes) != (1, 1):
        has = f"{counted(mountains, 'Mountain')} and {counted(lakes, 'Lake')}"
        found.append(f"it has {has}, not one of each")
    blocked = [at for at, shows in zip(FLOWER, region.hexes, strict=True) if shows < 0]
    if any(hexes.distance(a, b) == 1 for a in blocked for b in blocked):
        found.append("its obstacles touch")
    numbers = Counter(shows for shows in region.hexes if shows > 0)
    return found + [f"it repeats the {n}" for n in sorted(numbers) if numbers[n] > 1]


def habits(regions: Sequence[Region]) -> list[str]:
    """A warning for each region that departs from the rulebook's habits."""
    return [
        f"Region {number}: {'; '.join(found)}."
        for number, region in enumerate(regions, 1)
        if (found := departures(region))
    ]


def paint(rules: Ruleset, region: int, place: int, shows: int) -> Ruleset:
    """One hex of a region shows a number, a Mountain or a Lake."""
    regions, painted = list(rules.regions), list(rules.regions[region].hexes)
    painted[place] = shows
    regions[region] = Region(tuple(painted))
    return rules.with_regions(regions)


def add_region(rules: Ruleset) -> Ruleset:
    """One more region, in the rulebook's habit. It leaves out the commonest number."""
    shown = Counter(shows for region in rules.regions for shows in region.hexes)
    a, b, c, d, e = sorted(range(1, 7), key=lambda number: shown[number])[:5]
    return rules.with_regions([*rules.regions, Region((a, MOUNTAIN, b, c, LAKE, d, e))])


def remove_region(rules: Ruleset, region: int) -> Ruleset:
    for seats in LAYOUT_SETTINGS:
        layout = rules._layout_for(seats)
        if len(layout.centres) >= len(rules.regions):
            raise CityscapeError(
                f"The layout {layout.name}, for {seats} seats, needs all {len(rules.regions)} "
                "regions. Take a place out of it first, or add another region."
            )
    return rules.with_regions([*rules.regions[:region], *rules.regions[region + 1 :]])


def use_layout(rules: Ruleset, name: str, seats: int) -> Ruleset:
    """Games of this many seats are dealt on the layout."""
    return rules.change(**{LAYOUT_SETTINGS[seats]: name})


def free_places(layout: Layout) -> list[Axial]:
    """Where a region could be added beside the others."""
    taken = list(layout.centres)
    for place in (hexes.add(centre, step) for centre in layout.centres for step in _STEPS):
        if all(hexes.distance(place, other) >= 3 for other in taken):
            taken.append(place)
    return taken[len(layout.centres) :]


def add_place(rules: Ruleset, layout: Layout, centre: Axial) -> Ruleset:
    """One more place in a layout, and one more region if there is none to fill it."""
    if len(rules.regions) <= len(layout.centres):
        rules = add_region(rules)
    return rules.with_layout(layout.name, [*layout.centres, centre])


def remove_place(rules: Ruleset, layout: Layout, place: int) -> Ruleset:
    for seats in LAYOUT_SETTINGS:
        if place in layout.starts(seats):
            raise CityscapeError(
                f"This region is a start for {seats} seats. Move that start first."
            )
    try:
        return rules.with_layout(
            layout.name,
            [centre for at, centre in enumerate(layout.centres) if at != place],
            two_starts=[at - (at > place) for at in layout.two_starts],
            three_starts=[at - (at > place) for at in layout.three_starts],
        )
    except CityscapeError as error:
        raise CityscapeError(f"That region cannot be removed. {error}") from None


def name_layout(rules: Ruleset, layout: Layout, name: str, original: Ruleset) -> Ruleset:
    """The layout goes on under a new name. One that ``original`` has goes back to how it was."""
    if fold(name) == fold(layout.name):
        return rules
    if any(fold(name) == fold(known) for known in rules.layouts):
        raise CityscapeError(
            f"There is a layout {rules.layout(name).name} already. Choose another name."
        )
    draft = _with(rules, name, layout)._new_draft()
    reasons.copy(draft, reasons.LAYOUT, layout.name, clean_name("layout", name))
    rules = Ruleset(draft)
    for seats in LAYOUT_SETTINGS:
        if rules._layout_for(seats).name == layout.name:
            rules = use_layout(rules, name, seats)
    was = original.layouts.get(layout.name)
    return rules.without_layout(layout.name) if was is None else _with(rules, layout.name, was)


def _with(rules: Ruleset, name: str, layout: Layout) -> Ruleset:
    return rules.with_layout(
        name, layout.centres, two_starts=layout.two_starts, three_starts=layout.three_starts
    )
