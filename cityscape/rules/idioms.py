"""Turns of phrase that say the same as a plainer one, and those that cannot be played.

Each pattern is matched against whole words in their usual spelling, with a space between them.
``#`` is a number, ``[]`` a die such as [3], and ``?`` a clause of the user's own. In what replaces
it, ``$1`` is the words of the first group.
"""

from typing import Final

_PIPS = "(?:energy|pip|pips|power|resource|resources|mana)"
_WAY = "(right|left|up|down)"
_LAST = r"(?=(?: [-,;()←→↓↑/])* $)"  # Nothing follows but arrows.
_AWAY = r"(?: (?:in |at )?range #(?: - #)?(?: tile)?)?"
_ALL_WAYS = "← ↓ ↑ →"

IDIOMS: Final = (
    (r"(?:your|this) city(?! die| phase)", "you"),
    # Range
    (r"(?<!\d )range ; (#)", "range $1"),
    (r"(?:range )?between (#) and (#)", "range $1 - $2"),
    (r"(?:range )?min (?:range )?(#) (?:, )?max (?:range )?(#)", "range $1 - $2"),
    (r"range (#) (?:through|till) (#)", "range $1 - $2"),
    (r"max range|range max(?= #)", "range"),
    (r"(?<!move )(?<!push )exactly (#) (?:tile away|tile|range)(?= [,;)]| $)", "range exactly $1"),
    *((f"range ({n}) or ({n + 1})(?= [,;:)]| # | $)", "range $1 - $2") for n in range(1, 9)),
    (r"range (#) (?:tile )?or (?:less|fewer|closer)", "range $1"),
    (r"range (#) (?:tile )?of you", "range $1"),
    (r"(?:no more than|at most) (#) (?:tile away|tile|away)", "range $1"),
    (r"up to range|range range", "range"),
    (r"(#(?: - #)?) tile range", "$1 range"),
    (r"next to you|beside you|neighbou?r(?:ing)?", "adjacent"),
    # Costs
    (rf"spend (: )?(#|x) {_PIPS}", "spend $2"),
    (rf"for (#) {_PIPS}{_LAST}", ", spend $1"),
    (r"\$ (#)", "spend $1"),
    (r"(?<=^ )\( (#) \) :", "spend $1 :"),
    (r"(?<=^ )(?:spend (?:: )?0|free)(?: :| ,)(?! develop| upgrade| $)", ""),
    (r"(develop) (?:for free|\( free \))", "$1"),
    (r"free (develop)", "$1"),
    (rf"(develop|upgrade) for (#){_LAST}", "spend $2 $1"),
    (r"(spend (?:#|x)) (?:[,;] )?if you deal", "$1 :"),
    (r"(spend #) to (?:resolve|activate|play)(?= [,:;)]| $)", "$1"),
    (r"if you (spend (?:#|x))", "$1"),
    # Effects
    (r"loses (#) (?:hp|health|life)", "$1 damage"),
    (r"(#) hits", "$1 damage"),
    (r"(?:shoot|strike|blast)(?: for)? (#)(?: damage)?", "damage $1"),
    (
        rf"(?:hit|attack|shoot|strike) ((?:an? )?(?:adjacent )?(?:opponent|city|target){_AWAY})"
        r" for (#)(?: damage)?",
        "$2 damage , $1",
    ),
    (rf"(?:armor|protect) ((?:an )?ally{_AWAY}) for (#)", "give $1 $2 armor"),
    (r"deal (#)(?= to (?:an? |1 )?(?:adjacent|opponent|city|target))", "$1 damage"),
    (r"armor (?:doesn't|deal not) (?:apply|count)", "ignore armor"),
    (r"gain an? (armor|charge)(?= [,;→]| and| then| $)", "1 $1"),
    (r"(charge) up(?= #)", "$1"),
    (r"(charge # (?:different )?die) by 1(?: each)?", "$1"),
    (r"(move) to an? adjacent tile", "$1 1"),
    (r"(move #(?: tile)?) in any direction", "$1"),
    (r"fly (#)(?: tile)?(?! in| straight)", "move $1 flying"),
    (r"(push (?:an? )?(?:city|opponent|target|it|them)) away(?: from you)?", "$1"),
    (r"true (damage)", "piercing $1"),
    (rf"choose (?:an? |1 )?(?:opponent|city|target)({_AWAY}) (?:and|,|;)", "$1 ,"),
    (r"(?<![\dx] )(charge|damage|armor|move) x (#)(?! damage| armor| charge| move| \?)", "$1 $2"),
    (r"(charge) a die(?! by)", "$1 1"),
    (r"(charge) a die by", "$1 1 die by"),
    (r"(?:(?<=^ )|(?<=: ))(?:\+|gain|gain \+) (#) (?:to|on) (?:1|a) die", "charge $1 to 1 die"),
    (
        r"(?:(?<=^ )|(?<=: ))(?:\+|gain|gain \+) 1 (?:to|on) (?:all|each)(?: of)?(?: your)? die",
        "charge all",
    ),
    (r"(?<![\dx] )(?<!to )(?:dash|step|walk|advance) (#)", "move $1"),
    (r"(move) 1 (?:- |to |or (?=2 ))(#)(?= tile| in | straight| [,;()←→↓↑]| $)", "$1 $2"),
    (r"(move|push) a (tile)", "$1 1 $2"),
    (r"ram (#)(?: tile)?", "move $1 pushing"),
    (r"(move #(?: tile)?) [,(] may push(?: other)?(?: city)?(?= \)| $)", "$1 pushing"),
    (r"(?:over|through|across) (?:any |all )?terrain", "ignore terrain"),
    (r"(?:lay|develop|claim) here", "develop"),
    (r"(?<=: )reroll(?= $)", "roll again"),
    (r"(and (?:an? |1 )?(?:ally|another city) (?:in |at )?range #(?: - #)?) (?:each|both)", "$1"),
    # Arrows
    (r"(?:2|a pair of) (?:opposite|opposing) arrows|(?:2 )?arrows (?:\( )?opposite", "← →"),
    (r"(?:2|a pair of) (?:adjacent|touching|corner|perpendicular) arrows", "↓ →"),
    (r"(?:4 )?arrows (?:in |on |to )?(?:all|each)(?: 4)? (?:directions?|sides?|ways?)", _ALL_WAYS),
    (rf"(?:2 )?arrows (?:: |\( |pointing )?{_WAY} (?:and |or |/ |, )?{_WAY}", "$1 $2"),
    (rf"{_WAY} (?:and |or |/ )?{_WAY} arrows", "$1 $2"),
    (rf"(?:chains?|continues?|then go) (?:to the )?{_WAY}", "$1"),
    (r"follow (?:the )?(arrow)", "$1"),
    (r"chains?(?= $)", "arrow"),
    (r"(?<!^ )no arrows?", ""),
    (r"(#) x (each turn|a turn)", "$1 times $2"),
    # Abilities
    (r"(?<=^ )(?:passive|always|ongoing) (?::|-)", ""),
    (r"(?<=^ )(?:action|activate|active) :", "city phase :"),
    (r"(?<=^ )upkeep :", "end turn :"),
    (r"each time|when being", "when"),
    (r"(range|damage) (?:is )?increased by (#)", "$1 + $2"),
    (r"(?:not affected|unaffected) by", "ignore"),
    (r"(?<=^ )(move #(?: tile)?) instead of 1", "$1"),
    (r"(?<=^ )on (?:damage|taking damage|being hit)(?= [,:→-])", "when damaged"),
    (r"(?:of|on) each of (?:your|its) turns", "of turn"),
    (r"when (?:your|its|the) turn ends", "end turn"),
    (r"when (?:your|its|the) turn (?:starts|begins)", "start turn"),
    (r"when (?:you |it )?(?:lay(?= [,:])|develop (?:a|1) tile)", "when develop"),
    (r"(?<=^ )((?:you |it |your |its )?(?:attack )?deal )?(#) more damage", "+ $2 damage"),
    (r"(?:may|can) cross", "ignore"),
    (r"(?<=^ )speed (?:: )?(#)", "move $1"),
    (r"(?<=^ )((?:you |it )?may move #(?: tile)?) (?:each|a) turn", "$1"),
    (r"opponent has (- #) range (?:against|to|on) (?:it|you)", "incoming attack $1 range"),
    (r"(?:may )?push (?:other )?city (?:when|while|as you|as it) move", "move may push city"),
)

# Without these, filler would hide what was meant.
REFUSED: Final = (
    (
        r"(?<=^ )\[\](?! $| die| [(←→↓↑])",
        "could be a cost or a new die. Write 'Spend 1:' or 'Gain a [1]'.",
    ),
    (
        r"(?:when|if) (?:you|it) (?:hits?|damaged?|deal damage)|on hit",
        "is no trigger: dealing Damage sets nothing off. For taking it, write 'When damaged'.",
    ),
    (
        r"damage (?:to|on) (?:an? |1 |your )?(?:ally|allied|friendly)",
        "cannot be played: Damage goes to an opponent.",
    ),
)
