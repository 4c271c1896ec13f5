"""What an action leads to at once, for a bot that would otherwise walk into a card's trap."""

from typing import Final

from cityscape.engine.state import CityscapeState
from cityscape.engine.turn import ORDERS
from cityscape.play.protocol import NOBODY
from cityscape.table import actions as act
from cityscape.table.actions import Action, verb_of
from cityscape.table.position import PERISHED

MOST_STEPS: Final = 30
# No way of doing one of these is much safer than another.
_SMALL: Final = (act.PAY, act.SUFFER, act.CHARGE, act.CHARGE_ONE, act.TAKE_FACE, act.ATTACH)


def _aftermath(state: CityscapeState, action: Action) -> CityscapeState:
    """The game after an action and all that must follow, up to a roll or a real choice."""
    trial = state.clone()
    trial.apply(action)
    for _ in range(MOST_STEPS):
        if trial.actor() < 0 or trial.job().task is ORDERS:
            break
        options = trial.legal_actions()
        if len(options) > 1 and verb_of(options[-1]) not in _SMALL:
            break
        trial.apply(options[0])
    return trial


def costs_a_city(state: CityscapeState, action: Action) -> bool:
    """Whether the seat that decides then loses one."""
    after = _aftermath(state, action)
    return any(it.perished and it.seat == state.actor() for it in after.position.cities)


def loses(state: CityscapeState, action: Action) -> bool:
    """Whether a City then perishes, and another seat wins."""
    after = _aftermath(state, action)
    lost = after.position.ending == PERISHED
    return lost and after.result().winner not in (state.actor(), NOBODY)
