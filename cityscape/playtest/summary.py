"""A position in a few words."""

from cityscape.engine.narration import seat_name, verdict
from cityscape.engine.scoring import scores
from cityscape.engine.state import CityscapeState
from cityscape.table import generator
from cityscape.table.grid import NOWHERE
from cityscape.table.position import City, Position


def initials(position: Position) -> list[str]:
    """Two letters for each City, unlike any other's: Er, Ae, Ca for The Cassandra."""
    found: list[str] = []
    for city in position.cities:
        letters = [c for c in city.rules.name.removeprefix("The ") if c.isalnum()] or ["C"]
        seconds = [*letters[1:], *"123456789"]
        pairs = (letters[0].upper() + second.lower() for second in seconds)
        found.append(next(pair for pair in pairs if pair not in found))
    return found


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def headline(state: CityscapeState) -> str:
    position = state.position
    if position.ending:
        return verdict(position)
    if not position.round():
        return "Set-up."
    return (
        f"Round {position.round()}, {seat_name(position, position.seat)}: {state.phase()}. "
        f"Score {' to '.join(map(str, scores(position)))}."
    )


def city_line(position: Position, city: City) -> str:
    where = "" if city.hex == NOWHERE else f" on {position.grid.names[city.hex]}"
    return (
        f"{city.rules.name}{where}{', perished' * city.perished}: {generator.text(city.dice)}, "
        f"{city.armor} Armor, {counted(city.rerolls, 'Reroll')}, "
        f"{counted(city.developments, 'Development')}"
    )
