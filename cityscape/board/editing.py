"""Edits to a ruleset's regions and layouts, each of which gives a new ruleset or a refusal."""

import re
from collections import Counter

from cityscape.cardtext.parsing import clean_name
from cityscape.errors import CityscapeError
from cityscape.names import counted, fold
from cityscape.rules import Layout, Region, Ruleset, hexes, reasons
from cityscape.rules.hexes import FLOWER, Axial
from cityscape.rules.settings import LAYOUT_SETTINGS
from cityscape.rules.terrain import USUAL_TERRAIN
from cityscape.table.terrain import Legend, letter_of, number_of, shown

# From a region's centre to those of the six that fit around it with no gap.
_STEPS = ((3, -1), (1, 2), (-2, 3), (-3, 1), (-1, -2), (2, -3))


def departures(region: Region, legend: Legend) -> list[str]:
    """How a region departs from the rulebook's: a Mountain and a Lake apart, and five numbers."""
    found = []
    grounds = [legend.ground(shows) for shows in region.hexes]
    usual = [name for name in USUAL_TERRAIN if name in legend.named]
    counts = {name: sum(it.is_any((name,)) for it in grounds) for name in usual}
    if any(count != 1 for count in counts.values()):
        has = " and ".join(counted(count, name) for name, count in counts.items())
        found.append(f"it has {has}, not one{' of each' * (len(counts) > 1)}")
    blocked = [at for at, ground in zip(FLOWER, grounds, strict=True) if not ground.passable]
    if any(hexes.distance(a, b) == 1 for a in blocked for b in blocked):
        found.append("its obstacles touch")
    numbers = Counter(map(number_of, region.hexes))
    return found + [f"it repeats the {n}" for n in range(1, 7) if numbers[n] > 1]


def habits(rules: Ruleset) -> list[str]:
    """A warning for each region that departs from the rulebook's habits, and each unused kind."""
    letters = {letter_of(shows) for region in rules.regions for shows in region.hexes}
    return [
        f"Region {number}: {'; '.join(found)}."
        for number, region in enumerate(rules.regions, 1)
        if (found := departures(region, rules._legend))
    ] + [
        f"No region shows {it.letter}, so no map is dealt with {name}."
        for name, it in rules.terrain.items()
        if it.letter not in letters and name not in USUAL_TERRAIN
    ]


def painted(legend: Legend, shows: int, brush: int) -> int:
    """What a hex shows after a stroke of a number, or of a terrain's bare letter.

    Open terrain and a number share a hex, and a second stroke of either takes it off again.
    """
    letter, number = letter_of(shows), number_of(shows)
    if not (legend.ground(brush).passable and legend.ground(shows).passable):
        return brush
    if brush > 0:
        return shown(letter, 0 if letter and number == brush else brush)
    return shown("" if letter == letter_of(brush) and number else letter_of(brush), number)


def paint(rules: Ruleset, region: int, place: int, brush: int) -> Ruleset:
    """One stroke on one hex of a region."""
    regions, tile = list(rules.regions), list(rules.regions[region].hexes)
    tile[place] = painted(rules._legend, tile[place], brush)
    regions[region] = Region(tuple(tile))
    return rules.with_regions(regions)


def add_region(rules: Ruleset) -> Ruleset:
    """One more region, in the rulebook's habit. It leaves out the commonest number."""
    counts = Counter(number_of(shows) for region in rules.regions for shows in region.hexes)
    a, b, c, d, e, spare = sorted(range(1, 7), key=lambda number: counts[number])
    mountain, lake = (
        shown(rules.terrain[name].letter) if name in rules.terrain else spare
        for name in USUAL_TERRAIN
    )
    return rules.with_regions([*rules.regions, Region((a, mountain, b, c, lake, d, e))])


def rename_terrain(rules: Ruleset, old: str, new: str) -> Ruleset:
    """Its hexes and its own text follow. It is refused while a card names it."""
    kind = rules.terrain[old]
    text = re.sub(rf"(?i)\b{re.escape(old)}(?=(s|es)?\b)", lambda _: new, kind.text)
    return rules._edited(
        {
            "remove": {"terrain": [old]},
            "terrain": {new: {"letter": kind.letter, "text": text}},
            "regions": [str(region) for region in rules.regions],
            "reasons": {f"terrain > {new}": rules.reasons[old]} if old in rules.reasons else {},
        }
    )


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
