"""From a view, a whole game that it could be a view of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cityscape.games.battleground_tactics.pieces import READY, UNKNOWN, Side
from cityscape.games.battleground_tactics.settings import Settings
from cityscape.play.luck import Rng

if TYPE_CHECKING:
    from cityscape.games.battleground_tactics.state import Battleground


def fill(state: Battleground, rng: Rng) -> None:
    state.sides = [_cards(side, state.design.settings, rng) for side in state.sides]
    first, second = state.order
    if state.phase() == "Placement" and state.to_move == second and not state.sides[first].plan:
        state.sides[first] = _placed(state.view(first), first, rng)


def _cards(side: Side, settings: Settings, rng: Rng) -> Side:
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


def _placed(view: Battleground, seat: int, rng: Rng) -> Side:
    """What the heuristic bot might have put behind that seat's screen."""
    bot, view.to_move = view.design.Heuristic(), seat
    while True:
        move = view.legal_moves()[bot.choose(view, view.legal_actions(), rng)]
        if move == READY:
            return view.sides[seat]
        view.make(move)
