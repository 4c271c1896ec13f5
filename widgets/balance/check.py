"""The picked figure in full, and the same figure from games of another bot."""

from collections.abc import Callable
from html import escape
from typing import Any

from cityscape.balance.studies.pages import FigureKey
from cityscape.balance.studies.tables import COMPARISON, Tables
from cityscape.balance.studies.verdicts import agreement
from cityscape.balance.studies.wording import amount, interval
from cityscape.bots.expert.bot import EXPERT, SEARCH
from cityscape.names import counted
from cityscape.widgets.balance import question as q
from cityscape.widgets.balance.cards import name_of, row_of
from cityscape.widgets.balance.playing import Player, Standing, progress
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import button, labelled, menu, message, swatch

GAMES = ("20", "60", "200", "1,000")


class Check:
    """One check plays the whole study again, so it serves every figure of that study.

    It goes on while another study is looked at.
    """

    def __init__(self, banner: Banner, show: Callable[[], object]) -> None:
        self.player = Player(banner, show, timed=True)
        self.games = {SEARCH: GAMES[1], EXPERT: GAMES[-1]}
        self.order: q.Order | None = None

    def is_of(self, order: q.Order | None) -> bool:
        return order is not None and self.order is not None and order.topic == self.order.topic

    def tables(self, order: q.Order | None) -> Tables:
        """Those to draw among the order's own. A style meets other rivals in a check."""
        alike = order is not None and not order.question.kind.compares_bots and self.is_of(order)
        return self.player.standing.tables if alike else {}

    def markup(self, order: q.Order | None, own: Standing, picked: FigureKey | None) -> str:
        standing, checker = self.player.standing, SEARCH if order is None else order.checker
        table = own.tables.get(picked[0]) if picked and own.has_figures else None
        row = None if picked is None else row_of(table, picked[1])
        advice = "A provisional one cannot be checked." if own.quick else "Click one in a chart."
        parts = [f'<h2>Check a figure</h2><p class="cs-note">{advice}</p>']
        if order and picked and table is not None and row is not None:
            signed, styles = table.attrs["kind"] == COMPARISON, order.question.kind.compares_bots
            name = name_of(table, row) + ("" if picked[0] == "Game" else f" · {picked[0]}")
            parts = [f'<h2 title="{escape(name)}">{escape(name)}</h2>', _reading(row, 0, signed)]
            label = picked[1]
            if styles and isinstance(label, tuple):
                label = (label[0], checker)
            other = row_of(standing.tables.get(picked[0]), label) if self.is_of(order) else None
            if other is not None:
                parts.append(_reading(other, 1, signed, f"against {checker}" if styles else ""))
                parts.append("" if styles else f'<p class="cs-note">{agreement(row, other)}</p>')
        parts.append(message(standing.refusal, "alert"))
        if standing.running:
            if self.order is not None and not self.is_of(order):
                parts.append(
                    f'<p class="cs-note">Checking an earlier {self.order.question.kind.title}.</p>'
                )
            bar = progress(standing)
            if standing.seconds is None and not standing.finished:
                bar = '<div class="cs-pace cs-note">Timing a few games…</div>'
            controls = bar + button("stop", "Stop", name="Stop the check")
        else:
            tip = f"Play this study again with the {checker} bot, in the background"
            controls = button("check", f"Check with {checker}", tip=tip, enabled=own.has_figures)
            games = menu("games", "Games to check", self.games[checker], GAMES)
            controls += labelled("Games", games)
        return f'<section>{"".join(parts)}</section><div class="cs-line">{controls}</div>'


def _reading(row: Any, series: int, signed: bool, bots: str = "") -> str:
    who = escape(bots or row.bots)
    return (
        f'<div class="cs-reading"><b>{escape(amount(row.value, row.unit, signed=signed))}</b>'
        f'<span title="{who}">{swatch(series)}{who}</span><small class="cs-note">'
        f"{interval(row, signed=signed)} · {counted(row.games, 'game')}</small></div>"
    )
