"""Refuse a ruleset whose parts are each fine but cannot be set up together."""

from cityscape.effects.parts.abilities import Modifier
from cityscape.files.checking import DataError, check, under
from cityscape.names import look_up
from cityscape.rules.cards import CityCard
from cityscape.rules.draft import RulesetDraft
from cityscape.rules.settings import LAYOUT_SETTINGS, MOST_CITIES, PLACES, Settings
from cityscape.rules.tiles import MOST_REGIONS, STARTS
from cityscape.table.abilities import Trait
from cityscape.table.terrain import Legend


def checked_settings(draft: RulesetDraft, legend: Legend) -> Settings:
    """The draft's settings, if a game can be set up with them."""
    if not draft.cities:
        raise DataError("A ruleset needs at least one City.", ("cities",))
    if len(draft.regions) > MOST_REGIONS:
        message = f"A ruleset has at most {MOST_REGIONS} regions, not {len(draft.regions)}."
        raise DataError(message, ("regions",))
    with under("settings"):
        settings = check(Settings, draft.settings, noun="setting")
        layouts = {
            key: _layout(draft, key, getattr(settings, key), seats)
            for seats, key in LAYOUT_SETTINGS.items()
        }
        _check_set_up(draft, settings, legend)
    return settings.model_copy(update=layouts)


def own_number(city: CityCard, usual: int, whole: Trait, change: Trait) -> int:
    """One of the ruleset's numbers, after the City's modifiers that hold all through a game."""
    modifiers = [it for a in city.abilities if isinstance(a, Modifier) for it in a.each()]
    fixed = [it for it in modifiers if it.is_fixed()]
    usual = next((it.amount for it in reversed(fixed) if it.trait is whole), usual)
    return usual + sum(it.amount for it in fixed if it.trait is change)


def _layout(draft: RulesetDraft, key: str, name: str, seats: int) -> str:
    with under(key):
        layout = look_up("layout", name, draft.layouts)
        if not layout.starts(seats):
            starts = STARTS[seats]
            raise DataError(f"The layout {layout.name} has no {starts}, so it cannot be the {key}.")
        if len(layout.centres) > len(draft.regions):
            raise DataError(
                f"The layout {layout.name} needs {len(layout.centres)} regions, and the ruleset "
                f"has {len(draft.regions)}. Add some with add_regions."
            )
    return layout.name


def _check_cap(draft: RulesetDraft, settings: Settings, key: str, dice: int) -> None:
    for city in draft.cities.values():
        extra = own_number(city, settings.dice_cap, Trait.CAP, Trait.DICE_CAP) - settings.dice_cap
        if settings.dice_cap + extra < max(dice, 1):
            whose = f"{city.name}'s cap" if extra else "dice_cap"
            raise DataError(
                f"Cities start with {dice} dice, and {whose} is "
                f"{settings.dice_cap + extra}. Raise dice_cap, or shorten {key}.",
                ("dice_cap",),
            )


def _check_set_up(draft: RulesetDraft, settings: Settings, legend: Legend) -> None:
    allies = settings.cities_per_seat if settings.seats == 2 else 1
    cities = settings.seats * allies
    if cities > MOST_CITIES:
        raise DataError(f"A game has at most {MOST_CITIES} Cities.", ("cities_per_seat",))
    each = len(settings.starting_dice) + settings.starting_pickups
    if cities * each > settings.resource_dice:
        raise DataError(
            f"Setting up {cities} Cities with {each} dice each takes {cities * each} resource "
            f"dice, and resource_dice is {settings.resource_dice}. Raise it, or start with fewer.",
            ("resource_dice",),
        )
    if (needed := settings.dice_to_set_up([allies] * settings.seats)) > settings.resource_dice:
        raise DataError(
            f"With each seat's own dice, the set-up takes {needed} resource dice, and "
            f"resource_dice is {settings.resource_dice}. Raise it, or start with fewer.",
            ("resource_dice",),
        )
    _check_cap(draft, settings, "starting_dice", len(settings.starting_dice))
    for number, place in enumerate(PLACES):
        start = settings.start(number)
        _check_cap(draft, settings, f"{place}_seat_dice", len(start.dice))
        if settings.target_score != "none" and start.points >= settings.target_score:
            raise DataError(
                f"The {place} seat would start at the target score of {settings.target_score}. "
                f"Raise target_score, or lower {place}_seat_points.",
                ("target_score",),
            )
    for region in draft.regions:
        if sum(legend.ground(shown).started_on for shown in region.hexes) < allies:
            raise DataError(
                f"A seat's {allies} Cities start in one region. '{region}' has too few open hexes.",
                ("cities_per_seat",),
            )
