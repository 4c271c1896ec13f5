"""A position in plain values: names, numbers and dice in place of the engine's packed integers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cityscape.board.graph import board_graph
from cityscape.die import Die
from cityscape.engine.narration import seat_name, verdict
from cityscape.engine.scoring import result_of
from cityscape.engine.state import CityscapeState
from cityscape.play.protocol import NOBODY
from cityscape.play.timeline import Step
from cityscape.playtest.notes import notes_on
from cityscape.rules import Ruleset
from cityscape.rules.cards import Side
from cityscape.table import generator, sides
from cityscape.table.grid import NOWHERE
from cityscape.table.position import City, Position
from cityscape.table.score import scores

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class CityStatus:
    """A City at one moment. ``hex`` is None until it is placed.

    ``generator`` lists its dice, highest first. ``chain`` lists the sides that resolved in its
    latest turn, in order, and ``waiting`` those that it must pick the next one from. ``notes``
    has a line for each status, each used card, and whatever cards count of its past.
    """

    name: str
    team: str
    hex: str | None
    generator: tuple[int, ...]
    armor: int
    rerolls: int
    developments: int
    die: Die
    chain: tuple[int, ...]
    waiting: tuple[int, ...]
    perished: bool
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """How a game ended. ``winner`` is a team, or None after a draw or a time-out."""

    winner: str | None
    scores: dict[str, int]
    ending: str
    timeout: bool
    verdict: str

    def __str__(self) -> str:
        return self.verdict


def state_at(step: Step) -> CityscapeState:
    assert isinstance(step.state, CityscapeState)
    return step.state


def status_of(position: Position, city: City, rules: Ruleset) -> CityStatus:
    return CityStatus(
        name=city.rules.name,
        team=seat_name(position, city.seat),
        hex=None if city.hex == NOWHERE else position.grid.names[city.hex],
        generator=tuple(generator.listed(city.dice)),
        armor=city.armor,
        rerolls=city.rerolls,
        developments=city.developments,
        die=Die((Side(mount.face.card, mount.towards) for mount in city.sides), rules),
        chain=tuple(city.resolved_sides()),
        waiting=tuple(sides.listed(city.waiting)),
        perished=city.perished,
        notes=tuple(map(str, notes_on(position, city))),
    )


def team_scores(position: Position) -> dict[str, int]:
    return {seat_name(position, seat): score for seat, score in enumerate(scores(position))}


def outcome_of(position: Position) -> Outcome | None:
    if not position.ending:
        return None
    result = result_of(position)
    winner = None if result.winner == NOBODY else seat_name(position, result.winner)
    return Outcome(winner, team_scores(position), result.ending, result.timeout, verdict(position))


def graph_of(position: Position) -> nx.Graph[str]:
    """The board's graph, with what lies on each hex."""
    graph = board_graph(position.board)
    for place, name in enumerate(position.grid.names):
        city, owner = position.city_at(place), position.owners[place]
        graph.nodes[name].update(
            city=None if city is None else city.rules.name,
            development=None if owner == NOBODY else position.cities[owner].rules.name,
            die=position.pips[place] or None,
            track=position.tracks[place],
        )
    return graph
