"""Playing a game out, as fast as it can go."""

from mypy_extensions import i64

from cityscape.errors import IllegalActionError
from cityscape.play.luck import Luck, Rng
from cityscape.play.protocol import CHANCE, OVER, Bot, State


def roll(state: State, rng: Rng) -> i64:
    """Chance's action, from exactly one draw of ``rng``."""
    actions = state.legal_actions()
    weights = state.weights()
    if weights is None:
        return actions[rng.below(len(actions))]
    mark = rng.below_any(sum(weights))
    index: i64 = 0
    while mark >= weights[index]:
        mark -= weights[index]
        index += 1
    return actions[index]


def ask(bot: Bot, state: State, actions: list[i64], rng: Rng) -> i64:
    """A bot's choice among ``actions``. A user's bot gets copies, and its answer is checked."""
    view = state.view(state.actor())
    if bot.only_looks():
        return bot.choose(view, actions, rng)
    action = bot.choose(view.clone(), list(actions), rng)
    if action not in actions:
        raise IllegalActionError(
            f"{type(bot).__name__} chose {action}, which is not among the actions it was given."
        )
    return action


def play_out(state: State, bots: list[Bot], luck: Luck, until_turn: i64 = -1) -> i64:
    """Play to the end, or to the first roll of ``until_turn``.

    Returns the steps: the rolls, and the choices among two or more actions.
    """
    whims = [luck.bot(seat) for seat in range(len(bots))]
    streams: list[Rng] = []
    steps: i64 = 0
    while True:
        actor = state.actor()
        if actor == OVER:
            return steps
        actions = state.legal_actions()
        if actor == CHANCE:
            if until_turn >= 0 and state.turn() >= until_turn:
                return steps
            stream = state.stream()
            while len(streams) <= stream:
                streams.append(luck.rolls(len(streams)))
            state.apply(roll(state, streams[stream]))
            steps += 1
        elif len(actions) == 1:
            state.apply(actions[0])
        else:
            state.apply(ask(bots[actor], state, actions, whims[actor]))
            steps += 1
