"""Which code is running, so that its games are never taken for those of other code."""

import hashlib
import os

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
# Whatever a game takes from these is in its plan.
_MAPPED = ("widgets", "data", "notebooks")


def _on_disk() -> str:
    total = hashlib.sha256()
    for folder, inside, files in os.walk(_PACKAGE):
        inside[:] = sorted(it for it in inside if folder != _PACKAGE or it not in _MAPPED)
        # An editor's own files begin with a dot, and may be links to nowhere.
        for name in sorted(it for it in files if it.endswith(".py") and it[0] != "."):
            with open(os.path.join(folder, name), "rb") as file:
                total.update(name.encode() + file.read().replace(b"\r\n", b"\n"))
    return total.hexdigest()


# The package reads this as it is imported, before any edit could come between.
LOADED = _on_disk()
_UNKNOWN = os.urandom(16).hex()


def running() -> str:
    """A digest of the source. After an edit, Python may hold some of each version: no digest."""
    return LOADED if _on_disk() == LOADED else _UNKNOWN
