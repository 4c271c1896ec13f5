"""The words that card text knew in version 0.1, in all their spellings. Never add to them.

A user's clause needs a word that is not among these. So every wording that was once accepted still
is, whatever words the effects have gained since.
"""

from typing import Final

_WORDS = """
a able absorb add additional adds adj adjacent afloat after again against all allied ally along
also amr an and another any ap apiece ar are arm armor armors armour armours armr arrow arrows as
at atk att attack attacked attacking attacks away back basically be beginning behind blank block
blocks both brawl build but by bypass bypasses bypassing can cap cause causes charge charges
cheaper chg choose chrg cities city clear collect cost costing costs count current d6 dam damage
damaged damages deal dealing deals def defence defend defense demolish destroy dev develop
developed developing development developments develops dice die different dist distance dmg dmge do
does down during each effect eight either else empty end enemies enemy enemy's eot every everything
exactly extra face farther fewer fire fires five flies flying foe foes for four friend friendly
from further gain gaining gains game get gets give gives go grant grants half has have having here
hex hexes hit hold holds if ignore ignored ignores ignoring immediately immune immunity in incoming
inflict inflicts instantly instead into is it its itself just kb knock knockback lake lakes lay
laying lays left less limit line main max maximum may melee more mountain mountains mov move
movement moves moving must mv mvmt mvt neighbor neighboring neighbour neighbouring new next nine no
nothing now number obstacle obstacles occupied of on once one only onto open opp opponent
opponent's opponents opponents' optional optionally or other over partner pay paying pays per
perish perishes phase pick pickup pierce pierces piercing place please plus point pointing points
possible prevent pt pts push pushback pushes pushing r rail rails ram ramming rams range ranged
ranges reach receive receives recharge refresh remove reroll rerolls resolve resolved resolves
resource rg right rng roll round rounded rounding same self set seven shield shields shld shove
showing side simply single six sot space spaces spend spending spends square squares stand stands
start stay step steps straight take takes taking target targeting teammate ten terrain tgt than
that the them then there this three thrice through thru til tile tiles till times to track tracks
trigger triggers turn twice two unblockable unblocked unoccupied until up upgrade upgrades
upgrading upon usable use used v was water way when whenever where with within worth wound wounds x
you your yourself
"""
FIRST_WORDS: Final = frozenset(_WORDS.split())
