"""What the commands print. A user's words stay words, in whatever encoding the output has."""

import codecs
import io
import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cityscape.draw.tables import Table

if TYPE_CHECKING:
    import rich.table
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SPELT = "cityscape.spelt"
# Each arrow is spelt as card text may be typed.
_PLAIN = {
    **{
        "→": "->",
        "⇒": "=>",
        "←": "<-",
        "↓": "v",
        "↑": "^",
        "×": "x",
        "·": "-",
        "≥": ">=",
        "≤": "<=",
        "✓": "+",
        "✗": "x",
    },
    **dict.fromkeys("–—−", "-"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
}


def _spell(error: UnicodeError) -> tuple[str | bytes, int]:
    """A character that the output's encoding lacks, in those that it has."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    if "\udc80" <= letter <= "\udcff":  # A byte of a file's name, which goes out as it came in.
        return letter.encode(errors="surrogateescape"), error.start + 1
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or bare or "?", error.start + 1


codecs.register_error(_SPELT, _spell)


def spell_what_cannot_be_encoded() -> None:
    """Windows gives a pipe or a file a code page with no arrows, where printing one would fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELT)


def _encoding() -> str:
    return codecs.lookup(sys.stdout.encoding or "utf-8").name


def _printable(text: object) -> str:
    """A terminal would obey the control characters in a note or a description."""
    return _CONTROLS.sub(" ", str(text))


def say(text: object) -> None:
    print(_printable(text), flush=True)


def remark(text: object) -> None:
    """Say it on the error stream, apart from the answer."""
    print(_printable(text), file=sys.stderr, flush=True)


def print_toml(text: str) -> None:
    """A file's text may lose no character, so any other encoding than UTF-8 gets escapes."""
    lost = r"[\x7f-\x9f]" if _encoding() == "utf-8" else r"[^\x00-\x7e]"
    print(re.sub(lost, lambda it: _escaped(ord(it[0])), text), end="")


def _escaped(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def shell_word(text: object) -> str:
    """As it must be typed in a command. Windows' own shell knows only double quotes."""
    if os.name != "nt":
        return shlex.quote(str(text))
    return str(text) if re.fullmatch(r"[\w.:\\/-]+", str(text)) else f'"{text}"'


def plain_console(width: int = 0) -> "Console":
    """One that reads no markup. Away from a terminal it is at least ``width`` wide."""
    from rich.console import Console
    from rich.text import Text

    class Plain(Console):
        def render_str(self, text: str, **settings: Any) -> Text:
            # Spelt before it is laid out, so that the columns stay in line.
            spelt = _printable(text).encode(_encoding(), _SPELT)
            return super().render_str(spelt.decode(_encoding(), "replace"), **settings)

    console = Plain(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, width)
    return console


def drawn(table: Table, *, ruled: bool = False, **look: Any) -> "rich.table.Table":
    """A table for a console. A ``ruled`` one has a line under its header. ``look`` goes to Rich."""
    import rich.box
    import rich.table

    box = rich.box.SIMPLE_HEAD if ruled else None
    shown = rich.table.Table(box=box, show_header=bool(table.header), **look)
    rows = table.words()
    for column, name in enumerate(table.header or next(iter(rows), ())):
        side: Any = "left" if column < table.labels else "right"
        shown.add_column(str(name) * shown.show_header, justify=side, overflow="fold")
    for row in rows:
        shown.add_row(*row)
    return shown


def print_table(header: Sequence[object], rows: Iterable[Sequence[str]]) -> None:
    plain_console().print(drawn(Table(header, list(rows), labels=len(header)), ruled=True))
