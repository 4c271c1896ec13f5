"""Attaching a bought face: click a side to try it there, click again to turn it, then confirm."""

from html import escape

from cityscape.names import either
from cityscape.playtest.choices import Choice
from cityscape.rules.cube import SIDES
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.markup import button


def _mounts(table: PlaytestTable, side: int) -> list[Choice]:
    return [choice for choice in table.choices if choice.side == side]


def pick_side(table: PlaytestTable, side: int) -> None:
    mounts, picked = _mounts(table, side), table.picked_mount
    turn = mounts.index(picked) + 1 if picked in mounts else 0
    table.picked_mount, table.picked_city = mounts[turn % len(mounts)], None
    table.changed()


def controls(view: View) -> str:
    table = view.table
    picked, face = table.picked_mount, table.choices[0].face
    assert face is not None
    names = [mount.face.name for mount in table.position.cities[table.choices[0].city].sides]
    sides = "".join(
        button(
            view.stamped(f"side:{side}"),
            f"<b>Side {side}</b><span>{escape(name)}</span>",
            classes="cs-option",
            name=f"Replace side {side}",
            pressed=picked is not None and picked.side == side,
        )
        for side, name in zip(SIDES, names, strict=True)
    )
    if picked is None or picked.side is None:
        last = (
            '<span class="cs-note">Click the side to replace, here or on the unfolded die.</span>'
        )
    else:
        targets = either((f"{to} ({names[to - 1]})" for to in picked.towards), "and")
        turns = len(_mounts(table, picked.side)) > 1
        confirm = view.stamped(f"do:{table.choices.index(picked)}")
        last = (
            button(confirm, f"Attach to side {picked.side}", classes="cs-primary")
            + button(view.stamped(f"side:{picked.side}"), "↻ Turn", name="Turn the face") * turns
            + f"<span>Points at {escape(targets)}</span>" * bool(targets)
        )
    return (
        f"<p><b>{escape(face.name)}</b>: {escape(face.text)}</p>"
        f'<div class="cs-sides">{sides}</div><div class="cs-group">{last}</div>'
    )
