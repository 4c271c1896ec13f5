"""Beside the board: every City's abilities, and the statuses that it is under."""

from html import escape

from cityscape.playtest.notes import Note, abilities_of, notes_on
from cityscape.widgets.playtest.view import View


class AbilitiesView(View):
    def markup(self) -> str:
        position = self.table.position
        kind = "cs-lively" * position.rules.lively
        return "".join(
            f'<section class="{kind}">'
            f"<p>{self.token(city.index, 16)}<b>{escape(city.name)}</b> "
            f"{escape(abilities_of(city) or 'No abilities.')}</p>"
            f"{''.join(map(_note, notes_on(position, city)))}</section>"
            for city in position.cities
        )


def _note(note: Note) -> str:
    rest = escape(str(note).removeprefix(note.title))
    return f'<p class="cs-status cs-{note.kind}"><b>{escape(note.title)}</b>{rest}</p>'
