"""The vocabulary, as phrases that a click types at the cursor."""

from collections.abc import Mapping, Sequence
from html import escape

from cityscape.cardtext.first_words import FIRST_WORDS
from cityscape.cardtext.parsing import USUAL_TERRAIN
from cityscape.cardtext.terrain.reading import parse_terrain
from cityscape.cardtext.vocabulary import EFFECTS, SPELLINGS
from cityscape.rules import explain, parse_ability, parse_face
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button

_EFFECTS = (
    "Range 1-3, 3 Damage",
    "Range 1-3, 3 Damage ignoring Armor",
    "Range 1-4 in a line, 1 Damage",
    "+3 Armor",
    "Charge 2",
    "Charge 2 to one die",
    "Charge All",
    "Charge half your dice (rounded down)",
    "Range 1-3, Give another City Charge 2",
    "Range 1-3, Give an ally +2 Armor",
    "Range 1-2, You and another City gain +1 Armor",
    "No effect",
)
_BOARD = (
    "Move 2",
    "Move 2 in a line, Ignoring terrain, Pushing Cities",
    "Move 3 in a line, 3 Damage",
    "Move 2, You may lay tracks along the way spending 1 each",
    "Range 1-2, Push a City",
    "Range 1-2, Push a City 2 hexes",
    "Range 1-2, Push an opponent",
    "Range 1-2, 2 Damage, Push it",
    "Remove everything from an adjacent tile. If there was a City, Push it and deal 2 Damage",
    "Develop",
    "Gain a resource die on current tile",
    "Lay track",
    "Place a Wall on an adjacent tile. Walls count as Mountains",
    "Remove an adjacent Mountain",
    "Range 1-3, Swap places with another City",
    "Teleport to any of your Developments",
    "Develop an adjacent tile",
    "Range 1-2, Remove an opponent's Development",
    "Survey",
    # Each effect with a word of its own that the lists above do not show yet.
    *(effect.usage for effect in EFFECTS if effect.words.keys() - FIRST_WORDS),
)
_DICE = (
    "Gain a [1]",
    "Flip one of your resource dice",
    "Reroll one of your resource dice",
    "Set your lowest die to [4]",
    "Range 1-2, Steal 2 from a City's highest die",
    "Range 1, Steal a City's lowest die",
    "Range 1-2, Remove all Armor from a City",
    "Roll a die. If it shows 4 or more, Charge 3",
)
_CONDITIONS = (
    "If you have 2 or fewer dice, +5 Armor. Otherwise +2 Armor",
    "Range 1-3, 2 Damage. If you took Damage last turn, deal 4 instead",
    "Charge 3 unless you moved last turn",
    "Range 1, Push a City. If it crashes, Charge 2",
    "+1 Armor for every two Developments you own, up to 4",
    "Range 1-2, 3 Damage, then gain that much Armor",
)
_TARGETS = (
    "2 Damage to all Cities within Range 2",
    "Range 1-3, 1 Damage to up to 2 opponents",
    "Range 2-4, 3 Damage to the target and 1 Damage to each City adjacent to it",
    "Range 1-4, 3 Damage to the opponent with the most dice",
    "Each adjacent opponent takes 1 Damage and is Pushed",
    "Move 1, your ally may Move 1",
)
_STATUSES = (
    "Range 1-2, Target cannot Move on its next turn",
    "You cannot be Pushed until your next turn",
    "Range 1-3, Target takes 1 Damage at the start of each of its next 3 turns",
    "Until your next turn, whenever you are attacked, deal 1 Damage to the attacker",
    "Once per game: Range 1-5, 8 Damage",
)
_CHAIN = (
    "The next side you resolve this turn has +2 Damage",
    "Range 1-3, 1 Damage for each side resolved this turn",
    "+1 Armor for each adjacent side that has an arrow",
    "Resolve the opposite side of your City die",
    "Refresh your City die and roll again",
)
_COSTS = (
    "Spend 4: +6 Armor",
    "Spend X: Range 1-2, X Damage",
    "Spend X: half X Armor (rounded up)",
    "Spend 3 (4 on an opponent's tile): Develop",
    "Spend 1 or perish",
    "Take 2 Damage: Move 3",
    "You may Move 1",
    "Either Charge 1 or +1 Armor",
)
_ARROWS = (
    "(→)",
    "(↓) or (→)",
    "(←) or (→)",
    "(←) or (↓) or (→)",
    "(←) or (↓) or (→) or (↑)",
    "(→), This side may be resolved twice per turn",
)
_TRIGGERS = (
    "Start of turn: Charge 1",
    "End of turn: Spend 1 or perish",
    "After Develop: +1 Armor",
    "When damaged: Charge 1",
    "City Phase: Spend 1: Lay track",
)
_MODIFIERS = (
    "Develop costs 2",
    "Upgrade costs 4",
    "An opponent's tile costs 3",
    "+1 dice cap",
    "+1 Reroll",
    "+1 Range",
    "Its attacks have +1 Range",
    "Attacks on it have -1 Range",
    "+1 Damage at distance 3 or more",
    "Its Move is 2",
    "Its Move is 2 along tracks",
    "Ignores Lakes and Mountains",
    "Its moves may Push Cities",
    "Its moves may Push Cities on tracks",
    "Must Develop every turn if possible",
)
_SENTENCES = (
    "Whenever you deal Damage, Charge 1",
    "Once per game, swap places with your ally",
    "The first time you are attacked each turn, you may Move 1",
    "You cannot be Pushed",
    "Upgrades cost 1 less",
    "Roll your City die twice and choose one result",
    "Allies within Range 2 have +1 Range",
)
_SYNONYMS = "Synonyms"

FOR_FACES = {
    "Effects": _EFFECTS,
    "Board": _BOARD,
    "Dice": _DICE,
    "Costs": _COSTS,
    "Arrows": _ARROWS,
    "Chain": _CHAIN,
    "If, per": _CONDITIONS,
    "Targets": _TARGETS,
    "Statuses": _STATUSES,
}
FOR_CITIES = {
    "Abilities": _TRIGGERS + _MODIFIERS,
    "More": _SENTENCES,
    # The row of groups has no room for them all.
    **{group: phrases for group, phrases in FOR_FACES.items() if phrases is not _CHAIN},
}
FOR_TERRAIN = {
    "Moving": (
        "Impassable",
        "Counts as a Mountain",
        "Spend 1 to enter",
        "Spend 1 to leave",
        "Costs 2 Move to enter",
        "Ends your move",
        "Only Cities with at least 4 dice may enter",
        "A City that enters slides 1 more tile in the same direction",
        "These tiles are adjacent to each other",
        "Cannot be flown over",
    ),
    "Land": (
        "A Development here is worth 2",
        "Worth 3 if it is adjacent to a Lake",
        "Adjacent Developments are worth +1",
        "Developing here costs 1 less",
        "Cannot be Developed",
        "Cannot be Surveyed",
        "Dice Surveyed here get +2",
        "No City may start here",
    ),
    "Combat": (
        "A City here has +1 Armor against attacks",
        "Attacks from here have +1 Range",
        "Cities here cannot be Pushed",
        "Blocks attacks passing through it",
        "Blocks line of sight",
        "A City Pushed into it takes 4 Damage",
        "A City Pushed into it perishes",
    ),
    "Events": (
        "If you end your turn here, Charge 2",
        "If you end your turn here, take 2 Damage",
        "When a City enters, it takes 1 Damage",
        "When you leave this tile, it becomes a Lake",
        "A City that ends its turn next to it takes 1 Damage",
        "The owner of a Development here Charges 1 at the start of its turn",
    ),
}


def meaning(phrase: str) -> str:
    if any(phrase in group for group in FOR_TERRAIN.values()):
        return " ".join(explain(parse_terrain("such", "", phrase, USUAL_TERRAIN)))
    ability = phrase in (*_TRIGGERS, *_MODIFIERS, *_SENTENCES)
    return " ".join(explain(parse_ability(phrase) if ability else parse_face("Example", phrase)))


class Words:
    """One group of phrases at a time. Pointing at a phrase tells what it means."""

    def __init__(self, banner: Banner, groups: Mapping[str, Sequence[str]]) -> None:
        self._groups = groups
        self._open = next(iter(groups))
        self.view = Form(banner, "cs-card cs-words", self._write, self._act)
        self.view.draw()

    def _act(self, _kind: str, group: str) -> None:
        self._open = group

    def _write(self) -> str:
        tabs = "".join(
            button(f"group:{group}", group, pressed=group == self._open)
            for group in (*self._groups, _SYNONYMS)
        )
        if self._open == _SYNONYMS:
            body = "".join(
                f"<p><b>{escape(word)}</b> {escape(', '.join(others.split()))}</p>"
                for word, others in SPELLINGS.items()
                if not word.isdigit()
            )
        else:
            body = "".join(
                f'<button class="cs-phrase" data-insert="{escape(phrase)}"'
                f' title="{escape(meaning(phrase))}">{escape(phrase)}</button>'
                for phrase in self._groups[self._open]
            )
        if self._open == "Arrows":
            body += f"<p>{escape('Or type ->, <-, <->, ^, v, left, down or 3 arrows.')}</p>"
        return (
            '<h2>Vocabulary <span class="cs-note">click to type it, point for its meaning</span>'
            f'</h2><div class="cs-switch">{tabs}</div><div class="cs-phrases">{body}</div>'
        )
