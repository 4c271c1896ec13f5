"""Markup that the pop-over lists of games and of autosaves share."""

from datetime import datetime
from html import escape

# It lies under an open pop-over, so that a click anywhere else closes it.
BACKDROP = '<div class="cs-backdrop" data-key="close"></div>'


def when(timestamp: float) -> str:
    """A time in this computer's zone: ``14:05`` today, and with its date on any other day."""
    then = datetime.fromtimestamp(timestamp)
    today = then.date() == datetime.now().date()
    return f"{then:%H:%M}" if today else f"{then.day} {then:%b %Y, %H:%M}"


def entry(key: str, title: str, *, note: str = "", detail: str = "") -> str:
    """A row to click: a title, a short note at its right, and a line of detail below."""
    return (
        f'<button class="cs-entry" data-key="{escape(key)}"><span>{escape(title)}</span>'
        f"<small>{escape(note)}</small>{f'<small>{escape(detail)}</small>' * bool(detail)}</button>"
    )
