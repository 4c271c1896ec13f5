"""Steps as people write them, with rolls and lone actions left out."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from cityscape.errors import CityscapeError, IllegalActionError
from cityscape.names import fold, quote
from cityscape.play.parsing import matching_actions, parse_action
from cityscape.play.protocol import CHANCE, OVER, State
from cityscape.play.timeline import Step, Timeline

_MOST_LEFT_OUT = 1000


class Dialect:
    """What a game may add to the file format. As it stands, it serves any game."""

    def alike(self, state: State, outcomes: Sequence[int]) -> bool:
        """Whether it makes no difference which of these outcomes a roll has."""
        return False

    def between_turns(self, state: State) -> bool:
        """Whether the turn has been ended, and only its consequences remain."""
        return False

    def correct(self, timeline: Timeline, changes: Mapping[str, Any]) -> Step:
        raise CityscapeError("This game has no corrections.")

    def expectation(self, state: State, expected: Mapping[str, Any]) -> Mapping[str, Any]:
        """An expectation in the form to keep. One that cannot be understood is refused."""
        raise CityscapeError("This game has no expectations.")

    def parse(self, state: State, text: str) -> int:
        """The action that ``text`` names. Of a roll's outcomes that are alike, the first."""
        if state.actor() == CHANCE:
            found = matching_actions(state, text)
            if found and self.alike(state, found):
                return found[0]
        return parse_action(state, text)


def play_written(timeline: Timeline, text: str, dialect: Dialect) -> Step:
    """Play a written step, after whatever rolls and lone actions come before it.

    It belongs to the turn in progress. Only if nothing is left to choose there, and it names its
    player, may it belong to the next turn; never to a later one.
    """
    passed: list[State] = []
    turns, turn = 0, timeline.state.turn()
    if dialect.between_turns(timeline.state):
        turns = -1
    while len(passed) < _MOST_LEFT_OUT:
        state = timeline.state
        turns, turn = turns + (state.turn() != turn), state.turn()
        if turns > 1:
            break
        passed.append(state)
        if state.actor() == OVER:
            break
        legal = state.legal_actions()
        # A saved game has every step in full, which needs no loose matching.
        exact = next((action for action in legal if state.describe(action) == text), None)
        if exact is not None:
            return timeline.play(exact)
        if found := matching_actions(state, text):
            if turns == 1 and not _names_its_player(timeline, found[0], text):
                raise IllegalActionError(
                    f"{quote(text)} is not legal in this turn. If you mean the next turn, end "
                    f"this one first, or write it in full: {quote(state.describe(found[0]))}."
                )
            if state.actor() != CHANCE or len(found) < len(legal):
                return timeline.play(dialect.parse(state, text))
            return timeline.play(timeline.unforced_roll())
        if state.actor() != CHANCE and len(legal) > 1:
            break
        timeline.play(timeline.unforced_roll() if state.actor() == CHANCE else legal[0])
    # The state that offered the most similar action explains the refusal best.
    parse_action(max(reversed(passed), key=lambda state: _likeness(state, text)), text)
    raise IllegalActionError(f"{quote(text)} is not legal now.")


def _names_its_player(timeline: Timeline, action: int, text: str) -> bool:
    state = timeline.state
    if fold(state.describe(action)) == fold(text):
        return True
    player, (named, colon, _) = state.player(action), text.partition(":")
    return bool(colon and player >= 0 and fold(named)) and (
        fold(named) in fold(timeline.players[player][0])
    )


def _likeness(state: State, text: str) -> float:
    """From 0 to 1. Where the game has ended, that is the likeliest cause unless one is close."""
    typed = text[:200].casefold()
    described = (state.describe(action).casefold() for action in state.legal_actions())
    return max((SequenceMatcher(None, typed, known).ratio() for known in described), default=0.8)
