"""The page on which a match is played. A key with an @ holds the stamp that it was drawn at."""

from html import escape
from itertools import groupby
from typing import Any

from cityscape.draw import palette, svg
from cityscape.games.canvas import SEAT_COLOURS, Spot
from cityscape.play.protocol import CHANCE
from cityscape.playtest.log import turn_heading
from cityscape.playtest.stepping import PERSON, timeline_of
from cityscape.widgets.games.model import MatchTable
from cityscape.widgets.toolkit.markup import button, field, menu

_MOST_LOGGED = 200


def _ring(spot: Spot, **style: Any) -> str:
    inset = 1.5
    return svg.tag(
        "rect",
        x=spot.x + inset,
        y=spot.y + inset,
        width=spot.width - 2 * inset,
        height=spot.height - 2 * inset,
        rx=4,
        fill=palette.SKY,
        class_="cs-outline",
        **style,
    )


def board(table: MatchTable) -> str:
    canvas, open_spots = table.match.picture(table.viewer), table.open_spots()
    rings = []
    for name in dict.fromkeys((*table.clicked, *open_spots)):
        if name in open_spots:
            label, look = name, {"stroke": palette.ACCENT, "stroke_dasharray": "5 3"}
        else:
            label, look = f"{name}, picked", {"stroke": palette.INK}
        ring = _ring(canvas.spots[name], fill_opacity=0.1, stroke_width=2.5, **look)
        rings.append(svg.button(f"spot:{table.stamp}@{name}", label, svg.title(label), ring))
    return canvas.to_svg(f"The table of {table.match.design.name}", *rings)


def stepper(table: MatchTable) -> str:
    match = table.match
    first, over = timeline_of(match).current.number == 0, match.over
    stands_in = "The heuristic bot chooses for people"
    steps = [
        button("back:game", "⇤", name="To the start", tip="To the start", enabled=not first),
        button("back:turn", "‹ Turn", enabled=not first),
        button("back:action", "‹ Action", enabled=not first),
        button(
            "playing",
            "❚❚ Pause" if table.playing else "▶ Play",
            enabled=not (over or table.waiting),
        ),
        button("forward:action", "Action ›", tip=stands_in, enabled=not over),
        button("forward:turn", "Turn ›", tip=stands_in, enabled=not over),
        button(
            "forward:game", "⇥", name="To the end", tip=f"To the end. {stands_in}", enabled=not over
        ),
    ]
    rolls = field("rolls", "Stop at rolls", str(table.stop_at_rolls).lower(), type="checkbox")
    steps.append(f"<label>{rolls} Stop at rolls</label>")
    if len(match.branches) > 1:
        steps.append(f"<label>Line {menu('branch', 'Line', match.branch, match.branches)}</label>")
    phase = match.phase and f" · {escape(match.phase)}"
    return f'{"".join(steps)}<b class="cs-games-round">Round {match.round}{phase}</b>'


def seats(table: MatchTable) -> str:
    match, rows = table.match, []
    for seat, (name, who) in enumerate(match.players.items()):
        options = dict.fromkeys((PERSON, *match.design.bots(), who))
        colour = SEAT_COLOURS[seat % len(SEAT_COLOURS)]
        rows.append(
            f'<label><span class="cs-swatch" style="background:{colour}"></span>{escape(name)} '
            f"{menu(f'player:{name}', f'Who plays {name}', who, options)}</label>"
        )
    return "".join(rows)


def orders(table: MatchTable) -> str:
    match, state, at = table.match, table.state, f"{table.stamp}@"
    if match.over:
        return f'<h2 aria-live="polite">{escape(str(match.result))}</h2>'
    who = "Chance" if state.to_move == CHANCE else match.design.player_name(state.to_move)
    if table.veiled:
        show = button(f"unveil:{at}", f"I am {escape(who)}: show my side", classes="cs-primary")
        return f'<h2 aria-live="polite">Pass the screen to {escape(who)}</h2><div>{show}</div>'
    if not table.waiting:
        doing = "is next…" if table.playing else "is next. Press Play, or step on."
        return f'<h2 aria-live="polite">{escape(who)} {doing}</h2>'
    moves = state.legal_moves()
    buttons = [button(f"play:{at}{it}", escape(state.words(moves[it]))) for it in table.buttons()]
    ways = ["click a marked spot"] * bool(table.open_spots()) + ["choose"] * bool(buttons)
    if table.clicked:
        buttons.append(button(f"unclick:{at}", "✕ Pick again"))
    elif table.people:
        buttons.append(button("back:choice", "↶ Take back", classes="cs-games-undo"))
    picked = f' <span class="cs-note">{escape(" › ".join(table.clicked))}</span>'
    return (
        f'<h2 aria-live="polite">{escape(who)}: {", or ".join(ways)}{picked}</h2>'
        f"<div>{''.join(buttons)}</div>"
    )


def log(table: MatchTable) -> str:
    entries = table.match.log_for(table.viewer)[-_MOST_LOGGED:]
    parts = []
    for heading, group in groupby(entries, turn_heading):
        parts.append(f"<h3>{escape(heading)}</h3>")
        for it in group:
            said = "<br>".join(map(escape, [*it.effects, *[f"Note: {it.note}"] * bool(it.note)]))
            parts.append(f'<p>{escape(it.action)}. <span class="cs-note">{said}</span></p>')
    return f"<div>{''.join(parts) or '<p>Nothing has happened yet.</p>'}</div>"


def play_page(table: MatchTable) -> str:
    return (
        f'<div class="cs-games-bar">{stepper(table)}</div><div class="cs-games-table">'
        f'<div class="cs-card cs-games-board">{board(table)}</div><div class="cs-games-side">'
        f'<div class="cs-games-bar">{seats(table)}</div>'
        f'<div class="cs-card cs-games-orders">{orders(table)}</div>'
        f'<div class="cs-card cs-games-log" tabindex="0" aria-label="Log">{log(table)}</div>'
        f'<p class="cs-note">{escape(table.match.design.about)}</p></div></div>'
    )
