"""A first experiment for a question, from the setting that it seems to name."""

import re
from contextlib import suppress
from typing import NamedTuple

from cityscape.errors import CityscapeError
from cityscape.rules import Ruleset
from cityscape.rules.settings import SETTINGS

# What designers call a setting, besides its name.
_ALSO = {"dice_cap": {"cap"}, "rerolls": {"reroll"}, "unique_faces": {"unique", "upgrade"}}


class Experiment(NamedTuple):
    """``changes`` is the arguments of a what-if, as Python. With none, it is an overview.

    ``making`` is the lines of Python that those arguments need first.
    """

    words: str
    changes: str = ""
    making: tuple[str, ...] = ()


def _stems(text: str) -> set[str]:
    return {re.sub(r"(ing|s)$", "", word) for word in re.findall(r"[a-z]+", text.lower())}


def guess(question: str, rules: Ruleset) -> Experiment:
    words = _stems(question)
    named = [name for name in SETTINGS if _stems(name) <= words]
    named.sort(key=len, reverse=True)
    named += [name for name, also in _ALSO.items() if also <= words]
    for name in named:
        now = getattr(rules.settings, name)
        typed = map(int, re.findall(r"(?<![\w.])\d{1,3}\b(?!%|\.\d)", question))
        for value in [*(typed if type(now) is int else ()), *SETTINGS[name].around(rules)[::-1]]:
            with suppress(CityscapeError):
                if rules.change(**{name: value}) != rules:
                    return Experiment(
                        f"Bots play the rules as they are, and with `{name}` changed, on the same "
                        "luck. This is a guess from your question: any setting will do.",
                        f"{name}={value!r}",
                    )
    return Experiment(
        "Bots play every pairing of the Cities. To try a change on the same luck, write "
        "`what_if(develop_cost=2, games=2700)` in place of `overview`."
    )
