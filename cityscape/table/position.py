"""Everything on the table, and the agenda of what the rules do next."""

from collections.abc import Hashable
from typing import Final

from mypy_extensions import i64, mypyc_attr

from cityscape.play.protocol import NOBODY
from cityscape.table import generator, sides
from cityscape.table.abilities import Trait
from cityscape.table.actions import Action, Offer
from cityscape.table.events import Event, Watcher
from cityscape.table.generator import Dice
from cityscape.table.grid import NOWHERE, Board, Grid, Hex
from cityscape.table.memory import NO_DEEDS, NO_FOCUS, NO_STATUSES, Focus
from cityscape.table.rules import CityRules, Mount, TableRules
from cityscape.table.sides import Chain, Marks, Sides
from cityscape.table.terrain import NO_TERRAIN, Ground

# How a game ends.
PERISHED: Final = "a City perished"
NO_DICE: Final = "no die to Survey"
NO_HEX: Final = "no hex to Survey"
TIME_OUT: Final = "round limit"
TARGET: Final = "target score"
LAST_ROUND: Final = "last round"
ENDINGS: Final = (PERISHED, NO_DICE, NO_HEX, TIME_OUT, TARGET, LAST_ROUND)

# Which of its City's streams of luck a roll comes from.
NO_ROLL: Final = -1
CITY_DIE: Final = 0
SURVEY_NUMBER: Final = 1
SURVEY_PIPS: Final = 2
STREAMS: Final = 3
TURN_ORDER: Final = 8 * STREAMS  # The first City rolls it, past the streams of all the Cities.

# Invented cards can feed each other for ever, so a City's abilities and extra rolls stop at this
# many in a turn. No printed card comes near it.
REPEAT_LIMIT: Final = 50


_NO_OPTIONS: Final[list[Action]] = []


@mypyc_attr(acyclic=True)
class City:
    """A City in play."""

    def __init__(self, index: i64, seat: i64, rules: CityRules) -> None:
        self.index = index
        self.seat = seat
        self.rules = rules
        self.hex: Hex = NOWHERE
        self.dice: Dice = generator.EMPTY
        self.armor: i64 = 0
        self.developments: i64 = 0
        self.rerolls = rules.rerolls
        self.perished = False
        # Clones share this list, so an Upgrade replaces it.
        self.sides: list[Mount] = rules.die
        self.bought: Sides = sides.NONE
        self.took_unique = False
        # Only the cards of a lively ruleset need these.
        self.statuses = NO_STATUSES
        self.focus = NO_FOCUS
        self.deeds = NO_DEEDS  # of this turn
        self.past = NO_DEEDS  # of last turn
        self.lately = NO_DEEDS  # what it has suffered since its own turn ended
        # The rest lasts for one turn.
        self.waiting: Sides = sides.NONE  # it must pick one of them, to resolve next
        self.used: Marks = sides.NONE
        self.chain: Chain = sides.NONE
        self.may_reroll = False
        self.may_shift = False
        self.has_moved = False
        self.has_developed = False
        self.has_upgraded = False
        self.repeats: i64 = 0
        self.x: i64 = 0

    def clone(self) -> "City":
        twin = City(self.index, self.seat, self.rules)
        twin.hex = self.hex
        twin.dice = self.dice
        twin.armor = self.armor
        twin.developments = self.developments
        twin.rerolls = self.rerolls
        twin.perished = self.perished
        twin.sides = self.sides
        twin.bought = self.bought
        twin.took_unique = self.took_unique
        twin.statuses = self.statuses
        twin.focus = self.focus
        twin.deeds = self.deeds
        twin.past = self.past
        twin.lately = self.lately
        twin.waiting = self.waiting
        twin.used = self.used
        twin.chain = self.chain
        twin.may_reroll = self.may_reroll
        twin.may_shift = self.may_shift
        twin.has_moved = self.has_moved
        twin.has_developed = self.has_developed
        twin.has_upgraded = self.has_upgraded
        twin.repeats = self.repeats
        twin.x = self.x
        return twin

    def key(self) -> Hashable:
        """All but its memory."""
        return (
            (self.rules, self.hex, self.dice, self.armor, self.rerolls, self.perished),
            (tuple(self.sides), self.bought, self.took_unique),
            (self.waiting, self.used, self.may_reroll, self.may_shift, self.repeats, self.x),
            (self.has_moved, self.has_developed, self.has_upgraded),
        )

    def memory(self) -> Hashable:
        """The rest of its key, in a lively ruleset."""
        deeds = tuple([frozenset(it.items()) for it in (self.deeds, self.past, self.lately)])
        return tuple([it.key() for it in self.statuses]), self.focus.key(), deeds, self.chain

    def refocus(self) -> Focus:
        """Its focus, to be changed."""
        self.focus = self.focus.copy()
        return self.focus

    @property
    def name(self) -> str:
        return self.rules.name

    def can_pay(self, cost: i64) -> bool:
        return generator.total(self.dice) >= cost

    def mount(self, side: i64) -> Mount:
        return self.sides[side - 1]

    def waits_for(self, side: i64) -> bool:
        return sides.has(self.waiting, side)

    def resolutions_left(self, side: i64) -> i64:
        """In this turn."""
        return self.mount(side).face.times - sides.marks_on(self.used, side)

    def mark_resolved(self, side: i64) -> None:
        self.used += sides.mark(side)
        self.chain = sides.extended(self.chain, side)

    def has_used_a_side(self) -> bool:
        return self.used != sides.NONE

    def clear_marks(self) -> None:
        self.used = sides.NONE

    def resolved_sides(self) -> list[int]:
        """Its latest chain, in order."""
        return sides.in_order(self.chain)


class Task:
    """A rule that may need a decision. Tasks hold no state, so all games share them."""

    def __init__(self, phase: str = "", stream: i64 = NO_ROLL) -> None:
        self.phase = phase
        self.stream = stream
        # For Danger, which skips what cannot matter.
        self.may_add_pips = False
        self.moves_on = False  # It is a further, optional hex of the City's move.
        self.ends_an_effect = False  # The game cannot end while it waits.

    def options(self, position: "Position", city: City, value: i64) -> list[Action]:
        """The legal actions. With none, the task lapses."""
        return _NO_OPTIONS

    def apply(self, position: "Position", city: City, value: i64, action: Action) -> None:
        raise NotImplementedError

    def lapse(self, position: "Position", city: City, value: i64) -> None:
        """What happens when there is nothing to decide."""

    def offer(self, position: "Position", city: City, action: Action) -> Offer | None:
        """One of its options in words, unless that is one of the turn's own."""
        return None


@mypyc_attr(acyclic=True)
class Job:
    """A task for one City, on top of the jobs that come after it. Clones share jobs."""

    def __init__(self, task: Task, city: i64, value: i64, later: "Job | None") -> None:
        self.task = task
        self.city = city
        self.value = value
        self.later = later


@mypyc_attr(acyclic=True)
class Position:
    """The table. ``owners``, ``pips`` and ``tracks`` have an entry for each hex.

    Clones share those lists, so write to them only with `set_owner` and the like.
    """

    def __init__(
        self,
        rules: TableRules,
        board: Board,
        cities: list[City],
        order: list[i64],
        owners: list[i64],
        pips: list[i64],
        tracks: list[bool],
    ) -> None:
        self.rules = rules
        self.board = board
        self.grid: Grid = board.grid
        self.cities = cities
        self.order = order  # the seats, in playing order; shared with clones
        self.owners = owners  # the City whose Development lies there, or NOBODY
        self.pips = pips  # what the resource die there shows, or 0
        self.tracks = tracks
        self.pile = rules.resource_dice
        self.supply = rules.supply  # by face; shared with clones, so an Upgrade replaces it
        self.turn: i64 = -1  # counts every seat's turns from 0; the set-up is -1
        self.seat = order[0]
        self.last_turn: i64 = -1  # set when the game is to end, and play goes on a little
        self.closing = ""  # the ending that then comes
        self.ending = ""
        self.agenda: Job | None = None
        self.watcher: Watcher | None = None
        self.hushed = False  # On a bot's copy: only usual abilities fire, to show what others add.

    def clone(self) -> "Position":
        twin = Position(
            self.rules,
            self.board,
            [city.clone() for city in self.cities],
            self.order,
            self.owners,
            self.pips,
            self.tracks,
        )
        twin.pile = self.pile
        twin.supply = self.supply
        twin.turn = self.turn
        twin.seat = self.seat
        twin.last_turn = self.last_turn
        twin.closing = self.closing
        twin.ending = self.ending
        twin.agenda = self.agenda
        twin.hushed = self.hushed
        return twin

    def key(self) -> Hashable:
        jobs: list[Hashable] = []
        job = self.agenda
        while job is not None:
            jobs.append((job.task, job.city, job.value))
            job = job.later
        return (
            tuple([city.key() for city in self.cities]),
            (tuple(self.owners), tuple(self.pips), tuple(self.tracks), tuple(self.supply)),
            (self.pile, self.turn, self.seat, self.last_turn, self.ending, tuple(jobs)),
            (self.closing, self.order[0], self.order[1]),
            tuple([city.memory() for city in self.cities]) if self.rules.lively else None,
            self.board.changes,
        )

    def schedule(self, task: Task, city: City, value: i64 = 0) -> None:
        """Put a job on top of the agenda, so that the job scheduled last is done first."""
        self.agenda = Job(task, city.index, value, self.agenda)

    def tell(self, event: Event, city: City, a: i64 = 0, b: i64 = 0) -> None:
        watcher = self.watcher
        if watcher is not None:
            watcher.notice(self, event, city, a, b)

    def round(self) -> i64:
        """From 1; the set-up is round 0."""
        return self.turn // len(self.order) + 1

    def next_turn_of(self, city: City) -> i64:
        seats = len(self.order)
        return self.turn + 1 + (self.order.index(city.seat) - self.turn - 1) % seats

    def is_in_an_effect(self) -> bool:
        """Whether an effect on several Cities has yet to finish."""
        job = self.agenda if self.rules.lively else None
        while job is not None and not job.task.ends_an_effect:
            job = job.later
        return job is not None

    def movers(self) -> list[City]:
        """The Cities whose turn it is."""
        return [city for city in self.cities if city.seat == self.seat]

    def city_at(self, place: Hex) -> City | None:
        for city in self.cities:
            if city.hex == place:
                return city
        return None

    def can_enter(self, city: City, place: Hex) -> bool:
        """Whether the terrain allows it."""
        ground = self.ground_for(city, place)
        if ground is NO_TERRAIN:
            return True
        if not ground.passable or city.rules.has_for(Trait.NO_ENTRY, ground):
            return False
        return all(it.holds(self, city, city) for it in ground.admits)

    def ground_for(self, city: City, place: Hex) -> Ground:
        """The hex's terrain as it is for a City, unless the City ignores that."""
        ground = self.board.grounds[place]
        if ground is not NO_TERRAIN and city.rules.unusual:
            ground = city.rules.takes_for(ground, self.rules.legend)
        if ground is NO_TERRAIN or city.rules.ignores(ground):
            return NO_TERRAIN
        return self.as_for(city, ground) if ground.cases else ground

    def ways_from(self, city: City, place: Hex) -> list[Hex]:
        """The hexes that are one step of a City's move from a hex."""
        if not city.rules.has(Trait.TREATS):
            return self.board.neighbours[place]
        seen = [city.rules.takes_for(it, self.rules.legend) for it in self.board.grounds]
        return [
            at
            for at in range(self.grid.size)
            if at != place
            and (self.grid.distance(place, at) == 1 or seen[place].is_joined_to(seen[at]))
        ]

    def as_for(self, city: City, ground: Ground) -> Ground:
        """With all that its text says under a condition which the City meets."""
        met = [it.condition.holds(self, city, city) for it in ground.cases]
        return ground.with_cases(sum([1 << number for number, so in enumerate(met) if so]))

    def takes(self, pieces: str, ground: Ground) -> bool:
        """Whether ``tracks``, ``dice`` or ``developments`` can lie on this terrain."""
        if pieces == "dice":
            return ground.surveyed or (self.rules.survey_on_obstacles and not ground.passable)
        if pieces == "tracks":
            return ground.tracked
        return ground.developed or ground.is_any(tuple(self.rules.built_on))

    def is_empty(self, place: Hex) -> bool:
        """No Development, die or City covers the hex."""
        return (
            self.owners[place] == NOBODY and self.pips[place] == 0 and self.city_at(place) is None
        )

    def set_owner(self, place: Hex, owner: i64) -> None:
        self.owners = self.owners.copy()
        self.owners[place] = owner

    def set_pips(self, place: Hex, pips: i64) -> None:
        self.pips = self.pips.copy()
        self.pips[place] = pips

    def set_track(self, place: Hex, laid: bool) -> None:
        self.tracks = self.tracks.copy()
        self.tracks[place] = laid

    def return_die(self, place: Hex) -> None:
        """Any die that lies on the hex goes back to the pile."""
        if self.pips[place]:
            self.set_pips(place, 0)
            self.pile += 1

    def set_dice(self, city: City, dice: Dice) -> None:
        """Change a Generator. Dice that leave it go to the pile, and new ones come from there."""
        self.pile += generator.count(city.dice) - generator.count(dice)
        city.dice = dice
