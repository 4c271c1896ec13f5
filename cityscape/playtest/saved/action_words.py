"""The words that actions are written in, by which a misspelt one is told from an illegal one."""

import difflib
import re
from functools import lru_cache

from cityscape.errors import CityscapeError
from cityscape.names import quote
from cityscape.play.parsing import stems, words_of
from cityscape.rules import Ruleset

_ENGINE = """
    ability and armor attach attack by charge choose city clear damage decline develop die dig end
    finds first fly for from gain generate give go ignoring in itself lay move nothing of on option
    perish place push ram refresh reroll resolve roll rolls set shift side spend start survey take
    the to towards track turn up upgrade use vain way x
"""


@lru_cache(maxsize=16)
def _known(rules: Ruleset) -> frozenset[str]:
    """The ruleset gives the names of Cities and faces, and the text of their clauses."""
    return frozenset(re.findall(r"\w+", f"{_ENGINE} {rules.to_data(reasons=False)}".casefold()))


def refuse_misspelt(rules: Ruleset, text: str) -> None:
    """A word that is merely unknown passes, as it may be that of an effect of the user's own."""
    known = _known(rules)
    for word in words_of(text):
        if word.isalpha() and not stems(word) & known:
            for near in difflib.get_close_matches(word, known, 1, 0.75):
                raise CityscapeError(
                    f"No action has the word {quote(word)}, so {quote(text)} would always count "
                    f"as illegal. Did you mean {near!r}?"
                )
