"""The controls of a `Picture` or a `Form`, as HTML."""

from collections.abc import Callable, Iterable
from html import escape


def button(
    key: str,
    content: str,
    *,
    classes: str = "",
    name: str = "",
    tip: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
) -> str:
    """A button around ``content``, which is HTML already. ``name`` is for screen readers."""
    attributes = {
        "class": f"cs-button {classes}".strip(),
        "data-key": key,
        "aria-label": name,
        "title": tip,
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
    listed = "".join(f'<option value="{escape(it)}">{escape(shown(it))}</option>' for it in options)
    return f"<select {_named(name, label, value)}>{listed}</select>"


def _named(name: str, label: str, value: str) -> str:
    return f'data-field="{escape(name)}" aria-label="{escape(label)}" data-value="{escape(value)}"'


def labelled(label: str, control: str) -> str:
    return f"<label><span>{escape(label)}</span>{control}</label>"


def note(words: str) -> str:
    return f'<span class="cs-note" title="{escape(words)}">{escape(words)}</span>'
