"""Turns of phrase that say the same as a plainer one, and those that cannot be played.

Each pattern is matched against whole words in their usual spelling, with a space between them.
``#`` is a number, ``[]`` a die such as [3], and ``?`` a clause of the user's own. In what replaces
it, ``$1`` is the words of the first group.
"""

from typing import Final

_PIPS = "(?:energy|pip|pips|power|resource|resources|mana)"
_WAY = "(right|left|up|down)"
_COMPASS = {"east": "right", "west": "left", "north": "up", "south": "down"}
_GIFT = r"(?:(?:\+ )?(?:#|x) (?:armor|charge)|(?:armor|charge) (?:\+ )?(?:#|x))"
_STAT = "(range|damage|reroll|die cap)"
_LAST = r"(?=(?: [-,;()←→↓↑/])* $)"  # Nothing follows but arrows.
_AWAY = r"(?: (?:in |at )?range #(?: - #)?(?: tile)?)?"
_ENDS = "(?= [,;:)]| # | $)"
_ALL_WAYS = "← ↓ ↑ →"
_OPENS = "(?:(?<=^ )|(?<=[,;←→↓↑] )|(?<=then )|(?<= or ))"  # An effect starts here.
_GOES_ON = "(?:(?!then |or )[^,;←→↓↑ ]+ ){0,12}"  # More words of the same effect.
_OTHERS = "(?:ally|allied|friendly|another|other|opponent|target|city|it)"

IDIOMS: Final = (
    (r"(?:your|this) city(?! die| phase)", "you"),
    (r"you're", "you are"),
    *((rf"{n} \( ({n}) \)", "$1") for n in range(1, 11)),  # "two (2)"
    (r"w / o", "without"),
    (r"w /", "with"),
    (r"(spend) only", "$1"),
    # Range
    (r"(?<!\d )range ; (#)", "range $1"),
    (r"(?:range )?between (#) and (#)", "range $1 - $2"),
    (r"(?:range )?min (?:range )?(#) (?:, )?max (?:range )?(#)", "range $1 - $2"),
    (r"range (#) (?:through|until) (#)", "range $1 - $2"),
    *(
        (f"range ({n}) [,/] {n + 1} (?:[,/]|or|, or) ({n + 2}){_ENDS}", "range $1 - $2")
        for n in (1, 2, 3)
    ),
    (r"(?:long|short|close|medium|mid) (range)(?= #| :)", "$1"),
    (r"range only (#)(?! -| to)", "range exactly $1"),
    (r"range (#) only", "range exactly $1"),
    (r"range (?:only )?(# (?:-|to) #)(?: only)?", "range $1"),
    (r"range (attack|damage)(?= #)", "$1"),  # "ranged attack 2"
    (r"(?<=\d )range (damage)(?=.* range )", "$1"),
    (r"(#) (melee|adjacent) (damage|attack)", "$1 $3 , $2"),
    (r"up to (#) away", "range $1"),
    (r"(# (?:-|to) #) away", "$1 tile"),
    (r"in range \( (#(?: - #)?) \)", "range $1"),
    (r"(range|spend|charge|move|damage|armor) \( ((?:#|x)(?: - #)?) \)(?! :)", "$1 $2"),
    (r"max range|range max(?= #)", "range"),
    (r"(?<!move )(?<!push )exactly (#) (?:tile away|tile|range)(?= [,;)]| $)", "range exactly $1"),
    *((f"range ({n}) or ({n + 1}){_ENDS}", "range $1 - $2") for n in range(1, 9)),
    (r"range (#) (?:tile )?or (?:less|fewer|closer)", "range $1"),
    (r"range (#) (?:tile )?of you", "range $1"),
    (r"(?:no more than|at most) (#) (?:tile away|tile|away)", "range $1"),
    (r"up to range|range range", "range"),
    (r"(#(?: - #)?) tile range", "$1 range"),
    (r"(?:next to|beside|adjacent to) you", "adjacent"),
    (r"(?<=damage )(adjacent) (?=to (?:an? )?opponent)to", "$1"),
    # Costs
    (rf"spend (: )?(#|x) {_PIPS}", "spend $2"),
    (rf"(spend #) first{_LAST}", "$1"),
    (r"\$ (#)", "spend $1"),
    (r"(?<=^ )\( (#) \) :", "spend $1 :"),
    (r"(?<=^ )(?:spend (?:: )?0|free)(?: :| ,)(?! develop| upgrade| $)", ""),
    (r"(develop) (?:for free|\( free \))", "$1"),
    (r"free (develop)", "$1"),
    (rf"(develop|upgrade) for (#){_LAST}", "spend $2 $1"),
    (r"(spend (?:#|x)) (?:[,;] )?if you deal", "$1 :"),
    (r"(spend #) to (?:resolve|activate|play)(?= [,:;)]| $)", "$1"),
    (r"if you (spend (?:#|x))", "$1"),
    (rf"(spend) any (?:amount|number)(?: of {_PIPS})?", "$1 x"),
    (r"that (?:much|many)", "x"),
    (r"or (?:be|you are|it is|is|gain) (?:destroyed|eliminated)", "or perish"),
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
    (r"(charge|armor) up(?= #| by #)", "$1"),
    (r"(?<!spend )(?<!range )(?<!- )(#) x (charge|move|arrows?)", "$1 $2"),
    (r"(?:increase|raise|boost) (?:your |its )?(armor) by (#)", "$2 $1"),
    (r"(charge) everything", "$1 all"),
    (
        r"(charge) (?:an? |1 )?(ally|(?:another|allied|friendly) city) (?:by |for )?(#)",
        "give $2 $1 $3",
    ),
    (r"(charge (?!1 )(?:#|x)) (?:to|on) a (?:resource )?die", "$1 to 1 die"),
    (r"(?:it gain|deal it) ((?:#|x) damage)", "$1 to it"),
    (r"(?:damage|attack|hit) it for (#|x)(?: damage)?", "$1 damage to it"),
    (r"(push (?:an? )?(?:city|opponent|target|it)) for (# damage)", "$1 , $2 to it"),
    (r"(\?(?: #| x)?) (?:from|of|at) it", "$1 to it"),
    (rf"{_OPENS}((?:an |your )?ally|another city) and (you|yourself)", "$2 and $1"),
    # What is said to be for you is not one more gift to the ally.
    (rf"({_GIFT}) and (you (?:gain )?{_GIFT})", "$1 , $2"),
    (rf"{_OPENS}(you (?:gain )?{_GIFT}) and(?= .*(?:ally|other city))", "$1 ,"),
    (rf"(give {_GOES_ON}{_GIFT}) and (gain)", "$1 , $2"),
    (rf"{_OPENS}((?:you )?(?:gain )?{_GIFT}) and (give)", "$1 , $2"),
    (r"(charge) (self|yourself) (?:by |for )?(#)", "$1 $3 $2"),
    (r"(charge # (?:different )?die) by 1(?: each)?", "$1"),
    (r"(move) to an? adjacent tile", "$1 1"),
    (r"(move #(?: tile)?) in any direction", "$1"),
    (r"fly (#)(?: tile)?(?! in| straight)", "move $1 flying"),
    (r"fly (#)(?: tile)?(?!.* damage )", "move $1 flying"),  # With Damage it may be a fly-over.
    (r"(push (?:an? )?(?:city|opponent|target|it|them)) away(?: from you)?", "$1"),
    (r"true (damage)", "piercing $1"),
    (rf"choose (?:an? |1 )?(opponent|city|target|ally)({_AWAY}) (?:and|,|;)", "a $1 $2 ,"),
    (r"(?<![\dx] )(charge|damage|armor|move) x (#)(?! damage| armor| charge| move| \?)", "$1 $2"),
    (r"(charge) a die(?! by)", "$1 1"),
    (r"(charge) a die by", "$1 1 die by"),
    (r"(?:(?<=^ )|(?<=: ))(?:\+|gain|gain \+) (#) (?:to|on) (?:1|a) die", "charge $1 to 1 die"),
    (
        r"(?:(?<=^ )|(?<=: ))(?:\+|gain|gain \+) 1 (?:to|on) (?:all|each)(?: of)?(?: your)? die",
        "charge all",
    ),
    (r"(?<![\dx] )(?<!to )(?:dash|step|walk|advance) (#)", "move $1"),
    (r"(move) 1 (?:- |to |or (?=2 ))(#)(?= tile| in | straight| [,;()←→↓↑]| $)", "$1 up to $2"),
    (r"(move|push) a (tile)", "$1 1 $2"),
    (r"ram (#)(?: tile)?", "move $1 pushing"),
    (r"(move #(?: tile)?) [,(] may push(?: other)?(?: city)?(?= \)| $)", "$1 pushing"),
    (r"(?:over|through|across) (?:any |all )?terrain", "ignore terrain"),
    (r"(?:may )?move (?:over|through|across) (lake|mountain)", "ignore $1"),
    (r"(?:through|across) (lake|mountain)", "ignore $1"),
    (r"(?:lay|develop|claim) here", "develop"),
    (r"(?<=: )reroll(?= $)", "roll again"),
    (r"(and (?:an? |1 )?(?:ally|another city) (?:in |at )?range #(?: - #)?) (?:each|both)", "$1"),
    # Arrows
    (rf"((?:move|push) #) ({'|'.join(_COMPASS)})", "$1 tile $2"),  # A way to go, which is refused.
    *((f"{point}(?:wards?)?|{way}wards?", way) for point, way in _COMPASS.items()),
    (r"l (?:/|or) range(?= \)| $)", "← →"),  # "L/R"
    (rf"(arrow) : {_WAY}(?= \)| $)", "$1 $2"),
    (r"(?:2|a pair of) (?:opposite|opposing) arrows|(?:2 )?arrows (?:\( )?opposite", "← →"),
    (r"(?:2|a pair of) (?:adjacent|touching|corner|perpendicular) arrows", "↓ →"),
    (r"(?:4 )?arrows (?:in |on |to )?(?:all|each)(?: 4)? (?:directions?|sides?|ways?)", _ALL_WAYS),
    (r"all (?:4 )?arrows", _ALL_WAYS),
    (rf"(?:2 )?arrows (?:: |\( |pointing )?{_WAY} (?:and |or |[/,+] )?{_WAY}", "$1 $2"),
    (rf"{_WAY} (?:and |or |[/+] )?{_WAY} arrows", "$1 $2"),
    (rf"(?:chains?|continues?|go|next :) (?:to the )?{_WAY}", "$1"),
    (r"follow (?:the )?(arrow)", "$1"),
    (r"chains?(?= $)", "arrow"),
    (r"(?<!^ )no arrows?", ""),
    (r"(#) x (each turn|a turn)", "$1 times $2"),
    # Abilities
    (r"(?<=^ )(?:passive|always|ongoing) (?::|-)", ""),
    (r"(?<=^ )(?:action|activate|active) :", "city phase :"),
    (r"(?<=^ )upkeep :", "end turn :"),
    (r"each time|when being", "when"),
    (rf"{_STAT} (?:is )?increased by (#)", "$1 + $2"),
    (rf"(?<=^ )(?:increase|raise|boost) (?:your |its )?{_STAT} by (#)", "$1 + $2"),
    (r"(?<=^ )all (?:your |its )?(range [-+] #)", "$1"),
    (r"(?<=^ )(?:you |it )?(?:has |gain )?(#) more (range)", "+ $1 $2"),
    (r"(?:not affected|unaffected) by", "ignore"),
    (r"(?<=^ )(move #(?: tile)?) instead of 1", "$1"),
    (r"(?<=^ )on (?:damage|taking damage|being hit|being damaged)(?= [,:→-])", "when damaged"),
    (r"(?:of|on) each of (?:your|its) turns", "of turn"),
    (r"when (?:your|its|the) turn ends", "end turn"),
    (r"when (?:your|its|the) turn (?:starts|begins)", "start turn"),
    (r"when (?:you |it )?(?:lay(?= [,:])|develop (?:a|1) tile)", "when develop"),
    (r"(?<=^ )((?:you |it |your |its )?(?:attack )?deal )?(#) more damage", "+ $2 damage"),
    (r"(?:may|can) cross", "ignore"),
    (r"(?<=^ )speed (?:: )?(#)", "move $1"),
    (r"(?<=^ )((?:you |it )?(?:may )?move #(?: tile)?) (?:each|a) turn", "$1"),
    (
        r"opponent (?:has|gain) (- #) range (?:against|to|on|when attack) (?:it|you)",
        "incoming attack $1 range",
    ),
    (r"(?:may )?push (?:other )?city (?:when|while|as you|as it) move", "move may push city"),
    # "For 2" is the price of the effect beside it, and not of those before.
    (rf"{_OPENS}({_GOES_ON}[^,; ]+) for (#) {_PIPS}{_LAST}", "spend $2 , $1"),
    (rf"{_OPENS}({_GOES_ON}(?:# armor|(?:armor|charge|move) #)) for (#){_LAST}", "spend $2 , $1"),
    (rf"for (#) {_PIPS}{_LAST}", ", spend $1"),
)

# Without these, filler would hide what was meant.
REFUSED: Final = (
    (
        r"(?<=^ )\[\](?! $| die| [(←→↓↑])",
        "could be a cost or a new die. Write 'Spend 1:' or 'Gain a [1]'.",
    ),
    (
        r"(?:when|if) (?:you|it) (?:has )?(?:hits?|damaged?|deal damage)|on hit",
        "is no trigger: dealing Damage sets nothing off. For taking it, write 'When damaged'.",
    ),
    (
        r"damage (?:to|on) (?:an? |1 |your )?(?:ally|allied|friendly)",
        "cannot be played: Damage goes to an opponent.",
    ),
    (
        rf"opponent{_AWAY} deal|damage{_AWAY} from (?:an? |the )?(?:opponent|target|it)",
        "cannot be played: Damage goes to an opponent, and never comes from one.",
    ),
    (
        r"[-+] # damage from (?:all |each )?attack",
        "cannot be played: no modifier changes the Damage that a City takes.",
    ),
    (
        rf"(?:adjacent to|range #(?: - #)?(?: tile)? of(?! it)) (?:an? |the |your )?{_OTHERS}",
        "cannot be played: a Range counts from your own City. Write 'Range 1' or 'Range 1-2'.",
    ),
    (
        r"block # push",
        "cannot be played: only Damage can be blocked. For Armor and a Push, add a comma.",
    ),
    (
        r"(?:demolish|clear|destroy) (?:your|this|its|that) tile",
        "cannot be played. Write 'Remove everything from an adjacent tile'.",
    ),
    (
        r"(?:pierce|pierces|piercing) # armor|(?:ignore|through|pierce|pierces) your armor",
        "cannot be played: Damage ignores all of its target's Armor or none: 'ignoring Armor'.",
    ),
    (
        r"roll (?:an? (?:resource )?|(?:your |the )?resource )die again|or a die",
        "cannot be played: no effect takes or rolls a die of your Generator.",
    ),
    (
        r"(?:(?<=^ )|(?<=[,;:] )|(?<=and )|(?<=then ))end (?:your|its|the|this) turn",
        "cannot be played: no effect ends a turn. For a trigger, write 'End of turn:'.",
    ),
    (
        r"opponent (?:that )?(?:you|it) attack|attack (?:against|targeting) an? city",
        "could be either City's attack. Write 'Its attacks have' or 'Attacks on it have'.",
    ),
    (
        rf"(?:{_GIFT}|spend (?:#|x)){_AWAY} from (?:an? |the |your |1 )?(?:adjacent )?{_OTHERS}",
        "cannot be played: nothing is taken from another City. A clause of your own can do it.",
    ),
    (
        r"(?:(?<=^ )|(?<=[,;] ))2 x (?:damage|armor)(?! :| #)",
        "could mean two, or double. Write the amount, as in '2 Damage'.",
    ),
    (
        r"[-+] # range from (?:all |each )?attack",
        "could be either City's Range. Write 'Attacks on it have -1 Range' or '+1 Range'.",
    ),
    (
        rf"(?:move|push) (?:a )?(?:{_OTHERS} )?#(?: tile| tile to the| to the) {_WAY}",
        "cannot be played: its owner picks the way. For an arrow, put a comma before it.",
    ),
)
