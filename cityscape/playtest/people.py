"""Stepping a timeline from one real choice of a person's to the next."""

from cityscape.play.protocol import NOBODY, State
from cityscape.play.timeline import Step, Timeline


def peoples_actions(timeline: Timeline, state: State) -> list[int]:
    """The legal actions that are a person's to take: its own City's, and its whole seat's."""
    people = {
        player
        for player, (_, seat) in enumerate(timeline.players)
        if seat == state.actor() and timeline.bots[player] is None
    }
    if not people:
        return []
    return [action for action in state.legal_actions() if state.player(action) in {*people, NOBODY}]


def was_chosen(timeline: Timeline, step: Step) -> bool:
    """Whether a step's action is a person's, who had others to pick from."""
    actions = peoples_actions(timeline, step.parent.state) if step.parent else []
    return len(actions) > 1 and step.action in actions


def step_unattended(timeline: Timeline) -> bool:
    """Take one step, unless the game is over or a person has a real choice. Says if it did."""
    onward = timeline.current.onward
    if onward is not None and was_chosen(timeline, onward):
        return False
    if timeline.forward():
        return True
    # A bot ally may have options that it does not want, beside a person's only one.
    actions = peoples_actions(timeline, timeline.state)
    if len(actions) == 1:
        timeline.play(actions[0])
    return len(actions) == 1


def last_choice(timeline: Timeline) -> Step | None:
    """The step from which a person last chose."""
    step = timeline.current
    while step.parent is not None and not was_chosen(timeline, step):
        step = step.parent
    return step.parent
