"""A City's standing modifiers, such as ``+1 Range``. Each is one phrase."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Final

from cityscape.cardtext.hints import unknown_word, words_of
from cityscape.cardtext.lexer import Line
from cityscape.cardtext.words import Word
from cityscape.effects.parts.abilities import Modifier
from cityscape.effects.parts.phrases import LARGEST, Phrases, Term, fault
from cityscape.errors import CardTextError
from cityscape.table.abilities import Trait

_BY = "{signed} | increased by {n}"
_RANGE = f"{{signed}} each|all? range | all? range ({_BY}) | {{n}} more range"
_ATTACKS = "(all? attack | when attack)"
_ATTACKED = (
    "(all? attack (on it|you | targeting|against it|you|this? count? as?) | incoming attack?"
    " | opponent attack | when attacked)"
)
_CAP = "(than? die? cap|limit | max|maximum die | die max|maximum)"
_MORE_DICE = "({n} more die | {n} die more)"
_DEVELOP = "develop (current|this|your tile)?"
_TAKEOVER = "if? develop? opponent developed? tile|development|developments instead?"
_MOVE = "move|speed|dash|step|walk|advance ({up_to}? {n} | 1 or {two:2} | {from_1}) {tile}?"
_ON_TRACK = "(during? turn? but? only? along track | stand|stands? only? on track)"
_RAMS = "(any? move push other? city | ram|rams other? city? | move into tile occupied other? city)"
_PUSH = "push (any|target? city | target)?"
_IGNORES = "(ignore|immune|immunity | move? over|through|across)"
_FAR = (
    "(any|target? city|opponent | target)? range? {n} {tile}? or more|farther|further {tile}? away?"
)

# Any small words may stand between the words of these phrases.
_SAY: Final = {
    Trait.DEVELOP_COST: f"{_DEVELOP} spend|for {{n}} | spend {{n}} {_DEVELOP}",
    Trait.TAKEOVER_COST: f"{_TAKEOVER} spend {{n}} | spend {{n}} {_TAKEOVER}",
    Trait.UPGRADE_COST: "upgrade spend|for {n} | spend {n} upgrade",
    Trait.DICE_CAP: (
        f"hold|holds? ({{signed}} | {_MORE_DICE}) {_CAP}"
        f" | hold|holds ({{signed}} die | {_MORE_DICE})"
        f" | {_CAP} ({_BY}) | increase|raise|boost die cap by {{n}}"
    ),
    Trait.REROLLS: (
        f"({{signed}} | {{n}} more) reroll (each game)? | reroll (each game)? ({_BY})"
        " | increase|raise|boost reroll by {n}"
    ),
    Trait.RANGE: f"{_RANGE} | increase|raise|boost range by {{n}}",
    Trait.ATTACK_RANGE: f"{_ATTACKS} ({_RANGE}) | ({_RANGE}) {_ATTACKS}",
    Trait.INCOMING_RANGE: (
        f"{_ATTACKED} ({_RANGE}) | ({_RANGE}) {_ATTACKED} | {{signed}} {_ATTACKED} range"
        " | opponent has|gain {signed} range (against|to|on | when attack) it|you"
    ),
    Trait.DAMAGE: (
        f"{_ATTACKS}? ({{signed}} damage | {{n}} more damage | damage ({_BY})"
        f" | increase|raise|boost damage by {{n}}) ({_ATTACKS} | {_FAR})?"
    ),
    Trait.MOVE: f"{_MOVE} (instead of 1 | each turn | a turn | any direction)?",
    Trait.TRACK_MOVE: f"{_MOVE} {_ON_TRACK}",
    Trait.IGNORES: (
        f"{_IGNORES} (any|all? terrain | lake and|or? mountain | mountain and|or? lake"
        " | lake|mountain) | flying|flies"
    ),
    Trait.RAMS: (
        f"{_RAMS} | {_PUSH} move into them | move pushing|ramming other? city?"
        " | push other? city when|while|as move"
    ),
    Trait.RAMS_ON_TRACK: f"{_RAMS} {_ON_TRACK} | {_PUSH} {_ON_TRACK} move into them",
    Trait.MUST_DEVELOP: "must develop each? turn? (if possible|able)?",
}
_SAYS_MORE = (
    "says more than a modifier can. Write one such as '+1 Range', 'Its Move is 2', "
    "'Attacks on it have -1 Range' or '+1 Damage at distance 3 or more'."
)
_TAKEN = "is no bonus to its attacks. Write 'Takes 1 less Damage from attacks'."
_WHOSE = "could be either City's attack. Write 'Its attacks have' or 'Attacks on it have'."
# Small words that would turn a modifier round.
_REFUSALS: Final = {
    "move it|to|on {n} | on|in|at|from your|its? tile | {signed} on|to reroll": _SAYS_MORE,
    "ram|rams you|it | deal you|it {n}|{signed}": _SAYS_MORE,
    "damage (from {target} | with|on|for|by {n} or more)": _SAYS_MORE,
    "{signed} damage from all|each? attack": _TAKEN,
    "{signed} range from all|each? attack | opponent that? you|it attack": _WHOSE,
    "attack against|targeting a city": _WHOSE,
}
_COSTS = {Trait.DEVELOP_COST, Trait.TAKEOVER_COST, Trait.UPGRADE_COST}
_UNSAID = {*",;:[]¶-", "then", "may", "passive", "always", "ongoing"}
_MODIFIER = Phrases("modifier", [], "+1 Range")


def modifier(text: str, words: list[Word], terrain: Sequence[str]) -> Modifier:
    line = Line(text, [word for word in words if word.value not in _UNSAID])
    if not line.words:
        message = "The ability is empty. Write one such as '+1 Range' or 'When damaged: Charge 1'."
        raise CardTextError(message, text, 0, len(text))
    line.check(_REFUSALS)
    if re.search(r"\b(take|receive)", text, re.I) and line.find("gain {n}|{signed} more? damage"):
        raise fault(text, 0, len(text), _TAKEN)
    for trait, say in _SAY.items():
        phrase = f"... ({_loose(say)})"
        for end, match in line.matches(phrase, 0) if line.may_hold(say) else ():
            if end == len(line.words):
                return _modifier(trait, line, line.terms(_MODIFIER, 0, (end, (match,)))[0])
    known = words_of(*_SAY.values(), "less fewer cheaper")
    raise unknown_word(text, line.words, known, terrain) or fault(
        text, 0, len(text), _why_not(line.words)
    )


@cache
def _loose(phrase: str) -> str:
    """The phrase, with room for small words after each of its own."""
    return re.sub(r"(?<![^\s(])(?!\| |a )([^\s()]+?)(\??)(?=[\s)]|$)", r"(\1 ...)\2", phrase)


def _modifier(trait: Trait, line: Line, said: Term) -> Modifier:
    if trait in _COSTS and re.search(r"costs? *[-−–] +\d", line.text, re.I):
        raise said.refuse("needs the new value itself, with no dash, as in 'Develop costs 2'.")
    if trait is Trait.IGNORES:
        named = tuple(name for name in ("Lake", "Mountain") if said.says(name.lower()))
        return Modifier(trait, terrain=named)
    if said.amount is None:
        return Modifier(trait)
    if trait in _COSTS:
        return Modifier(trait, said.count(0))
    if trait in {Trait.MOVE, Trait.TRACK_MOVE}:
        return Modifier(trait, said.hexes())
    if said.amount == 0:
        raise said.refuse("changes nothing. Choose a number other than 0.")
    numbers = [int(word) for word in said.said if word.lstrip("+-").isdecimal()]
    if numbers[1:] and not 1 <= numbers[1] <= LARGEST:
        raise said.refuse(f"cannot be played. Choose a distance from 1 to {LARGEST}.")
    return Modifier(trait, said.count(-LARGEST), sum(numbers[1:2]))


def _why_not(words: list[Word]) -> str:
    said = {word.value for word in words}
    signed = any(word[0] in "+-" for word in said)
    if "die" in said and (signed or "more" in said) and len(said) < 5:
        return "could be a die more, or room for one. For the room, write '+1 dice cap'."
    return (
        "is not an ability. Start with when it acts ('At the end of your turn,', 'Whenever you are "
        "attacked,', 'Once per turn,'), or change a rule, as in '+1 Range', 'Develop costs 2', "
        "'You cannot be Pushed' or 'You take 1 less Damage while you are in a Forest'."
    )
