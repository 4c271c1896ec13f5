"""A control that shows a value of the game, and reports only what a person enters."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.prompting import Echo


class Field:
    def __init__(
        self, control: ipywidgets.Widget, banner: Banner, entered: Callable[[Any], object]
    ) -> None:
        self.view = control
        self._echo = Echo()
        report = banner.guard(entered)
        control.observe(lambda change: self._echo or report(change.new), "value")

    def show(self, value: object, **traits: object) -> None:
        with self._echo:
            for name, wanted in {**traits, "value": value}.items():
                if getattr(self.view, name) != wanted:
                    setattr(self.view, name, wanted)


def text_box(label: str, placeholder: str = "", *, live: bool = False) -> ipywidgets.Text:
    """It reports on Enter or on leaving it; a ``live`` one reports each key."""
    return ipywidgets.Text(description=label, placeholder=placeholder, continuous_update=live)
