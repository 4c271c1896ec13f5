"""The dashboard's stylesheet, and boxes that carry its classes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import ipywidgets

from cityscape.draw import palette
from cityscape.names import look_up

Styled = TypeVar("Styled", bound=ipywidgets.DOMWidget)

_VARIABLES = {
    "ink": palette.INK,
    "muted": palette.MUTED,
    "line": palette.LINE,
    "wash": palette.WASH,
    "paper": palette.PAPER,
    "accent": palette.ACCENT,
    "warning": palette.VERMILION,
    **{f"series-{number}": colour for number, colour in enumerate(palette.SERIES)},
}
_IN_THE_DARK = 'body[data-jp-theme-light="false"]'


def stylesheet() -> ipywidgets.HTML:
    """The palette as ``--cs-*`` variables for both themes, then every ``.css`` file here."""
    light = "".join(f"--cs-{name}:{colour};" for name, colour in _VARIABLES.items())
    dark = "".join(
        f"--cs-{name}:{palette.DARK.get(colour, colour)};" for name, colour in _VARIABLES.items()
    )
    # On the body, since tooltips are drawn outside the dashboard.
    rules = [f"body{{{light}}}", f"{_IN_THE_DARK}{{{dark}}}"]
    rules += [
        f'{_IN_THE_DARK} .cs-app [{paint}="{colour}"]{{{paint}:{swapped}}}'
        for colour, swapped in palette.DARK.items()
        for paint in ("fill", "stroke")
    ]
    # The shared sheet comes first, so that a panel's own can refine it.
    toolkit = Path(__file__).parent
    sheets = sorted(toolkit.parent.rglob("*.css"), key=lambda path: (path.parent != toolkit, path))
    rules += [sheet.read_text(encoding="utf-8") for sheet in sheets]
    return ipywidgets.HTML("<style>" + "\n".join(rules) + "</style>", layout={"display": "none"})


def themed(colour: str) -> str:
    """A colour for a style, which follows the theme if it is a series' colour."""
    series = palette.SERIES
    return f"var(--cs-series-{series.index(colour)})" if colour in series else colour


def styled(classes: str, widget: Styled) -> Styled:
    """The same widget, with these CSS classes."""
    for name in classes.split():
        widget.add_class(name)
    return widget


class Panel(ipywidgets.Box):  # type: ignore[misc]
    """The base of a class that is a ``box``."""

    def __init__(self, classes: str, *children: ipywidgets.Widget) -> None:
        # Before the page knows the widget, each class needs no message of its own.
        styled(classes, self)
        super().__init__(children)


def box(classes: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A box with CSS classes, such as ``cs-row``, ``cs-column`` or ``cs-card``."""
    return Panel(classes, *children)


class Tabs(ipywidgets.Tab):  # type: ignore[misc]
    """Each tab is built when it is first opened, so that nothing waits for unseen ones."""

    def __init__(self, builders: Mapping[str, Callable[[], ipywidgets.Widget]]) -> None:
        self._builders = builders
        self.pages = {title: box("cs-page") for title in builders}
        styled("cs-tab-box", self)
        super().__init__(list(self.pages.values()), titles=list(builders))

    @property
    def title(self) -> str:
        return str(self.titles[self.selected_index])

    def build(self, title: str = "") -> ipywidgets.Widget:
        """What a tab holds, by default the one in front."""
        page = self.pages[title := title or self.title]
        page.children = page.children or [self._builders[title]()]
        return page.children[0]

    def bring_up(self, title: str) -> ipywidgets.Widget:
        self.selected_index = self.children.index(look_up("tab", title, self.pages))
        return self.build()


def show_only(holder: ipywidgets.Box, *shown: ipywidgets.Widget) -> None:
    """Hide a box's other children. A page never frees a child that is taken out of its box."""
    holder.children += tuple(child for child in shown if child not in holder.children)
    for child in holder.children:
        child.layout.display = None if child in shown else "none"


def close_all(widget: ipywidgets.Widget) -> None:
    """Close a widget with its children, layouts and styles, which would otherwise live on."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *filter(None, parts)):
        close_all(part)
    widget.close()
