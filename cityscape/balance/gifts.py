"""Games in which one City has something that the others lack: a face, an ability or a die.

The holder changes from game to game, by the game's number alone. So a gift shows what the thing
causes, which no count of who bought it and who won can.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cityscape.bots.expert.player import attaching
from cityscape.bots.style import Style
from cityscape.bots.upgrades import Appraiser
from cityscape.engine.dealing import Dealer
from cityscape.engine.game import Cityscape, Teams
from cityscape.engine.line_ups import LineUps
from cityscape.engine.restrictions import restricted_cities
from cityscape.engine.state import CityscapeState
from cityscape.engine.translate import mount_die
from cityscape.play.loop import ask
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import Bot, Game, State
from cityscape.rules import Ruleset
from cityscape.rules.cards import Side
from cityscape.rules.notation import format_die
from cityscape.table import actions as act
from cityscape.table.grid import Board
from cityscape.table.position import City, Position
from cityscape.table.rules import Mount

Giving = Callable[[Game], Game]

# So many games in a row go through every turn order from every end.
_BLOCK = 12


class Gift(NamedTuple):
    """What the holder has, by its City: another die, or the card of a *twin* in the ruleset.

    If it ``buys``, it starts as usual, and spends its Upgrades on what that die has. No other City
    may buy the face that is ``reserved``.
    """

    dice: dict[str, str]
    twins: dict[str, str]
    buys: bool = False
    reserved: str = ""


NOTHING = Gift({}, {})


def holder_of(number: Any, cities: int) -> Any:
    """The holder's place among a game's Cities, for one game's number or an array of them."""
    return number // _BLOCK % cities


def gift_of(number: Any, cities: int, gifts: int) -> Any:
    return number // (_BLOCK * cities) % gifts


def with_face(rules: Ruleset, face: str) -> dict[str, tuple[Side, ...]]:
    """Each City's die with that face in place of another, where `heuristic` would attach it."""
    table, appraiser = Cityscape(rules).lay_table(Luck(0)), Appraiser(Style())
    (wanted,), dice = (it for it in table.rules.faces if it.name == face), {}
    for name, card in table.rules.cities.items():
        mounts = [it for side in wanted.mounts for it in side]
        new = [it for it in mounts if card.die[it.side - 1].face is not wanted] or mounts
        best = max(new, key=appraiser.workshop(table, City(0, 0, card)).gain)
        die = list(rules.cities[name].die)
        die[best.side - 1] = Side(wanted.card, best.towards)
        dice[name] = tuple(die)
    return dice


def face_gift(rules: Ruleset, face: str, as_face: str | None = None) -> Gift:
    """``as_face`` is another version of it, with the same arrows, to go in the same place."""
    dice = {}
    for name, die in with_face(rules, face).items():
        other, usual = rules.faces[as_face or face], rules.cities[name].die
        pairs = zip(die, usual, strict=True)
        dice[name] = format_die([it if it == old else replace(it, face=other) for it, old in pairs])
    return Gift(dice, {})


def as_it_is(game: Game) -> Game:
    """Plain games are lessons enough for a gift of common faces, since practice deals those."""
    return game


def giving(
    *gifts: Gift, rules: Ruleset | None = None, twins: int = 0, lessons: Giving | None = None
) -> Giving:
    """What makes a game give these ``gifts`` in turn, under its own ``rules`` or others.

    The ruleset's last Cities may be ``twins``. ``lessons`` makes the game that the expert
    practises for it, which is by default this one.
    """

    def give(game: Any) -> Gifted:
        taught: Any = lessons and lessons(game)
        return Gifted(rules or game.rules, game.teams_as_given, game.seats(), gifts, twins, taught)

    return give


class Gifted(Cityscape):
    """Make one with `giving`."""

    def __init__(
        self,
        rules: Ruleset,
        teams: Teams | None,
        seats: int,
        gifts: tuple[Gift, ...],
        twins: int = 0,
        lessons: Cityscape | None = None,
    ) -> None:
        self.gifts, self._twins, self._lessons = gifts, twins, lessons
        super().__init__(rules, teams, seats)
        self._dealers: dict[tuple[int, str], Dealer] = {}
        self._wants: dict[tuple[int, str], list[Mount]] = {}

    def __reduce__(self) -> tuple[type[Cityscape], tuple[object, ...]]:
        teams = self.teams_as_given
        return Gifted, (self.rules, teams, self.seats(), self.gifts, self._twins, self._lessons)

    @property
    def lessons(self) -> Cityscape:
        return self._lessons or self

    def _line_ups(self, spare: int = 0) -> LineUps:
        return super()._line_ups(self._twins)

    def _holder(self, luck: Luck) -> tuple[int, str]:
        """The gift's place among the gifts, and the City that has it."""
        cities = [city for team in self._dealer.line_ups.deal(luck) for city in team]
        name = list(self.rules.cities)[cities[holder_of(luck.index, len(cities))]]
        return gift_of(luck.index, len(cities), len(self.gifts)), name

    def _die(self, gift: Gift, city: str) -> list[Mount]:
        return mount_die(self.table_rules, self.rules.parse_die(gift.dice[city]))

    def _dealer_for(self, luck: Luck) -> Dealer:
        at, name = key = self._holder(luck)
        if key not in self._dealers:
            gift, usual, rules = self.gifts[at], self._dealer, self.table_rules
            cards = restricted_cities(rules, self.rules, [gift.reserved] * bool(gift.reserved))
            cards[list(self.rules.cities).index(name)] = rules.cities[gift.twins.get(name, name)]
            dice = {name: self._die(gift, name)} if gift.dice and not gift.buys else {}
            parts = usual.grid, usual.regions, usual.starts, usual.line_ups
            self._dealers[key] = Dealer(rules, *parts, [cards] * self.seats(), dice)
        return self._dealers[key]

    def lay_table(self, luck: Luck, board: Board | None = None) -> Position:
        return self._dealer_for(luck).lay_table(luck, board)

    def start(self, luck: Luck, board: Board | None = None) -> CityscapeState:
        return self._dealer_for(luck).start(luck, board)

    def dice_in(self, luck: Luck) -> dict[str, str]:
        """The starting die that one game gives, if it gives any."""
        at, name = self._holder(luck)
        gift = self.gifts[at]
        return {name: gift.dice[name]} if gift.dice and not gift.buys else {}

    def seated(self, bots: list[Bot], luck: Luck) -> list[Bot]:
        """The bots of one game, with the holder's made to buy what it must."""
        at, name = key = self._holder(luck)
        if not self.gifts[at].buys:
            return bots
        if key not in self._wants:
            has = self.table_rules.cities[name].die
            self._wants[key] = [it for it in self._die(self.gifts[at], name) if it not in has]
        seats = [seat for seat, size in enumerate(self.team_sizes) for _ in range(size)]
        holder = holder_of(luck.index, len(seats))
        return [
            _Buyer(bot, holder, self._wants[key]) if seat == seats[holder] else bot
            for seat, bot in enumerate(bots)
        ]


class _Buyer(Bot):
    """Plays as another bot does, but whenever one City Upgrades, it takes a face on its list.

    The bot picks the moment. A purchase that is forced early costs more than most faces bring.
    """

    def __init__(self, bot: Bot, city: int, wants: Sequence[Mount]) -> None:
        self._bot, self._city, self._wants = bot, city, list(wants)

    def only_looks(self) -> bool:
        return True

    def choose(self, view: State, actions: list[int], rng: Rng) -> int:
        for mount in self._wants:
            if (attach := attaching(self._city, mount)) in actions:
                self._wants.remove(mount)
                return attach
            if (take := act.make(act.TAKE_FACE, self._city, mount.face.index)) in actions:
                return take
        return ask(self._bot, view, actions, rng)
