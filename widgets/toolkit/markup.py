"""Small pieces of HTML: the controls, headings and figures of a `Picture`, a `Form` or a table."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from html import escape

from cityscape.draw import palette
from cityscape.draw.tables import Html
from cityscape.widgets.toolkit.style import themed

_LONGEST_FRACTION = 21


def button(
    key: str,
    content: str,
    *,
    classes: str = "",
    name: str = "",
    tip: str = "",
    colour: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
) -> str:
    """A button around ``content``, which is HTML already. ``name`` is for screen readers."""
    attributes = {
        "class": f"cs-button {classes}".strip(),
        "data-key": key,
        "aria-label": name,
        "title": tip,
        "style": colour and f"--role: {colour}",
        "aria-pressed": "" if pressed is None else str(pressed).lower(),
    }
    written = "".join(f' {field}="{escape(value)}"' for field, value in attributes.items() if value)
    return f"<button{written}{' disabled' * (not enabled)}>{content}</button>"


def field(name: str, label: str, value: str, *flags: str, **attributes: str) -> str:
    """An input. With the flag ``live`` it reports each key, and otherwise Enter or leaving it."""
    written = {"autocomplete": "off", "spellcheck": "false"} | attributes
    more = "".join(f' {key.replace("_", "-")}="{escape(text)}"' for key, text in written.items())
    return f"<input {_named(name, label, value)}{more}{''.join(f' data-{f}' for f in flags)}>"


def menu(
    name: str, label: str, value: str, options: Iterable[str], shown: Callable[[str], str] = str
) -> str:
    return f"<select {_named(name, label, value)}>{_options(options, shown)}</select>"


def grouped_menu(
    name: str, label: str, value: str, groups: Mapping[str, dict[str, str]], *, fresh: bool = False
) -> str:
    """With ``fresh``, its form is drawn again when the pointer or the focus reaches it."""
    listed = "".join(
        f'<optgroup label="{escape(title)}">{_options(options, options.__getitem__)}</optgroup>'
        for title, options in groups.items()
        if options
    )
    return f"<select {_named(name, label, value)}{' data-fresh' * fresh}>{listed}</select>"


def _options(options: Iterable[str], shown: Callable[[str], str]) -> str:
    return "".join(f'<option value="{escape(it)}">{escape(shown(it))}</option>' for it in options)


def _named(name: str, label: str, value: str) -> str:
    return f'data-field="{escape(name)}" aria-label="{escape(label)}" data-value="{escape(value)}"'


def labelled(label: str, control: str) -> str:
    return f"<label><span>{escape(label)}</span>{control}</label>"


def note(words: str) -> str:
    return f'<span class="cs-note" title="{escape(words)}">{escape(words)}</span>'


def heading(title: str, aside: str = "") -> str:
    return f"<h2>{title}" + f' <span class="cs-note">{aside}</span>' * bool(aside) + "</h2>"


def message(words: str, role: str = "status") -> str:
    """A line that screen readers announce. With no words, it is nothing."""
    return words and f'<p role="{role}">{escape(words)}</p>'


def rounded(value: Fraction, *, percent: bool = False) -> Html:
    """Only certainty shows as 0% or 100%."""
    # Halves go up, as they do on the bars' labels.
    steps = math.floor(value * (1000 if percent else 100) + Fraction(1, 2))
    shown = f"{steps / 10:.1f}%" if percent else f"{steps / 100:.2f}"
    if percent and 0 < value < 1:
        shown = {"0.0%": "&lt;0.1%", "100.0%": "&gt;99.9%"}.get(shown, shown)
    return Html(shown)


def exact(value: Fraction, *, percent: bool) -> Html:
    """A rounded value and its fraction. A long fraction is a hover away."""
    shown = rounded(value, percent=percent)
    if value.denominator == 1:
        return shown
    if len(str(value)) > _LONGEST_FRACTION:
        return Html(f'<abbr title="Exactly {value}">{shown}</abbr>')
    return Html(f'{shown} <small class="cs-note">{value}</small>')


def swatch(number: int, name: str = "") -> Html:
    """The colour of a series, before its name."""
    colour = themed(palette.SERIES[number])
    return Html(f'<i class="cs-swatch" style="background: {colour}"></i>{escape(name)}')
