"""Errors on the page. Jupyter would otherwise hide what a widget's callback raises."""

import functools
import traceback
from collections.abc import Callable
from html import escape
from typing import Any, ParamSpec

import ipywidgets

from cityscape.errors import CityscapeError
from cityscape.files.decoding import reading
from cityscape.widgets.toolkit.picture import Picture
from cityscape.widgets.toolkit.prompting import is_prompted, unprompted
from cityscape.widgets.toolkit.scripted import script

P = ParamSpec("P")
_NAME_THE_ENCODING = "upload the file, and choose its encoding"


class _View(Picture):
    _esm = script("renderBanner", "picture.js")


class Banner:
    """Shows what a guarded callback raises. Wrap every callback: ``banner.guard(callback)``.

    Bad input shows as its plain message until the user's next action. Any other error is a fault
    of the program, and stays with its traceback until it is dismissed.
    """

    def __init__(self) -> None:
        self.view = _View("cs-banner")
        self.view.on_key(lambda _key: self.clear())
        self.error: Exception | None = None

    def guard(self, callback: Callable[P, object]) -> Callable[P, None]:
        """The same callback, with whatever it raises shown on the page."""
        watched = self.watch(callback)

        @functools.wraps(callback)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            if is_prompted() and isinstance(self.error, CityscapeError):
                self.clear()
            watched(*args, **kwargs)

        return guarded

    def watch(self, callback: Callable[P, object]) -> Callable[P, None]:
        """As ``guard``, for what is no action, such as a hover: it leaves a refusal in view."""

        @functools.wraps(callback)
        def watched(*args: P.args, **kwargs: P.kwargs) -> None:
            try:
                # One action sets off other callbacks, which must not clear each other's errors.
                with unprompted(), reading(remark=self._doubt, advice=_NAME_THE_ENCODING):
                    callback(*args, **kwargs)
            except Exception as error:
                self.show(error)

        return watched

    def button(self, label: str, callback: Callable[[], object], **traits: Any) -> Any:
        """A stock button whose callback is guarded."""
        button = ipywidgets.Button(description=label, **traits)
        button.on_click(self.guard(lambda _button: callback()))
        return button

    def show(self, error: Exception) -> None:
        self.error = error
        if isinstance(error, CityscapeError):
            body = escape(str(error))
        else:
            body = (
                f"<b>Something went wrong.</b> {escape(f'{type(error).__name__}: {error}')}"
                "<details><summary>Traceback</summary>"
                f"<pre>{escape(''.join(traceback.format_exception(error)))}</pre></details>"
            )
        self.view.markup = (
            f'<div role="alert"><span aria-hidden="true">⚠</span><div>{body}</div>'
            '<button class="cs-button" data-key="dismiss">Dismiss</button></div>'
        )

    def clear(self) -> None:
        self.error = None
        self.view.markup = ""

    def _doubt(self, guess: str) -> None:
        self.show(CityscapeError(guess))
