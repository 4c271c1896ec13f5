"""Small pieces of the tab's markup."""

import re
from html import escape

from cityscape.widgets.balance.playing import Standing
from cityscape.widgets.toolkit.markup import button


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def progress(standing: Standing) -> str:
    """A bar, and how many games of all the runs are played."""
    count = f"{standing.played:,} of {standing.wanted:,} games"
    if standing.study is None:
        words = "Starting…" if standing.running else "Nothing played"
    elif standing.finished:
        words = f"Done: {standing.played:,} games"
    elif not standing.running:
        words = f"Stopped at {count}"
    elif standing.seconds is None:
        words = f"Playing: {count}"
    else:
        words = f"{count}, about {duration(standing.seconds)} left"
    return (
        f'<div class="cs-pace"><span class="cs-note">{words}</span><progress aria-label="Games'
        f' played" value="{standing.played}" max="{standing.wanted or 1}"></progress></div>'
    )


def finding(sentence: str) -> str:
    """Its intervals and counts of games are set smaller, so that the rest can be skimmed."""
    quieter = re.sub(r"\([^()]*\d games?\)", r"<small>\g<0></small>", escape(sentence))
    return f"<p>{quieter}</p>"


def transport(standing: Standing) -> str:
    """The progress, and the button that stops or plays."""
    if standing.running:
        return progress(standing) + button("stop", "Stop")
    label = "Resume" if standing.played and not standing.finished else "Play"
    enabled = not standing.finished
    return progress(standing) + button("play", label, classes="cs-primary", enabled=enabled)
