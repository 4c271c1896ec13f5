"""Placing, replacing and removing terrain."""

from dataclasses import dataclass, replace
from typing import Final

from mypy_extensions import i64

from cityscape.effects.land.placed import SITES, Placed, at_range, is_unplaced, spots_of
from cityscape.effects.parts.phrases import Aim, Phrases, Picked, Term
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.rates import Rates
from cityscape.effects.parts.sets import BESIDE, EVERY, HERE, Feature, Hexes
from cityscape.effects.parts.targets import Range
from cityscape.effects.parts.terrain import Terrain
from cityscape.play.protocol import NOBODY
from cityscape.table.events import Event
from cityscape.table.grid import Hex
from cityscape.table.position import City, Position
from cityscape.table.terrain import NO_TERRAIN, OPEN, Ground, shown


@dataclass(frozen=True)
class PlaceTerrain(Placed):
    """A hex gets the one kind in ``terrain``, or with none loses its own. It keeps its number.

    Unless it ``replaces``, it takes only a plain hex. The card ``brings`` a kind that it defines.
    """

    terrain: tuple[str, ...] = ()
    replaces: bool = True
    brings: Terrain | None = None

    def kind(self) -> str:
        return self.terrain[0] if self.terrain else OPEN

    def explanation(self) -> str:
        if not self.terrain:
            return f"remove the terrain from {self.spots.explanation()}, which leaves it open"
        words = f"place {self.kind()} on {self.spots.explanation()}, "
        words += (
            "in place of any terrain there, if" if self.replaces else "if it has no terrain and"
        )
        words += " all that lies there can stay"
        if self.brings is None:
            return words
        rules = "; ".join([it[0].lower() + it[1:] for it in self.brings.explanations()])
        return f"{words} ({self.kind()}: {rules})"

    def profile(self, guess: Guess) -> Profile:
        return Profile(places=self.kind())

    def _ground(self, position: Position) -> Ground:
        return position.board.legend.named[self.kind()] if self.terrain else NO_TERRAIN

    def suits(self, position: Position, city: City, place: Hex) -> bool:
        old, new = position.board.grounds[place], self._ground(position)
        return (
            old is not new
            and (self.replaces or old is NO_TERRAIN)
            and (new.passable or position.city_at(place) is None)
            and (new.developed or position.owners[place] == NOBODY)
            and (new.tracked or not position.tracks[place])
            and (position.pips[place] == 0 or position.takes("dice", new))
        )

    def act(self, position: Position, city: City, place: Hex) -> None:
        shows = shown(self._ground(position).letter, position.board.number(place))
        position.board = position.board.showing({place: shows})
        position.tell(_CHANGED, city, place)

    def wording(self) -> str:
        if not self.terrain:
            return "remove the terrain on {}"
        return f"place {self.kind().replace('{', '{{').replace('}', '}}')} on {{}}"

    def why_skipped(self) -> str:
        return f"has no hex for {self.kind()}" if self.terrain else "finds no terrain to remove"

    def worth(self, rates: Rates, profile: Profile) -> i64:
        return rates.push // 2


_CHANGED: Final = Event(
    lambda position, city, place, _: (
        f"{position.grid.names[place]} is now {position.board.terrain(place)}."
    )
)


def _made(said: Term, replaces: bool) -> PlaceTerrain:
    if is_unplaced(said):
        raise said.refuse("needs its tile. Add a Range, or 'adjacent' or 'anywhere'.")
    spots, names = spots_of(said), tuple([it for it in said.values if isinstance(it, str)])
    named = len(spots.hexes.terrain) > 0 or Feature.OBSTACLE in spots.hexes.having
    return PlaceTerrain(spots, names, replaces or named)


def _place(said: Term) -> PlaceTerrain:
    made, count = _made(said, False), said.count(1, 7)
    if count == 1:
        return made
    if made.spots.hexes.range == HERE or made.spots.most not in (1, EVERY, count):
        raise said.refuse("needs a tile for each. Write 'Place 2 Walls on adjacent tiles'.")
    return replace(made, spots=replace(made.spots, most=count, up_to=said.says("up")))


def _only_terrain(spots: Picked[Hexes]) -> Picked[Hexes] | None:
    """The hexes, if they are named for their terrain and not for what lies there."""
    hexes = spots.among
    named = len(hexes.terrain) > 0 if not hexes.having else hexes.having == (Feature.OBSTACLE,)
    return spots if named else None


def _near(span: Range) -> Picked[Hexes]:
    return Picked(Hexes(range=span), 1)


_LAY: Final = (
    "lay|create|creates|raise|raises|drop|drops|put|puts|erect|erects|plant|plants|dig|digs"
)
_ONE: Final = f"{_LAY} ((up to)? {{n}})? <terrain> (tile|token|tokens|marker|terrain)?"
_TURN: Final = "turn|turns|change|changes|convert|converts|transform|transforms"
_REMOVE: Final = "remove|removes|destroy|destroys|clear|clears|flatten|level|drain|demolish|raze"
_PLAIN: Final = "open|plain|normal|empty tile|ground|terrain?"
_CUE: Final = f"{_TURN}|become|becomes|replace|replaces".replace("|", " ")
PLACE: Final = Phrases(
    "place_terrain",
    [f"{_ONE} on|in|at|onto? <site>", f"{_ONE} <near>", at_range(_ONE)[0]],
    "Place a Mountain on an adjacent tile",
    _place,
    Aim.HEX,
    rules={**SITES, "near": {"adjacent": _near(BESIDE), "<span>": _near}},
    cue=_LAY.replace("|", " "),
)
CHANGE: Final = Phrases(
    "change_terrain",
    [
        f"{_TURN} <site> into|to <terrain> tile?",
        "<site> become|becomes <terrain> tile?",
        "replace|replaces <site> with <terrain> tile?",
        f"{_TURN} <site> into|to {_PLAIN}",
        f"<site> become|becomes {_PLAIN}",
    ],
    "Turn an adjacent tile into a Lake",
    lambda said: _made(said, True),
    Aim.HEX,
    rules=SITES,
    cue=_CUE,
)
REMOVE: Final = Phrases(
    "remove_terrain",
    [
        f"{_REMOVE} <landmark> (from map|board|game|play)?",
        f"{_REMOVE} all|any? terrain from|on|in|of? <site>",
    ],
    "Remove an adjacent Mountain",
    lambda said: _made(said, True),
    Aim.HEX,
    rules={
        **SITES,
        "landmark": {"<spots>": _only_terrain, "this <=terrain>": _near(HERE)},
    },
    cue=_REMOVE.replace("|", " "),
    is_a_price=True,
)
