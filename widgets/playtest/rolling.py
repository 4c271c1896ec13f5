"""Before a roll: force one of its outcomes, or leave it to chance."""

from html import escape

from cityscape.draw.pieces import dice_svg
from cityscape.playtest.choices import Choice
from cityscape.table import actions as act
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.markup import button


def switch(table: PlaytestTable) -> str:
    stops = table.stops_at_rolls
    return button(
        f"rolls:{'go' if stops else 'stop'}",
        "Stop at rolls",
        classes="cs-tick",
        tip="Wait before every roll, so that you can force it",
        pressed=stops,
    )


def controls(view: View) -> str:
    outcomes = "".join(_outcome(view, choice) for choice in view.table.choices)
    chance = button(view.stamped("chance"), "Leave it to chance", classes="cs-primary")
    again = " Another outcome than before starts a branch." * bool(
        view.table.timeline.current.children
    )
    return (
        f'<div class="cs-sides cs-outcomes">{outcomes}</div><div class="cs-group">{chance}'
        f'<span class="cs-note">Or click an outcome to force it.{again}</span></div>'
    )


def _outcome(view: View, choice: Choice) -> str:
    table, pips = view.table, act.first(choice.action)
    sides = table.position.cities[choice.city].sides
    face = sides[pips - 1].face.name if act.verb_of(choice.action) == act.ROLL else ""
    played = any(step.action == choice.action for step in table.timeline.current.children)
    return button(
        view.stamped(f"do:{table.choices.index(choice)}"),
        f"{dice_svg([pips], 24)}<b>{escape(face)}</b>" + "<span>played before</span>" * played,
        classes="cs-option",
        name=choice.text,
    )
