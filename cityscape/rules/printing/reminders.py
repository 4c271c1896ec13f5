"""Reminder cards. Their figures and switches all come from the ruleset."""

from collections.abc import Iterable, Sequence

from cityscape.rules.cards import Face
from cityscape.rules.printing.cities import card_heading
from cityscape.rules.printing.inks import CUT
from cityscape.rules.printing.lettering import Paragraph, fit
from cityscape.rules.printing.marks import Box, Mark
from cityscape.rules.printing.sizes import CARD_HEIGHT, CARD_WIDTH
from cityscape.rules.settings import Settings

FACES_A_CARD = 12
_BODY = Box(4, 16, CARD_WIDTH - 8, CARD_HEIGHT - 20)
_PERISHED = {
    "half up": " A perished City's count is halved, rounded up.",
    "half down": " A perished City's count is halved, rounded down.",
    "full": "",
}


def _card(title: str, entries: Iterable[tuple[str, str]]) -> list[Mark]:
    text = []
    for heading, words in entries:
        text += [Paragraph(heading, True, 1.08, 0.5), Paragraph(words)]
    return [*card_heading(title, CUT), *fit(text, _BODY, 3.3)]


def turn_card(s: Settings) -> list[Mark]:
    pips = "Roll it again for its value." if s.survey_pips == "rolled" else ""
    council = "Roll your City die and resolve the face. Follow its arrows; a side resolves once."
    if s.rerolls:
        council += f" Rerolls in a game: {s.rerolls}."
    if s.shift_cost != "never":
        council += f" Spend {s.shift_cost} to turn the rolled die to a touching side."
    phases = {
        "generate": "Raise each die in your Generator by 1.",
        "survey": "Roll a die from the pile. Put it on the closest uncovered hex with that number, "
        f"or else the farthest uncovered hex. {pips or f'It shows {s.survey_pips}.'}",
        "council": council,
    }
    steps = [(phase.title(), phases[phase]) for phase in s.phases]
    steps += [
        ("City Phase", "Take each action below at most once, in any order."),
        ("End Turn", "Take the die on your hex. End-of-turn abilities follow."),
    ]
    where = "your hex or one beside it" if s.develop_adjacent else "your hex"
    takeover = "cannot be taken" if s.takeover_cost == "never" else f"costs {s.takeover_cost}"
    actions = [
        ("Move: free", "Go 1 hex, to a hex with no City, Mountain or Lake."),
        (f"Develop: Spend {s.develop_cost}", f"Claim {where}. An opponent's tile {takeover}."),
    ]
    if s.upgrade_cost != "never":
        actions.append(
            (f"Upgrade: Spend {s.upgrade_cost}", "Replace a face with one from the pile.")
        )
    numbered = [(f"{n}. {name}", words) for n, (name, words) in enumerate(steps, 1)]
    numbered[-1:-1] = [(f"• {name}", words) for name, words in actions]
    return _card("Your turn", numbered)


def terms_card(s: Settings) -> list[Mark]:
    order = {"lowest": "the lowest dice first", "chosen": "dice of your choice"}
    crash = f"{s.crash_damage} Damage{', ignoring Armor' * s.crash_ignores_armor}"
    collision = "Into a City: both are Pushed, and both take it."
    penalty = "raises a minimum above 1, or else " * (s.range_penalty == "printed")
    pile = "one turn after" if s.empty_pile == "last turn" else "when"
    terms = {
        "Generator": f"It holds at most {s.dice_cap} dice, none above 6. A die taken at the cap "
        "adds its number to the lowest. A die at 0 returns to the pile.",
        "Charge X": "Raise X different dice by 1.",
        "Spend X": f"Lower one die by X. Any shortfall comes from {order[s.shortfall]}.",
        "Damage": f"It comes off your Armor, then {order[s.damage_order]}. With more Damage than "
        "that, your City perishes.",
        "Armor": "It stacks, and lasts until the start of your next turn.",
        "Range": f"Count hexes. +1 raises the maximum. -1 {penalty}lowers the maximum.",
        "Push": f"The City goes one hex farther from you. Into an obstacle: it takes {crash}. "
        + (collision if s.city_collisions else "It cannot be Pushed into a City."),
        "The end": f"The game ends when a City perishes, when a Survey finds no hex, or {pile} it "
        f"finds no die. Most Developments wins.{_PERISHED[s.perished_score]}"
        + " Whoever loses a City in their own turn loses."
        * s.own_turn_death_loses,
    }
    return _card("Terms", terms.items())


def glossary_card(faces: Sequence[Face], number: int, of: int) -> list[Mark]:
    title = "Common faces" + f", {number} of {of}" * (of > 1)
    return _card(title, ((face.name, face.text) for face in faces))
