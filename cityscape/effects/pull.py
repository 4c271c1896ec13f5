"""Pull: the reverse of a Push."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from cityscape.effects.parts.clause import Aimed
from cityscape.effects.parts.phrases import Aim, Phrases
from cityscape.effects.parts.profile import Guess, Profile
from cityscape.effects.parts.quantities import hexes
from cityscape.effects.parts.targets import Range, Reach
from cityscape.effects.parts.tasks import sequel
from cityscape.effects.push import directions, push, whither
from cityscape.table.actions import HARM, Action, Offer, first, make, second, third
from cityscape.table.events import Event
from cityscape.table.position import City, Position

_PULLED: Final = Event(
    lambda position, city, place, _: f"{city.name} is Pulled to {position.grid.names[place]}."
)


@dataclass(frozen=True)
class Pull(Aimed):
    """Draw a City in Range nearer, hex by hex. It stops beside the puller, or in a crash."""

    range: Range
    hexes: int = 1

    def text(self) -> str:
        whom = self.target_text().replace("another", "a")
        return f"Pull {whom}" if self.hexes == 1 else f"Pull {whom} {self.hexes} hexes"

    def explanation(self) -> str:
        whom = self.target_explanation(self.range)
        return f"choose {whom}, and Pull it {hexes(self.hexes)} towards you"

    def profile(self, guess: Guess) -> Profile:
        reach = Reach(self.range, self.whom, attack=True)
        # No City can be Pulled nearer than the next hex.
        moved = self.hexes if guess.distance is None else min(self.hexes, guess.distance - 1)
        return Profile(push=moved, idle=moved == 0, reach=reach, needs_target=True, bounded=True)

    def choices_on(self, position: Position, city: City, target: City) -> list[Action]:
        return _pulls(position, city, target, self.hexes)

    def further(self, position: Position, city: City, last: Action) -> list[Action]:
        return _pulls(position, city, position.cities[first(last)], third(last) - 1)

    def resolve(self, position: Position, city: City, action: Action) -> None:
        target = position.cities[first(action)]
        if push(position, target, second(action), _PULLED) and third(action) > 1:
            position.schedule(sequel(self), city, action)

    def offer(self, position: Position, city: City, action: Action) -> Offer:
        target, direction = position.cities[first(action)], second(action)
        words = f"Pull {whither(position, target, direction)}"
        ahead = position.grid.step(target.hex, direction)
        return Offer(words, "choose where to Pull", ahead, "Pull")

    def is_move_or_attack(self) -> bool:
        return True


def _pulls(position: Position, city: City, target: City, hexes_left: i64) -> list[Action]:
    return [
        make(HARM, city.index, target.index, direction, hexes_left)
        for direction in directions(position, city.hex, target, away=False)
    ]


# It names its City, since a stored "Pull 2" can only be a clause of the user's own.
PHRASES: Final = Phrases(
    "pull",
    ["pull {target} {hexes}? (closer | toward|towards you)?"],
    usage="Range 2-4, Pull a City 2 hexes",
    build=lambda said: Pull(said.reach(), said.hexes()),
    aim=Aim.CITY,
    words={"pull": "pulls drag yank"},
    refusals={
        "pull {target} (adjacent | {n} tile away)": (
            "could be its Range, or where it goes. Write 'Range 2-4, Pull a City 2 hexes'."
        )
    },
    moves=True,
)
