"""The log. A click on a line goes back to just after it."""

from html import escape
from itertools import groupby

from cityscape.play.protocol import NOBODY
from cityscape.play.timeline import Step
from cityscape.playtest.log import Entry, log_of, turn_heading
from cityscape.widgets.playtest.view import View

# Nobody scrolls the log while it runs, so each beat sends only its end.
_SHOWN_IN_PLAY = 40
_SHOWN = 1000


class LogView(View):
    def markup(self) -> str:
        past = self.table.timeline.past()
        log = log_of(past[-(_SHOWN_IN_PLAY if self.table.playing else _SHOWN) :])
        parts = []
        if log and log[0].step > 1:
            parts.append('<p class="cs-note">Go back to read the earlier steps.</p>')
        for heading, entries in groupby(log, turn_heading):
            lines = "".join(self._line(entry, past[entry.step]) for entry in entries)
            parts.append(f"<section><h3>{escape(heading)}</h3>{lines}</section>")
        return f"<div>{''.join(parts) or 'Nothing has happened yet.'}</div>"

    def act(self, kind: str, detail: str) -> None:
        self.table.go_to(self.table.timeline.past()[int(detail)])

    def _line(self, entry: Entry, step: Step) -> str:
        assert step.parent is not None
        assert step.action is not None
        player = step.parent.state.player(step.action)
        name = "" if player == NOBODY else self.table.timeline.players[player][0]
        words = escape(entry.action.removeprefix(f"{name}: "))
        effects = f"<small>{escape(' '.join(entry.effects))}</small>" * bool(entry.effects)
        return (
            f'<p data-key="{self.stamped(f"step:{entry.step}")}" title="Go back to this step">'
            + f"<b>{escape(name)}:</b> " * bool(name)
            + f"{words}{effects}</p>"
        )
