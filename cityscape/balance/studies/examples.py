"""Games of a run that are worth a look."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from cityscape.balance.studies.measures import Results
from cityscape.balance.studies.samples import Array
from cityscape.errors import CityscapeError
from cityscape.names import look_up

# How well each game fits, with NaN for one that does not fit at all.
EXAMPLES: dict[str, Callable[[Results], Array]] = {
    "a game of median length": lambda it: -np.abs(it["rounds"] - np.median(it["rounds"])),
    "the longest": lambda it: it["rounds"],
    "the shortest": lambda it: -it["rounds"].astype(int),
    "the widest margin": Results.margins,
    "the biggest comeback": lambda it: np.where(it.deficits() > 0, it.deficits(), np.nan),
    "a win by dying": lambda it: np.where(it.won_by_dying(), 1, np.nan),
}


def example(frame: pd.DataFrame, which: str) -> int:
    """The number of the first game that fits best."""
    fitting = look_up("kind of game", which, EXAMPLES)
    fits = fitting(Results(frame)).astype(float) if len(frame) else np.zeros(0)
    if np.isnan(fits).all():
        raise CityscapeError(f"The games so far do not include {which}.")
    return int(np.nanargmax(fits))
