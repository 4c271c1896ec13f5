"""From an action's text back to the action."""

import difflib
import re
import unicodedata

from cityscape.errors import AmbiguousActionError, IllegalActionError
from cityscape.names import quote
from cityscape.play.protocol import OVER, State

_MOST_LISTED = 8
_LONGEST_TEXT = 500
_ENDINGS = (("s$", ""), ("(?<=[cs]h)es$", ""), ("ies$", "y"))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text[:_LONGEST_TEXT]).casefold())


def stems(word: str) -> set[str]:
    """A word, and what it would be without the ending of "moves", "Pushes" or "flies"."""
    return {word, *(re.sub(end, stem, word) for end, stem in _ENDINGS if len(word) > 3)}


def _abbreviates(typed: list[set[str]], full: list[str]) -> bool:
    """Whether some form of each typed word is in ``full``, in that order."""
    remaining = iter(full)
    return all(any(word in forms for word in remaining) for forms in typed)


def _listed(texts: list[str]) -> str:
    shown = "; ".join(texts[:_MOST_LISTED])
    more = len(texts) - _MOST_LISTED
    return f"{shown}; and {more} more" if more > 0 else shown


def matching_actions(state: State, text: str) -> list[int]:
    """The legal actions that ``text`` names in full or, failing that, with words left out."""
    typed = words_of(text)
    if not typed:
        return []
    spelt = {a: [words_of(s) for s in state.spellings(a)] for a in state.legal_actions()}
    written = [action for action in spelt if state.describe(action) == text]
    exact = written or [action for action, spellings in spelt.items() if typed in spellings]
    for forms in ([{word} for word in typed], [stems(word) for word in typed]):
        exact = exact or [a for a in spelt if any(_abbreviates(forms, it) for it in spelt[a])]
    return exact


def parse_action(state: State, text: str) -> int:
    """The one legal action that ``text`` names. Letter case and punctuation are free."""
    if state.actor() == OVER:
        raise IllegalActionError(f"{quote(text)} cannot be played: the game is over.")
    found = matching_actions(state, text)
    if len(found) == 1:
        return found[0]
    if found:
        fits = _listed([state.describe(action) for action in found])
        raise AmbiguousActionError(f"{quote(text)} fits {len(found)} actions: {fits}.")
    typed = text[:_LONGEST_TEXT].casefold()
    legal = sorted(
        (state.describe(action) for action in state.legal_actions()),
        key=lambda known: -difflib.SequenceMatcher(None, typed, known.casefold()).ratio(),
    )
    raise IllegalActionError(f"{quote(text)} is not legal now. You can play: {_listed(legal)}.")
