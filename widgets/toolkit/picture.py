"""A widget that shows SVG or HTML made in Python, and reports what is clicked in it."""

from collections.abc import Callable

import traitlets

from cityscape.widgets.toolkit.scripted import Scripted, script


class Picture(Scripted):
    """Shows ``markup``, in which users' text must be escaped already.

    A click, Enter or Space on an element with a ``data-key`` reports that key (``draw.svg.button``
    makes one). An element with ``data-copy`` copies that text. The up and down keys move among
    elements with ``data-row``. Focus survives a redraw. A button of the class ``cs-once``, or a
    primary one, takes a double click as one click.
    """

    _esm = script("renderPicture", "picture.js")
    markup = traitlets.Unicode().tag(fed=True)

    def on_key(self, callback: Callable[[str], object]) -> None:
        """Call ``callback`` with the key of whatever is activated."""
        self.hear("key", lambda message: callback(message["key"]))
