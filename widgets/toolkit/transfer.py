"""Buttons that move a file between the workbench and the browser's own computer."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any

import traitlets

from cityscape.errors import CityscapeError
from cityscape.files.decoding import GUESSED, accented, decoded, reading
from cityscape.widgets.toolkit.scripted import Message, Scripted, script

# Jupyter drops a message of 10 MB or more without a word. Each reader has a lower limit of its own.
LARGEST_UPLOAD = 9_000_000


class Download(Scripted):
    """A button whose ``on_click`` callback makes a file and hands it to ``send``."""

    _esm = script("renderDownload", "transfer.js")
    label = traitlets.Unicode().tag(fed=True)
    disabled = traitlets.Bool(False).tag(fed=True)

    def __init__(self, label: str = "Download", **traits: Any) -> None:
        super().__init__("cs-transfer", label=label, **traits)

    def on_click(self, callback: Callable[[], object]) -> None:
        """Call ``callback``, with no arguments, at each click."""
        self.hear("clicked", lambda _message: callback())

    def send(
        self, filename: str, content: str | bytes, mime: str = "application/octet-stream"
    ) -> None:
        """Have the browser save a file. Text is saved as UTF-8."""
        data = content.encode() if isinstance(content, str) else content
        self.feed.send({"filename": filename, "mime": mime}, [data])


class Upload(Scripted):
    """A button that asks for a file. The browser refuses one of more than ``limit`` bytes.

    ``accept`` lists the endings that the file dialog shows, as in ``".csv,.xlsx"``. Text that is
    not Unicode is held back until the user has seen its accents and chosen an encoding.
    """

    _esm = script("renderUpload", "transfer.js")
    label = traitlets.Unicode().tag(fed=True)
    accept = traitlets.Unicode().tag(fed=True)
    limit = traitlets.Int(LARGEST_UPLOAD, min=1, max=LARGEST_UPLOAD).tag(fed=True)
    question: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(fed=True)
    disabled = traitlets.Bool(False).tag(fed=True)

    def __init__(
        self, label: str = "Upload", accept: str = "", limit: int = LARGEST_UPLOAD, **traits: Any
    ) -> None:
        super().__init__(
            "cs-transfer", label=label, accept=accept, limit=min(limit, LARGEST_UPLOAD), **traits
        )
        self._waiting: Callable[[], object] | None = None
        self.hear("encoding", self._answered)

    def on_file(self, callback: Callable[[str, bytes], object]) -> None:
        """Call ``callback`` with the name and the contents of each file that is picked."""

        def receive(_widget: object, message: Message, buffers: Sequence[bytes]) -> None:
            if "filename" in message:
                name, content = message["filename"], b"".join(buffers)
                self.with_encoding(name, content, lambda: callback(name, content))

        self.on_msg(receive)

    def with_encoding(self, name: str, content: bytes, then: Callable[[], object]) -> None:
        """Call ``then`` now, or if the file is not Unicode, once its encoding has been chosen."""
        self._waiting, guess = None, None
        with suppress(CityscapeError):  # A workbook, or a fault that its reader will tell.
            guess = decoded(content, name)
        if not (guess and guess.doubt):
            self.question = {}
            then()
            return
        options = []
        for encoding in dict.fromkeys((guess.encoding, *GUESSED)):
            with suppress(UnicodeDecodeError):
                options.append([encoding, GUESSED[encoding], accented(content.decode(encoding))])
        self._waiting, self.question = then, {"name": name, "options": options}

    def _answered(self, message: Message) -> None:
        if (then := self._waiting) is None:
            return
        with ExitStack() as named:
            try:
                if message["encoding"] is not None:
                    named.enter_context(reading(message["encoding"].strip()))
            except CityscapeError as error:
                self.question = self.question | {"error": str(error)}
                return
            self._waiting, self.question = None, {}
            if message["encoding"] is not None:
                then()
