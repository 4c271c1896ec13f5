"""Moves and cards in words."""

from cityscape.games.battleground_tactics.pieces import LEFT, Card, Move
from cityscape.games.battleground_tactics.settings import ON_A_LANE, Item, Settings, Unit


def lane_name(zone: int) -> str:
    return "ABCD"[zone // 2]


def zone_name(zone: int) -> str:
    return f"{lane_name(zone)} {('front', 'back')[zone % 2]}"


def place_name(item: Item, zone: int) -> str:
    return f"lane {lane_name(zone)}" if item.effect in ON_A_LANE else zone_name(zone)


def facing_name(unit: Unit, facing: int) -> str:
    if unit.aim == "beside":
        return "facing left" if facing == LEFT else "facing right"
    return f"range {facing}" if facing else ""


def move_words(move: Move, settings: Settings) -> str:
    if move.verb == "unit":
        unit = settings.units[move.name]
        wounds = f" ({move.health} health)" if move.health < unit.health else ""
        facing = f", {facing_name(unit, move.facing)}" if move.facing else ""
        return f"{move.name}{wounds} at {zone_name(move.zone)}{facing}"
    if move.verb == "item":
        item = settings.items[move.name]
        if item.effect == "call":
            return f"Use {move.name}"
        return f"{move.name} on {place_name(item, move.zone)}"
    where = f" at {zone_name(move.zone)}" if move.zone >= 0 else ""
    return f"{move.verb.capitalize()} {move.name}{where}".strip()


def unit_lines(unit: Unit) -> list[str]:
    """What a unit's card says, besides its health and damage."""
    reach = [str(far) for far in sorted(unit.reach)]
    aim = {
        "first hit": f"First hit at {', '.join(reach)}",
        "set range": f"Range {' or '.join(reach)}",
        "beside": "Left or right",
    }
    breaks = {"never": "", "instead": "Breaks Cover instead", "first": "Breaks Cover first"}
    lines = [
        aim[unit.aim],
        breaks[unit.breaks],
        "Stuns for a round" * unit.stuns,
        f"Heals {unit.heals}" * bool(unit.heals),
        ", ".join(unit.jobs).capitalize(),
        "Smoke stops it" * unit.gun,
    ]
    return [line for line in lines if line]


def unit_tip(card: Card, unit: Unit) -> str:
    figures = f"{card.name}: {card.health} of {unit.health} health, {unit.damage} damage"
    return ". ".join([figures, *unit_lines(unit)])


def item_line(item: Item) -> str:
    line = {
        "cover": f"Takes {item.strength} damage for its zone",
        "mine": f"{item.strength} damage each round in that enemy zone, through Cover",
        "smoke": "Stops both players' guns in a lane for a round",
        "call": "Takes a special item",
        "lane strike": f"{item.strength} damage to both enemy zones of a lane",
        "zone strike": f"{item.strength} damage to an enemy zone",
    }[item.effect]
    return line + f", {item.tokens} times in one round" * (item.tokens > 1)
