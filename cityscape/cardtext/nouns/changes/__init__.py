"""Changed rules: "You cannot be Pushed", "Your next Upgrade this turn costs 2 less".

A ``deed`` is what follows a City's name, and a ``plain_rule`` is a whole sentence. Each module
adds its own to both, and ``timing`` gives them their conditions and their durations.
"""

from typing import Final

from cityscape.cardtext.nouns.changes import change, combat, economy, movement, sides, timing
from cityscape.effects.parts.phrases import Rules

_PARTS: Final = [it.RULES for it in (change, combat, economy, movement, sides, timing)]
RULES: Final[Rules] = {
    name: {phrase: make for rules in _PARTS for phrase, make in rules.get(name, {}).items()}
    for part in _PARTS
    for name in part
}
