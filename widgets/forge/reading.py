"""How typed card text was understood, or where it was not."""

import re
from html import escape

from cityscape.errors import CityscapeError
from cityscape.rules import CardTextError
from cityscape.widgets.toolkit.markup import button

_SHOWN_AROUND = 60


def mended(error: CityscapeError) -> tuple[str, str] | None:
    """The word that the error offers, and the whole text with it in place of the unknown one."""
    offer = re.search(r"Did you mean '([^']+)'\?$", str(error))
    if not offer or not isinstance(error, CardTextError):
        return None
    return offer[1], error.text[: error.start] + offer[1] + error.text[error.end :]


def refusal(error: CityscapeError, field: str = "") -> str:
    """The text with the part at fault marked, the cause, and a button that mends ``field``."""
    marked = offer = ""
    if isinstance(error, CardTextError) and error.text[error.start : error.end].strip():
        text, start, end = error.text, error.start, error.end
        before = "…" * (start > _SHOWN_AROUND) + text[:start][-_SHOWN_AROUND:]
        after = text[end:][:_SHOWN_AROUND] + "…" * (len(text) - end > _SHOWN_AROUND)
        marked = (
            f'<p class="cs-printed">{escape(before)}<mark>{escape(text[start:end])}</mark>'
            f"{escape(after)}</p>"
        )
    if field and (mend := mended(error)):
        offer = button(f"mend:{field}", f"Use “{escape(mend[0])}”")
    return f'<div class="cs-refused">{marked}<p>{escape(str(error))} {offer}</p></div>'
