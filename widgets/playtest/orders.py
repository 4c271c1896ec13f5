"""Under the board: whose decision it is and its options as buttons, or the verdict."""

from collections.abc import Sequence
from html import escape

from cityscape.draw.pieces import dice_svg
from cityscape.engine.narration import seat_name
from cityscape.engine.scoring import deciding_tie_break
from cityscape.engine.setup import drawn_order
from cityscape.names import counted, either
from cityscape.play.protocol import NOBODY
from cityscape.playtest.choices import Choice, task_of
from cityscape.playtest.foresight import Death
from cityscape.playtest.stepping import PERSON
from cityscape.playtest.values import Outcome
from cityscape.rules.cube import SIDES
from cityscape.rules.printing.inks import face_colour
from cityscape.rules.wording import wording
from cityscape.table import actions as act
from cityscape.table.score import head_start, points
from cityscape.widgets.playtest.hinting import Hinter
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button


class OrdersView(View):
    def __init__(self, table: PlaytestTable, banner: Banner, hinter: Hinter) -> None:
        self._hinter = hinter
        super().__init__(table, banner, "cs-card cs-orders")
        hinter.observe(self._draw, "revision")

    def markup(self) -> str:
        table = self.table
        if (result := table.game.result) is not None:
            return self._verdict(result)
        if table.playing:
            return self._watching()
        if table.doubted is not None and table.death is not None:
            return self._warning(table.doubted, table.death)
        choices = table.choices
        who = sorted({choice.city for choice in choices} - {NOBODY})
        heading = f"{self._named(who)}: {escape(task_of(table.state, choices))}"
        hint = self._hinter.button(self.stamped("hint"))
        return self._frame(heading, hint + self._ways_out(), self._hinter.line() + self._options())

    def act(self, kind: str, detail: str) -> None:
        table = self.table
        if kind in ("do", "anyway"):
            table.choose(table.choices[int(detail)], sure=kind == "anyway")
        elif kind == "hint":
            self._hinter.ask()
        elif kind == "side":
            table.pick_side(int(detail))
        elif kind == "rolls":
            table.stop_at_rolls(detail == "stop")
        elif kind == "chance":
            table.roll()
        elif kind == "all":
            table.picked_hex = table.doubted = None
            table.changed()
        else:
            {"undo": table.take_back, "continue": table.carry_on, "skip": table.skip}[kind]()

    def _named(self, cities: Sequence[int]) -> str:
        table = self.table
        names = list(table.game.players.items())
        shown = [
            escape(name if player == PERSON else f"{name} ({player})")
            for name, player in (names[city] for city in cities)
        ]
        return either(shown, "and") or escape(seat_name(table.position, table.position.seat))

    def _frame(self, heading: str, buttons: str, body: str) -> str:
        return f'<header><h2>{heading}</h2>{buttons}</header><div class="cs-options">{body}</div>'

    def _undo(self) -> str:
        possible = self.table.last_stop() is not None
        tip = "Go back to the last choice that a person made"
        undo = button("undo", "↶ Take back", name="Take back", tip=tip, enabled=possible)
        return _roll_switch(self.table) * (not self.table.game.over) + undo * self.table.has_people

    def _ways_out(self) -> str:
        table = self.table
        if table.picked_hex is not None:
            return button(self.stamped("all"), "Show all options")
        if table.awaits_person or table.at_a_roll or not table.has_people:
            return self._undo()
        tip = "Play on to a person’s next choice"
        go_on = button(self.stamped("continue"), "Continue", classes="cs-primary", tip=tip)
        return go_on + self._undo()

    def _warning(self, ending: Choice, death: Death) -> str:
        anyway = self.stamped(f"anyway:{self.table.choices.index(ending)}")
        return self._frame(
            f'<span role="alert">⚠ {escape(death.title)} if the turn ends now</span>',
            button(self.stamped("all"), "Keep playing", classes="cs-primary")
            + button(anyway, "End turn anyway", classes="cs-once"),
            f'<p class="cs-status cs-harm">{escape(" ".join(death.lines))}</p>',
        )

    def _watching(self) -> str:
        table = self.table
        step = table.timeline.current
        skip = button("skip", "Skip to my next choice") if table.has_people else ""
        effects = escape(" ".join(step.lines))
        latest = f'<p class="cs-latest"><b>{escape(step.text)}</b><br>{effects}</p>'
        return self._frame(f"{self._named([])}: playing…", skip + self._undo(), latest)

    def _options(self) -> str:
        table = self.table
        if table.at_a_roll:
            return _rolling(self)
        if table.choices[0].attaches:
            return _mounting(self)
        if table.picked_hex is not None:
            there = [choice for choice in table.choices if choice.hex == table.picked_hex]
            return "".join(self._group(there, city, hexes=True) for city in _cities_in(there))
        return "".join(self._group(table.choices, city) for city in _cities_in(table.choices))

    def _group(self, choices: Sequence[Choice], city: int, *, hexes: bool = False) -> str:
        own = [choice for choice in choices if choice.city == city]
        on_board = [choice for choice in own if choice.only_a_hex and not hexes]
        parts = [self._button(choice) for choice in own if choice not in on_board]
        if on_board:
            words = either(dict.fromkeys(choice.mark for choice in on_board))
            parts.insert(0, f'<p class="cs-hint"><b>{words}</b>Click a marked hex</p>')
        if all(choice.face and not choice.side for choice in own):
            return f'<div class="cs-market">{"".join(parts)}</div>'
        whose = "" if city == NOBODY else self.token(city)
        return f'<div class="cs-group">{whose}{"".join(parts)}</div>'

    def _button(self, choice: Choice) -> str:
        note = escape(choice.note)
        if choice.leaves is not None:
            note = f"leaves {dice_svg(choice.leaves, 16) if choice.leaves else 'no dice'}"
        if choice.ends_turn and self.table.death is not None:
            note = f"⚠ {escape(self.table.death.title)}"
        stripe = f'<i style="background:{face_colour(choice.face)}"></i>' if choice.face else ""
        return button(
            self.stamped(f"do:{self.table.choices.index(choice)}"),
            f"{stripe}<b>{escape(choice.label)}</b>" + f"<span>{note}</span>" * bool(note),
            classes="cs-option"
            + " cs-advised" * (choice is self._hinter.choice)
            + " cs-primary" * (choice.city == NOBODY and self.table.awaits_person),
            name=choice.text,
            tip=choice.note,
        )

    def _verdict(self, result: Outcome) -> str:
        position = self.table.position
        if result.winner is not None:
            heading = f"Victory for {result.winner}"
        else:
            heading = "A time-out" if result.timeout else "A draw"
        rows = []
        for seat, (team, score) in enumerate(result.scores.items()):
            allies = [city for city in position.cities if city.seat == seat]
            counts = "; ".join(
                f"{city.rules.name}: {counted(city.developments, 'Development')}"
                + f" (perished, so {points(position, city, True)})" * city.perished
                for city in allies
            )
            if extra := head_start(position, seat):
                counts += f"; {counted(extra, 'point')} from the start"
            rows.append(
                f'<div class="cs-group cs-final">{"".join(self.token(c.index, 26) for c in allies)}'
                f"<b>{score}</b><span>{'★ ' * (team == result.winner)}{escape(counts)}</span></div>"
            )
        ending = f"<p>The game ended in round {position.round()}: {escape(result.ending)}.</p>"
        if tie_break := deciding_tie_break(position):
            ending += f"<p>The scores are equal, and the tie-break decides: {tie_break}.</p>"
        return self._frame(
            f'<span class="cs-verdict">{escape(heading)}</span>',
            self._undo(),
            ending + "".join(rows),
        )


def _cities_in(choices: Sequence[Choice]) -> list[int]:
    """In order, with the whole seat's actions last."""
    return list(dict.fromkeys(choice.city for choice in choices))


def _roll_switch(table: PlaytestTable) -> str:
    stops = table.stops_at_rolls
    return button(
        f"rolls:{'go' if stops else 'stop'}",
        "Stop at rolls",
        classes="cs-tick",
        tip="Wait before every roll, so that you can force it",
        pressed=stops,
    )


def _rolling(view: View) -> str:
    """Before a roll: force one of its outcomes, or leave it to chance."""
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
    if act.verb_of(choice.action) == act.DRAW_ORDER:
        face = f"{seat_name(table.position, drawn_order(table.position, pips)[0])} first"
    played = any(step.action == choice.action for step in table.timeline.current.children)
    return button(
        view.stamped(f"do:{table.choices.index(choice)}"),
        f"{dice_svg([pips], 24)}<b>{escape(face)}</b>" + "<span>played before</span>" * played,
        classes="cs-option",
        name=choice.text,
    )


def _mounting(view: View) -> str:
    """Attaching a bought face: click a side to try it there, again to turn it, then confirm."""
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
        turns = len(table.mounts(picked.side)) > 1
        confirm = view.stamped(f"do:{table.choices.index(picked)}")
        last = (
            button(confirm, f"Attach to side {picked.side}", classes="cs-primary")
            + button(view.stamped(f"side:{picked.side}"), "↻ Turn", name="Turn the face") * turns
            + f"<span>Points at {escape(targets)}</span>" * bool(targets)
        )
    return (
        f"<p><b>{escape(face.name)}</b>: {escape(wording(face))}</p>"
        f'<div class="cs-sides">{sides}</div><div class="cs-group">{last}</div>'
    )
