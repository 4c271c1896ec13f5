"""A game of Battleground Tactics: decks, rounds, secrets and the win conditions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

from cityscape.games.battleground_tactics import battle, drawing
from cityscape.games.battleground_tactics.pieces import READY, UNKNOWN, Move, Side
from cityscape.games.battleground_tactics.settings import Settings
from cityscape.games.battleground_tactics.wording import move_words, zone_name
from cityscape.games.canvas import Canvas
from cityscape.games.state import TIME_OUT, DesignState, joined
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import NOBODY

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics import BattlegroundTactics

ENDINGS = WIPED_OUT, DISARMED, BOTH_LOSE = ("no units left", "no damaging units left", "both lose")


class Battleground(DesignState[Move]):
    """The players place one after the other, but each behind a screen, so it is as if at once."""

    design: BattlegroundTactics

    def __init__(self, design: BattlegroundTactics, luck: Luck) -> None:
        super().__init__(design, luck)
        items, bare = design.settings.items, (None,) * len(design.placing.zones)
        stock = tuple(sorted(name for name, item in items.items() for _ in range(item.count)))
        self.sides = [Side(stock=stock, covers=bare, mines=bare)] * 2
        self.round = 0
        # Once the screen is lifted: the cards whose seats have yet to choose what they do.
        self.waiting: tuple[tuple[int, Move], ...] = ()

    def phase(self) -> str:
        return "Effects" if self.waiting else "Placement" if self.round else "Deck building"

    def moves(self) -> list[Move]:
        settings, side = self.design.settings, self.sides[self.to_move]
        if not self.round:
            room = (name for name in settings.units if side.unseen.count(name) < settings.copies)
            return [Move("pick", name) for name in room]
        return self._choices(*self.waiting[0]) if self.waiting else self.design.placing.moves(side)

    def _choices(self, seat: int, card: Move) -> list[Move]:
        if card.verb == "unit":
            return battle.jobs(self, seat, card)
        return [Move("call", name) for name, it in self.design.settings.items.items() if it.special]

    def play(self, move: Move) -> None:
        seat, side = self.to_move, self.sides[self.to_move]
        if move.verb == "pick":
            self.sides[seat] = side._replace(unseen=joined(side.unseen, [move.name]))
            if len(side.unseen) + 1 == self.design.settings.deck_size:
                self.to_move, self.round = 1 - seat, int(seat == self.order[1])
        elif move.verb in ("unit", "item"):
            self.sides[seat] = side._replace(plan=(*side.plan, move))
        elif move.verb == "ready":
            if seat == self.order[0]:
                self.to_move = 1 - seat
            else:
                self._lift_screen()
        else:
            if move.verb == "call":
                self.sides[seat] = side._replace(called=joined(side.called, [move.name]))
            else:
                battle.do_job(self, seat, move)
            self.waiting = self.waiting[1:]
            self._take_effect()

    def _lift_screen(self) -> None:
        settings = self.design.settings
        self.sides = [self.design.placing.revealed(side) for side in self.sides]
        if self.telling:
            for seat, side in enumerate(self.sides):
                cards = "; ".join(map(self.words, side.shown))
                self.say(f"{self.design.player_name(seat)} shows: {cards}.")
        seats = self.order if self.round % 2 else self.order[::-1]
        shown = [(seat, move) for seat in seats for move in self.sides[seat].shown]
        workers = [(s, it) for s, it in shown if it.verb == "unit" and settings.units[it.name].jobs]
        # Of two Engineers in the same zone, the Mine's owner acts first.
        workers.sort(key=lambda it: not self.sides[it[0]].mines[it[1].zone])
        laid = [(seat, move) for seat, move in shown if move.verb == "item"]
        calls = [it for it in laid if settings.items[it[1].name].effect == "call"]
        self.waiting = (*workers, *calls)
        self._take_effect()

    def _take_effect(self) -> None:
        while self.waiting and not self._choices(*self.waiting[0]):
            self.waiting = self.waiting[1:]
        if self.waiting:
            self.to_move = self.waiting[0][0]
        else:
            battle.Battle(self).fight()
            self._end_round()

    def _end_round(self) -> None:
        """Damaging units beat non-damaging ones, and those beat no units at all."""
        units, alive = self.design.settings.units, [side.alive() for side in self.sides]
        left = [(any(units[it].damage for it in names), bool(names)) for names in alive]
        armed, standing = min(left)
        if not armed and left[0] == left[1]:
            self.finish(BOTH_LOSE, NOBODY)
        elif not armed:
            self.finish(DISARMED if standing else WIPED_OUT, left.index(max(left)))
        elif self.round == self.design.settings.round_limit:
            self.finish(TIME_OUT)
        else:
            self.to_move, self.round = self.order[0], self.round + 1

    def scores(self) -> list[int]:
        """Kills."""
        return [len(side.dead) for side in reversed(self.sides)]

    def words(self, move: Move) -> str:
        return move_words(move, self.design.settings)

    def public_words(self, move: Move) -> str:
        if move.verb == "pick":
            last = len(self.sides[self.to_move].unseen) + 1 == self.design.settings.deck_size
            return "Build a deck" if last else ""
        # Even how many cards go down is a secret.
        secret = {"unit": "", "item": "", "call": "Call for a special item"}
        return secret.get(move.verb, self.words(move))

    def hide(self, seat: int) -> None:
        for owner, side in enumerate(self.sides):
            if owner != seat:
                unseen, called = (UNKNOWN,) * len(side.unseen), (UNKNOWN,) * len(side.called)
                self.sides[owner] = Side(unseen, called, (), *side[3:])

    def guess(self, rng: Rng) -> None:
        self.sides = [_guessed(side, self.design.settings, rng) for side in self.sides]
        first, second = self.order
        if self.phase() == "Placement" and self.to_move == second and not self.sides[first].plan:
            # Behind the screen goes what the heuristic bot might have put there.
            view, choose = self.view(first), self.design.Heuristic().choose
            view.to_move = first
            while (move := view.legal_moves()[choose(view, view.legal_actions(), rng)]) != READY:
                view.make(move)
            self.sides[first] = view.sides[first]

    def clone(self) -> Self:
        twin = self.shallow()
        twin.sides = list(self.sides)
        return twin

    def promise(self, seat: int) -> float:
        own, other = self._strength(self.sides[seat]), self._strength(self.sides[1 - seat])
        return (own - other) / (own + other + 1)

    def _strength(self, side: Side) -> float:
        settings = self.design.settings
        units = side._replace(plan=()).reserve(settings)
        items = len(side.stock + side.called) + sum(map(bool, (*side.covers, *side.mines)))
        return 2 * items + sum(
            (1 + it.health) * (0.5 + settings.units[it.name].damage) for it in units
        )

    def facts(self) -> dict[str, object]:
        """Each fact has a list for either seat."""

        def of(side: Side) -> dict[str, list[str]]:
            covers, mines = enumerate(side.covers), enumerate(side.mines)
            return {
                "deck": side.deck(),
                "seen": [f"{card.name} {card.health}" for card in side.known],
                "dead": list(side.dead),
                "items": sorted(side.stock + side.called),
                "placed": [self.words(move) for move in side.plan],
                "covers": [f"{zone_name(zone)} {it.health}" for zone, it in covers if it],
                "mines": [zone_name(zone) for zone, it in mines if it],
                "stunned": [zone_name(zone) for zone, _ in side.stunned],
            }

        first, second = map(of, self.sides)
        return {name: [first[name], second[name]] for name in first}

    def figures(self) -> dict[str, int]:
        return {"Survivors": sum(len(side.alive()) for side in self.sides)}

    def traits(self, seat: int) -> Iterator[str]:
        settings, deck = self.design.settings, self.sides[seat].deck()
        for name in settings.units:
            if deck.count(name) == settings.copies:
                yield f"{settings.copies} {name}"
            elif name not in deck:
                yield f"No {name}"

    def draw(self, seat: int | None) -> Canvas:
        return drawing.draw(self, seat)

    def spots(self, move: Move) -> list[str]:
        return drawing.spots(move, self.design.settings)


def _guessed(side: Side, settings: Settings, rng: Rng) -> Side:
    """With cards in the place of the unknown ones."""
    if UNKNOWN in side.called:
        special = [name for name, item in settings.items.items() if item.special]
        side = side._replace(called=tuple(sorted(rng.choice(special) for _ in side.called)))
    if UNKNOWN not in side.unseen:
        return side
    units, deck = settings.units, side.deck()
    box = [name for name in units for _ in range(settings.copies - deck.count(name))]
    rng.shuffle(box)
    if not any(units[card.name].damage for card in side.known):
        # A player who has not lost has a damaging unit somewhere.
        box.insert(0, box.pop(next((at for at, it in enumerate(box) if units[it].damage), 0)))
    return side._replace(unseen=tuple(sorted(box[: len(side.unseen)])))
