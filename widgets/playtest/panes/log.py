"""The log, with its notes. A click on a line goes back to just after it."""

from html import escape
from itertools import groupby

from cityscape.play.protocol import CHANCE, NOBODY
from cityscape.play.timeline import Step
from cityscape.playtest.expectations import misses_at
from cityscape.playtest.log import LogEntry, log_of, turn_heading
from cityscape.widgets.playtest.model import PlaytestTable
from cityscape.widgets.playtest.view import View, text_box
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button
from cityscape.widgets.toolkit.prompting import Echo
from cityscape.widgets.toolkit.style import box

# Nobody scrolls the log while it runs, so each beat sends only its end.
_SHOWN_IN_PLAY = 40
_SHOWN = 1000


class LogView(View):
    def __init__(self, table: PlaytestTable, banner: Banner) -> None:
        self._note, self._echo = text_box("Note", "Write on this step"), Echo()
        self._echo.on_entry(self._note, banner.guard(self._annotate))
        super().__init__(table, banner, "cs-log")
        self.box = box("cs-card cs-log-card", self.view, self._note)

    def markup(self) -> str:
        table = self.table
        past = table.timeline.past()
        with self._echo:
            self._note.disabled, self._note.value = table.playing, past[-1].note
        log = log_of(past[-(_SHOWN_IN_PLAY if table.playing else _SHOWN) :])
        if log and log[0].step > 1:
            parts = ['<p class="cs-note">Go back to read the earlier steps.</p>']
        else:
            words = (table.game.description, past[0].note)
            parts = [f'<p class="cs-opening">{_remark(text)}</p>' for text in words if text]
            if misses := _misses(past[0]):
                parts.append(f'<p class="cs-opening">{misses}</p>')
        for heading, entries in groupby(log, turn_heading):
            lines = "".join(self._line(entry, past[entry.step]) for entry in entries)
            parts.append(f"<section><h3>{escape(heading)}</h3>{lines}</section>")
        nothing = '<p class="cs-opening">Nothing has happened yet.</p>'
        return f"<div>{''.join(parts) or nothing}</div>"

    def act(self, kind: str, detail: str) -> None:
        self.table.go_to(self.table.timeline.past()[int(detail)])

    def _annotate(self, text: str) -> None:
        self.table.game.annotate(text)
        self.table.changed()

    def _line(self, entry: LogEntry, step: Step) -> str:
        assert step.parent is not None
        before = step.parent.state
        player = NOBODY if step.action is None else before.player(step.action)
        name = "" if player == NOBODY else self.table.timeline.players[player][0]
        words = escape(entry.action.removeprefix(f"{name}: "))
        if entry.correction:
            words = f'<i class="cs-tag">{words}</i>'
        elif before.actor() == CHANCE:
            key = self.stamped(f"step:{entry.step - 1}")
            tip = "Give this roll another outcome, on a new branch"
            words += button(key, "Change", name=f"Change {entry.action}", tip=tip)
        effects = f"<small>{escape(' '.join(entry.effects))}</small>" * bool(entry.effects)
        # Tab stops at the last line alone, and the arrow keys reach the others.
        stop = 0 if step is self.table.timeline.current else -1
        return (
            f'<p data-key="{self.stamped(f"step:{entry.step}")}" data-row tabindex="{stop}"'
            ' title="Go back to this step">'
            + f"<b>{escape(name)}:</b> " * bool(name)
            + f"{words}{effects}{_remark(entry.note)}{_misses(step)}</p>"
        )


def _misses(step: Step) -> str:
    return "".join(
        f'<span class="cs-remark cs-missed">✗ The scenario {escape(text)}</span>'
        for text in misses_at(step)
    )


def _remark(text: str) -> str:
    return f'<span class="cs-remark">{escape(text)}</span>' * bool(text)
